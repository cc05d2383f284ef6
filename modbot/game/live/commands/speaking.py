"""Commands by which the host speaks: to the thread, or in answer to the queue."""

import re
from dataclasses import replace
from textwrap import shorten

from modbot.game.live.commands.arguments import Arguments, require_voting
from modbot.game.live.commands.declaring import command
from modbot.game.live.commands.forms import WORDS, CommandForm, Field, Group, always, dealt, voting
from modbot.game.live.decision import Decision
from modbot.game.live.events.public import Announced, RulesChanged
from modbot.game.live.events.secret import FlavourSet, StoryWritten
from modbot.game.live.flow import queue, story, tallies
from modbot.game.live.settings import NEVER
from modbot.game.live.state import labels
from modbot.game.live.state.secret import Matter
from modbot.game.roles.flavour import topic_of
from parsers.errors import InputError
from parsers.times import read_length, say_length
from wording import Text, say

_TOPICS = (
    "opening",
    "day 2",
    "night 2",
    "lynch",
    "night",
    "quiet night",
    "town wins",
    "mafia wins",
)
_LONGEST_TOPIC = 80


@command(
    "tally",
    say("host_speaking.tally_does"),
    CommandForm(Group.SPEAKING, "Post a tally", (), voting),
    aliases=("vote count", "votecount", "vc"),
)
def _tally(decision: Decision, arguments: Arguments) -> Text:
    require_voting(decision)
    tallies.post_tally(decision)
    return say("host_speaking.tally")


@command(
    "announce TEXT",
    say("host_speaking.announce_does"),
    CommandForm(Group.SPEAKING, "Announce", (WORDS,), always),
    after_the_end=True,
)
def _announce(decision: Decision, arguments: Arguments) -> Text:
    decision.emit(Announced(arguments.text))
    return say("host_speaking.announced")


@command(
    "flavour TEXT",
    say("host_speaking.flavour_does"),
    CommandForm(Group.SPEAKING, "Set the next flavour", (WORDS,)),
    aliases=("flavor",),
)
def _flavour(decision: Decision, arguments: Arguments) -> Text:
    decision.emit(FlavourSet("" if arguments.text.casefold() == "none" else arguments.text))
    return say("host_speaking.flavour", kept=bool(decision.secret.flavour))


def _written(decision: Decision) -> Text:
    entries = [
        say("story.entry", topic=topic, text=shorten(text, 100, placeholder=" …"))
        for topic, told in story.stories(decision).items()
        for text in ([told] if isinstance(told, str) else told)
        if text
    ]
    return say("joined.lines", lines=entries) if entries else say("story.nothing")


def _require_ahead(decision: Decision, topic: str) -> None:
    for link in decision.public.links:
        if topic_of(link.label) == topic:
            raise InputError(say("story.too_late", phase=labels.titled(link.label)))


@command(
    "story TEXT",
    say("story.does"),
    CommandForm(
        Group.SPEAKING,
        "Write ahead",
        (Field("topic", "For", hint="day 3", choices=_TOPICS), replace(WORDS, lead=": ")),
    ),
)
def _story(decision: Decision, arguments: Arguments) -> Text:
    if arguments.text.casefold() == "list":
        return _written(decision)
    key, text = [*re.split(r":|\n", arguments.text, maxsplit=1), ""][:2]
    if not (text := text.strip()) or len(key) > _LONGEST_TOPIC:
        raise InputError(say("story.no_text"))
    topic, text = topic_of(key), "" if text.casefold() == "none" else text
    story.check(decision, {key.strip(): text})
    _require_ahead(decision, topic)
    decision.emit(StoryWritten(topic, text))
    story.show_opening(decision)
    return say("story.kept", topic=topic, kept=bool(text))


@command(
    "approval LIMIT",
    say("host_speaking.approval_does"),
    CommandForm(
        Group.SPEAKING,
        "See writeups first",
        (Field("limit", "Wait for me", hint="3h", choices=("on", "off", "unlimited")),),
        dealt,
    ),
)
def _approval(decision: Decision, arguments: Arguments) -> Text:
    if not decision.knows_roles:
        raise InputError(say("host_speaking.own_writeups"))
    hosting, word = decision.settings.hosting, arguments.text.casefold().removeprefix("on ")
    if word in ("on", "off"):
        hosting = replace(hosting, approve=word == "on")
    else:
        within = NEVER if word == "unlimited" else read_length(word)
        hosting = replace(hosting, approve=True, approve_within=within)
    decision.emit(RulesChanged(replace(decision.settings, hosting=hosting), decision.public.hosts))
    if not hosting.approve:
        return say("host_speaking.no_approval")
    limit = say_length(hosting.approve_within) if hosting.approve_within else None
    return say("host_speaking.approval", limit=limit)


@command("approve", say("host_speaking.approve_does"))
def _approve(decision: Decision, arguments: Arguments) -> Text:
    item = next((i for i in decision.secret.queue if i.matter is Matter.APPROVAL), None)
    if item is None:
        raise InputError(say("host_speaking.no_draft"))
    queue.settle(decision, item, item.default)
    return say("host_speaking.approved")


@command(
    "answer NUMBER ANSWER",
    say("host_speaking.answer_does"),
    CommandForm(None, "Answer", (Field("item", "Item"), Field("answer", "Answer"))),
    undoable=True,
)
def _answer(decision: Decision, arguments: Arguments) -> Text:
    number, _, answer = arguments.text.lstrip("#").partition(" ")
    item = next((i for i in decision.secret.queue if str(i.number) == number.rstrip(".:,")), None)
    if item is None:
        raise InputError(say("host_speaking.no_item", number=number[:20]))
    if not answer.strip():
        raise InputError(say("host_speaking.no_answer", number=item.number, default=item.default))
    queue.settle(decision, item, answer.strip())
    return say("host_speaking.settled", number=item.number)
