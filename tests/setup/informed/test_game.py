import copy
import random

import pytest

from modbot.setup.informed.game import InformedGame
from modbot.setup.informed.knowledge import SURE, Use
from modbot.setup.informed.trials import knack
from modbot.setup.presets import settings_of
from modbot.setup.simulation import simulate
from tests.tables import referee


class Masked(InformedGame):
    """Makes each decision twice, once with all the others' roles and results shuffled."""

    compared = 0

    def _twin(self, but=None):
        twin = copy.copy(self)
        twin.table, twin.thread = self.table.copy(), copy.deepcopy(self.thread)
        twin.minds = copy.deepcopy(self.minds)
        seats = [seat for seat in twin.table.seats.values() if seat.id != but]
        secrets = [(seat.faction, seat.holdings) for seat in seats]
        random.Random(self.table.tick).shuffle(secrets)
        for seat, secret in zip(seats, secrets, strict=True):
            seat.faction, seat.holdings = secret
        return twin

    def condemn(self):
        guess = InformedGame.condemn(self._twin())
        target = super().condemn()
        assert guess == target
        return target

    def narrow(self, run, power, pools):
        twin = self._twin(but=power.seat.id)
        twin.minds = {power.seat.id: twin.minds[power.seat.id]}
        guess = InformedGame.narrow(twin, twin.round(), power, pools)
        aimed = super().narrow(run, power, pools)
        assert [[seat.id for seat in pool] for pool in guess] == [
            [seat.id for seat in pool] for pool in aimed
        ]
        self.compared += 1
        return aimed


def played(rules, players, seed, kind=InformedGame):
    game = kind(rules, players, str(seed))
    game.play(settings_of(rules.setup))
    return game


@pytest.mark.parametrize(("setup", "players"), [("matrix6", 9), ("salem", 13)])
def test_no_decision_rests_on_another_players_role_or_results(setup, players):
    games = [played(referee(setup), players, seed, Masked) for seed in range(6)]
    assert all(game.table.over and game.compared for game in games)


def dealt(game, role):
    run = game.round()
    return {s.id for s in run.seats if any(role in held.name for held in s.holdings)}


def test_a_cop_knows_what_they_were_told_and_not_the_truth(cast):
    rules = cast("Town Cop", "3x Town Miller", "3x Mafia Godfather", "6x Town Vanilla")
    fooled = 0
    for seed in range(10):
        game = played(rules, 13, seed)
        (cop,) = dealt(game, "Cop")
        for seat, weight in game.minds[cop].role.findings.items():
            assert weight == (SURE if seat in dealt(game, "Miller") else -SURE)
            fooled += seat in dealt(game, "Miller") | dealt(game, "Godfather")
    assert fooled


def test_without_flips_the_thread_learns_no_side(cast):
    rules = cast("Town Doctor", "2x Mafia Goon", "6x Town Vanilla", more='flip = "none"')
    assert [played(rules, 9, seed).thread.proven for seed in range(5)] == [{}] * 5


def test_only_the_mafia_know_their_partners():
    game = played(referee("mountainous"), 9, 1)
    mafia = {seat.id for seat in game.table.seats.values() if seat.faction == "Mafia"}
    assert {key: mind.friends - {key} for key, mind in game.minds.items()} == {
        key: mafia - {key} if key in mafia else set() for key in game.table.seats
    }


@pytest.mark.parametrize(
    ("effects", "use"),
    [
        ('"protect"', Use.PROTECT),
        ('"block"', Use.BLOCK),
        ('"kill"', Use.KILL),
        ('{ do = "inspect", what = "side", test = "in Mafia" }', Use.CHECK),
    ],
)
def test_a_hosts_own_role_is_played_by_what_it_does(cast, effects, use):
    role = f'[roles.Owl]\ncard = "Hoot."\ntarget = "other"\neffects = {effects}'
    rules = cast("Town Owl", "Mafia Goon", "3x Town Vanilla", more=role)
    assert knack(rules.library, "Owl", "Owl", "").use is use


def test_a_cop_is_worth_much_to_informed_players():
    def town(setup):
        return simulate(referee(setup), 200, 1, play=InformedGame).wins["Town"] / 200

    assert town("mountainous") == pytest.approx(94 / 315, abs=0.07)
    assert town("cop9") > 94 / 315 + 0.08
