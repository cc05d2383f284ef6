"""Lists as hosts paste and save them. Each has the same living players; `;;` starts a new line."""

import pytest

from parsers.errors import InputError
from parsers.players import Player, read_players

LIVING = ["Ann", "Tin Kettle", "Cyd"]

ALL_ALIVE = """
Name;;Ann;;Tin Kettle;;Cyd
Username;;"Ann";;"Tin Kettle";;"Cyd"
Ann,,;;Tin Kettle,,;;,,;;Cyd,,
Ann, Tin Kettle, Cyd
Ann, Tin Kettle and Cyd.
Ann; Tin Kettle; Cyd
Cyd (2): Ann, Tin Kettle;;Ann (1): Cyd
[b]Vote Count 3.0[/b];;;;[b]Not Voting (3):[/b] Ann, Tin Kettle, Cyd;;Deadline: Friday
Votecount 2.3;;Cyd (2): Ann, Tin Kettle;;Not voting (1): Cyd;;3 alive, 2 to eliminate.
**Cyd** [1] - Ann;;**No Lynch** [2] - Tin Kettle, Cyd;;**Not voting** [0] - nobody
Day 2 vote count;;Cyd (2 votes): Ann, Tin Kettle;;Ann (1 vote): Cyd
Ann | Tin Kettle | Cyd
Ann\tTin Kettle\tCyd
["Ann", "Tin Kettle", "Cyd"]
Players (3): Ann (she/her), Tin Kettle (EST, new), Cyd
Ann, Tin Kettle,;;Cyd
@Ann @Tin Kettle @Cyd
1. Ann 2. Tin Kettle 3. Cyd
1. Ann;;2. Tin Kettle;;3. Cyd;;4.;;5. (open)
[alive];;@Ann;;@Tin Kettle;;@Cyd;;[/alive]
<ol><li><a href="/u/1">Ann</a></li><li>Tin&nbsp;Kettle</li><li>Cyd</li></ol>
Ann (she/her);;Tin Kettle [EST];;Cyd - V/LA until day 2
Ann she/her;;Tin Kettle he/him;;Cyd they/them
Ann | she/her;;Tin Kettle | he/him;;Cyd | she/her
✅ Ann;;✅ Tin Kettle;;Cyd ✓
Ann: Town Cop;;Tin Kettle: Mafia Goon;;Cyd: 1-shot Vigilante
**Ann** - Town Cop;;**Tin Kettle** - Mafia Goon;;**Cyd** - Town Vanilla
Town:;;Ann;;Tin Kettle;;Mafia:;;Cyd
Murder at the Mill;;;;Ann;;Tin Kettle;;Cyd
Mill Mafia 3;;Ann;;Tin Kettle;;Cyd;;Good luck!
The Mill;;Host: Hal;;Players;;Ann;;Tin Kettle;;Cyd;;Spectators: Oak, Elm
Hal (host);;Ann;;Tin Kettle;;Cyd
Ann;;Tin Kettle;;Cyd;;;;With 3 alive, it takes 2 to lynch.;;Deadline: Friday 18:00
1 Ann;;2 Tin Kettle;;3 Cyd;;3 players alive, 2 to eliminate
Player,Role;;Ann,Cop;;Tin Kettle,Goon;;Cyd,Dead Ringer
Player,Notes;;Ann,"new here;;and keen";;Tin Kettle,;;Cyd,
| Player |;;|---|;;| Ann |;;| Tin Kettle |;;| Cyd |
Timestamp,Your name?,What is your forum name?;;1/2,A,Ann;;1/3,T,Tin Kettle;;1/3,S,Cyd
Timestamp,Who are you?,Anything else?;;1/2 10:00,Ann,no;;1/3,Tin Kettle,;;1/3,Cyd,
Ann (he/him, UTC-5);;Tin Kettle (she/her, UTC+0);;Cyd (any, UTC+10)
Day 2 player list;;;;Ann;;Tin Kettle*;;Cyd**;;;;* = number of prods received
1. Ann;;2. Tin Kettle *;;3. Cyd;;* has been prodded
Player,Status,Notes;;Ann,Alive,"prodded, D1";;Tin Kettle,Alive,killed the mood;;Cyd,Alive,
[u][b]The Mill[/b][/u];;Ann;;Tin Kettle;;Cyd
Hi everyone, welcome to the game;;Ann;;Tin Kettle;;Cyd;;2 spots left
Confirmed:;;Ann;;Tin Kettle;;Not confirmed:;;Cyd;;People on the waiting list:;;Oak
1. Ann ✅;;2. Tin Kettle ❓;;3. Cyd (1 prod)
Ann - UTC+1, she/her;;Tin Kettle - EST, he/him;;Cyd - CET, any
1 - Ann;;2 - Tin Kettle;;3 - Cyd
01 | Ann | UTC;;02 | Tin Kettle | EST;;03 | Cyd | CET
- [x] Ann;;- [ ] Tin Kettle;;- [x] Cyd
Ann / Tin Kettle / Cyd
players = ["Ann", "Tin Kettle", "Cyd"]
[USER=12]@Ann[/USER] [USER=13]@Tin Kettle[/USER] [USER=14]@Cyd[/USER]
a) Ann;;b) Tin Kettle;;c) Cyd
1.Ann;;2.Tin Kettle;;3.Cyd
-Ann;;-Tin Kettle;;-Cyd
Ann (Anna);;Tin Kettle;;Cyd (V/LA until D2, back soon)
sep=; ;;Role;PLAYER NAME;;Cop;Ann;;Goon;Tin Kettle;; ; ;;Miller;Cyd
Sign-up sheet,,;;,,;;Timestamp,Name,Forum username;;1/2,Anna,Ann;;1/3,Tim,Tin Kettle;;1/3,Sid,Cyd
#\tPlayer\tRole;;1\tAnn\tTown Cop;;2\tTin Kettle\tMafia Goon;;3\tCyd\tMiller;;4\t\t;;Total\t3\t
1,Ann,Town Cop;;2,Tin Kettle,Mafia Goon;;3,Cyd,Lamplighter
Town Cop\tAnn;;Mafia Goon\tTin Kettle;;Doctor\tCyd
Ann,she/her;;Tin Kettle,he/him;;Cyd,any
Player       Zone;;Ann          UTC;;Tin Kettle   EST;;Cyd          CET
Player | Time zone;;:-|:-;;/u/Ann | UTC;;/u/Tin Kettle | EST;;[Cyd](https://x.test/c) | UTC
[tr][th]Player[/th][th]Role[/th][/tr][tr][td]Ann[/td][td]Cop[/td][/tr];;Tin Kettle;;[td]Cyd[/td]
"""

FATES = """
~~Dee~~
[s]Dee[/s] - Town Cop
[s]Dee[/s] Town Cop
<del>Dee (she/her)</del>
D̶e̶e̶
Dee (dead)
Dee [DEAD]
Dee †
💀 Dee
Dee - killed night 1, vanilla
Dee killed night 1
Dee (Town Cop, N1)
Dee, Town Lamplighter, lynched Day 1
[b]Dee[/b], [color=green]Vanilla Townie[/color], eliminated D2
Dee: shot N2
Dee | dead
"""

ONE_DEAD = """
Alive: Ann, Tin Kettle, Cyd;;Dead: Dee
Ann;;Tin Kettle;;Cyd;;;;Dead;;Dee
ALIVE;;Ann;;Tin Kettle;;Cyd;;GRAVEYARD;;Dee
## Living;;- Ann;;- Tin Kettle;;- Cyd;;## The fallen;;- Dee
Players:;;Ann;;Tin Kettle;;Cyd;;Dee;;Dead:;;Dee - Town Cop
[spoiler=Dead players]Dee[/spoiler];;[area=Alive]Ann;;Tin Kettle;;Cyd[/area]
[u][b]Our heroes[/b][/u];;[b]Ann[/b];;[b]Tin Kettle[/b];;[b]Cyd[/b];;;;[b]Fallen[/b];;Dee
Ann;;Tin Kettle;;Cyd;;Dee*;;*dead
Ann;;Tin Kettle;;Cyd;;Dee †;;† = dead
Still standing;;- Ann;;- Tin Kettle;;- Cyd;;Those we have lynched;;- Dee
== Alive (3/4) ==;;Ann;;Tin Kettle;;Cyd;;== Dead (1/4) ==;;Dee
Ann;;Tin Kettle;;Cyd;;;;Players who have died so far:;;Dee
Alive:;;Ann;;Tin Kettle;;Cyd;;Dead:;;Day 1: Dee (Town Cop)
Alive:;;Ann;;Tin Kettle;;Cyd;;Dead:;;Dee, Town Lamplighter, was lynched on Day 1.
Ann;;Tin Kettle;;Cyd;;Lynched Day 1: Dee
Ann - alive;;Tin Kettle - alive;;Cyd - alive;;Dee - dead
Ann,alive;;Tin Kettle,alive;;Cyd,alive;;Dee,dead
[dead];;Dee;;[/dead];;Ann;;Tin Kettle;;Cyd
Player,Status;;Ann,Alive;;Tin Kettle,;;Cyd,V/LA;;Dee,Lynched D1
Player,Alive?;;Ann,TRUE;;Tin Kettle,TRUE;;Cyd,TRUE;;Dee,FALSE
Player,Alive;;Ann,x;;Tin Kettle,x;;Cyd,x;;Dee,
Player,Role,Died;;Ann,Cop,;;Tin Kettle,Goon,-;;Cyd,Cop,;;Dee,Cop,N1
|Alive|Dead|;;|-|-|;;|Ann|Dee|;;|Tin Kettle||;;|Cyd||
Player\tRole;;Ann\tCop;;Tin Kettle\tGoon;;Cyd\tCop;;Dead\t;;Dee\tCop
"""


def read(text, **known):
    players = read_players(text.replace(";;", "\n"), **known)
    assert not any(player.nicknames for player in players)
    return [p.name for p in players if not p.dead], [p.name for p in players if p.dead]


@pytest.mark.parametrize("text", ALL_ALIVE.strip().splitlines())
def test_layouts(text):
    assert read(text) == read(text, accounts=LIVING) == (LIVING, [])


@pytest.mark.parametrize("fate", FATES.strip().splitlines())
def test_fates(fate):
    assert read(f"1. Ann;;2. Tin Kettle;;3. Cyd;;4. {fate}") == (LIVING, ["Dee"])
    assert read(f"{fate};;Ann;;Tin Kettle;;Cyd") == (LIVING, ["Dee"])


@pytest.mark.parametrize("text", ONE_DEAD.strip().splitlines())
def test_the_dead_apart(text):
    assert read(text) == (LIVING, ["Dee"])


@pytest.mark.parametrize(
    "text",
    [
        "[s]Oak[/s] Newt",
        "~~Oak~~ -> Newt (she/her)",
        "Newt (replacing Oak)",
        "Newt (rep. Oak D1)",
        "Newt - replaced Oak on day 2",
        "Oak (replaced by Newt)",
        "~~Oak~~ replaced by Newt",
        "Oak replaced by Newt",
        "Player,Replaced\nNewt,Oak",
    ],
)
def test_a_seat_that_changed_hands(text):
    assert read_players(text) == [Player(("Oak", "Newt"))]


@pytest.mark.parametrize("text", ["Newt (aka eft, newty)", 'Player,Nicknames\nNewt,"eft, newty"'])
def test_nicknames(text):
    assert read_players(text) == [Player(("Newt",), ("eft", "newty"))]


def test_odd_names_stay_whole():
    names = [
        "Smith, John",
        "jo [away]",
        "Dead Ringer",
        "Town Drunk",
        "Dr. Who",
        "N1nja",
        "D3",
        "747",
    ]
    names += ["The Man Who Sold It", "Salt and Pepper", "Mafia Hunter", "_x_", "Night Owl", ":)"]
    assert read(";;".join(names)) == (names, [])


def test_known_accounts_tell_a_name_from_a_note():
    text = "Ann (the 2nd);;Bob [blue];;Cyd - Rex"
    assert read(text)[0] == ["Ann", "Bob [blue]", "Cyd"]
    known = ["Ann (the 2nd)", "Bob", "Cyd - Rex"]
    assert read(text, accounts=known)[0] == known


def test_the_host_hears_of_lines_that_were_passed_over():
    heard = []
    read("Ann;;Bob;;This is all of us.", warn=heard.append)
    assert heard == ['The player list, line 3, is taken to be no player: "This is all of us."']


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ann;;Bob;;Cyd - Vanilla Townie", "line 3: is this player still in the game"),
        ("Spieler,Alter;;Ann,31;;Bob,40", "line 1: which column has the players"),
        ("1. Ann;;2. Bob;;The others;;1. Cyd", "line 3: if this is a heading"),
        ("Ann;;Bob;;Elsewhere:;;Cyd", "line 3: if this is a heading"),
        ("Ann;;Bob;;[color=red]Cyd[/color]", "line 3: what does its colour mean"),
        ("Ann,Bob;;Cyd,Dee", "line 1: are these all players"),
        ("Player,Status;;Ann,Alive;;Bob,Limbo", 'line 3: does "Limbo" mean alive or dead'),
        ("Cyd - 2 - Ann, Bob;;Not voting: Cyd", "line 1: in a vote count"),
        ("Cyd (1): Ann;;Not voting: Cyd;;Dead (1): Bob", "line 3: in a vote count"),
        ("Vote count;;Cyd (2): Ann, Bob", "line 2: this vote count may leave players out"),
        ("Ann;;Bob (replaced)", "line 2: who replaced"),
    ],
)
def test_what_could_be_read_two_ways_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_a_file_far_too_long_for_a_list_is_refused():
    with pytest.raises(InputError, match="line 2001: a player list has at most"):
        read_players("a,b\n" * 5000)
