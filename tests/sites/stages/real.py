"""A stage on a real board, where players post through the board's own forms.

It is set by environment variables, listed in docs/adding-an-engine.md, and skipped without them.
"""

import os
import secrets
import shlex
import subprocess

import pytest

from modbot.clock import RealClock
from modbot.sites import connect
from modbot.sites.protocol import Refused, SiteConfig, Throttled
from parsers.markup import own_text
from tests.sites.stages.phpbb import bbcode


class RealStage:
    """An engine adds `open_thread`, `reply_page` and `remove`."""

    engine: str
    page_size = 10

    def __init__(self, players):
        section = self._setting("SECTION")
        self.clock = RealClock()
        self._password = self._setting("PASSWORD")
        self.config = SiteConfig(section, self._setting("HOST"), {"password": self._password})
        names = [name.strip() for name in self._setting("PLAYERS").split(",")]
        if len(names) < len(players):
            pytest.skip(f"needs {len(players)} players on the real {self.engine}")
        self.players = names[: len(players)]
        self._sites = {}
        # A player starts the thread, or MyBB would merge the host's first post into it.
        starter = self._as(self.players[-1])
        self.thread = self._patiently(self.open_thread, starter, section, f"Mafia {unique()}")
        self._host = self._patiently(starter.find_account, self.config.username)
        self._mail = {
            name: (self._as(name).read_inbox(None, []).cursor, []) for name in self.players
        }

    def _setting(self, name):
        variable = f"REAL_{self.engine.upper()}_{name}"
        return os.environ.get(variable) or pytest.skip(f"{variable} is not set")

    def _as(self, name):
        if name not in self._sites:
            config = SiteConfig(self.config.url, name, {"password": self._password})
            self._sites[name] = connect(self.engine, config, self.clock)
            self._patiently(self._sites[name].login)
        return self._sites[name]

    def _patiently(self, action, *arguments):
        for _ in range(8):
            try:
                return action(*arguments)
            except Throttled as pause:
                self.clock.sleep(pause.wait + secrets.randbelow(20) / 10)
        return action(*arguments)

    def say(self, player, text, bold=""):
        return self._patiently(self._as(player).post, self.thread, bbcode(text, bold)).id

    def rewrite(self, player, post, text, bold=""):
        self._patiently(self._as(player).edit, self.thread, post, bbcode(text, bold))

    def delete(self, post):
        self._patiently(self.remove, self._as(self.config.username), post)

    def write_to_host(self, player, text):
        self._patiently(self._as(player).message, [self._host], f"Mafia {unique()}", text)

    def mail(self, player):
        cursor, texts = self._mail[player]
        read = self._as(player).read_inbox(cursor, [self._host])
        texts += [own_text(letter.html) for letter in read.letters]
        self._mail[player] = read.cursor, texts
        self._as(player).discard([letter.id for letter in read.letters])
        return list(texts)

    def posts(self):
        read = self._as(self.players[0]).read_thread(self.thread)
        return [(post.author, own_text(post.html)) for post in read.posts]

    def is_locked(self):
        """By whether a player is given the reply form."""
        site = self._as(self.players[0])
        try:
            site.form_on(site.open(self.reply_page(site.thread_id(self.thread))), "message_form")
        except Refused:
            return True
        return False

    def drop_sessions(self):
        subprocess.run([*shlex.split(self._setting("LOG_OUT")), self.config.username], check=True)


def unique():
    return secrets.token_hex(3)
