import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from modbot.game.live.commands import VERBS
from modbot.game.live.events.secret import Commanded
from modbot.game.live.inputs import Configured
from modbot.game.live.outgoing import OutgoingKind
from modbot.game.live.state.public import Stage
from parsers.commands import PLAYER_VERBS
from parsers.errors import InputError
from tests.game.live.play import CAST, Play, account

DOCS = Path(__file__).parents[4] / "docs"


def test_every_command_is_documented():
    for page, verbs in (("hosting.md", VERBS), ("playing.md", PLAYER_VERBS)):
        text = (DOCS / page).read_text("utf-8")
        assert [v.name for v in verbs.all if not re.search(f"`{v.name}[ `]", text)] == []


def test_commands_are_journalled_with_who_gave_them_and_players_give_none():
    game = Play()
    game.pm("Ann", "modkill Fay")
    game.post("Hal", "<b>modkill Fay</b>")
    assert "plays in this game" in game.host("modkill Fay", by="Ann")
    assert "Fay" in game.living
    game.pm("Hal", "modkill Fay")
    given = [(e.by, e.text, e.ok) for e in game.events if isinstance(e, Commanded)]
    assert given == [("Ann", "modkill Fay", False), ("Hal", "modkill Fay", True)]


def test_the_bots_own_account_gives_commands_but_never_answers_other_mail():
    game = Play()
    assert game.pm("Modbot", "Thanks for playing, Ann!") == ""
    reply = game.pm("Modbot", "help")
    assert "undo" in reply
    assert game.pm("Modbot", reply) == ""


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("modkil Ann", 'Did you mean "modkill'),
        ("modkill Zebedee", "does not name a player"),
        ("modkill", "That needs more"),
        ("deadline yesterday", "is not a time"),
        ("deadline -9 days", "has passed"),
        ("set vote Ann = Zebedee", "not one living player"),
        ("role Ann = Town Wizzard", "Wizzard"),
        ("order Cyd: kill Ann", "Cyd|order"),
        ("answer 9 yes", "no item 9"),
        ("undo", "no ruling"),
        ("resume", "not paused"),
        ("revive Ann", "is in play"),
        ("nickname Ann = bob", "already means Bob"),
        ("skip weekends, mon, tue, wed, thu, fri", "no day of the week"),
        ("dead Ann", "modkill"),
    ],
)
def test_a_bad_command_changes_nothing_and_names_the_cause(command, cause):
    game = Play()
    before = game.state
    assert re.match(f"REFUSED .*({cause})", game.host(command), re.DOTALL)
    assert game.state == before


def test_commands_after_a_failure_are_not_tried():
    game = Play()
    assert "Not tried" in game.host("undo\nmodkill Ann")
    assert "Ann" in game.living


def test_a_name_that_the_site_lacks_is_reported():
    game = Play()
    game.host("replace Ann with Nobody")
    assert 'no user called "Nobody"' in game.inbox("Hal")


def test_status_shows_no_role():
    status = Play().host("status")
    assert "Day 1" in status
    assert not any(word in status for word in ("Cop", "Doctor", "Goon"))


def test_a_pause_stops_votes_and_the_clock():
    game = Play()
    deadline = game.phase.deadline
    game.write("Bob", "<b>Vote: Gus</b>")
    game.host("pause")
    game.vote(Ann="Fay")
    game.wait("5 days")
    game.host("resume")
    assert game.votes == {"Bob": "Gus"}
    assert "paused" in game.inbox("Ann")
    assert timedelta(days=5) <= game.phase.deadline - deadline <= timedelta(days=5, minutes=1)


@pytest.mark.parametrize(
    ("text", "deadline"),
    [
        ("deadline +12h", datetime(2027, 3, 4, 0, tzinfo=UTC)),
        ("extend by 1 day", datetime(2027, 3, 4, 12, tzinfo=UTC)),
        ("deadline -2h", datetime(2027, 3, 3, 10, tzinfo=UTC)),
        ("deadline Friday 6 PM EST", datetime(2027, 3, 5, 23, tzinfo=UTC)),
        ("deadline none", None),
        ("skip tomorrow", datetime(2027, 3, 4, 12, tzinfo=UTC)),
        ("skip tuesday\nunskip tuesday", datetime(2027, 3, 3, 12, tzinfo=UTC)),
    ],
)
def test_moving_the_deadline(text, deadline):
    game = Play()
    game.host(text)
    assert game.phase.deadline == deadline


def test_ending_the_phase_counts_what_was_posted_before():
    game = Play(votes={"lynch": "plurality"})
    game.host("end day")
    game.write("Ann", "<b>Vote: Fay</b>")
    game.wait("1m")
    assert "Fay" not in game.living


def test_votes_can_be_set_and_struck_and_a_set_vote_can_hammer():
    game = Play()
    game.vote(Ann="Fay", Bob="Fay", Cyd="Fay", Gus="Ann")
    game.host("strike Gus")
    assert "Gus is not voting" in game.thread[-1]
    game.host("vote Dee for Fay")
    assert "Fay" not in game.living


def test_orders_roles_items_and_revivals():
    game = Play(clock={"night_zero": True})
    game.host("role Cyd = Town Vigilante\norder Cyd: kill Fay\ngive Fay: Bulletproof")
    assert "Your role: Vigilante" in game.inbox("Cyd")
    assert "Nobody dies" in game.host("preview")
    game.host("take Fay: Bulletproof")
    game.to_deadline()
    assert "Fay" not in game.living
    game.host("revive Fay")
    game.vote(Fay="Cyd")
    assert game.votes == {"Fay": "Cyd"}


def test_a_preview_has_no_side_effect():
    game = Play()
    game.lynch("Eve")
    game.pm("Fay", "kill Ann")
    before, sent = game.state, len(game.sent)
    assert "Ann dies" in game.host("preview")
    assert (game.state, len(game.sent)) == (before, sent)


def test_flavour_opens_the_next_writeup_only():
    game = Play(flavour={"lynch": "{name} climbs the steps."})
    game.host("flavour The bells ring.\nNobody cheers.")
    game.lynch("Eve")
    assert "The bells ring.\nNobody cheers." in game.thread[-1]
    assert "Eve climbs the steps." in game.thread[-1]
    game.to_deadline()
    assert "bells" not in game.thread[-1]


def test_a_writeup_waits_for_approval_with_or_without_a_limit():
    game = Play()
    game.host("approval 3h")
    game.lynch("Eve")
    assert "Eve was lynched" in game.inbox("Hal")
    game.wait("2h")
    assert "Eve" in game.living
    game.wait("2h")
    assert "Eve" not in game.living
    game.host("approval unlimited")
    game.wait("30 days")
    assert game.phase.stage is Stage.DAWN
    assert "after the deadline" in game.pm("Fay", "kill Ann")
    game.host("approve")
    assert game.phase.label == "Day 2"


def test_an_undone_night_is_played_again_from_its_orders():
    game = Play()
    game.lynch("Eve")
    game.pm("Fay", "kill Cyd")
    game.pm("Ann", "investigate Gus")
    game.to_deadline()
    reply = game.host("undo confirm")
    assert "Cyd is Town Vanilla" in reply
    assert "To Ann: Night 1: Cop on Gus: guilty" in reply
    assert (game.phase.label, game.public.paused, game.public.locked) == ("Night 1", True, True)
    assert game.host("undo").startswith("REFUSED")
    game.host("order Bob: protect Cyd\nresume")
    assert (game.phase.label, len(game.living)) == ("Day 2", 6)
    assert len(game.state.secret.results[game.seat("Ann").id]) == 1


def test_an_undo_cancels_the_rulings_messages_but_not_a_replacements_role():
    game = Play()
    game.lynch("Eve")
    game.host("replace Ann with Rae")
    game.host("undo confirm")
    assert len(game.of_kind(OutgoingKind.CANCEL)) == 1
    assert next(m for m in game.sent if "Eve was lynched" in m.text).revocable
    assert not next(m for m in game.sent if m.to == (account("Rae"),)).revocable
    assert game.of_kind(OutgoingKind.LOCK, OutgoingKind.UNLOCK)[-1].kind is OutgoingKind.UNLOCK
    game.host("resume")
    assert "Rae" in game.pm("Fay", "kill Rae")


def test_even_the_end_of_the_game_can_be_undone():
    game = Play()
    game.host("modkill Fay")
    game.host("modkill Gus")
    assert game.public.over
    game.host("undo confirm")
    assert game.living == [name for name in CAST if name != "Fay"]


def test_an_edited_game_file_changes_only_what_was_edited():
    game = Play()
    game.host("approval on")
    filed = game.plan.settings
    assert game.give(Configured(game.now, filed, game.plan.hosts)) == []
    edited = replace(filed, hosting=replace(filed.hosting, farewells=3))
    game.give(Configured(game.now, edited, (account("Hal"), account("Ivy"))))
    hosting = game.public.settings.hosting
    assert (hosting.approve, hosting.farewells) == (True, 3)
    assert "Day 1" in game.pm("Ivy", "status")
    with pytest.raises(InputError, match="Ann plays"):
        game.give(Configured(game.now, edited, (account("Ann"),)))
    with pytest.raises(InputError, match="mode"):
        game.give(Configured(game.now, replace(edited, mode="tally"), game.plan.hosts))


def test_a_player_hears_what_was_given_or_taken():
    game = Play()
    for command, holds in (("give Cyd: 1-Shot Doctor", True), ("take Cyd: Doctor", False)):
        before = len(game.sent)
        game.host(command)
        told = game.inbox("Cyd", before)
        assert "The host has changed your role" in told
        assert ("protect" in told) == holds


def test_a_hidden_status_is_given_in_silence():
    game = Play("glossary", dict.fromkeys(CAST, "Town Vanilla") | {"Fay": "Mafia Vanilla"})
    before = len(game.sent)
    assert game.host("give Cyd: Vote Gained") == "Given: Vote Gained."
    assert game.inbox("Cyd", before) == ""


def test_ending_a_phase_twice_is_announced_once():
    game = Play()
    game.host("end phase")
    game.host("end phase")
    assert sum("The host ends this phase" in post for post in game.thread) == 1


def test_end_night_that_arrives_after_dawn_does_not_end_the_day():
    game = Play()
    assert game.host("End night!") == "REFUSED It is Day 1 now, so nothing was ended."
    game.wait("5m")
    assert game.phase.label == "Day 1"


def test_in_tally_mode_the_host_is_handed_the_night_and_has_nothing_to_approve():
    game = Play(None, mode="tally")
    assert game.host("approval on").startswith("REFUSED")
    game.lynch("Bob")
    assert "Night 1 is yours to run. The vote condemned Bob." in game.inbox("Hal")


def test_finish_takes_a_side_in_the_games_own_words():
    game = Play(wording={"mafia": "Wolves"})
    game.host("finish Wolves")
    assert list(game.public.winners) == ["Fay", "Gus"]
