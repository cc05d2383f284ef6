from dataclasses import replace
from datetime import UTC, datetime

import pytest
import requests

from modbot.clock import ManualClock
from modbot.sites.protocol import Doubtful, Held, LoginFailed, Refused, Throttled, Unreachable
from modbot.sites.xenforo import connect
from tests.sites.stages import xenforo, xenforo_api
from tests.sites.stages.wire import Answer
from tests.sites.stages.xenforo_board import ROOT

SEED = "JBSWY3DPEHPK3PXP"
with_forms = pytest.mark.parametrize("stage", [xenforo], ids=["forms"], indirect=True)
with_key = pytest.mark.parametrize("stage", [xenforo_api], ids=["key"], indirect=True)


@pytest.fixture(params=[xenforo, xenforo_api], ids=["forms", "key"])
def stage(request):
    clock = ManualClock(datetime(2031, 3, 4, 12, tzinfo=UTC))
    with request.param.stage(clock, ["Ann", "Zoë"]) as built:
        yield built


@pytest.fixture
def site(stage):
    return connect(stage.config, stage.clock)


def with_secrets(stage, **secrets):
    return connect(replace(stage.config, secrets={**stage.config.secrets, **secrets}), stage.clock)


def test_a_name_that_the_database_merely_collates_alike_is_not_found(site):
    assert site.find_account("ZOË").name == "Zoë"
    assert site.find_account("Zoe") is None


def test_an_idle_poll_takes_one_request(stage, site):
    for _ in range(50):
        stage.say("Ann", "Chatter")
    cursor = site.read_thread(stage.thread).cursor
    stage.wire.calls.clear()
    assert site.read_thread(stage.thread, cursor).cursor == cursor
    assert len(stage.wire.calls) == 1


def test_a_deletion_in_the_middle_of_a_read_hides_no_post(stage, site):
    said = [stage.say("Ann", "Chatter") for _ in range(70)]
    site.login()

    def deleting(call):
        if call.url.endswith(("page=2", "page-2")) and len(said) == 70:
            stage.delete(said.pop(0))
        return stage.handle(call)

    stage.wire.handle = deleting
    assert [post.id for post in site.read_thread(stage.thread).posts][-69:] == said


def test_the_flood_limit_is_handed_on(stage, site):
    site.post(stage.thread, "One")
    with pytest.raises(Throttled) as pause:
        site.post(stage.thread, "Two")
    assert pause.value.wait == site.limits.spacing


@pytest.mark.parametrize("moderator", [True, False])
def test_a_post_that_awaits_approval_is_held_and_not_read(stage, site, moderator):
    stage.queueing, stage.moderator = True, moderator
    with pytest.raises(Held):
        site.post(stage.thread, "Day 1")
    assert len(site.read_thread(stage.thread).posts) == 1


def test_a_post_whose_answer_is_lost_is_sent_once_and_then_found(stage, site):
    site.login()
    stage.wire.fail("POST", "", requests.ReadTimeout(), landed=True)
    with pytest.raises(Doubtful):
        site.post(stage.thread, "Ann is lynched. k7q2")
    assert site.find_post(stage.thread, "k7q2", None).id == str(stage.replies[-1].id)
    assert len(stage.replies) == 2


def test_a_lock_whose_answer_is_lost_is_not_undone_by_the_retry(stage, site):
    site.login()
    stage.wire.fail("POST", "", Answer("", 504), landed=True)
    with pytest.raises(Doubtful):
        site.set_locked(stage.thread, True)
    site.set_locked(stage.thread, True)
    assert stage.is_locked()


def test_without_the_right_to_lock_the_host_is_told_what_to_ask_for(stage, site):
    stage.moderator = False
    with pytest.raises(Refused, match="Lock / unlock threads"):
        site.set_locked(stage.thread, True)


def test_players_cannot_invite_others_to_the_bots_conversations(stage, site):
    site.message([site.find_account("Ann")], "Your role", "Cop")
    assert [each.open_invite for each in stage.conversations.values()] == [False]


def test_a_boards_own_limits_come_from_the_game_file(stage):
    options = {"flood_seconds": "0", "post_length": "5000"}
    limits = connect(replace(stage.config, options=options), stage.clock).limits
    assert (limits.spacing, limits.post_length) == (0, 5000)


@pytest.mark.parametrize("path", ["index.php?threads/mafia.77/page-3", "threads/77", "t/5-v-2.77/"])
def test_a_thread_is_known_by_any_of_its_addresses(stage, path):
    site = connect(replace(stage.config, url=ROOT + path), stage.clock)
    assert site.read_thread(ROOT + path).posts


def test_a_forums_address_is_not_taken_for_a_threads(site):
    with pytest.raises(Refused, match="not the address of a thread"):
        site.post(ROOT + "forums/games.77/", "Day 1")


@with_forms
def test_two_step_codes_are_given_and_never_reused(stage, site):
    stage.totp_secret = SEED
    with pytest.raises(LoginFailed, match="totp_secret"):
        site.login()
    with pytest.raises(LoginFailed, match="could not be confirmed"):
        with_secrets(stage, totp_secret="A" * 16).login()
    site = with_secrets(stage, totp_secret=SEED)
    site.login()
    stage.drop_sessions()
    assert site.post(stage.thread, "Logged in twice over").id


@with_forms
def test_a_captcha_is_reported_and_no_password_is_sent(stage, site):
    stage.captcha = True
    with pytest.raises(LoginFailed, match="CAPTCHA"):
        site.login()
    assert stage.wire.count("POST", "") == 0


@with_forms
def test_a_theme_that_hides_a_part_is_an_error_until_the_selector_is_overridden(stage, site):
    cursor = site.read_inbox(None, None).cursor
    stage.write_to_host("Ann", "cop Zoë")

    def themed(call):
        answer = stage.handle(call)
        answer.body = answer.body.replace("message-name", "poster")
        return answer

    stage.wire.handle = themed
    with pytest.raises(Unreachable, match="letter_sender"):
        site.read_inbox(cursor, None)
    config = replace(stage.config, selectors={"letter_sender": ".poster a"})
    [letter] = connect(config, stage.clock).read_inbox(cursor, None).letters
    assert letter.sender.name == "Ann"


@with_forms
def test_a_lock_that_the_theme_does_not_show_is_not_left_flipping(stage, site):
    def themed(call):
        answer = stage.handle(call)
        answer.body = answer.body.replace("blockStatus-message--locked", "padlock")
        return answer

    stage.wire.handle = themed
    with pytest.raises(Refused, match='"locked"'):
        site.set_locked(stage.thread, True)
    assert not stage.is_locked()
    connect(replace(stage.config, selectors={"locked": ".padlock"}), stage.clock).set_locked(
        stage.thread, True
    )
    assert stage.is_locked()


@with_key
def test_another_accounts_key_posts_nothing(stage):
    site = connect(replace(stage.config, username="Ann"), stage.clock)
    with pytest.raises(LoginFailed, match="not Ann's"):
        site.post(stage.thread, "Day 1")
    assert len(stage.replies) == 1


@with_key
def test_a_key_without_a_scope_says_which_are_needed(stage, site):
    stage.wire.fail("GET", "conversations", xenforo_api.error("No.", "missing_scope", 403))
    with pytest.raises(Refused, match="conversation:read"):
        site.read_inbox(None, [])


@with_key
def test_without_the_right_to_edit_the_thread_that_right_is_named(stage, site):
    stage.wire.fail("POST", "threads/", xenforo_api.error("No.", "do_not_have_permission", 403))
    with pytest.raises(Refused, match="Manage any thread"):
        site.set_locked(stage.thread, True)
