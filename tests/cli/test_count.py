import json
import re
import shlex
import sys
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest
import responses

from modbot.cli import main
from tests.parsers.pages.boards import entries, render

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "fixtures" / "votes"
DAY = (FIXTURES / "day.json", "--players", FIXTURES / "players.txt")
BOOKS = [tomllib.loads(path.read_text("utf-8")) for path in sorted(FIXTURES.glob("*.toml"))]


@pytest.fixture
def count(capsys):
    def run(*arguments):
        status = main(["count", *map(str, arguments)])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def files(tmp_path):
    def write(seats, posts):
        thread = [{"id": str(n), "author": a, "html": h} for n, (a, h) in enumerate(posts, 1)]
        (tmp_path / "thread.json").write_text(json.dumps({"posts": thread}))
        (tmp_path / "players.txt").write_text("\n".join(seats), encoding="utf-8")
        return tmp_path / "thread.json", "--players", tmp_path / "players.txt"

    return write


@pytest.mark.parametrize(
    ("seats", "case"),
    [pytest.param(b["seats"], case, id=case["name"]) for b in BOOKS for case in b["cases"]],
)
def test_case(count, files, seats, case):
    _, out, _ = count(*files(seats, case["posts"]), "--json", *case.get("options", []))
    got = json.loads(out)
    for key in ("votes", "eliminated"):
        assert got[key] == case.get(key, got[key])
    explained = {int(entry["post"]) for entry in got["ignored"] if entry["reason"]}
    assert explained >= set(case.get("ignored", []))


def test_the_json_holds_ledger_doubts_suspicions_and_claims(count):
    got = json.loads(count(*DAY, "--json", "--claims")[1])
    assert got["ledger"][2] == {"post": "105", "voter": "Newt", "target": "Marigold42"}
    assert got["ignored"][0]["candidates"] == ["QuietHeron", "QuietHarbor"]
    assert got["suspicions"] == [{"post": "105", "voter": "Newt", "target": "Bob"}]
    assert [(c["player"], c["value"], c["bold"]) for c in got["claims"]] == [
        ("Marigold42", "Doctor", False),
        ("Marigold42", "protected Newt last night", False),
        ("Captain Tin Kettle", "1-Shot Vigilante", True),
    ]


@pytest.mark.parametrize(
    ("markup", "wagon"),
    [
        ("bbcode", "[b]Marigold42[/b] (2): Zoë, Newt"),
        ("markdown", "**Marigold42** (2): Zoë, Newt"),
        ("html", "<strong>Marigold42</strong> (2): Zoë, Newt"),
    ],
)
def test_only_the_tally_is_on_standard_output(count, markup, wagon):
    _, out, err = count(*DAY, "--format", markup, "--claims")
    assert wagon in out
    assert "Doctor" in err and "could mean" in err
    assert "Doctor" not in out


def test_posted_claims_can_be_bold_ones_only(count):
    out = count(*DAY, "--post-claims", "bold")[1]
    assert "Vigilante" in out and "Doctor" not in out


def test_a_secret_weight_leaves_no_trace_in_the_tally(count):
    _, plain, _ = count(*DAY, "--lynch", "plurality")
    _, out, err = count(*DAY, "--lynch", "plurality", "--secret-weight", "Kettle=3")
    assert out == plain
    assert "eliminate Newt" in err


def test_a_post_is_named_by_id_or_by_number(count):
    assert count(*DAY, "--from", "#3", "--json") == count(*DAY, "--from", "103", "--json")


def test_the_seed_decides_a_random_tie(count):
    def going(seed):
        options = ("--until", "103", "--lynch", "plurality", "--tie", "random", "--seed", seed)
        return json.loads(count(*DAY, "--json", *options)[1])["eliminated"][0]

    assert {going(seed) for seed in range(12)} == {"Zoë", "Marigold42"}
    assert going("x") == going("x")


def test_an_account_that_moved_seats_votes_for_its_present_one(count, files):
    given = files(["Ann > Bea", "Cy > Ann", "Dee"], [("Ann", "<b>Vote: Dee</b>")])
    assert json.loads(count(*given, "--json")[1])["votes"] == {"Ann": "Dee"}


def test_control_codes_in_a_post_do_not_reach_the_terminal(count, files):
    _, _, err = count(*files(["Ann", "Bea"], [("Ann", "<b>Vote: \x1b[2Jzzz</b>")]))
    assert "zzz" in err and "\x1b" not in err


@responses.activate
def test_a_url_is_counted_with_a_progress_bar(count, tmp_path, monkeypatch):
    url = "https://forum.test/viewtopic.php?t=1"
    posts = entries(2)
    posts[0] = replace(posts[0], html="Good morning.")
    posts[1] = replace(posts[1], html=f"<b>Vote: {posts[0].author}</b>")
    responses.get(url, body=render("phpbb-3.0", posts), content_type="text/html; charset=utf-8")
    (tmp_path / "p.txt").write_text("\n".join(p.author for p in posts), encoding="utf-8")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    _, out, err = count(url, "--players", tmp_path / "p.txt", "--json")
    assert json.loads(out)["votes"] == {posts[1].author: posts[0].author}
    assert "2 posts" in err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--from 9", "post 9 is not among"),
        ("--from 104 --until 102", "comes before"),
        ("--dead Quiet", "Did you mean QuietHeron or QuietHarbor"),
        ("--dead Mari,CTK,heron,harbor,Zoe,Newt,Bob", "No player is left alive"),
        ("--dies Bob", "then ="),
        ("--weight Bob=-1", "whole number"),
        ("--lynch monarchy", "needs --king"),
        ("--min-votes 0", "1 or more"),
        ("--colour plaid", "not a colour"),
        ("--keyword (", "plain word"),
        ("--rule hammer", "locked-votes"),
        ("--style loud", "red-caps"),
    ],
)
def test_a_bad_option_is_explained(count, options, cause):
    status, out, err = count(*DAY, *options.split())
    assert status and not out
    assert cause in err


def test_the_example_in_the_docs_is_what_it_prints(count, monkeypatch):
    page = (ROOT / "docs" / "votes.md").read_text("utf-8")
    command, shown = re.search(r"\$ modbot count (.*?)\n(.*?)```", page, re.DOTALL).groups()
    monkeypatch.chdir(ROOT)
    _, out, err = count(*shlex.split(command))
    assert out + err == shown


@responses.activate
def test_a_tally_from_a_url_links_each_vote_but_not_the_session(count, tmp_path):
    url = "https://forum.test/viewtopic.php?t=1"
    first, second = entries(2)
    posts = [replace(first, html="Hello."), replace(second, html=f"<b>Vote: {first.author}</b>")]
    responses.get(url.partition("?")[0], body=render("phpbb-3.0", posts), content_type="text/html")
    (tmp_path / "p.txt").write_text("\n".join(p.author for p in posts), encoding="utf-8")
    _, out, _ = count(f"{url}&sid={'a' * 32}", "--players", tmp_path / "p.txt")
    assert f"[url=https://forum.test/viewtopic.php?p=102#p102]{second.author}[/url]" in out


def test_a_post_number_on_a_forum_that_shows_none_is_explained(count, files):
    status, _, err = count(*files(["Ann", "Bea"], [("Ann", "Hello.")]), "--from", "#7")
    assert status == 1
    assert "does not number its posts" in err


def test_a_tally_in_another_style_and_word(count, files):
    posts = [("Ann", "<b>Vote: Bob</b>"), ("Ann", "<b>Vote: Cyd</b>")]
    day = (*files(["Ann", "Bob", "Cyd"], posts), "--format", "markdown")
    assert "~~Ann (1)~~" in count(*day, "--tally", "history")[1]
    out = count(*day, "--tally", "mafiascum", "--word", "eliminate")[1]
    assert "(E-1)" in out
    assert "it takes 2 to eliminate" in out
