"""The console, with no browser."""

from selectolax.lexbor import LexborHTMLParser

from modbot.web.console import create_app

TOKEN = "a-token-that-is-long-enough"


def visitor(game, token=TOKEN, clock=None):
    return create_app(game.database, token, clock or game.clock).test_client()


def host(game, clock=None):
    client = visitor(game, clock=clock)
    assert client.post("/login", data={"token": TOKEN}).status_code == 303
    return client


def hidden(page):
    return {
        i.attrs["name"]: i.attrs["value"] for i in LexborHTMLParser(page.text).css("[type=hidden]")
    }


def text_of(page, selector):
    return "\n".join(part.text() for part in LexborHTMLParser(page.text).css(selector))
