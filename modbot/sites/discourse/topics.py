"""Reading and writing topics, public or private."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from modbot.sites.discourse.client import DiscourseClient
from modbot.sites.markdown import limit_mentions
from modbot.sites.protocol import Held, Refused
from parsers.pages.discourse import read_post
from parsers.posts import Post

TopicJson = Mapping[str, Any]

BATCH = 100
SHORTEST_POST = 20
FILLER = "\n\n(Posted by the game's host.)"

_MENTION = re.compile(r"(?<![\w/\\])@((?:\\?[\w.-])*\w)")


def stream(topic: TopicJson) -> list[int]:
    """The ids of all the topic's posts, in order."""
    if "stream" not in topic["post_stream"]:
        raise Refused("The topic is too long for Discourse to list its posts. Start a new one.")
    return list(topic["post_stream"]["stream"])


def posts(client: DiscourseClient, topic: TopicJson, ids: Sequence[int]) -> list[Post]:
    """Those of these posts that players can see."""
    found = {post["id"]: post for post in topic["post_stream"]["posts"]}
    waiting = [each for each in ids if each not in found]
    while waiting:
        batch, waiting = waiting[:BATCH], waiting[BATCH:]
        answer = client.get(f"t/{topic['id']}/posts.json", {"post_ids[]": batch}).json()
        found |= {post["id"]: post for post in answer["post_stream"]["posts"]}
        # A site may cap its answer. Posts that never come were deleted meanwhile.
        left_out = [each for each in batch if each not in found]
        if len(left_out) < len(batch):
            waiting = left_out + waiting
    return [post for each in ids if each in found and (post := read_post(found[each]))]


def fitted(client: DiscourseClient, text: str) -> str:
    """Within the default rules on mentions and shortness, each of which gets a post refused."""
    user = client.signed_in()
    if not user.get("staff"):
        text = limit_mentions(text, _MENTION, 10 if user["trust_level"] else 2)
    return text + FILLER if len(" ".join(text.split())) < SHORTEST_POST else text


def create(client: DiscourseClient, text: str, **fields: str) -> Mapping[str, Any]:
    post: Mapping[str, Any] = client.write(
        "POST", "posts.json", {"raw": fitted(client, text), **fields}
    )
    if post.get("action") == "enqueued" or post.get("hidden"):
        raise held(client)
    return post


def held(client: DiscourseClient) -> Held:
    return Held(f"{client.http.host} keeps the bot's post for a moderator to approve.")
