"""`modbot simulate`: win rates under random or informed play."""

import json
from typing import Annotated, Literal

import typer


def simulate(
    setup: Annotated[str, typer.Argument(help="A ready-made setup's name, or a .toml file.")],
    games: Annotated[int, typer.Option(min=1, help="How many games to play.")] = 1000,
    seed: Annotated[str, typer.Option(help="The same seed gives the same games.")] = "1",
    players: Annotated[int | None, typer.Option(min=1, help="By default, nearest to 13.")] = None,
    play: Annotated[
        Literal["random", "informed"], typer.Option(help="Informed players use what they learn.")
    ] = "random",
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Play a setup many times, and count who wins."""
    from modbot.setup import load_setup, referee_for, simulation
    from modbot.setup.informed.game import InformedGame

    players_as = InformedGame if play == "informed" else simulation.SimulatedGame
    tallies = simulation.simulate(referee_for(load_setup(setup)), games, seed, players, players_as)
    if as_json:
        counts = {"games": games, "wins": tallies.wins, "unfinished": tallies.unfinished}
        print(json.dumps(counts | {"side_wins": tallies.side_wins}))
    else:
        print("\n".join(simulation.in_words(tallies, play)))
