"""Who may use the console: a login token, a signed cookie, and a check on every form."""

import hmac
import os
import secrets
from datetime import timedelta
from pathlib import Path

from flask import Flask, abort, redirect, request, session, url_for
from flask.sessions import SecureCookieSessionInterface
from werkzeug import Response

from modbot.web.pages import content_policy, render
from parsers.errors import PlainError

_SHORTEST_TOKEN = 20
_OPEN_TO_ALL = ("login", "public")
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "X-Robots-Tag": "noindex",
}


def token_path(database: Path) -> Path:
    return database.with_name(f"{database.name}-token")


def load_token(database: Path) -> str:
    """The token in a private file beside the database, which is written if there is none."""
    path = token_path(database)
    try:
        path.touch(0o600)
        os.chmod(path, 0o600)
        token = path.read_text(encoding="utf-8-sig", errors="replace").strip()
        if not token:
            token = secrets.token_urlsafe(24)
            path.write_text(f"{token}\n", encoding="utf-8")
    except OSError as error:
        raise PlainError(f"Cannot keep the console's token in {path}: {error.strerror}.") from None
    if len(token) < _SHORTEST_TOKEN or not (token.isascii() and token.isprintable()):
        raise PlainError(f"{path} holds no token that is hard to guess. Delete it for a new one.")
    return token


class _Sessions(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure


def _same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(), expected.encode())


def logged_in() -> bool:
    return "csrf" in session


def _check() -> Response | None:
    writing = request.method == "POST"
    if writing and request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none"):
        abort(403, "That form came from another site, so nothing was done.")
    if request.endpoint in _OPEN_TO_ALL:
        return None
    if not logged_in():
        if writing:
            abort(403, "You are not logged in, so nothing was done.")
        return redirect(url_for("login"))
    if writing and not _same(request.form.get("csrf", ""), session["csrf"]):
        abort(403, "That form is out of date, so nothing was done. Reload its page.")
    return None


def _harden(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers["Content-Security-Policy"] = f"{content_policy()}; frame-ancestors 'none'"
    return response


def protect(app: Flask, token: str) -> None:
    """Put every page behind the login, but for the public ones. A new token logs everyone out."""
    app.secret_key = hmac.digest(token.encode(), b"sessions", "sha256")
    app.session_interface = _Sessions()
    app.config.update(
        # Browsers share cookies between ports, and two consoles may run on one computer.
        SESSION_COOKIE_NAME=f"modbot-{hmac.digest(token.encode(), b'name', 'sha256').hex()[:8]}",
        SESSION_COOKIE_SAMESITE="Strict",
        PERMANENT_SESSION_LIFETIME=timedelta(days=14),
    )
    app.before_request(_check)
    app.after_request(_harden)

    @app.route("/login", methods=["GET", "POST"])
    def login() -> Response:
        if request.method != "POST":
            return Response(render("console/login", refused=False), mimetype="text/html")
        if not _same(request.form.get("token", "").strip(), token):
            return Response(render("console/login", refused=True), 403, mimetype="text/html")
        session.setdefault("csrf", secrets.token_urlsafe())
        session.permanent = True
        return redirect(url_for("games"), 303)

    @app.post("/logout")
    def logout() -> Response:
        session.clear()
        return redirect(url_for("login"), 303)
