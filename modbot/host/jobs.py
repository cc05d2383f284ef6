"""Requests to a site, made away from the deciding thread.

A job's `work` touches only the network, and its callbacks only the games and the store.
"""

import logging
import queue
import threading
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import IntEnum
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from modbot.sites.protocol import Throttled
from parsers.errors import PlainError
from wording import Text, say

log = logging.getLogger(__name__)

T = TypeVar("T")

AT_ONCE = datetime(2000, 1, 1, tzinfo=UTC)

SendOrder = tuple[int, int, str, int]

Sequel = Callable[[], None]
"""What the deciding thread does with a job's result."""


@dataclass(frozen=True, slots=True)
class Job(Generic[T]):
    name: str
    work: Callable[[], T]
    done: Callable[[T], None]
    failed: Callable[[Exception], None]

    def perform(self) -> Sequel:
        try:
            return partial(self.done, self.work())
        except Exception as error:
            return partial(self.failed, error)


class Rank(IntEnum):
    """Of the chores that are due on one account, the lowest goes first."""

    LOGIN = 0
    RULING = 1
    TIDY = 2
    DEADLINE = 3
    LOOKUP = 4
    SEND = 5
    POLL = 6
    SEND_LATER = 7
    RECHECK = 8


class Chore(NamedTuple):
    """Something that an account will have to do. `begin` may find that it needs no request."""

    due: datetime
    rank: Rank
    begin: Callable[[], Job[Any] | None]
    turn: SendOrder = (0, 0, "", 0)
    """Decides between chores of one rank, ahead of how long each has been due."""


def back_off(failures: int, first: float, longest: float) -> timedelta:
    """`first` seconds after one failure, doubled for each further one."""
    return timedelta(seconds=min(first * 2 ** min(max(failures - 1, 0), 20), longest))


def breather(tries: int, longest: timedelta) -> timedelta:
    """The pause before reading again, after so many reads in a row that came too soon."""
    return min(timedelta(seconds=tries**2), longest)


def in_words(error: Exception) -> str:
    """A sentence for the host. An unforeseen error's own text might hold anything."""
    if isinstance(error, PlainError):
        return str(error)
    log.error("Unexpected error", exc_info=error)
    return str(say("running.own_error", kind=type(error).__name__))


@dataclass(slots=True)
class Failures:
    """A run of failures at one task, and when to try it again."""

    failures: int = 0
    problem: str | None = None
    since: datetime | None = None
    retry_at: datetime = AT_ONCE
    cause: Text | None = None
    """The latest problem, still to be worded in a host's own sentences."""

    def note(self, task: str, error: Exception, now: datetime) -> None:
        problem = in_words(error)
        if problem != self.problem:
            log.warning("%s: %s", task, problem)
        self.failures += 1
        self.cause = error.text if isinstance(error, PlainError) else problem
        self.problem, self.since = problem, self.since or now
        asked = timedelta(seconds=error.wait if isinstance(error, Throttled) else 0)
        self.retry_at = now + max(asked, back_off(self.failures, 10, 300))

    def clear(self, task: str) -> None:
        if self.problem:
            log.info("%s: working again.", task)
        self.failures, self.problem, self.since, self.retry_at = 0, None, None, AT_ONCE
        self.cause = None


class Worker:
    """One account's thread. It is a daemon, so that a hung request cannot delay an exit."""

    def __init__(self, name: str, report: Callable[[Sequel], None]) -> None:
        self._jobs: queue.SimpleQueue[Job[Any] | None] = queue.SimpleQueue()
        self._report = report
        threading.Thread(target=self._serve, name=name, daemon=True).start()

    def _serve(self) -> None:
        while job := self._jobs.get():
            self._report(job.perform())

    def submit(self, job: Job[Any]) -> None:
        self._jobs.put(job)

    def dismiss(self) -> None:
        self._jobs.put(None)
