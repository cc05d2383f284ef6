"""What roles mean for the day's vote and for private chats."""

from typing import Any

from modbot.game.day.powers import VotePower
from modbot.game.engine.round import Round
from modbot.game.engine.ruling import Chat
from modbot.game.engine.table import Holding, Seat
from modbot.game.roles.schema import ChatPass
from modbot.game.roles.tags import Tag

TRAITS = {
    "vote": "A table of changes to the holder's vote. `weight`, `secret_weight` and `extra_needed` "
    "add up; `only_hammers`, `never_hammers`, `only_mutual`, `cannot_unvote` and `king` are true "
    "or false; `forced_onto` and `void_against` are selectors.",
    "outsider": "The holder has neither their faction's chat nor its kill, and is unknown to it.",
    "cut_off": "Until this ends, the holder is left out of every chat whose role is not tagged "
    "`captive`.",
}


def vote_power(run: Round, seat: Seat) -> VotePower:
    power: dict[str, Any] = {"weight": 1}
    for holding, changes in run.traits(seat, "vote"):
        for key, value in changes.items():
            if key == "forced_onto":
                target = run.scene(seat, holding).one(value)
                power.setdefault(key, target.id if target and target.alive else None)
            elif key == "void_against":
                seats = {target.id for target in run.scene(seat, holding).select(value)}
                power[key] = power.get(key, frozenset()) | seats
            else:
                power[key] = value if isinstance(value, bool) else power.get(key, 0) + value
    power["weight"] = max(power["weight"], 0)
    return VotePower(**power)


def _key(run: Round, seat: Seat, holding: Holding, entry: ChatPass) -> str:
    giver = holding.giver or seat.id
    scope = {
        "game": "",
        "faction": run.faction(seat).name,
        "giver": giver,
        "gift": f"{giver}:{holding.since}",
    }
    return f"{entry.title}:{scope[entry.scope]}"


def _is_open(run: Round, entry: ChatPass) -> bool:
    return any(map(run.table.takes, entry.open))


def chats(run: Round) -> list[Chat]:
    """Each chat that has two members or more, or that takes a faction's orders."""
    passes: dict[str, dict[Seat, tuple[Holding, ChatPass]]] = {}
    for seat in run.seats:
        for holding in seat.holdings:
            role = run.role(holding)
            for entry in role.chats:
                if run.trait(seat, "cut_off") and Tag.CAPTIVE not in role.tags:
                    continue
                if run.is_active(seat, holding) and run.scene(seat, holding).holds(entry.when):
                    members = passes.setdefault(_key(run, seat, holding, entry), {})
                    if seat not in members or _is_open(run, entry):
                        members[seat] = (holding, entry)
    found = []
    for key, members in passes.items():
        entries = [entry for _, entry in members.values()]
        first, (holding, entry) = next(iter(members.items()))
        if len(members) > 1 or entry.orders:
            found.append(
                Chat(
                    key,
                    run.scene(first, holding).say(entry.title),
                    tuple(seat.id for seat in members),
                    tuple(s.id for s, (_, e) in members.items() if _is_open(run, e)),
                    {
                        s.id: run.scene(s, h).say(e.alias)
                        for s, (h, e) in members.items()
                        if e.alias
                    },
                    all(entry.listed and not entry.alias for entry in entries),
                    any(entry.orders for entry in entries),
                )
            )
    return found
