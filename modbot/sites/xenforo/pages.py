"""The whole job with a password, through the board's own pages and forms."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import ClassVar
from urllib.parse import quote_plus

from bs4 import Tag

from modbot.clock import Clock
from modbot.sites.conversations import Conversation, Conversations, Listing
from modbot.sites.forms import Document, Form, FormForum, words
from modbot.sites.forms.document import Changes
from modbot.sites.protocol import Doubtful, LoginFailed, Refused, Sent, SiteConfig, Unreachable
from modbot.sites.totp import Authenticator
from modbot.sites.xenforo import board
from modbot.sites.xenforo.board import route
from parsers.posts import Account, Letter
from wording import say

_POST = r"(?:post-|posts/)(\d+)/?$"
_CONVERSATION = r"(?:conversations|direct-messages)/(?:[^/]*\.)?(\d+)(?:/|$)"
_MESSAGE = r"(?:[mM]essage-|(?:messages|replies)/)(\d+)/?$"
_MEMBER = r"members/(?:[^/]*\.)?(\d+)/?$"


class XenForoPages(FormForum, Conversations):
    ENGINE = "xenforo"
    LIMITS = board.LIMITS
    THREAD_ID = board.THREAD_ID
    LOGIN_PAGE = route("login/")
    FLOOD = board.FLOOD
    FLOOD_SECONDS = 30
    SELECTORS: ClassVar = {
        "logged_in": "html[data-logged-in=true]",
        "login_form": "form[action*='login/login']",
        "two_step_form": "form[action*='login/two-step']",
        "captcha": "form[action*='login/login'] [data-xf-init*=captcha],"
        " form[action*='login/login'] [data-xf-init*=turnstile]",
        "error": ".blockMessage--error, [data-template=error] .p-body-pageContent .blockMessage",
        "own_id": ".p-navgroup-link--user [data-user-id]",
        "member_name": ".memberHeader-name .username",
        "thread_link": "link[rel=canonical]",
        "reply_form": "form[action*='/add-reply']",
        "edit_form": "form[action*='posts/'][action*='/edit']",
        "lock_link": "a[data-xf-click][href*='/quick-close']",
        "compose_form": "form[action*='conversations/add'], form[action*='direct-messages/add']",
        "invite_form": "form[action*='/invite']",
        "conversations": "html[data-template=conversation_list], .structItem--conversation",
        "conversation_row": ".structItem--conversation",
        "conversation_link": "a.structItem-title, .structItem-title a",
        "conversation_member": ".structItem-cell--main .username[data-user-id]",
        "conversation_time": ".structItem-cell--latest time[datetime]",
        "conversation_title": ".p-title-value",
        "letter": ".message--conversationMessage",
        "letter_id": "[id^=convMessage-], [data-lb-id^=message-]",
        "letter_sender": ".message-name [data-user-id]",
        "letter_body": ".message-body .bbWrapper",
        "letter_time": ".message-attribution time[datetime]",
        "later_page": "a.pageNav-jump--next",
        "earlier_page": "a.pageNav-jump--prev",
    }

    def __init__(self, config: SiteConfig, clock: Clock) -> None:
        FormForum.__init__(self, config, clock)
        Conversations.__init__(self)
        self._authenticator = Authenticator(config.secrets.get("totp_secret"), clock)

    # Logging in.

    def root_of(self, url: str) -> str:
        return board.board_root(url)

    def login_fields(self, username: str, password: str) -> Changes:
        return {"login": username, "password": password, "remember": "1"}

    def whoami(self, page: Document) -> Account:
        return Account(self.config.username, page.attribute(self.css["own_id"], "data-user-id"))

    def turned_away(self, answer: Document) -> bool:
        return answer.has("html[data-logged-in=false]") and answer.reply.status in (400, 403)

    def send(self, form: Form, *, write: bool = True, follow: bool = False) -> Document:
        answer = super().send(form, write=write, follow=follow)
        if write or not answer.has(self.css["two_step_form"]):
            return answer
        return super().send(self._second_step(answer), write=False, follow=True)

    def _second_step(self, page: Document) -> Form:
        form = self.form_on(page, "two_step_form")
        if form.value("provider") != "totp":
            form = self.form_on(self.fetch(route("login/two-step&provider=totp")), "two_step_form")
        if form.value("provider") != "totp":
            raise LoginFailed(say("xenforo.needs_app_code"))
        code = self._authenticator.fresh_code(page.reply.time)
        return form.changed({"code": code, "confirm": "1", "trust": "1"})

    def find_account(self, name: str) -> Account | None:
        page = self.open(route(f"members/&username={quote_plus(name)}"))
        member = _number(_MEMBER, page.reply.url) if page.reply.redirected else None
        if member is None and page.reply.status == 403:
            raise Refused(self.explain(page, "does not let the account look up members"))
        # A private profile gives away its id and nothing else.
        shown = page.text(self.css["member_name"]) or name
        return Account(shown, member) if member and shown.casefold() == name.casefold() else None

    # The thread.

    def first_page(self, thread: str) -> str:
        return route(f"threads/{self.thread_id(thread)}/")

    def post_url(self, thread: str, post: str) -> str:
        return self.http.address(route(f"posts/{post}/"))

    def post(self, thread: str, text: str) -> Sent:
        onward = self._write(f"{self.first_page(thread)}reply", "reply_form", _editor(text))
        if "pending_approval=1" in onward:
            raise board.held(self.http.host)
        post = _number(_POST, onward)
        if post is None:
            raise Doubtful(say("xenforo.post_not_shown", host=self.http.host))
        sent = Sent(post, self.post_url(thread, post))
        # A moderator is led to a waiting post as to any other. It has landed even if this fails.
        with suppress(Unreachable, Refused):
            page = self.open(self.post_url(thread, post))
            hidden = page.reply.status == 403 or all(p.id != post for p in self.parse(page).posts)
            if hidden:
                raise board.held(self.http.host)
        return sent

    def edit(self, thread: str, post: str, text: str) -> None:
        self._write(route(f"posts/{post}/edit"), "edit_form", _editor(text))

    def set_locked(self, thread: str, locked: bool) -> None:
        # The board has only a switch, so the state is read before it and after.
        page = self.open(self.first_page(thread))
        if bool(self.parse(page).locked) == locked:
            return
        link = page.link(self.css["lock_link"])
        if link is None:
            raise Refused(say("xenforo.may_not_lock", bot=self.config.username))
        switch = Form(link, (("_xfToken", page.attribute("html", "data-csrf") or ""),))
        answer = self.send(switch)
        if bool(self.parse(self.open(self.first_page(thread))).locked) == locked:
            return
        if answer.reply.status != 303:
            raise self.refusal(answer)
        self.send(switch)
        raise Refused(say("xenforo.lock_not_shown"))

    def _write(self, url: str, form: str, changes: Changes) -> str:
        """Where the board led after taking the form."""
        return self.submit(
            url, form, changes, lambda a: a.onward if a.reply.status == 303 else None
        )

    # Conversations.

    def inbox(self) -> Iterator[Listing]:
        for page in self._pages(route("conversations/"), "later_page", "conversations"):
            css = self.css["conversation_row"]
            rows = page.soup.select(css) if page.has(css) else []
            yield Listing([self._conversation(row) for row in rows], page.reply.time)

    def look_up(self, conversation: str) -> Conversation | None:
        # A conversation's own page lists its members among widgets that list other people.
        listed = (each for page in self.inbox() for each in page.conversations)
        return next((each for each in listed if each.id == conversation), None)

    def letters(self, conversation: str, since: datetime) -> Iterator[Letter]:
        for page in self._pages(
            route(f"conversations/{conversation}/latest"), "earlier_page", "letter"
        ):
            title = page.text(self.css["conversation_title"])
            tags = page.soup.select(self.css["letter"])
            letters = [self._letter(tag, title, conversation) for tag in tags]
            yield from letters
            if any(letter.time < since for letter in letters):
                return

    def heading(self, subject: str) -> str:
        return board.bold_line(subject)

    def start(self, to: Sequence[Account], title: str, text: str) -> Sent:
        fields = {
            **_editor(text),
            "recipients": ", ".join(account.name for account in to),
            "title": title,
            "open_invite": None,
            "conversation_locked": None,
        }
        made = _number(
            _CONVERSATION, self._write(route("conversations/add"), "compose_form", fields)
        )
        if made is None:
            raise Doubtful(say("xenforo.message_not_shown", host=self.http.host))
        return Sent(conversation=made)

    def reply(self, conversation: str, text: str) -> Sent:
        onward = self._write(
            route(f"conversations/{conversation}/reply"), "reply_form", _editor(text)
        )
        return Sent(_number(_MESSAGE, onward), conversation=conversation)

    def invite(self, conversation: str, account: Account) -> None:
        form = route(f"conversations/{conversation}/invite")
        self._write(form, "invite_form", {"recipients": account.name})

    def _pages(self, url: str, onward: str, needed: str) -> Iterator[Document]:
        visited = set()
        link: str | None = url
        while link and link not in visited:
            visited.add(link)
            page = self.open(link)
            if not page.has(self.css[needed]):
                raise Unreachable(self.explain(page, f'shows nothing for the selector "{needed}"'))
            yield page
            link = page.link(self.css[onward])

    def _part(self, tag: Tag, name: str) -> Tag:
        found = tag.select_one(self.css[name])
        if found is None:
            raise Unreachable(say("xenforo.empty_selector", host=self.http.host, selector=name))
        return found

    def _time(self, tag: Tag, name: str) -> datetime:
        return datetime.fromisoformat(str(self._part(tag, name)["datetime"]))

    def _conversation(self, row: Tag) -> Conversation:
        link = self._part(row, "conversation_link")
        members = [_member(tag) for tag in row.select(self.css["conversation_member"])]
        return Conversation(
            id=re.findall(_CONVERSATION, str(link["href"]))[0],
            title=words(link),
            starter=_member(self._part(row, "conversation_member")),
            members=members,
            latest=self._time(row, "conversation_time"),
        )

    def _letter(self, tag: Tag, title: str, conversation: str) -> Letter:
        anchor = self._part(tag, "letter_id")
        return Letter(
            id=re.findall(r"\d+", str(anchor.get("data-lb-id") or anchor["id"]))[-1],
            sender=_member(self._part(tag, "letter_sender")),
            html=self._part(tag, "letter_body").decode_contents(),
            time=self._time(tag, "letter_time"),
            subject=title,
            conversation=conversation,
        )


def _editor(text: str) -> Changes:
    """The board takes BBCode only when the rich editor's field is left out."""
    return {"message": text, "message_html": None}


def _member(tag: Tag) -> Account:
    return Account(words(tag), str(tag["data-user-id"]))


def _number(pattern: str, address: str) -> str | None:
    found = re.search(pattern, address)
    return found[1] if found else None
