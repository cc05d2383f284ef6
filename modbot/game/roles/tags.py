"""The tags that mean something to the engine. Any other tag is only a name for role data to use."""

from enum import StrEnum


class Tag(StrEnum):
    ABSOLUTE = "absolute"
    ACTIVITY = "activity"
    ADJECTIVE = "adjective"
    ASKS = "asks"
    BACKUP = "backup"
    CAPTIVE = "captive"
    EXPECTED = "expected"
    FREE_SPEECH = "free speech"
    IMMUNITY = "immunity"
    INNATE = "innate"
    KEPT = "kept"
    KEYED = "keyed"
    LONG = "long"
    OPTIONAL_TEXT = "optional text"
    OWN_WILL = "own will"
    PROTECTION = "protection"
    SEVERAL = "several"
    TRADES = "trades"
    VANILLA = "vanilla"
    VOID = "void"


MEANINGS = {
    Tag.ABSOLUTE: "On a defence: even what pierces `all` is stopped by it.",
    Tag.ACTIVITY: "On a reading: it reports what players did tonight.",
    Tag.ADJECTIVE: "On a role: a modifier before it goes to a later role: `1-Shot Macho Cop`.",
    Tag.ASKS: "On a role: its holder may answer its question ahead of time, under its name.",
    Tag.BACKUP: "On an ability or a role: the tests `covered` and `bereft` do not count it.",
    Tag.CAPTIVE: "On a role: its chat stays open to a player who is `cut_off`.",
    Tag.EXPECTED: "On an ability: its holder is reminded until they have used it tonight.",
    Tag.FREE_SPEECH: "On an ability: a `silenced` player may still order it.",
    Tag.IMMUNITY: "On a defence: what pierces `all` gets past it. `immune` adds this tag.",
    Tag.INNATE: "On a role: it cannot be copied, stolen or lost.",
    Tag.KEPT: "On an ability: a bare `cancel` or `pass` leaves its order standing.",
    Tag.KEYED: "On a role with no `bond`: a word in its brackets is a player, and never a role.",
    Tag.LONG: "On an ability: its text runs to the end of the message.",
    Tag.OPTIONAL_TEXT: "On an ability: its text may be left out.",
    Tag.OWN_WILL: "On an ability: `compel` does not turn it.",
    Tag.PROTECTION: "On a defence: what pierces `all` gets past it.",
    Tag.SEVERAL: "On an ability: orders for it on different players all stand.",
    Tag.TRADES: "On a role: it counts as an ability, though it only includes others.",
    Tag.VANILLA: "On a role: its holder counts as `plain`, and it leaves the name of any other.",
    Tag.VOID: "On a drafted card: it is thrown away if it is not `active` when picked.",
}
