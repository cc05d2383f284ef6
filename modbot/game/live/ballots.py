"""A live day's votes: counted, refused, doubted, edited or settled by the host."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import islice, product

from modbot.game.day.ledger import Day, Entry, EntryKind
from modbot.game.day.outcome import is_over, outcome
from modbot.game.day.powers import NO_LYNCH, SeatId
from modbot.game.day.voting import Ignored, Step, take_readings
from modbot.game.live.calendar import is_late
from modbot.game.live.events.public import NotCounted, Voted
from modbot.game.live.inputs import Edit
from modbot.game.live.public import Stage, Uncounted
from modbot.game.live.rulings import intervene
from modbot.game.live.secret import UNVOTE, Doubt, Item, Matter
from modbot.game.live.turn import Turn
from parsers.names import MAX_NAME_CHARS
from parsers.posts import Post
from parsers.votes import Act, Fault, Reading, read_votes

LEAVE = "leave"
_MOST_COMBINATIONS = 500


def readings_in(turn: Turn, seat: SeatId, html: str) -> list[Reading]:
    public = turn.public
    return read_votes(html, turn.roster, public.rules.format, living=public.living, author=seat)


def _entry(seat: SeatId, target: str, post: str | None) -> Entry:
    if target == UNVOTE:
        return Entry(EntryKind.UNVOTE, post, seat)
    return Entry(EntryKind.VOTE, post, seat, target)


def _target(day: Day, seat: SeatId) -> str:
    vote = day.vote_of(seat)
    return vote.target if vote else UNVOTE


def doubts(turn: Turn) -> list[Item]:
    return [item for item in turn.secret.queue if item.matter is Matter.VOTE]


def enter(turn: Turn, entries: Sequence[Entry], *, ruled: bool = False) -> None:
    turn.emit(Voted(tuple(entries), turn.moment, ruled))
    voters = {entry.voter for entry in entries if entry.kind != EntryKind.SUSPECT}
    reset = any(entry.kind == EntryKind.RESET for entry in entries)
    turn.drop([item for item in doubts(turn) if reset or item.seat in voters])
    for voter in voters:
        turn.reedited.pop(voter, None)
    turn.count_again()
    if turn.knows_roles and turn.phase.stage is Stage.DAY:
        intervene(turn, turn.referee.votes_changed(turn.table, turn.votes))


def set_vote(turn: Turn, seat: SeatId, target: str, post: str | None = None) -> None:
    """A vote that the host settles counts from now."""
    enter(turn, [_entry(seat, target, post)], ruled=True)


def _word(turn: Turn, target: str) -> str:
    return UNVOTE if target == UNVOTE else turn.name(target)


def raise_doubt(turn: Turn, seat: SeatId, post: str, text: str, quote: str, doubt: Doubt) -> None:
    """A seat has one doubtful vote at most: its latest."""
    turn.drop([item for item in doubts(turn) if item.seat == seat])
    default = LEAVE if doubt.fallback is None else _word(turn, doubt.fallback)
    options = (*(_word(turn, target) for target in doubt.targets), LEAVE)
    turn.enqueue(Item(Matter.VOTE, text, default, options, None, quote, seat, post, doubt=doubt))


def _meanings(turn: Turn, ignored: Ignored, readings: Sequence[Reading]) -> tuple[str, ...]:
    living = turn.public.living
    reading = next(r for r in readings if r.text == ignored.text)
    if reading.act == Act.UNVOTE:
        return (UNVOTE,)
    named = ignored.candidates or ((reading.seat,) if reading.seat else living)
    return tuple(target for target in named if target in living or target == NO_LYNCH)


def _name_written(ignored: Ignored) -> str:
    """What may become a nickname. An unknown name is taken whole: "the quiet one", not "the"."""
    if ignored.fault != Fault.UNKNOWN:
        return "" if ignored.fault == Fault.INVALID else ignored.name
    clause = re.search(rf"(?<!\w){re.escape(ignored.name)}(?!\w)[^.,;:!?(]*", ignored.text)
    name = clause[0].strip() if clause else ""
    return name if len(name) <= MAX_NAME_CHARS else ""


def _refuse(turn: Turn, ignored: Ignored, readings: Sequence[Reading], *, open_: bool) -> None:
    seat, text = ignored.voter, ignored.text[:120]
    told = turn.public.voting.uncounted.get(seat)
    if not (told and (told.text, told.reason) == (text, ignored.reason)):
        turn.tell(seat, "uncounted", text=text, reason=ignored.reason, post=ignored.post)
    if ignored.private or not open_:
        return
    turn.emit(NotCounted(Uncounted(seat, ignored.post, text, ignored.reason)))
    if ignored.fault != Fault.ILLEGAL and (targets := _meanings(turn, ignored, readings)):
        why = f"{turn.name(seat)}'s vote was not counted. {ignored.reason}"
        raise_doubt(turn, seat, ignored.post, why, text, Doubt(targets, _name_written(ignored)))


def _take(turn: Turn, step: Step, readings: Sequence[Reading], *, ruled: bool = False) -> None:
    if step.entries:
        enter(turn, step.entries, ruled=ruled)
    if step.ignored:
        votes = [reading for reading in readings if reading.act != Act.SUSPECT]
        last = step.ignored[-1]
        _refuse(turn, last, readings, open_=not step.ends_day and last.text == votes[-1].text)


def _doubt_loose_name(
    turn: Turn, seat: SeatId, post: Post, readings: Sequence[Reading], earlier: str
) -> None:
    """The vote counts, but no flip rests on it until the host has had a chance to look."""
    target = _target(turn.public.day, seat)
    named = [reading for reading in readings if reading.act == Act.VOTE and reading.seat == target]
    if named and all(reading.loose for reading in named):
        name, text = turn.name(target), named[-1].text
        turn.tell(seat, "loosely_counted", text=text, name=name, post=post.id)
        why = f"{turn.name(seat)}'s vote was counted for {name}, though the name fits only loosely."
        raise_doubt(turn, seat, post.id, why, text, Doubt((earlier,)))


def count(turn: Turn, seat: SeatId, post: Post, readings: Sequence[Reading]) -> None:
    """Count a post that was made while voting was open."""
    ballot, day = turn.public.voting.ballots.get(seat), turn.day
    if ballot and turn.moment < ballot.time.replace(second=0, microsecond=0):
        return  # It came to light late, and its author has voted since.
    step = take_readings(day, post.id, seat, readings)
    before, after = _target(day, seat), _target(step.day, seat)
    if before != after and post.edit_time and is_late(turn.public, post.edit_time):
        reason = "The post was edited after voting closed."
        turn.emit(NotCounted(Uncounted(seat, post.id, readings[-1].text[:120], reason)))
        why = f"{turn.name(seat)}'s vote was first seen with an edit made after the deadline."
        raise_doubt(turn, seat, post.id, why, readings[-1].text, Doubt((after,)))
        return
    _take(turn, step, readings)
    if before != after:
        _doubt_loose_name(turn, seat, post, readings, before)
    if before != after and post.edit_time:
        turn.reedited[seat] = (post.id, post.edit_time, before)


def turn_away(turn: Turn, seat: SeatId, post: Post, readings: Sequence[Reading], why: str) -> None:
    """Tell the author of a proper vote that voting was not open."""
    votes = [r for r in readings if r.fault is None and r.act != Act.SUSPECT]
    if votes and turn.first_time("closed", seat):
        turn.tell(seat, "uncounted", text=votes[-1].text[:120], reason=why, post=post.id)


def doubt_edits_after(turn: Turn, hammer: datetime) -> None:
    for seat, (post, edited, earlier) in turn.reedited.items():
        if edited > hammer:
            why = f"{turn.name(seat)}'s vote was first seen with an edit made after the hammer."
            doubt = Doubt((_target(turn.day, seat),), fallback=earlier)
            raise_doubt(turn, seat, post, why, "", doubt)


def _gist(readings: Sequence[Reading]) -> list[tuple[Act, str | None]]:
    return [(r.act, r.seat) for r in readings if r.fault is None and r.act != Act.SUSPECT]


def touches_a_vote(turn: Turn, seat: SeatId, before: str, after: str) -> bool:
    return _gist(readings_in(turn, seat, before)) != _gist(readings_in(turn, seat, after))


def follow_edit(turn: Turn, seat: SeatId, edit: Edit, quote: str) -> bool:
    """Rule on an edit that touches one of today's votes. True if it went into the host's queue.

    One that may have been made after the deadline is the host's to judge, whatever the settings.
    """
    post, html = edit.before, edit.after.html if edit.after else ""
    unsure = edit.time is None and is_late(turn.public, turn.now)
    policy = "ignore" if unsure else turn.settings.votes.edits
    ballot, held = turn.public.voting.ballots.get(seat), turn.day.vote_of(seat)
    if ballot and ballot.post != post.id and (post.time or turn.moment) <= ballot.time:
        return False
    readings = [r for r in readings_in(turn, seat, html) if r.fault is None]
    withdrawn = [Reading(Act.UNVOTE, "")] if held and held.post == post.id else []
    step = take_readings(turn.day, post.id, seat, [*withdrawn, *readings])
    if policy == "follow":
        _take(turn, replace(step, ignored=()), readings, ruled=True)
    elif policy == "void" and withdrawn:
        set_vote(turn, seat, UNVOTE, post.id)
        reason = "Editing or deleting a vote voids it. Vote again in a new post."
        turn.emit(NotCounted(Uncounted(seat, post.id, "", reason)))
        turn.tell(seat, "uncounted", text="", reason=reason, post=post.id)
    else:
        turn.tell(seat, "edit_ignored", post=post.id)
        why = f"{turn.name(seat)} edited or deleted a vote. It counts as first seen."
        raise_doubt(turn, seat, post.id, why, quote, Doubt((_target(step.day, seat),)))
        return True
    return False


def _could_move_a_vote(day: Day, item: Item) -> bool:
    meanings = {*item.doubt.targets, item.doubt.fallback} if item.doubt else set()
    return bool(meanings - {None, _target(day, item.seat or "")})


def deciding_doubts(turn: Turn) -> list[Item]:
    """Every open doubt if, alone or together, they could change who goes; else none.

    Where a vote may have a secret power any of them could, and to wait for some but not for
    others would betray it.
    """
    day, items = turn.day, doubts(turn)
    if turn.may_hide_powers:
        return items if any(_could_move_a_vote(turn.public.day, item) for item in items) else []

    def fate(entries: Iterable[Entry | None]) -> tuple[frozenset[SeatId], bool]:
        other = day.after(entry for entry in entries if entry)
        condemned = outcome(other, turn.chance, turn.phase.number).condemned
        return frozenset(condemned), turn.phase.hammered is not None and is_over(other)

    choices: list[list[Entry | None]] = [
        [None, *(_entry(item.seat, t, item.post) for t in (*item.doubt.targets, fallback) if t)]
        for item in items
        if item.seat and item.doubt
        for fallback in [item.doubt.fallback]
    ]
    alone = [[entry] for entries in choices for entry in entries]
    united: list[list[Entry | None]] = [
        [entry for entries in choices for entry in entries if entry and entry.target == target]
        for target in (*day.living, NO_LYNCH, None)
    ]
    mixed = [list(entries) for entries in islice(product(*choices), _MOST_COMBINATIONS)]
    standing = fate([])
    return items if any(fate(e) != standing for e in alone + united + mixed) else []


def decided(turn: Turn) -> bool:
    return turn.phase.stage is Stage.DAY and is_over(turn.day)
