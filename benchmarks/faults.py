"""Whole games under faults, each checked against the same game without them.

python -m benchmarks.faults               # 1,000 games
python -m benchmarks.faults --show 417    # everything that happened in one
"""

import argparse
import logging
import sys
import time
import traceback
from collections import Counter

from tests.faults import harness
from tests.faults.weather import FAULTS


def survey(numbers: range, kinds: list[str], pages: bool | None) -> bool:
    met: Counter[str] = Counter()
    failed = messages = 0
    for number in numbers:
        try:
            outcome = harness.play(number, kinds, pages)
        except Exception as error:
            problems = traceback.format_exception_only(error)
        else:
            met += outcome.met
            messages, problems = messages + outcome.messages, outcome.problems
        if problems:
            failed += 1
            print(f"game {number}: {problems[0]}", flush=True)
    for kind in kinds:
        print(f"{met[kind]:7,}  {kind}")
    print(
        f"{len(numbers):,} games, {met.total():,} faults, {messages:,} messages, "
        f"{time.process_time():.0f} CPU seconds: {failed} went wrong"
    )
    return not failed


def show(number: int, kinds: list[str], pages: bool | None) -> bool:
    outcome = harness.play(number, kinds, pages)
    print(*outcome.story, *outcome.problems, sep="\n")
    return not outcome.problems


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0, help="the first game's number")
    parser.add_argument("--show", type=int, metavar="GAME")
    parser.add_argument("--only", action="append", choices=FAULTS, metavar="FAULT")
    parser.add_argument(
        "--pages", action="store_const", const=True, help="use the phpBB adapter in every game"
    )
    options = parser.parse_args()
    logging.getLogger("modbot").setLevel(logging.ERROR)
    chosen = options.only or list(FAULTS)
    if options.show is not None:
        sys.exit(not show(options.show, chosen, options.pages))
    numbers = range(options.first, options.first + options.games)
    sys.exit(not survey(numbers, chosen, options.pages))
