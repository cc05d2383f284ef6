import pytest

from parsers.names import Fit, Roster

NAMES = "Marigold42, Captain Tin Kettle, QuietHeron, QuietHarbor, Zoë, O'Malley, cat, joycat, "
NAMES += "lanternfish, -Ash-, jo [away], Two Left Boots, 星の王子, :)"
ROSTER = Roster(
    {name: [name] for name in NAMES.split(", ")} | {"Newt": ["Old Pine", "Newt"]},
    {"Newt": ["amphibian"]},
)


@pytest.mark.parametrize(
    ("seat", "ways"),
    [
        ("Marigold42", "MARIGOLD42; marigold; Mari; Marigld; Marimold42; Marigoldilocks; MG; gold"),
        ("Captain Tin Kettle", "CTK; ctk; kettle; tin kettle; Capt; CapTK; captain_tin_kettle"),
        ("QuietHeron", "Quiet Heron; heron; QuietHerron; u/QuietHeron"),
        ("Zoë", "zoe; Zoe\u0308; ＺＯＥ; Zoey"),
        ("O'Malley", "@omalley; O’Malley; malley"),
        ("cat", "Cat; cat."),
        ("lanternfish", "LF; fish; lantrenfish; hsifnretnal; fishy"),
        ("-Ash-", "ash; -Ash-"),
        ("jo [away]", "jo; Jo [away]"),
        ("Two Left Boots", "2LB; TLB; boots"),
        ("星の王子", "星の王子; 星の"),
        (":)", ":)"),
        ("Newt", "old pine; Pine; amphibian; amphib"),
    ],
)
def test_ways_to_write_a_name(seat, ways):
    assert {way: ROSTER.match(way).seat for way in ways.split("; ")} == dict.fromkeys(
        ways.split("; "), seat
    )


@pytest.mark.parametrize("text", ["pancakes", "pineapple", "catapult", "her", "the", "m", "", "?"])
def test_what_names_nobody(text):
    assert ROSTER.match(text).candidates == ()


@pytest.mark.parametrize("text", ["Quiet", "QH", "quieth", "QuietHaron"])
def test_a_doubtful_name_gives_its_candidates(text):
    found = ROSTER.match(text)
    assert (found.seat, found.candidates) == (None, ("QuietHeron", "QuietHarbor"))


def test_the_living_win_a_tie_but_not_a_dead_players_own_name():
    assert ROSTER.match("Quiet", prefer={"QuietHeron"}).seat == "QuietHeron"
    assert ROSTER.match("cat", prefer={"joycat"}).seat == "cat"


def test_a_nickname_settles_a_doubt():
    roster = Roster({"1": ["QuietHeron"], "2": ["QuietHarbor"]}, {"2": ["Quiet"]})
    assert roster.match("quiet").seat == "2"


def test_initials_beat_the_inside_of_another_name():
    assert Roster({"1": ["Tin Kettle"], "2": ["Atkins"]}).match("tk").seat == "1"


def test_a_word_of_two_names_is_doubtful_wherever_it_stands():
    assert Roster({"1": ["Tin Kettle"], "2": ["Kettle Drum"]}).match("kettle").seat is None


def test_a_caller_can_ask_for_a_closer_fit():
    assert ROSTER.match("Marigld", loosest=Fit.SHORT).seat is None


@pytest.mark.parametrize(
    ("text", "seat", "rest"),
    [
        ("tin kettle and Zoë", "Captain Tin Kettle", "and Zoë"),
        ("Quiet Heron, cat", "QuietHeron", ", cat"),
        ("cat joycat", "cat", "joycat"),
        ("Marigld -- mod, is that L-1?", "Marigold42", "-- mod, is that L-1?"),
        ("nobody here", None, "nobody here"),
    ],
)
def test_a_name_at_the_start(text, seat, rest):
    found, after = ROSTER.match_start(text)
    assert (found.seat, after) == (seat, rest)
