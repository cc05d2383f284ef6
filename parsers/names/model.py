"""The chance that words name each seat: a softmax over weighted features.

`benchmarks/fit_names.py` fits `weights.json` to hosts' own vote counts.
"""

import json
import math
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Literal

from parsers.names.likeness import Features

Setting = Literal["alone", "in a thread"]
"""Each has its own weights, since only a thread gives context."""

SURE = 0.9
LIKELY = 0.6
"""Enough to take a word for a name, where nothing else says that it is one."""
PROBABLE = 0.4
"""Enough to act on, with a clear lead, where the reading is shown and can be put right."""
POSSIBLE = 0.15
"""Enough to ask about."""


@cache
def weights() -> dict[Setting, dict[str, float]]:
    fitted: dict[Setting, dict[str, float]] = json.loads(
        (files("parsers.names") / "weights.json").read_text("utf-8")
    )
    return fitted


def chances(setting: Setting, evidence: Mapping[str | None, Features]) -> dict[str | None, float]:
    """For each seat, and for None, which is no player. The likeliest comes first."""
    worth = weights()[setting]
    odds = {
        seat: math.exp(sum(worth.get(feature, 0) * value for feature, value in features.items()))
        for seat, features in evidence.items()
    }
    total = sum(odds.values())
    return {seat: odds[seat] / total for seat in sorted(odds, key=lambda seat: -odds[seat])}
