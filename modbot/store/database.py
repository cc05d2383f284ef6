"""Opening, locking and copying the database."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Self

import filelock
import platformdirs
from sqlite_utils import Database

from modbot.store.commands import Commands
from modbot.store.journal import Journal
from modbot.store.letters import Letters
from modbot.store.marks import Marks
from modbot.store.outbox import Outbox
from modbot.store.posts import Posts
from modbot.store.schema import migrations
from parsers.errors import PlainError

_PRIVATE = 0o600


class StoreError(PlainError):
    """The database cannot be used. Whatever was committed before is safe."""


class InUse(StoreError):
    """Another bot holds the database."""


def default_path() -> Path:
    """`MODBOT_DB`, or a file in the user's data folder."""
    if chosen := os.environ.get("MODBOT_DB"):
        return Path(chosen).expanduser()
    return platformdirs.user_data_path("modbot", appauthor=False) / "modbot.db"


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    """Turn a full disk or a damaged file into one sentence."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.IntegrityError | sqlite3.ProgrammingError):
            raise
        if error.sqlite_errorname.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            raise StoreError(
                f"Cannot write to {path}: {error}. Nothing is lost. "
                "Free some disk space, then start the bot again."
            ) from error
        raise StoreError(f"Cannot use {path} as a database: {error}.") from error


class Store:
    """One connection, for one thread. Only the holder of the lock may decide and send."""

    def __init__(self, path: Path, lock: filelock.BaseFileLock | None = None) -> None:
        self.path = path
        self._lock = lock
        with plain_errors(path):
            self._db = Database(path, execute_plugins=False)
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise
        self.journal = Journal(self._db)
        self.posts = Posts(self._db)
        self.letters = Letters(self._db)
        self.marks = Marks(self._db)
        self.outbox = Outbox(self._db)
        self.commands = Commands(self._db)

    @classmethod
    def own(cls, path: Path) -> Self:
        """Create or upgrade the database, under a lock that dies with the process."""
        lock = _lock_for(path)
        try:
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            # A health check holds the lock for an instant.
            lock.acquire(timeout=0.3)
            # SQLite gives its side files the mode of the database.
            if not path.exists():
                path.touch(_PRIVATE)
            path.chmod(_PRIVATE)
            return cls(path, lock)
        except filelock.Timeout:
            raise InUse(
                f"Another modbot is already running on {path}. "
                "Hand it more games with `modbot add`."
            ) from None
        except OSError as error:
            lock.release()
            raise StoreError(f"Cannot open {path}: {error.strerror}.") from error
        except BaseException:
            lock.release()
            raise

    @classmethod
    def visit(cls, path: Path) -> Self:
        """Open beside a bot that may be running, to read or to leave a command."""
        if not path.is_file():
            raise StoreError(f"There is no database at {path}. Start a game with `modbot run`.")
        return cls(path)

    def _prepare(self) -> None:
        self._db.execute("pragma busy_timeout = 60000")
        if self._lock:
            self._db.enable_wal()
            migrations.apply(self._db)
        # An attempt marked before sending must outlast a power cut.
        self._db.execute("pragma synchronous = full")
        if migrations.pending(self._db):
            raise StoreError(f"{self.path} is not in today's format. `modbot run` upgrades it.")
        if len(migrations.applied(self._db)) > len(migrations.pending(Database(memory=True))):
            raise StoreError(f"{self.path} was written by a newer modbot. Upgrade this one.")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. The write lock is taken first, so no visitor's write can spoil it."""
        with plain_errors(self.path):
            if self._db.conn.in_transaction:
                with self._db.atomic():
                    yield
                return
            self._db.execute("begin immediate")
            try:
                yield
                self._db.conn.commit()
            except BaseException:
                self._db.conn.rollback()
                raise

    def is_owned(self) -> bool:
        """Whether a bot is running on this database."""
        try:
            with _lock_for(self.path).acquire(blocking=False):
                return False
        except filelock.Timeout:
            return True

    def back_up(self, target: Path) -> None:
        """Write a consistent, private copy, even while a bot runs. Nothing is overwritten."""
        try:
            target.touch(_PRIVATE, exist_ok=False)
        except OSError as error:
            raise StoreError(f"Cannot write {target}: {error.strerror}.") from error
        try:
            with plain_errors(target), closing(sqlite3.connect(target)) as copy:
                self._db.conn.backup(copy)
                copy.execute("pragma journal_mode = delete")
        except BaseException:
            target.unlink()
            raise

    def close(self) -> None:
        self._db.close()
        if self._lock:
            self._lock.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def _lock_for(path: Path) -> filelock.BaseFileLock:
    return filelock.FileLock(f"{path.resolve()}.lock", mode=_PRIVATE, thread_local=False)
