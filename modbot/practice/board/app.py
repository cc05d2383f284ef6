"""The board as a web application, at phpBB's addresses."""

from collections.abc import Callable
from email.utils import format_datetime

from flask import Flask, abort, request
from werkzeug import Response

from modbot.practice.board import guide_pages, mail_pages, member_pages, topic_pages
from modbot.practice.board.forum import Board
from modbot.practice.board.records import BoardRefused
from modbot.practice.board.visit import COOKIE, Visit

View = Callable[[Visit], Response]

POLICY = "default-src 'self'; style-src-attr 'unsafe-inline'"

_MODES: dict[str, View] = {
    "login": member_pages.login,
    "logout": member_pages.logout,
    "enter": member_pages.enter,
}
_SCRIPTS: dict[str, View] = {
    "index": topic_pages.index,
    "viewtopic": topic_pages.viewtopic,
    "news": topic_pages.news,
    "guide": guide_pages.guide,
    "posting": topic_pages.posting,
    "mcp": topic_pages.mcp,
    "memberlist": member_pages.memberlist,
    "ucp": lambda visit: _MODES.get(request.args.get("mode", ""), mail_pages.messages)(visit),
}


def create_app(board: Board) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = app.config["MAX_FORM_MEMORY_SIZE"] = 2_000_000

    @app.route("/", methods=["GET", "POST"])
    @app.route("/<script>.php", methods=["GET", "POST"])
    def page(script: str = "index") -> Response:
        view = _SCRIPTS.get(script) or abort(404)
        with board.guard:
            key, browser = request.cookies.get(COOKIE, ""), request.user_agent.string
            visit = Visit(board, board.sessions.member(key, browser))
            if board.closed:
                visit.inform("The board is closed for maintenance.")
            try:
                return view(visit)
            except BoardRefused as refusal:
                visit.inform(str(refusal))

    @app.after_request
    def stamp(response: Response) -> Response:
        response.headers["Date"] = format_datetime(board.clock.now(), usegmt=True)
        response.headers["Content-Security-Policy"] = POLICY
        return response

    return app
