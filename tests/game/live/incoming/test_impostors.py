"""Nobody can act in another's name."""

import pytest

from parsers.posts import Account
from tests.game.live.play import Play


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
