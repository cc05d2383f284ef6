from dataclasses import replace
from datetime import UTC, datetime

import pytest

from modbot.clock import ManualClock
from modbot.sites.discourse import connect
from modbot.sites.protocol import Doubtful, Held, LoginFailed, Refused, Throttled, Unreachable
from modbot.sites.public import PublicThread
from parsers.errors import InputError
from parsers.markup import bold_lines
from parsers.posts import Account
from tests.sites.stages import discourse
from tests.sites.stages.wire import Answer, Quota

SEED = "JBSW Y3DP EHPK 3PXP"


@pytest.fixture
def stage():
    clock = ManualClock(datetime(2031, 3, 4, 12, tzinfo=UTC))
    with discourse.stage(clock, ["Ann", "Bob"]) as built:
        yield built


@pytest.fixture
def site(stage):
    return connect(stage.config, stage.clock)


def with_secrets(stage, **secrets):
    return connect(replace(stage.config, secrets=secrets), stage.clock)


def test_a_long_read_sits_out_the_request_limit_and_keeps_its_starting_time(stage):
    stage.requests = Quota(stage.clock, 10, 60)
    said = [stage.say("Ann", f"Chatter {number}") for number in range(450)]
    began = stage.clock.now()
    read = with_secrets(stage, api_key=discourse.KEY).read_thread(stage.thread)
    assert [post.id for post in read.posts][1:] == said
    assert read.site_time == began < stage.clock.now()


def test_an_idle_poll_takes_one_request(stage, site):
    for _ in range(50):
        stage.say("Ann", "Chatter")
    cursor = site.read_thread(stage.thread).cursor
    stage.wire.calls.clear()
    assert not site.read_thread(stage.thread, cursor).posts
    assert len(stage.wire.calls) == 1


def test_a_silent_edit_shows_in_the_text_and_a_later_one_is_marked(stage, site):
    post = stage.say("Ann", "Hm", bold="Vote Bob")
    for wait, marked in ((100, False), (300, True)):
        stage.clock.sleep(wait)
        stage.rewrite("Ann", post, "Hm", bold=f"Vote {wait}")
        seen = site.read_thread(stage.thread).posts[-1]
        assert (list(bold_lines(seen.html)), seen.edited) == ([f"Vote {wait}"], marked)


def test_notices_whispers_and_flagged_posts_are_not_read(stage, site):
    cursor = site.read_thread(stage.thread).cursor
    stage.add(stage.game, "Ann", "**Vote Bob**", post_type=4)
    stage.add(stage.game, "Ann", "**Vote Bob**").update(hidden=True)
    for _ in range(2):
        site.set_locked(stage.thread, True)
    read = site.read_thread(stage.thread, cursor)
    assert (read.posts, read.locked) == ([], True)
    assert [post["post_type"] for post in stage.game.posts].count(3) == 1


def test_a_short_post_and_one_with_many_mentions_are_made_to_fit(stage, site):
    site.post(stage.thread, "Dawn.")
    stage.clock.sleep(6)
    site.post(stage.thread, " ".join(f"@player{number}" for number in range(13)))
    short, prod = (text for _, text in stage.posts()[1:])
    assert short.startswith("Dawn.")
    assert prod.endswith("@player9 player10 player11 player12")


def test_a_repeated_text_is_taken_for_one_that_has_landed(stage, site):
    site.post(stage.thread, "Ann has been lynched. k7q2")
    with pytest.raises(Doubtful):
        site.post(stage.thread, "Ann has been lynched. k7q2")


def test_the_pause_between_posts_is_handed_on(stage, site):
    site.post(stage.thread, "The first of two posts")
    with pytest.raises(Throttled) as pause:
        site.post(stage.thread, "The second of two posts")
    assert pause.value.wait == site.limits.spacing == 6


def test_a_daily_cap_is_explained_and_stops_nothing_else(stage, site):
    stage.new_pms = Quota(stage.clock, 1, discourse.DAY)
    site.message([Account("Ann")], "Your role", "You are the Cop")
    stage.clock.sleep(20)
    with pytest.raises(Refused, match="daily cap"):
        site.message([Account("Bob")], "Your role", "You are the Goon")
    site.message([Account("Ann")], "Night 1", "Bob is guilty")
    assert len(stage.mail("Ann")) == 2


@pytest.mark.parametrize(
    "change", [{"closed": True}, {"groups": ["players"]}, {"members": ["Lantern"]}]
)
def test_a_private_topic_that_no_longer_serves_is_replaced(stage, site, change):
    first = site.message([Account("Ann")], "Your role", "You are the Cop").conversation
    vars(stage.topics[int(first)]).update(change)
    stage.clock.sleep(20)
    assert site.message([Account("Ann")], "Night 1", "Bob is guilty").conversation != first


def test_a_queued_post_is_held_and_not_taken_for_lost(stage, site):
    stage.queueing = True
    with pytest.raises(Held):
        site.post(stage.thread, "Day 1 begins now. k7q2")
    with pytest.raises(Held):
        site.find_post(stage.thread, "k7q2", None)


@pytest.mark.parametrize(
    ("level", "staff", "edits"), [(1, False, 30), (4, False, 90), (1, True, None)]
)
def test_the_edits_allowed_follow_the_accounts_rank(stage, site, level, staff, edits):
    stage.trust_level, stage.staff = level, staff
    site.login()
    assert site.limits.edits_per_day == edits


def test_without_the_right_to_close_the_host_is_told_what_to_ask_for(stage, site):
    stage.trust_level = 2
    with pytest.raises(Refused, match="trust level 4"):
        site.set_locked(stage.thread, True)
    assert stage.wire.count("POST", "session.json") == 1


def test_two_step_codes_are_given_and_never_reused(stage, site):
    stage.totp_secret = SEED
    with pytest.raises(LoginFailed, match="totp_secret"):
        site.login()
    site = with_secrets(stage, password=discourse.PASSWORD, totp_secret=SEED.lower())
    site.login()
    stage.drop_sessions()
    assert site.post(stage.thread, "Logged in twice over").id


def test_a_wrong_password_is_not_sent_again_by_itself(stage):
    site = with_secrets(stage, password="wrong")
    for _ in range(3):
        with pytest.raises(LoginFailed, match="Incorrect"):
            site.read_thread(stage.thread)
    assert stage.wire.count("POST", "session.json") == 1


def test_a_site_without_password_logins_says_to_get_a_key(stage, site):
    stage.wire.fail("POST", "session.json", discourse.forbidden())
    with pytest.raises(LoginFailed, match="API key"):
        site.login()


def test_a_mangled_key_is_not_repeated_back(stage):
    with pytest.raises(InputError) as refusal:
        with_secrets(stage, api_key="0a1b\n2c3d")
    assert "0a1b" not in str(refusal.value)


@pytest.mark.parametrize("fault", [Answer("<html>Down</html>"), Answer({"id": 1}), Answer("", 502)])
def test_a_strange_answer_fails_a_read_and_leaves_a_write_in_doubt(stage, site, fault):
    stage.wire.fail("GET", "/t/", fault)
    with pytest.raises(Unreachable):
        site.read_thread(stage.thread)
    stage.wire.fail("POST", "posts.json", Answer([]) if fault.body == {"id": 1} else fault)
    with pytest.raises(Doubtful):
        site.post(stage.thread, "Day 1 begins now, everyone")


@pytest.mark.parametrize("path", ["t/{}", "t/{}/7", "t/2031-mafia/{}?u=ann", "t/mafia/{}/last"])
def test_a_topic_is_known_by_any_of_its_addresses(stage, site, path):
    assert site.read_thread(discourse.ROOT + path.format(stage.game.id)).posts


def test_an_address_on_another_site_or_of_no_topic_is_refused(stage, site):
    for address in (
        f"https://elsewhere.test/t/mafia/{stage.game.id}",
        discourse.ROOT + "c/games/5",
    ):
        with pytest.raises(Refused):
            site.post(address, "Day 1 begins now, everyone")
    assert not stage.wire.calls


def test_a_topic_too_long_to_list_its_posts_is_read_whole(stage, site):
    stage.mega = 50
    said = [stage.say("Ann", f"Chatter {number}") for number in range(70)]
    guest = PublicThread(stage.thread, stage.clock, engine="discourse")
    for read in (site.read_thread(stage.thread), guest.read()):
        assert [post.id for post in read.posts][1:] == said


def test_a_full_topic_is_followed_into_its_next_part(stage, site):
    cursor, first = site.read_thread(stage.thread).cursor, stage.game
    said = [stage.say("Ann", "The last word here")]
    stage.fill(first)
    said.append(stage.say("Ann", "The first word there"))
    for reader in (site, site, connect(stage.config, stage.clock)):
        read = reader.read_thread(stage.thread, cursor)
        assert [post.id for post in read.posts if post.author == "Ann"] == said
        assert not read.locked
    sent = site.post(stage.thread, "A tally for the new part, k7q2")
    site.set_locked(stage.thread, True)
    assert stage.all_posts[int(sent.id)]["topic_id"] == stage.game.id != first.id
    assert stage.is_locked()
    assert site.find_post(stage.thread, "k7q2", cursor) == sent


def test_a_players_link_in_a_closed_topic_is_not_followed(stage, site):
    other = stage.start("Ann", "Elsewhere", "Come over here instead.", None)
    stage.say("Ann", f"Go on at [Part 2]({discourse.ROOT}t/elsewhere/{other.id}).")
    site.set_locked(stage.thread, True)
    assert site.read_thread(stage.thread).locked
