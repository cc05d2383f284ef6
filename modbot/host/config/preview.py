"""A game file's posts and role PMs as they will look, from a made-up game that is sent nowhere."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from importlib.resources import files
from itertools import count, islice

from jinja2 import Environment
from markupsafe import Markup

from modbot import setup as setups
from modbot.game.live.outgoing import Outgoing, OutgoingKind
from modbot.game.live.plan import Billing, Entrant, Plan, Venue
from modbot.game.live.settings import Settings
from modbot.game.roles.schema import Setup
from modbot.host.config.gamefile import GameFile
from modbot.host.config.mock_game import MockGame
from modbot.host.config.preparing import host_names
from modbot.sites import facts_of
from modbot.writeups import load_overrides
from modbot.writeups.browser import as_html
from modbot.writeups.markup import dialect_for
from parsers.errors import InputError
from parsers.players import read_listed, read_players
from parsers.posts import Account

_STAND_INS = (
    *("Ada", "Bram", "Cleo", "Dov", "Edie", "Finn", "Gwen", "Hugo", "Iris", "Jude", "Kira"),
    *("Lev", "Mina", "Nico", "Opal", "Pim", "Quin", "Rosa", "Sol", "Tess", "Ulla", "Vic", "Wren"),
)
_USUAL_SIZE = 9
_MOST_PHASES = 12
_BRIEF = 3


@dataclass(frozen=True, slots=True)
class Sample:
    title: str
    html: Markup
    private: bool = False


def _names(file: GameFile, settings: Settings, setup: Setup | None) -> list[str]:
    """The listed players, and stand-ins for those who have yet to sign up."""
    lines, place = file.contents.players, f"{file.path}: players"
    if isinstance(lines, str):
        names = [player.name for player in read_players(lines, place)] if lines.strip() else []
    else:
        names = [player.name for player in read_listed(lines, place)]
    sizes = setups.referee_for(setup).table_sizes() if setup else []
    usual = min(sizes, key=lambda size: abs(size - _USUAL_SIZE), default=_USUAL_SIZE)
    size = settings.signups.seats or len(names) or usual
    taken = {name.casefold() for name in (*names, *host_names(file), file.contents.site.username)}
    spare = (f"{name}{n if n > 1 else ''}" for n in count(1) for name in _STAND_INS)
    free = (name for name in spare if name.casefold() not in taken)
    return [*names, *islice(free, max(size - len(names), 0))]


def _unattended(settings: Settings) -> Settings:
    """Less whatever would wait for a person."""
    return replace(
        settings,
        mode="full" if settings.mode == "shadow" else settings.mode,
        signups=replace(settings.signups, seats=0, confirm=False),
        hosting=replace(settings.hosting, approve=False),
    )


def _plan(file: GameFile) -> tuple[Plan, Setup | None]:
    contents = file.contents
    setup = setups.load_setup(contents.setup, file.path.parent) if contents.setup else None
    settings = file.settings(setup.game if setup else {})
    engine = contents.site.engine
    billing = Billing.of(setup) if setup else Billing()
    plan = Plan(
        contents.title or billing.title or "Mafia",
        _unattended(settings),
        Venue(Account(contents.site.username), engine, colour=facts_of(engine).markup == "bbcode"),
        tuple(map(Account, host_names(file))),
        tuple(Entrant((Account(name),)) for name in _names(file, settings, setup)),
        "preview",
        cast=contents.cast,
    )
    if setup is None:
        return plan, None
    return replace(plan, setup=setups.freeze(setup), billing=billing, flavour=setup.flavour), setup


def _posts(sent: list[Outgoing]) -> list[Outgoing]:
    return [each for each in sent if each.kind in (OutgoingKind.POST, OutgoingKind.THREAD)]


def _played(game: MockGame) -> Iterator[tuple[str, Outgoing]]:
    opening = game.take()
    edits = [each for each in opening if "opening" in (each.key, each.post)]
    yield "The opening post", edits[-1]
    for each in opening:
        if (each.key or "").startswith("role:"):
            yield f"Role PM to {each.to[0].name}", each
    yield "The game begins", _posts(opening)[-1]
    for _ in range(_MOST_PHASES):
        phase = game.public.phase
        if phase.by_day:
            game.vote()
            if phase.number == phase.vote_number == 1:
                game.take()
                game.command("tally")
                yield from (("A tally", each) for each in _posts(game.take())[-1:])
        game.give_orders()
        game.take()
        game.end_phase()
        sent = game.take()
        yield from ((f"The end of {phase.title}", each) for each in _posts(sent) if each.ruled_at)
        if phase.number <= 1:
            results = (e for e in sent if e.kind is OutgoingKind.MESSAGE and e.revocable)
            yield from ((f"PM to {each.to[0].name}", each) for each in results)
        if game.public.over:
            return
    game.command("finish")
    yield from (("The last post", each) for each in _posts(game.take()))


def samples(file: GameFile, brief: bool = False) -> list[Sample]:
    """With `brief`, only the first posts of play: a phase's opening, a tally and a writeup."""
    plan, setup = _plan(file)
    templates = file.contents.templates
    overrides = load_overrides(file.beside(templates)) if templates else {}
    markup = facts_of(plan.venue.engine).markup
    referee = setups.referee_for(setup) if setup else None
    try:
        game = MockGame(plan, referee, datetime.now(UTC), markup, overrides)
    except InputError as error:
        raise InputError(f"{file.path}: {error}") from None
    played = _played(game)
    if brief:
        public = (pair for pair in islice(played, 1, None) if not pair[1].to)
        played = islice(public, _BRIEF)
    dialect = dialect_for(game.public, markup)
    shown = [Sample(title, as_html(sent.text, dialect), bool(sent.to)) for title, sent in played]
    return [*(Sample("A fault", as_html(text, dialect), True) for text in game.faults), *shown]


def preview_page(file: GameFile, brief: bool = False) -> str:
    """One HTML page that needs no other file, and runs no script."""
    source = (files("modbot.host.config") / "preview.html").read_text("utf-8")
    page = Environment(autoescape=True).from_string(source)
    return page.render(
        samples=samples(file, brief), brief=brief, name=file.contents.title or file.path.name
    )
