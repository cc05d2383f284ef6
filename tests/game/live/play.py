"""A game on a forum of plain lists, which does for the rules what the running bot does."""

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache
from html import escape

from modbot.game.live.game import State, answer, decide, event_from_json, fold, start, wants
from modbot.game.live.inputs import Command, Delivered, Edit, Identified, Read
from modbot.game.live.outgoing import OutgoingKind
from modbot.game.live.plan import Entrant, Plan, Venue
from modbot.game.live.settings import Settings
from modbot.game.live.state import adapter
from modbot.setup import freeze, load_setup, referee_for
from modbot.writeups import compose
from parsers.posts import Account, Letter, Post
from parsers.times import read_length

START = datetime(2027, 3, 1, 12, 0, tzinfo=UTC)
CAST = {
    "Ann": "Town Cop",
    "Bob": "Town Doctor",
    "Cyd": "Town Vanilla",
    "Dee": "Town Vanilla",
    "Eve": "Town Vanilla",
    "Fay": "Mafia Goon",
    "Gus": "Mafia Roleblocker",
}


def account(name):
    return Account(name, f"id-{name.lower()}")


@cache
def rules_of(name):
    setup = load_setup(name, None)
    return freeze(setup), referee_for(setup)


class Play:
    def __init__(self, setup="normal", cast=CAST, players=None, **options):
        """Options are sections of the settings, or else fields of the plan or of its venue."""
        frozen, self.referee = rules_of(setup) if setup else (None, None)
        sections = {k: options.pop(k) for k in Settings.__dataclass_fields__ if k in options}
        self.markup, self.overrides = options.pop("markup", "plain"), options.pop("overrides", {})
        self.delivering = options.pop("delivering", True)
        self.plan = Plan(
            title="Test Mafia",
            settings=adapter(Settings).validate_python(sections),
            venue=Venue(account("Modbot"), **options.pop("venue", {})),
            hosts=(account("Hal"),),
            players=tuple(Entrant((account(n),)) for n in (cast if players is None else players)),
            reserves=tuple(Entrant((account(name),)) for name in options.pop("reserves", ())),
            seed=options.pop("seed", "seed"),
            setup=frozen,
            cast=cast if setup else None,
            **options,
        )
        self.now, self.state, self.events, self.sent = START, State(), [], []
        self.posts, self.undelivered, self._serial = {}, [], 0
        self._new = {"posts": [], "edits": [], "letters": []}
        self._commit(start(self.plan, self.now, self.referee))

    def _commit(self, events):
        sent = compose(
            self.state, events, self.markup, "https://f.test/p/{}".format, self.overrides
        )
        for event in events:
            self.state = fold(self.state, event)
        self.events += events
        self.sent += sent
        self.undelivered += [message.key for message in sent if message.key]
        if self.delivering:
            self.deliver()
        return events

    def deliver(self):
        while self.undelivered:
            key = self.undelivered.pop(0)
            self.give(Delivered(self.now, key, url=f"https://f.test/{key}"))

    def give(self, given):
        return self._commit(decide(self.state, given, self.referee))

    def _id(self):
        self._serial += 1
        return str(self._serial)

    def write(self, author, html, **fields):
        """A post that the bot has yet to read."""
        self.now += timedelta(seconds=1)
        post = replace(Post(self._id(), author, html, self.now, account(author).id), **fields)
        self.posts[post.id] = post
        self._new["posts"].append(post)
        return post

    def mail(self, sender, text, *, html=None, **fields):
        """A letter that the bot has yet to read."""
        self.now += timedelta(seconds=1)
        sender = account(sender) if isinstance(sender, str) else sender
        body = html or escape(text).replace("\n", "<br>")
        self._new["letters"].append(replace(Letter(self._id(), sender, body, self.now), **fields))

    def change(self, post, html, *, marked=True):
        """An edit, or with no text a deletion, that the bot has yet to read."""
        self.now += timedelta(seconds=1)
        after = html and replace(
            post, html=html, edited=marked, edit_time=self.now if marked else None
        )
        self._new["edits"].append(Edit(post, after))

    def read_once(self, fresh=False):
        new, self._new = self._new, {kind: [] for kind in self._new}
        return self.give(Read(self.now, fresh=fresh, **{k: tuple(v) for k, v in new.items()}))

    def read(self):
        """Poll, and go on for as long as the game wants something now."""
        for attempt in range(10):
            wanted = wants(self.state)
            for name in wanted.names:
                self.give(Identified(self.now, name, None if name == "Nobody" else account(name)))
            wanted = wants(self.state)
            if attempt and not wanted.names and not (wanted.wake and wanted.wake <= self.now):
                return
            self.read_once(fresh=bool(wanted.fresh_from and wanted.fresh_from <= self.now))
        raise AssertionError("The game asks for one read after another.")

    def post(self, author, html, **fields):
        post = self.write(author, html, **fields)
        self.read()
        return post

    def vote(self, **votes):
        return [self.post(voter, f"<b>Vote: {target}</b>") for voter, target in votes.items()]

    def pm(self, sender, text, **fields):
        """Returns what the sender was answered."""
        before = len(self.sent)
        self.mail(sender, text, **fields)
        self.read()
        return self.inbox(getattr(sender, "name", sender), before)

    def host(self, text, by="Hal"):
        self.now += timedelta(seconds=1)
        ok, reply = answer(self.give(Command(self.now, by, text)))
        self.read()
        return reply if ok else f"REFUSED {reply}"

    def sleep(self, length):
        """Time passes with the bot down."""
        self.now += read_length(length)

    def wait(self, length):
        """Time passes with the bot running."""
        end = self.now + read_length(length)
        while (wake := wants(self.state).wake) and wake <= end:
            self.now = max(self.now, wake)
            self.read()
        self.now = end

    def to_deadline(self):
        self.wait(f"{int((self.phase.deadline - self.now).total_seconds()) + 60}s")

    def lynch(self, name):
        voters = [other for other in self.living if other != name][: len(self.living) // 2 + 1]
        self.vote(**dict.fromkeys(voters, name))

    @property
    def public(self):
        return self.state.public

    @property
    def phase(self):
        return self.public.phase

    @property
    def living(self):
        return [self.public.names[seat] for seat in self.public.living]

    @property
    def votes(self):
        names = self.public.names
        return {names[v.voter]: names.get(v.target, v.target) for v in self.public.day.standing}

    def seat(self, name):
        return next(seat for seat in self.public.seats.values() if seat.name == name)

    def of_kind(self, *kinds):
        return [message for message in self.sent if message.kind in kinds]

    @property
    def thread(self):
        return [message.text for message in self.of_kind(OutgoingKind.POST, OutgoingKind.THREAD)]

    @property
    def opening(self):
        return [m.text for m in self.sent if "opening" in (m.key, m.post)][-1]

    def inbox(self, name, since=0):
        letters = (
            m for m in self.sent[since:] if m.kind in (OutgoingKind.MESSAGE, OutgoingKind.ALERT)
        )
        return "\n".join(m.text for m in letters if name in [to.name for to in m.to])

    def replayed(self):
        """The state that a restart would fold from the stored journal."""
        state = State()
        for event in self.events:
            state = fold(state, event_from_json(json.loads(json.dumps(event.to_json()))))
        return state
