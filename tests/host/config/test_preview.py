from pathlib import Path

import pytest

from modbot.cli import main
from modbot.host.config.gamefile import read_game_file
from modbot.host.config.preview import samples

GAME = """
thread = "https://f.test/viewtopic.php?t=2"
hosts = ["Hal"]
{top}
[site]
engine = "{engine}"
username = "Modbot"
{more}
"""


def game_file(tmp_path, top='setup = "matrix6"', more="", engine="phpbb"):
    path = tmp_path / "game.toml"
    path.write_text(GAME.format(top=top, more=more, engine=engine), "utf-8")
    return path


def test_the_page_has_each_kind_of_post_and_keeps_a_name_as_text(tmp_path, capsys):
    players = ["<script>Ann", *(f"Player{letter}" for letter in "BCDEFGHI")]
    top = f'setup = "matrix6"\nplayers = {players}\nrules = ["[u]Be kind[/u]"]'
    assert main(["preview", str(game_file(tmp_path, top))]) == 0
    page = (tmp_path / "game-preview.html").read_text("utf-8")
    assert page.count("Role PM to") == len(players)
    for shown in ("The opening post", "A tally", "The end of Night 1", "<u>Be kind</u>"):
        assert shown in page
    assert "<script>" not in page


@pytest.mark.parametrize(
    ("top", "more", "engine"),
    [
        ('mode = "tally"', "", "xenforo"),
        ('setup = "salem"', "[signups]\nseats = 15", "discourse"),
        ('setup = "cop9"\npreset = "reddit"', "", "reddit"),
        ('setup = "cop9"', '[clock]\nday = "none"', "smf"),
    ],
)
def test_a_brief_preview_needs_no_players(tmp_path, top, more, engine):
    shown = samples(read_game_file(game_file(tmp_path, top, more, engine)), brief=True)
    assert [sample.title[:7] for sample in shown] == ["The gam", "A tally", "The end"]


def test_a_template_that_fails_is_shown_first(tmp_path):
    (tmp_path / "tally.j2").write_text("{{ talley }}")
    path = game_file(tmp_path, 'setup = "cop9"\ntemplates = "."')
    assert "tally.j2 failed" in samples(read_game_file(path), brief=True)[0].html


def test_the_page_never_takes_the_place_of_the_game_file(tmp_path):
    path = game_file(tmp_path)
    assert main(["preview", str(path), "--out", str(path)]) == 1
    assert "matrix6" in path.read_text()


def test_the_example_in_the_docs_tells_its_story():
    example = Path(__file__).parents[3] / "docs/examples/gannet-rock.toml"
    day, tally, dusk = (sample.html for sample in samples(read_game_file(example), brief=True))
    assert "The storm has eased" in day
    assert "(E-1)" in tally
    assert "was marooned" in dusk
