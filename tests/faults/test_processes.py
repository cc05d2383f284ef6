"""Real `modbot run` processes on one database, against a practice board on loopback."""

import subprocess
import sys
import threading
from collections import Counter
from contextlib import contextmanager

import pytest

from modbot.clock import RealClock
from modbot.host.outbound.packing import references_in
from modbot.practice.board import Board, Rules, serve
from tests.host.rig import PLAYERS, write_game
from tests.sites.stages.phpbb import PracticeStage

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL and resource limits")

# This board takes a form back at once and finishes a write at once, so neither is waited for.
_BOT = """
import resource, sys
from modbot.cli import main
from modbot.host.outbound import sender
from modbot.sites.phpbb import PhpBB
PhpBB.FORM_DELAY = 0
sender.SETTLE *= 0.01
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[1]),) * 2)
sys.exit(main(["run", "game.toml", "--db", "modbot.db", "--no-console"]))
"""


class WatchedBoard(Board):
    def __init__(self):
        super().__init__(RealClock(), Rules(flood_seconds=0))
        self.sessions.accepts = lambda *form: True
        self.on_letter = lambda: None
        self.day_began = threading.Event()

    def send(self, *letter):
        mail = super().send(*letter)
        self.on_letter()
        return mail

    def say(self, author, topic, text):
        post = super().say(author, topic, text)
        if "Day 1 begins" in text:
            self.day_began.set()
        return post


@pytest.fixture
def stage(tmp_path):
    board = WatchedBoard()
    with serve(board) as url:
        built = PracticeStage(board, url, PLAYERS)
        write_game(tmp_path, built, site={"options": {"flood_seconds": 0}})
        yield built


@contextmanager
def bot(folder, disk=2**30):
    command = [sys.executable, "-c", _BOT, str(disk)]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def assert_dealt_once(stage):
    assert [len(stage.mail(player)) for player in PLAYERS] == [1] * len(PLAYERS)
    posts = Counter(ref for _, text in stage.posts() for ref in references_in(text))
    assert list(posts.values()) == [1, 1, 1]


def test_of_two_bots_started_together_only_one_acts(tmp_path, stage):
    with bot(tmp_path) as first, bot(tmp_path) as second:
        assert stage.board.day_began.wait(60)
        # The loser may not yet have come as far as the lock.
        for process in (first, second) * 300:
            try:
                complaint = process.communicate(timeout=0.1)[1]
                break
            except subprocess.TimeoutExpired:
                continue
        assert "Another modbot is already running" in complaint
        assert {first.poll(), second.poll()} == {None, 1}
    assert_dealt_once(stage)


def test_a_bot_killed_as_the_site_takes_a_role_leaves_no_lock_and_no_double(tmp_path, stage):
    with bot(tmp_path) as killed:
        stage.board.on_letter = killed.kill
        assert killed.wait(60) == -9
    with bot(tmp_path):
        assert stage.board.day_began.wait(60)
    assert_dealt_once(stage)


def test_a_full_disk_stops_the_bot_in_plain_words_and_it_plays_on(tmp_path, stage):
    with bot(tmp_path, disk=500_000) as cramped:
        complaint = cramped.communicate(timeout=60)[1]
    assert cramped.returncode == 1 and "Traceback" not in complaint
    assert "Nothing is lost. Free some disk space" in complaint
    assert len(stage.posts()) > 1 and not stage.board.day_began.is_set()
    with bot(tmp_path):
        assert stage.board.day_began.wait(60)
    assert_dealt_once(stage)
