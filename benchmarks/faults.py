"""Whole games under faults, each checked against the same game without them.

python -m benchmarks.faults               # 1,000 games
python -m benchmarks.faults --show 417    # everything that happened in one
"""

import argparse
import logging
import sys
import time
from collections import Counter

from tests.faults import harness
from tests.faults.weather import FAULTS


def survey(numbers: range, kinds: list[str]) -> bool:
    met: Counter[str] = Counter()
    failed = messages = 0
    for number in numbers:
        outcome = harness.play(number, kinds)
        met += outcome.met
        messages += len(outcome.record.references)
        if outcome.problems:
            failed += 1
            print(f"game {number}: {outcome.problems[0]}", flush=True)
    for kind in kinds:
        print(f"{met[kind]:7,}  {kind}")
    print(
        f"{len(numbers):,} games, {met.total():,} faults, {messages:,} messages, "
        f"{time.process_time():.0f} CPU seconds: {failed} went wrong"
    )
    return not failed


def show(number: int, kinds: list[str]) -> bool:
    outcome = harness.play(number, kinds)
    print(*outcome.story, *outcome.problems, sep="\n")
    return not outcome.problems


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0, help="the first game's number")
    parser.add_argument("--show", type=int, metavar="GAME")
    parser.add_argument("--only", action="append", choices=FAULTS, metavar="FAULT")
    options = parser.parse_args()
    logging.getLogger("modbot").setLevel(logging.ERROR)
    chosen = options.only or list(FAULTS)
    if options.show is not None:
        sys.exit(not show(options.show, chosen))
    sys.exit(not survey(range(options.first, options.first + options.games), chosen))
