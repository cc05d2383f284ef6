import re
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from modbot.writeups import render

SOURCE = '<b>Bold <a href="https://f.test/a_(b)?p=1#p1">link</a></b>\n<font color="red">red</font>'
PIECES = [
    *("[b]", "[/url]", "[quote=Host]", "<b>", "<script>", "**", "_", "`", "~~", "^", "|", "\\"),
    *("@everyone", "u/ann", "<@1>", "https://x.test", "www.x.test", "[x](y)", "![x](y)", "&#91;"),
    *("# ", "> ", ">!", "- ", "1. ", "---", "===", ":)", "\n", " ", "    ", "word", "\u202e"),
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
quick = settings(derandomize=True, max_examples=150, deadline=None)


def visible(text):
    return re.sub(r"[\s\u200b\u202e]", "", text)


def test_each_markup():
    url = "https://f.test/a_%28b%29?p=1#p1"
    assert (
        render(SOURCE, "bbcode")
        == f"[b]Bold[/b] [b][url={url}]link[/url][/b]\n[color=red]red[/color]"
    )
    assert render(SOURCE, "markdown") == f"**Bold** **[link]({url})**  \nred"
    assert render(SOURCE, "plain") == "Bold link\nred"
    assert f'<a href="{url}">link</a></strong><br>\n<span' in render(SOURCE, "html")


def test_no_markup_spans_a_line_and_only_web_links_are_kept():
    assert render("<b>one\ntwo</b>", "bbcode") == "[b]one[/b]\n[b]two[/b]"
    assert render('<a href="javascript:x()">a</a><font color="red]">b</font>', "html") == "ab"


@pytest.mark.parametrize("markup", ["markdown", "html"])
@given(text=TEXTS)
@quick
def test_text_stays_text_when_a_real_parser_reads_it(markup, text):
    written = render(escape(text), markup)
    html = (
        MarkdownIt().enable(["strikethrough", "table"]).render(written)
        if markup == "markdown"
        else written
    )
    body = LexborHTMLParser(html).body
    assert {node.tag for node in body.css("*")} <= {"body", "p", "br"}
    assert visible(body.text()) == visible(text)
    assert not re.search(r"@\w|\bu/|://|www\.|\[[\w/]", body.text())


@given(text=TEXTS)
@quick
def test_text_stays_text_in_bbcode(text):
    written = render(escape(text), "bbcode")
    assert visible(written) == visible(text)
    assert not re.search(r"\[(?!\u200b)|@\w|://|www\.|&#|:\)|\u202e", written)
