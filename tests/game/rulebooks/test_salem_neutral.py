from collections import Counter

import pytest

from modbot.game.engine.ruling import Votes
from tests.game.rulebooks.salem_tables import salem, second_night
from tests.tables import Game


class TestJester:
    def test_wins_by_a_lynch_and_takes_a_voter_that_night(self):
        game = salem(Ann="Neutral Jester")
        night = game.night("Ann", Ann="jester Tam")
        assert (night.flips["Ann"], night.killers["Tam"]) == ("Neutral", ["Ann"])
        assert (game.winners, game.table.over) == (["Ann"], False)
        assert "Ann" in game.night(Ann="haunt Uma", refusals=True).refused

    def test_reaches_only_voters(self):
        game = salem(Ann="Neutral Jester")
        game.step("begin_day")
        votes = Votes({game.id(name): game.id("Ann") for name in ("Tam", "Uma")})
        game.step("close_day", [game.id("Ann")], votes)
        assert "one of Tam and Uma" in str(game.step("end_day").notices[0].text)
        game.step("begin_night")
        assert "cannot target Val" in str(game.send("Ann", "haunt Val").replies[0].text)

    def test_has_nothing_while_alive_or_after_another_death(self):
        game = second_night(Ann="Neutral Jester")
        assert "Ann" in game.night(Ann="haunt Tam", Mo="kill Ann", refusals=True).refused
        assert "Ann" in game.night(Ann="haunt Tam", refusals=True).refused
        assert game.winners == []


class TestExecutioner:
    def dealt(self, seed=1):
        game = salem(seed, Ann="Neutral Executioner", Bob="Town Hunter")
        return game, game.card("Ann").knowledge[0].removeprefix("Your target: ").rstrip(".")

    def after_a_villager(self):
        return next(pair for pair in map(self.dealt, range(50)) if pair[1] == "Tam")[0]

    def test_the_target_is_anyone_else(self):
        targets = Counter(self.dealt(seed)[1] for seed in range(140))
        assert set(targets) == {"Gus", "Mo", "Tam", "Uma", "Val", "Wes", "Bob"}
        assert max(targets.values()) < 35

    def test_wins_by_the_lynch_and_stays_neutral(self):
        game = self.after_a_villager()
        game.night("Tam")
        assert (game.winners, game.table.over) == (["Ann"], False)
        assert game.role("Ann") == "Neutral Executioner"

    def test_becomes_a_villager_after_a_night_kill(self):
        game = self.after_a_villager()
        assert "Town Villager" in game.night(Bob="shoot Tam").told("Ann")
        assert (game.role("Ann"), game.winners) == ("Town Villager", [])

    def test_does_not_win_from_the_grave(self):
        game = self.after_a_villager()
        game.night(Bob="shoot Ann")
        game.night("Tam")
        assert game.winners == []


class TestSurvivor:
    def test_has_three_vests_and_attackers_learn_of_them(self):
        game = second_night(Ann="Neutral Survivor")
        for order in ("survivor", "vest", "wear my vest"):
            night = game.night(Ann=order, Mo="kill Ann")
            assert (night.deaths, night.told("Gus")) == ([], "Ann was immune to the attack.")
        assert game.night(Ann="vest", Mo="kill Ann", refusals=True).deaths == ["Ann"]

    def test_burns_in_a_vest(self):
        game = salem(Ann="Neutral Survivor", Bob="Neutral Arsonist")
        game.night(Ann="vest", Bob="douse Ann")
        assert game.night(Ann="vest", Bob="ignite").deaths == ["Ann"]


class TestAmnesiac:
    def test_takes_a_role_by_day_which_is_announced_without_a_name(self):
        game = salem(Ann="Neutral Amnesiac", Bob="Town Seer")
        assert "Ann" in game.night("Bob", Ann="remember Bob", refusals=True).refused
        night = game.night(day={"Ann": "amnesiac Bob"}, Ann="seer Mo")
        assert night.writeup == "An Amnesiac has remembered their role: Seer."
        assert (game.role("Ann"), night.results) == ("Town Seer", {"Ann": ["guilty"]})
        assert "Ann" in game.night(day={"Ann": "remember Bob"}, refusals=True).refused

    @pytest.mark.parametrize(
        ("role", "chat"), [("Mafia Spy", ["Ann", "Gus", "Mo"]), ("Mafia Turncoat", ["Gus", "Mo"])]
    )
    def test_joins_the_mafias_chat_as_the_role_would(self, role, chat):
        game = salem(Ann="Neutral Amnesiac", Bob=role)
        game.night("Bob")
        night = game.night(day={"Ann": "remember Bob"})
        assert (game.role("Ann"), game.chats()) == (role, [chat])
        assert bool(night.told("Gus")) == ("Ann" in chat)

    def test_cannot_name_the_living(self):
        night = salem(Ann="Neutral Amnesiac").night(day={"Ann": "remember Tam"}, refusals=True)
        assert "Ann" in night.refused


class TestWitch:
    @pytest.mark.parametrize("order", ["shoot Mo", "pass"])
    @pytest.mark.parametrize("victim", ["Tam", "Bob", "Ann"])
    def test_aims_an_action_whether_or_not_it_was_ordered(self, order, victim):
        game = salem(Ann="Neutral Witch", Bob="Town Hunter")
        night = game.night(Ann=f"witch Bob, {victim}", Bob=order)
        assert (night.killers, night.results) == ({victim: ["Bob"]}, {"Ann": ["Hunter"]})
        assert "controlled" in night.told("Bob")

    @pytest.mark.parametrize("puppet", ["Tam", "Mo"])
    def test_one_with_no_action_to_take_is_not_told(self, puppet):
        night = salem(Ann="Neutral Witch").night(Ann=f"control {puppet}, Uma")
        assert (list(night.messages), night.deaths) == (["Ann"], [])

    @pytest.mark.parametrize("puppet", ["Gus", "Mo"])
    @pytest.mark.parametrize("order", ["kill Tam", "pass"])
    def test_aims_the_mafias_kill(self, puppet, order):
        night = second_night(Ann="Neutral Witch").night(Ann=f"control {puppet}, Uma", Gus=order)
        assert night.killers == {"Uma": ["Mo"]}

    def test_a_partner_who_only_sent_the_kill_does_not_carry_it(self):
        game = second_night(Ann="Neutral Witch", Bob="Mafia Consigliere")
        night = game.night(Ann="control Bob, Ann", Bob="kill Tam")
        assert (night.deaths, night.results["Bob"]) == (["Tam"], ["Witch"])

    def test_cannot_be_blocked_but_her_puppet_can(self):
        game = salem(Ann="Neutral Witch", Bob="Town Hunter", Cy="Town Escort")
        assert game.night(Ann="control Bob, Tam", Cy="block Ann").deaths == ["Tam"]
        assert game.night(Ann="control Bob, Uma", Cy="block Bob").deaths == []

    def test_turns_the_escort_who_would_block_her(self):
        game = second_night(Ann="Neutral Witch", Cy="Town Escort")
        assert game.night(Ann="control Cy, Mo", Cy="block Ann", Mo="kill Tam").deaths == []

    def test_visits_only_her_puppet(self):
        game = salem(Ann="Neutral Witch", Bob="Town Tracker", Cy="Town Lookout")
        night = game.night(Ann="control Tam, Uma", Bob="track Ann", Cy="watch Tam")
        assert (night.results["Bob"], night.results["Cy"]) == (["Tam"], ["Ann"])


@pytest.mark.parametrize("role", ["Neutral Serial Killer", "Neutral Arsonist"])
def test_the_mafia_learn_that_a_lone_killer_is_immune(role):
    night = second_night(Ann=role, Bob="Mafia Turncoat").night(Mo="kill Ann")
    assert night.deaths == []
    assert night.messages == {key: ["Ann was immune to the attack."] for key in ("Mo", "Gus")}


class TestSerialKiller:
    @pytest.mark.parametrize(
        ("role", "deaths"),
        [
            ("Town Doctor", ["Bob"]),
            ("Town Escort", ["Bob", "Tam"]),
            ("Mafia Framer", ["Bob", "Tam"]),
            ("Town Lookout", ["Tam"]),
            ("Town Tracker", ["Tam"]),
            ("Mafia Spy", ["Tam"]),
            ("Town Investigator", ["Tam"]),
            ("Town Seer", ["Tam"]),
        ],
    )
    def test_kills_most_who_visit_his_target(self, role, deaths):
        game = salem(Ann="Neutral Serial Killer", Bob=role)
        assert game.night(Ann="kill Tam", Bob=f"{role.split()[1]} Tam").deaths == deaths

    def test_burns(self):
        game = salem(Ann="Neutral Serial Killer", Bob="Neutral Arsonist")
        game.night(Bob="douse Ann")
        assert game.night(Bob="ignite").deaths == ["Ann"]


class TestArsonist:
    def test_douses_in_sight_of_a_lookout_and_ignites_all_at_once(self):
        game = salem(Ann="Neutral Arsonist", Bob="Town Lookout")
        night = game.night(Ann="arsonist Gus", Bob="watch Gus")
        assert night.told("Gus") == "You have been doused in gas."
        assert night.results == {"Bob": ["Ann"]}
        game.night(Ann="arsonist douse Tam")
        assert game.night(Ann="arsonist ignite").deaths == ["Gus", "Tam"]

    def test_does_one_or_the_other(self):
        game = salem(Ann="Neutral Arsonist")
        assert game.night(Ann=["douse Tam", "ignite"]).deaths == []
        assert game.night(Ann="ignite").deaths == []


def master(game):
    """Who is drawn on the coming day."""
    notices = game.referee.begin_day(game.table).notices
    return next((game.name(n.seat) for n in notices if "Master" in n.text), None)


class TestAssassin:
    def contract(self, victim, cast=(), **actions):
        game = salem(Ann="Neutral Assassin", **dict(cast))
        return game.night(day={master(game): f"assassinate {victim}"}, **actions)

    def test_the_master_is_any_other_player_and_is_not_told_who_serves(self):
        games = [salem(seed, Ann="Neutral Assassin") for seed in range(120)]
        drawn = Counter(map(master, games))
        assert set(drawn) == {"Gus", "Mo", "Tam", "Uma", "Val", "Wes"}
        assert max(drawn.values()) < 35
        game, name = games[0], master(games[0])
        game.step("begin_day")
        assert "Ann" not in str(game.card(name))

    def test_kills_a_master_who_names_nobody_by_dusk(self):
        game = salem(Ann="Neutral Assassin")
        name = master(game)
        night = game.night(refusals=True, **{name: "assassinate Ann"})
        assert (night.killers, list(night.refused)) == ({name: ["Ann"]}, [name])

    def test_dies_when_named(self):
        assert self.contract("Ann").deaths == ["Ann"]

    def test_a_name_stands_though_the_master_is_lynched(self):
        game = salem(Ann="Neutral Assassin", Bob="Town Medium", Cy="Town Medium")
        name = master(game)
        victim = "Cy" if name == "Bob" else "Bob"
        assert game.night(name, day={name: f"assassinate {victim}"}).deaths == [victim]

    def test_a_lynched_victim_leaves_nothing_to_do(self):
        game = salem(Ann="Neutral Assassin")
        night = game.night("Tam", day={master(game): "assassinate Tam"})
        assert (night.deaths, "Assassin" in night.writeup) == ([], False)

    @pytest.mark.parametrize("role", ["Mafia Godfather", "Neutral Arsonist", "Neutral Survivor"])
    def test_breaks_night_immunity(self, role):
        order = "vest" if "Survivor" in role else "pass"
        assert self.contract("Bob", {"Bob": role}, Bob=order).killers == {"Bob": ["Ann"]}

    def test_heeds_neither_an_escort_nor_a_witch(self):
        cast = {"Bob": "Town Escort", "Cy": "Neutral Witch"}
        night = self.contract("Tam", cast, Bob="block Ann", Cy="control Ann, Uma")
        assert (night.deaths, night.results) == (["Tam"], {"Cy": ["Assassin"]})

    @pytest.mark.parametrize(("role", "order"), [("Town Knight", "pass"), ("Town Doctor", "Bob")])
    def test_is_named_after_a_failure(self, role, order):
        night = self.contract("Bob", {"Bob": role}, Bob=order)
        assert night.deaths == []
        assert "The Assassin is Ann." in night.writeup

    def test_dies_with_a_bodyguard(self):
        night = self.contract("Tam", {"Bob": "Town Bodyguard"}, Bob="guard Tam")
        assert night.deaths == ["Ann", "Bob"]

    def test_kills_the_serial_killer_who_kills_the_target(self):
        night = self.contract("Tam", {"Bob": "Neutral Serial Killer"}, Bob="kill Tam")
        assert night.killers == {"Bob": ["Ann"], "Tam": ["Bob"]}

    def test_wins_at_three_and_retires(self):
        game = salem(Ann="Neutral Assassin")
        for victim in ("Tam", "Uma", "Gus"):
            night = game.night(day={master(game): f"assassinate {victim}"})
        assert "has won" in night.writeup
        assert (game.winners, game.table.over, master(game)) == (["Ann"], False, None)
        game.night("Mo")
        assert game.table.winning == ("Town",)

    def test_left_alone_too_soon_ends_the_game_without_a_winner(self):
        game = Game("salem", {"Ann": "Neutral Assassin", "Tam": "Town Villager"})
        game.night()
        assert (game.table.over, game.winners) == (True, [])


@pytest.mark.parametrize(
    ("answer", "order", "deaths"),
    [
        ("jester Tam", [], ["Tam"]),
        ("Tam", "haunt Uma", ["Uma"]),
        ("kill Tam", "cancel", []),
        ("pass", [], []),
    ],
)
def test_the_jesters_answer_stands_as_that_nights_order(answer, order, deaths):
    night = salem(Ann="Neutral Jester").night(lynch="Ann", replies={"Ann": answer}, Ann=order)
    assert (night.day_deaths, night.deaths) == (["Ann"], deaths)


def test_a_jester_saved_by_a_veto_takes_no_revenge():
    game = salem(Ann="Neutral Jester", Bob="Town Mayor")
    night = game.night(lynch="Ann", replies={"Ann": "Tam"}, day={"Bob": "veto the lynch"})
    assert (night.day_deaths, night.deaths) == ([], [])


def test_a_revived_victim_is_not_safe_from_the_serial_killer():
    game = salem(Ann="Neutral Serial Killer", Bob="Town Escort", Cy="Town Retributionist")
    game.night(Ann="kill Bob")
    game.night(Cy="revive Bob")
    assert game.night(Ann="kill Tam", Bob="distract Tam").deaths == ["Bob", "Tam"]


def test_an_amnesiac_who_revives_the_mafia_alone_does_its_killing_as_a_mafioso():
    game = salem(Ann="Neutral Amnesiac", Bob="Neutral Serial Killer")
    game.night(lynch="Gus")
    game.night(lynch="Mo")
    game.night(day={"Ann": "remember Gus"})
    assert game.role("Ann") == "Mafia Mafioso"
