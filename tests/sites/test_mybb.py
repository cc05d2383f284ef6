from datetime import UTC, datetime

import pytest

from modbot.clock import ManualClock
from modbot.sites import connect
from modbot.sites.protocol import Refused, Unreachable
from tests.sites.stages import mybb


@pytest.fixture
def stage():
    with mybb.stage(ManualClock(datetime(2031, 3, 4, 12, tzinfo=UTC)), ["Ann", "Bob"]) as built:
        yield built


@pytest.fixture
def site(stage):
    return connect("mybb", stage.config, stage.clock)


def test_merged_posts_are_edited_one_by_one_even_after_a_restart(stage, site):
    rules = site.post(stage.thread, "Rules\n[hr]\nPlayers")
    day = site.post(stage.thread, "Day 1 r3f")
    stage.say(stage.config.username, "A word from the human host")
    assert (rules.id, day.id, len(stage.posts())) == ("1.1", "1.2", 1)

    restarted = connect("mybb", stage.config, stage.clock)
    assert restarted.find_post(stage.thread, "r3f", None) == day
    restarted.edit(stage.thread, rules.id, "New rules")
    assert stage.posts()[0][1].split("\n[hr]\n") == [
        "The game starts soon.",
        "New rules",
        "Day 1 r3f",
        "A word from the human host",
    ]


def test_a_post_that_a_person_rewrote_is_left_alone(stage, site):
    sent = site.post(stage.thread, "Rules")
    stage.rewrite(stage.config.username, "1", "All mine now")
    with pytest.raises(Refused, match="rewritten"):
        site.edit(stage.thread, sent.id, "New rules")


def test_a_long_game_does_not_fill_the_mailbox(stage, site):
    stage.quota, ann, cursor = 16, [site.find_account("Ann")], "[0]"
    own = stage.board.send(stage.config.username, ["Bob"], "Lunch", "By the human host")
    for night in range(30):
        stage.write_to_host("Ann", f"cop {night}")
        read = site.read_inbox(cursor, ann)
        cursor = read.cursor
        site.discard([letter.id for letter in read.letters])
        site.message(ann, "Result", f"Innocent r{night}f")
        assert site.find_message(ann, f"r{night}f")
    assert own.id not in stage.trash


def test_mail_follows_the_account_and_not_the_name(stage, site):
    ann = site.find_account("Ann")
    site.message([type(ann)("Bob", ann.id)], "Role", "Godfather")
    assert (stage.mail("Ann"), stage.mail("Bob")) == (["Godfather"], [])


def test_a_missing_thread_and_a_missing_right_are_named(stage, site):
    with pytest.raises(Unreachable, match="no such thread"):
        site.read_thread(stage.thread + "9")
    stage.host.moderator = False
    with pytest.raises(Refused, match="may not open or close"):
        site.set_locked(stage.thread, True)
