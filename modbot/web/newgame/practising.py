"""One practice game at a time, on a thread and a board of its own."""

import threading
from dataclasses import dataclass, field

from modbot.host.config.drafts import GameDraft
from modbot.host.jobs import in_words
from modbot.practice import demo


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
    closing: threading.Event = field(default_factory=threading.Event)


class PracticeRoom:
    def __init__(self) -> None:
        self.game: PracticeGame | None = None
        self._thread: threading.Thread | None = None

    def open(self, draft: GameDraft, seed: str, seated: bool) -> None:
        self.close()
        self.game = PracticeGame(draft.id, seated)
        self._thread = threading.Thread(target=_play, args=(self.game, draft, seed), daemon=True)
        self._thread.start()

    def close(self) -> None:
        if self.game and self._thread:
            self.game.closing.set()
            self._thread.join(15)
        self.game = self._thread = None


def _play(game: PracticeGame, draft: GameDraft, seed: str) -> None:
    """The board stays up afterwards, so that the thread can be read."""
    try:
        name = draft.keys["setup"]
        own = draft.path.with_name(name)
        with demo.demo(str(own) if own.is_file() else name, seed, with_person=game.seated) as table:
            game.address = table.invitation
            for _ in table.play():
                game.posts, game.phase = game.posts + 1, table.game.state.public.phase.label
                if game.closing.is_set():
                    return
            game.winners = tuple(table.game.state.public.winners)
            game.closing.wait()
    except Exception as error:
        game.problem = in_words(error)
