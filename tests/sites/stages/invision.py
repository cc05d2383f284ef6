"""A fake Invision Community that merges posts and caps new conversations at one a minute."""

import html
import re
from contextlib import contextmanager
from dataclasses import dataclass, field

from parsers.markup import own_text
from tests.parsers.pages.boards import Entry, render
from tests.sites.stages.board import HOST, PASSWORD, THREAD, Board, hidden, redirect
from tests.sites.stages.wire import Answer, Quota, dispatch, route, serving

URL = "https://invision.test/community/"
TOPIC = f"{URL}topic/{THREAD}-murder-at-the-mill/"


@dataclass
class Talk:
    id: int
    title: str
    members: list
    messages: list = field(default_factory=list)
    left: set = field(default_factory=set)
    opened: bool = False


def editor(name, source=""):
    return (
        f'<noscript><textarea name="{name}_noscript"></textarea></noscript>'
        f'<textarea name="{name}">{html.escape(source)}</textarea>'
    )


class FakeInvision(Board):
    engine, url, thread, seam = "invision", URL, TOPIC, ""

    def __init__(self, clock, players, version):
        self.version, self.talks = version, {}
        self.per_minute, self.per_day = Quota(clock, 1, 60), Quota(clock, 30, 86400)
        super().__init__(clock, players)

    def written(self, text, bold):
        strong = f"<p><strong>{html.escape(bold)}</strong></p>" if bold else ""
        return f"<p>{html.escape(text)}</p>{strong}"

    def rendered(self, source):
        return re.sub(r"<!--.*?-->", "", source)

    def handle(self, call):
        path = call.path.removeprefix("/community/")
        if path == "index.php":
            path = self.friendly(call)
        needs_key = call.method == "POST" or call.query.get("do") == "moderate"
        key = call.form.get("csrfKey") or call.query.get("csrfKey")
        if needs_key and key != (self.token(call) or "guest"):
            raise self.error(call, "The CSRF protection key did not match.")
        if path.startswith("messenger") and not self.token(call):
            raise self.error(call, "Sign in to see this page.")
        return dispatch(self, call, path, Answer("Not found", 404))

    def friendly(self, call):
        number, controller = call.query.get("id"), call.query["controller"]
        if controller == "topic" and "do" not in call.query:
            raise Answer("", 301, {"Location": f"{URL}topic/{number}-murder-at-the-mill/"})
        if controller == "messenger":
            return f"messenger/{call.query.get('do') or number or ''}"
        return f"topic/{number}-x/" if controller == "topic" else f"{controller}/"

    def page(self, call, content="", posts=(), status=200, **more):
        header = ""
        if token := self.token(call):
            header = (
                f'<a id="elUserLink">{HOST}</a>'
                f'<li data-menuItem="profile"><a href="{URL}profile/2-mod-bot/">Profile</a></li>'
                f'<a href="{URL}logout/?csrfKey={token}">Sign Out</a>'
            )
        text = render(f"invision-{self.version}", posts, header=header, controls=content, **more)
        return Answer(text, status)

    def error(self, call, words, status=403):
        return self.page(call, f'<div id="elErrorMessage">{words}</div>', status=status)

    def form(self, call, action, content, **fields):
        fields = hidden(csrfKey=self.token(call) or "guest", **fields)
        return f'<form action="{html.escape(action)}" method="post">{fields}{content}</form>'

    def typed(self, call, name):
        text = call.form.get(f"{name}_noscript", call.form[name])
        if not own_text(text):
            raise self.page(call, '<div data-role="commentFormError">This field is required.</div>')
        return text

    def pace(self, call):
        if wait := self.flood_wait("any", 20):
            words = f"Please wait {wait} seconds before submitting."
            raise self.page(call, f'<div data-role="commentFormError">{words}</div>')

    def feed(self, call, address, posts, page, content, **more):
        last = (len(posts) - 1) // self.page_size + 1
        if page > last:
            return redirect(f"{address}page/{last}/")
        return self.page(
            call,
            content,
            posts[(page - 1) * self.page_size :][: self.page_size],
            previous=page > 1 and f"{address}page/{page - 1}/",
            next=page < last and f"{address}page/{page + 1}/#comments",
            **more,
        )

    @route("GET", "")
    def home(self, call):
        return self.page(call)

    @route("GET", "login/")
    def login_page(self, call, complaint=""):
        fields = f'{complaint}<input name="auth"><input type="password" name="password">'
        button = '<button name="_processLogin" value="usernamepassword">Sign In</button>'
        return self.page(call, self.form(call, f"{URL}login/", fields + button))

    @route("POST", "login/")
    def log_in(self, call):
        given = [call.form.get(name) for name in ("auth", "password", "_processLogin")]
        if given != [HOST if self.version == 4 else "bot@mill.test", PASSWORD, "usernamepassword"]:
            return self.login_page(call, '<p class="ipsMessage_error">That is not right.</p>')
        return redirect(URL, self.new_session())

    @route("GET", "ajax/")
    def find_member(self, call):
        start = call.query["input"].lower()
        return [
            {"id": user, "value": name, "name": html.escape(name)}
            for user, name in self.members.items()
            if name.lower().startswith(start)
        ]

    # The topic

    def go_to(self, reply):
        mark = "comment" if self.version == 4 else "findComment"
        return redirect(f"{TOPIC}page/{self.page_of(reply)}/#{mark}-{reply.id}")

    @route("GET", r"topic/(\d+)-[^/]*/(?:page/(\d+)/)?")
    def show_topic(self, call, number, page):
        reply = self.reply(call.query.get("comment", self.replies[-1].id))
        if int(number) != THREAD or not reply:
            return self.error(call, "We could not locate the item.", 404)
        match call.query.get("do"):
            case "findComment" | "getLastComment":
                return self.go_to(reply)
            case "editComment":
                action = f"{TOPIC}?do=editComment&comment={reply.id}"
                return self.page(
                    call, self.form(call, action, editor("comment_value", reply.source))
                )
            case "moderate":
                if not self.moderator:
                    return self.error(call, "You do not have permission.")
                self.locked = call.query["action"] == "lock"
                return redirect(TOPIC)
        area = self.form(call, TOPIC, editor(f"topic_comment_{THREAD}"), _contentReply=1)
        if self.locked and not self.moderator:
            area = '<div class="ipsComposeArea_unavailable">This topic is closed.</div>'
        content = f'<div data-role="replyArea">{area}</div>'
        return self.feed(call, TOPIC, self.replies, int(page or 1), content, locked=self.locked)

    @route("POST", r"topic/.*")
    def write_in_topic(self, call):
        if call.query.get("do") == "editComment":
            reply = self.reply(call.query["comment"])
            self.set_source(reply, self.typed(call, "comment_value"))
            reply.edited = self.clock.now()
            return self.go_to(reply)
        text = self.typed(call, f"topic_comment_{THREAD}")
        self.pace(call)
        return self.go_to(self.add_reply(HOST, text))

    # The messenger

    def start(self, title, *members):
        talk = Talk(self.new_id(), title, list(members))
        self.talks[talk.id] = talk
        return talk

    def add_message(self, talk, user, text):
        entry = Entry(self.new_id(), self.members[user], user, self.clock.now(), text)
        talk.messages.append(entry)
        return redirect(f"{URL}messenger/{talk.id}/#comment-{entry.id}")

    def row(self, talk):
        last = talk.messages[-1]
        people = " and ".join("You" if user == 2 else self.members[user] for user in talk.members)
        return (
            f'<li data-messageid="{talk.id}">'
            f'<a class="ipsUserPhoto" href="{URL}profile/{last.user}-x/"></a>'
            f'<a data-role="messageURL">{html.escape(talk.title)}</a><div>{last.html}</div>'
            f'<span class="ipsType_blendLinks">{html.escape(people)}</span>'
            f'<div class="ipsCommentCount">{len(talk.messages)}</div>'
            f'<time datetime="{last.time:%Y-%m-%dT%H:%M:%SZ}">now</time></li>'
        )

    @route("GET", "messenger/")
    def list_talks(self, call):
        page = int(call.query.get("listPage", 1))
        talks = sorted(self.talks.values(), key=lambda talk: talk.messages[-1].time, reverse=True)
        talks = talks[(page - 1) * 2 :]
        rows = f'<ol id="elMessageList">{"".join(map(self.row, talks[:2]))}</ol>'
        return self.page(call, rows, next=talks[2:] and f"{URL}messenger/?listPage={page + 1}")

    @route("GET", r"messenger/(\d+)/?(?:page/(\d+)/)?")
    def show_talk(self, call, number, page):
        talk, address = self.talks[int(number)], f"{URL}messenger/{number}/"
        talk.opened = True
        people = "".join(
            f'<li class="{"cMessage_leftConvo" * (user in talk.left)}" data-participant="{user}">'
            "</li>"
            for user in talk.members
        )
        form = self.form(call, address, editor(f"messenger_comment_{number}"), _contentReply=1)
        page = int(page or call.query.get("page", 1))
        return self.feed(call, address, talk.messages, page, people + form)

    @route("POST", r"messenger/(\d+)/")
    def answer(self, call, number):
        text = self.typed(call, f"messenger_comment_{number}")
        self.pace(call)
        return self.add_message(self.talks[int(number)], 2, text)

    def require_allowance(self):
        for quota, code in ((self.per_day, "1C149/2"), (self.per_minute, "1C149/3")):
            if quota.take():
                page = f'<div id="elErrorMessage">Please try again later.</div>{code}'
                raise Answer(page, 429, {"Retry-After": "3600"})
            quota.uses.pop()

    @route("GET", "messenger/compose")
    def compose_page(self, call):
        self.require_allowance()
        name = html.escape(self.members.get(int(call.query["to"]), ""))
        fields = f'<textarea name="messenger_to">{name}</textarea><input name="messenger_title">'
        action = f"{URL}messenger/compose"
        return self.page(call, self.form(call, action, fields + editor("messenger_content")))

    @route("POST", "messenger/compose")
    def compose(self, call):
        self.require_allowance()
        text = self.typed(call, "messenger_content")
        self.pace(call)
        self.per_day.take()
        self.per_minute.take()
        talk = self.start(call.form["messenger_title"], 2, self.id_of(call.form["messenger_to"]))
        return self.add_message(talk, 2, text)

    def write_to_host(self, player, text):
        user = self.id_of(player)
        talk = next((each for each in self.talks.values() if set(each.members) == {2, user}), None)
        self.add_message(talk or self.start("Orders", user, 2), user, self.written(text, ""))

    def mail(self, player):
        talks = [talk for talk in self.talks.values() if self.id_of(player) in talk.members]
        got = sorted((m.id, m.html) for talk in talks for m in talk.messages if m.user == 2)
        return [own_text(text) for _, text in got]


@contextmanager
def stage(clock, players, version=4):
    board = FakeInvision(clock, players, version)
    with serving(URL, board.handle, clock) as board.wire:
        yield board
