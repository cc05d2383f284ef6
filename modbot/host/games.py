"""A game in the store: an input goes in, and its events and messages are committed together."""

import html
import json
import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from functools import cached_property, lru_cache, partial, reduce
from typing import Any

import modbot.game.live.game as live
from modbot import setup, writeups
from modbot.game.engine.referee import Referee
from modbot.game.live.inputs import Input, Undelivered
from modbot.game.live.outgoing import Outgoing, OutgoingKind, Priority
from modbot.game.live.settings import Settings
from modbot.game.live.state import adapter
from modbot.host.connection import Connection, in_conversation, on_discord
from modbot.host.jobs import AT_ONCE, Failures
from modbot.host.outbound import hush, packing
from modbot.host.outbound.priority import TALLY_TOPIC
from modbot.setup.presets import laid_over, settings_of
from modbot.store import Store, StoreError, format_1, marks
from modbot.store.journal import Delivery, GameRecord
from modbot.store.outbox import Draft
from modbot.writeups.markup import render
from modbot.writeups.tally import current_tally
from modbot.writeups.wording import Wording
from parsers.posts import Account
from wording import Sentence, Text, say

log = logging.getLogger(__name__)

ALERTS = "alerts"
"""The outbox that the hosts' alert services share."""
DISCORD_LENGTH = 2000
_SNAPSHOT_EVERY = 200


def load_state(store: Store, game: str) -> tuple[live.State, int]:
    """A game's state and the number of its events. A snapshot only saves folding them all."""
    state, position = live.State(), 0
    with suppress(ValueError):
        if snapshot := store.marks.get(marks.snapshot(game)):
            state, position = live.State.from_json(snapshot.state), snapshot.position
    for event in store.journal.events(game, position):
        state, position = live.fold(state, live.event_from_json(event)), position + 1
    if state.secret.setup is not None:
        shared = _stored_setup(json.dumps(state.secret.setup))
        state = replace(state, secret=replace(state.secret, setup=shared))
    return state, position


@lru_cache(maxsize=32)
def _stored_setup(frozen: str) -> Any:
    """A setup holds its whole rulebook, which is most of a game's size, so games share a copy."""
    return json.loads(frozen)


@lru_cache(maxsize=32)
def _referee_for(frozen: str) -> Referee:
    """A referee holds nothing of a game's, so games of one setup share it."""
    return setup.referee_for(setup.thaw(json.loads(frozen)))


class Game:
    def __init__(self, store: Store, record: GameRecord, connection: Connection) -> None:
        self.record = record
        self.connection = connection
        self.trouble = Failures()
        self.templates: Mapping[str, str] = {}
        self.has_alert_services = False
        self.lookups: dict[str, int] = {}
        """The command that waits for each name to be looked up."""
        self.held = store.commands.held(record.id)
        """The commands that wait for the site to be read up to their time."""
        self.given_at: dict[int, datetime] = {}
        """By the bot's clock, the commands given since the inbox was last read."""
        self.hush_slots = 0
        """Once the latest ruling is out, replies wait for as long as so many messages take."""
        self._store = store
        self._referee: Referee | None = None
        self.state, self._position = load_state(store, record.id)
        self._wants = self.state, live.wants(self.state)

    @property
    def id(self) -> str:
        return self.record.id

    @cached_property
    def began(self) -> datetime:
        """The minute in which the bot took the game on. Earlier mail and chat are not for it."""
        time = self._store.marks.get(marks.began(self.id)) or AT_ONCE
        return time.replace(second=0, microsecond=0)

    @property
    def hosts(self) -> tuple[Account, ...]:
        return self.state.public.hosts

    @property
    def wants(self) -> live.Wants:
        if self._wants[0] is not self.state:
            self._wants = self.state, live.wants(self.state)
        return self._wants[1]

    @property
    def thread(self) -> str:
        """Where the game is being played now."""
        return self.wants.thread or self.record.thread

    @property
    def referee(self) -> Referee | None:
        if self._referee is None and self.state.secret.setup is not None:
            self._referee = _referee_for(json.dumps(self.state.secret.setup))
        return self._referee

    def pin_defaults(self) -> None:
        """Keep the settings that lie under the game file's, so that no upgrade changes them."""
        usual = settings_of(self.referee.setup) if self.referee else Settings()
        written = adapter(Settings).dump_python(usual, mode="json")
        self._store.marks.set(marks.defaults(self.id), written)

    @property
    def defaults(self) -> Mapping[str, Any]:
        if pinned := self._store.marks.get(marks.defaults(self.id)):
            return pinned
        return laid_over(
            format_1.default_settings(), self.referee.setup.game if self.referee else {}
        )

    @contextmanager
    def deciding(self) -> Iterator[None]:
        """One transaction. An error undoes it and stalls this game alone, which will try again."""
        before = self.state, self._position, self.record, self.held
        try:
            with self._store.transaction():
                yield
        except StoreError:
            raise
        except Exception as error:
            self.state, self._position, self.record, self.held = before
            self.trouble.note(self.id, error, self.connection.clock.now())
            if self.trouble.failures == 1:
                self._tell_of_stall()
        else:
            self.trouble.clear(self.id)

    def _tell_of_stall(self) -> None:
        """This goes round the rules and the host's templates, as either may be at fault."""
        text, subject = say("running.stalled", game=self.id), say("running.stall", game=self.id)
        alert = Outgoing(OutgoingKind.ALERT, str(text), str(subject), self.hosts, topic="stalled")
        with self._store.transaction():
            self.send([alert])
            self._copy_alerts([alert])

    def worded(self, sentence: Text) -> str:
        """In the host's own words, if there are any, and as plain text."""
        wording = Wording(None, self.templates)
        wording.follow(self.state.public)
        return wording.plain(sentence)

    def marked_up(self, sentence: Sentence) -> str:
        return render(html.escape(self.worded(sentence)), self.connection.site.limits.markup)

    def tell(self, to: Sequence[Account], subject: Sentence, text: Sentence) -> None:
        """A private message on the bot's own workings, of which the game need not know."""
        for account in to:
            topic = f"{text.key} {account.name}"
            words = self.marked_up(text), self.worded(subject)
            self.send([Outgoing(OutgoingKind.MESSAGE, *words, (account,), topic=topic)])

    def alert(self, text: Sentence) -> None:
        """Call it while `deciding`."""
        self.hear(Undelivered(self.connection.site_now(), text))

    def foresee(self, happening: Input) -> list[live.Event]:
        """What an input would bring about. Nothing is recorded."""
        return list(live.decide(self.state, happening, self.referee))

    def hear(self, happening: Input) -> list[live.Event]:
        """Decide on an input and record the outcome. Call it while `deciding`."""
        if events := self.foresee(happening):
            self.commit(events)
        return events

    def commit(self, events: Sequence[live.Event]) -> None:
        before, position, thread = self.state, self._position, self.thread
        bodies = [event.to_json() for event in events]
        self._store.journal.append(self.id, position, events[-1].at, bodies)
        self.state, self._position = reduce(live.fold, events, before), position + len(events)
        site = self.connection.site
        compose = partial(
            writeups.compose,
            before,
            events,
            post_url=partial(site.post_url, self.thread),
            overrides=self.templates,
        )
        messages = compose(site.limits.markup)
        if before.public.phase.serial != self.state.public.phase.serial:
            # An unsent tally would go ahead of the lock and the final count that replaces it.
            self._store.outbox.supersede(self.id, TALLY_TOPIC)
        if slots := hush.slots_after(before, self.state):
            self.hush_slots = slots
            messages = hush.unasked_first(messages, events, self.state)
        if before.public.sequels != self.state.public.sequels and thread != self.thread:
            messages += self._leaving(thread)
        self.send(messages)
        if self.has_alert_services and any(each.kind is OutgoingKind.ALERT for each in messages):
            self._copy_alerts(compose("plain"))
        if self._position // _SNAPSHOT_EVERY > position // _SNAPSHOT_EVERY:
            snapshot = marks.Snapshot(self._position, self.state.to_json())
            self._store.marks.set(marks.snapshot(self.id), snapshot)
        if self.wants.finished != self.record.over:
            self.record = replace(self.record, over=self.wants.finished)
            self._store.journal.keep(self.record)
        if position and before.public.phase.label != self.state.public.phase.label:
            log.info("%s: %s.", self.id, self.state.public.phase.label)

    def _leaving(self, old: str) -> list[Outgoing]:
        """The old thread may be full or closed, so nothing waits behind what goes there."""
        public = self.state.public
        text = f"{self.marked_up(say('threads.pointer'))} {self.thread}"
        messages = [Outgoing(OutgoingKind.POST, text, priority=Priority.CHATTER, place=old)]
        if public.locked:
            key = public.thread.key if public.thread else None
            messages.append(Outgoing(OutgoingKind.LOCK, priority=Priority.RULING, thread=key))
        return messages

    def tally(self) -> str:
        """As it would be posted now."""
        site, now = self.connection.site, self.connection.site_now()
        links = partial(site.post_url, self.thread)
        return current_tally(self.state.public, now, site.limits.markup, links, self.templates)

    def send(self, messages: Sequence[Outgoing]) -> None:
        """Put messages in the account's outbox, in this order."""
        outbox = self._store.outbox
        drafts: list[Draft] = []
        for message in packing.latest_by_topic(messages):
            if message.kind is OutgoingKind.CANCEL:
                outbox.revoke(self.id, message)
                drafts = [draft for draft in drafts if not draft.message.is_voided_by(message)]
            elif self.record.delivery is not Delivery.SHADOW or message.kind is OutgoingKind.ALERT:
                if message.topic:
                    outbox.supersede(self.id, message.topic)
                drafts += self._drafts(message, drafts)
        outbox.add(self.id, self.connection.key, drafts)

    def _drafts(self, message: Outgoing, earlier: Sequence[Draft]) -> list[Draft]:
        limits = self.connection.site.limits
        if message.kind is OutgoingKind.EDIT:
            parts = sum(draft.message.key == message.post for draft in earlier)
            parts = parts or len(self._store.outbox.with_key(self.id, message.post or ""))
            return (
                packing.repack(message, limits.post_length, parts, self.marked_up) if parts else []
            )
        if on_discord(message.place):
            return packing.pack(message, DISCORD_LENGTH)
        private = message.kind in packing.PRIVATE or in_conversation(message.place)
        return packing.pack(message, limits.message_length if private else limits.post_length)

    def _copy_alerts(self, messages: Sequence[Outgoing]) -> None:
        if not self.has_alert_services:
            return
        alerts = dict.fromkeys(
            Outgoing(OutgoingKind.ALERT, each.text, each.subject)
            for each in messages
            if each.kind is OutgoingKind.ALERT
        )
        drafts = [Draft(alert, packing.new_reference()) for alert in alerts]
        self._store.outbox.add(self.id, ALERTS, drafts)
