import pytest

from parsers.names import Roster
from parsers.votes import Fault, read_votes
from parsers.votes.talk import NearbyPost, Talk

NAMES = ["Ann", "Bob", "lanternfish", "lakeferry", "Marigold42"]
ROSTER = Roster({name: [name] for name in NAMES})
QUOTE = "<blockquote><cite>lakeferry wrote:</cite>I am town.</blockquote>"
ABOUT_THE_FERRY = Talk(
    [NearbyPost("lakeferry", ())], {"Bob": "lakeferry", "Marigold42": "lakeferry"}
)


def vote(html, talk=None):
    (reading,) = read_votes(html, ROSTER, living=NAMES, author="Ann", talk=lambda: talk or Talk())
    return reading


def test_context_settles_what_spelling_cannot():
    alone = vote("<b>Vote: LF</b>")
    assert (alone.seat, set(alone.candidates)) == (None, {"lanternfish", "lakeferry"})
    assert vote(f"{QUOTE}<b>Vote: LF</b>", ABOUT_THE_FERRY).seat == "lakeferry"


def test_context_alone_counts_no_vote():
    for name in ("him", "pancakes", "that guy"):
        assert vote(f"{QUOTE}<b>Vote: {name}</b>", ABOUT_THE_FERRY).seat is None


def test_a_plain_name_needs_no_context():
    (reading,) = read_votes("<b>Vote: Mari</b>", ROSTER, talk=lambda: 1 / 0)
    assert (reading.seat, reading.loose) == ("Marigold42", False)


def vote_among_short_names(words):
    names = ["Ann", "Bob", "Fay", "Gus", "Truth or Dare"]
    roster = Roster({name: [name] for name in names})
    talk = Talk([NearbyPost("Gus", ("Bob",))], {"Fay": "Bob", "Bob": "Gus"})
    html = f"<b>Vote: {words}</b>"
    (reading,) = read_votes(html, roster, living=names, author="Ann", talk=lambda: talk)
    return reading


@pytest.mark.parametrize(
    "words", ["Fy or Gus", "Fayy or Gus", "Gus or Fy", "Fy or Gs", "Fy, or Gus", "FY OR GUS"]
)
def test_either_of_two_is_asked_about_however_they_are_spelt(words):
    reading = vote_among_short_names(words)
    assert (reading.seat, reading.fault) == (None, Fault.AMBIGUOUS)
    assert set(reading.candidates) == {"Fay", "Gus"}


def test_an_alternative_that_names_nobody_still_stops_the_vote():
    reading = vote_among_short_names("Xq or Gus")
    assert (reading.seat, reading.candidates) == (None, ("Gus",))


@pytest.mark.parametrize(
    ("words", "seat"),
    [
        ("Gus or else", "Gus"),
        ("Gus because he or Fay lied", "Gus"),
        ("Truth or Dare", "Truth or Dare"),
        ("Trth or Dare", "Truth or Dare"),
    ],
)
def test_an_or_that_offers_no_other_player_is_no_doubt(words, seat):
    assert vote_among_short_names(words).seat == seat


@pytest.mark.parametrize("words", ["Mod Bot", "modbot", "the host bot"])
def test_the_bot_is_not_taken_for_a_player(words):
    reading = vote_among_short_names(words)
    assert (reading.fault, reading.candidates) == (Fault.UNKNOWN, ())


@pytest.mark.parametrize(
    ("words", "seat"),
    [
        ("Thelantern", "lanternfish"),
        ("TheLake", "lakeferry"),
        ("theotr", "The-Otter"),
        ("Thedora", "Theodora"),
    ],
)
def test_a_leading_the_is_no_likeness(words, seat):
    names = [*NAMES, "The-Otter", "Theodora"]
    roster = Roster({name: [name] for name in names})
    (reading,) = read_votes(f"<b>Vote: {words}</b>", roster, living=names, author="Ann")
    assert reading.seat == seat
