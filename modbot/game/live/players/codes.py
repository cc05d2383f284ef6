"""The code that ties a row of the form's sheet to a seat."""

import unicodedata

from modbot.game.chance import Chance
from modbot.game.ids import SeatId
from modbot.game.live.state import State

# Consonants alone spell no word, and no spreadsheet takes them for a number or a date.
_LETTERS = "BCDFGHJKMNPQRSTVWXZ"
_LENGTH = 8


def code_of(state: State, seat: SeatId) -> str:
    """Each holder has their own, so that a player who was replaced cannot act for the seat."""
    chance, holder = Chance(state.secret.seed), len(state.public.seats[seat].holder.former)
    return "".join(chance.pick(_LETTERS, "code", seat, holder, n) for n in range(_LENGTH))


def as_code(typed: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()
