"""`modbot roles`: what a rulebook holds."""

import json
import textwrap
from dataclasses import asdict
from typing import Annotated

import typer


def roles(
    name: Annotated[list[str] | None, typer.Argument(help="A role to explain.")] = None,
    rulebook: Annotated[str | None, typer.Option(help="A rulebook, setup or .toml file.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print Markdown tables.")] = False,
) -> None:
    """List a rulebook's roles, modifiers and alignments, or explain one."""
    from modbot.setup import reference

    if name:
        entries = reference.explain(" ".join(name), rulebook)
    else:
        entries = reference.entries(rulebook or "normal")
    if as_json:
        print(json.dumps([asdict(entry) for entry in entries]))
    elif markdown:
        print(reference.as_markdown(entries))
    else:
        for entry in entries:
            print(f"{entry.name} ({entry.rulebook} {entry.kind})")
            for line in (entry.card, *entry.facts, *(f"Send: {order}" for order in entry.orders)):
                print(textwrap.fill(line, 96, initial_indent="    ", subsequent_indent="    "))
