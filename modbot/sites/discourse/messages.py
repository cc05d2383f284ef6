"""Personal messages, which on Discourse are private topics."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from itertools import count
from typing import Any
from urllib.parse import quote

from modbot.clock import Clock
from modbot.sites import markdown
from modbot.sites.answers import understood
from modbot.sites.conversations import Conversation, Conversations, Listing
from modbot.sites.discourse import topics
from modbot.sites.discourse.client import DiscourseClient, Hidden
from modbot.sites.protocol import Sent, SiteConfig
from parsers.posts import Account, Letter

STEP = 20


class Messages(Conversations):
    def __init__(self, config: SiteConfig, clock: Clock) -> None:
        super().__init__()
        self._client = DiscourseClient(config, clock)

    @property
    def account(self) -> Account:
        return account_of(self._client.signed_in())

    @understood("Discourse")
    def find_account(self, name: str) -> Account | None:
        name = name.strip().removeprefix("@")
        if not re.fullmatch(r"\w[\w.-]*", name):
            return None
        try:
            found = [self._client.get(f"u/{quote(name)}.json").json()["user"]]
        except Hidden:
            # Some sites hide new users' profiles, but still offer their names to write to.
            found = self._client.get("u/search/users.json", {"term": name}).json()["users"]
        named = (user for user in found if user["username"].casefold() == name.casefold())
        return next(map(account_of, named), None)

    def inbox(self) -> Iterator[Listing]:
        return self._list("private-messages")

    def sent(self) -> Iterator[Listing]:
        return self._list("private-messages-sent")

    def look_up(self, conversation: str) -> Conversation | None:
        topic = self._private_topic(conversation)
        if topic is None:
            return None
        details = topic["details"]
        groups = [Account(g["name"], f"group {g['id']}") for g in details.get("allowed_groups", ())]
        members = [*map(account_of, details["allowed_users"]), *groups]
        return _conversation(topic, account_of(details["created_by"]), members)

    def letters(self, conversation: str, since: datetime) -> Iterator[Letter]:
        topic = self._private_topic(conversation)
        if topic is None:
            return
        ids = topics.stream(topic)
        while ids:
            ids, newest = ids[:-STEP], ids[-STEP:]
            for post in topics.posts(self._client, topic, newest):
                if post.time is None:
                    raise ValueError("a post without a time")
                if post.time < since:
                    ids = []
                yield Letter(
                    post.id, post.account, post.html, post.time, topic["title"], False, conversation
                )

    def heading(self, subject: str) -> str:
        return markdown.heading(subject)

    def start(self, to: Sequence[Account], title: str, text: str) -> Sent:
        names = ",".join(account.name for account in to)
        fields = {"archetype": "private_message", "title": title, "target_recipients": names}
        return self._sent(topics.create(self._client, text, **fields))

    def reply(self, conversation: str, text: str) -> Sent:
        return self._sent(topics.create(self._client, text, topic_id=conversation))

    def invite(self, conversation: str, account: Account) -> None:
        self._client.write("POST", f"t/{conversation}/invite.json", {"user": account.name})

    def remove(self, conversation: str, account: Account) -> None:
        path = f"t/{conversation}/remove-allowed-user.json"
        self._client.write("PUT", path, {"username": account.name})

    def _sent(self, post: Mapping[str, Any]) -> Sent:
        return Sent(str(post["id"]), f"{self._client.root}p/{post['id']}", str(post["topic_id"]))

    def _private_topic(self, conversation: str) -> topics.TopicJson | None:
        try:
            topic, _ = topics.fetch(self._client, str(int(conversation)))
        except Hidden:
            return None
        return topic if topic["archetype"] == "private_message" else None

    def _list(self, name: str) -> Iterator[Listing]:
        for page in count():
            path = f"topics/{name}/{quote(self.account.name)}.json"
            reply = self._client.get(path, {"page": page})
            answer = reply.json()
            users = {user["id"]: account_of(user) for user in answer.get("users", ())}
            listed = answer["topic_list"]
            yield Listing([_listed(topic, users) for topic in listed["topics"]], reply.time)
            if not listed.get("more_topics_url") or not listed["topics"]:
                return


def account_of(user: Mapping[str, Any]) -> Account:
    return Account(user["username"], str(user["id"]) if user.get("id") else None)


def _listed(topic: topics.TopicJson, users: Mapping[int, Account]) -> Conversation:
    people = [*topic["posters"], *topic.get("participants", ())]
    members = [users[each["user_id"]] for each in people if each["user_id"] in users]
    return _conversation(topic, members[0] if members else Account(""), members)


def _conversation(
    topic: topics.TopicJson, starter: Account, members: list[Account]
) -> Conversation:
    times = (topic.get(key) for key in ("created_at", "last_posted_at", "bumped_at"))
    latest = max(map(datetime.fromisoformat, filter(None, times)))
    closed = topic["closed"] or topic["archived"]
    return Conversation(str(topic["id"]), topic["title"], starter, members, latest, closed)
