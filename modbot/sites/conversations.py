"""Private messages on sites where they are conversations, which can also serve as chats.

Each player has one private line with the bot. Whoever joins a conversation can read all of it, so
its members are checked before each message, and a private line never becomes a chat.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import chain, islice

from modbot.sites.answers import understood
from modbot.sites.bookmark import Bookmark
from modbot.sites.protocol import Doubtful, InboxRead, Limits, Refused, Sent
from parsers.posts import Account, Letter
from wording import say

LINE_TITLE = "Mafia: private messages for"
TITLE_LENGTH = 100
LAG = timedelta(seconds=60)
SEARCHED_PAGES = 5

_EVER = datetime.fromtimestamp(0, UTC)


@dataclass(frozen=True, slots=True)
class Conversation:
    id: str
    title: str
    starter: Account
    members: Sequence[Account]
    latest: datetime
    closed: bool = False

    def includes(self, accounts: Iterable[Account]) -> bool:
        return any(_among(account, self.members) for account in accounts)


@dataclass(frozen=True, slots=True)
class Listing:
    """One page of conversations, the most lately active first."""

    conversations: Sequence[Conversation]
    site_time: datetime


class Conversations(ABC):
    def __init__(self) -> None:
        self._lines: dict[Account, str] = {}

    # What a site states.

    @property
    @abstractmethod
    def limits(self) -> Limits: ...

    @property
    @abstractmethod
    def account(self) -> Account: ...

    @abstractmethod
    def find_account(self, name: str) -> Account | None: ...

    @abstractmethod
    def inbox(self) -> Iterator[Listing]:
        """At least one page. A list may name only some of a conversation's members."""

    def sent(self) -> Iterator[Listing]:
        """Where to find the conversations in which the account has written."""
        return self.inbox()

    @abstractmethod
    def look_up(self, conversation: str) -> Conversation | None:
        """As it is now, with everyone who can read it. None if the account cannot."""

    @abstractmethod
    def letters(self, conversation: str, since: datetime) -> Iterable[Letter]:
        """Everyone's messages from this time on, in any order. Earlier ones may come too."""

    @abstractmethod
    def heading(self, subject: str) -> str:
        """Plain text as a bold line."""

    @abstractmethod
    def start(self, to: Sequence[Account], title: str, text: str) -> Sent: ...

    @abstractmethod
    def reply(self, conversation: str, text: str) -> Sent: ...

    @abstractmethod
    def invite(self, conversation: str, account: Account) -> None: ...

    def remove(self, conversation: str, account: Account) -> None:
        raise Refused(say("sites.no_removal"))

    # What it gets.

    @understood("The site")
    def read_inbox(self, cursor: str | None, senders: Sequence[Account] | None) -> InboxRead:
        pages = self.inbox()
        first = next(pages)
        mark = Bookmark.from_cursor(cursor) if cursor else Bookmark.at(first.site_time)
        if cursor is None:
            senders = None
        active = self._active(first, pages, mark.since)
        met = [
            letter
            for each in active
            if senders is None or each.includes(senders) or each.starter.same_as(self.account)
            for letter in self.letters(each.id, mark.since)
            if not letter.sender.same_as(self.account)
            if senders is None or _among(letter.sender, senders)
        ]
        met = sorted({letter.id: letter for letter in met}.values(), key=lambda x: int(x.id))
        moved = mark.after(met, first.site_time, LAG)
        closed = [each.id for each in active if each.closed]
        return InboxRead(mark.unseen(met) if cursor else [], moved.cursor, first.site_time, closed)

    def discard(self, letters: Sequence[str]) -> None:  # noqa: B027
        """These inboxes never fill."""

    @understood("The site", Doubtful)
    def message(
        self, to: Sequence[Account], subject: str, text: str, conversation: str | None = None
    ) -> Sent:
        """Into `conversation`, unless `to` is given and is not exactly who can read it.

        A chat that the site has closed goes on in a new conversation.
        """
        if conversation and not to and (chat := self.look_up(conversation)) and chat.closed:
            others = (each for each in chat.members if not each.same_as(self.account))
            people = [each for each in others if self.find_account(each.name)]
            return self.open_chat(people, chat.title, text)
        if conversation and (not to or self._reaches_only(conversation, to)):
            return self.reply(conversation, text)
        if len(to) != 1:
            return self.open_chat(to, subject, text)
        player = to[0]
        # With the name in it, one text to two players does not pass for a duplicate.
        headed = self.heading(f"{subject} (for {player.name})".strip()) + "\n\n" + text
        text = headed if len(headed) <= self.limits.message_length else text
        line = self._line_with(player)
        if line is None:
            sent = self.start([self.confirmed(player)], f"{LINE_TITLE} {player.name}", text)
        else:
            sent = self.reply(line, text)
        self._lines[player] = sent.conversation or ""
        return sent

    @understood("The site")
    def find_message(self, to: Sequence[Account], reference: str) -> Sent | None:
        for each in self._written_in():
            ours = each.starter.same_as(self.account)
            if each.includes(to) or (ours and not self._is_line(each)):
                for letter in self.letters(each.id, _EVER):
                    if reference in letter.html and letter.sender.same_as(self.account):
                        return Sent(letter.id, conversation=each.id)
        return None

    @understood("The site", Doubtful)
    def open_chat(self, to: Sequence[Account], subject: str, text: str) -> Sent:
        """A new conversation, to which others can be admitted later."""
        if not to:
            raise Refused(say("sites.no_recipient"))
        title = " ".join(subject.split())[:TITLE_LENGTH] or "Mafia"
        return self.start([self.confirmed(account) for account in to], title, text)

    @understood("The site", Doubtful)
    def admit(self, conversation: str, account: Account) -> None:
        """Add a member to a chat, whose past they can then read. Safe to repeat."""
        if not self._chat(conversation).includes([account]):
            self.invite(conversation, self.confirmed(account))

    @understood("The site", Doubtful)
    def expel(self, conversation: str, account: Account) -> None:
        """Take a member out of a chat. Safe to repeat."""
        for member in self._chat(conversation).members:
            if member.same_as(account):
                self.remove(conversation, member)

    def confirmed(self, account: Account) -> Account:
        """Messages are addressed by name, and a name can pass to somebody else."""
        found = self.find_account(account.name)
        if found is None or not found.same_as(account):
            raise Refused(say("sites.renamed", name=account.name))
        return found

    def _active(
        self, first: Listing, later: Iterator[Listing], since: datetime
    ) -> list[Conversation]:
        found: list[Conversation] = []
        for page in chain([first], later):
            found += page.conversations
            if not page.conversations or page.conversations[-1].latest < since:
                break
        if len(found) > len(first.conversations):
            # One that was answered meanwhile has jumped to the page that was already read.
            found += next(self.inbox()).conversations
        return list({each.id: each for each in found if each.latest >= since}.values())

    def _written_in(self) -> Iterator[Conversation]:
        for page in islice(self.sent(), SEARCHED_PAGES):
            yield from page.conversations

    def _is_line(self, conversation: Conversation) -> bool:
        ours = conversation.starter.same_as(self.account)
        return ours and conversation.title.startswith(LINE_TITLE)

    def _line_with(self, player: Account) -> str | None:
        remembered = [self._lines[player]] if self._lines.get(player) else []
        listed = (c.id for c in self._written_in() if self._is_line(c) and c.includes([player]))
        return next((c for c in chain(remembered, listed) if self._reaches_only(c, [player])), None)

    def _reaches_only(self, conversation: str, to: Sequence[Account]) -> bool:
        found = self.look_up(conversation)
        return (
            found is not None
            and not found.closed
            and all(_among(account, found.members) for account in to)
            and all(_among(member, [*to, self.account]) for member in found.members)
        )

    def _chat(self, conversation: str) -> Conversation:
        found = self.look_up(conversation)
        if found is None:
            raise Refused(say("sites.chat_gone"))
        if self._is_line(found):
            raise Refused(say("sites.private_line"))
        return found


def _among(account: Account, accounts: Iterable[Account]) -> bool:
    return any(map(account.same_as, accounts))
