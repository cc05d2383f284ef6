"""Logging in and out, and profiles."""

import hmac

from flask import redirect, request
from werkzeug import Response

from modbot.practice.board.records import BoardRefused, Member
from modbot.practice.board.visit import COOKIE, Visit, number


def login(visit: Visit) -> Response:
    if "login" not in request.form:
        return visit.page("login", title="Log in")
    member = visit.board.find(request.form.get("username", ""))
    barred = member is not None and member.failed_logins >= visit.board.rules.login_attempts
    try:
        visit.check_form()
        if barred:
            raise BoardRefused("After so many wrong passwords, this account must pass a CAPTCHA.")
        return _admit(visit, _proven(member), "autologin" in request.form)
    except BoardRefused as refusal:
        return visit.page("login", title="Log in", error=str(refusal), captcha=barred)


def _proven(member: Member | None) -> Member:
    if member is None:
        raise BoardRefused("Nobody here has that name.")
    if not hmac.compare_digest(request.form.get("password", "").encode(), member.password.encode()):
        member.failed_logins += 1
        raise BoardRefused("That password is incorrect.")
    member.failed_logins = 0
    return member


def enter(visit: Visit) -> Response:
    member = visit.board.sessions.invitations.get(request.args.get("key", ""))
    if member is None:
        visit.inform("That invitation is for another game.", 404)
    return _admit(visit, member, remembered=True)


def _admit(visit: Visit, member: Member, remembered: bool) -> Response:
    topics = list(visit.board.topics.values())
    response = redirect(topics[0].path if member.invited and len(topics) == 1 else "index.php")
    key = visit.board.sessions.begin(member, request.user_agent.string, remembered)
    response.set_cookie(COOKIE, key, httponly=True, samesite="Lax")
    return response


def logout(visit: Visit) -> Response:
    visit.board.sessions.end(request.cookies.get(COOKIE, ""))
    return redirect("index.php")


def memberlist(visit: Visit) -> Response:
    shown = visit.board.members.get(number("u")) or visit.board.find(request.args.get("un", ""))
    if shown is None:
        visit.inform("There is no such member.", 404)
    return visit.page("profile", title=shown.name, shown=shown, own=shown is visit.member)
