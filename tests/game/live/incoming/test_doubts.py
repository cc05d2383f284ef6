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


@pytest.mark.parametrize(("answer", "nicknames"), [("Gus", ()), ("Gus, always", ("Grumpy",))])
def test_a_settled_name_becomes_a_nickname_only_if_the_host_says_so(answer, nicknames):
    game = close_race()
    game.post("Cyd", "<b>Vote: Grumpy</b>")
    game.to_deadline()
    game.host(f"answer 1 {answer}")
    assert "Gus" not in game.living
    assert game.seat("Gus").holder.nicknames == nicknames


def test_a_doubt_that_changes_nothing_holds_nothing_up():
    game = Play()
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
    game.wait("12h")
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
    game.vote(Ann="Marigold", Bob="Marigold", Cyd="Marigold", Dee="Marigold", Eve="Marzipan")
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
    game.host("answer 1 Bob always")
    game.vote(Cyd="the liar", Dee="the quiet one")
    assert game.votes == {"Ann": "Bob", "Dee": "Bob"}
    assert "no longer" in game.host("unnickname The Quiet One")
    game.vote(Eve="the quiet one")
    assert "Eve" not in game.votes
    assert game.host("unnickname the quiet one").startswith("REFUSED Nobody has")


def test_a_likely_vote_changes_nothing_until_its_author_confirms_it():
    game = Play()
    game.vote(Ann="Bob")
    game.post("Ann", "Vote: Fay")
    assert game.votes == {"Ann": "Bob"}
    assert "Do you mean: vote Fay? Reply yes or no.\nYour vote on Bob stands." in game.inbox("Ann")
    assert "Your vote on Fay stands." in game.pm("Ann", "yes")
    assert game.votes == {"Ann": "Fay"}
    assert "Fay (1): Ann" in game.thread[-1]
    assert game.state.secret.queue == game.state.secret.proposals == ()
    assert game.replayed() == game.state


def test_several_readings_are_numbered_and_a_confirmed_one_can_hammer():
    game = Play()
    game.vote(Ann="Gus", Bob="Gus", Cyd="Gus", Dee="Fay or Gus")
    assert "2: vote Gus" in game.inbox("Dee")
    game.pm("Dee", "2")
    assert "Gus" not in game.living


def test_a_no_ends_the_doubt_and_a_later_vote_ends_the_question():
    game = Play()
    game.post("Ann", "Vote: Fay")
    game.post("Bob", "Vote: Fay")
    game.pm("Ann", "no")
    game.vote(Bob="Gus")
    game.pm("Bob", "yes")
    assert game.votes == {"Bob": "Gus"}
    assert not [item for item in game.state.secret.queue if item.doubt]


def test_a_yes_after_the_deadline_counts_for_nothing():
    game = close_race()
    game.post("Cyd", "Vote: Gus")
    game.to_deadline()
    assert "Voting is not open" in game.pm("Cyd", "yes")
    game.wait("2h")
    assert "Gus" in game.living


def test_a_vote_that_names_nobody_goes_to_the_host_and_its_author_is_told():
    game = Play()
    game.vote(Ann="pancakes")
    assert "passed it to the host" in game.inbox("Ann")
    assert game.state.secret.proposals == ()
    assert len(game.state.secret.queue) == 1


def test_minor_alerts_come_together_less_those_that_were_put_right():
    game = Play()
    sent = len(game.sent)
    game.vote(Ann="pancakes", Bob="waffles", Cyd="crumpets")
    game.vote(Bob="Fay")
    assert game.inbox("Hal", sent) == ""
    game.wait("12h")
    (digest,) = [m.text for m in game.sent[sent:] if m.kind == "alert"]
    assert ("pancakes" in digest, "waffles" in digest, "crumpets" in digest) == (True, False, True)


def test_the_digest_goes_out_before_the_deadline():
    game = Play()
    game.wait("46h")
    game.vote(Ann="pancakes")
    game.wait("1h")
    assert "pancakes" in game.inbox("Hal")


def test_a_voter_who_posts_on_after_a_tally_does_not_dispute_it():
    game = close_race()
    game.post("Cyd", "Vote: Gus")
    game.wait("13h")
    game.post("Cyd", "Still reading.")
    game.to_deadline()
    assert game.phase.stage is Stage.NIGHT


def test_a_loose_name_that_a_tally_has_shown_holds_no_flip():
    game = Play(cast={**CAST, "Marigold": "Town Vanilla"})
    game.vote(Ann="Marigold", Bob="Marigold", Cyd="Marigold", Eve="Marzipan")
    game.wait("1h")
    game.vote(Dee="Marigold")
    assert "Marigold" not in game.living


@pytest.mark.parametrize(("voter", "waits"), [("Eve", False), ("Ann", True)])
def test_only_a_doubt_on_the_wagon_holds_a_hammer(voter, waits):
    game = Play()
    game.vote(Ann="Fay", Bob="Fay", Cyd="Fay")
    game.vote(**{voter: "pancakes"})
    game.vote(Dee="Fay")
    assert (game.phase.stage is Stage.COUNT) == waits


def test_a_tally_warns_once_of_a_wagon_that_is_one_short():
    game = Play()
    posts = len(game.thread)
    game.vote(Ann="Fay", Bob="Fay", Cyd="Fay")
    game.wait("15m")
    game.vote(Dee="Gus")
    game.wait("2h")
    assert len(game.thread) == posts + 1
