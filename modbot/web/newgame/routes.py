"""The addresses of a new game's pages."""

import threading
from collections import defaultdict
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

from flask import Flask, abort, redirect, request, url_for
from werkzeug import Response

from modbot.clock import Clock
from modbot.host.config.drafts import SETUP_FILE, GameDraft, drafts_in, new_draft
from modbot.host.config.home import Home
from modbot.store import Store
from modbot.web.framing import console_page, record_named
from modbot.web.newgame import (
    builder,
    forum,
    launch,
    pace,
    players,
    rolemaker,
    setups,
    style,
    trial,
)
from modbot.web.newgame.practising import PracticeRoom
from modbot.web.newgame.visit import DraftPage, DraftVisit, Onward, SiteSessions
from parsers.errors import PlainError

STEPS = {
    "forum": "Forum",
    "players": "Players",
    "setup": "Setup",
    "pace": "Pace",
    "style": "Style",
    "preview": "Start",
}
PAGES = {
    "forum": DraftPage("forum", forum.show, forum.take),
    "players": DraftPage("players", players.show, players.take),
    "setup": DraftPage("setup", setups.show, setups.take),
    "build": DraftPage("setup", builder.show, builder.take),
    "seat": DraftPage("setup", builder.show_slot, builder.take_slot),
    "role": DraftPage("setup", rolemaker.show, rolemaker.take),
    "night": DraftPage("setup", trial.show),
    "pace": DraftPage("pace", pace.show, pace.take),
    "rules": DraftPage("pace", pace.show_rules, pace.take_rules),
    "style": DraftPage("style", style.show, style.take),
    "preview": DraftPage("preview", launch.show, launch.take),
    "practice": DraftPage("preview", launch.show_practice, launch.take_practice),
    "rehearse": DraftPage("preview", launch.show_rehearsal),
    "adopt": DraftPage("preview", launch.show_adoption, launch.take_adoption),
}


_FRAMED = {
    "Content-Security-Policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'; "
    "img-src http: https:; frame-ancestors 'self'",
    "X-Frame-Options": "SAMEORIGIN",
}
"""The preview has the host's own markup in it, so it runs nothing and shares no origin."""


def _progress(draft: GameDraft) -> tuple[str, str]:
    try:
        done = draft.notes.done
        return draft.keys.get("title", ""), next(step for step in STEPS if step not in done)
    except (ValueError, PlainError):
        return "A draft that cannot be read", "forum"


def unfinished(home: Home) -> list[tuple[GameDraft, str, str]]:
    """Each draft with its title and its next step."""
    return [(draft, *_progress(draft)) for draft in drafts_in(home)]


def _page_url(name: str, page: str, **query: Any) -> str:
    return url_for("draft", name=name, page=page, **query)


class _NewGames:
    def __init__(self, database: Path, clock: Clock) -> None:
        self._database, self._clock, self._home = database, clock, Home.of(database)
        self._sessions, self.practice = SiteSessions(clock), PracticeRoom()
        self._locks: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)

    def _draft(self, name: str) -> GameDraft:
        """One that has been started or discarded leads to the list of games."""
        found = next((draft for draft in drafts_in(self._home) if draft.id == name), None)
        return found or abort(redirect(url_for("games"), 303))

    def new_game(self) -> Response:
        setups.load_ahead()
        like = None
        if name := request.form.get("like"):
            with Store.visit(self._database) as store:
                like = Path(record_named(store, name).file)
        return redirect(url_for("draft", name=new_draft(self._home, like).id, page="forum"), 303)

    def discard(self, name: str) -> Response:
        self._draft(name).discard()
        return redirect(url_for("games"), 303)

    def setup_file(self, name: str) -> Response:
        path = self._draft(name).path.with_name(SETUP_FILE)
        if not path.is_file():
            abort(404, "This game has no setup of its own.")
        saved = {"Content-Disposition": f"attachment; filename={SETUP_FILE}"}
        return Response(path.read_bytes(), headers=saved, mimetype="application/toml")

    def posts(self, name: str) -> Response:
        draft = self._draft(name)
        try:
            page = style.posts_page(draft, "brief" in request.args)
        except PlainError as error:
            page = f"<p>The posts cannot be shown yet. {escape(str(draft.plain(error)))}</p>"
        return Response(page, headers=_FRAMED, mimetype="text/html")

    def draft(self, name: str, page: str) -> Response | str:
        with self._locks[self._draft(name).id]:
            draft, problem = self._draft(name), None
            visit = DraftVisit(
                *(draft, request.form, request.args, self._database, self._clock),
                *(self._sessions, self.practice),
            )
            try:
                if request.method == "POST" and (onward := PAGES[page].take(visit)):
                    return self._go(name, onward)
            except PlainError as error:
                problem = draft.plain(error)
            facts = PAGES[page].show(visit)
            return console_page(
                f"new/{page}",
                self._clock,
                page_url=partial(_page_url, name),
                draft=draft,
                keys=draft.keys,
                notes=draft.notes,
                steps=STEPS,
                step=PAGES[page].step,
                form=request.form,
                problem=problem,
                **facts,
            )

    def _go(self, name: str, onward: Onward) -> Response:
        if onward.game:
            return redirect(url_for("game", name=onward.game, view="seats"), 303)
        return redirect(_page_url(name, onward.page), 303)


def add_to(app: Flask, database: Path, clock: Clock) -> None:
    pages = _NewGames(database, clock)
    app.extensions["practice"] = pages.practice
    app.add_url_rule("/new", view_func=pages.new_game, methods=["POST"])
    app.add_url_rule("/new/<name>/discard", view_func=pages.discard, methods=["POST"])
    app.add_url_rule(f"/new/<name>/{SETUP_FILE}", view_func=pages.setup_file)
    app.add_url_rule("/new/<name>/posts", view_func=pages.posts)
    rule = f"/new/<name>/<any({', '.join(PAGES)}):page>"
    app.add_url_rule(rule, view_func=pages.draft, methods=["GET", "POST"])
