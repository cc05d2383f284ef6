import os

import pytest
import requests

from modbot.practice.board import Transport
from modbot.practice.board.app import create_app
from tests.host.rig import CAST, PLAYERS


def waiting(rig):
    return [line.split()[0] for line in rig.command("outbox").text.split("\n")[:-1]]


def copy_all(rig):
    """Do as the host would, and return what was copied."""
    copied = []
    while references := waiting(rig):
        copied.append(rig.command(f"outbox show {references[0]}").text)
        assert rig.command(f"outbox sent {references[0]}").ok
        rig.wait(0.1)
    return "\n".join(copied)


def save_pages(rig):
    guest = requests.Session()
    guest.mount("http://", Transport(create_app(rig.stage.board)))
    (rig.folder / "pages").mkdir(exist_ok=True)
    for start in range(0, len(rig.stage.posts()), 10):
        page = rig.folder / "pages" / f"{start}.html"
        page.write_bytes(guest.get(f"{rig.stage.thread}&start={start}").content)
        os.utime(page, (rig.clock.now().timestamp(),) * 2)


@pytest.mark.parametrize("source", [{}, {"saved_pages": "pages"}])
def test_a_relayed_game_is_played_with_no_login_and_no_write(rig, source):
    save_pages(rig)
    rig.add(cast=CAST, site={"relay": True, **source})
    rig.wait(30)
    assert not rig.public.phase.by_day
    assert "PM to Hal" in copy_all(rig)
    rig.wait_for("Day 1", minutes=10)

    rig.vote("Ann", "Bob", "Cyril", "Dee", "Eve", "Fay")
    rig.wait(2)
    save_pages(rig)
    rig.wait(10)
    assert "Ann" in copy_all(rig)
    assert rig.command("order Hal: kill Bob").ok
    rig.wait(40)
    assert (rig.dead() == ["Ann"]) == bool(source), "saved pages must be newer than the deadline"
    save_pages(rig)
    rig.wait(10)
    assert rig.dead() == ["Ann", "Bob"]
    assert {author for author, _ in rig.stage.posts()[1:]} <= set(PLAYERS)
    assert not any(map(rig.stage.mail, PLAYERS))


def test_a_role_pm_cannot_be_dropped_and_a_wrong_reference_is_named(rig):
    rig.add(site={"relay": True})
    assert "Send it yourself" in rig.command(f"outbox drop {waiting(rig)[0]}").text
    assert not rig.command("outbox sent nonsense").ok


def test_a_posts_id_is_taken_from_its_link_and_a_mark_can_be_taken_back(rig):
    rig.add(site={"relay": True})
    first = waiting(rig)[0]
    assert "holds no post's id" in rig.command(f"outbox sent {first} done").text
    link = "http://forum.example/viewtopic.php?f=2&p=41&sid=9a8b#p41"
    assert rig.command(f"outbox sent {first} {link}").ok
    assert rig.store.outbox.with_reference(first).receipt.post == "41"
    rig.wait(1)
    assert first not in waiting(rig)
    assert rig.command(f"outbox unsent {first}").ok
    assert waiting(rig)[0] == first
    assert not rig.command(f"outbox unsent {first}").ok
