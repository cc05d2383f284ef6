"""The lists of players and reserves."""

from modbot.game.live.decision import Decision
from modbot.game.live.events.public import Listed
from modbot.game.live.plan import Entrant
from modbot.game.live.players import seats
from modbot.game.live.state.public import Public, Stage
from parsers.commands import is_prefixed, read_signup, unprefaced
from parsers.errors import InputError
from parsers.markup import bold_lines, own_text
from parsers.posts import Account
from wording import say

MAX_RESERVES = 50


def are_open(public: Public) -> bool:
    """A game with a fixed list of players takes strangers only while a seat needs one."""
    seeking = any(seat.seeking for seat in public.seats.values())
    return not public.over and (seeking or public.settings.signups.seats > 0)


def join(decision: Decision, account: Account, *, as_reserve: bool = False) -> str:
    """Returns the name of the note that says how it went."""
    public = decision.public
    if why := seats.objection(public, account):
        raise InputError(why)
    if any(seats.holds(entrant, account) for entrant in (*public.entrants, *public.reserves)):
        raise InputError(say("seats.listed_already", name=account.name))
    entrant, wanted = Entrant((account,)), public.settings.signups.seats
    if public.phase.stage is Stage.SIGNUPS and len(public.entrants) < wanted and not as_reserve:
        decision.emit(Listed((*public.entrants, entrant), public.reserves))
        return "signed_up"
    if vacant := next((seat for seat in public.seats.values() if seat.seeking), None):
        seats.hand_over(decision, vacant.id, entrant)
        return "seated"
    if len(public.reserves) >= MAX_RESERVES:
        raise InputError(say("seats.reserves_full"))
    decision.emit(Listed(public.entrants, (*public.reserves, entrant)))
    return "reserved"


def withdraw(decision: Decision, account: Account) -> str:
    public = decision.public
    entrants, reserves = (
        tuple(entrant for entrant in listed if not seats.holds(entrant, account))
        for listed in (public.entrants, public.reserves)
    )
    if (entrants, reserves) == (public.entrants, public.reserves):
        raise InputError(say("seats.not_listed", name=account.name))
    decision.emit(Listed(entrants, reserves))
    return "withdrawn"


def request_in(html: str, *, private: bool) -> str | None:
    """`in`, `out` or `reserve`. In the thread it needs a slash or bold type."""
    lines = [unprefaced(line) for line in own_text(html).splitlines()]
    marked = lines if private else [*filter(is_prefixed, lines), *bold_lines(html)]
    requests = [request for line in marked if (request := read_signup(line))]
    return requests[-1].verb.name if requests else None


def take_request(decision: Decision, account: Account, html: str, *, private: bool) -> bool:
    """False if the words of someone without a seat hold no sign-up."""
    public = decision.public
    reserve = any(seats.holds(entrant, account) for entrant in public.reserves)
    if not (are_open(public) or reserve) or not (verb := request_in(html, private=private)):
        return False
    try:
        if verb == "out":
            decision.tell(account, withdraw(decision, account))
        else:
            decision.tell(account, join(decision, account, as_reserve=verb == "reserve"))
    except InputError as error:
        decision.tell(account, "refused", reason=error.text)
    return True
