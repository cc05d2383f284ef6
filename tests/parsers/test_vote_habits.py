"""Other communities' ways to vote. The wordings are model-written and model-labelled.

An answer is the seat voted for, `unvote` or `no_lynch`; with a `?` it is only offered for the
voter to confirm; `-` is nothing at all.
"""

import pytest

from parsers.names import Roster
from parsers.votes import Act, VoteFormat, VoteStyle, read_votes

NAMES = ["Ann", "Bob", "Cyd", "Tin Kettle", "Sleepwalker", "Skipper", "Nonesuch", "Wendell", "R2"]
ROSTER = Roster({name: [name] for name in NAMES})


def answer(html, style):
    readings = read_votes(html, ROSTER, VoteFormat(style), author="Ann")
    if not readings:
        return "-"
    last = readings[-1]
    meant = "/".join(last.candidates) if last.act == Act.VOTE else last.act
    return meant + "?" * bool(last.fault)


def cases(table):
    rows = (row.partition(" = ") for row in table.strip().splitlines())
    return [(text, want.strip()) for want, _, text in rows]


BOLD = """
unvote = {Cancel vote: Bob}
unvote = {I retract my vote on Bob}
unvote = {Withdrawing my vote}
unvote = {Vote withdrawn}
unvote = {Vote: cancel}
unvote = {Taking my vote off Bob}
unvote = {Retract}
unvote = {Vote: Bob} {Unvote}
Bob = {Vote: Bob until I unvote}
Bob = {Changed vote to Bob}
Bob? = {I'll vote Bob}
Bob? = {Vote: Bob (not really)}
no_lynch = {Unvote, no lynch}
no_lynch = {Cancel vote}. {No lynch}
no_lynch = {Vote: none of them}
unvote = {Unvote: no lynch}
- = {Not a vote: Bob}
unvote = {Retract: Bob}
unvote = {Not voting}
unvote = {Vote: Not Voting}
unvote = {Unovte}
unvote = {UV}
unvote = [uv][/uv]
unvote = [unvote]Bob[/unvote]
unvote = {Vote: Bob, wait no, unvote}
unvote? = {Remove: Bob}
unvote? = Retract vote
Bob = {Cancel vote on Cyd, vote Bob}
Bob = {Change vote to Bob}
Bob = {Changing my vote from Cyd to Bob}
Bob = {Switch vote: Bob}
Bob = {I'm moving my vote to Bob}
Bob = {Vote change: Cyd -> Bob}
Bob = {My vote goes to Bob}
Bob = {My vote: Bob}
Bob = {I cast my vote for Bob}
Bob = {Final vote: Bob}
Bob = {I'm voting for Bob}
Bob = {Vote to eliminate Bob}
Bob = {Vote to hammer: Bob}
Bob = {Vo}{te: Bob}
Bob = {V}<i>{ote}</i>{: Bob}
Bob = {##vote<br><br>bob}
Bob = {Voute: Bob}
Bob = {Vooote:} Bob
Bob = [v]Bob[/v]
Bob = That said {Vote: Bob}
Bob = Sure, why not {vote Bob}
Bob? = {##VoteBob}
Bob? = {Eliminate: Bob}
Bob? = {Hammer Bob}
Bob? = {VTL Bob}
Bob? = {Switching to Bob}
Bob? = {Bob gets my vote}
Bob? = /vote Bob
Bob? = Change vote to Bob
Bob? = **Vote: Bob**
Bob? = I will never {vote Bob}
Bob? = Cyd wrote {Vote: Bob} and left
Bob? = {Vote: Bob if he does not claim}
Bob? = {Voting Bob helps nobody}
Bob/Cyd? = {Vote: Bob, no wait, Cyd}
no_lynch = {Vote: Sleep}
no_lynch = {Vote to skip}
no_lynch = {Vote: none}
no_lynch = {Vote: abstain for today}
no_lynch = {[vote no kill]}
no_lynch = We learn nothing. {No Lynch}
no_lynch = {!nolynch}
no_lynch = {Abstain}
no_lynch = {Sleep}
no_lynch? = Things I need:<br>{Sleep}
Sleepwalker = {Vote: Sleep walker}
Skipper = {Vote: Skipper}
? = ##vote end
? = {Vote: extension}
- = I think {no lynch} is a mistake
- = Suspects:<br>{None}
- = {Note: Bob}
- = {Votes: Bob}
- = {Intent-to-vote: Bob}
- = {Spiritual vote: Bob}
- = {Cyd's vote: Bob}
- = {I won't change my vote to Bob}
- = {Cyd should retract that vote}
- = {Not voting (2):} Bob, Cyd
- = {Not voting:}<br>Bob
- = {Lynch all liars}
- = {Bob}
"""

RED = """
Bob? = {BOB} (3)
Bob? = {BOB (2) - CYD, WENDELL}
Bob = Vote {BOB} (3)
Bob = {BOB} (L-1)
Bob = {BOB}<br>Ann
Bob = {BOB} 2 posts in a row dodge the question
Bob = I am not sure, but {BOB}
Bob = Switching from {CYD} to {BOB}
Bob = {CYD} no wait {BOB}
Bob = {BOB} because he dodged, unlike {CYD}
Bob = {CYD} has been fine lately.<br>{BOB}
Bob = {UNVOTE CYD}<br>{BOB}
Bob = Retracting {CYD}, voting {BOB}
Bob = {CHANGE VOTE TO BOB}
Bob = {BOB}. Tally: {BOB} 2, {CYD} 1
Bob = Tally:<br>{CYD} 2<br>{R2} 1<br><br>{BOB}
R2 = {R2}
unvote = {RETRACT}
unvote = {CANCEL VOTE}
unvote = {NOT VOTING}
unvote = Unvote {BOB}
no_lynch = {SLEEP}
Bob? = I would never vote {BOB}
Bob? = If he lies again it is {BOB}
Bob? = What about {BOB}?
Bob? = {BOB} - 2 (Cyd, Ann)
Bob? = Cyd voted {BOB}
Bob/Cyd? = {BOB} and {CYD} are both bad
Bob/Cyd? = {BOB}<br>{CYD}
- = {BOB} 2<br>{CYD} 1
- = Tally: {BOB} 2
"""

TALLIES = """
{CYD} 2<br>{KETTLE} 1
{CYD} 2
{CYD 2, KETTLE 1}
{CYD - 2}<br>{KETTLE - 1}
{2 - CYD}<br>{1 - KETTLE}
2 {CYD}<br>1 {KETTLE}
(2) {CYD}<br>(1) {KETTLE}
2 votes for {CYD}, 1 vote for {KETTLE}
That makes two on {CYD} and one on {KETTLE}.
{CYD} has 2 votes and {KETTLE} has 1.
{CYD}: two<br>{KETTLE}: one
{CYD} ||<br>{KETTLE} |
{CYD} II<br>{KETTLE} I
{CYD} [2/5]<br>{KETTLE} [1/5]
{CYD} ... 2<br>{KETTLE} ... 1
{CYD} 2 | {KETTLE} 1
{CYD} 2 {KETTLE} 1
{CYD} (Wendell, me)<br>{KETTLE} (Skipper)
{CYD} &lt;- Wendell<br>{KETTLE} &lt;- Skipper
{CYD}<br>Wendell<br>Skipper<br><br>{KETTLE}<br>Nonesuch
{CYD}<br>1. Wendell<br>2. Skipper
{CYD}<ul><li>Wendell</li></ul>{KETTLE}<ul><li>Ann</li></ul>
{CYD}<br>2 votes<br>{KETTLE}<br>1 vote
Wendell, Skipper: {CYD}<br>Nonesuch: {KETTLE}
Wendell is on {CYD}, Skipper is voting for {KETTLE}
{WENDELL} -&gt; {CYD}<br>{SKIPPER} -&gt; {KETTLE}
<table><tr><td>{CYD}</td><td>2</td></tr><tr><td>{KETTLE}</td><td>1</td></tr></table>
Votes so far:<br>{CYD}<br>{KETTLE}
{CYD} 2<br>{NO LYNCH} 1<br>{NOT VOTING} 4
{TALLY}<br>{CYD} 2
Votes for {CYD}: 2<br>Votes for {KETTLE}: 1
"""


def red(text):
    return text.replace("{", '<b style="color:red">').replace("}", "</b>")


@pytest.mark.parametrize(("text", "want"), cases(BOLD))
def test_bold(text, want):
    assert answer(text.replace("{", "<b>").replace("}", "</b>"), VoteStyle.BOLD) == want


@pytest.mark.parametrize(("text", "want"), cases(RED))
def test_red_capitals(text, want):
    assert answer(red(text), VoteStyle.RED_CAPS) == want


@pytest.mark.parametrize("tally", TALLIES.strip().splitlines())
def test_a_running_tally_never_moves_the_vote(tally):
    for post in ("{BOB}<br><br>" + tally, "He dodged, so {BOB} it is.<br>" + tally):
        readings = read_votes(red(post), ROSTER, VoteFormat(VoteStyle.RED_CAPS), author="Ann")
        assert [(reading.seat, reading.fault) for reading in readings] == [("Bob", None)]
    assert answer(red(tally), VoteStyle.RED_CAPS).endswith(("-", "?"))
