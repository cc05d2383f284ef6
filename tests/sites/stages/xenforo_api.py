"""A XenForo board's REST API, where the host has a user key."""

from contextlib import contextmanager

from tests.sites.stages.wire import Answer, dispatch, route, serving
from tests.sites.stages.xenforo_board import (
    HOST,
    PAGE,
    ROOT,
    THREAD,
    Board,
    Objection,
    last_page,
    on_page,
    parsed,
)

KEY = "k3y-of-the-lantern"


def error(words, code, status):
    return Answer({"errors": [{"code": code, "message": words, "params": []}]}, status)


class RestBoard(Board):
    def handle(self, call):
        if call.headers.get("XF-Api-Key") != KEY:
            return error("API key provided in request was not found.", "api_key_not_found", 401)
        unknown = error("Requested endpoint cannot be found.", "endpoint_not_found", 404)
        try:
            return dispatch(self, call, call.path.removeprefix("/community/api"), unknown)
        except Objection as objection:
            return error(*objection.args)

    def user(self, name):
        return {"user_id": self.users[name], "username": name}

    def names(self, call):
        by_id = {key: name for name, key in self.users.items()}
        return [by_id.get(key) for key in call.form.getlist("recipient_ids[]", int)]

    def body(self, message):
        return self.user(message.author) | {
            "message": message.text,
            "message_parsed": parsed(message.text),
        }

    def post_json(self, post):
        place = {"post_id": post.id, "thread_id": THREAD, "position": self.replies.index(post)}
        dates = {"post_date": post.date, "last_edit_date": post.edit_date}
        return self.body(post) | place | dates | {"message_state": post.state}

    def message_json(self, message, key):
        place = {"message_id": message.id, "conversation_id": int(key)}
        return self.body(message) | place | {"message_date": message.date}

    def conversation_json(self, found):
        return self.user(found.members[0]) | {
            "conversation_id": found.id,
            "title": found.title,
            "recipients": {str(self.users[name]): name for name in found.members[1:]},
            "conversation_open": True,
            "open_invite": found.open_invite,
            "first_message_id": found.messages[0].id,
            "last_message_id": found.messages[-1].id,
            "last_message_date": found.messages[-1].date,
        }

    def thread_json(self):
        return {"thread": {"thread_id": THREAD, "discussion_open": not self.locked}}

    def paged(self, call, name, items, as_json):
        page = call.query.get("page", 1, int)
        if page > last_page(items):
            raise Objection("That page does not exist.", "invalid_page", 400)
        shown = [as_json(item) for item in on_page(items, page)]
        counts = {"per_page": PAGE, "shown": len(shown), "total": len(items)}
        return {
            name: shown,
            "pagination": {"current_page": page, "last_page": last_page(items)} | counts,
        }

    @route("GET", "/me/")
    def me(self, call):
        return {"me": self.user(HOST)}

    @route("GET", "/users/find-name")
    def find_name(self, call):
        name = call.query["username"]
        exact, similar = self.named(name), [n for n in self.users if n.startswith(name)]
        return {
            "exact": exact and self.user(exact),
            "recommendations": [self.user(n) for n in similar],
        }

    @route("GET", f"/threads/{THREAD}/")
    def show_thread(self, call):
        return self.thread_json() | (self.list_posts(call) if "with_posts" in call.query else {})

    @route("GET", f"/threads/{THREAD}/posts")
    def list_posts(self, call):
        return self.paged(call, "posts", self.replies, self.post_json)

    @route("POST", f"/threads/{THREAD}/")
    def edit_thread(self, call):
        if self.moderator:
            self.locked = call.form["discussion_open"] == "0"
        return {"success": True} | self.thread_json()

    @route("POST", "/posts/")
    def add_post(self, call):
        self.require(call.form["thread_id"] == str(THREAD))
        return {"success": True, "post": self.post_json(self.host_replies(call.form["message"]))}

    @route("POST", r"/posts/(\d+)/")
    def edit_post(self, call, key):
        self.host_edits(key, call.form["message"])
        return {"success": True, "post": self.post_json(self.post(key))}

    @route("GET", "/conversations/")
    def list_conversations(self, call):
        return self.paged(call, "conversations", self.inbox(), self.conversation_json)

    @route("GET", r"/conversations/(\d+)/")
    def show_conversation(self, call, key):
        messages = self.list_messages(call, key) if "with_messages" in call.query else {}
        return {"conversation": self.conversation_json(self.conversation(key))} | messages

    @route("GET", r"/conversations/(\d+)/messages")
    def list_messages(self, call, key):
        found = self.conversation(key)
        found.opened = True
        return self.paged(call, "messages", found.messages, lambda m: self.message_json(m, key))

    @route("POST", "/conversations/")
    def add_conversation(self, call):
        form = call.form
        made = self.host_starts(
            self.names(call), form["title"], form["message"], form["open_invite"] == "1"
        )
        return {"success": True, "conversation": self.conversation_json(made)}

    @route("POST", "/conversation-messages/")
    def add_message(self, call):
        key = call.form["conversation_id"]
        made = self.host_answers(key, call.form["message"])
        return {"success": True, "message": self.message_json(made, key)}

    @route("POST", r"/conversations/(\d+)/invite")
    def invite(self, call, key):
        self.conversation(key).members += self.names(call)
        return {"success": True}


@contextmanager
def stage(clock, players):
    board = RestBoard(clock, players, {"api_key": KEY}, flood_seconds=1)
    with serving(ROOT, board.handle, clock) as board.wire:
        yield board
