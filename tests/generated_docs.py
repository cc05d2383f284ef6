"""The parts of the docs that are made from data.

To refresh them: python -m tests.generated_docs PAGE...
"""

import inspect
import re
import sys
from pathlib import Path

from modbot.setup import load_setup, referee_for, reference, shipped_setups
from modbot.setup.loading import vocabulary

BLOCK = re.compile(r"(<!-- (roles|words|setups):? ?([\w-]*) -->\n).*?(<!-- /\2 -->)", re.S)


def _table(head, rows):
    return "\n".join([f"| {' | '.join(head)} |", "|---" * len(head) + "|", *rows])


def _words(kind):
    rows = []
    for name, term in sorted(getattr(vocabulary(), kind).items()):
        if isinstance(term, str):
            rows.append(f"| `{name}` | {term} |")
            continue
        parameters = inspect.signature(term.call).parameters.values()
        keys = [f"`{key.name}`" for key in parameters if key.kind is key.KEYWORD_ONLY]
        label = f"`{name}`" + (f" *{term.takes}*" if term.takes else "")
        label += f" ({', '.join(keys)})" if keys else ""
        stage = f" Stage: {term.stage}." if term.stage else ""
        rows.append(f"| {label} | {' '.join(term.call.__doc__.split())}{stage} |")
    return _table(["Word", "Meaning"], rows)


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
