"""A whole game on the forums that merge consecutive posts, the bot's and the players'."""

import pytest

from modbot.clock import ManualClock
from tests.host.rig import CAST, PLAYERS, START, Rig
from tests.sites.stages import invision, vbulletin, vbulletin_3


@pytest.mark.parametrize("site", [invision, vbulletin, vbulletin_3], ids=lambda m: m.__name__)
def test_a_whole_game(tmp_path, site):
    with site.stage(ManualClock(START), [*PLAYERS, "Host"]) as stage, Rig(tmp_path, stage) as rig:
        rig.add(cast=CAST, hosts=["Host"], players=PLAYERS)
        rig.wait_for("Day 1")
        rig.vote("Hal", "Ann", "Bob", "Cyril", "Dee")
        stage.say("Eve", "Let me think.")
        rig.wait(6)
        stage.add_reply("Eve", stage.written("I have thought.", "Vote: Hal"))
        assert stage.posts()[-1][1].startswith("Let me think.")
        rig.wait_for("Night 1", minutes=30)
        assert rig.dead() == ["Hal"]
        assert stage.is_locked()

        stage.write_to_host("Ivy", "kill Ann")
        rig.wait_for("Day 2")
        assert not stage.is_locked()
        rig.vote("Ivy", "Bob", "Cyril", "Dee", "Eve")
        rig.wait(30)
        assert rig.public.over
        assert rig.dead() == ["Ann", "Hal", "Ivy"]
        assert all(map(stage.mail, PLAYERS))
        assert set(rig.sightings().values()) == {1}
