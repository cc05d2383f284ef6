import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parsers.claims import read_claims
from parsers.markup import MAX_POST_CHARS, own_text
from parsers.names import Roster
from parsers.votes import VoteFormat, VoteStyle, post, read_votes

NAMES = ["Ann", "Bob", "Tin Kettle", "QuietHeron", "QuietHarbor", "jo [away]", "Not_Bobcat", "Lock"]
ROSTER = Roster({name: [name] for name in NAMES})


def read(html, **form):
    readings = read_votes(html, ROSTER, VoteFormat(**form), author="Ann")
    return [str(r.fault or (r.seat if r.act == "vote" else r.act)) for r in readings]


@pytest.mark.parametrize(
    "html",
    [
        "<b>vote bob</b>",
        "fine, you win. <b>VOTE:Bob!!</b> happy?",
        "<b>Vote:</b> Bob, for that last post",
        "<b>Vote</b>: Bob",
        "<b>Vote</b> <b>Bob</b>",
        "<b>Vote: B</b>ob",
        '<b>Vote: <a href="/u/3">@Bob</a></b>',
        "<b>Vote&nbsp;-&nbsp;Bob</b>",
        "<b>I vote for Bob</b>",
        "<b>Here goes, vote Bob</b>",
        "<b>No. Vote: Bob</b>",
        "<b>Vote: that sneaky Bob</b>",
        "<b>Vote: Bob -- mod, is that L-1?</b>",
        "<b>Vote: Bob (3)</b>",
        "<b>Vote: Bob's replacement</b>",
        "<b>Vtoe: Bob</b>",
        "<b>Vote: Bob<br><br>An unclosed tag swallows this. Do not vote Ann.",
        "##Vote Bob",
        "so [vote]Bob[/vote] then",
        "so ## vote: Bob",
        'enough<span class="bbvote">VOTE: Bob</span>',
        '<span class="bbvote">VOTE: vote: Bob[/vote]</span>',
        '<b><font color="red">V</font><font color="blue">ote</font>: Bob</b>',
        "<blockquote><b>Vote: Ann</b></blockquote><b>Vote: Bob</b>",
        "<b>Vote: <s>Ann</s> Bob</b>",
        "Vote count:<br>Ann (1): Bob<br><br>So <b>Vote: Bob</b>",
        "Kettle: <b>Vote: Bob</b>",
    ],
)
def test_votes_for_bob(html):
    assert read(html) == ["Bob"]


@pytest.mark.parametrize(
    ("html", "readings"),
    [
        ("<b>Unvote: Kettle</b>", ["unvote"]),
        ("##Unvote", ["unvote"]),
        ("<b>unvote kettle vote bob</b>", ["unvote", "Bob"]),
        ("<b>Unvote<br>Vote: Bob</b>", ["unvote", "Bob"]),
        ("<b>Vote: Ann</b> no wait <b>Vote: Bob</b>", ["Ann", "Bob"]),
        ("<b>Vote: no-lynch</b>", ["no_lynch"]),
        ("<b>Vote to no lynch</b>", ["no_lynch"]),
        ("<b>Vote: myself</b>", ["Ann"]),
        ("<b>Vote: jo [away]</b>", ["jo [away]"]),
        ("<b>Vote: Not Bobcat</b>", ["Not_Bobcat"]),
        ("<b>Vote: Lock</b>", ["Lock"]),
        ("<b>Unvote (I wonder why I ever did vote Bob)</b>", ["unvote"]),
        ("<b>FoS: Bob</b>", ["suspect"]),
    ],
)
def test_other_acts(html, readings):
    assert read(html) == readings


@pytest.mark.parametrize(
    "html",
    [
        "<b>Do not vote Bob</b>",
        "<b>Don't vote: Bob</b>",
        "<b>Why did you vote Bob?</b>",
        "<b>Vote Bob if you want to lose</b>",
        "<b>@mod: can I proxy my vote?</b>",
        "<b>Vote count please</b>",
        "<b>Intent to vote Bob</b>",
        "<b>Someone unvote!</b>",
        '<b>He wrote "vote: Bob" there</b>',
        "<b>devote Bob</b>",
        "I might vote Bob later.",
        "<b>Vote: Bob</b> (2): Ann, Kettle",
        "Kettle: <b>Vote: Bob</b><br>Heron: <b>Vote: Ann</b>",
        "<b>Vote count</b><br>Kettle <b>vote Bob</b>",
        "<b><blockquote>Vote: Bob</blockquote></b>",
    ],
)
def test_talk_of_votes_is_no_vote(html):
    assert read(html) == []


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        ("Vote: Bob", "invalid"),
        ("well<br>unvote", "invalid"),
        ("[b]Vote: Bob[b]", "invalid"),
        ("[vote]Bob[/v[", "invalid"),
        ("<b>Vote: Bob[\\b]", "invalid"),
        ("<b>Vote:</b><br>Bob", "invalid"),
        ("<b>Lynch: Bob</b>", "invalid"),
        ("[quote=Kettle]<b>Vote: Bob</b> why?", "invalid"),
        ("[spoiler]<b>Vote: Bob</b>[/spoiler]", "invalid"),
        ("<details><b>Vote: Bob</b></details>", "invalid"),
        ('<b style="font-size:1%">Vote: Bob</b>', "invalid"),
        ("<b>Vote: Quiet</b>", "ambiguous"),
        ("<b>Vote: Bob or Kettle</b>", "ambiguous"),
        ("<b>Vote: pancakes</b>", "unknown"),
        ("<b>Vote: the mod</b>", "unknown"),
        ("<b>Vote: not Kettle</b>", "unknown"),
        ("<b>Vote: anyone but Kettle</b>", "unknown"),
        ("<b>Vote: Kettle's partner</b>", "unknown"),
    ],
)
def test_a_faulty_vote_has_a_reason(html, fault):
    (reading,) = read_votes(html, ROSTER)
    assert reading.fault == fault
    assert reading.reason


@pytest.mark.parametrize(("name", "seat"), [("Nobody", "Nobody Much"), ("IS", "Iron Swan")])
def test_a_short_name_may_be_an_everyday_word(name, seat):
    (reading,) = read_votes(f"<b>Vote {name}</b>", Roster({seat: [seat]}))
    assert reading.seat == seat


def test_a_doubtful_vote_keeps_what_a_host_needs_to_settle_it():
    (reading,) = read_votes("<b>Vote: Quiet because reasons</b>", ROSTER)
    assert (reading.name, reading.candidates) == ("Quiet", ("QuietHeron", "QuietHarbor"))


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("KETTLE", ["Tin Kettle"]),
        ("VOTE: BOB", ["Bob"]),
        ("UNVOTE, VOTE BOB", ["unvote", "Bob"]),
        ("NO LYNCH", ["no_lynch"]),
        ("Bob", ["invalid"]),
        ("BOB IS LYING", ["invalid"]),
        ("THIS IS ALL SO VERY WRONG", []),
    ],
)
def test_red_capitals(text, readings):
    assert read(f'<b style="color:red">{text}</b>', style=VoteStyle.RED_CAPS) == readings


@pytest.mark.parametrize(
    "tally",
    [
        "{ANN} (1)<br>{KETTLE} (2)",
        "{ANN}: Heron, Harbor",
        "Heron -&gt; {ANN}",
        "{ANN} - 1 (Heron)",
        "Current tally<br>{ANN}<br>- Heron<br>- Harbor",
    ],
)
def test_a_running_tally_in_red_capitals(tally):
    html = ("{BOB}<br>" + tally).replace("{", '<b style="color:red">').replace("}", "</b>")
    assert read(html, style=VoteStyle.RED_CAPS) == ["Bob"]


@pytest.mark.parametrize(
    "html",
    [
        "<b>Vote: Bob</b>" + "a" * MAX_POST_CHARS,
        "".join(f"<b>vote x{n}</b><br>" for n in range(60)),
    ],
    ids=["long", "many"],
)
def test_a_post_that_is_too_much_says_so(html):
    (reading,) = read_votes(html, ROSTER)
    assert "not read" in str(reading.reason)


PIECES = (
    "<b>|</b>|<blockquote>|</blockquote>|<br>|<s>|<p>|<table><td>|<font color=red>|<details>|<|>|"
    '<span class="bbvote">|</span>|vote|Vote: |unvote|lock |FoS |##|[quote]|[/|]|:|, |. |?| |"|'
    "Bob|BOB|Quiet|no lynch|(2)|I |I'm |my |a |cop|claim|tracked |N1 |not |İ|ß|\0|\ud800|&nbsp;"
)
POSTS = st.lists(st.sampled_from(PIECES.split("|")) | st.text(max_size=3), max_size=25).map("".join)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(POSTS, st.sampled_from(VoteStyle))
def test_any_post_gives_sound_readings(html, style):
    for reading in read_votes(html, ROSTER, VoteFormat(style)):
        assert bool(reading.fault) == bool(reading.reason)
        assert reading.fault or reading.act != "vote" or reading.seat in NAMES
    assert all(claim.text in own_text(html) for claim in read_claims(html, ROSTER))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(POSTS.filter(lambda html: "blockquote" not in html))
def test_nothing_in_a_quote_is_read(html):
    quoted = f"<blockquote>{html}"
    assert read_votes(quoted, ROSTER) == read_claims(quoted, ROSTER) == []


WORDS = "<b>|</b>|<br>|<i>|vote |Vote: |unvote |lock |FoS |##|, |. |Bob |I |so |you |and "


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split("|")), max_size=10).map("".join))
def test_the_first_glance_passes_over_no_vote(html):
    glanced = read_votes(html, ROSTER)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(post, "may_hold_keyword_vote", lambda *_, **__: True)
        parsed = read_votes(html, ROSTER)
    assert [r for r in glanced if not r.fault] == [r for r in parsed if not r.fault]
