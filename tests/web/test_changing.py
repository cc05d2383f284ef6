"""A running game's settings, changed from its page."""

from datetime import timedelta

import pytest

from modbot.host.config.home import Home
from tests.host.rig import write_game
from tests.sites.stages.phpbb import PASSWORD
from tests.web import story
from tests.web.client import hidden, host, text_of

PAGE = "/games/game/settings"
LONGER_NIGHT = {"do": "rules", "was:clock.night": "30 minutes", "clock.night": "5h"}


@pytest.fixture
def own_file(rig):
    """A game as the console would have written it."""
    home = Home.of(rig.database)
    folder = home.folder(home.games / "game")
    rig.folder, outer = folder, rig.folder
    rig.add(site={"secrets": "secrets.toml"})
    rig.folder = outer
    return rig.files[0]


def save(rig, form):
    client = host(rig)
    csrf = {"csrf": hidden(client.get(PAGE))["csrf"]}
    with story.serving(rig):
        return client.post(PAGE, data=csrf | form, follow_redirects=True)


def test_a_change_is_written_to_the_consoles_own_file(rig, own_file):
    assert "plays on" in text_of(save(rig, LONGER_NIGHT), "[role=status]")
    assert rig.public.settings.clock.night == timedelta(hours=5)
    assert '"5h"' in own_file.read_text("utf-8")


def test_a_hosts_own_file_is_never_written(rig):
    rig.add()
    before = rig.files[0].read_bytes()
    save(rig, LONGER_NIGHT)
    save(rig, {"do": "account", "hosts": "Host", "secret-password": "another"})
    assert rig.public.settings.clock.night == timedelta(hours=5)
    assert rig.files[0].read_bytes() == before
    assert "another" not in (rig.folder / "secrets.toml").read_text("utf-8")


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        (LONGER_NIGHT | {"clock.night": "a while"}, "A night lasts"),
        ({"do": "account", "hosts": "Ann"}, "Ann"),
        ({"do": "account", "secret-password": "mistyped"}, "log in"),
    ],
)
def test_a_refused_change_leaves_the_files_as_they_were(rig, own_file, form, cause):
    rig.wait_for("Day 1")
    before = {path: path.read_bytes() for path in own_file.parent.iterdir()}
    page = save(rig, form)
    assert cause in text_of(page, "[role=alert]")
    assert "mistyped" not in page.text
    assert {path: path.read_bytes() for path in own_file.parent.iterdir()} == before


def test_a_password_is_mended(rig, own_file):
    write_game(
        own_file.parent, rig.stage, secrets={"password": "old"}, site={"secrets": "secrets.toml"}
    )
    assert "plays on" in save(rig, {"do": "account", "secret-password": PASSWORD}).text
    rig.wait_for("Day 1")
