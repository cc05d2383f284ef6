"""A slice of `python -m benchmarks.faults`, and proof that its checks can fail."""

from dataclasses import replace

import pytest

from modbot.game.live.flow import calendar, progress
from modbot.host import commands
from modbot.host.inbound.chats import ChatReader
from modbot.host.outbound import merging, sender
from modbot.sites.forms import browser
from modbot.store.outbox import Outbox
from modbot.store.posts import Posts
from tests.faults import harness
from tests.faults.script import THOROUGH
from tests.faults.weather import FAULTS


@pytest.mark.parametrize("number", [0, 11, 21, 31, 41, 51, 71, 81, 101, 347, 872])
def test_a_game_under_faults_ends_as_it_does_without(number):
    outcome = harness.play(number)
    assert outcome.problems == [], f"See: python -m benchmarks.faults --show {number}"
    assert outcome.met.total() > 5


def never_look_before_resending(patch):
    real = sender.request_for
    patch.setattr(sender, "request_for", lambda *given: replace(real(*given), find=None))


def record_before_sending(patch):
    def mark_attempt(outbox, parcel, cursor, at, look_after):
        outbox.mark_sent(parcel, sender.Receipt(), at)

    patch.setattr(Outbox, "mark_attempt", mark_attempt)


def commit_what_was_read_before_deciding(patch):
    def take(posts, *given, real=Posts.take):
        changes = real(posts, *given)
        posts._db.conn.commit()
        posts._db.conn.execute("begin")
        return changes

    patch.setattr(Posts, "take", take)


def trust_half_a_page(patch):
    patch.setattr(browser, "is_unfinished", lambda content: False)


def take_late_orders(patch):
    patch.setattr(calendar, "cutoff", lambda public, real=calendar.cutoff: _later(real(public)))
    patch.setattr(calendar, "is_late", lambda public, time: False)


def _later(cutoff):
    return cutoff and cutoff + 2 * calendar.MINUTE


def hammer_without_a_fresh_read(patch):
    def hammered(decision, moment, fresh_at, real=progress._hammered):
        return real(decision, moment, moment)

    patch.setattr(progress, "_hammered", hammered)


def let_commands_overtake(patch):
    patch.setattr(commands, "only_answers", bool)


def end_the_night_without_its_chat(patch):
    patch.setattr(ChatReader, "waiting_at", lambda reader, read_to: None)


def lose_what_rides_along(patch):
    patch.setattr(sender, "merged", lambda head, *rest: (head, merging.merged(head, *rest)[1]))


def leave_doubles_standing(patch):
    patch.setattr("modbot.host.inbound.feed.look_for_doubles", lambda *given: None)


def rest_too_long_after_a_failure(patch):
    patch.setattr("modbot.host.jobs.back_off", lambda *given: 20 * calendar.MINUTE)


BREAKAGES = [
    (never_look_before_resending, "timeout after accepting", "Doubled"),
    (record_before_sending, "kill before a send", "Lost message"),
    (commit_what_was_read_before_deciding, "kill in mid-transaction", "Lost vote"),
    (trust_half_a_page, "cut-off page", "Other"),
    (take_late_orders, "outage across a deadline", "Other rulings"),
    (hammer_without_a_fresh_read, "inbox out of reach", "Other"),
    (let_commands_overtake, "skewed clock", "Other"),
    (end_the_night_without_its_chat, "chat out of reach", "Other rulings"),
    (lose_what_rides_along, "flooding player", "Lost message"),
    (leave_doubles_standing, "accepted minutes later", "Doubled"),
    (rest_too_long_after_a_failure, "outage across a deadline", "Slow"),
]


@pytest.mark.parametrize(("breakage", "fault", "symptom"), BREAKAGES)
def test_the_harness_notices_a_broken_bot(monkeypatch, breakage, fault, symptom):
    assert harness.unfaulted(THOROUGH)[1].problems == []
    monkeypatch.setitem(FAULTS, fault, FAULTS[fault] * 10)
    breakage(monkeypatch)
    pages = fault == "cut-off page"
    games = (harness.play(number, [fault], pages) for number in range(-10, 0))
    assert any(problem.startswith(symptom) for game in games for problem in game.problems)
