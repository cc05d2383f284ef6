from datetime import UTC, datetime

import pytest

from modbot.clock import ManualClock
from modbot.sites import connect
from modbot.sites.protocol import Doubtful, Refused
from parsers.posts import Account
from tests.sites.stages import smf
from tests.sites.stages.wire import Answer


@pytest.fixture
def stage():
    clock = ManualClock(datetime(2031, 3, 4, 12, tzinfo=UTC))
    with smf.stage(clock, ["Ann", "O'Hara"]) as built:
        yield built


@pytest.fixture
def site(stage):
    return connect("smf", stage.config, stage.clock)


def test_a_name_with_an_apostrophe_gets_its_mail(stage, site):
    site.message([Account("o'hara")], "Role", "Doctor")
    assert stage.mail("O'Hara") == ["Doctor"]


@pytest.mark.parametrize("view", [1, 2])
def test_no_order_hides_in_another_view_of_the_inbox(stage, site, view):
    stage.view = view
    for number in range(20):
        stage.write_to_host("Ann", str(number))
    letters = site.read_inbox("[0]", [Account("Ann")]).letters
    assert [int(letter.html) for letter in letters] == list(range(20))


def test_a_full_last_page_is_no_obstacle(stage, site):
    for _ in range(smf.PAGE - 2):
        stage.say("Ann", "Chatter")
    assert site.post(stage.thread, "The count").id == str(smf.PAGE)
    alone = stage.say("Ann", "Alone on a page")
    cursor = site.read_thread(stage.thread).cursor
    stage.delete(alone)
    assert site.read_thread(stage.thread, cursor).posts[-1].id == str(smf.PAGE)


def test_a_post_whose_id_cannot_be_read_is_doubtful_not_failed(stage, site):
    stage.wire.fail("GET", "topic=1.msg", Answer("", 502))
    with pytest.raises(Doubtful):
        site.post(stage.thread, "The count r3f")
    assert site.find_post(stage.thread, "r3f", None).id == "2"


def test_a_lock_that_would_shut_the_bot_out_is_taken_back(stage, site):
    stage.host.moderator = False
    with pytest.raises(Refused, match="stays open"):
        site.set_locked(stage.thread, True)
    assert not stage.is_locked()


def test_a_login_too_soon_after_another_is_waited_out(stage, site):
    stage.inside = False
    stage.wire.fail("POST", "login2", stage.fatal("Please wait about 2 seconds."))
    assert site.login().name == stage.config.username


def test_mail_to_a_deleted_account_is_refused(site):
    with pytest.raises(Refused, match="no longer has"):
        site.message([Account("Gone", "999")], "Role", "Doctor")


def test_a_captcha_on_the_message_form_is_reported(stage, site):
    site.login()
    form = stage.editor("action=pm;sa=send2", '<input name="pm_vv[code]">')
    stage.wire.fail("GET", "sa=send", Answer(form))
    with pytest.raises(Refused, match="CAPTCHA"):
        site.message([Account("Ann", "3")], "Role", "Doctor")
    assert stage.wire.count("POST", "send2") == 0
