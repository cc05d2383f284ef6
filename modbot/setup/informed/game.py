"""A simulated game in which each player is told what a real one would be."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import count

from modbot.game.engine import dealing
from modbot.game.engine.orders import legality
from modbot.game.engine.orders.legality import Power
from modbot.game.engine.referee import Referee
from modbot.game.engine.round import Round
from modbot.game.engine.table import Holding, Seat
from modbot.game.ids import SeatId
from modbot.game.roles.library import Library
from modbot.game.roles.schema import Ability, Role, Setup
from modbot.game.roles.tags import Tag
from modbot.setup.informed import tactics
from modbot.setup.informed.knowledge import (
    HINT,
    SURE,
    CommonKnowledge,
    Mind,
    Published,
    RoleClaim,
    Use,
)
from modbot.setup.informed.trials import Knack, Result, knack
from modbot.setup.simulation import SimulatedGame
from parsers.errors import InputError

_PLAYER = re.compile(r"Player (\d+)")
_CRUMBS = 0.5
"""How often the dead have left their results in their posts, to be found after the flip."""
_USUAL_CLAIMS = ("Cop", "Doctor", "Tracker")
_USUAL_ENEMIES = 1 / 4


def _knack(library: Library, role: Role, ability: Ability) -> Knack:
    return knack(library, role.base, ability.name, ability.nature) if ability.targets else Knack()


def _claim(library: Library, roles: Sequence[Role]) -> RoleClaim | None:
    shown = [role for role in roles if not role.hidden and Tag.VANILLA not in role.tags]
    uses = {_knack(library, role, ability).use for role in shown for ability in role.abilities}
    return RoleClaim(shown[0].base, frozenset(uses)) if shown else None


def _is_town(library: Library, slot: str) -> bool:
    return library.faction(library.casting(slot).faction.name).side == "town"


def _town_claims(library: Library, slots: Sequence[str]) -> Iterator[RoleClaim]:
    for slot in slots:
        with suppress(InputError):
            claim = _claim(library, [library.role(r.name) for r in library.casting(slot).roles])
            if claim and _is_town(library, slot):
                yield claim


def _role_of(setup: Setup, slot: str) -> str:
    return setup.characters[slot].role if slot in setup.characters else slot


@lru_cache(maxsize=32)
def _published(library: Library, players: int) -> Published:
    """What the opening post says of the setup. A closed one is taken to be of the usual kind."""
    setup = library.setup
    casts = [
        [_role_of(setup, slot) for slot in dealing.spelled_out([*lineup.cast, *line])]
        for lineup in setup.lineups
        if players in dealing.sizes(lineup)
        for line in dealing.lines(lineup)
    ]
    drawn = setup.dealer or setup.deck or any("@" in slot for cast in casts for slot in cast)
    if setup.reveal == "closed" or drawn:
        town = library.casting(setup.sample).faction.name
        usual = [f"{town} {role}" for role in _USUAL_CLAIMS]
        return Published(list(_town_claims(library, usual)), [], round(players * _USUAL_ENEMIES))
    claims = [list(_town_claims(library, cast)) for cast in casts]
    claimable = {claim.role: claim for cast in claims for claim in cast}
    counts = [Counter(claim.role for claim in cast) for cast in claims]
    enemies = max(sum(not _is_town(library, slot) for slot in cast) for cast in casts)
    listed = setup.reveal == "open" or casts[1:]
    return Published(list(claimable.values()), counts if listed else [], enemies)


def _own(run: Round, seat: Seat) -> list[Holding]:
    return [held for held in seat.holdings if held.origin in ("own", "faction")]


def read_card(run: Round, seat: Seat) -> Mind:
    """A card that only one side can hold vouches for the players whom it names."""
    faction = run.library.faction(run.trait(seat, "believes") or seat.faction)
    friends = frozenset(
        friend
        for held in _own(run, seat)
        if (held.origin == "faction" or run.role(held).factions) and run.is_active(seat, held)
        for line in run.role(held).knows
        if "bond" not in line and "note" not in line
        for friend in _PLAYER.findall(str(run.scene(seat, held).say(line)))
    )
    role = _claim(run.library, [run.role(h) for h in _own(run, seat) if h.origin == "own"])
    if role:
        role.findings |= dict.fromkeys(friends, -SURE)
    return Mind(seat.id, faction.side == "town", role, friends)


class InformedGame(SimulatedGame):
    def __init__(self, referee: Referee, players: int, seed: str) -> None:
        super().__init__(referee, players, seed)
        self.thread = CommonKnowledge(self.table.living, _published(self.library, players))
        self.minds: dict[SeatId, Mind] = {}
        self._cards: dict[SeatId, tuple[object, ...]] = {}
        self._asked: dict[SeatId, tuple[Knack, SeatId]] = {}
        """The ability that each seat last aimed, and at whom."""

    def _side_in(self, text: str) -> bool | None:
        """Whether the faction that a public line names is the Town."""
        factions = self.library.setup.factions
        named = [name for name in factions if re.search(rf"\b{re.escape(name)}\b", text)]
        return factions[named[0]].side == "town" if len(named) == 1 else None

    def observe(self, run: Round) -> None:
        thread = self.thread
        thread.living, thread.day = run.table.living, run.table.number
        for death in run.deaths:
            flip = str(death.flip or "")
            if (town := self._side_in(flip)) is not None:
                thread.proven[death.seat] = town
            role = self.minds[death.seat].role if town else None
            if role and role.role in flip and death.seat not in thread.claims:
                crumbed = self.whim.happens(_CRUMBS, death.seat, "crumbs")
                self._say(death.seat, role if crumbed else RoleClaim(role.role))
        for line in map(str, run.announcements):
            named = _PLAYER.findall(line)
            if len(named) == 1 and (town := self._side_in(line)) is not None:
                thread.proven[named[0]] = town
        for seat in run.living:
            card = (seat.faction, *(held.id for held in _own(run, seat) if held.until is None))
            if self._cards.get(seat.id) != card:
                self._cards[seat.id], old = card, self.minds.get(seat.id)
                new = self.minds[seat.id] = read_card(run, seat)
                if old and old.role and new.role:
                    new.role.findings |= old.role.findings
        if run.table.closed:
            self._read_results(run)

    def _guilt_of_role(self, name: str) -> float:
        """What it means to find a role that only one side may hold."""
        setup = self.library.setup
        allowed = setup.roles[name].factions if name in setup.roles else ()
        towns = {setup.factions[key].side == "town" for key in allowed if key in setup.factions}
        return 0 if len(towns) != 1 else -SURE if True in towns else SURE

    def _findings(
        self, tried: Knack, target: SeatId, told: Result, slain: set[SeatId]
    ) -> dict[SeatId, float]:
        """What a player makes of their result, and of who has been killed."""
        named = _PLAYER.findall(" ".join(told))
        alibi = -SURE if self.thread.enemies_left == 1 else -HINT
        match tried.use:
            case Use.CHECK if tried.names_role and told:
                return {target: self._guilt_of_role(told[0])}
            case Use.CHECK if told == tried.guilty:
                return {target: SURE if tried.damning else HINT}
            case Use.CHECK if told == tried.innocent:
                return {target: -SURE}
            case Use.TRACK if slain.intersection(named):
                return {target: SURE}
            case Use.TRACK if slain and told == tried.innocent:
                return {target: alibi}
            case Use.WATCH if target in slain:
                return dict.fromkeys(named, SURE if len(named) == 1 else HINT)
            case Use.BLOCK if self.table.phase == "night":
                return {target: alibi if slain else SURE}
        return {}

    def _read_results(self, run: Round) -> None:
        slain = {death.seat for death in run.deaths if death.manner != "lynch"}
        for seat, (tried, target) in self._asked.items():
            role = self.minds[seat].role
            if role is None:
                continue
            told = tuple(value for n in run.notices if n.seat == seat for value in n.values)
            role.findings |= self._findings(tried, target, told, slain)
        self._asked.clear()

    def narrow(self, run: Round, power: Power, pools: list[Sequence[Seat]]) -> list[Sequence[Seat]]:
        mind = self.minds.get(power.seat.id)
        if mind is None or not pools or power.ability.targets[0] == "self":
            return pools
        use = _knack(self.library, run.role(power.holding), power.ability).use
        seats = [[seat.id for seat in pool] for pool in pools]
        seats[0] = tactics.aim(use, mind, self.thread, seats[0], self.whim, self.table.tick)
        if use is Use.CHECK and seats[1:]:
            seats[1] = tactics.yardstick(mind, self.thread, seats[1])[:1]
            seats[0] = [seat for seat in seats[0] if seat not in seats[1]]
        return [[run.table.seats[key] for key in keys] for keys in seats]

    def order(self, run: Round) -> None:
        super().order(run)
        for order in run.table.orders:
            if (
                order.targets
                and order.seat in self.minds
                and (power := legality.power_of(run, order))
            ):
                tried = _knack(self.library, run.role(power.holding), power.ability)
                if tried.use is not Use.OTHER:
                    self._asked[order.seat] = tried, order.targets[0]

    def _say(self, seat: SeatId, claim: RoleClaim, cornered: int | None = None) -> None:
        if earlier := self.thread.claims.get(seat):
            cornered = earlier.cornered
        self.thread.claims[seat] = RoleClaim(claim.role, claim.uses, dict(claim.findings), cornered)

    def _hear_claims(self, wagon: SeatId | None = None) -> bool:
        """True if anybody claimed who had not before."""
        before = len(self.thread.claims)
        for seat in self.thread.living:
            mind = self.minds[seat]
            claim = tactics.free_claim(mind, self.thread, wagon)
            if wagon and not claim:
                claim = tactics.counter_claim(mind, self.thread, wagon, self.whim)
            if claim:
                self._say(seat, claim)
        return len(self.thread.claims) > before

    def condemn(self) -> SeatId:
        thread, why = self.thread, (self.table.tick, self.table.vote_number)
        self._hear_claims()
        for wagons in count(1):
            target = tactics.wagon(thread, self.whim, *why, wagons)
            if claim := tactics.defence(self.minds[target], thread, self.whim, *why):
                self._say(target, claim, thread.day)
            news = self._hear_claims(target) or claim
            if not (news and tactics.gets_a_hearing(wagons, self.whim, *why)):
                break
        return target
