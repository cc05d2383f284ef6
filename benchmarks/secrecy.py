"""Pairs of whole games that differ only in what is hidden, compared as an outsider sees them.

python -m benchmarks.secrecy    # one pair for each kind of game, with and without steady mail
"""

import argparse
import sys
import time

from tests.faults.script import KINDS
from tests.secrecy.twins import played

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pairs", type=int, default=2 * len(KINDS))
    parser.add_argument("--first", type=int, default=0, help="the first pair's number")
    options = parser.parse_args()
    ended = stages = hidden = leaky = 0
    for number in range(options.first, options.first + options.pairs):
        kind = KINDS[number % len(KINDS)]
        pair = played(kind, number, steady=number % 2 == 1)
        ended, stages, hidden = (
            ended + pair.ended,
            stages + pair.stages,
            hidden + pair.hidden_orders,
        )
        if pair.leaks:
            leaky += 1
            print(f"pair {number} ({kind.setup}): {pair.leaks[0]}", flush=True)
    print(
        f"{options.pairs} pairs, {ended} alike to the game's end, {stages} stages compared, "
        f"{hidden} hidden orders, {time.process_time():.0f} CPU seconds: {leaky} leaked"
    )
    sys.exit(bool(leaky))
