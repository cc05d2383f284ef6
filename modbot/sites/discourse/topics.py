"""Reading and writing topics, public or private."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from modbot.sites.discourse.client import DiscourseClient
from modbot.sites.markdown import limit_mentions
from modbot.sites.protocol import Held
from parsers.pages.discourse import read_post
from parsers.posts import Post
from wording import say

TopicJson = Mapping[str, Any]

BATCH = 100
SHORTEST_POST = 20
FILLER = "\n\n(Posted by the game's host.)"

_MENTION = re.compile(r"(?<![\w/\\])@((?:\\?[\w.-])*\w)")


def fetch(client: DiscourseClient, topic: str) -> tuple[TopicJson, datetime]:
    """A topic with the ids of all its posts, and the site's time before they were listed."""
    reply = client.get(f"t/{topic}.json")
    found = reply.json()
    listed = found["post_stream"]
    if "stream" not in listed:
        # From 10,000 posts on, the ids come only when they are asked for.
        after = {"post_number": listed["posts"][-1]["post_number"]}
        rest = client.get(f"t/{topic}/post_ids.json", after).json()["post_ids"]
        listed["stream"] = [*(post["id"] for post in listed["posts"]), *sorted(rest)]
    return found, reply.time


def stream(topic: TopicJson) -> list[int]:
    """The ids of all the topic's posts, in order."""
    return list(topic["post_stream"]["stream"])


def posts(client: DiscourseClient, topic: TopicJson, ids: Sequence[int]) -> list[Post]:
    """Those of these posts that players can see."""
    return [post for each in entries(client, topic, ids) if (post := read_post(each))]


def entries(client: DiscourseClient, topic: TopicJson, ids: Sequence[int]) -> list[TopicJson]:
    """These posts as the API gives them, the site's own notices included."""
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
    return [found[each] for each in ids if each in found]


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
    return Held(say("sites.held", host=client.http.host))
