import json
from dataclasses import asdict, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from modbot.game.chance import Chance
from modbot.game.day.ledger import Day, Entry, death_entries
from modbot.game.day.outcome import is_over, outcome
from modbot.game.day.powers import VotePower
from modbot.game.day.rules import Lynch, VoteRules
from modbot.game.day.tally import majority, tally
from modbot.game.day.voting import take_readings
from modbot.game.ids import NO_LYNCH
from parsers.votes import Act, WrittenVote

SEATS = tuple("ABCDE")
PLURALITY = VoteRules(lynch=Lynch.PLURALITY)
seeded = settings(derandomize=True, max_examples=150, deadline=None)
moves = st.lists(st.tuples(st.sampled_from(SEATS), st.sampled_from("ABCDE0-")), max_size=25)


def reading(target, locked=False):
    """`0` is no lynch and `-` an unvote."""
    act = {"0": Act.NO_LYNCH, "-": Act.UNVOTE}.get(target, Act.VOTE)
    return WrittenVote(act, "", target if act == Act.VOTE else None, locked=locked)


def play(votes, rules=None, **powers):
    """The day and its ledger after votes such as "AB CB", stopping when it ends."""
    day, ledger = Day(rules or VoteRules(), SEATS, powers), []
    for number, (voter, target) in enumerate(votes.split() if isinstance(votes, str) else votes):
        step = take_readings(day, str(number), voter, [reading(target)])
        day, ledger = step.day, [*ledger, *step.entries]
        if step.ends_day:
            break
    return day, ledger


def going(votes, rules=None, **powers):
    return "".join(outcome(play(votes, rules, **powers)[0], Chance("seed")).condemned)


@seeded
@given(moves)
def test_each_seats_last_word_stands(votes):
    last = {voter: target.replace("0", NO_LYNCH) for voter, target in votes}
    day, _ = play(votes, PLURALITY)
    assert {v.voter: v.target for v in day.standing} == {v: t for v, t in last.items() if t != "-"}
    counted = tally(day)
    assert sum(wagon.count for wagon in counted.wagons) + len(counted.not_voting) == len(SEATS)


@seeded
@given(moves, st.booleans())
def test_the_ledger_replays_from_json_under_any_rules(votes, repeat_is_new):
    day, ledger = play(votes, replace(PLURALITY, repeat_is_new=repeat_is_new))
    stored = [Entry(**entry) for entry in json.loads(json.dumps([asdict(e) for e in ledger]))]
    assert Day(VoteRules(self_vote=False), SEATS).after(stored).standing == day.standing


@seeded
@given(moves)
def test_lhlv_agrees_with_the_rule_as_written(votes):
    held = {}
    for time, (voter, target) in enumerate(votes):
        if held.get(voter, [None])[0] != target:
            held[voter] = (target, time)
    times = {t: [time for on, time in held.values() if on == t] for t in "ABCDE0"}
    most = max(map(len, times.values()))
    tied = [target for target, cast in times.items() if len(cast) == most > 0]
    first = min(tied, key=lambda target: max(times[target]), default="0")
    assert going(votes, PLURALITY) == first.strip("0")


@seeded
@given(moves)
def test_the_announced_majority_is_the_one_applied(votes):
    day, _ = play(votes)
    counted = tally(day)
    assert is_over(day) == any(wagon.count >= counted.needed for wagon in counted.wagons)


@seeded
@given(moves, st.sampled_from(SEATS))
def test_a_death_drops_just_the_votes_by_and_on_the_seat(votes, seat):
    day, _ = play(votes, PLURALITY)
    after = day.after(death_entries(day.rules, seat))
    assert after.standing == tuple(v for v in day.standing if seat not in (v.voter, v.target))
    assert tally(after).alive == 4


secrets = st.builds(
    VotePower,
    secret_weight=st.integers(-2, 2),
    extra_needed=st.integers(-1, 1),
    only_hammers=st.booleans(),
    never_hammers=st.booleans(),
    only_mutual=st.booleans(),
    void_against=st.frozensets(st.sampled_from(SEATS)),
)


@seeded
@given(moves, st.dictionaries(st.sampled_from(SEATS), secrets))
def test_secret_powers_never_show_in_a_tally(votes, powers):
    day, _ = play(votes, VoteRules(majority_by_weight=True))
    secret = replace(day, powers=powers)
    assert tally(secret) == tally(day)
    assert outcome(secret.as_seen(), Chance("")) == outcome(day, Chance(""))


@pytest.mark.parametrize(
    ("votes", "powers", "condemned"),
    [
        ("AE BE", {"A": VotePower(secret_weight=1)}, "E"),
        ("AE BE CE", {"A": VotePower(secret_weight=-5)}, ""),
        ("AE BE CE", {"E": VotePower(extra_needed=1)}, ""),
        ("AE BE", {"E": VotePower(extra_needed=-1)}, "E"),
        ("AE BE CE", {"A": VotePower(only_hammers=True)}, ""),
        ("BE CE AE", {"A": VotePower(only_hammers=True)}, "E"),
        ("AE BE CE", {"A": VotePower(never_hammers=True)}, "E"),
        ("BE CE AE", {"A": VotePower(never_hammers=True)}, ""),
        ("AE BE CE", {"A": VotePower(only_mutual=True)}, ""),
        ("AE BE CE EA", {"A": VotePower(only_mutual=True)}, "E"),
        ("AE A- AB BE CE", {"A": VotePower(cannot_unvote=True)}, "E"),
        ("AB BE CE", {"A": VotePower(forced_onto="E")}, "E"),
        ("AE BE CE", {"A": VotePower(void_against=frozenset("E"))}, ""),
        ("AE", {"A": VotePower(king=True)}, "E"),
    ],
)
def test_powers(votes, powers, condemned):
    assert going(votes, **powers) == condemned


def test_a_refusal_that_tells_of_a_role_is_private():
    day, _ = play("AB", A=VotePower(cannot_unvote=True))
    assert take_readings(day, "9", "A", [reading("-")]).ignored[0].private


def test_a_majority_by_weight():
    day = Day(VoteRules(majority_by_weight=True), SEATS, {"A": VotePower(weight=3)})
    assert (majority(day), majority(replace(day, rules=VoteRules()))) == (4, 3)


def test_nothing_after_the_hammer_in_the_same_post_counts():
    step = take_readings(play("AE BE")[0], "9", "C", [reading("E"), reading("-")])
    assert step.ends_day and [entry.target for entry in step.entries] == ["E"]


def test_the_day_ends_when_everyone_has_locked():
    day, ends = Day(replace(PLURALITY, locked_votes=True), SEATS), []
    for voter, target in zip(SEATS, "BAABC", strict=True):
        step = take_readings(day, voter, voter, [reading(target, locked=True)])
        day = step.day
        ends.append(step.ends_day)
    assert ends == [False] * 4 + [True]
    assert outcome(day, Chance("")).condemned == ("A",)
