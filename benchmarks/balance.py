"""Informed play beside random play, and the verdicts on real casts.

    python -m benchmarks.balance [GAME.json.gz ...]

Each file is gzipped JSON with a list of `roles`, as their host wrote them.
"""

import gzip
import json
import sys
import time
from dataclasses import replace
from pathlib import Path
from statistics import quantiles

from modbot.game.roles.schema import Lineup
from modbot.setup import load_setup, referee_for
from modbot.setup.informed.game import InformedGame
from modbot.setup.simulation import SimulatedGame, simulate
from modbot.setup.verdict import judge
from parsers.errors import InputError

GAMES, GAMES_A_CAST = 2000, 200


def ready_made() -> None:
    for name in ("mountainous", "cop9", "matrix6", "cop13"):
        for play in (SimulatedGame, InformedGame):
            start = time.process_time()
            town = simulate(referee_for(load_setup(name)), GAMES, 1, play=play).wins["Town"]
            each = (time.process_time() - start) / GAMES * 1000
            print(f"{name:12} {play.__name__:13} Town {town / GAMES:.1%}  {each:.1f} CPU s/1,000")


def real_casts(files: list[Path]) -> None:
    normal, verdicts = load_setup("normal"), []
    for file in files:
        cast = Lineup(tuple(json.loads(gzip.decompress(file.read_bytes()))["roles"]))
        try:
            referee = referee_for(replace(normal, lineups=(cast,), reveal="closed"))
            verdicts.append(judge(referee, games=GAMES_A_CAST, with_pivot=False))
        except InputError as error:
            print(f"{file.name}: {error}")
    deciles = quantiles([verdict.town for verdict in verdicts], n=10)
    print("The Town's share, by decile:", *(f"{share:.0%}" for share in deciles))
    print(f"Unbalanced: {sum(not verdict.balanced for verdict in verdicts)} of {len(verdicts)}")


if __name__ == "__main__":
    if sys.argv[1:]:
        real_casts([Path(name) for name in sys.argv[1:]])
    else:
        ready_made()
