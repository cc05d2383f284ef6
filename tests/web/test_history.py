"""What the public page is built from."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from modbot.game.live.plan import Venue
from modbot.game.live.state.public import Public
from modbot.store import Store
from modbot.web.chart import chart_of
from modbot.web.exports import as_json
from modbot.web.history import history_of
from modbot.web.links import link_to
from modbot.web.pages import public_page
from modbot.web.sides import side_of, votes_by_side
from parsers.posts import Account
from tests.web import story


def read(copy):
    with Store.visit(copy.database) as store:
        return history_of(store.journal.events("game"))


def counts(history, tally):
    return {history.name(wagon.target): wagon.count for wagon in tally.wagons}


def test_each_vote_is_a_step_with_the_tally_that_it_left(running):
    history = read(running)
    first, second = history.days
    assert [step.post for step in first.steps[1:] + second.steps[1:]] == running.posts
    assert counts(history, first.steps[6].tally) == {"Ann": 3, "Bob": 2, "Hal": 1}
    assert [history.name(seat) for seat in first.condemned] == ["Hal"]
    assert (second.tally.alive, second.tally.needed, second.closed) == (7, 4, None)
    assert [vote.text for vote in second.uncounted] == ["Vote: the keeper"]
    assert [sum(day.posts.values()) for day in history.days] == [10, 8]


def test_a_vote_that_the_host_counts_leaves_the_uncounted_and_a_pause_is_told(rig):
    story.begin(rig)
    rig.stage.say("Gus", "That quiet one.", "Vote: the keeper")
    rig.wait(6)
    assert len(story.history(rig).days[0].uncounted) == 1
    assert rig.command("answer 1 Ivy").ok
    assert story.history(rig).days[0].uncounted == []
    assert rig.command("pause").ok
    story.votes(rig, "Ann Bob")
    assert [vote.text for vote in story.history(rig).days[0].uncounted] == ["Vote: Bob"]
    assert "Voting is paused" in public_page(story.history(rig), rig.stage.thread)


def test_a_lynch_that_is_stopped_is_not_called_one(rig):
    story.begin(rig, story.CAST | {"Hal": "Mafia Unlynchable"})
    story.first_day(rig)
    page = public_page(story.history(rig), rig.stage.thread)
    assert ("chosen, but spared" in page, "voted out" in page) == (True, False)


def test_the_chart_rises_to_the_majority_line(running):
    history = read(running)
    chart = chart_of(history.days[0])
    peaks = [(history.name(line.target), line.peak) for line in chart.lines]
    assert peaks == [("Hal", 5), ("Ann", 3), ("Bob", 2)]
    assert chart.levels[-1] == (5, 0)
    assert chart.hammer == "M0 0.0H100"
    assert chart.lines[0].path.count("V") == 5
    assert list(chart.places) == sorted(chart.places)
    assert chart.places[-1] < 100


def test_votes_are_sorted_by_what_has_been_revealed(running, over):
    def of_cyril(history):
        return next(
            n for seat, n in votes_by_side(history).items() if history.name(seat) == "Cyril"
        )

    assert of_cyril(read(running)) == {"unknown": 3}
    assert of_cyril(read(over)) == {"town": 2, "mafia": 1}


def test_hidden_facts_change_no_byte_of_the_page_or_the_data(tmp_path):
    seen = []
    for swap, investigated in (({}, "Ivy"), ({"Eve": "Town Vanilla", "Bob": "Town Doctor"}, "Fay")):
        with story.table(tmp_path / investigated) as rig:
            story.begin(rig, story.CAST | swap)
            story.first_day(rig)
            story.first_night(rig, investigated)
            story.second_day(rig)
            history = story.history(rig)
            seen.append(
                (public_page(history, rig.stage.thread), as_json(history, rig.stage.thread))
            )
    assert seen[0] == seen[1]


def test_a_death_by_day_a_correction_and_an_undo_are_followed(rig):
    story.begin(rig)
    story.votes(rig, "Ann Bob", "Cyril Bob", "Dee Gus")
    for command in ("modkill Cyril", "set vote Eve = no lynch", "replace Ann with Rae"):
        assert rig.command(command).ok
    rig.wait(6)
    history = story.history(rig)
    *_, death, correction = history.days[0].steps
    assert (death.tally.alive, counts(history, death.tally)) == (8, {"Bob": 1, "Gus": 1})
    assert (correction.ruled, correction.post) == (True, None)
    assert "replaced Ann" in public_page(history, rig.stage.thread)

    assert rig.command("end phase").ok
    rig.wait_for("Day 2")
    assert rig.command("undo confirm").ok
    assert [day.label for day in story.history(rig).days] == ["Day 1"]


def test_an_undone_lynch_reopens_the_day_and_takes_the_flip_off(rig):
    story.begin(rig)
    story.first_day(rig)
    assert rig.command("undo confirm\nstrike Ann").ok
    history = story.history(rig)
    assert (history.days[0].condemned, history.days[0].closed) == (None, None)
    assert counts(history, history.days[0].tally)["Hal"] == 4
    page = LexborHTMLParser(public_page(history, rig.stage.thread))
    assert "Mafia" not in page.css_first("#players").text()
    assert "The end of Day 1 was undone" in page.css_first("#story").text()


@pytest.mark.parametrize(
    ("flip", "side"),
    [
        ("Town Cop", "town"),
        ("Vanilla Townie", "town"),
        ("Townsfolk Werewolf Hunter", "town"),
        ("Red Mafia Villager", "mafia"),
        ("Werewolves", "mafia"),
        ("Neutral Werewolf", "other"),
        ("Anti-Town Arsonist", "other"),
        (None, "unknown"),
    ],
)
def test_a_flip_is_coloured_by_its_first_telling_word(flip, side):
    assert side_of(flip) == side


@pytest.mark.parametrize(
    ("engine", "thread", "post", "link"),
    [
        ("phpbb", f"https://me:pw@a.example/x.php?sid={'a' * 32}&t=4", None, "/x.php?t=4"),
        ("mybb", "https://a.example/showthread.php?tid=4", "12.2", "/showthread.php?pid=12#pid12"),
        ("discourse", "https://a.example/f/t/game/4", "90", "/f/p/90"),
        ("phpbb", "https://a.example/rewritten-4.html", "9", None),
        ("phpbb", "javascript:alert(1)", None, None),
    ],
)
def test_links_hold_no_login_and_lead_only_to_the_site(engine, thread, post, link):
    public = Public(venue=Venue(Account("Bot"), engine))
    assert link_to(public, thread, post) == (link and f"https://a.example{link}")
