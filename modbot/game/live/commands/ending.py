"""`finish`, which ends a game that the rules have not ended."""

import re

from modbot.game.ids import SeatId
from modbot.game.live.commands.arguments import Arguments
from modbot.game.live.commands.declaring import command
from modbot.game.live.commands.forms import CommandForm, Field, Group
from modbot.game.live.decision import Decision
from modbot.game.live.flow.rulings import end_game, save
from modbot.game.live.state.public import Stage
from parsers.errors import InputError
from parsers.names import Fit
from parsers.suggest import nearest
from wording import Text, say
from wording.words import unshielded

_BETWEEN = re.compile(r"(?i)\s*(?:,|&|\+|\band\b)\s*")
_PADDING = re.compile(r"(?i)^the\s+|\s+(?:wins?|won|victory)\W*$")


def _sides(decision: Decision) -> dict[str, list[SeatId]]:
    """Each faction's seats, the dead included. Empty where the bot knows no roles."""
    sides: dict[str, list[SeatId]] = {}
    if decision.knows_roles and decision.public.seats:
        for seat in decision.table.seats.values():
            sides.setdefault(seat.faction, []).append(seat.id)
    return sides


def _ends_in(side: str, word: str) -> bool:
    return f" {side}".casefold().endswith(f" {word}".casefold())


def _winners(decision: Decision, text: str) -> tuple[tuple[str, ...], tuple[SeatId, ...]]:
    """The sides, or the host's other words, and the seats that have won."""
    sides, roster = _sides(decision), decision.roster
    whole = roster.match(text, loosest=Fit.SPELLING).seat
    words = [text] if whole else [_PADDING.sub("", word) for word in _BETWEEN.split(text) if word]
    winning: list[str] = []
    won = set(decision.table.winners if sides else ())
    spoken = {side: unshielded(decision.settings.wording.swapped(side)) for side in sides}
    for word in words:
        # "Mafia" is every Mafia, where there are several.
        named = [side for side in sides if _ends_in(side, word) or _ends_in(spoken[side], word)]
        if named:
            winning += named
            won.update(seat for side in named for seat in sides[side])
        elif seat := roster.match(word, loosest=Fit.SPELLING).seat:
            won.add(seat)
        elif near := nearest(word, [*sides, *decision.public.names.values()], 0.74):
            raise InputError(say("host_corrections.no_winner", word=word, near=near))
        else:
            winning.append(word)
    return tuple(winning), tuple(sorted(won))


@command(
    "finish [WINNERS]",
    say("host_corrections.finish_does"),
    CommandForm(
        Group.TIME,
        "End the game",
        (Field("winners", "Winners", hint="Town, or Ann and Bob", optional=True),),
    ),
    warning="The game ends, and every role is posted.",
)
def _finish(decision: Decision, arguments: Arguments) -> Text:
    winning, winners = _winners(decision, arguments.text)
    if decision.phase.stage is not Stage.SIGNUPS:
        save(decision, say("host_corrections.end_of_game"))
    end_game(decision, winning, winners)
    return say("host_corrections.finished", winners=decision.public.winners)
