"""Simple Machines Forum 2.1, through its pages and forms."""

import html
import re
from collections.abc import Sequence
from typing import ClassVar
from urllib.parse import quote

from bs4 import Tag

from modbot.clock import Clock
from modbot.sites.facts import EngineFacts, by_query
from modbot.sites.forms import Document, Form, MailForum, Row, number_in, words
from modbot.sites.forms.document import Changes
from modbot.sites.protocol import (
    Doubtful,
    Limits,
    Refused,
    Sent,
    Site,
    SiteConfig,
    SiteError,
    Throttled,
    Unreachable,
)
from parsers.posts import Account, Letter
from wording import say

SUBJECT_LENGTH = 80
LAST_PAGE = "msg2000000000"  # An offset past the end can give an empty page; this cannot.
HOURLY_LIMIT_PAUSE = 600

FACTS = EngineFacts("SMF", r"index\.php\?topic=", by_query("index.php", "msg={0}"))


def connect(config: SiteConfig, clock: Clock) -> Site:
    return SMF(config, clock)


class SMF(MailForum):
    ENGINE = "smf"
    # With several recipients SMF delivers to some and refuses others, which no retry can mend.
    LIMITS = Limits("bbcode", 20_000, 20_000, recipients=1, inbox_fills=True)
    LOGIN_PAGE = "index.php?action=login"
    INBOX = "index.php?action=pm;f=inbox;sort=date;desc;start=0"
    SENT = ("index.php?action=pm;f=sent;sort=date;desc;start=0",)
    THREAD_ID = r"[?;&/]topic[=,](\d+)"
    FLOOD = r"(?:less than|wait about) (\d+) seconds|session timed out|session verification"
    FLOOD_SECONDS = 5
    SELECTORS: ClassVar = {
        "logged_in": '#profile_menu_top, a[href*="action=logout"]:not(.bbc_link)',
        "own_name": "#profile_menu_top .textmenu",
        "login_form": 'form[action*="action=login2"]',
        "captcha": 'input[name$="_vv[code]"], input[name*="_vv[q]"], .g-recaptcha',
        "error": "#fatal_error .padding, #errors:not(.hidden) dd, .login .errorbox,"
        " #postmodify .errorbox, #personal_messages .error",
        "thread_link": 'link[rel="canonical"]',
        "message_form": "form#postmodify",
        "lock_link": '#moderationbuttons a[href*="action=lock"]',
        "reply_link": ".button_strip_reply",
        "folder": 'form[name="pmFolder"]',
        "folder_row": 'form[name="pmFolder"] div[id^="msg"]:not(.inner)',
        "folder_listed": 'input[id^="deletelisting"]',
        "folder_next": "#personal_messages .pagelinks a:has(.next_page)",
        "letter_body": ".inner",
        "letter_header": ".postinfo",
        "clock": "#inner_wrap time, #header time",
    }

    _listing: Document
    """The folder page last opened, whose clock gives the zone of its letters' times."""

    def login_fields(self, username: str, password: str) -> Changes:
        return {"user": username, "passwrd": password}

    def whoami(self, page: Document) -> Account:
        name = page.text(self.css["own_name"]) or self.config.username
        return Account(name, _script_value(page, "smf_member_id"))

    def pause_for(self, said: str) -> Throttled | None:
        if "messages per hour" in said:
            return Throttled(f'{self.http.host} says: "{said}"', HOURLY_LIMIT_PAUSE)
        return super().pause_for(said)

    def find_account(self, name: str) -> Account | None:
        # Names are stored as HTML, so quotes and the like are left to a wildcard.
        pattern = quote(re.sub(r"[^\w ]+|[^\x00-\x7f]+", "*", name))
        search = f"action=suggest;suggest_type=member;search={pattern};{_token(self.open(''))};xml"
        answer = self.http.get(f"index.php?{search}").text
        if "<smf>" not in answer:
            raise Refused(say("sites.no_lookups", host=self.http.host))
        found = re.findall(r'<item id="(\d+)"><!\[CDATA\[(.*?)\]\]>', answer)
        members = (Account(html.unescape(shown), number) for number, shown in found)
        return next((member for member in members if member.same_as(Account(name))), None)

    # Threads

    def first_page(self, thread: str) -> str:
        return self._page_at(thread, "0")

    def _page_at(self, thread: str, place: str) -> str:
        return f"index.php?topic={self.thread_id(thread)}.{place}"

    def post_url(self, thread: str, post: str) -> str:
        return self.http.address(f"index.php?msg={post}")

    def post(self, thread: str, text: str) -> Sent:
        self._write(f"topic={self.thread_id(thread)}.0", text)
        try:
            post = self._own_last_post(thread)
        except SiteError as error:
            raise Doubtful(str(error)) from None
        return Sent(post, self.post_url(thread, post))

    def _own_last_post(self, thread: str) -> str:
        """SMF does not say which post it made."""
        page = self.parse(self.open(self._page_at(thread, LAST_PAGE)))
        own = [post.id for post in page.posts if post.account.same_as(self.account)]
        if not own:
            raise Unreachable(say("boards.post_not_on_last_page", host=self.http.host))
        return own[-1]

    def edit(self, thread: str, post: str, text: str) -> None:
        self._write(f"msg={post};topic={self.thread_id(thread)}.0", text)

    def _write(self, where: str, text: str) -> None:
        # Without `last_msg` others' new posts are no obstacle; without `lock` the lock stays.
        changes = {"message": text, "last_msg": None, "lock": None, "goback": "1", "ns": "NS"}
        self.submit(f"index.php?action=post;{where}", "message_form", changes, self._posted)

    def _posted(self, answer: Document) -> bool | None:
        if re.search(r"board[=,]", answer.onward):
            raise self.held()
        return True if re.search(self.THREAD_ID, answer.onward) else None

    def set_locked(self, thread: str, locked: bool) -> None:
        page = self.open(self.first_page(thread))
        if self.parse(page).locked is not locked:
            page = self._toggle_lock(page)
        if locked and not page.has(self.css["reply_link"]):
            # A member may lock a topic of their own, but that shuts them out as well.
            if page.has(self.css["lock_link"]):
                self._toggle_lock(page)
            raise Refused(say("boards.stays_open", bot=self.account.name))

    def _toggle_lock(self, page: Document) -> Document:
        link = page.link(self.css["lock_link"])
        if link is None:
            raise Refused(say("boards.may_not_lock", bot=self.account.name))
        answer = Document(self.http.request("GET", link, write=True))
        if not answer.reply.redirected:
            raise self.lapse() if self.turned_away(answer) else self.refusal(answer)
        return answer

    # Private messages

    def message(
        self, to: Sequence[Account], subject: str, text: str, conversation: str | None = None
    ) -> Sent:
        members = [self.id_of(account) for account in to]

        def changes(form: Form) -> Changes:
            # SMF reports success for an id that nobody has, but then its form shows no name.
            if not form.value("to"):
                raise Refused(say("sites.member_gone", host=self.http.host, name=to[0].name))
            title = subject.strip()[:SUBJECT_LENGTH] or "Mafia"
            # By id alone, since SMF cannot find a name with an apostrophe.
            return {"to": "", "recipient_to[]": members, "subject": title, "message": text}

        address = f"index.php?action=pm;sa=send;u={','.join(members)}"
        self.submit(
            address, "message_form", changes, lambda answer: "done=sent" in answer.onward or None
        )
        return Sent()

    def open_folder(self, address: str) -> Document:
        """Only the "all at once" view shows every letter, so the account is switched to it."""
        for switch in ("", ";view", ";view"):
            page = self.open(address + switch)
            listed = {str(box["value"]) for box in page.soup.select(self.css["folder_listed"])}
            shown = {str(tag["id"])[3:] for tag in page.soup.select(self.css["folder_row"])}
            if listed == shown:
                self._listing = page
                return page
        raise Unreachable(say("boards.messages_paged", host=self.http.host))

    def row(self, tag: Tag) -> Row | None:
        sent = tag.find_parent("form", action=re.compile("f=sent"))
        names = tag.select(f'{".postinfo" if sent else ".poster h4"} a[href*="profile;u="]')
        subject = words(tag.select_one(".subject_title, .keyinfo h5"))
        return Row(int(str(tag["id"])[3:]), [_member(name) for name in names], subject, tag)

    def letter(self, row: Row) -> Letter:
        written = self.time_in(row.tag.select_one(self.css["letter_header"]), self._listing)
        return row.letter(self.sent_text(row), written, self._listing)

    def sent_text(self, row: Row) -> str:
        body = row.tag.select_one(self.css["letter_body"])
        if body is None:
            raise Unreachable(
                say("boards.unknown_message_layout", host=self.http.host, message=row.id)
            )
        return body.decode_contents().strip()

    def discard(self, letters: Sequence[str]) -> None:
        if not letters:
            return
        form = self.form_on(self.open_inbox(), "folder")
        marks = {f"pm_actions[{letter}]": "delete" for letter in letters}
        answer = self.send(form.changed(marks))
        if not answer.onward:
            raise self.lapse() if self.turned_away(answer) else self.refusal(answer)


def _member(link: Tag) -> Account:
    return Account(words(link), number_in(link, "u"))


def _script_value(page: Document, name: str) -> str | None:
    found = re.search(rf"""\bvar {name} = ["']?(\w+)""", page.reply.text)
    return found[1] if found else None


def _token(page: Document) -> str:
    """The session's token, whose name is as random as its value."""
    return f"{_script_value(page, 'smf_session_var')}={_script_value(page, 'smf_session_id')}"
