"""Everything that goes wrong in one game, drawn from a seed."""

import io
from collections import Counter
from contextlib import contextmanager
from datetime import timedelta
from random import Random

import requests

from modbot.practice.board import Transport
from modbot.practice.board.app import create_app
from tests.host.rig import Crash
from tests.sites.stages.phpbb import HOST

# The chance of each, at each request, checkpoint, statement, restart or deadline.
REQUEST_FAULTS = {
    "refused connection": 0.01,
    "timeout before accepting": 0.01,
    "timeout after accepting": 0.02,
    "accepted after the timeout": 0.01,
    "5xx before accepting": 0.01,
    "5xx after accepting": 0.02,
    "429": 0.01,
    "cut-off page": 0.03,
    "maintenance page": 0.02,
    "dropped session": 0.02,
    "slow answer": 0.02,
    "kill in mid-request": 0.01,
}
FAULTS = REQUEST_FAULTS | {
    "kill before a send": 0.03,
    "kill between send and record": 0.04,
    "kill at another step": 0.004,
    "kill in mid-transaction": 0.004,
    "full disk": 0.003,
    "long downtime": 0.25,
    "outage across a deadline": 0.3,
    "skewed clock": 1.0,
    "clock set anew": 0.3,
}
LATEST_LANDING = 15
"""Seconds after the bot has given up on a write, within which the site may still take it."""


class Weather(Transport):
    """Stands between the bot and the board. A game meets a drawn half of the `kinds`."""

    def __init__(self, board, seed, kinds=()):
        super().__init__(create_app(board))
        self.met = Counter()
        self.diary = []
        self.after_write = lambda: None
        self._board, self._timeline = board, board.clock
        self._random = Random(f"weather {seed}")
        kinds = sorted(kinds)
        self._kinds = kinds if len(kinds) < 6 else self._random.sample(kinds, len(kinds) // 2)
        self._down = None
        self.calm = True

    def strikes(self, kind, detail="", weight=1):
        if self.calm or kind not in self._kinds or self._random.random() >= FAULTS[kind] * weight:
            return False
        self.met[kind] += 1
        self.diary.append((self._timeline.now(), f"{kind} {detail}"))
        return True

    def checkpoint(self, stage, job):
        kinds = {"begun": "kill before a send", "performed": "kill between send and record"}
        kind = kinds.get(stage) if job.startswith("send") else None
        if self.strikes(kind or "kill at another step", f"({stage} {job})"):
            raise Crash

    def downtime(self):
        long = self.strikes("long downtime")
        return self._random.uniform(600, 10_000) if long else self._random.uniform(0, 5)

    def clock_error(self):
        return timedelta(seconds=self._random.choice([-1, 1]) * 10 ** self._random.uniform(1, 4.5))

    def threaten(self, deadline):
        """The players still reach the board in an outage, which is the harder case."""
        if self.strikes("outage across a deadline", f"({deadline:%H:%M})"):
            how = self._random.choice(
                ["refused connection", "5xx before accepting", "maintenance page"]
            )
            began = deadline - timedelta(seconds=self._random.uniform(0, 900))
            ended = deadline + timedelta(seconds=self._random.uniform(70, 3000))
            self._timeline.at(began, lambda: setattr(self, "_down", how))
            self._timeline.at(ended, lambda: setattr(self, "_down", None))

    def send(self, request, *args, **kwargs):
        self._timeline.sleep(0.05)
        # Writes are few, and are where the danger is.
        weight = 2 if request.method == "POST" else 1
        detail = f"({request.method} {request.path_url})"
        kinds = (kind for kind in REQUEST_FAULTS if self.strikes(kind, detail, weight))
        return self._answer(request, self._down or next(kinds, None))

    def _answer(self, request, fault):
        match fault:
            case "refused connection":
                raise requests.ConnectTimeout
            case "timeout before accepting" | "timeout after accepting":
                if "after" in fault:
                    self._serve(request)
                self._timeline.sleep(45)
                raise requests.ReadTimeout
            case "accepted after the timeout":
                self._timeline.sleep(45)
                self._serve_later(request)
                raise requests.ReadTimeout
            case "5xx before accepting" | "5xx after accepting":
                if "after" in fault:
                    self._serve(request)
                return _bare(request, self._random.choice([500, 502, 503, 504]))
            case "429":
                return _bare(request, 429, {"Retry-After": str(self._random.randint(1, 200))})
            case "cut-off page":
                return self._cut(self._serve(request))
            case "maintenance page":
                with _closed(self._board):
                    return self._serve(request)
            case "dropped session":
                self._board.drop_sessions(HOST)
            case "slow answer":
                response = self._serve(request)
                self._timeline.sleep(self._random.uniform(5, 40))
                return response
            case "kill in mid-request":
                self._serve_later(request)
                raise Crash
        return self._serve(request)

    def _serve(self, request):
        response = super().send(request)
        if request.method == "POST":
            self.after_write()
        return response

    def _serve_later(self, request):
        self._timeline.after(self._random.uniform(0, LATEST_LANDING), lambda: self._serve(request))

    def _cut(self, response):
        """As when a script dies half-way, nothing but the missing end shows it."""
        body = response.raw.getvalue()
        response.raw.truncate(self._random.randint(0, len(body)))
        del response.headers["Content-Length"]
        return response


@contextmanager
def _closed(board):
    board.closed = True
    try:
        yield
    finally:
        board.closed = False


def _bare(request, status, headers=()):
    response = requests.Response()
    response.request, response.url, response.status_code = request, request.url, status
    response.headers.update(headers)
    response.raw = io.BytesIO(b"<html><body>Try again later.</body></html>")
    return response
