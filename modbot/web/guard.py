"""Who may use the console: a login token, a signed cookie, and a check on every form."""

import hashlib
import hmac
import os
import re
import secrets
from datetime import timedelta
from pathlib import Path

from flask import Flask, abort, current_app, redirect, request, session, url_for
from flask.sessions import SecureCookieSessionInterface, SessionMixin
from itsdangerous import TimestampSigner
from werkzeug import Response

from modbot.host.config.home import Home
from modbot.web.pages import content_policy, render
from parsers.errors import PlainError

_SHORTEST_TOKEN = 20
_TICKET_SECONDS = 180
_OWN_PAGE = re.compile(r"(/[\w-]+)+")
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


def ticket(token: str) -> str:
    """What logs in for a few minutes in place of the token."""
    return TimestampSigner(token, "ticket").sign("ticket").decode()


def _admits(given: str, token: str) -> bool:
    lately = TimestampSigner(token, "ticket").validate(given, max_age=_TICKET_SECONDS)
    return _same(given, token) or lately


class _Sessions(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure

    def should_set_cookie(self, app: Flask, session: SessionMixin) -> bool:
        """A page's late answer would bring back a cookie that has been changed since."""
        return not is_refresh() and super().should_set_cookie(app, session)


def is_refresh() -> bool:
    """Whether an open page is asking for itself again."""
    return "X-Refresh" in request.headers


def _same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(), expected.encode())


def _login_file() -> Path:
    """A cookie counts only while its file is there, so no copy of it outlasts a logout."""
    home: Home = current_app.config["HOME"]
    return home.logins / hashlib.sha256(session["csrf"].encode()).hexdigest()


def logged_in() -> bool:
    return "csrf" in session and _login_file().exists()


def _check() -> Response | None:
    writing = request.method == "POST"
    if writing and request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none"):
        abort(403, "That form came from another site, so nothing was done.")
    if request.endpoint in _OPEN_TO_ALL:
        return None
    if not logged_in():
        if writing:
            abort(403, "You are not logged in, so nothing was done.")
        wanted = request.path if request.endpoint and request.path != "/" else None
        return redirect(url_for("login", next=wanted))
    if writing and not _same(request.form.get("csrf", ""), session["csrf"]):
        abort(403, "That form is out of date, so nothing was done. Reload its page.")
    return None


def _page_asked_for() -> str:
    wanted = request.args.get("next", "")
    return wanted if _OWN_PAGE.fullmatch(wanted) else url_for("games")


def _harden(response: Response) -> Response:
    policy = {"Content-Security-Policy": f"{content_policy()}; frame-ancestors 'none'"}
    for name, value in (_HEADERS | policy).items():
        response.headers.setdefault(name, value)
    return response


def protect(app: Flask, token: str, home: Home) -> None:
    """Put every page behind the login, but for the public ones. A new token logs everyone out."""
    app.secret_key = hmac.digest(token.encode(), b"sessions", "sha256")
    app.session_interface = _Sessions()
    app.config.update(
        HOME=home,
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
        if not _admits(request.form.get("token", "").strip(), token):
            return Response(render("console/login", refused=True), 403, mimetype="text/html")
        if not logged_in():
            session.clear()
            session["csrf"] = secrets.token_urlsafe()
            home.write(_login_file(), "")
        session.permanent = True
        return redirect(_page_asked_for(), 303)

    @app.post("/logout")
    def logout() -> Response:
        _login_file().unlink(missing_ok=True)
        session.clear()
        return redirect(url_for("login"), 303)
