import signal
import subprocess
import sys

import requests

from modbot.cli import main


def test_the_console_starts_with_no_game_and_a_second_start_finds_it(tmp_path, capsys):
    options = ["console", "--no-browser", "--db", str(tmp_path / "new.db"), "--console", "0"]
    with subprocess.Popen(
        [sys.executable, "-m", "modbot", *options], stderr=subprocess.PIPE
    ) as bot:
        try:
            url = bot.stderr.readline().decode().partition(" is at ")[2].split()[0]
            assert "Log in" in requests.get(url, timeout=30).text
            assert main(options) == 0
            assert url in capsys.readouterr().out
            assert bot.poll() is None
        finally:
            bot.send_signal(signal.SIGTERM)
