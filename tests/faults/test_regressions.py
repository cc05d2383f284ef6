"""Faults that once changed a game, each on its own."""

from datetime import timedelta

import pytest

from modbot import sites
from modbot.practice.board import Transport
from modbot.practice.board.app import create_app
from modbot.sites import http
from modbot.sites.protocol import Unreachable
from tests.faults.timeline import SkewedClock
from tests.host.rig import CAST, Crash
from tests.sites.stages.phpbb import HOST


class Mishap(Transport):
    """Spoils the next requests whose method and address hold all of `words`."""

    def __init__(self, board, how, words, times):
        super().__init__(create_app(board))
        self.board, self.how, self.words, self.times = board, how, words, times

    def send(self, request, *args, **kwargs):
        asked = f"{request.method} {request.url}"
        struck = self.times and all(word in asked for word in self.words)
        self.times -= bool(struck)
        self.board.closed = struck and self.how == "maintenance"
        response = super().send(request)
        self.board.closed = False
        if struck and self.how == "cut off":
            page = response.raw.getvalue()
            response.raw.truncate(page.index(b">", page.index(b"<form", page.index(b"<main"))) + 1)
        if struck and self.how == "dropped session":
            self.board.drop_sessions(HOST)
        return response


@pytest.fixture
def spoil(stage, monkeypatch):
    def spoil(how, *words, times=1):
        mishap = Mishap(stage.board, how, words, times)
        monkeypatch.setitem(http._transports, "practice.invalid", mishap)
        return mishap

    return spoil


@pytest.mark.parametrize(
    ("how", "page"), [("cut off", "folder=inbox"), ("maintenance", "mode=view")]
)
def test_a_spoilt_page_of_mail_loses_no_order_at_the_deadline(night, spoil, how, page):
    night.bot.step_until(night.public.phase.deadline + timedelta(seconds=59))
    night.stage.write_to_host("Hal", "kill Bob")
    mishap = spoil(how, "GET", page)
    night.wait_for("Day 2")
    assert (mishap.times, night.dead()) == (0, ["Ann", "Bob"])


@pytest.mark.parametrize(
    ("how", "page"), [("cut off", "folder=outbox"), ("maintenance", "mode=view")]
)
def test_a_spoilt_page_of_sent_mail_doubles_no_role(rig, spoil, how, page):
    rig.add(cast=CAST)
    rig.crash_at("performed", "send message")
    mishap = spoil(how, "GET", page)
    rig.wait_for("Day 1")
    assert mishap.times == 0 and set(rig.sightings().values()) == {1}


@pytest.mark.parametrize(("how", "times"), [("maintenance", 1), ("dropped session", 2)])
def test_a_login_that_the_site_spoils_is_no_wrong_password(stage, spoil, how, times):
    site = sites.connect("phpbb", stage.config, stage.clock)
    spoil(how, "POST", "mode=login", times=times)
    for _ in range(times):
        with pytest.raises(Unreachable):
            site.login()
    assert site.login().name == HOST


def test_a_moment_of_maintenance_does_not_leave_the_thread_locked(night, spoil):
    mishap = spoil("maintenance", "action=unlock")
    night.wait_for("Day 2")
    night.wait(2)
    assert mishap.times == 0 and not night.stage.is_locked()


def test_a_day_does_not_run_on_a_locked_thread(night):
    night.crash_at("performed", "send post")
    assert "Day 2 begins" in night.stage.posts()[-1][1]
    assert not night.stage.is_locked()


def test_a_deadline_stands_though_the_bot_died_before_it_knew_that_it_was_posted(night):
    night.crash_at("performed", "send post")
    night.vote("Hal", "Bob", "Cyril", "Dee", "Eve")
    night.clock.sleep(2 * 3600)
    night.vote("Hal", "Fay")
    night.restart()
    night.wait(5)
    assert (night.public.phase.label, night.dead()) == ("Night 2", ["Ann"])


def test_a_day_that_was_posted_late_gets_its_time_from_when_that_is_known(night):
    night.crash_at("begun", "send post")
    night.clock.sleep(2 * 3600)
    night.crash_at("performed", "send post")
    night.clock.sleep(2 * 3600)
    night.wait(5)
    assert night.public.phase.label == "Day 2"
    assert night.public.phase.deadline - night.clock.now() > timedelta(minutes=50)


def test_a_restart_on_a_wrong_clock_does_not_date_the_day_by_it(rig):
    def die_before_the_last_role(stage, job):
        if stage == "recorded" and len(rig.stage.board.mailbox(rig.stage.host).sent) == 8:
            raise Crash

    rig.add(cast=CAST)
    with pytest.raises(Crash):
        rig.wait(10, checkpoint=die_before_the_last_role)
    rig.clock.sleep(60)
    rig.clock = SkewedClock(rig.clock)
    rig.clock.error = timedelta(hours=5)
    rig.restart()
    rig.wait_for("Day 1")
    rig.vote("Hal", "Ann")
    rig.wait(6)
    assert rig.standing() == {"Ann": "Hal"}


def test_a_message_does_not_wait_for_a_clock_that_was_set_back(rig):
    rig.add(cast=CAST)
    rig.crash_at("begun", "send post")
    rig.clock = SkewedClock(rig.clock)
    rig.clock.error = -timedelta(hours=5)
    rig.restart()
    rig.wait_for("Day 1", minutes=10)
    assert set(rig.sightings().values()) == {1}


def test_a_hammer_is_confirmed_only_on_mail_that_was_read_after_it(day):
    bot_account = day.bot.bot_accounts[day.game.record.account]
    bot_account.inbox_reader.read().perform()()
    day.clock.sleep(2)
    day.stage.write_to_host("Host", "modkill Hal")
    day.clock.sleep(2)
    day.vote("Gus", "Hal", "Bob", "Cyril", "Dee", "Eve")
    bot_account.thread_readers[day.game.id].poll().perform()()
    day.wait(6)
    assert (day.public.phase.label, day.dead()) == ("Day 1", ["Hal"])


def test_a_day_that_is_hammered_while_its_post_is_in_doubt_is_not_announced_twice(night):
    night.crash_at("performed", "send post")
    night.vote("Hal", "Bob", "Cyril", "Dee", "Eve", "Fay")
    night.wait_for("Night 2")
    assert sum("Alive (8)" in text for _, text in night.stage.posts()[2:]) == 1
