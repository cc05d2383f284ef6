from datetime import timedelta

from modbot.clock import ManualClock
from modbot.sites.pace import USUAL_LIMIT, Pace
from tests.host.rig import START


def busiest_minute(pace, clock, requests):
    times = []
    for _ in range(requests):
        pace.wait_turn()
        times.append(clock.now())
    minute = timedelta(minutes=1)
    return max(sum(start <= time < start + minute for time in times) for start in times)


def test_after_one_refusal_no_minute_holds_as_many_requests_again():
    clock = ManualClock(START)
    pace = Pace(clock)
    assert busiest_minute(pace, clock, 61) == 61
    pace.learn()
    clock.sleep(600)
    assert 45 <= busiest_minute(pace, clock, 300) < 60


def test_a_refusal_in_a_quiet_minute_teaches_nothing():
    pace = Pace(ManualClock(START))
    pace.wait_turn()
    pace.learn()
    assert pace.limit == USUAL_LIMIT
