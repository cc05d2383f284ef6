"""The board itself. Its pages and its scripted players both come through here."""

import secrets
import threading
from bisect import bisect_right, insort
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import count
from operator import attrgetter

from modbot.clock import Clock
from modbot.practice.board.mailbox import Mailbox
from modbot.practice.board.records import BoardRefused, Guide, Mail, Member, Rules, Topic, TopicPost
from modbot.practice.board.sessions import Sessions

by_id = attrgetter("id")


class Board:
    """Safe to share between threads. Members are given by name, topics and posts by number.

    Direct calls respect locks and lengths. Only the pages apply the flood limit and form timing.
    """

    def __init__(self, clock: Clock, rules: Rules | None = None) -> None:
        self.clock = clock
        self.rules = rules or Rules()
        self.sessions = Sessions(clock, self.rules)
        self.guard = threading.RLock()
        self.closed = False
        """While true, every page is a maintenance notice."""
        self.guide: Guide | None = None
        self.pressed = threading.Event()
        """Set when the guide's button is pressed, and cleared by whoever acts on it."""
        self.members: dict[int, Member] = {}
        self.topics: dict[int, Topic] = {}
        self._names: dict[str, Member] = {}
        self._mailboxes: dict[Member, Mailbox] = {}
        self._posts: dict[int, TopicPost] = {}
        self._post_ids, self._mail_ids = count(1), count(1)

    def _now(self) -> datetime:
        return self.clock.now().replace(microsecond=0)

    # Members

    def join(self, name: str, password: str | None = None, *, moderator: bool = False) -> Member:
        with self.guard:
            if self.find(name):
                raise BoardRefused(f'The name "{name}" is taken.')
            password = password or secrets.token_urlsafe()
            member = Member(len(self.members) + 2, name, password, moderator)
            self.members[member.id] = self._names[name.strip().casefold()] = member
            self._mailboxes[member] = Mailbox()
            return member

    def find(self, name: str) -> Member | None:
        return self._names.get(name.strip().casefold())

    def member(self, name: str) -> Member:
        if member := self.find(name):
            return member
        raise BoardRefused(f'Nobody here is called "{name}".')

    def invite(self, name: str) -> str:
        """A path that logs a person in as this member, for as long as the board runs."""
        member, key = self.member(name), secrets.token_urlsafe(12)
        member.invited = True
        self.sessions.invitations[key] = member
        return f"ucp.php?mode=enter&key={key}"

    def drop_sessions(self, name: str) -> None:
        with self.guard:
            self.sessions.end_all(self.member(name))

    # Topics

    def open_topic(
        self, author: str, title: str, text: str, readers: Iterable[str] | None = None
    ) -> Topic:
        """A new thread; with `readers`, a private one."""
        with self.guard:
            private = None if readers is None else frozenset(map(self.member, readers))
            topic = Topic(len(self.topics) + 1, title, readers=private)
            self._append(self.member(author), topic, text)
            self.topics[topic.id] = topic
            return topic

    def topic(self, topic: int) -> Topic:
        if topic not in self.topics:
            raise BoardRefused("There is no such topic.")
        return self.topics[topic]

    def post(self, post: int) -> TopicPost:
        if post not in self._posts:
            raise BoardRefused("There is no such post.")
        return self._posts[post]

    def posts(self, topic: int, after: int = 0) -> list[TopicPost]:
        """The posts that players can see, from just after the one with this id."""
        with self.guard:
            visible = self.topic(topic).visible
            return visible[bisect_right(visible, after, key=by_id) :]

    def say(self, author: str, topic: int, text: str) -> TopicPost:
        with self.guard:
            return self._append(self.member(author), self.topic(topic), text)

    def _append(self, author: Member, topic: Topic, text: str) -> TopicPost:
        self.check_may_write(author, topic)
        text = self._checked(text)
        post = TopicPost(next(self._post_ids), author, text, self._now(), topic=topic)
        self._posts[post.id] = post
        topic.everything.append(post)
        if author.needs_approval:
            post.hidden = "unapproved"
        else:
            topic.visible.append(post)
        return post

    def edit(self, editor: str, post: int, text: str) -> None:
        """There is no notice on a moderator's edit of another's post, nor on the last post."""
        with self.guard:
            member, old = self.member(editor), self.post(post)
            self.check_may_write(member, old.topic, old)
            old.rewrite(self._checked(text))
            if old.author is member and old.topic.visible[-1:] != [old]:
                old.edit_time = self._now()

    def delete(self, post: int, *, soft: bool = False) -> None:
        """A soft-deleted post is still served to moderators, and keeps its slot on their pages."""
        with self.guard:
            gone = self.post(post)
            if gone.hidden is None:
                gone.topic.visible.remove(gone)
            gone.hidden = "deleted"
            if not soft:
                gone.topic.everything.remove(self._posts.pop(post))

    def approve(self, post: int) -> None:
        """Show an unapproved or soft-deleted post, in its old place."""
        with self.guard:
            hidden = self.post(post)
            if hidden.hidden:
                hidden.hidden = None
                insort(hidden.topic.visible, hidden, key=by_id)

    def check_may_write(self, member: Member, topic: Topic, post: TopicPost | None = None) -> None:
        if member.moderator:
            return
        if not topic.open_to(member):
            raise BoardRefused("This topic is private.")
        if topic.locked:
            raise BoardRefused("This topic is locked, so nothing in it can be added or changed.")
        if post and (post.author is not member or post.hidden):
            raise BoardRefused("That post is not yours to edit.")

    def _checked(self, text: str) -> str:
        text = text.replace("\r\n", "\n").strip()
        if not text:
            raise BoardRefused("Your message is empty.")
        if len(text) > self.rules.length:
            raise BoardRefused(f"Your message is over the limit of {self.rules.length} characters.")
        return text

    # Private messages

    def mailbox(self, member: Member) -> Mailbox:
        return self._mailboxes[member]

    def mail(self, name: str, after: int = 0) -> list[Mail]:
        """What a member was sent, from just after the mail with this id, full inbox or not."""
        with self.guard:
            received = self.mailbox(self.member(name)).received
            later = received[bisect_right(received, after, key=by_id) :]
            return [mail for mail in later if not mail.withdrawn]

    def send(self, sender: str, to: Sequence[str], subject: str, text: str) -> Mail:
        with self.guard:
            author, members = self.member(sender), tuple(dict.fromkeys(map(self.member, to)))
            if not 0 < len(members) <= self.rules.recipients:
                raise BoardRefused(f"A message needs from 1 to {self.rules.recipients} recipients.")
            if not author.moderator and not all(member.takes_mail for member in members):
                raise BoardRefused("A recipient has turned private messages off.")
            if not subject.strip():
                raise BoardRefused("A message needs a subject.")
            text, now = self._checked(text), self._now()
            mail = Mail(next(self._mail_ids), author, text, now, to=members, subject=subject[:120])
            self.mailbox(author).sent.append(mail)
            for member in members:
                self.mailbox(member).received.append(mail)
                self.mailbox(member).waiting.append(mail)
            return mail

    def uncollected(self, mail: Mail) -> bool:
        return all(mail in self.mailbox(member).waiting for member in mail.to)

    def amend(self, mail: Mail, text: str | None) -> None:
        """Rewrite a message, or with None withdraw it, before any recipient has collected it."""
        with self.guard:
            if not self.uncollected(mail):
                raise BoardRefused("That message has already been delivered.")
            if text is None:
                mail.withdrawn = True
            else:
                mail.rewrite(self._checked(text))
                mail.edit_time = self._now()
