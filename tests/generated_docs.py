"""The parts of the docs that are made from data.

To refresh them: python -m tests.generated_docs PAGE...
"""

import inspect
import re
import sys
from pathlib import Path

from modbot.game.roles.tags import MEANINGS
from modbot.setup import load_setup, referee_for, reference, shipped_setups
from modbot.setup.loading import vocabulary

KINDS = ("effects", "sources", "tests", "readings")
BLOCK = re.compile(r"(<!-- (roles|words|setups):? ?([\w-]*) -->\n).*?(<!-- /\2 -->)", re.S)


def _table(head, rows):
    return "\n".join([f"| {' | '.join(head)} |", "|---" * len(head) + "|", *rows])


def _rulebook_of(term):
    folders = term.call.__module__.split(".")
    return folders[3].replace("_", "-") if folders[2] == "rulebooks" else None


def _row(term, kind=""):
    parameters = inspect.signature(term.call).parameters.values()
    keys = [f"`{key.name}`" for key in parameters if key.kind is key.KEYWORD_ONLY]
    label = f"`{term.name}`" + (f" *{term.takes}*" if term.takes else "")
    label += f" ({', '.join(keys)})" if keys else ""
    notes = f" Stage: {term.stage}." * bool(term.stage) + " It asks a question." * term.asks
    return f"| {label} |{kind} {' '.join(term.call.__doc__.split())}{notes} |"


def _words(kind):
    """Of one kind, for every rulebook; or of every kind, for one rulebook."""
    words = vocabulary()
    if kind in ("tags", "traits", "events"):
        meanings = MEANINGS if kind == "tags" else getattr(words, kind)
        return _table(["Word", "Meaning"], [f"| `{k}` | {meanings[k]} |" for k in sorted(meanings)])
    if kind in KINDS:
        terms = [term for _, term in sorted(getattr(words, kind).items())]
        return _table(["Word", "Meaning"], [_row(t) for t in terms if not _rulebook_of(t)])
    terms = [term for each in KINDS for _, term in sorted(getattr(words, each).items())]
    rows = [_row(term, f" {term.kind} |") for term in terms if _rulebook_of(term) == kind]
    return _table(["Word", "Kind", "Meaning"], rows)


def _setups(_):
    rows = []
    for name in shipped_setups():
        setup = load_setup(name)
        sizes = referee_for(setup).table_sizes()
        players = f"{sizes[0]}" + f" to {sizes[-1]}" * (len(sizes) > 1)
        rows.append(f"| `{name}` | {setup.title} | {players} | {setup.rulebook} | {setup.reveal} |")
    return _table(["Name", "Title", "Players", "Rulebook", "Reveal"], rows)


def _roles(rulebook):
    return reference.as_markdown(reference.entries(rulebook))


def refreshed(page):
    makers = {"roles": _roles, "words": _words, "setups": _setups}
    return BLOCK.sub(lambda block: f"{block[1]}{makers[block[2]](block[3])}\n{block[4]}", page)


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        path.write_text(refreshed(path.read_text(encoding="utf-8")), encoding="utf-8")
