"""A game from the role PMs to a win, with a restart and a lost session, on every stage."""

import pytest

from modbot.clock import ManualClock
from modbot.practice.players import Troupe
from modbot.sites import connect
from tests.host.rig import START, Rig
from tests.sites.test_contract import STAGES

PLAYERS = ["Ann", "Zoë Bell", "Cyril", "Dee", "Eve", "Fay", "Gus"]


@pytest.mark.parametrize("name", sorted(STAGES))
def test_a_whole_game(name, tmp_path):
    with STAGES[name].stage(ManualClock(START), PLAYERS) as stage, Rig(tmp_path, stage) as rig:
        # A real board brings a real clock, on which the game must be brisk.
        simulated = isinstance(stage.clock, ManualClock)
        turn, poll, night = (5, "5m", "40m") if simulated else (0.25, "10s", "2m")
        rig.add(
            setup="classic",
            site={"poll": poll},
            clock={"day": "1h", "night": night, "reminders": []},
        )
        if connect(stage.engine, stage.config, stage.clock).limits.players_write_first:
            for player in stage.players:
                stage.write_to_host(player, "confirm")
        troupe, disturbed = Troupe(stage, "a fixed seed"), False
        for _ in range(300):
            rig.wait(turn)
            if rig.bot.finished:
                break
            troupe.act(rig.game.state, rig.game.referee)
            if rig.public.phase.by_night and not disturbed:
                rig.restart()
                rig.wait(turn)
                stage.drop_sessions()
                disturbed = True

        assert disturbed
        assert rig.public.winners
        assert rig.bot.bot_accounts[rig.game.record.account].health("game").problem is None
        roles = rig.public.ending.roles
        for seat in rig.public.seats.values():
            role = roles[seat.id].split()[-1]
            assert any(role in text for text in stage.mail(seat.name)), f"{seat.name} got no role"
        assert rig.public.ending.seed in "".join(text for _, text in stage.posts())
        parcels = rig.store.outbox.of_game("game")
        assert [parcel.problem for parcel in parcels if parcel.problem] == []
        seen = rig.sightings()
        sent = [p for p in parcels if p.message.kind in ("post", "message") and p.status == "sent"]
        for parcel in sent:
            # Private messages that waited together went out as one, under the first's reference.
            together = [
                p for p in sent if (p.message.to, p.sent_at) == (parcel.message.to, parcel.sent_at)
            ]
            carriers = together if parcel.message.to and not seen[parcel.reference] else [parcel]
            assert max(seen[each.reference] for each in carriers) == 1, parcel.message.text
