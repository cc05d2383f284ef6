import pytest

from modbot.host.config.gamefile import read_game_file
from modbot.setup import load_setup
from parsers.errors import InputError

THREAD = 'thread = "https://forum.example.org/viewtopic.php?t=4"\n'
SITE = '[site]\nengine = "phpbb"\nusername = "Mod Bot"\n'
REDDIT = 'preset = "reddit"\n'


@pytest.fixture
def settings(tmp_path):
    def settings(top="", tables="", setup="classic"):
        (tmp_path / "game.toml").write_text(THREAD + top + SITE + tables, encoding="utf-8")
        return read_game_file(tmp_path / "game.toml").settings(load_setup(setup, None).game)

    return settings


def test_secret_ballots_are_not_taken_for_a_password(settings):
    assert settings(tables="[Ballots]\nSecret = true").ballots.secret


def test_the_files_own_lines_lie_over_the_preset(settings):
    read = settings(REDDIT, '[ballots]\nshow = "Totals"')
    assert (read.ballots.show, read.ballots.secret) == ("totals", True)


def test_a_preset_does_not_turn_a_setup_into_another_game(settings):
    assert settings(REDDIT, setup="double-day").clock.cycle == ("day", "day", "night")
    with pytest.raises(InputError, match="monarchy"):
        settings(REDDIT, setup="kingmaker")


@pytest.mark.parametrize(
    ("top", "tables", "said"),
    [
        ('preset = "redit"\n', "", 'preset: .* Did you mean "reddit"'),
        ("", '[clock]\ncycle = "day+night"', 'clock.cycle: .*"combined"'),
        ("", '[clock]\nnight = "0m"', "game.toml: clock.night: "),
    ],
)
def test_faults_name_their_key(settings, top, tables, said):
    with pytest.raises(InputError, match=said):
        settings(top, tables)
