import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from modbot.practice.board.bbcode import render
from parsers.markup import bold_lines

PIECES = [
    *[
        "[b]",
        "[/b]",
        "[quote]",
        "[/quote]",
        "[list]",
        "[*]",
        "[/list]",
        "[code]",
        "[/code]",
        "[url]",
        "[/url]",
        "[/color]",
    ],
    *['[quote="', "[url=", "[color=", "[size=", "https://a.invalid/", "javascript:x", "red", "]"],
    *['"', "<script>", "</div>", " onclick=", "\n", "word"],
]


@pytest.mark.parametrize(
    ("text", "bold"),
    [
        ("[B]Vote Ann[/b] now", ["Vote Ann"]),
        ("[b]Vote Ann", ["Vote Ann"]),
        ("[i][b]Vote[/i] Ann[/b]", ["Vote Ann"]),
        ('[quote="Bob" time=1][b]Vote Ann[/b][/quote][b]Vote Bob[/b]', ["Vote Bob"]),
        ("[quote]never closed [b]Vote Ann[/b]", []),
        ("[code][b]Vote Ann[/b][/code]", []),
    ],
)
def test_bold_comes_out_as_on_phpbb(text, bold):
    assert list(bold_lines(render(text))) == bold


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_no_post_brings_its_own_markup_or_escapes_its_box(text):
    page = LexborHTMLParser(f'<div id="box">{render(text)}<hr></div>')
    assert page.css_first("#box hr") is not None
    assert page.css_first("script, [onclick], a:not([href^=http])") is None
