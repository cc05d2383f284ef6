from datetime import UTC, datetime

import pytest

from modbot.clock import ManualClock
from modbot.sites.protocol import Unreachable
from modbot.sites.saved import SavedPages
from modbot.sites.sources import read_sources
from parsers.markup import own_text
from parsers.pages import PageError, read_page
from tests.sites.stages import reddit
from tests.sites.stages.reddit_pages import save_page

both = pytest.mark.parametrize("kind", ["json", "html"])


@pytest.fixture
def stage():
    return reddit.Subreddit(ManualClock(datetime(2031, 3, 4, 12, tzinfo=UTC)), ["Ann", "Bob"])


def read(stage, folder, **options):
    posts, time = SavedPages(folder, UTC, {}, **options).read(stage.thread)
    return [post.id for post in posts], time


def test_the_old_sites_page_reads_as_the_json_does(stage, tmp_path):
    gone, removed = stage.say("Ann", "Oops"), stage.say("Ann", "Rude")
    reply = stage.say("Bob", "> **Vote Bob**\n\nNo.", "Vote Ann", parent=gone)
    stage.clock.sleep(300)
    stage.rewrite("Bob", reply, "> **Vote Bob**\n\nNever.", "Vote Ann")
    stage.delete(gone)
    stage.remove(removed)
    seen = []
    for name in ("page.json", "page.html"):
        save_page(stage, tmp_path / name)
        [post] = read_sources([tmp_path / name]).posts
        seen.append((post.id, post.account, post.time, post.edit_time, own_text(post.html)))
    assert seen[0] == seen[1]
    assert seen[0][3:] == (stage.clock.now(), "Never.\nVote Ann")


@both
def test_a_deep_branch_is_asked_for_and_dates_the_whole(stage, tmp_path, kind):
    said = [stage.say("Ann", "Aside"), stage.say("Ann", "Root")]
    for _ in range(12):
        said.append(stage.say("Bob", "No, you", parent=said[-1]))
    save_page(stage, tmp_path / f"top.{kind}")
    with pytest.raises(Unreachable, match=rf"Comments are missing.*/_/{said[10]}\.json"):
        read(stage, tmp_path)
    assert read(stage, tmp_path, lenient=True)[0] == said[:11]
    top_saved = stage.clock.now()
    stage.clock.sleep(60)
    save_page(stage, tmp_path / f"branch.{kind}", focus=said[10])
    assert read(stage, tmp_path) == (said, top_saved)
    stage.clock.sleep(60)
    save_page(stage, tmp_path / f"top (1).{kind}")
    assert top_saved < read(stage, tmp_path)[1] < stage.clock.now()


@both
def test_folded_comments_are_said_to_be_missing(stage, tmp_path, kind, monkeypatch):
    monkeypatch.setattr(reddit, "TREE_NODES", 4)
    for _ in range(7):
        stage.say("Ann", "Chatter")
    save_page(stage, tmp_path / f"top.{kind}")
    warnings = []
    assert len(read_sources([tmp_path], warn=warnings.append).posts) == 4
    assert "3 more posts" in warnings[0]


@both
def test_one_comments_page_does_not_pass_for_the_thread(stage, tmp_path, kind):
    first, _ = stage.say("Ann", "One"), stage.say("Bob", "Two")
    save_page(stage, tmp_path / f"one.{kind}", focus=first)
    with pytest.raises(Unreachable, match="no page with all the comments"):
        read(stage, tmp_path)


def test_only_the_newest_save_of_the_right_submission_counts(stage, tmp_path):
    kept, deleted = stage.say("Ann", "One"), stage.say("Bob", "Two")
    save_page(stage, tmp_path / "z.json")
    stage.clock.sleep(60)
    stage.delete(deleted)
    save_page(stage, tmp_path / "a.html")
    saved = stage.clock.now()
    stage.clock.sleep(60)
    stage.submit("Another game", "Hello")
    stage.say("Ann", "Elsewhere")
    save_page(stage, tmp_path / "other.json")
    assert read(stage, tmp_path) == ([kept], saved)


def test_the_new_design_is_refused_with_what_to_do():
    with pytest.raises(PageError, match=r"old\.reddit\.com"):
        read_page("<html><body><shreddit-app></shreddit-app></body></html>")
