"""A live day's votes: counted, refused, confirmed, edited or settled by the host."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from modbot.game.day.ledger import Day, Entry, EntryKind
from modbot.game.day.outcome import is_over
from modbot.game.day.voting import Ignored, PostEffect, take_readings
from modbot.game.ids import NO_LYNCH, SeatId
from modbot.game.live.decision import Decision, EditedVote
from modbot.game.live.events.voting import NotCounted, TallyRequested, Voted
from modbot.game.live.flow import count as secret_count
from modbot.game.live.flow.calendar import in_gap, is_late
from modbot.game.live.flow.rulings import intervene
from modbot.game.live.incoming import doubts
from modbot.game.live.inputs import Edit
from modbot.game.live.state.marks import Once
from modbot.game.live.state.proposal import Option, Proposal
from modbot.game.live.state.public import Stage, Uncounted
from modbot.game.live.state.secret import UNVOTE, Doubt, Item
from parsers.errors import InputError
from parsers.names import MAX_NAME_CHARS
from parsers.posts import Post
from parsers.votes import Act, Fault, WrittenVote, read_votes
from parsers.votes.guessing import name_part
from parsers.votes.talk import spellings_in
from wording import Text, say


def readings_in(decision: Decision, seat: SeatId, html: str) -> list[WrittenVote]:
    public = decision.public
    html = public.settings.wording.restored(html)
    roster, form = decision.roster, public.rules.format
    return read_votes(html, roster, form, living=public.living, author=seat, talk=decision.talk)


def _target(day: Day, seat: SeatId) -> str:
    vote = day.vote_of(seat)
    return vote.target if vote else UNVOTE


def enter(
    decision: Decision,
    entries: Sequence[Entry],
    readings: Sequence[WrittenVote] = (),
    *,
    ruled: bool = False,
) -> None:
    if decision.settings.ballots.secret:
        secret_count.overrule(decision, entries)
        return
    decision.emit(Voted(tuple(entries), decision.moment, ruled, spellings_in(readings)))
    voters = {entry.voter for entry in entries if entry.kind != EntryKind.SUSPECT}
    reset = any(entry.kind == EntryKind.RESET for entry in entries)
    doubts.drop(
        decision, [item for item in doubts.waiting(decision) if reset or item.seat in voters]
    )
    for voter in voters:
        decision.reedited.pop(voter, None)
    decision.count_again()
    if decision.knows_roles and decision.phase.stage is Stage.DAY:
        intervene(decision, decision.referee.votes_changed(decision.table, decision.votes))


def set_vote(decision: Decision, seat: SeatId, target: str, post: str | None = None) -> None:
    """A vote that the host settles counts from now."""
    enter(decision, [doubts.entry_for(seat, target, post)], ruled=True)


def as_vote(target: str, text: str = "") -> WrittenVote:
    if target in (UNVOTE, NO_LYNCH):
        return WrittenVote(Act.UNVOTE if target == UNVOTE else Act.NO_LYNCH, text)
    return WrittenVote(Act.VOTE, text, target)


def _meanings(ignored: Ignored, readings: Sequence[WrittenVote]) -> tuple[str, ...]:
    reading = next(r for r in readings if r.text == ignored.text)
    return (UNVOTE,) if reading.act == Act.UNVOTE else ignored.candidates


def _is_allowed(decision: Decision, seat: SeatId, target: str) -> bool:
    """By the public rules alone, so that a question betrays no secret power."""
    return not take_readings(decision.public.day, "", seat, [as_vote(target)]).ignored


def _name_written(ignored: Ignored) -> str:
    """What may become a nickname."""
    name = "" if ignored.fault == Fault.INVALID else name_part(ignored.name).strip(" .")
    return name if len(name) <= MAX_NAME_CHARS else ""


def _query(decision: Decision, ignored: Ignored, targets: Sequence[str]) -> None:
    """Ask the voter about a likely meaning. With none, only the host can tell what was meant."""
    seat, text, nickname = ignored.voter, ignored.text, _name_written(ignored)
    name = decision.name(seat)
    why = say("votes.doubt_uncounted", name=name, reason=ignored.reason, nickname=nickname)
    possible = tuple(targets) or decision.public.living
    doubt = Doubt(possible, nickname, raised=decision.now)
    doubts.raise_doubt(decision, seat, ignored.post, why, text, doubt)
    # Where the bot knows no roles it reads no player's mail, and so could hear no answer.
    if 0 < len(targets) <= doubts.MOST_OPTIONS and decision.knows_roles:
        doubts.ask(decision, seat, ignored.post, text, targets)
    else:
        lines = [say("votes.passed_on"), doubts.standing(decision, seat)]
        decision.tell(seat, "said", text=say("joined.paragraph", sentences=lines))


def _refuse(
    decision: Decision, ignored: Ignored, readings: Sequence[WrittenVote], *, open_: bool
) -> None:
    seat, text = ignored.voter, ignored.text
    told = decision.public.voting.uncounted.get(seat)
    repeated = told is not None and (told.text, told.reason) == (text, ignored.reason)
    named = _meanings(ignored, readings)
    if named == (_target(decision.public.day, seat),) and ignored.fault == Fault.INVALID:
        # It would only repeat what stands, as a player's tally or a remark often does.
        doubts.drop(decision, [i for i in doubts.waiting(decision, seat) if _is_unread(i)])
        return
    if not repeated:
        decision.tell(seat, "uncounted", text=text, reason=ignored.reason, post=ignored.post)
    if ignored.private or not open_:
        return
    decision.emit(NotCounted(Uncounted(seat, ignored.post, text, ignored.reason)))
    targets = [target for target in named if _is_allowed(decision, seat, target)]
    asked = repeated and doubts.waiting(decision, seat)
    if ignored.fault != Fault.ILLEGAL and (targets or not named) and not asked:
        _query(decision, ignored, targets)


def _is_unread(item: Item) -> bool:
    return bool(item.doubt and item.doubt.raised and not item.doubt.counted)


def confirm(decision: Decision, proposal: Proposal, option: Option) -> None:
    """A vote that had to be confirmed counts from the confirmation."""
    public, seat = decision.public, proposal.seat
    late = is_late(public, decision.moment) or in_gap(public, decision.moment, True)
    if public.phase.stage is not Stage.DAY or public.paused or late:
        raise InputError(say("votes.not_open"))
    step = take_readings(decision.day, proposal.post or "", seat, [as_vote(option.value)])
    if step.ignored:
        raise InputError(step.ignored[0].reason)
    enter(decision, step.entries)
    decision.tell(
        seat, "said", text=say("votes.confirmed", standing=doubts.standing(decision, seat))
    )
    if not public.voting.requested:
        decision.emit(TallyRequested())


def _take(
    decision: Decision, step: PostEffect, readings: Sequence[WrittenVote], *, ruled: bool = False
) -> None:
    if step.entries:
        enter(decision, step.entries, readings, ruled=ruled)
    if step.ignored:
        votes = [reading for reading in readings if reading.act != Act.SUSPECT]
        last = step.ignored[-1]
        _refuse(decision, last, readings, open_=not step.ends_day and last.text == votes[-1].text)


def _doubt_loose_name(
    decision: Decision, seat: SeatId, post: Post, readings: Sequence[WrittenVote], earlier: str
) -> None:
    """The vote counts, but no flip rests on it until a tally has shown it."""
    target = _target(decision.public.day, seat)
    named = [reading for reading in readings if reading.act == Act.VOTE and reading.seat == target]
    if named and all(reading.loose for reading in named):
        name, text = decision.name(target), named[-1].text
        decision.tell(seat, "loosely_counted", text=text, name=name, post=post.id)
        why = say("votes.doubt_loose", name=decision.name(seat), target=name)
        doubt = Doubt((earlier,), raised=decision.now, counted=True)
        doubts.raise_doubt(decision, seat, post.id, why, text, doubt)


def count(decision: Decision, seat: SeatId, post: Post, readings: Sequence[WrittenVote]) -> None:
    """Count a post that was made while voting was open."""
    ballot, day = decision.public.voting.ballots.get(seat), decision.day
    if ballot and decision.moment < ballot.time.replace(second=0, microsecond=0):
        return  # It came to light late, and its author has voted since.
    step = take_readings(day, post.id, seat, readings)
    before, after = _target(day, seat), _target(step.day, seat)
    if before != after and post.edit_time and is_late(decision.public, post.edit_time):
        reason = say("votes.edited_late")
        decision.emit(NotCounted(Uncounted(seat, post.id, readings[-1].text[:120], reason)))
        why = say("votes.doubt_edited_late", name=decision.name(seat), hammer=False)
        doubts.raise_doubt(decision, seat, post.id, why, readings[-1].text, Doubt((after,)))
        return
    _take(decision, step, readings)
    if before != after:
        _doubt_loose_name(decision, seat, post, readings, before)
    if before != after and post.edit_time:
        decision.reedited[seat] = EditedVote(post.id, post.edit_time, before)


def turn_away(
    decision: Decision, seat: SeatId, post: Post, readings: Sequence[WrittenVote], why: Text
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
            why = say("votes.doubt_edited_late", name=decision.name(seat), hammer=True)
            doubt = Doubt((_target(decision.day, seat),), fallback=vote.earlier)
            doubts.raise_doubt(decision, seat, vote.post, why, "", doubt)


def _gist(readings: Sequence[WrittenVote]) -> list[tuple[Act, str | None]]:
    return [(r.act, r.seat) for r in readings if r.fault is None and r.act != Act.SUSPECT]


def touches_a_vote(decision: Decision, seat: SeatId, before: str, after: str) -> bool:
    return _gist(readings_in(decision, seat, before)) != _gist(readings_in(decision, seat, after))


def follow_edit(decision: Decision, seat: SeatId, edit: Edit, quote: Text) -> bool:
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
        reason = say("votes.edit_voids")
        decision.emit(NotCounted(Uncounted(seat, post.id, "", reason)))
        decision.tell(seat, "uncounted", text="", reason=reason, post=post.id)
    else:
        decision.tell(seat, "edit_ignored", post=post.id)
        why = say("votes.doubt_edit", name=decision.name(seat))
        doubts.raise_doubt(decision, seat, post.id, why, quote, Doubt((_target(step.day, seat),)))
        return True
    return False


def decided(decision: Decision) -> bool:
    return decision.phase.stage is Stage.DAY and is_over(decision.day)
