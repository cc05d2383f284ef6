"""Reads and plays the scenarios in glossary_scenarios/, whose README explains the wording."""

import re
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from modbot.game.engine.ruling import Channel, Votes
from modbot.game.engine.table import Life
from modbot.setup.scenario import Cycle, Playthrough
from tests.tables import Game, Night

CAST = {"Hal": "Mafia Hitman", "Mo": "Mafia Vanilla"}
CAST |= dict.fromkeys(("Tam", "Uma", "Val", "Wes"), "Town Vanilla")
SEEDS = 40


@dataclass
class Scenario:
    entry: str
    title: str
    lines: list

    def __str__(self):
        return f"{self.entry}: {self.title}" if self.title else self.entry


def scenarios():
    found = []
    for path in sorted((Path(__file__).parent / "glossary_scenarios").glob("*.txt")):
        for line in filter(None, path.read_text(encoding="utf-8").splitlines()):
            if line.startswith("# "):
                entry, _, title = line[2:].partition(": ")
                found.append(Scenario(entry, title, []))
            else:
                word, _, rest = line.partition(" ")
                found[-1].lines.append((word, rest))
    return found


class Table(Game):
    def __init__(self, referee, players, seed):
        Playthrough.__init__(self, referee, players, seed)


def play(scenario, referee):
    """Raises AssertionError unless all goes as written, or as often as its odds say."""
    odds = [int(rest.rstrip("%")) / 100 for word, rest in scenario.lines if word == "odds"]
    if not odds:
        _play_once(scenario, referee, 1)
        return
    hits = 0
    for seed in range(SEEDS):
        try:
            _play_once(scenario, referee, seed)
            hits += 1
        except AssertionError:
            continue
    assert 0 < hits < SEEDS
    assert abs(hits / SEEDS - odds[0]) <= 0.18


def _play_once(scenario, referee, seed):
    cast = {"Ann": f"Town {scenario.entry}"} | CAST
    for word, rest in scenario.lines:
        if word == "cast":
            cast |= dict(part.split(" ", 1) for part in rest.split("; "))
    game = Table(referee, cast, seed)
    for word, rest in scenario.lines:
        steps, _, expected = f" {rest}".partition(" => ")
        claims = list(filter(None, expected.split("; ")))
        night = None
        if word == "play":
            night = Night(game, game.play(_cycle(steps.strip())))
            for key, got in (("dead", night.day_deaths + night.deaths), ("refused", night.refused)):
                named = [claim.split()[1:] for claim in claims if claim.startswith(key)]
                assert sorted(got) == sorted(chain(*named)), (key, night.refused, night.log)
            claims = [claim for claim in claims if not claim.startswith(("dead", "refused"))]
        elif word == "wagon":
            _order_on_a_wagon(game, steps.strip())
        for claim in claims:
            denied = claim.startswith("not ")
            holds, seen = _judge(game, night, claim.removeprefix("not "))
            assert holds != denied, (claim, seen, night and night.log)


def _order_on_a_wagon(game, steps):
    """An order in the thread, while these votes stand on its last word."""
    voters, name, text = re.fullmatch(r"(.*); (\w+): (.*)", steps).groups()
    standing = {game.id(voter): game.id(text.split()[-1]) for voter in voters.split()}
    game.step("begin_day")
    votes = Votes(standing, len(game.alive) // 2 + 1)
    ruling = game.step("submit", game.id(name), text, Channel.THREAD, votes)
    assert ruling.ends_day == bool(ruling.deaths)


def _cycle(steps):
    parts = {"day": {}, "post": {}, "reply": {}, "": {}}
    lynch = ""
    for step in filter(None, steps.split("; ")):
        if step.startswith("lynch "):
            lynch = step[6:]
        else:
            kind, name, text = re.fullmatch(r"(?:(day|post|reply) )?(\w+): (.*)", step).groups("")
            parts[kind].setdefault(name, []).append(text)
    return Cycle(parts["day"], parts["post"], lynch, parts[""], parts["reply"])


def _judge(game, night, claim):
    """Whether the claim holds, and what was seen."""
    first, _, rest = claim.partition(" ")
    missing = [seat.name for seat in game.table.seats.values() if seat.life is Life.MISSING]
    lists = {"winners": game.winners, "missing": missing}
    if first in lists:
        return sorted(lists[first]) == sorted(rest.split()), lists[first]
    if first == "chat":
        return sorted(rest.split()) in game.chats(), game.chats()
    if first == "table":
        return bool(getattr(game.table, rest)), None
    if first in ("writeup", "asked"):
        text = night.writeup if first == "writeup" else "\n".join(night.questions)
        return rest in text, text
    verb, _, wanted = rest.partition(" ")
    seen = {
        "alive": lambda: "" if first in game.alive else "no",
        "is": lambda: game.role(first),
        "holds": lambda: ", ".join(game.items(first)),
        "flips": lambda: night.flips[first] or "",
        "learns": lambda: ", ".join(sorted(night.results.get(first, ()))),
        "killers": lambda: ", ".join(night.killers[first]),
        "told": lambda: night.told(first),
        "card": lambda: repr(game.card(first)),
        "vote": lambda: repr(game.power(first)),
    }[verb]()
    if verb in ("told", "card", "vote"):
        return re.sub(r"@(\w+)", lambda name: repr(game.id(name[1])), wanted) in seen, seen
    return seen in wanted.split(" or "), seen
