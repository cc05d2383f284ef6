"""Importing a form's sheet. Each new row is stored as letters, which the game hears in its turn."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from modbot.game.ids import SeatId
from modbot.game.live.incoming import form
from modbot.game.live.players.codes import as_code, code_of
from modbot.game.live.state import State
from modbot.game.live.state.public import EPOCH, Public
from modbot.host.games import Game
from modbot.store import Store, marks
from modbot.store.codec import decode, encode
from modbot.store.commands import Answer
from modbot.store.letters import Disposal
from parsers.errors import InputError
from parsers.posts import Letter
from parsers.sheets import Span, Submission, Titles, read_sheet, read_stamps
from parsers.suggest import nearest
from parsers.times import read_zone, say_moment
from wording import Sentence, say

_VERB = "sheet "
_CLOCK_SLACK = timedelta(minutes=5)
_STRANGERS_NAMED = 10


@dataclass(frozen=True, slots=True)
class Upload:
    text: str
    saved: datetime
    """When the file was downloaded: it holds no later answer."""
    zone: str = ""
    skip_unknown: bool = False

    @property
    def command(self) -> str:
        return _VERB + encode(self)


@dataclass(frozen=True, slots=True)
class _Entry:
    key: str
    row: Submission
    time: datetime
    seat: SeatId


@dataclass(frozen=True, slots=True)
class Import:
    """What a sheet would add to a game."""

    letters: Sequence[Letter]
    settled: Sequence[str]
    """The keys of the rows that are never to be looked at again."""
    rows: Sequence[Sentence]
    """How each new row was read, which is secret."""
    report: Sequence[Sentence]
    whole: bool


def _account(game: str) -> str:
    return f"{game} form"


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


def _content(row: Submission) -> tuple[str, ...]:
    """A column may be renamed between downloads, so its title is no part of this."""
    return as_code(row.code), row.vote, *(order.text for order in row.orders)


def _entries(
    rows: Sequence[Submission], times: Sequence[datetime], seats: Mapping[str, SeatId]
) -> Iterator[_Entry]:
    """A spreadsheet may drop the seconds when it is saved again, so a key goes by the minute."""
    timed, seen = list(zip(times, rows, strict=True)), Counter[str]()
    if times and times[0] > times[-1]:
        timed.reverse()
    for time, row in sorted(timed, key=lambda pair: pair[0]):
        key = _digest(int(time.timestamp()) // 60, _content(row))
        seen[key] += 1
        yield _Entry(f"{key}.{seen[key]}", row, time, seats[as_code(row.code)])


def _letters(public: Public, entry: _Entry) -> Iterator[Letter]:
    sender, row = public.seats[entry.seat].holder.accounts[0], entry.row
    if row.vote and public.settings.ballots.secret:
        yield form.ballot_letter(f"{entry.key} vote", sender, entry.time, row.vote)
    for number, order in enumerate(row.orders):
        yield form.order_letter(f"{entry.key} {number}", sender, entry.time, order)


def _described(public: Public, entry: _Entry) -> Sentence:
    row, time = entry.row, f"{entry.time:%Y-%m-%d %H:%M:%S} UTC"
    orders = [f"{each.question} {each.text}".strip() for each in row.orders]
    facts = {"name": public.seats[entry.seat].name, "vote": row.vote, "orders": orders}
    return say("sheets.row", row=row.number, time=time, **facts)


def _phase_start(public: Public) -> datetime:
    """A night takes orders from the close of the vote. A form's times may lack their seconds."""
    phase = public.phase
    start = public.dusk if phase.by_night and EPOCH < public.dusk < phase.began else phase.began
    return start.replace(second=0, microsecond=0)


def _may_count(row: Submission, span: Span, zone: str | None) -> bool:
    """For a row with an unknown code: whether it may have been sent in this span."""
    with suppress(InputError):
        times = read_stamps([row], Span(EPOCH, span.end), zone, None)
        return times[0] >= span.start
    return True


def _outlook(state: State, saved: datetime) -> list[Sentence]:
    due = form.awaited_from(state)
    if due and saved < due:
        return [say("sheets.too_early", time=say_moment(due, state.public.settings.clock.zone))]
    return [say("sheets.complete")] if due else []


def examine(store: Store, game: str, state: State, upload: Upload) -> Import:
    """Nothing is changed. An `InputError` says why the sheet cannot be taken at all."""
    public, rules = state.public, state.public.settings.form
    if not form.is_in_use(state):
        raise InputError(say("sheets.not_in_play" if rules.url else "sheets.no_form"))
    sheet = read_sheet(upload.text, Titles(rules.votes, rules.orders, rules.ignore))
    zone = read_zone(upload.zone) if upload.zone.strip() else rules.zone
    seats = {code_of(state, seat): seat for seat in public.seats}
    began, end = store.marks.get(marks.began(game)) or EPOCH, upload.saved + _CLOCK_SLACK
    placed = [row for row in sheet.rows if as_code(row.code) in seats]
    times = read_stamps(placed, Span(began - _CLOCK_SLACK, end), zone, rules.dates)

    def is_new(key: str) -> bool:
        return not store.letters.has(_account(game), key)

    new = [entry for entry in _entries(placed, times, seats) if is_new(entry.key)]
    phase = Span(_phase_start(public), end)
    current = [entry for entry in new if entry.time >= phase.start]
    # A sheet in which no code is known may be another game's, however old its rows are.
    strangers = {
        key: row
        for row in sheet.rows
        if as_code(row.code) not in seats and (not placed or _may_count(row, phase, zone))
        if is_new(key := _digest(row.stamp, _content(row)))
    }
    whole = upload.skip_unknown or not strangers
    letters = [letter for entry in current for letter in _letters(public, entry)]
    if whole:
        letters.append(form.end_letter(f"end {upload.saved:%F %T}", upload.saved))
    report = [
        say("sheets.columns", titles=sheet.read),
        say("sheets.counts", new=len(current), known=len(placed) - len(new)),
        *_left_out(public, [entry.row for entry in new if entry not in current], sheet.rows),
        *(_unknown(row, seats) for row in [*strangers.values()][:_STRANGERS_NAMED]),
        *(_outlook(state, upload.saved) if whole else [say("sheets.incomplete")]),
    ]
    settled = [*(entry.key for entry in new), *(strangers if whole else ())]
    return Import(letters, settled, [_described(public, x) for x in current], report, whole)


def _left_out(
    public: Public, earlier: Sequence[Submission], rows: Sequence[Submission]
) -> Iterator[Sentence]:
    if earlier:
        yield say("sheets.earlier", rows=[row.number for row in earlier])
    if not public.settings.ballots.secret and any(row.vote for row in rows):
        yield say("sheets.open_votes")


def _unknown(row: Submission, seats: Mapping[str, SeatId]) -> Sentence:
    near = nearest(as_code(row.code), seats, 0.7)
    return say("sheets.stranger", row=row.number, code=row.code[:30], near=near)


def command(store: Store, game: Game, text: str) -> Answer | None:
    """The answer, or None if this is no import."""
    if not text.startswith(_VERB):
        return None
    try:
        given = decode(Upload, text.removeprefix(_VERB))
    except ValueError:
        return Answer(False, str(say("sheets.bad_request")))
    saved = min(given.saved, game.connection.clock.now())
    try:
        found = examine(store, game.id, game.state, replace(given, saved=saved))
    except InputError as error:
        return Answer(False, str(error))
    for letter in found.letters:
        store.letters.add(_account(game.id), letter, game.id, Disposal.LEAVE)
    for key in found.settled:
        store.letters.add(_account(game.id), form.end_letter(key, saved), None, Disposal.LEAVE)
    return Answer(found.whole, "\n".join(map(str, found.report)))
