"""Reading a page into posts, beside selectolax's bare parse of the same bytes.

    python -m benchmarks.pages [SAVED_PAGE ...]

With no files, it makes a 25-post page in each layout. The aim is a ratio of 3 or less.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from parsers.pages import read_page
from tests.parsers.pages.boards import LAYOUTS, NOW, entries, render

ROUNDS = 150


def fastest(*actions: Callable[[], object]) -> list[float]:
    """Each action's least CPU time, in ms. They take turns, so a busy machine slows all alike."""
    best = [float("inf")] * len(actions)
    for _ in range(ROUNDS):
        for place, action in enumerate(actions):
            began = time.process_time()
            action()
            best[place] = min(best[place], (time.process_time() - began) * 1000)
    return best


def report(name: str, content: bytes) -> None:
    page = read_page(content, now=NOW)
    parse, known, unknown = fastest(
        lambda: LexborHTMLParser(content),
        lambda: read_page(content, engine=page.engine, now=NOW),
        lambda: read_page(content, now=NOW),
    )
    print(
        f"{name[:28]:28} {len(page.posts):5} {len(content) / 1000:5.0f} {parse:9.2f} {known:8.2f}"
        f" {known / parse:6.1f} {unknown / parse:15.1f}"
    )


def main() -> None:
    print(f"{'page':28} posts    kB  parse ms  read ms  ratio  engine unknown")
    for path in map(Path, sys.argv[1:]):
        report(path.name, path.read_bytes())
    if not sys.argv[1:]:
        for layout in LAYOUTS:
            report(layout, render(layout, entries(25), next="?page=2").encode())


if __name__ == "__main__":
    main()
