"""A player's messages in a running game: sure, likely or neither."""

import pytest

from modbot.game.live.outgoing import OutgoingKind
from modbot.game.live.state.secret import Matter
from tests.game.live.play import CAST, Play


def at_night(cast=CAST, **options):
    play = Play(cast=cast, **options)
    play.lynch("Eve")
    return play


@pytest.fixture
def play():
    return at_night()


def queued(play, matter):
    return [item for item in play.state.secret.queue if item.matter is matter]


def test_a_likely_order_changes_nothing_until_a_yes(play):
    play.pm("Bob", "heal Ann")
    asked = play.pm("Bob", "maybe Cyd I guess")
    assert "Do you mean: protect Cyd?" in asked and "Order: protect Ann." in asked
    assert "Understood: protect Cyd. It replaces: protect Ann." in play.pm("Bob", "yes please")
    assert "no question open" in play.pm("Bob", "yes")
    assert play.replayed() == play.state


def test_several_readings_are_numbered_and_a_later_order_closes_the_question(play):
    assert "2: protect Cyd" in play.pm("Bob", "heal Ann or Cyd")
    assert "Understood: protect Cyd." in play.pm("Bob", "2")
    play.pm("Bob", "heal Dee?")
    play.pm("Bob", "heal Ann")
    assert "no question open" in play.pm("Bob", "yes")


def test_the_host_sees_an_unanswered_question_before_the_deadline(play):
    play.pm("Ann", "leaning Fay")
    play.wait(f"{int((play.phase.deadline - play.now).total_seconds() * 0.6)}s")
    (item,) = queued(play, Matter.PROPOSAL)
    assert "REFUSED" not in play.host(f"answer {item.number} yes")
    assert "Order: investigate Fay." in play.pm("Ann", "status")


def test_a_yes_after_the_night_has_ended_does_nothing(play):
    play.pm("Ann", "leaning Fay")
    play.to_deadline()
    assert "Understood" not in play.pm("Ann", "yes")


def test_what_is_neither_goes_to_the_host_and_the_dead_are_offered_no_orders():
    play = Play()
    play.lynch("Bob")
    answer = play.pm("Bob", "why am I dead??")
    assert "to the host" in answer and "protect" not in answer
    assert "Noted" in play.pm("Ann", "thanks!")
    assert [item.quote for item in queued(play, Matter.QUESTION)] == ["why am I dead??"]


def test_a_question_or_a_request_beside_an_order_is_not_lost(play):
    answer = play.pm("Ann", "Check Fay. Do results come at daybreak? I'm V/LA until Friday.")
    assert "Understood: investigate Fay." in answer and "your question" in answer
    assert play.seat("Ann").away_until


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("who can I target?", "protect <player>: Ann, Cyd, Dee, Fay or Gus."),
        ("Hi! When's the deadline? Thanks", "This phase ends"),
        ("who is still alive", "Alive (6): Ann, Bob, Cyd, Dee, Fay and Gus."),
        ("did you get my action?", "No order stands."),
        ("what does a doctor do?", "Doctor: "),
    ],
)
def test_a_common_question_is_answered_without_the_host(play, question, answer):
    assert answer in play.pm("Bob", question)
    assert not play.state.secret.queue


def test_a_role_is_explained_alike_whether_or_not_it_was_dealt():
    answers = {
        at_night(CAST | {"Dee": role}).pm("Bob", "what does a Jailkeeper do?")
        for role in ("Town Vanilla", "Town Jailkeeper")
    }
    assert len(answers) == 1


def test_an_order_in_the_subject_counts_unless_the_subject_may_be_old(play):
    assert "Understood: protect Ann." in play.pm("Bob", "thanks!", subject="heal Ann")
    assert "Understood: protect Cyd." in play.pm("Bob", "heal Cyd", subject="heal Ann")
    assert "Understood" not in play.pm("Bob", "thanks", subject="Re: heal Ann")
    assert "Do you mean: protect Dee?" in play.pm("Bob", "hi", subject="heal Dee", conversation="7")
    assert "Understood: block Ann." in play.pm("Gus", "Ann", subject="Roleblock")


def test_in_the_thread_an_ability_fires_only_from_a_line_of_its_own():
    play = Play(cast=CAST | {"Ann": "Town Desperado"})
    play.post("Ann", "We should <b>kill Fay</b> tomorrow")
    assert "a line of its own" in play.inbox("Ann")
    play.post("Ann", "<b>Let's kill Fay</b>")
    assert "Fay" in play.living
    play.post("Ann", "Enough.<br><b>Daykill:</b> Fay")
    assert "Fay" not in play.living


def test_a_relayed_chat_takes_a_plain_reply(play):
    play.pm("Fay", "say who do we kill tonight")
    quoted = "<blockquote>Mafia chat, from Fay: who do we kill tonight</blockquote>kill Ann maybe"
    play.pm("Gus", "", html=quoted)
    play.pm("Gus", "I have no reads at all")
    assert "kill Ann maybe" in play.inbox("Fay") and "no reads at all" in play.inbox("Fay")
    assert "No order stands" in play.pm("Gus", "status")


def test_words_reach_a_neighbour_only_when_the_player_says_so():
    play = at_night(CAST | {"Cyd": "Town Neighbor", "Dee": "Town Neighbor"})
    play.pm("Cyd", "say hello there")
    assert "2: pass that on to the host" in play.pm("Dee", "I am secretly a tree")
    assert "a tree" not in play.inbox("Cyd")
    play.pm("Dee", "1")
    assert "a tree" in play.inbox("Cyd")


def test_a_bold_line_in_a_chat_is_always_answered():
    play = at_night(venue={"group_size": 5})
    (place,) = {room.place for room in play.state.secret.rooms.values() if room.chat.takes_orders}

    def chat(html):
        before = len(play.sent)
        play.pm("Fay", "", html=html, conversation=place)
        return "\n".join(m.text for m in play.sent[before:] if m.kind is OutgoingKind.CHAT)

    assert "You can send: kill <player>" in chat("<b>wibble</b>")
    assert chat("that was <b>so</b> close") == ""
    assert "Understood" not in chat("we should not <b>kill Ann</b>")
    assert "Do you mean: kill Bob?" in chat("<b>Bob maybe</b>")
    chat("yes")
    assert "No order stands" in play.pm("Gus", "status")
    chat("!yes")
    assert "kill Bob" in play.pm("Gus", "status")


def test_a_hosts_order_must_be_plain_and_closes_the_players_question(play):
    play.pm("Ann", "leaning Fay")
    assert "Write it plainly: investigate Gus." in play.host("order Ann: maybe Gus")
    play.host("order Ann: check Gus")
    assert "no question open" in play.pm("Ann", "yes")


def test_a_choice_between_an_unknown_name_and_a_player_is_asked_about():
    game = Play()
    game.lynch("Eve")
    assert "Do you mean: kill Bob?" in game.pm("Gus", "kill Xerxes or Bob")
