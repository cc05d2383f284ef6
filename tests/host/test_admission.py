"""Games that are handed to a bot that is running."""

from datetime import timedelta

import pytest

from modbot.host import service
from modbot.host.admission import _HANDOVER, Handover
from modbot.host.bot import Bot
from modbot.host.config import adoption
from modbot.host.config.gamefile import read_game_file
from modbot.store.commands import NO_GAME
from tests.host.rig import CAST, CLOCK, write_game


def hand(rig, path, **how):
    text = _HANDOVER.dump_json(Handover(path, **how)).decode()
    request = rig.store.commands.add(NO_GAME, "a test", text)
    rig.wait(1)
    answer = rig.store.commands.answer(request)
    assert answer.final
    return answer


def second_file(rig, **keys):
    topic = rig.stage.board.open_topic("Mod Bot", "Second", "Soon.")
    thread = rig.stage.config.url + topic.path
    return write_game(rig.folder, rig.stage, "second", thread=thread, **keys)


def restarted(rig, only_handed=False):
    rig.bot = Bot(rig.store, rig.clock)
    return service.resume_remembered(rig.bot, only_handed)


def test_a_second_game_starts_beside_the_first_and_both_are_remembered(rig):
    rig.add()
    rig.wait_for("Day 1")
    assert hand(rig, second_file(rig)).ok
    rig.wait(10)
    assert (restarted(rig, only_handed=True), list(rig.bot.games)) == ([], ["second"])
    assert restarted(rig) == []
    assert [game.state.public.phase.label for game in rig.bot.games.values()] == ["Day 1"] * 2


def test_a_wrong_password_is_refused_and_its_correction_needs_no_restart(rig):
    answer = hand(rig, write_game(rig.folder, rig.stage, secrets={"password": "wrong"}))
    assert not answer.ok
    assert not rig.store.journal.games()
    assert hand(rig, write_game(rig.folder, rig.stage)).ok
    rig.wait_for("Day 1")


def test_a_game_that_is_locked_out_plays_on_once_its_password_is_mended(rig):
    rig.add(cast=CAST)
    rig.wait_for("Day 1")
    write_game(rig.folder, rig.stage, secrets={"password": "wrong"})
    restarted(rig)
    rig.vote("Hal", "Ann")
    rig.wait(10)
    assert rig.standing() == {}
    assert hand(rig, write_game(rig.folder, rig.stage)).ok
    rig.wait(10)
    assert rig.standing() == {"Ann": "Hal"}


def test_a_file_handed_over_again_changes_its_running_game(rig):
    rig.add()
    rig.wait_for("Day 1")
    path = write_game(rig.folder, rig.stage, clock=CLOCK | {"night": "5h"})
    assert hand(rig, path).ok
    assert rig.public.settings.clock.night == timedelta(hours=5)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [({"hosts": ["Nobody"]}, "Nobody"), ({"hosts": ["Ann"]}, "Ann"), ({"mode": "tally"}, "mode")],
)
def test_a_change_that_cannot_be_made_is_refused_and_the_game_goes_on(rig, keys, cause):
    rig.add()
    rig.wait_for("Day 1")
    answer = hand(rig, write_game(rig.folder, rig.stage, **keys))
    assert (answer.ok, cause in answer.text, rig.game.trouble.problem) == (False, True, None)


def test_a_change_that_no_file_holds_outlasts_a_restart(rig):
    rig.add()
    rig.wait_for("Day 1")
    before = rig.public.settings
    assert hand(rig, rig.files[0], changes={"clock": {"night": "5h"}}).ok
    restarted(rig)
    rig.wait(5)
    assert rig.public.settings.clock.night == timedelta(hours=5)
    assert rig.public.settings.votes == before.votes


def test_a_remembered_file_that_now_names_another_game_starts_nothing(rig):
    rig.add()
    write_game(rig.folder, rig.stage, mode="shadow", cast=CAST)
    (problem,) = restarted(rig)
    assert "no longer describes" in problem
    assert (rig.bot.games, len(rig.store.journal.games())) == ({}, 1)


def test_a_game_under_way_is_foreseen_and_then_adopted(rig):
    first = rig.stage.say("Mod Bot", "Day 2 begins.")
    rig.vote("Hal", "Ann", "Bob")
    adopt = {"phase": "day", "number": 2, "first_post": first}
    path = write_game(rig.folder, rig.stage, cast=CAST, adopt=adopt)
    assert "Ann, Bob" in adoption.foresee(read_game_file(path), rig.clock, rig.folder)
    assert not hand(rig, path).ok
    assert hand(rig, path, adopting=True).ok
    assert rig.standing() == {"Ann": "Hal", "Bob": "Hal"}
