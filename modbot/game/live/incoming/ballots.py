"""Secret ballots: votes that are sent by private message, and that only their sender hears of."""

from dataclasses import replace

from modbot.game.day.ledger import EntryKind
from modbot.game.day.voting import take_readings
from modbot.game.engine.orders.verbs import OrderVerbs
from modbot.game.engine.ruling import Channel
from modbot.game.ids import NO_LYNCH, SeatId
from modbot.game.live import proposals
from modbot.game.live.decision import Decision
from modbot.game.live.flow import calendar, count
from modbot.game.live.incoming import doubts, orders
from modbot.game.live.incoming.votes import as_vote
from modbot.game.live.state.proposal import Option, Proposal, ProposalKind, Unanswered
from modbot.game.live.state.public import Stage
from modbot.game.live.state.secret import UNVOTE, Doubt
from parsers.ballots import BallotReader, WrittenBallot
from parsers.errors import InputError
from parsers.names import name_key
from parsers.orders import after_verb, openings
from parsers.posts import Letter
from wording import Sentence, Text, say

MOST_OPTIONS = 5


def _begins(words: str, verbs: tuple[str, ...]) -> bool:
    return any(after_verb(start, verbs) is not None for start in openings(words.strip()))


def _mentions(text: str, verbs: tuple[str, ...]) -> bool:
    words = text.split()
    return any(after_verb(" ".join(words[n : n + 4]), verbs) is not None for n in range(len(words)))


def _reader(decision: Decision, seat: SeatId, verbs: OrderVerbs) -> BallotReader:
    reader = BallotReader(decision.roster, decision.public.living, seat)
    words = dict.fromkeys((*reader.verbs, decision.settings.votes.keyword))
    return replace(
        reader,
        verbs=[word for word in words if word == "vote" or not _begins(word, verbs.every)],
        is_order=lambda words: _begins(words, (*verbs.every, "pass", "cancel")),
        number=decision.phase.number,
    )


def _read(decision: Decision, seat: SeatId, text: str) -> tuple[WrittenBallot | None, str]:
    """Words that belong to an order, such as a last will, are never read as a vote."""
    verbs = decision.referee.verbs(decision.table, seat)
    reader, lines = _reader(decision, seat, verbs), text.splitlines()
    end = next((n for n, line in enumerate(lines) if _begins(line, verbs.long)), len(lines))
    wordy = [line for line in lines[:end] if _begins(line, verbs.with_text)]
    ballot, left = reader.read([line for line in lines[:end] if line not in wordy])
    voting = decision.phase.stage is Stage.DAY and seat in decision.public.living
    settled = (ballot and ballot.sure) or _mentions(text, verbs.every)
    if voting and not (settled or wordy or lines[end:]) and (whole := reader.whole(text)):
        return whole, ""
    if not ballot and voting and (guess := reader.unworded(text, has_orders=bool(verbs.every))):
        return guess, ""
    return ballot, "\n".join([*left, *wordy, *lines[end:]])


def _is_order(decision: Decision, seat: SeatId, text: str) -> bool:
    return bool(orders.understood(orders.submit(decision, seat, text, Channel.PRIVATE)))


def _needs_answer(decision: Decision, seat: SeatId, rest: str) -> bool:
    """Talk beside a ballot is passed over, but not what may have been meant as an order."""
    verbs = decision.referee.verbs(decision.table, seat)
    reader, words = _reader(decision, seat, verbs), rest.split()
    if "?" in rest or (verbs.every and reader.named_in(rest)):
        return True
    # With the ballot taken out, a signature would read as an order aimed at its sender.
    signed = name_key(rest).endswith(name_key(decision.name(seat)))
    if signed and not any(reader.is_order(" ".join(words[n : n + 4])) for n in range(len(words))):
        return False
    return _is_order(decision, seat, rest)


def _remind_of_ballot(decision: Decision, seat: SeatId, text: str) -> None:
    """Whoever may think that a message changed their ballot is told that it did not."""
    if decision.phase.stage is not Stage.DAY or seat not in decision.public.living:
        return
    if _begins(text, ("cancel",)) or not _is_order(decision, seat, text):
        unchanged = say("ballots.unchanged", standing=count.standing(decision, seat))
        decision.tell(seat, "said", text=unchanged)


def holds_one(decision: Decision, seat: SeatId, text: str) -> bool:
    """Whether a message is a ballot in this game, for a player who is in several."""
    voting = decision.settings.ballots.secret and decision.phase.stage is Stage.DAY
    ballot = _read(decision, seat, text)[0] if voting else None
    return bool(ballot and _meanings(ballot))


def take(decision: Decision, seat: SeatId, letter: Letter, text: str) -> str | None:
    """Cast the ballot in a message, if it holds one. Returns what is left to read, if anything."""
    if not decision.settings.ballots.secret or decision.phase.stage is Stage.DEALING:
        return text
    ballot, rest = _read(decision, seat, decision.settings.wording.restored(text))
    if ballot is None:
        _remind_of_ballot(decision, seat, text)
        return text
    try:
        _require_open(decision, letter)
        if ballot.sure:
            _cast(decision, seat, _meanings(ballot)[0], minutes_only=letter.minutes_only)
        else:
            _query(decision, seat, ballot)
    except InputError as error:
        refusal = say("ballots.refused", reason=error.text, standing=count.standing(decision, seat))
        decision.tell(seat, "said", text=refusal)
    return rest if rest and _needs_answer(decision, seat, rest) else None


def _require_open(decision: Decision, letter: Letter) -> None:
    if decision.phase.stage is not Stage.DAY:
        raise InputError(say("ballots.closed"))
    if why := orders.closed_because(decision, letter.time, letter.minutes_only):
        raise InputError(why)


def _meanings(ballot: WrittenBallot) -> tuple[str, ...]:
    return (*[UNVOTE] * ballot.withdraws, *[NO_LYNCH] * ballot.no_lynch, *ballot.seats)


def _objection(decision: Decision, seat: SeatId, target: str) -> Text | None:
    ignored = take_readings(decision.day, "", seat, [as_vote(target)]).ignored
    return ignored[0].reason if ignored else None


def _cast(decision: Decision, seat: SeatId, target: str, *, minutes_only: bool = False) -> None:
    held = count.ballot_of(decision, seat)
    if held and calendar.is_before(decision.moment, held.sent, minutes_only):
        raise InputError(say("ballots.superseded"))
    if why := _objection(decision, seat, target):
        raise InputError(why)
    entry = take_readings(decision.day, "", seat, [as_vote(target)]).entries[0]
    count.cast(decision, seat, entry.target, keeps_place=entry.kind is EntryKind.REPEAT)
    taken = say("ballots.taken", standing=count.standing(decision, seat))
    decision.tell(seat, "said", text=taken)


def _in_words(decision: Decision, target: str) -> Sentence:
    if target == UNVOTE:
        return say("ballots.option_unvote")
    return say("ballots.option", name=count.candidate(decision, target))


def _query(decision: Decision, seat: SeatId, ballot: WrittenBallot) -> None:
    """Nothing changes until the player or the host says what was meant."""
    if seat not in decision.public.living:
        raise InputError(say("ballots.not_living"))
    meant = [target for target in _meanings(ballot) if not _objection(decision, seat, target)]
    possible = meant or [other for other in decision.public.living if other != seat]
    why = say("ballots.doubt", name=decision.name(seat))
    doubts.raise_doubt(decision, seat, None, why, ballot.text, Doubt(tuple(possible)))
    if not 0 < len(meant) <= MOST_OPTIONS:
        raise InputError(say("ballots.names_nobody", text=ballot.text))
    options = tuple(Option(_in_words(decision, target), target) for target in meant)
    proposal = Proposal(
        ProposalKind.BALLOT, seat, options, ballot.text, unanswered=Unanswered.LAPSES
    )
    proposals.propose(
        decision,
        replace(proposal, due=decision.phase.deadline and decision.phase.deadline + calendar.DAY),
        before=say("ballots.unclear", text=ballot.text),
        after=count.standing(decision, seat),
    )


def confirm(decision: Decision, proposal: Proposal, option: Option) -> None:
    """A ballot that had to be confirmed counts from the confirmation."""
    if decision.phase.stage is not Stage.DAY:
        raise InputError(say("ballots.closed"))
    if why := orders.closed_because(decision, decision.moment, True):
        raise InputError(why)
    _cast(decision, proposal.seat, option.value, minutes_only=True)
