"""A site that the bot may not log in to. It reads what is public, and a human does the sending."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NoReturn

from modbot.clock import Clock
from modbot.host.config.gamefile import GameFile
from modbot.sites import facts_of
from modbot.sites.protocol import InboxRead, Limits, Refused, ThreadRead, Unreachable
from modbot.sites.public import PublicThread
from modbot.sites.sources import read_sources
from parsers.errors import InputError
from parsers.posts import Account
from parsers.times import read_zone, zone_named

_LENGTH = 10_000
"""The least that any engine allows by default."""


class RelaySite:
    def __init__(self, file: GameFile, clock: Clock) -> None:
        site = file.contents.site
        self._engine, self._me, self._clock = site.engine, Account(site.username), clock
        self._zone = zone_named(read_zone(site.options.get("zone", "UTC")))
        self._selectors = site.selectors
        self._folder = file.beside(site.saved_pages) if site.saved_pages else None
        self._threads: dict[str, PublicThread] = {}
        self._facts = facts_of(site.engine)
        self.limits = Limits(
            self._facts.markup,
            _LENGTH,
            _LENGTH,
            colour=self._facts.markup == "bbcode",
            locking=False,
        )

    def login(self) -> Account:
        return self._me

    def find_account(self, name: str) -> Account:
        return Account(name)

    def read_thread(self, thread: str, cursor: str | None = None) -> ThreadRead:
        if self._folder:
            return self._read_saved(self._folder, cursor)
        if thread not in self._threads:
            self._threads[thread] = PublicThread(
                thread, self._clock, engine=self._engine, zone=self._zone, selectors=self._selectors
            )
        return self._threads[thread].read(cursor)

    def _read_saved(self, folder: Path, cursor: str | None) -> ThreadRead:
        """The pages are as fresh as the last one saved, so a phase closes once one is newer."""
        try:
            saved = max((page.stat().st_mtime for page in folder.iterdir()), default=0)
            gaps: list[str] = []
            _, posts = read_sources(
                [folder], warn=gaps.append, zone=self._zone, selectors=self._selectors
            )
        except OSError as error:
            raise Unreachable(f"Cannot read {folder}: {error.strerror}.") from None
        except InputError as error:
            raise Unreachable(str(error)) from None
        if gaps:
            raise Unreachable(f"{gaps[0]} Save the rest in {folder}.")
        time = min(datetime.fromtimestamp(saved, UTC), self._clock.now())
        return ThreadRead(posts, "saved", time)

    def read_inbox(self, cursor: str | None, senders: Sequence[Account] | None) -> InboxRead:
        return InboxRead((), "none", self._clock.now())

    def post_url(self, thread: str, post: str) -> str:
        return self._facts.link(thread, post) or thread

    def _by_hand(self, *what: object, **how: object) -> NoReturn:
        raise Refused("In relay mode the bot writes nothing to the site.")

    discard = post = edit = message = find_post = find_message = set_locked = _by_hand
