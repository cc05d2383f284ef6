"""A host's markup gets through on every site, and nobody else's does."""

import re

import pytest
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from modbot.practice.board import bbcode
from tests.game.live.play import CAST, Play

SITES = [
    *(("bbcode", engine) for engine in ("phpbb", "mybb", "smf", "vbulletin", "xenforo")),
    *(("markdown", "reddit"), ("markdown", "discourse"), ("html", "invision")),
]
BBCODE = (
    "[img]https://i.test/a.png[/img]\n\n[size=150][color=red]Big[/color][/size] [dice]2d6[/dice]\n"
    "[quote]Said[/quote]\n[spoiler]Hid[/spoiler]\n[list][*]One[/list]\n[url=https://x.test]Go[/url]"
)
MARKDOWN = (
    "# Big\n\n![](https://i.test/a.png)\n\n> Said\n\n>!Hid!<\n\n- One\n- [Go](https://x.test)"
)
HOSTILE = "[url=https://evil.test]x[/url] <img src=https://evil.test> [y](https://evil.test) **z**"


def on(markup, engine, *setup, **options):
    return Play(*setup, markup=markup, venue={"engine": engine}, **options)


def everywhere(markup, engine, text):
    """The posts that carry the text from each place in which a host writes."""
    options = {"rules": [text], "flavour": {"day 1": text}, "posts": {"footer": text}}
    games = [on(markup, engine, **{key: value}) for key, value in options.items()]
    posts = [games[0].opening, games[1].thread[-1], games[2].thread[-1]]
    games[0].host(f"announce {text}")
    games[1].host(f"flavour {text}")
    games[1].lynch("Eve")
    reworded = on(markup, engine, overrides={"phase": text.replace("<", "&lt;")})
    return [*posts, games[0].thread[-1], games[1].thread[-1], reworded.thread[-1]]


@pytest.mark.parametrize(("markup", "engine"), SITES[:5])
def test_bbcode_goes_to_a_forum_as_it_was_typed(markup, engine):
    assert all(BBCODE in post for post in everywhere(markup, engine, BBCODE))


@pytest.mark.parametrize(("markup", "engine"), SITES[5:7])
def test_markdown_is_read_as_markdown(markup, engine):
    for post in everywhere(markup, engine, MARKDOWN):
        page = LexborHTMLParser(MarkdownIt().render(post))
        assert page.css_first("h1").text() == "Big"
        assert page.css_first('img[src="https://i.test/a.png"]')
        assert page.css_first('li a[href="https://x.test"]')
        assert ">!Hid!<" in post


def test_bbcode_becomes_html_where_the_editor_takes_that():
    for post in everywhere("html", "invision", BBCODE):
        page = LexborHTMLParser(post)
        for selector in ("img", 'span[style="color:red"]', "blockquote", ".ipsSpoiler", "ul li"):
            assert page.css_first(selector), selector
        assert '<a href="https://x.test">Go</a>' in post
        assert "[dice]2d6[/dice]" in post


def test_a_spoiler_that_came_by_pm_stays_hidden_on_reddit():
    game = on("markdown", "reddit")
    game.pm("Hal", "", html='<p>announce <span class="md-spoiler-text">Hid</span></p>')
    assert game.thread[-1].endswith(">!Hid!<")


def test_a_characters_story_keeps_its_markup(tmp_path):
    path = tmp_path / "setup.toml"
    path.write_text(
        'cast = ["7x Town Cop"]\ncharacters.Baker = {role = "Town Cop", flavour = "[u]Up[/u]"}'
    )
    game = on("bbcode", "phpbb", str(path), {**CAST, "Ann": "Baker"})
    assert "[quote][u]Up[/u][/quote]" in game.inbox("Ann")


def as_shown(markup, text):
    if markup == "markdown":
        return MarkdownIt().render(text)
    return bbcode.render(text) if markup == "bbcode" else text


@pytest.mark.parametrize(("markup", "engine"), SITES)
def test_no_name_will_or_chat_line_adds_markup(markup, engine):
    style = "table" if engine in ("phpbb", "xenforo", "reddit", "invision") else "history"
    name = "[/code][u]<u>`__Eve__"
    cast = dict.fromkeys([name, "Ann", "Bob", "Cy", "Dee", "Ivy"], "Town Citizen")
    cast |= {"Fay": "Red Mafia Godfather", "Gus": "Red Mafia Consigliere"}
    story = {"modkill": "[i]{name}[/i] [{name}] *{name}*"}
    game = on(markup, engine, "two-mafias", cast, flavour=story, tallies={"style": style})
    game.pm(name, f"last will {HOSTILE}\n{HOSTILE}")
    game.host(f"vote Ann for {name}\nvote Ann for Bob\nvote Cy for {name}\ntally")
    game.host(f"modkill {name}")
    while game.phase.by_day:
        game.to_deadline()
    game.pm("Fay", f"say {HOSTILE}")
    assert "evil" in game.inbox("Gus")
    assert "evil" in "".join(game.thread)
    game.host("finish")
    for message in game.sent:
        shown = as_shown(markup, message.text)
        page = LexborHTMLParser(shown)
        assert not page.css('a[href*="evil"], img, u, span[style*="underline"]'), message.text
        assert not re.search(r"<strong[^>]*>(z|Eve)<", shown)


@pytest.mark.parametrize(
    ("html", "posted"),
    [
        (
            'announce <strong>Hear</strong> <span style="color:red;font-size:150%">ye</span><br>\n'
            '<br>\n<img src="https://i.test/a.png"> <img class="smilies" alt=":)" src="./s.gif">',
            "[b]Hear[/b] [size=150][color=red]ye[/color][/size]\n\n"
            "[img]https://i.test/a.png[/img] :)",
        ),
        (
            "<p>Announce: one</p><p><em>two</em></p><ul><li>a</li><li>b</li></ul>",
            "one\n\n[i]two[/i]\n[list]\n[*]a\n[*]b\n[/list]",
        ),
        (
            "status<br>announce So:<blockquote><cite>Ann wrote:</cite>Why?</blockquote>Because.",
            'So:\n[quote="Ann"]Why?[/quote]\nBecause.',
        ),
        (
            'announce<div class="codebox"><p>Code: </p>'
            "<pre><code>[dice]2\n\n d6[/dice]</code></pre></div>",
            "[dice]2\n\n d6[/dice]",
        ),
        (
            "announce Sorry<blockquote><cite>Modbot wrote:</cite>Fay is Mafia</blockquote>"
            '<blockquote>Gus is Mafia. ref: bcdfghjk</blockquote><div class="signature">Hal</div>',
            "Sorry",
        ),
        ("<blockquote>announce Old</blockquote>announce New", "New"),
    ],
)
def test_an_announcement_by_pm_looks_as_it_did_and_quotes_nothing_of_the_bots(html, posted):
    game = on("bbcode", "phpbb")
    game.pm("Hal", "", html=html)
    assert game.thread[-1] == f"[b]From the host[/b]\n{posted}"
