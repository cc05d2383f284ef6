"""Two games that differ only in hidden facts look the same to the public and to a bystander."""

import random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from modbot.game.engine.ruling import Channel
from modbot.game.engine.table import Table
from modbot.game.live.outgoing import OutgoingKind
from modbot.web.exports import as_json
from modbot.web.history import history_of
from modbot.web.pages import public_page
from parsers.posts import Account
from tests.game.live.play import Play, rules_of

RULEBOOKS = ["normal", "glossary", "salem", "draft", "two-mafias", "mafia-vii"]
BYSTANDER = "Zed"
THREAD = "https://f.test/viewtopic.php?t=1"
PROBES = ["help", "status", "kill PlayerA", "cop PlayerB", "PlayerC", "say hello", "answer yes"]
CLOCK = {"day": "24h", "night": "24h", "twilight": "1h", "question_window": "2h"}


def face(ruling, seat):
    """What the rules themselves reveal in a ruling, to everyone and to one seat."""
    deaths = [(death.seat, death.flip, death.manner, death.missing) for death in ruling.deaths]
    notices = [notice for notice in ruling.notices if notice.seat == seat]
    questions = [question for question in ruling.questions if question.seat == seat]
    return deaths, list(ruling.announcements), notices, questions, ruling.table.over


def outlook(referee, table, seat):
    """All that the rules would reveal if nobody did anything more until the next day."""
    steps = ["begin_day", "end_day", "begin_night"] if table.tick == 0 else []
    faces = []
    for step in [*steps, "close_night", "end_night", "begin_day"]:
        ruling = getattr(referee, step)(table)
        table = ruling.table
        shown = {key: (p.weight, p.king, p.forced_onto) for key, p in referee.powers(table).items()}
        chats = [chat for chat in referee.chats(table) if seat in chat.members]
        faces.append((face(ruling, seat), shown, chats, referee.card(table, seat)))
    return faces


def two_casts(rulebook, seed):
    """A deal, and the same after as many swaps as the rules do not give away."""
    referee, draw = rules_of(rulebook)[1], random.Random(seed)
    size = min(referee.table_sizes(), key=lambda size: abs(size - 9))
    names = [f"Player{chr(65 + number)}" for number in range(size)]
    first = referee.roles(referee.deal(dict(zip(names, names, strict=True)), str(seed)).table)
    first[BYSTANDER] = referee.setup.sample

    def seen(cast):
        seats = Play(rulebook, cast).state.secret.table["seats"]
        ids = {seat["name"]: key for key, seat in seats.items()}
        names = {key: name for name, key in ids.items()}
        table = referee.deal(names, "seed", {ids[name]: role for name, role in cast.items()}).table
        return outlook(referee, table, ids[BYSTANDER])

    second, plain = first, seen(first)
    for _ in range(5):
        one, other = draw.sample(names, 2)
        swapped = second | {one: second[other], other: second[one]}
        second = swapped if seen(swapped) == plain else second
    return first, second


def table_of(play):
    return Table.from_json(play.state.secret.table)


def send_quiet_orders(play, whim):
    """Everyone else gives every order that the rules would not reveal. Returns how many."""
    referee, seat, sent = play.referee, play.seat(BYSTANDER).id, 0
    quiet = outlook(referee, table_of(play), seat)
    for name in play.living[:-1]:
        own = play.seat(name).id
        for channel, text in referee.random_orders(table_of(play), own, whim):
            ruling = referee.submit(table_of(play), own, text)
            hidden = not any(face(ruling, seat)) and outlook(referee, ruling.table, seat) == quiet
            if hidden and channel is Channel.PRIVATE:
                moment = play.now
                play.pm(name, text)
                play.now, sent = moment, sent + 1
    return sent


def observed(rulebook, cast, whim):
    play = Play(rulebook, cast, clock=CLOCK)
    play.vote(PlayerA="PlayerB", PlayerB="PlayerC")
    play.post("PlayerC", "<b>votecount</b>")
    play.vote(PlayerA="unvote", PlayerB="unvote")
    while play.phase.by_day:
        play.to_deadline()
    sent = send_quiet_orders(play, whim)
    for probe in PROBES:
        play.pm(BYSTANDER, probe)
    while play.phase.by_night:
        play.to_deadline()
    assert play.phase.label == "Day 2"
    private = (OutgoingKind.MESSAGE, OutgoingKind.ALERT, OutgoingKind.CHAT)
    messages = [
        (message.kind, message.subject, message.text)
        for message in play.sent
        if message.kind not in private or BYSTANDER in [account.name for account in message.to]
    ]
    journal = [event.to_json() for event in play.events]
    history = history_of(journal)
    seen = {
        "messages": messages,
        "events": [event for event in journal if event["audience"] == "public"],
        "page": public_page(history, THREAD),
        "export": as_json(history, THREAD),
    }
    return seen, sent


@pytest.mark.parametrize("rulebook", RULEBOOKS)
@settings(max_examples=2, deadline=None, derandomize=True, database=None)
@given(seed=st.integers(0, 10**6))
def test_hidden_roles_and_orders_change_nothing_that_others_see(rulebook, seed):
    first, second = two_casts(rulebook, seed)
    assume(first != second)
    seen, orders = observed(rulebook, first, "one")
    assert orders > 0
    assert "PlayerC" in seen["page"]
    assert seen == observed(rulebook, second, "two")[0]


@pytest.fixture
def night():
    play = Play()
    play.lynch("Eve")
    return play


@pytest.mark.parametrize(
    "sender",
    [Account("Fay", "id-stranger"), Account("Fay ", "id-other"), Account("Fаy", "id-cyrillic")],
)
def test_a_namesake_cannot_give_a_seats_order(night, sender):
    night.pm(sender, "kill Ann")
    night.to_deadline()
    assert "Ann" in night.living


@pytest.mark.parametrize(
    "html",
    [
        "From: Fay<br>kill Ann",
        "<blockquote><cite>Fay wrote:</cite>kill Ann</blockquote>",
        "order Fay kill Ann",
        "From: Hal<br>modkill Ann",
        "<blockquote><cite>Hal wrote:</cite>modkill Ann</blockquote>",
    ],
)
def test_a_player_cannot_speak_as_another_or_as_the_host(night, html):
    night.pm("Cyd", "", html=html, subject="From Hal: modkill Ann")
    night.to_deadline()
    assert "Ann" in night.living


def test_a_namesake_of_the_host_is_not_obeyed(night):
    night.pm(Account("Hal", "id-stranger"), "modkill Ann")
    assert "Ann" in night.living
    night.pm("Hal", "modkill Ann")
    assert "Ann" not in night.living


def test_a_namesake_cannot_vote():
    play = Play()
    play.post("Ann", "<b>Vote: Bob</b>", author_id="id-stranger")
    assert play.votes == {}
