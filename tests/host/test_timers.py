import threading
import time
from datetime import timedelta

from modbot.clock import RealClock
from modbot.host.timers import Timers


def names(timers):
    return sorted(job.name for job in timers.scheduler.get_jobs())


def test_each_games_next_dusk_dawn_and_reminder_is_a_named_job(quick):
    quick.begin(poll="5m", clock={"day": "1h", "night": "1h", "reminders": ["10m"]})
    timers = Timers(quick.clock, lambda timer: None)
    timers.follow([quick.game])
    assert names(timers) == ["game: dusk", "game: reminder"]
    quick.lynch("Ann")
    timers.follow([quick.game])
    assert names(timers) == ["game: dawn", "game: reminder"]
    quick.command("pause")
    timers.follow([quick.game])
    assert names(timers) == []


def test_the_scheduler_fires_dusk(quick):
    quick.begin(poll="5m")
    fired, rung = [], threading.Event()
    timers = Timers(quick.clock, lambda timer: (fired.append(timer.name), rung.set()))
    timers.scheduler.start()
    timers.follow([quick.game])
    assert rung.wait(30) and fired == ["game: dusk"]
    timers.scheduler.shutdown()


def test_setting_the_computers_clock_is_noticed_and_moves_no_wait(monkeypatch, caplog):
    clock = RealClock()
    timers, before = Timers(clock, lambda timer: None), clock.now()
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda real=time.time: real() - 3600)
        timers.follow([])
        after = clock.now()
    assert timedelta(0) <= after - before < timedelta(minutes=1)
    assert "jumped by -3600 s" in caplog.text
