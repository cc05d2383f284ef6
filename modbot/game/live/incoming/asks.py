"""What a player asks of the host, in the thread or in private: done, asked about, or passed on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from html import escape

from modbot.game.ids import SeatId
from modbot.game.live import digest, proposals
from modbot.game.live.decision import Decision
from modbot.game.live.events.secret import Requested, RequestKind
from modbot.game.live.flow import queue, tallies
from modbot.game.live.players import absences, leaving
from modbot.game.live.state.marks import Once
from modbot.game.live.state.proposal import Option, Proposal, ProposalKind, Unanswered
from modbot.game.live.state.public import Stage
from modbot.game.live.state.secret import Item, Matter
from parsers.errors import InputError
from parsers.markup import Line, read_lines
from parsers.posts import Post
from parsers.requests import Ask, Wish, read_requests
from parsers.styles import colour_family
from parsers.times import say_length, say_moment
from parsers.votes import WrittenVote
from wording import say


@dataclass(frozen=True, slots=True)
class _Asking:
    seat: SeatId
    ask: Ask
    post: str | None

    def heard_as(
        self, decision: Decision, kind: RequestKind, until: datetime | None = None
    ) -> None:
        if self.post:
            decision.emit(Requested(self.seat, kind, self.post, until))


def _question(decision: Decision, asking: _Asking) -> None:
    asking.heard_as(decision, RequestKind.QUESTION)
    queue.ask_host(decision, asking.seat, asking.ask.words, asking.post)
    decision.tell(asking.seat, "passed_on")


def _tally(decision: Decision, asking: _Asking) -> None:
    asking.heard_as(decision, RequestKind.TALLY)
    if asking.post is not None:
        tallies.request(decision)
    elif decision.phase.by_day:
        decision.tell(asking.seat, "tally")
    else:
        raise InputError(say("requests.no_vote"))


def _replace(decision: Decision, asking: _Asking) -> None:
    asking.heard_as(decision, RequestKind.REPLACE)
    leaving.ask(decision, asking.seat, asking.ask, asking.post)


def _stay(decision: Decision, asking: _Asking) -> None:
    if leaving.stay(decision, asking.seat):
        asking.heard_as(decision, RequestKind.BACK)
    elif asking.ask.sure:
        _question(decision, asking)


def _check_absence(decision: Decision, asking: _Asking) -> None:
    """Words that were not marked for the host may be mere talk, and so lapse unanswered."""
    seat, ask = asking.seat, asking.ask
    named = absences.named_in(decision, ask.when)
    until = named.until if named else decision.moment + absences.UNDATED
    asking.heard_as(decision, RequestKind.AWAY, until)
    covered = (decision.public.seats[seat].away_until or decision.moment) >= until
    if covered or not decision.first_time(Once.UNSURE_REQUEST, seat):
        return
    when = say_moment(until, decision.settings.clock.zone)
    if not decision.knows_roles:
        decision.tell(seat, "said", text=say("requests.away_in_thread", until=when))
        return
    options = (Option(say("requests.be_away", until=when), f"until {until:%Y-%m-%d %H:%M} UTC"),)
    proposal = Proposal(
        ProposalKind.REQUEST, seat, options, ask.words, asking.post, Unanswered.LAPSES
    )
    wrote = say("requests.you_wrote", words=ask.words[:200])
    proposals.propose(decision, replace(proposal, lasting=True), before=wrote)


def confirm_absence(decision: Decision, proposal: Proposal, option: Option) -> None:
    serve(decision, proposal.seat, Ask(Wish.AWAY, proposal.quote, when=option.value))


def _away(decision: Decision, asking: _Asking) -> None:
    if not asking.ask.sure:
        _check_absence(decision, asking)
        return
    proposals.withdraw(decision, asking.seat, ProposalKind.REQUEST)
    until = absences.declare(decision, asking.seat, asking.ask, asking.post)
    asking.heard_as(decision, RequestKind.AWAY, until)


def _back(decision: Decision, asking: _Asking) -> None:
    """A word that may be a stray one counts only from a player who was away or leaving."""
    returned, stays = absences.end(decision, asking.seat), leaving.stay(decision, asking.seat)
    if returned or stays or asking.ask.sure:
        asking.heard_as(decision, RequestKind.BACK)
    if not stays and (returned or asking.post is None):
        decision.tell(asking.seat, "back")


def _prod(decision: Decision, asking: _Asking) -> None:
    """The host reads the player's own words, so a name that fits nobody is not lost."""
    asking.heard_as(decision, RequestKind.PROD)
    named = [seat for seat in asking.ask.seats if seat in decision.public.living]
    new = [seat for seat in named or [asking.seat] if decision.first_time(Once.PROD_ASKED, seat)]
    if new:
        names = [decision.name(seat) for seat in new if seat in named]
        text = say("requests.asks_for_prod", name=decision.name(asking.seat), names=names)
        decision.alert(text, asking.ask.words, asking.post)
    decision.tell(asking.seat, "passed_on")


def _extension(decision: Decision, asking: _Asking) -> None:
    asking.heard_as(decision, RequestKind.EXTENSION)
    deadline, name = decision.phase.deadline, decision.name(asking.seat)
    if decision.phase.stage is not Stage.DAY or deadline is None:
        raise InputError(say("requests.no_deadline"))
    if decision.first_time(Once.EXTENSION_ASKED, asking.seat):
        if any(item.matter is Matter.EXTENSION for item in decision.secret.queue):
            digest.alert(decision, say("requests.extension_too", name=name))
        else:
            length = say_length(decision.settings.activity.extension)
            text = say("requests.asks_for_extension", name=name, length=length)
            item = Item(Matter.EXTENSION, text, "no", ("yes", "no"), deadline, asking.ask.words)
            decision.enqueue(replace(item, seat=asking.seat, post=asking.post))
    decision.tell(asking.seat, "passed_on")


_HANDLERS: dict[Wish, Callable[[Decision, _Asking], None]] = {
    Wish.QUESTION: _question,
    Wish.TALLY: _tally,
    Wish.REPLACE: _replace,
    Wish.STAY: _stay,
    Wish.AWAY: _away,
    Wish.BACK: _back,
    Wish.PROD: _prod,
    Wish.EXTENSION: _extension,
}
_FOR_THE_LIVING = (Wish.REPLACE, Wish.AWAY, Wish.PROD, Wish.EXTENSION)


def serve(decision: Decision, seat: SeatId, ask: Ask, post: str | None = None) -> None:
    """`post` is where it was asked, if in the thread. A refusal goes to the player alone."""
    try:
        if ask.wish in _FOR_THE_LIVING and not decision.public.seats[seat].alive:
            raise InputError(say("requests.living_only"))
        _HANDLERS[ask.wish](decision, _Asking(seat, ask, post))
    except InputError as error:
        decision.tell(seat, "refused", reason=error.text)


def _found_in(
    decision: Decision, seat: SeatId, lines: Sequence[Line], *, private: bool = False
) -> list[Ask]:
    public, colour = decision.public, decision.settings.hosting.question_colour
    return read_requests(
        lines,
        decision.roster,
        author=seat,
        hosts=[host.name for host in (*public.hosts, public.venue.bot)],
        colour="" if colour_family(colour) == public.rules.format.ink else colour,
        private=private,
    )


def in_post(
    decision: Decision, seat: SeatId, post: Post, votes: Sequence[WrittenVote]
) -> list[Ask]:
    """A vote that is addressed to the host is no question."""
    found = _found_in(decision, seat, read_lines(post.html))
    cast = {vote.text.strip(" .!") for vote in votes}
    return [a for a in found if a.wish is not Wish.QUESTION or a.words.strip(" .!") not in cast]


def in_text(decision: Decision, seat: SeatId, text: str) -> list[Ask]:
    """What a private message that holds no order asks for, in ordinary sentences."""
    lines = read_lines(escape(text).replace("\n", "<br>"))
    return [ask for ask in _found_in(decision, seat, lines, private=True) if ask.sure]


def take_message(decision: Decision, seat: SeatId, text: str) -> bool:
    """False if a private message asks for nothing that a host grants."""
    found = in_text(decision, seat, text)
    for ask in found:
        serve(decision, seat, ask)
    return bool(found)
