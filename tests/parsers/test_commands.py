import pytest

from modbot.game.live.commands import VERBS
from parsers.commands import (
    read_player_message,
    read_signup,
    read_thread_request,
)
from parsers.errors import InputError


@pytest.mark.parametrize(
    ("text", "commands"),
    [
        ("Status?", ["status"]),
        ("/pause\n\n!RESUME please\nThanks!", ["pause", "resume"]),
        ("extend deadline by 1 day", ["deadline by 1 day"]),
        ("modbot: end   day", ["end phase"]),
        ("roles\nrole Ann = Town Cop", ["roles", "role Ann = Town Cop"]),
        ("vote count\nvote Ann = Bob", ["tally", "set vote Ann = Bob"]),
        ("announce: Hello\n\nundo", ["announce Hello\n\nundo"]),
    ],
)
def test_host_commands(text, commands):
    assert [request.text for request in VERBS.read_all(text)] == commands


@pytest.mark.parametrize(
    "text", ["", "resume is a nice feature", "pause\nand then some", "│ undo", "undo\n" * 21]
)
def test_a_message_with_anything_but_commands_is_refused_whole(text):
    with pytest.raises(InputError):
        VERBS.read_all(text)


@pytest.mark.parametrize(
    ("text", "first", "orders", "last"),
    [
        ("status", ["status"], "", []),
        ("kill Bob\nReady!", [], "kill Bob", ["ready"]),
        ("will: ask for\nhelp\nreplace me", [], "will: ask for\nhelp\nreplace me", []),
        ("say kill Bob?\nready", ["say kill Bob?\nready"], "", []),
        ("@mod is this a trap?", ["host is this a trap?"], "", []),
        ("help Ann", [], "help Ann", []),
        ("roleblock Ann", [], "roleblock Ann", []),
    ],
)
def test_a_players_message(text, first, orders, last):
    before, rest, after = read_player_message(text)
    assert ([r.text for r in before], rest, [r.text for r in after]) == (first, orders, last)


def test_a_request_in_the_thread_must_be_marked():
    assert read_thread_request("replace me", bold=False) is None
    assert read_thread_request("Replace me.", bold=True).text == "replace me"
    assert read_thread_request("/vla until friday", bold=False).text == "away until friday"


@pytest.mark.parametrize(
    ("line", "verb"),
    [
        ("/in", "in"),
        ("/IN as a reserve", "reserve"),
        ("out!", "out"),
        ("in my view", None),
        ("/info", None),
    ],
)
def test_sign_ups(line, verb):
    request = read_signup(line)
    assert (request and request.verb.name) == verb
