import json

import pytest
import responses

from modbot.cli import main
from tests.parsers.pages.boards import entries, render
from tests.parsers.pages.samples import discourse_post, topic


@pytest.fixture
def scrape(capsys):
    def run(*arguments):
        status = main(["scrape", *map(str, arguments)])
        out, err = capsys.readouterr()
        return (json.loads(out) if status == 0 else out or None), err

    return run


@pytest.fixture
def save(tmp_path):
    def write(name, text, encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding=encoding)
        return tmp_path / name

    return write


def ids(thread):
    return [int(post["id"]) for post in thread["posts"]]


@pytest.mark.parametrize("layout", ["phpbb-3.3", "mybb-1.8"])
def test_saved_pages_may_overlap_and_come_in_any_order(scrape, save, tmp_path, layout):
    posts = entries(8, start=97)
    late = save("p10.html", render(layout, posts[4:]))
    early = save("p9.html", render(layout, posts[:5], next="more"))
    for sources in ([late, early], [tmp_path]):
        thread, warning = scrape(*sources)
        assert (ids(thread), warning) == (list(range(97, 105)), "")


def test_the_thread_file(scrape, save):
    thread, _ = scrape(save("page.html", render("phpbb-3.3", entries(2))))
    assert thread["engine"] == "phpbb"
    assert thread["posts"][1] == {
        "id": "102",
        "author": "Zoë O'Neil",
        "author_id": "3",
        "time": "2031-03-04T08:43:23Z",
        "edited": True,
        "edit_time": "2031-03-04T08:48:00Z",
        "html": entries(2)[1].html,
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_thread_file_reads_back_the_same(scrape, save, encoding):
    thread, _ = scrape(save("page.html", render("smf-2.1", entries(3))))
    assert scrape(save("t.json", json.dumps(thread, ensure_ascii=False), encoding))[0] == thread


def test_a_thread_file_needs_little_and_keeps_its_order(scrape, save):
    posts = [{"id": n, "author": "Ann", "html": ""} for n in (9, 2, 1)]
    thread, _ = scrape(save("t.json", json.dumps({"posts": posts})))
    assert (thread["engine"], ids(thread)) == (None, [9, 2, 1])


def test_posts_that_were_not_saved_are_pointed_out(scrape, save):
    _, warning = scrape(save("page.html", render("smf-2.1", entries(2), next="more")))
    assert "goes on after" in warning
    _, warning = scrape(save("t.json", json.dumps(topic([discourse_post(1)], [501, 502, 503]))))
    assert "2 more posts" in warning


def test_the_zone_and_selectors_can_be_given(scrape, save):
    html = render("smf-2.1", entries(1), hours=9).replace('class="postinfo"', 'class="when"')
    thread, _ = scrape(save("p.html", html), "--zone", "Asia/Tokyo", "--selector", "time=.when a")
    assert thread["posts"][0]["time"] == "2031-03-04T08:43:00Z"


@responses.activate
def test_an_address(scrape):
    responses.get("https://mill.test/thread", body=render("xenforo-2", entries(2)))
    assert ids(scrape("https://mill.test/thread")[0]) == [101, 102]


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ('{"posts": [{"id": "1", "html": ""}]}', [], 'bad.json: Post 1 of 1: "author" is missing'),
        ('{"posts": [{"id": 1, "author": "A", "html": "", "time": "noon"}]}', [], '"time" must'),
        ('{"posts": {}}', [], "must be a list"),
        ('{"posts": [', [], "damaged"),
        ("", [], "empty"),
        ("", ["--zone", "Mars/Olympus"], "no time zone"),
        ("", ["--selector", "bdy=p"], "NAME=CSS"),
    ],
)
def test_bad_input_is_named(scrape, save, text, options, words):
    output, error = scrape(save("bad.json", text), *options)
    assert output is None
    assert words in error


def test_missing_and_mixed_sources(scrape, save, tmp_path):
    assert "no saved pages" in scrape(tmp_path)[1]
    assert "Cannot read" in scrape(tmp_path / "nothing.html")[1]
    pages = [save(f"{name}.html", render(name, entries(1))) for name in ("smf-2.1", "mybb-1.8")]
    assert "mybb and smf" in scrape(*pages)[1]
