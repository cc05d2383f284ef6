import pytest

from modbot.game.live.outgoing import Outgoing, OutgoingKind, Priority
from modbot.sites.protocol import Doubtful, Held, Refused, Unreachable
from parsers.posts import Account
from tests.host.rig import CAST, PLAYERS

REPEAT = "This may be a repeat"


def letter(rig, name, text, **details):
    account = Account(name, str(rig.stage.board.member(name).id))
    return Outgoing(OutgoingKind.MESSAGE, text, "A test", (account,), **details)


def queue(rig, *messages):
    with rig.store.transaction():
        rig.game.send(messages)


def sent(rig):
    """The words of every test letter, in the order that the board took them."""
    mail = rig.stage.board.mailbox(rig.stage.host).sent
    return [word for each in mail if each.subject == "A test" for word in each.text.split()[:-2]]


def posted(rig, word):
    return [text for _, text in rig.stage.posts() if word in text]


@pytest.mark.parametrize("point", ["begun", "performed"])
@pytest.mark.parametrize("kind", ["post", "message"])
def test_a_crash_on_either_side_of_a_send_loses_and_doubles_nothing(rig, point, kind):
    rig.add(cast=CAST)
    rig.crash_at(point, f"send {kind}")
    rig.wait_for("Day 1")
    assert set(rig.sightings().values()) == {1}
    assert [len(rig.stage.mail(player)) for player in PLAYERS] == [1] * 9


@pytest.mark.parametrize("landed", [True, False])
@pytest.mark.parametrize("error", [Doubtful("Timed out."), KeyError("an adapter's bug")])
def test_a_doubtful_post_is_looked_for_before_it_is_sent_again(day, faults, landed, error):
    faults.once("post", error, landed)
    queue(day, Outgoing(OutgoingKind.POST, "Hear ye"))
    day.wait(3)
    assert len(posted(day, "Hear ye")) == 1
    assert not posted(day, REPEAT)


@pytest.mark.parametrize("landed", [True, False])
def test_the_search_for_a_post_leaves_out_what_polls_have_read(day, faults, landed):
    def amid_a_rush(real, *arguments):
        del faults.on["post"]
        for _ in range(200):
            day.stage.say("Ann", "Well!")
        if landed:
            real(*arguments)
        raise Doubtful("Timed out.")

    def for_a_few_pages(real, thread, reference, cursor):
        if len(faults.site.read_thread(thread, cursor).posts) > 50:
            raise Unreachable("A page failed.")
        return real(thread, reference, cursor)

    faults.on |= {"post": amid_a_rush, "find_post": for_a_few_pages}
    queue(day, Outgoing(OutgoingKind.POST, "Hear ye"), Outgoing(OutgoingKind.POST, "And more"))
    day.wait(6)
    assert (len(posted(day, "Hear ye")), len(posted(day, "And more"))) == (1, 1)


def test_where_sent_mail_cannot_be_seen_the_resend_says_so(day, faults):
    faults.once("message", Doubtful("Timed out."), landed=True)
    faults.always("find_message", Doubtful("There is no sent folder."))
    queue(day, letter(day, "Ann", "hello"))
    day.wait(3)
    assert [REPEAT in text for text in day.stage.mail("Ann")[1:]] == [False, True]


def test_nothing_is_resent_while_the_search_for_it_fails(day, faults):
    faults.once("post", Doubtful("Timed out."), landed=True)
    faults.always("find_post", Unreachable("Down."))
    queue(day, Outgoing(OutgoingKind.POST, "Hear ye"))
    day.wait(20)
    assert len(posted(day, "Hear ye")) == 1
    assert 3 < faults.calls.count("find_post") < 10


def test_priority_decides_but_never_within_one_recipient(day):
    queue(
        day, letter(day, "Bob", "reply"), letter(day, "Ann", "chatter", priority=Priority.CHATTER)
    )
    queue(day, letter(day, "Ann", "result", priority=Priority.RESULT))
    day.wait(2)
    assert sent(day) == ["chatter", "result", "reply"]


def test_results_do_not_go_out_in_the_order_of_the_seats(day):
    queue(day, *(letter(day, name, name, priority=Priority.RESULT) for name in PLAYERS))
    day.wait(5)
    assert sent(day) != PLAYERS
    assert sorted(sent(day)) == PLAYERS


def test_an_unsent_message_gives_way_to_a_later_one_on_its_topic(day):
    for word in ("first", "second"):
        queue(day, letter(day, "Ann", word, topic="orders"))
    day.wait(1)
    queue(day, letter(day, "Ann", "third", topic="orders"))
    day.wait(1)
    assert sent(day) == ["second", "third"]


def test_an_undo_cancels_only_what_is_revocable(day):
    queue(day, letter(day, "Ann", "result", revocable=True), letter(day, "Bob", "role"))
    queue(day, Outgoing(OutgoingKind.CANCEL))
    day.wait(2)
    assert sent(day) == ["role"]


def test_a_refused_letter_holds_up_only_its_recipient_and_the_host_is_told(day, faults):
    def full(real, to, *rest):
        if to[0].name == "Ann":
            raise Refused("Her inbox is full.")
        return real(to, *rest)

    faults.on["message"] = full
    queue(day, letter(day, "Ann", "one"), letter(day, "Ann", "two"))
    queue(day, letter(day, "Bob", "three"))
    day.wait(10)
    assert sent(day) == ["three"]
    assert sum("inbox is full" in text for text in day.stage.mail("Host")) == 1
    assert "Her inbox is full." in day.command("outbox").text
    faults.on.clear()
    day.wait(20)
    assert sent(day) == ["three", "one", "two"]


def test_a_refused_lock_does_not_hold_up_the_writeup(day, faults):
    faults.always("set_locked", Refused("The account may not lock."))
    day.vote("Ann", "Bob", "Cyril", "Dee", "Eve", "Fay")
    day.wait_for("Night 1")
    assert not day.stage.is_locked()


def test_a_post_held_for_approval_is_not_sent_again(day, faults):
    faults.once("post", Held("It awaits approval."), landed=True)
    queue(day, Outgoing(OutgoingKind.POST, "Hear ye"))
    day.wait(10)
    assert len(posted(day, "Hear ye")) == 1
    assert any("awaits approval" in text for text in day.stage.mail("Host"))


def test_writes_are_paced_so_that_the_flood_limit_never_bites(day, faults):
    assert faults.calls.count("message") == len(day.stage.board.mailbox(day.stage.host).sent)


def test_a_long_post_goes_out_in_order_and_in_parts(rig):
    rig.add(
        site={"options": {"post_length": 1000}}, rules=[f"Rule {n}: be kind." for n in range(99)]
    )
    rig.wait_for("Day 1")
    parts = posted(rig, "be kind")
    assert len(parts) > 1
    assert all(len(part) <= 1000 for part in parts)
    whole = "".join(parts)
    assert sorted(range(99), key=lambda n: whole.index(f"Rule {n}:")) == list(range(99))


def test_a_doubtful_post_that_turns_out_to_be_held_frees_the_thread(day, faults):
    faults.once("post", Doubtful("Timed out."))
    faults.once("find_post", Held("It awaits approval."))
    queue(day, Outgoing(OutgoingKind.POST, "Hear ye"), Outgoing(OutgoingKind.POST, "And more"))
    day.wait(3)
    assert (len(posted(day, "Hear ye")), len(posted(day, "And more"))) == (0, 1)
