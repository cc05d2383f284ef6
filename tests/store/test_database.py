import os
import sqlite3
import subprocess
import sys
from datetime import UTC, datetime

import pytest

from modbot.store import Store, StoreError
from modbot.store.commands import Answer
from modbot.store.database import InUse
from modbot.store.marks import cursor

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "modbot.db"


def test_a_second_bot_is_refused_until_the_first_has_gone(path):
    with Store.own(path), Store.visit(path) as visitor:
        assert visitor.is_owned()
        with pytest.raises(InUse, match="already running"):
            Store.own(path)
    with Store.visit(path) as visitor:
        assert not visitor.is_owned()
    Store.own(path).close()


def test_a_crash_leaves_no_stale_lock_and_keeps_what_was_committed(path):
    script = (
        "import os, pathlib, sys; from modbot.store import Store\n"
        "from modbot.store.marks import cursor\n"
        "store = Store.own(pathlib.Path(sys.argv[1])); store.marks.set(cursor('a', 'kept'), '1')\n"
        "with store.transaction(): store.marks.set(cursor('a', 'lost'), '1'); os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", script, str(path)]).returncode == 9
    with Store.own(path) as store:
        assert (store.marks.get(cursor("a", "kept")), store.marks.get(cursor("a", "lost"))) == (
            "1",
            None,
        )


@pytest.mark.skipif(os.name != "posix", reason="file modes")
def test_every_file_is_private_to_its_owner(path):
    with Store.own(path) as store:
        store.marks.set(cursor("a", "b"), "c")
        store.back_up(path.with_name("copy.db"))
        assert {file.stat().st_mode & 0o777 for file in path.parent.iterdir()} == {0o600}


def test_a_backup_opens_and_overwrites_nothing(path, tmp_path):
    with Store.own(path) as store:
        store.journal.append("g", 0, NOON, [{"name": "began"}])
        store.back_up(tmp_path / "copy.db")
        with pytest.raises(StoreError, match="exists"):
            store.back_up(tmp_path / "copy.db")
    with Store.own(tmp_path / "copy.db") as copy:
        assert list(copy.journal.events("g")) == [{"name": "began"}]


def test_a_full_disk_is_one_sentence_and_undoes_the_whole_transaction(path):
    with Store.own(path) as store:
        store._db.execute("pragma max_page_count = 1")
        with pytest.raises(StoreError, match="Free some disk space"), store.transaction():
            store.marks.set(cursor("g", "cursor"), "2")
            store.journal.append("g", 0, NOON, [{"text": "x" * 100_000}])
        assert store.marks.get(cursor("g", "cursor")) is None


def test_events_cannot_be_overwritten(path):
    with Store.own(path) as store:
        store.journal.append("g", 0, NOON, [{"name": "first"}])
        with pytest.raises(sqlite3.IntegrityError):
            store.journal.append("g", 0, NOON, [{"name": "second"}])


def test_other_files_and_newer_formats_are_refused(path, tmp_path):
    (tmp_path / "notes.db").write_text("These are my notes. " * 20)
    with pytest.raises(StoreError, match="as a database"):
        Store.own(tmp_path / "notes.db")
    with Store.own(path) as store:
        store._db["_sqlite_migrations"].insert({"migration_set": "modbot", "name": "later"})
    with pytest.raises(StoreError, match="newer modbot"):
        Store.own(path)


def test_a_command_has_one_answer(path):
    with Store.own(path) as store, Store.visit(path) as visitor:
        request = visitor.commands.add("g", "Host", "pause")
        assert [each.text for each in store.commands.waiting()] == ["pause"]
        assert store.commands.settle(request, Answer(True, "Paused."))
        assert not visitor.commands.settle(request, Answer(False, "Withdrawn."))
        assert (visitor.commands.answer(request), store.commands.waiting()) == (
            Answer(True, "Paused."),
            [],
        )
