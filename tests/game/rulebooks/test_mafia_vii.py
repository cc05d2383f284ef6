import re
from collections import Counter

import pytest

from modbot.setup import load_setup
from modbot.setup.simulation import simulate
from tests.tables import Game, referee

NAMES = "Al Cy Mer Dom Con Hal Ben Fay Sue Meg Hob Sly Vic Fin May Tor Mo Cal".split()  # noqa: SIM905
CAST = dict(zip(NAMES, load_setup("mafia-vii").lineups[0].cast, strict=True))
SEEDS = range(150)


def table(seed=1, target="Hob", only=NAMES):
    cast = CAST | {"Mer": f"Independent Mercenary({target})"}
    return Game("mafia-vii", {name: cast[name] for name in only}, seed)


def second_night(seed=1, **first):
    game = table(seed)
    game.night(**first)
    return game


def faction(game, name):
    return game.report([])["factions"][name]


@pytest.mark.parametrize(
    ("name", "form", "order", "result"),
    [
        ("Sue", "Prowler", "spy Meg", ["Medic"]),
        ("Meg", "Guard Dog", "save Al, Tor", None),
        ("Vic", "Rabid Attacker", "kill Tor", None),
        ("Mo", "Kidnapper", "climb Tor", None),
        ("Cal", "Bloodhound", "guess Tor, by the code", None),
    ],
)
def test_a_bitten_form_keeps_its_night_ability(name, form, order, result):
    game = second_night(Al=f"bite {name}")
    assert game.role(name) == f"Werewolves {form}"
    assert sorted(["Al", name]) in game.chats()
    assert game.night(**{name: order}).results.get(name) == result


def test_a_stray_loses_the_herbs_and_gains_a_secret_vote():
    game = second_night(Al="bite Hob")
    assert (game.power("Hob").weight, game.power("Hob").secret_weight) == (1, 1)
    assert "Hob" in game.night(Hob="herbalist Tor", refusals=True).refused


@pytest.mark.parametrize(("bite", "role"), [({}, "Mayor"), ({"Al": "bite May"}, "Prime")])
def test_the_mayor_and_the_prime_vote_twice_and_survive_a_lynch(bite, role):
    game = second_night(**bite)
    night = game.night(lynch="May")
    assert (night.day_deaths, game.power("May").secret_weight) == ([], 1)
    assert f"May is the {role}" in night.writeup


def test_a_snarler_still_looks_up_and_a_firework_wolf_still_warns():
    game = second_night(Al="bite Tor")
    assert game.night(day={"Tor": "tourist Al"}, Al="bite Fin", replies={"Al": "retreat"}).results[
        "Tor"
    ] == ["yes"]
    game.step("recast", game.id("Fin"), "Werewolves Firework Wolf")
    assert game.night(Dom="kill Fin", replies={"Dom": "retreat"}).deaths == []


@pytest.mark.parametrize("name", ["Dom", "Cy", "Mer"])
def test_a_bite_on_no_townsfolk_says_only_that_and_offers_another(name):
    night = table().night(Al=f"bite {name}")
    assert night.told("Al") == f"{name} is not Townsfolk."
    assert len(night.questions) == 1


@pytest.mark.parametrize(
    ("target", "orders"), [("Sly", {}), ("Tor", {"Hob": "cure Tor"}), ("Tor", {"Mo": "climb Tor"})]
)
def test_what_stops_a_bite(target, orders):
    game = table()
    assert not game.night(Al=f"bite {target}", **orders).questions
    assert faction(game, target) == "Townsfolk"


def test_the_medic_saves_two_from_death_but_not_from_a_bite():
    game = second_night()
    night = game.night(Meg="medic Tor, Meg", Dom="kill Tor", Vic="kill Meg", Al="bite Tor")
    assert (night.deaths, faction(game, "Tor")) == ([], "Werewolves")


def test_the_medic_saves_a_spy_who_stays_in():
    assert table().night(Meg="medic Sue", Dom="kill Sue").deaths == []


def test_an_alpha_killed_at_night_is_succeeded():
    game = second_night(Al="bite Tor")
    assert game.night(Sly="slayer Al").deaths == ["Al"]
    game.night(Tor="bite May")
    assert faction(game, "May") == "Werewolves"
    assert game.night(lynch="Tor").day_deaths == ["May", "Tor"]


def test_the_pack_wins_at_four_and_a_living_cypher_with_it():
    game = second_night(Al="bite Tor", Cy="kill Ben")
    game.night(Al="bite May")
    assert not game.table.over
    game.night(Al="bite Sue")
    assert (game.table.winning, game.winners) == (
        ("Werewolves",),
        ["Al", "Cy", "May", "Sue", "Tor"],
    )


def test_the_mafia_need_the_wolves_gone_and_the_townsfolk_both():
    game = table(only=["Al", "Dom", "Con", "Tor"])
    game.night()
    assert not game.table.over
    game.night(lynch="Al")
    assert game.winners == ["Con", "Dom"]
    game = table(only=["Al", "Dom", "Tor", "Sue", "Meg"])
    game.night(lynch="Dom")
    game.night(lynch="Al")
    assert game.table.winning == ("Townsfolk",)


def test_who_knows_whom():
    game = table()
    assert "The Slayer: Sly." in game.card("Al").knowledge
    assert "The Cryptanalyst: Cal." in game.card("Cy").knowledge
    assert "Your target: Hob (Herbalist)." in game.card("Mer").knowledge
    assert "Ben is the Mafia's Bankroller" in game.night().writeup


@pytest.mark.parametrize("order", ["Sly=slayer Al", "Vic=vigilante Al", "Cal=guess Al, a hunch"])
def test_three_roles_rest_on_the_first_night(order):
    name, text = order.split("=")
    assert name in table().night(refusals=True, **{name: text}).refused


def test_the_slayer_spares_whoever_is_no_werewolf():
    assert second_night().night(Sly="slayer Dom").deaths == []


def test_the_code_is_one_solvable_cipher_for_the_whole_game():
    game = table()
    first, second = (
        [int(number) for number in re.findall(r"\d+", game.night(Cy=order).writeup.split(":")[-1])]
        for order in ("cypher Ben", "cypher Tor")
    )
    times = (first[1] - first[0]) // (5 - 2)
    plus = first[0] - 2 * times
    assert "".join(chr(96 + (number - plus) // times) for number in second) == "tor"


def test_the_cypher_may_post_a_code_of_his_own():
    assert "night: {self} 1 2" in table().night(Cy=["cypher Tor", "code {self} 1 2"]).writeup


def test_a_climbing_cypher_neither_kills_nor_picks():
    game = second_night(Cy="cypher Tor")
    assert game.night(Cy="cypher May", Mo="climb Cy").deaths == []
    assert game.night().deaths == []


def test_the_cypher_is_mortal_only_once_the_cryptanalyst_is_dead():
    game = table()
    night = game.night(lynch="Cy", Dom="kill Cy")
    assert night.day_deaths + night.deaths == []
    assert game.night(lynch="Cal", Dom="kill Cy").deaths == ["Cy"]


@pytest.mark.parametrize(
    ("guess", "replies", "deaths"),
    [("Tor", {}, ["Cy"]), ("May", {}, ["Tor"]), ("Tor", {"host": "reject"}, ["Tor"])],
)
def test_a_right_and_reasoned_guess_catches_the_cypher(guess, replies, deaths):
    game = second_night(Cy="cypher Tor")
    assert game.night(Cal=f"cryptanalyst {guess}: it is 3x + 1", replies=replies).deaths == deaths


def test_a_guess_without_reasoning_is_refused():
    assert "reasoning" in second_night().night(Cal="cryptanalyst Cal", refusals=True).refused["Cal"]


def test_the_mercenary_wins_by_the_lynch_and_never_hunts_a_leader():
    game = table()
    game.night(lynch="Hob")
    assert game.winners == ["Mer"]
    targets = {Game("mafia-vii", CAST, seed).card("Mer").knowledge[0] for seed in SEEDS}
    assert len(targets) == 13
    assert not re.search("Alpha|Don|Cypher|Mayor", " ".join(targets))


@pytest.mark.parametrize(
    ("first", "second", "answer", "joins"),
    [
        ({}, {"Dom": "kill Hob"}, "", "Mafia"),
        ({}, {"Vic": "kill Hob"}, "", "Townsfolk"),
        ({"Al": "bite Hob"}, {"Sly": "slay Hob"}, "", "Townsfolk"),
        ({"Cy": "cypher Hob"}, {}, "I'll join the Mafia", "Mafia"),
        ({"Cy": "cypher Hob"}, {}, "town", "Townsfolk"),
        ({"Cy": "cypher Hob"}, {}, "new target", "Independent"),
    ],
)
def test_the_mercenarys_paths(first, second, answer, joins):
    game = second_night(**first)
    game.night(replies={"Mer": answer}, **second)
    assert faction(game, "Mer") == joins
    assert "Hob" not in " ".join(game.card("Mer").knowledge)


def test_the_don_shows_as_each_of_nine_roles_unless_climbing():
    seen = {table(seed).night(Sue="spy Dom").results["Sue"][0] for seed in range(60)}
    assert seen == {role.removeprefix("Townsfolk ") for role in list(CAST.values())[9:]}
    assert table().night(Sue="spy Dom", Mo="climb Dom").results == {"Sue": ["Don"]}


def test_the_consigliere_sees_wolves_and_inherits_the_disguise():
    game = second_night(Al="bite Tor")
    night = game.night(lynch="Dom", Con=["consigliere Tor", "kill May"], Sue="spy Con")
    assert (night.results["Con"], night.deaths) == (["Snarler"], ["May"])
    assert f"Townsfolk {night.results['Sue'][0]}" in CAST.values()


@pytest.mark.parametrize(
    ("name", "order", "dies"),
    [
        ("Al", "bite Hal", True),
        ("Meg", "medic Hal", True),
        ("Hob", "herbalist Hal", True),
        ("Sly", "slayer Hal", True),
        ("Mo", "mountaineer Hal", True),
        ("Cal", "guess Hal, by the code", False),
        ("Con", "consigliere Hal", False),
    ],
)
def test_the_hitman_kills_visitors(name, order, dies):
    night = second_night().night(day={"Tor": "tourist Hal"}, **{name: order})
    assert night.day_deaths + night.deaths == [name] * dies


def test_the_hitman_and_the_vigilante_fight_at_even_odds():
    losers = Counter(tuple(second_night(seed).night(Vic="kill Hal").deaths) for seed in SEEDS)
    assert set(losers) == {("Hal",), ("Vic",)}
    assert losers["Hal",] / len(SEEDS) == pytest.approx(1 / 2, abs=0.1)


@pytest.mark.parametrize(("lynch", "dies"), [("", "Hal"), ("Cal", "Cy")])
def test_the_cypher_beats_the_hitman_while_invincible(lynch, dies):
    assert second_night(Cy="cypher Hal").night(lynch=lynch).deaths == [dies]


def test_the_lynched_bankroller_kills_only_while_the_hitman_lives():
    assert table().night(lynch="Ben", replies={"Ben": "Sue"}).day_deaths == ["Ben", "Sue"]
    game = table()
    game.night(lynch="Hal")
    assert game.night(lynch="Ben", replies={"Ben": "Sue"}).day_deaths == ["Ben"]


def test_a_frame_lasts_one_night_and_is_told_to_nobody():
    game = table()
    night = game.night(day={"Fay": "frame Tor"}, Sue="spy Tor")
    assert (night.results, list(night.messages)) == ({"Sue": ["Framer"]}, ["Sue"])
    assert game.night(Sue="spy Tor").results == {"Sue": ["Tourist"]}


def test_the_firework_maker_spoils_the_frame_two_days_running():
    game = table()
    for _ in range(2):
        night = game.night(day={"Fin": "firework maker Fay", "Fay": "frame Tor"}, Sue="spy Tor")
        assert night.results == {"Sue": ["Tourist"]}
        assert sorted(night.messages) == ["Ben", "Con", "Dom", "Fay", "Hal", "Sue"]


def test_the_firework_makers_odds():
    nights = Counter(tuple(table(seed).night(Dom="kill Fin").deaths) for seed in range(300))
    odds = {deaths: count / 300 for deaths, count in nights.items()}
    assert odds == pytest.approx(
        {("Fin",): 1 / 2, ("Fin", "Hal"): 1 / 3, ("Hal",): 1 / 6}, abs=0.07
    )


def test_who_is_blown_up():
    def blown(cast, **order):
        return {n for seed in range(30) for n in table(seed, only=cast).night(**order).deaths}

    assert blown(NAMES, Al="bite Fin") == {"Al", "Fin"}
    assert blown(["Dom", "Con", "Fin", "Tor", "Sue"], Dom="kill Fin") == {"Con", "Dom", "Fin"}


def test_the_tourists_lookup_leaks_to_the_cypher():
    night = second_night(Al="bite May").night(day={"Tor": "tourist May"})
    assert night.results == {"Tor": ["yes"], "Cy": ["yes"]}
    assert table().night(day={"Tor": "tourist Dom"}).results["Tor"] == ["no"]


def test_a_climber_is_safe_and_idle_and_goes_only_once():
    game = table()
    night = game.night(Mo="climb Sue", Sue="spy Tor", Dom="kill Sue")
    assert (night.deaths, night.results) == ([], {"Sue": ["failed"]})
    game.night(Mo="climb Tor")
    assert "already" in game.night(Mo="climb Sue", refusals=True).refused["Mo"]


def test_the_mountaineer_stops_the_kill_only_by_taking_the_last_of_the_mafia():
    assert table().night(Mo="climb Dom", Dom="kill Tor").deaths == ["Tor"]
    assert table(only=["Dom", "Mo", "Tor"]).night(Mo="climb Dom", Dom="kill Tor").deaths == []


def test_the_alpha_bites_the_mountaineer_who_takes_him():
    game = table()
    game.night(Mo="climb Al", Al="bite Tor")
    assert (faction(game, "Mo"), faction(game, "Tor")) == ("Werewolves", "Townsfolk")


def test_simulated_games_end():
    assert simulate(referee("mafia-vii"), 10, 1).unfinished == 0


def test_the_mercenarys_card_does_not_show_that_the_target_was_bitten():
    assert second_night(Al="bite Hob").card("Mer").knowledge == ("Your target: Hob (Herbalist).",)


def test_the_medic_saves_the_firework_maker_from_the_blast():
    nights = [table(seed).night(Dom="kill Fin", Meg="save Fin") for seed in range(20)]
    assert {tuple(night.deaths) for night in nights} == {(), ("Hal",)}


def test_the_pack_is_told_who_its_new_alpha_is():
    game = second_night(Al="bite Tor")
    game.night(Al="bite May")
    night = game.night(Dom="kill Al")
    alpha, other = ("Tor", "May") if "Alpha" in game.role("Tor") else ("May", "Tor")
    assert night.told(other) == f"{alpha} now leads the pack."


def test_the_pack_is_told_who_has_joined():
    game = second_night(Al="bite Tor")
    night = game.night(Al="bite May")
    assert night.told("Al") == night.told("Tor") == "May has joined the pack."
    assert "joined the pack" not in night.told("May")


def test_a_mercenary_who_joins_the_mafia_is_introduced_and_has_only_its_goal():
    night = table().night(Dom="kill Hob")
    assert night.told("Dom") == "Mer, the Mercenary, has joined the Mafia."
    assert "the Mafia are half of the living" in night.told("Mer")
    assert "lynched" not in night.told("Mer")


@pytest.mark.parametrize("kills", [True, False])
def test_the_cypher_wins_only_after_a_kill(kills):
    game = table(only=["Al", "Cy", "Hob", "Tor", "May"])
    game.night(**({"Cy": "kill Tor"} if kills else {}))
    game.night()
    game.night(lynch="Al")
    assert "Hob" in game.winners
    assert ("Cy" in game.winners) == kills
