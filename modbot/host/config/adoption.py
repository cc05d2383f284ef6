"""Taking over a game that is under way, once the host has seen the bot's view of it."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from modbot.clock import Clock
from modbot.host.bot import Bot, record_for
from modbot.host.config.gamefile import GameFile
from modbot.host.games import Game
from modbot.store import Store
from modbot.writeups import current_tally
from parsers.errors import InputError, PlainError


class _Declined(Exception):
    pass


def adopt(bot: Bot, file: GameFile, agree: Callable[[str], bool]) -> bool:
    """Store the game if the host agrees to its tally. Nothing is sent either way."""
    if file.contents.adopt is None:
        raise InputError(
            f"{file.path} needs an [adopt] part, with the phase, its number and its first_post."
        )
    record = record_for(file, bot.store.journal.games())
    if record and not record.over:
        raise InputError(f"The bot already has this game, as {record.id}. Use `modbot run`.")
    with suppress(_Declined), bot.store.transaction():
        game = bot.add(file, adopting=True)
        bot.wake_sleepers()
        bot.bot_accounts[file.account].read_now(game)
        if not agree(_standing(game)):
            raise _Declined
        return True
    return False


def foresee(file: GameFile, clock: Clock, scratch: Path) -> str:
    """How the game would stand if it were adopted now, beside any bot that is running."""
    standings: list[str] = []

    def decline(standing: str) -> bool:
        standings.append(standing)
        return False

    with TemporaryDirectory(dir=scratch) as folder, Store.own(Path(folder) / "trial.db") as store:
        adopt(Bot(store, clock), file, decline)
    return standings[0]


def _standing(game: Game) -> str:
    if game.trouble.problem:
        raise PlainError(game.trouble.problem)
    public, now = game.state.public, game.connection.site_now()
    out = ", ".join(seat.name for seat in public.seats.values() if not seat.alive) or "nobody"
    standing = current_tally(public, now, "plain") if public.phase.by_day else public.phase.label
    return f"{standing}\nOut of the game: {out}."
