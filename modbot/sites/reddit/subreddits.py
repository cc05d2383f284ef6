"""A private subreddit as a chat. Its members are its approved users."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from modbot.sites.protocol import Refused, ThreadRead
from modbot.sites.reddit import comments
from modbot.sites.reddit.api import Api, Denied, Missing, Thing, created, in_order
from parsers.pages.reddit import as_typed, read_comment
from parsers.posts import Account
from wording import say


class PrivateSubreddit:
    def __init__(self, api: Api, username: str, name: str) -> None:
        self.name = name
        self._api = api
        self._me = username
        self._post: str | None = None

    def require_private(self) -> None:
        """Asked before each write, since a moderator can open a subreddit at any time."""
        try:
            about = self._api.get(f"r/{self.name}/about/")["data"]
        except (Denied, Missing):
            about = {}
        if not about.get("user_is_moderator"):
            raise Refused(say("reddit.no_moderator", bot=self._me, subreddit=self.name))
        if about["subreddit_type"] != "private":
            raise Refused(say("reddit.not_private", subreddit=self.name))

    def check(self, players: Sequence[Account]) -> None:
        self.require_private()
        moderators = self._api.get(f"r/{self.name}/about/moderators/")["data"]["children"]
        try:
            pages = list(self._api.pages(f"r/{self.name}/about/contributors/", wrapped=False))
        except Denied:
            raise self._may_not_manage() from None
        inside = {user["name"].casefold() for page in (moderators, *pages) for user in page}
        if early := [f"u/{each.name}" for each in players if each.name.casefold() in inside]:
            raise Refused(
                say("reddit.players_inside", subreddit=self.name, players=", ".join(early))
            )

    def set_member(self, name: str, member: bool) -> None:
        verb = "friend" if member else "unfriend"
        try:
            self._api.post(f"r/{self.name}/api/{verb}/", name=name, type="contributor")
        except Denied:
            why = self._may_not_manage().text
            raise Refused(say("reddit.by_hand", name=name, member=member, why=why)) from None

    def _may_not_manage(self) -> Refused:
        return Refused(say("reddit.may_not_manage", bot=self._me, subreddit=self.name))

    def opened(self, submission: str | None) -> None:
        """None while it is not known whether a new post has landed."""
        self._post = submission

    def latest_post(self) -> str | None:
        """The id of the bot's newest submission there."""
        pages = () if self._post else self._api.pages(f"r/{self.name}/new/")
        me = self._me.casefold()
        own = (each["id"] for page in pages for each in page if each["author"].casefold() == me)
        self._post = self._post or next(own, None)
        return self._post

    def read(self, cursor: str | None) -> ThreadRead:
        """The comments under all its posts, since members also talk under earlier ones."""
        since = datetime.fromtimestamp(int(cursor or 0), UTC) - comments.LAG
        found: dict[str, Thing] = {}
        began = None
        for page in self._api.pages(f"r/{self.name}/comments/"):
            began = began or self._api.time
            found |= {each["id"]: each for each in page}
            if page and created(page[-1]) < since:
                break
        else:
            if len(found) > comments.NEARLY_FULL and (post := self.latest_post()):
                found |= comments.whole_tree(self._api, post)
        recent = sorted((each for each in found.values() if created(each) >= since), key=in_order)
        lines = [replace(x, html=as_typed(x.html)) for x in map(read_comment, recent) if x]
        began = began or self._api.time
        return ThreadRead(lines, str(int(began.timestamp())), began)
