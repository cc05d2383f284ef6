import pytest

from parsers.claims import read_claims
from parsers.names import Roster

ROSTER = Roster({name: [name] for name in ["Ann", "Tin Kettle", "QuietHeron", "I Am The Cop"]})


def read(html, **options):
    return [f"{claim.kind}: {claim.value}" for claim in read_claims(html, ROSTER, **options)]


@pytest.mark.parametrize(
    ("html", "claims"),
    [
        ("im vt", ["role: Vanilla Townie"]),
        ("Fine. I’m just the doc, sorry.", ["role: Doctor"]),
        ("I am a one shot vig", ["role: 1-Shot Vigilante"]),
        ("I'm an odd night JK", ["role: Odd-Night Jailkeeper"]),
        ("Claim: RB", ["role: Roleblocker"]),
        ("I'm not the watcher, I'm a tracker", ["role: Tracker"]),
        ("Nobody believed my miller claim", ["role: Miller"]),
        ("Heron is my mason partner.", ["role: Mason"]),
        ("I'm town.", ["alignment: Town"]),
        ("Claim: Mafia", ["alignment: Mafia"]),
        ("I am Miss Marple, Town Cop.", ["character: Miss Marple", "role: Town Cop"]),
        ("My character is Long John", ["character: Long John"]),
        ("I can protect one player each night.", ["ability: protect one player each night"]),
        ("I tracked Heron N1", ["result: tracked Heron N1"]),
        ("I got an inno on kettle", ["result: innocent on Tin Kettle"]),
        ("I'm the cop. I checked Heron.", ["role: Cop", "result: checked Heron"]),
        ("I was roleblocked.", ["result: was roleblocked"]),
        ("No, I'm the real doc", ["counter-claim: Doctor"]),
        ("I counterclaim cop", ["counter-claim: Cop"]),
        ("I retract my claim.", ["retraction: "]),
        ("I'm not actually the cop.", ["retraction: Cop"]),
        ("My doc claim was fake.", ["retraction: Doctor"]),
    ],
)
def test_claims(html, claims):
    assert read(html) == claims


@pytest.mark.parametrize(
    "html",
    [
        "I'm not the cop",
        "If I were a vig I would shoot",
        "If I'm the doctor, who do I save?",
        "Kettle claimed cop",
        "So you think I'm town?",
        "Yes, I'm scum, well done.",
        "You keep saying I'm a cop.",
        'He posted "I am the doctor" and left.',
        "<blockquote>I am the doctor</blockquote>Really?",
        "&gt; I am the doctor",
        "I'm town reading Heron",
        "I'm either the cop or the doc",
        "Last game I was the cop.",
        "I checked Heron's posts",
        "I watched a film last night",
        "<b>Vote: I Am The Cop</b>",
    ],
)
def test_what_is_no_claim(html):
    assert read(html) == []


def test_a_games_own_roles():
    assert read("I'm the firework maker") == []
    assert read("I'm the firework maker", roles=["Firework Maker"]) == ["role: Firework Maker"]


def test_any_role_can_be_claimed_in_bold():
    assert read("<b>Claim: Lamplighter</b>") == ["role: Lamplighter"]


def test_a_claim_keeps_its_sentence_its_boldness_and_its_subject():
    role, result = read_claims("Well. I am the <b>seer</b>. I investigated Heron.", ROSTER)
    assert (role.text, role.bold) == ("I am the seer.", True)
    assert (result.seat, result.bold) == ("QuietHeron", False)
