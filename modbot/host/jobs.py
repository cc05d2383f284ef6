"""Requests to a site, made away from the deciding thread.

A job's `work` touches only the network, and its callbacks only the games and the store.
"""

import queue
import threading
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import IntEnum
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

T = TypeVar("T")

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
    DEADLINE = 2
    LOOKUP = 3
    SEND = 4
    POLL = 5
    TIDY = 6


class Chore(NamedTuple):
    """Something that an account will have to do. `begin` may find that it needs no request."""

    due: datetime
    rank: Rank
    begin: Callable[[], Job[Any] | None]


def back_off(failures: int, first: float, longest: float) -> timedelta:
    """`first` seconds after one failure, doubled for each further one."""
    return timedelta(seconds=min(first * 2 ** min(max(failures - 1, 0), 20), longest))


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
