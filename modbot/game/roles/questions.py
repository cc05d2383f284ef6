"""Questions in mid-resolution. Nothing waits: the step runs on the default, and is run again."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from modbot.game.night.wording import Refusal
from modbot.game.roles.scene import Scene
from modbot.game.ruling import Question
from modbot.game.table import Seat

T = TypeVar("T")


def ask(
    scene: Scene,
    seat: Seat | None,
    text: str,
    read: Callable[[str], T],
    default: tuple[T, str],
    options: Sequence[str] = (),
    actor: Seat | None = None,
) -> T:
    """The answer of a seat, or of the host for None. `read` raises `Refusal` for a bad one.

    `default` is the value without an answer, and how to describe it.
    """
    run, asked = scene.run, seat.id if seat else None
    key = "/".join(map(str, run.purpose(scene.actor, scene.label, asked or "host")))
    if key in run.table.answers:
        try:
            return read(run.table.answers[key])
        except Refusal as refusal:
            run.bad_answers[key] = refusal.reply.text
    for place, word in enumerate(run.table.early_answers):
        if word.seat == asked and not run.counts["early", place]:
            with suppress(Refusal):
                value = read(word.text)
                run.counts["early", place] = 1
                return value
    run.questions.append(
        Question(key, asked, text, default[1], tuple(options), actor.id if actor else None)
    )
    return default[0]
