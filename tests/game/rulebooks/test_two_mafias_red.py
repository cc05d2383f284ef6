import pytest

from modbot.game.engine.ruling import Votes
from tests.game.rulebooks.two_mafias_tables import second_day, two_mafias


class TestGodfather:
    def test_is_revealed_on_the_first_day(self):
        game = two_mafias()
        assert "Gus is the Godfather" in game.night().writeup
        assert "Gus" not in game.night().writeup

    def test_is_safe_and_cannot_kill_while_an_ally_lives(self):
        game = second_day(Ann="Town Jailor")
        night = game.night(
            "Gus", day={"Ann": "jail Gus"}, Ann="execute", Gus="kill Tam", refusals=True
        )
        assert (night.day_deaths, night.deaths, list(night.refused)) == ([], [], ["Gus"])

    def test_is_safe_on_the_night_that_his_last_ally_dies(self):
        night = two_mafias(Ann="Town Vigilante").night(Ann="shoot Rex", Oz="kill Gus")
        assert night.deaths == ["Rex"]

    def test_alone_he_kills_and_dies(self):
        assert second_day().night("Rex", Gus="kill Tam", Oz="kill Gus").deaths == ["Gus", "Tam"]

    def test_orange_cannot_take_him_in_early(self):
        game = two_mafias()
        assert game.night(Oz="recruit Gus").messages == {}
        assert game.role("Gus") == "Red Mafia Godfather"

    def test_taken_in_he_cannot_be_lynched_until_orange_is_gone(self):
        game = second_day()
        night = game.night("Rex", Oz=["recruit", "kill Tam"])
        assert (night.deaths, game.role("Gus")) == (["Tam"], "Orange Mafia Godfather")
        assert game.chats() == [["Gus", "Oz"]]
        assert game.night("Gus", Gus="kill Uma").flips == {"Uma": "Town Citizen"}
        game.night("Oz")
        assert game.night("Gus").day_deaths == ["Gus"]


class TestAssociate:
    def test_the_godfather_sabotages_the_prepped_after_the_associate_dies(self):
        game = two_mafias(Ann="Red Mafia Associate", Bob="Town Doctor")
        for order in ("associate Tam", "prep Uma", "prep Val", "prep Wes"):
            game.night(Ann=order)
        assert "Gus" in game.night(Ann="unprep Uma", Gus="sabotage", refusals=True).refused
        night = game.night("Ann", Gus="sabotage", Bob="heal Wes")
        assert "Tam, Val and Wes" in night.told("Gus")
        assert (night.deaths, night.killers["Tam"]) == (["Tam", "Val"], ["Gus"])
        assert game.night(Gus="sabotage").deaths == []

    def test_has_neither_the_kill_nor_the_chat(self):
        game = two_mafias(Ann="Red Mafia Associate")
        assert "Ann" in game.night(Ann="kill Tam", refusals=True).refused
        assert game.chats() == [["Gus", "Rex"], ["Oz"]]
        assert "Rex" in str(game.card("Ann").knowledge)


class TestBlackmailer:
    def blackmailed(self, demand, role="Town Sheriff"):
        game = two_mafias(Ann="Red Mafia Blackmailer", Bob=role)
        game.night(Ann=f"blackmail Bob, {demand}")
        return game

    @pytest.mark.parametrize(
        ("demand", "conduct", "met"),
        [
            ("vote Tam", {"lynch": "Tam"}, True),
            ("You must vote for tam.", {"lynch": "Uma"}, False),
            ("vote Tam", {}, False),
            ("do not vote Tam", {"lynch": "Uma"}, True),
            ("Don't vote for Tam tomorrow", {"lynch": "Tam"}, False),
            ('post "I love Gus"', {"posts": {"Bob": "Nobody says: i LOVE, Gus!"}}, True),
            ('say "I love Gus"', {"posts": {"Bob": "I love gusts", "Tam": "I love Gus"}}, False),
            ("post the word pumpkin", {"posts": {"Bob": "Pumpkin?"}}, True),
            ("stay silent", {"posts": {"Tam": "Hello"}}, True),
            ("do not post", {"posts": {"Bob": "Hello"}}, False),
        ],
    )
    def test_the_bot_checks_what_it_can(self, demand, conduct, met):
        game = self.blackmailed(demand)
        day = game.night(**conduct)
        assert demand in day.told("Bob")
        assert (day.questions, "Bob" in game.alive) == ([], True)
        assert game.night("Val").day_deaths == (["Val"] if met else ["Bob"])
        assert game.night("Wes").day_deaths == ["Wes"]

    def test_a_vote_that_is_withdrawn_was_still_cast(self):
        game = self.blackmailed("vote Tam")
        game.step("begin_day")
        game.step("votes_changed", Votes({game.id("Bob"): game.id("Tam")}))
        game.step("close_day", [], Votes())
        assert not game.step("end_day").notices

    def test_a_vote_for_the_dead_cannot_be_demanded(self):
        game = two_mafias(Ann="Red Mafia Blackmailer")
        game.night(Ann="blackmail Uma, vote Tam", Rex="kill Tam")
        game.night()
        assert game.night().day_deaths == []

    @pytest.mark.parametrize("demand", ["write in rhyme", "vote Tam and Uma", "vote {role}"])
    @pytest.mark.parametrize(("replies", "deaths"), [({}, []), ({"host": "no"}, ["Bob"])])
    def test_the_host_judges_the_rest(self, demand, replies, deaths):
        game = self.blackmailed(demand)
        (question,) = game.night(replies=replies).questions
        assert question.startswith(f'host: Bob was blackmailed: "{demand}"')
        assert game.night().day_deaths == deaths

    @pytest.mark.parametrize("demand", ["vote Tam by 18:00", "post within 2 hours", "post by 5pm"])
    def test_a_demand_sets_no_time(self, demand):
        game = two_mafias(Ann="Red Mafia Blackmailer")
        night = game.night(Ann=f"blackmail Tam, {demand}", refusals=True)
        assert night.refused == {"Ann": "A demand may set no time."}

    @pytest.mark.parametrize(
        ("replies", "role"), [({}, "Town Sheriff"), ({"host": "yes"}, "Town Citizen")]
    )
    def test_town_who_tell_become_citizens(self, replies, role):
        game = self.blackmailed("do not vote Gus")
        night = game.night(posts={"Bob": "I am being blackmailed!"}, replies=replies)
        assert "I am being blackmailed!" in night.questions[0]
        assert game.role("Bob") == role

    def test_orange_who_tell_keep_only_the_kill(self):
        game = self.blackmailed("do not vote Gus", "Orange Mafia Beguiler")
        told = {"posts": {"Bob": "BM'd, sorry"}, "replies": {"host": "yes"}}
        assert "Bob" in game.night(Bob="lure Tam", refusals=True, **told).refused
        assert game.night(Bob="kill Tam").deaths == ["Tam"]


def test_the_consigliere_learns_the_exact_role():
    assert two_mafias().night(Rex="consigliere Oz").results == {"Rex": ["Framer"]}


class TestConsort:
    def test_cannot_be_blocked_even_at_the_kill(self):
        game = two_mafias(Ann="Town Escort", Roy="Red Mafia Consort")
        assert game.night(Ann="block Roy", Roy="kill Tam").deaths == ["Tam"]

    def test_blocks_the_escort_who_blocks_her(self):
        game = two_mafias(Ann="Town Escort", Roy="Red Mafia Consort")
        assert game.night(Ann="block Roy", Roy="block Ann").messages == {}

    def test_can_be_jailed(self):
        game = two_mafias(Ann="Town Jailor", Roy="Red Mafia Consort")
        assert game.night(day={"Ann": "jail Roy"}, Roy="block Oz", Oz="kill Tam").deaths == ["Tam"]


def test_the_kidnapper_makes_the_kill_only_without_a_prisoner():
    game = two_mafias(Ann="Red Mafia Kidnapper")
    assert "Ann" in game.night(day={"Ann": "kidnap Oz"}, Ann="kill Tam", refusals=True).refused
    assert game.night("Uma", day={"Ann": "kidnap Oz"}, Ann="kill Tam").deaths == ["Tam"]


@pytest.mark.parametrize(
    ("order", "seen"),
    [("tracker Oz", "Tam"), ("watch Tam", "Oz"), ("tracker watch Tam", "Oz")],
)
def test_the_tracker_tracks_or_watches_and_sees_even_the_framer(order, seen):
    night = two_mafias(Ann="Red Mafia Tracker").night(Ann=order, Oz="frame Tam")
    assert night.results == {"Ann": [seen]}


def test_the_thread_is_told_at_dawn_and_at_dusk_that_a_suicide_stops_the_lynch():
    game = two_mafias(Ann="Red Mafia Blackmailer")
    game.night(Ann="blackmail Tam, vote Uma")
    game.night()
    assert "Nobody can be lynched today" in game.referee.begin_day(game.table).announcements[0]
    night = game.night(lynch="Val")
    assert night.day_deaths == ["Tam"]
    assert "The vote fell on Val, but" in night.writeup
