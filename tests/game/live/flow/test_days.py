from datetime import timedelta

import pytest

from modbot.game.live.game import wants
from modbot.game.live.outgoing import OutgoingKind
from modbot.game.live.state.public import Stage
from tests.game.live.play import CAST, Play

PLURALITY = {"lynch": "plurality"}


def test_a_hammer_waits_for_a_fresh_read():
    game = Play()
    game.vote(Ann="Fay", Bob="Fay", Cyd="Fay")
    game.write("Dee", "<b>Vote: Fay</b>")
    game.read_once()
    assert game.phase.stage is Stage.DAY
    assert wants(game.state).fresh_from <= game.now
    game.read_once(fresh=True)
    assert game.seat("Fay").fate.flip == "Mafia Goon"


def test_an_unvote_that_only_the_fresh_read_shows_stops_the_hammer():
    game = Play()
    game.vote(Ann="Fay", Bob="Fay", Cyd="Fay")
    game.sleep("5m")
    hammer = game.write("Dee", "<b>Vote: Fay</b>")
    game.read_once()
    game.write("Ann", "<b>Unvote</b>", time=hammer.time - timedelta(seconds=30))
    game.read()
    assert game.phase.stage is Stage.DAY
    assert set(game.votes) == {"Bob", "Cyd", "Dee"}


def test_posts_after_a_hammer_do_not_count_however_late_it_is_read():
    game = Play()
    for voter in ("Ann", "Bob", "Cyd", "Dee"):
        game.write(voter, "<b>Vote: Fay</b>")
    game.write("Ann", "<b>Unvote</b>")
    game.sleep("3h")
    game.read()
    assert "Fay" not in game.living
    assert "Voting was closed" in game.inbox("Ann")
    assert "posted at night" not in game.inbox("Hal")


def test_the_lock_and_the_writeup_go_first_and_a_day_is_unlocked_before_it_is_announced():
    game = Play()
    game.vote(Ann="Fay", Bob="Fay", Cyd="Fay")
    before = len(game.sent)
    game.vote(Dee="Fay")
    assert [m.kind for m in game.sent[before:][:2]] == [OutgoingKind.LOCK, OutgoingKind.POST]
    game.pm("Ann", "cop Gus")
    game.wait("23h")
    before = len(game.sent)
    game.to_deadline()
    kinds = [m.kind for m in game.sent[before:] if m.kind is not OutgoingKind.EDIT]
    assert kinds == [OutgoingKind.UNLOCK, OutgoingKind.POST, OutgoingKind.MESSAGE]


def test_a_tie_at_dusk_goes_to_the_longest_held_last_vote():
    game = Play(votes=PLURALITY)
    game.vote(Ann="Fay", Bob="Gus", Cyd="Gus", Dee="Fay")
    game.wait("12h")
    assert "Leading: Gus" in game.thread[-1]
    game.to_deadline()
    assert "Gus" not in game.living
    assert "Fay" in game.living


def test_a_majority_day_that_runs_out_has_no_lynch():
    game = Play()
    game.vote(Ann="Fay", Bob="Fay")
    game.to_deadline()
    assert len(game.living) == 7
    assert "Nobody was lynched" in game.thread[-1]


@pytest.mark.parametrize(
    ("strict", "seconds", "counts"),
    [(False, 59, True), (False, 60, False), (True, 0, True), (True, 1, False)],
)
def test_the_deadlines_own_minute(strict, seconds, counts):
    game = Play(votes=PLURALITY, clock={"strict": strict})
    game.write("Ann", "<b>Vote: Fay</b>", time=game.phase.deadline + timedelta(seconds=seconds))
    game.sleep("3 days")
    game.read()
    assert ("Fay" not in game.living) == counts


def test_a_day_does_not_close_on_a_read_that_is_not_fresh_or_began_too_early():
    game = Play(votes=PLURALITY)
    game.now = game.phase.deadline + timedelta(seconds=30)
    game.write("Ann", "hello", time=game.now + timedelta(minutes=1))
    game.read_once(fresh=True)
    game.sleep("5m")
    game.read_once()
    assert game.phase.stage is Stage.DAY
    game.read_once(fresh=True)
    assert game.phase.stage is Stage.NIGHT


def test_after_downtime_the_night_still_has_its_length():
    game = Play(votes=PLURALITY)
    game.write("Ann", "<b>Vote: Fay</b>")
    game.sleep("5 days")
    game.write("Bob", "<b>Vote: Gus</b>")
    game.write("Cyd", "<b>Vote: Gus</b>")
    game.read()
    assert game.phase.label == "Night 1"
    assert "Gus" in game.living
    assert "Fay" not in game.living
    assert game.phase.deadline - game.now >= timedelta(hours=24)


def test_a_phase_whose_announcement_was_held_up_gets_its_time_back():
    game = Play()
    game.delivering = False
    game.lynch("Fay")
    game.sleep("3 days")
    game.read()
    assert game.phase.label == "Night 1"
    game.deliver()
    assert game.phase.deadline - game.now >= timedelta(hours=24)
    assert "announced late" in game.thread[-1]


def test_a_day_may_have_no_deadline_and_the_first_may_be_longer():
    game = Play(clock={"day": "none", "first_day": "5 days"})
    assert game.phase.deadline - game.now == timedelta(days=5)
    game.to_deadline()
    game.to_deadline()
    assert (game.phase.label, game.phase.deadline) == ("Day 2", None)


def test_a_tally_links_votes_and_gives_reasons():
    game = Play(markup="bbcode")
    (post,) = game.vote(Ann="Fay")
    game.post("Bob", "<b>Vote: Zebedee</b>")
    game.post("Cyd", "<b>votecount</b>")
    tally = game.thread[-1]
    assert f"[url=https://f.test/p/{post.id}]Ann[/url]" in tally
    assert "Not voting (6)" in tally
    assert "it takes 4" in tally
    assert "1 day 23 hours left" in tally
    assert "Zebedee" in tally.partition("Not counted")[2]
    assert "was not counted" in game.inbox("Bob")


def tallies(game):
    return sum(": tally" in post for post in game.thread)


def test_tallies_follow_posts_and_time_but_only_after_a_change():
    game = Play(tallies={"every_posts": 3, "every": "2h"})
    for _ in range(4):
        game.post("Ann", "chatter")
    assert tallies(game) == 0
    game.vote(Ann="Fay")
    assert tallies(game) == 1
    game.vote(Bob="Fay")
    game.wait("1h")
    assert tallies(game) == 1
    game.wait("30h")
    assert tallies(game) == 2
    game.wait("16h")
    assert tallies(game) == 3


def test_requests_for_a_tally_are_served_at_a_limited_rate():
    game = Play()
    for _ in range(5):
        game.post("Ann", "@mod vc please")
    assert tallies(game) == 1
    game.wait("16m")
    assert tallies(game) == 2


def test_a_random_tiebreak_is_not_shown_before_the_end():
    game = Play(votes={"lynch": "plurality", "tie": "random"})
    game.vote(Ann="Fay", Bob="Gus")
    game.host("tally")
    assert "Leading" not in game.thread[-1]
    assert "broken at random" in game.thread[-1]


def test_strangers_and_the_dead_do_not_vote_and_ghosts_are_reported():
    game = Play()
    game.post("Zed", "<b>Vote: Ann</b>")
    game.post("Ann", "<b>Vote: Bob</b>", author_id="an impostor")
    game.host("modkill Eve")
    game.post("Eve", "bah <b>Vote: Ann</b>")
    assert "out of the game, but posted" not in game.inbox("Hal")
    game.post("Eve", "it is Fay")
    assert game.votes == {}
    assert "Eve is out of the game, but posted" in game.inbox("Hal")


def test_a_death_in_the_day_drops_votes_and_can_bring_a_hammer():
    game = Play()
    game.vote(Ann="Fay", Bob="Fay", Cyd="Fay", Eve="Ann", Gus="Eve")
    game.host("modkill Eve")
    assert set(game.votes) == {"Ann", "Bob", "Cyd"}
    game.host("modkill Gus")
    assert game.public.over


def test_day_abilities_and_votes_resolve_in_the_order_of_their_times():
    game = Play(cast={**CAST, "Cyd": "Town Day Vigilante"})
    game.vote(Ann="Fay", Bob="Fay", Dee="Fay")
    game.mail("Cyd", "kill Dee")
    game.write("Dee", "<b>Vote: Gus</b>")
    game.write("Eve", "<b>Vote: Fay</b>")
    game.read()
    assert "Dee" not in game.living
    assert game.votes == {"Ann": "Fay", "Bob": "Fay", "Eve": "Fay"}


def test_twilight_runs_in_full_and_takes_answers():
    game = Play(cast={**CAST, "Cyd": "Town Vengeful"}, clock={"twilight": "1h"})
    game.lynch("Cyd")
    assert game.phase.stage is Stage.TWILIGHT
    assert "Without an answer by" in game.inbox("Cyd")
    game.pm("Cyd", "Fay")
    game.wait("55m")
    assert len(game.living) == 7
    game.wait("10m")
    assert set(game.living) == {"Ann", "Bob", "Dee", "Eve", "Gus"}


def test_claims_reach_the_host_and_only_bold_ones_the_tally():
    game = Play(tallies={"claims": "bold"})
    game.post("Ann", "Fine. I am the cop.")
    game.post("Bob", "<b>Claim: Doctor</b>")
    claims = game.host("claims")
    assert "Ann: Cop" in claims
    assert "Bob: Doctor" in claims
    game.host("tally")
    assert "Doctor" in game.thread[-1]
    assert "Cop" not in game.thread[-1]


def test_a_green_question_goes_to_the_host_and_is_answered_in_public():
    game = Play()
    game.post("Ann", '<span style="color:#008000">Can the dead vote?</span>')
    assert "Can the dead vote?" in game.inbox("Hal")
    game.pm("Hal", "answer 1 No, they cannot.")
    assert "Can the dead vote?" in game.thread[-1]
    assert "No, they cannot." in game.thread[-1]


def test_a_quoted_role_pm_is_reported_but_the_public_sample_is_not():
    game = Play()
    game.post("Cyd", f"<blockquote>{game.inbox('Cyd')}</blockquote>")
    game.post("Ann", f"<blockquote>{game.inbox('Ann')}</blockquote>")
    assert "Ann seems to have quoted" in game.inbox("Hal")
    assert "Cyd seems" not in game.inbox("Hal")


def test_a_monstrous_post_is_refused_and_its_author_told():
    game = Play()
    game.post("Ann", "<b>Vote: Fay</b>" + "x" * 300_000)
    assert game.votes == {}
    assert "was not read" in game.inbox("Ann")
