"""Players who know only what the thread tells them, and act whether or not the bot is there."""

import re
from datetime import UTC, datetime, timedelta
from functools import partial
from random import Random

from modbot.practice.board.records import BoardRefused
from tests.faults.script import DAY_MINUTES, When

_OPENING = re.compile(
    r"\[b\]((?:Day|Night) \d+) begins\.\[/b\].*?(?:Deadline:|orders by) \[b\](.*?) UTC", re.DOTALL
)
_PROMPT = timedelta(minutes=DAY_MINUTES - 3)


class Players:
    def __init__(self, stage, script, write_scene=None):
        self.deadlines = []
        self.complaints = []
        self._stage, self._script, self._write_scene = stage, script, write_scene
        self._timeline = stage.clock
        self._seen, self._played = 0, set()

    def look(self):
        """Read the thread's new posts, and plan the moves of any phase that they open."""
        for post in self._stage.board.posts(self._stage.topic.id, self._seen):
            self._seen = post.id
            found = _OPENING.search(post.text)
            if found and found[1] not in self._played:
                self._played.add(found[1])
                shown = f"{post.time.year} {found[2]} +0000"
                deadline = datetime.strptime(shown, "%Y %a %d %b, %H:%M %z").astimezone(UTC)
                self._plan(found[1], deadline)

    def _plan(self, label, deadline):
        if self._write_scene:
            self._write_scene(label)
        if label not in self._script.scenes:
            self.complaints.append(f"{label} is not played without faults.")
            return
        scene, random = self._script.scenes[label], Random(f"pace {label} {self._script.seed}")
        time = self._timeline.now()
        # A phase that is announced late gets more time, so nobody races its printed deadline.
        racing = deadline - time >= _PROMPT
        self.deadlines.append(deadline)
        for move in scene.moves:
            pause, second = random.uniform(5, 150), random.choice([0, 30, 59, 59])
            if move.when is When.TOO_LATE and scene.hammer:
                time += timedelta(seconds=second)
            elif move.when is When.TOO_LATE and racing:
                time = deadline + timedelta(seconds=60 + second)
            elif move.when is When.TOO_LATE:
                continue
            elif move.when is When.LAST_MINUTE and racing:
                time = deadline + timedelta(seconds=second)
            else:
                time += timedelta(seconds=pause)
            self._timeline.at(time, partial(self._make, label, move))

    def _make(self, label, move):
        try:
            if move.order:
                self._stage.write_to_host(move.player, move.order)
            else:
                ballot = f"Vote: {move.vote}" if move.vote else "Unvote"
                self._stage.say(move.player, "I have my reasons.", ballot)
        except BoardRefused:
            if move.when is not When.TOO_LATE:
                self.complaints.append(f"{move.player} found the thread locked on {label}.")
