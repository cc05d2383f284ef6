"""Each source fails alone, and the hosts hear which it is and what waits on it."""

import pytest

from modbot.sites.protocol import Unreachable
from tests.host.quick import URL
from tests.host.rig import CAST


@pytest.fixture
def den(quick):
    topic = quick.stage.board.open_topic("Mod Bot", "The den", "Plot here.")
    quick.begin(poll="2m", chats={"places": {"mafia": URL + topic.path}})
    return topic


def told(quick, name="Host"):
    return " ".join(quick.stage.mail(name))


def test_a_lost_chat_stops_neither_the_hammer_nor_the_hosts_mail(quick, den):
    quick.weather.hidden = f"t={den.id}"
    quick.stage.write_to_host("Host", "announce Still here.")
    quick.lynch("Cyril")
    quick.wait(20)
    assert quick.dead() == ["Cyril"] and quick.posts("Still here.")
    assert told(quick).count("cannot read the Mafia chat") == 1
    assert "by private message" in told(quick, "Hal")


def test_a_night_waits_for_its_chat_and_counts_what_was_written_there(quick, den):
    quick.lynch("Cyril")
    quick.wait(25)
    quick.weather.hidden = f"t={den.id}"
    quick.stage.board.say("Hal", den.id, "[b]kill Dee[/b]")
    quick.wait(15)
    assert quick.public.phase.label == "Night 1" and "may hold orders" in told(quick)
    quick.weather.hidden = None
    quick.wait_for("Day 2", minutes=4)
    assert quick.dead() == ["Cyril", "Dee"]


def test_the_wait_has_a_limit_and_the_host_can_enter_the_order_meanwhile(quick, den):
    quick.lynch("Cyril")
    quick.weather.hidden = f"t={den.id}"
    quick.wait(45)
    quick.stage.write_to_host("Host", "order Hal: kill Eve")
    quick.wait_for("Day 2", minutes=22)
    assert quick.dead() == ["Cyril", "Eve"]


@pytest.mark.parametrize("minutes", [3, 20])
def test_an_order_found_late_in_a_chat_does_not_undo_a_later_one(quick, den, minutes):
    quick.lynch("Cyril")
    quick.weather.hidden = f"t={den.id}"
    quick.stage.board.say("Hal", den.id, "[b]kill Dee[/b]")
    quick.wait(minutes)
    quick.stage.write_to_host("Ivy", "kill Eve")
    quick.wait(4)
    quick.weather.hidden = None
    quick.wait_for("Day 2")
    assert quick.dead() == ["Cyril", "Eve"]


def test_a_missing_discord_token_stops_no_vote(rig):
    rig.add(cast=CAST, hosts=["Host"])
    path = rig.files[0]
    path.write_text(
        path.read_text() + '\nchats = {places = {mafia = "discord:100000000000000001"}}'
    )
    rig.restart()
    rig.wait_for("Day 1")
    assert rig.game.wants.places
    rig.vote("Ann", "Bob", "Cyril", "Dee", "Eve", "Fay")
    rig.wait_for("Night 1", minutes=7)


def test_without_the_thread_a_host_still_gets_reports_and_a_night_its_orders(quick):
    quick.begin(poll="2m")
    quick.weather.hidden = "t=1"
    quick.stage.write_to_host("Host", "roles")
    quick.wait(20)
    assert "Cop" in told(quick) and "cannot read the game's thread" in told(quick)
    quick.weather.hidden = None
    quick.lynch("Cyril")
    quick.weather.hidden, letters = "t=1", len(quick.mail("Ann"))
    quick.stage.write_to_host("Ann", "cop Hal")
    quick.wait(10)
    assert len(quick.mail("Ann")) == letters + 1


def test_without_the_inbox_votes_are_still_counted(day, faults):
    faults.always("read_inbox", Unreachable("The inbox is down."))
    day.vote("Ann", "Bob")
    day.wait(25)
    assert day.standing() == {"Bob": "Ann"}
    assert "cannot read its inbox" in " ".join(day.stage.mail("Host"))


def test_a_post_does_not_overtake_a_letter_that_came_between_the_two_reads(quick):
    quick.begin(poll="5m").vote("Ivy", "Ann")

    def between_the_reads():
        quick.weather.before_read = lambda: None
        quick.stage.write_to_host("Host", "strike Ann")
        quick.clock.sleep(2)
        quick.vote("Hal", "Ann")

    quick.weather.before_read = between_the_reads
    quick.wait(5.2)
    assert quick.standing() == {"Ann": "Hal"} and quick.posts("Ann is not voting")
