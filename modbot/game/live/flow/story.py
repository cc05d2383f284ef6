"""The host's own story, which is secret until its moment comes."""

from collections.abc import Iterable
from dataclasses import replace

from modbot.game.engine import titles
from modbot.game.engine.referee import Ruling
from modbot.game.engine.round import Round
from modbot.game.engine.ruling import Death
from modbot.game.live.decision import Decision
from modbot.game.live.events.public import Narrated
from modbot.game.live.looks import FailedKills
from modbot.game.live.state.public import Phase, PhaseKind
from modbot.game.live.state.writeup import Departure, Writeup
from modbot.game.roles import flavour
from modbot.game.roles.flavour import Stories, topic_of
from parsers.errors import InputError
from wording import say


def stories(decision: Decision) -> Stories:
    """The setup's, under the game file's, under those given by command."""
    secret = decision.secret
    layers = (secret.stories, secret.filed.flavour, secret.retold)
    return {topic_of(key): told for layer in layers for key, told in layer.items()}


def check(decision: Decision, written: Stories) -> None:
    """What a game began with is not judged again, so that an upgrade cannot refuse it."""
    new = {key: told for key, told in written.items() if decision.secret.stories.get(key) != told}
    setup = decision.referee.setup if decision.knows_roles else None
    if faults := list(flavour.faults(new, setup)):
        raise InputError(say("joined.lines", lines=faults))


def _told(decision: Decision, topics: Iterable[str], turn: int = 0) -> str:
    written = stories(decision)
    told = next(filter(None, (written.get(topic_of(topic)) for topic in topics)), "")
    return told if isinstance(told, str) else told[turn % len(told)]


def show_opening(decision: Decision) -> None:
    if (text := _told(decision, [flavour.OPENING])) != decision.public.narration.opening:
        decision.emit(Narrated(text))


def of_phase(decision: Decision, phase: Phase) -> str:
    if phase.vote_number > 1 or phase.kind is PhaseKind.CHOICE or decision.public.narration.ended:
        return ""
    word = "day" if phase.by_day else "night"
    return _told(decision, [f"{word} {phase.number}", f"each {word}"], phase.number - 1)


def of_ending(decision: Decision, winning: tuple[str, ...]) -> str:
    """The Red Mafia's ending is the Mafia's, unless it has its own."""
    sides = [*winning, *(side.rpartition(" ")[2] for side in winning)]
    topics = [f"{side} wins" for side in sides] or [flavour.DRAW]
    return _told(decision, [*topics, flavour.ENDING]) if decision.public.seats else ""


def _killers(decision: Decision, ruling: Ruling, death: Death) -> list[tuple[str, ...]]:
    """What each killer may be called, from the most telling to the least."""
    run = Round(decision.referee.library, ruling.table)
    called = []
    for seat in sorted(map(ruling.table.seats.__getitem__, death.killers), key=titles.faction_name):
        roles = (run.role(holding).base for holding in seat.holdings if holding.origin == "own")
        called.append((seat.character, *roles, run.faction(seat).name, run.faction(seat).base))
    return called


def _departure(
    decision: Decision, writeup: Writeup, gone: Departure, killers: list[tuple[str, ...]]
) -> Departure:
    """A character's own story goes by the flip, so that it tells no more than the flip does."""
    if gone.fate.missing:
        return gone
    topic, earlier = writeup.topic_of(gone), writeup.departures[: writeup.departures.index(gone)]
    turn = decision.public.narration.told.get(topic, 0) + [*map(writeup.topic_of, earlier)].count(
        topic
    )
    by = [f"killed by {name}" for names in killers for name in names if name]
    topics = [gone.fate.character, *by, gone.fate.manner, topic]
    story = "" if writeup.plain else _told(decision, filter(None, topics), turn)
    named = "{killer}" in story.lower() or (decision.settings.posts.killers and topic == "night")
    # Sorted, as the order of seats would say something of who holds which character.
    shown = sorted(names[0] or names[-2] for names in killers) if named else []
    return replace(gone, story=story, killers=tuple(shown))


def _signs(decision: Decision, writeup: Writeup, ruling: Ruling) -> Writeup:
    """As much of the night as the host has chosen to give away."""
    posts, living = decision.settings.posts, ruling.table.living
    spared = tuple(seat for seat in living if seat in ruling.survivors)
    return replace(
        writeup,
        signs=tuple(sorted(ruling.natures)) if posts.hints and not writeup.plain else (),
        failed_kill=bool(spared) and posts.failed_kills is not FailedKills.NONE,
        spared=spared if posts.failed_kills is FailedKills.NAMED else (),
    )


def narrated(decision: Decision, writeup: Writeup, ruling: Ruling | None = None) -> Writeup:
    """The writeup with the host's story for it. A game without roles has no `ruling`."""
    killers = {d.seat: _killers(decision, ruling, d) for d in ruling.deaths} if ruling else {}
    if ruling:
        writeup = replace(writeup, plain=ruling.table.plain_writeups)
        writeup = _signs(decision, writeup, ruling) if writeup.after_night else writeup
    departures = tuple(
        _departure(decision, writeup, gone, killers.get(gone.seat, []))
        for gone in writeup.departures
    )
    turns = decision.public.narration.told
    own = {topic: _told(decision, [topic], turns.get(topic, 0)) for topic in writeup.happenings}
    told = {topic: text for topic, text in own.items() if text and not writeup.plain}
    return replace(writeup, departures=departures, stories=told)
