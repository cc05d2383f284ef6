"""A fake SMF: single-use forms, a flood limit that refusals restart, letters shown in the list."""

import re
from contextlib import contextmanager
from html import escape
from itertools import count
from urllib.parse import unquote
from zoneinfo import ZoneInfo

from modbot.practice.board import Board
from tests.sites.stages.phpbb import HOST, PracticeStage
from tests.sites.stages.wire import Answer, dispatch, route, serving

URL = "https://smf.invalid/"
ZONE = ZoneInfo("America/New_York")
LOGIN = '<form action="index.php?action=login2"><input type="hidden" name="v4r" value="1d"></form>'
PAGE = 15


def shown(time):
    return f"{time.astimezone(ZONE):%b %d, %Y, %I:%M %p}"


def link(member):
    return f'<a href="index.php?action=profile;u={member.id}">{escape(member.name)}</a>'


def onward(query, **headers):
    return Answer("", 302, {"Location": f"{URL}index.php?{query}", **headers})


def entry(writing, to=()):
    return (
        f'<div class="windowbg" id="msg{writing.id}"><div class="poster">'
        f'<h4>{link(writing.author)}</h4></div><div class="postinfo">{"".join(map(link, to))}'
        + (shown(writing.time) if to else f'<a class="smalltext">{shown(writing.time)}</a>')
        + f'</div><div class="inner" id="msg_{writing.id}">{writing.html}</div></div>'
    )


def paged(items, start, address):
    """An offset is rounded down to a page, so past the end of a full page comes an empty one."""
    start = max(len(items) - 1 if start.startswith("msg") else min(int(start), len(items)), 0)
    start = start // PAGE * PAGE
    more = f'<a href="index.php?{address}{start + PAGE}"><span class="next_page"></span></a>'
    links = f'<div class="pagelinks">{more * (start + PAGE < len(items))}</div>'
    return items[start : start + PAGE], links


class FakeSMF(PracticeStage):
    engine = "smf"
    page_size = PAGE

    def __init__(self, clock, players):
        super().__init__(Board(clock), URL, players)
        self.thread = f"{URL}index.php?topic=1.0"
        self.session, self.view = 1, 0
        self.forms, self.unused = count(1), set()
        self.tried, self.deleted = {}, set()

    def drop_sessions(self):
        self.session += 1

    def __call__(self, call):
        self.inside = call.cookies.get("SMFCookie1") == str(self.session)
        query = unquote(call.query_string)
        if not self.inside and not re.match("action=login|topic=", query):
            return Answer(self.page(LOGIN))
        return dispatch(self, call, query, Answer(self.page("Welcome")))

    def page(self, body):
        menu = f'<a id="profile_menu_top"><span class="textmenu">{HOST}</span></a>' * self.inside
        return (
            f'<html><script>var smf_session_var = "v4r"; var smf_session_id = "1d";'
            f' var smf_member_id = {self.host.id};</script>{menu}<div id="inner_wrap">'
            f'<time>{shown(self.clock.now())}</time></div>{body}<p id="footer">'
            "</html>"
        )

    def fatal(self, text):
        return Answer(self.page(f'<div id="fatal_error"><p class="padding">{text}</div>'), 403)

    def editor(self, action, extra=""):
        self.unused.add(number := str(next(self.forms)))
        return self.page(
            f'<form id="postmodify" action="index.php?{action}"><textarea name="message">'
            f'</textarea><input type="hidden" name="seqnum" value="{number}">{extra}</form>'
        )

    def take(self, call, kind):
        if call.form["seqnum"] not in self.unused:
            raise self.fatal("That form was already sent.")
        self.unused.remove(call.form["seqnum"])
        last, self.tried[kind] = self.tried.get(kind), self.clock.now()
        if kind and last and (self.clock.now() - last).total_seconds() < 5:
            raise self.fatal("Your last was less than 5 seconds ago.")

    @route("GET", "action=login")
    def login_form(self, call):
        return self.page(LOGIN)

    @route("POST", "action=login2")
    def log_in(self, call):
        if (call.form["user"], call.form["passwrd"]) != (HOST, self.host.password):
            return self.page(f'<div class="login"><p class="errorbox">Wrong.</p>{LOGIN}</div>')
        return onward("", **{"Set-Cookie": f"SMFCookie1={self.session}"})

    @route("GET", "action=suggest;suggest_type=member;search=(.*);v4r=1d;xml")
    def suggest(self, call, search):
        items = (
            f'<item id="{each.id}"><![CDATA[{escape(each.name)}]]></item>'
            for each in self.board.members.values()
            if re.match(search.replace("*", ".*"), each.name, re.IGNORECASE)
        )
        return f"<smf>{''.join(items)}</smf>"

    @route("GET", r"topic=(\d+)\.(\w+)")
    def show(self, call, topic, start):
        if topic != "1":
            return self.fatal("There is no such topic.")
        posts, links = paged(self.topic.visible, start, "topic=1.")
        locked = self.topic.locked
        reply = '<a class="button_strip_reply"></a>' * (self.host.moderator or not locked)
        return self.page(
            '<h2 class="display_title">' + '<span class="lock"></span>' * locked + f"</h2>{reply}"
            f'{links}<form id="quickModForm">{"".join(map(entry, posts))}</form>'
            f'<p id="moderationbuttons"><a href="index.php?action=lock;sa={"un" * locked}lock"></a>'
        )

    @route("GET", "action=lock;sa=(lock|unlock)")
    def lock(self, call, wanted):
        if self.topic.locked == (wanted == "lock"):
            return self.fatal("That was already done.")
        self.topic.locked = not self.topic.locked
        return onward("topic=1.0")

    @route("GET", r"action=post;(msg=\d+;)?topic=1\.0")
    def post_form(self, call, edited):
        return self.editor(f"action=post2;{edited or ''}", '<input name="lock" value="0">')

    @route("POST", r"action=post2;(?:msg=(\d+);)?")
    def posted(self, call, edited):
        self.take(call, None if edited else "post")
        if edited:
            self.board.edit(HOST, int(edited), call.form["message"])
        else:
            self.board.say(HOST, 1, call.form["message"])
        if "lock" in call.form:
            self.topic.locked = call.form.getlist("lock")[-1] == "1"
        return onward("topic=1.new#new" if "goback" in call.form else "board=1.0")

    @route("GET", "action=pm;sa=send;u=([0-9]+)")
    def compose(self, call, number):
        member = self.board.members.get(int(number))
        name = escape(member.name) if member else ""
        return self.editor("action=pm;sa=send2", f'<input name="to" value="{name}">')

    @route("POST", "action=pm;sa=send2")
    def sent(self, call):
        self.take(call, "mail")
        to = [self.board.members[int(each)].name for each in call.form.getlist("recipient_to[]")]
        self.board.send(HOST, to, call.form["subject"], call.form["message"])
        return onward("action=pm;f=inbox;done=sent")

    @route("GET", r"action=pm;f=(inbox|sent);sort=date;desc;start=(\d+)(;view)?")
    def folder(self, call, name, start, switch):
        """In views 1 and 2, only one of the listed letters is shown."""
        self.view = (self.view + bool(switch)) % 3
        box = self.board.mailbox(self.host)
        mails = box.sent if name == "sent" else box.received
        mails = [mail for mail in reversed(mails) if mail.id not in self.deleted]
        mails, links = paged(mails, start, f"action=pm;f={name};sort=date;desc;start=")
        listed = "".join(f'<input id="deletelisting{m.id}" value="{m.id}">' for m in mails)
        bodies = "".join(entry(mail, mail.to) for mail in mails[: 1 if self.view else None])
        return self.page(
            f'<div id="personal_messages">{links}<form name="pmFolder" '
            f'action="index.php?action=pm;sa=pmactions;f={name}">{listed}{bodies}</form></div>'
        )

    @route("POST", "action=pm;sa=pmactions;f=inbox")
    def delete_letters(self, call):
        self.deleted |= set(map(int, re.findall(r"pm_actions\[(\d+)\]", " ".join(call.form))))
        return onward("action=pm")


@contextmanager
def stage(clock, players):
    fake = FakeSMF(clock, players)
    with serving(URL, fake, clock) as fake.wire:
        yield fake
