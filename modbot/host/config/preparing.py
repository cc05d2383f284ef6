"""Checks a new game against its site and plans it, before anything is stored or posted."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

import modbot.game.live.game as live
from modbot import setup as setups
from modbot.game.live.plan import Adoption, Billing, Entrant, Plan, Venue
from modbot.game.live.settings import Settings
from modbot.host.config.gamefile import GameFile
from modbot.host.connection import Connection
from modbot.host.outbound.packing import references_in
from modbot.setup.files import suggestion
from modbot.sites import facts_of
from modbot.sites.extras import KeepsPrivateBoards
from modbot.sites.protocol import Refused, Site, SiteError, ThreadRead
from parsers.errors import InputError
from parsers.markup import own_text
from parsers.places import DISCORD, SUBREDDIT, kind_of, read_place
from parsers.players import Player, read_listed, read_players
from parsers.posts import Account, Post
from parsers.times import read_moment

TEST_WORDS = "This is a test from modbot doctor."


@dataclass(frozen=True, slots=True)
class Opening:
    plan: Plan
    events: Sequence[live.Event]
    history: Sequence[Post]
    """The posts from before the game, which it never sees."""
    thread_cursor: str | None
    inbox_cursor: str


def _players(file: GameFile, key: str, lines: str | Sequence[str]) -> list[Player]:
    if not isinstance(lines, str):
        return read_listed(lines, f"{file.path}: {key}")
    return read_players(lines, f"{file.path}: {key}") if lines.strip() else []


def _check_names(file: GameFile, players: Sequence[Player]) -> None:
    names = [player.name for player in players]
    known = {name.casefold() for name in names}
    for key in ("nicknames", "hydras"):
        for name in getattr(file.contents, key):
            if name.casefold() not in known:
                near = suggestion(name, names)
                raise InputError(f'{file.path}: {key}: "{name}" is not a player.{near}')


def look_up(connection: Connection, names: Sequence[str]) -> dict[str, Account]:
    found = {name: connection.site.find_account(name) for name in dict.fromkeys(names)}
    if unknown := [f'"{name}"' for name, account in found.items() if account is None]:
        raise InputError(
            f"The site has no member called {' or '.join(unknown)}: "
            "correct the spelling in the game file."
        )
    return {name: account for name, account in found.items() if account}


def host_names(file: GameFile) -> tuple[str, ...]:
    return file.contents.hosts or (file.contents.site.username,)


def _seat(file: GameFile, player: Player) -> tuple[list[str], Entrant]:
    """The names of a player's accounts, and the entrant that will have them."""

    def listed(table: str) -> list[str]:
        entries = getattr(file.contents, table).items()
        return [
            x for name, more in entries if name.casefold() == player.name.casefold() for x in more
        ]

    nicknames = (*player.nicknames, *listed("nicknames"))
    return [player.name, *listed("hydras")], Entrant((), nicknames, player.accounts[:-1])


def _venue(file: GameFile, connection: Connection, me: Account) -> Venue:
    limits = connection.site.limits
    return Venue(
        me,
        file.contents.site.engine,
        colour=limits.colour,
        locking=limits.locking,
        group_size=limits.recipients if limits.group_chats else 0,
        new_threads=limits.new_threads,
        pinning=limits.pinning,
        players_write_first=limits.players_write_first,
        merges_posts=facts_of(file.contents.site.engine).merges_posts,
    )


def _adoption(
    file: GameFile, thread: ThreadRead, settings: Settings
) -> tuple[Adoption | None, int]:
    adopt = file.contents.adopt
    if adopt is None:
        return None, len(thread.posts)
    ids = [post.id for post in thread.posts]
    if adopt.first_post not in ids:
        raise InputError(
            f'{file.path}: adopt.first_post: no post has the id "{adopt.first_post}". '
            "`modbot scrape` lists the ids."
        )
    index = ids.index(adopt.first_post)
    began: datetime = thread.posts[index].time or thread.site_time
    try:
        zone = settings.clock.zone
        deadline = read_moment(adopt.deadline, thread.site_time, zone) if adopt.deadline else None
    except InputError as error:
        raise InputError(f"{file.path}: adopt.deadline: {error}") from None
    dead = {name: flip or None for name, flip in adopt.dead.items()}
    taken = Adoption(adopt.phase, adopt.number, began, deadline, ids[index], dead, adopt.spent)
    return taken, index


def _check_board(file: GameFile, site: Site, place: str, players: Sequence[Account]) -> None:
    if not isinstance(site, KeepsPrivateBoards):
        raise Refused(
            "The bot can keep a subreddit only where it logs in to Reddit. Put the address under"
            " [chats.links], and admit the members yourself."
        )
    if [read_place(each) for each in file.settings({}).chats.places.values()].count(place) > 1:
        raise Refused("Two chats cannot share a subreddit.")
    # In a game that is taken over or shadowed, the members are in already.
    site.check_board(place, () if file.contents.adopt or file.mode == "shadow" else players)


def _check_chat(
    file: GameFile, connection: Connection, name: str, place: str, players: Sequence[Account]
) -> None:
    try:
        if kind_of(place := read_place(place)) is DISCORD:
            with connection.discord() as discord:
                if problems := discord.check(DISCORD.id_in(place)):
                    raise Refused(" ".join(problems))
        elif kind_of(place) is SUBREDDIT:
            _check_board(file, connection.site, place, players)
        elif file.contents.site.saved_pages:
            raise Refused("Saved pages are of the game's thread alone. Use [chats.links].")
        else:
            connection.site.read_thread(place)
    except SiteError as error:
        raise InputError(f"The {name} chat cannot be used. {error}") from None


def check_unhosted(opening: Opening, database: Path) -> None:
    """With the wrong database, a bot would deal a second game into the first one's thread."""
    for post in opening.history:
        ours = opening.plan.venue.bot.same_as(post.account) and references_in(own_text(post.html))
        if ours and TEST_WORDS not in own_text(post.html):
            raise InputError(
                f"modbot has hosted a game in this thread, but {database} does not hold it. Give "
                "the right database with --db, take the game over with `modbot adopt`, or start "
                "a new thread."
            )


def prepare(file: GameFile, connection: Connection, seed: str | None = None) -> Opening:
    """Everything that a new game starts from. It only reads, from the site and the host's files."""
    contents, site = file.contents, connection.site
    setup = setups.load_setup(contents.setup, file.path.parent) if contents.setup else None
    settings = file.settings(setup.game if setup else {})
    players = _players(file, "players", contents.players)
    listed = players + _players(file, "reserves", contents.reserves)
    _check_names(file, listed)
    seats = [_seat(file, player) for player in listed]

    connection.me = connection.me or site.login()
    thread = site.read_thread(contents.thread)
    hosts = host_names(file)
    accounts = look_up(connection, [*hosts, *(name for names, _ in seats for name in names)])
    playing = [accounts[name] for names, _ in seats for name in names]
    for name, place in settings.chats.places.items():
        _check_chat(file, connection, name, place, playing)
    inbox = site.read_inbox(None, ())
    connection.saw(inbox.site_time)

    entrants = tuple(
        replace(entrant, accounts=tuple(accounts[name] for name in names))
        for names, entrant in seats
    )
    adoption, earlier = _adoption(file, thread, settings)
    billing = Billing.of(setup) if setup else Billing()
    plan = Plan(
        contents.title or billing.title or "Mafia",
        settings,
        _venue(file, connection, connection.me),
        tuple(accounts[name] for name in hosts),
        entrants[: len(players)],
        seed or secrets.token_hex(16),
        reserves=entrants[len(players) :],
        cast=contents.cast,
        adoption=adoption,
    )
    if setup:
        plan = replace(plan, setup=setups.freeze(setup), billing=billing, flavour=setup.flavour)
    try:
        events = live.start(plan, inbox.site_time, setups.referee_for(setup) if setup else None)
    except InputError as error:
        raise InputError(f"{file.path}: {error}") from None
    cursor = None if adoption else thread.cursor
    return Opening(plan, events, thread.posts[:earlier], cursor, inbox.cursor)
