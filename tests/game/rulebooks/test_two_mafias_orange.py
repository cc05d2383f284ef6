import pytest

from tests.game.rulebooks.two_mafias_tables import manners, two_mafias, wills


class TestArmsDealer:
    def test_arms_only_outsiders(self):
        game = two_mafias(Ann="Orange Mafia Arms Dealer")
        assert "Ann" in game.night(Ann="arms dealer Oz, gun", refusals=True).refused
        game.night(Ann="arms dealer Rex, gun")
        game.night(Ann="arm Tam, vest")
        assert (game.items("Rex"), game.items("Tam")) == (["gun"], ["vest"])

    def test_changes_how_victims_are_found_from_the_next_night(self):
        game = two_mafias(Ann="Orange Mafia Arms Dealer")
        assert manners(game.night(Ann="equip Oz, shot", Oz="kill Tam")) == ["stabbed"]
        assert manners(game.night(Oz="kill Uma", Rex="kill Val")) == ["shot", "strangled"]


class TestBeguiler:
    def test_lures_every_visitor(self):
        game = two_mafias(Ann="Orange Mafia Beguiler", Bob="Town Sheriff")
        night = game.night(Ann="beguiler Tam", Rex="kill Ann", Bob="check Ann")
        assert (night.deaths, night.results) == (["Tam"], {"Bob": ["Town"]})

    @pytest.mark.parametrize(
        ("waits", "accepted"),
        [(0, [True, False, True, False, True]), (2, [True, True, True, False])],
    )
    def test_gains_a_charge_every_two_nights(self, waits, accepted):
        game = two_mafias(Ann="Orange Mafia Beguiler")
        for _ in range(waits):
            game.night()
        assert [not game.night(Ann="lure Tam", refusals=True).refused for _ in accepted] == accepted


class TestDrugDealer:
    def test_false_feedback_reads_like_the_true(self):
        game = two_mafias(Ann="Orange Mafia Drug Dealer", Bob="Town Doctor")
        order = "drug Tam, You were attacked, and healed.\nYou were given a {role}."
        night = game.night(Ann=order, Bob="heal Uma", Rex="kill Uma")
        assert night.messages["Tam"] == [night.told("Uma"), "You were given a {role}."]

    def test_suppresses_all_feedback_but_not_its_causes(self):
        game = two_mafias(Ann="Orange Mafia Drug Dealer", Bob="Town Sheriff", Cy="Town Blacksmith")
        night = game.night(Ann="suppress Bob", Bob="check Rex", Cy="arm Bob, gun")
        assert (night.messages, game.items("Bob")) == ({}, ["gun"])

    def test_a_blackmailers_demand_still_arrives(self):
        game = two_mafias(Ann="Orange Mafia Drug Dealer", Bob="Red Mafia Blackmailer")
        game.night(Ann="suppress Tam", Bob="blackmail Tam, stay silent")
        assert "stay silent" in game.night().told("Tam")


class TestFramer:
    def watched(self):
        return two_mafias(
            Ann="Town Sheriff", Bob="Town Detective", Cy="Town Lookout", Ola="Orange Mafia Tailor"
        )

    def test_the_framed_seem_to_have_made_the_kill_that_night(self):
        game = self.watched()
        spying = {"Ann": "check Tam", "Bob": "track Tam"}
        night = game.night(Oz="framer Tam", Ola="kill Uma", Cy="watch Uma", **spying)
        assert night.results == {"Ann": ["Orange Mafia"], "Bob": ["Uma"], "Cy": ["Tam", "Ola"]}
        night = game.night(Ola="kill Val", **spying)
        assert night.results == {"Ann": ["Town"], "Bob": ["nothing"]}

    def test_another_mafias_kill_is_not_planted(self):
        night = self.watched().night(Oz="frame Tam", Rex="kill Uma", Bob="track Tam")
        assert night.results == {"Bob": ["nothing"]}

    def test_is_invisible(self):
        night = self.watched().night(Oz="kill Tam", Ann="check Oz", Bob="track Oz", Cy="watch Tam")
        assert night.results == {"Ann": ["Town"], "Bob": ["nothing"], "Cy": ["nothing"]}

    def test_the_latest_forgery_outlasts_any_new_will(self):
        game = two_mafias()
        game.night(Oz="forge Tam, one")
        game.night(Oz="forge Tam, two {role}")
        night = game.night(day={"Tam": "last will: mine"}, Rex="kill Tam")
        assert wills(night) == ["two {role}"]


@pytest.mark.parametrize(
    ("role", "costumes", "flip", "will"),
    [
        ("Town Citizen", ["Consort"], "Red Mafia Consort", None),
        ("Town Citizen", ["???"], "???", None),
        ("Town Doctor", ["Citizen"], "Town Citizen", "mine"),
        ("Town Doctor", ["Citizen", "Orange Mafia Thief"], "Orange Mafia Thief", None),
        ("Town Doctor", ["Sheriff", "Town Citizen"], "Town Citizen", "mine"),
    ],
)
def test_the_tailors_last_costume_is_the_flip(role, costumes, flip, will):
    game = two_mafias(Ann="Orange Mafia Tailor", Bob=role)
    for costume in costumes:
        assert game.night(Ann=f"tailor Bob, {costume}", Rex="check Bob").results == {
            "Rex": [role.partition(" ")[2]]
        }
    game.night(day={"Bob": "last will: mine"})
    night = game.night("Bob")
    assert (night.flips, wills(night)) == ({"Bob": flip}, [will])


def test_a_costume_comes_too_late_for_a_death_that_same_night():
    night = two_mafias(Ann="Orange Mafia Tailor").night(Ann="dress Tam as Sheriff", Oz="kill Tam")
    assert night.flips == {"Tam": "Town Citizen"}


class TestThief:
    def robbed(self, victim="Bob"):
        game = two_mafias(Ann="Orange Mafia Thief", Bob="Town Sheriff")
        return game, game.night(Ann=f"thief {victim}", Bob="check Rex")

    def test_reads_the_feedback_in_its_owners_place(self):
        _, night = self.robbed()
        assert list(night.messages) == ["Ann"]
        assert "Sheriff on Rex: Red Mafia." in night.told("Ann")

    @pytest.mark.parametrize("day", [{}, {"Ann": ["guess Doctor", "guess Sheriff"]}])
    def test_without_a_right_first_guess_the_feedback_goes_back(self, day):
        game, _ = self.robbed()
        night = game.night(day=day, Ann="act Sheriff", refusals=True)
        assert (night.results, list(night.refused)) == ({"Bob": ["Red Mafia"]}, ["Ann"])

    def test_a_right_guess_keeps_it_and_wins_the_role_and_its_faction(self):
        game, _ = self.robbed()
        night = game.night(day={"Ann": "guess Sheriff"}, Bob="check Ann")
        assert night.results == {"Bob": ["Orange Mafia"]}
        night = game.night(day={"Ann": "act as Town"}, Ann="act as Sheriff", Bob="check Ann")
        assert night.results == {"Bob": ["Town"]}
        assert game.night("Ann").flips == {"Ann": "Town Sheriff"}

    @pytest.mark.parametrize(
        ("last", "flip", "will"),
        [("Citizen", "Town Citizen", "mine"), ("Thief", "Orange Mafia Thief", None)],
    )
    def test_acting_as_a_citizen_publishes_the_will(self, last, flip, will):
        game, _ = self.robbed("Tam")
        day = ["guess Citizen", "act Citizen", f"act {last}", "last will: mine"]
        night = game.night("Ann", day={"Ann": day})
        assert (night.flips, wills(night)) == ({"Ann": flip}, [will])

    def test_feedback_goes_back_when_the_thief_is_killed(self):
        game = two_mafias(Ann="Orange Mafia Thief", Bob="Town Sheriff")
        game.night(Ann="rob Bob", Bob="check Rex", Rex="kill Ann")
        assert game.night().results == {"Bob": ["Red Mafia"]}


@pytest.mark.parametrize("guess", ["guess Bob, Sheriff", "thief Bob, Sheriff"])
def test_a_thiefs_guess_may_name_the_victim(guess):
    game = two_mafias(Ann="Orange Mafia Thief", Bob="Town Sheriff")
    game.night(Ann="rob Bob")
    assert "You guessed right" in game.night(day={"Ann": guess}).told("Ann")
