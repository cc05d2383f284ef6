"""Whole games by chance: the journal replays, secrets stay put, and the state stays small."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from modbot.game.engine.ruling import Channel
from modbot.game.engine.table import Table
from modbot.game.live.events import KINDS, event_from_json
from modbot.game.live.game import State, fold
from modbot.game.live.outgoing import OutgoingKind
from modbot.game.live.state.patch import changes, patched
from modbot.setup.simulation import usual_size
from parsers.errors import PlainError
from tests.game.live.play import CAST, Play, rules_of

NAMES = [
    f"{a}{b}"
    for a in ("Ash", "Birch", "Cedar", "Elm", "Fir")
    for b in ("ford", "ley", "wick", "ton", "by")
]
RULEBOOKS = ("normal", "glossary", "salem", "draft", "two-mafias", "mafia-vii")


def act(game, chance):
    for seat in game.public.seats.values():
        table = Table.from_json(game.state.secret.table)
        for channel, text in game.referee.random_orders(table, seat.id, str(chance.random())):
            if channel is Channel.THREAD:
                game.write(seat.name, f"<b>{text}</b>")
            else:
                game.mail(seat.name, text)
    if game.phase.stage == "day":
        suspects = chance.choices(game.living, k=2)
        for name in game.living:
            game.write(name, f"<b>Vote: {chance.choices(suspects, [5, 1])[0]}</b>")
    game.read()


def played(setup, seed):
    size, chance = usual_size(rules_of(setup)[1]), random.Random(seed)
    clock = {"twilight": "1h", "question_window": "1h"}
    game = Play(setup, cast=None, players=NAMES[:size], seed=str(seed), clock=clock)
    for _ in range(200):
        serial = game.phase.serial
        if game.public.over:
            return game
        act(game, chance)
        if game.phase.serial == serial:
            game.to_deadline()
    raise AssertionError("The game never ended.")


@pytest.mark.parametrize("setup", RULEBOOKS)
def test_a_whole_game_replays_from_its_journal_and_from_a_snapshot(setup):
    game = played(setup, 1)
    assert game.replayed() == game.state
    assert State.from_json(json.loads(json.dumps(game.state.to_json()))) == game.state
    public = State()
    for event in (event for event in game.events if event.audience == "public"):
        public = fold(public, event)
    assert public.public == game.public
    keys = [message.key for message in game.sent if message.key]
    assert len(keys) == len(set(keys))


def test_hidden_roles_and_orders_change_nothing_that_others_see():
    def seen(cast, orders):
        game = Play(cast=cast, clock={"twilight": "1h", "question_window": "1h"})
        game.lynch("Eve")
        game.to_deadline()
        for name, text in orders.items():
            game.pm(name, text)
        game.wait("26h")
        public = [event.to_json() for event in game.events if event.audience == "public"]
        return public, game.of_kind(OutgoingKind.POST, OutgoingKind.EDIT), game.inbox("Dee")

    swapped = {**CAST, "Ann": CAST["Fay"], "Fay": CAST["Ann"], "Cyd": "Town Tracker"}
    assert seen(CAST, {}) == seen(
        swapped, {"Ann": "kill Cyd", "Bob": "protect Cyd", "Fay": "cop Ann"}
    )


def test_a_long_thread_adds_one_event_a_read_and_nothing_to_the_state():
    game = Play(tallies={"every": "none", "every_posts": 0})
    sizes = []
    for _ in range(3):
        before = len(game.events)
        for number in range(140):
            game.write(game.living[number % 7], f"post {number}")
        game.read()
        assert len(game.events) == before + 1
        sizes.append(len(json.dumps(game.state.to_json())))
    assert sizes[0] == sizes[-1]
    assert game.read_once() == []


def test_broken_unicode_survives_the_journal():
    game = Play()
    game.post("Ann", "<b>Vote: \ud83d</b>")
    game.pm("Hal", "announce \udc00")
    game.host("announce \udc00")
    game.vote(Ann="Fay", Bob="Fay", Cyd="Fay")
    game.post("Dee", "\ud83d <b>Vote: Fay</b>")
    assert game.replayed().public.living == game.public.living
    assert all(message.text.encode() is not None for message in game.sent)


def test_a_journal_from_a_newer_modbot_is_refused_plainly():
    for record in ({"name": "teleported", "version": 1}, {"name": "voted", "version": 99}):
        with pytest.raises(PlainError, match="Upgrade modbot"):
            event_from_json(record)
    with pytest.raises(ValueError, match="another version"):
        State.from_json({"version": 0})


def test_no_field_of_an_event_hides_its_envelope():
    for kind in KINDS.values():
        fields = {
            name for name, f in kind.__dataclass_fields__.items() if f.name in kind.__match_args__
        }
        assert not fields & {"name", "version", "audience"}


OBJECTS = st.recursive(
    st.none() | st.integers(0, 2) | st.lists(st.integers(0, 1), max_size=2),
    lambda inner: st.dictionaries(st.sampled_from("abc"), inner),
    max_leaves=8,
)


@given(OBJECTS, OBJECTS)
@settings(derandomize=True, max_examples=100, deadline=None)
def test_a_patch_gives_the_new_object_in_its_order(old, new):
    assert json.dumps(patched(old, list(changes(old, new)))) == json.dumps(new)
