"""Which of an account's games a letter is for."""

import html
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

import modbot.game.live.game as live
from modbot.host.games import Game
from modbot.host.jobs import in_words
from modbot.store.journal import Delivery
from parsers.markup import own_text
from parsers.posts import Letter


def addressees(games: Sequence[Game], letter: Letter) -> tuple[list[Game], Letter]:
    """The games that a letter could be for, and the letter as a game should get it."""
    theirs = _open_to_sender(games, letter)
    for game in theirs:
        if (rest := _after_name(game, letter)) is not None:
            return [game], replace(letter, html=rest)
    played = [game for game in theirs if game.record.delivery is not Delivery.SHADOW] or theirs
    if len(played) > 1:
        by_subject = _only(played, letter, _named_in_subject)
        played = by_subject or _only(played, letter, makes_sense) or played
    return played, letter


def makes_sense(game: Game, letter: Letter) -> bool:
    try:
        return live.addressed(game.state, letter, game.referee)
    except Exception as error:
        # One game's fault must not hold up the mail of the others.
        in_words(error)
        return False


def _open_to_sender(games: Sequence[Game], letter: Letter) -> list[Game]:
    """The sender's own games; for a stranger, those that the letter may sign up for."""
    begun = [game for game in games if game.began <= letter.time]
    own = [game for game in begun if any(map(letter.sender.same_as, game.wants.senders))]
    return own or [game for game in begun if game.wants.anyone and makes_sense(game, letter)]


def _only(
    games: Sequence[Game], letter: Letter, fits: Callable[[Game, Letter], bool]
) -> list[Game]:
    fitting = [game for game in games if fits(game, letter)]
    return fitting if len(fitting) == 1 else []


def _after_name(game: Game, letter: Letter) -> str | None:
    """The rest of a letter that begins with the game's name and a colon."""
    named = re.match(rf"(?is)\s*{re.escape(game.id)}\s*:(.*)", own_text(letter.html))
    return named and html.escape(named[1].strip()).replace("\n", "<br>")


def _named_in_subject(game: Game, letter: Letter) -> bool:
    title = re.escape(game.state.public.title)
    return re.search(rf"(?i)(?<!\w){title}(?!\s*\w)", letter.subject) is not None
