"""Gives a game what has been read, with the host's held commands in their places among it."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta

from modbot.game.live.inputs import Read
from modbot.game.live.state.public import Stage
from modbot.host import commands
from modbot.host.games import Game
from modbot.host.jobs import AT_ONCE
from modbot.host.outbound.doubles import look_for_doubles
from modbot.store import Store
from modbot.store.letters import Unheard
from parsers.posts import Letter


class Feed:
    """Call its methods while `deciding`."""

    def __init__(self, store: Store, game: Game, lets_pass: Callable[[Letter], bool]) -> None:
        self._store = store
        self._game = game
        self._lets_pass = lets_pass

    def up_to(self, at: datetime, fresh: bool, posts_until: datetime | None) -> None:
        """Every source has been read up to `at`. Posts after `posts_until` are kept back."""
        thread = self._game.thread
        # A command may move the game to a thread that has not been read.
        if self._obey(at, fresh) and thread == self._game.thread:
            self._read(at, fresh, posts_until, None)

    def _only_up_to(self, last: datetime) -> None:
        if self._obey(last, fresh=False):
            self._read(last, False, last, last)

    def _obey(self, at: datetime, fresh: bool) -> bool:
        """False if a command must go on waiting, and with it all that came after."""
        game = self._game
        while game.held:
            backlog, closes = game.state.secret.backlog, game.wants.fresh_from
            given = max(game.held[0].held_from or at, backlog.until if backlog else AT_ONCE)
            until = min(given, at)
            self._read(until, fresh, until, until)
            left = game.wants.fresh_from
            unconfirmed = left is not None and left <= given and not (fresh and left == closes)
            if given > at or unconfirmed:
                return False
            commands.release(self._store, game, given)
        return True

    def short_of(self, cutoff: datetime) -> None:
        """A phase cannot end yet. All that the hosts command meanwhile applies to it."""
        game, last = self._game, cutoff - timedelta.resolution
        self._only_up_to(last)
        for unheard in self._from_hosts():
            game.hear(Read(last, letters=(replace(unheard.letter, time=last),)))
            self._store.letters.mark_heard([unheard])
        while game.held:
            commands.release(self._store, game, last)

    def without_thread(self, mail_at: datetime) -> None:
        """At night the thread decides nothing. At other times, only reports can be given."""
        game, closes = self._game, self._game.wants.fresh_from
        last = min(mail_at, closes - timedelta.resolution) if closes else mail_at
        if game.state.public.phase.stage is Stage.NIGHT:
            self._only_up_to(last)
        for unheard in self._from_hosts():
            # Dated so, the letter lets no time pass in the game.
            at = min(last, (game.wants.wake or last) - timedelta.resolution)
            events = game.foresee(Read(at, letters=(replace(unheard.letter, time=at),)))
            if commands.only_answers(events):
                game.commit(events)
                self._store.letters.mark_heard([unheard])

    def _from_hosts(self) -> list[Unheard]:
        unheard, public = self._store.letters.unheard(self._game.id), self._game.state.public
        return [each for each in unheard if public.is_host(each.letter.sender)]

    def _read(
        self, at: datetime, fresh: bool, posts_until: datetime | None, until: datetime | None
    ) -> None:
        game, store = self._game, self._store
        changes = store.posts.take(game.id, game.thread, posts_until)
        heard = [
            each
            for each in store.letters.unheard(game.id)
            if (until is None or each.letter.time <= until) and self._lets_pass(each.letter)
        ]
        store.letters.mark_heard(heard)
        look_for_doubles(store, game, changes.new)
        game.hear(Read(at, changes.new, changes.edits, tuple(x.letter for x in heard), fresh))
