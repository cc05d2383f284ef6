"""Small named facts about a game, an account or the bot: cursors, conversations, health."""

from sqlite_utils import Database


class Marks:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, scope: str, name: str) -> str | None:
        row = self._db.execute(
            "select value from marks where scope = ? and name = ?", (scope, name)
        ).fetchone()
        return row[0] if row else None

    def set(self, scope: str, name: str, value: str) -> None:
        """Setting the same value again touches no disk."""
        if self.get(scope, name) != value:
            self._db.execute("replace into marks values (?, ?, ?)", (scope, name, value))

    def clear(self, scope: str, name: str) -> None:
        self._db.execute("delete from marks where scope = ? and name = ?", (scope, name))
