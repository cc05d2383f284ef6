"""`modbot check`: a setup's faults, and its balance."""

import json
from dataclasses import asdict
from typing import Annotated

import typer


def check(
    setup: Annotated[str, typer.Argument(help="A ready-made setup's name, or a .toml file.")],
    players: Annotated[int | None, typer.Option(min=1, help="By default, nearest to 13.")] = None,
    games: Annotated[int, typer.Option(min=1, help="How many games to simulate.")] = 500,
    seed: Annotated[str, typer.Option(help="Chooses the deal that is weighed.")] = "1",
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Check a setup for errors, then weigh its balance."""
    from modbot.setup import balance, load_setup, referee_for, simulation

    referee = referee_for(load_setup(setup))
    size = players or simulation.usual_size(referee)
    weighed = balance.weigh(referee, size, seed)
    tallies = simulation.simulate(referee, games, seed, size)
    roles = referee.setup.roles
    judged = sorted(name for name in tallies.dealt if name in roles and roles[name].needs_host)
    if as_json:
        print(json.dumps(asdict(weighed) | {"wins": tallies.wins, "needs_host": judged}))
        return
    print(f"{referee.setup.title}: no errors.\n\nOne deal for {size} players")
    print("\n".join([*balance.in_words(weighed), "", *simulation.in_words(tallies)]))
    if judged:
        print(f"\nThese roles ask for the host's judgement, with a default: {', '.join(judged)}")
