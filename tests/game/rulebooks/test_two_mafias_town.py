import pytest

from tests.game.rulebooks.two_mafias_tables import USUAL, manners, second_day, two_mafias, wills
from tests.tables import Game


def test_only_a_citizens_will_is_published():
    game = two_mafias(Ann="Town Sheriff")
    day = {"Tam": ["will: draft", "Last will: Rex lied.\nkill Oz"], "Ann": "my will: Oz is Town"}
    night = game.night(day=day, Rex="kill Tam", Oz="kill Ann")
    assert night.flips == {"Tam": "Town Citizen", "Ann": "Town Sheriff"}
    assert wills(night) == ["Rex lied.\nkill Oz", None]


class TestArchitect:
    def rooms(self, game):
        return [chat for chat in game.referee.chats(game.table) if chat.title == "Private room"]

    def test_two_guests_meet_unnamed_on_the_following_night_only(self):
        game = two_mafias(Ann="Town Architect", Bob="Town Escort", Cy="Town Bus Driver")
        game.night(Ann="architect Tam, Rex", Bob="block Ann", Cy="swap Tam, Uma")
        game.step("begin_day")
        assert self.rooms(game) == []
        game.step("begin_night")
        (room,) = self.rooms(game)
        assert sorted(map(game.name, room.speakers)) == ["Rex", "Tam"]
        assert (sorted(room.aliases.values()), room.listed) == (["Guest A", "Guest B"], False)
        game.step("end_night")
        assert self.rooms(game) == []

    @pytest.mark.parametrize("order", ["invite Ann, Tam", "invite Tam, Tam"])
    def test_needs_two_others(self, order):
        assert "Ann" in two_mafias(Ann="Town Architect").night(Ann=order, refusals=True).refused

    def test_a_jailed_architect_invites_nobody(self):
        game = two_mafias(Ann="Town Architect", Bob="Town Jailor")
        assert not game.night(day={"Bob": "jail Ann"}, Ann="invite Tam, Uma").told("Tam")


class TestBlacksmith:
    def test_may_keep_a_gun_but_not_a_vest(self):
        game = two_mafias(Ann="Town Blacksmith")
        assert "Ann" in game.night(Ann="blacksmith Ann, vest", refusals=True).refused
        told = game.night(Ann="give me a gun").told("Ann")
        assert told == "You were given a gun. To use it, send: shoot <player>"
        assert game.items("Ann") == ["gun"]

    def test_a_gun_costs_the_nights_action_and_fires_once(self):
        game = two_mafias(Ann="Town Blacksmith", Bob="Town Sheriff")
        game.night(Ann="arm Bob, gun")
        night = game.night(Bob=["check Rex", "shoot Rex"])
        assert (night.deaths, night.results, game.items("Bob")) == (["Rex"], {}, [])

    def test_a_vest_must_be_put_on_but_costs_no_action(self):
        game = two_mafias(Ann="Town Blacksmith", Bob="Town Sheriff")
        game.night(Ann="arm Tam with a vest")
        assert game.night(Ann="arm Bob, vest", Rex="kill Tam").deaths == ["Tam"]
        night = game.night(Bob=["check Rex", "vest"], Rex="kill Bob")
        assert (night.deaths, night.results) == ([], {"Bob": ["Red Mafia"]})
        assert game.night(Rex="kill Bob").deaths == ["Bob"]


class TestBusDriver:
    def test_visitors_of_each_reach_the_other(self):
        game = two_mafias(Ann="Town Bus Driver", Bob="Town Sheriff")
        night = game.night(Ann="bus driver Tam, Oz", Rex="kill Tam", Bob="check Oz")
        assert night.deaths == ["Oz"]
        assert night.told("Bob") == "Sheriff on Oz: Town."

    def test_is_stopped_by_a_block_and_turns_one_aimed_elsewhere(self):
        game = two_mafias(Ann="Town Bus Driver", Bob="Town Escort")
        assert game.night(Ann="swap Tam, Uma", Bob="block Ann", Rex="kill Tam").deaths == ["Tam"]
        assert game.night(Ann="swap Val, Rex", Bob="block Val", Rex="kill Uma").deaths == []


def test_the_coroner_sees_through_every_deception():
    game = two_mafias(
        Ann="Town Coroner",
        Bob="Town Sheriff",
        Cy="Town Bus Driver",
        Dee="Orange Mafia Tailor",
        Eve="Orange Mafia Drug Dealer",
        Fay="Orange Mafia Arms Dealer",
    )
    game.night(
        day={"Bob": "last will: the truth"},
        Bob="check Tam",
        Cy="swap Tam, Rex",
        Dee="dress Bob, Citizen",
        Eve="drug Bob, You were given a gun.",
        Fay="equip Oz, drowned",
        Oz="forge Bob, a lie",
    )
    night = game.night(Bob="check Uma", Eve="suppress Bob", Oz="kill Bob")
    assert (manners(night), wills(night)) == (["drowned"], ["a lie"])
    assert "Ann" in game.night(Ann="autopsy Tam", refusals=True).refused
    night = game.night(Ann="coroner Bob")
    assert night.results == {"Ann": ["Sheriff"]}
    assert night.told("Ann").splitlines() == [
        "Coroner on Bob: Town Sheriff.",
        "Death: stabbed.",
        "Killed: nobody.",
        "Night 1: Targeted Tam, visited Rex, affected Rex. Feedback: Sheriff on Tam: Red Mafia.",
        "Night 2: Targeted Uma, visited Uma, affected Uma. Feedback: Sheriff on Uma: Town.",
        "Last will: the truth",
    ]


@pytest.mark.parametrize(
    ("role", "orders"),
    [
        ("Town Jailor", {"day": {"Cy": "jail Tam"}}),
        ("Red Mafia Consort", {"Cy": "block Tam"}),
        ("Town Vigilante", {"Cy": "shoot Tam"}),
        ("Orange Mafia Tailor", {"Cy": "dress Tam, Doctor"}),
    ],
)
def test_the_detective_and_the_lookout_detect_every_step_of_the_night(role, orders):
    game = two_mafias(Ann="Town Detective", Bob="Town Lookout", Cy=role)
    night = game.night(Ann="detective Cy", Bob="lookout Tam", **orders)
    assert night.results == {"Ann": ["Tam"], "Bob": ["Cy"]}


def test_a_heal_alerts_both_only_when_it_saves():
    game = two_mafias(Ann="Town Doctor")
    assert game.night(Ann="heal Tam").messages == {}
    night = game.night(Ann="heal Tam", Rex="kill Tam")
    assert (night.deaths, sorted(night.messages)) == ([], ["Ann", "Tam"])


def test_the_escort_blocks_and_detects_immunity():
    game = two_mafias(Ann="Town Escort", Roy="Red Mafia Consort")
    night = game.night(Ann="escort Rex", Rex="kill Tam")
    assert (night.deaths, night.messages) == ([], {})
    assert "immune" in game.night(Ann="escort Roy").told("Ann")


@pytest.mark.parametrize(
    ("role", "order"), [("Town Jailor", "jailor Oz"), ("Red Mafia Kidnapper", "kidnap Oz")]
)
class TestCapture:
    def test_the_prisoner_neither_acts_nor_dies(self, role, order):
        night = two_mafias(Ann=role).night(day={"Ann": order}, Oz="kill Tam", Rex="kill Oz")
        assert night.deaths == []

    @pytest.mark.parametrize("sentence", ["execute", "execute Oz"])
    def test_an_execution_is_not_swapped(self, role, order, sentence):
        game = two_mafias(Ann=role, Bob="Town Bus Driver")
        night = game.night(day={"Ann": order}, Ann=sentence, Bob="swap Oz, Tam")
        assert (night.killers, manners(night)) == ({"Oz": ["Ann"]}, ["executed"])

    def test_no_doctor_stops_an_execution(self, role, order):
        game = two_mafias(Ann=role, Bob="Town Doctor")
        assert game.night(day={"Ann": order}, Ann="execute", Bob="heal Oz").deaths == ["Oz"]

    def test_a_block_stops_the_execution_but_not_the_capture(self, role, order):
        game = two_mafias(Ann=role, Bob="Town Escort")
        night = game.night(day={"Ann": order}, Ann="execute", Bob="block Ann", Oz="kill Tam")
        assert night.deaths == []

    def test_lapses_after_a_lynch(self, role, order):
        night = second_day(Ann=role).night("Uma", day={"Ann": order}, Oz="kill Tam")
        assert night.deaths == ["Tam"]

    def test_is_ordered_by_day(self, role, order):
        assert "Ann" in two_mafias(Ann=role).night(Ann=order, refusals=True).refused

    def test_the_prisoner_can_talk_only_to_a_nameless_captor(self, role, order):
        game = two_mafias(Ann=role, Ola="Orange Mafia Tailor")
        game.step("begin_day")
        game.send("Ann", order)
        game.step("end_day")
        notices = game.step("begin_night").notices
        (cell,) = [c for c in game.referee.chats(game.table) if game.id("Oz") in c.members]
        assert cell.aliases == {game.id("Ann"): "Captor"}
        assert "Ann" not in str([game.card("Oz"), *(n for n in notices if n.seat == game.id("Oz"))])


def test_two_captors_of_one_player_have_a_cell_each():
    game = two_mafias(Ann="Town Jailor", Bob="Red Mafia Kidnapper")
    game.step("begin_day")
    game.send("Ann", "jail Tam")
    game.send("Bob", "kidnap Tam")
    game.step("end_day")
    game.step("begin_night")
    chats = game.referee.chats(game.table)
    assert {c.title for c in chats if game.id("Tam") in c.members} == {"North cell", "South cell"}


def test_a_jailed_kidnapper_holds_on_but_cannot_execute():
    game = two_mafias(Ann="Town Jailor", Bob="Red Mafia Kidnapper")
    day = {"Ann": "jail Bob", "Bob": "kidnap Oz"}
    assert game.night(day=day, Bob="execute", Oz="kill Tam").deaths == []


@pytest.mark.parametrize("faction", ["Town", "Red Mafia", "Orange Mafia"])
def test_the_sheriff_learns_the_faction(faction):
    role = {"Town": "Doctor", "Red Mafia": "Godfather", "Orange Mafia": "Thief"}[faction]
    night = two_mafias(Ann="Town Sheriff", Bob=f"{faction} {role}").night(Ann="sheriff Bob")
    assert night.results == {"Ann": [faction]}


def test_the_vigilante_shoots_every_night():
    game = two_mafias(Ann="Town Vigilante")
    for victim in ("Tam", "Oz", "Uma", "Rex"):
        assert game.night(Ann=f"vigilante {victim}").deaths == [victim]


def test_a_cells_name_does_not_say_whether_there_is_another():
    def jailors_cell(seed, captors):
        cast = USUAL | {"Bob": "Red Mafia Kidnapper", "Ann": "Town Jailor"}
        game = Game("two-mafias", cast, seed)
        game.step("begin_day")
        for name in captors:
            game.send(name, f"{cast[name].split()[-1]} Tam")
        game.step("end_day")
        game.step("begin_night")
        return next(c.title for c in game.referee.chats(game.table) if game.id("Ann") in c.members)

    for captors in (["Ann"], ["Bob", "Ann"]):
        assert {jailors_cell(seed, captors) for seed in range(12)} == {"North cell", "South cell"}


@pytest.mark.parametrize("order", ["jailor Tam, execute", "kill Tam"])
def test_an_execution_may_be_ordered_by_the_prisoners_name(order):
    game = two_mafias(Ann="Town Jailor")
    assert game.night(day={"Ann": "jailor Tam"}, Ann=order).deaths == ["Tam"]
