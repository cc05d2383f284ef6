"""A slice of `python -m benchmarks.secrecy`, and proof that its checks can fail."""

import pytest

from modbot.game.live.events.public import Announced
from modbot.game.live.flow import phases
from modbot.host.outbound import hush
from modbot.host.outbound.timetable import Timetable
from tests.faults.script import KINDS
from tests.secrecy.twins import played

CLASSIC = KINDS[0]


@pytest.mark.parametrize("steady", [False, True])
def test_a_whole_game_shows_nothing_of_what_is_hidden(steady):
    pair = played(CLASSIC, 0, steady)
    assert pair.leaks == []
    assert pair.ended and pair.hidden_orders and pair.timed_replies


@pytest.mark.parametrize("number", [1, 2, 3, 4, 5, 7, 8, 10])
def test_nor_does_the_first_round_in_any_rulebook_or_cycle(number):
    pair = played(KINDS[number], 0, most_stages=5 if KINDS[number].windows else 3)
    assert pair.leaks == []
    assert pair.stages > 1 and pair.casts[0] != pair.casts[1]


def test_a_reply_that_follows_the_results_at_once_is_noticed(monkeypatch):
    monkeypatch.setattr(hush, "slots_after", lambda before, after: 0)
    assert played(CLASSIC, 0).leaks[0][0] == "timing"


def test_steady_mail_without_its_slots_is_noticed(monkeypatch):
    monkeypatch.setattr(Timetable, "_own_slot", lambda timetable, parcel, earliest: earliest)
    assert played(CLASSIC, 0, steady=True).leaks[0][0] == "timing"


def test_a_public_event_that_counts_the_orders_is_noticed(monkeypatch):
    def close_orders(decision, real=phases.close_orders):
        decision.emit(Announced(f"{len(decision.table.orders)} orders came."))
        real(decision)

    monkeypatch.setattr(phases, "close_orders", close_orders)
    shown = [what for kind, what, *_ in played(CLASSIC, 0).leaks if kind == "words"]
    assert any("<html" in what for what in shown) and any(what[0] == "post" for what in shown)
