"""Tries, on the host's own site, everything that a game will need."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import TypeVar

from modbot import writeups
from modbot.game.live.events.secret import Alerted
from modbot.game.live.plan import Plan
from modbot.host.alerts import notifier
from modbot.host.config.gamefile import GameFile
from modbot.host.config.preparing import TEST_WORDS, prepare
from modbot.host.connection import Connection
from modbot.host.outbound.packing import new_reference, signed
from modbot.sites.protocol import Doubtful, Held, Refused, Throttled
from parsers.dialects import Dialect, dialect_of
from parsers.errors import PlainError

T = TypeVar("T")

_LONGEST_WAIT = 120
_ADVICE = {
    "Private messages": "Ask the site's admin to let the account send private messages.",
    "Posting": "Ask the site's admin to let the account post here without approval.",
    "Editing": "Ask the site's admin to let the account edit its own posts with no time limit.",
    "Locking": (
        "Ask the site's admin to make the account a moderator of this forum, or put "
        "lock = false under [hosting]: night posts are then ignored, and reported to you."
    ),
}


@dataclass(frozen=True, slots=True)
class Finding:
    check: str
    ok: bool
    text: str


class _Examination:
    def __init__(self, file: GameFile, connection: Connection) -> None:
        self._file, self._connection = file, connection
        self._site, self._thread = connection.site, file.contents.thread
        self._plan: Plan
        self._cursor: str | None = None
        self._locked = False
        self._posted: tuple[str, str] | None = None

    def _patiently(self, write: Callable[[], T]) -> T:
        try:
            return write()
        except Throttled as pause:
            if pause.wait > _LONGEST_WAIT:
                raise
            self._connection.clock.sleep(pause.wait)
            return write()

    def login(self) -> str:
        self._connection.me = self._site.login()
        return f"The bot is {self._connection.me.name}."

    def thread(self) -> str:
        read = self._site.read_thread(self._thread)
        self._cursor, self._locked = read.cursor, bool(read.locked)
        skew = abs(read.site_time - self._connection.clock.now())
        found = f"Posts read: {len(read.posts):,}."
        if skew > timedelta(minutes=2):
            found += f" The site's clock, which decides, is {skew.seconds // 60} minutes off yours."
        return found

    def game(self) -> str:
        opening = prepare(self._file, self._connection)
        self._plan = opening.plan
        if folder := self._file.contents.templates:
            writeups.load_overrides(self._file.beside(folder))
        taken, seats = len(self._plan.players), self._plan.settings.signups.seats
        found = f"It can start, with {taken} players."
        if taken < seats:
            found = f"It can open sign-ups: {taken} of {seats} seats are taken."
        return " ".join([found, *(str(e.text) for e in opening.events if isinstance(e, Alerted))])

    @property
    def _dialect(self) -> Dialect:
        return dialect_of(self._site.limits.markup, self._plan.venue.engine)

    def mail(self) -> str:
        host, reference = self._plan.hosts[0], new_reference()
        text = signed(TEST_WORDS, reference, self._dialect)
        self._patiently(partial(self._site.message, [host], "modbot doctor", text))
        try:
            if self._site.find_message([host], reference):
                return f"A test went to {host.name}, and is among the sent mail."
        except Doubtful:
            pass
        return f"A test went to {host.name}. The site shows no sent mail, so a PM could repeat."

    def alerts(self) -> str:
        if not notifier(self._file.secrets["alerts"])("modbot doctor", "This is a test."):
            raise Refused("An alert service did not take the test. Check its address.")
        return "A test went out."

    def post(self) -> str:
        reference = new_reference()
        text = signed(TEST_WORDS, reference, self._dialect)
        sent = self._patiently(partial(self._site.post, self._thread, text))
        if sent.id is None or not self._site.find_post(self._thread, reference, self._cursor):
            raise Held("The test post is not to be seen in the thread.")
        self._posted = sent.id, reference
        return "A test post is in the thread. You may delete it."

    def edit(self) -> str:
        if self._posted is None:
            raise Refused("There is no test post to edit.")
        post, reference = self._posted
        text = signed(f"{TEST_WORDS} It has been edited.", reference, self._dialect)
        self._patiently(partial(self._site.edit, self._thread, post, text))
        return "The test post was edited."

    def lock(self) -> str:
        if not (self._site.limits.locking and self._plan.settings.hosting.lock):
            return "It is not used: night posts are ignored, and reported to you."
        for locked in (not self._locked, self._locked):
            self._patiently(partial(self._site.set_locked, self._thread, locked))
        return "The thread was locked and unlocked, and is as it was."

    def further(self, in_thread: bool) -> Iterator[tuple[str, Callable[[], str]]]:
        writes = not self._file.contents.site.relay
        if writes:
            yield "Private messages", self.mail
        if self._file.secrets.get("alerts"):
            yield "Alerts", self.alerts
        if writes and in_thread:
            yield from (("Posting", self.post), ("Editing", self.edit), ("Locking", self.lock))


def _attempt(check: str, attempt: Callable[[], str]) -> Finding:
    try:
        return Finding(check, True, attempt())
    except PlainError as error:
        advice = _ADVICE.get(check, "") if isinstance(error, Refused | Held) else ""
        return Finding(check, False, f"{error} {advice}".strip())


def examine(file: GameFile, connection: Connection, in_thread: bool) -> Iterator[Finding]:
    """Each check as it finishes. The thread is written to only with `in_thread`."""
    exam = _Examination(file, connection)
    for check, attempt in (("Login", exam.login), ("Thread", exam.thread), ("Game", exam.game)):
        finding = _attempt(check, attempt)
        yield finding
        if not finding.ok:
            return
    for check, attempt in exam.further(in_thread):
        yield _attempt(check, attempt)
