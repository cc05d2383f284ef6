"""`undo`, which says what it would cost before it voids a ruling."""

import re

from modbot.game.live.commands.arguments import Arguments
from modbot.game.live.commands.declaring import command
from modbot.game.live.commands.forms import CommandForm, Field, Group
from modbot.game.live.decision import Decision
from modbot.game.live.state.steps import Checkpoint, Correction
from modbot.game.live.undoing import corrections, rulings
from parsers.errors import InputError
from wording import Text, say

Step = Checkpoint | Correction

_ARGUMENTS = re.compile(r"(?i)(?:(?:step |#)?(\d{1,9})[ ,]*)?(list|preview|confirm|yes)?[.!]?")


def _steps(decision: Decision) -> list[Step]:
    """Those that can be undone, newest first."""
    kept = decision.secret.steps
    reachable = [
        c for c in kept.corrections if not c.final and corrections.within_reach(decision, c)
    ]
    steps: list[Step] = [*kept.rulings, *reachable]
    return sorted(steps, key=lambda step: -step.number)


def _listing(decision: Decision) -> Text:
    lines = [
        say("undo.listed_ruling", number=step.number, ruling=step.ruling)
        if isinstance(step, Checkpoint)
        else say("undo.listed_command", number=step.number, command=step.command)
        for step in _steps(decision)
    ]
    return say("undo.listing", steps=lines)


def _chosen(decision: Decision, number: str | None) -> Step:
    kept = decision.secret.steps
    known: list[Step] = [*kept.rulings, *kept.corrections]
    matching = [s for s in known if s.number == int(number)] if number else _steps(decision)
    if matching:
        return matching[0]
    if number:
        raise InputError(say("undo.no_step", number=number, listing=_listing(decision)))
    raise InputError(say("undo.nothing"))


def _take_back(decision: Decision, step: Correction, *, preview: bool) -> Text:
    try:
        corrections.take_back(decision.fork() if preview else decision, step)
    except InputError as error:
        raise InputError(say("joined.lines", lines=[error.text, _listing(decision)])) from None
    if preview:
        return say("undo.would_take_back", number=step.number, command=step.command)
    return say("undo.taken_back", command=step.command)


def _plan(decision: Decision, step: Checkpoint, lost: rulings.Losses) -> Text:
    return say(
        "undo.would_void",
        number=step.number,
        ruling=step.ruling,
        phase=step.phase.title,
        lost=lost.lost(decision),
        revealed=lost.revealed(decision),
    )


def _asked(text: str) -> tuple[str | None, str]:
    """The step's number, and the word after it."""
    found = _ARGUMENTS.fullmatch(text)
    if found is None:
        raise InputError(say("undo.usage"))
    return found[1], (found[2] or "").casefold()


def _final_since(decision: Decision, step: Step) -> Correction | None:
    """The host's last command, if it is later than the step and cannot be undone."""
    later = [each for each in decision.secret.steps.corrections if each.number > step.number]
    return later[-1] if later and later[-1].final else None


def forecast(decision: Decision, text: str) -> tuple[Text, str]:
    """What `undo` with these arguments would do, and the command that does just that."""
    number = _asked(text)[0]
    step = _chosen(decision, number)
    if isinstance(step, Correction):
        plan = _take_back(decision, step, preview=True)
    else:
        plan = _plan(decision, step, rulings.losses(decision, step))
    if number is None and (final := _final_since(decision, step)):
        plan = say("joined.lines", lines=[say("undo.final", command=final.command), plan])
    return plan, f"undo {step.number} confirm"


@command(
    "undo [STEP]",
    say("undo.does"),
    CommandForm(
        Group.CORRECTIONS,
        "Undo",
        (Field("step", "Step", hint='the last one; "list" shows all', optional=True),),
        lambda game: bool(game.links),
    ),
    warning="An undone ruling is voided in public, and the game pauses.",
    after_the_end=True,
)
def _undo(decision: Decision, arguments: Arguments) -> Text:
    number, word = _asked(arguments.text)
    if word == "list":
        return _listing(decision)
    if word == "preview":
        return forecast(decision, arguments.text)[0]
    step = _chosen(decision, number)
    # A second press, or a number that was meant as a count of steps, must not act unseen.
    just_given = not (number or decision.secret.steps.just_undone or _final_since(decision, step))
    if not (word or (just_given and isinstance(step, Correction))):
        raise InputError(forecast(decision, arguments.text)[0])
    if isinstance(step, Correction):
        return _take_back(decision, step, preview=False)
    lost = rulings.losses(decision, step)
    rulings.void(decision, step, lost)
    return say(
        "undo.voided",
        ruling=step.ruling,
        lost=lost.lost(decision),
        revealed=lost.revealed(decision),
    )
