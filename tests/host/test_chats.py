"""Faction chats in each kind of place, and Reddit's threads."""

from modbot.clock import ManualClock
from tests.host.rig import CAST, PLAYERS, START, Rig
from tests.sites.stages import discord_server, discourse, reddit, xenforo_api

MAJORITY = ("Bob", "Cyril", "Dee", "Eve", "Fay")


def to_night(rig):
    rig.wait_for("Day 1")
    rig.vote("Ann", *MAJORITY)
    rig.wait_for("Night 1")
    rig.wait(1)


def test_an_order_in_a_private_thread_counts_and_is_answered_there(rig):
    board = rig.stage.board
    den = board.open_topic("Mod Bot", "The den", "Plot here.", readers=["Hal", "Ivy"])
    rig.add(cast=CAST, chats={"places": {"mafia": rig.stage.config.url + den.path}})
    to_night(rig)
    board.say("Hal", den.id, "[b]kill Bob[/b]")
    board.say("Ivy", den.id, "kill Cyril?")
    rig.wait_for("Day 2")
    assert rig.dead() == ["Ann", "Bob"]


def test_a_group_conversation_is_opened_once_and_takes_orders(tmp_path):
    with xenforo_api.stage(ManualClock(START), PLAYERS) as stage, Rig(tmp_path, stage) as rig:
        rig.add(cast=CAST)
        rig.crash_at("performed", "send chat")
        to_night(rig)
        chats = [p for p in rig.store.outbox.of_game("game") if p.message.kind == "chat"]
        (conversation,) = {p.receipt.conversation for p in chats if len(p.message.to) == 2}
        stage.write_in(conversation, "Hal", "Let us be bold.", "kill Bob")
        stage.write_in(conversation, "Ivy", "kill Cyril", "")
        rig.wait_for("Day 2")
        assert rig.dead() == ["Ann", "Bob"]


def test_a_conversation_that_the_site_closes_goes_on_in_a_new_one(tmp_path):
    with discourse.stage(ManualClock(START), PLAYERS) as stage, Rig(tmp_path, stage) as rig:

        def dens():
            return [t for t in stage.topics.values() if {"Hal", "Ivy"} <= set(t.members or ())]

        rig.add(cast=CAST)
        to_night(rig)
        stage.write_in(dens()[0].id, "Ivy", "The five hundredth line.")
        stage.fill(dens()[0])
        rig.wait(15)
        _, new = dens()
        assert set(new.members) == {"Hal", "Ivy", discourse.HOST}
        stage.write_in(new.id, "Hal", "Room at last.", "kill Bob")
        rig.wait_for("Day 2")
        assert rig.dead() == ["Ann", "Bob"]


def test_a_discord_channel_admits_takes_orders_and_shuts_out_the_dead(rig):
    with discord_server.server(rig.clock) as server:
        den, hal = server.channel("den"), server.join("hal")
        rig.add(
            cast=CAST,
            chats={"places": {"mafia": f"discord:{den}"}},
            secrets={"discord_token": server.token},
            site={"options": {"discord_url": server.url}},
        )
        rig.wait_for("Day 1")
        rig.stage.write_to_host("Hal", f"discord {hal}")
        to_night(rig)
        assert server.can_write(den, hal)
        server.say(den, hal, "**kill Bob**")
        rig.wait_for("Day 2")
        assert rig.dead() == ["Ann", "Bob"]
        rig.vote("Hal", "Cyril", "Dee", "Eve", "Fay")
        rig.wait_for("Night 2")
        rig.wait(3)
        assert not server.can_write(den, hal)


def test_on_reddit_each_phase_has_a_thread_with_a_pinned_tally(tmp_path):
    with reddit.stage(ManualClock(START), PLAYERS) as stage, Rig(tmp_path, stage) as rig:
        rig.add(cast=CAST, hosting={"threads": "each-phase"}, tallies={"every": "5m"})
        for player in PLAYERS:
            stage.write_to_host(player, "confirm")
        rig.crash_at("performed", "send thread")
        rig.wait_for("Day 1")
        first = rig.game.thread
        rig.vote("Ann", "Bob")
        rig.wait(15)
        rig.vote("Ann", *MAJORITY[1:])
        rig.wait_for("Day 2")
        rig.vote("Hal", "Bob")
        rig.wait(10)
        assert (rig.dead(), rig.standing()) == (["Ann"], {"Bob": "Hal"})
        assert rig.game.thread != first
        sent = [p for p in rig.store.outbox.of_game("game") if p.status == "sent"]
        assert {"thread", "pin", "edit"} <= {parcel.message.kind for parcel in sent}
        assert set(rig.sightings().values()) == {1}
