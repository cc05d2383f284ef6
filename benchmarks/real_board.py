"""A long day on a real phpBB, behind a proxy that allows 60 requests a minute.

    python -m benchmarks.real_board

It needs the REAL_PHPBB_ variables of docs/adding-an-engine.md, for a board of your own on this
computer, and REAL_PHPBB_BULK: a command that, given a topic's id, a number and names joined by
commas, adds so many posts by those members.
"""

import os
import shlex
import subprocess
import sys
import threading
import time
from collections import Counter, deque
from contextlib import suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from tests.host.rig import write_game
from tests.sites.stages.phpbb_real import RealPhpBB

LIMIT, PLAYERS, POSTS, CATCHING_UP = 60, 7, 1000, 300


class Proxy(HTTPServer):
    def __init__(self, board: str) -> None:
        super().__init__(("127.0.0.1", 0), Forwarder)
        self.board, self.own = board, f"127.0.0.1:{self.server_port}"
        self.recent: deque[float] = deque()
        self.answers: Counter[str] = Counter()
        self.turn = threading.Lock()
        """A board on SQLite cannot serve a request while posts are being added."""

    def admits(self) -> bool:
        while self.recent and time.monotonic() - self.recent[0] > 60:
            self.recent.popleft()
        if admitted := len(self.recent) < LIMIT:
            self.recent.append(time.monotonic())
        self.answers["served" if admitted else "refused"] += 1
        return admitted


class Forwarder(BaseHTTPRequestHandler):
    server: Proxy

    def forward(self) -> None:
        proxy, sent = self.server, self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, headers, body = 429, [("Retry-After", "60")], b"Too many requests."
        if proxy.admits():
            board = HTTPConnection(proxy.board)
            asked = {**self.headers, "Host": proxy.board, "Accept-Encoding": "identity"}
            with proxy.turn:
                board.request(self.command, self.path, sent, asked)
                answer = board.getresponse()
                status, headers, body = answer.status, answer.getheaders(), answer.read()
        self.send_response_only(status)
        for name, value in headers:
            if name.lower() not in ("content-length", "transfer-encoding"):
                self.send_header(name, value.replace(proxy.board, proxy.own))
        # The bot may have given up while posts were being added.
        with suppress(ConnectionError):
            self.end_headers()
            self.wfile.write(body.replace(proxy.board.encode(), proxy.own.encode()))

    do_GET = do_POST = forward


def await_post(stage: RealPhpBB, words: str, cursor: str | None) -> float:
    """The board's time for the post that holds these words."""
    site = stage._as(stage.players[-1])
    while True:
        read = site.read_thread(stage.thread, cursor)
        for post in read.posts:
            if words in post.html:
                return post.time.timestamp()
        cursor = read.cursor
        time.sleep(5)


def play(stage: RealPhpBB, proxy: Proxy) -> None:
    suspect, *voters = stage.players
    site = stage._as(stage.players[-1])
    bulk = [*shlex.split(os.environ["REAL_PHPBB_BULK"]), site.thread_id(stage.thread)]
    await_post(stage, "Day 1 begins", None)
    with proxy.turn:
        for voter in voters[: PLAYERS // 2]:
            stage.say(voter, "I have my reasons.", f"Vote: {suspect}")
        subprocess.run([*bulk, str(POSTS), ",".join(stage.players)], check=True)
    # The bot meets them all at once, and so runs into the limit.
    time.sleep(CATCHING_UP)
    whole, before = site.read_thread(stage.thread), proxy.answers.copy()
    hammer = stage.say(voters[PLAYERS // 2], "That settles it.", f"Vote: {suspect}")
    hammered = await_post(stage, "That settles it.", whole.cursor)
    closed = await_post(stage, "final count", whole.cursor)
    print(f"{len(whole.posts):,} posts; before the hammer, {dict(before)}")
    print(f"The writeup came {closed - hammered:.0f} s after post {hammer}, the hammer.")
    print(f"From then until it was seen: {dict(proxy.answers - before)}")


if __name__ == "__main__":
    stage = RealPhpBB(range(PLAYERS))
    with Proxy(urlsplit(stage.thread).netloc) as proxy, TemporaryDirectory() as folder:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        thread = stage.thread.replace(proxy.board, proxy.own)
        site = {"url": f"http://{proxy.own}/", "poll": "30s"}
        write_game(Path(folder), stage, site=site, thread=thread, setup="classic")
        command = [sys.executable, "-m", "modbot", "run", "game.toml", "--db", "modbot.db"]
        with subprocess.Popen([*command, "--no-console"], cwd=folder) as bot:
            try:
                play(stage, proxy)
            finally:
                bot.terminate()
