"""Invision Community 4 and 5, through its pages and forms.

Addresses are given in their plain form, which every site takes and redirects to its friendly one.
"""

import html
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import ClassVar

from bs4 import Tag

from modbot.clock import Clock
from modbot.sites.facts import EngineFacts, by_path
from modbot.sites.forms import Document, Form, words
from modbot.sites.forms.document import Changes
from modbot.sites.http import Http
from modbot.sites.protocol import (
    InboxRead,
    Limits,
    Refused,
    Sent,
    Site,
    SiteConfig,
    Throttled,
    Unreachable,
)
from modbot.sites.seams import SeamedForum, whole_post
from parsers.pages.reader import user_id_in
from parsers.pages.times import exact_time
from parsers.posts import Account, Letter, Post
from wording import say

TOPIC = "index.php?app=forums&module=forums&controller=topic&id="
MESSENGER = "index.php?app=core&module=messaging&controller=messenger"
FIND_MEMBER = "index.php?app=core&module=system&controller=ajax&do=findMember"
RULE = "<hr>"
"""Ends each of the bot's posts, since the site merges posts without a seam of its own."""
SUBJECT_LENGTH = 80
LIST_PAGES = 4
"""How far down the list a player's conversation is looked for."""
OVERLAP = 120
"""Seconds for which a message that was slow to be stored is still looked for."""
DAILY_CAP = "1C149/2"

FACTS = EngineFacts(
    "Invision", "/topic/", by_path("?do=findComment&comment={0}"), merges_posts=True
)


def connect(config: SiteConfig, clock: Clock) -> Site:
    return Invision(config, clock)


@dataclass(frozen=True, slots=True)
class ListedConversation:
    """A line of the messenger's list."""

    id: str
    title: str
    latest: int
    """The Unix time of its last message."""
    count: str
    people: str
    """Names run together in a sentence, which is all that the list has."""
    last_writer: str | None

    def may_have(self, account: Account) -> bool:
        named = re.search(rf"(?<!\w){re.escape(account.name)}(?!\w)", self.people, re.IGNORECASE)
        return bool(named or (account.id and account.id == self.last_writer))


class Invision(SeamedForum):
    ENGINE = "invision"
    # Everyone in a conversation sees the others, so each message has one recipient.
    LIMITS = Limits("html", 30_000, 30_000)
    LOGIN_PAGE = "index.php?app=core&module=system&controller=login"
    THREAD_ID = r"[/?]topic/(\d+)|showtopic=(\d+)|controller=topic&id=(\d+)"
    FLOOD = r"wait (\d+) seconds before|CSRF protection key"
    FLOOD_SECONDS = 15
    SEAM = re.compile(r"<hr\b[^>]*>")
    SOURCE_SEAM = re.compile(r"(<hr\b[^>]*>)")
    SELECTORS: ClassVar = {
        "logged_in": "#elUserLink, #cUserLink",
        "own_profile": "[data-menuitem=profile] a, #cUserLink a[href*=profile]",
        "login_form": 'input[name="auth"]',
        "captcha": 'form:has(input[name="auth"]) [data-ipscaptcha]',
        "error": "#elErrorMessage, [data-role=commentFormError], .ipsComposeArea_unavailable,"
        " .ipsFieldRow_error .ipsType_warning, .ipsFieldRow__warning,"
        " form .ipsMessage_error, form .ipsMessage--error",
        "reply_form": 'input[name="_contentReply"]',
        "edit_form": 'textarea[name="comment_value"]',
        "message_form": 'textarea[name="messenger_content"]',
        "folder": "#elMessageList, #elMessageSidebar",
        "folder_row": "[data-messageid]",
        "folder_people": "span.ipsType_blendLinks, .ipsData__meta",
        "folder_next": ".ipsPagination_next:not(.ipsPagination_inactive) a[href*=listPage]",
        "participant": "[data-participant]:not(.cMessage_leftConvo)",
    }

    def __init__(self, config: SiteConfig, clock: Clock) -> None:
        super().__init__(config, clock)
        # The limit of conversations a minute is a 429 that asks for an hour's silence.
        self.http = Http(self.root_of(config.url.strip()), clock, pauses=False)

    def fetch(self, url: str) -> Document:
        return self._unless_throttled(super().fetch(url))

    def send(self, form: Form, *, write: bool = True, follow: bool = False) -> Document:
        return self._unless_throttled(super().send(form, write=write, follow=follow))

    def _unless_throttled(self, page: Document) -> Document:
        if page.reply.status == 429:
            wait = 3600 if DAILY_CAP in page.reply.text else 61
            raise Throttled(self.explain(page, "asks for a pause"), wait)
        return page

    def root_of(self, url: str) -> str:
        return super().root_of(re.split(r"(?<=/)topic/\d", url)[0])

    def login_fields(self, username: str, password: str) -> Changes:
        auth = self.config.options.get("email") or username
        return {"auth": auth, "password": password, "_processLogin": "usernamepassword"}

    def whoami(self, page: Document) -> Account:
        return Account(self.config.username, user_id_in(page.link(self.css["own_profile"]) or ""))

    def find_account(self, name: str) -> Account | None:
        query = {"input": name.strip(), "csrfKey": _key(self.open(""))}
        headers = {"X-Requested-With": "XMLHttpRequest"}
        reply = self.http.request("GET", FIND_MEMBER, params=query, headers=headers)
        found = self._unless_throttled(Document(reply)).reply.json()
        try:
            members = [Account(str(each["value"]), str(each["id"])) for each in found]
        except (KeyError, TypeError):
            raise Refused(say("sites.no_lookups", host=self.http.host)) from None
        return next((each for each in members if each.same_as(Account(name.strip()))), None)

    # Topics

    def first_page(self, thread: str) -> str:
        return TOPIC + self.thread_id(thread)

    def post_url(self, thread: str, post: str) -> str:
        find = f"do=findComment&comment={whole_post(post)}"
        return self.http.address(f"{self.first_page(thread)}&{find}")

    def post(self, thread: str, text: str) -> Sent:
        end = f"{self.first_page(thread)}&do=getLastComment"
        # A person may have posted from this account, and the bot must never edit their words.
        own = [each for each in self.parse(self.open(end)).posts[-1:] if self._is_own(each)]
        opening = RULE if own and self.SEAM.split(own[0].html)[-1].strip() else ""
        body = opening + self._paragraph(text) + RULE
        post = self.submit(end, "reply_form", lambda form: _typed(form, body), _comment)
        return self.confirm_post(thread, post)

    def edit(self, thread: str, post: str, text: str) -> None:
        def changes(form: Form) -> Changes:
            source = form.value("comment_value") or ""
            return _typed(form, self.rewritten(source, post, self._paragraph(text)))

        address = f"{self.first_page(thread)}&do=editComment&comment={whole_post(post)}"
        self.submit(address, "edit_form", changes, _redirected)

    def set_locked(self, thread: str, locked: bool) -> None:
        page = self.open(self.first_page(thread))
        if bool(self.parse(page).locked) == locked:
            return
        action = "lock" if locked else "unlock"
        answer = self.fetch(
            f"{self.first_page(thread)}&do=moderate&action={action}&csrfKey={_key(page)}"
        )
        if bool(self.parse(self.open(self.first_page(thread))).locked) != locked:
            reason = self.explain(answer, "left it as it was")
            failure = Refused if self.logged_in(answer) else Unreachable
            raise failure(
                say("boards.cannot_moderate", bot=self.account.name, action=action, reason=reason)
            )

    def _is_own(self, post: Post) -> bool:
        return post.account.same_as(self.account)

    def _paragraph(self, text: str) -> str:
        return f"<p>{self.SEAM.sub('<br>', text)}</p>"

    # The messenger

    def read_inbox(self, cursor: str | None, senders: Sequence[Account] | None) -> InboxRead:
        """The cursor is a time, and the state of each conversation that was active after it."""
        page = self.open(MESSENGER)
        if cursor:
            floor, known = json.loads(cursor)
        else:
            newest = next(self._conversations(page), None)
            floor, known = newest.latest - OVERLAP if newest else 0, {}
        active = self._active(page, floor)
        if page.has(self.css["folder_next"]) and len(active) >= len(self._rows(page)):
            # A reply just now would have moved its conversation onto the page already read.
            active |= self._active(self.open(MESSENGER), floor)
        letters = [
            letter
            for row in active.values()
            if cursor and known.get(row.id) != [row.latest, row.count]
            if senders is None or any(map(row.may_have, senders))
            for letter in self._letters(row, known.get(row.id), floor)
            if senders is None or any(map(letter.sender.same_as, senders))
        ]
        letters.sort(key=lambda letter: int(letter.id))
        floor = max([floor, *(row.latest - OVERLAP for row in active.values())])
        known = {row.id: [row.latest, row.count] for row in active.values() if row.latest > floor}
        return InboxRead(letters, json.dumps([floor, known]), page.reply.time)

    def _active(self, page: Document, floor: int) -> dict[str, ListedConversation]:
        rows = takewhile(lambda row: row.latest > floor, self._conversations(page))
        return {row.id: row for row in rows}

    def _letters(
        self, row: ListedConversation, known: list[int] | None, floor: int
    ) -> list[Letter]:
        since = known[0] if known else floor + 1
        posts = self._posts_since(row, since)
        # The message that was last before is passed over, but not others of the same second.
        if known and posts and posts[0].time == exact_time(since):
            del posts[0]
        return [
            Letter(post.id, post.account, post.html, post.time, row.title, conversation=row.id)
            for post in posts
            if post.time and not self._is_own(post)
        ]

    def _posts_since(self, row: ListedConversation, since: float) -> list[Post]:
        posts: list[Post] = []
        address: str | None = _last_page(row.id)
        visited = set()
        while address and address not in visited:
            visited.add(address)
            page = self.parse(self.open(address))
            if not all(post.time for post in page.posts):
                raise Unreachable(say("boards.undated_messages", host=self.http.host))
            recent = [post for post in page.posts if post.time and post.time.timestamp() >= since]
            posts[:0] = recent
            address = page.previous_url if len(recent) == len(page.posts) else None
        return posts

    def _conversations(self, page: Document) -> Iterator[ListedConversation]:
        """The most recently active first. Later pages are opened only as they are needed."""
        visited = set()
        while True:
            yield from self._rows(page)
            link = page.link(self.css["folder_next"])
            if link is None or link in visited:
                return
            visited.add(link)
            page = self.open(link)

    def _rows(self, page: Document) -> list[ListedConversation]:
        listing = page.inner_html(self.css["folder"])
        tags = page.soup.select(self.css["folder_row"]) if listing else []
        if listing is None or (not tags and re.search(r"messenger/\d", listing)):
            raise Unreachable(
                self.explain(page, "shows no list of conversations that modbot knows")
            )
        return [self._row(tag) for tag in tags]

    def _row(self, tag: Tag) -> ListedConversation:
        times = (exact_time(each["datetime"]) for each in tag.select("time[datetime]"))
        latest = max(filter(None, times), default=None)
        if latest is None:
            raise Unreachable(say("boards.undated_conversations", host=self.http.host))
        photo = tag.select_one("a.ipsUserPhoto[href]")
        return ListedConversation(
            id=str(tag.get("data-messageid")),
            title=words(tag.select_one("[data-role=messageURL]")),
            latest=int(latest.timestamp()),
            count=words(tag.select_one(".ipsCommentCount, [data-stattype]")),
            people=words(tag.select_one(self.css["folder_people"]) or tag),
            last_writer=user_id_in(str(photo["href"])) if photo else None,
        )

    def _shared_with(self, account: Account) -> Iterator[ListedConversation]:
        rows = islice(self._conversations(self.open(MESSENGER)), LIST_PAGES * 25)
        return (row for row in rows if row.may_have(account))

    def message(
        self, to: Sequence[Account], subject: str, text: str, conversation: str | None = None
    ) -> Sent:
        """Each player has one conversation, since sites cap how many an account may start."""
        if len(to) != 1:
            raise Refused(say("boards.one_recipient"))
        user = self.id_of(to[0])
        subject = " ".join(subject.split())[:SUBJECT_LENGTH] or "Mafia"
        body = f"<p><strong>{html.escape(subject)}</strong></p>{self._paragraph(text)}"
        for row in self._shared_with(to[0]):
            if self._is_just_with(user, self.open(_last_page(row.id))):
                sent = self.submit(
                    _last_page(row.id), "reply_form", lambda form: _typed(form, body), _redirected
                )
                return Sent(conversation=row.id, url=sent)
        return self._start(user, subject, body)

    def _is_just_with(self, user: str, page: Document) -> bool:
        """Those who left count too, as they can be invited back and read everything."""

        def members(css: str) -> set[str]:
            return {str(each["data-participant"]) for each in page.soup.select(css)}

        pair = {user, self.id_of(self.account)}
        return members("[data-participant]") == pair == members(self.css["participant"])

    def _start(self, user: str, subject: str, body: str) -> Sent:
        def changes(form: Form) -> Changes:
            # Mail goes by name, and the site fills in the one that this member has now.
            if not (form.value("messenger_to") or "").strip():
                raise Refused(say("sites.no_messages_for", host=self.http.host, user=user))
            return {**_typed(form, body), "messenger_title": subject}

        sent = self.submit(
            f"{MESSENGER}&do=compose&to={user}", "message_form", changes, _redirected
        )
        found = re.search(r"messenger(?:/|&id=)(\d+)", sent)
        return Sent(conversation=found[1] if found else None, url=sent)

    def find_message(self, to: Sequence[Account], reference: str) -> Sent | None:
        for row in self._shared_with(to[0]):
            for post in self._posts_since(row, 0):
                if reference in post.html and self._is_own(post):
                    return Sent(post.id, conversation=row.id)
        return None

    def discard(self, letters: Sequence[str]) -> None:
        """The quota counts conversations, so single messages need no deleting."""


def _key(page: Document) -> str:
    found = re.search(r"csrfKey=(\w+)", page.link("a[href*=logout][href*=csrfKey]") or "")
    return page.attribute('input[name="csrfKey"]', "value") or (found[1] if found else "")


def _last_page(conversation: str) -> str:
    """Past the end, the messenger redirects to the last page."""
    return f"{MESSENGER}&id={conversation}&page=9999"


def _typed(form: Form, body: str) -> Changes:
    """The editor has a twin for browsers without scripts, which wins if it is sent at all."""
    editor = re.compile(r"(\w*comment_\d+|comment_value|messenger_content)(_noscript)?")
    matches = (editor.fullmatch(name) for name, _ in form.fields)
    changes = {found[0]: None if found[2] else body for found in matches if found}
    if body not in changes.values():
        raise Unreachable(say("boards.unknown_editor"))
    return changes


def _redirected(answer: Document) -> str | None:
    onward = answer.reply.location or ""
    return None if re.search(r"[/=](?:login|register)\b", onward) else onward or None


def _comment(answer: Document) -> str | None:
    found = re.search(r"(?:[#&?]|find)[cC]omment[-=](\d+)", answer.onward)
    return found[1] if found else None
