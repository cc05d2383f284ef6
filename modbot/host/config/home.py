"""modbot's own folder, beside the database. The console writes nowhere else."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile

import tomlkit

from parsers.errors import PlainError

_LONGEST_NAME = 40


def slug(text: str) -> str:
    """A name that is safe for a file and in an address."""
    return re.sub(r"[\W_]+", "-", text.casefold())[:_LONGEST_NAME].strip("-")


@dataclass(frozen=True, slots=True)
class Home:
    root: Path

    @classmethod
    def of(cls, database: Path) -> "Home":
        return cls(database.resolve().with_name(f"{database.stem}-files"))

    @property
    def games(self) -> Path:
        return self.root / "games"

    @property
    def drafts(self) -> Path:
        return self.root / "drafts"

    @property
    def logins(self) -> Path:
        return self.root / "logins"

    def holds(self, path: Path) -> bool:
        return path.resolve().is_relative_to(self.root.resolve())

    def folder(self, path: Path) -> Path:
        """Make a folder in it that only this user can enter."""
        self.root.mkdir(mode=0o700, exist_ok=True)
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        return path

    def scratch(self) -> Path:
        return self.folder(self.root / "scratch")

    def write(self, path: Path, text: str) -> None:
        """Replace a private file whole, so that the bot never reads half of one."""
        if not self.holds(path):
            raise PlainError(f"{path} is outside modbot's own folder, so it was not changed.")
        try:
            with NamedTemporaryFile(dir=self.folder(path.parent), delete=False) as new:
                new.write(text.encode())
            Path(new.name).replace(path)
        except OSError as error:
            raise PlainError(f"Cannot write {path}: {error.strerror}.") from None

    def secrets_of(self, account: str) -> Path:
        """One file for each account, so that no password can go to another site."""
        digest = hashlib.sha256(account.encode()).hexdigest()[:8]
        return self.root / "secrets" / f"{slug(account)}-{digest}.toml"

    def keep_secrets(self, path: Path, secrets: Mapping[str, str]) -> None:
        self.write(path, tomlkit.dumps(secrets))
