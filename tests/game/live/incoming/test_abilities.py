"""Roles that reach into the day: abilities in the thread, elections and secret votes."""

import pytest

from modbot.game.live.state.public import Stage
from tests.game.live.play import CAST, Play

SETUP = """
extends = "normal"
{more}

[roles.Gunner]
card = "By day, you may shoot a player in the thread."
verbs = ["shoot"]
target = "other"
effects = "kill"
phase = "day"
channel = "thread"

[roles.Plutocrat]
card = "Your vote secretly counts twice."
traits.vote.secret_weight = 1
"""


@pytest.fixture
def play(tmp_path):
    def play(more="", role="Town Gunner"):
        path = tmp_path / "setup.toml"
        path.write_text(SETUP.format(more=more))
        return Play(str(path), cast={**CAST, "Cyd": role})

    return play


def test_only_a_bold_or_prefixed_line_from_its_holder_fires_an_ability(play):
    game = play()
    game.post("Cyd", "I could shoot Ann<blockquote><b>shoot Bob</b></blockquote>")
    game.post("Dee", "<b>shoot Ann</b>")
    assert len(game.living) == 7
    game.post("Cyd", "##shoot Eve")
    assert "Eve" not in game.living
    game.host("undo confirm")
    assert "Eve" in game.living


@pytest.mark.parametrize(
    ("post", "lynched", "shot"),
    [
        ("<b>Shoot Ann</b><br><b>Vote: Fay</b>", False, True),
        ("<b>Vote: Fay</b><br><b>Shoot Ann</b>", True, False),
    ],
)
def test_a_shot_and_a_hammer_in_one_post_go_in_the_order_written(play, post, lynched, shot):
    game = play()
    game.vote(Ann="Fay", Bob="Fay", Dee="Fay")
    game.post("Cyd", post)
    assert ("Fay" not in game.living, "Ann" not in game.living) == (lynched, shot)


def test_a_shot_after_the_deadline_does_nothing(play):
    game = play()
    game.sleep("3 days")
    game.post("Cyd", "<b>Shoot Ann</b>")
    assert len(game.living) == 7


def test_an_election_has_no_hammer_and_kills_nobody(play):
    game = play('elects = ["cycle 1"]')
    assert "an election" in game.thread[-1]
    game.lynch("Ann")
    assert game.phase.stage is Stage.DAY
    game.to_deadline()
    assert "Elected: Ann" in game.thread[-1]
    assert "Ann" in game.living


def test_a_public_weight_shows_in_the_tally():
    game = Play(cast={**CAST, "Cyd": "Town Doublevoter"})
    game.vote(Cyd="Fay")
    game.host("tally")
    assert "Fay (2): Cyd ×2" in game.thread[-1]


def test_a_secret_weight_hammers_but_never_shows(play):
    games = [play(role=role) for role in ("Town Plutocrat", "Town Vanilla")]
    for game in games:
        game.vote(Cyd="Fay", Ann="Fay")
        game.host("tally")
    assert games[0].thread == games[1].thread
    for game in games:
        game.vote(Bob="Fay")
    assert ["Fay" in game.living for game in games] == [False, True]


@pytest.mark.parametrize("role", ["Town Plutocrat", "Town Vanilla"])
def test_whether_a_flip_waits_says_nothing_of_a_secret_weight(play, role):
    game = play(role=role)
    game.vote(Ann="Fay", Bob="Fay")
    game.post("Cyd", "Vote: Fay")
    game.to_deadline()
    assert game.phase.stage is Stage.COUNT
    game.host("answer 1 Fay")
    assert ("Fay" in game.living) == (role == "Town Vanilla")


def test_a_doubt_that_only_repeats_a_vote_holds_nothing_up_whatever_the_weights(play):
    game = play(role="Town Plutocrat")
    game.vote(Cyd="Fay")
    game.post("Cyd", "Vote: Fay")
    game.to_deadline()
    assert game.phase.stage is Stage.NIGHT


@pytest.mark.parametrize(("flip", "story"), [("full", "The oven cools."), ("faction", "A rope.")])
def test_a_characters_story_is_told_only_with_a_flip_that_names_them(tmp_path, flip, story):
    path = tmp_path / "setup.toml"
    path.write_text(SETUP.format(more=f'flip = "{flip}"\ncharacters.Baker.role = "Town Cop"'))
    stories = {"Baker": "The oven cools.", "lynch": "A rope."}
    game = Play(str(path), cast={**CAST, "Ann": "Baker"}, flavour=stories)
    game.lynch("Ann")
    assert [told for told in stories.values() if told in game.thread[-1]] == [story]
