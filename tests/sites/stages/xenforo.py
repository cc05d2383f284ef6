"""A XenForo 2.3 board's pages and forms, where the host has only a password."""

from contextlib import contextmanager
from datetime import UTC, datetime
from html import escape

from modbot.sites import totp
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

PASSWORD = "tallow candle"
BASE = "/community/"
GAME = f"threads/mafia-in-the-lamp-room.{THREAD}/"
THREADS = rf"threads/(?:[\w-]+\.)?{THREAD}/"
MAIL = r"(?:conversations|direct-messages)/"
ONE = rf"{MAIL}(?:[\w-]+\.)?(\d+)/"
EDITOR = """<textarea name="message_html" class="js-editor"></textarea>
<noscript><textarea name="message"></textarea></noscript>"""


def redirect(path, headers=()):
    return Answer("", 303, {"Location": ROOT + path, **dict(headers)})


def time_tag(date):
    moment = datetime.fromtimestamp(date, UTC)
    stamps = f'datetime="{moment:%Y-%m-%dT%H:%M:%S%z}" data-timestamp="{date}"'
    return f'<time class="u-dt" {stamps} data-time="{moment:%I:%M %p}">A moment ago</time>'


def pager(path, page, items):
    links = [("prev", page - 1)] * (page > 1) + [("next", page + 1)] * (page < last_page(items))
    return "".join(
        f'<a href="{BASE}{path}page-{to}" class="pageNav-jump pageNav-jump--{way}">{way}</a>'
        for way, to in links
    )


class PageBoard(Board):
    totp_secret = used_code = None
    captcha = False

    def handle(self, call):
        call.session = self.sessions.get(call.cookies.get("xf_session"), {})
        path = call.path.removeprefix(BASE)
        path = call.query_string.partition("&")[0] if path == "index.php" else path
        if call.method == "POST" and call.form.get("_xfToken") != self.token(call):
            return self.error(call, "Security error occurred. Please refresh the page.", 400)
        if path and not path.startswith("login") and not call.session.get("user"):
            return self.login_page(call, "You must be logged-in to do that.", 403)
        try:
            return dispatch(self, call, path, None) or self.error(call, "Page not found.", 404)
        except Objection as objection:
            return self.error(call, objection.args[0], objection.args[2])

    # Markup.

    def token(self, call):
        return f"1900000000,{call.session.get('csrf', 'guest')}"

    def page(self, call, template, content, status=200):
        user = call.session.get("user")
        avatar = f'<span class="avatar" data-user-id="{self.users[HOST]}"></span>'
        account = f'<a href="{BASE}account/" class="p-navgroup-link--user">{avatar}</a>' * bool(
            user
        )
        html = f"""<!DOCTYPE html><html id="XF" lang="en-US" data-template="{template}"
            data-logged-in="{str(bool(user)).lower()}" data-csrf="{self.token(call)}">
            <body><nav>{account}</nav><div class="p-body-pageContent">{content}</div>
            <footer class="p-footer"></footer></body></html>"""
        return Answer(html, status)

    def error(self, call, words, status):
        return self.page(call, "error", f'<div class="blockMessage">{words}</div>', status)

    def form(self, call, action, fields):
        token = f'<input type="hidden" name="_xfToken" value="{self.token(call)}">'
        return f'<form action="{BASE}{action}" method="post">{fields}{token}</form>'

    def member(self, name):
        key = self.users[name]
        link = f'href="{BASE}members/m.{key}/" class="username" data-user-id="{key}"'
        return f"<a {link}>{escape(name)}</a>"

    def article(self, message, attributes, top):
        edited = (
            message.edit_date
            and f'<div class="message-lastEdit">{time_tag(message.edit_date)}</div>'
        )
        return f"""<article {attributes} data-author="{escape(message.author)}">{top}
            <h4 class="message-name">{self.member(message.author)}</h4>
            <header class="message-attribution">{time_tag(message.date)}</header>
            <article class="message-body">
            <div class="bbWrapper">{parsed(message.text)}</div></article>
            {edited or ""}<aside class="message-signature">
            <div class="bbWrapper"><b>Vote early</b></div></aside></article>"""

    def text_of(self, call):
        return call.form["message_html"] if "message_html" in call.form else call.form["message"]

    # Logging in.

    def new_session(self, **session):
        key = f"s{next(self.ids)}"
        self.sessions[key] = session | {"csrf": key}
        return {"Set-Cookie": f"xf_session={key}; Path=/; HttpOnly"}

    @route("GET", "")
    def home(self, call):
        return self.page(call, "forum_list", "")

    @route("GET", "login/")
    def login_page(self, call, complaint="", status=200):
        fields = '<input name="login"><input type="password" name="password">'
        fields += '<div data-xf-init="h-captcha"></div>' * self.captcha
        notice = f'<div class="blockMessage blockMessage--error">{complaint}</div>' * bool(
            complaint
        )
        return self.page(call, "login", notice + self.form(call, "login/login", fields), status)

    @route("POST", "login/login")
    def log_in(self, call):
        if (call.form["login"], call.form["password"]) != (HOST, PASSWORD):
            return self.login_page(call, "Incorrect password. Please try again.")
        if self.totp_secret:
            return redirect("login/two-step?remember=1", self.new_session(half_way=True))
        return redirect("", self.new_session(user=HOST))

    @route("GET", "login/two-step")
    def two_step_page(self, call):
        provider = call.query.get("provider", "email")
        fields = f'<input name="code"><input type="hidden" name="provider" value="{provider}">'
        return self.page(call, "login_two_step", self.form(call, "login/two-step", fields))

    @route("POST", "login/two-step")
    def two_step(self, call):
        code = totp.code(self.totp_secret, self.clock.now())
        given = (call.form["provider"], call.form["code"], call.form["confirm"])
        if given != ("totp", code, "1") or code == self.used_code or not call.session["half_way"]:
            return self.error(call, "The two-step verification value could not be confirmed.", 400)
        self.used_code = code
        return redirect("", self.new_session(user=HOST))

    @route("GET", "members/")
    def find_member(self, call):
        if name := self.named(call.query["username"]):
            return redirect(f"members/m.{self.users[name]}/")
        return self.page(call, "member_notable", "<p>The specified member cannot be found.</p>")

    @route("GET", r"members/m\.(\d+)/")
    def profile(self, call, key):
        name = next(name for name, number in self.users.items() if number == int(key))
        return self.page(
            call, "member_view", f'<h1 class="memberHeader-name">{self.member(name)}</h1>'
        )

    # The thread.

    @route("GET", rf"{THREADS}(?:page-(\d+))?")
    def show_thread(self, call, number):
        page = int(number or 1)
        if page > last_page(self.replies):
            return redirect(f"{GAME}page-{last_page(self.replies)}")
        waiting = '<div class="messageNotice messageNotice--moderated">Awaiting approval.</div>'
        content = "".join(
            self.article(
                post,
                f'class="message message--post" data-content="post-{post.id}"',
                waiting * (post.state == "moderated"),
            )
            for post in on_page(self.replies, page)
        )
        content += '<dd class="blockStatus-message blockStatus-message--locked"></dd>' * self.locked
        switch = f'<a href="{BASE}{GAME}quick-close" data-xf-click="switch">Lock</a>'
        content += switch * self.moderator + pager(GAME, page, self.replies)
        return self.page(call, "thread_view", content)

    @route("GET", r"posts/(\d+)/")
    def go_to_post(self, call, key):
        page = self.replies.index(self.post(key)) // PAGE + 1
        return redirect(f"{GAME}page-{page}#post-{key}")

    @route("GET", f"{THREADS}reply")
    def reply_page(self, call):
        self.require(self.moderator or not self.locked)
        return self.page(call, "thread_reply", self.form(call, f"{GAME}add-reply", EDITOR))

    @route("POST", f"{THREADS}add-reply")
    def add_reply(self, call):
        post = self.host_replies(self.text_of(call))
        can_view = post.state == "visible" or self.moderator
        return redirect(f"posts/{post.id}/" if can_view else f"{GAME}?pending_approval=1")

    @route("GET", r"posts/(\d+)/edit")
    def edit_page(self, call, key):
        return self.page(call, "post_edit", self.form(call, f"posts/{key}/edit", EDITOR))

    @route("POST", r"posts/(\d+)/edit")
    def edit(self, call, key):
        self.host_edits(key, self.text_of(call))
        return redirect(f"posts/{key}/")

    @route("POST", f"{THREADS}quick-close")
    def quick_close(self, call):
        self.require(self.moderator)
        self.locked = not self.locked
        return redirect(GAME)

    # Conversations.

    def row(self, found):
        members = "".join(f"<li>{self.member(name)}</li>" for name in found.members)
        return f"""<div class="structItem structItem--conversation">
            <div class="structItem-cell structItem-cell--main">
            <a href="{BASE}direct-messages/c.{found.id}/unread" class="structItem-title">
            {escape(found.title)}</a><ul class="structItem-parts">{members}</ul>
            {time_tag(found.messages[0].date)}</div>
            <div class="structItem-cell structItem-cell--latest">
            {time_tag(found.messages[-1].date)}{self.member(found.messages[-1].author)}</div></div>"""

    @route("GET", rf"{MAIL}(?:page-(\d+))?")
    def list_conversations(self, call, number):
        page, inbox = int(number or 1), self.inbox()
        rows = "".join(self.row(found) for found in on_page(inbox, page))
        return self.page(call, "conversation_list", rows + pager("direct-messages/", page, inbox))

    @route("GET", f"{ONE}latest")
    def go_to_latest(self, call, key):
        return redirect(
            f"direct-messages/c.{key}/page-{last_page(self.conversation(key).messages)}"
        )

    @route("GET", rf"{ONE}page-(\d+)")
    def show_conversation(self, call, key, number):
        found, page = self.conversation(key), int(number)
        found.opened = True
        content = f'<h1 class="p-title-value">{escape(found.title)}</h1>' + "".join(
            self.article(
                message,
                'class="message message--conversationMessage"',
                f'<span class="u-anchorTarget" id="convMessage-{message.id}"></span>',
            )
            for message in on_page(found.messages, page)
        )
        content += pager(f"direct-messages/c.{key}/", page, found.messages)
        return self.page(call, "conversation_view", content)

    @route("GET", f"{MAIL}add")
    def compose_page(self, call):
        fields = '<input name="recipients"><input name="title">'
        fields += '<input type="checkbox" name="open_invite" value="1" checked>' + EDITOR
        return self.page(call, "conversation_add", self.form(call, "direct-messages/add", fields))

    @route("POST", f"{MAIL}add")
    def compose(self, call):
        to = [self.named(name.strip()) for name in call.form["recipients"].split(",")]
        made = self.host_starts(
            to, call.form["title"], self.text_of(call), "open_invite" in call.form
        )
        return redirect(f"direct-messages/c.{made.id}/")

    @route("GET", f"{ONE}(reply|invite)")
    def conversation_form(self, call, key, verb):
        action, fields = (
            ("add-reply", EDITOR) if verb == "reply" else (verb, '<input name="recipients">')
        )
        form = self.form(call, f"direct-messages/c.{self.conversation(key).id}/{action}", fields)
        return self.page(call, f"conversation_{verb}", form)

    @route("POST", f"{ONE}add-reply")
    def answer(self, call, key):
        return redirect(f"direct-messages/replies/{self.host_answers(key, self.text_of(call)).id}/")

    @route("POST", f"{ONE}invite")
    def invite(self, call, key):
        self.conversation(key).members.append(self.named(call.form["recipients"]))
        return redirect(f"direct-messages/c.{key}/")


@contextmanager
def stage(clock, players):
    board = PageBoard(clock, players, {"password": PASSWORD}, flood_seconds=30)
    with serving(ROOT, board.handle, clock) as board.wire:
        yield board
