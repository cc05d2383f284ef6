"""One player, or one game, cannot hold up the rest."""

from dataclasses import replace
from datetime import timedelta

import pytest

import modbot.game.live.game as live
from modbot.game.live.outgoing import Outgoing, OutgoingKind
from modbot.host import health, service
from modbot.host.bot import Bot
from tests.host.rig import CAST, PLAYERS

FLOOD_PAUSE = timedelta(seconds=20)
"""The longest that a board with phpBB's flood limit can keep the bot's next post waiting."""
MONSTERS = [
    "[quote]" * 3000 + "x" + "[/quote]" * 3000,
    "".join(f"[b]Vote: Nobody{number}[/b]\n" for number in range(1100)),
    "I am the cop and Bob is town. " * 1990,
    "[b]Vote: " + "Bob " * 14_000 + "[/b]",
]
NUISANCES = {
    "votes": lambda stage, n: stage.say("Ann", "Again.", f"Vote: {PLAYERS[1 + n % 2]}"),
    "bad votes": lambda stage, n: stage.say("Ann", "Again.", f"Vote: Nobody{n}"),
    "letters": lambda stage, n: stage.write_to_host("Ann", "help"),
    "monsters": lambda stage, n: n % 25 == 0 and stage.say("Ann", MONSTERS[n // 25]),
}


def writeups(stage, topic):
    return [post for post in stage.board.posts(topic.id) if "Day 1 is over" in post.text]


@pytest.mark.parametrize("nuisance", NUISANCES)
def test_a_flood_neither_delays_the_writeup_nor_drowns_a_vote(day, nuisance):
    deadline = day.public.phase.deadline
    day.vote("Hal", "Bob", "Cyril", "Dee", "Eve")
    day.bot.step_until(deadline - timedelta(minutes=9))
    for number in range(100):
        NUISANCES[nuisance](day.stage, number)
        day.wait(0.098)
    day.vote("Hal", "Fay")
    day.wait(1)
    [writeup] = writeups(day.stage, day.stage.topic)
    assert writeup.time - (deadline + timedelta(minutes=1)) <= FLOOD_PAUSE
    assert day.dead() == ["Hal"]


def test_a_long_queue_of_replies_does_not_hide_a_hammer(rig):
    rig.stage.board.rules = replace(rig.stage.board.rules, flood_seconds=0)
    rig.add(cast=CAST, site={"poll": "10s", "options": {"flood_seconds": 0}})
    rig.wait_for("Day 1")
    reply = Outgoing(OutgoingKind.MESSAGE, "A reply.", "Mafia", rig.public.hosts)
    rig.game.send([reply] * 40)
    hammered = rig.clock.now()
    rig.vote("Hal", "Bob", "Cyril", "Dee", "Eve", "Fay")
    rig.wait(1)
    [writeup] = writeups(rig.stage, rig.stage.topic)
    assert writeup.time - hammered < timedelta(seconds=20)


def test_an_unsent_tally_does_not_go_ahead_of_the_writeup(day):
    bot_account = day.bot.bot_accounts[day.game.record.account]
    day.vote("Hal", *["Bob", "Cyril", "Dee"] * 10)
    bot_account.read_now(day.game)
    assert "tally" in [parcel.message.topic for parcel in bot_account.sender.backlog(day.game.id)]
    hammer = day.vote("Hal", "Eve", "Fay")[-1]
    for _ in range(2):
        bot_account.read_now(day.game)
    day.wait(1)
    after = day.stage.board.posts(day.stage.topic.id, int(hammer))
    assert after == writeups(day.stage, day.stage.topic) != []


@pytest.mark.parametrize("ailment", ["its rules fail", "its thread is gone", "its journal is bad"])
def test_one_games_error_never_stops_another(rig, monkeypatch, ailment):
    board = rig.stage.board
    other = board.open_topic("Host", "Another game", "Soon.")
    thread = rig.stage.config.url + other.path
    rig.add(cast=CAST, hosts=["Host"])
    rig.add("ailing", title="Ailing", thread=thread, cast=CAST, hosts=["Host"])
    rig.wait(10)

    def decide(state, *given, real=live.decide):
        return 1 / 0 if state.public.title == "Ailing" else real(state, *given)

    if ailment == "its rules fail":
        monkeypatch.setattr(live, "decide", decide)
    elif ailment == "its thread is gone":
        del board.topics[other.id]
    else:
        rig.store.journal.append("ailing", 10_000, rig.clock.now(), [{"name": "from the future"}])
        rig.bot = Bot(rig.store, rig.clock)
        rig.bot.note_unstarted(service.add_all(rig.bot, service.read_all(rig.files)[0]))
    rig.vote("Hal", "Bob", "Cyril", "Dee", "Eve", "Fay")
    rig.wait(30)
    assert rig.public.phase.label == "Night 1"
    assert len(writeups(rig.stage, rig.stage.topic)) == 1
    [problem] = health.problems(rig.store, rig.clock.now())
    assert "ailing" in problem
