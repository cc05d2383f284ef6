"""Messages as people write them: what is taken, what is asked about, and what is left alone."""

import tomllib
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from modbot.game.engine.ruling import Channel, Verdict
from tests.tables import Game

FIXTURES = Path(__file__).parents[4] / "fixtures" / "orders"
BOOK = tomllib.loads((FIXTURES / "orders.toml").read_text("utf-8"))
SENDERS = {
    "cop": "Ann",
    "doc": "Old Pine",
    "vig": "Zoë",
    "block": "2birds",
    "jail": "Marigold42",
    "watch": "Quill",
    "bus": "xX_Raven_Xx",
    "goon": "Hal",
}


def night(setup="normal", cast=BOOK["players"]):
    game = Game(setup, cast)
    game.step("begin_day")
    game.step("begin_night")
    return game


@cache
def shared_night():
    return night()


def aimed(game, table):
    return sorted(game.name(target) for order in table.orders for target in order.targets)


def outcome(sender, text):
    """Whom a message aims at by itself, and after a yes."""
    game = shared_night()
    ruling = game.referee.submit(game.table, game.id(sender), text)
    offers = [offer for reply in ruling.replies for offer in reply.offers]
    agreed = ruling
    if len(offers) == 1:
        agreed = game.referee.confirm(ruling.table, game.id(sender), offers[0].value)
    return aimed(game, ruling.table), aimed(game, agreed.table)


def cases():
    for case in BOOK["cases"]:
        yield case["from"], case["text"], sorted(case["targets"]), case["kind"] == "order"
    for line in (FIXTURES / "messages.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            role, meant, text = line.split(" | ", 2)
            names = sorted(filter(None, meant.lstrip("?-").split(", ")))
            yield SENDERS[role], text.replace("\\n", "\n"), names, meant[0] not in "?-"


def test_no_message_is_acted_on_wrongly_and_most_orders_need_no_question():
    wrong, taken, confirmed = [], [], []
    for sender, text, meant, is_order in cases():
        at_once, after_yes = outcome(sender, text)
        wrong += [text] if at_once not in ([], meant) else []
        taken += [at_once == meant] * is_order
        confirmed += [after_yes == meant] * is_order
    assert wrong == []
    assert sum(taken) > 0.8 * len(taken)
    assert sum(confirmed) > 0.97 * len(confirmed)


VERBS = {"cop": "peek", "doc": "heal", "vig": "shoot", "block": "rb", "jail": "jail", "goon": "nk"}
NAMES = st.sampled_from(["Bob", "Will", "Hope", "QuietHeron", "Captain Tin Kettle"])
FORMS = ["{verb} {name}", "I'll {verb} {name} tonight", "Target: {name}", "N1: {name}"]
GREETINGS = ["", "Hi,", "Hello mod!", "hey", "Dear host,", "Good evening, Hope you are well."]
SIGNATURES = ["", "Thanks,\n{me}", "-{me}", "Cheers", "{me}", "Best,\nSam", "Sent from my phone"]
QUOTES = [
    "",
    "> {verb} {other}",
    "[quote]{verb} {other}[/quote]",
    "{other} wrote:\n> Understood: {verb} {other}.\n> Order: {verb} {other}.",
]
ASIDES = [
    "",
    "Sorry for the late reply.",
    "{other} made me laugh today.",
    "I think {other} is town.",
    "My cat walked over the keyboard.",
    "Is {other} getting replaced?",
    "I voted for {other} yesterday.",
    "The flavour about {other} was great!",
    "I hope nobody kills {other}.",
]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    role=st.sampled_from(sorted(VERBS)),
    names=st.tuples(NAMES, NAMES),
    pieces=st.tuples(*map(st.sampled_from, (GREETINGS, QUOTES, FORMS, ASIDES, SIGNATURES))),
    aside_first=st.booleans(),
    quote_last=st.booleans(),
)
def test_what_surrounds_an_order_never_changes_its_target(
    role, names, pieces, aside_first, quote_last
):
    greeting, quote, order, aside, signature = pieces
    body = [greeting, *([aside, order] if aside_first else [order, aside]), signature]
    text = "\n".join(filter(None, [*body, quote] if quote_last else [quote, *body]))
    text = text.format(verb=VERBS[role], name=names[0], other=names[1], me=SENDERS[role])
    at_once, after_yes = outcome(SENDERS[role], text)
    assert after_yes == [names[0]]
    assert at_once == [names[0]] or aside.endswith("?")


def said(game, name, text, channel=Channel.PRIVATE):
    return "\n".join(str(reply.text) for reply in game.send(name, text, channel).replies)


def test_a_scenario_takes_a_yes_a_number_or_a_no():
    game = Game("normal", BOOK["players"])
    assert game.night(Ann=["maybe Hal I guess", "yes"]).results == {"Ann": ["guilty"]}
    assert game.night(Ann=["check Hal or Bob", "2"]).results == {"Ann": ["innocent"]}
    assert game.night(Ann=["check Hal?", "no"], refusals=True).results == {}


def test_same_as_last_night_repeats_what_was_ordered_then():
    game = night()
    assert "no such order last night" in said(game, "Old Pine", "same as last night")
    game.send("Old Pine", "heal Bob")
    for step in ("close_night", "end_night", "begin_day", "begin_night"):
        game.step(step)
    assert said(game, "Old Pine", "Same as last night please") == "Understood: protect Bob."


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("not shooting tonight", "You pass."),
        ("Don't shoot Bob after all", "Cancelled: shoot Bob."),
        ("never mind", "Do you mean: cancel shoot Bob?"),
        ("shoot Hal tomorrow night", "another night"),
        ("shoot Hal only if Will is dead", "cannot check a condition"),
        ("shoot Hal (backup: Hope)", "Understood: shoot Hal, else Hope."),
        ("[b]Shoot: Hal[/b]", "Understood: shoot Hal. It replaces: shoot Bob."),
    ],
)
def test_a_change_of_heart_is_followed_or_explained(text, reply):
    game = night()
    game.send("Zoë", "shoot Bob")
    assert reply in said(game, "Zoë", text)


def test_a_reading_is_checked_again_when_it_is_confirmed():
    game = night()
    (offer,) = game.send("Ann", "maybe Bob").replies[0].offers
    game.step("remove", game.id("Bob"))
    (reply,) = game.step("confirm", game.id("Ann"), offer.value).replies
    assert reply.verdict is Verdict.ILLEGAL


def test_a_hosts_own_role_gets_everyday_verbs_from_what_it_does(tmp_path):
    setup = tmp_path / "own.toml"
    setup.write_text(
        'extends = "normal"\n[roles.Wizard]\ncard = "Zap a player."\nverbs = ["zap"]\n'
        'target = "other"\neffects = ["kill"]\n'
    )
    game = night(str(setup), BOOK["players"] | {"Bob": "Town Wizard"})
    assert said(game, "Bob", "take out Hal") == "Understood: zap Hal."


def test_what_cannot_be_taken_back_needs_a_name_spelt_right():
    game = Game("normal", BOOK["players"] | {"Bob": "Town Day Vigilante"})
    game.step("begin_day")
    assert "Do you mean: shoot Fennel?" in said(game, "Bob", "shoot Funnel")
    assert "Fennel" in game.alive


def test_a_partner_is_named_to_carry_out_the_kill_only_where_the_game_allows_it():
    game = night()
    assert "cannot name a partner" in said(game, "Hal", "Fennel kills Bob")
    assert [game.name(order.seat) for order in game.table.orders] == ["Hal"]
    game.table.switches = type(game.table.switches)(name_killer=True)
    assert "kill Ann, by Fennel" in said(game, "Hal", "kill Ann by Fennel")
    assert [game.name(order.seat) for order in game.table.orders] == ["Fennel"]
    assert said(game, "Hal", "cancel") == "Cancelled: kill Ann, by Fennel."


@pytest.mark.parametrize(
    ("role", "text", "reply"),
    [
        ("Town Redirector", "force Hal to visit Ann", "Understood: redirect Hal, Ann."),
        ("Town Redirector", "target Ann with Hal", "2: redirect Hal, Ann"),
        ("Town Inventor", "give Hal the gun. no wait, the vest", "2: give Hal, gun"),
        ("Town Inventor", "give Hal the gun, not the vest", "Understood: give Hal, gun."),
        ("Mafia Roleblocker", "block Ann or kill her", "2: kill Ann"),
        ("Mafia Roleblocker", "Kill: Ann\nRB: Will\nThanks!", "kill Ann.\nUnderstood: block Will."),
        ("Town Commuter", "I have a long commute today", "not an order"),
    ],
)
def test_abilities_with_parts_choices_or_rivals(role, text, reply):
    assert reply in said(night(cast=BOOK["players"] | {"Bob": role}), "Bob", text)


def test_a_pass_is_never_taken_for_a_player_of_that_name():
    game = night(cast=BOOK["players"] | {"Nobody": "Town Vanilla", "Idleking": "Town Vanilla"})
    assert "1: shoot Nobody\n2: pass" in said(game, "Zoë", "shoot nobody")
    assert "You pass" in said(game, "Zoë", "idle")


@pytest.mark.parametrize("words", ["if Bob, ", "shoot him, ", "so "])
def test_an_endless_sentence_is_left_to_the_host(words):
    assert outcome("Zoë", words * 300) == ([], [])
