"""A live day's votes: counted, refused, doubted, edited or settled by the host."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import islice, product

from modbot.game.day.ledger import Day, Entry, EntryKind
from modbot.game.day.outcome import is_over, outcome
from modbot.game.day.voting import Ignored, Step, take_readings
from modbot.game.ids import NO_LYNCH, SeatId
from modbot.game.live.decision import Decision, EditedVote
from modbot.game.live.events.public import NotCounted, Voted
from modbot.game.live.flow import count as secret_count
from modbot.game.live.flow.calendar import in_gap, is_late
from modbot.game.live.flow.rulings import intervene
from modbot.game.live.inputs import Edit
from modbot.game.live.state.marks import Once
from modbot.game.live.state.public import Stage, Uncounted
from modbot.game.live.state.secret import UNVOTE, Doubt, Item, Matter
from parsers.names import MAX_NAME_CHARS
from parsers.posts import Post
from parsers.votes import Act, Fault, WrittenVote, read_votes
from wording import Text

LEAVE = "leave"
_MOST_COMBINATIONS = 500


def readings_in(decision: Decision, seat: SeatId, html: str) -> list[WrittenVote]:
    public = decision.public
    html = public.settings.wording.restored(html)
    return read_votes(html, decision.roster, public.rules.format, living=public.living, author=seat)


def _entry(seat: SeatId, target: str, post: str | None) -> Entry:
    if target == UNVOTE:
        return Entry(EntryKind.UNVOTE, post, seat)
    return Entry(EntryKind.VOTE, post, seat, target)


def _target(day: Day, seat: SeatId) -> str:
    vote = day.vote_of(seat)
    return vote.target if vote else UNVOTE


def doubts(decision: Decision) -> list[Item]:
    return [item for item in decision.secret.queue if item.matter is Matter.VOTE]


def enter(decision: Decision, entries: Sequence[Entry], *, ruled: bool = False) -> None:
    if decision.settings.ballots.secret:
        secret_count.overrule(decision, entries)
        return
    decision.emit(Voted(tuple(entries), decision.moment, ruled))
    voters = {entry.voter for entry in entries if entry.kind != EntryKind.SUSPECT}
    reset = any(entry.kind == EntryKind.RESET for entry in entries)
    decision.drop([item for item in doubts(decision) if reset or item.seat in voters])
    for voter in voters:
        decision.reedited.pop(voter, None)
    decision.count_again()
    if decision.knows_roles and decision.phase.stage is Stage.DAY:
        intervene(decision, decision.referee.votes_changed(decision.table, decision.votes))


def set_vote(decision: Decision, seat: SeatId, target: str, post: str | None = None) -> None:
    """A vote that the host settles counts from now."""
    enter(decision, [_entry(seat, target, post)], ruled=True)


def _word(decision: Decision, target: str) -> str:
    return UNVOTE if target == UNVOTE else decision.name(target)


def raise_doubt(
    decision: Decision, seat: SeatId, post: str | None, text: Text, quote: str, doubt: Doubt
) -> None:
    """A seat has one doubtful vote at most: its latest."""
    decision.drop([item for item in doubts(decision) if item.seat == seat])
    default = LEAVE if doubt.fallback is None else _word(decision, doubt.fallback)
    options = (*(_word(decision, target) for target in doubt.targets), LEAVE)
    decision.enqueue(
        Item(Matter.VOTE, text, default, options, None, quote, seat, post, doubt=doubt)
    )


def _meanings(
    decision: Decision, ignored: Ignored, readings: Sequence[WrittenVote]
) -> tuple[str, ...]:
    living = decision.public.living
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


def _refuse(
    decision: Decision, ignored: Ignored, readings: Sequence[WrittenVote], *, open_: bool
) -> None:
    seat, text = ignored.voter, ignored.text[:120]
    told = decision.public.voting.uncounted.get(seat)
    if not (told and (told.text, told.reason) == (text, ignored.reason)):
        decision.tell(seat, "uncounted", text=text, reason=ignored.reason, post=ignored.post)
    if ignored.private or not open_:
        return
    decision.emit(NotCounted(Uncounted(seat, ignored.post, text, ignored.reason)))
    if ignored.fault != Fault.ILLEGAL and (targets := _meanings(decision, ignored, readings)):
        why = f"{decision.name(seat)}'s vote was not counted. {ignored.reason}"
        raise_doubt(decision, seat, ignored.post, why, text, Doubt(targets, _name_written(ignored)))


def _take(
    decision: Decision, step: Step, readings: Sequence[WrittenVote], *, ruled: bool = False
) -> None:
    if step.entries:
        enter(decision, step.entries, ruled=ruled)
    if step.ignored:
        votes = [reading for reading in readings if reading.act != Act.SUSPECT]
        last = step.ignored[-1]
        _refuse(decision, last, readings, open_=not step.ends_day and last.text == votes[-1].text)


def _doubt_loose_name(
    decision: Decision, seat: SeatId, post: Post, readings: Sequence[WrittenVote], earlier: str
) -> None:
    """The vote counts, but no flip rests on it until the host has had a chance to look."""
    target = _target(decision.public.day, seat)
    named = [reading for reading in readings if reading.act == Act.VOTE and reading.seat == target]
    if named and all(reading.loose for reading in named):
        name, text = decision.name(target), named[-1].text
        decision.tell(seat, "loosely_counted", text=text, name=name, post=post.id)
        voter = decision.name(seat)
        why = f"{voter}'s vote was counted for {name}, though the name fits only loosely."
        raise_doubt(decision, seat, post.id, why, text, Doubt((earlier,)))


def count(decision: Decision, seat: SeatId, post: Post, readings: Sequence[WrittenVote]) -> None:
    """Count a post that was made while voting was open."""
    ballot, day = decision.public.voting.ballots.get(seat), decision.day
    if ballot and decision.moment < ballot.time.replace(second=0, microsecond=0):
        return  # It came to light late, and its author has voted since.
    step = take_readings(day, post.id, seat, readings)
    before, after = _target(day, seat), _target(step.day, seat)
    if before != after and post.edit_time and is_late(decision.public, post.edit_time):
        reason = "The post was edited after voting closed."
        decision.emit(NotCounted(Uncounted(seat, post.id, readings[-1].text[:120], reason)))
        why = f"{decision.name(seat)}'s vote was first seen with an edit made after the deadline."
        raise_doubt(decision, seat, post.id, why, readings[-1].text, Doubt((after,)))
        return
    _take(decision, step, readings)
    if before != after:
        _doubt_loose_name(decision, seat, post, readings, before)
    if before != after and post.edit_time:
        decision.reedited[seat] = EditedVote(post.id, post.edit_time, before)


def turn_away(
    decision: Decision, seat: SeatId, post: Post, readings: Sequence[WrittenVote], why: str
) -> None:
    """Tell the author of a proper vote that voting was not open."""
    votes = [r for r in readings if r.fault is None and r.act != Act.SUSPECT]
    if votes and decision.first_time(Once.CLOSED_VOTE, seat):
        decision.tell(seat, "uncounted", text=votes[-1].text[:120], reason=why, post=post.id)
    in_pause = in_gap(decision.public, decision.moment, post.minutes_only)
    if votes and in_pause and decision.phase.stage is Stage.DAY:
        decision.emit(NotCounted(Uncounted(seat, post.id, votes[-1].text[:120], why)))


def doubt_edits_after(decision: Decision, hammer: datetime) -> None:
    for seat, vote in decision.reedited.items():
        if vote.edited > hammer:
            why = f"{decision.name(seat)}'s vote was first seen with an edit made after the hammer."
            doubt = Doubt((_target(decision.day, seat),), fallback=vote.earlier)
            raise_doubt(decision, seat, vote.post, why, "", doubt)


def _gist(readings: Sequence[WrittenVote]) -> list[tuple[Act, str | None]]:
    return [(r.act, r.seat) for r in readings if r.fault is None and r.act != Act.SUSPECT]


def touches_a_vote(decision: Decision, seat: SeatId, before: str, after: str) -> bool:
    return _gist(readings_in(decision, seat, before)) != _gist(readings_in(decision, seat, after))


def follow_edit(decision: Decision, seat: SeatId, edit: Edit, quote: str) -> bool:
    """Rule on an edit that touches one of today's votes. True if it went into the host's queue.

    One that may have been made after the deadline is the host's to judge, whatever the settings.
    """
    if decision.settings.ballots.secret:
        return False
    post, html = edit.before, edit.after.html if edit.after else ""
    unsure = edit.time is None and is_late(decision.public, decision.now)
    policy = "ignore" if unsure else decision.settings.votes.edits
    ballot, held = decision.public.voting.ballots.get(seat), decision.day.vote_of(seat)
    if ballot and ballot.post != post.id and (post.time or decision.moment) <= ballot.time:
        return False
    readings = [r for r in readings_in(decision, seat, html) if r.fault is None]
    withdrawn = [WrittenVote(Act.UNVOTE, "")] if held and held.post == post.id else []
    step = take_readings(decision.day, post.id, seat, [*withdrawn, *readings])
    if policy == "follow":
        _take(decision, replace(step, ignored=()), readings, ruled=True)
    elif policy == "void" and withdrawn:
        set_vote(decision, seat, UNVOTE, post.id)
        reason = "Editing or deleting a vote voids it. Vote again in a new post."
        decision.emit(NotCounted(Uncounted(seat, post.id, "", reason)))
        decision.tell(seat, "uncounted", text="", reason=reason, post=post.id)
    else:
        decision.tell(seat, "edit_ignored", post=post.id)
        why = f"{decision.name(seat)} edited or deleted a vote. It counts as first seen."
        raise_doubt(decision, seat, post.id, why, quote, Doubt((_target(step.day, seat),)))
        return True
    return False


def _could_move_a_vote(day: Day, item: Item) -> bool:
    meanings = {*item.doubt.targets, item.doubt.fallback} if item.doubt else set()
    return bool(meanings - {None, _target(day, item.seat or "")})


def deciding_doubts(decision: Decision) -> list[Item]:
    """Every open doubt if, alone or together, they could change who goes; else none.

    Where a vote may have a secret power any of them could, and to wait for some but not for
    others would betray it.
    """
    day, items = decision.day, doubts(decision)
    if decision.may_hide_powers:
        return items if any(_could_move_a_vote(day.as_seen(), item) for item in items) else []

    def fate(entries: Iterable[Entry | None]) -> tuple[frozenset[SeatId], bool]:
        other = day.after(entry for entry in entries if entry)
        condemned = outcome(other, decision.chance, *decision.phase.tie_draw).condemned
        return frozenset(condemned), decision.phase.hammered is not None and is_over(other)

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


def decided(decision: Decision) -> bool:
    return decision.phase.stage is Stage.DAY and is_over(decision.day)
