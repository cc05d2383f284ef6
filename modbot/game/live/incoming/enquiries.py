"""Answers to a player's questions, from public facts and their own card alone."""

from collections.abc import Sequence
from datetime import timedelta

from modbot.game.ids import SeatId
from modbot.game.live.decision import Decision
from modbot.game.live.incoming import requests
from parsers.commands import read_player_message
from parsers.enquiries import Enquiry, Subject
from parsers.names import name_key
from parsers.times import say_length, say_moment
from wording import Sentence, Text, say

_COMMANDS = {Subject.STANDING: "status", Subject.OWN_ROLE: "role", Subject.HOW: "help"}


def _deadline(decision: Decision) -> Sentence:
    deadline, zone = decision.phase.deadline, decision.settings.clock.zone
    minutes = max((deadline - decision.now) // timedelta(minutes=1), 0) if deadline else 0
    return say(
        "letters.deadline",
        paused=bool(decision.public.paused),
        when=deadline and say_moment(deadline, zone),
        left=say_length(timedelta(minutes=minutes)),
    )


def _explanations(decision: Decision, seat: SeatId, role: str) -> list[Text]:
    """A role is explained only if the setup is public, or it is on the asker's own card."""
    referee, asked = decision.referee, name_key(role)
    public = referee.explained_roles(len(decision.public.seats))
    for rules in (referee.card(decision.table, seat).rules, public):
        named = [(name_key(str(r.facts.get("name"))), r) for r in rules if isinstance(r, Sentence)]
        exact = [rule for name, rule in named if asked in (name, f"{name}s")]
        if found := exact or [rule for name, rule in named if name.endswith(asked)]:
            return [*found]
    return []


def _lines(decision: Decision, seat: SeatId, enquiry: Enquiry) -> Sequence[Text]:
    match enquiry.subject:
        case Subject.TARGETS:
            return decision.referee.targets(decision.table, seat)
        case Subject.DEADLINE:
            return [_deadline(decision)]
        case Subject.LIVING:
            return [say("letters.living", names=[*map(decision.name, decision.public.living)])]
        case Subject.ROLE:
            return _explanations(decision, seat, enquiry.role)
    return []


def answer(decision: Decision, seat: SeatId, enquiry: Enquiry) -> bool:
    """False if only the host can."""
    if enquiry.subject in _COMMANDS:
        requests.serve(decision, seat, read_player_message(_COMMANDS[enquiry.subject])[0][0])
        return True
    if lines := _lines(decision, seat, enquiry):
        decision.tell(seat, "said", text=say("joined.lines", lines=lines))
    return bool(lines)
