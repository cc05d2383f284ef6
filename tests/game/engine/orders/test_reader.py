"""Orders for roles with several abilities, where a careless reading would pick the wrong one."""

import pytest

from modbot.game.engine.ruling import Verdict
from tests.tables import Game

TRACKER = ("two-mafias", "Red Mafia Tracker")
DEALER = ("two-mafias", "Orange Mafia Drug Dealer")
FRAMER = ("two-mafias", "Orange Mafia Framer")
TAILOR = ("two-mafias", "Orange Mafia Tailor")
ARSONIST = ("salem", "Neutral Arsonist")
MAYOR = ("salem", "Town Mayor")
CYPHER = ("mafia-vii", "Independent Cypher")


def night_for(setup, role):
    others = dict.fromkeys(("Tam", "Uma", "Val"), Game(setup, {"Ann": role}).referee.setup.sample)
    game = Game(setup, {"Ann": role} | others)
    game.step("begin_day")
    game.step("begin_night")
    return game


def answers(game, text):
    return [str(reply.text) for reply in game.send("Ann", text).replies]


@pytest.mark.parametrize(
    ("cast", "text", "meant"),
    [
        (TRACKER, "tracker Tam, watch", "watch Tam"),
        (TRACKER, "tracker Tam (watch)", "watch Tam"),
        (TRACKER, "tracker Tam track", "track Tam"),
        (("two-mafias", "Red Mafia Associate"), "associate Tam, unprep", "unprep Tam"),
        (DEALER, "drug dealer Tam, suppress", "suppress Tam"),
        (DEALER, "drug Tam, prevent feedback.", "suppress Tam"),
        (DEALER, "drug dealer Tam, drug, You were healed", 'drug Tam, "You were healed"'),
        (DEALER, "drug Tam, Drug effects linger", 'drug Tam, "Drug effects linger"'),
        (FRAMER, "framer Tam, forge, Uma lied", 'forge Tam, "Uma lied"'),
        (FRAMER, "forge Tam, frame me not", 'forge Tam, "frame me not"'),
        (TAILOR, "tailor Tam, Tailor", "dress Tam, Tailor"),
        (TAILOR, "tailor Tam ???", "dress Tam, ???"),
        (("salem", "Town Fisherman"), "fish for a bulletproof vest", "fish vest"),
        (("draft", "Town Night 1 Tracker"), "N1 Tracker Tam", "track Tam"),
        (("draft", "Town 3-shot Fruit Vendor"), "give fruit to Tam", "sell Tam"),
    ],
)
def test_the_ability_that_was_meant_is_ordered(cast, text, meant):
    assert answers(night_for(*cast), text) == [f"Understood: {meant}."]


@pytest.mark.parametrize(
    ("cast", "text"),
    [(ARSONIST, "arsonist Qqq"), (MAYOR, "mayor Qqq"), (MAYOR, "mayor"), (CYPHER, "cypher Qqq")],
)
def test_a_slip_does_not_set_off_the_roles_other_ability(cast, text):
    (reply,) = night_for(*cast).send("Ann", text).replies
    assert reply.verdict is not Verdict.ACCEPTED


def test_naming_ones_role_after_an_order_is_no_second_order():
    assert answers(night_for(*MAYOR), "reveal as mayor") == ["Done: reveal."]


def test_a_blacksmith_who_holds_a_gun_gives_one_without_firing():
    game = night_for("two-mafias", "Town Blacksmith")
    game.step("give", game.id("Ann"), "gun")
    assert answers(game, "blacksmith gun Tam") == ["Understood: arm Tam, gun."]
    assert answers(game, "blacksmith shoot Tam")[0].startswith("Understood: shoot Tam.")
