"""The console's pages. They read the store, and change a game only by asking the bot."""

import gzip
import secrets
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from flask import Flask, abort, redirect, request, session, url_for
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from modbot.clock import Clock
from modbot.game.day.claims import claims_table
from modbot.game.live.commands import COMMANDS
from modbot.game.live.state.secret import Secret
from modbot.host.config.home import Home
from modbot.host.games import load_state
from modbot.host.outbound.commands import destination
from modbot.host.remote import ask
from modbot.store import Store
from modbot.store.commands import Answer
from modbot.store.journal import Delivery, GameRecord
from modbot.web import backstage, forms, guard, overview
from modbot.web.memory import Exchanges, Histories
from modbot.web.pages import game_facts, render
from parsers.errors import PlainError

UNCOVERED_FOR = timedelta(minutes=10)
MOST_BYTES = 200_000
VIEWS = {
    "seats": "Seats",
    "ledger": "Ledger",
    "claims": "Claims",
    "orders": "Orders",
    "log": "Night log",
    "queue": "Queue",
    "outbox": "Outbox",
    "commands": "Commands",
}
_FIXED_FACTS = {
    "views": VIEWS,
    "forms": forms.FORMS,
    "groups": forms.GROUPS,
    "verbs": COMMANDS.values(),
    "claims_table": claims_table,
    "destination": destination,
}
_GAME = f"/games/<name>/<any({', '.join(VIEWS)}):view>"
_NO_GAME = "There is no such game."


def _record(store: Store, name: str) -> GameRecord:
    found = next((record for record in store.journal.games() if record.id == name), None)
    return found or abort(404, _NO_GAME)


def _back(name: str, view: str, **query: Any) -> Response:
    return redirect(url_for("game", name=name, view=view, **query), 303)


def _answer(store: Store, game: str, text: str) -> Answer:
    try:
        return ask(store, game, text, "the console")
    except PlainError as error:
        return Answer(False, str(error))


def _view_facts(
    store: Store, record: GameRecord, secret: Secret, view: str, uncovered: bool
) -> dict[str, Any]:
    """A template is handed no secret while they are covered."""
    match view:
        case "seats" | "orders":
            return {"dossiers": backstage.dossiers(secret) if uncovered else {}}
        case "log":
            return {"logs": secret.logs if uncovered else {}}
        case "queue":
            return {"items": [i for i in secret.queue if uncovered or backstage.is_open_item(i)]}
        case "outbox":
            waiting = overview.unsent(store, record)
            return {"parcels": [p for p in waiting if uncovered or backstage.is_open_parcel(p)]}
        case "commands" if uncovered:
            return {"given": backstage.commands_given(store.journal.events(record.id))}
    return {}


class _Console:
    def __init__(self, database: Path, clock: Clock) -> None:
        self._database, self._clock = database, clock
        self._histories, self._exchanges = Histories(), Exchanges()

    def _page(self, template: str, **facts: Any) -> str:
        return render(
            f"console/{template}",
            url_for=url_for,
            now=self._clock.now(),
            csrf=session["csrf"],
            once=secrets.token_urlsafe(12),
            **facts,
        )

    def _uncovered(self, name: str) -> timedelta:
        """How much longer this browser is shown the game's secrets."""
        game, until = session.get("uncovered", (None, None))
        if game != name:
            return timedelta(0)
        return max(datetime.fromisoformat(until) - self._clock.now(), timedelta(0))

    def games(self) -> str:
        with Store.visit(self._database) as store:
            return self._page(
                "games",
                glances=overview.glances(store),
                problems=overview.general_problems(store, self._clock.now()),
            )

    def game(self, name: str, view: str) -> str:
        with Store.visit(self._database) as store:
            record, uncovered = _record(store, name), self._uncovered(name)
            state = load_state(store, name)[0]
            facts = _view_facts(store, record, state.secret, view, bool(uncovered))
            with self._histories.of(store, name) as history:
                return self._page(
                    view,
                    **game_facts(history, record.thread),
                    **facts,
                    **_FIXED_FACTS,
                    glance=overview.glance(store, record, state, overview.reports_in(store)),
                    problems=overview.general_problems(store, self._clock.now()),
                    view=view,
                    uncovered=uncovered,
                    exchange=self._exchanges.take(request.args.get("answer", "")),
                )

    def cover(self, name: str, view: str) -> Response:
        session.pop("uncovered", None)
        if request.form.get("secrets") == "show":
            session["uncovered"] = name, (self._clock.now() + UNCOVERED_FOR).isoformat()
        return _back(name, view)

    def command(self, name: str, view: str) -> Response | str:
        text = forms.command_in(request.form)
        with Store.visit(self._database) as store:
            public = load_state(store, _record(store, name).id)[0].public
            # A page may lie open for days: what was confirmed for one phase holds for no other.
            if (warnings := forms.warnings_for(text)) and (
                request.form.get("confirmed") != public.phase.key
            ):
                return self._page(
                    "confirm", name=name, view=view, game=public, text=text, warnings=warnings
                )
            form = f"{name} {request.form['once']}"
            key = self._exchanges.give(form, text, lambda: _answer(store, name, text))
        return _back(name, view, answer=key)

    def public(self, name: str) -> Response:
        with Store.visit(self._database) as store:
            record = _record(store, name)
            # The thread never hears a shadow's rulings.
            if record.delivery is Delivery.SHADOW and not guard.logged_in():
                abort(404, _NO_GAME)
            page = self._histories.zipped_page(store, record)
        if request.accept_encodings["gzip"]:
            return Response(page, headers={"Content-Encoding": "gzip"}, mimetype="text/html")
        return Response(gzip.decompress(page), mimetype="text/html")


def _http_error(error: HTTPException) -> tuple[str, int]:
    return render("error", title=error.name, text=error.description), error.code or 500


def _plain_error(error: PlainError) -> tuple[str, int]:
    text = str(error) if guard.logged_in() else "This page cannot be shown now."
    return render("error", title="That did not work", text=text), 400


def create_app(database: Path, token: str, clock: Clock) -> Flask:
    """The console for the games in a database, with their public pages."""
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MOST_BYTES
    guard.protect(app, token, Home.of(database))
    console = _Console(database, clock)
    app.add_url_rule("/", view_func=console.games)
    app.add_url_rule(_GAME, view_func=console.game)
    app.add_url_rule(f"{_GAME}/command", view_func=console.command, methods=["POST"])
    app.add_url_rule(f"{_GAME}/cover", view_func=console.cover, methods=["POST"])
    app.add_url_rule("/public/<name>", view_func=console.public)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(PlainError, _plain_error)
    return app
