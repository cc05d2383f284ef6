"""`modbot demo`: a whole game on the practice board."""

from typing import Annotated

import typer


def demo(
    setup: Annotated[str, typer.Option(help="A ready-made setup, or a setup file.")] = "classic",
    seed: Annotated[str | None, typer.Option(help="The same seed plays the same game.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print only the result.")] = False,
    play: Annotated[bool, typer.Option("--play", help="Take a seat, in your browser.")] = False,
) -> None:
    """Play a whole game with scripted players, on a practice forum on this computer."""
    import json
    import secrets
    import sys

    from rich.console import Console

    from modbot.practice import demo as practice
    from modbot.practice.screen import shown

    seed = seed or secrets.token_hex(4)
    console, posts = Console(file=sys.stdout, highlight=False), 0
    with practice.demo(setup, seed, with_person=play) as table:
        if table.invitation:
            print(
                f"You play as {practice.GUEST}, at {table.invitation}", file=sys.stderr, flush=True
            )
            typer.launch(table.invitation)
        for post in table.play():
            posts += 1
            if not as_json:
                console.print(shown(post, by_host=post.author.name == practice.HOST))
        public = table.game.state.public
    if as_json:
        result = {"winners": list(public.winners), "days": public.phase.number, "posts": posts}
        print(json.dumps(result | {"seed": seed}))
    else:
        winners = ", ".join(public.winners) or "nobody"
        print(f"\nWon by {winners}, in {public.phase.number} days and {posts} posts. Seed: {seed}")
