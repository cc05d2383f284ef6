"""Votes that are in doubt: the question to the voter, the host's item, and the flip that waits."""

from collections.abc import Sequence
from dataclasses import replace

from modbot.game.day.doubts import Meanings, could_change, could_change_unseen, could_undo
from modbot.game.day.ledger import Day, Entry, EntryKind
from modbot.game.day.outcome import is_over, outcome
from modbot.game.ids import NO_LYNCH, SeatId
from modbot.game.live import digest, proposals
from modbot.game.live.decision import Decision
from modbot.game.live.flow import calendar
from modbot.game.live.state.proposal import Option, Proposal, ProposalKind, Unanswered
from modbot.game.live.state.secret import UNVOTE, Doubt, Item, Matter
from wording import Sentence, Text, say

LEAVE = "leave"
MOST_OPTIONS = 5
_TIME_TO_DISPUTE = 30 * calendar.MINUTE


def entry_for(seat: SeatId, target: str, post: str | None) -> Entry:
    if target == UNVOTE:
        return Entry(EntryKind.UNVOTE, post, seat)
    return Entry(EntryKind.VOTE, post, seat, target)


def waiting(decision: Decision, seat: SeatId | None = None) -> list[Item]:
    votes = (item for item in decision.secret.queue if item.matter is Matter.VOTE)
    return [item for item in votes if seat in (None, item.seat)]


def drop(decision: Decision, items: Sequence[Item]) -> None:
    decision.drop(list(items))
    for seat in filter(None, (item.seat for item in items)):
        proposals.withdraw(decision, seat, ProposalKind.VOTE)


def _word(decision: Decision, target: str) -> str:
    """As the host types it."""
    return UNVOTE if target == UNVOTE else decision.name(target)


def raise_doubt(
    decision: Decision, seat: SeatId, post: str | None, text: Text, quote: Text, doubt: Doubt
) -> None:
    """A seat has one doubtful vote at most: its latest. What a tally will show can wait."""
    drop(decision, waiting(decision, seat))
    default = LEAVE if doubt.fallback is None else _word(decision, doubt.fallback)
    options = (*(_word(decision, target) for target in doubt.targets), LEAVE)
    item = Item(Matter.VOTE, text, default, options, None, quote, seat, post, doubt=doubt)
    if doubt.raised:
        digest.enqueue(decision, item)
    else:
        decision.enqueue(item)


def _name(decision: Decision, target: str) -> str | None:
    return None if target == NO_LYNCH else decision.name(target)


def standing(decision: Decision, seat: SeatId) -> Sentence:
    vote = decision.public.day.vote_of(seat)
    return (
        say("votes.stands", name=_name(decision, vote.target)) if vote else say("votes.none_stands")
    )


def _option(decision: Decision, target: str) -> Option:
    if target == UNVOTE:
        return Option(say("votes.option_unvote"), target)
    return Option(say("votes.option", name=_name(decision, target)), target)


def ask(decision: Decision, seat: SeatId, post: str, quote: str, targets: Sequence[str]) -> None:
    """The host has the doubt already, so a question that goes unanswered only lapses."""
    options = tuple(_option(decision, target) for target in targets)
    proposal = Proposal(ProposalKind.VOTE, seat, options, quote, post, Unanswered.LAPSES)
    due = (decision.phase.deadline or decision.now) + calendar.DAY
    proposals.propose(decision, replace(proposal, due=due), after=standing(decision, seat))


def _was_shown(decision: Decision, item: Item) -> bool:
    tallied = decision.public.voting.tallied
    return bool(item.doubt and item.doubt.raised and tallied and item.doubt.raised <= tallied)


def pass_over(decision: Decision, seat: SeatId) -> None:
    """A voter who posts on after a tally has shown how their vote was read does not dispute it."""
    tallied = decision.public.voting.tallied
    if tallied and tallied < decision.moment:
        drop(decision, [item for item in waiting(decision, seat) if _was_shown(decision, item)])


def drop_undisputed(decision: Decision) -> None:
    """Nor is a counted vote in doubt once a tally has shown it for a while."""
    tallied = decision.public.voting.tallied
    if tallied and tallied + _TIME_TO_DISPUTE <= decision.moment:
        counted = (item for item in waiting(decision) if item.doubt and item.doubt.counted)
        drop(decision, [item for item in counted if _was_shown(decision, item)])


def _meanings(item: Item) -> Meanings:
    targets = (*item.doubt.targets, item.doubt.fallback) if item.doubt else ()
    return [entry_for(item.seat, t, item.post) for t in targets if t and item.seat]


def deciding(decision: Decision) -> list[Item]:
    """Every open doubt if, alone or together, they could change who goes; else none.

    Where a vote may have a secret power only public facts decide, or the wait would betray it.
    """
    day, items, hammered = decision.day, waiting(decision), decision.phase.hammered is not None

    def fate(other: Day) -> tuple[frozenset[SeatId], bool]:
        condemned = outcome(other, decision.chance, *decision.phase.tie_draw).condemned
        return frozenset(condemned), hammered and is_over(other)

    doubts = [_meanings(item) for item in items]
    if not (items and decision.may_hide_powers):
        matter = bool(items) and could_change(day, doubts, fate)
    elif hammered and is_over(day):
        matter = could_undo(day.as_seen(), doubts, tuple(fate(day)[0]) or (NO_LYNCH,))
    else:
        matter = could_change_unseen(day, doubts, fate)
    return items if matter else []
