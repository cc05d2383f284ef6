"""Private messages, which Reddit now carries as chat: one room a player, and no subjects."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import chain

from modbot.sites.bookmark import Bookmark
from modbot.sites.markdown import heading
from modbot.sites.protocol import InboxRead, Refused, Sent
from modbot.sites.reddit.api import Api, Thing, created, in_order
from parsers.pages.reddit import as_typed
from parsers.posts import Account, Letter
from wording import say

LAG = timedelta(minutes=10)
TEXT_LENGTH = 10_000

# Only the list of rooms is known from recordings made since the move to chat, and nothing says
# that it shows all of a long room. So the flat lists are read beside it.
_ROOMS, _RECEIVED, _SENT = "message/messages/", "message/inbox/", "message/sent/"


class RedditChat:
    def __init__(self, api: Api, username: str) -> None:
        self._api = api
        self._me = username.casefold()
        self._last_from: dict[str, Thing] = {}

    def read(self, cursor: str | None, senders: Sequence[Account] | None) -> InboxRead:
        rooms = self._api.pages(_ROOMS, mark="false")
        first, began = next(rooms), self._api.time
        mark = Bookmark.from_cursor(cursor) if cursor else Bookmark.at(began)
        messages: dict[str, Thing] = {}
        for pages in (chain([first], rooms), self._api.pages(_RECEIVED, mark="false")):
            for page in pages:
                messages |= {each["id"]: each for each in self._received(page)}
                if not page or max(map(created, _lines(page[-1]))) < mark.since:
                    break
        letters = [_letter(each) for each in sorted(messages.values(), key=in_order)]
        if cursor is None:
            return InboxRead([], mark.after(letters, began, LAG).cursor, began)
        if senders is not None:
            letters = [each for each in letters if any(map(each.sender.same_as, senders))]
        return InboxRead(mark.unseen(letters), mark.after(letters, began, LAG).cursor, began)

    def send(self, to: Account, subject: str, text: str) -> Sent:
        """Answer the player's latest message, which was also their consent to be written to."""
        theirs = self._latest_from(to.name.casefold())
        if theirs is None:
            raise Refused(say("reddit.must_write_first", name=to.name, bot=self._me))
        headed = f"{heading(subject)}\n\n{text}"
        body = headed if subject.strip() and len(headed) <= TEXT_LENGTH else text
        self._api.post("api/comment/", thing_id=theirs["name"], text=body)
        # The echo has been seen to carry a dummy id.
        return Sent()

    def find(self, to: Account, reference: str) -> Sent | None:
        for path in (_SENT, _ROOMS):
            for page in self._api.pages(path, mark="false"):
                for line in (line for room in page for line in _lines(room)):
                    ours = _author(line) == self._me
                    if ours and reference in line["body"] and _dest(line) == to.name.casefold():
                        return Sent(line["id"])
        return None

    def _latest_from(self, name: str) -> Thing | None:
        for path in (_ROOMS, _RECEIVED):
            pages = self._api.pages(path, mark="false")
            while name not in self._last_from and (page := next(pages, None)) is not None:
                self._received(page)
        return self._last_from.get(name)

    def _received(self, page: Sequence[Thing]) -> list[Thing]:
        """People's messages to the bot, without comment replies, modmail or Reddit's notices."""
        lines = [
            line
            for room in page
            for line in _lines(room)
            if line["name"].startswith("t4_")
            and not line.get("subreddit")
            and _author(line) not in ("", self._me)
            and _dest(line) == self._me
        ]
        for line in lines:
            known = self._last_from.get(_author(line), line)
            self._last_from[_author(line)] = max(known, line, key=in_order)
        return lines


def _lines(room: Thing) -> Iterator[Thing]:
    yield room
    if room.get("replies"):
        yield from (child["data"] for child in room["replies"]["data"]["children"])


def _author(message: Thing) -> str:
    return str(message["author"] or "").casefold()


def _dest(message: Thing) -> str:
    return str(message["dest"] or "").casefold()


def _letter(message: Thing) -> Letter:
    user = str(message.get("author_fullname") or "").removeprefix("t2_")
    sender = Account(message["author"], user or None)
    return Letter(message["id"], sender, as_typed(message["body_html"]), created(message))
