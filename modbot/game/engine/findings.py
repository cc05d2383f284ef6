"""A result is a bare value to the rules. The engine's own are worded for their reader."""

from wording import Text, say

_OWN_WORDS = {
    word: say(f"findings.{word}")
    for word in (
        *("innocent", "guilty", "yes", "no", "nothing", "nobody", "none"),
        *("killing", "roleblocking", "investigative", "protective", "manipulative"),
        *("creative", "conversive", "miscellaneous"),
        *("lynch", "modkill", "strikes", "won"),
    )
}


def worded(value: str) -> Text:
    """Any other value is a name, or the setup's own word."""
    return _OWN_WORDS.get(value, value)
