"""Blackmail: the demands that a bot can check, and whether the day's conduct met them.

A demand is the `note` on the blackmailed seat's status, which also keeps that seat's conduct.
"""

import re
from enum import StrEnum

from modbot.game.engine.orders.reader import roster
from modbot.game.engine.round import Round
from modbot.game.engine.scene import Scene
from modbot.game.engine.table import Json, Seat
from modbot.game.roles.vocabulary import check, effect, reading
from parsers.names import Fit


class Demand(StrEnum):
    VOTE = "vote"
    ABSTAIN = "abstain"
    SAY = "say"
    SILENCE = "silence"


_MUST = re.compile(r"^(?:(?:you|they|he|she) )?(?:(?:must|have to|has to|to) (?!not\b))?", re.I)
_NOT = r"(?:do not|don['’]?t|must not|may not|not to|never)"
_FORMS = {
    Demand.SILENCE: rf"(?:(?:stay|be|keep|remain) )?(?:silent|silence|quiet)|say nothing"
    rf"|{_NOT} (?:post|speak|talk)",
    Demand.VOTE: r"vote:?(?: for| to lynch)? (?P<name>.+)",
    Demand.ABSTAIN: rf"{_NOT} vote(?: for| to lynch)? (?P<name>.+)",
    Demand.SAY: r"(?:post|say|write):? (?:the word (?P<word>\w+)"
    r"|(?:the (?:words?|phrase):? )?[\"“'‘](?P<phrase>[^\"“”]+)[\"”'’])",
}
_WHEN = re.compile(r"(?: (?:tomorrow|all day|today))?[\s.!]*$", re.I)
_QUOTED = re.compile(r"[\"“][^\"“”]*[\"”]")
_TIMED = re.compile(
    r"\b(?:\d{1,2}:\d\d|(?:at|by|before|after|until) (?:\d{1,2} ?[ap]m|noon|midnight)"
    r"|(?:\d+|an?|one|two|three|first|last|every|each|per) (?:hour|minute)s?)\b",
    re.I,
)
_DISCLOSURE = re.compile(r"black[\s-]?mail|\bbm(?:['’]?e?d)?\b|extort", re.I)
_MOST_SLIPS = 3
_CONTEXT_CHARS = 120


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))


def _checkable(run: Round, text: str) -> tuple[Demand, str] | None:
    """The kind of demand, and its seat or phrase, if the whole text is one that can be checked."""
    text = _WHEN.sub("", _MUST.sub("", " ".join(text.split())))
    for kind, form in _FORMS.items():
        if not (found := re.fullmatch(form, text, re.I)):
            continue
        if kind is Demand.SILENCE:
            return kind, ""
        if kind is Demand.SAY:
            about = _words(found["word"] or found["phrase"])
        else:
            about = roster(run).match(found["name"], loosest=Fit.SPELLING).seat or ""
        return (kind, about) if about else None
    return None


def _file(scene: Scene) -> Json:
    return scene.holding.data if scene.holding else {}


@check()
def timeless(scene: Scene, seat: Seat, _: str) -> bool:
    """The order's text names no time of day and no number of hours or minutes, outside quotes."""
    return not (scene.about and _TIMED.search(_QUOTED.sub("", scene.about.text)))


@effect()
def read_demand(scene: Scene, seat: Seat) -> None:
    """Take this role's note as a demand on its holder."""
    file = _file(scene)
    if demand := _checkable(scene.run, file.get("note", "")):
        file["kind"], file["about"] = demand[0].value, demand[1]


@effect()
def note_conduct(scene: Scene, seat: Seat) -> None:
    """Keep what the holder's post, or standing vote, means for the demand on them."""
    file, event = _file(scene), scene.happening
    kind, about = file.get("kind"), file.get("about")
    if kind in (Demand.VOTE, Demand.ABSTAIN) and (scene.actor.id, about) in scene.run.table.votes:
        file["done"] = True
    if event is None or event.event != "posted":
        return
    post = event.values[0]
    if kind == Demand.SILENCE or (kind == Demand.SAY and f" {about} " in f" {_words(post)} "):
        file["done"] = True
    if found := _DISCLOSURE.search(post):
        slip = post[max(found.start() - _CONTEXT_CHARS, 0) : found.end() + _CONTEXT_CHARS]
        file["slips"] = [*file.get("slips", ()), " ".join(slip.split())][:_MOST_SLIPS]


@check()
def unverifiable(scene: Scene, seat: Seat, _: str) -> bool:
    """Only the host can say whether this role's demand was met."""
    return "kind" not in _file(scene)


@check()
def defied(scene: Scene, seat: Seat, _: str) -> bool:
    """This role's demand has not been met. One to vote for a dead player binds nobody."""
    file = _file(scene)
    kind, done = file.get("kind"), file.get("done", False)
    if kind == Demand.VOTE:
        return not done and file["about"] in scene.run.table.living
    return not done if kind == Demand.SAY else bool(done)


@check()
def let_slip(scene: Scene, seat: Seat, _: str) -> bool:
    """The holder has spoken of blackmail in the thread while under this role's demand."""
    return "slips" in _file(scene)


@reading()
def slips(scene: Scene, seat: Seat) -> list[str]:
    """The passages in which the holder spoke of blackmail."""
    return [f'"{slip}"' for slip in _file(scene).get("slips", ())]
