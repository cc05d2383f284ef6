"""The second step: a pasted list, or sign-ups. Each name is looked up on the site."""

from collections.abc import Sequence
from dataclasses import replace

from modbot.game.live.flow.opening import FEWEST_PLAYERS, MOST_PLAYERS
from modbot.host.config.preparing import host_names
from modbot.web.newgame.visit import DraftVisit, Facts, Onward
from parsers.errors import InputError
from parsers.names import account_key
from parsers.players import Player, read_players


def show(visit: DraftVisit) -> Facts:
    members = visit.draft.notes.members
    return {
        "signups": visit.draft.keys.get("signups", {}).get("seats", ""),
        "missing": [name for name, found in members.items() if not found],
    }


def _pasted(visit: DraftVisit, name: str, source: str) -> list[Player]:
    return read_players(visit.text(name), source) if visit.text(name) else []


def _line(player: Player) -> str:
    return " | ".join(filter(None, [" > ".join(player.accounts), ", ".join(player.nicknames)]))


def _check(
    visit: DraftVisit, players: Sequence[Player], reserves: Sequence[Player], seats: int
) -> None:
    size = seats or len(players)
    if not FEWEST_PLAYERS <= size <= MOST_PLAYERS:
        raise InputError(f"A game needs {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {size}.")
    if len(players) > size:
        raise InputError(f"{len(players)} players are listed for {size} seats.")
    file = visit.draft.file()
    staff = {account_key(name) for name in (*host_names(file), file.contents.site.username)}
    playing = {account_key(player.name) for player in players}
    for player in (*players, *reserves):
        if account_key(player.name) in staff and "forum" in visit.draft.notes.done:
            raise InputError(f"{player.name} hosts this game, and so cannot play in it.")
    for player in reserves:
        if account_key(player.name) in playing:
            raise InputError(f"{player.name} is both a player and a reserve.")


def _look_up(visit: DraftVisit, names: Sequence[str]) -> dict[str, bool]:
    known = {name for name, found in visit.draft.notes.members.items() if found}
    with visit.sessions.of(visit.draft.file()) as connection:
        connection.me = connection.me or connection.site.login()
        return {name: name in known or bool(connection.site.find_account(name)) for name in names}


def take(visit: DraftVisit) -> Onward:
    draft = visit.draft
    players, reserves = _pasted(visit, "players", "Players"), _pasted(visit, "reserves", "Reserves")
    seats = visit.number("seats", "The number of seats") if visit.line("how") == "signups" else 0
    _check(visit, players, reserves, seats)
    lists = {"players": [*map(_line, players)] or None, "reserves": [*map(_line, reserves)] or None}
    draft.change(lists | {"signups": {"seats": seats or None}})
    draft.mark("players", False)
    online = "forum" in draft.notes.done
    members = _look_up(visit, [each.name for each in (*players, *reserves)]) if online else {}
    draft.note(replace(draft.notes, members=members))
    draft.mark("players", all(members.values()))
    settled = all(members.values()) and (visit.action == "next" or not members)
    return Onward("setup" if settled else "players")
