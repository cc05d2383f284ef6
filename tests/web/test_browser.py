"""The console and the public page in real Chromium."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from modbot.cli import main
from modbot.web.console import VIEWS
from modbot.web.serving import console
from tests.host.rig import PLAYERS
from tests.web import chromium, story
from tests.web.journey import fits, go, logged_in, press

AS_IF_NUMBERED_FROM_501 = """(form) => {
  form.dataset.find = form.dataset.find.replace(/\\d+/g, (id) => `${id}#${500 + Number(id)}`);
}"""
NUMBERS_SHOW = """[...document.querySelectorAll("#posts .number, .pips b")]
  .every((cell) => cell.getBoundingClientRect().right <= innerWidth)"""


@pytest.fixture
def exported(page, tmp_path):
    def show(game):
        assert (
            main(["export", "game", str(tmp_path / "game.html"), "--db", str(game.database)]) == 0
        )
        page.goto((tmp_path / "game.html").as_uri())

    return show


def wagons(page):
    rows = page.locator("[data-tally]:visible .wagon").all_inner_texts()
    return {words[0]: int(words[-1]) for words in map(str.split, rows)}


def test_a_host_corrects_a_day_from_a_phone(page, rig):
    story.begin(rig)
    rig.stage.say("Gus", "That quiet one.", "Vote: the keeper")
    story.votes(rig, "Ann Bob")
    with story.attended(rig), logged_in(page, rig):
        go(page, "1 in the queue")
        press(page, "Ivy")
        expect(page.get_by_role("status")).to_contain_text("Item 1 is settled")

        go(page, "Commands")
        form = page.get_by_role("form", name="Set a vote")
        form.get_by_label("Player").select_option("Ann")
        form.get_by_label("Votes for").select_option("Ivy")
        press(page, "Set a vote")
        expect(page.get_by_role("status")).to_contain_text("Ann votes for Ivy")

        page.get_by_label("New deadline").fill("whenever")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("whenever")

        page.get_by_role("form", name="Modkill").get_by_label("Player").select_option("Fay")
        press(page, "Modkill")
        press(page, "Yes, do it")
        go(page, "Seats")
        expect(page.get_by_role("row", name="Fay")).to_contain_text("removed, Day 1")
    assert (rig.standing(), rig.dead()) == ({"Gus": "Ivy", "Ann": "Ivy"}, ["Fay"])


def test_secrets_show_when_asked_for_and_do_not_come_back_with_the_back_button(page, running):
    with logged_in(page, running) as url:
        page.goto(f"{url}games/game/orders")
        assert "Roleblocker" not in page.content()
        press(page, "Show secrets")
        expect(page.get_by_role("row", name="Dee")).to_contain_text("guilty")
        go(page, "Night log")
        expect(page.get_by_text("Ivy kills Ann")).to_be_visible()
        press(page, "Cover secrets")
        expect(page.get_by_role("button", name="Show secrets")).to_be_visible()
        page.go_back()
        assert "Ivy kills Ann" not in page.content()
        press(page, "Log out")
        expect(page.get_by_label("Token")).to_be_visible()


def test_a_relayed_message_is_copied_and_marked_as_sent(page, rig):
    rig.add(setup="normal", cast=story.CAST, site={"relay": True})
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    with story.attended(rig), logged_in(page, rig):
        go(page, "to be sent")
        expect(page.get_by_role("heading", name="Post in the thread").first).to_be_visible()
        assert "PM to" not in page.content()
        press(page, "Show secrets")
        card = page.get_by_role("article").filter(has_text="PM to Dee")
        card.get_by_role("button", name="Copy text").click()
        expect(card.get_by_role("button", name="Copied")).to_be_visible()
        copied = page.evaluate("navigator.clipboard.readText()")
        card.get_by_role("button", name="Mark as sent").click()
        expect(page.get_by_role("status")).to_contain_text("Marked as sent")
        expect(card).to_have_count(0)
    (sent,) = [parcel for parcel in rig.store.outbox.of_game("game") if parcel.receipt]
    assert (sent.message.text, sent.message.to[0].name) == (copied, "Dee")


def test_the_exported_page_gives_the_tally_as_of_any_post(page, exported, running):
    exported(running)
    assert wagons(page) == {"Ivy": 3, "Fay": 2}
    press(page, "Earlier")
    assert wagons(page) == {"Fay": 3, "Ivy": 2}

    between = int(running.posts[-1]) - 1
    assert str(between) not in running.posts
    for text, expected in (
        (running.posts[5], {"Ann": 3, "Bob": 2, "Hal": 1}),
        (f"http://forum.example/viewtopic.php?p={between}#p{between}", {"Fay": 3, "Ivy": 2}),
        (str(int(running.posts[9]) + 1), {"Hal": 5, "Ann": 2, "Bob": 1}),
        (f"#{running.posts[5]}", {"Ann": 3, "Bob": 2, "Hal": 1}),
        (f"http://forum.example/viewtopic.php?p={between}&sid=0a1b2c", {"Fay": 3, "Ivy": 2}),
        ("1", {}),
    ):
        page.get_by_label("Tally as of any post").fill(text)
        press(page, "Show")
        assert wagons(page) == expected
        expect(page.get_by_role("status").filter(has_text="as of post")).to_be_in_viewport()
    page.get_by_label("Tally as of any post").fill("9999")
    press(page, "Show")
    expect(page.locator("output")).to_contain_text("no post 9999")
    page.get_by_label("Tally as of any post").fill("http://forum.example/t?t=1&start=20")
    press(page, "Show")
    expect(page.locator("output")).to_contain_text("holds no post's id")

    page.locator("[data-find]").evaluate(AS_IF_NUMBERED_FROM_501)
    page.get_by_label("Tally as of any post").fill(f"#{500 + int(running.posts[5])}")
    press(page, "Show")
    assert wagons(page) == {"Ann": 3, "Bob": 2, "Hal": 1}

    go(page, "Day 1")
    page.get_by_role("slider").press("End")
    assert wagons(page)["Hal"] == 5
    assert set(page.locator("#analysis .mafia").all_inner_texts()) == {"Hal"}


def test_after_the_game_the_page_shows_all_even_without_scripts(browser, over):
    with (
        console(over.database, over.clock, "0") as url,
        browser.new_context(java_script_enabled=False) as context,
    ):
        page = context.new_page()
        page.goto(f"{url}public/game")
        assert wagons(page) == {"Hal": 5, "Ann": 2, "Bob": 1, "Ivy": 4, "Fay": 2}
        assert set(page.locator("#analysis .mafia").all_inner_texts()) == {"Hal", "Ivy"}
        assert "Ivy kills Ann" in page.locator("#logs").inner_text()
        assert story.SEED in page.locator("#seed").inner_text()


def test_players_text_stays_text_and_every_view_is_legible_on_a_phone(page, tmp_path):
    long = "AnExtremelyLongNameWithNoSpaceInItAtAll"
    with story.table(tmp_path, [*PLAYERS[:3], story.MARKUP, long]) as rig:
        story.begin(rig, cast=None, title=story.MARKUP)
        rig.stage.say(story.MARKUP, "", f"I am the Cop, {story.MARKUP}")
        rig.stage.say("Ann", "", f"Vote: </template>{'w' * 70}")
        rig.vote(long, story.MARKUP, "Bob")
        rig.wait(6)
        assert rig.command(f"announce {story.MARKUP}").ok
        with logged_in(page, rig) as url:
            page.goto(f"{url}games/game/seats")
            press(page, "Show secrets")
            expect(page.get_by_text("Secrets are showing")).to_be_visible()
            for path in ("", "public/game", *(f"games/game/{view}" for view in VIEWS)):
                page.goto(url + path)
                assert story.MARKUP in page.locator("main").inner_text(), path
                assert page.locator("img, main script").count() == 0, path
                assert fits(page), path
                assert page.evaluate(NUMBERS_SHOW), path
                for scheme in ("dark", "light"):
                    page.emulate_media(color_scheme=scheme)
                    assert page.evaluate(chromium.LOWEST_CONTRAST) >= 4.5, (path, scheme)
            page.evaluate("document.documentElement.style.fontSize = '200%'")
            assert fits(page)


def test_the_settings_form_changes_only_what_the_host_changed(page, rig):
    clock = {"dusk": "6pm", "dawn": "8am", "skip": ["weekends"], "reminders": ["1h", "3h"]}
    rig.add(preset="reddit", clock=clock, posts={"banner": "Two\nlines"}, rules=["One", "Two"])
    before = rig.public.settings
    with story.serving(rig), logged_in(page, rig) as url:
        page.goto(f"{url}games/game/settings")
        page.get_by_text("Hosting", exact=True).click()
        page.get_by_label("Show me each writeup first").check()
        press(page, "Save the changes")
        expect(page.get_by_role("status")).to_contain_text("plays on")
    assert rig.public.settings == replace(before, hosting=replace(before.hosting, approve=True))


def test_a_page_follows_its_game_and_keeps_what_is_typed(page, rig):
    story.begin(rig)
    page.clock.install()
    with logged_in(page, rig) as url:
        page.goto(f"{url}games/game/commands")
        prod = page.get_by_role("form", name="Prod").get_by_label("Player")
        prod.select_option("Ivy")
        box = page.get_by_label("One command a line")
        box.fill("announce Half a thought")
        story.first_day(rig)
        page.clock.fast_forward(6_000)
        expect(page.get_by_text("Night 1", exact=True)).to_be_visible()
        expect(prod.get_by_role("option", name="Hal")).to_have_count(0)
        expect(prod).to_have_value("Ivy")
        expect(box).to_have_value("announce Half a thought")
        expect(box).to_be_focused()


def test_secrets_leave_on_time_despite_typing_and_a_bot_that_is_gone(browser, running):
    with browser.new_context() as context:
        page = context.new_page()
        page.clock.install()
        with logged_in(page, running) as url:
            page.goto(f"{url}games/game/seats")
            press(page, "Show secrets")
            expect(page.get_by_text("Roleblocker")).to_be_visible()
            page.get_by_label("New deadline").fill("friday")
        page.clock.fast_forward(601_000)
        expect(page.get_by_text("The bot cannot be reached")).to_be_visible()
        assert "Roleblocker" not in page.content()
        press(page, "Move the deadline")
        expect(page.get_by_label("New deadline")).to_have_value("friday")
