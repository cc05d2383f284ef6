"""The console's server, on threads of its own beside the bot."""

import ipaddress
import logging
import socket
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from waitress import wasyncore
from waitress.server import create_server

from modbot.clock import Clock
from modbot.web.console import MOST_BYTES, create_app
from modbot.web.guard import load_token, ticket, token_path
from parsers.errors import InputError, PlainError

log = logging.getLogger(__name__)

LOOPBACK = "127.0.0.1"
PORT = 8642


def read_address(text: str) -> tuple[str, int]:
    """`8000`, `0.0.0.0` or `[::1]:8000`."""
    with suppress(ValueError):
        parts = urlsplit(f"//:{text}" if text.isdecimal() else f"//{text}")
        if parts.netloc and not (parts.path or parts.username):
            return parts.hostname or LOOPBACK, PORT if parts.port is None else parts.port
    raise InputError(f'"{text}" is no address for the console. Write it like {LOOPBACK}:{PORT}.')


def _listen(address: str | None) -> socket.socket:
    """A second bot on one computer must not fail for want of the usual port."""
    if address is None:
        with suppress(OSError):
            return socket.create_server((LOOPBACK, PORT))
    host, port = (LOOPBACK, 0) if address is None else read_address(address)
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        raise PlainError(
            f"The console cannot listen: {error.strerror}. "
            "Give another address with --console, or use --no-console."
        ) from None


def _announce(listener: socket.socket, database: Path, token: str) -> str:
    host, port = listener.getsockname()[:2]
    bound = ipaddress.ip_address(host)
    shown = "localhost" if bound.is_unspecified else f"[{host}]" if bound.version == 6 else host
    url = f"http://{shown}:{port}/"
    log.info("The console is at %s and its token is in %s", url, token_path(database))
    if not bound.is_loopback:
        log.warning("Other computers can reach the console, and its traffic is not encrypted.")
    # Output that is not a terminal is somebody's log.
    if sys.stdout.isatty():
        print(f"Open the console: {url}login#{quote(token)}", flush=True)
    return url


def _address_path(database: Path) -> Path:
    return database.with_name(f"{database.name}-address")


def running_at(database: Path) -> str | None:
    """The address of the console that the running bot serves, if it serves one."""
    path = _address_path(database)
    return path.read_text(encoding="utf-8") if path.is_file() else None


def open_browser(url: str, database: Path) -> None:
    """Other users can see a program's arguments, so the browser is not given the token itself."""
    link = f"{url}login#{quote(ticket(load_token(database)))}"
    # A browser that runs in the terminal would not return.
    threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()


@contextmanager
def console(database: Path, clock: Clock, address: str | None = None) -> Iterator[str]:
    """Serve the console, by default to this computer alone, and give its URL."""
    token = load_token(database)
    listener = _listen(address)
    channels: dict[int, Any] = {}
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    app = create_app(database, token, clock)
    server: Any = create_server(
        app,
        channels,
        sockets=[listener],
        ident="modbot",
        threads=8,
        max_request_body_size=2 * MOST_BYTES,
        asyncore_use_poll=True,
        trusted_proxy=LOOPBACK,
        trusted_proxy_headers="x-forwarded-proto",
    )
    thread = threading.Thread(target=server.run, name="console", daemon=True)
    thread.start()
    try:
        url = _announce(listener, database, token)
        _address_path(database).write_text(url, encoding="utf-8")
        yield url
    finally:
        _address_path(database).unlink(missing_ok=True)
        server.task_dispatcher.shutdown()
        app.extensions["practice"].close()
        # The sockets belong to the server's thread, which ends when it has closed them.
        server.trigger.pull_trigger(lambda: wasyncore.close_all(channels))
        thread.join(5)
