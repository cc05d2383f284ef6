"""A new game's pages, with no browser."""

import logging
import re
import time
from datetime import timedelta

import pytest
import requests

from modbot.host.config.gamefile import read_game_file
from modbot.setup import load_setup, referee_for, shipped_setups
from modbot.web.newgame.routes import PAGES
from modbot.web.pages import table_asset
from tests.host.rig import PLAYERS
from tests.sites.stages.phpbb import PASSWORD
from tests.web import story
from tests.web.client import text_of, visitor


def test_every_address_needs_the_login_and_every_form_its_token(steps):
    stranger, before = visitor(steps.rig), steps.files()
    values = {"name": steps.draft.id, "page": "forum", "view": "seats"}
    addresses = stranger.application.url_map.bind("localhost")
    for rule in addresses.map.iter_rules():
        if rule.endpoint in ("login", "public"):
            continue
        path = addresses.build(rule.endpoint, {name: values[name] for name in rule.arguments})
        if "GET" in rule.methods:
            assert stranger.get(path).location.startswith("/login"), path
        if "POST" in rule.methods:
            assert stranger.post(path, data=steps.csrf).status_code == 403, path
            assert steps.client.post(path, data={"do": "address"}).status_code == 403, path
    assert steps.files() == before


def test_every_page_opens_from_an_empty_draft_on_and_none_holds_the_password(steps, caplog):
    caplog.set_level(logging.DEBUG)
    assert {steps.get(page).status_code for page in (*PAGES, "posts")} == {200, 303}
    pages = [steps.log_in(f"not-{PASSWORD}")]
    assert "cannot host here yet" in pages[0].text
    assert not (steps.home.root / "secrets").exists()
    steps.ready()
    steps.build("Mafia:Goon", "Town:Cop")
    seat = f"seat?seat={steps.draft.notes.blueprint.slots[1].key}"
    pages += [steps.get(page) for page in ({*PAGES, "posts", "setup.toml", seat} - {"seat"})]
    pages.append(steps.get("forum?change=login"))
    assert {page.status_code for page in pages} == {200}
    assert not any(PASSWORD in text for text in (caplog.text, *(page.text for page in pages)))
    (kept,) = [path for path in steps.files() if PASSWORD.encode() in path.read_bytes()]
    assert (kept.parent.name, kept.stat().st_mode & 0o077) == ("secrets", 0)


def test_a_password_that_is_stored_for_one_site_is_not_tried_on_another(steps):
    steps.log_in()
    steps.send("forum", "address", thread=steps.rig.stage.config.url + "other/viewtopic.php?t=1")
    assert "password" in steps.refusal("forum", "login", engine="phpbb", username="Mod Bot")
    assert steps.draft.file().secrets == {}


def test_a_pasted_setup_that_names_the_secrets_file_shows_nothing_of_it(steps):
    steps.log_in()
    (kept,) = (steps.home.root / "secrets").iterdir()
    page = steps.send("setup", "paste", pasted=f"extends = '{kept}'")
    assert text_of(page, "[role=alert]")
    assert PASSWORD not in page.text


def test_a_game_starts_from_an_ordinary_file_inside_the_bots_folder(steps):
    steps.ready()
    steps.send("forum", "address", thread=steps.rig.stage.thread, title="../../Out")
    with story.serving(steps.rig):
        started = steps.send("preview", "start")
    assert started.request.path == "/games/out/seats"
    file = read_game_file(steps.home.games / "out" / "out.toml")
    assert (list(file.contents.players), file.settings({}).clock.day) == (PLAYERS, timedelta(2))
    assert all(steps.home.holds(path) or "modbot.db" in path.name for path in steps.files())
    assert steps.get("preview").location == "/"


@pytest.mark.parametrize(
    ("page", "do", "form", "cause"),
    [
        ("forum", "address", {"thread": "my forum"}, "whole address"),
        ("players", "check", {"players": "Ann\nBob"}, "not 2"),
        ("players", "check", {"players": "Ann\nBob\nHost"}, "Host hosts this game"),
        ("players", "check", {"players": "Ann\nBob\nNobody"}, "no member called Nobody"),
        ("players", "check", {"how": "signups", "seats": "nine"}, '"nine" is not'),
        ("setup", "use vengeful", {}, "you have 9"),
        (
            "setup",
            "paste",
            {"pasted": 'extends = "normal"\ncast = ["8x Town Cpo", "Mafia Goon"]'},
            "Cpo",
        ),
        ("pace", "next", {"pace": "own", "day": "soon", "zone": "UTC"}, "A day lasts"),
        ("rules", "", {"was:tallies.every": "1 hour", "tallies.every": "x"}, "after this long"),
    ],
)
def test_a_slip_is_named_at_once(steps, page, do, form, cause):
    steps.ready()
    refusal = steps.refusal(page, do, **form)
    assert cause in refusal
    assert ".toml" not in refusal


def test_a_game_cannot_start_once_its_players_outgrow_its_setup(steps):
    steps.ready()
    steps.send("players", "next", players="\n".join([*PLAYERS, "Rae"]))
    assert "you have 10" in steps.refusal("preview", "start")


def test_the_reddit_pace_brings_its_preset_and_another_takes_it_away(steps):
    steps.ready()
    assert "Phase 1 ends 21:00" in steps.send("pace", pace="reddit", zone="UTC").text
    steps.send("pace", "next", pace="reddit", zone="UTC")
    assert steps.draft.settings().ballots.secret
    steps.send("pace", "next", pace="brisk", zone="UTC")
    assert not steps.draft.settings().ballots.secret


def test_a_chats_address_is_set_and_taken_away_among_the_rules(steps):
    link = "dead = https://chat.example/?room=1"
    steps.send("rules", **{"was:chats.links": "", "chats.links": link})
    assert steps.draft.settings().chats.links == {"dead": "https://chat.example/?room=1"}
    steps.send("rules", **{"was:chats.links": link, "chats.links": ""})
    assert steps.draft.keys == {}


def test_a_draft_that_was_spoilt_by_hand_hides_no_game(steps):
    steps.draft.path.write_text("title = ", encoding="utf-8")
    assert "cannot be read" in steps.client.get("/").text
    assert steps.get("forum").status_code == 400


def test_the_hosts_story_is_previewed_as_text_in_a_frame_that_runs_nothing(steps):
    steps.ready()
    steps.send("style", theme="noir", tally="table", story__opening=f"Fog. {story.MARKUP}")
    page = steps.get("posts")
    assert "Fog." in page.text
    assert "<script" not in page.text
    assert page.headers["Content-Security-Policy"].startswith("sandbox; default-src 'none'")


def test_a_seat_takes_modifiers_a_character_and_a_chat_into_the_setup_file(steps, tmp_path):
    steps.build("Mafia:Goon", "Town:Cop", "Town:Vanilla", "Town:Vanilla")
    seat = f"seat?seat={steps.draft.notes.blueprint.slots[1].key}"
    told = {"character": "The Keeper", "flavour": "You tend the lamp.", "chat": "The Inn"}
    steps.send(seat, "save", faction="Town", role="Cop", modifiers=["2-Shot"], **told)
    seat = f"seat?seat={steps.draft.notes.blueprint.slots[0].key}"
    steps.send(seat, "save", faction="Mafia", role="Goon", chats=["The Inn"])
    (tmp_path / "mine.toml").write_bytes(steps.get("setup.toml").data)
    referee = referee_for(load_setup(tmp_path / "mine.toml"))
    table = referee.deal({name: name for name in "ABCD"}, "").table
    (card,) = [card for seat in "ABCD" if (card := referee.card(table, seat)).character]
    assert (card.character, card.role) == ("The Keeper", "2-Shot Cop")
    assert "The Inn" in [chat.title for chat in referee.chats(table)]


def test_the_builder_judges_a_lopsided_cast(steps):
    steps.build("Mafia:Goon", "Mafia:Goon", "Town:Vanilla", "Town:Vanilla", "Town:Vanilla")
    assert text_of(steps.send("build", "judge"), "#balance .notice.bad")


def test_every_ready_made_setup_says_what_it_is_like():
    assert set(table_asset("setups.toml")) == set(shipped_setups())


def test_an_old_thread_is_rehearsed(steps):
    steps.log_in()
    steps.rig.vote("Hal", "Ann", "Bob")
    page = steps.send("rehearse", thread=steps.rig.stage.thread, players="Ann\nBob\nHal")
    assert "<dd>Hal<small>at post" in page.text


def test_a_game_is_taken_over_only_as_the_host_has_seen_it(steps):
    steps.ready()
    first = steps.rig.stage.say("Mod Bot", "Day 2 begins.")
    steps.rig.vote("Hal", "Ann", "Bob")
    roles = {f"role__{n}": "Town Vanilla" if n < 7 else "Mafia Goon" for n in range(9)}
    form = {"phase": "day", "number": "2", "first": first, "dead__2": "on", **roles}
    page = steps.send("adopt", "foresee", **form)
    assert "Out of the game: Cyril" in page.text
    seen = re.search(r'name="seen" value="(\w+)"', page.text)[1]
    with story.serving(steps.rig):
        changed = steps.send("adopt", "adopt", seen=seen, **form | {"number": "3"})
        assert "Is this how it stands?" in changed.text
        assert "Day 2" in steps.send("adopt", "adopt", seen=seen, **form).text
    steps.rig.wait(6)
    assert steps.rig.standing() == {"Ann": "Hal", "Bob": "Hal"}


def test_scripted_players_try_the_hosts_own_setup_in_its_style(steps):
    steps.build("Mafia:Goon", "Town:Cop", "Town:Vanilla")
    steps.send("build", "finish")
    steps.send("style", "next", theme="plain", tally="classic", story__opening="Fog came in.")
    steps.send("practice", "watch")
    game = steps.client.application.extensions["practice"].game
    while game.winners is None and game.problem is None:
        time.sleep(0.05)
    assert "The game is over" in steps.get("practice").text
    assert "Fog came in." in requests.get(game.address, timeout=30).text
    steps.send("practice", "stop")
