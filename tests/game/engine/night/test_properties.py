"""Random casts and orders, under each of the three ways of ordering a night."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from modbot.game.engine.ruling import Verdict, Votes
from modbot.game.engine.table import Table
from modbot.setup import freeze, load_setup, referee_for, thaw
from tests.tables import Game, referee

MEDDLERS = ["Bus Driver", "Redirector", "Roleblocker", "Cop", "Doctor", "Tracker", "Watcher"]
POOLS = {
    "normal": [f"Town {role}" for role in (*MEDDLERS, "Jailkeeper", "Commuter", "Bodyguard")]
    + ["Town Vigilante", "Town Hider", "Town Rolestopper", "Serial Killer"],
    "glossary": [f"Town {role}" for role in (*MEDDLERS, "Magnet", "Cab Driver", "Mirror", "Nexus")]
    + ["Mafia Hitman", "Serial Killer", "Town Bomb", "Town Guardian", "Town Lightning Rod"],
    "two-mafias": [f"Town {role}" for role in ("Bus Driver", "Escort", "Doctor", "Vigilante")]
    + ["Town Lookout", "Town Sheriff", "Town Detective"],
}
quick = settings(max_examples=25, deadline=None, derandomize=True, database=None)


def night_of(rulebook, seed, shuffle):
    draw = random.Random(seed)
    game = Game(rulebook, {f"P{n}": draw.choice(POOLS[rulebook]) for n in "ABCDEFGHI"}, seed)
    game.step("begin_day")
    game.step("begin_night")
    orders = [
        (seat, text)
        for seat in game.table.living
        for _, text in game.referee.random_orders(game.table, seat, str(seed))
    ]
    random.Random(shuffle).shuffle(orders)
    for seat, text in orders:
        assert game.step("submit", seat, text).replies[0].verdict is Verdict.ACCEPTED
    standing = len(game.table.orders)
    ruling = game.step("end_night")
    assert len(ruling.log) >= standing
    return ruling.deaths, ruling.notices, ruling.log, ruling.announcements


@pytest.mark.parametrize("rulebook", POOLS)
@quick
@given(seed=st.integers(0, 10**6), shuffle=st.integers(1, 10**6))
def test_a_night_ends_the_same_for_a_seed_in_whatever_order_it_was_sent(rulebook, seed, shuffle):
    assert night_of(rulebook, seed, 0) == night_of(rulebook, seed, shuffle)


def test_a_ring_of_blockers_ends():
    names = [f"P{letter}" for letter in "ABCDEFGHIJKL"]
    game = Game("normal", dict.fromkeys(names, "Town Roleblocker"))
    night = game.night(**{name: f"block {names[n - 1]}" for n, name in enumerate(names)})
    assert len(night.log) == len(names)


def test_a_crowd_of_bus_drivers_on_one_pair_ends():
    drivers = [f"Driver{letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
    cast = {"Ann": "Town Cop", "Bob": "Town Cop", "Hal": "Mafia Hitman"}
    game = Game("glossary", cast | dict.fromkeys(drivers, "Town Bus Driver"))
    night = game.night(Hal="hitman Ann", **dict.fromkeys(drivers, "bus driver Ann, Bob"))
    assert night.deaths == ["Bob"]


@pytest.mark.parametrize(
    "name", ["normal", "draft", "salem", "two-mafias", "mafia-vii", "glossary"]
)
def test_a_game_played_through_json_and_typed_orders_is_the_same_game(name):
    """Every step is run twice: on the table, and on a stored copy under a stored setup."""
    first = referee(name)
    second = referee_for(thaw(json.loads(json.dumps(freeze(load_setup(name))))))
    size = min(first.table_sizes(), key=lambda size: abs(size - 13))
    table = first.deal({f"s{n}": f"Player{chr(65 + n)}" for n in range(size)}, "7").table

    def step(method, *arguments):
        nonlocal table
        before = json.dumps(table.to_json(), sort_keys=True)
        ruling = getattr(first, method)(table, *arguments)
        again = getattr(second, method)(Table.from_json(json.loads(before)), *arguments)
        assert json.dumps(table.to_json(), sort_keys=True) == before
        assert (again.table.to_json(), again.log) == (ruling.table.to_json(), ruling.log)
        table = ruling.table
        return ruling

    def everyone_orders():
        for seat in table.seats:
            for channel, text in first.random_orders(table, seat, "1")[:1]:
                assert step("submit", seat, text, channel).replies[0].verdict is Verdict.ACCEPTED

    for _ in range(2):
        step("begin_day")
        everyone_orders()
        step("close_day", table.living[:1], Votes())
        step("end_day")
        step("begin_night")
        everyone_orders()
        step("close_night")
        everyone_orders()
        step("end_night")


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(
    st.lists(
        st.sampled_from(["swap", "kill", "Ann", "me", ",", "else", "and", "\n", "cancel", "{self}"])
        | st.text(max_size=6),
        max_size=8,
    )
)
def test_no_message_changes_the_table_without_saying_so(words):
    game = Game("normal", {"Ann": "Mafia Bus Driver", "Bob": "Town Cop", "Cy": "Town Cop"})
    game.step("begin_night")
    before = game.table
    ruling = game.send("Ann", " ".join(words))
    accepted = any(reply.verdict is Verdict.ACCEPTED for reply in ruling.replies)
    assert accepted == (ruling.table is not before)
