import re
from pathlib import Path

import pytest

from modbot.cli import main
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
