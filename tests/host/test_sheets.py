"""Ballots and orders from a form's spreadsheet, beside PMs and with no login at all."""

import re
from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest

from modbot.cli import main
from modbot.clock import ManualClock
from modbot.host.config.gamefile import read_game_file
from modbot.host.sheets import Upload
from tests.host.rig import START, Rig, write_game
from tests.sites.stages import phpbb, reddit
from tests.sites.stages.reddit_pages import save, save_page
from tests.web import client

PLAYERS = ["Ann", "Bob", "Cyril", "Dee", "Eve", "Hal", "Ivy"]
CAST = dict.fromkeys(PLAYERS, "Town Vanilla") | {"Hal": "Mafia Goon", "Ivy": "Mafia Goon"}
CAST["Eve"] = "Town Cop"
FORM = {"url": "https://forms.test/game", "zone": "America/Chicago"}
CODE = re.compile(r"Your code for it is \W*([A-Z]{8})")


class Form:
    """The players' answers, as a spreadsheet in Chicago keeps them."""

    def __init__(self, rig, codes):
        self.rig, self.codes = rig, codes
        self.lines = ["Timestamp,Your code,Who do you vote to banish?,Target,Who do you kill?"]

    def send(self, player, vote="", target="", kill=""):
        self.rig.clock.sleep(7)
        time = self.rig.clock.now().astimezone(ZoneInfo(FORM["zone"]))
        stamp = f"{time.month}/{time.day}/{time.year} {time:%H:%M:%S}"
        self.lines.append(f"{stamp},{self.codes.get(player, player)},{vote},{target},{kill}")

    def download(self, **options):
        return Upload("\n".join(self.lines), self.rig.clock.now(), **options)

    def hand_in(self, upload=None, **options):
        answer = self.rig.command((upload or self.download(**options)).command)
        self.rig.wait(12)
        return answer


def past_the_deadline(rig):
    rig.bot.step_until(rig.public.phase.deadline + timedelta(minutes=3))


@pytest.fixture
def form(tmp_path):
    """A combined game on a forum, which takes PMs as well."""
    with phpbb.stage(ManualClock(START), PLAYERS) as stage, Rig(tmp_path, stage) as rig:
        stage.board.join("Host")
        clock = {"cycle": "combined", "day": "1h", "reminders": []}
        keys = {"ballots": {"secret": True}, "votes": {"lynch": "plurality"}, "hosts": ["Host"]}
        rig.add(setup="classic", cast=CAST, clock=clock, form=FORM, **keys)
        rig.wait_for("Phase 1")
        rig.wait(1)
        yield Form(rig, {name: CODE.search(stage.mail(name)[0])[1] for name in PLAYERS})


def test_rows_and_messages_count_by_their_own_times_and_the_phase_waits(form):
    rig = form.rig
    form.send("Ann", "Hal")
    form.send("Bob", "Hal")
    form.send("Cyril", "Eve")
    form.send("Hal", "Dee", kill="Ann")
    form.send("Eve", kill="Hal")
    stale = form.download()
    rig.wait(2)
    for player, text in (("Cyril", "vote Dee"), ("Ivy", "kill Bob")):
        rig.stage.write_to_host(player, text)
    past_the_deadline(rig)
    form.send("Dee", "Dee")
    assert "saved before the deadline" in form.hand_in(stale).text
    assert rig.dead() == []
    assert "".join(rig.stage.mail("Host")).count("waits for the form's answers") == 1
    assert "New rows: 1. Imported before: 5." in form.hand_in().text
    # Hal and Dee have two votes each, and Hal's last is the older, though it came in later.
    assert rig.dead() == ["Bob", "Hal"]
    assert "no order that you can give" in "".join(rig.stage.mail("Eve"))
    assert "a later order stands" in "".join(rig.stage.mail("Hal"))
    assert not any(code in text for code in form.codes.values() for _, text in rig.stage.posts())


def test_an_older_row_moves_a_ballot_by_message_to_its_true_place(form):
    rig = form.rig

    def write(player, text):
        rig.wait(1)
        rig.stage.write_to_host(player, text)

    form.send("Bob", "Ivy")
    write("Ann", "vote Hal")
    write("Cyril", "vote Eve")
    form.send("Ann", "Dee")
    write("Ann", "vote Hal")
    write("Bob", "vote Ivy")
    rig.wait(6)

    def order():
        ballots = rig.game.state.secret.ballots[rig.public.opened_by]
        return [rig.public.names[ballot.target] for ballot in ballots]

    assert order() == ["Hal", "Eve", "Ivy"]
    form.hand_in()
    assert order() == ["Ivy", "Eve", "Hal"]


def test_the_same_sheet_again_changes_nothing_even_once_saved_without_seconds(form):
    rig = form.rig
    for target in ("Hal", "Ivy", "Hal"):
        form.send("Ann", target)
    upload = form.download()
    form.hand_in(upload)
    assert [ballot.target for ballot in rig.game.state.secret.ballots[rig.public.opened_by]] == [
        next(seat.id for seat in rig.public.seats.values() if seat.name == "Hal")
    ]
    rig.restart()
    rig.wait(1)
    before = rig.game.state, len(rig.store.outbox.of_game("game"))
    resaved = re.sub(r"(:\d\d):\d\d", r"\1", upload.text).replace(",", ";")
    for text in (upload.text, resaved):
        assert "New rows: 0." in form.hand_in(Upload(text, upload.saved)).text
    assert (rig.game.state, len(rig.store.outbox.of_game("game"))) == before


def test_a_mistyped_code_holds_the_phase_until_the_host_decides(form):
    rig = form.rig
    form.send("Ann", "Hal")
    form.send(form.codes["Bob"][:-1], "Ivy")
    past_the_deadline(rig)
    answer = form.hand_in()
    assert not answer.ok
    assert f"The nearest is {form.codes['Bob']}" in answer.text
    assert rig.dead() == []
    assert form.hand_in(skip_unknown=True).ok
    assert rig.dead() == ["Hal"]


def test_another_games_sheet_ends_no_phase(form):
    past_the_deadline(form.rig)
    form.lines.append("1/5/2030 10:00:00,BCDFGHJK,Ann,,")
    assert not form.hand_in().ok
    assert form.rig.public.phase.label == "Phase 1"


def test_the_wrong_zone_is_noticed_and_a_check_imports_nothing(form, capsys):
    rig, path = form.rig, form.rig.folder / "answers.csv"
    form.send("Ann", "Hal")
    assert "Check the spreadsheet's time zone" in form.hand_in(zone="Europe/Paris").text
    save(path, form.download().text, rig.clock)
    assert main(["sheet", "game", str(path), "--check", "--db", str(rig.database)]) == 0
    assert "UTC, Ann: vote Hal" in capsys.readouterr().out
    assert rig.store.letters.unheard("game") == []


def test_the_console_takes_a_sheet(form, monkeypatch):
    rig = form.rig
    monkeypatch.setattr("modbot.web.exchanges.ask", lambda store, game, text, *_: rig.command(text))
    form.send("Ann", "Hal")
    past_the_deadline(rig)
    save(rig.folder / "answers.csv", form.download().text, rig.clock)
    host = client.host(rig)
    fields = client.hidden(host.get("/games/game/outbox"))
    with (rig.folder / "answers.csv").open("rb") as file:
        page = host.post("/games/game/sheet", data=fields | {"sheet": file}, follow_redirects=True)
    assert "New rows: 1." in client.text_of(page, "#answer")
    assert form.codes["Ann"] not in page.text
    rig.wait(12)
    assert rig.dead() == ["Hal"]


def relay_all(rig, mail):
    """Do as the host would with the outbox."""
    while parcels := rig.store.outbox.open("game", rig.game.record.account):
        message, reference, link = parcels[0].message, parcels[0].reference, ""
        if message.kind == "thread":
            assert "own address" in rig.command(f"outbox sent {reference}").text
            assert message.subject in rig.command(f"outbox show {reference}").text
            made = rig.stage.submit(message.subject, message.text)
            link = f"https://old.reddit.com/r/lamproom/comments/{made['id']}/title/"
        for account in message.to:
            mail[account.name] = mail.get(account.name, "") + message.text
        assert rig.command(f"outbox sent {reference} {link}").ok
        rig.wait(0.1)


def test_a_whole_reddit_game_from_saved_pages_and_a_sheet_with_no_credentials(tmp_path):
    with reddit.stage(ManualClock(START), PLAYERS) as stage, Rig(tmp_path, stage) as rig:
        save_page(stage, tmp_path / "pages" / "signups.json")
        site = {"relay": True, "saved_pages": "pages", "options": {}, "poll": "10m"}
        keys = {"preset": "reddit", "clock": None, "setup": "classic", "cast": CAST}
        path = write_game(tmp_path, stage, site=site, form=FORM, hosts=["Host"], **keys)
        (tmp_path / "secrets.toml").unlink()
        rig.bot.add(read_game_file(path))
        rig.wait(1)
        relay_all(rig, mail := {})
        form = Form(rig, {name: CODE.search(mail[name])[1] for name in PLAYERS})
        assert len(set(form.codes.values())) == len(PLAYERS)

        rig.wait(5)
        stage.say("Ann", "WEREBOT VOTE Hal")
        for voter in ("Ann", "Bob", "Cyril"):
            form.send(voter, "u/Hal")
        form.send("Eve", "Dee", target="Ivy")
        form.send("Hal", "Dee", kill="Ann")
        form.send("Ivy", "Bob")
        past_the_deadline(rig)
        assert form.hand_in().ok
        assert rig.dead() == [], "the thread has not been saved since the deadline"
        save_page(stage, tmp_path / "pages" / "phase 1.html")
        rig.wait(12)
        assert rig.dead() == ["Ann", "Hal"]
        relay_all(rig, mail)
        assert mail["Host"].count("Save it again") == 1
        assert re.search(r"Ivy.*(guilty|Mafia)", mail["Eve"].rpartition("Your code")[2])
        assert "Dee has 1 of 3" in rig.command("strikes").text
        assert stage.current[3:] in rig.game.thread

        rig.wait(5)
        for voter, target in (("Bob", "Ivy"), ("Eve", "Ivy"), ("Ivy", "Eve"), ("Dee", "Eve")):
            form.send(voter, target)
        past_the_deadline(rig)
        save_page(stage, tmp_path / "pages" / "phase 2.json")
        assert "New rows: 4. Imported before: 6." in form.hand_in().text
        relay_all(rig, mail)
        assert set(rig.public.winners) == {"Ann", "Bob", "Cyril", "Dee", "Eve"}
        assert [post["title"][-7:] for post in stage.posts_in("lamproom")[1:]] == [
            "Phase 1",
            "Phase 2",
        ]
        assert rig.bot.finished
        assert stage.wire.calls == []
