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
    from contextlib import suppress

    from rich.console import Console

    from modbot.practice import demo as practice
    from modbot.practice.board import TopicPost
    from modbot.practice.screen import Screen

    seed = seed or secrets.token_hex(4)
    console, posts = Console(file=sys.stdout, highlight=False), 0
    with practice.demo(setup, seed, with_person=play) as table:
        if table.invitation:
            print(
                f"You play as {practice.GUEST}, at {table.invitation}", file=sys.stderr, flush=True
            )
            typer.launch(table.invitation)
        screen = Screen(practice.HOST, with_mail=not play)
        for writing in table.writings():
            posts += isinstance(writing, TopicPost)
            if not as_json and (seen := screen.shown(writing)):
                console.print(seen)
        public = table.game.state.public
        result = {"winners": list(public.winners), "days": public.phase.number, "posts": posts}
        winners = ", ".join(public.winners) or "nobody"
        ending = (
            f"\nWon by {winners}, in {public.phase.number} days and {posts} posts. Seed: {seed}"
        )
        print(json.dumps(result | {"seed": seed}) if as_json else ending, flush=True)
        if play:
            print(
                "The board stays open until you close it there, or press Ctrl+C.", file=sys.stderr
            )
            with suppress(KeyboardInterrupt):
                table.linger()
