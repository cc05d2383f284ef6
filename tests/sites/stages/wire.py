"""Puts a fake site behind `responses`, with the clock's Date header and faults on demand."""

import json
import re
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from email.utils import format_datetime
from http.cookies import SimpleCookie
from urllib.parse import parse_qsl, urlsplit

import responses
from werkzeug.datastructures import MultiDict

METHODS = ("GET", "POST", "PUT")
_mocks = []


class Answer(Exception):
    """Returned or raised by a handler. A body that is not text goes as JSON."""

    def __init__(self, body="", status=200, headers=()):
        self.body, self.status, self.headers = body, status, dict(headers)


class Call:
    def __init__(self, request):
        self.method, self.url, self.headers = request.method, request.url, request.headers
        parts = urlsplit(request.url)
        self.path, self.query_string = parts.path, parts.query
        body = request.body or ""
        body = body.decode() if isinstance(body, bytes) else body
        is_json = "json" in self.headers.get("Content-Type", "")
        self.json = json.loads(body) if is_json else None
        self.query = MultiDict(parse_qsl(parts.query, keep_blank_values=True))
        self.form = MultiDict([] if is_json else parse_qsl(body, keep_blank_values=True))
        jar = SimpleCookie(self.headers.get("Cookie", ""))
        self.cookies = {name: morsel.value for name, morsel in jar.items()}


def route(method, pattern):
    """Mark a method as the handler of these paths. The pattern's groups are its arguments."""

    def mark(handler):
        handler.route = (method, re.compile(pattern))
        return handler

    return mark


def dispatch(fake, call, path, otherwise):
    for name in dir(type(fake)):
        method, pattern = getattr(getattr(type(fake), name), "route", (None, None))
        if method == call.method and (found := pattern.fullmatch(path)):
            try:
                answer = getattr(fake, name)(call, *found.groups())
            except Answer as raised:
                return raised
            return answer if isinstance(answer, Answer) else Answer(answer)
    return otherwise


@dataclass
class Wire:
    handle: object
    clock: object
    calls: list = field(default_factory=list)
    faults: list = field(default_factory=list)

    def fail(self, method, where, outcome, *, landed=False):
        """The next such request gets `outcome`, an `Answer` or an error, instead of its own."""
        self.faults.append((method, where, outcome, landed))

    def count(self, method, where):
        return sum(call.method == method and where in call.url for call in self.calls)

    def __call__(self, request):
        call = Call(request)
        self.calls.append(call)
        answer = self._answer(call)
        if not isinstance(answer, Answer):
            raise answer
        text = isinstance(answer.body, str)
        headers = {
            "Date": format_datetime(self.clock.now(), usegmt=True),
            "Content-Type": "text/html; charset=utf-8" if text else "application/json",
        }
        body = answer.body if text else json.dumps(answer.body)
        return answer.status, headers | answer.headers, body.encode()

    def _answer(self, call):
        for fault in self.faults:
            method, where, outcome, landed = fault
            if call.method == method and where in call.url:
                self.faults.remove(fault)
                if landed:
                    self.handle(call)
                return outcome
        try:
            return self.handle(call)
        except Answer as raised:
            return raised


@contextmanager
def serving(url, handle, clock):
    """Fakes that run at once share one mock, since a second would hide the first."""
    with ExitStack() as stack:
        if not _mocks:
            mock = responses.RequestsMock(assert_all_requests_are_fired=False)
            _mocks.append(stack.enter_context(mock))
            stack.callback(_mocks.clear)
        wire, addresses = Wire(handle, clock), re.compile(re.escape(url) + ".*")
        for method in METHODS:
            served = responses.CallbackResponse(method, addresses, wire, content_type=None)
            stack.callback(_mocks[0].remove, _mocks[0].add(served))
        yield wire


class Quota:
    """At most `most` uses in any `seconds`."""

    def __init__(self, clock, most, seconds):
        self.clock, self.most, self.seconds, self.uses = clock, most, seconds, []

    def take(self):
        """Zero if that counted as a use, and otherwise the seconds to wait."""
        now = self.clock.now().timestamp()
        self.uses = [use for use in self.uses if now - use < self.seconds]
        if len(self.uses) >= self.most:
            return int(self.uses[0] + self.seconds - now) or 1
        self.uses.append(now)
        return 0
