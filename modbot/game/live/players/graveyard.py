"""The dead, and the spectators who keep them company in their chat."""

from collections.abc import Iterable, Iterator

from modbot.game.live.decision import Decision
from modbot.game.live.events.chats import Relayed
from modbot.game.live.state.writeup import Writeup
from modbot.game.roles.schema import Effect, Role
from parsers.commands import read_player_message
from parsers.markup import own_text
from parsers.posts import Letter
from wording import say

GRAVEYARD = "dead"
_LONGEST_LINE = 2_000


def _within(effects: Iterable[Effect]) -> Iterator[Effect]:
    for effect in effects:
        yield effect
        for branch in (effect.then, effect.otherwise, *effect.options.values()):
            yield from _within(branch)


def _outlasts_death(role: Role) -> bool:
    effects = [effect for ability in role.abilities for effect in ability.effects]
    effects += [effect for trigger in role.triggers for effect in trigger.effects]
    revives = any(effect.do == "revive" for effect in _within(effects))
    return revives or any(ability.grave for ability in role.abilities)


def is_kept(decision: Decision) -> bool:
    """Whether the bot holds a dead chat, where the host has given it no address.

    What the dead tell each other must not come back into the game. Only they can see the answer.
    """
    if not (decision.knows_roles and decision.secret.filed.chats.dead):
        return False
    seats = decision.table.seats.values() if decision.public.seats else ()
    names = {holding.name for seat in seats for holding in seat.holdings}
    return not any(_outlasts_death(decision.referee.library.role(name)) for name in names)


def tell_the_dead(decision: Decision, writeup: Writeup) -> None:
    """The missing are all told the same, whether or not they are alive."""
    for gone in writeup.departures if decision.knows_roles and not decision.table.over else ():
        fate = gone.fate
        decision.tell(gone.seat, "died", manner=fate.manner, missing=fate.missing)


def take_letter(decision: Decision, letter: Letter) -> None:
    """A spectator can only talk."""
    room = decision.secret.rooms.get(GRAVEYARD)
    requests, _, _ = read_player_message(own_text(letter.html))
    words = next((request.rest for request in requests if request.verb.name == "say"), "")
    if room is None or not words:
        decision.tell(letter.sender, "said", text=say("graveyard.only_talk", open=room is not None))
        return
    decision.emit(Relayed(GRAVEYARD, room.chat.members, letter.sender.name, words[:_LONGEST_LINE]))
    decision.tell(letter.sender, "relayed", title=room.chat.title, orders=False)
