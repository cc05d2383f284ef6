"""From a hammer to its writeup, and from dawn to the last result.

    python -m benchmarks.closing

The phpBB adapter talks to the practice board, whose every answer takes 0.3 s of a simulated
clock, under phpBB's 15-second flood limit. CPU time includes the board's.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from modbot.clock import ManualClock
from modbot.practice.board import Board, Transport
from modbot.practice.board.app import create_app
from modbot.sites.http import mounted
from tests.host.rig import PLAYERS, START, Rig
from tests.sites.stages.phpbb import PracticeStage

URL, LATENCY, FLOOD = "http://practice.invalid/", 0.3, 15
SIZES = (300, 3_000, 30_000)
TWENTY_FIVE = [f"Player {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXY"]


class Counted(Transport):
    def __init__(self, board: Board) -> None:
        super().__init__(create_app(board))
        self.clock, self.requests = board.clock, 0

    def send(self, request, *args, **kwargs):
        self.requests += 1
        self.clock.sleep(LATENCY)
        return super().send(request)


@contextmanager
def game(players: list[str], **keys: object) -> Iterator[tuple[Rig, Counted]]:
    board = Board(ManualClock(START))
    stage, wire = PracticeStage(board, URL, players), Counted(board)
    with TemporaryDirectory() as folder, mounted(URL, wire), Rig(Path(folder), stage) as rig:
        rig.add(site={"poll": "30s"}, **keys)
        rig.wait_for("Day 1")
        yield rig, wire


def posted(rig: Rig, words: str) -> datetime | None:
    return next((post.time for post in rig.stage.topic.visible[-3:] if words in post.text), None)


def hammer(size: int) -> None:
    with game(PLAYERS, clock={"day": "none"}) as (rig, wire):
        for number in range(size):
            vote = "Vote: Ivy" if number % (size // 4) == 0 else ""
            rig.stage.say(PLAYERS[number // (size // 4) if vote else number % 9], "Hm.", vote)
        before, last_read = wire.requests, None
        rig.bot.bot_accounts[rig.game.record.account].read_now(rig.game)
        whole = wire.requests - before
        rig.wait(5)
        rig.vote("Ivy", "Eve")

        def note(stage: str, job: str) -> None:
            nonlocal last_read
            if stage == "begun" and job.startswith("read") and last_read is None:
                last_read = wire.requests, rig.clock.now(), time.process_time()

        while not posted(rig, "final count"):
            wake = rig.bot.step(note)
            if not posted(rig, "final count"):
                rig.clock.sleep((wake - rig.clock.now()).total_seconds())
        requests, cpu = wire.requests - last_read[0], time.process_time() - last_read[2]
        waits = (rig.clock.now() - last_read[1]).total_seconds() - requests * LATENCY
        print(f"{size:8,}{requests:10}{waits:11.2f}{cpu:8.2f}{whole:22,}", flush=True)


def dawn(cops: int) -> None:
    """Everybody also asks for their role in the night's last second."""
    roles = ["Town Cop"] * cops + ["Town Vanilla"] * (24 - cops) + ["Mafia Goon"]
    clock = {"day": "10m", "night": "20m", "reminders": []}
    cast = dict(zip(TWENTY_FIVE, roles, strict=True))
    with game(TWENTY_FIVE, setup="normal", cast=cast, clock=clock) as (rig, _):
        rig.wait_for("Night 1")
        for cop in TWENTY_FIVE[:cops]:
            rig.stage.write_to_host(cop, f"cop {TWENTY_FIVE[-1]}")
        rig.bot.step_until(rig.public.phase.deadline + timedelta(seconds=59))
        for player in TWENTY_FIVE:
            rig.stage.write_to_host(player, "role")
        rig.wait(9)
        began, sent = posted(rig, "Day 2 begins"), rig.stage.board.mailbox(rig.stage.host).sent
        results = [mail.time for mail in sent if mail.time >= began and "Y: guilty" in mail.text]
        assert len(results) == cops
        took = (max(results) - began).total_seconds()
        print(f"{cops:8}{took:10.0f}{cops * FLOOD:22}{took / (cops * FLOOD):8.2f}", flush=True)


if __name__ == "__main__":
    print("From the poll that sees a hammer to the writeup")
    print("   posts  requests  own waits  CPU s   requests for the day")
    for size in SIZES:
        hammer(size)
    print("From dawn to the last result, with 25 players")
    print(" results   seconds  at the flood limit   ratio")
    for cops in (3, 12, 24):
        dawn(cops)
