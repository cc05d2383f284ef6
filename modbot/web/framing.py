"""What every page behind the login has."""

import secrets
from typing import Any

from flask import abort, session, url_for

from modbot.clock import Clock
from modbot.store import Store
from modbot.store.journal import GameRecord
from modbot.web.pages import render

NO_SUCH_GAME = "There is no such game."


def console_page(template: str, clock: Clock, /, **facts: Any) -> str:
    once = secrets.token_urlsafe(12)
    return render(
        template, url_for=url_for, now=clock.now(), csrf=session["csrf"], once=once, **facts
    )


def record_named(store: Store, name: str) -> GameRecord:
    found = next((record for record in store.journal.games() if record.id == name), None)
    return found or abort(404, NO_SUCH_GAME)
