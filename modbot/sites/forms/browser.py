"""Being logged in to a forum: opening its pages, sending its forms and reading its refusals."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, TypeVar
from urllib.parse import urljoin, urlsplit

import soupsieve
from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from modbot.clock import Clock
from modbot.sites.forms.document import Changes, Document, Form
from modbot.sites.forms.tokens import Tokens
from modbot.sites.http import Http, Reply
from modbot.sites.options import number
from modbot.sites.protocol import (
    Doubtful,
    LoginFailed,
    Refused,
    SiteConfig,
    SiteError,
    Throttled,
    Unreachable,
)
from parsers.errors import InputError
from parsers.pages.trouble import is_unfinished
from parsers.posts import Account
from wording import say

T = TypeVar("T")

BRIEF_PAUSE = 10
"""Seconds worth waiting out at a login. SMF takes one every two seconds from an address."""
CAPTCHA = ".g-recaptcha, .h-captcha, .cf-turnstile, input[name*=captcha]"
_CLOSED = re.compile(r"maintenance|board is (currently )?unavailable", re.IGNORECASE)


class Browser(ABC):
    SELECTORS: ClassVar[Mapping[str, str]]
    """CSS by name, which a game file can override. Needed here: `logged_in`, `login_form`, and
    `error` (the words of a refusal). `captcha` is optional."""
    LOGIN_PAGE: ClassVar[str]
    FLOOD: ClassVar[str]
    """A pattern for refusals that waiting will cure. Group 1, if any, gives the seconds."""
    FLOOD_SECONDS: ClassVar[float]
    FORM_DELAY: ClassVar[float] = 0
    """How old a form must be before the site takes it back."""
    TOKEN_FIELDS: ClassVar[Sequence[str]] = ()
    """The fields that date a form, where an earlier form's will do in their place."""
    BAD_TOKEN: ClassVar[str] = "(?!)"
    """A pattern for the refusal of those fields."""

    def __init__(self, config: SiteConfig, clock: Clock) -> None:
        self.config = config
        self.clock = clock
        self.http = Http(self.root_of(config.url.strip()), clock)
        self.css = {"captcha": CAPTCHA, **self.SELECTORS}
        self.css |= {k: _checked(k, css) for k, css in config.selectors.items() if k in self.css}
        self.flood_seconds = number(config.options, "flood_seconds", self.FLOOD_SECONDS)
        self._account: Account | None = None
        self._barred: LoginFailed | None = None
        self._lost_logins = 0
        self._unknown_refusal = ""
        self._tokens = Tokens(clock, self.TOKEN_FIELDS, self.FORM_DELAY)

    # What an engine states.

    @abstractmethod
    def login_fields(self, username: str, password: str) -> Changes: ...

    @abstractmethod
    def whoami(self, page: Document) -> Account:
        """The account, from the page that a login leads to."""

    def root_of(self, url: str) -> str:
        """The board's folder, from its own address or that of a page on it."""
        folder = re.split(r"[^/]*\.(?:php|html?)\b|[?#]", url, maxsplit=1)[0]
        return folder.rstrip("/") + "/"

    def logged_in(self, page: Document) -> bool:
        return page.has(self.css["logged_in"])

    def turned_away(self, answer: Document) -> bool:
        """Whether a form was certainly not taken, because the session had lapsed."""
        return not self.logged_in(answer) and answer.has(self.css["login_form"])

    # What it gets.

    @property
    def account(self) -> Account:
        return self._account or self._sign_in()

    def login(self) -> Account:
        self._barred = None
        if self._account and self.logged_in(self.fetch("")):
            return self._account
        return self._sign_in()

    def fetch(self, url: str) -> Document:
        """A page as it comes, logged in or not."""
        return self._whole(self.http.get(url), write=False)

    def _whole(self, reply: Reply, write: bool) -> Document:
        """Half a page, or a closed board's notice, would pass for an empty list or a lasting no."""
        page = Document(reply)
        if reply.location is None and is_unfinished(reply.content):
            raise (Doubtful if write else Unreachable)(
                f"{self.http.host} sent only part of a page."
            )
        if _CLOSED.search(page.text(self.css["error"])):
            raise (Doubtful if write and reply.redirected else Unreachable)(self.explain(page, ""))
        return page

    def open(self, url: str) -> Document:
        """A page as the account sees it."""
        if self._account is None:
            self._sign_in()
        page = self.fetch(url)
        if self.logged_in(page):
            return page
        # A maintenance notice looks logged out too, and is no reason to send the password.
        if not self.logged_in(self.fetch("")):
            self._sign_in()
            page = self.fetch(url)
        if not self.logged_in(page) and page.reply.status != 404:
            raise Unreachable(self.explain(page, "did not show the page to the logged-in account"))
        return page

    def send(self, form: Form, *, write: bool = True, follow: bool = False) -> Document:
        reply = self.http.post(form.action, form.encoded(), write=write, follow=follow)
        return self._whole(reply, write)

    def form_on(self, page: Document, name: str) -> Form:
        """The form that the selector of this name finds, or the reason that it is not there."""
        form = page.form(self.css[name])
        if form is None:
            reason = self.explain(page, f'shows no form that the selector "{name}" finds')
            said = page.text(self.css["error"])
            raise self.pause_for(said) or self.denial(page, reason)
        if page.has(self.css["captcha"]):
            raise Refused(say("sites.message_captcha", host=self.http.host, bot=self.account.name))
        return form

    def submit(
        self,
        url: str,
        name: str,
        changes: Changes | Callable[[Form], Changes],
        landed: Callable[[Document], T | None],
        *,
        follow: bool = False,
    ) -> T:
        """Open `url`, change the named form's fields and send it.

        `landed` reads the answer, and gives None unless it shows success. Every other field goes
        back as it came, tokens and a moderator's "locked" box included.
        """
        for _ in range(2):
            form = self.form_on(self.open(url), name)
            ripe = self._tokens.ripened(form)
            filled = ripe.changed(changes(form) if callable(changes) else changes)
            answer = self.send(filled, follow=follow)
            if (result := landed(answer)) is not None:
                self._unknown_refusal = ""
                return result
            self._tokens.forget()
            if ripe is not form and re.search(self.BAD_TOKEN, answer.text(self.css["error"])):
                continue
            if answer.reply.redirected or not self.turned_away(answer):
                raise self.refusal(answer)
        raise self.lapse()

    def lapse(self) -> Unreachable:
        return Unreachable(say("sites.session_ended", host=self.http.host))

    def refusal(self, answer: Document) -> SiteError:
        """Why a form had no effect. Without a plain no, it may have had one."""
        said = answer.text(self.css["error"])
        reason = self.explain(answer, "gave an answer that modbot does not know")
        if answer.reply.redirected or not (said or answer.reply.status >= 400):
            return Doubtful(reason)
        if pause := self.pause_for(said):
            return pause
        language = answer.attribute("html", "lang") or "en"
        if not language.lower().startswith("en") and said != self._unknown_refusal:
            # In another language, only a second try tells the flood limit from a lasting no.
            self._unknown_refusal = said
            return Throttled(reason, max(self.flood_seconds, 60) + 1)
        return self.denial(answer, reason) if said else Refused(reason)

    def denial(self, page: Document, reason: str) -> SiteError:
        """A no is lasting, unless the front page says the same: then the whole board is closed."""
        said = page.text(self.css["error"])
        closed = not said or self.fetch("").text(self.css["error"]) == said
        return Unreachable(reason) if closed else Refused(reason)

    def explain(self, page: Document, otherwise: str) -> str:
        """One sentence, in the site's own words where it has any."""
        said = page.text(self.css["error"])
        for secret in filter(None, self.config.secrets.values()):
            said = said.replace(secret, "…")
        if said:
            return f'{self.http.host} says: "{said[:240]}"'
        status = f" (HTTP {page.reply.status})" if page.reply.status != 200 else ""
        return f"{self.http.host} {otherwise}{status}."

    def pause_for(self, said: str) -> Throttled | None:
        """The pause that a refusal in these words asks for, if it asks for one."""
        found = re.search(self.FLOOD, said, re.IGNORECASE)
        if found is None:
            return None
        wait = float(found[1]) if found.groups() and found[1] else self.flood_seconds
        return Throttled(say("sites.wants_pause", host=self.http.host), wait + 1)

    def _sign_in(self) -> Account:
        # Forums lock an account after a few wrong passwords, so only `login` tries one again.
        if self._barred:
            raise self._barred.with_traceback(None)
        self._account = None
        self.http.forget_cookies()
        self._tokens.forget()
        try:
            self._account = self.whoami(self._enter_patiently())
        except LoginFailed as error:
            self._barred = error
            raise
        return self._account

    def _enter_patiently(self) -> Document:
        try:
            return self.enter()
        except Throttled as pause:
            if pause.wait > BRIEF_PAUSE:
                raise
            self.clock.sleep(pause.wait)
        return self.enter()

    def enter(self) -> Document:
        """Send the login form. Returns a page that shows the account logged in."""
        password = self.config.secrets.get("password")
        if not password:
            raise LoginFailed(say("sites.no_password", bot=self.config.username))
        page = self.fetch(self.LOGIN_PAGE)
        form = page.form(self.css["login_form"])
        if form is None:
            where = urljoin(page.reply.url, urlsplit(page.reply.url).path)
            raise Unreachable(self.explain(page, f"shows no login form at {where}"))
        self._refuse_captcha(page)
        self.clock.sleep(self.FORM_DELAY)
        filled = form.changed(self.login_fields(self.config.username, password))
        answer = self.send(filled, write=False, follow=True)
        home = answer if self.logged_in(answer) else self.fetch("")
        if self.logged_in(home):
            self._lost_logins = 0
            return home
        self._refuse_captcha(answer)
        said = answer.text(self.css["error"])
        if pause := self.pause_for(said):
            raise pause
        reason = self.explain(answer, "did not keep the login")
        if said and said == home.text(self.css["error"]):
            raise Unreachable(reason)
        if not said and self._lost_logins < 2:
            # The session may just have ended at once. Three tries are within every board's limit.
            self._lost_logins += 1
            raise Unreachable(reason)
        raise LoginFailed(say("sites.cannot_log_in", bot=self.config.username, reason=reason))

    def _refuse_captcha(self, page: Document) -> None:
        if page.has(self.css["captcha"]):
            raise LoginFailed(
                say("sites.login_captcha", host=self.http.host, bot=self.config.username)
            )


def _checked(name: str, css: str) -> str:
    try:
        soupsieve.compile(css)
        LexborHTMLParser("").css_first(css)
    except (soupsieve.SelectorSyntaxError, NotImplementedError, SelectolaxError):
        raise InputError(f'The selector {name} = "{css}" is not valid CSS.') from None
    return css
