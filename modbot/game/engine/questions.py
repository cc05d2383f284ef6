"""Questions in mid-resolution. Nothing waits: the step runs on the default, and is run again."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from modbot.game.engine.orders.reader import OrderRefused
from modbot.game.engine.ruling import Question
from modbot.game.engine.scene import Scene
from modbot.game.engine.table import Seat
from wording import Text

T = TypeVar("T")


def ask(
    scene: Scene,
    seat: Seat | None,
    text: Text,
    read: Callable[[str], T],
    default: tuple[T, Text],
    options: Sequence[str] = (),
    actor: Seat | None = None,
) -> T:
    """The answer of a seat, or of the host for None. `read` raises `OrderRefused` for a bad one.

    `default` is the value without an answer, and how to describe it.
    """
    run, asked = scene.run, seat.id if seat else None
    key = "/".join(map(str, run.purpose(scene.actor, scene.label, asked or "host")))
    if key in run.table.answers:
        try:
            return read(run.table.answers[key])
        except OrderRefused as refusal:
            run.bad_answers[key] = refusal.reply.text
    for place, word in enumerate(run.table.early_answers):
        if word.seat == asked and not run.counts["early", place]:
            with suppress(OrderRefused):
                value = read(str(word.text))
                run.counts["early", place] = 1
                return value
    run.questions.append(
        Question(key, asked, text, default[1], tuple(options), actor.id if actor else None)
    )
    return default[0]
