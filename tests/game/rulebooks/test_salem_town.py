import pytest

from modbot.game.engine.ruling import Channel, Verdict, Votes
from tests.game.rulebooks.salem_tables import salem, second_night, share


def test_a_villager_has_no_orders():
    assert salem().card("Tam").orders == ()


class TestTrapper:
    def trapped(self, **cast):
        game = salem(Ann="Town Trapper", **cast)
        game.night(Ann="trapper Tam")
        return game

    def test_cannot_trap_their_own_home(self):
        assert "Ann" in salem(Ann="Town Trapper").night(Ann="trap Ann", refusals=True).refused

    def test_a_trap_does_nothing_on_the_night_it_is_set(self):
        night = second_night(Ann="Town Trapper").night(Ann="trap Tam", Mo="kill Tam")
        assert night.deaths == ["Tam"]

    def test_kills_an_attacker_and_stops_the_attack(self):
        night = self.trapped().night(Mo="kill Tam")
        assert night.killers == {"Mo": ["Ann"]}

    @pytest.mark.parametrize("role", ["Neutral Serial Killer", "Neutral Arsonist", "Town Hunter"])
    def test_kills_every_killing_role(self, role):
        night = self.trapped(Bob=role).night(Bob=f"{role.partition(' ')[2]} Tam")
        assert night.deaths == ["Bob"]
        assert not night.told("Tam")

    def test_announces_the_role_of_a_harmless_visitor(self):
        night = self.trapped(Bob="Town Tracker").night(Bob="track Tam")
        assert "Bob sprang a trap in the night. Their role is: Tracker." in night.writeup
        assert (night.deaths, night.results) == ([], {"Bob": ["nothing"]})

    def test_only_the_earliest_order_springs_it(self):
        early = self.trapped(Bob="Town Lookout").night(Bob="watch Tam", Mo="kill Tam")
        late = self.trapped(Bob="Town Lookout").night(Mo="kill Tam", Bob="watch Tam")
        assert (early.deaths, late.deaths) == (["Tam"], ["Mo"])
        assert "Lookout" not in late.writeup

    def test_waits_for_a_visitor_and_then_must_be_rebuilt(self):
        game = self.trapped(Bob="Town Lookout", Cy="Town Seer")
        assert "trap" not in game.night(Cy="seer Tam").writeup
        assert "must build another" in game.night(Bob="watch Tam").told("Ann")
        assert game.night(Mo="kill Tam").deaths == ["Tam"]

    def test_moving_it_takes_a_night(self):
        game = self.trapped()
        assert game.night(Ann="trap Uma", Mo="kill Tam").deaths == ["Tam"]
        assert game.night(Mo="kill Uma").deaths == ["Mo"]

    def test_naming_the_same_home_again_leaves_it_armed(self):
        assert self.trapped().night(Ann="trap Tam", Mo="kill Tam").deaths == ["Mo"]

    def test_a_healed_attacker_goes_on(self):
        night = self.trapped(Bob="Town Doctor").night(Mo="kill Tam", Bob="heal Mo")
        assert night.deaths == ["Tam"]


class TestHunter:
    def test_has_three_shots_and_may_pass(self):
        game = salem(Ann="Town Hunter")
        assert game.night(Ann="pass").deaths == []
        for victim in ("Tam", "Uma", "Val"):
            assert game.night(Ann=f"hunter {victim}").deaths == [victim]
        assert "Ann" in game.night(Ann="hunter Wes", refusals=True).refused

    @pytest.mark.parametrize(
        ("role", "dies"),
        [("Neutral Serial Killer", True), ("Neutral Arsonist", True), ("Mafia Godfather", False)],
    )
    def test_against_night_immunity(self, role, dies):
        assert salem(Ann="Town Hunter", Bob=role).night(Ann="shoot Bob").deaths == ["Bob"] * dies


class TestMayor:
    @pytest.mark.parametrize("order", ["veto", "mayor veto", "veto Tam", "mayor Tam"])
    def test_vetoes_once_and_stays_unknown(self, order):
        game = salem(Ann="Town Mayor")
        night = game.night("Tam", day={"Ann": order})
        assert night.day_deaths == []
        assert "Ann" not in night.writeup
        assert game.night("Tam", day={"Ann": order}, refusals=True).day_deaths == ["Tam"]

    @pytest.mark.parametrize("answer", ["veto", "yes", "I veto the lynch"])
    def test_saving_themselves_reveals_them_but_adds_no_votes(self, answer):
        game = salem(Ann="Town Mayor")
        night = game.night("Ann", replies={"Ann": answer})
        assert night.day_deaths == []
        assert "Ann is the Mayor" in night.writeup
        assert game.power("Ann").weight == 1

    def test_is_asked_in_twilight(self):
        game = salem(Ann="Town Mayor")
        game.step("begin_day")
        (question,) = game.step("close_day", [game.id("Tam")], Votes()).questions
        assert (question.seat, question.default) == (game.id("Ann"), "no")
        game.send("Ann", "veto")
        assert not game.step("end_day").deaths

    def test_a_veto_that_meets_no_lynch_is_kept(self):
        game = salem(Ann="Town Mayor")
        assert game.night("Uma", day={"Ann": "veto Tam"}).day_deaths == ["Uma"]
        assert game.night("Tam", day={"Ann": "veto"}).day_deaths == []

    @pytest.mark.parametrize("order", ["reveal", "mayor reveal"])
    def test_revealing_triples_the_vote_and_vetoes_nothing(self, order):
        game = salem(Ann="Town Mayor")
        night = game.night("Tam", day={"Ann": order})
        assert "Ann is the Mayor" in night.writeup
        assert (night.day_deaths, game.power("Ann").weight) == (["Tam"], 3)

    def test_may_reveal_at_night(self):
        game = salem(Ann="Town Mayor")
        game.night(Ann="reveal")
        assert game.power("Ann").weight == 3


class TestDoctor:
    def test_a_save_is_announced_without_names(self):
        night = second_night(Ann="Town Doctor").night(Ann="heal Tam", Mo="kill Tam")
        assert night.writeup == "A player was attacked, and saved by the Doctor."

    def test_heals_themselves_once(self):
        game = second_night(Ann="Town Doctor")
        assert game.night(Ann="heal me", Mo="kill Ann").deaths == []
        game.night(Ann="heal Tam")
        assert "only once" in game.night(Ann="heal Ann", refusals=True).refused["Ann"]

    def test_may_return_to_a_patient_after_a_night(self):
        game = salem(Ann="Town Doctor")
        game.night(Ann="heal Tam")
        assert "Ann" in game.night(Ann="heal Tam", refusals=True).refused
        assert game.night(Ann="heal Tam", Mo="kill Tam").deaths == []

    def test_saves_from_fire_but_not_from_a_lynch(self):
        game = salem(Ann="Town Doctor", Bob="Neutral Arsonist")
        game.night(Bob="douse Tam")
        assert game.night(Ann="heal Tam", Bob="ignite").deaths == []
        assert game.night("Tam").day_deaths == ["Tam"]


class TestKnight:
    @pytest.mark.parametrize("first", [{"lynch": "Ann"}, {"Mo": "kill Ann"}])
    @pytest.mark.parametrize("second", [{"lynch": "Ann"}, {"Mo": "kill Ann"}])
    def test_is_revealed_by_one_blow_and_killed_by_two(self, first, second):
        game = second_night(Ann="Town Knight")
        assert "Ann is the Knight" in game.night(**first).writeup
        assert "Ann" in game.alive
        game.night(**second)
        assert "Ann" not in game.alive

    def test_two_attacks_in_one_night_kill(self):
        game = second_night(Ann="Town Knight", Bob="Town Hunter")
        assert game.night(Mo="kill Ann", Bob="shoot Ann").deaths == ["Ann"]

    def test_a_heal_spares_the_first_life(self):
        game = second_night(Ann="Town Knight", Bob="Town Doctor")
        assert "Knight" not in game.night(Mo="kill Ann", Bob="heal Ann").writeup


@pytest.mark.parametrize("role", ["Town Escort", "Mafia Consort"])
class TestEscortAndConsort:
    def test_stops_a_doctor(self, role):
        game = second_night(Ann=role, Bob="Town Doctor")
        assert game.night(Ann="block Bob", Bob="heal Tam", Mo="kill Tam").deaths == ["Tam"]

    def test_stops_the_mafioso_but_not_twice_running(self, role):
        game = second_night(Ann=role)
        assert game.night(Ann="distract Mo", Gus="kill Tam").deaths == []
        night = game.night(Ann="distract Mo", Gus="kill Tam", refusals=True)
        assert (night.deaths, list(night.refused)) == (["Tam"], ["Ann"])

    def test_cannot_distract_the_seer(self, role):
        night = salem(Ann=role, Bob="Town Seer").night(Ann="block Bob", Bob="seer Mo")
        assert night.results == {"Bob": ["guilty"]}

    @pytest.mark.parametrize("order", ["kill Tam", "pass"])
    def test_dies_in_the_serial_killers_home(self, role, order):
        night = salem(Ann=role, Bob="Neutral Serial Killer").night(Ann="block Bob", Bob=order)
        assert night.killers == {"Ann": ["Bob"]}
        assert "Ann called at the home of Bob" in night.writeup


def test_the_retributionist_revives_once():
    game = salem(Ann="Town Retributionist", Bob="Town Seer")
    assert "Ann" in game.night("Bob", Ann="revive Tam", refusals=True).refused
    assert "Bob is back" in game.night("Tam", Ann="retributionist Bob").writeup
    night = game.night(Ann="revive Tam", Bob="seer Mo", refusals=True)
    assert (list(night.refused), night.results) == (["Ann"], {"Bob": ["guilty"]})


class TestBodyguard:
    @pytest.mark.parametrize(
        ("order", "deaths"), [("pass", ["Ann", "Mo"]), ("heal Ann", ["Mo"]), ("heal Mo", ["Ann"])]
    )
    def test_both_die_unless_healed(self, order, deaths):
        game = second_night(Ann="Town Bodyguard", Bob="Town Doctor")
        assert game.night(Ann="guard Tam", Mo="kill Tam", Bob=order).deaths == deaths

    def test_guards_any_side(self):
        game = salem(Ann="Town Bodyguard", Bob="Town Hunter")
        night = game.night(Ann="guard Mo", Bob="shoot Mo")
        assert night.killers == {"Ann": ["Bob"], "Bob": ["Ann"]}

    def test_stops_neither_a_block_nor_a_dousing(self):
        game = salem(
            Ann="Town Bodyguard", Bob="Town Tracker", Cy="Town Escort", Dee="Neutral Arsonist"
        )
        night = game.night(Ann="guard Bob", Bob="track Mo", Cy="block Bob", Dee="douse Bob")
        assert (night.deaths, night.results) == ([], {"Bob": ["failed"]})
        assert game.night(Ann="guard Bob", Dee="ignite").deaths == ["Bob"]

    def test_the_serial_killer_survives_the_fight(self):
        game = salem(Ann="Town Bodyguard", Bob="Neutral Serial Killer")
        assert game.night(Ann="guard Tam", Bob="kill Tam").killers == {"Ann": ["Bob"]}


class TestFisherman:
    @pytest.mark.parametrize(
        ("item", "odds"), [("syringe", 1 / 3), ("vest", 1 / 2), ("gun", 1 / 4)]
    )
    def test_odds(self, item, odds):
        def caught(seed):
            game = salem(seed, Ann="Town Fisherman")
            told = game.night(Ann=f"fish for a {item}").told("Ann")
            caught = f"a {item}" if game.items("Ann") else "nothing"
            assert told.splitlines()[0] == f"You caught {caught}."
            return bool(game.items("Ann"))

        assert share(caught) == pytest.approx(odds, abs=0.08)

    @pytest.mark.parametrize(
        ("item", "order", "deaths"),
        [
            ("syringe", "heal Ann", []),
            ("vest", "use vest", []),
            ("hunting gun", "shoot Bob", ["Ann", "Bob"]),
        ],
    )
    def test_a_catch_works_once(self, item, order, deaths):
        game = second_night(Ann="Town Fisherman", Bob="Neutral Serial Killer")
        game.step("give", game.id("Ann"), item)
        assert game.night(Ann=order, Mo="kill Ann").deaths == deaths
        assert game.items("Ann") == []

    def test_may_fish_for_what_they_already_hold(self):
        game = salem(Ann="Town Fisherman")
        game.step("give", game.id("Ann"), "syringe")
        assert "You caught" in game.night(Ann="fisherman syringe").told("Ann")

    def test_investigators_get_only_the_clue(self):
        game = salem(Ann="Town Fisherman", Bob="Town Investigator", Cy="Mafia Consigliere")
        game.step("give", game.id("Ann"), "vest")
        assert game.night(Bob="check Ann", Cy="check Ann").results == {
            "Bob": ["Fisherman", "Mafioso", "Hunter"],
            "Cy": ["Fisherman", "Mafioso", "Hunter"],
        }


class TestGunsmith:
    def armed(self, seed=1):
        game = salem(seed, Ann="Town Gunsmith", Bob="Town Medium")
        assert "1/2" in game.night(Ann="gunsmith Bob").told("Bob")
        return game

    def test_the_gun_fires_once_by_day_in_the_open(self):
        game = self.armed()
        assert "Bob" in game.night(Bob="shoot Gus", refusals=True).refused
        night = game.night(day={"Bob": ["shoot Mo", "shoot Tam"]}, refusals=True)
        assert (night.day_deaths, game.items("Bob")) == (["Mo"], [])
        assert "Bob fired a gun at Mo." in night.writeup

    def test_half_of_all_shots_reveal_the_role(self):
        def revealed(seed):
            return "Medium" in self.armed(seed).night(day={"Bob": "shoot Tam"}).writeup

        assert share(revealed) == pytest.approx(0.5, abs=0.08)

    def test_how_the_gunsmith_appears(self):
        game = salem(
            Ann="Town Gunsmith",
            Bob="Town Investigator",
            Cy="Town Seer",
            Dee="Mafia Consigliere",
            Eve="Town Tracker",
        )
        night = game.night(
            Ann="arm Tam", Bob="check Ann", Cy="check Ann", Dee="check Ann", Eve="track Ann"
        )
        assert night.results == {
            "Bob": ["Villager", "Survivor", "Turncoat"],
            "Cy": ["innocent"],
            "Dee": ["Gunsmith"],
            "Eve": ["Tam"],
        }


@pytest.mark.parametrize(
    ("result", "roles"),
    [
        ("guilty", "Mafia Mafioso, Mafia Turncoat, Mafia Spy, Neutral Serial Killer"),
        ("guilty", "Neutral Arsonist, Neutral Assassin"),
        ("innocent", "Mafia Godfather, Town Hunter, Neutral Witch, Neutral Jester"),
        ("innocent", "Neutral Survivor, Neutral Executioner, Neutral Amnesiac"),
    ],
)
def test_the_seer_finds_evil(result, roles):
    for role in roles.split(", "):
        assert salem(Ann="Town Seer", Bob=role).night(Ann="seer Bob").results == {"Ann": [result]}


def test_the_lookout_sees_every_visitor_but_the_seer():
    game = second_night(Ann="Town Lookout", Bob="Town Doctor", Cy="Town Seer")
    night = game.night(Ann="watch Tam", Bob="heal Tam", Cy="seer Tam", Gus="kill Tam")
    assert sorted(night.results["Ann"]) == ["Bob", "Mo"]
    assert game.night(Ann="watch Tam").results == {"Ann": ["nothing"]}


class TestInvestigator:
    def test_every_clue_holds_the_role_and_mixes_sides(self):
        setup = salem().referee.setup
        roles = {name: role.factions[0] for name, role in setup.roles.items() if role.factions}
        del roles["Henchman"]
        assert len(roles) == 32
        for name, side in roles.items():
            game = salem(Ann="Town Investigator", Bob=f"{side} {name}")
            clue = game.night(Ann="investigate Bob").results["Ann"]
            assert ("Villager" if name in ("Godfather", "Gunsmith") else name) in clue
            assert len({roles[role] for role in clue if role != "Hypnotist"}) > 1

    def test_gets_one_clue_to_a_player(self):
        game = salem(Ann="Town Investigator", Bob="Town Escort")
        assert game.night(Ann="check Mo", Bob="block Ann").results == {"Ann": ["failed"]}
        assert "Mafioso" in game.night(Ann="check Mo").results["Ann"]
        assert "Ann" in game.night(Ann="check Mo", refusals=True).refused


def test_the_medium_talks_with_the_dead():
    game = salem(Ann="Town Medium")
    assert game.chats() == [["Gus", "Mo"]]
    game.night("Tam")
    assert ["Ann", "Tam"] in game.chats()


@pytest.mark.parametrize("role", ["Town Tracker", "Mafia Spy"])
@pytest.mark.parametrize(
    ("followed", "seen"), [("Mo", "Tam"), ("Gus", "nothing"), ("Bob", "nothing")]
)
def test_the_tracker_and_the_spy_follow_those_who_leave_home(role, followed, seen):
    game = second_night(Ann=role, Bob="Town Seer")
    night = game.night(Ann=f"track {followed}", Bob="seer Uma", Gus="kill Tam")
    assert night.results["Ann"] == [seen]


def test_a_gun_is_not_fired_from_the_thread():
    game = salem()
    game.step("give", game.id("Tam"), "gun")
    game.step("begin_day")
    ruling = game.send("Tam", "shoot Mo", Channel.THREAD)
    assert (ruling.replies[0].verdict, ruling.deaths) == (Verdict.ILLEGAL, ())
    assert game.items("Tam") == ["gun"]
