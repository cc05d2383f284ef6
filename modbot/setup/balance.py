"""The rules of thumb for balance from Rota and Dante's guide, applied to one deal."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from modbot.game.engine.referee import Referee
from modbot.game.engine.round import Round
from modbot.game.engine.table import Seat
from modbot.game.roles.schema import Role
from modbot.game.rulebooks.worth import SHARE, points, telling


@dataclass(frozen=True)
class Strength:
    faction: str
    side: str
    members: int
    points: float
    kills: int


@dataclass(frozen=True)
class Balance:
    """Lengths are in phases."""

    roles: dict[str, int]
    factions: list[Strength]
    expected_length: float
    investigated_in: float | None
    parity_in: dict[str, int]
    warnings: list[str]


def suits(referee: Referee) -> bool:
    """The points were made for the guide's own games, in which nearly everyone has a role."""
    return referee.setup.rulebook == "glossary"


def _roles(run: Round, seat: Seat) -> list[Role]:
    """A role that has its own points stands for all that it includes."""
    priced = {held.id for held in seat.holdings if run.role(held).points is not None}
    own = [held for held in seat.holdings if held.origin in ("own", "condition")]
    return [run.role(held) for held in own if held.parent not in priced]


def _strengths(run: Round) -> list[Strength]:
    teams: dict[str, list[Seat]] = {}
    for seat in run.seats:
        teams.setdefault(run.faction(seat).name, []).append(seat)
    strengths = []
    for name, seats in teams.items():
        faction = run.faction(seats[0])
        roles = [role for seat in seats for role in _roles(run, seat)]
        roles += [role for role in map(run.library.role, faction.grants) if role.abilities]
        total = sum(points(run.setup, role, faction) for role in roles)
        kills = sum(role.nature == "destructive" and bool(role.abilities) for role in roles)
        strengths.append(Strength(name, faction.side, len(seats), total, kills))
    return sorted(strengths, key=lambda strength: (-strength.members, strength.faction))


def _checks_per_night(run: Round) -> float:
    """A Tracker and the like count as half a check, and so does a limited Cop."""
    return sum(
        (1 if telling(ability) else 0.5) / (2 if ability.shots else 1)
        for seat in run.seats
        if run.faction(seat).side == "town"
        for role in _roles(run, seat)
        for ability in role.abilities
        if ability.nature == "investigative"
    )


def _parity_in(town: int, rival: Strength) -> int:
    """Every day mislynches, and every kill of this faction hits the Town."""
    phases = 0
    while town > rival.members:
        town -= rival.kills if phases % 2 else 1
        phases += 1
    return phases


def _warnings(run: Round, balance: Balance, town: Strength) -> Iterator[str]:
    rivals = [strength for strength in balance.factions if strength.side == "anti-town"]
    if 2 * town.members < len(run.seats):
        yield "The Town is less than half of the players."
    if len(rivals) == 1 and not 2 <= (ratio := town.members / rivals[0].members) <= 3:
        yield f"There are {ratio:.1f} Town for each {rivals[0].faction}; aim for 2 to 3."
    for rival in rivals:
        if town.points and not SHARE[0] <= (share := rival.points / town.points) <= SHARE[1]:
            yield f"{rival.faction} has {share:.0%} of the Town's points; aim for 33% to 50%."
        if balance.parity_in[rival.faction] <= balance.expected_length / 2:
            yield f"{rival.faction} can match the Town within half of the expected length."
    if balance.investigated_in and balance.investigated_in < balance.expected_length:
        yield "The Town can investigate everyone before the expected end."
    natures = {
        role.nature
        for seat in run.seats
        if run.faction(seat).side == "town"
        for role in _roles(run, seat)
    }
    for nature in sorted({"investigative", "protective"} - natures):
        yield f"The Town has no {nature} role."
    for seat in run.seats:
        if sum(points(run.setup, role, run.faction(seat)) for role in _roles(run, seat)) < 0:
            yield f"{' '.join(role.name for role in _roles(run, seat))} is worse than no role."


def weigh(referee: Referee, players: int, seed: str) -> Balance:
    table = referee.deal({str(n): f"Player {n}" for n in range(1, players + 1)}, seed).table
    run = Round(referee.library, table)
    factions = _strengths(run)
    town = next((strength for strength in factions if strength.side == "town"), factions[0])
    checks = _checks_per_night(run)
    balance = Balance(
        dict(sorted(Counter(referee.roles(table).values()).items())),
        factions,
        1 + players / 2,
        2 * (players - 1) / checks if checks else None,
        {s.faction: _parity_in(town.members, s) for s in factions if s.side == "anti-town"},
        [],
    )
    balance.warnings.extend(dict.fromkeys(_warnings(run, balance, town)))
    return balance


def in_words(balance: Balance) -> Iterator[str]:
    yield f"\n  {'Faction':<20}{'Players':>8}{'Points':>8}  Matches the Town in"
    for team in balance.factions:
        parity = balance.parity_in.get(team.faction)
        pace = "" if parity is None else f"  {parity} phases"
        yield f"  {team.faction:<20}{team.members:>8}{team.points:>8g}{pace}"
    yield f"\n  Expected length: {balance.expected_length:g} phases"
    if balance.investigated_in:
        yield f"  The Town can investigate everyone in: {balance.investigated_in:.0f} phases"
    yield from (f"  Note: {warning}" for warning in balance.warnings)
