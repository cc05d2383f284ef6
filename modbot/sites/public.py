"""Reads a thread as a guest, on any engine, without leaving the thread's host."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from typing import Any
from urllib.parse import urlsplit

from modbot.clock import Clock, RealClock
from modbot.sites.answers import understood
from modbot.sites.http import Http
from modbot.sites.protocol import Challenged, Refused, ThreadRead, Throttled, Unreachable
from parsers.pages import Page, PageError, Trouble, read_page
from parsers.pages.discourse import REST
from parsers.pages.page import joined
from parsers.pages.thread_file import Thread
from wording import say

Progress = Callable[[int, int], None]
"""Called after each page, with the numbers of pages and of posts read so far."""

MAX_PAGES = 10_000
PAUSE = 0.25
"""Seconds between pages, to go easy on small boards."""
LONGEST_WAIT = 60.0

_DISCOURSE = re.compile(r"(?P<root>.*?)/t/(?:(?!\d+(?:[/.]|$))[^/]+/)?(?P<topic>\d+)(?:[/.]|$)")
_REDDIT = re.compile(r"(?:/r/\w+)?/comments/(?P<id>[a-z0-9]+)")
_SESSION = re.compile(r"(?<=[?&;])(?:sid|s|PHPSESSID)=[0-9a-z]{20,}[&;]*")


@dataclass(frozen=True, slots=True)
class _Visit:
    url: str
    page: Page
    time: datetime

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(post.id for post in self.page.posts)


class PublicThread:
    """A thread that anybody may read. `zone` is the one in which the board shows guests times."""

    def __init__(
        self,
        url: str,
        clock: Clock | None = None,
        *,
        engine: str | None = None,
        zone: tzinfo = UTC,
        selectors: Mapping[str, str] | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.engine = engine
        """Known after the first read."""
        self._url = url.strip()
        self._clock = clock or RealClock()
        self._http = Http(url, self._clock)
        self._zone = zone
        self._selectors = selectors
        self._progress = progress
        self._pages = 0
        self._seen: set[str] = set()

    def read(self, cursor: str | None = None) -> ThreadRead:
        """Like `Site.read_thread`. With no cursor, the whole thread, whichever page was named."""
        self._pages, self._seen = 0, set()
        page_url, last = json.loads(cursor) if cursor else (self._url, None)
        path = urlsplit(self._url).path
        if self.engine in (None, "reddit") and (submission := _REDDIT.match(path)):
            visits = list(self._reddit(submission["id"]))
        elif self.engine == "discourse":
            visits = list(self._discourse(last))
        else:
            start = self._resume(page_url)
            is_discourse = start.page.engine == "discourse"
            visits = list(self._discourse(last)) if is_discourse else self._walk(start, last)
        posts = joined(visit.page.posts for visit in visits)
        last = posts[-1].id if posts else last
        page_url = next((visit.url for visit in visits if last in visit.ids), self._url)
        cursor = json.dumps([_SESSION.sub("", page_url), last])
        locked = next((v.page.locked for v in reversed(visits) if v.page.locked is not None), None)
        return ThreadRead(posts, cursor, min(visit.time for visit in visits), locked)

    def _resume(self, url: str) -> _Visit:
        try:
            return self._visit(url)
        except Refused:
            # Deletions can take away the page on which the last read ended.
            if url == self._url:
                raise
            return self._visit(self._url)

    def _walk(self, start: _Visit, last: str | None) -> list[_Visit]:
        """Back to the cursor's post, which deletions move to earlier pages, then on to the end."""
        backwards = start.page.newest_first
        visits = [start]
        while not _reaches(visits[0].page, last):
            page = visits[0].page
            link = page.next_url if backwards else page.previous_url
            if not (older := self._follow(link, visits)):
                break
            visits.insert(0, older)
        while True:
            page = visits[-1].page
            backwards = backwards or any(visit.page.newest_first for visit in visits[:2])
            if not (
                newer := self._follow(page.previous_url if backwards else page.next_url, visits)
            ):
                return visits
            if last is not None:
                # A deletion between the two requests moves an unread post to the page just left.
                visits.append(self._visit(visits[-1].url))
            visits.append(newer)

    def _follow(self, link: str | None, visits: list[_Visit]) -> _Visit | None:
        """The linked page, unless it was read already: past the end, boards repeat a page."""
        if link is None or any(link == visit.url for visit in visits):
            return None
        visit = self._visit(link)
        known = {each.ids for each in visits if each.ids[-1:] == visit.ids[-1:]}
        return None if visit.ids and visit.ids in known else visit

    def _discourse(self, last: str | None) -> Iterator[_Visit]:
        found = _DISCOURSE.match(urlsplit(self._url).path)
        if found is None:
            raise Refused(say("discourse.address_form"))
        topic = f"{found['root']}/t/{found['topic']}"
        first = self._visit(f"{topic}.json")
        yield first
        wanted = first.page.missing
        if REST in wanted:
            wanted = self._later_ids(topic, first.page)
        if last in wanted:
            wanted = wanted[wanted.index(last) :]
        for start in range(0, len(wanted), 20):
            yield self._visit(f"{topic}/posts.json", {"post_ids[]": wanted[start : start + 20]})

    @understood("Discourse")
    def _later_ids(self, topic: str, first: Page) -> tuple[str, ...]:
        after = {"post_number": max((post.number or 1 for post in first.posts), default=1)}
        ids = self._http.get(f"{topic}/post_ids.json", after).json()["post_ids"]
        return tuple(map(str, sorted(ids)))

    def _reddit(self, submission: str) -> Iterator[_Visit]:
        """The whole tree every time, as a new comment can hang anywhere in it."""
        tree, plain = f"/comments/{submission}.json", {"raw_json": 1, "sort": "old"}
        visit = self._visit(tree, {**plain, "limit": 500})
        asked: set[str] = set()
        waiting: list[str] = []
        while True:
            yield visit
            waiting += [each for each in visit.page.missing if each not in asked]
            asked.update(visit.page.missing)
            if batch := [each for each in waiting if "/" not in each][:100]:
                more = {"api_type": "json", "link_id": f"t3_{submission}"}
                query = {**plain, **more, "children": ",".join(batch)}
                visit = self._visit("/api/morechildren.json", query)
            elif batch := waiting[:1]:
                parent = batch[0].removeprefix("t1_").removesuffix("/replies")
                visit = self._visit(tree, {**plain, "comment": parent})
            else:
                return
            waiting = [each for each in waiting if each not in batch]

    def _visit(self, url: str, query: Mapping[str, Any] | None = None) -> _Visit:
        if self._pages >= MAX_PAGES:
            raise Refused(say("sites.too_many_pages", most=f"{MAX_PAGES:,}"))
        if self._pages:
            self._clock.sleep(PAUSE)
        try:
            reply = self._http.get(url, query)
        except Throttled as pause:
            if pause.wait > LONGEST_WAIT:
                raise
            self._clock.sleep(pause.wait)
            reply = self._http.get(url, query)
        try:
            page = read_page(
                reply.text,
                reply.url,
                self.engine,
                self._zone,
                reply.time,
                self._selectors,
            )
        except PageError as error:
            status = f" (HTTP {reply.status})" if reply.status >= 400 else ""
            failure = _FAILURES.get(error.trouble, Refused if status else Unreachable)
            raise failure(
                say("sites.cannot_read_thread", host=self._http.host, status=status, why=error)
            ) from None
        self.engine = page.engine
        self._pages += 1
        self._seen.update(post.id for post in page.posts)
        if self._progress:
            self._progress(self._pages, len(self._seen))
        return _Visit(reply.url, page, reply.time)


_FAILURES = {Trouble.CHALLENGE: Challenged, Trouble.LOGIN: Refused, Trouble.TOO_LARGE: Refused}


def _reaches(page: Page, last: str | None) -> bool:
    """Whether a page holds this post or an older one. The first may be pinned to every page."""
    if last is None or not last.isdecimal():
        return False
    return any(post.id == last for post in page.posts) or any(
        int(post.id) < int(last) for post in page.posts[1:]
    )


def read_public_thread(url: str, clock: Clock | None = None, **options: Any) -> Thread:
    """A whole thread. The options are those of `PublicThread`."""
    thread = PublicThread(url, clock, **options)
    posts = tuple(thread.read().posts)
    return Thread(thread.engine, posts)
