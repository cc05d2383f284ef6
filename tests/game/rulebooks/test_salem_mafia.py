from modbot.game.engine.ruling import Channel
from tests.game.rulebooks.salem_tables import salem, second_night


class TestKill:
    def test_there_is_none_on_the_first_night(self):
        night = salem().night(Mo="kill Tam", refusals=True)
        assert (night.deaths, list(night.refused)) == ([], ["Mo"])

    def test_the_last_name_stands_and_costs_its_sender_nothing(self):
        game = second_night(Ann="Mafia Consigliere")
        night = game.night(Mo="kill Tam", Ann=["check Val", "kill Uma"])
        assert (night.killers, night.results) == ({"Uma": ["Mo"]}, {"Ann": ["Villager"]})

    def test_a_bare_name_in_the_chat_is_an_order(self):
        game = second_night()
        game.step("begin_night")
        game.send("Mo", "Tam", Channel.CHAT)
        game.send("Mo", "Uma is too obvious", Channel.CHAT)
        assert [death.seat for death in game.step("end_night").deaths] == [game.id("Tam")]


class TestGodfather:
    def test_overrules_the_kill_whenever_he_sends_it(self):
        assert second_night().night(Gus="kill Uma", Mo="kill Tam").killers == {"Uma": ["Mo"]}
        assert second_night().night(Mo="kill Tam", Gus="kill Uma").killers == {"Uma": ["Mo"]}

    def test_overrules_each_partners_target(self):
        game = salem(Ann="Mafia Consigliere", Bob="Mafia Consort", Cy="Town Tracker")
        night = game.night(
            Gus=["overrule Ann, Cy", "overrule Bob, Cy"], Ann="check Tam", Cy="track Gus"
        )
        assert night.results == {"Ann": ["Tracker"], "Cy": ["failed"]}

    def test_cannot_make_a_partner_break_their_card(self):
        game = salem(Bob="Mafia Consort", Cy="Town Tracker")
        game.night(Bob="block Cy")
        night = game.night(Gus="overrule Bob, Cy", Cy="track Gus")
        assert night.results == {"Cy": ["nothing"]}
        assert "their own order stood" in night.told("Gus")

    def test_is_immune_at_night_and_not_worth_blocking(self):
        game = second_night(Ann="Neutral Serial Killer", Bob="Town Escort")
        assert game.night(Bob="block Gus", Gus="kill Tam").deaths == ["Tam"]
        assert game.night(Ann="kill Gus").deaths == []

    def test_is_not_replaced(self):
        game = salem(Ann="Mafia Spy")
        game.night("Gus")
        assert (game.role("Mo"), game.role("Ann")) == ("Mafia Mafioso", "Mafia Spy")

    def test_alone_he_is_a_plain_mafioso(self):
        game = salem(Ann="Town Seer", Bob="Town Hunter", Cy="Mafia Turncoat")
        assert "falls to you" in game.night("Mo").told("Gus")
        night = game.night(Gus="kill Tam", Ann="seer Gus", Bob="shoot Gus")
        assert night.killers == {"Tam": ["Gus"], "Gus": ["Bob"]}
        assert night.results == {"Ann": ["guilty"]}


def test_the_next_in_line_replaces_the_mafioso():
    game = salem(Ann="Mafia Turncoat", Bob="Mafia Framer", Cy="Mafia Spy")
    game.night("Mo")
    assert [game.role(name) for name in ("Gus", "Ann", "Bob", "Cy")] == [
        "Mafia Godfather",
        "Mafia Turncoat",
        "Mafia Mafioso",
        "Mafia Spy",
    ]
    assert game.night("Bob", Gus="kill Tam").killers["Tam"] == ["Cy"]


def test_the_consigliere_sees_through_a_frame_but_not_through_gas():
    game = salem(Ann="Mafia Consigliere", Bob="Mafia Framer", Cy="Neutral Arsonist")
    assert game.night(Ann="check Tam", Bob="frame Tam").results == {"Ann": ["Villager"]}
    assert game.night(Ann="check Tam", Cy="douse Tam").results == {"Ann": ["Arsonist"]}


def test_a_frame_fools_the_seer_and_the_investigator_for_one_night():
    game = salem(Ann="Mafia Framer", Bob="Town Seer", Cy="Town Investigator")
    night = game.night(Ann="frame Tam", Bob="check Tam", Cy="check Tam")
    assert night.results == {"Bob": ["guilty"], "Cy": ["Framer", "Hypnotist", "Jester"]}
    assert game.night(Bob="check Tam").results == {"Bob": ["innocent"]}


class TestJanitor:
    def test_hides_the_flip_tells_the_mafia_and_is_seen(self):
        game = second_night(Ann="Mafia Janitor", Bob="Town Medium", Cy="Town Lookout")
        night = game.night(Ann="janitor Bob", Mo="kill Bob", Cy="watch Bob")
        assert night.flips == {"Bob": None}
        assert all("Medium" in night.told(name) for name in ("Ann", "Gus", "Mo"))
        assert sorted(night.results["Cy"]) == ["Ann", "Mo"]

    def test_cleans_only_the_mafias_victim(self):
        night = salem(Ann="Mafia Janitor", Bob="Town Hunter").night(Ann="clean Tam", Bob="kill Tam")
        assert (night.flips, night.results) == ({"Tam": "Town"}, {})

    def test_has_three_uses(self):
        game = salem(Ann="Mafia Janitor")
        refused = [bool(game.night(Ann="clean Tam", refusals=True).refused) for _ in range(4)]
        assert refused == [False, False, False, True]


def test_the_turncoat_knows_the_mafia_and_is_kept_out_of_it():
    game = second_night(Ann="Mafia Turncoat")
    assert game.card("Ann").knowledge == ("The Mafia: Gus and Mo.",)
    assert "Ann" not in str(game.card("Gus"))
    assert game.chats() == [["Gus", "Mo"]]
    night = game.night(Ann="kill Tam", refusals=True)
    assert (night.deaths, list(night.refused)) == ([], ["Ann"])
