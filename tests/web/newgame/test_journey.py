"""From an empty database to Day 1 and a second game, in real Chromium."""

import pytest
from playwright.sync_api import expect

from modbot.host import service
from modbot.host.bot import Bot
from tests.host.rig import PLAYERS
from tests.sites.stages.phpbb import PASSWORD
from tests.web import chromium, journey, story


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (360, "dark")])
def test_a_host_starts_two_games_and_both_survive_a_restart(page, rig, width, scheme):
    def seen(step):
        assert journey.fits(page), step
        assert page.evaluate(chromium.LOWEST_CONTRAST) >= 4.5, step
        assert PASSWORD not in page.content(), step

    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    stage = rig.stage
    sequel = stage.config.url + stage.board.open_topic("Host", "The Sequel", "Soon.").path
    with story.serving(rig), journey.logged_in(page, rig):
        journey.first_game(page, stage.thread, PASSWORD, PLAYERS[:4], seen)
        journey.second_game(page, sequel, seen)
        page.goto("about:blank")

    rig.bot = Bot(rig.store, rig.clock)
    assert service.resume_remembered(rig.bot) == []
    stage.board.say("Ivy", int(sequel.rpartition("=")[2]), "/in")
    (gossip,) = [name for name in PLAYERS if "on the same side" in "".join(stage.mail(name))]
    first, second = [name for name in PLAYERS[:4] if name != gossip][:2]
    assert rig.command("end phase", "the-lighthouse").ok
    rig.wait(5)
    stage.write_to_host(gossip, f"compare {first}, {second}")
    rig.wait(2)
    assert rig.command("end phase", "the-lighthouse").ok
    rig.wait(5)
    assert any(" side" in mail and first in mail for mail in stage.mail(gossip)[1:])
    with journey.logged_in(page, rig):
        expect(page.get_by_role("article").filter(has_text="Lighthouse")).to_contain_text("Day 2")
        expect(page.get_by_role("article").filter(has_text="Sequel")).to_contain_text("Signed up1")
