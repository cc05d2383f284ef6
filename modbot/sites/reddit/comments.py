"""Collecting a submission's comments, at any depth and in any number."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from modbot.sites.protocol import Unreachable
from modbot.sites.reddit.api import PAGE, Api, Thing, created
from wording import say

TREE_LIMIT = 2048
LAG = timedelta(minutes=5)
"""How late a comment may come to the subreddit's list."""
NEARLY_FULL = 900
"""A list of more comments than this may have been cut short."""


def whole_tree(api: Api, submission: str) -> dict[str, Thing]:
    """Every comment by id, with each "load more" and "continue this thread" followed."""
    tree = _Tree()
    tree.add(_branch(api, f"comments/{submission}/"))
    while tree.folded or tree.cut_off:
        if tree.folded:
            # One request can unfold many stubs, where PRAW would spend one on each.
            batch, tree.folded = tree.folded[:PAGE], tree.folded[PAGE:]
            tree.add(api.more_children(submission, batch))
            # An answer is cut at a hundred comments, replies included.
            if left_out := [each for each in batch if each not in tree.comments]:
                tree.folded += left_out if len(left_out) < len(batch) else []
        else:
            tree.add(_branch(api, f"comments/{submission}/_/{tree.cut_off.pop()}"))
    return tree.comments


def newest(api: Api, submission: Thing, since: datetime) -> tuple[dict[str, Thing], bool]:
    """Comments from the subreddit's flat list, and whether that list went back to `since`."""
    found: dict[str, Thing] = {}
    for page in api.pages(f"r/{submission['subreddit']}/comments/"):
        found |= {each["id"]: each for each in page if each["link_id"] == submission["name"]}
        if page and created(page[-1]) < since:
            return found, True
    return found, False


def by_id(api: Api, ids: Sequence[str]) -> dict[str, Thing]:
    found: dict[str, Thing] = {}
    for start in range(0, len(ids), PAGE):
        names = ",".join(f"t1_{each}" for each in ids[start : start + PAGE])
        children = api.get("api/info/", id=names)["data"]["children"]
        found |= {child["data"]["id"]: child["data"] for child in children}
    return found


def _branch(api: Api, path: str) -> list[Thing]:
    answer = api.get(path, limit=TREE_LIMIT, sort="old")
    if len(answer) != 2:
        raise Unreachable(say("reddit.no_comments"))
    return list(answer[1]["data"]["children"])


class _Tree:
    def __init__(self) -> None:
        self.comments: dict[str, Thing] = {}
        self.folded: list[str] = []
        self.cut_off: list[str] = []
        self._folded_before: set[str] = set()
        self._cut_off_before: set[str] = set()

    def add(self, nodes: Iterable[Thing]) -> None:
        waiting = list(nodes)
        while waiting:
            node = waiting.pop()
            data = node["data"]
            if node["kind"] == "more":
                self._note_stub(data)
                continue
            self.comments[data["id"]] = {**data, "replies": ""}
            if data.get("replies"):
                waiting += data["replies"]["data"]["children"]
        self.folded = [each for each in self.folded if each not in self.comments]

    def _note_stub(self, stub: Thing) -> None:
        parent = stub["parent_id"].removeprefix("t1_")
        if stub["children"]:
            self.folded += [each for each in stub["children"] if each not in self._folded_before]
            self._folded_before.update(stub["children"])
        elif parent not in self._cut_off_before:
            self._cut_off_before.add(parent)
            self.cut_off.append(parent)
