import doctest

import pytest

from parsers import markup, players, styles
from parsers.claims import roles
from parsers.markup import bold_lines, coloured_lines, over_limit, own_text, read_lines
from parsers.names import roster


@pytest.mark.parametrize("module", [roster, players, styles, roles])
def test_the_examples_in_docstrings(module):
    result = doctest.testmod(module)
    assert result.attempted and not result.failed


@pytest.mark.parametrize(
    "wrapper",
    [
        "<b>{}</b>",
        '<strong class="text-strong">{}</strong>',
        '<span class="mycode_b">{}</span>',
        '<span class="bbcode-b">{}</span>',
        '<span class="bbvote">{}</span>',
        '<span style="FONT-WEIGHT: 700 !important">{}</span>',
        '<div style="display:inline;font-weight:bold">{}</div>',
        '<blockquote class="postcontent restore"><b>{}</b></blockquote>',
        '<b><span style="font-size:85%">{}</span></b>',
    ],
)
def test_bold_on_every_engine(wrapper):
    assert bold_lines(f"so {wrapper.format('two <i>words</i>')} then") == ["two words"]


@pytest.mark.parametrize(
    "wrapper",
    [
        "<blockquote><cite>Ann wrote:</cite><blockquote>a</blockquote>{}</blockquote>",
        '<aside class="quote"><div class="title">Ann:</div><blockquote>{}</blockquote></aside>',
        '<aside class="onebox">{}</aside>',
        '<div class="bbcode_container"><div class="bbcode_quote">{}</div></div>',
        '<table><tr><td class="alt2">{}</td></tr></table>',
        '<div class="bbCodeBlock bbCodeBlock--quote">{}</div>',
        '<div class="bbCodeSpoiler"><button>Spoiler</button>{}</div>',
        '<span class="bbCodeInlineSpoiler">{}</span>',
        '<div class="ipsSpoiler">{}</div>',
        '<span class="md-spoiler-text">{}</span>',
        '<div class="quotetitle"><b>Spoiler</b></div><div class="quotecontent">{}</div>',
        "<details><summary>old</summary>{}</details>",
        "<del>{}</del>",
        '<span class="mycode_s">{}</span>',
        '<span style="text-decoration: line-through">{}</span>',
        '<div class="codeheader">Code</div><code class="bbc_code">{}</code>',
        '<div class="signature">{}</div>',
        '<aside class="message-signature">{}</aside>',
        '<div data-role="memberSignature">{}</div>',
        "<span data-excludequote>{}</span>",
        '<span style="font-size: 1%">{}</span>',
        '<span style="font-size:1pt">{}</span>',
        '<span style="font-size:60%"><span style="font-size:60%">{}</span></span>',
        '<span style="color:transparent">{}</span>',
        '<span style="display:none">{}</span>',
        "<script>{}</script>",
        "<!-- {} -->",
    ],
)
def test_what_is_not_the_authors_own(wrapper):
    html = f"<b>before {wrapper.format('<b>theirs</b>')} after</b>"
    assert own_text(html).split() == ["before", "after"]


def test_asides_can_be_kept_and_are_marked():
    runs = [run for line in read_lines("a<blockquote><s>b</s>", asides=True) for run in line.runs]
    assert [(run.text, run.style.aside) for run in runs] == [("a", None), ("b", "quote")]


def test_lines_and_spaces_are_as_a_browser_shows_them():
    html = "<p>one\n two&nbsp; </p><ul><li>th\u200bree</li></ul><b>f</b>our<br><br> &lt;five&gt;"
    assert own_text(html) == "one two\nthree\nfour\n<five>"


def test_bold_can_be_switched_off_inside_bold():
    assert bold_lines('<b>a <span style="font-weight:normal">b</span> c</b>') == ["a", "c"]


@pytest.mark.parametrize("red", ["red", "#F00", "#b8312f", "rgb(226, 80, 65)", "DarkRed"])
def test_any_shade_of_a_colour(red):
    html = f'<span style="color:{red}">a <font color="green">b</font></span>'
    assert coloured_lines(html, "red") == ["a"]


def test_a_background_is_no_colour():
    assert coloured_lines('<span style="background-color:red">a</span>', "red") == []


@pytest.mark.parametrize(
    ("html", "why"),
    [
        ("a" * (markup.MAX_POST_CHARS + 1), "longer"),
        ("a<br>" * (markup.MAX_POST_TAGS + 1), "tags"),
        ("<div>a</i>" * (markup.MAX_NESTING + 1), "nested"),
    ],
    ids=["long", "tags", "deep"],
)
def test_a_post_over_a_limit_reads_as_empty(html, why):
    assert why in str(over_limit(html))
    assert own_text(html) == ""


def test_a_post_at_the_limits_is_read():
    assert own_text("<div>" * markup.MAX_NESTING + "a" + "</div>" * markup.MAX_NESTING) == "a"
