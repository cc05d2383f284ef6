from parsers.names import Roster
from parsers.votes import read_votes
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
