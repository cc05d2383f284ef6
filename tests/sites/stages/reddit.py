"""A subreddit behind Reddit's OAuth API, with its folded trees, short listings and limits."""

import re
import unicodedata
from base64 import b64encode
from collections import defaultdict
from contextlib import contextmanager
from itertools import count

from markdown_it import MarkdownIt

from modbot.sites.protocol import SiteConfig
from parsers.markup import own_text
from tests.sites.stages.wire import Answer, Quota, dispatch, route, serving

API = "https://reddit.test"
HOST = "Lantern_Bot"
SECRETS = {"client_id": "app-id", "client_secret": "app-secret", "password": "tallow candle"}
TREE_NODES, TREE_DEPTH, LISTING_CAP, WINDOW = 500, 10, 1000, 600
MARKDOWN = MarkdownIt("js-default")


def base36(number):
    return (base36(number // 36) if number >= 36 else "") + "0123456789abcdefghijklmnopqrstuvwxyz"[
        number % 36
    ]


def rendered(text):
    return {"body": text, "body_html": f'<div class="md">{MARKDOWN.render(text)}</div>'}


def markdown(text, bold):
    return text + (f"\n\n**{bold}**" if bold else "")


def thing(data):
    return {"kind": data["name"][:2], "data": data}


def listing(children, after=None):
    return {"kind": "Listing", "data": {"after": after, "before": None, "children": children}}


def done(**data):
    return {"json": {"errors": [], "data": data} if data else {"errors": []}}


def refusal(code, words):
    return Answer({"json": {"errors": [[code, words, None]]}})


def http_error(status, words):
    return Answer({"message": words, "error": status}, status)


class Subreddit:
    engine = "reddit"
    page_size = 100

    def __init__(self, clock, players):
        self.clock = clock
        ascii_names = (unicodedata.normalize("NFKD", n).encode("ascii", "ignore") for n in players)
        self.players = [name.decode().replace(" ", "_") for name in ascii_names]
        self.ids = map(base36, count(36**5 - 40))
        self.users = {name: next(self.ids) for name in [HOST, *self.players]}
        self.submissions, self.comments, self.messages = {}, {}, []
        self.tokens, self.blocking, self.unlisted, self.unthreaded = set(), set(), set(), set()
        self.moderator, self.app_allowed, self.filtering = True, True, False
        self.comment_quota = Quota(clock, 1, 1)
        self.window, self.used = None, 0
        self.private = {}
        """The approved users of each private subreddit."""
        self.current = self.submit("Mafia in the lamp room", "Sign up below.")["name"]
        self.thread = f"{API}/r/lamproom/comments/{self.current[3:]}/mafia_in_the_lamp_room/"
        self.config = SiteConfig(self.thread, HOST, SECRETS, {"api_url": API})

    # What people do. They always use the newest submission.

    def say(self, player, text, bold="", parent=None):
        return self.comment(
            player, markdown(text, bold), f"t1_{parent}" if parent else self.current
        )["id"]

    def say_in(self, subreddit, player, text):
        assert player in self.private[subreddit], f"{player} cannot see r/{subreddit}"
        return self.comment(player, text, self.posts_in(subreddit)[-1]["name"])["id"]

    def posts_in(self, subreddit):
        return [each for each in self.submissions.values() if each["subreddit"] == subreddit]

    def rewrite(self, player, post, text, bold=""):
        self.revise(self.comments[f"t1_{post}"], markdown(text, bold))

    def delete(self, post):
        comment = self.comments[f"t1_{post}"]
        comment.update(rendered("[deleted]"), author="[deleted]")
        del comment["author_fullname"]

    def remove(self, post):
        self.comments[f"t1_{post}"].update(banned_by="AutoModerator", removed=True)

    def write_to_host(self, player, text):
        self.chat(player, HOST, text)

    def mail(self, player):
        return [own_text(m["body_html"]) for m in self.messages if m["dest"] == player]

    def posts(self):
        texts = []
        for submission in self.posts_in("lamproom"):
            texts.append((HOST, own_text(submission["selftext_html"])))
            texts += [
                (each["author"], own_text(each["body_html"]))
                for each in self.comments.values()
                if each["link_id"] == submission["name"] and self.stands(each)
            ]
        return texts

    def is_locked(self):
        return self.submissions[self.current]["locked"]

    def drop_sessions(self):
        self.tokens.clear()

    # What is stored.

    def stamped(self, kind, author):
        key, user = next(self.ids), self.users.setdefault(author, next(self.ids))
        now = float(int(self.clock.now().timestamp()))
        return {
            "id": key,
            "name": f"{kind}_{key}",
            "author": author,
            "author_fullname": f"t2_{user}",
            "created_utc": now,
        }

    def submit(self, title, text, subreddit="lamproom"):
        made = self.stamped("t3", HOST) | {"title": title, "subreddit": subreddit, "locked": False}
        made |= {"selftext": text, "selftext_html": rendered(text)["body_html"], "edited": False}
        self.submissions[made["name"]] = made
        self.current = self.current if subreddit in self.private else made["name"]
        return made

    def comment(self, author, text, parent):
        link = self.comments[parent]["link_id"] if parent in self.comments else parent
        made = self.stamped("t1", author) | rendered(text)
        subreddit = self.submissions[link]["subreddit"]
        made |= {"link_id": link, "parent_id": parent, "subreddit": subreddit, "replies": ""}
        made |= {"edited": False, "banned_by": None, "stickied": False}
        self.comments[made["name"]] = made
        return made

    def revise(self, comment, text):
        now = self.clock.now().timestamp()
        comment.update(rendered(text), edited=now - comment["created_utc"] > 180 and now)

    def chat(self, author, dest, text):
        pair = {author, dest}
        first = next((m["name"] for m in self.messages if {m["author"], m["dest"]} == pair), None)
        made = self.stamped("t4", author) | rendered(text)
        made |= {"dest": dest, "subject": "[direct chat room]", "subreddit": None, "replies": ""}
        made |= {"first_message_name": first, "parent_id": first, "new": False}
        self.messages.append(made)
        return made

    def stands(self, comment):
        return comment["author"] != "[deleted]" and not comment["banned_by"]

    def shown(self, comment):
        if not comment["banned_by"] or self.moderator:
            return comment
        return (
            comment
            | rendered("[removed]")
            | {"author": "[deleted]", "banned_by": None, "removed": None}
        )

    # The API.

    def handle(self, call):
        if call.path == "/api/v1/access_token":
            return self.token(call)
        if call.headers.get("Authorization", "").removeprefix("bearer ") not in self.tokens:
            return http_error(401, "Unauthorized")
        window, passed = divmod(int(self.clock.now().timestamp()), WINDOW)
        self.window, self.used = window, (self.used if window == self.window else 0) + 1
        answer = http_error(429, "Too Many Requests")
        if self.used <= 1000:
            answer = dispatch(self, call, call.path, http_error(404, "Not Found"))
        answer.headers |= {
            "x-ratelimit-used": str(self.used),
            "x-ratelimit-remaining": f"{max(1000 - self.used, 0)}.0",
            "x-ratelimit-reset": str(WINDOW - passed),
        }
        return answer

    def token(self, call):
        app = b64encode(f"{SECRETS['client_id']}:{SECRETS['client_secret']}".encode()).decode()
        if call.headers["Authorization"] != f"Basic {app}" or not self.app_allowed:
            return http_error(401, "Unauthorized")
        if call.form["grant_type"] == "refresh_token":
            if call.form["refresh_token"] != "lasting-token":
                return http_error(400, "Bad Request")
        elif (call.form["username"], call.form["password"]) != (HOST, SECRETS["password"]):
            return Answer({"error": "invalid_grant"})
        self.tokens.add(token := f"token-{next(self.ids)}")
        return Answer(
            {"access_token": token, "token_type": "bearer", "expires_in": 86400, "scope": "*"}
        )

    def paged(self, call, oldest_first):
        items = list(oldest_first)[::-1][:LISTING_CAP]
        names = [item["name"] for item in items]
        start = names.index(call.query["after"]) + 1 if "after" in call.query else 0
        end = start + min(call.query.get("limit", 25, int), 100)
        after = names[end - 1] if end < len(names) else None
        return listing([thing(item) for item in items[start:end]], after)

    def replies(self):
        below = defaultdict(list)
        for comment in self.comments.values():
            if comment["id"] not in self.unthreaded:
                below[comment["parent_id"]].append(comment)
        return below

    def stub(self, parent, comments):
        ids = [comment["id"] for comment in comments]
        key = ids[0] if ids else "_"
        data = {"count": len(ids), "name": f"t1_{key}", "id": key, "parent_id": parent}
        return {"kind": "more", "data": data | {"children": ids}}

    def forest(self, below, comments, depth, budget):
        nodes = []
        for place, comment in enumerate(comments):
            if depth == TREE_DEPTH:
                return [self.stub(comment["parent_id"], [])]
            if next(budget) >= TREE_NODES:
                return [*nodes, self.stub(comment["parent_id"], comments[place:])]
            replies = self.forest(below, below[comment["name"]], depth + 1, budget)
            nodes.append(
                thing(self.shown(comment) | {"replies": listing(replies) if replies else ""})
            )
        return nodes

    @route("GET", "/api/v1/me")
    def me(self, call):
        return {"name": HOST, "id": self.users[HOST]}

    @route("GET", "/user/([^/]+)/about/")
    def about(self, call, name):
        for user, key in self.users.items():
            if user.lower() == name.lower():
                return {"kind": "t2", "data": {"name": user, "id": key}}
        return http_error(404, "Not Found")

    @route("GET", f"/user/{HOST}/overview/")
    def overview(self, call):
        own = [
            each for each in (self.submissions | self.comments).values() if each["author"] == HOST
        ]
        return self.paged(call, sorted(own, key=lambda each: int(each["id"], 36)))

    @route("GET", "/api/info/")
    def info(self, call):
        names = call.query["id"].split(",")[:100]
        found = [self.submissions[name] for name in names if name in self.submissions]
        found += [self.shown(self.comments[name]) for name in names if name in self.comments]
        return listing([thing(each) for each in found])

    @route("GET", r"/r/(\w+)/about/")
    def about_subreddit(self, call, name):
        kind = "private" if name in self.private else "public"
        return {"kind": "t5", "data": {"subreddit_type": kind, "user_is_moderator": self.moderator}}

    @route("GET", r"/r/(\w+)/about/(contributors|moderators)/")
    def people(self, call, name, rank):
        users = self.private[name] if rank == "contributors" else [HOST]
        return listing([{"name": user, "id": f"t2_{self.users[user]}"} for user in users])

    @route("POST", r"/r/(\w+)/api/(friend|unfriend)/")
    def approve(self, call, name, verb):
        if not self.moderator or call.form["type"] != "contributor":
            return http_error(403, "Forbidden")
        (self.private[name].add if verb == "friend" else self.private[name].discard)(
            call.form["name"]
        )
        return done() if verb == "friend" else {}

    @route("GET", r"/r/(\w+)/new/")
    def newest(self, call, name):
        return self.paged(call, self.posts_in(name))

    @route("GET", r"/r/(\w+)/comments/")
    def latest(self, call, name):
        listed = (
            c for c in self.comments.values() if self.stands(c) and c["id"] not in self.unlisted
        )
        return self.paged(call, (each for each in listed if each["subreddit"] == name))

    @route("GET", r"/comments/(\w+)/(?:_/(\w+))?")
    def tree(self, call, submission, focus):
        below = self.replies()
        top = [self.comments[f"t1_{focus}"]] if focus else below[f"t3_{submission}"]
        forest = self.forest(below, top, 0, count())
        return [listing([thing(self.submissions[f"t3_{submission}"])]), listing(forest)]

    @route("GET", "/api/morechildren/")
    def more(self, call):
        below, things = self.replies(), []
        for key in call.query["children"].split(",")[:100]:
            comment = self.comments[f"t1_{key}"]
            things.append(thing(self.shown(comment)))
            if below[comment["name"]]:
                things.append(self.stub(comment["name"], below[comment["name"]]))
        return done(things=things)

    @route("GET", "/message/inbox/")
    def inbox(self, call):
        return self.paged(call, (each for each in self.messages if each["dest"] == HOST))

    @route("GET", "/message/sent/")
    def outbox(self, call):
        return self.paged(call, (each for each in self.messages if each["author"] == HOST))

    @route("GET", "/message/messages/")
    def rooms(self, call):
        rooms = {}
        for message in self.messages:
            key = message["first_message_name"] or message["name"]
            rooms[key] = [*rooms.pop(key, []), message]
        nested = (
            first | {"replies": listing([thing(each) for each in rest]) if rest else ""}
            for first, *rest in rooms.values()
        )
        return self.paged(call, nested)

    def text_of(self, call):
        if len(call.form["text"]) > 10_000:
            raise refusal("TOO_LONG", "this is too long (max: 10000)")
        return call.form["text"]

    @route("POST", "/api/comment/")
    def answer(self, call):
        parent, text = call.form["thing_id"], self.text_of(call)
        if parent.startswith("t4_"):
            player = next(each["author"] for each in self.messages if each["name"] == parent)
            if player in self.blocking:
                return refusal("NOT_WHITELISTED_BY_USER_MESSAGE", "Can't message that user.")
            echo = self.chat(HOST, player, text) | {"dest": HOST, "id": "z" * 12}
            return done(things=[thing(echo)])
        if self.submissions[parent]["locked"] and not self.moderator:
            return refusal("THREAD_LOCKED", "Comments are locked.")
        if wait := self.comment_quota.take():
            pause = f"{wait // 60}m{wait % 60}s" if wait > 60 else f"{wait} seconds"
            return refusal("RATELIMIT", f"Take a break for {pause} before trying again.")
        made = self.comment(HOST, text, parent)
        if self.filtering:
            self.remove(made["id"])
        return done(things=[thing(made)])

    @route("POST", "/api/editusertext/")
    def edit(self, call):
        name, text = call.form["thing_id"], self.text_of(call)
        target = (self.submissions | self.comments)[name]
        if target["author"] != HOST:
            return http_error(403, "Forbidden")
        if name in self.submissions:
            target.update(selftext=text, selftext_html=rendered(text)["body_html"])
        else:
            self.revise(target, text)
        return done(things=[thing(target)])

    @route("POST", "/api/submit/")
    def new_submission(self, call):
        if call.form["sr"] not in ("lamproom", *self.private) or len(call.form["title"]) > 300:
            return refusal("SUBREDDIT_NOTALLOWED", "you aren't allowed to post there.")
        made = self.submit(call.form["title"], call.form["text"], call.form["sr"])
        return done(id=made["id"], name=made["name"], url=f"{API}/comments/{made['id']}/")

    @route("POST", "/api/(lock|unlock)/")
    def lock(self, call, verb):
        if not self.moderator:
            return http_error(403, "Forbidden")
        self.submissions[call.form["id"]]["locked"] = verb == "lock"
        return {}

    @route("POST", "/api/distinguish/")
    def distinguish(self, call):
        pinned = self.comments[call.form["id"]]
        if not self.moderator or pinned["author"] != HOST:
            return http_error(403, "Forbidden")
        for comment in self.comments.values():
            if comment["link_id"] == pinned["link_id"]:
                comment["stickied"] = comment is pinned and call.form["sticky"] == "true"
        return done(things=[thing(pinned)])

    def notified_by(self, post):
        named = set(re.findall(r"\bu/([\w-]+)", self.comments[f"t1_{post}"]["body"]))
        return named if len(named) <= 3 else set()


@contextmanager
def stage(clock, players):
    subreddit = Subreddit(clock, players)
    with serving(API, subreddit.handle, clock) as subreddit.wire:
        yield subreddit
