"""The options and the output of `modbot count`."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from modbot.game.day.claims import claims_table
from modbot.game.day.ledger import votes_in
from modbot.game.day.powers import VotePower
from modbot.game.day.rules import Lynch, VoteRules
from modbot.game.live.looks import TallyStyle
from modbot.host.counting import Count, condemned, post_index, seat_named
from modbot.sites.sources import read_sources
from parsers.dialects import Dialect, MarkupName, dialect_of
from parsers.errors import InputError
from parsers.names import Fit, Roster
from parsers.pages.thread_file import Thread
from parsers.players import Player, read_players
from parsers.posts import Post
from parsers.text import read_text
from wording.words import Words

if TYPE_CHECKING:
    from rich.progress import Progress

MAX_WEIGHT = 99
_LONG_THREAD = 2_000
_SWITCHES = [f.name for f in fields(VoteRules) if f.type is bool and f.name != "line_start"]
_ANSWERS = dict.fromkeys(("", "yes", "on", "true"), True) | dict.fromkeys(
    ("no", "off", "false"), False
)


def switched(rules: VoteRules, options: Iterable[str]) -> VoteRules:
    """The rules after each `--rule`."""
    changes: dict[str, Any] = {}
    for option in options:
        name, _, answer = option.lower().replace("-", "_").partition("=")
        if name not in _SWITCHES or answer not in _ANSWERS:
            names = ", ".join(_SWITCHES).replace("_", "-")
            raise InputError(f"--rule {option}: write NAME or NAME=no, with one of {names}.")
        changes[name] = _ANSWERS[answer]
    return replace(rules, **changes)


def _pairs(options: Iterable[str], roster: Roster, option: str) -> Iterator[tuple[str, str]]:
    for text in options:
        name, _, value = text.rpartition("=")
        if not name or not value:
            raise InputError(f"{option} {text}: write the player's name, then =, then the value.")
        yield seat_named(name, roster, option), value.strip()


def _weights(options: Iterable[str], roster: Roster, option: str) -> Iterator[tuple[str, int]]:
    for seat, value in _pairs(options, roster, option):
        if not (value.isdecimal() and len(value) < 5 and int(value) <= MAX_WEIGHT):
            raise InputError(f'{option}: "{value}" is not a whole number from 0 to {MAX_WEIGHT}.')
        yield seat, int(value)


def powers(
    roster: Roster, rules: VoteRules, public: list[str], secret: list[str], king: str | None
) -> dict[str, VotePower]:
    """What `--weight`, `--secret-weight` and `--king` give to whom."""
    given = {seat: VotePower(weight) for seat, weight in _weights(public, roster, "--weight")}
    for seat, weight in _weights(secret, roster, "--secret-weight"):
        power = given.get(seat, VotePower())
        given[seat] = replace(power, secret_weight=weight - power.weight)
    if king is not None:
        seat = seat_named(king, roster, "--king")
        given[seat] = replace(given.get(seat, VotePower()), king=True)
    elif rules.lynch == Lynch.MONARCHY:
        raise InputError("--lynch monarchy needs --king NAME.")
    return given


def dead_seats(players: Iterable[Player], roster: Roster, options: list[str]) -> frozenset[str]:
    """Those whom the player list or `--dead` calls dead. A name may itself hold a comma."""
    dead = {player.name for player in players if player.dead}
    for text in options:
        names = [text] if roster.match(text, loosest=Fit.CASE).seat else text.split(",")
        dead |= {seat_named(name.strip(), roster, "--dead") for name in names if name.strip()}
    return frozenset(dead)


def deaths(roster: Roster, posts: Sequence[Post], options: list[str]) -> dict[str, str]:
    """The id of the post at which each `--dies` happens."""
    pairs = _pairs(options, roster, "--dies")
    return {seat: posts[post_index(posts, mark, "--dies")].id for seat, mark in pairs}


def _progress() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    columns = TextColumn("{task.description}"), BarColumn()
    return Progress(*columns, console=Console(stderr=True), transient=True)


def _tell(text: str) -> None:
    """Say something to the host, apart from the tally and with no player's control codes."""
    print("".join(c if c.isprintable() or c == "\n" else " " for c in text), file=sys.stderr)


def read_thread(sources: list[str]) -> Thread:
    """The thread, with a progress bar when someone is watching."""
    if not sys.stderr.isatty():
        return read_sources(sources, warn=_tell)
    with _progress() as bar:
        task = bar.add_task("Reading the thread", total=None)

        def advance(pages: int, posts: int) -> None:
            bar.update(task, description=f"Page {pages}: {posts:,} posts")

        return read_sources(sources, advance, warn=_tell)


def read_seats(path: Path, posts: Sequence[Post]) -> list[Player]:
    """The player list. The thread's authors show which of its words are names."""
    return read_players(read_text(path), str(path), accounts={p.author for p in posts}, warn=_tell)


def tracked(posts: Sequence[Post]) -> Iterator[Post]:
    """The posts, moving a progress bar if they are many and someone is watching."""
    if len(posts) < _LONG_THREAD or not sys.stderr.isatty():
        yield from posts
        return
    with _progress() as bar:
        yield from bar.track(posts, description="Counting")


@dataclass(frozen=True, slots=True)
class TallyLook:
    dialect: Dialect
    title: str
    style: TallyStyle
    words: Words


def look_of(
    engine: str | None, markup: MarkupName | None, title: str, style: str, word: str
) -> TallyLook:
    """By default the tally is in what the forum's editor takes."""
    from modbot.sites import facts_of

    try:
        words = Words(lynch=word)
    except ValueError:
        raise InputError(f'--word: "{word}" will not do. Give a plain word or two.') from None
    return TallyLook(
        dialect_of(markup or facts_of(engine).markup, engine), title, TallyStyle(style), words
    )


def links_in(sources: Sequence[str], engine: str | None) -> Callable[[str], str] | None:
    """How to link to a post, if the thread was given by its address."""
    addresses = (s.strip() for s in sources if s.strip().lower().startswith(("http:", "https:")))
    if (thread := next(addresses, None)) is None:
        return None
    from modbot.web.links import post_link

    return lambda post: post_link(engine, thread, post) or ""


def _notes(count: Count, seed: str) -> Iterator[str]:
    if count.ignored:
        yield "\nNot counted:"
    for i in count.ignored:
        yield f'  Post {i.post}, {i.voter}: "{i.text}". {i.reason}'
    if any(i.name for i in count.ignored):
        yield "To settle a name, make it a nickname in the player list: Player | nickname"
    if rows := claims_table(count.claimed):
        yield "\nClaims:"
    for row in rows:
        said = " ".join(filter(None, (row.claim.kind + ":", row.claim.value)))
        yield f"  Post {row.post}, {row.seat}, {said}{' (withdrawn)' * row.retracted}"
    going = ", ".join(condemned(count, seed)) or "nobody"
    if count.ended_at is None:
        yield f"\nIf the day ended now, this would eliminate {going}."
    else:
        yield f"\nThe day ended at post {count.ended_at}, eliminating {going}."


def show(
    count: Count, look: TallyLook, links: Callable[[str], str] | None, claims: str, seed: str
) -> None:
    """Print the tally alone on standard output, and what only the host should see beside it."""
    from modbot.writeups import render_tally

    names = {seat: seat for seat in (*count.day.living, *(c.seat for c in count.claimed))}
    rows = [] if claims == "none" else claims_table(count.claimed, bold_only=claims == "bold")
    history = votes_in(count.ledger)
    names |= {seat: seat for vote in history for seat in (vote.voter, vote.target)}
    options: dict[str, Any] = {"title": look.title, "style": look.style, "words": look.words}
    day = count.day.as_seen()
    text = render_tally(day, names, look.dialect, links, claims=rows, history=history, **options)
    print(text, flush=True)
    for note in _notes(count, seed):
        _tell(note)
