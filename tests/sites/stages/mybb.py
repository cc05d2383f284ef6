"""A fake MyBB: merged posts, a lock that toggles, local times to the minute, a mail quota."""

import re
from contextlib import contextmanager
from datetime import timedelta, timezone
from html import escape

from modbot.practice.board import Board, BoardRefused
from tests.sites.stages.phpbb import HOST, PracticeStage, bbcode
from tests.sites.stages.wire import Answer, dispatch, route, serving

URL = "https://mybb.invalid/forum/"
ZONE = timezone(timedelta(hours=5, minutes=30))
KEY = '<input type="hidden" name="my_post_key" value="k3y">'
PAGE = 10


def shown(time):
    return f"{time.astimezone(ZONE):%m-%d-%Y, %I:%M %p}"


def link(member):
    return f'<a href="member.php?action=profile&amp;uid={member.id}">{escape(member.name)}</a>'


def thanks(onward):
    return f'<html><meta http-equiv="refresh" content="2;URL={onward}"><p>Done.</p></html>'


def form(action, fields):
    return f'<form name="pmForm" method="post" action="{action}">{KEY}{fields}</form>'


def editor(text=""):
    return f'<textarea name="message">{escape(text)}</textarea>'


class FakeMyBB(PracticeStage):
    engine = "mybb"
    quota = 200

    def __init__(self, clock, players):
        super().__init__(Board(clock), URL, players)
        self.thread = f"{URL}showthread.php?tid=1"
        self.login_key = 1
        self.trash, self.purged = set(), set()

    def say(self, player, text, bold=""):
        return str(self.reply(self.board.member(player), bbcode(text, bold)).id)

    def reply(self, member, text):
        last, now = self.topic.visible[-1], self.clock.now()
        if last.author is not member or now - last.time > timedelta(hours=1):
            return self.board.say(member.name, 1, text)
        last.rewrite(f"{last.text}\n[hr]\n{text}")
        last.edit_time = now
        return last

    def drop_sessions(self):
        self.login_key += 1

    def stored(self):
        box = self.board.mailbox(self.host)
        return {mail.id: mail for mail in box.received + box.sent if mail.id not in self.purged}

    def write_to_host(self, player, text):
        if len(self.stored()) >= self.quota:
            raise BoardRefused("The host's mailbox is full.")
        super().write_to_host(player, text)

    def __call__(self, call):
        self.inside = call.cookies.get("mybbuser") == str(self.login_key)
        script = call.path.removeprefix("/forum/")
        if not self.inside and script not in ("", "member.php", "showthread.php"):
            return Answer(self.notice("You are not logged in."))
        if call.method == "POST" and call.form.get("my_post_key") != "k3y":
            return Answer(self.notice("Authorization code mismatch."))
        return dispatch(self, call, script, Answer("", 404))

    def page(self, body):
        panel = (
            f'<span class="welcome">{link(self.host)} <a href="member.php?logoutkey=1">Out</a>'
            if self.inside
            else form("member.php", '<input type="hidden" name="action" value="do_login">')
        )
        clock = f'<span id="current_time">{shown(self.clock.now())}</span>'
        footer = f'<p id="footer">{clock}'
        return f'<html><div>{panel}</div><div class="wrapper">{body}</div>{footer}</html>'

    def notice(self, text):
        return self.page(
            f'<table class="tborder"><tr><td>Board<tr><td class="trow1">{text}</table>'
        )

    def paged(self, call, items, address):
        """Past the end comes page 1."""
        page = int(call.query.get("page", 1))
        page = page if (page - 1) * PAGE < len(items) else 1
        onward = f'<a class="pagination_next" href="{address}&amp;page={page + 1}">Next</a>'
        return items[(page - 1) * PAGE : page * PAGE], onward * (page * PAGE < len(items))

    @route("GET", "|member.php")
    def home(self, call):
        return self.page("Welcome")

    @route("POST", "member.php")
    def log_in(self, call):
        if (call.form["username"], call.form["password"]) != (HOST, self.host.password):
            return self.page('<div class="error"><ul><li>Wrong name or password.</li></ul></div>')
        return Answer(thanks("index.php"), headers={"Set-Cookie": f"mybbuser={self.login_key}"})

    @route("GET", "xmlhttp.php")
    def members(self, call):
        start = call.query["query"].casefold()
        found = [m for m in self.board.members.values() if m.name.casefold().startswith(start)]
        return [{"uid": str(each.id), "id": each.name, "text": each.name} for each in found]

    @route("GET", "showthread.php")
    def show(self, call):
        if call.query["tid"] != "1":
            return self.notice("There is no such thread.")
        posts, onward = self.paged(call, self.topic.visible, "showthread.php?tid=1")
        return self.page("".join(map(self.post_html, posts)) + onward)

    def post_html(self, post):
        edit = f"Last modified: {shown(post.edit_time)}" if post.edit_time else ""
        return (
            f'<div class="post" id="post_{post.id}"><div class="author_information">'
            f'<span class="largetext">{link(post.author)}</span></div><span class="post_date">'
            f'{shown(post.time)} <span id="edited_by_{post.id}">{edit}</span></span>'
            f'<div class="post_body" id="pid_{post.id}">{post.html.replace("[hr]", "<hr>")}</div>'
            "</div>"
        )

    @route("GET", "newreply.php")
    def reply_form(self, call):
        ticked = "checked" * self.topic.locked
        box = f'<input type="checkbox" name="modoptions[closethread]" value="1" {ticked}>'
        return self.page(form("newreply.php?tid=1", editor() + box * self.host.moderator))

    @route("POST", "newreply.php")
    def replied(self, call):
        self.topic.locked = "modoptions[closethread]" in call.form
        return thanks(f"showthread.php?tid=1#pid{self.reply(self.host, call.form['message']).id}")

    @route("GET", "editpost.php")
    def edit_form(self, call):
        post = self.board.post(int(call.query["pid"]))
        delete = form("editpost.php", '<input type="hidden" name="action" value="deletepost">')
        return self.page(delete + form(f"editpost.php?pid={post.id}", editor(post.text)))

    @route("POST", "editpost.php")
    def edited(self, call):
        self.board.edit(HOST, int(call.query["pid"]), call.form["message"])
        return thanks(f"showthread.php?tid=1#pid{call.query['pid']}")

    @route("POST", "moderation.php")
    def toggle(self, call):
        self.topic.locked = not self.topic.locked
        return thanks("showthread.php?tid=1")

    @route("GET", "private.php")
    def private(self, call):
        if call.query.get("action") == "send":
            member = self.board.members.get(int(call.query.get("uid", 0)))
            to = f'<textarea name="to">{escape(member.name) + ", " if member else ""}</textarea>'
            return self.page(form("private.php", to + editor()))
        if call.query.get("action") == "read":
            mail = self.stored()[int(call.query["pmid"])]
            sent = f'<span class="post_date"><span title="{shown(mail.time)}">Now</span></span>'
            return self.page(f'{sent}<div id="pid_0">{mail.html}</div>')
        sent = call.query["fid"] == "2"
        kept = [mail for mail in self.stored().values() if mail.id not in self.trash]
        mails = [mail for mail in reversed(kept) if (mail.author is self.host) == sent]
        mails, onward = self.paged(call, mails, f"private.php?fid={call.query['fid']}")
        rows = "".join(
            f'<tr><td><a href="private.php?action=read&amp;pmid={mail.id}">{escape(mail.subject)}'
            f"</a></td><td>{''.join(map(link, mail.to if sent else [mail.author]))}</td></tr>"
            for mail in mails
        )
        action = '<input type="hidden" name="action" value="do_stuff">'
        return self.page(form("private.php", f"<table>{rows}</table>{action}") + onward)

    @route("POST", "private.php")
    def private_form(self, call):
        if call.form.get("action") == "do_stuff":
            for marked in map(int, re.findall(r"check\[(\d+)\]", " ".join(call.form))):
                (self.purged if marked in self.trash else self.trash).add(marked)
        else:
            to = call.form["to"].split(",")
            self.board.send(HOST, to, call.form["subject"], call.form["message"])
        return thanks("private.php")


@contextmanager
def stage(clock, players):
    fake = FakeMyBB(clock, players)
    with serving(URL, fake, clock) as fake.wire:
        yield fake
