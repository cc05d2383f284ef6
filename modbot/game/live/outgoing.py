"""What a game wants sent, rendered in the site's markup and ready for the outbox."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from parsers.posts import Account


class OutgoingKind(StrEnum):
    POST = "post"
    EDIT = "edit"
    """Rewrites the post that went out under the key in `post`."""
    RETRACT = "retract"
    """Rewrites a post's second copy: the site's `post`, in the thread `place`."""
    MESSAGE = "message"
    ALERT = "alert"
    """A message to the hosts, which may also go out through their alert services."""
    LOCK = "lock"
    UNLOCK = "unlock"
    CHAT = "chat"
    """A line for the private thread, conversation or channel in `place`."""
    ADMIT = "admit"
    MUTE = "mute"
    EXPEL = "expel"
    """These three set what the accounts in `to` may do in the chat at `place`."""
    THREAD = "thread"
    """Opens a new thread, with `subject` as its title. Its delivery must carry the `url`."""
    PIN = "pin"
    """Pins the post that went out under the key in `post`."""
    CANCEL = "cancel"
    """Sends nothing: unsent `revocable` messages with a later `step` than its own are dropped."""


class Priority(IntEnum):
    """Lower goes first, but never overtakes an earlier message to the same recipient."""

    RULING = 0
    RESULT = 1
    REPLY = 2
    CHATTER = 3


@dataclass(frozen=True, slots=True)
class Outgoing:
    kind: OutgoingKind
    text: str = ""
    """No markup spans a line break, so the text can be split between any two lines."""
    subject: str = ""
    to: tuple[Account, ...] = ()
    priority: Priority = Priority.REPLY
    key: str | None = None
    """If given, the game is told when this is delivered."""
    topic: str | None = None
    """A later message with the same topic replaces this one while it is unsent."""
    post: str | None = None
    place: str | None = None
    """For a MESSAGE, the group conversation that it continues."""
    thread: str | None = None
    """The key of the THREAD that this goes to; None for the game's own thread."""
    revocable: bool = False
    step: int | None = None
    """The number of the latest ruling that stood when this was composed."""
    ruled_at: str | None = None
    """The ISO time of the ruling that this makes known. Until it is out, no page may show that."""
    timed: bool = False
    """It asks a question whose time is running."""
    moot_after: str | None = None
    """Of no use once the day or night that opened under this key is over."""

    def is_voided_by(self, cancel: "Outgoing") -> bool:
        return self.revocable and (self.step is None or self.step > (cancel.step or 0))
