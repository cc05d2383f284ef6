"""Every rule that a host may set. pydantic reads these from the forms that people write."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from datetime import date, time, timedelta
from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
)

from modbot.game.day.rules import Lynch, VoteRules
from modbot.game.engine.cycle import CycleRules, Nights, Switches
from modbot.game.live.looks import ConductSettings, PostSettings, TallyStyle
from modbot.game.roles.flavour import Stories
from parsers import times
from parsers.errors import InputError
from wording.words import Words

NEVER = timedelta(0)
_NOTHING = ("none", "never", "off", "no", "false", "no deadline")


def _length(value: object) -> timedelta:
    if isinstance(value, timedelta):
        return value
    return NEVER if str(value).strip().casefold() in _NOTHING else times.read_length(str(value))


def _time(value: object) -> times.TimeOfDay:
    if isinstance(value, time):
        return times.TimeOfDay(value.hour, value.minute)
    return times.read_time(str(value))


def _has_length(night: timedelta) -> timedelta:
    if not night:
        raise InputError('a night needs a length. For a game with none, write cycle = "nightless"')
    return night


def _word(value: object) -> object:
    return "-".join(value.casefold().replace("_", " ").split()) if isinstance(value, str) else value


def _choices(votes: object) -> object:
    if not isinstance(votes, dict):
        return votes
    return votes | {key: _word(votes[key]) for key in ("style", "lynch", "tie") if key in votes}


def _several(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


_CYCLES = {"nightless": "day", "double-day": "day, day, night"}


def _cycle(value: object) -> tuple[str, ...]:
    written = ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    # "day+night" may mean one phase or two, so the sign is kept, to be refused.
    steps = re.findall(r"\w+|[+&]", _CYCLES.get(str(_word(written)), written).casefold())
    if not re.fullmatch(r"day( day)*( night)?|combined", " ".join(steps)):
        raise InputError(
            'write one or more "day" and then perhaps "night", as in ["day", "day", "night"]; '
            'or else "combined". To begin with a night, set night_zero = true'
        )
    return tuple(steps)


def day_off(value: object, today: date | None = None) -> str:
    """`weekends`, a weekday or a date, in the one form that the calendar compares."""
    days = times.read_weekdays(str(value))
    if days:
        return "weekends" if len(days) > 1 else times.WEEKDAYS[days[0]]
    return times.read_date(str(value), today).isoformat()


Length = Annotated[
    timedelta,
    PlainValidator(_length, json_schema_input_type=str),
    PlainSerializer(times.length_in_words, return_type=str),
]
"""`48h` or `2 days`; `none` is zero, which turns off whatever it times."""
Time = Annotated[
    times.TimeOfDay,
    PlainValidator(_time, json_schema_input_type=str),
    PlainSerializer(str, return_type=str),
]
Zone = Annotated[str, AfterValidator(times.read_zone)]
DayOff = Annotated[str, BeforeValidator(lambda value: day_off(value))]
Amount = Annotated[int, Field(ge=0, le=10_000)]
_WORD = BeforeValidator(_word)
_SEVERAL = BeforeValidator(_several)


class _Section:
    __slots__ = ()
    __pydantic_config__ = ConfigDict(extra="forbid")


@dataclass(frozen=True, slots=True)
class VoteSettings(VoteRules):
    edits: Annotated[Literal["ignore", "void", "follow"], _WORD] = "ignore"
    merged_posts: bool | None = None
    """Whether the forum joins double posts; by default, as its software usually does."""
    majority_from: Annotated[int, Field(ge=1)] = 1
    """Earlier days have no hammer, and the most votes decide at their deadline."""


@dataclass(frozen=True, slots=True)
class ClockSettings(_Section):
    zone: Zone = "UTC"
    dusk: Time | None = None
    dawn: Time | None = None
    day: Length | None = None
    """Two days if there is no `dusk` either. Zero means no deadline."""
    night: Annotated[Length, AfterValidator(_has_length)] | None = None
    """One day if there is no `dawn` either."""
    first_day: Length | None = None
    cycle: Annotated[tuple[str, ...], BeforeValidator(_cycle)] = ("day", "night")
    choice: Length = NEVER
    """The time for a setup's choice before the game."""
    soft_deadline: Length = NEVER
    """A day runs past its deadline until no vote has changed for this long."""
    soft_limit: Length = timedelta(hours=24)
    night_zero: bool = False
    early_dawn: bool = False
    twilight: Length = NEVER
    question_window: Length = NEVER
    strict: bool = False
    """Posts that show seconds get no grace in the deadline's own minute."""
    reminders: Annotated[tuple[Length, ...], _SEVERAL] = (timedelta(hours=2),)
    """How long before dusk a tally goes up, and before dawn the idle are reminded."""
    skip: Annotated[tuple[DayOff, ...], _SEVERAL] = ()

    def __post_init__(self) -> None:
        if self.night is not None and self.night <= self.question_window:
            raise InputError("The night must be longer than question_window.")
        if len({day for name in self.skip for day in times.read_weekdays(name)}) == 7:
            raise InputError("skip leaves no day of the week to play on.")

    @property
    def order(self) -> CycleRules:
        nights = {"night": Nights.SEPARATE, "combined": Nights.COMBINED, "day": Nights.NONE}
        return CycleRules(max(self.cycle.count("day"), 1), nights[self.cycle[-1]])


@dataclass(frozen=True, slots=True)
class BallotSettings(_Section):
    secret: bool = False
    """Votes are sent by private message, and those in the thread bind nobody."""
    show: Annotated[Literal["all", "totals", "top-three", "result"], _WORD] = "all"
    declared: bool = True
    """Tally the votes that players declare in the thread."""
    declare_with: Annotated[str, Field(max_length=40)] = ""
    """Words that declare a vote without bold, such as `WEREBOT VOTE`."""


@dataclass(frozen=True, slots=True)
class StrikeSettings(_Section):
    missed_vote: bool = False
    missed_action: bool = False
    min_posts: Amount = 0
    max_posts: Amount = 0
    """For each phase with a vote. Zero sets no cap."""
    limit: Annotated[int, Field(ge=1)] = 3
    then: Annotated[Literal["modkill", "replace", "ask"], _WORD] = "modkill"
    announce: bool = True
    """The writeup names who was struck, but never for a missed action."""

    def __post_init__(self) -> None:
        if 0 < self.max_posts < self.min_posts:
            raise InputError("min_posts is more than max_posts.")

    @property
    def in_force(self) -> bool:
        return bool(self.missed_vote or self.missed_action or self.min_posts or self.max_posts)


@dataclass(frozen=True, slots=True)
class SwitchSettings(Switches):
    __pydantic_config__ = ConfigDict(extra="forbid")

    @property
    def plain(self) -> Switches:
        return Switches(**asdict(self))


@dataclass(frozen=True, slots=True)
class TallySettings(_Section):
    every_posts: Amount = 25
    every: Length | None = None
    """A changed tally is posted after this long, or after `every_posts`. By default, a quarter of
    the day, within 1 to 24 hours."""
    before_hammer: bool = True
    """Post a tally when a wagon comes within one vote of a majority."""
    request_gap: Length = timedelta(minutes=15)
    claims: Annotated[Literal["none", "bold", "all"], _WORD] = "none"
    pinned: bool = True
    """Where the site can pin, keep one pinned tally up to date."""
    style: TallyStyle = TallyStyle.CLASSIC
    banner: str | None = None
    footer: str | None = None
    """In place of those of the other posts."""


@dataclass(frozen=True, slots=True)
class ActivitySettings(_Section):
    prod_after: Length = NEVER
    """Daytime silence that earns a prod."""
    answer_within: Length = timedelta(hours=24)
    most_prods: Amount = 3
    then: Annotated[Literal["replace", "modkill", "ask"], _WORD] = "replace"
    longest_absence: Length = timedelta(days=7)
    hold_deadline: Length = NEVER
    """The longest that a day's deadline waits while a seat seeks a replacement."""
    newcomer_time: Length = NEVER
    """The least time that a replacement has before the deadline."""
    extension: Length = timedelta(hours=24)
    """What the host grants by saying yes to a request for more time."""
    messages_per_minute: Annotated[int, Field(ge=1)] = 10


@dataclass(frozen=True, slots=True)
class SignupSettings(_Section):
    seats: Annotated[int, Field(ge=0, le=100)] = 0
    """Take sign-ups until this many have joined. Zero plays with the listed players."""
    confirm: bool = False
    confirm_within: Length = timedelta(hours=48)


@dataclass(frozen=True, slots=True)
class HostingSettings(_Section):
    wait: Length = timedelta(hours=2)
    """How long an item in the queue waits for the host."""
    digest: Length = timedelta(hours=12)
    """Minor alerts are gathered for this long. Zero sends each at once."""
    approve: bool = False
    approve_within: Length = timedelta(hours=2)
    """Zero waits for the host however long it takes."""
    lock: bool = True
    farewells: Amount = 1
    threads: Annotated[Literal["one", "each-phase"], _WORD] = "one"
    question_colour: str = "green"
    steady_mail: bool = False
    """Each person's mail goes at fixed times of their own, which nobody else's can move."""


@dataclass(frozen=True, slots=True)
class ChatSettings(_Section):
    places: Mapping[str, str] = field(default_factory=dict)
    """By chat (`mafia`, `dead`): a private thread or Discord channel that the bot reads."""
    links: Mapping[str, str] = field(default_factory=dict)
    """By chat: an address that the bot only hands to the members."""
    groups: bool = True
    """Use the site's group conversations, where it has them."""
    dead: bool = True
    """Hold a chat for the dead, unless a role lets them act or return."""


def _form_address(text: str) -> str:
    if not re.fullmatch(r"(?:https?://[^\s<>\"]+)?", text.strip()):
        raise InputError("copy the form's whole address, with its https://")
    return text.strip()


@dataclass(frozen=True, slots=True)
class FormSettings(_Section):
    url: Annotated[str, AfterValidator(_form_address)] = ""
    """Of a form that takes ballots and orders. A phase then ends only once its sheet is in."""
    zone: Zone | None = None
    """The spreadsheet's, for times that name none."""
    dates: Annotated[Literal["day-first", "month-first"], _WORD] | None = None
    votes: Annotated[tuple[str, ...], _SEVERAL] = ()
    orders: Annotated[tuple[str, ...], _SEVERAL] = ()
    ignore: Annotated[tuple[str, ...], _SEVERAL] = ()
    """These three hold the titles of columns that do not explain themselves."""
    receipts: bool = False
    """Acknowledge each answer that counts. One that does not is always answered."""


@dataclass(frozen=True, slots=True)
class Settings(_Section):
    mode: Annotated[Literal["full", "tally", "shadow"], _WORD] = "full"
    rules: Annotated[tuple[str, ...], _SEVERAL] = ()
    """The host's own lines for the rules post."""
    votes: Annotated[VoteSettings, BeforeValidator(_choices)] = VoteSettings()
    clock: ClockSettings = ClockSettings()
    tallies: TallySettings = TallySettings()
    activity: ActivitySettings = ActivitySettings()
    signups: SignupSettings = SignupSettings()
    hosting: HostingSettings = HostingSettings()
    chats: ChatSettings = field(default_factory=ChatSettings)
    posts: PostSettings = field(default_factory=PostSettings)
    flavour: Stories = field(default_factory=dict)
    """The host's story, which is never published with the other settings."""
    conduct: ConductSettings = field(default_factory=ConductSettings)
    wording: Words = field(default_factory=Words)
    preset: Annotated[str, _WORD] = ""
    """The name of the settings that these were laid over."""
    ballots: BallotSettings = BallotSettings()
    strikes: StrikeSettings = StrikeSettings()
    switches: SwitchSettings = SwitchSettings()
    form: FormSettings = FormSettings()

    def __post_init__(self) -> None:
        sudden = self.votes.lynch is Lynch.MONARCHY or self.votes.locked_votes
        if sudden and not self.may_end_early:
            raise InputError(
                "With secret ballots or combined phases a day runs to its deadline, so there can "
                "be neither a monarchy nor locked votes."
            )
        if self.ballots.secret and self.clock.soft_deadline:
            raise InputError("A soft deadline would show when a secret ballot changed. Drop one.")

    @property
    def may_end_early(self) -> bool:
        """Whether votes can end a day before its deadline."""
        return not self.ballots.secret and self.clock.order.night is not Nights.COMBINED
