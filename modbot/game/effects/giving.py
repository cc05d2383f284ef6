"""Giving and taking roles, items, statuses and factions."""

from modbot.game.engine import cards, holdings
from modbot.game.engine.orders import legality
from modbot.game.engine.scene import Happening, Scene
from modbot.game.engine.table import Holding, Seat
from modbot.game.engine.triggers import fire
from modbot.game.roles.vocabulary import Lasts, RoleName, Template, Who, effect
from wording import say


@effect()
def grant(
    scene: Scene,
    seat: Seat,
    *,
    role: RoleName,
    lasts: Lasts = "game",
    bond: Who = "",
    note: Template = "",
    stock: bool = False,
) -> None:
    """Give a role, item or status. It remembers its giver, a `bond` and a `note`.

    `stock` can only be given on. It `lasts` the `game`, the `phase`, a number of further phases,
    or until the end of the `day`, `night`, `next day` or `next night`.
    """
    run, keyed = scene.run, scene.one(bond) if bond else None
    like = Holding(
        0,
        run.library.role(scene.say(role)).name,
        "stock" if stock else "own",
        bond=keyed.id if keyed else None,
        giver=scene.doer.id,
        until=holdings.last_tick(run.table.tick, lasts),
        data={"note": scene.say(note)} if note else {},
    )
    holdings.gain(run, seat, like)


@effect()
def strip(scene: Scene, seat: Seat, *, role: RoleName = "", mine: bool = False) -> bool:
    """Take away a role by name or tag, or with none, this very one. `mine`: only if I gave it."""
    if not role:
        held = [holding for holding in seat.holdings if holding is scene.holding]
    else:
        held = scene.run.held(seat, scene.say(role))
    held = [holding for holding in held if not mine or holding.giver == scene.doer.id]
    holdings.lose(seat, held)
    return bool(held)


@effect()
def disable(scene: Scene, seat: Seat, *, role: RoleName = "") -> bool:
    """The player's roles, or those of this name or tag, stop working. They are not told."""
    run = scene.run
    held = run.held(seat, role) if role else holdings.own_roles(run, seat)
    for part in (part for holding in held for part in holdings.family(seat, holding)):
        part.disabled = True
    return bool(held)


@effect("give", "creative")
def give(scene: Scene, seat: Seat) -> bool:
    """Hand over the item that the order chose. It stays with the giver if the player is dying."""
    run, choice = scene.run, scene.action.choice if scene.action else ""
    held = [h for h in holdings.items(run, scene.actor) if run.role(h).base == choice]
    if not held or seat in run.doomed:
        return False
    item = min(held, key=lambda holding: holding.origin != "stock")
    holdings.lose(scene.actor, [item])
    like = Holding(0, item.name, giver=scene.actor.id, used=item.used, data=item.data)
    holdings.gain(run, seat, like)
    return True


@effect()
def become(scene: Scene, seat: Seat, *, role: RoleName) -> None:
    """Replace the player's roles. Items, statuses and faction stay."""
    run, parts = scene.run, scene.run.library.parts(scene.say(role))
    holdings.lose(seat, holdings.own_roles(run, seat))
    for part in parts:
        holdings.gain(run, seat, Holding(0, part.name))
    run.log.append(say("log.becomes", name=seat, roles=[part.name for part in parts]))


@effect("recruit", "conversive")
def convert(scene: Scene, seat: Seat, *, faction: Template = "{faction}") -> bool:
    """Move the player into a faction, by default the user's own."""
    run, name = scene.run, scene.say(faction)
    if run.faction(seat).name == run.library.faction(name).name:
        return False
    holdings.join(run, seat, name)
    run.log.append(say("log.joins", name=seat, faction=name))
    fire(run, Happening("converted", seat, scene.doer, cause=scene))
    return True


@effect()
def brief(scene: Scene, seat: Seat, *, text: Template = "") -> None:
    """Send the player their card as it now stands."""
    card = cards.card(scene.run, seat)
    orders = [say("results.usage", order=order) for order in card.orders]
    news = scene.sentence(text) if text else say("results.role_changed")
    head = say("results.briefing", news=news, faction=card.faction, role=card.role)
    lines = [head, *card.rules, *orders, *card.knowledge, card.win]
    scene.run.tell(seat, say("joined.lines", lines=lines))


@effect()
def explain(scene: Scene, seat: Seat, *, text: Template) -> None:
    """As `brief`, with only the role or item that the player gained last."""
    run = scene.run
    newest = next((held for held in reversed(seat.holdings) if held.parent is None), None)
    if newest is None:
        return
    parts = holdings.family(seat, newest)
    orders = [
        say("results.usage", order=legality.usage_of(run, power))
        for power in legality.powers(run, seat)
        if power.holding in parts
    ]
    rules = run.scene(seat, newest).sentence(run.role(newest).card)
    run.tell(seat, say("joined.lines", lines=[scene.sentence(text), rules, *orders]))


@effect()
def rebind(scene: Scene, seat: Seat) -> None:
    """Key this role to the player in `on`."""
    if scene.holding:
        scene.holding.bond = seat.id


@effect()
def note(scene: Scene, seat: Seat, *, text: Template) -> None:
    """Write on this role, for `{note}` and `noted` to read."""
    if scene.holding:
        scene.holding.data["note"] = scene.say(text)


@effect()
def spend(scene: Scene, seat: Seat) -> None:
    """Use up one of this role's charges."""
    if scene.holding:
        scene.holding.spend(scene.run.table.tick)
