"""Private messages that are single letters in folders, listed newest first."""

import json
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import ClassVar, Self

from bs4 import Tag

from modbot.sites.forms.document import Document
from modbot.sites.forms.forum import FormForum
from modbot.sites.protocol import InboxRead, Sent, Unreachable
from parsers.pages.times import Stamp
from parsers.posts import Account, Letter
from wording import say

SENT_PAGES = 4
SENT_LETTERS = 12
"""A doubtful letter is among the last few to its recipient, so the search stops there."""


@dataclass(frozen=True, slots=True)
class Row:
    """A line of a folder's list."""

    id: int
    people: Sequence[Account]
    """The sender; in a folder of sent mail, the recipients. Empty for a withdrawn letter."""
    subject: str
    tag: Tag

    def names(self, accounts: Sequence[Account]) -> bool:
        return any(person.same_as(other) for person in self.people for other in accounts)

    def letter(self, html: str, written: Stamp, page: Document) -> Letter:
        """A letter whose time cannot be read counts from when it was first seen."""
        time = written.time or page.reply.time
        return Letter(str(self.id), self.people[0], html, time, self.subject, written.minutes_only)


@dataclass(frozen=True, slots=True)
class _Cursor:
    floor: int
    """Every letter with this id or a lower one has been passed."""
    passed: Sequence[int] = ()
    """And so have these later ones."""

    @classmethod
    def parse(cls, text: str) -> Self:
        floor, *passed = json.loads(text)
        return cls(floor, passed)

    def __str__(self) -> str:
        return json.dumps([self.floor, *self.passed])


class MailForum(FormForum):
    """Needs the selectors `folder` (on any folder, even an empty one), `folder_row` and
    `folder_next`. Letters' ids must rise; read marks are never relied on."""

    INBOX: ClassVar[str]
    SENT: ClassVar[Sequence[str]]
    """Folders of sent mail, in the order in which a letter passes through them."""

    # What an engine states.

    @abstractmethod
    def row(self, tag: Tag) -> Row | None:
        """None for a line that is no letter."""

    @abstractmethod
    def letter(self, row: Row) -> Letter:
        """Open a letter in the inbox."""

    @abstractmethod
    def sent_text(self, row: Row) -> str:
        """The HTML of a sent letter, without the earlier ones that its page may repeat."""

    def open_folder(self, address: str) -> Document:
        return self.open(address)

    def open_inbox(self) -> Document:
        return self.open_folder(self.INBOX)

    def holds_mail(self, inbox: Document) -> bool:
        """Whether the site keeps letters back until there is room for them."""
        return False

    # What it gets.

    def folder(self, page: Document) -> Iterator[list[Row]]:
        """The rows of this page and then, as they are asked for, of each later one."""
        visited = set()
        while True:
            if not page.has(self.css["folder"]):
                raise Unreachable(self.explain(page, "shows no list of private messages"))
            css = self.css["folder_row"]
            tags = page.soup.select(css) if page.has(css) else []
            yield [row for tag in tags if (row := self.row(tag))]
            link = page.link(self.css["folder_next"])
            if link is None or link in visited:
                return
            visited.add(link)
            page = self.open_folder(link)

    def letter_body(self, page: Document, row: Row) -> str:
        """The first `letter_body` on a letter's page.

        A notice in its place may be a passing one. If the letter has gone, the next list lacks it.
        """
        html = page.inner_html(self.css["letter_body"])
        if html is None:
            raise Unreachable(self.explain(page, f"shows message {row.id} in an unknown layout"))
        return html

    def read_inbox(self, cursor: str | None, senders: Sequence[Account] | None) -> InboxRead:
        inbox = self.open_inbox()
        if cursor is None:
            newest = max((row.id for row in next(self.folder(inbox))), default=0)
            return InboxRead([], str(_Cursor(newest)), inbox.reply.time)
        start = _Cursor.parse(cursor)
        listed = self._rows_above(start.floor, inbox)
        rows = sorted({row.id: row for row in listed}.values(), key=lambda row: row.id)
        new = [row for row in rows if row.people and row.id not in start.passed]
        wanted = [row for row in new if senders is None or row.names(senders)]
        letters = self._opened(wanted)
        unopened = {row.id for row in wanted[len(letters) :]}
        seen = sorted({*start.passed, *(row.id for row in rows)} - unopened)
        # Where a page break falls within one second, a row listed twice stands in for a lost one.
        if letters and (unopened or self.holds_mail(inbox) or len(rows) < len(listed)):
            # The rest will come with a later read. Until then none is fresh.
            earliest = min(letter.time for letter in letters)
            return InboxRead(letters, str(_Cursor(start.floor, seen)), earliest)
        if self.holds_mail(inbox):
            raise Unreachable(say("sites.inbox_full", bot=self.account.name))
        return InboxRead(letters, str(_Cursor(max([start.floor, *seen]))), inbox.reply.time)

    def _opened(self, rows: Sequence[Row]) -> list[Letter]:
        """As many as come before a failure, or a long list might never be got through."""
        letters: list[Letter] = []
        try:
            for row in rows:
                letters.append(self.letter(row))
        except Unreachable:
            if not letters:
                raise
        return letters

    def find_message(self, to: Sequence[Account], reference: str) -> Sent | None:
        for address in self.SENT:
            pages = islice(self.folder(self.open_folder(address)), SENT_PAGES)
            rows = (row for rows in pages for row in rows if self.addressed(row, to))
            for row in islice(rows, SENT_LETTERS):
                if reference in row.subject or reference in self.sent_text(row):
                    return Sent(str(row.id))
        return None

    def addressed(self, row: Row, to: Sequence[Account]) -> bool:
        """Whether a sent letter may be for these accounts. Some lists name no one for a group."""
        return row.names(to) or (len(to) > 1 and not row.people)

    def _rows_above(self, floor: int, inbox: Document) -> list[Row]:
        found: list[Row] = []
        for rows in self.folder(inbox):
            # Letters of one second come in any order, so an old one does not end the search.
            fresh = [row for row in rows if row.id > floor]
            if not fresh:
                break
            found += fresh
        return found
