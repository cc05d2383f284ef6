"""The last step: see the posts, try the game out, and start it or take one over."""

import hashlib
import shutil
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import urlsplit

from modbot.host import counting, rehearsal
from modbot.host.admission import Handover, hand_over
from modbot.host.config import adoption
from modbot.host.config.gamefile import checked_address
from modbot.host.remote import find_game
from modbot.setup import referee_for
from modbot.sites.post_ids import post_id_in
from modbot.sites.sources import read_sources
from modbot.store import Store
from modbot.web.exchanges import BY
from modbot.web.newgame.setups import check_size
from modbot.web.newgame.visit import DraftVisit, Facts, Onward
from modbot.web.offers import offers_in
from parsers.errors import InputError, PlainError
from parsers.players import read_listed, read_players
from parsers.posts import Post

_NEEDED = {
    "forum": "The bot has yet to log in to your forum.",
    "players": "The players are not settled.",
    "setup": "No setup is chosen.",
    "pace": "No pace is chosen.",
}


def _obstacles(visit: DraftVisit) -> Iterator[tuple[str, str]]:
    """What keeps the game from starting, each with the step that mends it."""
    done = visit.draft.notes.done
    yield from ((step, why) for step, why in _NEEDED.items() if step not in done)
    try:
        if setup := visit.draft.setup():
            check_size(referee_for(setup), visit.seats)
    except InputError as error:
        yield "setup", str(error)


def show(visit: DraftVisit) -> Facts:
    return {
        "obstacles": list(_obstacles(visit)),
        "setup": visit.draft.setup(),
        "settings": visit.draft.settings(),
        "seats": visit.seats,
    }


def _start(visit: DraftVisit, changes: Mapping[str, Any]) -> Onward:
    for _, why in _obstacles(visit):
        raise InputError(why)
    path = visit.draft.copy_out(changes)
    with Store.visit(visit.database) as store:
        try:
            answer = hand_over(store, Handover(path, "adopt" in changes), BY)
            if not answer.ok:
                raise InputError(answer.text.replace(f"{path}: ", ""))
        except PlainError:
            shutil.rmtree(path.parent)
            raise
        if not answer.final:
            raise InputError(f"{answer.text} It will appear among your games if all is well.")
        visit.draft.discard()
        return Onward(game=find_game(store, str(path)).id)


def take(visit: DraftVisit) -> Onward:
    return _start(visit, {})


def show_practice(visit: DraftVisit) -> Facts:
    game = visit.practice.game
    return {"practice": game if game and game.draft == visit.draft.id else None}


def take_practice(visit: DraftVisit) -> Onward:
    if visit.action == "stop":
        visit.practice.close()
        return Onward("preview")
    if (setup := visit.draft.setup()) is None:
        raise InputError("Scripted players need a setup. Choose one first.")
    check_size(referee_for(setup), visit.seats)
    visit.practice.open(visit.draft, visit.seats, seated=visit.action == "play")
    return Onward("practice")


def _old_posts(visit: DraftVisit) -> tuple[str | None, Sequence[Post]]:
    """A thread on the game's own site is read as the bot, so it may be for members only."""
    try:
        address = checked_address(visit.line("thread"))
    except (InputError, ValueError):
        raise InputError("Copy the old thread's whole address, with its https://") from None
    file = visit.draft.file()
    if file.secrets and urlsplit(address)[:2] == urlsplit(file.contents.thread)[:2]:
        with visit.sessions.of(file) as connection:
            connection.me = connection.me or connection.site.login()
            return file.contents.site.engine, connection.site.read_thread(address).posts
    engine, posts = read_sources([address], clock=visit.clock)
    return engine, posts


def show_rehearsal(visit: DraftVisit) -> Facts:
    facts: Facts = {"result": None, "fault": None, "recipients": rehearsal.Recipient}
    if visit.form:
        try:
            players = read_players(visit.text("players"), "Players")
            engine, posts = _old_posts(visit)
            first, last = (
                post_id_in(engine, text) if "/" in (text := visit.line(end)) else text or None
                for end in ("first", "last")
            )
            day = counting.posts_between(posts, first, last)
            facts["result"] = rehearsal.rehearse_day(day, players, visit.draft.settings())
        except PlainError as error:
            facts["fault"] = (
                str(error).replace("--from", "First post").replace("--until", "Last post")
            )
    return facts


def _names(visit: DraftVisit) -> list[str]:
    return [each.name for each in read_listed(visit.draft.keys.get("players", ()), "Players")]


def _spent(written: str) -> dict[str, int]:
    uses = [part.strip().rpartition(" ") for part in written.split(",")]
    if not all(ability and times.isdecimal() for ability, _, times in uses):
        raise InputError(f'Write the uses so far like "shoot 1, protect 2", not "{written}".')
    return {ability: int(times) for ability, _, times in uses}


def _adopted(visit: DraftVisit) -> dict[str, Any]:
    """The game file's keys for a game that is under way."""
    seats = list(enumerate(_names(visit)))

    def given(field: str) -> dict[str, str]:
        return {name: text for n, name in seats if (text := visit.line(f"{field}-{n}"))}

    roles = given("role")
    engine = visit.draft.file().contents.site.engine
    return {
        "cast": roles if "setup" in visit.draft.keys else None,
        "adopt": {
            "phase": visit.line("phase"),
            "number": visit.number("number", "The phase's number"),
            "first_post": post_id_in(engine, visit.line("first")),
            "deadline": visit.line("deadline") or None,
            "dead": {name: given("flip").get(name, "") for name in given("dead")},
            "spent": {name: _spent(text) for name, text in given("spent").items()},
        },
    }


def _answers(visit: DraftVisit) -> str:
    given = [item for item in visit.form.items() if item[0] not in ("csrf", "do", "seen")]
    return hashlib.sha256(repr(sorted(given)).encode()).hexdigest()


def show_adoption(visit: DraftVisit) -> Facts:
    facts: Facts = {"standing": None, "fault": None, "obstacles": list(_obstacles(visit))}
    if visit.form and not facts["obstacles"]:
        try:
            file = visit.draft.file(_adopted(visit))
            facts["standing"] = adoption.foresee(file, visit.clock, visit.draft.home.scratch())
        except PlainError as error:
            facts["fault"] = visit.draft.plain(error)
    setup = visit.draft.setup()
    offers = offers_in(referee_for(setup).library) if setup else []
    return facts | {"names": _names(visit), "offers": offers, "seen": _answers(visit)}


def take_adoption(visit: DraftVisit) -> Onward | None:
    """Only for the answers whose outcome the host has seen."""
    agreed = visit.action == "adopt" and visit.form.get("seen") == _answers(visit)
    return _start(visit, _adopted(visit)) if agreed else None
