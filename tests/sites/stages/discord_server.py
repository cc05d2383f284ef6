"""A Discord server with private channels, behind the REST API."""

from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count

from tests.sites.stages.wire import Answer, Quota, dispatch, route, serving

URL = "https://discord.test/api/v10"
TOKEN = "bot.token.of-the-lantern"
GUILD, BOT, BOT_ROLE = "1000", "1001", "1002"
REACT, VIEW, SEND, HISTORY, MANAGE_ROLES = (1 << bit for bit in (6, 10, 11, 16, 28))
EPOCH = 1_420_070_400_000


def error(status, code, words):
    return Answer({"message": words, "code": code}, status)


@dataclass
class Channel:
    id: str
    name: str
    quota: Quota
    overwrites: dict = field(default_factory=dict)
    """Allowed and denied bits, by user or role."""
    messages: list = field(default_factory=list)
    last_message_id: str | None = None


class Server:
    url, token = URL, TOKEN

    def __init__(self, clock):
        self.clock, self.counter = clock, count()
        self.roles = {GUILD: REACT | VIEW | SEND | HISTORY, BOT_ROLE: MANAGE_ROLES}
        self.users, self.channels, self.nonces = {BOT: "lantern"}, {}, {}
        self.content_intent, self.pings = True, []

    # What people do.

    def channel(self, name, private=True):
        """Make one, and return its id."""
        made = Channel(self.snowflake(), name, Quota(self.clock, 5, 5))
        made.overwrites = {GUILD: (0, VIEW), BOT: (VIEW, 0)} if private else {}
        self.channels[made.id] = made
        return made.id

    def join(self, name):
        """Add a member, and return their id."""
        self.users[user := self.snowflake()] = name
        return user

    def say(self, channel, user, text, kind=0):
        assert self.can_write(channel, user)
        mentions = [self.user(key) for key in self.users if f"<@{key}>" in text]
        message = {"id": self.snowflake(), "type": kind, "content": text, "mentions": mentions}
        message |= {"author": self.user(user), "channel_id": channel, "edited_timestamp": None}
        message["timestamp"] = self.clock.now().isoformat(timespec="microseconds")
        self.channels[channel].messages.append(message)
        self.channels[channel].last_message_id = message["id"]
        return message

    def lines(self, channel):
        """Author and Markdown of each message, oldest first."""
        return [(m["author"]["username"], m["content"]) for m in self.channels[channel].messages]

    def can_read(self, channel, user):
        return self.may(channel, user, VIEW | HISTORY)

    def can_write(self, channel, user):
        return self.may(channel, user, VIEW | SEND)

    # What is stored.

    def snowflake(self):
        return str((int(self.clock.now().timestamp() * 1000) - EPOCH << 22) + next(self.counter))

    def user(self, key):
        return {"id": key, "username": self.users[key]} | ({"bot": True} if key == BOT else {})

    def may(self, channel, user, wanted):
        bits = self.roles[GUILD] | (self.roles[BOT_ROLE] if user == BOT else 0)
        for owner in (GUILD, user):
            allow, deny = self.channels[channel].overwrites.get(owner, (0, 0))
            bits = bits & ~deny | allow
        return bits & wanted == wanted

    # The API.

    def handle(self, call):
        if not call.headers["User-Agent"].startswith("DiscordBot ("):
            return error(403, 40333, "internal network error")
        if call.headers.get("Authorization") != f"Bot {TOKEN}":
            return error(401, 0, "401: Unauthorized")
        return dispatch(self, call, call.path.removeprefix("/api/v10"), error(404, 0, "404"))

    def reach(self, key, needed=0):
        if key not in self.channels:
            raise error(404, 10003, "Unknown Channel")
        if not self.may(key, BOT, VIEW):
            raise error(403, 50001, "Missing Access")
        if not self.may(key, BOT, needed):
            raise error(403, 50013, "Missing Permissions")
        return self.channels[key]

    @route("GET", "/users/@me")
    def me(self, call):
        return self.user(BOT)

    @route("GET", "/applications/@me")
    def application(self, call):
        return {"id": BOT, "flags": self.content_intent << 19}

    @route("GET", f"/guilds/{GUILD}/roles")
    def list_roles(self, call):
        return [{"id": key, "permissions": str(bits)} for key, bits in self.roles.items()]

    @route("GET", f"/guilds/{GUILD}/members/{BOT}")
    def member(self, call):
        return {"user": self.user(BOT), "roles": [BOT_ROLE]}

    @route("GET", r"/channels/(\d+)")
    def about(self, call, key):
        channel = self.reach(key)
        overwrites = [
            {"id": owner, "type": int(owner in self.users), "allow": str(allow), "deny": str(deny)}
            for owner, (allow, deny) in channel.overwrites.items()
        ]
        place = {"id": key, "type": 0, "guild_id": GUILD, "name": channel.name}
        return place | {
            "permission_overwrites": overwrites,
            "last_message_id": channel.last_message_id,
        }

    @route("GET", r"/channels/(\d+)/messages")
    def history(self, call, key):
        messages, limit = self.reach(key).messages, min(call.query.get("limit", 50, int), 100)
        if not self.can_read(key, BOT):
            return []
        if "after" in call.query:
            page = [m for m in messages if int(m["id"]) > int(call.query["after"])][:limit]
        else:
            page = [m for m in messages if int(m["id"]) < int(call.query.get("before", 2**63))][
                -limit:
            ]
        readable = lambda message: self.content_intent or message["author"]["id"] == BOT  # noqa: E731
        return [m if readable(m) else m | {"content": ""} for m in reversed(page)]

    @route("POST", r"/channels/(\d+)/messages")
    def create(self, call, key):
        channel, body = self.reach(key, SEND), call.json
        if not 0 < len(body["content"]) <= 2000 or len(body.get("nonce", "")) > 25:
            return error(400, 50035, "Invalid Form Body")
        if body.get("enforce_nonce") and body["nonce"] in self.nonces:
            first, when = self.nonces[body["nonce"]]
            if (self.clock.now() - when).total_seconds() < 180:
                return first
        if wait := channel.quota.take():
            pause = {"message": "You are being rate limited.", "retry_after": wait + 0.25}
            return Answer(pause | {"global": False}, 429, {"Retry-After": str(wait + 1)})
        if "@" in body["content"] and body.get("allowed_mentions") != {"parse": []}:
            self.pings.append(body["content"])
        message = self.say(key, BOT, body["content"])
        self.nonces[body.get("nonce")] = (message, self.clock.now())
        return message

    @route("PUT", r"/channels/(\d+)/permissions/(\d+)")
    def overwrite(self, call, key, user):
        allow, deny = int(call.json["allow"]), int(call.json["deny"])
        channel = self.reach(key, MANAGE_ROLES | allow | deny)
        if user not in self.users:
            return error(404, 10009, "Unknown Overwrite")
        channel.overwrites[user] = (allow, deny)
        return Answer("", 204)


@contextmanager
def server(clock):
    fake = Server(clock)
    with serving(URL, fake.handle, clock) as fake.wire:
        yield fake
