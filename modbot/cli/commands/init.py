"""`modbot init`: a game file from a few questions."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from modbot.privacy import make_private
from parsers.errors import InputError

T = TypeVar("T")

_ANY_SIZE = range(2, 101)


def init(
    file: Annotated[Path, typer.Argument(help="The file to write.")] = Path("game.toml"),
) -> None:
    """Ask a few questions, and write a commented game file."""
    import tzlocal

    from modbot.host.config import gamefile, starter
    from modbot.setup import load_setup, referee_for
    from modbot.sites import guess_engine
    from parsers.times import read_length, read_zone

    def setup_or_none(name: str) -> str | None:
        if name.casefold() == "none":
            return None
        load_setup(name, file.parent)
        return name

    def length(text: str) -> str:
        read_length(text)
        return text

    if file.exists():
        raise InputError(f"{file} exists already. Give another name: modbot init other.toml")
    title = _ask("The game's title", str, "Mafia")
    thread = _ask("The address of the game's thread", gamefile.checked_address)
    engine = _ask("The forum's software", gamefile.checked_engine, guess_engine(thread))
    username = _ask("The account that the bot logs in as", str)
    host = _ask("Your own account", str, username)
    setup = _ask('The setup (or "none", to count votes only)', setup_or_none, "mountainous")
    sizes: Sequence[int] = (
        referee_for(load_setup(setup, file.parent)).table_sizes() if setup else ()
    )
    sizes = sizes or _ANY_SIZE
    players = _ask_players(sizes)
    seats = None if players else _ask("The number of seats", partial(_seats, sizes))
    zone = _ask("Your time zone", read_zone, tzlocal.get_localzone_name() or "UTC")
    timed = setup is not None and "clock" in load_setup(setup, file.parent).game
    own = not timed or not typer.confirm("Keep the setup's own deadlines?", default=True)
    day = _ask("The length of a day", length, "48h") if own else None
    night = _ask("The length of a night", length, "24h") if own else None
    answers = starter.Answers(
        title, thread, engine, username, host, setup, players, seats, zone, day, night
    )
    _write(file, starter.game_file_text(answers))
    _ask_secrets(file, engine)
    print(f"Wrote {file}. Read it through, then try it: modbot doctor {file}")


def _ask(question: str, read: Callable[[str], T], default: str | None = None) -> T:
    while True:
        try:
            return read(typer.prompt(question, default=default).strip())
        except InputError as error:
            print(f"  That will not do: {error}")


def _seats(sizes: Sequence[int], text: str) -> int:
    if text not in map(str, sizes):
        unbroken = len(sizes) > 2 and len(sizes) == sizes[-1] - sizes[0] + 1
        allowed = f"{sizes[0]} to {sizes[-1]}" if unbroken else " or ".join(map(str, sizes))
        raise InputError(f"this game is for {allowed} players, not {text}.")
    return int(text)


def _ask_players(sizes: Sequence[int]) -> list[str]:
    from parsers.players import read_players

    while True:
        print("The players, one a line, and then an empty line (a pasted list will do).")
        print("Give none to let them sign up in the thread:")
        lines = iter(lambda: typer.prompt("", "", prompt_suffix="", show_default=False).strip(), "")
        if not (pasted := "\n".join(lines)):
            return []
        try:
            players = read_players(pasted)
            _seats(sizes, str(len(players)))
        except InputError as error:
            print(f"  That will not do: {error}")
            continue
        return [
            " | ".join(filter(None, [" > ".join(each.accounts), ", ".join(each.nicknames)]))
            for each in players
        ]


def _ask_secrets(file: Path, engine: str) -> None:
    from modbot.host.config.credentials import FILE_NAME
    from modbot.host.config.starter import quoted

    path = file.with_name(FILE_NAME)
    if path.exists():
        print(f"The bot will log in with the secrets that are already in {path}.")
        return
    from modbot.sites import facts_of

    lines = []
    for name in (each.name for each in facts_of(engine).credentials if not each.optional):
        question = f"The account's {name} (not shown; leave it empty to set MODBOT_{name.upper()})"
        if secret := typer.prompt(question, "", hide_input=True, show_default=False):
            lines.append(f"{name} = {quoted(secret)}\n")
    if lines:
        _write(path, "".join(lines))
        print(f"Wrote {path}. Show it to nobody.")


def _write(path: Path, text: str) -> None:
    try:
        path.touch(0o600, exist_ok=False)
        with suppress(OSError):  # The bot warns of this whenever it reads the file.
            make_private(path)
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
