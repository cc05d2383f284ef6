"""The console's rules, with no browser."""

import sqlite3
from contextlib import closing

import pytest
from selectolax.lexbor import LexborHTMLParser

from modbot.game.live.commands import VERBS
from modbot.host.bot import Bot
from modbot.web import exchanges
from modbot.web.console import MOST_BYTES, UNCOVERED_FOR, VIEWS
from modbot.web.forms import FORMS, GROUPS, command_in
from modbot.web.guard import ticket
from tests.web import story
from tests.web.client import TOKEN, hidden, host, text_of, visitor

PAGES = ["/", *(f"/games/game/{view}" for view in VIEWS)]
COMMAND = "/games/game/commands/command"


def fields(client):
    return hidden(client.get("/games/game/commands"))


def uncover(client, name="game"):
    client.post(f"/games/{name}/seats/cover", data=hidden(client.get("/")) | {"secrets": "show"})


def give(client, data):
    return client.post(COMMAND, data=data, follow_redirects=True)


def agreed(question):
    button = LexborHTMLParser(question.text).css_first("[name=confirmed]")
    return hidden(question) | {"confirmed": button.attrs["value"]}


def secrets_in(client):
    text = "".join(client.get(page).text for page in PAGES)
    return [word for word in story.SECRETS if word in text]


def test_only_the_public_page_opens_without_the_token(running):
    client = visitor(running)
    for wrong in ("", "nö", TOKEN[:-1]):
        assert client.post("/login", data={"token": wrong}).status_code == 403
    assert {client.get(page).location.partition("?")[0] for page in PAGES} == {"/login"}
    assert client.post(COMMAND, data={"text": "roles", "once": "1"}).status_code == 403
    assert client.get("/public/game").status_code == 200
    assert client.get("/public/other").status_code == 404


def test_a_login_outlasts_a_restart_but_not_a_new_token_or_a_logout(running):
    client = host(running)
    name, value = client.get("/").headers["Set-Cookie"].partition(";")[0].split("=")
    for token, status in ((TOKEN, 200), (f"new-{TOKEN}", 302)):
        later = visitor(running, token)
        later.set_cookie(later.application.config["SESSION_COOKIE_NAME"], value)
        assert later.get("/").status_code == status
    client.post("/logout", data=fields(client))
    assert client.get_cookie(name) is None
    copy = visitor(running)
    copy.set_cookie(name, value)
    assert copy.get("/").status_code == 302


@pytest.mark.parametrize(
    ("asked", "opened"),
    [("/games/game/queue", "/games/game/queue"), ("//127.0.0.1:1/", "/"), ("/\\127.0.0.1", "/")],
)
def test_logging_in_leads_to_the_page_asked_for_if_it_is_the_consoles(running, asked, opened):
    client = visitor(running)
    assert client.get("/games/game/queue").location == "/login?next=/games/game/queue"
    answer = client.post("/login", query_string={"next": asked}, data={"token": ticket(TOKEN)})
    assert answer.location == opened


def test_every_answer_has_strict_headers(running):
    client = host(running)
    for page in ("/", "/login", "/public/game", "/nothing"):
        headers = client.get(page).headers
        policy = headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'")
        assert "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy
        assert (headers["Cache-Control"], headers["Referrer-Policy"]) == ("no-store", "no-referrer")
    login = visitor(running).post("https://localhost/login", data={"token": TOKEN})
    assert {"HttpOnly", "SameSite=Strict", "Secure"} <= set(login.headers["Set-Cookie"].split("; "))


def test_a_form_from_elsewhere_does_nothing(rig):
    story.begin(rig)
    client = host(rig)
    good = fields(client) | {"text": "pause"}
    with story.attended(rig):
        refused = [
            client.post(COMMAND, data=good | {"csrf": ""}),
            client.post(COMMAND, data=good | {"csrf": fields(host(rig))["csrf"]}),
            client.post(COMMAND, data=good, headers={"Sec-Fetch-Site": "same-site"}),
            client.get(COMMAND, query_string=good),
            client.post(COMMAND, data=good | {"text": "pause " + "x" * MOST_BYTES}),
        ]
    assert [answer.status_code for answer in refused] == [403, 403, 403, 405, 413]
    assert not rig.public.paused


def test_secrets_are_not_sent_until_asked_for_and_then_not_for_long(running):
    clock = running.clock
    client = host(running, clock)
    assert secrets_in(client) == []
    uncover(client, "another-game")
    assert secrets_in(client) == []
    uncover(client)
    assert set(story.SECRETS) - set(secrets_in(client)) <= {story.SEED, "innocent"}
    assert story.SEED not in secrets_in(client)
    assert "Roleblocker" not in client.get("/public/game").text
    clock.sleep(UNCOVERED_FOR.total_seconds())
    assert secrets_in(client) == []


def test_a_command_sent_twice_is_given_once_and_its_answer_shown_once(rig):
    story.begin(rig)
    client, deadline = host(rig), rig.public.phase.deadline
    form = fields(client)
    with story.attended(rig):
        for _ in range(2):
            give(client, form | {"verb": "deadline", "when": "+2h"})
        answer = give(client, form | {"text": "roles"})
    assert (rig.public.phase.deadline - deadline).total_seconds() == 7200
    assert "Roleblocker" in answer.text
    assert "Roleblocker" not in client.get(answer.request.url).text


def test_a_grave_command_is_confirmed_for_the_phase_in_hand(rig):
    story.begin(rig)
    client = host(rig)
    question = give(client, fields(client) | {"text": "status\nmodkill Gus"})
    assert "Are you sure?" in question.text
    story.first_day(rig)
    with story.attended(rig):
        again = give(client, agreed(question))
        assert "Are you sure?" in again.text
        give(client, agreed(again))
    assert rig.dead() == ["Gus", "Hal"]


def test_an_undo_shows_what_it_would_lose_only_when_asked_and_then_acts(rig):
    story.begin(rig)
    story.first_day(rig)
    story.first_night(rig)
    client = host(rig)
    question = give(client, fields(client) | {"verb": "undo"})
    assert "guilty" not in question.text
    assert "guilty" in give(client, hidden(question) | {"reveal": "yes"}).text
    with story.attended(rig):
        give(client, agreed(question))
    assert (rig.public.paused, rig.dead()) == (True, ["Hal"])


def test_only_the_lines_that_were_not_done_are_offered_again_and_they_stay_refused(rig):
    story.begin(rig)
    client = host(rig)
    form = fields(client) | {"text": "deadline +2h\nprod Nobody\nextend +1h"}
    with story.attended(rig):
        first, tapped = give(client, form), give(client, form)
    for page in (first, tapped, client.get(tapped.request.url)):
        assert text_of(page, "#answer textarea") == "prod Nobody\nextend +1h"
        assert "Nobody" in text_of(page, "#answer .bad")
        assert text_of(page, "#answer .good b") == "Done"


def test_a_replacement_that_waits_for_the_site_is_not_green_and_turns_red(rig, monkeypatch):
    story.begin(rig)
    client = host(rig)
    question = give(client, fields(client) | {"text": "replace Ann with Stranger"})
    monkeypatch.setattr(exchanges, "_PATIENCE", 0.3)
    with story.attended(rig, Bot.attend):
        page = give(client, agreed(question))
    assert (text_of(page, "#answer b"), text_of(page, "#answer .good")) == ("Not done yet", "")
    rig.wait(2)
    later = client.get(page.request.url, headers={"X-Refresh": "1"})
    assert "Stranger" in text_of(later, "#answer .bad")


def test_an_order_is_given_from_lists(rig):
    story.begin(rig)
    story.first_day(rig)
    client = host(rig)
    uncover(client)
    form = LexborHTMLParser(client.get("/games/game/orders").text).css_first("[aria-label^=Dee]")
    assert "Hal" not in form.text()
    given = {each.attrs["name"]: each.attrs["value"] for each in form.css("input")}
    with story.attended(rig):
        give(client, given | {"verb": "order", form.css_first("select").attrs["name"]: "Ivy"})
    rig.wait_for("Day 2")
    assert "guilty" in rig.stage.mail("Dee")[-1]


def test_with_no_bot_a_command_is_refused_and_its_text_kept(running):
    client = host(running)
    page = give(client, fields(client) | {"verb": "announce", "words": "A long speech."})
    assert "not running" in text_of(page, "[role=alert]")
    assert text_of(page, "#answer textarea") == "announce A long speech."


@pytest.mark.parametrize("form", [form for group in GROUPS.values() for form in group])
def test_each_form_spells_one_command_whatever_is_typed(form):
    values = {field.name: "Ann\r\nfinish" for field in form.fields}
    requests = VERBS.read_all(command_in(values | {"verb": form.verb}))
    assert [request.verb.name for request in requests] == [form.verb]
    assert FORMS[form.verb] is form


@pytest.mark.parametrize(
    "keys",
    [
        {"mode": "tally", "setup": None},
        {"mode": "shadow", "setup": "normal", "cast": story.CAST},
        {"site": {"relay": True}},
        {"players": [], "signups": {"seats": 9}},
    ],
    ids=["tally", "shadow", "relay", "sign-ups"],
)
def test_every_page_opens_in_every_kind_of_game(rig, keys):
    rig.add(hosts=["Host"], **keys)
    rig.wait(10)
    client, name = host(rig), rig.game.id
    pages = ["/", f"/public/{name}", *(f"/games/{name}/{view}" for view in VIEWS)]
    assert {client.get(page).status_code for page in pages} == {200}
    uncover(client, name)
    assert {client.get(page).status_code for page in pages} == {200}
    on_the_thread = rig.game.record.delivery != "shadow"
    assert visitor(rig).get(f"/public/{name}").status_code == (200 if on_the_thread else 404)


def test_every_page_opens_after_the_game(over):
    client = host(over)
    uncover(client)
    assert all("Won by" in client.get(page).text for page in ["/archive", *PAGES[1:]])
    assert "Lighthouse" not in client.get("/").text


def test_the_public_page_follows_the_game(rig):
    story.begin(rig)
    client = visitor(rig)
    assert "Nobody has voted" in client.get("/public/game").text
    (post,) = story.votes(rig, "Ann Bob")
    assert f"post&nbsp;{post}" in client.get("/public/game").text


def test_games_in_trouble_come_first_and_hide_no_other(rig):
    story.begin(rig)
    for name in ("damaged", "left"):
        topic = rig.stage.board.open_topic("Mod Bot", name, "Soon.")
        rig.add(name, title=name, thread=rig.stage.config.url + topic.path)
    rig.restart(rig.files[:1])
    rig.wait(1)
    with closing(sqlite3.connect(rig.database)) as db, db:
        db.execute("update events set body = '{' where game = 'damaged'")
    cards = [card.text() for card in LexborHTMLParser(host(rig).get("/").text).css("article")]
    assert "not being run" in cards[0] + cards[1]
    assert "cannot be read" in cards[0] + cards[1]
    assert "Running" in cards[2]
    assert "in 2h 5" in cards[2]


def test_secret_ballots_are_covered_and_then_shown_as_far_as_the_thread_is_told(rig):
    story.begin(rig, ballots={"secret": True, "show": "totals"}, votes={"lynch": "plurality"})
    rig.stage.write_to_host("Ann", "vote Hal")
    story.votes(rig, "Bob Ann")
    client = host(rig)
    assert text_of(client.get("/games/game/ledger"), "#ballots") == ""
    uncover(client)
    assert "Ann votes Hal" in text_of(client.get("/games/game/ledger"), "#ballots")
    assert rig.command("end phase").ok
    rig.wait_for("Night 1")
    page = client.get("/public/game")
    assert text_of(page, "[aria-label='The ballots'] li") == "Hal1"
    assert "only declared" in text_of(page, "[data-tally]")
