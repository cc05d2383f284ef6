"""The console's pages. They read the store, and change a game only by asking the bot."""

import gzip
import threading
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from flask import Flask, abort, redirect, request, session, url_for
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from modbot.clock import Clock
from modbot.game.day.claims import claims_table
from modbot.game.live.commands import COMMANDS
from modbot.game.live.state import State
from modbot.host.config.home import Home
from modbot.host.games import load_state
from modbot.host.outbound.commands import destination
from modbot.store import Store
from modbot.store.journal import Delivery, GameRecord
from modbot.web import backstage, changing, exchanges, forms, guard, overview, settings_form
from modbot.web.confirming import confirmation_for
from modbot.web.framing import NO_SUCH_GAME, console_page, record_named
from modbot.web.memory import Histories
from modbot.web.newgame import routes
from modbot.web.pages import game_facts, render
from modbot.web.uploads import upload_in
from parsers.errors import PlainError

UNCOVERED_FOR = timedelta(minutes=10)
MOST_BYTES = 1_100_000
"""Room for the largest sheet that the command line takes."""
VIEWS = {
    "seats": "Seats",
    "ledger": "Ledger",
    "claims": "Claims",
    "orders": "Orders",
    "log": "Night log",
    "queue": "Queue",
    "outbox": "Outbox",
    "commands": "Commands",
    "settings": "Settings",
}
_FIXED_FACTS = {
    "views": VIEWS,
    "forms": forms.FORMS,
    "groups": forms.GROUPS,
    "verbs": COMMANDS.values(),
    "claims_table": claims_table,
    "destination": destination,
    "is_open_parcel": backstage.is_open_parcel,
}
_GAME = f"/games/<name>/<any({', '.join(VIEWS)}):view>"
_SENT_SHOWN = 60


def _back(name: str, view: str, **query: Any) -> Response:
    return redirect(url_for("game", name=name, view=view, **query), 303)


def _outbox_facts(store: Store, record: GameRecord, uncovered: bool) -> dict[str, Any]:
    lists = {
        "parcels": overview.unsent(store, record),
        "sent": store.outbox.last_sent(record.id, _SENT_SHOWN),
    }
    return {
        name: [each for each in parcels if uncovered or backstage.is_open_parcel(each)]
        for name, parcels in lists.items()
    }


class _Console:
    def __init__(self, database: Path, clock: Clock) -> None:
        self._database, self._clock, self._home = database, clock, Home.of(database)
        self._histories, self._exchanges = Histories(), exchanges.Exchanges()
        self._changing = threading.Lock()

    def _page(self, template: str, **facts: Any) -> str:
        return console_page(f"console/{template}", self._clock, **facts)

    def _left(self, since: datetime) -> float:
        """For how many more seconds a secret may be shown."""
        return max((since + UNCOVERED_FOR - self._clock.now()).total_seconds(), 0)

    def _uncovered(self, name: str) -> float:
        game, since = session.get("shown", (None, None))
        return self._left(datetime.fromisoformat(since)) if game == name else 0

    def games(self) -> str:
        with Store.visit(self._database) as store:
            return self._page(
                "games",
                glances=overview.glances(store),
                records=store.journal.games(),
                drafts=routes.unfinished(self._home),
                steps=routes.STEPS,
                problems=overview.general_problems(store, self._clock.now()),
            )

    def archive(self) -> str:
        with Store.visit(self._database) as store:
            return self._page("archive", glances=overview.archived(store))

    def _view_facts(
        self, store: Store, record: GameRecord, state: State, view: str, uncovered: bool
    ) -> dict[str, Any]:
        """A template is handed no secret while they are covered."""
        secret = state.secret
        match view:
            case "seats" | "orders":
                return {"dossiers": backstage.dossiers(secret) if uncovered else {}}
            case "ledger" if uncovered:
                return {"ballots": secret.ballots.get(state.public.opened_by, ())}
            case "log":
                return {"logs": secret.logs if uncovered else {}}
            case "queue":
                harmless = [item for item in secret.queue if backstage.is_open_item(item)]
                return {"items": secret.queue if uncovered else harmless, "open_items": harmless}
            case "outbox":
                return _outbox_facts(store, record, uncovered)
            case "commands" if uncovered:
                given = backstage.commands_given(store.journal.events(record.id))
                return {"given": given, "offers": backstage.offers(secret)}
            case "settings":
                sections = settings_form.sections(state.public.settings, request.form, begun=True)
                return {"sections": sections, **changing.account_facts(self._home, record)}
        return {}

    def _answer_facts(self, store: Store, name: str) -> dict[str, Any]:
        """What a command has told is shown on one page, and not for long. A refusal stays one."""
        key = request.args.get("answer", "")
        exchange = self._exchanges.find(key, name, loading=not guard.is_refresh())
        if exchange is None:
            return {"lines": []}
        lines = exchanges.lines_of(store, exchange)
        return {
            "lines": lines,
            "readable": self._left(exchange.at),
            "reloaded": exchange.loads > 1,
            "left_to_do": exchanges.left_to_do(exchange.command, lines),
        }

    def game(self, name: str, view: str, problem: PlainError | None = None) -> str:
        with Store.visit(self._database) as store:
            record, uncovered = record_named(store, name), self._uncovered(name)
            state = load_state(store, name)[0]
            facts = self._view_facts(store, record, state, view, bool(uncovered))
            with self._histories.of(store, name) as history:
                return self._page(
                    view,
                    **game_facts(history, record.thread),
                    **facts,
                    **self._answer_facts(store, name),
                    **_FIXED_FACTS,
                    glance=overview.glance(store, record, state, overview.reports_in(store)),
                    problems=overview.general_problems(store, self._clock.now()),
                    view=view,
                    uncovered=uncovered,
                    problem=problem,
                    submitted=request.form,
                    saved="saved" in request.args,
                )

    def cover(self, name: str, view: str) -> Response:
        session.pop("shown", None)
        if request.form.get("secrets") == "show":
            session["shown"] = name, self._clock.now().isoformat()
        return _back(name, view)

    def command(self, name: str, view: str) -> Response | str:
        text = forms.command_in(request.form)
        with Store.visit(self._database) as store:
            state = load_state(store, record_named(store, name).id)[0]
            # A page may lie open for days: what was confirmed for one phase holds for no other.
            if request.form.get("confirmed") != state.public.phase.key and (
                asked := confirmation_for(state, text, self._clock.now())
            ):
                wanted = "reveal" in request.form or state.secret.setup is None
                readable = UNCOVERED_FOR.total_seconds() if wanted else self._uncovered(name)
                facts = {"name": name, "view": view, "game": state.public}
                return self._page("confirm", **facts, asked=asked, readable=readable)
            key = self._exchanges.give(store, name, request.form["once"], text, self._clock.now())
        return _back(name, view, answer=key)

    def import_sheet(self, name: str) -> Response:
        now = self._clock.now()
        text, once = upload_in(request, now).command, request.form["once"]
        with Store.visit(self._database) as store:
            record_named(store, name)
            key = self._exchanges.give(store, name, once, text, now, shown=exchanges.SHEET)
        return _back(name, "outbox", answer=key)

    def change(self, name: str) -> Response | str:
        try:
            with self._changing, Store.visit(self._database) as store:
                changing.change(store, self._home, record_named(store, name), request.form)
        except PlainError as error:
            return self.game(name, "settings", error)
        return _back(name, "settings", saved=1)

    def public(self, name: str) -> Response:
        with Store.visit(self._database) as store:
            record = record_named(store, name)
            # The thread never hears a shadow's rulings.
            if record.delivery is Delivery.SHADOW and not guard.logged_in():
                abort(404, NO_SUCH_GAME)
            page = self._histories.zipped_page(store, record)
        if request.accept_encodings["gzip"]:
            response = Response(page, headers={"Content-Encoding": "gzip"}, mimetype="text/html")
        else:
            response = Response(gzip.decompress(page), mimetype="text/html")
        response.add_etag()
        return response.make_conditional(request)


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
    app.add_url_rule("/archive", view_func=console.archive)
    app.add_url_rule(_GAME, view_func=console.game)
    app.add_url_rule(f"{_GAME}/command", view_func=console.command, methods=["POST"])
    app.add_url_rule(f"{_GAME}/cover", view_func=console.cover, methods=["POST"])
    app.add_url_rule("/games/<name>/settings", view_func=console.change, methods=["POST"])
    app.add_url_rule("/games/<name>/sheet", view_func=console.import_sheet, methods=["POST"])
    app.add_url_rule("/public/<name>", view_func=console.public)
    routes.add_to(app, database, clock)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(PlainError, _plain_error)
    return app
