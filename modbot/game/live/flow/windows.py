"""Roles whose questions a game's clock leaves no time for."""

from collections.abc import Iterator

from modbot.game.engine.cycle import Nights
from modbot.game.engine.night.ordering import nested
from modbot.game.engine.referee import Referee
from modbot.game.engine.table import Table
from modbot.game.live.flow import calendar
from modbot.game.live.settings import ClockSettings
from modbot.game.roles.schema import Effect, Role, Trigger
from wording import Sentence, say

_TWILIGHT, _WINDOW = "twilight", "question_window"


def _window_of(trigger: Trigger) -> str:
    return _TWILIGHT if trigger.event == "dusk" or "tagged lynch" in trigger.when else _WINDOW


def _steps(role: Role) -> Iterator[tuple[str | None, Effect]]:
    """Each effect, and the window in which it would ask. One that acts at once needs none."""
    for ability in role.abilities:
        window = {"dusk": _TWILIGHT, "night": _WINDOW}.get(ability.timing)
        yield from ((window, effect) for effect in nested(ability.effects))
    for trigger in role.triggers:
        yield from ((_window_of(trigger), effect) for effect in nested(trigger.effects))


def _windows_needed(referee: Referee, name: str) -> set[str | None]:
    """For a role, and for the items and statuses that it hands out."""
    names, needed = [name], set()
    for each in names:
        for window, effect in _steps(referee.library.role(each)):
            if referee.library.words.effects[effect.do].asks:
                needed.add(window)
            given = (value for value in effect.params.values() if isinstance(value, str))
            names += [new for new in given if new in referee.setup.roles and new not in names]
    return needed


def warnings(referee: Referee, table: Table, clock: ClockSettings) -> list[Sentence]:
    """They name the roles in play, and so are for the host alone."""
    held = {holding.name for seat in table.seats.values() for holding in seat.holdings}
    cards = {part.name for card in referee.setup.deck for part in referee.library.parts(card)}
    needs = {name: _windows_needed(referee, name) for name in sorted(held | cards)}
    nightly = [
        name
        for name in needs
        if any(ability.timing == "night" for ability in referee.library.role(name).abilities)
    ]
    nights = clock.order.night
    at_night = clock.question_window if nights is Nights.SEPARATE else calendar.twilight(clock)
    lacking = {
        _TWILIGHT: not calendar.twilight(clock),
        _WINDOW: bool(nightly) and not at_night and nights is not Nights.NONE,
    }
    found = [
        say("phases.needs_window", roles=roles, window=window)
        for window, lacks in lacking.items()
        if lacks and (roles := [name for name, windows in needs.items() if window in windows])
    ]
    if nightly and nights is Nights.NONE:
        found.append(say("phases.needs_night", roles=nightly))
    if not clock.choice and referee.idle(referee.begin_choice(table).table):
        found.append(say("phases.needs_choice"))
    return found
