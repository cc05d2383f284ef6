from random import Random

import pytest

from parsers import markup

OPENINGS = [
    *("b", "i", "s", "strong", "div", "blockquote", "cite", 'a href="?a=1&amp;b=2"'),
    *('span class="bbvote"', 'span class="spoiler"', 'font color="red"', 'div hidden=""'),
    *('span style="font-size:10%"', 'div style="display:inline;font-weight:bold"'),
    *('blockquote class="postcontent"', 'span class="bold" class="strike"', 'b title="a > b"'),
]
TEXTS = ["Vote: Ann", " ", "\n", "a &amp; b", "&lt;b&gt;", "&nbsp;", "&notit", "Zo\u200bë", "x > y"]
LEAVES = [*TEXTS, "<br>", "<br />", '<img src="a.gif"/>']
FAULTS = ["<b>", "</b>", "</div>", "<b/>", "<div/>", "</br>", "</img>", "<p>", "<", "&#1;", "\0"]


def post(random, depth=4):
    parts = []
    for _ in range(random.randint(0, 4)):
        if depth and random.random() < 0.4:
            tag = random.choice(OPENINGS)
            parts.append(f"<{tag}>{post(random, depth - 1)}</{tag.split()[0]}>")
        else:
            parts.append(random.choice(FAULTS if random.random() < 0.05 else LEAVES))
    return "".join(parts)


def seen(html, asides):
    markup._parsed.cache_clear()
    lines = markup.read_lines(html, asides=asides)
    return [(line.text, line.runs) for line in lines]


@pytest.mark.parametrize("asides", [False, True])
def test_a_post_reads_the_same_with_and_without_the_full_parser(asides):
    random = Random(1)
    posts = [post(random) for _ in range(1500)]
    tidy = [html for html in posts if markup._tidy_pieces(html, asides) is not None]
    assert 500 < len(tidy) < len(posts)
    for html in tidy:
        assert seen(html, asides) == seen(f"<!---->{html}", asides), html
