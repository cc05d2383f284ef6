"""A game as JSON or CSV."""

import csv
import io
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from modbot.game.live.state.secret import Secret
from modbot.web.backstage import dossiers
from modbot.web.history import History
from modbot.web.links import link_to
from modbot.web.pages import public_claims

# A spreadsheet that expects another separator starts a new cell at a semicolon, tab or line end.
_FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"\u200b\ufeff]{0,64}[=+\-@＝＋－＠])""")


@dataclass(frozen=True, slots=True)
class Sheet:
    columns: tuple[str, ...]
    rows: Sequence[Sequence[object]]


def _votes(history: History) -> Iterator[Sequence[object]]:
    for day in history.days:
        for step in day.steps:
            for entry in step.entries:
                voter = history.name(entry.voter) if entry.voter else None
                target = history.name(entry.target) if entry.target else None
                time = step.time.isoformat()
                yield day.number, time, entry.post, entry.kind.value, voter, target, step.ruled


def _seats(history: History, secret: Secret | None) -> Iterator[Sequence[object]]:
    ending, known = history.public.ending, dossiers(secret) if secret else {}
    for key, seat in history.public.seats.items():
        role = known[key].role if key in known else history.role(key)
        left, manner = (seat.fate.when, seat.fate.manner) if seat.fate else (None, None)
        won = key in ending.winners if ending else None
        yield seat.name, ", ".join(seat.holder.former), left, manner, role, won, seat.posts


def sheets(history: History, secret: Secret | None = None) -> dict[str, Sheet]:
    """Without `secret`, they hold what the public page does."""
    ending, name = history.public.ending, history.name
    logs = secret.logs if secret else ending.logs if ending else {}
    return {
        "votes": Sheet(
            ("day", "time", "post", "kind", "voter", "target", "ruled"), list(_votes(history))
        ),
        "seats": Sheet(
            ("player", "replaced", "left", "manner", "role", "won", "posts"),
            list(_seats(history, secret)),
        ),
        "posts": Sheet(
            ("day", "player", "posts"),
            [(day.number, name(s), n) for day in history.days for s, n in day.posts.items()],
        ),
        "claims": Sheet(
            ("player", "post", "kind", "claim", "retracted"),
            [
                (name(row.seat), row.post, row.claim.kind.value, row.claim.value, row.retracted)
                for row in public_claims(history)
            ],
        ),
        "log": Sheet(
            ("phase", "line"),
            [(label, str(line)) for label, lines in logs.items() for line in lines],
        ),
    }


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return _FORMULA.sub("'", value.strip()) if isinstance(value, str) else value


def as_csv(sheet: Sheet) -> str:
    """Text that a spreadsheet would take for a formula gets an apostrophe before it."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_cell, row) for row in (sheet.columns, *sheet.rows))
    return text.getvalue()


def as_json(
    history: History,
    thread: str,
    secret: Secret | None = None,
    journal: Sequence[Mapping[str, Any]] = (),
) -> str:
    """With `secret`, the whole `journal` is included."""
    public, ending = history.public, history.public.ending
    game: dict[str, object] = {
        "title": public.title,
        "thread": link_to(public, thread),
        "phase": public.phase.label,
        "deadline": public.phase.deadline and public.phase.deadline.isoformat(),
        "winning": ending.winning if ending else None,
        "seed_hash": public.seed_hash,
        "seed": secret.seed if secret else ending.seed if ending else None,
        "host_changes": [
            {"player": history.name(change.seat), "phase": change.when, "command": change.command}
            for change in (ending.recasts if ending else ())
        ],
    }
    for name, sheet in sheets(history, secret).items():
        game[name] = [dict(zip(sheet.columns, row, strict=True)) for row in sheet.rows]
    if secret:
        game["journal"] = journal
    return json.dumps(game, indent=1) + "\n"
