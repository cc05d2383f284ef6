"""What the fake vBulletin and Invision share: members, one thread, and the stage's own side."""

import html
import secrets
from dataclasses import dataclass
from datetime import timedelta

from modbot.sites.protocol import SiteConfig
from parsers.markup import own_text
from tests.parsers.pages.boards import Entry
from tests.sites.stages.wire import Answer

HOST, PASSWORD = "Mod Bot", "tin-lantern-42"
THREAD = 7


@dataclass
class Reply(Entry):
    source: str = ""


def redirect(address, headers=()):
    return Answer("", 303, {"Location": address, **dict(headers)})


def hidden(**fields):
    return "".join(
        f'<input type="hidden" name="{name}" value="{html.escape(str(value))}">'
        for name, value in fields.items()
    )


class Board:
    """A subclass gives `url`, `seam`, `rendered(source)` and `written(text, bold)`."""

    page_size = 5

    def __init__(self, clock, players):
        self.clock, self.players = clock, list(players)
        self.members = dict(enumerate([HOST, *players, "Stranger"], 2))
        self.config = SiteConfig(self.url, HOST, {"password": PASSWORD})
        self.sessions, self.replies = {}, []
        self.locked, self.moderator, self.queued = False, True, False
        self.last_id, self.last_write = 100, {}
        self.say(HOST, "Sign-ups are open")
        self.replies[0].time -= timedelta(days=2)

    def id_of(self, name):
        return next(user for user, known in self.members.items() if known == name)

    def new_id(self):
        self.last_id += 1
        return self.last_id

    def new_session(self):
        session = secrets.token_hex(8)
        self.sessions[session] = secrets.token_hex(8)
        return {"Set-Cookie": f"session={session}; Path=/"}

    def token(self, call):
        """None for a guest."""
        return self.sessions.get(call.cookies.get("session"))

    def flood_wait(self, kind, seconds):
        """The seconds left to wait; if none, the write is taken to happen."""
        now = self.clock.now().timestamp()
        wait = self.last_write.get(kind, 0) + seconds - now
        if wait <= 0:
            self.last_write[kind] = now
        return max(int(wait + 0.999), 0)

    def reply(self, number):
        return next((each for each in self.replies if each.id == int(number)), None)

    def page_of(self, reply):
        return self.replies.index(reply) // self.page_size + 1

    def add_reply(self, name, source):
        now, last = self.clock.now(), self.replies[-1] if self.replies else None
        recent = last and not last.hidden and now - last.time < timedelta(minutes=10)
        if recent and last.author == name:
            self.set_source(last, last.source + self.seam + source)
            return last
        reply = Reply(self.new_id(), name, self.id_of(name), now, "", hidden=self.queued)
        self.set_source(reply, source)
        self.replies.append(reply)
        return reply

    def set_source(self, reply, source):
        reply.source, reply.html = source, self.rendered(source)

    # The stage

    def say(self, player, text, bold=""):
        if self.replies and self.replies[-1].author == player:
            self.clock.sleep(601)
        return str(self.add_reply(player, self.written(text, bold)).id)

    def rewrite(self, player, post, text, bold=""):
        self.set_source(self.reply(post), self.written(text, bold))
        self.reply(post).edited = self.clock.now()

    def delete(self, post):
        self.replies.remove(self.reply(post))

    def posts(self):
        return [(each.author, own_text(each.html)) for each in self.replies if not each.hidden]

    def is_locked(self):
        return self.locked

    def drop_sessions(self):
        self.sessions.clear()
