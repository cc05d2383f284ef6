"""A game's settings and its players' moves, drawn from a seed."""

from dataclasses import dataclass, field
from enum import Enum, auto
from random import Random

from modbot.game.engine.table import Table
from tests.host.rig import PLAYERS

DAY_MINUTES = NIGHT_MINUTES = 40
WINDOW_MINUTES = 10
_TABLES = [("normal", 5), ("normal", 5), ("classic", 7), ("classic", 7), ("c9", 7), ("f11", 9)]


class When(Enum):
    EARLY = auto()
    LAST_MINUTE = auto()
    TOO_LATE = auto()
    """Just after the hammer or the deadline. It must change nothing."""


@dataclass(frozen=True)
class Move:
    """An `order` by private message, or else a post that votes for `vote` or unvotes."""

    player: str
    vote: str | None = None
    order: str | None = None
    when: When = When.EARLY


@dataclass(frozen=True)
class Scene:
    moves: tuple[Move, ...]
    hammer: bool = False

    @property
    def counted(self):
        return [move for move in self.moves if move.when is not When.TOO_LATE]


@dataclass
class Script:
    """The game without faults writes the scenes. Every game with faults plays them again."""

    seed: int
    scenes: dict[str, Scene] = field(default_factory=dict)

    def __post_init__(self):
        random = Random(f"settings {self.seed}")
        self.setup, size = random.choice(_TABLES)
        self.players = PLAYERS[:size]
        self.lynch = random.choice(["majority", "majority", "plurality"])
        self.window = random.choice([0, 0, WINDOW_MINUTES])
        self.locks = random.random() < 0.7

    @property
    def game_file(self):
        window = f"{self.window}m" if self.window else "none"
        clock = {"day": f"{DAY_MINUTES}m", "night": f"{NIGHT_MINUTES + self.window}m"}
        return {
            "setup": self.setup,
            "hosts": ["Host"],
            "votes": {"lynch": self.lynch},
            "clock": clock | {"twilight": window, "question_window": window, "reminders": []},
            "hosting": {"lock": self.locks},
            "site": {"poll": "15m"},
        }

    def write_scene(self, label, game):
        """The roles are looked at only to word legal orders."""
        random, public = Random(f"{label} {self.seed}"), game.state.public
        living = {seat: public.names[seat] for seat in sorted(public.living)}
        if label.startswith("Day"):
            self.scenes[label] = _day(random, list(living.values()), self.lynch == "majority")
        else:
            self.scenes[label] = _night(random, living, game)


def _day(random, living, hammers):
    """Scattered votes, then a wagon. In a majority game it sometimes stops one short in time."""
    suspect, *others = random.sample(living, len(living))
    needed = len(living) // 2 + 1
    moves = [
        Move(voter, random.choice([name for name in others if name != voter]))
        for voter in random.sample(living, needed - 1)
    ]
    if random.random() < 0.5:
        moves.append(Move(moves[0].player))
    *wagon, last = random.sample(others, needed)
    moves += [Move(voter, suspect) for voter in wagon]
    if hammers and random.random() < 0.15:
        return Scene((*moves, Move(last, suspect, when=When.TOO_LATE)))
    moves.append(Move(last, suspect, when=random.choice([When.EARLY, When.LAST_MINUTE])))
    return Scene((*moves, Move(last, wagon[0], when=When.TOO_LATE)), hammers)


def _night(random, living, game):
    """Some players change their minds in time, and one tries to afterwards."""
    table = Table.from_json(dict(game.state.secret.table))

    def orders(seat):
        found = game.referee.random_orders(table, seat, str(random.random()))
        return "\n".join(text for _, text in found)

    standing = {seat: text for seat in living if (text := orders(seat))}
    moves = [Move(living[seat], order=text) for seat, text in standing.items()]
    for when in (When.LAST_MINUTE, When.TOO_LATE) if standing else ():
        seat = random.choice(list(standing))
        drawn = (orders(seat) for _ in range(5))
        if other := next((text for text in drawn if text and text != standing[seat]), None):
            standing[seat] = other
            moves.append(Move(living[seat], order=other, when=when))
    return Scene(tuple(moves))
