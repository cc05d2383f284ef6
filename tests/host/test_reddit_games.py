"""Games in the Reddit preset, through PRAW."""

import pytest

from modbot.clock import ManualClock
from parsers.errors import InputError
from tests.host.rig import START, Rig
from tests.sites.stages import reddit

PLAYERS = ["Ann", "Bob_B", "Cyril", "Dee", "Eve", "Hal", "Ivy"]
CAST = dict.fromkeys(PLAYERS, "Town Vanilla") | {"Hal": "Mafia Goon", "Ivy": "Mafia Goon"}
PLACES = {"mafia": "https://www.reddit.com/r/Den/", "dead": "r/crypt"}


@pytest.fixture
def rig(tmp_path):
    with reddit.stage(ManualClock(START), PLAYERS) as stage, Rig(tmp_path, stage) as built:
        stage.private = {"den": set(), "crypt": set()}
        yield built


def add(rig, places=PLACES):
    keys = {"preset": "reddit", "clock": None, "setup": "classic", "site": {"poll": "4h"}}
    rig.add(cast=CAST, chats={"places": places}, **keys)
    for player in PLAYERS:
        rig.stage.write_to_host(player, "confirm")


def ballots(rig, **targets):
    for voter, target in targets.items():
        rig.clock.sleep(5)
        rig.stage.write_to_host(voter, f"banish {target}")


def to_the_deadline(rig):
    rig.bot.step_until(rig.public.phase.deadline)
    rig.wait(10)


def test_a_whole_game_with_a_wolves_and_a_ghosts_subreddit(rig, caplog):
    stage = rig.stage
    add(rig)
    rig.crash_at("performed", "send thread")
    rig.wait_for("Phase 1")
    rig.wait(5)
    assert stage.private == {"den": {"Hal", "Ivy"}, "crypt": set()}
    assert "reddit.com/r/den/" in "".join(stage.mail("Hal"))
    assert "r/den" not in "".join([*stage.mail("Ann"), *(text for _, text in stage.posts())])

    stage.say("Ann", "WEREBOT VOTE Cyril")
    stage.say_in("den", "Hal", "Ann talks too much.\n!kill Ann\nAgreed?")
    stage.say_in("den", "Ivy", "kill Dee?")
    ballots(rig, Ann="Hal", Bob_B="Hal", Cyril="Hal", Dee="Eve", Hal="Eve", Ivy="Cyril")
    to_the_deadline(rig)
    assert (rig.public.phase.label, rig.dead()) == ("Phase 2", ["Ann", "Hal"])
    assert stage.private == {"den": {"Ivy"}, "crypt": {"Ann", "Hal"}}
    assert "Eve has 1 of 3" in rig.command("strikes").text
    _, first, second = stage.posts_in("lamproom")
    assert [first["locked"], second["locked"]] == [True, False]
    assert "banish" in second["selftext"]
    below = [each["body"] for each in stage.comments.values() if each["link_id"] == first["name"]]
    assert f"/comments/{second['id']}/" in below[-1]
    for subreddit in stage.private:
        assert stage.posts_in(subreddit)[-1]["title"].endswith("Phase 2")

    rig.restart()
    stage.say_in("den", "Ivy", "**kill Dee**")
    ballots(rig, Bob_B="Ivy", Cyril="Ivy", Eve="Dee", Ivy="Dee", Dee="Eve")
    to_the_deadline(rig)
    assert set(rig.public.winners) == {"Ann", "Bob_B", "Cyril", "Dee", "Eve"}
    assert rig.bot.finished
    titles = [post["title"] for post in stage.posts_in("den")]
    assert len(titles) == len(set(titles)) == 3
    answer = [each for each in stage.comments.values() if each["subreddit"] == "den"][-1]
    assert (answer["author"], answer["link_id"]) == (reddit.HOST, stage.posts_in("den")[-1]["name"])
    assert set(rig.sightings().values()) == {1}
    assert [each.problem for each in rig.store.outbox.of_game("game") if each.problem] == []
    assert "were not taken" not in caplog.text


@pytest.mark.parametrize(
    ("places", "fault"),
    [
        ({"mafia": "r/lamproom"}, "Anybody can read r/lamproom"),
        ({"mafia": "r/crypt"}, "can read r/crypt already: u/Dee"),
        ({"mafia": "r/den", "dead": "/r/DEN"}, "cannot share"),
    ],
)
def test_a_subreddit_that_would_not_keep_a_secret_is_refused(rig, places, fault):
    rig.stage.private["crypt"].add("Dee")
    with pytest.raises(InputError, match=fault):
        add(rig, places)


def test_nothing_is_written_in_a_subreddit_that_has_been_opened_to_all(rig):
    add(rig)
    rig.wait_for("Phase 1")
    rig.wait(5)
    rig.stage.say_in("den", "Hal", "**kill Ann**")
    del rig.stage.private["den"]
    rig.wait(250)
    assert [c["author"] for c in rig.stage.comments.values() if c["subreddit"] == "den"] == ["Hal"]
    assert "Set its type to private" in rig.command("outbox").text


def test_the_living_are_tagged_three_to_a_comment_when_asked(rig):
    stage = rig.stage

    def notified():
        own = [each["id"] for each in stage.comments.values() if each["author"] == reddit.HOST]
        return sorted(name for comment in own for name in stage.notified_by(comment))

    add(rig)
    rig.wait_for("Phase 1")
    rig.wait(2)
    stage.say("Ann", "I am the seer, u/Dee.\n\nWEREBOT tag everyone")
    stage.say("Dee", "/tag")
    stage.say("Eve", "Please do not tag everyone")
    assert rig.command("modkill Cyril").ok
    rig.wait(20)
    living = ["Bob_B", "Dee", "Eve", "Hal", "Ivy"]
    assert notified() == sorted([*living, "Cyril"])
    assert "not twice within" in stage.mail("Dee")[-1]
    assert rig.command("tag").ok
    rig.wait(5)
    assert notified() == sorted([*living, *living, "Cyril", "Ann"])
