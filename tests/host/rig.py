"""A bot on a stage, stepped on one thread. It can be crashed and restarted at any point."""

import json
from collections import Counter
from datetime import UTC, datetime, timedelta

from modbot import sites
from modbot.host.bot import Bot
from modbot.host.config.gamefile import read_game_file
from modbot.host.outbound.packing import references_in
from modbot.store import Store

START = datetime(2031, 3, 4, 12, 0, 30, tzinfo=UTC)
PLAYERS = ["Ann", "Bob", "Cyril", "Dee", "Eve", "Fay", "Gus", "Hal", "Ivy"]
CAST = dict.fromkeys(PLAYERS, "Town Vanilla") | {"Hal": "Mafia Goon", "Ivy": "Mafia Goon"}
CLOCK = {"day": "1h", "night": "30m", "reminders": []}


class Crash(BaseException):
    """The process dies here."""


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{toml(key)} = {toml(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(toml, value))}]"
    return json.dumps(value, ensure_ascii=False)


def write_game(folder, stage, name="game", secrets=None, site=None, **keys):
    """A game file for the stage, and its secrets. A key that is None is left out."""
    config = stage.config
    section = {"engine": stage.engine, "url": config.url, "username": config.username}
    section |= {"options": dict(config.options), "poll": "5m", **(site or {})}
    usual = {"thread": stage.thread, "setup": "mountainous", "players": stage.players}
    keys = {**usual, "clock": CLOCK, "site": section, **keys}
    for file, table in ((name, keys), ("secrets", {**config.secrets, **(secrets or {})})):
        lines = [f"{key} = {toml(value)}" for key, value in table.items() if value is not None]
        (folder / f"{file}.toml").write_text("\n".join(lines), encoding="utf-8")
    return folder / f"{name}.toml"


def release_commands(bot):
    """Run until no command waits for a read, or else for half a minute."""
    wake = bot.clock.now()
    give_up = wake + timedelta(seconds=30)
    while any(game.held for game in bot.games.values()) and bot.clock.now() < give_up:
        bot.clock.sleep((min(wake, give_up) - bot.clock.now()).total_seconds())
        wake = bot.step() or give_up


class Rig:
    def __init__(self, folder, stage, connect=sites.connect):
        self.folder, self.stage, self.clock, self.connect = folder, stage, stage.clock, connect
        self.database = folder / "modbot.db"
        self.files = []
        self.store = Store.own(self.database)
        self.bot = Bot(self.store, self.clock, connect)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.store.close()

    def add(self, name="game", **keys):
        path = write_game(self.folder, self.stage, name, **keys)
        game = self.bot.add(read_game_file(path), seed="a fixed seed")
        self.files.append(path)
        return game

    def restart(self, files=None):
        self.store.close()
        self.store = Store.own(self.database)
        self.bot = Bot(self.store, self.clock, self.connect)
        for path in files or self.files:
            self.bot.add(read_game_file(path))
        self.bot.wake_sleepers()

    @property
    def game(self):
        return next(iter(self.bot.games.values()))

    @property
    def public(self):
        return self.game.state.public

    def wait(self, minutes, **options):
        self.bot.step_until(self.clock.now() + timedelta(minutes=minutes), **options)

    def wait_for(self, label, minutes=300):
        for _ in range(minutes):
            if self.public.phase.label == label and self.public.phase.announced:
                return
            self.wait(1)
        raise AssertionError(f"It is still {self.public.phase.label}, not {label}.")

    def crash_at(self, stage, job, minutes=120):
        """Run to this checkpoint, die there, and start again."""

        def checkpoint(*point):
            if point == (stage, job):
                raise Crash

        try:
            self.wait(minutes, checkpoint=checkpoint)
        except Crash:
            return self.restart()
        raise AssertionError(f"The bot never came to {stage} {job}.")

    def command(self, text, game=None):
        """One that changes the game takes a few seconds, as the site is read first."""
        request = self.store.commands.add(game or self.game.id, "a test", text)
        self.bot.attend()
        release_commands(self.bot)
        return self.store.commands.answer(request)

    def vote(self, target, *voters):
        return [self.stage.say(voter, "I have my reasons.", f"Vote: {target}") for voter in voters]

    def dead(self):
        return [seat.name for seat in self.public.seats.values() if not seat.alive]

    def standing(self):
        names = self.public.names
        return {names[vote.voter]: names[vote.target] for vote in self.public.voting.cast}

    def sightings(self):
        """How often each reference is to be seen on the site."""
        texts = [text for _, text in self.stage.posts()]
        texts += [text for player in self.stage.players for text in self.stage.mail(player)]
        return Counter(reference for text in texts for reference in references_in(text))
