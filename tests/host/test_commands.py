"""A command from the command line or the console takes its place in the site's timeline."""

from datetime import timedelta

import pytest

from tests.faults.timeline import SkewedClock

WAGON = ("Ann", "Bob", "Cyril", "Dee", "Eve")


@pytest.mark.parametrize("command", ["modkill Eve", "replace Eve with Onlooker", "reset votes"])
def test_a_command_does_not_erase_a_hammer_that_was_unread(quick, command):
    quick.begin(poll="5m").vote("Ivy", *WAGON)
    quick.command(command)
    quick.wait(1)
    assert quick.public.phase.label == "Night 1" and "Ivy" in quick.dead()


def test_a_command_may_rest_on_a_vote_that_was_unread(quick):
    quick.begin(poll="5m").vote("Ivy", "Ann", "Bob")
    assert quick.command("strike Ann").ok
    assert quick.standing() == {"Bob": "Ivy"}


def test_a_command_keeps_its_place_through_an_outage_and_a_restart(quick):
    quick.begin(poll="5m").vote("Ivy", *WAGON[:4])
    quick.weather.down = "refused connection"
    assert quick.command("status").final
    assert not quick.command("reset votes").final
    quick.wait(2)
    quick.vote("Ivy", "Eve")
    quick.restart()
    quick.weather.down = None
    quick.wait(2)
    assert (quick.public.phase.label, quick.standing()) == ("Day 1", {"Eve": "Ivy"})


def test_a_forced_command_does_not_wait(quick):
    quick.begin(poll="5m")
    quick.weather.down = "refused connection"
    assert quick.command("force pause").final and quick.public.paused


def test_the_host_hears_of_a_command_that_failed_after_waiting(quick):
    quick.begin(poll="5m")
    quick.weather.down = "refused connection"
    quick.command("modkill Nobody")
    quick.weather.down = None
    quick.wait(3)
    assert quick.mail("Host", "modkill Nobody")


@pytest.mark.parametrize("hours", [-5, 5])
def test_a_command_given_before_the_sites_time_is_known_is_dated_by_it(quick, hours):
    quick.begin(poll="5m").vote("Ivy", "Ann", "Bob")
    quick.clock = SkewedClock(quick.clock)
    quick.clock.error = timedelta(hours=hours)
    quick.restart()
    answer = quick.command("strike Ann")
    assert (answer.final, answer.ok, quick.standing()) == (True, True, {"Bob": "Ivy"})
