import pytest

from modbot.game.engine.ruling import Channel, Verdict, Votes
from tests.tables import Game

CAST = {
    "Ann": "Town Doctor",
    "Bob": "Town Cop + Roleblocker",
    "Zoë": "Town Bus Driver",
    "QuietHeron": "Town 1-Shot Day Vigilante",
    "QuietHarbor": "Town Vanilla",
    "Captain Tin Kettle": "Town Vanilla",
    "Hal": "Mafia Goon",
    "Mo": "Mafia Roleblocker",
}


@pytest.fixture
def game():
    game = Game("normal", CAST)
    game.step("begin_day")
    game.step("begin_night")
    return game


def standing(game, name):
    lines = map(str, game.referee.status(game.table, game.id(name)))
    return [line for line in lines if "Order" in line]


@pytest.mark.parametrize(
    "text",
    [
        "protect Zoë",
        "I'll protect zoe tonight",
        "Doctor: ZOE",
        "zoe",
        "N1: protecting @Zoë.",
        "hi!\nplease save Zoë because she claimed cop",
        "> protect Bob\n> Understood: protect Bob.\nactually, protect Zoë",
        "I'm going to use doctor on Zoë",
        "protect Bob\nprotect Zoë",
    ],
)
def test_an_order_is_read_as_people_type_it(game, text):
    game.send("Ann", text)
    assert standing(game, "Ann") == ["Order: protect Zoë."]


@pytest.mark.parametrize(
    ("text", "verdict", "hint"),
    [
        ("protect Quiet", Verdict.AMBIGUOUS, "1: protect QuietHeron\n2: protect QuietHarbor"),
        ("protect pancakes", Verdict.AMBIGUOUS, "No player"),
        ("protect Zoë or Bob", Verdict.AMBIGUOUS, "2: protect Bob"),
        ("protect Zoë, Hal", Verdict.AMBIGUOUS, "Hal"),
        ("protect Zoë if she claims", Verdict.AMBIGUOUS, "cannot check a condition"),
        ("protect Zoë?", Verdict.AMBIGUOUS, "Do you mean: protect Zoë?"),
        ("protect me", Verdict.ILLEGAL, "another living player"),
        ("don't protect Zoë", Verdict.INVALID, "protect <player>"),
        ("thanks for the game", Verdict.INVALID, "protect <player>"),
        ("thanks", Verdict.INVALID, "not an order"),
        ("protect Zoë " + "x" * 5000, Verdict.INVALID, "too long"),
    ],
)
def test_an_unclear_order_leaves_the_earlier_one_and_says_why(game, text, verdict, hint):
    game.send("Ann", "protect Bob")
    (reply,) = game.send("Ann", text).replies
    assert reply.verdict is verdict
    assert hint in str(reply.text)
    assert standing(game, "Ann") == ["Order: protect Bob."]


def test_a_bare_name_is_not_guessed_between_two_abilities(game):
    (reply,) = game.send("Bob", "Hal").replies
    assert reply.verdict is Verdict.AMBIGUOUS
    assert "1: investigate Hal\n2: block Hal" in str(reply.text)


@pytest.mark.parametrize("text", ["swap Captain Tin Kettle and me", "bus driver kettle, Zoë"])
def test_two_targets(game, text):
    game.send("Zoë", text)
    assert standing(game, "Zoë") == ["Order: swap Captain Tin Kettle, Zoë."]


def test_a_second_ability_replaces_the_first_and_says_so(game):
    game.send("Bob", "cop Hal")
    assert "It replaces: investigate Hal" in str(game.send("Bob", "block Mo").replies[0].text)
    assert standing(game, "Bob") == ["Order: block Mo."]


def test_two_orders_on_one_line(game):
    game.send("Mo", "block Ann and kill Bob")
    assert standing(game, "Mo") == ["Order: block Ann.", "Order: kill Bob."]


def test_a_faction_has_one_kill_which_every_member_sees(game):
    game.send("Mo", "kill Ann")
    game.send("Hal", "kill Bob", Channel.CHAT)
    assert standing(game, "Mo") == ["Order (from Hal): kill Bob."]
    assert standing(game, "Ann") == []


def test_cancel_takes_back_one_order_or_all(game):
    game.send("Mo", "block Ann\nkill Bob")
    game.send("Mo", "cancel kill")
    assert standing(game, "Mo") == ["Order: block Ann."]
    game.send("Mo", "cancel")
    assert standing(game, "Mo") == []


def test_the_idle_are_those_who_could_act_and_have_neither_acted_nor_passed(game):
    game.send("Ann", "pass")
    game.send("Mo", "kill Ann")
    assert list(map(game.name, game.referee.idle(game.table))) == ["Bob", "Zoë"]


def test_no_order_is_taken_once_they_close(game):
    game.step("close_night")
    assert "closed" in str(game.send("Ann", "protect Bob").replies[0].text)


def test_a_night_order_by_day_is_refused():
    night = Game("normal", CAST).night(day={"Bob": "cop Hal"}, refusals=True)
    assert night.refused == {"Bob": "That is used at night."}


def test_a_fallback_serves_when_the_first_target_has_died():
    night = Game("normal", CAST).night(day={"Bob": "cop Hal, else Ann"}, lynch="Hal")
    assert night.results == {"Bob": ["innocent"]}


def test_a_standing_order_repeats_until_it_is_replaced():
    game = Game("normal", CAST)
    game.night(Bob="cop Hal every night")
    assert game.night().results == {"Bob": ["guilty"]}
    game.night(Bob="cop Ann")
    assert game.night().results == {}


def test_a_day_ability_resolves_at_once_and_only_privately_where_the_role_says_so():
    game = Game("normal", CAST)
    game.step("begin_day")
    assert not game.send("QuietHeron", "shoot Hal", Channel.THREAD).deaths
    assert [death.flip for death in game.send("QuietHeron", "shoot Hal").deaths] == ["Mafia Goon"]
    assert "no uses" in str(game.send("QuietHeron", "shoot Mo").replies[0].text)


def test_a_question_is_asked_once_and_a_bad_answer_changes_nothing():
    game = Game("normal", CAST | {"Ann": "Town Vengeful"})
    game.step("begin_day")
    (question,) = game.step("close_day", [game.id("Ann")], Votes()).questions
    assert question.seat == game.id("Ann")
    assert not game.send("Ann", "Hal").questions
    assert game.send("Ann", "pancakes").replies[0].verdict is Verdict.AMBIGUOUS
    assert [game.name(death.seat) for death in game.step("end_day").deaths] == ["Ann", "Hal"]


def test_a_renamed_seat_answers_to_its_new_name_and_its_nicknames(game):
    game.step("rename", game.id("Hal"), "Newt", ["Hal", "amphibian"])
    assert "protect Newt" in str(game.send("Ann", "protect amphibian").replies[0].text)
