"""The first step: the thread, the bot's account, and what `doctor` finds there."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from modbot.host.config.credentials import read_secrets, setting_name
from modbot.host.config.doctor import Finding, examine
from modbot.host.config.gamefile import GameFile, checked_address, read_game_file
from modbot.sites import ENGINES, facts_of, guess_engine
from modbot.sites.sources import read_sources
from modbot.store import Store
from modbot.web import logins
from modbot.web.links import publishable
from modbot.web.newgame.visit import DraftVisit, Facts, Onward
from modbot.web.settings_form import pairs_in
from parsers.errors import InputError, PlainError

_VITAL = ("Login", "Thread", "Game")
_TRIAL_GAME: dict[str, Any] = {
    **dict.fromkeys(("setup", "players", "reserves", "chats")),
    "mode": "tally",
    "signups": {"seats": 9},
    "votes": {"lynch": None},
}
"""The site is tried before there are players or a setup."""


def _stored(visit: DraftVisit, file: GameFile) -> dict[str, str]:
    """What the console, or any of the bot's games, has for this very account."""
    if (own := visit.draft.home.secrets_of(file.account)).exists():
        return read_secrets(own)
    with Store.visit(visit.database) as store:
        records = [record for record in store.journal.games() if record.account == file.account]
    for record in reversed(records):
        with suppress(InputError):
            if (earlier := read_game_file(Path(record.file))).account == file.account:
                return dict(earlier.secrets)
    return {}


def show(visit: DraftVisit) -> Facts:
    keys = visit.draft.keys
    site = keys.get("site", {})
    engine = visit.form.get("engine") or site.get("engine", "")
    known = "thread" in keys and "username" in site and "engine" in site
    return {
        "site": site,
        "engine": engine,
        "engines": {name: facts_of(name).title for name in ENGINES},
        "credentials": facts_of(engine).credentials,
        "extras": logins.EXTRAS,
        "stored": known and bool(_stored(visit, visit.draft.file())),
        "changing": visit.query.get("change") or visit.form.get("changing") or visit.action,
    }


def _engine_at(visit: DraftVisit, thread: str) -> str | None:
    """By its address, or else by the page that it shows a guest."""
    with suppress(PlainError):
        engine = guess_engine(thread) or read_sources([thread], clock=visit.clock).engine
        return engine if engine in ENGINES else None
    return None


def _take_address(visit: DraftVisit) -> None:
    draft = visit.draft
    try:
        address = checked_address(visit.line("thread"))
    except (InputError, ValueError):
        raise InputError(
            "Copy the thread's whole address from your browser, with its https://"
        ) from None
    thread = publishable(address) or address
    with Store.visit(visit.database) as store:
        if any(record.thread == thread for record in store.journal.games()):
            raise InputError("That thread has a game already. Start a new thread for this one.")
    draft.change({"title": visit.line("title") or None})
    if thread != draft.keys.get("thread"):
        engine = {"engine": guessed} if (guessed := _engine_at(visit, thread)) else {}
        draft.change({"thread": thread, "site": {**engine, "secrets": None}})
        _forget_site(visit)


def _forget_site(visit: DraftVisit, findings: tuple[Finding, ...] = ()) -> None:
    visit.draft.note(replace(visit.draft.notes, findings=findings, members={}))
    visit.draft.mark("forum", False)


def _options(visit: DraftVisit) -> dict[str, str | None]:
    old = visit.draft.keys.get("site", {}).get("options", ())
    given = pairs_in(visit.text("options"), "The site's options")
    return dict.fromkeys(old) | {setting_name(name): value for name, value in given.items()}


def _log_in(visit: DraftVisit) -> None:
    draft, engine = visit.draft, visit.line("engine")
    if not (engine and visit.line("username")):
        raise InputError("Choose the forum's software, and give the bot's account name.")
    site = {"engine": engine, "username": visit.line("username"), "options": _options(visit)}
    hosts = logins.names_in(visit.text("hosts"))
    relay = "relay" in visit.form
    # Reddit shows a guest's program nothing.
    saving = relay and ("saved_pages" in visit.form or engine == "reddit")
    pages = str(draft.home.folder(draft.home.root / "pages" / draft.id)) if saving else None
    by_hand = {"relay": relay or None, "saved_pages": pages, "secrets": None}
    draft.change({"hosts": hosts or None, "site": {**site, **by_hand}})
    _forget_site(visit)
    file = draft.file(_TRIAL_GAME)
    secrets = {} if relay else _stored(visit, file) | logins.secrets_in(visit.form, engine)
    if not (relay or secrets):
        raise InputError("Give the account's password.")
    file = replace(file, secrets=secrets)
    with visit.sessions.of(file) as connection:
        findings = list(examine(file, connection, "post" in visit.form))
    told = [each for each in findings if each.check != "Game" or not each.ok]
    _forget_site(visit, tuple(replace(each, text=_told(visit, each, secrets)) for each in told))
    # Only secrets that work are kept, as the account's running games share the file.
    if findings[0].ok and not relay:
        path = draft.home.secrets_of(file.account)
        draft.home.keep_secrets(path, secrets)
        draft.change(
            {"site": {"secrets": Path(os.path.relpath(path, draft.path.parent)).as_posix()}}
        )
    draft.mark("forum", all(each.ok for each in findings if each.check in _VITAL))


def _told(visit: DraftVisit, finding: Finding, secrets: dict[str, str]) -> str:
    text = str(visit.draft.plain(InputError(finding.text)))
    return logins.told(text, {} if finding.ok else secrets)


def take(visit: DraftVisit) -> Onward | None:
    if visit.action == "address":
        _take_address(visit)
    elif visit.action == "login" and "thread" in visit.draft.keys:
        _log_in(visit)
    else:
        return None
    return Onward("forum")
