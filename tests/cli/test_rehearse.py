import json

import pytest

from modbot.cli import main

PLAYERS = "Ann\nBob\nCyd\nDee\nEve"


@pytest.fixture
def rehearse(tmp_path, capsys):
    def run(posts, *options):
        thread = [
            {"id": str(n), "author": author, "html": html, "time": f"2031-03-05T12:{n:02}:00Z"}
            for n, (author, html) in enumerate(posts, 1)
        ]
        (tmp_path / "day.json").write_text(json.dumps({"posts": thread}))
        (tmp_path / "players.txt").write_text(PLAYERS)
        files = [str(tmp_path / "day.json"), "--players", str(tmp_path / "players.txt")]
        assert main(["rehearse", *files, *options]) == 0
        return capsys.readouterr().out

    return run


DAY = [
    ("Ann", "<b>Vote: Eve</b>"),
    ("Hal", "<b>Vote: Ann</b>"),
    ("Ann", "<b>Vote: pancakes</b>"),
    ("Bob", "<b>Vote: Eve</b><br><b>V/LA until March 7</b>"),
    ("Cyd", "<b>Vote: Eve</b>"),
]


def test_what_the_bot_would_have_done(rehearse):
    got = json.loads(rehearse(DAY, "--json"))
    assert got["requests"] == [
        {"post": "4", "player": "Bob", "kind": "away", "until": "2031-03-07"}
    ]
    assert (got["ended_at"], got["eliminated"], got["flip_waited"]) == ("5", ["Eve"], True)
    assert [vote["post"] for vote in got["ignored"]] == ["3"]
    assert got["bot_posts"] == sum(message["to"] == "thread" for message in got["messages"])


def test_people_are_told_why_the_flip_waited_and_who_was_passed_over(rehearse):
    shown = rehearse(DAY)
    assert shown.startswith("The day ends at post 5, eliminating Eve.")
    assert "the flip waited for:\n  Post 3: Ann's vote was not counted." in shown
    assert "not living players: Hal (1)" in shown
    assert "in the thread:" not in shown
    assert "in the thread:" in rehearse(DAY, "--full")
