"""A fake vBulletin 4 in ISO-8859-1, five hours behind UTC, with the stock limits."""

import html
import re
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import parse_qsl, urlencode

import responses

from parsers.markup import own_text
from tests.parsers.pages.boards import Entry, render
from tests.sites.stages.board import HOST, PASSWORD, THREAD, Board, hidden, redirect
from tests.sites.stages.wire import Answer, Wire, dispatch, route

URL = "https://vbulletin.test/forum/"
QUOTA = 50
LOGIN_FORM = (
    '<form action="login.php?do=login" method="post"><input name="vb_login_username">'
    '<input type="password" name="vb_login_password">'
    f"{hidden(securitytoken='guest', do='login')}</form>"
)


@dataclass
class Copy:
    id: int
    owner: int
    folder: int
    sender: int
    to: list
    title: str
    source: str
    time: datetime


def escaped(text):
    """vBulletin leaves numeric entities alone, and so holds letters outside its encoding."""
    return re.sub(r"&amp;(#\d+;)", r"&\1", html.escape(text, quote=False))


class LegacyWire(Wire):
    """Speaks Windows-1252 to the client, under the label that old boards give it."""

    def __call__(self, request):
        fields = parse_qsl(request.body or "", keep_blank_values=True, encoding="cp1252")
        request.body = urlencode(fields)
        status, headers, body = super().__call__(request)
        headers["Content-Type"] = "text/html; charset=ISO-8859-1"
        return status, headers, body.decode().encode("cp1252", "xmlcharrefreplace")


class FakeVBulletin(Board):
    engine, url, thread = "vbulletin", URL, f"{URL}showthread.php?{THREAD}-Murder-at-the-Mill"
    seam = '\n\n[COLOR="silver"][SIZE=1]- - - Updated - - -[/SIZE][/COLOR]\n\n'

    def __init__(self, clock, players, version):
        self.version, self.copies, self.strikes = version, [], 0
        super().__init__(clock, players)

    def written(self, text, bold):
        return text + (f"\n[B]{bold}[/B]" if bold else "")

    def rendered(self, source):
        text = re.sub(r"\[(/?)([biu])\]", r"<\1\2>", escaped(source), flags=re.I)
        text = re.sub(r'\[(color|size)="?([#\w]+)"?\]', r'<font \1="\2">', text, flags=re.I)
        text = re.sub(r"\[/(color|size)\]", "</font>", text, flags=re.I)
        text = re.sub(r"\[url=([^\]]*)\](.*?)\[/url\]", r'<a href="\1">\2</a>', text, flags=re.I)
        return text.replace("\n", "<br>\n")

    def handle(self, call):
        script = call.path.removeprefix("/forum/")
        if script not in ("", "login.php", "showthread.php"):
            if not self.token(call):
                raise self.error(call, "You are not logged in.", LOGIN_FORM)
            if call.method == "POST" and call.form.get("securitytoken") != self.token(call):
                raise self.error(call, "The security token was invalid.")
        return dispatch(self, call, script, Answer("Not found", 404))

    def page(self, call, content="", posts=(), **more):
        header = LOGIN_FORM
        if token := self.token(call):
            header = (
                f'<a href="member.php?u=2">{HOST}</a>'
                f'<a href="login.php?do=logout&amp;logouthash={token}">Log Out</a>'
                f'<form action="search.php">{hidden(securitytoken=token)}</form>'
            )
        layout, now = f"vbulletin-{self.version}", self.clock.now()
        text = render(layout, posts, now=now, header=header, controls=content, **more)
        return Answer(text)

    def error(self, call, words, more=""):
        box = '<div class="standard_error"><div class="blockrow restore">{}</div></div>'
        if self.version == 3:
            box = '<table><tr><td class="panelsurround"><div class="panel">{}</div></table>'
        return self.page(call, box.format(words) + more)

    def complaint(self, call, words):
        box = '<div class="errorblock"><ul class="blockrow error"><li>{}</li></ul></div>'
        if self.version == 3:
            box = '<table><tr><td class="alt1"><ol><li>{}</li></ol></td></tr></table>'
        return self.page(call, box.format(words))

    def thanks(self, address, headers=()):
        if self.version == 4:
            return redirect(URL + address, headers)
        refresh = f'<meta http-equiv="Refresh" content="2; URL={html.escape(URL + address)}">'
        return Answer(f"<html><body><noscript>{refresh}</noscript></body></html>", 200, headers)

    def form(self, call, script, action, source="", more="", **fields):
        return (
            f'<form action="{script}?do={action}" method="post">'
            f"{hidden(securitytoken=self.token(call), do=action, wysiwyg=0, **fields)}{more}"
            f'<textarea name="message">{escaped(source)}</textarea></form>'
        )

    def text_of(self, call, longest):
        text = call.form["message"]
        if len(text) < 10:
            raise self.complaint(call, "The message you have entered is too short.")
        if len(text) > longest:
            raise self.complaint(call, "The text that you have entered is too long.")
        return text

    def pace(self, call, kind, seconds):
        if wait := self.flood_wait(kind, seconds):
            words = f"This forum requires that you wait. Please try again in {wait} seconds."
            raise self.complaint(call, words)

    @route("GET", r"|usercp\.php")
    def home(self, call):
        return self.page(call)

    @route("POST", r"login\.php")
    def log_in(self, call):
        given = call.form["vb_login_username"], call.form["vb_login_password"]
        if given != (HOST, PASSWORD) or self.strikes >= 5:
            self.strikes += 1
            return self.error(call, "You have entered an invalid username or password.")
        self.strikes = 0
        return self.thanks("", self.new_session())

    @route("GET", r"member\.php")
    def profile(self, call):
        users = [
            u for u, name in self.members.items() if name.lower() == call.query["username"].lower()
        ]
        if not users:
            return self.error(call, "This user has not registered.")
        field = "userid" if self.version == 4 else "u"
        link = f'<a href="search.php?do=finduser&amp;{field}={users[0]}">Find posts</a>'
        return self.page(call, f'<a href="search.php?do=finduser&amp;u=2">My posts</a>{link}')

    @route("POST", r"ajax\.php")
    def ajax(self, call):
        if call.form["do"] == "usersearch":
            start = call.form["fragment"].lower()
            users = "".join(
                f'<user userid="{user}">{escaped(name)}</user>'
                for user, name in self.members.items()
                if len(start) >= 3 and name.lower().startswith(start)
            )
            return f"<users>{users}</users>"
        icon = call.form["src"]
        if self.moderator:
            self.locked = call.form["open"] != "true" if self.version == 4 else "_lock" not in icon
            icon = "thread_lock.gif" if self.locked else "thread.gif"
        if self.version == 3:
            return f"<imagesrc>{icon}</imagesrc>"
        return f"<status>{'closed' if self.locked else 'open'}</status>"

    # The thread

    @route("GET", r"showthread\.php")
    def show_thread(self, call):
        reply = self.reply(call.query.get("p", 0))
        if not reply and call.query.get("t") != str(THREAD):
            return self.error(call, "Invalid Thread specified.")
        last = self.page_of(self.replies[-1])
        page = self.page_of(reply) if reply else min(int(call.query.get("page", 1)), last)
        onward = f"showthread.php?{THREAD}-Murder-at-the-Mill/page{page + 1}&s={'0' * 32}"
        posts = self.replies[(page - 1) * self.page_size :][: self.page_size]
        return self.page(call, posts=posts, next=page < last and onward, locked=self.locked)

    def require_open(self, call):
        if self.locked and not self.moderator:
            raise self.error(call, "Sorry! This thread is closed!")

    @route("GET", r"newreply\.php")
    def reply_page(self, call):
        self.require_open(call)
        toggle = '<input type="checkbox" name="openclose" value="1">'
        return self.page(call, self.form(call, "newreply.php", "postreply", more=toggle, t=THREAD))

    @route("POST", r"newreply\.php")
    def post_reply(self, call):
        self.require_open(call)
        text = self.text_of(call, 10_000)
        self.pace(call, "post", 30)
        recent = [each for each in self.replies if (self.clock.now() - each.time).seconds < 300]
        if any(each.source == text for each in recent):
            return self.thanks(f"showthread.php?t={THREAD}&goto=newpost")
        self.locked ^= "openclose" in call.form
        reply = self.add_reply(HOST, text)
        if reply.hidden and not self.moderator:
            return self.thanks("forumdisplay.php?f=2")
        return self.thanks(f"showthread.php?p={reply.id}#post{reply.id}")

    @route("GET", r"editpost\.php")
    def edit_page(self, call):
        if not (reply := self.reply(call.query["p"])):
            return self.error(call, "Invalid Post specified.")
        deleting = f'<form action="editpost.php">{hidden(do="deletepost", p=reply.id)}</form>'
        editing = self.form(call, "editpost.php", "updatepost", reply.source, p=reply.id)
        return self.page(call, deleting + editing)

    @route("POST", r"editpost\.php")
    def update_post(self, call):
        assert call.form["do"] == "updatepost"
        reply = self.reply(call.form["p"])
        self.set_source(reply, self.text_of(call, 10_000))
        return self.thanks(f"showthread.php?p={reply.id}#post{reply.id}")

    # Private messages

    def held_by(self, user, folder=None):
        return [
            each for each in self.copies if each.owner == user and folder in (None, each.folder)
        ]

    def deliver(self, sender, to, title, source, keep=False):
        for owner, folder in [*((user, 0) for user in to), *([(sender, -1)] if keep else [])]:
            copy = Copy(self.new_id(), owner, folder, sender, to, title, source, self.clock.now())
            self.copies.append(copy)

    def row(self, copy):
        people = [
            (user, self.members[user]) for user in (copy.to if copy.folder else [copy.sender])
        ]
        title = f'<a href="private.php?do=showpm&amp;pmid={copy.id}">{escaped(copy.title)}</a>'
        box = f'<input type="checkbox" name="pm[{copy.id}]" value="0_today">'
        if self.version == 4:
            names = (
                f'<a class="username" href="member.php?{u}-x">{name}</a>' for u, name in people
            )
            return f'<li class="pmbit">{box}{title}{", ".join(names)}</li>'
        names = (
            f"<span onclick=\"window.location='member.php?u={user}';\">{name}</span>"
            for user, name in people
        )
        return f"<table><tr><td>{title}{', '.join(names)}</td><td>{box}</td></tr></table>"

    @route("GET", r"private\.php")
    def private(self, call):
        if call.query.get("do") == "newpm":
            name = self.members.get(int(call.query.get("u", 0)), "")
            to = f'<textarea name="recipients">{escaped(name)}</textarea><input name="title">'
            return self.page(call, self.form(call, "private.php", "insertpm", more=to))
        if call.query.get("do") == "showpm":
            return self.show_letter(call, int(call.query["pmid"]))
        folder, page = int(call.query["folderid"]), int(call.query.get("page", 1))
        copies = self.held_by(2, folder)[::-1][(page - 1) * 10 :]
        content = '<a href="private.php?do=editfolders">Folders</a>'
        if copies:
            content += (
                f'<form action="private.php?do=managepm&amp;folderid={folder}" method="post">'
                f"{hidden(securitytoken=self.token(call), do='managepm')}"
                f"{''.join(map(self.row, copies[:10]))}</form>"
            )
        onward = f"private.php?folderid={folder}&page={page + 1}"
        return self.page(call, content, next=copies[10:] and onward)

    def show_letter(self, call, number):
        for copy in self.held_by(2):
            if copy.id == number:
                name, body = self.members[copy.sender], self.rendered(copy.source)
                return self.page(call, posts=[Entry("", name, copy.sender, copy.time, body)])
        return self.error(call, "Invalid Private Message specified.")

    @route("POST", r"private\.php")
    def act_on_mail(self, call):
        if call.form["do"] == "insertpm":
            return self.send_letter(call)
        marked = [each for each in self.held_by(2) if f"pm[{each.id}]" in call.form]
        if call.form["dowhat"] != "delete" or not marked:
            return self.error(call, "Invalid Private Message specified.")
        self.copies = [each for each in self.copies if each not in marked]
        return self.thanks("private.php")

    def send_letter(self, call):
        text, title = self.text_of(call, 5_000), call.form["title"]
        names = call.form["recipients"].split("; ")
        if len(names) > 5 or not 0 < len(title) <= 85 or set(names) - set(self.members.values()):
            return self.complaint(call, "Please check the title and the recipients.")
        for name in [HOST, *names]:
            if len(self.held_by(self.id_of(name))) >= QUOTA:
                return self.complaint(call, f"{name} has exceeded their stored messages quota.")
        self.pace(call, "letter", 60)
        self.deliver(2, list(map(self.id_of, names)), title, text, "savecopy" in call.form)
        return self.thanks("private.php")

    def write_to_host(self, player, text):
        assert len(self.held_by(2)) < QUOTA, "the host's mailbox is full"
        self.deliver(self.id_of(player), [2], "Orders", text)

    def mail(self, player):
        return [own_text(self.rendered(each.source)) for each in self.held_by(self.id_of(player))]


@contextmanager
def stage(clock, players, version=4):
    board = FakeVBulletin(clock, players, version)
    board.wire, addresses = LegacyWire(board.handle, clock), re.compile(re.escape(URL) + ".*")
    with responses.RequestsMock(assert_all_requests_are_fired=False) as mock:
        for method in ("GET", "POST"):
            mock.add_callback(method, addresses, board.wire, content_type=None)
        yield board
