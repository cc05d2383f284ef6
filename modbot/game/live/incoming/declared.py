"""Votes that are declared in the thread beside a secret ballot. They bind nobody."""

from collections.abc import Sequence

from modbot.game.day.voting import take_readings
from modbot.game.ids import NO_LYNCH, SeatId
from modbot.game.live.decision import Decision
from modbot.game.live.events.voting import Voted
from modbot.game.live.incoming.votes import as_vote
from modbot.game.live.state.marks import Once
from modbot.game.live.state.secret import UNVOTE
from parsers.ballots import BallotReader
from parsers.markup import own_text
from parsers.posts import Post
from parsers.votes import Act, Fault, WrittenVote
from wording import say


def in_own_form(decision: Decision, seat: SeatId, post: Post) -> list[WrittenVote]:
    """`WEREBOT VOTE Ann` needs no bold. `WEREBOT UNVOTE` takes it back."""
    *call, verb = decision.settings.ballots.declare_with.casefold().split() or [""]
    if not verb:
        return []
    reader = BallotReader(decision.roster, decision.public.living, seat, [verb])
    found = []
    for line in own_text(post.html).splitlines():
        words = line.split()
        folded = [word.casefold().strip("!:") for word in words]
        for start in range(len(words) - len(call)) if call else range(len(words[:1])):
            end = start + len(call)
            said = folded[start:end] == [word.strip("!:") for word in call]
            if said and folded[end] in (verb.strip("!:"), UNVOTE):
                ballot = reader.read([" ".join(words[end:])])[0]
                if ballot is None or not ballot.sure:
                    found.append(WrittenVote(Act.VOTE, line[:120], fault=Fault.UNKNOWN))
                else:
                    nobody = UNVOTE if ballot.withdraws else NO_LYNCH
                    found.append(as_vote(ballot.seats[0] if ballot.seats else nobody, line[:120]))
                break
    return found


def count(decision: Decision, seat: SeatId, post: Post, readings: Sequence[WrittenVote]) -> None:
    """A player who has voted only in the thread may think that it counts, and so is told."""
    tallied = decision.settings.ballots.declared
    step = take_readings(decision.public.day, post.id, seat, readings)
    if tallied and step.entries:
        decision.emit(Voted(step.entries, decision.moment))
    elif tallied and step.ignored and decision.first_time(Once.UNDECLARED, seat):
        text = step.ignored[-1].text[:120]
        decision.tell(seat, "said", text=say("ballots.not_declared", text=text))
    voted = any(reading.act in (Act.VOTE, Act.NO_LYNCH) for reading in readings)
    if voted and not decision.day.vote_of(seat) and decision.first_time(Once.DECLARED, seat):
        decision.tell(seat, "said", text=say("ballots.only_declared"))
