"""One SQLite file that holds every game: its journal, what was read, and what is to be sent."""

from modbot.store.database import Store, StoreError, default_path

__all__ = ["Store", "StoreError", "default_path"]
