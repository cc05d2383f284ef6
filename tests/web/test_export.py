import csv
import hashlib
import io
import json
import os

import pytest

from modbot.cli import main
from modbot.web.exports import Sheet, as_csv
from tests.web import story

TABLES = ("votes", "seats", "posts", "claims", "log")


@pytest.fixture
def export(capsys):
    def run(database, *arguments):
        status = main(["export", "game", *map(str, arguments), "--db", str(database)])
        out, err = capsys.readouterr()
        return err if status else out

    return run


def test_a_running_game_is_exported_with_no_secret(export, running):
    texts = [export(running.database, "--format", kind) for kind in ("html", "json")]
    texts += [export(running.database, "--format", "csv", "--table", name) for name in TABLES]
    assert "Mafia Goon" in texts[0]
    assert [word for word in story.SECRETS for text in texts if word in text] == []
    game = json.loads(texts[1])
    assert [vote["post"] for vote in game["votes"]] == running.posts
    assert (game["phase"], game["seed"], game["log"]) == ("Day 2", None, [])


def test_secrets_come_on_request_in_a_private_file(export, running, tmp_path):
    file = tmp_path / "all.json"
    export(running.database, file, "--secrets")
    text = file.read_text()
    assert {seat["player"]: seat["role"] for seat in json.loads(text)["seats"]} == story.CAST
    assert "my own business" in text
    assert "practice-password" not in text
    assert os.name == "nt" or file.stat().st_mode & 0o077 == 0


def test_a_finished_game_shows_everything_and_its_seed_fits_the_hash(export, running, over):
    game = json.loads(export(over.database))
    promised = json.loads(export(running.database))["seed_hash"]
    assert hashlib.sha256(game["seed"].encode()).hexdigest() == promised
    assert {seat["player"]: seat["role"] for seat in game["seats"]} == story.CAST
    assert [seat["player"] for seat in game["seats"] if not seat["won"]] == ["Hal", "Ivy"]
    assert any("guilty" in row["line"] for row in game["log"])
    assert "my own business" not in json.dumps(game)


def test_a_name_that_is_a_formula_stays_text(export, tmp_path):
    with story.table(tmp_path, ["=SUM(1+1)", "-Ash-", "Zoë", "Bob", "Dee"]) as rig:
        story.begin(rig, cast=None)
        story.votes(rig, "=SUM(1+1) Zoë", "Zoë -Ash-")
        export(rig.database, tmp_path / "votes.csv")
    rows = csv.DictReader(io.StringIO((tmp_path / "votes.csv").read_text("utf-8-sig")))
    assert [(r["voter"], r["target"]) for r in rows] == [("'=SUM(1+1)", "Zoë"), ("Zoë", "'-Ash-")]


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        *((f"{sign}1", f"'{sign}1") for sign in "=+-@＝"),
        ("\t\r =1", "'=1"),
        ("a;=1", "a;'=1"),
        ('a;"=1', "a;'\"=1"),
        ("a\n@b", "a\n'@b"),
        ('1-Shot "Cop", a=b', '1-Shot "Cop", a=b'),
    ],
)
def test_no_cell_begins_a_formula_whatever_the_separator(text, cell):
    assert list(csv.reader(io.StringIO(as_csv(Sheet(("text",), [[text]])))))[1] == [cell]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["page.html", "--secrets"], "never holds secrets"),
        (["game.db"], "must end in .html or .json or .csv"),
        (["game.csv", "--format", "json"], "must end in .json"),
        (["--table", "seats"], "--table is for CSV"),
        (["nowhere/game.csv"], "Cannot write"),
    ],
)
def test_a_bad_request_names_its_cause(export, running, tmp_path, monkeypatch, arguments, said):
    monkeypatch.chdir(tmp_path)
    assert said in export(running.database, *arguments)
    assert list(tmp_path.iterdir()) == []
