"""People who act once the thread announces a stage, whether or not the bot is there."""

from collections import Counter
from datetime import timedelta
from functools import partial
from random import Random

from modbot.game.live.state.public import Stage
from modbot.host.outbound.packing import references_in
from modbot.practice.board.records import BoardRefused
from tests.faults.script import PHASE_MINUTES, POLL_MINUTES, Author, How, When
from tests.sites.stages.phpbb import HOST as BOT

_PROMPT = timedelta(minutes=PHASE_MINUTES - 3)


class Players:
    """Those of one game. `world` is the harness's: the board, the weather and the bot, if alive."""

    def __init__(self, world, name, script, topic, writing):
        self.name, self.script, self.topic = name, script, topic
        self.complaints = []
        self.chat = None
        if script.has_chat:
            self.chat = world.board.open_topic(BOT, "The den", "Plot here.")
        self._world, self._board, self._timeline = world, world.board, world.timeline
        self._writing = writing
        self._announcements, self._played = {}, Counter()
        self._seen, self._ambush = 0, None

    def expect(self, store, game):
        """Learn which post will announce the stage, so that no wording need be known here."""
        phase = game.state.public.phase
        if not phase.announced and (parts := store.outbox.with_key(game.id, phase.key)):
            self._announcements.setdefault(parts[-1].reference, phase)

    def look(self):
        for post in self._board.posts(self.topic.id, self._seen):
            self._seen = post.id
            for reference in references_in(post.text):
                if phase := self._announcements.get(reference):
                    self._announcements[reference] = False
                    self._begin(phase)

    def spring(self):
        """The bot is about to read a thread."""
        if ambush := self._ambush:
            self._ambush = None
            ambush()
            if self.script.kind.plain and len(self._world.players) == 1:
                self._world.weather.hide_the_inbox()
            self._timeline.sleep(5)

    def write_to_bot(self, who, text):
        named = f"{self.name}: " if len(self._world.players) > 1 else ""
        self._board.send(who, [BOT], "Mafia", named + text)

    def _begin(self, phase):
        scene, weather = (phase.label, phase.stage), self._world.weather
        self._played[scene] += 1
        if self._writing:
            self.script.scenes[scene] = []
            moves = self._written(scene, Author(self.script, self._world.bot.games[self.name]))
        elif scene in self.script.scenes and self._played[scene] == 1:
            moves = iter(self.script.scenes[scene])
        else:
            self.complaints.append(f"{scene} is not played so without faults.")
            return
        weather.threaten(phase.deadline, self.chat)
        weather.pester(self.write_to_bot, self.script.players)
        if phase.stage is Stage.DAY:
            weather.crowd(self.topic)
        # A phase that is announced late gets more time, so nobody races its printed deadline.
        racing = phase.deadline if phase.deadline - self._timeline.now() >= _PROMPT else None
        random = Random(f"pace {scene} {self.script.seed}")
        self._timeline.after(5, partial(self._go_on, moves, racing, random))

    def _written(self, scene, author):
        for move in author.moves():
            self.script.scenes[scene].append(move)
            yield move

    def _go_on(self, moves, deadline, random, at_once=False):
        if (move := next(moves, None)) is None:
            return
        pause, second = random.uniform(1, 15), random.choice([0, 30, 55])
        time = self._timeline.now() + timedelta(seconds=0 if at_once else pause)
        if move.when is When.TOO_LATE and deadline is None:
            return
        if move.when in (When.TOO_LATE, When.LAST_MINUTE) and deadline:
            time = deadline + timedelta(seconds=second + 60 * (move.when is When.TOO_LATE))
        if move.how is How.CONSOLE:
            # Where the site is slow to answer, the bot knows its clock only so well.
            time += timedelta(seconds=45)

        def act():
            self._make(move)
            self._world.catch_up |= self._writing
            then = partial(self._go_on, moves, deadline, random, move.when is When.AMBUSH)
            self._timeline.after(4, then)

        if move.when is When.AMBUSH and not self._writing:
            self._ambush = act
            self._timeline.after(60 * POLL_MINUTES + 30, partial(self._give_up, act))
        else:
            self._timeline.at(time, act)

    def _give_up(self, act):
        if self._ambush is act:
            self._ambush = None
            act()

    def _make(self, move):
        if move.how is How.CONSOLE and self._world.command(self.name, move.text):
            return
        if move.how in (How.LETTER, How.CONSOLE):
            self.write_to_bot(move.who, move.text)
            return
        try:
            self._board.say(
                move.who, (self.chat if move.how is How.CHAT else self.topic).id, move.text
            )
        except BoardRefused:
            if move.vote is not None and move.when in (When.EARLY, When.LAST_MINUTE):
                self.complaints.append(f"{move.who} found the thread locked.")
