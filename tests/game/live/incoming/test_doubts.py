"""Edits, deletions, merged posts, and the flip that waits for the host."""

from datetime import timedelta

import pytest

from modbot.game.live.state.public import Stage
from tests.game.live.play import CAST, Play


def close_race(**votes):
    game = Play(votes={"lynch": "plurality", **votes})
    game.vote(Ann="Fay", Bob="Gus")
    return game


def test_the_flip_waits_for_a_doubt_that_could_change_it_and_then_takes_the_default():
    game = close_race()
    game.post("Cyd", "Vote: Gus")
    game.to_deadline()
    assert game.phase.stage is Stage.COUNT
    assert "The host is checking a vote" in game.thread[-1]
    game.vote(Dee="Gus")
    assert len(game.living) == 7
    game.wait("2h")
    assert "Fay" not in game.living
    assert "Gus" in game.living


def test_the_host_settles_a_doubt_and_the_name_becomes_a_nickname():
    game = close_race()
    game.post("Cyd", "<b>Vote: Grumpy</b>")
    game.to_deadline()
    game.host("answer 1 Gus")
    assert "Gus" not in game.living
    assert game.seat("Gus").holder.nicknames == ("Grumpy",)


def test_a_doubt_that_changes_nothing_holds_nothing_up():
    game = close_race()
    game.post("Cyd", "Vote: Fay")
    game.to_deadline()
    assert game.phase.stage is Stage.NIGHT
    assert game.state.secret.queue == ()


def test_doubts_that_matter_only_together_hold_the_flip():
    game = close_race()
    game.vote(Eve="Fay", Gus="Fay")
    for voter in ("Cyd", "Dee", "Fay"):
        game.post(voter, "Vote: Gus")
    game.to_deadline()
    assert game.phase.stage is Stage.COUNT


def test_a_later_proper_vote_ends_the_doubt():
    game = close_race()
    game.post("Cyd", "Vote: Gus")
    game.vote(Cyd="Fay")
    assert game.state.secret.queue == ()
    assert game.public.voting.uncounted == {}


def test_an_edit_changes_nothing_and_the_host_sees_both_texts():
    game = Play()
    (post,) = game.vote(Ann="Fay")
    game.change(post, "<b>Vote: Gus</b>")
    game.read()
    assert game.votes == {"Ann": "Fay"}
    assert "Before: Vote: Fay" in game.inbox("Hal")
    assert "After: Vote: Gus" in game.inbox("Hal")


def test_an_edit_can_be_followed_or_void_the_vote():
    for policy, expected in (("follow", {"Ann": "Gus"}), ("void", {})):
        game = Play(votes={"edits": policy})
        (post,) = game.vote(Ann="Fay")
        game.change(post, "<b>Vote: Gus</b>")
        game.read()
        assert game.votes == expected


def test_an_edit_to_an_older_vote_or_to_other_words_moves_nothing():
    game = Play(votes={"edits": "follow"})
    (old,) = game.vote(Ann="Fay")
    (new,) = game.vote(Ann="Bob")
    game.change(old, "<b>Vote: Gus</b>")
    game.change(new, "<b>Vote: Bob</b><br>a typo mended")
    game.read()
    assert game.votes == {"Ann": "Bob"}
    assert game.inbox("Hal").count("Ann edited") == 2


def test_a_deletion_found_at_the_close_holds_the_flip_whatever_the_setting():
    game = close_race(edits="void")
    game.change(game.posts["1"], None)
    game.sleep("3 days")
    game.read()
    assert game.phase.stage is Stage.COUNT
    game.host("answer 1 unvote")
    assert "Gus" not in game.living


def test_a_hammer_deleted_before_it_was_confirmed_goes_to_the_host():
    game = Play()
    game.vote(Ann="Fay", Bob="Fay", Cyd="Fay")
    hammer = game.write("Dee", "<b>Vote: Fay</b>")
    game.read_once()
    game.change(hammer, None)
    game.read()
    assert game.phase.stage is Stage.COUNT
    game.wait("2h")
    assert "Fay" not in game.living


def test_a_merged_double_post_is_a_new_post_with_its_own_time():
    game = Play(votes={"lynch": "plurality"}, venue={"merges_posts": True})
    (post,) = game.vote(Ann="Fay")
    game.change(post, f"{post.html}<hr><b>Vote: Gus</b>")
    game.read()
    assert game.votes == {"Ann": "Gus"}
    (post,) = game.vote(Ann="Bob")
    game.sleep("3 days")
    game.change(post, f"{post.html}<hr><b>Vote: Gus</b>")
    game.read()
    assert "Bob" not in game.living


def test_added_text_is_only_an_edit_where_the_forum_merges_nothing():
    game = Play(venue={"merges_posts": False})
    (post,) = game.vote(Ann="Fay")
    game.change(post, f"{post.html}<hr><b>Vote: Gus</b>")
    game.read()
    assert game.votes == {"Ann": "Fay"}


def test_a_deciding_vote_first_seen_edited_after_the_deadline_is_void_by_default():
    game = close_race()
    game.write("Cyd", "<b>Vote: Gus</b>", edit_time=game.phase.deadline + timedelta(hours=1))
    game.sleep("3 days")
    game.read()
    assert game.phase.stage is Stage.COUNT
    game.wait("2h")
    assert "Fay" not in game.living


def test_a_hammer_first_seen_edited_is_void_by_default_and_the_day_reopens():
    game = Play()
    deadline = game.phase.deadline
    game.vote(Ann="Fay", Bob="Fay", Cyd="Fay", Dee="Gus")
    game.write("Dee", "<b>Vote: Fay</b>", edit_time=game.now + timedelta(minutes=5))
    game.sleep("10m")
    game.read()
    game.wait("2h")
    assert game.phase.stage is Stage.DAY
    assert game.votes["Dee"] == "Gus"
    assert game.phase.deadline >= deadline + timedelta(hours=2)
    game.vote(Eve="Fay")
    assert "Fay" not in game.living


def test_a_post_that_comes_to_light_late_does_not_undo_a_newer_vote():
    game = Play()
    early = game.now + timedelta(minutes=1)
    game.sleep("1h")
    game.vote(Ann="Fay")
    game.post("Ann", "<b>Vote: Gus</b>", time=early)
    assert game.votes == {"Ann": "Fay"}


@pytest.mark.parametrize(
    ("answer", "lynched"), [(None, True), ("Marigold", True), ("unvote", False)]
)
def test_a_hammer_on_a_loosely_fitting_name_waits_and_stands_by_default(answer, lynched):
    game = Play(cast={**CAST, "Marigold": "Town Vanilla"})
    game.vote(Ann="Marigold", Bob="Marigold", Cyd="Marigold", Dee="Marigold", Eve="Mrgld")
    assert game.phase.stage is Stage.COUNT
    assert "for Marigold. If you meant" in game.inbox("Eve")
    if answer:
        game.host(f"answer 1 {answer}")
    else:
        game.wait("2h")
    assert ("Marigold" not in game.living) == lynched


def test_a_settled_name_of_several_words_becomes_a_nickname_whole():
    game = Play()
    game.post("Ann", "<b>Vote: the quiet one, of course</b>")
    game.host("answer 1 Bob")
    game.vote(Cyd="the liar", Dee="the quiet one")
    assert game.votes == {"Ann": "Bob", "Dee": "Bob"}
