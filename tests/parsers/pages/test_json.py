import html
import json

from parsers.pages import read_page
from tests.parsers.pages.samples import comment, discourse_post, more_comments, submission, topic

CRAWLER = """<html><head><link rel="next" href="/t/mill/7?page=2"></head><body>{}
<div id="post_1" class="topic-body crawler-post">
  <span class="creator"><a href="/u/ann"><span itemprop="name">ann</span></a></span>
  <time datetime="2031-03-04T10:01:00Z">March 4</time><span itemprop="position">1</span>
  <div class="post"><p>Post 1</p></div>
</div></body></html>"""


def test_discourse_gives_what_players_can_see():
    posts = [
        discourse_post(1),
        discourse_post(2, version=2, post_type=2),
        discourse_post(3, post_type=3),
        discourse_post(4, post_type=4),
        discourse_post(10, post_type=2, user_id=-1),
        discourse_post(5, hidden=True),
        discourse_post(6, user_deleted=True),
        discourse_post(7, deleted_at="2031-03-04T11:00:00Z"),
    ]
    page = read_page(json.dumps(topic(posts, list(range(501, 510)), closed=True)))
    assert [(p.id, p.number, p.author_id, p.edited) for p in page.posts] == [
        ("501", 1, "7", False),
        ("502", 2, "7", True),
    ]
    assert (page.engine, page.locked, page.missing) == ("discourse", True, ("508", "509"))


def test_discourse_pages_are_read_by_their_preloaded_json_where_there_is_any():
    crawled = read_page(CRAWLER.format(""))
    assert [(p.id, p.author, p.html) for p in crawled.posts] == [("1", "ann", "<p>Post 1</p>")]
    assert crawled.next_url == "/t/mill/7?page=2"

    store = json.dumps({"topic_list": "{}", "topic_7": json.dumps(topic([discourse_post(1)]))})
    for holder in (
        f'<div id="data-preloaded" data-preloaded="{html.escape(store)}"></div>',
        f'<script type="application/json" id="data-preloaded">{store}</script>',
    ):
        assert [post.id for post in read_page(CRAWLER.format(holder)).posts] == ["501"]


def test_reddit_comments_at_any_depth_come_by_time():
    tree = submission(
        comment("a", 1, comment("d", 4, more_comments(parent="t1_d")), edited=1_930_000_900),
        comment("b", 2, comment("c", 3), author="[deleted]"),
        comment("e", 5, removed=True),
        more_comments("f", "g"),
        locked=True,
    )
    page = read_page(json.dumps(tree))
    assert [post.id for post in page.posts] == ["a", "c", "d"]
    first = page.posts[0]
    assert (first.html, first.author_id, first.edited) == ("<p>a &lt;3</p>", "a1", True)
    assert (first.edit_time - first.time).seconds == 899
    assert (page.locked, sorted(page.missing)) == (True, ["f", "g", "t1_d/replies"])


def test_reddit_html_that_came_raw_is_not_unescaped_again():
    tree = submission(comment("a", 1, body_html="<p>&lt;b&gt;Vote&lt;/b&gt;</p>"))
    assert read_page(json.dumps(tree)).posts[0].html == "<p>&lt;b&gt;Vote&lt;/b&gt;</p>"
