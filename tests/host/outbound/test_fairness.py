"""Nobody's requests hold up another's mail, and what waits is sent fresh, merged or not at all."""

from dataclasses import replace
from datetime import timedelta

import pytest

from modbot.game.live.outgoing import Outgoing, OutgoingKind, Priority
from tests.host.quick import ROLES
from tests.host.rig import PLAYERS

SECOND = timedelta(seconds=1)


def flood(quick, name, letters=10):
    for _ in range(letters):
        quick.stage.write_to_host(name, "role\n" * 5)


def to_last_second(quick):
    quick.bot.step_until(quick.public.phase.deadline + 59 * SECOND)


def test_a_dead_players_flood_does_not_delay_a_result(quick):
    quick.begin(poll="5m").lynch("Cyril")
    quick.stage.write_to_host("Ann", "cop Ivy")
    to_last_second(quick)
    flood(quick, "Cyril")
    before = len(quick.mail("Cyril"))
    quick.wait(6)
    [dawn] = quick.posts("Day 2 begins")
    assert 0 * SECOND < quick.mail("Ann", "guilty")[-1].time - dawn.time < 20 * SECOND
    assert len(quick.mail("Cyril")) == before + 1


def test_a_flood_does_not_keep_the_game_from_starting(quick):
    quick.add(cast=ROLES, setup="normal", players=PLAYERS, site={"poll": "30s"})
    for _ in range(6):
        flood(quick, "Cyril", letters=1)
        quick.wait(1)
    assert quick.public.phase.label == "Day 1"


def test_a_flood_does_not_delay_a_timed_question(quick):
    quick.begin(ROLES | {"Cyril": "Town Vengeful"}, clock={"twilight": "30m"})
    flood(quick, "Ivy")
    quick.vote("Cyril", "Ann", "Bob", "Dee", "Hal", "Ivy")
    quick.wait(2)
    [count] = quick.posts("final count")
    assert 0 * SECOND < quick.mail("Cyril")[-1].time - count.time < 20 * SECOND


def test_the_delay_of_a_reply_does_not_show_whether_there_is_a_cop(quick):
    delays = []
    quick.begin(poll="5m").lynch("Cyril")
    for night, order in enumerate(["cop Dee", "status"], start=1):
        quick.wait_for(f"Night {night}")
        quick.stage.write_to_host("Ann", order)
        to_last_second(quick)
        quick.stage.write_to_host("Ivy", "status")
        quick.wait(6)
        delays.append(quick.mail("Ivy")[-1].time - quick.posts(f"Day {night + 1} begins")[0].time)
    assert abs(delays[0] - delays[1]) <= SECOND


def test_an_acknowledgement_that_dawn_has_overtaken_is_dropped(quick):
    quick.begin(poll="5m").lynch("Cyril")
    to_last_second(quick)
    quick.stage.write_to_host("Bob", "protect Ann")
    quick.stage.write_to_host("Hal", "kill Ann")
    before = len(quick.mail("Bob"))
    quick.wait(6)
    assert (quick.dead(), len(quick.mail("Bob"))) == (["Cyril"], before)


def notices(quick):
    accounts = [seat.holder.accounts for seat in quick.public.seats.values()]
    notice = Outgoing(OutgoingKind.MESSAGE, "A notice.", "Mafia", priority=Priority.RESULT)
    quick.game.send([replace(notice, to=to) for to in accounts])


def test_a_tally_is_counted_as_it_is_sent(quick):
    quick.begin().vote("Ivy", "Ann")
    notices(quick)
    quick.command("tally")
    quick.wait(1)
    quick.vote("Hal", "Bob", "Cyril")
    quick.wait(3)
    assert "Hal" in quick.posts("tally")[-1].text.partition("Not voting")[0]


def test_notices_do_not_keep_a_tally_from_the_last_minutes(quick):
    quick.begin(poll="5m").vote("Ivy", "Ann")
    quick.bot.step_until(quick.public.phase.deadline - 120 * SECOND)
    notices(quick)
    quick.command("tally")
    asked = quick.clock.now()
    quick.wait(1)
    assert -SECOND < quick.posts("tally")[-1].time - asked < 20 * SECOND


@pytest.mark.parametrize("kind", [OutgoingKind.POST, OutgoingKind.MESSAGE])
def test_a_write_that_lands_minutes_late_is_retracted_or_marked(quick, kind):
    quick.begin()
    to = quick.public.hosts if kind is OutgoingKind.MESSAGE else ()
    quick.game.send([Outgoing(kind, "Hear ye", "Mafia", to)])
    writes = len(quick.weather.errands)

    def stall(stage, job):
        quick.weather.down = "timeout before accepting" if job == f"send {kind}" else None

    quick.wait(0.1, checkpoint=stall)
    quick.weather.down = None
    late = next(w for path, w in [*quick.weather.errands.items()][writes:] if "mode=" in path)
    quick.wait(5)
    late()
    quick.wait(2)
    if kind is OutgoingKind.POST:
        assert len(quick.posts("Hear ye")) == len(quick.posts("This was the copy")) == 1
    else:
        assert ["repeat" in each.text for each in quick.mail("Host", "Hear ye")] == [True, False]


def test_a_question_that_was_slow_to_go_out_gets_its_time_back(quick):
    quick.begin(poll="2m")
    quick.stage.write_to_host("Ann", "replace me")
    quick.bot.bot_accounts[quick.game.record.account].read_now(quick.game)
    [asked] = quick.game.state.secret.proposals
    quick.clock.sleep(600)
    quick.wait(1)
    [delivered] = quick.game.state.secret.proposals
    assert 600 * SECOND <= delivered.due - asked.due < 630 * SECOND
