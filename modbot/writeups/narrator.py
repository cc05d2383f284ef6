"""The story that a post tells: the host's own where they wrote one, and else the theme's.

A theme's line is chosen by the seed's hash and by how often its topic has come up. Both are public.
"""

import tomllib
from collections import Counter
from functools import cache
from importlib.resources import files

from markupsafe import Markup

from modbot.game.chance import Chance
from modbot.game.live.looks import Theme
from modbot.game.live.state.public import Ending, PhaseKind, Public
from modbot.game.live.state.writeup import Departure, Writeup
from modbot.game.roles import flavour
from modbot.writeups.filters import filled, prose, story
from modbot.writeups.sides import Side, side_of
from wording import say

_TABLE_SIZE = 13
"""Up to this many players, a theme that has run out of lines falls silent before it repeats one."""


@cache
def lines_of(theme: Theme) -> dict[str, list[str]]:
    return tomllib.loads((files("modbot.writeups") / f"themes/{theme}.toml").read_text("utf-8"))


class Narrator:
    """Use it while the `Wording` is speaking, so that names keep their own words."""

    def __init__(self, game: Public) -> None:
        self._game = game
        # Where the bot knows no roles, a human tells the story.
        self._lines = lines_of(game.settings.posts.theme if game.sample else Theme.PLAIN)

    def _line(self, topic: str, turn: int) -> str:
        first, *others = self._lines.get(topic) or [""]
        lines = [first, *Chance(self._game.seed_hash).shuffled(others, topic)]
        needed = topic == flavour.HINTS or topic.endswith(" hint")
        repeats = needed or len(self._game.seats) > _TABLE_SIZE
        return lines[turn % len(lines)] if repeats or turn < len(lines) else ""

    def _tell(self, own: str, topic: str, turn: int = 0, **more: object) -> Markup:
        game = self._game
        blanks = {
            "title": game.title,
            "number": game.phase.number,
            "alive": len(game.living),
            **more,
        }
        if own:
            return story(own, blanks)
        line = self._line(topic, turn)
        return Markup("<i>{}</i>").format(filled(line, blanks)) if line else Markup("")

    def opening(self) -> Markup:
        """It is told as at the start, however often the opening post is brought up to date."""
        game = self._game
        size = len(game.seats) or game.settings.signups.seats or len(game.entrants)
        return self._tell(game.narration.opening, flavour.OPENING, alive=size, number=1)

    def phase(self, own: str) -> Markup:
        phase, from_zero = self._game.phase, self._game.settings.clock.night_zero
        if phase.vote_number > 1 or phase.kind is PhaseKind.CHOICE or self._game.narration.ended:
            return Markup("")
        if phase.by_day:
            return self._tell(own, "each day", phase.number - 1)
        return self._tell(own, "each night", max(phase.number - (not from_zero), 0))

    def _death(self, gone: Departure, topic: str, turn: int) -> Markup:
        name, fate = self._game.names[gone.seat], gone.fate
        return self._tell(
            gone.story,
            topic,
            turn,
            name=name,
            flip=fate.flip or say("posts.no_flip"),
            character=fate.character or name,
            killer=say("posts.killers", killers=gone.killers),
        )

    def _hints(self, writeup: Writeup, turn: int) -> Markup:
        topics = [f"{nature} hint" for nature in writeup.signs]
        signs = [
            prose(writeup.stories.get(t, "")) or filled(self._line(t, turn), {}) for t in topics
        ]
        *most, last = signs
        joint = Markup(" {} ").format(str(say("posts.last_joint")))
        return joint.join([Markup(", ").join(most), last]) if most else last

    def writeup(self, writeup: Writeup, before: Public) -> list[Markup]:
        """The vote's story, then the deaths', and then whatever else the night showed."""
        turns, told = Counter(before.narration.told), []
        for gone in writeup.departures:
            topic = writeup.topic_of(gone)
            told.append(self._death(gone, topic, turns[topic]))
            turns[topic] += 1
        for topic in (each for each in writeup.happenings if not each.endswith(" hint")):
            hints = self._hints(writeup, turns[topic]) if topic == flavour.HINTS else None
            line = self._tell(writeup.stories.get(topic, ""), topic, turns[topic], hints=hints)
            told.insert(0 if topic == flavour.NO_LYNCH else len(told), line)
        return [] if writeup.plain else told

    def ending(self, ending: Ending) -> Markup:
        side = side_of(ending.winning[0], self._game) if ending.winning else None
        topics = {None: flavour.DRAW, Side.TOWN: "town wins", Side.MAFIA: "mafia wins"}
        topic = topics.get(side, flavour.ENDING) if ending.roles else ""
        return self._tell(
            ending.story, topic, winners=say("posts.winners", names=self._game.winners)
        )
