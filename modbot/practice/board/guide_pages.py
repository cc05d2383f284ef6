"""The strip that guides a person through a practice game."""

from flask import abort, jsonify, request
from werkzeug import Response

from modbot.practice.board.visit import Visit


def guide(visit: Visit) -> Response:
    """A POST presses its button."""
    board, shown = visit.board, visit.board.guide
    if shown is None or not visit.member.invited:
        abort(404)
    if request.method == "POST":
        visit.check_form()
        board.pressed.set()
    return jsonify(
        headline=shown.headline,
        advice=shown.advice,
        button=shown.button,
        pressed=board.pressed.is_set(),
        writes_to_host=shown.writes_to_host,
        left=shown.deadline and (shown.deadline - board.clock.now()).total_seconds(),
        unread=visit.unread,
    )
