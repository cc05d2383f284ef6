"""The third step: a ready-made setup from its card, an earlier one, or a new one to build."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from modbot.game.engine.referee import Referee
from modbot.host.config.drafts import SETUP_FILE, notes_beside
from modbot.setup import load_setup, referee_for, shipped_setups
from modbot.setup.blueprint import Blueprint, blueprint_from, referee_of
from modbot.setup.simulation import usual_size
from modbot.web.newgame import builder
from modbot.web.newgame.visit import DraftVisit, Facts, Onward
from modbot.web.pages import table_asset
from parsers.errors import InputError

_LOADING = threading.Lock()
_FIRST = ("classic", "matrix6", "normal")
"""Those that suit a new host."""


@dataclass(frozen=True, slots=True)
class SetupCard:
    name: str
    about: str
    referee: Referee

    @property
    def sizes(self) -> list[int]:
        return self.referee.table_sizes()

    @property
    def cast(self) -> Sequence[str]:
        """Nothing where it varies."""
        setup = self.referee.setup
        fixed = len(self.sizes) == len(setup.lineups) == 1 and not setup.pools
        return setup.lineups[0].cast if fixed and not setup.lineups[0].grid else ()


def sizes_in_words(sizes: Sequence[int]) -> str:
    unbroken = len(sizes) > 2 and len(sizes) == sizes[-1] - sizes[0] + 1
    return f"{sizes[0]} to {sizes[-1]}" if unbroken else " or ".join(map(str, sizes))


def load_ahead() -> None:
    """Reading every setup takes seconds, which the first two steps leave free."""
    threading.Thread(target=_cards, daemon=True).start()


def _cards() -> dict[str, SetupCard]:
    with _LOADING:
        return _loaded_cards()


@cache
def _loaded_cards() -> dict[str, SetupCard]:
    about, shipped = table_asset("setups.toml"), shipped_setups()
    names = dict.fromkeys([*_FIRST, *sorted(shipped)])
    cards = (SetupCard(name, about.get(name, ""), referee_for(load_setup(name))) for name in names)
    return {card.name: card for card in cards if card.sizes}


def _earlier(visit: DraftVisit) -> Iterator[tuple[str, Blueprint]]:
    for path in sorted(visit.draft.home.games.glob(f"*/{SETUP_FILE}")):
        if blueprint := notes_beside(path).blueprint:
            yield path.parent.name, blueprint


def show(visit: DraftVisit) -> Facts:
    seats = visit.seats
    cards = _cards().values()
    return {
        "seats": seats,
        "fitting": [card for card in cards if not seats or seats in card.sizes],
        "others": [card for card in cards if seats and seats not in card.sizes],
        "earlier": dict(_earlier(visit)),
        "rulebooks": {
            name: card.referee.setup.title
            for name, card in _cards().items()
            if card.referee.setup.rulebook == name
        },
        "sizes_in_words": sizes_in_words,
    }


def check_size(referee: Referee, seats: int) -> None:
    sizes = referee.table_sizes()
    if not sizes:
        raise InputError("The setup has no cast yet.")
    if seats and seats not in sizes:
        raise InputError(
            f"{referee.setup.title} is for {sizes_in_words(sizes)} players, and you have {seats}."
        )


def _card(name: str) -> SetupCard:
    if name not in _cards():
        raise InputError("There is no such setup.")
    return _cards()[name]


def _use(visit: DraftVisit, setup: str | Path | None) -> Onward:
    visit.draft.change({"setup": setup, "mode": None if setup else "tally"})
    visit.draft.mark("setup")
    return Onward("pace")


def _use_pasted(visit: DraftVisit) -> Onward:
    draft, text = visit.draft, visit.text("pasted")
    check_size(referee_of(text, draft.home.scratch()), visit.seats)
    draft.home.write(draft.path.with_name(SETUP_FILE), f"{text}\n")
    draft.note(replace(draft.notes, blueprint=None))
    return _use(visit, SETUP_FILE)


def take(visit: DraftVisit) -> Onward:
    action, _, name = visit.action.partition(" ")
    match action:
        case "use":
            check_size(_card(name).referee, visit.seats)
            return _use(visit, name)
        case "tally":
            return _use(visit, None)
        case "paste":
            return _use_pasted(visit)
        case "change":
            card = _card(name)
            size = visit.seats if visit.seats in card.sizes else usual_size(card.referee)
            blueprint = blueprint_from(name, size)
        case "again":
            blueprint = dict(_earlier(visit)).get(name, Blueprint())
        case _:
            blueprint = Blueprint(_card(visit.line("rulebook") or "normal").name)
    builder.keep(visit, blueprint)
    return Onward("build")
