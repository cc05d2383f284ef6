"""With the wording files and the setup's prose in a pseudo-language, only names stay English."""

import re
from collections import defaultdict

import pytest

from modbot.game.engine import autoplay
from modbot.game.engine.table import Table
from modbot.game.live.commands import COMMANDS
from modbot.game.live.outgoing import OutgoingKind
from modbot.setup import referee_for, thaw
from parsers.commands import PLAYER_VERBS
from tests.game.live import play as rig
from tests.wording import pseudo

SETUPS = ["matrix6", "glossary", "salem", "draft", "two-mafias", "mafia-vii", "pick-your-poison"]
PROSE = ("card", "text", "says", "knows", "notes", "flavour", "title", "credit", "prompt", "ask")
NAMES = ("name", "shown", "aliases", "verbs", "choices", "value", "one_of", "options", "params")
TABLES_OF_NAMES = ("roles", "modifiers", "factions", "prefixes", "characters", "pools", "options")
WORD = re.compile(r"[A-Za-z]+")
CLOCK = {"day": "24h", "night": "12h", "twilight": "1h", "question_window": "1h"}
# In the pseudo-language where the bot is to quote them back.
LETTERS = ["help", "status", "role", "жжж", "kill жжж", "who is alive?", "who can I target?"]
POSTS = ["<b>Vote: жжж</b>", "<b>Unvote</b>", "<b>votecount</b>", "<b>@mod жжж?</b>", "<b>V/LA</b>"]
HOSTS = ["help", "status", "roles", "queue", "claims", "extend 1h", "pause", "resume", "жжж"]


def in_pseudo(value, prose=False):
    if isinstance(value, dict):
        return {
            key: inner if key == "defaults" else in_pseudo(inner, prose or key in PROSE)
            for key, inner in value.items()
        }
    if isinstance(value, list):
        return [in_pseudo(inner, prose) for inner in value]
    return pseudo.translated(value) if prose and isinstance(value, str) else value


def names_in(value, named=False):
    """The words of a setup that are names, or are there to be typed."""
    if isinstance(value, dict):
        for key, inner in value.items():
            if key in TABLES_OF_NAMES and isinstance(inner, dict):
                yield from inner
            yield from names_in(inner, named or key in NAMES)
    elif isinstance(value, list):
        for inner in value:
            yield from names_in(inner, named)
    elif named and isinstance(value, str):
        yield value


def one_phase(play, number):
    """Everyone tries the bot's patience and sends their orders, and a day lynches somebody."""
    phase, living = play.phase, play.living
    if number < 3:
        for text in LETTERS:
            play.pm(living[number], text)
        for html in POSTS:
            play.post(living[number + 1], html)
        for text in HOSTS:
            play.pm("Hal", text)
    for name in living:
        table = Table.from_json(play.state.secret.table)
        for _, text in play.referee.random_orders(table, play.seat(name).id, str(number)):
            play.pm(name, text)
    if phase.by_day and not play.public.over:
        target = play.living[number % len(play.living)]
        for voter in play.living:
            play.post(voter, f'<b><font color="red">VOTE: {target.upper()}</font></b>')
    if play.phase.label == phase.label and play.phase.deadline:
        play.to_deadline()


@pytest.fixture(scope="module")
def spoken():
    with pseudo.spoken():
        yield


@pytest.mark.parametrize("setup", SETUPS)
def test_no_english_is_left_in_a_whole_game(spoken, monkeypatch, setup):
    frozen, referee = rig.rules_of(setup)
    translated = in_pseudo(frozen)
    monkeypatch.setattr(rig, "rules_of", lambda _: (translated, referee_for(thaw(translated))))
    size = min(referee.table_sizes(), key=lambda size: abs(size - 9))
    players = [f"Player{chr(65 + number)}" for number in range(size)]
    play = rig.Play(setup, None, players, seed="5eed" * 8, clock=CLOCK, posts={"theme": "plain"})
    for number in range(60):
        if not play.public.over:
            one_phase(play, number)
    assert play.public.over

    verbs = [*PLAYER_VERBS.all, *(command.verb for command in COMMANDS.values())]
    to_type = [verb.name for verb in verbs]
    allowed = [*names_in(frozen), *players, *to_type, "Test Mafia", "Modbot", "Hal", "UTC", "vote"]
    allowed += [play.plan.settings.hosting.question_colour]
    known = set(WORD.findall(" ".join(allowed).lower()))
    quoted = [*(verb.usage for verb in verbs if verb.usage != verb.name), *LETTERS[4:], "Unvote"]
    quoted += [autoplay._TEXT]
    not_wording = re.compile(
        "|".join([*map(re.escape, quoted), r"https?://\S+|[0-9a-f]{32,}|\d+h"])
    )
    english = defaultdict(list)
    for sent in play.sent:
        for line in f"{sent.subject}\n{sent.text}".splitlines():
            for word in WORD.findall(not_wording.sub("", line)):
                if word.lower() not in known:
                    english[line].append(word)
    assert dict(english) == {}
    assert len(play.of_kind(OutgoingKind.MESSAGE)) > 2 * size
