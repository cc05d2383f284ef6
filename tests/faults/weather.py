"""Everything that goes wrong in one game, drawn from a seed."""

import io
import re
from collections import Counter, deque
from contextlib import contextmanager
from datetime import timedelta
from email.utils import format_datetime
from random import Random

import requests

from modbot.practice.board import Transport
from modbot.practice.board.app import create_app
from tests.host.rig import Crash
from tests.sites.stages.phpbb import HOST

# The chance of each, at each request, checkpoint, transaction, restart or deadline.
REQUEST_FAULTS = {
    "refused connection": 0.01,
    "timeout before accepting": 0.01,
    "timeout after accepting": 0.02,
    "accepted after the timeout": 0.01,
    "accepted minutes later": 0.01,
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
    "kill in mid-transaction": 0.025,
    "full disk": 0.008,
    "long downtime": 0.25,
    "outage across a deadline": 0.3,
    "skewed clock": 1.0,
    "clock set anew": 0.3,
    "rate limit": 0.6,
    "long day": 0.15,
    "posts deleted in mid-read": 0.2,
    "chat out of reach": 0.5,
    "inbox out of reach": 0.7,
    "flooding player": 0.15,
    "second game on the account": 0.2,
}
_OF_PAGES = ("cut-off page", "maintenance page", "dropped session")
_NO_OUTAGE = ("skewed clock", "rate limit", "long day", "flooding player")
"""The site answers all the same, so these earn the bot no more time."""
ONLOOKER = "Onlooker"
LATEST_LANDING = 15
"""Seconds after the bot has given up on a write, within which the site may still take it."""


class Weather(Transport):
    """Stands between the bot and the board. A game meets a drawn half of the `kinds`."""

    def __init__(self, board, seed, kinds=()):
        super().__init__(create_app(board))
        self.met = Counter()
        self.diary = []
        self.outages = []
        """From when to when each fault kept the bot from its work."""
        self.after_write = self.before_read = lambda: None
        self.errands = {}
        self._board, self._timeline = board, board.clock
        self._random = Random(f"weather {seed}")
        kinds = sorted(kinds)
        self._kinds = kinds if len(kinds) < 6 else self._random.sample(kinds, len(kinds) // 2)
        self.down = self.hidden = self.limit = None
        """A fault for every request, a topic's `t=2` that is refused, and requests a minute."""
        self._recent = deque()
        self._chatter, self._no_inbox = [], False
        self.calm = True

    def strikes(self, kind, detail="", weight=1):
        if self.calm or kind not in self._kinds or self._random.random() >= FAULTS[kind] * weight:
            return False
        self.met[kind] += 1
        self.diary.append((self._timeline.now(), f"{kind} {detail}"))
        if kind not in _NO_OUTAGE:
            self.note_outage(self._timeline.now(), 45)
        return True

    def note_outage(self, began, seconds):
        self.outages.append((began, began + timedelta(seconds=seconds)))

    def set_in(self):
        self.calm = False
        if self.limit is None and self.strikes("rate limit"):
            self.limit = self._random.choice([20, 60])

    def checkpoint(self, stage, job):
        kinds = {"begun": "kill before a send", "performed": "kill between send and record"}
        kind = kinds.get(stage) if job.startswith("send") else None
        if self.strikes(kind or "kill at another step", f"({stage} {job})"):
            raise Crash

    def statements_to_live(self):
        """For a transaction that is beginning. None if it is safe."""
        return self._random.randrange(20) if self.strikes("kill in mid-transaction") else None

    def downtime(self):
        long = self.strikes("long downtime")
        seconds = self._random.uniform(600, 10_000) if long else self._random.uniform(0, 5)
        self.note_outage(self._timeline.now(), seconds)
        return seconds

    def clock_error(self):
        return timedelta(seconds=self._random.choice([-1, 1]) * 10 ** self._random.uniform(1, 4.5))

    def threaten(self, deadline, chat):
        """The players still reach the board in an outage, which is the harder case."""
        if self.strikes("outage across a deadline", f"({deadline:%H:%M})"):
            how = self._random.choice(
                ["refused connection", "5xx before accepting", "maintenance page"]
            )
            self._for_a_time("down", how, deadline, 900, 3000)
        if chat and self.strikes("chat out of reach", f"({deadline:%H:%M})"):
            self._for_a_time("hidden", f"t={chat.id}", deadline, 200, 400)

    def hide_the_inbox(self):
        """For so long that votes are counted without it."""
        if self.strikes("inbox out of reach"):
            self._no_inbox = True
            self.note_outage(self._timeline.now(), 1500)
            self._timeline.after(1500, lambda: setattr(self, "_no_inbox", False))

    def _for_a_time(self, name, value, deadline, most_before, most_after):
        began = deadline - timedelta(seconds=self._random.uniform(0, most_before))
        ended = deadline + timedelta(seconds=self._random.uniform(70, most_after))
        self.outages.append((began, ended))
        self._timeline.at(began, lambda: setattr(self, name, value))
        self._timeline.at(ended, lambda: setattr(self, name, None))

    def crowd(self, topic):
        """Onlookers fill a day's thread, in a few rushes."""

        def rush():
            if not topic.locked:
                self._chatter += [self._board.say(ONLOOKER, topic.id, "Well!") for _ in range(100)]

        for _ in range(self._random.randint(1, 3)) if self.strikes("long day") else ():
            self._timeline.after(self._random.uniform(0, 900), rush)

    def pester(self, write, names):
        """One player, who may be dead, asks for their role over and over."""
        if self.strikes("flooding player"):
            name, delay = self._random.choice(names), self._random.uniform(0, 3600)
            for _ in range(4):
                self._timeline.after(delay, lambda: write(name, "role\n" * 5))

    def send(self, request, *args, **kwargs):
        self._timeline.sleep(0.05)
        path = request.path_url
        if self._over_the_limit():
            return _bare(request, 429, {"Retry-After": "60"})
        if self._no_inbox and "inbox" in path:
            return _bare(request, 502)
        if "viewtopic" in path:
            if self.hidden and self.hidden in re.split("[?&]", path):
                return _bare(request, 403)
            self.before_read()
            if self._chatter and self.strikes("posts deleted in mid-read"):
                self._board.delete(self._chatter.pop(self._random.randrange(len(self._chatter))).id)
        # Writes are few, and are where the danger is. An errand stands for several requests.
        weight = (2 if request.method == "POST" else 1) * (1.5 if "errand" in path else 1)
        kinds = [kind for kind in REQUEST_FAULTS if _can_strike(kind, request)]
        struck = (
            kind for kind in kinds if self.strikes(kind, f"({request.method} {path})", weight)
        )
        return self._answer(request, self.down or next(struck, None))

    def _over_the_limit(self):
        now = self._timeline.now()
        while self._recent and now - self._recent[0] > timedelta(minutes=1):
            self._recent.popleft()
        if self.limit and len(self._recent) >= self.limit:
            return True
        self._recent.append(now)
        return False

    def _answer(self, request, fault):
        match fault:
            case "refused connection":
                raise requests.ConnectTimeout
            case "timeout before accepting" | "timeout after accepting":
                if "after" in fault:
                    self._serve(request)
                self._timeline.sleep(45)
                raise requests.ReadTimeout
            case "accepted after the timeout" | "accepted minutes later":
                self._timeline.sleep(45)
                self._serve_later(request, 400 if "minutes" in fault else LATEST_LANDING)
                raise requests.ReadTimeout
            case "5xx before accepting" | "5xx after accepting":
                if "after" in fault:
                    self._serve(request)
                return _bare(request, self._random.choice([500, 502, 503, 504]))
            case "429":
                pause = self._random.randint(1, 200)
                self.note_outage(self._timeline.now(), pause)
                return _bare(request, 429, {"Retry-After": str(pause)})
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
        errand = self.errands.get(request.path_url)
        response = self._run(errand, request) if errand else super().send(request)
        if request.method == "POST":
            self.after_write()
        return response

    def _run(self, errand, request):
        if self._board.closed:
            return _bare(request, 503)
        errand()
        return _bare(request, 200, {"Date": format_datetime(self._timeline.now(), usegmt=True)})

    def _serve_later(self, request, latest=LATEST_LANDING):
        self._timeline.after(self._random.uniform(0, latest), lambda: self._serve(request))

    def _cut(self, response):
        """As when a script dies half-way, nothing but the missing end shows it."""
        body = response.raw.getvalue()
        response.raw.truncate(self._random.randint(0, len(body)))
        del response.headers["Content-Length"]
        return response


def _can_strike(kind, request):
    if kind == "accepted minutes later":
        return request.method == "POST" and re.search("mode=(reply|compose)", request.path_url)
    return not (kind in _OF_PAGES and "errand" in request.path_url)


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
