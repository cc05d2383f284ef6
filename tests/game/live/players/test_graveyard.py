import pytest

from tests.game.live.play import CAST, Play


def test_the_dead_are_told_and_talk_with_spectators_but_not_with_the_living():
    game = Play()
    game.host("spectator Sam")
    game.lynch("Eve")
    assert "You have been lynched." in game.inbox("Eve")
    assert "You are in the Dead chat" in game.inbox("Eve")
    game.pm("Eve", "say Avenge me")
    game.pm("Sam", "say Bad luck")
    assert "Avenge me" in game.inbox("Sam")
    assert "Bad luck" in game.inbox("Eve")
    assert not any("Avenge" in game.inbox(name) for name in game.living)
    game.pm("Fay", "kill Ann")
    game.to_deadline()
    assert "You have died." in game.inbox("Ann")
    assert "Eve: Avenge me" in game.inbox("Ann")
    assert game.replayed() == game.state


def test_nobody_both_watches_and_plays():
    game = Play(reserves=["Rae"])
    assert "cannot be a spectator" in game.pm("Hal", "spectator Ann")
    assert "cannot be a spectator" in game.host("spectator Rae")
    game.host("spectator Sam")
    game.host("replace Ann with Sam")
    assert "Sam" not in game.living
    game.host("drop spectator Sam")
    game.lynch("Eve")
    game.pm("Eve", "say Hello")
    assert "Hello" not in game.inbox("Sam")


def test_there_is_no_dead_chat_where_the_dead_may_return_or_the_host_wants_none():
    cast = {name: f"{role.split()[0]} Vanilla" for name, role in CAST.items()}
    for game in (
        Play("glossary", cast | {"Ann": "Town Reviver"}),
        Play(chats={"dead": False}),
    ):
        assert "no dead chat" in game.host("spectator Sam")
        game.host("modkill Eve")
        assert "removed you" in game.inbox("Eve")
        assert "Dead chat" not in game.inbox("Eve")


def test_a_death_that_ends_the_game_needs_no_message():
    game = Play()
    game.host("modkill Fay")
    game.lynch("Gus")
    assert "lynched" not in game.inbox("Gus")


@pytest.mark.parametrize("text", ["status", "role", "kill Bob"])
def test_the_dead_are_not_shown_their_factions_orders(text):
    game = Play()
    game.lynch("Fay")
    game.pm("Gus", "kill Ann")
    assert "Ann" not in game.pm("Fay", text)
