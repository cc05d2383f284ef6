from dataclasses import replace
from datetime import timedelta

from modbot.clock import ManualClock
from modbot.host.games import load_state
from modbot.sites.protocol import Unreachable
from modbot.store import marks
from tests.host.rig import CAST, START

MAJORITY = ("Bob", "Cyril", "Dee", "Eve", "Fay")


def test_an_idle_poll_reads_the_inbox_and_the_thread_once_and_writes_no_event(day, faults):
    day.wait(10)
    events = len(list(day.store.journal.events("game")))
    faults.calls.clear()
    day.wait(10)
    assert faults.calls == ["read_inbox", "read_thread"] * 2
    assert len(list(day.store.journal.events("game"))) == events


def test_posts_from_before_the_game_are_not_votes(rig):
    rig.vote("Ann", *MAJORITY)
    rig.add()
    rig.wait_for("Day 1")
    rig.wait(10)
    assert (rig.standing(), rig.dead()) == ({}, [])


def test_after_downtime_votes_count_by_the_forums_time(day):
    day.vote("Ann", *MAJORITY[:4])
    day.clock.sleep(2 * 3600)
    day.vote("Ann", "Fay")
    day.restart()
    day.wait_for("Night 1", minutes=5)
    assert day.dead() == []
    assert day.public.phase.deadline - day.clock.now() > timedelta(minutes=25)


def test_a_crash_between_a_read_and_its_record_loses_no_vote(day):
    day.vote("Ann", "Bob")
    day.crash_at("performed", "read thread")
    day.wait(1)
    assert day.standing() == {"Bob": "Ann"}


def test_an_order_that_was_journalled_and_deleted_survives_a_crash(night):
    night.stage.write_to_host("Hal", "kill Bob")
    night.crash_at("performed", "discard")
    night.wait_for("Day 2")
    assert night.dead() == ["Ann", "Bob"]


def test_a_phase_waits_for_a_read_and_the_host_is_told(day, faults):
    faults.always("read_thread", Unreachable("The thread is down."))
    day.vote("Ann", *MAJORITY)
    day.wait(90)
    assert day.public.phase.label == "Day 1"
    assert sum("The thread is down." in text for text in day.stage.mail("Host")) == 1
    faults.on.clear()
    day.wait_for("Night 1", minutes=8)
    assert day.dead() == ["Ann"]


def test_a_phase_does_not_close_on_a_page_from_a_cache(day, faults):
    cached = day.clock.now()
    faults.on["read_thread"] = lambda real, *asked: replace(real(*asked), site_time=cached)
    faults.calls.clear()
    day.wait(90)
    assert day.public.phase.label == "Day 1"
    assert faults.calls.count("read_thread") < 60
    faults.on.clear()
    day.wait_for("Night 1", minutes=8)


def test_the_sites_clock_sets_the_deadline_when_ours_is_ahead(rig):
    class Ahead(ManualClock):
        def now(self):
            return rig.stage.clock.now() + timedelta(minutes=40)

        def sleep(self, seconds):
            rig.stage.clock.sleep(seconds)

    rig.clock = rig.bot.clock = Ahead(START)
    rig.add(cast=CAST)
    rig.wait_for("Day 1")
    deadline = rig.public.phase.deadline
    rig.wait_for("Night 1")
    assert timedelta(minutes=1) <= rig.stage.clock.now() - deadline < timedelta(minutes=3)


def test_the_closing_read_finds_an_edit_and_a_deletion_pages_back(day):
    edited, deleted = day.vote("Ann", "Bob", "Cyril")
    for number in range(25):
        day.stage.say("Gus", f"Thought {number}")
    day.wait(6)
    day.stage.rewrite("Bob", edited, "On reflection", "Vote: Dee")
    day.stage.delete(deleted)
    day.wait(70)
    told = " ".join(day.stage.mail("Host"))
    assert "Vote: Dee" in told
    assert "deleted" in told


def test_a_restart_from_a_snapshot_equals_the_fold_of_the_journal(rig, monkeypatch):
    monkeypatch.setattr("modbot.host.games._SNAPSHOT_EVERY", 5)
    rig.add(cast=CAST)
    rig.wait_for("Day 1")
    rig.vote("Ann", *MAJORITY)
    rig.wait_for("Night 1")
    assert rig.store.marks.get(marks.snapshot("game"))
    from_snapshot = load_state(rig.store, "game")
    rig.store.marks.set(marks.snapshot("game"), marks.Snapshot(3, {"version": 0}))
    assert from_snapshot == load_state(rig.store, "game")
    assert from_snapshot[0] == rig.game.state
