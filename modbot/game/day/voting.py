"""From a post to lines in the ledger."""

from collections.abc import Iterable
from dataclasses import dataclass

from modbot.game.day.ledger import Day, Entry, EntryKind
from modbot.game.day.outcome import is_over
from modbot.game.day.rules import Lynch
from modbot.game.ids import NO_LYNCH, SeatId
from parsers.votes import Act, Fault, WrittenVote
from wording import Text, say


@dataclass(frozen=True, slots=True)
class Ignored:
    """A vote that changed nothing, and what its author should be told."""

    post: str
    voter: SeatId
    text: str
    reason: Text
    fault: Fault
    name: str = ""
    """What was written for the name."""
    candidates: tuple[str, ...] = ()
    """The seats (or `NO_LYNCH`) that it may have meant."""
    private: bool = False
    """The reason tells of a role, so only the voter and the host may see it."""


@dataclass(frozen=True, slots=True)
class PostEffect:
    """What one post did. With `ends_day`, nothing after the deciding vote was taken."""

    day: Day
    entries: tuple[Entry, ...] = ()
    ignored: tuple[Ignored, ...] = ()
    ends_day: bool = False


def _target(day: Day, voter: SeatId, reading: WrittenVote) -> str | None:
    if reading.act == Act.LOCK:
        held = day.vote_of(voter)
        return held.target if held else None
    return NO_LYNCH if reading.act == Act.NO_LYNCH else reading.seat


def _public_objection(
    day: Day, voter: SeatId, reading: WrittenVote, target: str | None
) -> Text | None:
    rules, held = day.rules, day.vote_of(voter)
    if voter not in day.living:
        return say("votes.voter_dead")
    if rules.lynch == Lynch.MONARCHY and not day.power(voter).king:
        return say("votes.only_the_king")
    if reading.act == Act.LOCK and not rules.locked_votes:
        return say("votes.no_locking")
    if reading.act == Act.LOCK and held is None:
        return say("votes.nothing_to_lock")
    if held and held.locked and target != held.target:
        return say("votes.locked")
    if target == NO_LYNCH:
        return None if rules.no_lynch else say("votes.no_no_lynch")
    if target is not None and target not in day.living:
        return say("votes.target_dead")
    if target == voter and not rules.self_vote:
        return say("votes.no_self_vote")
    return None


def _private_objection(day: Day, voter: SeatId, target: str | None) -> Text | None:
    held = day.vote_of(voter)
    if day.forced_target(voter) not in (None, target):
        return say("votes.forced")
    if day.power(voter).cannot_unvote and held and target != held.target:
        return say("votes.cannot_move")
    return None


def _judged(day: Day, post: str, voter: SeatId, reading: WrittenVote) -> Entry | Ignored:
    target = _target(day, voter, reading)
    if reading.fault is not None and voter in day.living:
        meant = (NO_LYNCH,) if target == NO_LYNCH else reading.candidates
        return Ignored(
            post, voter, reading.text, reading.reason, reading.fault, reading.name, meant
        )
    if reason := _public_objection(day, voter, reading, target):
        return Ignored(post, voter, reading.text, reason, Fault.ILLEGAL)
    if reason := _private_objection(day, voter, target):
        return Ignored(post, voter, reading.text, reason, Fault.ILLEGAL, private=True)
    if target is None:
        return Entry(EntryKind.UNVOTE, post, voter)
    held = day.vote_of(voter)
    locks = day.rules.locked_votes and (reading.locked or reading.act == Act.LOCK)
    keeps_place = (
        held is not None
        and held.target == target
        and (held.locked or reading.act == Act.LOCK or not day.rules.repeat_is_new)
    )
    return Entry(EntryKind.REPEAT if keeps_place else EntryKind.VOTE, post, voter, target, locks)


def take_readings(
    day: Day, post: str, voter: SeatId, readings: Iterable[WrittenVote]
) -> PostEffect:
    """Apply the day's rules to what a seat wrote in one post, or to a vote that a host settles."""
    entries: list[Entry] = []
    ignored: list[Ignored] = []
    for reading in readings:
        if reading.act == Act.SUSPECT:
            if reading.fault is None and voter in day.living and reading.seat in day.living:
                entries.append(Entry(EntryKind.SUSPECT, post, voter, reading.seat))
            continue
        verdict = _judged(day, post, voter, reading)
        if isinstance(verdict, Ignored):
            ignored.append(verdict)
            continue
        entries.append(verdict)
        day = day.after([verdict])
        if is_over(day):
            return PostEffect(day, tuple(entries), tuple(ignored), ends_day=True)
    return PostEffect(day, tuple(entries), tuple(ignored))
