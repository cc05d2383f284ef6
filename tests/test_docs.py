import re
from pathlib import Path
from types import ModuleType

import pytest

from modbot.cli import main
from modbot.game.engine.referee import Referee
from modbot.game.roles.vocabulary import Vocabulary
from modbot.setup import load_setup, loading
from tests.generated_docs import BLOCK, refreshed

ROOT = Path(__file__).parents[1]
PAGES = {
    str(path.relative_to(ROOT)): path.read_text(encoding="utf-8")
    for path in sorted([ROOT / "README.md", *ROOT.glob("docs/**/*.md")])
}


@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if BLOCK.search(text)])
def test_generated_lists_are_current(page):
    assert PAGES[page] == refreshed(PAGES[page]), f"Run: python -m tests.generated_docs {page}"


@pytest.mark.parametrize("page", PAGES)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([\w./-]+)(?:#[\w-]*)?\)", PAGES[page])
    assert [link for link in targets if not ((ROOT / page).parent / link).exists()] == []


def test_the_guide_to_setups_runs_as_printed(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    commands = 0
    for kind, body in re.findall(r"```(toml|console)\n(.*?)```", PAGES["docs/setups.md"], re.S):
        first, *lines = body.splitlines()
        if kind == "toml":
            Path(first.removeprefix("# ")).write_text(body, encoding="utf-8")
            continue
        main(first.split()[2:])
        printed = "".join(capsys.readouterr())
        for line in lines:
            assert line.strip(" .") in printed
        commands += 1
    assert commands >= 4


def test_the_example_of_an_effect_works(tmp_path, monkeypatch):
    section = PAGES["docs/design.md"].partition("## Adding an effect")[2]
    code, role = re.findall(r"```\w+\n(.*?)```", section, re.S)[:2]
    exec(code, vars(module := ModuleType("example")))
    words = Vocabulary.of([*loading._modules(), module])
    monkeypatch.setattr(loading, "vocabulary", lambda: words)
    (tmp_path / "mine.toml").write_text(role, encoding="utf-8")
    referee = Referee(load_setup(str(tmp_path / "mine.toml")), words)
    cast = {"Ann": "Town Typesetter", "Bob": "Town Cop", "Cy": "Town Cop", "Dee": "Mafia Goon"}
    table = referee.begin_night(referee.deal({n: n for n in cast}, "1", cast).table).table
    dawn = referee.end_night(referee.submit(table, "Ann", "typesetter Bob").table)
    assert [str(notice.text) for notice in dawn.notices] == ["4 letters."]


def test_the_design_names_files_that_exist():
    named = re.findall(
        r"`([\w/]+/(?:\w+\.\w+)?)`", PAGES["docs/design.md"].partition("## The folders")[0]
    )
    assert len(named) > 20
    assert [n for n in named if not any((ROOT / top / n).exists() for top in (".", "modbot"))] == []
