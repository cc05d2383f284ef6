"""`modbot resolve`: the host's night calculator."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer


def resolve(
    scenario: Annotated[Path, typer.Argument(help="A TOML file of players and their orders.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Work out days and nights from a written scenario."""
    from modbot.setup.scenario import resolve_file

    report = resolve_file(scenario)
    print(json.dumps(report) if as_json else "\n".join(_lines(report)))


def _lines(report: dict[str, Any]) -> Iterator[str]:
    cycles = [(f"Day and Night {n}", night) for n, night in enumerate(report["nights"], 1)]
    before = [("Before Day 1", report["before"])] if "before" in report else []
    for heading, night in before + cycles:
        sections = {
            "Refused": [f"{name}: {why}" for name, why in night["refused"].items()],
            "Unanswered [default]": night["questions"],
            "What happened": night["log"],
            "Send privately": [
                f"{n}: {t}" for n, texts in night["messages"].items() for t in texts
            ],
            "Post": night["writeup"].split("\n"),
        }
        yield heading
        for title, lines in sections.items():
            if lines:
                yield f"  {title}"
                yield from ("    " + line.replace("\n", "\n      ") for line in lines)
        yield ""
    yield f"Alive: {', '.join(report['alive']) or 'nobody'}"
    if report["missing"]:
        yield f"Of these, missing: {', '.join(report['missing'])}"
    yield from (f"{name} holds: {', '.join(held)}" for name, held in report["items"].items())
    if report["winners"]:
        yield f"Winners: {', '.join(report['winners'])}"
