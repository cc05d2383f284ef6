"""One request to the board: who is asking, and the pieces that every page shares."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any, NoReturn

from flask import Response, abort, request
from jinja2 import Environment, PackageLoader

from modbot.practice.board.forum import Board
from modbot.practice.board.records import BoardRefused, Member

COOKIE = "phpbb3_practice_sid"


def number(name: str) -> int:
    """A field or parameter as a number; 0 if it is none."""
    given = request.values.get(name, "")
    return int(given) if given.isascii() and given.isdecimal() and len(given) < 15 else 0


@dataclass(frozen=True, slots=True)
class Pager:
    path: str
    start: int
    size: int
    total: int

    @classmethod
    def at(cls, path: str, start: int, size: int, total: int) -> "Pager":
        """Past the end comes the last page."""
        return cls(path, start if start < total else max(total - 1, 0) // size * size, size, total)

    def cut(self, items: Sequence[Any]) -> Sequence[Any]:
        return items[self.start : self.start + self.size]

    @property
    def page(self) -> int:
        return self.start // self.size + 1

    @property
    def last(self) -> int:
        return max(self.total - 1, 0) // self.size + 1

    @property
    def nearby(self) -> list[int]:
        return sorted({1, self.last, *range(max(self.page - 1, 1), min(self.page + 2, self.last))})

    def link(self, page: int) -> str:
        return f"{self.path}&start={(page - 1) * self.size}"


@dataclass(frozen=True, slots=True)
class Visit:
    board: Board
    viewer: Member | None

    @property
    def member(self) -> Member:
        """Guests get a login form here, with status 200 and no redirect."""
        return self.viewer or abort(self.page("login", title="Log in"))

    def page(self, template: str, status: int = 200, **values: Any) -> Response:
        found = _templates().get_template(f"{template}.html")
        return Response(found.render(visit=self, viewer=self.viewer, **values), status)

    def inform(self, text: str, status: int = 200, onward: str | None = None) -> NoReturn:
        """Successes and refusals share this page; only a success leads `onward`."""
        abort(self.page("information", status, title="Information", text=text, onward=onward))

    def confirm(self, question: str, action: str, fields: Sequence[tuple[str, str]] = ()) -> None:
        """Ask first. Returns only for the request that carries the yes."""
        key = self.board.sessions.token(self.member, 0)[:10]
        if request.form.get("confirm") == "Yes" and request.args.get("confirm_key") == key:
            return
        if "cancel" in request.form:
            self.inform("Nothing was changed.")
        action += f"&confirm_key={key}"
        abort(self.page("confirm", title="Confirm", text=question, action=action, fields=fields))

    @property
    def tokens(self) -> dict[str, object]:
        now = int(self.board.clock.now().timestamp())
        return {"creation_time": now, "form_token": self.board.sessions.token(self.viewer, now)}

    @property
    def unread(self) -> int:
        box = self.board.mailbox(self.member)
        return len(box.waiting) + sum(self.viewer not in m.read_by for m in box.inbox.values())

    def check_form(self) -> None:
        token = request.form.get("form_token", "")
        if not self.board.sessions.accepts(self.viewer, number("creation_time"), token):
            raise BoardRefused("The submitted form was invalid. Send it again.")

    def check_flood(self) -> None:
        """One limit covers posts and private messages, and moderators are not spared."""
        last, pause = self.member.last_wrote, self.board.rules.flood_seconds
        if last and (self.board.clock.now() - last).total_seconds() < pause:
            raise BoardRefused(f"Not so soon after your last message: wait {pause:.0f} seconds.")


@cache
def _templates() -> Environment:
    """Shared between boards, so that a thousand games compile them once."""
    templates = Environment(
        loader=PackageLoader("modbot.practice.board"),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["shown"] = _shown
    return templates


def _shown(time: datetime) -> str:
    half = "pm" if time.hour > 11 else "am"
    return f"{time:%a %b %d, %Y} {time.hour % 12 or 12}:{time:%M} {half}"
