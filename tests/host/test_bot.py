import threading
from datetime import timedelta

import pytest

from modbot.clock import FastClock
from modbot.host import health
from modbot.host.bot import Bot
from modbot.host.config.gamefile import read_game_file
from modbot.host.games import load_state
from modbot.host.remote import ask
from modbot.host.runner import Runner
from modbot.sites.protocol import LoginFailed, Unreachable
from modbot.store import Store, StoreError
from parsers.errors import PlainError
from tests.host.rig import CAST, CLOCK, PLAYERS, START, Rig, write_game
from tests.sites.stages import discourse_api, phpbb


def silent(rig):
    return len(rig.stage.posts()) == 1 and not any(map(rig.stage.mail, PLAYERS))


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"secrets": {"password": "wrong"}}, "(?i)password"),
        ({"thread": "http://practice.invalid/viewtopic.php?t=99"}, "(?i)thread|topic"),
        ({"players": [*PLAYERS[:8], "Nobody"]}, 'no member called "Nobody"'),
        ({"players": PLAYERS[:4]}, "9"),
        ({"setup": "mountanous"}, "mountainous"),
        ({"nicknames": {"Anne": ["a"]}}, 'Did you mean "Ann"'),
        ({"chats": {"places": {"mafia": "123"}}}, "mafia chat .* no discord_token"),
        ({"adopt": {"phase": "day", "number": 2, "first_post": 1}}, "modbot adopt"),
    ],
)
def test_a_game_that_cannot_start_says_why_and_leaves_no_trace(rig, keys, complaint):
    with pytest.raises(PlainError, match=complaint) as error:
        rig.add(**keys)
    rig.wait(10)
    assert "\n" not in str(error.value)
    assert silent(rig)
    assert rig.store.journal.games() == []


def test_the_password_is_nowhere_in_the_database(night):
    for file in night.folder.glob("modbot.db*"):
        assert phpbb.PASSWORD.encode() not in file.read_bytes()


def test_shadow_mode_writes_only_to_the_host_and_deletes_no_mail(rig, faults):
    rig.add(mode="shadow", hosts=["Host"], cast=CAST)
    rig.wait(10)
    rig.vote("Ann", "Bob", "Cyril", "Dee", "Eve", "Fay")
    rig.stage.write_to_host("Hal", "kill Bob")
    rig.wait(20)
    assert {author for author, _ in rig.stage.posts()[1:]} <= set(PLAYERS)
    assert not any(map(rig.stage.mail, PLAYERS))
    assert not {"post", "edit", "set_locked", "discard"} & set(faults.calls)
    assert any("Ann" in text for text in rig.stage.mail("Host"))


def test_an_edited_game_file_takes_effect_at_the_next_start(day):
    write_game(day.folder, day.stage, hosts=["Host"], clock=CLOCK | {"night": "45m"})
    day.restart()
    day.wait(1)
    assert day.public.settings.clock.night == timedelta(minutes=45)


def test_a_changed_thread_does_not_deal_a_second_game(day):
    write_game(day.folder, day.stage, thread=day.stage.thread + "&start=10")
    with pytest.raises(PlainError, match="its game is not over"):
        day.restart()


def test_a_restart_while_the_site_is_down_waits_for_it(day, faults):
    faults.always("login", Unreachable("Down."))
    day.restart()
    day.vote("Ann", "Bob")
    day.wait(30)
    assert health.problems(day.store, day.clock.now()) == ["game: Down."]
    faults.on.clear()
    day.wait(10)
    assert day.standing() == {"Bob": "Ann"}
    assert health.problems(day.store, day.clock.now()) == []


def test_a_refused_login_is_never_tried_again(day, faults):
    faults.always("read_inbox", LoginFailed("The password was refused."))
    faults.calls.clear()
    day.wait(120)
    assert faults.calls[-1:] == ["read_inbox"] == [c for c in faults.calls if c == "read_inbox"]
    assert day.bot.finished


def test_a_full_disk_stops_the_bot_and_it_plays_on_afterwards(day):
    day.stage.say("Bob", "word " * 10_000, "Vote: Ann")
    day.store._db.execute("pragma max_page_count = 1")
    with pytest.raises(StoreError, match="Free some disk space"):
        day.wait(10)
    day.restart()
    day.wait(1)
    assert day.standing() == {"Bob": "Ann"}


def test_a_command_left_for_a_dead_bot_is_not_carried_out(day):
    request = day.store.commands.add("game", "a test", "end phase")
    day.restart()
    day.wait(5)
    assert not day.store.commands.answer(request).ok
    assert day.public.phase.label == "Day 1"


def test_alerts_go_through_apprise_while_the_forum_is_down(rig, faults, monkeypatch):
    alerts = []
    monkeypatch.setattr(
        "modbot.host.bot.notifier", lambda _: lambda title, text: alerts.append(text) is None
    )
    rig.add(secrets={"alerts": "json://127.0.0.1"})
    rig.wait_for("Day 1")
    rig.wait(4)
    rig.stage.board.closed = True
    alerts.clear()
    rig.wait(40)
    assert len(alerts) == 1
    assert "[b]" not in alerts[0]


def test_the_threaded_runner_keeps_a_deadline_and_answers_another_thread(tmp_path):
    answers = []

    def visit():
        with Store.visit(tmp_path / "modbot.db") as store:
            answers.append(ask(store, "game", "status", "a test"))

    with phpbb.stage(FastClock(1500, START), PLAYERS) as stage, Rig(tmp_path, stage) as rig:
        file = read_game_file(write_game(tmp_path, stage, clock={"day": "10m"}))
        rig.bot.add(file)
        visitor = threading.Thread(target=visit)
        with Runner(rig.bot) as runner:
            visitor.start()
            runner.run(done=lambda: bool(answers) and rig.public.phase.by_night)
        visitor.join()
    assert answers[0].ok
    assert rig.public.phase.label == "Night 1"


@pytest.mark.parametrize(("name", "ok"), [("Newt", True), ("Nobody", False)])
def test_a_command_that_names_a_new_account_is_answered_once_the_site_has(day, name, ok):
    day.stage.board.join("Newt")
    request = day.store.commands.add("game", "a test", f"replace Hal with {name}")
    day.bot.attend()
    assert not day.store.commands.answer(request).final
    day.wait(3)
    answer = day.store.commands.answer(request)
    assert (answer.final, answer.ok) == (True, ok)
    assert any("Mafia" in text for text in day.stage.mail("Newt")) == ok


def test_an_undo_keeps_a_writeup_that_had_not_gone_out_from_the_thread(day, faults):
    faults.always("post", Unreachable("Down."))
    day.vote("Hal", "Bob", "Cyril", "Dee", "Eve", "Fay")
    day.wait(120)
    assert (day.dead(), day.public.phase.label) == (["Hal"], "Night 1"), "it awaits its writeup"
    assert day.command("undo confirm").ok
    faults.on.clear()
    day.wait(15)
    assert not any("Hal was lynched" in text for _, text in day.stage.posts())
    assert (day.dead(), day.public.paused) == ([], True)


def test_an_undo_leaves_the_unsent_writeup_and_results_of_an_earlier_ruling(rig, faults):
    rig.add(setup="normal", cast=CAST | {"Ann": "Town Cop"}, clock=CLOCK | {"night_zero": True})
    rig.wait_for("Night 0")
    rig.stage.write_to_host("Ann", "cop Ivy")
    rig.wait(10)
    for way in ("post", "message"):
        faults.always(way, Unreachable("Down."))
    while rig.public.phase.label == "Night 0":
        rig.wait(5)
    assert not any("Ivy: guilty" in text for text in rig.stage.mail("Ann"))
    assert rig.command("modkill Gus").ok
    assert rig.command("undo confirm\nresume").ok
    faults.on.clear()
    rig.wait(30)
    thread = " ".join(text for _, text in rig.stage.posts())
    assert ("Night 0 is over" in thread, "modkilled" in thread) == (True, False)
    assert any("Ivy: guilty" in text for text in rig.stage.mail("Ann"))


def test_a_closed_setups_name_is_nowhere_in_public(rig):
    (rig.folder / "two-cops.toml").write_text('extends = "mountainous"\nreveal = "closed"')
    rig.add(setup="two-cops.toml")
    assert "two-cops" not in repr(rig.public)


def test_a_game_fills_from_sign_ups_by_post_and_by_pm(rig):
    rig.add(players=None, hosts=["Host"], signups={"seats": 9})
    rig.wait(1)
    for player in PLAYERS[:5]:
        rig.stage.say(player, "/in")
    for player in PLAYERS[5:]:
        rig.stage.write_to_host(player, "/in")
    rig.wait_for("Day 1")
    assert sorted(rig.public.names.values()) == PLAYERS


def test_tally_mode_needs_no_setup_and_leaves_players_mail_unread(rig):
    rig.add(mode="tally", setup=None, hosts=["Host"])
    rig.wait_for("Day 1")
    rig.stage.write_to_host("Ann", "Who is the cop?")
    rig.vote("Ann", "Bob", "Cyril", "Dee", "Eve", "Fay")
    rig.wait(15)
    assert "Ann (5)" in rig.stage.posts()[-1][1]
    assert rig.stage.board.mail("Mod Bot")[0].read_by == set()


def test_one_bot_hosts_on_two_sites_but_keeps_their_secrets_apart(day):
    with discourse_api.stage(day.clock, PLAYERS) as other:
        with pytest.raises(PlainError, match="are for mod bot on practice"):
            day.bot.add(read_game_file(write_game(day.folder, other, "other")))
        (day.folder / "other").mkdir()
        day.bot = Bot(day.store, day.clock)
        day.bot.add(read_game_file(write_game(day.folder, day.stage, hosts=["Host"])))
        game = day.bot.add(read_game_file(write_game(day.folder / "other", other)))
        day.wait(10)
        day.stage.board.closed = True
        other.say("Bob", "I have my reasons for this.", "Vote: Ann")
        day.wait(10)
    assert (game.id, len(game.state.public.voting.cast)) == ("game-2", 1)


def test_the_wrong_database_does_not_deal_a_second_game(day):
    day.database = day.folder / "another.db"
    with pytest.raises(PlainError, match="has hosted a game in this thread"):
        day.restart()


def test_a_game_that_follows_its_shadow_reads_no_earlier_mail(rig):
    rig.add(mode="shadow", hosts=["Host"], cast=CAST)
    rig.wait(1)
    rig.stage.write_to_host("Host", "pause")
    rig.clock.sleep(120)
    write_game(rig.folder, rig.stage, hosts=["Host"])
    rig.restart()
    rig.wait_for("Day 1")
    assert (rig.game.id, rig.public.paused) == ("game", False)


def test_stored_games_of_one_setup_share_one_copy_of_it(day):
    first, second = (load_state(day.store, day.game.id)[0].secret.setup for _ in range(2))
    assert first is second
    assert first == day.game.state.secret.setup
