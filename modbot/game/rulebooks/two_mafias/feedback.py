"""Feedback, which is all that a night tells a seat: faked, held back, stolen or dug up."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from pydantic import TypeAdapter

from modbot.game.engine import titles
from modbot.game.engine.findings import worded
from modbot.game.engine.round import Round
from modbot.game.engine.ruling import Notice
from modbot.game.engine.scene import Scene
from modbot.game.engine.table import Seat, Word
from modbot.game.engine.triggers import deliver
from modbot.game.roles.vocabulary import Template, effect
from wording import Text, say

_FAKED, _WITHHELD = "faked feedback", "withheld feedback"
_TEXT = TypeAdapter[Text](Text)


def _record(run: Round, kind: str, seat: Seat, texts: Iterable[Text]) -> None:
    rows = ([run.table.tick, seat.id, _TEXT.dump_python(text, mode="json")] for text in texts)
    run.table.data.setdefault(kind, []).extend(rows)


def _recorded(run: Round, kind: str, seat: Seat) -> list[tuple[int, Text]]:
    rows = run.table.data.get(kind, ())
    return [(tick, _TEXT.validate_python(text)) for tick, key, text in rows if key == seat.id]


def _intercept(run: Round, seat: Seat) -> list[Notice]:
    taken = [notice for notice in run.notices if notice.seat == seat.id]
    run.notices = [notice for notice in run.notices if notice.seat != seat.id]
    _record(run, _WITHHELD, seat, (notice.text for notice in taken))
    run.log.append(say("log.held_back", name=seat))
    return taken


@effect("other")
def fake_feedback(scene: Scene, seat: Seat, *, text: Template) -> None:
    """Tell the player each line of the text, just as if it were true feedback."""
    lines = [line.strip() for line in scene.say(text).splitlines() if line.strip()]
    for line in lines:
        scene.run.tell(seat, line)
    _record(scene.run, _FAKED, seat, lines)


@effect()
def withhold(scene: Scene, seat: Seat) -> None:
    """In a `morning` trigger: the player never gets tonight's feedback."""
    _intercept(scene.run, seat)


@effect()
def steal_feedback(scene: Scene, seat: Seat, *, text: Template, empty: Template) -> None:
    """In a `morning` trigger: the user reads the player's feedback, which arrives a day late.

    `text` introduces it, and `empty` is sent if there is none.
    """
    run = scene.run
    taken = _intercept(run, seat)
    run.table.untold += tuple(Word(run.table.tick + 1, seat.id, n.text, n.values) for n in taken)
    lines = [scene.sentence(text if taken else empty), *(notice.text for notice in taken)]
    run.tell(
        scene.doer,
        say("joined.lines", lines=lines),
        [value for notice in taken for value in notice.values],
    )


@effect()
def keep_feedback(scene: Scene, seat: Seat) -> None:
    """Feedback that is due to reach the player at the end of this phase never does."""
    table = scene.run.table
    table.untold = tuple(w for w in table.untold if (w.seat, w.tick) != (seat.id, table.tick))


def _true_feedback(run: Round, seat: Seat) -> list[tuple[int, Text]]:
    """What each night really had to tell the seat, whether or not it arrived."""
    told = [(w.tick, w.text) for w in run.table.told if w.seat == seat.id and w.tick % 2]
    true = told + _recorded(run, _WITHHELD, seat)
    for faked in _recorded(run, _FAKED, seat):
        if faked in true:
            true.remove(faked)
    return true


def _movements(run: Round, seat: Seat) -> Iterator[tuple[int, Text]]:
    for deed in run.table.deeds:
        if deed.seat == seat.id and deed.tick % 2 and deed.aimed:
            aimed, visited, reached = (
                [run.seat(key) for key in keys] for keys in (deed.aimed, deed.visited, deed.reached)
            )
            yield deed.tick, say("results.movement", aimed=aimed, visited=visited, reached=reached)


@effect("inspect", "investigative", reports=True)
def autopsy(scene: Scene, seat: Seat) -> None:
    """Learn a dead player's role, will, cause of death, movements and feedback, undisguised."""
    run, role = scene.run, titles.role_name(scene.run, seat)
    heard = [(tick, say("results.feedback", text=text)) for tick, text in _true_feedback(run, seat)]
    history = sorted([*_movements(run, seat), *heard], key=lambda entry: entry[0])
    nights = [
        say("results.autopsy_night", number=tick // 2, entries=[text for _, text in entries])
        for tick, entries in groupby(history, key=lambda entry: entry[0])
    ]
    findings = say(
        "results.autopsy",
        ability=scene.label,
        target=seat,
        role=titles.title(run, seat),
        cause=seat.fate and worded(seat.fate.cause),
        victims=[run.seat(key) for key in seat.victims],
        nights=nights,
        will=seat.will,
    )
    run.log.append(say("log.learns_all", user=scene.doer, target=seat))
    deliver(scene, findings, (role,))
