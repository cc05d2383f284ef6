"""Changes to the game file, made while a game runs."""

from dataclasses import fields, is_dataclass, replace
from typing import Any

from modbot.game.live.decision import Decision
from modbot.game.live.events.public import RulesChanged
from modbot.game.live.events.secret import Filed
from modbot.game.live.flow import story
from modbot.game.live.flow.opening import published
from modbot.game.live.inputs import Configured
from modbot.game.live.players.codes import code_of
from modbot.game.live.settings import Settings
from parsers.errors import InputError
from wording import say


def _merged(old: Any, new: Any, current: Any) -> Any:
    """`current`, with whatever differs between `old` and `new`: commands may have set the rest."""
    changed = [f.name for f in fields(new) if getattr(old, f.name) != getattr(new, f.name)]
    values = {name: getattr(new, name) for name in changed}
    if isinstance(new, Settings):
        values |= {
            name: _merged(getattr(old, name), value, getattr(current, name))
            for name, value in values.items()
            if is_dataclass(value)
        }
    return replace(current, **values)


def _fixed(settings: Settings) -> tuple[object, ...]:
    return settings.clock.cycle, settings.ballots.secret, settings.switches


def reconfigure(decision: Decision, file: Configured) -> None:
    """A deadline that was announced stands. The mode and the table's size cannot change."""
    public = decision.public
    old = decision.secret.filed if file.filed else public.settings
    if file.settings == old and file.hosts == public.hosts:
        return
    for host in file.hosts:
        if public.seat_of(host):
            raise InputError(say("opening.host_plays", name=host.name))
    if (file.settings.mode, file.settings.signups.seats) != (old.mode, old.signups.seats):
        raise InputError(say("opening.mode_fixed"))
    settings = published(_merged(old, file.settings, public.settings), public.venue)
    if _fixed(settings) != _fixed(public.settings):
        raise InputError(say("opening.fixed"))
    if file.filed:
        story.check(decision, file.settings.flavour)
        decision.emit(Filed(file.settings))
        story.show_opening(decision)
    if (settings, file.hosts) != (public.settings, public.hosts):
        decision.emit(RulesChanged(settings, file.hosts))
    if settings.form.url and not public.settings.form.url and decision.secret.table:
        for seat in public.living:
            decision.tell(seat, "form_code", code=code_of(decision.state, seat))
    decision.touched = True
    decision.count_again()
