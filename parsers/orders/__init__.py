"""Orders as players type them. Which abilities exist, and what is legal, is for the game to say.

`form` reads the wording that a role card gives. Anything else is read whole: `letter` finds the
sender's own words, `words` the players and abilities in them, `clauses` cuts them up, `moves`
says what each clause does, `framing` what its neighbours make of it, and `intent` what they come
to together. The English that they go by is in `lexicon`, `cues`, `shapes` and `verbs`.
"""

from parsers.orders.form import (
    MAX_ORDER_CHARS,
    MAX_ORDER_LINES,
    OrderLine,
    after_answer,
    after_else,
    after_verb,
    has_preamble,
    hedges,
    is_pass,
    is_roundabout,
    is_stray,
    is_terse,
    names_other_night,
    openings,
    order_lines,
    shortened,
    take_name,
    take_word,
    unjoined,
    unquoted,
)

__all__ = [
    "MAX_ORDER_CHARS",
    "MAX_ORDER_LINES",
    "OrderLine",
    "after_answer",
    "after_else",
    "after_verb",
    "has_preamble",
    "hedges",
    "is_pass",
    "is_roundabout",
    "is_stray",
    "is_terse",
    "names_other_night",
    "openings",
    "order_lines",
    "shortened",
    "take_name",
    "take_word",
    "unjoined",
    "unquoted",
]
