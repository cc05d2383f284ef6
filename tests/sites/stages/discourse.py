"""A Discourse site with its default limits, where the host logs in with a password."""

import re
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import count
from urllib.parse import unquote

from markdown_it import MarkdownIt

from modbot.sites import totp
from modbot.sites.protocol import SiteConfig
from parsers.markup import own_text
from tests.sites.stages.wire import Answer, Quota, dispatch, route, serving

ROOT = "https://discourse.test/talk/"
HOST, PASSWORD, KEY = "Lantern", "tallow candle", "0a1b2c3d4e5f"
DAY = 86_400
CHUNK, LIST_PAGE = 20, 30
MARKDOWN = MarkdownIt("js-default", {"breaks": True})


def stamp(moment):
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def markdown(text, bold):
    return text + (f"\n\n**{bold}**" if bold else "")


def error(status, words, kind=None):
    return Answer({"errors": [words]} | ({"error_type": kind} if kind else {}), status)


def not_found():
    return error(404, "The requested URL or resource could not be found.", "not_found")


def forbidden():
    return error(403, "You are not permitted to view the requested resource.", "invalid_access")


def spend(quota):
    if wait := quota.take():
        body = {"errors": ["Too many times."], "error_type": "rate_limit"}
        raise Answer(body | {"extras": {"wait_seconds": wait}}, 429, {"Retry-After": str(wait)})


@dataclass
class Topic:
    id: int
    title: str
    starter: str
    members: list | None
    """None for a public topic."""
    posts: list = field(default_factory=list)
    pending: list = field(default_factory=list)
    groups: list = field(default_factory=list)
    closed: bool = False

    def stream(self):
        return [post for post in self.posts if not post["deleted_at"]]


class Forum:
    engine = "discourse"
    page_size = CHUNK

    def __init__(self, clock, players, secrets):
        self.clock = clock
        self.players = [name.replace(" ", "_") for name in players]
        self.ids = count(101)
        self.users = {name: next(self.ids) for name in [HOST, *self.players]}
        self.topics, self.all_posts, self.sessions, self.recent = {}, {}, {}, {}
        self.trust_level, self.staff, self.queueing = 4, False, False
        self.totp_secret, self.used_code = None, None
        self.mega = 10_000
        self.logins, self.replies = Quota(clock, 6, 60), Quota(clock, 1, 5)
        self.new_topics, self.new_pms = Quota(clock, 1, 15), Quota(clock, 20, DAY)
        self.edits = Quota(clock, 90, DAY)
        self.requests = Quota(clock, 60 if "api_key" in secrets else 200, 60)
        self.game = self.start(HOST, "Mafia in the lamp room", "Sign up below, please.", None)
        self.thread = f"{ROOT}t/mafia-in-the-lamp-room/{self.game.id}/1"
        self.config = SiteConfig(self.thread, HOST, secrets)

    # What people do.

    def say(self, player, text, bold=""):
        return str(self.add(self.game, player, markdown(text, bold))["id"])

    def rewrite(self, player, post, text, bold=""):
        self.revise(self.all_posts[int(post)], markdown(text, bold))

    def delete(self, post):
        self.all_posts[int(post)]["deleted_at"] = stamp(self.clock.now())

    def write_to_host(self, player, text):
        shared = [t for t in self.topics.values() if set(t.members or ()) == {HOST, player}]
        lines = [t for t in shared if t.starter == player or t.title.endswith(player)]
        if lines:
            self.add(lines[-1], player, text)
        else:
            self.start(player, "My orders", text, [HOST])

    def write_in(self, conversation, player, text, bold=""):
        assert player in self.topics[int(conversation)].members
        self.add(self.topics[int(conversation)], player, markdown(text, bold))

    def bring_in(self, conversation, player):
        self.topics[int(conversation)].members.append(player)

    def mail(self, player):
        posts = (p for t in self.topics.values() if player in (t.members or ()) for p in t.posts)
        ours = sorted((p for p in posts if p["username"] == HOST), key=lambda post: post["id"])
        return [own_text(post["cooked"]) for post in ours if post["post_type"] == 1]

    def posts(self):
        spoken = (post for post in self.game.stream() if post["post_type"] == 1)
        return [(post["username"], own_text(post["cooked"])) for post in spoken]

    def is_locked(self):
        return self.game.closed

    def drop_sessions(self):
        self.sessions.clear()

    # What is stored.

    def start(self, author, title, raw, to):
        topic = Topic(next(self.ids), title, author, to and [author, *to])
        self.topics[topic.id] = topic
        self.add(topic, author, raw)
        return topic

    def add(self, topic, author, raw, post_type=1):
        now = stamp(self.clock.now())
        post = {"id": next(self.ids), "topic_id": topic.id, "post_number": len(topic.posts) + 1}
        post |= {"username": author, "user_id": self.users.setdefault(author, post["id"])}
        post |= {"created_at": now, "updated_at": now, "version": 1, "post_type": post_type}
        post |= {"cooked": MARKDOWN.render(raw), "hidden": False, "deleted_at": None}
        topic.posts.append(post)
        self.all_posts[post["id"]] = post
        return post

    def fill(self, topic):
        """The topic reaches the site's limit on posts. A public one gets a second part."""
        topic.closed, words = True, "This was closed on reaching the limit."
        if topic is self.game:
            self.game = self.start("system", f"{topic.title} (Part 2)", "Continued.", None)
            words += f" Go on at [Part 2]({ROOT}t/mafia-part-2/{self.game.id})."
        self.add(topic, "system", words, 3).update(user_id=-1, action_code="closed.enabled")

    def is_revision(self, post):
        age = self.clock.now() - datetime.fromisoformat(post["created_at"])
        return age > timedelta(seconds=300)

    def revise(self, post, raw):
        post["version"] += self.is_revision(post)
        post.update(cooked=MARKDOWN.render(raw), updated_at=stamp(self.clock.now()))

    def user(self, name):
        return {"id": self.users[name], "username": name, "avatar_template": "/a/{size}.png"}

    def summary(self, topic):
        return {
            "id": topic.id,
            "title": topic.title,
            "archetype": "private_message" if topic.members else "regular",
            "created_at": topic.posts[0]["created_at"],
            "last_posted_at": topic.posts[-1]["created_at"],
            "highest_post_number": len(topic.posts),
            "closed": topic.closed,
            "archived": False,
        }

    # The API.

    def handle(self, call):
        spend(self.requests)
        call.session = self.sessions.get(call.cookies.get("_forum_session"), {})
        call.user = call.session.get("user")
        if "Api-Key" in call.headers:
            if (call.headers["Api-Key"], call.headers["Api-Username"]) != (KEY, HOST):
                return forbidden()
            call.user = HOST
        elif call.method != "GET" and call.headers.get("X-CSRF-Token", "") != call.session.get(
            "csrf"
        ):
            return Answer(["BAD CSRF"], 403)
        return dispatch(self, call, unquote(call.path).removeprefix("/talk"), not_found())

    def new_session(self, **session):
        self.sessions[key := f"s{next(self.ids)}"] = session
        return {"Set-Cookie": f"_forum_session={key}; Path=/talk; HttpOnly"}

    def visible(self, call, key):
        topic = self.topics.get(int(key))
        if topic is None or (topic.members and call.user not in topic.members):
            raise forbidden() if topic else not_found()
        return topic

    def limit(self, quota):
        if not self.staff:
            spend(quota)

    def valid(self, raw, private):
        shortest = 10 if private else 20
        if not shortest <= len(raw.strip()) <= 32_000:
            raise error(422, f"Body must be from {shortest} to 32000 characters")
        if len(set(re.findall(r"(?<!\w)@\w+", raw))) > 10 and not (self.staff or private):
            raise error(422, "Sorry, you can only mention 10 users in a post.")
        return raw

    @route("GET", "/session/csrf.json")
    def csrf(self, call):
        token = f"csrf{next(self.ids)}"
        return Answer({"csrf": token}, headers=self.new_session(user=call.user, csrf=token))

    @route("POST", "/session.json")
    def log_in(self, call):
        spend(self.logins)
        if (call.form["login"], call.form["password"]) != (HOST, PASSWORD):
            return {"error": "Incorrect username, email or password"}
        if self.totp_secret:
            code = call.form.get("second_factor_token")
            if code != totp.code(self.totp_secret, self.clock.now()) or code == self.used_code:
                reason = {"reason": "invalid_second_factor", "totp_enabled": True}
                return {"failed": "FAILED", "error": "Invalid authentication code."} | reason
            self.used_code = code
        return Answer({"user": self.user(HOST)}, headers=self.new_session(user=HOST))

    @route("GET", "/session/current.json")
    def current(self, call):
        rank = {"trust_level": self.trust_level, "staff": self.staff}
        return {"current_user": self.user(HOST) | rank} if call.user else Answer("", 404)

    @route("GET", "/u/([^/]+).json")
    def profile(self, call, name):
        found = [user for user in self.users if user.lower() == name.lower()]
        return {"user": self.user(found[0])} if found else not_found()

    @route("GET", "/u/search/users.json")
    def search(self, call):
        found = [user for user in self.users if user.lower().startswith(call.query["term"].lower())]
        return {"users": [self.user(user) for user in found]}

    @route("GET", r"/t/(\d+).json")
    def show(self, call, key):
        topic = self.visible(call, key)
        stream = {"posts": topic.stream()[:CHUNK], "stream": [p["id"] for p in topic.stream()]}
        if len(topic.posts) >= self.mega:
            stream = {"posts": stream["posts"], "isMegaTopic": True, "lastId": stream["stream"][-1]}
        details = {"created_by": self.user(topic.starter)}
        if topic.members:
            details["allowed_users"] = [self.user(name) for name in topic.members]
            details["allowed_groups"] = [{"id": 41, "name": name} for name in topic.groups]
        pending = {"pending_posts": [{"raw": raw} for raw in topic.pending]} if call.user else {}
        return self.summary(topic) | {"post_stream": stream, "details": details} | pending

    @route("GET", r"/t/(\d+)/post_ids.json")
    def later_ids(self, call, key):
        posts, after = self.visible(call, key).stream(), int(call.query["post_number"])
        return {"post_ids": [post["id"] for post in posts if post["post_number"] > after]}

    @route("GET", r"/t/(\d+)/posts.json")
    def batch(self, call, key):
        wanted = set(call.query.getlist("post_ids[]", int))
        posts = [post for post in self.visible(call, key).stream() if post["id"] in wanted]
        return {"post_stream": {"posts": posts[:CHUNK]}, "id": int(key)}

    @route("GET", f"/topics/private-messages(-sent)?/{HOST}.json")
    def private_list(self, call, sent):
        if not call.user:
            return not_found()
        topics = [
            topic
            for topic in self.topics.values()
            if HOST in (topic.members or ())
            if any((post["username"] == HOST) == bool(sent) for post in topic.posts)
        ]
        topics.sort(key=lambda topic: -topic.posts[-1]["id"])
        page = call.query.get("page", 0, int)
        shown = {"topics": [self.row(t) for t in topics[page * LIST_PAGE :][:LIST_PAGE]]}
        if len(topics) > (page + 1) * LIST_PAGE:
            shown["more_topics_url"] = f"{call.path}?page={page + 1}"
        return {"users": [self.user(name) for name in self.users], "topic_list": shown}

    def row(self, topic):
        posters = dict.fromkeys(post["username"] for post in topic.posts)
        others = [name for name in topic.members if name != HOST]
        return self.summary(topic) | {
            "bumped_at": topic.posts[-1]["created_at"],
            "posters": [{"user_id": self.users[name]} for name in posters][:5],
            "participants": [{"user_id": self.users[name]} for name in others][:5],
        }

    @route("POST", "/posts.json")
    def create(self, call):
        topic = self.visible(call, call.form["topic_id"]) if "topic_id" in call.form else None
        private = topic is None or topic.members is not None
        raw, now = self.valid(call.form["raw"], private), self.clock.now()
        if self.recent.get((private, raw), now) > now and not self.staff:
            return error(422, "Body is too similar to what you recently posted")
        if topic and topic.closed and self.trust_level < 4:
            return error(422, "Something has gone wrong. Perhaps this topic was closed?")
        if self.queueing and not private:
            topic.pending.append(raw)
            return {"action": "enqueued", "success": True, "pending_count": len(topic.pending)}
        if topic:
            self.limit(self.replies)
        post = self.add(topic, HOST, raw) if topic else self.new_private_topic(call, raw)
        self.recent[private, raw] = now + timedelta(minutes=5)
        return post

    def new_private_topic(self, call, raw):
        to = call.form["target_recipients"].split(",")
        if call.form["archetype"] != "private_message" or not set(to) <= set(self.users):
            raise error(422, "One of the users you are writing to could not be found.")
        self.limit(self.new_topics)
        self.limit(self.new_pms)
        return self.start(HOST, call.form["title"], raw, to).posts[0]

    @route("PUT", r"/posts/(\d+).json")
    def update(self, call, key):
        post = self.all_posts[int(key)]
        raw = self.valid(call.form["post[raw]"], private=False)
        if self.is_revision(post):
            self.limit(self.edits)
        self.revise(post, raw)
        return {"post": post}

    @route("PUT", r"/t/(\d+)/status.json")
    def status(self, call, key):
        if self.trust_level < 4:
            return forbidden()
        topic = self.visible(call, key)
        topic.closed = call.form["enabled"] == "true"
        self.add(topic, HOST, "", post_type=3)
        return {"success": "OK", "topic_status_update": None}

    @route("POST", r"/t/(\d+)/invite.json")
    def invite(self, call, key):
        topic, name = self.visible(call, key), call.form["user"]
        if name in topic.members:
            return error(422, "Sorry, that user has already been invited.")
        topic.members.append(name)
        self.add(topic, HOST, "", post_type=3)
        return {"user": self.user(name)}

    @route("PUT", r"/t/(\d+)/remove-allowed-user.json")
    def uninvite(self, call, key):
        self.visible(call, key).members.remove(call.form["username"])
        return {"success": "OK"}


@contextmanager
def stage(clock, players, secrets=None):
    forum = Forum(clock, players, secrets or {"password": PASSWORD})
    with serving(ROOT, forum.handle, clock) as forum.wire:
        yield forum
