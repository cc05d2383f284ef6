"""`modbot run` and its console, on loopback."""

import os
import re
import socket

import pytest
import requests

from modbot.cli import main
from modbot.web import serving
from modbot.web.guard import load_token, token_path
from parsers.errors import PlainError
from tests.host.rig import write_game
from tests.web import story


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def test_run_serves_the_console_and_logs_no_token(rig, tmp_path, monkeypatch, capsys, caplog):
    database, pages = tmp_path / "run.db", []

    def visit(bot, stay):
        url = re.search(r"console is at (\S+)", caplog.text)[1]
        with requests.Session() as browser:
            browser.trust_env = False
            pages.append(browser.post(f"{url}login", {"token": load_token(database)}, timeout=30))

    monkeypatch.setattr("modbot.clock.RealClock", lambda: rig.clock)
    monkeypatch.setattr("modbot.host.service.serve", visit)
    monkeypatch.setattr(serving, "PORT", 0)
    file = write_game(tmp_path, rig.stage, title="The Orchard", clock=story.CLOCK)
    assert main(["run", str(file), "--db", str(database)]) == 0
    assert pages[0].url.startswith("http://127.0.0.1:")
    assert "The Orchard" in pages[0].text
    assert load_token(database) not in "".join(capsys.readouterr()) + caplog.text
    assert os.name == "nt" or token_path(database).stat().st_mode & 0o077 == 0


def test_a_taken_port_is_an_error_only_if_it_was_asked_for(running, taken_port, monkeypatch):
    monkeypatch.setattr(serving, "PORT", taken_port)
    with serving.console(running.database, running.clock) as url:
        assert url != f"http://127.0.0.1:{taken_port}/"
    refused = serving.console(running.database, running.clock, str(taken_port))
    with pytest.raises(PlainError, match="--console"), refused:
        pass


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("8000", ("127.0.0.1", 8000)),
        (":8000", ("127.0.0.1", 8000)),
        ("0.0.0.0", ("0.0.0.0", 8642)),
        ("[::1]:80", ("::1", 80)),
    ],
)
def test_an_address_is_loopback_unless_it_says_otherwise(text, address):
    assert serving.read_address(text) == address


@pytest.mark.parametrize("text", ["", "99999", "a:b", "http://localhost:80/"])
def test_a_bad_address_is_named(text):
    with pytest.raises(PlainError, match="no address"):
        serving.read_address(text)


def test_a_guessable_token_is_refused(tmp_path):
    token_path(tmp_path / "a.db").write_text("password")
    with pytest.raises(PlainError, match="hard to guess"):
        load_token(tmp_path / "a.db")
