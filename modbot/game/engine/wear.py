"""A limited passive is used up in each phase in which one of its traits mattered."""

from collections.abc import Mapping
from typing import Any

from modbot.game.engine.round import Round
from modbot.game.engine.table import Deed, Seat


def wear_out(run: Round, seat: Seat) -> None:
    """A role with triggers that spend its charges says for itself when it is used."""
    for holding in seat.holdings:
        role = run.library.role(holding.name)
        if role.charges is None or not role.traits or any(t.spends for t in role.triggers):
            continue
        if run.is_active(seat, holding) and _mattered(run, seat, role.traits):
            holding.spend(run.table.tick)


def _mattered(run: Round, seat: Seat, traits: Mapping[str, Any]) -> bool:
    table = run.table
    deeds = [deed for deed in table.deeds if (deed.tick, deed.seat) == (table.tick, seat.id)]
    voters, targets = {voter for voter, _ in table.votes}, {target for _, target in table.votes}
    concerned = targets if "extra_needed" in traits.get("vote", ()) else voters
    return (
        ("kills_pierce" in traits and any(_is_kill(run, deed) for deed in deeds))
        or ("unseen" in traits and any(deed.visited for deed in deeds))
        or ("actions" in traits and len(deeds) > 1)
        or ("vote" in traits and table.phase == "day" and seat.id in concerned)
    )


def _is_kill(run: Round, deed: Deed) -> bool:
    return any(
        (ability.name, ability.nature) == (deed.ability, "destructive")
        for seat in run.seats
        for holding in seat.holdings
        if holding.id == deed.holding
        for ability in run.role(holding).abilities
    )
