"""phpBB 3, through its pages and forms."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import ClassVar
from urllib.parse import urlencode

from bs4 import Tag

from modbot.clock import Clock
from modbot.sites.facts import EngineFacts, by_query
from modbot.sites.forms import Document, MailForum, Row, number_in, words
from modbot.sites.forms.document import Changes
from modbot.sites.protocol import Limits, Sent, Site, SiteConfig
from parsers.pages.times import Stamp
from parsers.posts import Account, Letter

COMPOSE = "ucp.php?i=pm&mode=compose"
SUBJECT_LENGTH = 60
QUOTED_TIME = re.compile(r'\[quote=(?:"[^"]*"|[^\s\]]*)(?: msg_id=\d+)? time=(\d+)')
# Left in, each of these stops a post without a word when somebody else got there first.
STALE_CHECKS = ("topic_cur_post_id", "edit_post_message_checksum", "edit_post_subject_checksum")

FACTS = EngineFacts("phpBB", r"viewtopic\.php", by_query("viewtopic.php", "p={0}#p{0}"))


def connect(config: SiteConfig, clock: Clock) -> Site:
    return PhpBB(config, clock)


class PhpBB(MailForum):
    ENGINE = "phpbb"
    LIMITS = Limits("bbcode", 60_000, 60_000, recipients=5, inbox_fills=True)
    LOGIN_PAGE = "ucp.php?mode=login"
    INBOX = "ucp.php?i=pm&folder=inbox"
    SENT = ("ucp.php?i=pm&folder=outbox", "ucp.php?i=pm&folder=sentbox")
    THREAD_ID = r"[?&]t=(\d+)|[-/](?:t|topic)(\d+)(?:-\d+)?\.html"
    FLOOD = "so soon after your last|submitted form was invalid"
    FLOOD_SECONDS = 15
    FORM_DELAY = 1.05  # phpBB refuses a form that comes back in the second it was served.
    TOKEN_FIELDS = ("creation_time", "form_token")
    BAD_TOKEN = "submitted form was invalid"
    SELECTORS: ClassVar = {
        "logged_in": '#username_logged_in, a[href*="mode=logout"]:not([class*=postlink])',
        "own_name": "#username_logged_in .username, #username_logged_in .username-coloured",
        "own_profile": '#username_logged_in a[href*="viewprofile"]',
        "login_form": 'form#login input[name="password"], form[action*="mode=login"]',
        "captcha": 'input[name="confirm_code"], input[name="qa_answer"], .g-recaptcha,'
        " .h-captcha, .cf-turnstile",
        "error": 'p.error, div.error, div#message p, #viewfolder[action=""] p > strong',
        "thread_link": 'a[href*="mode=reply"]:not([class*=postlink])',
        "message_form": 'form[action*="posting.php"] textarea[name="message"],'
        ' form[action*="compose"] textarea[name="message"]',
        "confirm_form": 'form[action*="confirm_key"]',
        "profile": "#viewprofile",
        "folder": "form#viewfolder",
        "folder_row": "ul.pmlist > li",
        "folder_next": "#viewfolder a[rel=next], #viewfolder a.right-box",
        "letter_body": "div.post.pm .content",
        "letter_edited": "div.post.pm .notice",
        "clock": '#nav-footer span[title*="UTC"], #nav-footer span[title*="/"]',
        "letter_header": "div.post.pm p.author",
    }

    def login_fields(self, username: str, password: str) -> Changes:
        return {"username": username, "password": password, "autologin": "on", "login": "Login"}

    def whoami(self, page: Document) -> Account:
        name = page.text(self.css["own_name"]) or self.config.username
        return Account(name, number_in(page.link(self.css["own_profile"]), "u"))

    def find_account(self, name: str) -> Account | None:
        page = self.open("memberlist.php?" + urlencode({"mode": "viewprofile", "un": name}))
        if page.reply.status == 404:
            return None
        user = number_in(page.link(f'{self.css["profile"]} a[href*="author_id="]'), "author_id")
        if user is None:
            return self._recipient(name)
        return _named(name, user, page.soup.select(f"{self.css['profile']} span"))

    def _recipient(self, name: str) -> Account | None:
        """Where profiles are closed, the message form still turns a name into a number."""
        form = self.form_on(self.open(COMPOSE), "message_form")
        self.clock.sleep(self.FORM_DELAY)
        page = self.send(form.changed({"username_list": name, "add_to": "Add"}), write=False)
        field = page.attribute('input[name^="address_list[u]"]', "name")
        if field is None:
            return None
        user = re.sub(r"\D", "", field)
        return _named(name, user, page.soup.select("form a, form span"))

    # Threads

    def first_page(self, thread: str) -> str:
        # The sorting is spelled out because an account can prefer the newest post first.
        return f"viewtopic.php?t={self.thread_id(thread)}&st=0&sk=t&sd=a"

    def next_page(self, thread: str, link: str) -> str:
        start = number_in(link, "start")
        if start is None:
            return super().next_page(thread, link)
        return f"{self.first_page(thread)}&start={start}"

    def post_url(self, thread: str, post: str) -> str:
        return self.http.address(f"viewtopic.php?p={post}#p{post}")

    def post(self, thread: str, text: str) -> Sent:
        post = self._write(f"posting.php?mode=reply&t={self.thread_id(thread)}", text)
        return Sent(post, self.post_url(thread, post))

    def edit(self, thread: str, post: str, text: str) -> None:
        self._write(f"posting.php?mode=edit&p={post}", text)

    def _write(self, url: str, text: str) -> str:
        changes = {**_message(text), **dict.fromkeys(STALE_CHECKS)}
        return self.submit(url, "message_form", changes, self._posted)

    def _posted(self, answer: Document) -> str | None:
        post = number_in(answer.onward, "p") or "".join(re.findall(r"#p(\d+)$", answer.onward))
        if not post and re.search("viewtopic|viewforum", answer.onward):
            raise self.held()
        return post or None

    def set_locked(self, thread: str, locked: bool) -> None:
        action = "lock" if locked else "unlock"
        page = self.open(f"mcp.php?action={action}&t={self.thread_id(thread)}&quickmod=1")
        if not page.has(self.css["confirm_form"]):
            reason = self.explain(page, "offers no way to do so")
            raise self.denial(page, f"{self.account.name} cannot {action} the thread: {reason}")
        self._confirm(page)

    def _confirm(self, page: Document) -> None:
        # phpBB compares the button's value with its own word for yes.
        yes = page.attribute('[name="confirm"]', "value") or "Yes"
        answer = self.send(self.form_on(page, "confirm_form").changed({"confirm": yes}))
        if self.turned_away(answer):
            raise self.lapse()
        if not answer.onward:
            raise self.refusal(answer)

    # Private messages

    def message(
        self, to: Sequence[Account], subject: str, text: str, conversation: str | None = None
    ) -> Sent:
        changes = {
            **_message(text),
            **{f"address_list[u][{self.id_of(account)}]": "to" for account in to},
            "subject": subject.strip()[:SUBJECT_LENGTH] or "Mafia",
        }
        return Sent(self.submit(COMPOSE, "message_form", changes, _sent_letter))

    def open_inbox(self) -> Document:
        page = self.open(self.INBOX)
        return self.open(f"{self.INBOX}&release=1") if self.holds_mail(page) else page

    def holds_mail(self, inbox: Document) -> bool:
        return inbox.has('a[href*="release=1"]')

    def row(self, tag: Tag) -> Row | None:
        box = tag.select_one('input[name^="marked_msg_id"]')
        if box is None:
            return None
        title = tag.select_one('a.topictitle[href*="mode=view"]')
        links = tag.select('a[href*="viewprofile"]') if title else []
        people = [Account(words(link), number_in(link, "u")) for link in links]
        # An account that may not see profiles is shown bare names.
        bare = tag.select("span.username, span.username-coloured") if title else []
        people += [Account(words(name)) for name in bare]
        return Row(int(str(box["value"])), people, words(title), tag)

    def letter(self, row: Row) -> Letter:
        page = self.open(f"ucp.php?i=pm&mode=view&f=0&p={row.id}")
        return row.letter(self.letter_body(page, row), self._written(row, page), page)

    def _written(self, row: Row, page: Document) -> Stamp:
        """When the letter got its present words: a sender can change it until it is collected."""
        edited = page.has(self.css["letter_edited"])
        if not edited:
            # Its page gives only the minute, in the account's own format; a quotation is exact.
            quoted = self.open(f"{COMPOSE}&action=quote&f=0&p={row.id}")
            exact = QUOTED_TIME.match(quoted.text(self.css["message_form"]))
            if exact:
                return Stamp(datetime.fromtimestamp(int(exact[1]), UTC))
        css = self.css["letter_edited" if edited else "letter_header"]
        return self.time_in(page.soup.select_one(css), page)

    def sent_text(self, row: Row) -> str:
        page = self.open(f"ucp.php?i=pm&mode=view&p={row.id}")
        return self.letter_body(page, row)

    def discard(self, letters: Sequence[str]) -> None:
        if not letters:
            return
        marks = {"marked_msg_id[]": letters, "mark_option": "delete_marked", "submit_mark": "Go"}
        inbox = self.open(self.INBOX)
        if inbox.has(self.css["folder_row"]):
            self.clock.sleep(self.FORM_DELAY)
            self._confirm(self.send(self.form_on(inbox, "folder").changed(marks), write=False))


def _message(text: str) -> Changes:
    return {"message": text, "post": "Submit", "disable_smilies": "on", "disable_bbcode": None}


def _sent_letter(answer: Document) -> str | None:
    return number_in(answer.onward, "p")


def _named(name: str, user: str, tags: Sequence[Tag]) -> Account | None:
    """phpBB also finds look-alike names, which will not do for a role."""
    wanted = " ".join(name.split()).casefold()
    return next(
        (Account(words(tag), user) for tag in tags if words(tag).casefold() == wanted), None
    )
