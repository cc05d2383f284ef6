"""Whether a name with no verb is an order: "Bob, please" is, and "thanks Bob" is not."""

from collections.abc import Sequence

from parsers.orders import cues, lexicon
from parsers.orders.framing import Framed
from parsers.orders.words import WordKind

_DOUBTS = (cues.HEDGE, cues.WAVERING, cues.OTHER_TIME, cues.CONDITION, cues.IDLING)


def _is_exclaimed(part: Framed, parts: Sequence[Framed]) -> bool:
    sentence = [p.clause for p in parts if p.clause.sentence == part.clause.sentence]
    words = [word for clause in sentence for word in clause.words]
    ahead = {word.text for word in words if word.start < part.move.names[0].start}
    asked = any(word.shape in ("please", "tonight", "then", WordKind.NOW) for word in words)
    return bool(ahead & lexicon.INTERJECTIONS) and not asked


def _has_last_word(part: Framed, parts: Sequence[Framed]) -> bool:
    """Talk of the ability, and then a name as the line's last sentence."""
    *earlier, last = (each.clause for each in parts)
    if last is not part.clause or not earlier:
        return False
    alone = earlier[-1].line == last.line and earlier[-1].sentence != last.sentence
    topical = any(clause.verbs or WordKind.ANY in clause.shape.split() for clause in earlier)
    return alone and topical and not any(c.says(cue) for c in earlier for cue in _DOUBTS)


def _concludes(part: Framed, parts: Sequence[Framed]) -> bool:
    """Whether it ends a line of reasoning with a decision, as "so Bob" does."""
    place = parts.index(part)
    if any(p.move.names for p in parts[place + 1 :]):
        return False
    if any(p.clause.says(cues.CHATTER) or p.clause.asks for p in parts):
        return False
    near = (p.clause for p in parts[max(place - 1, 0) :] if p is part or p.is_filler)
    own = (clause for clause in near if clause.sentence == part.clause.sentence)
    return _has_last_word(part, parts) or any(clause.says(cues.CONCLUDING) for clause in own)


def is_order(part: Framed, parts: Sequence[Framed], *, correcting: bool, first: bool) -> bool:
    """It must answer what came before, be the whole point, or be the `first` and last word."""
    if "or" in part.clause.text.split() or any(name.doubtful for name in part.move.names):
        return False
    place = parts.index(part)
    if correcting or (place > 0 and parts[place - 1].is_label):
        return True
    sole = all(p is part or p.is_filler or p.is_label or p.is_reason for p in parts)
    return (sole or (first and _concludes(part, parts))) and not _is_exclaimed(part, parts)
