"""A slice of `python -m benchmarks.faults`, and proof that its checks can fail."""

from collections import Counter
from dataclasses import replace

import pytest

from modbot.game.live.flow import calendar
from modbot.host.outbound import sender
from modbot.sites.forms import browser
from modbot.store.outbox import Outbox
from modbot.store.posts import Posts
from tests.faults import harness
from tests.faults.weather import FAULTS


def test_games_under_every_fault_end_as_they_do_without():
    met = Counter()
    for number in (*range(4), *range(70, 74)):
        outcome = harness.play(number)
        assert outcome.problems == [], f"See: python -m benchmarks.faults --show {number}"
        met += outcome.met
    assert set(met) == set(FAULTS)


def never_look_before_resending(patch):
    real = sender.request_for
    patch.setattr(sender, "request_for", lambda *given: replace(real(*given), find=None))


def record_before_sending(patch):
    def mark_attempt(outbox, parcel, cursor, at, look_after):
        outbox.mark_sent(parcel, sender.Receipt(), at)

    patch.setattr(Outbox, "mark_attempt", mark_attempt)


def commit_what_was_read_before_deciding(patch):
    def absorb(posts, *given, real=Posts.absorb):
        changes = real(posts, *given)
        posts._db.conn.commit()
        posts._db.conn.execute("begin")
        return changes

    patch.setattr(Posts, "absorb", absorb)


def trust_half_a_page(patch):
    patch.setattr(browser, "is_unfinished", lambda content: False)


def take_late_orders(patch):
    patch.setattr(calendar, "cutoff", lambda public, real=calendar.cutoff: _later(real(public)))
    patch.setattr(calendar, "is_late", lambda public, time: False)


def _later(cutoff):
    return cutoff and cutoff + 2 * calendar.MINUTE


BREAKAGES = [
    (never_look_before_resending, ["timeout after accepting"], "Doubled"),
    (record_before_sending, ["kill before a send"], "Lost message"),
    (commit_what_was_read_before_deciding, ["kill in mid-transaction"], "Lost vote"),
    (trust_half_a_page, ["cut-off page"], "Lost order"),
    (take_late_orders, ["outage across a deadline"], "Other rulings"),
]


@pytest.mark.parametrize(("breakage", "kinds", "symptom"), BREAKAGES)
def test_the_harness_notices_a_broken_bot(monkeypatch, breakage, kinds, symptom):
    harness.unfaulted(7)
    breakage(monkeypatch)
    monkeypatch.setitem(FAULTS, kinds[0], FAULTS[kinds[0]] * 10)
    found = (
        problem for number in range(70, 80) for problem in harness.play(number, kinds).problems
    )
    assert any(problem.startswith(symptom) for problem in found)
