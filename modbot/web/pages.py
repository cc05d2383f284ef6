"""HTML from templates. A page carries its own style and script, and may load nothing else."""

import base64
import hashlib
import shlex
import tomllib
from collections.abc import Sequence
from datetime import datetime
from functools import cache, partial
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from modbot.game.day.claims import ClaimRow, claims_table
from modbot.web.chart import chart_of
from modbot.web.history import History
from modbot.web.links import link_to, thread_at
from modbot.web.sides import side_of, votes_by_side
from modbot.writeups.browser import unmarked
from modbot.writeups.sides import Side
from parsers.times import moment_in_words

_BUNDLES = {
    "style": ("style.css", "forms.css", "newgame.css"),
    "script": ("page.js", "live.js", "days.js"),
}


def _read(name: str) -> str:
    return (files("modbot.web") / "assets" / name).read_text(encoding="utf-8")


@cache
def _asset(bundle: str) -> str:
    return "\n".join(map(_read, _BUNDLES[bundle]))


@cache
def table_asset(name: str) -> dict[str, Any]:
    return tomllib.loads(_read(name))


def _allowed(name: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(_asset(name).encode()).digest()).decode()}'"


@cache
def content_policy() -> str:
    return (
        f"default-src 'none'; style-src {_allowed('style')}; script-src {_allowed('script')}; "
        "img-src data:; connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'self'"
    )


def distance(moment: datetime, now: datetime) -> str:
    """`in 2d 3h`, or `5m ago`."""
    length = abs(moment - now)
    hours, minutes = divmod(length.seconds // 60, 60)
    sizes = {"d": length.days, "h": hours} if length.days else {"h": hours, "m": minutes}
    words = " ".join(f"{size}{unit}" for unit, size in sizes.items() if size) or "<1m"
    return f"in {words}" if moment > now else f"{words} ago"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("modbot.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(asset=_asset, policy=content_policy(), side_of=side_of)
    environment.filters.update(
        moment=moment_in_words, distance=distance, shell_word=shlex.quote, unmarked=unmarked
    )
    return environment


def render(template: str, **facts: Any) -> str:
    return _environment().get_template(f"{template}.html").render(facts)


def game_facts(history: History, thread: str) -> dict[str, Any]:
    """What every template about one game may use."""
    public = history.public
    return {
        "history": history,
        "game": public,
        "zone": public.settings.clock.zone,
        "thread": thread,
        "link_to": partial(link_to, public),
        "thread_at": partial(thread_at, public, thread),
    }


def public_claims(history: History) -> list[ClaimRow]:
    """While the game runs, only what its tallies would list."""
    shown = "all" if history.public.over else history.public.settings.tallies.claims
    return [] if shown == "none" else claims_table(history.claims, bold_only=shown == "bold")


def public_page(
    history: History, thread: str, posts: Sequence[str] = (), live: bool = False
) -> str:
    """One file that needs no server unless it is `live`. `posts` are from `post_ids`."""
    return render(
        "public/game",
        **game_facts(history, thread),
        posts=posts,
        live=live,
        chart_of=chart_of,
        claims=public_claims(history),
        sides=list(Side),
        votes_by_side=votes_by_side(history),
    )
