"""A game's settings and its people's moves, drawn from a seed."""

from dataclasses import dataclass, field
from enum import Enum, auto
from random import Random

from modbot.game.day.tally import majority
from modbot.game.engine.ruling import Channel, Votes
from modbot.game.engine.table import Table
from modbot.game.live.state.public import Stage
from parsers.votes.values import VoteStyle
from tests.host.rig import PLAYERS

NAMES = [*PLAYERS, "Jack", "Kim", "Lars", "Mona", "Ned", "Olga", "Pete", "Quin", "Rosa"]
HOST, RESERVE = "Host", "Tess"
PHASE_MINUTES, WINDOW_MINUTES, POLL_MINUTES = 60, 15, 15
THOROUGH = -1
"""The seed of a short script with a chat, a foiled hammer, a command and a late order."""


@dataclass(frozen=True)
class Kind:
    setup: str
    size: int
    cycle: str | list[str] = field(default_factory=lambda: ["day", "night"])
    windows: bool = False
    secret: bool = False
    plain: bool = False
    """No role bends the vote, so the count can be told from the moves alone."""
    last_number: int = 2
    """The host ends a game that comes to this day."""


KINDS = [
    Kind("classic", 7, plain=True, last_number=3),
    Kind("glossary", 7, windows=True),
    Kind("normal", 5, "combined", secret=True, last_number=3),
    Kind("salem", 9, windows=True),
    Kind("lovers", 6, "nightless", plain=True, last_number=3),
    Kind("draft", 7, windows=True),
    Kind("normal", 5, last_number=3),
    Kind("two-mafias", 13, windows=True),
    Kind("c9", 7, "double-day", plain=True),
    Kind("normal", 6, windows=True),
    Kind("mafia-vii", 18, windows=True),
    Kind("c9", 7, "combined", windows=True, secret=True),
    Kind("normal", 5, secret=True),
    Kind("vengeful", 5, windows=True),
    Kind("glossary", 7, windows=True),
    Kind("classic", 7, plain=True),
    Kind("normal", 5, "double-day"),
]


class How(Enum):
    POST = auto()
    LETTER = auto()
    CHAT = auto()
    CONSOLE = auto()


class When(Enum):
    EARLY = auto()
    AMBUSH = auto()
    """With the next move, between the bot's read of its inbox and its read of the thread."""
    LAST_MINUTE = auto()
    TOO_LATE = auto()
    """Just after the deadline. It must change nothing."""
    AFTER_THE_END = auto()
    """Just after the hammer. It must change nothing either."""


@dataclass(frozen=True)
class Move:
    who: str
    how: How
    text: str
    when: When = When.EARLY
    vote: str | None = None
    """For a vote, its target; for an unvote, the empty string."""


class Script:
    """The game without faults writes each scene as it goes. Those with faults play them again."""

    def __init__(self, seed):
        random = Random(f"settings {seed}")
        self.seed, self.kind, self.scenes = seed, KINDS[seed % len(KINDS)], {}
        self.players = NAMES[: self.kind.size]
        self.hammers = not self.kind.secret and random.random() < 0.7
        self.locks, self.has_chat = random.random() < 0.7, random.random() < 0.5
        if seed == THOROUGH:
            self.kind, self.players = Kind("classic", 7, plain=True), NAMES[:7]
            self.hammers = self.has_chat = True

    def game_file(self, chat):
        kind = self.kind
        window = f"{WINDOW_MINUTES}m" if kind.windows else "none"
        night = PHASE_MINUTES + WINDOW_MINUTES * kind.windows
        clock = {"day": f"{PHASE_MINUTES}m", "night": f"{night}m", "dusk": "none", "dawn": "none"}
        clock |= {"twilight": window, "question_window": window, "cycle": kind.cycle}
        return {
            "setup": kind.setup,
            "players": self.players,
            "hosts": [HOST],
            "reserves": [RESERVE],
            "votes": {"lynch": "majority" if self.hammers else "plurality"},
            "clock": clock | {"reminders": ["10m"]},
            "ballots": {"secret": kind.secret},
            "strikes": {"missed_vote": kind.secret, "limit": 2},
            "hosting": {"lock": self.locks, "wait": "7d"},
            "chats": {"places": {"mafia": chat} if chat else {}},
            "site": {"poll": f"{POLL_MINUTES}m"},
        }


def vote_post(public, target):
    form = public.rules.format
    words = f"Vote: {target}" if form.style is VoteStyle.BOLD else target.upper()
    words = words if target else "UNVOTE"
    words = f"[color={form.ink}]{words}[/color]" if form.ink else words
    return f"I have my reasons.\n[b]{words}[/b]"


class Author:
    """Writes one scene. Each move is drawn once the bot has heard the one before."""

    def __init__(self, script, game):
        self._script, self._game, self._phase = script, game, game.state.public.phase
        self._random = Random(f"{self._phase.label} {self._phase.stage} {script.seed}")

    @property
    def _public(self):
        return self._game.state.public

    @property
    def _living(self):
        return sorted(self._public.names[seat] for seat in self._public.living)

    def _chance(self, odds):
        return self._random.random() < odds

    def _risky(self, odds):
        """Whether to do something that a broken bot would get wrong."""
        return self._chance(odds) or self._script.seed == THOROUGH

    def moves(self):
        scene = self._phase.label, self._phase.stage
        for move in self._all_moves():
            phase = self._public.phase
            if self._public.over or (phase.label, phase.stage) != scene:
                yield from self._afterthought()
                return
            yield move

    def _all_moves(self):
        phase = self._phase
        if phase.stage is Stage.DAY and phase.number >= self._script.kind.last_number:
            yield self._command("finish")
            return
        for seat in sorted(self._public.seats):
            yield from self._orders(seat)
        if phase.stage in (Stage.DAY, Stage.NIGHT):
            while self._chance(0.35):
                yield self._command(self._any_command())
        racing = self._risky(0.75)
        if phase.stage is Stage.DAY:
            yield from self._votes(racing)
        elif phase.stage is Stage.NIGHT and racing:
            yield from self._second_thoughts()
        if phase.stage in (Stage.DAY, Stage.NIGHT) and not racing:
            yield from map(self._command, self._last_commands())

    def _last_commands(self):
        """Players would wait to hear how these turned out, so no move follows them."""
        slip = [f"modkill {self._random.choice(self._living)}", "undo confirm", "resume"]
        endings = [["pause", "resume"], ["deadline +20m"], ["end phase"]]
        # An order that lay unread in a chat at the modkill would be voided with it.
        return self._random.choice(endings if self._script.has_chat else [*endings, slip])

    def _afterthought(self):
        """Where another day follows at once, a late vote would be an early one."""
        hammered = self._phase.stage is Stage.DAY and not self._public.over
        if hammered and self._public.phase.stage is not Stage.DAY and len(self._living) > 1:
            voter, target = self._random.sample(self._living, 2)
            yield self._vote(voter, target, When.AFTER_THE_END)

    def _command(self, text, when=When.EARLY):
        by_letter = when is When.AMBUSH or self._chance(0.4)
        return Move(HOST, How.LETTER if by_letter else How.CONSOLE, text, when)

    def _any_command(self):
        one, other = self._random.sample(self._living, 2)
        commands = ["status", "roles", "queue", "announce Mind the rules.", f"resend {one}"]
        # Commands do not wait for a chat that fails, so a modkill could overtake an order there.
        overtakes = self._script.has_chat and self._phase.takes_night_orders
        commands += ["claims" if overtakes else f"modkill {one}"]
        commands += [f"nickname {one} = Old {other[::-1]}", f"replace {one}"]
        if self._phase.stage is Stage.DAY and not self._script.kind.plain:
            commands += [f"set vote {one} = {other}", "reset votes", "tally"]
        return self._random.choice(commands)

    def _orders(self, seat, when=When.EARLY):
        """The roles are looked at only to word legal orders."""
        state, name = self._game.state, self._public.names[seat]
        table, whim = Table.from_json(dict(state.secret.table)), str(self._random.random())
        votes = Votes(needed=majority(state.public.day))
        orders = self._game.referee.random_orders(table, seat, whim, votes)
        den = any(r.place and seat in r.chat.speakers for r in state.secret.rooms.values())
        # The faction's order goes last, as a later one might replace it.
        for channel, text in sorted(orders, key=lambda order: order[1].startswith("Faction")):
            if channel is Channel.THREAD:
                yield Move(name, How.POST, f"[b]{text}[/b]", when)
            elif den and text.startswith("Faction") and self._risky(0.7):
                yield Move(name, How.CHAT, f"[b]{text}[/b]", when)
            else:
                yield Move(name, How.LETTER, text, when)

    def _second_thoughts(self):
        """Somebody changes an order just in time, and somebody tries to afterwards."""
        seats = self._random.sample(sorted(self._public.living), len(self._public.living))
        # In a window, a late order could be an answer.
        last = None
        for when in (When.LAST_MINUTE, When.TOO_LATE)[: 1 if self._script.kind.windows else 2]:
            drawn = (move for seat in seats * 3 for move in self._orders(seat, when))
            if when is When.LAST_MINUTE and self._risky(0.5):
                drawn = sorted(drawn, key=lambda move: move.how is not How.CHAT)
            if move := next((move for move in drawn if move.text != last), None):
                last = move.text
                yield move

    def _vote(self, voter, target, when=When.EARLY):
        if self._script.kind.secret:
            return Move(voter, How.LETTER, f"vote {target}" if target else "unvote", when, target)
        return Move(voter, How.POST, vote_post(self._public, target), when, target)

    def _votes(self, racing):
        """Scattered votes, then a wagon, whose last vote may be foiled, just in time or late."""
        random, living = self._random, self._living
        suspect, *others = random.sample(living, len(living))
        if len(others) < 2:
            return
        scattered = random.sample(living, 2)
        for voter in scattered:
            yield self._vote(voter, random.choice([name for name in others if name != voter]))
        if self._chance(0.5):
            yield self._vote(scattered[0], "")
        if not self._script.kind.secret and self._risky(0.3):
            yield Move(HOST, How.CONSOLE, f"strike {scattered[1]}")
        *wagon, last = random.sample(others, min(len(living) // 2 + 1, len(others)))
        for voter in wagon:
            yield self._vote(voter, suspect)
        if self._script.hammers and self._risky(0.4):
            yield self._command(f"strike {wagon[0]}", When.AMBUSH)
            yield self._vote(last, suspect)
            if self._chance(0.5):
                return
            last = wagon[0]
        late = racing and self._script.kind.cycle == ["day", "night"] and self._chance(0.2)
        in_time = When.LAST_MINUTE if racing and self._chance(0.5) else When.EARLY
        yield self._vote(last, suspect, When.TOO_LATE if late else in_time)
        if in_time is When.EARLY and not late:
            yield Move(last, How.POST, "That is that.")
