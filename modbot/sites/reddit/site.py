"""The whole job on Reddit."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from modbot.clock import Clock
from modbot.sites.answers import understood
from modbot.sites.markdown import limit_mentions
from modbot.sites.post_ids import submission_in
from modbot.sites.protocol import (
    Doubtful,
    Held,
    InboxRead,
    Limits,
    LoginFailed,
    Refused,
    Sent,
    SiteConfig,
    ThreadRead,
)
from modbot.sites.reddit import comments
from modbot.sites.reddit.api import WEB, Api, Denied, Missing, Thing, created, in_order
from modbot.sites.reddit.chat import TEXT_LENGTH, RedditChat
from modbot.sites.reddit.comments import LAG
from modbot.sites.reddit.subreddits import PrivateSubreddit
from parsers.pages.reddit import read_comment
from parsers.places import SUBREDDIT, kind_of
from parsers.posts import Account
from wording import say

TITLE_LENGTH = 300
MENTIONS = 3
"""A comment that names more users than this notifies none of them."""
RECENT = timedelta(minutes=10)
"""A cursor older than this is read from the whole tree as well as the subreddit's list."""

_MENTION = re.compile(r"(?<![\w/\\])/?u/((?:\\?[\w-])+)")


class Reddit:
    """A comment's id is bare, as in its link. A submission's keeps its `t3_`."""

    limits = Limits(
        markup="markdown",
        post_length=TEXT_LENGTH,
        message_length=TEXT_LENGTH,
        spacing=2,
        colour=False,
        new_threads=True,
        pinning=True,
        players_write_first=True,
    )

    def __init__(self, config: SiteConfig, clock: Clock) -> None:
        self._name = _bare(config.username)
        self._flair = config.options.get("flair_id")
        self._api = Api(config, self._name, clock)
        self._chat = RedditChat(self._api, self._name)
        self._known: dict[str, dict[str, datetime]] = {}
        """For each submission, when each comment that has been seen there was written."""
        self._subreddits: dict[str, PrivateSubreddit] = {}

    @understood("Reddit")
    def login(self) -> Account:
        me = self._api.login()
        if me["name"].casefold() != self._name.casefold():
            raise LoginFailed(say("reddit.other_token", found=me["name"], bot=self._name))
        return Account(me["name"], me["id"])

    @understood("Reddit")
    def find_account(self, name: str) -> Account | None:
        if not re.fullmatch(r"[\w-]+", _bare(name), re.ASCII):
            return None
        try:
            user = self._api.get(f"user/{_bare(name)}/about/")["data"]
        except Missing:
            return None
        return None if user.get("is_suspended") else Account(user["name"], user["id"])

    @understood("Reddit")
    def read_thread(self, thread: str, cursor: str | None = None) -> ThreadRead:
        if kind_of(thread) is SUBREDDIT:
            return self._subreddit(thread).read(cursor)
        submission = self._submission(thread)
        began = self._api.time
        last_read = datetime.fromtimestamp(int(cursor), UTC) if cursor else created(submission)
        since = last_read - LAG
        known = self._known.get(submission["id"])
        found, complete = comments.newest(self._api, submission, since)
        if known is None or cursor is None or not complete or began - last_read > RECENT:
            found |= comments.whole_tree(self._api, submission["id"])
        found = {key: each for key, each in found.items() if created(each) >= since}
        # Either list can drop a comment that still stands, which must not pass for a deletion.
        gone = [key for key, time in (known or {}).items() if time >= since and key not in found]
        found |= comments.by_id(self._api, gone)
        self._known[submission["id"]] = (known or {}) | {
            key: created(each) for key, each in found.items()
        }
        posts = [post for post in map(read_comment, sorted(found.values(), key=in_order)) if post]
        return ThreadRead(posts, str(int(began.timestamp())), began, submission["locked"])

    @understood("Reddit")
    def read_inbox(self, cursor: str | None, senders: Sequence[Account] | None) -> InboxRead:
        return self._chat.read(cursor, senders)

    def discard(self, letters: Sequence[str]) -> None:
        """A Reddit inbox never fills."""

    @understood("Reddit", Doubtful)
    def post(self, thread: str, text: str) -> Sent:
        if kind_of(thread) is SUBREDDIT:
            subreddit = self._subreddit(thread)
            if (latest := subreddit.latest_post()) is None:
                return self.open_thread(thread, subreddit.name, text)
            subreddit.require_private()
            thread = _thread_url(latest)
        parent = f"t3_{_submission_id(thread)}"
        things = self._api.post("api/comment/", thing_id=parent, text=_fitted(text))["things"]
        if not things:
            raise Doubtful(say("reddit.comment_not_shown"))
        return self._landed(thread, things[0]["data"])

    @understood("Reddit", Doubtful)
    def edit(self, thread: str, post: str, text: str) -> None:
        self._api.post("api/editusertext/", thing_id=_fullname(post), text=_fitted(text))

    @understood("Reddit", Doubtful)
    def message(
        self, to: Sequence[Account], subject: str, text: str, conversation: str | None = None
    ) -> Sent:
        if len(to) != 1:
            raise Refused(say("reddit.one_recipient"))
        return self._chat.send(Account(_bare(to[0].name)), subject, text)

    @understood("Reddit")
    def find_post(self, thread: str, reference: str, cursor: str | None) -> Sent | None:
        """Also finds a submission that `open_thread` made."""
        since = datetime.fromtimestamp(int(cursor or 0), UTC) - LAG
        parent = None if kind_of(thread) is SUBREDDIT else f"t3_{_submission_id(thread)}"
        for page in self._api.pages(f"user/{self._name}/overview/", sort="new"):
            for each in page:
                if parent in (None, each.get("link_id")) and reference in each.get("body", ""):
                    return self._landed(_thread_url(each["link_id"].removeprefix("t3_")), each)
                if reference in each.get("selftext", ""):
                    return Sent(each["name"], _thread_url(each["id"]))
            if page and created(page[-1]) < since:
                break
        return None

    @understood("Reddit")
    def find_message(self, to: Sequence[Account], reference: str) -> Sent | None:
        return self._chat.find(Account(_bare(to[0].name)), reference) if to else None

    @understood("Reddit", Doubtful)
    def set_locked(self, thread: str, locked: bool) -> None:
        path = "api/lock/" if locked else "api/unlock/"
        self._moderate(path, id=f"t3_{_submission_id(thread)}")

    def post_url(self, thread: str, post: str) -> str:
        url = _thread_url(_submission_id(thread))
        return url if post.startswith("t3_") else f"{url}_/{post.removeprefix('t1_')}/"

    @understood("Reddit", Doubtful)
    def open_thread(self, thread: str, title: str, text: str) -> Sent:
        """A new submission in this thread's subreddit. Its `url` serves as a `thread`."""
        private = self._subreddit(thread) if kind_of(thread) is SUBREDDIT else None
        if private:
            private.require_private()
            private.opened(None)
        made = self._api.post(
            "api/submit/",
            sr=private.name if private else self._submission(thread)["subreddit"],
            kind="self",
            title=title[:TITLE_LENGTH],
            text=text,
            # Else every comment would land in the inbox, and push orders off its end.
            sendreplies="false",
            **({"flair_id": self._flair} if self._flair and not private else {}),
        )
        if private:
            private.opened(made["id"])
        return Sent(made["name"], _thread_url(made["id"]))

    @understood("Reddit")
    def check_board(self, place: str, players: Sequence[Account]) -> None:
        self._subreddit(place).check(players)

    @understood("Reddit", Doubtful)
    def set_member(self, place: str, account: Account, member: bool) -> None:
        self._subreddit(place).set_member(_bare(account.name), member)

    def _subreddit(self, place: str) -> PrivateSubreddit:
        new = PrivateSubreddit(self._api, self._name, SUBREDDIT.id_in(place))
        return self._subreddits.setdefault(place, new)

    @understood("Reddit", Doubtful)
    def pin(self, thread: str, post: str) -> None:
        """Put the bot's own comment on top, in place of any other. Safe to repeat."""
        self._moderate("api/distinguish/", id=_fullname(post), how="yes", sticky="true")

    def _moderate(self, path: str, **data: str) -> None:
        try:
            self._api.post(path, **data)
        except Denied:
            raise Refused(say("reddit.may_not_lock", bot=self._name)) from None

    def _submission(self, thread: str) -> Thing:
        found = self._api.get("api/info/", id=f"t3_{_submission_id(thread)}")["data"]["children"]
        if not found:
            raise Refused(say("reddit.submission_hidden"))
        submission: Thing = found[0]["data"]
        return submission

    def _landed(self, thread: str, comment: Thing) -> Sent:
        if read_comment(comment) is None:
            raise Held(say("reddit.filtered"))
        return Sent(comment["id"], self.post_url(thread, comment["id"]))


def _bare(name: str) -> str:
    return re.sub(r"^/?u/", "", name.strip())


def _fitted(text: str) -> str:
    return limit_mentions(text, _MENTION, MENTIONS)


def _fullname(post: str) -> str:
    return post if "_" in post else f"t1_{post}"


def _thread_url(submission: str) -> str:
    return f"{WEB}/comments/{submission}/"


def _submission_id(thread: str) -> str:
    found = submission_in(thread)
    if found is None:
        raise Refused(say("reddit.not_a_submission"))
    return found
