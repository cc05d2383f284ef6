"""Fit the name model to hosts' own vote counts, and score it on games that it has not seen.

    python -m benchmarks.fit_names GAME.json.gz... [--write]

It needs NumPy (`pip install -e '.[fit]'`). docs/votes.md gives the method and the games' format.
"""

import argparse
import gzip
import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from modbot.game.day.ledger import Entry, EntryKind
from modbot.game.day.rules import Lynch, VoteRules
from modbot.game.ids import NO_LYNCH
from modbot.host.counting import Circumstances, count_day
from parsers.names import model
from parsers.names.likeness import Features
from parsers.players import Player
from parsers.posts import Post

FOLDS = 10
PENALTY = 1
"""On the squared weights."""
WITHOUT_ITS_PLAYER = {"alone": 0.5, "in a thread": 0.02}
"""Votes on no player are too few to learn from, so each name is also shown with its player left
out, at this weight. It is higher for `alone`, which is given words that may be no name at all."""

Json = Any
Evidence = Mapping[str | None, Features]
Weights = dict[str, dict[str, float]]


@dataclass(frozen=True)
class Example:
    setting: str
    evidence: Evidence
    meant: str | None
    weight: float = 1


@dataclass
class Counted:
    """A day as the counter read it, with each post's last question to the model."""

    game: Json
    day: Json
    names: dict[int, str]
    ledger: list[Entry] = field(default_factory=list)
    asked: dict[int, dict[str, Evidence]] = field(default_factory=dict)

    def seat(self, slot: int | str | None) -> str | None:
        return self.names.get(slot) if isinstance(slot, int) else slot

    def host_counts(self) -> Iterator[tuple[int, dict[str | None, str | None]]]:
        for count in self.game["counts"]:
            if self.day["first_post"] <= count["after_post"] <= self.day["last_post"]:
                votes = count["votes"].items()
                yield count["after_post"], {self.seat(int(v)): self.seat(t) for v, t in votes}


def counted(game: Json, day: Json, weights: Weights) -> Counted:
    slots = {slot: game["slots"][slot] for slot in day["alive"]}
    sittings = Counter(name for names in slots.values() for name in set(names))
    players = {s: Player(tuple(n for n in names if sittings[n] == 1)) for s, names in slots.items()}
    result = Counted(game, day, {slot: player.name for slot, player in players.items()})
    asked: dict[str, Evidence] = {}
    chances = model.chances

    def noted(setting: model.Setting, evidence: Evidence) -> dict[str | None, float]:
        asked[setting] = evidence
        return chances(setting, evidence)

    def posts() -> Iterator[Post]:
        for number in range(day["first_post"], day["last_post"] + 1):
            post = game["posts"][number]
            yield Post(str(number), post["author"], post["html"])
            if "in a thread" in asked:
                result.asked[number] = dict(asked)
            asked.clear()

    with patch.multiple(model, weights=lambda: weights, chances=noted):
        rules = VoteRules(lynch=Lynch.PLURALITY)
        ledger = count_day(posts(), list(players.values()), rules, Circumstances()).ledger
    result.ledger = [entry for entry in ledger if entry.kind != EntryKind.SUSPECT]
    return result


def labelled(day: Counted) -> Iterator[Example]:
    """A name means whom the host's next count gives its voter, unless they voted again first."""
    slots = {name: slot for slot in day.names for name in day.game["slots"][slot]}
    voters = {n: day.seat(slots.get(day.game["posts"][n]["author"])) for n in day.asked}
    for number, asked in day.asked.items():
        voter = voters[number]
        until, votes = next(((n, v) for n, v in day.host_counts() if n >= number), (0, {}))
        own = [entry for entry in day.ledger if entry.voter == voter]
        later = [int(e.post or 0) for e in own] + [n for n in voters if voters[n] == voter]
        if voter is None or voter not in votes or any(number < n <= until for n in later):
            continue
        held = [e.target for e in own if int(e.post or 0) < number][-1:]
        meant = votes[voter] if votes[voter] in asked["alone"] else None
        if [meant] == held and not any(e.post == str(number) and e.target == meant for e in own):
            meant = None
        for setting, evidence in asked.items():
            yield Example(setting, evidence, meant)
            if meant is not None:
                others = {seat: features for seat, features in evidence.items() if seat != meant}
                yield Example(setting, others, None, WITHOUT_ITS_PLAYER[setting])


def fitted(examples: Sequence[Example]) -> dict[str, float]:
    """Newton's method on the penalised likelihood of a softmax."""
    rows = [(n, e, seat, f) for n, e in enumerate(examples) for seat, f in e.evidence.items()]
    names = sorted({name for *_, features in rows for name in features})
    values = np.array([[features.get(name, 0) for name in names] for *_, features in rows])
    group = np.array([n for n, *_ in rows])
    right = np.array([seat == example.meant for _, example, seat, _ in rows])
    starts = np.flatnonzero(np.diff(group, prepend=-1))
    weight, worth = np.array([example.weight for example in examples]), np.zeros(len(names))
    for _ in range(25):
        odds = np.exp(values @ worth)
        chance = odds / np.add.reduceat(odds, starts)[group]
        slope = values.T @ (weight[group] * (chance - right)) + PENALTY * worth
        apart = values - np.add.reduceat(values * chance[:, None], starts)[group]
        curve = apart.T @ (apart * (weight[group] * chance)[:, None]) + PENALTY * np.eye(len(names))
        step = np.linalg.solve(curve, slope)
        worth -= step / max(1, np.abs(step).max())
    return {name: round(float(value), 2) for name, value in zip(names, worth, strict=True)}


def fit(games: Sequence[Sequence[Example]]) -> Weights:
    examples = [example for game in games for example in game]
    return {s: fitted([e for e in examples if e.setting == s]) for s in WITHOUT_ITS_PLAYER}


def scored(day: Counted) -> Counter[str]:
    """Whether the votes match each of the host's counts, and the first majority the outcome."""
    score: Counter[str] = Counter()
    votes: dict[str | None, str | None] = dict.fromkeys(day.names.values())
    counts, hammered = dict(day.host_counts()), None
    happenings = [(event["post"], 0, event) for event in day.game["events"]]
    happenings += [(int(entry.post or 0), 1, entry) for entry in day.ledger]
    happenings += [(number, 2, count) for number, count in counts.items()]
    for number, kind, what in sorted(happenings, key=lambda happening: happening[:2]):
        if kind == 0 and day.day["first_post"] <= number <= day.day["last_post"]:
            seat = day.seat(what["slot"])
            if what["type"] == "killed":
                votes = {v: None if t == seat else t for v, t in votes.items() if v != seat}
            else:
                votes = {
                    v: None if what["slot"] is None or v == seat else t for v, t in votes.items()
                }
        elif kind == 1 and hammered is None and what.voter in votes:
            votes[what.voter] = what.target
            half = what.target == NO_LYNCH and day.game["no_lynch_at_half"]
            if 2 * [*votes.values()].count(what.target) + half > len(votes):
                hammered = what.target
        elif kind == 2:
            score.update(counts=1, counts_right=all(votes.get(v) == t for v, t in what.items()))
    if not {"no_majority", "hammer_after_deadline"} & set(day.day["flags"]):
        went = NO_LYNCH if "no_lynch" in day.day["flags"] else day.seat(day.day["eliminated"])
        score.update(outcomes=1, outcomes_right=hammered == went)
    return score


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="+", type=Path)
    parser.add_argument("--write", action="store_true", help="Replace weights.json.")
    options = parser.parse_args()
    games = [json.loads(gzip.decompress(path.read_bytes())) for path in sorted(options.games)]
    examples = [
        [e for day in game["days"] for e in labelled(counted(game, day, model.weights()))]
        for game in games
    ]
    score: Counter[str] = Counter()
    for fold in range(FOLDS):
        weights = fit([game for n, game in enumerate(examples) if n % FOLDS != fold])
        for game in games[fold::FOLDS]:
            for day in game["days"]:
                score.update(scored(counted(game, day, weights)))
    names = sum(e.setting == "alone" and e.weight == 1 for game in examples for e in game)
    print(f"{len(games)} games, {names} labelled names, {FOLDS} folds by game")
    for what in ("outcomes", "counts"):
        print(f"{score[f'{what}_right'] / score[what]:.1%} of {score[what]} {what}")
    if options.write:
        path = Path(model.__file__).with_name("weights.json")
        path.write_text(json.dumps(fit(examples), indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
