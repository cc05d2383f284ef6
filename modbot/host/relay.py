"""A site that the bot may not log in to. It reads what is public, and a human does the sending."""

from collections.abc import Mapping, Sequence
from typing import NoReturn

from modbot.clock import Clock
from modbot.host.config.gamefile import GameFile
from modbot.sites import facts_of
from modbot.sites.protocol import InboxRead, Limits, Refused, ThreadRead
from modbot.sites.public import PublicThread
from modbot.sites.saved import SavedPages
from parsers.errors import InputError
from parsers.posts import Account
from parsers.times import read_zone, zone_named
from wording import say

_LENGTH = 10_000
"""The least that any engine allows by default."""


def _is_lenient(options: Mapping[str, str]) -> bool:
    given = options.get("missing_comments", "wait").casefold()
    if given not in ("wait", "pass"):
        raise InputError(say("relay.bad_option", given=given))
    return given == "pass"


class RelaySite:
    def __init__(self, file: GameFile, clock: Clock) -> None:
        site = file.contents.site
        self._engine, self._me, self._clock = site.engine, Account(site.username), clock
        self._zone = zone_named(read_zone(site.options.get("zone", "UTC")))
        self._selectors = site.selectors
        self._first, self._saved = file.contents.thread, None
        if site.saved_pages:
            folder, lenient = file.beside(site.saved_pages), _is_lenient(site.options)
            self._saved = SavedPages(folder, self._zone, site.selectors, lenient=lenient)
        self._threads: dict[str, PublicThread] = {}
        self._facts = facts_of(site.engine)
        self.limits = Limits(
            self._facts.markup,
            _LENGTH,
            _LENGTH,
            colour=self._facts.markup == "bbcode",
            locking=False,
            new_threads=site.engine == "reddit",
        )

    def login(self) -> Account:
        return self._me

    def find_account(self, name: str) -> Account:
        return Account(name)

    def read_thread(self, thread: str, cursor: str | None = None) -> ThreadRead:
        if self._saved:
            posts, saved = self._saved.read(thread, new=thread != self._first)
            return ThreadRead(posts, "saved", min(saved, self._clock.now()))
        if thread not in self._threads:
            self._threads[thread] = PublicThread(
                thread, self._clock, engine=self._engine, zone=self._zone, selectors=self._selectors
            )
        return self._threads[thread].read(cursor)

    def read_inbox(self, cursor: str | None, senders: Sequence[Account] | None) -> InboxRead:
        return InboxRead((), "none", self._clock.now())

    def post_url(self, thread: str, post: str) -> str:
        return self._facts.link(thread, post) or thread

    def _by_hand(self, *what: object, **how: object) -> NoReturn:
        raise Refused(say("relay.writes_nothing"))

    discard = post = edit = message = find_post = find_message = set_locked = _by_hand
