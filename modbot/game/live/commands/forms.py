"""A command's form in the console. It only spells out what a host could have typed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from modbot.game.live.state.public import Public, Stage
from parsers.errors import InputError


class FieldKind(StrEnum):
    SEAT = "seat"
    LIVING = "living"
    DEAD = "dead"
    TARGET = "target"
    """A living player, or no lynch."""
    LISTED = "listed"
    """Somebody among the sign-ups or the reserves."""
    CHOICE = "choice"
    """One of the field's `choices`. The kinds below are typed in."""
    ACCOUNT = "account"
    ROLE = "role"
    """A role or an item of the rulebook."""
    LINE = "line"
    TEXT = "text"
    """May hold line breaks."""


_TYPED = (FieldKind.ACCOUNT, FieldKind.ROLE, FieldKind.LINE, FieldKind.TEXT)


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    label: str
    kind: FieldKind = FieldKind.LINE
    lead: str = " "
    """What goes before the value in the command."""
    hint: str = ""
    optional: bool = False
    choices: tuple[str, ...] = ()
    """For a kind that is typed in, these are only suggestions."""

    @property
    def typed(self) -> bool:
        return self.kind in _TYPED

    def options(self, game: Public) -> list[str]:
        """What to pick from, or else to suggest. None of it is secret."""
        living = [seat.name for seat in game.seats.values() if seat.alive]
        dead = [seat.name for seat in game.seats.values() if not seat.alive]
        return {
            FieldKind.SEAT: living + dead,
            FieldKind.LIVING: living,
            FieldKind.DEAD: dead,
            FieldKind.TARGET: living + ["no lynch"] * game.rules.no_lynch,
            FieldKind.LISTED: [entrant.name for entrant in (*game.entrants, *game.reserves)],
        }.get(self.kind, list(self.choices))


class Group(StrEnum):
    TIME = "Time"
    SEATS = "Seats"
    CORRECTIONS = "Corrections"
    SPEAKING = "Speaking"


def always(game: Public) -> bool:
    return True


def unfinished(game: Public) -> bool:
    return not game.over


def in_play(game: Public) -> bool:
    return game.phase.by_day or game.phase.by_night


def voting(game: Public) -> bool:
    return game.phase.stage in (Stage.DAY, Stage.COUNT)


def seated(game: Public) -> bool:
    return bool(game.seats) and not game.over


def dealt(game: Public) -> bool:
    return seated(game) and game.sample is not None


def dealt_and_in_play(game: Public) -> bool:
    return in_play(game) and dealt(game)


@dataclass(frozen=True, slots=True)
class CommandForm:
    group: Group | None
    """None for one that has its own place in the console, such as the queue's."""
    title: str
    fields: tuple[Field, ...] = ()
    offered: Callable[[Public], bool] = unfinished
    verb: str = ""
    """The command's name, which its declaration fills in."""

    def command(self, values: Mapping[str, str]) -> str:
        words = [self.verb]
        for field in self.fields:
            value = values.get(field.name, "").strip()
            if field.kind is not FieldKind.TEXT:
                # A line break would begin a second command.
                value = " ".join(value.split())
            if value:
                words += [field.lead, value]
            elif not field.optional:
                raise InputError(f'Fill in "{field.label}".')
        return "".join(words)


PLAYER = Field("player", "Player", FieldKind.LIVING)
ANY_SEAT = Field("player", "Player", FieldKind.SEAT)
WORDS = Field("words", "Text", FieldKind.TEXT)
