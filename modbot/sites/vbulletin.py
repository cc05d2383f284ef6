"""vBulletin 3 and 4, through their pages and forms. Versions 5 and 6 can only be read."""

import html
import re
from collections.abc import Sequence
from itertools import islice
from typing import ClassVar
from urllib.parse import urlencode

from bs4 import Tag

from modbot.clock import Clock
from modbot.sites.facts import EngineFacts, by_query
from modbot.sites.forms import Document, Form, MailForum, Row, number_in, words
from modbot.sites.forms.document import Changes
from modbot.sites.forms.mail import SENT_PAGES
from modbot.sites.protocol import (
    Doubtful,
    Limits,
    LoginFailed,
    Refused,
    Sent,
    Site,
    SiteConfig,
    Unreachable,
)
from modbot.sites.seams import SeamedForum, whole_post
from parsers.pages.merges import VBULLETIN_SEAM
from parsers.pages.reader import user_id_in
from parsers.posts import Account, Letter
from wording import say

COMPOSE = "private.php?do=newpm"
SUBJECT_LENGTH = 70
OWN_MARK = " [bot]"
"""Ends each subject, to tell the bot's sent copies from those of a person with the same account."""
SHORTEST_SEARCH = 3

_FOUND_USER = re.compile(r'<user userid="(\d+)">(?:<!\[CDATA\[)?(.*?)(?:\]\]>)?</user>')

FACTS = EngineFacts(
    "vBulletin", r"showthread\.php", by_query("showthread.php", "p={0}#post{0}"), merges_posts=True
)


def connect(config: SiteConfig, clock: Clock) -> Site:
    return VBulletin(config, clock)


class VBulletin(SeamedForum, MailForum):
    ENGINE = "vbulletin"
    LIMITS = Limits("bbcode", 10_000, 5_000, recipients=5, inbox_fills=True)
    # A guest gets the login form here, even where the theme has none in its header.
    LOGIN_PAGE = "usercp.php"
    INBOX = "private.php?folderid=0"
    SENT = ("private.php?folderid=-1",)
    THREAD_ID = r"[?&](?:t|threadid)=(\d+)|(?:showthread\.php[?/]|/threads/)(\d+)"
    FLOOD = r"try again in (\d+) seconds|requires that you wait(?!.*try again in \d)"
    FLOOD_SECONDS = 30
    SEAM = re.compile(rf"(?:<(?:font|span)[^>]*>){{2}}(?:{VBULLETIN_SEAM})")
    SOURCE_SEAM = re.compile(
        rf"(\s*(?:\[(?:color|size)=[^\]]*\]){{2}}(?:{VBULLETIN_SEAM})(?:\[/\w+\]){{2}}\s*)",
        re.IGNORECASE,
    )
    SELECTORS: ClassVar = {
        "logged_in": 'a[href*="logouthash="]:not([id^=post_message_] *)',
        "login_form": 'input[name="vb_login_username"]',
        "error": ".errorblock .error, .standard_error .blockrow.restore,"
        " td.panelsurround > .panel:not(form *), td.alt1 > ol:not([id^=post_message_] *)",
        "thread_link": 'a[href*="printthread.php"]',
        "reply_form": 'input[name="do"][value="postreply"]',
        "edit_form": 'input[name="do"][value="updatepost"]',
        "message_form": 'input[name="do"][value="insertpm"]',
        "profile_posts": 'a[href*="do=finduser"]',
        "folder": 'form[action*="do=managepm"], a[href*="do=editfolders"]',
        "folder_row": 'li.pmbit, td:has(a[href*="do=showpm"]):not(:has(td))',
        "folder_people": "a.username, a[href*=member], span[onclick*=member]",
        "folder_next": "a[rel=next]",
        # In version 4 the body sits in a blockquote, which must not pass for a quotation.
        "letter_body": "[id^=post_message_] > .postcontent,"
        " [id^=post_message_]:not(:has(> .postcontent))",
        "letter_header": ".postdate .date, td.thead:has(a[name^=post])",
        "clock": "#footer_time, div.smallfont[align=center]:has(> .time)",
    }

    def root_of(self, url: str) -> str:
        return super().root_of(re.split(r"(?<=/)threads/\d", url)[0])

    def login_fields(self, username: str, password: str) -> Changes:
        return {"vb_login_username": username, "vb_login_password": password, "cookieuser": "1"}

    def enter(self) -> Document:
        try:
            return super().enter()
        except Unreachable:
            if self.fetch("").has(
                "meta[name=generator]:is([content*='tin 5'], [content*='tin 6'])"
            ):
                raise LoginFailed(say("boards.read_only_version", host=self.http.host)) from None
            raise

    def whoami(self, page: Document) -> Account:
        wanted = Account(self.config.username)
        members = map(_member, page.soup.select("a[href*=member]"))
        return next((member for member in members if member.id and member.same_as(wanted)), wanted)

    def find_account(self, name: str) -> Account | None:
        name = name.strip()
        found = self._searched(name) if len(name) >= SHORTEST_SEARCH else self._profiled(name)
        # The site also finds longer names, and names that differ by an accent.
        return next((member for member in found if member.same_as(Account(name))), None)

    def _searched(self, name: str) -> list[Account]:
        answer = self._ajax("usersearch", {"fragment": name}).reply.text
        if "<users" not in answer:
            raise Unreachable(say("boards.no_search_answer", host=self.http.host))
        return [Account(html.unescape(shown), user) for user, shown in _FOUND_USER.findall(answer)]

    def _profiled(self, name: str) -> list[Account]:
        encoding = self.open(self.LOGIN_PAGE).reply.encoding
        query = urlencode({"username": name}, encoding=encoding, errors="xmlcharrefreplace")
        links = self.open(f"member.php?{query}").soup.select(self.css["profile_posts"])
        # The menu has such a link for the account itself, so each number's name is checked.
        users = sorted({user for link in links if (user := number_in(link, "u", "userid"))})
        return [Account(html.unescape(self._name_now(user)), user) for user in users]

    def _ajax(self, action: str, fields: Changes) -> Document:
        """Each of these is safe to repeat."""
        page = self.open(self.LOGIN_PAGE)
        token = page.attribute('input[name="securitytoken"]', "value") or ""
        form = Form(f"ajax.php?do={action}", (("do", action),), page.reply.encoding)
        return self.send(form.changed({"securitytoken": token, **fields}), write=False)

    # Threads

    def first_page(self, thread: str) -> str:
        return f"showthread.php?t={self.thread_id(thread)}&mode=linear"

    def next_page(self, thread: str, link: str) -> str:
        page = re.search(r"(?:[?&]page=|/page)(\d+)(?:[&?#]|$)", link)
        return (
            f"{self.first_page(thread)}&page={page[1]}" if page else super().next_page(thread, link)
        )

    def post_url(self, thread: str, post: str) -> str:
        return self.http.address(f"showthread.php?p={whole_post(post)}#post{whole_post(post)}")

    def post(self, thread: str, text: str) -> Sent:
        address = f"newreply.php?do=newreply&noquote=1&t={self.thread_id(thread)}"
        changes = {**_message(text), "openclose": None}
        return self.confirm_post(thread, self.submit(address, "reply_form", changes, self._posted))

    def edit(self, thread: str, post: str, text: str) -> None:
        def changes(form: Form) -> Changes:
            source = form.value("message") or ""
            if form.value("wysiwyg") == "1" and re.search(VBULLETIN_SEAM, source):
                raise Refused(say("boards.standard_editor", bot=self.account.name))
            return _message(self.rewritten(source, post, text))

        address = f"editpost.php?do=editpost&p={whole_post(post)}"
        self.submit(address, "edit_form", changes, lambda answer: answer.onward or None)

    def _posted(self, answer: Document) -> str | None:
        if found := re.search(r"#post(\d+)$|[?&]p=(\d+)", answer.onward):
            return found[1] or found[2]
        if re.search(r"forumdisplay|/forums/\d", answer.onward):
            raise self.held()
        if answer.onward:
            # This is how it answers a text that the account posted in the last five minutes.
            raise Doubtful(self.explain(answer, "did not say where the reply went"))
        return None

    def set_locked(self, thread: str, locked: bool) -> None:
        """The forms' own lock is a toggle, but this request names the state that it wants."""
        fields = {
            "t": self.thread_id(thread),
            "open": "false" if locked else "true",
            # Version 3 ignores `open`, and switches from the state that this icon shows.
            "src": "thread.gif" if locked else "thread_lock.gif",
        }
        answer = self._ajax("updatethreadopen", fields)
        state = re.search(r"<(?:status|imagesrc)>([^<]*|<!\[CDATA\[.*?)<", answer.reply.text)
        if state is None:
            raise Unreachable(self.explain(answer, "did not say whether the thread is closed"))
        if bool(re.search("closed|_lock", state[1])) != locked:
            raise Refused(say("sites.may_not_close", bot=self.account.name))

    # Private messages

    def message(
        self, to: Sequence[Account], subject: str, text: str, conversation: str | None = None
    ) -> Sent:
        changes = {
            **_message(text),
            "recipients": "; ".join(self._name_now(self.id_of(account)) for account in to),
            "title": (" ".join(subject.split())[:SUBJECT_LENGTH] or "Mafia") + OWN_MARK,
            "savecopy": "1",
            "receipt": None,
            "sendanyway": None,
        }
        self._delete(self._spent_copies(), "-1")
        self.submit(COMPOSE, "message_form", changes, lambda answer: answer.onward or None)
        return Sent()

    def _name_now(self, user: str) -> str:
        """Mail goes by name, and a name can pass to somebody else."""
        form = self.form_on(self.open(f"{COMPOSE}&u={user}"), "message_form")
        if name := (form.value("recipients") or "").strip().removesuffix(" ;"):
            return name
        raise Refused(say("sites.no_messages_for", host=self.http.host, user=user))

    def _spent_copies(self) -> list[str]:
        """Sent copies fill the quota. Only each player's latest can still be in doubt."""
        pages = islice(self.folder(self.open(self.SENT[0])), SENT_PAGES)
        own = [row for rows in pages for row in rows if row.subject.endswith(OWN_MARK)]
        own.sort(key=lambda row: row.id)
        latest = {person: row.id for row in own for person in row.people}
        return [str(row.id) for row in own if row.people and row.id not in latest.values()]

    def open_folder(self, address: str) -> Document:
        page = self.open(address)
        if page.has('form a[href*="do=showpm"]'):
            rows = filter(None, map(self.row, page.soup.select(self.css["folder_row"])))
            if not any(row.people for row in rows):
                raise Unreachable(say("boards.unknown_inbox_layout", host=self.http.host))
        return page

    def row(self, tag: Tag) -> Row | None:
        title = tag.select_one('a[href*="do=showpm"]')
        if not (number := number_in(title, "pmid")):
            return None
        people = [_member(each) for each in tag.select(self.css["folder_people"])]
        return Row(int(number), people, words(title), tag)

    def letter(self, row: Row) -> Letter:
        page = self.open(f"private.php?do=showpm&pmid={row.id}")
        body = self.letter_body(page, row)
        written = self.time_in(page.soup.select_one(self.css["letter_header"]), page)
        return row.letter(body.strip(), written, page)

    def sent_text(self, row: Row) -> str:
        return self.letter_body(self.open(f"private.php?do=showpm&pmid={row.id}"), row)

    def discard(self, letters: Sequence[str]) -> None:
        self._delete(letters, "0")

    def _delete(self, letters: Sequence[str], folder: str) -> None:
        if not letters:
            return
        form = self.open(f"private.php?folderid={folder}").form('form[action*="do=managepm"]')
        if form is None:
            return
        marks = {f"pm[{letter}]": "1" for letter in letters}
        # Letters that have gone already make an error page, which is as good as success.
        if self.turned_away(self.send(form.changed({**marks, "dowhat": "delete"}), write=False)):
            raise self.lapse()


def _message(text: str) -> Changes:
    return {"message": text, "wysiwyg": "0", "disablesmilies": "1", "sbutton": "Submit"}


def _member(tag: Tag) -> Account:
    """From a link, or from the script that version 3's lists have in place of one."""
    address = str(tag.get("href") or tag.get("onclick")).removeprefix("window.location='")
    return Account(words(tag), user_id_in(address))
