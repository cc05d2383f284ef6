"""A folder into which a host saves a game's pages, again and again as the game goes on."""

import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from pathlib import Path

from modbot.sites.post_ids import submission_in
from modbot.sites.protocol import Unreachable
from modbot.sites.sources import combined, gap_in, pages_in, read_file, unsaved
from parsers.errors import InputError
from parsers.pages import Page
from parsers.pages.thread_file import Thread
from parsers.posts import Post
from wording import say

log = logging.getLogger(__name__)

_LINKS_GIVEN = 5


@dataclass(frozen=True, slots=True)
class _Saved:
    time: datetime
    size: int
    content: Thread | Page


class SavedPages:
    """With `lenient`, comments that a Reddit page leaves out do not hold the game up."""

    def __init__(
        self, folder: Path, zone: tzinfo, selectors: Mapping[str, str], *, lenient: bool = False
    ) -> None:
        self._folder, self._zone, self._selectors = folder, zone, selectors
        self._lenient = lenient
        self._read: dict[Path, _Saved] = {}
        self._passed_over: set[str] = set()

    def read(self, thread: str, *, new: bool = False) -> tuple[Sequence[Post], datetime]:
        """The posts, and the time as of which they are known. A `new` thread may be unsaved."""
        try:
            self._read = {path: self._file(path) for path in pages_in(self._folder)}
            files = sorted(self._read.values(), key=lambda each: each.time)
            if any(isinstance(each.content, Page) and each.content.thread for each in files):
                return self._submission(thread, files, new)
            parts = [each.content for each in files]
            whole = combined(parts)
        except OSError as error:
            why = say("relay.cannot_read", folder=self._folder, why=error.strerror)
            raise Unreachable(why) from None
        except InputError as error:
            raise Unreachable(str(error)) from None
        if gap := gap_in(parts, whole):
            raise Unreachable(say("relay.save_the_rest", gap=gap, folder=self._folder))
        return whole.posts, files[-1].time

    def _file(self, path: Path) -> _Saved:
        status, known = path.stat(), self._read.get(path)
        time = datetime.fromtimestamp(status.st_mtime, UTC)
        if known and (known.time, known.size) == (time, status.st_size):
            return known
        return _Saved(time, status.st_size, read_file(path, self._zone, self._selectors))

    def _submission(
        self, thread: str, files: Sequence[_Saved], new: bool
    ) -> tuple[Sequence[Post], datetime]:
        """A reply can hang anywhere, so the fewest recent files that show it all are the truth."""
        submission = submission_in(thread)
        pages: list[Page] = []
        fullest: tuple[Sequence[Post], datetime] | None = None
        for each in reversed(files):
            if not (isinstance(each.content, Page) and each.content.thread == submission):
                continue
            had_top = any(not page.branch for page in pages)
            if had_top and not each.content.branch:
                continue
            pages.insert(0, each.content)
            if had_top or not each.content.branch:
                found = combined(pages).posts, each.time
                if not unsaved(pages):
                    return found
                fullest = fullest or found
        if not pages and new:
            return (), files[0].time
        if fullest is None:
            raise Unreachable(say("relay.not_saved", thread=thread, folder=self._folder))
        self._report(submission, unsaved(pages))
        return fullest

    def _report(self, submission: str | None, missing: Sequence[str]) -> None:
        roots = [re.sub(r"^t1_|/replies$", "", each) for each in missing[:_LINKS_GIVEN]]
        links = [f"https://www.reddit.com/comments/{submission}/_/{root}.json" for root in roots]
        if not self._lenient:
            facts = {"count": len(missing), "links": links, "folder": self._folder}
            raise Unreachable(say("relay.comments_missing", **facts))
        if not self._passed_over.issuperset(missing):
            self._passed_over.update(missing)
            log.warning("%s", say("relay.passed_over", count=len(missing)))
