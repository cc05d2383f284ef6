"""The whole job with an API key."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import count
from typing import Any

from modbot.clock import Clock
from modbot.sites.answers import understood
from modbot.sites.conversations import Conversation, Conversations, Listing
from modbot.sites.http import Reply
from modbot.sites.options import adjusted
from modbot.sites.protocol import (
    Doubtful,
    Limits,
    LoginFailed,
    Refused,
    Sent,
    SiteConfig,
    ThreadRead,
)
from modbot.sites.xenforo.board import LIMITS, THREAD_ID, bold_line, held, route
from modbot.sites.xenforo.client import Hidden, PastTheEnd, XenForoClient
from parsers.posts import Account, Letter, Post
from wording import say

FLOOD_SECONDS = 1

Json = Mapping[str, Any]


class XenForoRest(Conversations):
    """A thread's cursor is the newest post seen, and the page on which it was."""

    def __init__(self, config: SiteConfig, clock: Clock) -> None:
        super().__init__()
        self._client = XenForoClient(config, clock)
        self._username = config.username
        self._limits = adjusted(LIMITS, config.options, FLOOD_SECONDS)
        self._account: Account | None = None

    @property
    def limits(self) -> Limits:
        return self._limits

    @property
    def account(self) -> Account:
        return self._account or self.login()

    @understood("XenForo")
    def login(self) -> Account:
        me = self._client.get("me/").json()["me"]
        if not me.get("user_id") or me["username"].casefold() != self._username.casefold():
            raise LoginFailed(say("xenforo.other_key", bot=self._username))
        self._account = _account(me)
        return self._account

    @understood("XenForo")
    def find_account(self, name: str) -> Account | None:
        user = self._client.get("users/find-name", username=name).json()["exact"]
        # To the board's database, "Zoe" is exactly "Zoë".
        return _account(user) if user and user["username"].casefold() == name.casefold() else None

    @understood("XenForo")
    def read_thread(self, thread: str, cursor: str | None = None) -> ThreadRead:
        reply, found = self._posts_after(thread, cursor)
        answer = reply.json()
        newest = max([_place(cursor)[0], *(post["post_id"] for post in found)])
        return ThreadRead(
            [_post(post) for post in found if post["message_state"] == "visible"],
            json.dumps([newest, max(answer["pagination"]["last_page"], 1)]),
            reply.time,
            not answer["thread"]["discussion_open"],
        )

    @understood("XenForo", Doubtful)
    def post(self, thread: str, text: str) -> Sent:
        fields = {"thread_id": self._thread_id(thread), "message": text}
        return self._landed(thread, self._write("posts/", fields)["post"])

    @understood("XenForo", Doubtful)
    def edit(self, thread: str, post: str, text: str) -> None:
        self._write(f"posts/{int(post)}/", {"message": text})

    @understood("XenForo")
    def find_post(self, thread: str, reference: str, cursor: str | None) -> Sent | None:
        for post in self._posts_after(thread, cursor)[1]:
            if reference in post["message"] and _account(post).same_as(self.account):
                return self._landed(thread, post)
        return None

    @understood("XenForo", Doubtful)
    def set_locked(self, thread: str, locked: bool) -> None:
        path = f"threads/{self._thread_id(thread)}/"
        lacking = say("xenforo.may_not_lock", bot=self._username)
        try:
            # Without that right, the account is told of success while nothing changes.
            state = self._write(path, {"discussion_open": int(not locked)})["thread"]
        except Hidden:
            state = self._client.get(path).json()["thread"]
            lacking = say("xenforo.may_not_edit_thread", bot=self._username)
        if state["discussion_open"] == locked:
            raise Refused(lacking)

    def post_url(self, thread: str, post: str) -> str:
        return self._client.root + route(f"posts/{post}/")

    def inbox(self) -> Iterator[Listing]:
        for page in count(1):
            reply = self._client.get("conversations/", page=page)
            answer = reply.json()
            yield Listing([_conversation(each) for each in answer["conversations"]], reply.time)
            if page >= answer["pagination"]["last_page"]:
                return

    def look_up(self, conversation: str) -> Conversation | None:
        try:
            reply = self._client.get(f"conversations/{int(conversation)}/")
        except Hidden:
            return None
        return _conversation(reply.json()["conversation"])

    def letters(self, conversation: str, since: datetime) -> Iterator[Letter]:
        path = f"conversations/{int(conversation)}/"
        first = self._client.get(path, with_messages=1).json()
        for page in self._client.backwards(f"{path}messages", first, "messages"):
            letters = [_letter(each, first["conversation"]["title"]) for each in page]
            yield from letters
            if any(letter.time < since for letter in letters):
                return

    def heading(self, subject: str) -> str:
        return bold_line(subject)

    def confirmed(self, account: Account) -> Account:
        return account if account.id else super().confirmed(account)

    def start(self, to: Sequence[Account], title: str, text: str) -> Sent:
        fields = {
            "recipient_ids[]": [account.id for account in to],
            "title": title,
            "message": text,
            "open_invite": 0,
            "conversation_open": 1,
        }
        made = self._write("conversations/", fields)["conversation"]
        return Sent(str(made["first_message_id"]), conversation=str(made["conversation_id"]))

    def reply(self, conversation: str, text: str) -> Sent:
        fields = {"conversation_id": conversation, "message": text}
        made = self._write("conversation-messages/", fields)["message"]
        return Sent(str(made["message_id"]), conversation=conversation)

    def invite(self, conversation: str, account: Account) -> None:
        self._write(f"conversations/{conversation}/invite", {"recipient_ids[]": [account.id]})

    def _write(self, path: str, fields: Json) -> Any:
        if self._account is None:
            self.login()
        return self._client.write(path, fields)

    def _posts_after(self, thread: str, cursor: str | None) -> tuple[Reply, list[Json]]:
        newest, page = _place(cursor)
        path = f"threads/{self._thread_id(thread)}/"
        try:
            reply = self._client.get(path, with_posts=1, page=page)
        except PastTheEnd:
            reply = self._client.get(path, with_posts=1)
        found: dict[int, Json] = {}
        for posts in self._client.backwards(f"{path}posts", reply.json(), "posts"):
            found |= {post["post_id"]: post for post in posts}
            if any(post["post_id"] <= newest for post in posts):
                break
        return reply, sorted(found.values(), key=lambda post: (post["post_date"], post["post_id"]))

    def _landed(self, thread: str, post: Json) -> Sent:
        if post["message_state"] == "moderated":
            raise held(self._client.http.host)
        return Sent(str(post["post_id"]), self.post_url(thread, str(post["post_id"])))

    def _thread_id(self, thread: str) -> str:
        found = re.search(THREAD_ID, self._client.http.address(thread))
        if found is None:
            raise Refused(say("sites.not_a_thread", thread=thread))
        return found[1]


def _place(cursor: str | None) -> tuple[int, int]:
    newest, page = json.loads(cursor) if cursor else (0, 1)
    return newest, page


def _time(stamp: int) -> datetime:
    return datetime.fromtimestamp(stamp, UTC)


def _account(user: Json) -> Account:
    # Guests and deleted users all have the id 0, which then matches no player.
    return Account(user["username"], str(user["user_id"]))


def _post(post: Json) -> Post:
    return Post(
        id=str(post["post_id"]),
        author=post["username"],
        html=post["message_parsed"],
        time=_time(post["post_date"]),
        author_id=str(post["user_id"]),
        edited=bool(post["last_edit_date"]),
        edit_time=_time(post["last_edit_date"]) if post["last_edit_date"] else None,
        number=post["position"] + 1,
    )


def _letter(message: Json, title: str) -> Letter:
    return Letter(
        id=str(message["message_id"]),
        sender=_account(message),
        html=message["message_parsed"],
        time=_time(message["message_date"]),
        subject=title,
        conversation=str(message["conversation_id"]),
    )


def _conversation(found: Json) -> Conversation:
    # PHP writes an empty mapping as a list.
    others = [Account(name, str(key)) for key, name in dict(found["recipients"]).items()]
    return Conversation(
        id=str(found["conversation_id"]),
        title=found["title"],
        starter=_account(found),
        members=[_account(found), *others],
        latest=_time(found["last_message_date"]),
        closed=not found["conversation_open"],
    )
