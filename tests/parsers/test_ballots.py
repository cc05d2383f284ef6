import pytest

from parsers.ballots import BallotReader
from parsers.names import Roster

NAMES = ["Ann", "Bob", "Cy", "Old Pine", "Dr. Who", "Newton", "Newbie", "Salt and Pepper"]
READER = BallotReader(
    Roster({name: [name] for name in NAMES}, {}),
    NAMES,
    "Ann",
    is_order=lambda text: text.strip().lower().removeprefix("i'll ").startswith(("kill", "check")),
    number=2,
)


def read(text):
    ballot, left = READER.read(text.split("\n"))
    if ballot is None:
        return None, left
    meant = "no lynch" if ballot.no_lynch else "unvote" if ballot.withdraws else ballot.seats
    return (meant, ballot.sure), left


@pytest.mark.parametrize(
    "text",
    [
        "vote Bob",
        "VOTE: bob!",
        "Vote u/Bob",
        "I vote for Bob.",
        "I’m voting to banish Bob",
        "My vote is for Bob",
        "my vote goes to Bob",
        "Phase 2 vote: Bob",
        "I'd like to change my vote to Bob please",
        "I want to vote Bob",
        "banish Bob",
        "vote Bob because Cy trusts him",
        "vote Bob, he is far too quiet",
        "vote Cy\nactually vote Bob",
        "unvote, vote Bob",
        "unvote Cy and vote Bob",
        "vote Bob instead",
        "vote Bob instead of Cy",
        "vote Bob, not Cy",
        "vote Bob. Cy is town",
        "I'm changing my vote from Cy to Bob",
        "change vote: Cy -> Bob",
        "Bob gets my vote",
        "placeholder vote Bob",
        "I voted Cy in the thread but my real vote is Bob",
        "> vote Cy\nvote Bob",
        "vote Bob\nI won't vote Cy",
    ],
)
def test_clear_ballots(text):
    assert read(text)[0] == (("Bob",), True)


@pytest.mark.parametrize("name", ["Old Pine", "Dr. Who", "Salt and Pepper"])
def test_names_with_spaces_and_stops(name):
    assert read(f"vote {name}, kill Cy") == (((name,), True), ["kill Cy"])


@pytest.mark.parametrize(
    "text",
    [
        "vote Bob and kill Cy",
        "kill Cy and vote Bob",
        "Vote: Bob. kill Cy",
        "kill Cy; I vote Bob",
        "vote Bob kill Cy",
        "vote Bob / kill Cy",
        "kill Cy vote Bob",
        "vote Bob\nkill Cy",
    ],
)
def test_an_order_beside_a_ballot_is_left_whole(text):
    assert read(text) == ((("Bob",), True), ["kill Cy"])


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("vote Bob or Cy", ("Bob", "Cy")),
        ("vote Bob, no wait, Cy", ("Bob", "Cy")),
        ("vote Bob\nactually make that Cy", ("Bob", "Cy")),
        ("vote Bob. jk", ("Bob",)),
        ("vote Bob?", ("Bob",)),
        ("Phase 3 vote: Bob", ("Bob",)),
        ("vote Bob tomorrow", ("Bob",)),
        ("If Cy claims, vote Bob", ("Bob",)),
        ("I think I might vote Bob", ("Bob",)),
        ("vote New", ("Newton", "Newbie")),
        ("vote Nweton", ("Newton",)),
        ("vote anyone but Bob", ()),
        ("vote Bob's friend", ("Bob",)),
        ("vote", ()),
    ],
)
def test_unclear_ballots_are_never_sure(text, meant):
    (seats, sure), _ = read(text)
    assert (set(seats), sure) == (set(meant), False)


@pytest.mark.parametrize(
    "text",
    [
        "don't vote Bob",
        "Cy will vote Bob",
        "check Bob, his vote on Cy was odd",
        "check Bob because I saw him vote Cy",
        "When does the vote close?",
        "vote count please",
        "kill Bob",
    ],
)
def test_talk_of_votes_is_no_ballot(text):
    assert read(text) == (None, [text])


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("vote no lynch", "no lynch"),
        ("no lynch", "no lynch"),
        ("vote nobody", "no lynch"),
        ("unvote", "unvote"),
        ("please cancel my vote", "unvote"),
        ("vote myself", ("Ann",)),
    ],
)
def test_other_ballots(text, meant):
    assert read(text) == ((meant, True), [])


@pytest.mark.parametrize(
    "text", ["vote Cy. Actually no, Bob", "vtoe Bob", "[b]Vote: Bob[/b]", "Hi! Put me down for Bob"]
)
def test_a_ballot_read_whole(text):
    assert READER.whole(text).seats == ("Bob",)


@pytest.mark.parametrize("text", ["voting Bob would be a mistake", "Phase 1 vote: Bob", "Bob"])
def test_no_ballot_is_sure_by_either_reading(text):
    ballot = READER.read([text])[0]
    assert not (READER.whole(text) or (ballot and ballot.sure))
