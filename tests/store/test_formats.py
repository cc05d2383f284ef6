"""A database of each released format opens and plays on.

At a release that changes the format, add one and leave the others as they are:
python -m tests.store.test_formats fixtures/formats/NUMBER
"""

import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

from modbot.clock import ManualClock
from tests.host.rig import CAST, PLAYERS, START, Rig
from tests.sites.stages import phpbb

FORMATS = sorted((Path(__file__).parents[2] / "fixtures" / "formats").iterdir())
GAME = {"setup": "normal", "cast": CAST | {"Ann": "Town 2-Shot Cop", "Bob": "Town Doctor"}}


def restore(stage, site):
    """Put back on a new board all that had been written on the old one."""
    for time, method, arguments in site["writes"]:
        stage.clock.sleep((datetime.fromisoformat(time) - stage.clock.now()).total_seconds())
        getattr(stage.board, method)(*arguments)
    stage.topic.locked = site["locked"]
    stage.clock.sleep((datetime.fromisoformat(site["time"]) - stage.clock.now()).total_seconds())


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_stored_game_plays_on_to_its_end(tmp_path, folder):
    with closing(sqlite3.connect(tmp_path / "modbot.db")) as database:
        database.executescript((folder / "modbot.sql").read_text(encoding="utf-8"))
    with phpbb.stage(ManualClock(START), PLAYERS) as stage:
        restore(stage, json.loads((folder / "site.json").read_text(encoding="utf-8")))
        with Rig(tmp_path, stage) as rig:
            rig.add(**GAME)
            assert (rig.public.phase.label, rig.dead()) == ("Night 1", ["Hal"])
            rig.wait_for("Day 2")
            rig.wait(5)
            assert rig.dead() == ["Dee", "Hal"]
            assert "Cop on Ivy: guilty" in stage.mail("Ann")[-1]
            assert sum("protect Eve" in text for text in stage.mail("Bob")) == 1
            rig.vote("Ivy", "Ann", "Bob", "Cyril", "Eve")
            rig.wait(15)
            assert rig.public.over
            assert set(rig.sightings().values()) == {1}


def record(folder):
    """Stop a game in its first night, with orders standing and a reply still unsent."""
    writes = []

    def noting(board, method):
        real = getattr(board, method)

        def write(*arguments):
            written = real(*arguments)
            writes.append([board.clock.now().isoformat(), method, arguments])
            return written

        setattr(board, method, write)

    with (
        tempfile.TemporaryDirectory() as scratch,
        phpbb.stage(ManualClock(START), PLAYERS) as stage,
        Rig(Path(scratch), stage) as rig,
    ):
        noting(stage.board, "say")
        noting(stage.board, "send")
        rig.add(**GAME)
        rig.wait_for("Day 1")
        rig.vote("Hal", *PLAYERS[:5])
        rig.wait_for("Night 1")
        stage.write_to_host("Ann", "cop Ivy")
        stage.write_to_host("Ivy", "kill Dee")
        rig.wait(10)
        stage.write_to_host("Bob", "protect Eve")
        rig.crash_at("begun", "send message")
        with closing(sqlite3.connect(rig.database)) as database:
            dump = "\n".join(database.iterdump()).replace(f"{scratch}/", "")
        site = {
            "time": stage.clock.now().isoformat(),
            "locked": stage.is_locked(),
            "writes": writes,
        }
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "modbot.sql").write_text(dump + "\n", encoding="utf-8")
    (folder / "site.json").write_text(json.dumps(site, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    record(Path(sys.argv[1]))
