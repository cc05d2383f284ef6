"""Commands for secret ballots and for strikes."""

from modbot.game.day.tally import tally
from modbot.game.live.commands.arguments import Arguments, require_living
from modbot.game.live.commands.declaring import command
from modbot.game.live.commands.forms import PLAYER, CommandForm, Group, in_play
from modbot.game.live.decision import Decision
from modbot.game.live.events.conduct import Struck
from modbot.game.live.flow import count
from modbot.game.live.players import strikes
from modbot.game.live.state.public import Public
from modbot.game.live.state.secret import Matter
from parsers.errors import InputError
from wording import Text, say


def _striking(game: Public) -> bool:
    return in_play(game) and game.settings.strikes.in_force


@command("ballots", say("ballots.ballots_does"))
def _ballots(decision: Decision, arguments: Arguments) -> Text:
    if not (decision.settings.ballots.secret and decision.phase.by_day):
        raise InputError(say("ballots.none_being_cast"))
    counted = tally(decision.day)
    wagons = [
        say(
            "ballots.wagon",
            name=count.candidate(decision, wagon.target),
            total=wagon.count,
            voters=[decision.name(vote.voter) for vote in wagon.votes],
        )
        for wagon in counted.wagons
    ]
    return say("ballots.report", wagons=wagons, idle=[*map(decision.name, counted.not_voting)])


@command("strikes", say("strikes.strikes_does"))
def _strikes(decision: Decision, arguments: Arguments) -> Text:
    limit = decision.settings.strikes.limit
    lines = [
        say("strikes.held", name=decision.name(seat), count=len(held), limit=limit)
        for seat in decision.public.living
        if (held := strikes.held(decision, seat))
    ]
    return say("joined.lines", lines=lines) if lines else say("strikes.none_held")


@command(
    "pardon PLAYER",
    say("strikes.pardon_does"),
    CommandForm(Group.SEATS, "Take back a strike", (PLAYER,), _striking),
)
def _pardon(decision: Decision, arguments: Arguments) -> Text:
    seat = arguments.seat(decision)
    require_living(decision, seat)
    held, name = strikes.held(decision, seat), decision.name(seat)
    if not held:
        raise InputError(say("strikes.has_none", name=name))
    *left, last = held
    kept = tuple(s for s in decision.secret.strikes if s.phase == last.phase and s != last)
    decision.emit(Struck(last.phase, kept))
    decision.drop(
        [i for i in decision.secret.queue if (i.matter, i.seat) == (Matter.STRIKES, seat)]
    )
    limit = decision.settings.strikes.limit
    decision.tell(seat, "said", text=say("strikes.pardoned", count=len(left), limit=limit))
    return say("strikes.held", name=name, count=len(left), limit=limit)
