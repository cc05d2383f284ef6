"""Two ways to reach a board: over loopback, or inside the process with no socket."""

import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPMessage
from types import SimpleNamespace
from typing import Any
from urllib.parse import unquote, urlsplit
from wsgiref.types import WSGIApplication
from wsgiref.util import setup_testing_defaults

from requests import PreparedRequest, Response
from requests.adapters import BaseAdapter
from waitress import wasyncore
from waitress.server import create_server
from werkzeug.test import run_wsgi_app

from modbot.practice.board.app import create_app
from modbot.practice.board.forum import Board
from modbot.sites.http import mounted
from parsers.errors import PlainError


@contextmanager
def serve(board: Board, port: int = 0) -> Iterator[str]:
    """Serve the board to this computer alone, and give its address. Port 0 is any free one."""
    sockets: dict[int, Any] = {}
    try:
        server: Any = create_server(create_app(board), sockets, host="127.0.0.1", port=port)
    except OSError as error:
        wasyncore.close_all(sockets)
        raise PlainError(f"The practice board cannot use port {port}: {error.strerror}.") from None
    loop = threading.Thread(target=server.run, name="practice board", daemon=True)
    loop.start()
    try:
        yield f"http://127.0.0.1:{server.effective_port}/"
    finally:
        server.task_dispatcher.shutdown()
        # Only the loop's own thread may close its sockets; with none left, it ends.
        server.trigger.pull_trigger(lambda: wasyncore.close_all(sockets))
        loop.join(5)


@contextmanager
def mount(board: Board, url: str = "http://practice.invalid/") -> Iterator[str]:
    """Let this process's adapters reach the board at `url`."""
    with mounted(url, Transport(create_app(board))):
        yield url


class Transport(BaseAdapter):
    """Answers a `requests` session from a WSGI application. Override `send` to add faults."""

    def __init__(self, app: WSGIApplication) -> None:
        super().__init__()
        self._app = app

    def send(self, request: PreparedRequest, *args: Any, **kwargs: Any) -> Response:
        chunks, status, headers = run_wsgi_app(self._app, _environ(request), buffered=True)
        response = Response()
        response.request, response.url = request, request.url or ""
        response.status_code = int(status[:3])
        response.headers.update(headers.items())
        response.raw = io.BytesIO(b"".join(chunks))
        if "Set-Cookie" in headers:
            cookies = HTTPMessage()
            for cookie in headers.getlist("Set-Cookie"):
                cookies["Set-Cookie"] = cookie
            # This is where requests looks for cookies.
            vars(response.raw)["_original_response"] = SimpleNamespace(msg=cookies)
        return response

    def close(self) -> None:
        """There is no connection to close."""


def _environ(request: PreparedRequest) -> dict[str, Any]:
    url = urlsplit(request.url or "")
    body = request.body.encode() if isinstance(request.body, str) else request.body or b""
    environ: dict[str, Any] = {
        "HTTP_" + name.upper().replace("-", "_"): value for name, value in request.headers.items()
    }
    environ |= {
        "REQUEST_METHOD": request.method,
        "HTTP_HOST": url.netloc,
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote(url.path, "latin-1"),
        "QUERY_STRING": url.query,
        "CONTENT_TYPE": request.headers.get("Content-Type", ""),
        "CONTENT_LENGTH": str(len(body)),
        "wsgi.input": io.BytesIO(body),
        "wsgi.url_scheme": url.scheme,
    }
    setup_testing_defaults(environ)
    return environ
