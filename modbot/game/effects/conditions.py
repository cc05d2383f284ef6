"""The tests that conditions are made of. Each is about a seat: the holder, unless one is named."""

from collections.abc import Iterator

from modbot.game.engine.holdings import own_roles
from modbot.game.engine.scene import Scene
from modbot.game.engine.standing import chats
from modbot.game.engine.table import Deed, Life, Seat
from modbot.game.roles.tags import Tag
from modbot.game.roles.vocabulary import (
    check,
)


@check("is", "selector")
def is_(scene: Scene, seat: Seat, selector: str) -> bool:
    """The seat is one of these."""
    return seat in scene.select(selector)


@check("any", "selector")
def any_(scene: Scene, seat: Seat, argument: str) -> bool:
    """The selector names somebody; after a number, at least so many."""
    count, _, rest = argument.partition(" ")
    return (
        len(scene.select(rest)) >= int(count) if count.isdecimal() else bool(scene.select(argument))
    )


@check(takes="selector")
def no(scene: Scene, seat: Seat, selector: str) -> bool:
    """The selector names nobody."""
    return not scene.select(selector)


@check(takes="condition")
def meets(scene: Scene, seat: Seat, condition: str) -> bool:
    """The condition holds from this seat's point of view."""
    return scene.run.scene(seat).holds((condition,))


@check()
def alive(scene: Scene, seat: Seat, _: str) -> bool:
    """In play."""
    return seat.alive


@check()
def gone(scene: Scene, seat: Seat, _: str) -> bool:
    """Really dead."""
    return seat.life is Life.DEAD


@check()
def standing(scene: Scene, seat: Seat, _: str) -> bool:
    """In play, or due back from death or absence."""
    return seat.alive or bool(scene.run.trait(seat, "returning"))


@check()
def doomed(scene: Scene, seat: Seat, _: str) -> bool:
    """Dies when this step ends."""
    return seat in scene.run.doomed


@check(takes="word", among="way to die")
def died(scene: Scene, seat: Seat, how: str) -> bool:
    """Died `now` (in this phase), `today`, by `day`, by `night`, or of this cause, as `lynch`."""
    fate, tick = seat.fate, scene.run.table.tick
    if fate is None:
        return False
    times = {
        "now": fate.tick == tick,
        "today": fate.tick == tick - tick % 2,
        "day": fate.tick % 2 == 0,
        "night": fate.tick % 2 == 1,
    }
    return times.get(how, fate.cause == how)


@check()
def won(scene: Scene, seat: Seat, _: str) -> bool:
    """Has won."""
    return seat.won


@check()
def decided(scene: Scene, seat: Seat, _: str) -> bool:
    """A faction has won the game."""
    return bool(scene.run.table.winning)


@check()
def allied(scene: Scene, seat: Seat, _: str) -> bool:
    """In the holder's faction."""
    return scene.run.allied(seat, scene.actor)


@check(takes="selector")
def sides_with(scene: Scene, seat: Seat, selector: str) -> bool:
    """On one side with one of these: in the same faction, whatever either seems to be."""
    return any(scene.run.allied(seat, other) for other in scene.select(selector))


@check("in", "word", among="faction")
def in_(scene: Scene, seat: Seat, name: str) -> bool:
    """In the faction, or on the side (`town`, `anti-town`, `independent`), of this name."""
    faction = scene.run.library.faction(seat.faction)
    return name in (faction.name, faction.base, faction.side)


@check()
def parity(scene: Scene, seat: Seat, _: str) -> bool:
    """The seat's faction is half of the living, or more."""
    living = scene.run.living
    return 0 < len(living) <= 2 * sum(scene.run.allied(seat, other) for other in living)


@check(takes="role")
def has(scene: Scene, seat: Seat, name: str) -> bool:
    """Holds a role of this name or tag, spent or not."""
    return bool(scene.run.held(seat, name))


@check(takes="role")
def marked(scene: Scene, seat: Seat, name: str) -> bool:
    """Holds a role of this name or tag that the holder gave."""
    return any(holding.giver == scene.actor.id for holding in scene.run.held(seat, name))


@check(takes="word", among="trait")
def trait(scene: Scene, seat: Seat, name: str) -> bool:
    """Has this trait, in force."""
    return bool(scene.run.trait(seat, name))


@check(takes="word", among="action")
def can(scene: Scene, seat: Seat, what: str) -> bool:
    """Has an ability of this nature, name, phase or tag."""
    return any(
        what in (ability.nature, ability.name, ability.phase, *ability.tags)
        for holding in seat.holdings
        for ability in scene.run.role(holding).abilities
        if scene.run.is_active(seat, holding)
    )


@check(takes="word", among="action")
def used(scene: Scene, seat: Seat, what: str) -> bool:
    """Set out unblocked tonight with an action of this nature, name or tag, or with `anything`."""
    return any(
        what in ("anything", action.ability.nature, action.ability.name, *action.ability.tags)
        for action in scene.run.agenda.done
        if action.actor is seat and not action.failed and action is not scene.action
    )


@check(takes="word", among="action")
def ordered(scene: Scene, seat: Seat, what: str) -> bool:
    """As `used`, even if blocked or still to resolve. `same` means an ability of this role."""
    return any(
        what in ("anything", action.ability.nature, action.ability.name, *action.ability.tags)
        or (what == "same" and action.holding is scene.holding)
        for action in (*scene.run.agenda.done, *scene.run.agenda.pending)
        if action.actor is seat
    )


@check()
def blocked(scene: Scene, seat: Seat, _: str) -> bool:
    """Blocked tonight."""
    return seat in scene.run.agenda.blocked


@check()
def chatting(scene: Scene, seat: Seat, _: str) -> bool:
    """Shares a private chat with another living player."""
    living = set(scene.run.table.living) - {seat.id}
    return any(seat.id in c.members and living.intersection(c.members) for c in chats(scene.run))


@check(takes="word", among="tag")
def tagged(scene: Scene, seat: Seat, tags: str) -> bool:
    """The event has one of these tags (split by `/`): an effect, nature, ability or cause."""
    return scene.happening is not None and not scene.happening.tags.isdisjoint(tags.split("/"))


@check()
def own(scene: Scene, seat: Seat, _: str) -> bool:
    """The trigger was set off by an action of this very role."""
    return scene.about is not None and scene.about.holding is scene.holding


@check(takes="word", among="choice")
def chose(scene: Scene, seat: Seat, word: str) -> bool:
    """The order chose this word."""
    return scene.about is not None and scene.about.choice == word


@check(takes="word")
def noted(scene: Scene, seat: Seat, text: str) -> bool:
    """This text was written on this role."""
    return scene.holding is not None and scene.holding.data.get("note") == text


@check(takes="odds")
def chance(scene: Scene, seat: Seat, odds: str) -> bool:
    """A fresh draw comes up, at odds such as `1/2` or `25%`."""
    return scene.happens(_fraction(odds), odds)


@check(takes="odds")
def luck(scene: Scene, seat: Seat, odds: str) -> bool:
    """As `chance`, but drawn once a phase for this role and seat."""
    run, role = scene.run, scene.holding.id if scene.holding else 0
    return run.chance.happens(_fraction(odds), run.table.tick, seat.id, role, odds)


def _fraction(odds: str) -> float:
    top, _, bottom = odds.replace("%", "/100").partition("/")
    return float(top) / float(bottom or 1)


@check(takes="word", among="phase")
def phase(scene: Scene, seat: Seat, name: str) -> bool:
    """It is `day`, or `night`."""
    return scene.run.table.phase == name


@check()
def closed(scene: Scene, seat: Seat, _: str) -> bool:
    """This phase's votes or orders can no longer change."""
    return scene.run.table.closed


@check(takes="cycle")
def cycle(scene: Scene, seat: Seat, which: str) -> bool:
    """This day's or night's number is `3`, `3+`, `odd`, `even` or `every 3`."""
    number = scene.run.table.number
    if which in ("odd", "even"):
        return number % 2 == (which == "odd")
    if which.startswith("every "):
        return number % int(which[6:]) == 0
    return number >= int(which[:-1]) if which.endswith("+") else number == int(which)


@check(takes="number")
def held(scene: Scene, seat: Seat, phases: str) -> bool:
    """This role was gained at least so many phases ago. The deal is two before Day 1."""
    return scene.holding is not None and scene.run.table.tick - scene.holding.since >= int(phases)


@check(takes="number")
def rested(scene: Scene, seat: Seat, phases: str) -> bool:
    """This role has not been used in the last so many phases."""
    uses = scene.holding.used.values() if scene.holding else ()
    now = scene.run.table.tick
    return not any(0 < now - tick <= int(phases) for ticks in uses for tick in ticks)


def _earlier(scene: Scene) -> Iterator[Deed]:
    action, tick = scene.action, scene.run.table.tick
    for deed in scene.run.table.deeds if action else ():
        same = action and (deed.holding, deed.ability) == (action.holding.id, action.ability.name)
        if same and deed.tick < tick:
            yield deed


def _fell_on(scene: Scene, deed: Deed, seat: Seat) -> bool:
    """A player cannot know where an earlier action landed, so that binds only a redirected one."""
    is_turned = scene.action is not None and scene.action.turned
    return seat.id in deed.aimed[:1] or (is_turned and seat.id in deed.reached[:1])


@check()
def repeated(scene: Scene, seat: Seat, _: str) -> bool:
    """This ability was aimed at the seat in the last cycle."""
    tick = scene.run.table.tick - 2
    return any(deed.tick == tick and _fell_on(scene, deed, seat) for deed in _earlier(scene))


@check()
def revisited(scene: Scene, seat: Seat, _: str) -> bool:
    """This ability has been aimed at the seat before."""
    return any(_fell_on(scene, deed, seat) for deed in _earlier(scene))


@check()
def plain(scene: Scene, seat: Seat, _: str) -> bool:
    """Has no role of its own, or only one tagged `vanilla`."""
    roles = [scene.run.role(h) for h in own_roles(scene.run, seat) if h.until is None]
    return all(Tag.VANILLA in role.tags for role in roles)


@check()
def alike(scene: Scene, seat: Seat, _: str) -> bool:
    """Holds this same role, whatever its modifiers."""
    return scene.holding is not None and has(scene, seat, scene.run.role(scene.holding).base)


@check()
def bereft(scene: Scene, seat: Seat, _: str) -> bool:
    """One who holds this role, and is no `backup`, has died: an ally, if any ally holds it."""
    run = scene.run
    name = run.role(scene.holding).base if scene.holding else ""
    holders = [
        other
        for other in run.seats
        if any(Tag.BACKUP not in run.role(held).tags for held in run.held(other, name))
    ]
    allies = [other for other in holders if run.allied(other, seat)]
    return any(other.life is Life.DEAD for other in allies or holders)


@check(takes="role")
def enjoys(scene: Scene, seat: Seat, name: str) -> bool:
    """Holds a role of this name or tag that is in force."""
    return any(scene.run.is_active(seat, holding) for holding in scene.run.held(seat, name))


@check(takes="number")
def buried(scene: Scene, seat: Seat, phases: str) -> bool:
    """Has been dead for at least so many phases."""
    since = scene.run.table.tick - seat.fate.tick if seat.fate else 0
    return seat.life is Life.DEAD and since >= int(phases)


@check(takes="word")
def result(scene: Scene, seat: Seat, word: str) -> bool:
    """In a `learning` trigger: the result, as it stands, is this word."""
    return scene.happening is not None and word in scene.happening.values


@check()
def ended(scene: Scene, seat: Seat, _: str) -> bool:
    """The game is over, by a win or a draw."""
    return scene.run.table.over


@check()
def deliberate(scene: Scene, seat: Seat, _: str) -> bool:
    """The trigger was set off by somebody's action, and not by a passive."""
    return scene.about is not None


@check()
def utilised(scene: Scene, seat: Seat, _: str) -> bool:
    """This role's ability, or one of its charges, was used in this phase."""
    uses = scene.holding.used.values() if scene.holding else ()
    return any(scene.run.table.tick in ticks for ticks in uses)
