"""Threads on a forum that is driven through its pages."""

import re
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, tzinfo
from typing import ClassVar
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from bs4 import Tag

from modbot.clock import Clock
from modbot.sites.forms.browser import Browser
from modbot.sites.forms.document import Document
from modbot.sites.forms.paging import TRAIL, Leaf, Unreadable, read_on
from modbot.sites.options import adjusted
from modbot.sites.protocol import Held, Limits, Reach, Refused, Sent, SiteConfig, ThreadRead
from parsers.errors import InputError
from parsers.pages import Page, read_page
from parsers.pages.times import Calendar, Stamp
from parsers.posts import Account, Post
from wording import say

_SESSION = re.compile(r"(?<=[?&;])(?:sid|s|PHPSESSID)=[\w,-]{20,}[&;]?|#.*")


class FormForum(Browser):
    """An engine adds `post`, `edit`, `set_locked` and its mail."""

    ENGINE: ClassVar[str]
    LIMITS: ClassVar[Limits]
    THREAD_ID: ClassVar[str]
    """A pattern whose last matching group is the thread's number in an address."""

    def __init__(self, config: SiteConfig, clock: Clock) -> None:
        super().__init__(config, clock)
        self.zone = _zone(config.options.get("zone"))
        self.day_first = str(config.options.get("day_first", "")).lower() in ("true", "yes", "1")
        self._thread_ids: dict[str, str] = {}
        self._limits = adjusted(
            replace(self.LIMITS, paged=True), config.options, self.FLOOD_SECONDS
        )

    # What an engine states.

    @abstractmethod
    def first_page(self, thread: str) -> str:
        """The address of the thread's first page, oldest post first."""

    @abstractmethod
    def post_url(self, thread: str, post: str) -> str: ...

    @abstractmethod
    def find_account(self, name: str) -> Account | None: ...

    def next_page(self, thread: str, link: str) -> str:
        """The address to read after a page, given that page's own link."""
        return _SESSION.sub("", link).rstrip("?&;")

    def zone_on(self, page: Document) -> tzinfo:
        """The zone of the times that this page prints without one."""
        return self.zone or UTC

    # What it gets.

    @property
    def limits(self) -> Limits:
        return self._limits

    def id_of(self, account: Account) -> str:
        found = account if account.id else self.find_account(account.name)
        if found is None or found.id is None:
            raise Refused(say("sites.no_member", host=self.http.host, name=account.name))
        return found.id

    def held(self) -> Held:
        return Held(say("sites.posts_moderated", host=self.http.host, bot=self.account.name))

    def thread_id(self, thread: str) -> str:
        """From the address or, failing that, from its page's `thread_link`."""
        if thread not in self._thread_ids:
            self.http.address(thread)
            found = re.search(self.THREAD_ID, thread)
            if found is None and "thread_link" in self.css:
                found = re.search(
                    self.THREAD_ID, self.open(thread).link(self.css["thread_link"]) or ""
                )
            if found is None:
                raise Refused(say("sites.not_a_thread", thread=_SESSION.sub("", thread)))
            self._thread_ids[thread] = found[found.lastindex or 0]
        return self._thread_ids[thread]

    def parse(self, page: Document) -> Page:
        """The posts on a thread's page, or the reason that it has none."""
        if page.reply.status >= 400:
            raise Refused(self.explain(page, "has no such thread, or hides it from the account"))
        try:
            return read_page(
                page.reply.text,
                url=page.reply.url,
                engine=self.ENGINE,
                zone=self.zone_on(page),
                now=page.reply.time,
                selectors=self.config.selectors,
                day_first=self.day_first,
            )
        except InputError as error:
            said = page.text(self.css["error"])
            raise Unreadable(self.explain(page, "") if said else str(error)) from None

    def time_in(self, tag: Tag | None, page: Document) -> Stamp:
        """The time that an element prints, read by the page's own `clock` where it has one."""
        if tag is None:
            return Stamp()
        clock = page.text(self.css["clock"]) if "clock" in self.css else ""
        # Names are links, and a name can look like a date.
        shown = [str(each["title"]) for each in tag.select("span[title]")]
        shown += [text for text in tag.find_all(string=True) if not text.find_parent("a")]
        calendar = Calendar(self.zone_on(page), page.reply.time, self.day_first)
        return calendar.ordered_like([clock, *shown]).set_by(clock).read(" ".join(shown))

    def read_thread(
        self, thread: str, cursor: str | None = None, reach: Reach | None = None
    ) -> ThreadRead:
        def load(url: str) -> Leaf:
            document = self.open(url)
            page = self.parse(document)
            if page.newest_first:
                raise Refused(say("sites.oldest_first", bot=self.account.name))
            onward = self.next_page(thread, page.next_url) if page.next_url else None
            return Leaf(page.posts, onward, document.reply.time, page.locked)

        return read_on(load, self.first_page(thread), cursor, reach)

    def posts_after(self, thread: str, cursor: str | None) -> Iterator[Post]:
        """Read as they are asked for, so that a search can stop early. One may come twice."""
        while True:
            read = self.read_thread(thread, cursor, Reach(TRAIL))
            yield from read.posts
            if not read.more:
                return
            cursor = read.cursor

    def find_post(self, thread: str, reference: str, cursor: str | None) -> Sent | None:
        for post in self.posts_after(thread, cursor):
            if reference in post.html and post.account.same_as(self.account):
                return Sent(post.id, self.post_url(thread, post.id))
        return None


def _zone(name: str | None) -> tzinfo | None:
    try:
        return ZoneInfo(name) if name else None
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise InputError(f'The site option zone = "{name}" is not like "Europe/Paris".') from None
