"""From a decision's events to the messages that it causes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from markupsafe import Markup

from modbot.game.live.events import Event, PublicEvent, SecretEvent
from modbot.game.live.events.threads import Tagged
from modbot.game.live.outgoing import Outgoing, OutgoingKind, Priority
from modbot.game.live.state import State
from modbot.game.live.state.public import Public
from modbot.writeups.mail import bundled, letters_for
from modbot.writeups.markup import MarkupName, dialect_for, render
from modbot.writeups.tags import tag_posts
from modbot.writeups.texts import fill
from modbot.writeups.thread import thread_posts
from modbot.writeups.wording import PostUrl, Wording
from parsers.dialects import dialect_of
from parsers.places import kind_of
from wording import say

_SUBJECT_CHARS = 70


def _shadowed(wording: Wording, public: Public, now: datetime, sent: Outgoing) -> list[Outgoing]:
    """In shadow mode nothing reaches a player: the hosts hear what would have."""
    if sent.kind is OutgoingKind.ALERT or (
        sent.kind is OutgoingKind.MESSAGE and public.is_host(sent.to[0])
    ):
        return [replace(sent, kind=OutgoingKind.ALERT)]
    if sent.kind in (OutgoingKind.EDIT, OutgoingKind.PIN, OutgoingKind.CANCEL):
        return []
    names = [account.name for account in sent.to]
    text = fill(wording, public, now, "shadow", kind=sent.kind, to=names, text=Markup(sent.text))
    return [Outgoing(OutgoingKind.ALERT, text, to=public.hosts, priority=Priority.RESULT)]


def _finished(wording: Wording, public: Public, sent: Outgoing, markup: MarkupName) -> Outgoing:
    text, subject = sent.text, sent.subject
    if sent.kind in (OutgoingKind.MESSAGE, OutgoingKind.ALERT):
        # Some sites show no subject, and a player may be in two games.
        text = f"{Markup('<i>{}</i>').format(public.title)}\n{text}"
    if sent.kind in (OutgoingKind.MESSAGE, OutgoingKind.ALERT, OutgoingKind.CHAT):
        title = public.title[: _SUBJECT_CHARS - 20]
        subject = wording.plain(
            say("posts.subject", title=title, about=subject or public.phase.title)
        )
        subject = " ".join(subject.split())[:_SUBJECT_CHARS]
    place, language = kind_of(sent.place), dialect_for(public, markup)
    if place.markup:
        language = dialect_of(place.markup, place.prefix.removesuffix(":"))
    return replace(sent, text=render(text, language) if text else "", subject=subject)


def compose(
    state: State,
    events: Sequence[Event],
    markup: MarkupName,
    post_url: PostUrl | None = None,
    overrides: Mapping[str, str] | None = None,
) -> list[Outgoing]:
    """What to send for one decision, in order. `state` is the game before its events."""
    if not events:
        return []
    wording, now = Wording(post_url, overrides), events[-1].at
    wording.keep(*(state.secret.setup or {}).get("characters", ()))
    start, letters, happened, steps = state.public, [], [], []
    for event in events:
        state = event.folded(state)
        step = state.secret.steps.latest_ruling
        if isinstance(event, SecretEvent):
            letters += [replace(letter, step=step) for letter in letters_for(wording, state, event)]
        elif isinstance(event, PublicEvent):
            happened.append(event)
            steps.append(step)
    posts = thread_posts(wording, start, happened, steps)
    public = state.public
    for name, fault in dict(wording.faults).items():
        text = fill(Wording(None, None), public, now, "bad_template", name=name, fault=fault)
        letters.append(
            Outgoing(OutgoingKind.ALERT, text, to=public.hosts, topic=f"template:{name}")
        )
    outgoing = [*posts, *bundled(letters)]
    if public.silent:
        outgoing = bundled([a for sent in outgoing for a in _shadowed(wording, public, now, sent)])
    tags = [each for each in happened if isinstance(each, Tagged) and not public.silent]
    return [
        *(_finished(wording, public, sent, markup) for sent in outgoing),
        *(post for tag in tags for post in tag_posts(wording, public, tag, markup)),
    ]
