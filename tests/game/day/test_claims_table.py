from modbot.game.day.claims import Claimed, claims_table
from parsers.claims import read_claims
from parsers.names import Roster

ROSTER = Roster({"Ann": ["Ann"], "Bob": ["Bob"]})


def table(*posts, **options):
    claimed = [
        Claimed(str(number), "Ann", claim)
        for number, html in enumerate(posts, 1)
        for claim in read_claims(html, ROSTER)
    ]
    return [(row.post, row.claim.value, row.retracted) for row in claims_table(claimed, **options)]


def test_saying_it_again_adds_nothing():
    assert table("I'm the doc", "I am a doctor") == [("1", "Doctor", False)]


def test_a_fuller_claim_replaces_a_shorter_one():
    assert table("I'm a PR", "I'm a cop", "I'm a 2-shot cop", "I'm cop") == [
        ("3", "2-Shot Cop", False)
    ]


def test_another_role_withdraws_the_first():
    assert table("I'm VT", "I'm the cop") == [("1", "Vanilla Townie", True), ("2", "Cop", False)]


def test_a_retraction_withdraws_the_role_that_it_names_or_else_everything():
    posts = ("I'm the cop", "I investigated Bob")
    assert [row[2] for row in table(*posts, "I'm not really the doc")] == [False, False]
    assert [row[2] for row in table(*posts, "I'm not really the cop")] == [True, False]
    assert [row[2] for row in table(*posts, "I retract my claim")] == [True, True]


def test_a_plain_retraction_withdraws_a_bold_claim_in_public_too():
    posts = ("<b>Claim: Cop</b>", "I'm town", "I retract my claim")
    assert table(*posts, bold_only=True) == [("1", "Cop", True)]
