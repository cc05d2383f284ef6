"""Commands that correct votes, orders and roles."""

from modbot.game.day.ledger import Entry, EntryKind
from modbot.game.engine.referee import Ruling
from modbot.game.engine.ruling import Verdict
from modbot.game.ids import SeatId
from modbot.game.live.commands.arguments import (
    Arguments,
    require_living,
    require_play,
    require_voting,
)
from modbot.game.live.commands.declaring import command
from modbot.game.live.commands.forms import (
    PLAYER,
    CommandForm,
    Field,
    FieldKind,
    Group,
    dealt,
    dealt_and_in_play,
    voting,
)
from modbot.game.live.decision import Decision
from modbot.game.live.events.secret import RoleChanged
from modbot.game.live.flow import count, queue
from modbot.game.live.flow.rulings import intervene
from modbot.game.live.incoming import orders, votes
from modbot.game.live.players import seats
from modbot.game.live.state.public import Recast
from modbot.game.live.state.secret import UNVOTE
from parsers.errors import InputError
from wording import Text, say

_ITEM = Field("item", "Role or item", FieldKind.ROLE, ": ")


@command(
    "set vote PLAYER = TARGET",
    say("host_corrections.set_vote_does"),
    CommandForm(
        Group.CORRECTIONS,
        "Set a vote",
        (PLAYER, Field("target", "Votes for", FieldKind.TARGET, " = ")),
        voting,
    ),
    aliases=("vote",),
    undoable=True,
)
def _set_vote(decision: Decision, arguments: Arguments) -> Text:
    require_voting(decision)
    seat, text = arguments.seat_and_rest(decision, "set vote Ann = Bob")
    require_living(decision, seat)
    target = queue.vote_target(decision, text)
    votes.set_vote(decision, seat, target)
    named = None if target == UNVOTE else count.candidate(decision, target)
    return say("host_corrections.vote_set", name=decision.name(seat), target=named)


@command(
    "strike PLAYER",
    say("host_corrections.strike_does"),
    CommandForm(Group.CORRECTIONS, "Strike a vote", (PLAYER,), voting),
    aliases=("strike vote", "unvote"),
    undoable=True,
)
def _strike(decision: Decision, arguments: Arguments) -> Text:
    require_voting(decision)
    seat = arguments.seat(decision)
    if decision.day.vote_of(seat) is None:
        raise InputError(say("host_corrections.no_vote", name=decision.name(seat)))
    votes.set_vote(decision, seat, UNVOTE)
    return say("host_corrections.struck", name=decision.name(seat))


@command(
    "reset votes",
    say("host_corrections.reset_does"),
    CommandForm(Group.CORRECTIONS, "Reset the votes", (), voting),
    warning="Every vote is withdrawn.",
    undoable=True,
)
def _reset_votes(decision: Decision, arguments: Arguments) -> Text:
    require_voting(decision)
    votes.enter(decision, [Entry(EntryKind.RESET, None, "")], ruled=True)
    return say("host_corrections.reset")


@command(
    "order PLAYER: ORDER",
    say("host_corrections.order_does"),
    CommandForm(
        Group.CORRECTIONS,
        "Enter an order",
        (PLAYER, Field("order", "Order", FieldKind.LINE, ": ", "protect Bob")),
        dealt_and_in_play,
    ),
    undoable=True,
)
def _order(decision: Decision, arguments: Arguments) -> Text:
    require_play(decision)
    seat, text = arguments.seat_and_rest(decision, "order Ann: protect Bob")
    ruling = orders.submit(decision, seat, text, None)
    said = say("host_corrections.replies", replies=[reply.text for reply in ruling.replies])
    if offered := [offer.words for reply in ruling.replies for offer in reply.offers]:
        raise InputError(say("host_corrections.order_unsure", orders=offered))
    if any(reply.verdict is not Verdict.ACCEPTED for reply in ruling.replies):
        raise InputError(said)
    orders.carry_out(decision, seat, ruling, text)
    decision.tell(seat, "ordered_by_host", text=said)
    return say("host_corrections.ordered", name=decision.name(seat), replies=said)


def _change_role(decision: Decision, seat: SeatId, ruling: Ruling, command: str) -> None:
    """A change that the card does not show stays hidden from the player."""
    referee = decision.referee
    before = referee.card(decision.table, seat), referee.status(decision.table, seat)
    decision.emit(RoleChanged(Recast(seat, decision.phase.label, command)))
    intervene(decision, ruling)
    after = referee.card(decision.table, seat), referee.status(decision.table, seat)
    if after != before and not decision.public.over:
        seats.send_role(decision, seat)
        decision.tell(seat, "role_changed")


@command(
    "role PLAYER = ROLE",
    say("host_corrections.role_does"),
    CommandForm(
        Group.CORRECTIONS,
        "Change a role",
        (PLAYER, Field("role", "New role", FieldKind.ROLE, " = ")),
        dealt,
    ),
    warning="The player is sent the new role.",
    undoable=True,
)
def _role(decision: Decision, arguments: Arguments) -> Text:
    seat, role = arguments.seat_and_rest(decision, "role Ann = Town Doctor")
    _change_role(
        decision,
        seat,
        decision.referee.recast(decision.table, seat, role),
        f"role {arguments.text}",
    )
    now = decision.referee.roles(decision.table)[seat]
    return say("host_corrections.recast", name=decision.name(seat), role=now)


@command(
    "give PLAYER: ITEM",
    say("host_corrections.give_does"),
    CommandForm(Group.CORRECTIONS, "Give", (PLAYER, _ITEM), dealt),
    undoable=True,
)
def _give(decision: Decision, arguments: Arguments) -> Text:
    seat, item = arguments.seat_and_rest(decision, "give Ann: 1-Shot Doctor")
    _change_role(
        decision, seat, decision.referee.give(decision.table, seat, item), f"give {arguments.text}"
    )
    return say("host_corrections.given", item=item)


@command(
    "take PLAYER: ITEM",
    say("host_corrections.take_does"),
    CommandForm(Group.CORRECTIONS, "Take away", (PLAYER, _ITEM), dealt),
    undoable=True,
)
def _take(decision: Decision, arguments: Arguments) -> Text:
    seat, item = arguments.seat_and_rest(decision, "take Ann: Doctor")
    _change_role(
        decision, seat, decision.referee.take(decision.table, seat, item), f"take {arguments.text}"
    )
    return say("host_corrections.taken", item=item)
