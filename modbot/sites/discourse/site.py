"""The game's own topic."""

import re
from dataclasses import replace
from urllib.parse import urlsplit

from modbot.clock import Clock
from modbot.sites.answers import understood
from modbot.sites.discourse import topics
from modbot.sites.discourse.client import Hidden
from modbot.sites.discourse.messages import Messages, account_of
from modbot.sites.discourse.parts import Parts
from modbot.sites.options import adjusted
from modbot.sites.protocol import Doubtful, Limits, Refused, Sent, SiteConfig, ThreadRead
from parsers.posts import Account, Post
from wording import say

LIMITS = Limits(
    markup="markdown",
    post_length=32_000,
    message_length=32_000,
    recipients=30,
    colour=False,
    group_chats=True,
    edits_per_day=30,
)
FLOOD_SECONDS = 5

_EDITS_BY_TRUST_LEVEL = (30, 30, 45, 60, 90)
# A slug is never a bare number, so /t/12/3 is post 3 of topic 12.
_TOPIC = re.compile(r"/t/(?:[^/]*[^/\d][^/]*/)?(\d+)(?:/|\.json|$)")


class Discourse(Messages):
    def __init__(self, config: SiteConfig, clock: Clock) -> None:
        super().__init__(config, clock)
        self._limits = adjusted(LIMITS, config.options, FLOOD_SECONDS)
        self._parts = Parts(self._client)

    @property
    def limits(self) -> Limits:
        """Those of a plain member until the login shows more."""
        user = self._client.user
        if user is None:
            return self._limits
        edits = None if user.get("staff") else _EDITS_BY_TRUST_LEVEL[user.get("trust_level", 0)]
        return replace(self._limits, edits_per_day=edits)

    @understood("Discourse")
    def login(self) -> Account:
        return account_of(self._client.login())

    @understood("Discourse")
    def read_thread(self, thread: str, cursor: str | None = None) -> ThreadRead:
        parts, time = self._parts.since(self._topic_id(thread), int(cursor or 0))
        topic = parts[-1]
        newest = max([int(cursor or 0), *topics.stream(topic)])
        locked = topic["closed"] or topic["archived"]
        return ThreadRead(self._after(parts, cursor), str(newest), time, locked)

    @understood("Discourse", Doubtful)
    def post(self, thread: str, text: str) -> Sent:
        topic = self._parts.latest(self._topic_id(thread))
        post = str(topics.create(self._client, text, topic_id=str(topic["id"]))["id"])
        return Sent(post, self.post_url(thread, post))

    @understood("Discourse", Doubtful)
    def edit(self, thread: str, post: str, text: str) -> None:
        raw = topics.fitted(self._client, text)
        self._client.write("PUT", f"posts/{int(post)}.json", {"post[raw]": raw})

    @understood("Discourse")
    def find_post(self, thread: str, reference: str, cursor: str | None) -> Sent | None:
        parts, _ = self._parts.since(self._topic_id(thread), int(cursor or 0))
        for post in self._after(parts, cursor):
            if reference in post.html and post.account.same_as(self.account):
                return Sent(post.id, self.post_url(thread, post.id))
        if any(reference in post["raw"] for post in parts[-1].get("pending_posts", ())):
            raise topics.held(self._client)
        return None

    @understood("Discourse", Doubtful)
    def set_locked(self, thread: str, locked: bool) -> None:
        topic = self._parts.latest(self._topic_id(thread))
        # Each change adds a notice to the topic, even one that changes nothing.
        if topic["closed"] == locked:
            return
        change = {"status": "closed", "enabled": str(locked).lower()}
        try:
            self._client.write("PUT", f"t/{topic['id']}/status.json", change)
        except Hidden:
            raise Refused(say("discourse.may_not_close", bot=self.account.name)) from None

    def post_url(self, thread: str, post: str) -> str:
        return f"{self._client.root}p/{post}"

    def _after(self, parts: list[topics.TopicJson], cursor: str | None) -> list[Post]:
        found = []
        for topic in parts:
            ids = [each for each in topics.stream(topic) if each > int(cursor or 0)]
            found += topics.posts(self._client, topic, ids)
        return found

    def _topic_id(self, thread: str) -> str:
        found = _TOPIC.search(urlsplit(self._client.http.address(thread)).path)
        if found is None:
            raise Refused(say("discourse.not_a_topic", thread=thread))
        return found[1]
