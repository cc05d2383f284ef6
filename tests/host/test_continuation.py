from tests.host.rig import CAST


def test_a_day_goes_on_in_a_continuation_thread(rig):
    board = rig.stage.board
    rig.add(cast=CAST)
    rig.wait_for("Day 1")
    rig.vote("Ann", "Bob", "Cyril", "Dee")
    second = board.open_topic("Mod Bot", "Part two", "Go on here.")
    board.say("Eve", second.id, "[b]Vote: Ann[/b]")
    address = rig.stage.config.url + second.path
    assert not rig.command("new thread part two").ok
    assert rig.command(f"new thread {address}&sid={'a1' * 16}#p7").ok
    rig.wait(6)
    assert set(rig.standing()) == {"Bob", "Cyril", "Dee", "Eve"}
    assert address in rig.stage.posts()[-1][1].split()
    said = len(rig.stage.posts())

    rig.restart()
    board.say("Fay", second.id, "[b]Vote: Ann[/b]")
    rig.wait_for("Night 1")
    assert (rig.dead(), second.locked, len(rig.stage.posts())) == (["Ann"], True, said)
    rig.wait(6)
    assert rig.public.links[-1].post in rig.store.posts.ids_from("game", address, 0)


def test_the_same_thread_under_another_address_is_not_heard_twice(rig):
    rig.add(cast=CAST)
    rig.wait_for("Day 1")
    rig.vote("Ann", "Bob")
    assert rig.command(f"new thread {rig.stage.thread}&start=0").ok
    rig.vote("Ann", "Dee")
    rig.wait(6)
    assert {seat.name: seat.posts for seat in rig.public.seats.values() if seat.posts} == {
        "Bob": 1,
        "Dee": 1,
    }
