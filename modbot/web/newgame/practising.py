"""One practice game at a time, on a thread and a board of its own."""

import secrets
import threading
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from modbot.host.config.drafts import SETUP_FILE, GameDraft
from modbot.host.jobs import in_words
from modbot.practice import demo

_CLOSING_SECONDS = 2
_KEPT = (
    "preset",
    "votes",
    "ballots",
    "switches",
    "tallies",
    "posts",
    "wording",
    "flavour",
    "rules",
)
"""The draft's settings that a practice game takes. The rest need real time, or real people."""


@dataclass(slots=True)
class PracticeGame:
    draft: str
    seated: bool
    """The host has a seat in it."""
    address: str | None = None
    phase: str = ""
    posts: int = 0
    winners: tuple[str, ...] | None = None
    problem: str | None = None
    played: demo.Demo | None = None
    table: demo.Demo | None = None
    closing: threading.Event = field(default_factory=threading.Event)


class PracticeRoom:
    def __init__(self) -> None:
        self.game: PracticeGame | None = None
        self._thread: threading.Thread | None = None

    def open(self, draft: GameDraft, size: int, seated: bool) -> None:
        self.close()
        keys = draft.keys
        own = draft.path.with_name(SETUP_FILE)
        setup = str(own) if keys["setup"] == SETUP_FILE else keys["setup"]
        rules = {key: keys[key] for key in _KEPT if key in keys}
        table = demo.demo(setup, secrets.token_hex(4), seated, size, rules)
        self.game = PracticeGame(draft.id, seated)
        self._thread = threading.Thread(target=_play, args=(self.game, table), daemon=True)
        self._thread.start()

    def close(self) -> None:
        if self.game and self._thread:
            self.game.closing.set()
            if self.game.table:
                self.game.table.stop()
            if self.game.played:
                self.game.played.stop()
            self._thread.join(_CLOSING_SECONDS)
        self.game = self._thread = None


def _play(game: PracticeGame, table: AbstractContextManager[demo.Demo]) -> None:
    """The board stays up afterwards, so that the thread can be read."""
    try:
        with table as played:
            game.played = played
            game.table, game.address = played, played.invitation or played.game.thread
            for _ in played.play():
                game.posts, game.phase = game.posts + 1, played.game.state.public.phase.label
                if game.closing.is_set():
                    return
            game.winners = tuple(played.game.state.public.winners)
            game.closing.wait()
    except Exception as error:
        game.problem = in_words(error)
