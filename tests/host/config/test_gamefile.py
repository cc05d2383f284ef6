import os
import re
from dataclasses import fields, is_dataclass
from datetime import timedelta
from pathlib import Path

import pytest

from modbot.game.live.settings import Settings
from modbot.host.config.credentials import read_secrets
from modbot.host.config.gamefile import Contents, SiteSection, read_game_file
from parsers.errors import InputError

THREAD = 'thread = "https://forum.example.org/board/viewtopic.php?t=4#p9"\n'
SITE = '[site]\nengine = "phpbb"\nusername = "Mod Bot"\n'


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "Big Game.toml").write_text(text, encoding=encoding)
        return read_game_file(tmp_path / "Big Game.toml")

    return read


def test_a_file_from_a_word_processor_reads_like_a_clean_one(read):
    clean = read(f'{THREAD}{SITE}[clock]\nfirst_day = "72h"\ndusk = "18:00"')
    messy = read(
        f"{THREAD.replace('thread', 'Thread')}[Site]\r\nEngine = “phpBB 3”\r\n"
        "username = “Mod Bot”\r\n"
        '[CLOCK]\r\nfirst-day = "3 days"\r\nDusk = "6pm"',
        encoding="utf-16",
    )
    assert (messy.site_config, messy.settings({})) == (clean.site_config, clean.settings({}))
    assert (clean.name, clean.account) == ("big-game", "mod bot on forum.example.org/board")


def test_the_setups_settings_lie_under_the_files(read):
    file = read(f'{THREAD}{SITE}[clock]\nday = "2h"\ndusk = "none"')
    clock = file.settings({"clock": {"day": "1h", "night": "3h", "dusk": "18:00"}}).clock
    assert (clock.day, clock.night, clock.dusk) == (timedelta(hours=2), timedelta(hours=3), None)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (SITE, "thread: this setting is needed"),
        (f'thread = "forum.example.org/t/4"\n{SITE}', "whole address"),
        (f'thread = "https://me:hunter2@example.org/"\n{SITE}', "name or password"),
        (f'{THREAD}player = ["Ann"]\n{SITE}', 'Did you mean "players"'),
        (f'{THREAD}{SITE}players = ["Ann"]', "above the first"),
        (f"{THREAD}{SITE.replace('phpbb', 'phbb')}", 'Did you mean "phpbb"'),
        (f'{THREAD}{SITE}password = "hunter2"', "Move this line to secrets.toml"),
        (f'{THREAD}{SITE}options = {{ API-key = "hunter2" }}', "Move this line"),
        (f'{THREAD}{SITE}poll = "1s"', "at least 5 seconds"),
        (f'{THREAD}{SITE}secrets = "mine.toml"', "there is no file"),
        (f'{THREAD}{SITE}[clock]\nzone = "Mars"', "clock.zone"),
    ],
)
def test_a_fault_is_named_with_its_fix(read, text, complaint):
    with pytest.raises(InputError, match=complaint) as error:
        read(text)
    assert "Big Game.toml" in str(error.value)
    assert "hunter2" not in str(error.value)


def test_secrets_come_from_the_file_or_else_the_environment(tmp_path):
    path = tmp_path / "secrets.toml"
    environment = {"MODBOT_PASSWORD": "one", "MODBOT_DB": "x.db", "PATH": "/bin"}
    assert read_secrets(path, environment) == {"password": "one"}
    path.write_text('API-Key = "two"')
    assert read_secrets(path, environment) == {"api_key": "two"}
    assert os.name != "posix" or path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("line", ["password = hunter2", "password = 12345", 'password "hunter2"'])
def test_a_bad_secrets_file_is_refused_without_being_quoted(tmp_path, line):
    (tmp_path / "secrets.toml").write_text(line)
    with pytest.raises(InputError, match="quotes") as error:
        read_secrets(tmp_path / "secrets.toml")
    assert "hunter2" not in str(error.value)


def test_secrets_are_not_in_a_files_repr(read, tmp_path):
    (tmp_path / "secrets.toml").write_text('password = "hunter2"')
    file = read(THREAD + SITE)
    assert file.site_config.secrets == {"password": "hunter2"}
    assert "hunter2" not in f"{file} {file.site_config}"


def test_the_manual_has_a_working_example_and_every_setting(read):
    page = (Path(__file__).parents[3] / "docs" / "game-file.md").read_text(encoding="utf-8")
    assert read(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1]).contents.setup == "classic"
    sections = filter(is_dataclass, (getattr(Settings(), f.name) for f in fields(Settings)))
    names = {f.name for each in (Contents, SiteSection, Settings, *sections) for f in fields(each)}
    assert names - set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", page)))) == set()
