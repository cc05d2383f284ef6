"""What must hold for every layout."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest

from parsers.errors import InputError
from parsers.pages import PageError, Trouble, read_page
from tests.parsers.pages.boards import LAYOUTS, NOW, engine_of, entries, render

URL = "https://mill.test/forum/thread?page=2"
every_layout = pytest.mark.parametrize("layout", LAYOUTS)


def read(html, **options):
    return read_page(html, url=URL, now=NOW, **options)


def ids(page):
    return [int(post.id) for post in page.posts]


def minute(time):
    return time and time.replace(second=0)


@every_layout
def test_posts_come_with_their_authors_times_and_edit_marks(layout):
    written = entries(30)
    page = read(render(layout, written))
    assert page.engine == engine_of(layout)
    for post, entry in zip(page.posts, written, strict=True):
        assert (post.id, post.author, post.html) == (str(entry.id), entry.author, entry.html)
        assert post.author_id == str(entry.user)
        assert post.time == (minute(entry.time) if post.minutes_only else entry.time)
        assert post.edited == bool(entry.edited)
        assert minute(post.edit_time) == minute(entry.edited)


@every_layout
def test_links_lead_to_the_neighbouring_pages_only(layout):
    middle = read(render(layout, entries(2), page=2, next="thread?page=3#top", previous="thread"))
    assert middle.next_url == "https://mill.test/forum/thread?page=3"
    assert middle.previous_url == "https://mill.test/forum/thread"
    only = read(render(layout, entries(2)))
    assert (only.next_url, only.previous_url) == (None, None)


@pytest.mark.parametrize("layout", [each for each in LAYOUTS if each != "vbulletin-5"])
def test_a_lock_is_seen(layout):
    assert read(render(layout, entries(2), locked=True)).locked is True
    assert not read(render(layout, entries(2))).locked


@every_layout
def test_posts_that_only_moderators_see_are_left_out(layout):
    written = entries(3)
    written[1].hidden = True
    assert ids(read(render(layout, written))) == [101, 103]
    assert ids(read(render(layout, written[1:2], next="more"))) == []


@every_layout
def test_a_newest_first_page_is_turned_round(layout):
    page = read(render(layout, entries(4)[::-1]))
    assert (ids(page), page.newest_first) == ([101, 102, 103, 104], True)


@every_layout
def test_a_post_cannot_forge_another_nor_a_link_lock_or_edit(layout):
    forged = replace(entries(2)[1], id=999, author="The Host", hidden=True)
    whole = render(layout, [forged], next="https://elsewhere.test/", locked=True)
    written = entries(1)
    written[0].html = re.sub(r"</?form[^>]*>", "", re.split("</?body>", whole)[1])
    page = read(render(layout, written))
    assert [(post.id, post.author) for post in page.posts] == [("101", "Ann")]
    assert (page.next_url, bool(page.locked)) == (None, False)


@every_layout
def test_a_page_cut_off_among_its_posts_is_an_error(layout):
    html = render(layout, entries(5))
    for end in ("night 0", "Vote: Ann 2", "night 4"):
        with pytest.raises(PageError, match="cut off") as error:
            read(html[: html.index(end)])
        assert error.value.trouble is Trouble.CUT_OFF


def test_a_minified_page_may_lack_its_closing_tags():
    html = render("phpbb-3.3", entries(2)).replace("</body>", "").replace("</html>", "")
    assert ids(read(html)) == [101, 102]


@pytest.mark.parametrize(
    ("layout", "stock", "themed"),
    [
        ("phpbb-3.3", 'class="post bg1', 'class="card'),
        ("phpbb-3.0", 'class="post bg2', 'class="card'),
        ("mybb-1.8", 'class="post" id="post_', 'class="card" data-n="'),
        ("smf-2.0", 'id="quickModForm"', 'id="thread"'),
        ("smf-2.1", '<form id="quickModForm">', '<form id="quickModForm"><div>'),
        ("vbulletin-3", '<table id="post', '<table data-n="'),
        ("vbulletin-4", '<li class="postcontainer" id="post_', '<li data-n="'),
        ("invision-4", 'id="elComment_', 'data-n="'),
    ],
)
@pytest.mark.parametrize("times", [1, 9], ids=["the first post", "every post"])
def test_a_theme_may_wrap_posts_in_its_own_way(layout, stock, themed, times):
    html = render(layout, entries(4))
    assert stock in html
    assert read(html.replace(stock, themed, times)).posts == read(html).posts


@pytest.mark.parametrize("layout", ["xenforo-1", "xenforo-2", "invision-4", "invision-5"])
def test_a_page_saved_without_its_data_attributes(layout):
    html = re.sub(r""" data-[\w-]+=("[^"]*"|'[^']*')""", "", render(layout, entries(1)))
    [post] = read(html).posts
    assert (post.id, post.author, post.html) == ("101", "Ann", entries(1)[0].html)


def test_selectors_can_be_replaced():
    html = render("phpbb-3.3", entries(3))
    themed = html.replace('class="content"', 'class="words"')
    with pytest.raises(PageError, match="custom theme"):
        read(themed, engine="phpbb")
    assert read(themed, engine="phpbb", selectors={"body": ".words"}).posts == read(html).posts


def test_a_selector_beats_what_attributes_state():
    page = read(render("xenforo-2", entries(1)), selectors={"author": ".about-value"})
    assert page.posts[0].author == "Villager"


def test_posts_without_authors_are_an_error():
    with pytest.raises(PageError, match='"author" selector'):
        read(render("mybb-1.8", entries(2)), engine="mybb", selectors={"author": ".nobody"})


def test_a_bad_selector_or_engine_is_named():
    with pytest.raises(InputError, match=r'body = "div\[" is not valid'):
        read("<p>", selectors={"body": "div["})
    with pytest.raises(InputError, match='no engine "phpbbb"'):
        read("<p>", engine="phpbbb")


@pytest.mark.parametrize(
    "link",
    [
        "user-2.html",
        "/members/2-ann.html",
        "member.php/2-Ann",
        "https://mill.test/members/ann-9.2/",
        "./member2.html",
        "/u2",
    ],
)
def test_user_ids_are_found_in_rewritten_links(link):
    html = render("mybb-1.8", entries(1)).replace("member.php?action=profile&amp;uid=2", link)
    assert read(html).posts[0].author_id == "2"


@pytest.mark.parametrize(
    ("label", "codec", "name"),
    [
        ("iso-8859-1", "cp1252", "Zoë’s €"),
        ("windows-1251", "cp1251", "Зоя"),
        ("Shift_JIS", "cp932", "山田"),
        ("iso-8859-1", "utf-8", "Zoë 李"),
        ("no-such", "cp1252", "Zoë"),
        ("base64", "cp1252", "Zoë"),
        ("utf-8", "utf-16", "Zoë 李"),
        ("utf-8", "utf-8-sig", "Zoë"),
    ],
)
def test_legacy_encodings(label, codec, name):
    html = render("vbulletin-3", [replace(entries(1)[0], author=name)], charset=label)
    assert read(html.encode(codec)).posts[0].author == name


def test_today_needs_a_clock():
    written = [replace(entries(1)[0], time=NOW - timedelta(hours=1))]
    assert read_page(render("vbulletin-4", written)).posts[0].time is None
