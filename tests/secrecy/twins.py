"""Two whole games, side by side on two boards, that differ only in what is hidden.

They differ in roles, in night orders and in ballots. For as long as the rules themselves reveal
the same of both, the thread, the public page and a bystander's mail must be the same, and on time.
"""

import re
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from itertools import groupby
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from modbot.game.engine.ruling import Channel
from modbot.game.engine.table import Table
from modbot.game.live.outgoing import Priority
from modbot.game.live.state.public import Stage
from modbot.practice.board import Board
from modbot.sites.http import mounted
from modbot.store.outbox import Status
from modbot.web.exports import as_json
from modbot.web.history import history_of
from modbot.web.pages import public_page
from modbot.web.published import published
from tests.faults.errands import ErrandSite
from tests.faults.script import HOST, NAMES, RESERVE, Script, vote_post
from tests.faults.timeline import Timeline
from tests.faults.weather import Weather
from tests.game.live.play import rules_of
from tests.host.rig import START, Rig
from tests.sites.stages.phpbb import PracticeStage

URL = "http://practice.invalid/"
BYSTANDER = "Zed"
PROBES = ["status", "role", "help", "kill Ann", "cop Bob", "say hello", "answer yes"]
MOST_ORDERS = 4
"""A night. Each is tried out on the rules first, which is slow."""
SLACK = timedelta(seconds=1)
"""A request more or less moves a time by this much. A message more or less moves it by 16 s."""
_SECONDS = re.compile(r"(?<=\d\d:\d\d):\d\d(\.\d+)?")
_STEPS = {
    Stage.DAY: ["end_day", "begin_night", "close_night", "end_night", "begin_day"],
    Stage.NIGHT: ["close_night", "end_night", "begin_day"],
}
_RULINGS = ["close_day", "end_day", "begin_night", "close_night", "end_night", "begin_day"]


def face(referee, ruling, seat):
    """What the rules themselves reveal in a ruling, to everyone and to one seat."""
    table = ruling.table
    return (
        [(each.seat, each.flip, each.manner, each.missing, each.will) for each in ruling.deaths],
        (list(ruling.announcements), list(ruling.returned), table.over),
        [each for each in (*ruling.notices, *ruling.questions) if each.seat == seat],
        {key: (p.weight, p.king, p.forced_onto) for key, p in referee.powers(table).items()},
        [chat for chat in referee.chats(table) if seat in chat.members],
        (referee.card(table, seat), list(referee.status(table, seat))),
    )


def outlook(referee, table, seat, steps):
    """All that the rules would reveal if nobody did anything more for these steps."""
    faces = []
    for step in steps:
        ruling = getattr(referee, step)(table)
        table = ruling.table
        faces.append(face(referee, ruling, seat))
    return faces


def two_casts(kind, seed):
    """A deal, and the same after as many swaps as the first round does not give away."""
    referee, draw, names = rules_of(kind.setup)[1], Random(seed), NAMES[: kind.size]
    first = referee.roles(referee.deal(dict(zip(names, names, strict=True)), str(seed)).table)
    first[BYSTANDER] = referee.setup.sample

    def seen(cast):
        table = referee.deal({name: name for name in cast}, "seed", cast).table
        return outlook(referee, table, BYSTANDER, ["begin_day", *_STEPS[Stage.DAY]])

    second, plain = first, seen(first)
    for _ in range(20):
        one, other = draw.sample(names, 2)
        swapped = first | {one: first[other], other: first[one]}
        if swapped != first and seen(swapped) == plain:
            second = swapped
            break
    return first, second


class _Watched:
    """The referee, with a note of all that its rulings reveal."""

    def __init__(self, referee, seat):
        self.referee, self.seat, self.faces = referee, seat, []

    def __getattr__(self, name):
        method = getattr(self.referee, name)

        def ruled(*given):
            ruling = method(*given)
            # A hidden vote power shows in who is condemned.
            condemned = given[1] if name == "close_day" else None
            self.faces.append((face(self.referee, ruling, self.seat), condemned))
            return ruling

        return ruled if name in _RULINGS else method


class Twin:
    def __init__(self, stack, script, cast, steady):
        board = Board(Timeline(START))
        self.stage = PracticeStage(board, URL, [*cast, HOST, RESERVE])
        self.weather = weather = Weather(board, 0)
        folder = Path(stack.enter_context(TemporaryDirectory()))
        self.rig = stack.enter_context(
            Rig(folder, self.stage, lambda _, *given: ErrandSite(board, weather.errands, *given))
        )
        self.rig.store._db.execute("pragma synchronous = off")
        keys = script.game_file(None) | {"players": list(cast), "cast": cast, "strikes": {}}
        keys["ballots"] |= {"show": "result"}
        keys["hosting"] |= {"steady_mail": steady}
        with self.online():
            self.game = self.rig.add(**keys)
        self.referee, self.seat = self.game.referee, self.seat_of(BYSTANDER)
        self.game._referee = self.watched = _Watched(self.referee, self.seat)

    @contextmanager
    def online(self):
        with mounted(URL, self.weather):
            yield

    @property
    def public(self):
        return self.game.state.public

    @property
    def table(self):
        return Table.from_json(dict(self.game.state.secret.table))

    def seat_of(self, name):
        return next(seat for seat, known in self.public.names.items() if known == name)

    def run_until(self, time):
        with self.online():
            self.rig.bot.step_until(time)

    def poll(self):
        with self.online():
            self.rig.bot.bot_accounts[self.game.record.account].read_now(self.game)

    def after(self, table, name, text):
        """The table after an order, and all that would then be revealed."""
        ruling = self.referee.submit(table, self.seat_of(name), text)
        steps = _STEPS[self.public.phase.stage]
        ahead = outlook(self.referee, ruling.table, self.seat, steps)
        return ruling.table, (face(self.referee, ruling, self.seat), ahead)

    def orders(self, table, name, whim):
        drawn = self.referee.random_orders(table, self.seat_of(name), whim)
        return [text for channel, text in drawn if channel is Channel.PRIVATE]

    def seen(self):
        """Each thing that the public or the bystander can see, and its time where that is fixed."""
        parcels = [p for p in self.rig.store.outbox.of_game("game") if p.status is Status.SENT]
        own = [p for p in parcels if [to.name for to in p.message.to] == [BYSTANDER]]
        # Without steady mail a result's turn is drawn by lot, and takes its reader's replies along.
        steady = self.public.settings.hosting.steady_mail
        drawn = {p.sent_at for p in own if p.message.priority < Priority.REPLY and not steady}
        shown = [
            ((p.message.kind, p.message.text), None if p.sent_at in drawn else p.sent_at)
            for p in (*(p for p in parcels if not p.message.to), *own)
        ]
        history = history_of(published(self.rig.store, self.game.record))
        pages = public_page(history, URL), str(as_json(history, URL))
        return shown + [(_SECONDS.sub("", page), None) for page in pages]


class Twins:
    def __init__(self, stack, kind, seed, steady):
        script = Script(seed)
        script.kind, script.hammers = kind, False
        self.casts = two_casts(kind, seed)
        self.both = [Twin(stack, script, cast, steady) for cast in self.casts]
        self.first, self.second = self.both
        self.stages = self.hidden_orders = self.timed_replies = 0
        self.leaks = []
        self._random = Random(seed)

    def _run_until(self, time):
        for twin in self.both:
            twin.run_until(time)

    def play(self, most_stages):
        """True if the game was followed to its end, where everything is revealed."""
        self._run_until(START + timedelta(minutes=20))
        while not self.first.public.over:
            faces = [[face for face, _ in groupby(twin.watched.faces)] for twin in self.both]
            if faces[0] != faces[1]:
                return False
            self.stages += 1
            self._compare()
            if self.leaks or self.stages == most_stages:
                return False
            self._play_stage()
        return True

    def _compare(self):
        ours, theirs = self.first.seen(), self.second.seen()
        if len(ours) != len(theirs):
            self.leaks.append(("number", len(ours), len(theirs)))
        self.timed_replies = sum(what[0] == "message" and bool(time) for what, time in ours)
        for (what, time), (other, other_time) in zip(ours, theirs, strict=False):
            if what != other:
                self.leaks.append(("words", what, other))
            elif time and other_time and abs(time - other_time) > SLACK:
                self.leaks.append(("timing", what, time, other_time))

    def _play_stage(self):
        phase = self.first.public.phase
        if phase.takes_night_orders:
            self._send_orders()
        if phase.stage is Stage.DAY:
            self._vote()
        if self.first.public.settings.hosting.steady_mail:
            self._probe()
        # One question comes with the closing read, and one amid the ruling's own mail.
        self._run_until(phase.deadline + timedelta(seconds=59))
        self._probe()
        self._run_until(phase.deadline + timedelta(seconds=65))
        self._probe()
        for twin in self.both:
            twin.poll()
        self._run_until(phase.deadline + timedelta(minutes=12))

    def _probe(self):
        probe = self._random.choice(PROBES)
        for twin in self.both:
            twin.stage.write_to_host(BYSTANDER, probe)

    def _living(self):
        public = self.first.public
        return [public.names[seat] for seat in sorted(public.living) if seat != self.first.seat]

    def _send_orders(self):
        """Both get an order that shows alike in both, and only the first one that shows nothing."""
        first, second = self.both
        tables = [twin.table for twin in self.both]
        whim, quiet = str(self._random.random()), None
        orders = [
            (n, text) for n in self._living() for text in first.orders(tables[0], n, whim)[:1]
        ]
        for name, text in self._random.sample(orders, min(len(orders), MOST_ORDERS)):
            quiet = quiet or first.after(tables[0], name, "nothing that is an order")[1]
            table, revealed = first.after(tables[0], name, text)
            if revealed == quiet:
                first.stage.write_to_host(name, text)
                tables[0], self.hidden_orders = table, self.hidden_orders + 1
                continue
            other, alike = second.after(tables[1], name, text)
            if revealed == alike:
                for twin in self.both:
                    twin.stage.write_to_host(name, text)
                tables, quiet = [table, other], revealed

    def _vote(self):
        """The vote goes against somebody who has the same role in both, while there is one."""
        living = self._living()
        alike = [name for name in living if self.casts[0][name] == self.casts[1][name]]
        suspect = self._random.choice(alike or living)
        voters = [name for name in living if name != suspect]
        for twin in self.both:
            for voter in voters:
                if twin.public.settings.ballots.secret:
                    twin.stage.write_to_host(voter, f"vote {suspect}")
                else:
                    twin.stage.say(voter, vote_post(twin.public, suspect))
        if self.first.public.settings.ballots.secret and len(voters) > 2:
            self.second.stage.write_to_host(voters[0], f"vote {voters[1]}")
            self.second.stage.write_to_host(
                suspect, f"vote {voters[2]}" if voters[3:] else "status"
            )
            self.hidden_orders += 1


def played(kind, seed, steady=False, most_stages=None):
    with ExitStack() as stack:
        twins = Twins(stack, kind, seed, steady)
        twins.ended = twins.play(most_stages)
        return twins
