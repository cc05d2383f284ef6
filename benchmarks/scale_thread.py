"""What a poll and a restart cost at 5,000 posts and at 50,000.

    python -m benchmarks.scale_thread

Nine players write them all in one day, which is the worst case, and one post in ten is a vote.
The practice board runs in this process, so its time is included.
"""

import statistics
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from modbot.clock import ManualClock
from modbot.practice.board import Board, Rules, mount
from tests.host.rig import PLAYERS, START, Rig
from tests.sites.stages.phpbb import PracticeStage

SIZES = (5_000, 50_000)
POSTS_A_PAGE, POSTS_A_POLL, ROUNDS = 25, 50, 51
TALK = "I have read it all again, and I still do not like how {} answered that question."


def write(rig: Rig, number: int, vote: bool) -> None:
    """Each player votes for one of the next three, so that no wagon nears a majority."""
    suspect = PLAYERS[(number + 1 + number // 90 % 3) % 9]
    rig.stage.say(PLAYERS[number % 9], TALK.format(suspect), f"Vote: {suspect}" if vote else "")


def grow(rig: Rig, size: int) -> None:
    for number in range(size):
        write(rig, number, vote=number % 10 == 0)
        if number % POSTS_A_POLL == 0:
            rig.wait(5)
    rig.wait(120)
    # A poll costs more the fuller the thread's last page is.
    while len(rig.stage.topic.visible) % POSTS_A_PAGE != POSTS_A_PAGE // 2:
        write(rig, 0, vote=False)


def poll(rig: Rig) -> None:
    rig.bot.bot_accounts[rig.game.record.account].read_now(rig.game)


def restart(rig: Rig) -> None:
    rig.restart()
    rig.bot.step()
    poll(rig)


ACTIONS: dict[str, Callable[[Rig, int], object]] = {
    "a poll that finds nothing": lambda rig, _: poll(rig),
    "a poll that finds a post": lambda rig, turn: (write(rig, turn, False), poll(rig)),
    "a poll that finds a vote": lambda rig, turn: (write(rig, turn * 91, True), poll(rig)),
    "a restart, and its first poll": lambda rig, _: restart(rig),
}


def game_of(size: int, stack: ExitStack) -> Rig:
    board = Board(ManualClock(START), Rules(posts_a_page=POSTS_A_PAGE))
    url = stack.enter_context(mount(board, f"http://board-{size}.invalid/"))
    folder = Path(stack.enter_context(TemporaryDirectory()))
    rig = stack.enter_context(Rig(folder, PracticeStage(board, url, PLAYERS)))
    rig.add(clock={"day": "none"}, tallies={"every_posts": 250})
    rig.wait_for("Day 1")
    grow(rig, size)
    assert rig.public.phase.label == "Day 1" and len(rig.standing()) == len(PLAYERS)
    return rig


def milliseconds(action: Callable[[Rig, int], object], rig: Rig, turn: int) -> float:
    began = time.process_time()
    action(rig, turn)
    return (time.process_time() - began) * 1000


if __name__ == "__main__":
    with ExitStack() as stack:
        rigs = [game_of(size, stack) for size in SIZES]
        print(f"{'CPU milliseconds, median':30}{SIZES[0]:8,}{SIZES[1]:8,}   ratio")
        for name, action in ACTIONS.items():
            rounds = [[milliseconds(action, rig, turn) for rig in rigs] for turn in range(ROUNDS)]
            small, large = map(statistics.median, zip(*rounds, strict=True))
            print(f"{name:30}{small:8.1f}{large:8.1f}{large / small:8.2f}")
