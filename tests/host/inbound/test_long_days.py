"""A day closes on the thread's end. Its earlier pages are read again at leisure."""

from datetime import timedelta

LONG = {"day": "100h", "reminders": []}
WAGON = ("Ann", "Bob", "Cyril", "Dee", "Eve")


def test_a_long_day_closes_at_once_under_a_rate_limit(quick):
    quick.begin(clock=LONG)
    quick.weather.limit = 20
    quick.chatter(600)
    quick.wait(10)
    before, hammer = quick.requests(), quick.clock.now()
    quick.vote("Ivy", *WAGON)
    quick.wait(0.75)
    [writeup] = quick.posts("final count")
    assert writeup.time - hammer < timedelta(seconds=45)
    assert quick.requests() - before <= 12


def test_a_backlog_is_read_in_steps_that_outlast_a_restart(quick):
    quick.begin(clock=LONG)
    quick.vote("Ivy", "Ann")
    quick.chatter(300)
    quick.vote("Hal", "Ann")
    for _ in range(3):
        quick.crash_at("recorded", "read thread")
        assert quick.standing() == {}
    before = quick.requests()
    quick.wait(0.2)
    assert quick.standing() == {"Ann": "Hal"}
    assert quick.requests() - before < 25


def test_standing_votes_are_rechecked_before_the_other_pages(quick):
    quick.begin(clock=LONG, poll="2m", votes={"edits": "follow"})
    quick.chatter(400)
    edited, deleted = quick.vote("Ivy", "Ann", "Bob")
    quick.chatter(40)
    quick.wait(3)
    quick.stage.rewrite("Ann", edited, "On reflection", "Vote: Hal")
    quick.stage.delete(deleted)
    quick.wait(11)
    assert quick.standing() == {"Ann": "Hal"}


def test_a_vote_that_is_approved_pages_later_is_counted(quick):
    quick.begin(clock=LONG, poll="2m")
    quick.stage.board.member("Ann").needs_approval = True
    [held] = quick.vote("Ivy", "Ann")
    quick.chatter(100)
    quick.wait(3)
    quick.stage.board.approve(int(held))
    assert quick.standing() == {}
    quick.wait(30)
    assert quick.standing() == {"Ann": "Ivy"}


def test_a_second_reading_goes_on_from_where_a_restart_found_it(quick):
    quick.begin(clock=LONG, poll="5m")
    quick.chatter(300)
    for _ in range(4):
        quick.crash_at("recorded", "recheck")
    before = quick.requests()
    quick.wait(4)
    asked = list(quick.weather.errands)[before:]
    starts = {int(path.rpartition("=")[2]) for path in asked if "start=" in path}
    assert min(starts) == 120 and {200, 290} <= starts
