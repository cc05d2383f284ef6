"""MyBB 1.8, through its pages and forms.

MyBB merges an account's consecutive posts. So that one can still be edited alone, the bot wraps
each in empty tags, and calls the second one inside post 12 "12.2".
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar

from bs4 import Tag

from modbot.clock import Clock
from modbot.sites.facts import EngineFacts, by_query
from modbot.sites.forms import Document, Form, MailForum, Row, number_in, words
from modbot.sites.forms.document import Changes
from modbot.sites.protocol import Doubtful, Limits, Refused, Sent, Site, SiteConfig, SiteError
from parsers.posts import Account, Letter
from wording import say

BEGIN, END = "[u][/u]", "[i][/i]"
PART = re.compile(f"{re.escape(BEGIN)}(.*?){re.escape(END)}", re.DOTALL)
COMPOSE = "private.php?action=send"
SUBJECT_LENGTH = 80
COPIES_KEPT = 5

FACTS = EngineFacts(
    "MyBB",
    r"showthread\.php\?tid=",
    by_query("showthread.php", "pid={0}#pid{0}"),
    merges_posts=True,
)


def connect(config: SiteConfig, clock: Clock) -> Site:
    return MyBB(config, clock)


class MyBB(MailForum):
    ENGINE = "mybb"
    # The real limit is 65,535 bytes.
    LIMITS = Limits("bbcode", 20_000, 20_000, recipients=5, inbox_fills=True)
    LOGIN_PAGE = "member.php?action=login"
    INBOX = "private.php?fid=0"
    SENT = ("private.php?fid=2",)
    THREAD_ID = r"[?&]tid=(\d+)|thread-(\d+)[-.]"
    FLOOD = r"wait (\d+) more second|Authorization code mismatch"
    FLOOD_SECONDS = 0  # Moderators have none, and others are told how long to wait.
    SELECTORS: ClassVar = {
        "logged_in": 'a[href*="logoutkey="]:not(.mycode_url)',
        "own_profile": '.welcome a[href*="uid="], .welcome a[href*="user-"]',
        "login_form": 'input[name="action"][value="do_login"]',
        "captcha": 'input[name="imagestring"], .g-recaptcha, .h-captcha, .cf-turnstile',
        "error": "div.error ul,"
        " .wrapper > .tborder tr:nth-child(2):last-child > td.trow1:only-child",
        "thread_link": 'a[href*="newreply.php"]:not(.mycode_url)',
        "message_form": 'textarea[name="message"]',
        "folder": 'input[name="action"][value="do_stuff"]',
        "folder_row": 'form[name="pmForm"] tr',
        "folder_next": "a.pagination_next",
        "letter_body": "#pid_0, #pid_",
        "letter_header": ".post_date",
        "clock": "#current_time",
    }

    def __init__(self, config: SiteConfig, clock: Clock) -> None:
        super().__init__(config, clock)
        self._copies: list[str] = []
        self._trashed: list[str] = []

    def login_fields(self, username: str, password: str) -> Changes:
        return {"username": username, "password": password, "remember": "yes"}

    def whoami(self, page: Document) -> Account:
        link = page.soup.select_one(self.css["own_profile"])
        return _member(link) if link else Account(self.config.username)

    def find_account(self, name: str) -> Account | None:
        self.open("")
        reply = self.http.get("xmlhttp.php", {"action": "get_users", "query": name})
        found = reply.json() if reply.content.strip() else []
        if not isinstance(found, list):
            raise Refused(say("sites.no_lookups", host=self.http.host))
        members = (Account(each["text"], str(each["uid"])) for each in found)
        return next((member for member in members if member.same_as(Account(name))), None)

    # Threads

    def first_page(self, thread: str) -> str:
        return f"showthread.php?tid={self.thread_id(thread)}&mode=linear"

    def next_page(self, thread: str, link: str) -> str:
        page = re.search(r"page[=-](\d+)", link)
        return f"{self.first_page(thread)}&page={page[1]}" if page else link

    def post_url(self, thread: str, post: str) -> str:
        whole = post.partition(".")[0]
        return self.http.address(f"showthread.php?pid={whole}#pid{whole}")

    def post(self, thread: str, text: str) -> Sent:
        text = _unmarked(text)
        changes = {"message": BEGIN + text + END, "postoptions[disablesmilies]": "1"}
        post = self.submit(self._reply_page(thread), "message_form", changes, self._posted)
        try:
            return self._part(thread, post, "")
        except SiteError as error:
            raise Doubtful(str(error)) from None

    def find_post(self, thread: str, reference: str, cursor: str | None) -> Sent | None:
        found = super().find_post(thread, reference, cursor)
        return self._part(thread, found.id, reference) if found and found.id else None

    def _part(self, thread: str, post: str, holding: str) -> Sent:
        """The last of the bot's posts inside this one that holds the given text."""
        form = self.open(f"editpost.php?pid={post}").form(self.css["message_form"])
        parts = PART.finditer(form.value("message") or "" if form else "")
        ids = [
            f"{post}.{place}" if part.start() else post
            for place, part in enumerate(parts, 1)
            if holding in part[1]
        ]
        return Sent(ids[-1] if ids else post, self.post_url(thread, post))

    def edit(self, thread: str, post: str, text: str) -> None:
        whole, _, place = post.partition(".")

        def changes(form: Form) -> Changes:
            source = form.value("message") or ""
            return {"message": _replaced(source, int(place or 0), _unmarked(text))}

        self.submit(f"editpost.php?pid={whole}", "message_form", changes, self._posted)

    def _reply_page(self, thread: str) -> str:
        return f"newreply.php?tid={self.thread_id(thread)}"

    def _posted(self, answer: Document) -> str | None:
        found = re.search(r"#pid(\d+)", answer.onward)
        if answer.onward and not found:
            raise self.held()
        return found[1] if found else None

    def set_locked(self, thread: str, locked: bool) -> None:
        """The lock is a toggle, and only the reply form shows a moderator its state."""
        page = self.open(self._reply_page(thread))
        form = self.form_on(page, "message_form")
        if not page.has('input[name="modoptions[closethread]"]'):
            raise Refused(say("sites.may_not_close", bot=self.account.name))
        if (form.value("modoptions[closethread]") is not None) != locked:
            fields = {"action": "openclosethread", "modtype": "thread"}
            self._act("moderation.php", form, {**fields, "tid": self.thread_id(thread)})

    def _act(self, script: str, keyed: Form, fields: Changes) -> None:
        form = Form(script, (("my_post_key", keyed.value("my_post_key") or ""),))
        answer = self.send(form.changed(fields))
        if not answer.onward:
            raise self.lapse() if self.turned_away(answer) else self.refusal(answer)

    # Private messages

    def message(
        self, to: Sequence[Account], subject: str, text: str, conversation: str | None = None
    ) -> Sent:
        subject = " ".join(subject.split())[:SUBJECT_LENGTH].strip() or "Mafia"
        changes = {
            "to": ", ".join(map(self._name_now, to)),
            "subject": subject,
            "message": text,
            "options[savecopy]": "1",
            "options[disablesmilies]": "1",
            "options[readreceipt]": None,
        }
        self.submit(COMPOSE, "message_form", changes, lambda answer: answer.onward or None)
        # The message has gone, whatever becomes of the tidying.
        with suppress(SiteError):
            self._tidy_copies(to, subject)
        return Sent()

    def _name_now(self, account: Account) -> str:
        """Mail goes by name, and a name can pass to somebody else."""
        form = self.form_on(self.open(f"{COMPOSE}&uid={self.id_of(account)}"), "message_form")
        name = (form.value("to") or "").strip(", ")
        if not name:
            raise Refused(say("sites.member_gone", host=self.http.host, name=account.name))
        return name

    def _tidy_copies(self, to: Sequence[Account], subject: str) -> None:
        """Sent copies count towards the quota, and a full mailbox refuses the players' orders."""
        rows = next(self.folder(self.open(self.SENT[0])))
        newest = max(rows, key=lambda row: row.id, default=None)
        if newest and newest.subject == subject and self.addressed(newest, to):
            self._copies.append(str(newest.id))
        if len(self._copies) >= 2 * COPIES_KEPT:
            self.discard(self._copies[:-COPIES_KEPT])
            del self._copies[:-COPIES_KEPT]

    def row(self, tag: Tag) -> Row | None:
        title = tag.select_one('a[href*="action=read"]')
        if title is None or tag.find("tr") or not (number := number_in(title, "pmid")):
            return None
        links = tag.select('a[href*="uid="], a[href*="user-"]')
        return Row(int(number), [_member(link) for link in links], words(title), tag)

    def letter(self, row: Row) -> Letter:
        page = self.open(f"private.php?action=read&pmid={row.id}")
        html = self.letter_body(page, row)
        written = self.time_in(page.soup.select_one(self.css["letter_header"]), page)
        return row.letter(html.strip(), written, page)

    def sent_text(self, row: Row) -> str:
        return self.letter_body(self.open(f"private.php?action=read&pmid={row.id}"), row)

    def discard(self, letters: Sequence[str]) -> None:
        """Deleting once only fills the trash, which counts towards the quota too."""
        if not letters:
            return
        form = self.form_on(self.open(self.INBOX), "folder")
        # The newest stays in the trash for now, or SQLite would give its id to the next letter.
        *older, newest = sorted({*letters, *self._trashed}, key=int)
        for batch in ([each for each in letters if each not in self._trashed], older):
            if batch:
                marks = {f"check[{each}]": "1" for each in batch}
                self._act("private.php", form, {"action": "do_stuff", "delete": "1", **marks})
        self._trashed = [newest]


def _member(link: Tag) -> Account:
    found = re.search(r"(?:uid=|user-)(\d+)", str(link.get("href")))
    return Account(words(link), found[1] if found else None)


def _unmarked(text: str) -> str:
    return text.replace(BEGIN, "").replace(END, "").strip()


def _replaced(source: str, place: int, text: str) -> str:
    """`source` with new text for one of the bot's posts in it. Place 0 is whatever comes first."""
    parts = list(PART.finditer(source))
    if not place and not parts:
        return BEGIN + text + END
    if place > len(parts) or (not place and parts[0].start()):
        raise Refused(say("sites.post_rewritten"))
    start, end = parts[max(place - 1, 0)].span(1)
    return source[:start] + text + source[end:]
