"""Reads a day's earlier pages again, at leisure, for edits, deletions and posts approved late."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial

from modbot.game.live.state.public import Stage
from modbot.host.games import Game
from modbot.host.inbound.pages import missing_from, read_within, start_of_phase, unheard_elsewhere
from modbot.host.jobs import AT_ONCE, Chore, Failures, Job, Rank
from modbot.sites.protocol import Reach, ThreadRead
from modbot.store import Store, marks
from modbot.store.posts import ResumePoint

VOTES_EVERY = timedelta(minutes=10)
SWEEP_EVERY = timedelta(minutes=30)
LAST_LOOK = timedelta(minutes=3)
"""How long before a deadline both begin once more."""
_AFTER_A_VOTE = timedelta(seconds=4)
_AFTER_A_STEP = timedelta(seconds=20)
_ONE_PAGE = Reach(onward=0)
_QUICK = Reach(onward=3, gapless=False)
_THOROUGH = Reach(onward=3)


class Rechecker:
    """First the pages that hold standing votes, and more seldom all of the day's."""

    def __init__(self, store: Store, game: Game) -> None:
        self.found = False
        """Something was noted, which the next poll will give to the game."""
        self._store = store
        self._game = game
        self._clock = game.connection.clock
        self._trouble = Failures()
        self._polled: frozenset[str] = frozenset()
        self._votes: list[str] = []
        self._sweep = store.marks.get(marks.sweep(game.id))
        self._votes_began = self._sweep_began = self._swept = self._clock.now()
        self._rested_at = AT_ONCE
        self._suspicious = False

    def polled(self, read: ThreadRead) -> None:
        """What the latest poll met needs no second look."""
        self._polled, self.found = frozenset(post.id for post in read.posts), False

    def chores(self) -> Iterator[Chore]:
        public = self._game.state.public
        if public.phase.stage is not Stage.DAY or self._game.state.secret.backlog:
            return
        ready = max(self._rested_at, self._trouble.retry_at)
        if self._votes:
            yield Chore(ready, Rank.RECHECK, self._check_vote)
            return
        if self._game.connection.site.limits.paged and public.voting.ballots:
            yield Chore(self._next(self._votes_began, VOTES_EVERY), Rank.RECHECK, self._list_votes)
        if self._sweep and self._sweep.phase == self._stretch:
            yield Chore(ready, Rank.RECHECK, partial(self._step, self._sweep))
        else:
            # A long day's pages get no more than a third of the time.
            rest = max(SWEEP_EVERY, 3 * (self._swept - self._sweep_began))
            yield Chore(self._next(self._sweep_began, rest), Rank.RECHECK, self._begin_sweep)

    @property
    def _stretch(self) -> str:
        """What a sweep is of. Its cursor is of no use in a continuation thread."""
        public = self._game.state.public
        return f"{public.opened_by} {public.address}" if public.sequels else public.opened_by

    def _next(self, last: datetime, rest: timedelta) -> datetime:
        connection, phase = self._game.connection, self._game.state.public.phase
        due = max(last, connection.when_site_shows(phase.began)) + rest
        # Where a second reading cannot be broken off, it must not be under way at the deadline.
        if phase.deadline and connection.site.limits.paged:
            last_look = connection.when_site_shows(phase.deadline) - LAST_LOOK
            return min(due, last_look) if last < last_look - LAST_LOOK else due
        return due

    def _list_votes(self) -> None:
        latest = self._game.state.public.voting.ballots.values()
        self._votes = [vote.post for vote in latest if vote.post and vote.post not in self._polled]
        self._votes_began = self._clock.now()

    def _check_vote(self) -> Job[ThreadRead] | None:
        post = self._votes[0]
        start = self._store.posts.bookmark(self._game.id, self._game.thread, post)
        if start is None:
            del self._votes[0]
            return None

        def done(read: ThreadRead, thorough: bool) -> None:
            met = {each.id for each in read.posts}
            # Deletions may have moved it to another page, or it is gone itself.
            self._suspicious = not thorough and post not in met
            settled = met if self._suspicious else {post, *met}
            self._votes = [each for each in self._votes if each not in settled]
            self._rested_at = self._clock.now() + _AFTER_A_VOTE

        return self._read(start, _ONE_PAGE, done)

    def _begin_sweep(self) -> None:
        self._sweep_began = self._swept = self._clock.now()
        game = self._game
        if not (game.connection.site.limits.paged and game.wants.since_post in self._polled):
            cursor = start_of_phase(self._store, game).cursor
            self._sweep = marks.Sweep(self._stretch, cursor)

    def _step(self, sweep: marks.Sweep) -> Job[ThreadRead]:
        def done(read: ThreadRead, thorough: bool) -> None:
            self._rested_at = self._clock.now() + _AFTER_A_STEP
            if not self._suspicious:
                self._swept = self._clock.now()
                onward = marks.Sweep(sweep.phase if read.more else "", read.cursor)
                self._store.marks.set(marks.sweep(self._game.id), onward)
                self._sweep = onward

        position = start_of_phase(self._store, self._game).position
        return self._read(ResumePoint(sweep.cursor, position), _QUICK, done)

    def _read(
        self, start: ResumePoint, reach: Reach, then: Callable[[ThreadRead, bool], None]
    ) -> Job[ThreadRead]:
        """A quick read may miss a post, so only a thorough one can show that one is gone."""
        game, thread, site = self._game, self._game.thread, self._game.connection.site
        thorough = self._suspicious or not site.limits.paged

        def done(read: ThreadRead) -> None:
            self._trouble.clear(game.id)
            if thread != game.thread:
                return
            gone = [] if game.connection.is_stale(read.site_time, began) else missing(read)
            self._suspicious = bool(gone) and not thorough
            with self._store.transaction():
                posts = self._store.posts
                met = unheard_elsewhere(self._store, game, thread, read)
                self.found |= posts.note(game.id, thread, met, start.cursor, read.cursors)
                if gone and thorough:
                    posts.note_deleted(game.id, thread, gone)
                    self.found = True
                then(read, thorough)

        def failed(error: Exception) -> None:
            self._trouble.note(game.id, error, self._clock.now())

        began = game.connection.site_now()
        missing = partial(missing_from, self._store, game, start=start)
        work = partial(read_within, site, thread, start.cursor, _THOROUGH if thorough else reach)
        return Job("recheck", work, done, failed)
