"""What every adapter promises, tried on every stage in `stages/`.

The tests of one stage share its thread, as flood limits make a real board slow to set up. Each
therefore starts from the thread as it finds it, and leaves it unlocked.
"""

import importlib
import pkgutil
import secrets
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from modbot.clock import ManualClock
from modbot.sites import connect
from modbot.sites.protocol import LoginFailed, Throttled
from parsers.markup import bold_lines, own_text
from tests.sites import stages

PLAYERS = ["Ann", "Zoë Bell", "Cy"]
AWKWARD = "Zoë paid 5 € to 李 & said 1 < 2"
MODULES = [
    importlib.import_module(f"{stages.__name__}.{found.name}")
    for found in pkgutil.iter_modules(stages.__path__)
]
STAGES = {each.__name__.rpartition(".")[2]: each for each in MODULES if hasattr(each, "stage")}


@pytest.fixture(scope="module", params=sorted(STAGES))
def stage(request):
    clock = ManualClock(datetime(2031, 3, 4, 12, 0, 30, tzinfo=UTC))
    with STAGES[request.param].stage(clock, PLAYERS) as built:
        yield built


@pytest.fixture(scope="module")
def site(stage):
    return connect(stage.engine, stage.config, stage.clock)


@pytest.fixture(scope="module")
def accounts(stage, site):
    if site.limits.players_write_first:
        for player in stage.players:
            stage.write_to_host(player, "Count me in, please")
    return [site.find_account(player) for player in stage.players]


@pytest.fixture
def patiently(stage):
    """Make a write, waiting as the outbox would when the site asks for a pause."""

    def write(action, *arguments):
        for _ in range(3):
            try:
                return action(*arguments)
            except Throttled as pause:
                stage.clock.sleep(pause.wait)
        return action(*arguments)

    return write


@pytest.fixture
def cursor(stage, site):
    return site.read_thread(stage.thread).cursor


@pytest.fixture
def inbox(site, accounts):
    return site.read_inbox(None, accounts).cursor


def word():
    return "w" + secrets.token_hex(4)


def texts(items):
    return [own_text(item.html) for item in items]


def holding(token, found):
    return [text for text in found if token in text]


def seen(stage):
    return [text for _, text in stage.posts()]


def test_login_names_the_account(stage, site, patiently):
    assert patiently(site.login).name.casefold() == stage.config.username.casefold()


def test_wrong_credentials_are_refused_and_not_repeated_back(stage):
    wrong = dict.fromkeys(stage.config.secrets, "WRONG234WRONG234")
    stranger = connect(stage.engine, replace(stage.config, secrets=wrong), stage.clock)
    stage.clock.sleep(3)
    with pytest.raises(LoginFailed) as refusal:
        stranger.login()
    assert "WRONG234" not in str(refusal.value)
    stage.clock.sleep(3)
    assert connect(stage.engine, stage.config, stage.clock).login()


def test_accounts_are_found_by_their_whole_name_in_any_case(stage, site, accounts):
    assert [account.name for account in accounts] == stage.players
    assert site.find_account(stage.players[0].upper()).same_as(accounts[0])
    assert site.find_account(stage.players[1][:-1]) is None
    assert site.find_account(word()) is None


def test_a_post_comes_with_its_author_time_and_markup(stage, site, accounts, cursor):
    before = stage.clock.now()
    post_id = stage.say(stage.players[1], AWKWARD, bold="Vote Ann")
    read = site.read_thread(stage.thread, cursor)
    post = read.posts[-1]
    assert post.id == post_id
    assert post.account.same_as(accounts[1])
    assert post.author == stage.players[1]
    assert AWKWARD in own_text(post.html)
    assert list(bold_lines(post.html)) == ["Vote Ann"]
    slack = timedelta(seconds=61 if post.minutes_only else 2)
    assert before - slack <= post.time <= stage.clock.now()
    assert before - timedelta(seconds=5) <= read.site_time <= stage.clock.now()
    assert post_id.removeprefix("t1_") in site.post_url(stage.thread, post_id)


def test_reading_on_skips_nothing_across_pages_and_deletions(stage, site, cursor):
    count = getattr(stage, "page_size", 25) + 2
    ids = [stage.say(stage.players[n % 3], f"Chatter {word()}") for n in range(count)]
    read = site.read_thread(stage.thread, cursor)
    assert [post.id for post in read.posts][-count:] == ids

    gone = [*ids[: count // 2], ids[-1]]
    for post_id in gone:
        stage.delete(post_id)
    later = [stage.say(stage.players[(count + n) % 3], f"Later {word()}") for n in range(3)]
    assert [post.id for post in site.read_thread(stage.thread, read.cursor).posts][-3:] == later

    again = [post.id for post in site.read_thread(stage.thread, cursor).posts]
    kept = [post_id for post_id in ids + later if post_id not in gone]
    assert again[-len(kept) :] == kept
    assert not set(again) & set(gone)


def test_a_cursor_outlives_the_adapter_and_an_old_one_shows_edits(stage, cursor):
    last = stage.posts()[-1][0] if stage.posts() else None
    player = next(name for name in stage.players if name != last)
    post_id = stage.say(player, f"First thoughts {word()}", bold="Vote Ann")
    stage.rewrite(player, post_id, "Second thoughts", bold="Vote Cy")
    stage.clock.sleep(3)
    restarted = connect(stage.engine, stage.config, stage.clock)
    post = restarted.read_thread(stage.thread, cursor).posts[-1]
    assert (post.id, list(bold_lines(post.html))) == (post_id, ["Vote Cy"])


def test_a_reply_lands_once_and_can_be_found_and_edited(stage, site, cursor, patiently):
    reference, other = word(), word()
    assert site.find_post(stage.thread, reference, cursor) is None
    sent = patiently(site.post, stage.thread, f"Count by {AWKWARD}\n\n{reference}")
    [(author, text)] = [each for each in stage.posts() if reference in each[1]]
    assert author == stage.config.username
    assert AWKWARD in text

    stage.say(stage.players[0], f"I saw {reference} and {other}")
    assert site.find_post(stage.thread, reference, cursor).id == sent.id
    assert site.find_post(stage.thread, other, cursor) is None

    corrected = word()
    patiently(site.edit, stage.thread, sent.id, f"Corrected count {corrected}")
    assert len(holding(corrected, seen(stage))) == 1
    assert not holding(AWKWARD, holding(reference, seen(stage)))


def test_replies_in_a_row_all_land_and_editing_one_spares_the_rest(stage, site, cursor, patiently):
    first, second, edited = word(), word(), word()
    sent = patiently(site.post, stage.thread, f"The rules {first}")
    patiently(site.post, stage.thread, f"Day one begins {second}")
    assert site.find_post(stage.thread, first, cursor)
    assert site.find_post(stage.thread, second, cursor)
    patiently(site.edit, stage.thread, sent.id, f"The new rules {edited}")
    everything = " ".join(seen(stage))
    assert [everything.count(token) for token in (first, second, edited)] == [0, 1, 1]


def test_a_lock_can_be_repeated_and_outlasts_replies_and_edits(stage, site, patiently):
    if not site.limits.locking:
        pytest.skip("the site has no locks")
    try:
        for _ in range(2):
            patiently(site.set_locked, stage.thread, True)
            assert stage.is_locked()
        assert site.read_thread(stage.thread).locked in (True, None)
        sent = patiently(site.post, stage.thread, f"Night falls {word()}")
        assert stage.is_locked()
        patiently(site.edit, stage.thread, sent.id, f"Night has fallen {word()}")
        assert stage.is_locked()
    finally:
        patiently(site.set_locked, stage.thread, False)
    assert not stage.is_locked()
    patiently(site.set_locked, stage.thread, False)
    assert not stage.is_locked()


def test_a_message_reaches_only_its_recipient_and_can_be_found(stage, site, accounts, patiently):
    reference = word()
    assert site.find_message([accounts[1]], reference) is None
    patiently(site.message, [accounts[1]], "Your role", f"You are {AWKWARD}\n\n{reference}")
    assert site.find_message([accounts[1]], reference)
    got = [holding(reference, stage.mail(player)) for player in stage.players]
    assert [len(each) for each in got] == [0, 1, 0]
    assert AWKWARD in got[1][0]
    assert site.find_message([accounts[1]], reference), "lost once the player had read it"
    assert not holding(reference, seen(stage))


def test_a_message_to_several_reaches_each_once(stage, site, accounts, patiently):
    if site.limits.recipients < 2:
        pytest.skip("the site takes one recipient")
    reference = word()
    patiently(site.message, accounts[1:], "Your team", f"Meet your partner\n\n{reference}")
    assert [len(holding(reference, stage.mail(player))) for player in stage.players] == [0, 1, 1]
    assert site.find_message(accounts[1:], reference)


def test_letters_come_in_order_and_only_from_those_asked_for(stage, site, accounts, inbox):
    before = stage.clock.now()
    first, private, second = f"cop Cy {word()}", f"Lunch? {word()}", f"{AWKWARD} {word()}"
    for player, text in zip((0, 2, 1), (first, private, second), strict=True):
        stage.write_to_host(stage.players[player], text)
        stage.clock.sleep(1)
    read = site.read_inbox(inbox, accounts[:2])
    letters = [letter for letter in read.letters if letter.time > before - timedelta(seconds=61)]
    assert texts(letters)[-2:] == [first, second]
    assert not holding(private, texts(read.letters))
    assert letters[-2].sender.same_as(accounts[0])
    assert letters[-1].sender.same_as(accounts[1])
    assert letters[-1].time <= stage.clock.now()
    assert before - timedelta(seconds=5) <= read.site_time <= stage.clock.now()

    repeats = site.read_inbox(read.cursor, accounts[:2]).letters
    assert {letter.id for letter in repeats} <= {letter.id for letter in read.letters}
    opened = site.read_inbox(inbox, accounts[:2]).letters
    assert texts(opened)[-2:] == [first, second], "letters were lost by being marked as read"


def test_letters_from_anyone_can_be_asked_for(stage, site, inbox):
    stage.write_to_host(stage.players[0], text := f"in {word()}")
    assert text in texts(site.read_inbox(inbox, None).letters)


def test_without_a_cursor_old_mail_is_passed_over(stage, site, accounts):
    stage.write_to_host(stage.players[2], f"From the last game {word()}")
    assert list(site.read_inbox(None, accounts).letters) == []


def test_discarding_letters_spares_the_others(stage, site, accounts, inbox, patiently):
    old, new = f"kill Ann {word()}", f"kill Cy {word()}"
    stage.write_to_host(stage.players[0], old)
    read = site.read_inbox(inbox, accounts)
    stage.write_to_host(stage.players[1], new)
    for _ in range(2):
        patiently(site.discard, [letter.id for letter in read.letters])
    assert new in texts(site.read_inbox(read.cursor, accounts).letters)
    if site.limits.inbox_fills:
        assert old not in texts(site.read_inbox(inbox, accounts).letters)


def test_a_lapsed_session_is_renewed_unnoticed(stage, site, accounts, cursor, inbox, patiently):
    order, reference = f"block Cy {word()}", word()
    stage.write_to_host(stage.players[0], order)
    stage.drop_sessions()
    assert order in texts(patiently(site.read_inbox, inbox, accounts).letters)
    stage.drop_sessions()
    patiently(site.post, stage.thread, f"Still here {reference}")
    stage.drop_sessions()
    read = patiently(site.read_thread, stage.thread, cursor)
    assert len(holding(reference, texts(read.posts))) == 1
