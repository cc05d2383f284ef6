import logging
import time
from dataclasses import replace
from datetime import UTC, datetime

import pytest
import requests

from modbot.clock import ManualClock
from modbot.sites.protocol import (
    Challenged,
    Doubtful,
    Held,
    LoginFailed,
    Refused,
    Throttled,
    Unreachable,
)
from modbot.sites.reddit import connect
from parsers.errors import InputError
from parsers.markup import own_text
from parsers.posts import Account
from tests.sites.stages import reddit
from tests.sites.stages.wire import Answer, Quota

ANN, BOB = Account("Ann"), Account("Bob")


@pytest.fixture
def stage(monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda _: pytest.fail("slept behind the clock's back"))
    with reddit.stage(ManualClock(datetime(2031, 3, 4, 12, tzinfo=UTC)), ["Ann", "Bob"]) as built:
        yield built


@pytest.fixture
def site(stage):
    return connect(stage.config, stage.clock)


def ids(read):
    return [post.id for post in read.posts]


def settled(stage, site):
    """A recent cursor, in a subreddit whose list of comments reaches back past it."""
    stage.say("Ann", "Old news")
    stage.clock.sleep(3600)
    return site.read_thread(stage.thread).cursor


def test_a_tree_is_read_whole_and_by_time_however_big_and_deep(stage, site):
    said = [stage.say("Ann", "The root of a long quarrel")]
    for _ in range(34):
        said.append(stage.say("Bob", "No, you", parent=said[-1]))
    for number in range(1400):
        stage.clock.sleep(number % 2)
        said.append(
            stage.say("Ann", "Chatter", parent=said[number * 7 % len(said)] if number % 3 else None)
        )
    assert ids(site.read_thread(stage.thread)) == said
    assert len(stage.wire.calls) < 120


def test_an_ordinary_poll_takes_two_requests_and_sees_replies_under_old_comments(stage, site):
    cursor = settled(stage, site)
    reply = stage.say("Bob", "Late", bold="Vote Ann", parent=next(iter(stage.comments))[3:])
    stage.wire.calls.clear()
    assert ids(site.read_thread(stage.thread, cursor)) == [reply]
    assert len(stage.wire.calls) == 2


def test_more_new_comments_than_a_listing_holds_are_all_read(stage, site):
    cursor = settled(stage, site)
    said = [stage.say("Ann", "Quick") for _ in range(1050)]
    assert ids(site.read_thread(stage.thread, cursor)) == said


def test_a_comment_that_one_list_lacks_is_neither_missed_nor_taken_for_deleted(stage, site):
    cursor = settled(stage, site)
    slow, flickering, unlisted = (stage.say("Ann", "Vote") for _ in range(3))
    stage.unthreaded.add(slow)
    stage.unlisted.add(unlisted)
    site.read_thread(stage.thread, cursor)
    stage.unlisted.add(flickering)
    stage.unthreaded.add(flickering)
    stage.clock.sleep(3600)
    assert ids(site.read_thread(stage.thread, cursor)) == [slow, flickering, unlisted]


@pytest.mark.parametrize("moderator", [True, False])
def test_removed_and_deleted_comments_go_but_their_replies_stay(stage, site, moderator):
    stage.moderator = moderator
    removed, deleted = stage.say("Ann", "Rude"), stage.say("Ann", "Regretted")
    replies = [stage.say("Bob", "Quite", parent=each) for each in (removed, deleted)]
    stage.remove(removed)
    stage.delete(deleted)
    assert ids(site.read_thread(stage.thread)) == replies


def test_an_edit_shows_its_time_once_reddit_marks_it(stage, site):
    post = stage.say("Ann", "Hm", bold="Vote Bob")
    stage.clock.sleep(200)
    stage.rewrite("Ann", post, "Hm", bold="Unvote")
    assert site.read_thread(stage.thread).posts[0].edit_time == stage.clock.now()


@pytest.mark.parametrize(
    "fault",
    [
        Answer("", 503),
        Answer("", 408),
        Answer("<html>Sorry</html>"),
        Answer(reddit.done(things=[])),
        Answer({"json": {"errors": [], "data": {"things": [{}]}}}),
        requests.ReadTimeout(),
        requests.ConnectionError(),
    ],
)
def test_a_comment_whose_answer_is_lost_is_sent_once_and_then_found(stage, site, fault):
    stage.wire.fail("POST", "/api/comment", fault, landed=True)
    with pytest.raises(Doubtful):
        site.post(stage.thread, "Ann is lynched. k7q2")
    assert stage.wire.count("POST", "/api/comment") == 1
    assert [site.find_post(stage.thread, "k7q2", None).id] == ids(site.read_thread(stage.thread))


@pytest.mark.parametrize("fault", [Answer("", 502), Answer("<html>"), Answer({"data": 4})])
def test_a_failed_read_is_an_error_and_not_an_empty_thread(stage, site, fault):
    stage.wire.fail("GET", "/r/lamproom/comments", fault)
    with pytest.raises(Unreachable):
        site.read_thread(stage.thread)


@pytest.mark.parametrize("seconds", [3, 90, 840])
def test_a_ratelimit_is_handed_on_with_its_wait(stage, site, seconds):
    stage.comment_quota = Quota(stage.clock, 1, seconds)
    site.post(stage.thread, "One")
    with pytest.raises(Throttled) as pause:
        site.post(stage.thread, "Two")
    assert pause.value.wait == seconds + 1
    assert stage.wire.count("POST", "/api/comment") == 2


@pytest.mark.parametrize("used", [999, 1000])
def test_a_spent_quota_stops_requests_until_it_resets(stage, site, used):
    site.login()
    stage.used = used
    with pytest.raises(Throttled) as pause:
        site.read_thread(stage.thread)
    with pytest.raises(Throttled):
        site.post(stage.thread, "Too soon")
    assert stage.used == used + 1
    stage.clock.sleep(pause.value.wait)
    assert site.post(stage.thread, "In time").id


def test_only_three_users_are_mentioned_so_that_those_are_notified(stage, site):
    sent = site.post(stage.thread, "Prods: u/Ann, /u/Bob, u/Ann, u/Cy, u/Dee and u/Eve")
    assert stage.notified_by(sent.id) == {"Ann", "Bob", "Cy"}
    assert stage.posts()[-1][1].endswith("u/Cy, Dee and Eve")


def test_a_comment_of_the_declared_length_fits_and_a_longer_one_is_refused(stage, site):
    stage.write_to_host("Ann", "In")
    site.post(stage.thread, "x" * site.limits.post_length)
    site.message([ANN], "Your role", "x" * site.limits.message_length)
    with pytest.raises(Refused, match="too long"):
        site.post(stage.thread, "x" * 10_001)


def test_a_filtered_comment_is_reported_as_held(stage, site):
    stage.filtering = True
    with pytest.raises(Held):
        site.post(stage.thread, "Day 1 k7q2")
    with pytest.raises(Held):
        site.find_post(stage.thread, "k7q2", None)


def test_a_phase_gets_its_own_submission_with_a_pinned_tally(stage, site):
    stage.say("Ann", "Yesterday")
    day = site.open_thread(stage.thread, "Day 2", "Bob is dead. k7q2")
    assert site.find_post(stage.thread, "k7q2", None) == day
    vote = stage.say("Ann", "Today")
    tally = site.post(day.url, "No votes")
    for _ in range(2):
        site.pin(day.url, tally.id)
    site.edit(day.url, tally.id, "One vote")
    site.edit(day.url, day.id, "Bob is quite dead.")
    assert ids(site.read_thread(day.url)) == [vote, tally.id]
    assert [c["body"] for c in stage.comments.values() if c["stickied"]] == ["One vote"]
    assert ("Lantern_Bot", "Bob is quite dead.") in stage.posts()


def test_without_moderator_rights_the_host_is_told_what_to_ask_for(stage, site):
    stage.moderator = False
    with pytest.raises(Refused, match="must be a moderator"):
        site.set_locked(stage.thread, True)
    with pytest.raises(Refused, match="must be a moderator"):
        site.pin(stage.thread, site.post(stage.thread, "Tally").id)


def test_nobody_is_messaged_before_writing_to_the_bot(stage, site):
    with pytest.raises(Refused, match="u/Ann has not written"):
        site.message([ANN], "Your role", "Cop")
    stage.write_to_host("Ann", "in")
    connect(stage.config, stage.clock).message([ANN], "Your *role*", "Cop")
    assert stage.mail("Ann") == ["Your *role*\nCop"]


def test_a_player_who_blocks_the_bot_holds_up_nobody_else(stage, site):
    for name in stage.players:
        stage.write_to_host(name, "in")
    stage.blocking.add("Ann")
    with pytest.raises(Refused, match="chat settings"):
        site.message([ANN], "", "Cop")
    site.message([BOB], "", "Goon")
    assert (stage.mail("Ann"), stage.mail("Bob")) == ([], ["Goon"])


def test_the_inbox_gives_each_order_once_even_one_that_shows_up_late(stage, site):
    cursor = site.read_inbox(None, []).cursor
    stage.write_to_host("Ann", "cop Bob")
    delayed = stage.messages.pop()
    stage.clock.sleep(30)
    stage.write_to_host("Bob", "kill Ann")
    site.message([BOB], "", "Noted")
    stage.chat("Bob", reddit.HOST, "Modmail").update(subreddit="lamproom")
    stage.chat("Bob", reddit.HOST, "A notice").update(author=None)
    heard = []
    for _ in range(3):
        read = site.read_inbox(cursor, None)
        cursor, heard = read.cursor, [*heard, *read.letters]
        stage.messages += [delayed] * (delayed not in stage.messages)
        stage.clock.sleep(60)
    assert [own_text(letter.html) for letter in heard] == ["kill Ann", "cop Bob"]


def test_orders_beyond_the_first_page_are_read_after_downtime(stage, site):
    cursor = site.read_inbox(None, [ANN]).cursor
    stage.write_to_host("Ann", "cop Bob")
    for number in range(130):
        stage.clock.sleep(60)
        stage.write_to_host(f"Stranger{number}", "Hello")
    assert [own_text(each.html) for each in site.read_inbox(cursor, [ANN]).letters] == ["cop Bob"]


def test_a_refused_app_is_told_that_the_api_is_closing_and_does_not_keep_trying(stage, site):
    stage.app_allowed = False
    for attempt in (site.login, lambda: site.read_thread(stage.thread)):
        with pytest.raises(LoginFailed, match="closing its API"):
            attempt()
    assert len(stage.wire.calls) == 1
    stage.app_allowed = True
    assert site.login().name == reddit.HOST


def test_a_refresh_token_stands_in_for_the_password(stage):
    def logging_in(**secrets):
        changed = replace(stage.config, secrets=reddit.SECRETS | secrets)
        return connect(changed, stage.clock).login()

    assert logging_in(password="", refresh_token="lasting-token").name == reddit.HOST
    with pytest.raises(LoginFailed, match="refresh_token"):
        logging_in(refresh_token="withdrawn")
    with pytest.raises(LoginFailed, match="username and password"):
        logging_in(password="wrong")
    with pytest.raises(InputError, match="client_id"):
        logging_in(client_id="")


def test_neither_secrets_nor_messages_reach_the_log(stage, site, caplog):
    stage.write_to_host("Ann", "in")
    with caplog.at_level(logging.DEBUG):
        site.message([ANN], "Your role", "Godfather")
    assert stage.mail("Ann")
    assert not any(word in caplog.text for word in ("Godfather", *reddit.SECRETS.values()))


@pytest.mark.parametrize(
    "address",
    ["https://redd.it/ab12", "https://old.reddit.com/r/x/comments/ab12/title/c9/?context=3"],
)
def test_a_submission_is_known_by_any_of_its_addresses(site, address):
    assert site.post_url(address, "c9") == "https://www.reddit.com/comments/ab12/_/c9/"


def test_a_share_link_is_refused_with_the_fix(site):
    with pytest.raises(Refused, match="/comments/"):
        site.post_url("https://www.reddit.com/r/x/s/AbCdEf", "c9")


def test_a_messages_lines_stay_apart(stage, site):
    cursor = site.read_inbox(None, None).cursor
    stage.write_to_host("Ann", "investigate **Bob**\nready")
    [letter] = site.read_inbox(cursor, None).letters
    assert own_text(letter.html) == "investigate Bob\nready"


@pytest.mark.parametrize(("method", "path"), [("POST", "access_token"), ("GET", "/api/v1/me")])
def test_a_block_page_is_no_wrong_login(stage, site, method, path):
    stage.wire.fail(method, path, Answer("<html>You've been blocked by network security.", 403))
    with pytest.raises(Challenged):
        site.login()
    assert site.read_thread(stage.thread).posts == []


def test_null_in_place_of_errors_is_a_success(stage, site):
    stage.wire.fail("POST", "/api/lock", Answer({"json": {"errors": None}}), landed=True)
    site.set_locked(stage.thread, True)
    assert stage.is_locked()
