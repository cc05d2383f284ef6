"""What a XenForo board stores and allows. `xenforo` and `xenforo_api` are its two fronts."""

import re
from dataclasses import dataclass, field
from html import escape
from itertools import count

from modbot.sites.protocol import SiteConfig
from parsers.markup import own_text
from tests.sites.stages.wire import Quota

ROOT = "https://xenforo.test/community/"
HOST = "Lantern"
THREAD = 77
PAGE = 20

_TAGS = {
    r"\[(b|i|u|s)\](.*?)\[/\1\]": r"<\1>\2</\1>",
    r"\[color=([#\w]+)\](.*?)\[/color\]": r'<span style="color: \1">\2</span>',
    r"\[size=\d+\](.*?)\[/size\]": r'<span style="font-size: 12px">\1</span>',
    r"\[url=([^\]]+)\](.*?)\[/url\]": r'<a href="\1" class="link">\2</a>',
    r"\[quote\](.*?)\[/quote\]": r'<blockquote class="bbCodeBlock--quote">\1</blockquote>',
}


def parsed(bbcode):
    html = re.sub(
        r"(?is)\[plain\](.*?)\[/plain\]", lambda m: m[1].replace("[", "&#91;"), escape(bbcode)
    )
    for pattern, tag in _TAGS.items():
        html = re.sub(pattern, tag, html, flags=re.IGNORECASE | re.DOTALL)
    return html.replace("\n", "<br />\n")


def bbcode(text, bold):
    return text + (f"\n[B]{bold}[/B]" if bold else "")


def last_page(items):
    return max((len(items) + PAGE - 1) // PAGE, 1)


def on_page(items, page):
    return items[(page - 1) * PAGE :][:PAGE]


class Objection(Exception):
    """The board says no: its words, a code and a status."""


@dataclass
class Message:
    id: int
    author: str
    text: str
    date: int
    edit_date: int = 0
    state: str = "visible"


@dataclass
class Conversation:
    id: int
    title: str
    members: list
    """The starter comes first."""
    messages: list = field(default_factory=list)
    open_invite: bool = False
    opened: bool = False


class Board:
    engine = "xenforo"
    page_size = PAGE

    def __init__(self, clock, players, secrets, flood_seconds):
        self.clock, self.players = clock, list(players)
        self.ids = count(501)
        self.users = {name: next(self.ids) for name in [HOST, *players]}
        self.replies, self.conversations, self.sessions = [], {}, {}
        self.locked, self.moderator, self.queueing = False, True, False
        self.flood = Quota(clock, 1, flood_seconds)
        self.say(HOST, "Sign up below.")
        self.thread = f"{ROOT}threads/mafia-in-the-lamp-room.{THREAD}/"
        self.config = SiteConfig(self.thread, HOST, secrets)

    # What people do.

    def say(self, player, text, bold=""):
        self.replies.append(self.written(player, bbcode(text, bold)))
        return str(self.replies[-1].id)

    def rewrite(self, player, post, text, bold=""):
        message = self.post(post)
        message.text = bbcode(text, bold)
        message.edit_date = self.now() if self.now() - message.date > 300 else 0

    def delete(self, post):
        self.replies.remove(self.post(post))

    def write_to_host(self, player, text):
        shared = [c for c in self.conversations.values() if set(c.members) == {HOST, player}]
        lines = [c for c in shared if c.members[0] == player or c.title.endswith(player)]
        line = lines[-1] if lines else self.start([player, HOST], "My orders")
        self.write_in(line.id, player, text)

    def write_in(self, conversation, player, text, bold=""):
        found = self.conversations[int(conversation)]
        assert player in found.members
        found.messages.append(self.written(player, bbcode(text, bold)))
        return found.messages[-1]

    def bring_in(self, conversation, player):
        self.conversations[int(conversation)].members.append(player)

    def mail(self, player):
        theirs = (m for c in self.conversations.values() if player in c.members for m in c.messages)
        ours = sorted((m for m in theirs if m.author == HOST), key=lambda message: message.id)
        return [own_text(parsed(message.text)) for message in ours]

    def posts(self):
        return [(m.author, own_text(parsed(m.text))) for m in self.replies if m.state == "visible"]

    def is_locked(self):
        return self.locked

    def drop_sessions(self):
        self.sessions.clear()

    # What is stored.

    def now(self):
        return int(self.clock.now().timestamp())

    def written(self, author, text):
        self.users.setdefault(author, next(self.ids))
        return Message(next(self.ids), author, text, self.now())

    def post(self, key):
        return next(message for message in self.replies if message.id == int(key))

    def start(self, members, title):
        made = Conversation(next(self.ids), title, members)
        self.conversations[made.id] = made
        return made

    def named(self, name):
        """Like the board's database, this takes no notice of case or of a diaeresis."""
        same = (
            n for n in self.users if n.lower().replace("ë", "e") == name.lower().replace("ë", "e")
        )
        return next(same, None)

    # What the host's account may do.

    def inbox(self):
        ours = [each for each in self.conversations.values() if HOST in each.members]
        return sorted(ours, key=lambda each: -each.messages[-1].id)

    def conversation(self, key):
        found = self.conversations.get(int(key))
        if found is None or HOST not in found.members:
            raise Objection("The requested conversation could not be found.", "not_found", 404)
        return found

    def check(self, text, flooding=True):
        if not 0 < len(text) <= 10_000:
            raise Objection("Please enter no more than 10000 characters.", "too_long", 400)
        if flooding and (wait := self.flood.take()):
            words = f"You must wait at least {wait} seconds before performing this action."
            raise Objection(words, "flooding", 400)

    def require(self, allowed):
        if not allowed:
            raise Objection("You do not have permission to do that.", "no_permission", 403)

    def host_replies(self, text):
        self.require(self.moderator or not self.locked)
        self.check(text)
        made = self.post(self.say(HOST, text))
        made.state = "moderated" if self.queueing else "visible"
        return made

    def host_edits(self, key, text):
        self.require(self.post(key).author == HOST)
        self.check(text, flooding=False)
        self.rewrite(HOST, key, text)

    def host_starts(self, to, title, text, open_invite):
        if not 0 < len(to) <= 5 or None in to or not 0 < len(title) <= 150:
            raise Objection("Please enter a title and up to 5 valid recipients.", "invalid", 400)
        self.check(text)
        made = self.start([HOST, *to], title)
        made.open_invite = open_invite
        self.write_in(made.id, HOST, text)
        return made

    def host_answers(self, key, text):
        found = self.conversation(key)
        self.check(text)
        return self.write_in(found.id, HOST, text)
