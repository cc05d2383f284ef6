"""The little that adapters themselves do to Markdown."""

import re

# The marks that both Reddit and CommonMark let a backslash escape.
_SPECIAL = re.compile(r"[\\`*_{}\[\]()#+.!:|&<>/^~-]")


def heading(subject: str) -> str:
    """Plain text as a bold line."""
    return "**" + _SPECIAL.sub(r"\\\g<0>", " ".join(subject.split())) + "**"


def limit_mentions(text: str, mention: re.Pattern[str], most: int) -> str:
    """After `most` different users, leave just the name, which is the pattern's first group."""
    pinged: set[str] = set()

    def keep_or_defuse(found: re.Match[str]) -> str:
        name = found[1].replace("\\", "").casefold()
        if len(pinged) < most:
            pinged.add(name)
        return found[0] if name in pinged else found[1]

    return mention.sub(keep_or_defuse, text)
