"""`modbot check`: a setup's faults, and its balance."""

import json
from dataclasses import asdict
from textwrap import fill
from typing import Annotated

import typer


def check(
    setup: Annotated[str, typer.Argument(help="A ready-made setup's name, or a .toml file.")],
    players: Annotated[int | None, typer.Option(min=1, help="By default, nearest to 13.")] = None,
    games: Annotated[
        int | None, typer.Option(min=1, help="How many games to simulate: by default 500, or 200.")
    ] = None,
    seed: Annotated[str, typer.Option(help="Chooses the deals that are weighed.")] = "1",
    points: Annotated[
        bool, typer.Option("--points", help="Count the glossary's points for any setup.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Check a setup for errors, then judge its balance."""
    from modbot.setup import balance, load_setup, referee_for, simulation, verdict

    referee = referee_for(load_setup(setup))
    size = players or simulation.usual_size(referee)
    weighed = balance.weigh(referee, size, seed)
    by_points = points or balance.suits(referee)
    judged = verdict.judge(referee, size, games, seed)
    by_chance = simulation.simulate(referee, judged.games, seed, size)
    roles = referee.setup.roles
    asking = sorted(name for name in by_chance.dealt if name in roles and roles[name].needs_host)
    if as_json:
        warnings = [str(verdict.headline(judged))] * (not judged.balanced)
        report = asdict(weighed) | {
            "verdict": asdict(judged) | {"earliest_loss": judged.earliest_loss},
            "warnings": warnings + weighed.warnings * by_points,
            "wins": by_chance.wins,
            "needs_host": asking,
        }
        print(json.dumps(report, default=str))
        return
    print(f"{referee.setup.title}: no errors.\n\n{verdict.headline(judged)}")
    for reason in verdict.reasons(judged):
        print(fill(str(reason), 96, initial_indent="  - ", subsequent_indent="    "))
    print(f"\nOne deal for {size} players")
    print("\n".join(f"  {count} × {role}" for role, count in weighed.roles.items()))
    if by_points:
        print("\n".join(balance.in_words(weighed)))
    print("\n" + "\n".join(simulation.in_words(by_chance)))
    if asking:
        print(f"\nThese roles ask for the host's judgement, with a default: {', '.join(asking)}")
