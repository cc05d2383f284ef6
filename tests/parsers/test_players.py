import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parsers.errors import InputError
from parsers.players import Player, read_listed, read_players
from parsers.text import decode

LINES = ["Zoë", "-Ash-", "jo [away]", "7 Seas", "Old Pine > Newt | amphibian, newty"]
CLEAN = [*(Player((n,)) for n in LINES[:4]), Player(("Old Pine", "Newt"), ("amphibian", "newty"))]


@pytest.mark.parametrize("title", ["", "Players:\n", "[b]Living players (5)[/b]\n-----\n\n"])
@pytest.mark.parametrize(
    "form",
    [
        "{line}",
        "{n}. {line}",
        "{n}) @{line}",
        "{n}.) {line}  ",
        "{n}\t{line}",
        "{n} {line}",
        "- {line}",
        "  • {line}\n",
        "[*][b]{line}[/b]",
        "{n}. [url=https://forum.test/u/{n}]{line}[/url]",
        "* **{line}**",
    ],
)
def test_a_pasted_list_reads_as_a_clean_one(title, form):
    text = title + "\n".join(form.format(n=n, line=line) for n, line in enumerate(LINES, 1))
    assert read_players(text) == CLEAN


def test_no_break_spaces():
    assert read_players("\n".join(LINES).replace(" ", "\xa0")) == CLEAN


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_windows_files(encoding):
    assert read_players(decode("\r\n".join(LINES).encode(encoding))) == CLEAN


@pytest.mark.parametrize(
    "text", ["Murder at the Mill\n1. Ann\n2. Bob", "[list][*]Ann[*]Bob[/list]"]
)
def test_a_games_title_and_a_one_line_list(text):
    assert [player.name for player in read_players(text)] == ["Ann", "Bob"]


def test_sections():
    players = read_players("Alive:\nAnn\n\nDead:\nBob\n\nReplacements:\nCy")
    assert [(p.name, p.dead) for p in players] == [("Ann", False), ("Bob", True)]


def test_players_may_be_called_like_headings_and_return_to_a_seat():
    players = read_players("Host\nDead\nAnn > Bob > Ann")
    assert [player.name for player in players] == ["Host", "Dead", "Ann"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ann\nBob\nann", 'two seats have the name "ann" .lines 1 and 3'),
        ("Ann | red\nBob | red", 'two seats have the name "red"'),
        ("Players:\n", "names no players"),
        ("Ann >", "line 1: a name is missing"),
        ("Ann\n" + "x" * 200, "line 2: a name is over"),
        ("no_lynch", "lynch nobody"),
    ],
)
def test_a_bad_list_is_explained(text, cause):
    with pytest.raises(InputError, match=cause):
        read_players(text)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("ab1 .>|,*@[]-:`\n", max_size=30))
def test_any_text_gives_distinct_names_or_a_plain_error(text):
    try:
        names = [player.name for player in read_players(text)]
    except InputError:
        return
    assert all(names) and len(set(names)) == len(names)


def test_names_given_one_by_one_keep_their_markup():
    players = read_listed(["[b]Rex[/b]", "Players:", "@Old > New | newt"], "players")
    assert [player.accounts for player in players] == [
        ("[b]Rex[/b]",),
        ("Players:",),
        ("Old", "New"),
    ]
