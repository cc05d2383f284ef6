from datetime import UTC, datetime

import pytest
import requests
from hypothesis import given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from modbot.clock import ManualClock
from modbot.sites.discord import connect
from modbot.sites.discord.markdown import to_html
from modbot.sites.protocol import Doubtful, LoginFailed, Refused, Throttled
from parsers.markup import bold_lines, own_text
from parsers.posts import Account
from tests.sites.stages import discord_server as fake
from tests.sites.stages.wire import Answer, Quota


@pytest.fixture
def server():
    with fake.server(ManualClock(datetime(2031, 3, 4, 12, tzinfo=UTC))) as built:
        yield built


@pytest.fixture
def discord(server):
    return connect(server.token, server.clock, server.url)


@pytest.fixture
def den(server):
    return server.channel("den")


@pytest.fixture
def ann(server, discord, den):
    discord.admit(den, user := server.join("ann"))
    return user


def test_a_channel_is_read_on_in_order_without_bots_or_notices(server, discord, den, ann):
    server.say(den, ann, "From the last game")
    cursor = discord.read(den, None).cursor
    for number in range(230):
        server.say(den, ann, f"Plot {number}")
    server.say(den, ann, "", kind=6)
    discord.post(den, "Noted", "k7q2")
    read = discord.read(f"https://discord.com/channels/{fake.GUILD}/{den}", cursor)
    assert [letter.html for letter in read.letters] == [f"Plot {n}" for n in range(230)]
    assert {(each.sender, each.time) for each in read.letters} == {
        (Account("ann", ann), read.site_time)
    }
    assert not discord.read(den, read.cursor).letters


def test_a_mention_reads_as_the_users_name(server, discord, den, ann):
    server.say(den, ann, f"**kill <@{server.join('bob')}>**")
    assert list(bold_lines(discord.read(den, "0").letters[0].html)) == ["kill @bob"]


def test_a_repeated_post_lands_once_and_pings_nobody(server, discord, den):
    server.wire.fail("POST", "messages", requests.ReadTimeout(), landed=True)
    with pytest.raises(Doubtful):
        discord.post(den, "@everyone Ann is dead. k7q2", "k7q2")
    assert discord.post(den, "@everyone Ann is dead. k7q2", "k7q2") == discord.find_post(
        den, "k7q2"
    )
    assert (len(server.lines(den)), server.pings) == (1, [])


def test_only_the_bots_own_line_is_found_however_far_back(server, discord, den, ann):
    sent = discord.post(den, "Night falls. k7q2", "k7q2")
    for _ in range(150):
        server.say(den, ann, "k7q2 z9z9")
    assert discord.find_post(den, "k7q2") == sent
    assert discord.find_post(den, "z9z9") is None


def test_members_are_admitted_muted_and_expelled(server, discord, den):
    bob = server.join("bob")
    steps = [
        (discord.admit, True, True),
        (discord.mute, True, False),
        (discord.expel, False, False),
    ]
    for change, reads, writes in steps:
        for _ in range(2):
            change(den, bob)
        assert (server.can_read(den, bob), server.can_write(den, bob)) == (reads, writes)


@pytest.mark.parametrize("user", ["bob", "42", "42/../7"])
def test_an_unknown_user_is_refused(discord, den, user):
    with pytest.raises(Refused, match="user"):
        discord.admit(den, user)


def test_the_check_names_each_thing_to_put_right(server, discord, den):
    assert discord.check(den) == []
    server.content_intent = False
    server.roles = {fake.GUILD: fake.VIEW | fake.SEND | fake.REACT, fake.BOT_ROLE: 0}
    intent, rights, public = discord.check(server.channel("lobby", private=False))
    assert "Message Content Intent" in intent
    assert "Read Message History, Manage Roles" in rights
    assert "Everyone on the server can read #lobby" in public


def test_the_check_reports_a_channel_that_the_bot_cannot_see(server, discord, den):
    del server.channels[den].overwrites[fake.BOT]
    assert "cannot see" in discord.check(den)[0]
    assert "no such channel" in discord.check("42")[0]


def test_orders_that_discord_hides_are_an_error_and_not_silence(server, discord, den, ann):
    server.say(den, ann, "kill Bob")
    server.content_intent = False
    with pytest.raises(Refused, match="Message Content Intent"):
        discord.read(den, "0")
    server.content_intent = True
    server.channels[den].overwrites[fake.BOT] = (fake.VIEW, fake.HISTORY)
    for attempt in (lambda: discord.read(den, "0"), lambda: discord.find_post(den, "k7q2")):
        with pytest.raises(Refused, match="Read Message History"):
            attempt()


def test_a_picture_or_a_deleted_line_is_no_fault(server, discord, den, ann):
    server.say(den, ann, "")
    cursor = discord.read(den, "0").cursor
    server.channels[den].messages.remove(server.say(den, ann, "Oops"))
    assert not discord.read(den, cursor).letters


def test_slow_mode_stops_posting_without_more_requests_but_not_reading(server, discord, den):
    server.channels[den].quota = Quota(server.clock, 1, 600)
    discord.post(den, "One", "a")
    for _ in range(2):
        with pytest.raises(Throttled) as pause:
            discord.post(den, "Two", "b")
    assert server.wire.count("POST", "messages") == 2
    assert discord.read(den, "0").cursor != "0"
    server.clock.sleep(pause.value.wait)
    assert discord.post(den, "Two", "b").id


def test_a_global_limit_stops_every_request(server, discord, den):
    server.wire.fail("GET", "", Answer({"retry_after": 64.5, "global": True}, 429))
    for attempt in (discord.login, lambda: discord.post(den, "One", "a")):
        with pytest.raises(Throttled):
            attempt()
    assert len(server.wire.calls) == 1


def test_a_wrong_token_is_refused_and_not_repeated_back(server):
    with pytest.raises(LoginFailed) as refusal:
        connect("wrong.token", server.clock, server.url).login()
    assert "wrong.token" not in str(refusal.value)


@pytest.mark.parametrize(
    ("typed", "bold"),
    [
        ("**kill Bob**", ["kill Bob"]),
        ("**kill Bob **", ["kill Bob"]),
        ("***kill Bob***", ["kill Bob"]),
        ("    **kill _Bob_**", ["kill Bob"]),
        ("**kill big_bad_bob**", ["kill big_bad_bob"]),
        (r"**kill \*Bob\***", ["kill *Bob*"]),
        ("> **kill Ann**\n**kill Bob**", ["kill Bob"]),
        (">>> no\n**kill Ann**", []),
        ("__kill Ann__", []),
        (r"\*\*kill Ann\*\*", []),
        ("||no\n**kill Ann**||", []),
        ("~~**kill Ann**~~", []),
        ("`**kill Ann**` ``**kill Ann**``", []),
        ("```\n**kill Ann**\n```", []),
        ("<b>kill Ann</b>", []),
    ],
)
def test_only_what_discord_shows_as_the_authors_bold_is_bold(typed, bold):
    assert list(bold_lines(to_html(typed, {}))) == bold


def test_lines_stay_lines():
    assert own_text(to_html("kill Bob\n# frame Cy\n1 < 2", {})) == "kill Bob\nframe Cy\n1 < 2"


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.sampled_from([*'*_~|`>\\\n x&"', "<@1>", "<script>", "<img src=x>", "http://a"]))
)
def test_nothing_typed_becomes_a_tag(pieces):
    html = to_html("".join(pieces), {"1": "<iframe>"})
    assert not LexborHTMLParser(html).css("script, img, iframe, a")


def test_a_muted_member_cannot_talk_in_threads_either(server, discord, den):
    bob, threads = server.join("bob"), [1 << bit for bit in (35, 36, 38)]
    server.roles[fake.GUILD] |= sum(threads)
    discord.mute(den, bob)
    assert not any(server.may(den, bob, right) for right in threads)
    discord.admit(den, bob)
    assert server.may(den, bob, sum(threads))


def test_the_check_names_a_right_to_threads_that_the_bot_could_not_take_away(server, discord, den):
    server.roles["77"] = 1 << 38
    assert "Send Messages In Threads" in discord.check(den)[0]
