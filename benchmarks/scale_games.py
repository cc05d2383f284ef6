"""200 live games in one `modbot run`, polled every 30 s: its CPU, memory and writeups' delay.

    python -m benchmarks.scale_games [--accounts 1]      # Linux only; takes about five minutes

The practice board has no flood limit and runs in another process, on loopback. Each game gets a
post a minute. A quarter of the days end at one shared deadline, and a quarter by a hammer. The
board times each writeup from its last answer to the closing read.
"""

import argparse
import logging
import math
import multiprocessing
import os
import re
import socket
import statistics
import subprocess
import sys
import threading
import time
from collections import Counter
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from urllib.parse import parse_qs

import requests
from waitress.server import create_server

from modbot import sites
from modbot.clock import FastClock, ManualClock, RealClock
from modbot.host.bot import Bot
from modbot.host.config.gamefile import read_game_file
from modbot.practice.board import Board, Rules, mount
from modbot.practice.board.app import create_app
from modbot.sites.protocol import SiteConfig
from modbot.store import Store
from tests.host.rig import START, write_game

PASSWORD = "practice-password"
SEATS = ["Ann", "Bob", "Cyril", "Dee", "Eve", "Fay", "Gus", "Hal", "Ivy"]
DUSK = START.replace(hour=16, minute=0, second=0)
WARM_UP = 30


class Timed:
    """The board's application, noting what the bot asks of it and when."""

    def __init__(self, board):
        self._app = create_app(board)
        self._read, self._closed = {}, {}
        self.delays, self.requests = {}, Counter()

    def __call__(self, environ, start_response):
        answer = self._app(environ, start_response)
        script, query = environ["PATH_INFO"], parse_qs(environ["QUERY_STRING"])
        topic, now = query.get("t", [""])[0], time.monotonic()
        self.requests[script] += 1
        if script == "/viewtopic.php":
            self._read[topic] = now
        elif script == "/mcp.php":
            self._closed.setdefault(topic, self._read[topic])
        elif environ["REQUEST_METHOD"] == "POST" and topic in self._closed:
            self.delays.setdefault(topic, now - self._closed[topic])
        return answer


def player(topic, seat):
    return f"{SEATS[seat % len(SEATS)]} {topic}"


def write_games(board, url, folder, accounts, poll):
    for topic in board.topics.values():
        config = SiteConfig(url, f"Bot {topic.id % accounts}", {"password": PASSWORD})
        players = [player(topic.id, seat) for seat in range(len(SEATS))]
        stage = SimpleNamespace(
            engine="phpbb", config=config, thread=url + topic.path, players=players
        )
        clock = {"day": "4h", "dusk": f"{DUSK:%H:%M}"} if topic.id % 4 == 0 else {"day": "48h"}
        site = {"poll": poll, "secrets": "secrets.toml", "options": {"flood_seconds": 0}}
        yield write_game(folder, stage, f"game-{topic.id}", site=site, clock=clock, setup="f11")


def deal(url, folder, games, accounts):
    """Bring every game to Day 1, without a socket and on a clock that does not wait."""
    board = Board(ManualClock(START), Rules(flood_seconds=0, posts_a_page=25))
    for number in range(accounts):
        board.join(f"Bot {number}", PASSWORD, moderator=True)
    for number in range(1, games + 1):
        board.open_topic("Bot 0", f"Game {number}", "The game starts soon.")
        for seat in range(len(SEATS)):
            board.join(player(number, seat))
    with mount(board, url), Store.own(folder / "modbot.db") as store:
        bot = Bot(store, board.clock)
        for path in write_games(board, url, folder, accounts, "3h"):
            bot.add(read_game_file(path))
        bot.step_until(DUSK - timedelta(seconds=WARM_UP))
        assert {game.state.public.phase.label for game in bot.games.values()} == {"Day 1"}
    return board


def talk(board, seconds):
    """Every third post is a vote. The hammers are spread over all but the last minute."""
    topics = list(board.topics.values())
    hammered = [topic for topic in topics if topic.id % 4 == 1]
    posts = [(n * 60 / len(topics), n, False) for n in range(len(topics) * seconds // 60)]
    hammers = [(n * (seconds - 60) / len(hammered), n, True) for n in range(len(hammered))]
    began = time.monotonic()
    for due, number, hammer in sorted(posts + hammers):
        time.sleep(max(began + due - time.monotonic(), 0))
        topic = hammered[number] if hammer else topics[number % len(topics)]
        for seat in range(5) if hammer else [number // len(topics)]:
            suspect = player(topic.id, 8 if hammer else seat + 1)
            vote = f"\n[b]Vote: {suspect}[/b]" if hammer or number % 3 == 0 else ""
            with board.guard:
                if not topic.locked:
                    board.say(player(topic.id, seat), topic.id, f"I have my reasons.{vote}")
    time.sleep(max(began + seconds - time.monotonic(), 0))


def run_board(board, listener, seconds, pipe):
    board.clock = board.sessions._clock = FastClock(1, board.clock.now())
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    timed = Timed(board)
    server = create_server(timed, sockets=[listener], connection_limit=1000)
    threading.Thread(target=server.run, daemon=True).start()
    time.sleep(WARM_UP)
    timed.requests.clear()
    pipe.send("warm")
    talk(board, seconds)
    pipe.send((list(timed.delays.values()), timed.requests))
    pipe.recv()


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6


def baselines(url, games):
    """The CPU seconds of one bare request, and the seconds of a bare lock and post."""
    with requests.Session() as session:
        session.trust_env, began = False, time.process_time()
        for topic in range(1, games + 1):
            session.get(f"{url}viewtopic.php?t={topic}", timeout=10).raise_for_status()
        request = (time.process_time() - began) / games
    site = sites.connect("phpbb", SiteConfig(url, "Bot 0", {"password": PASSWORD}), RealClock())
    site.login()
    began, thread = time.monotonic(), f"{url}viewtopic.php?t=2"
    site.set_locked(thread, True)
    site.post(thread, "A post with no game behind it.")
    return request, time.monotonic() - began


def measure(folder, listener, games, accounts, seconds):
    url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
    board = deal(url, folder, games, accounts)
    files = list(write_games(board, url, folder, accounts, "30s"))
    pipe, far_end = multiprocessing.Pipe()
    arguments = board, listener, seconds, far_end
    multiprocessing.get_context("fork").Process(
        target=run_board, args=arguments, daemon=True
    ).start()
    far_end.close()
    command = [sys.executable, "-m", "modbot", "run", *files, "--db", folder / "modbot.db"]
    command += ["--console", f"127.0.0.1:{free_port()}"]
    log = folder / "log"
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as bot:
        try:
            pipe.recv()
            assert bot.poll() is None, log.read_text()
            start_up = cpu_seconds(bot)
            delays, asked = pipe.recv()
            share, memory = (cpu_seconds(bot) - start_up) / seconds, peak_megabytes(bot)
        finally:
            bot.terminate()
    request, write = baselines(url, games)
    pipe.send("done")
    print(*re.findall(r".*(?:WARNING|ERROR).*\n", log.read_text())[:10], sep="", end="")
    slowest = sorted(delays)[math.ceil(len(delays) * 0.99) - 1]
    print(
        f"{games} games on {accounts} accounts for {seconds} s: {asked.total():,} requests, "
        f"a thread page every {seconds * games / asked['/viewtopic.php']:.1f} s a game\n"
        f"CPU: {share:.1%} of a core (as many bare requests: "
        f"{asked.total() * request / seconds:.1%}), after {start_up:.1f} s to start\n"
        f"peak memory: {memory:.0f} MB\n"
        f"{len(delays)} of {games // 2} writeups: median {statistics.median(delays):.2f} s, "
        f"99th percentile {slowest:.2f} s (a bare lock and post: {write:.2f} s)"
    )


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--accounts", type=int, help="by default, one for each game")
    parser.add_argument("--seconds", type=int, default=240)
    options = parser.parse_args()
    with TemporaryDirectory() as path, socket.create_server(("127.0.0.1", 0)) as listening:
        accounts = options.accounts or options.games
        measure(Path(path), listening, options.games, accounts, options.seconds)
