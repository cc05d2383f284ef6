from dataclasses import replace

from modbot.game.engine.ruling import Chat
from modbot.game.live.game import wants
from modbot.game.live.outgoing import OutgoingKind
from parsers.posts import Account
from tests.game.live.play import CAST, Play

THREAD = "https://f.test/private/9"
CHANNEL = "discord:900000000000000009"
FAY = Account("fay_on_discord", "discord:111111111111111111")
THREE = {**CAST, "Hob": "Mafia Goon", "Ida": "Town Vanilla", "Jon": "Town Vanilla"}


def test_a_relayed_chat_reaches_its_members_alone_and_only_when_open():
    game = Play()
    assert "nothing was passed on" in game.pm("Fay", "say too early")
    game.lynch("Eve")
    game.pm("Fay", "say kill Ann?\nShe suspects me.")
    heard = [m.to[0].name for m in game.sent if "She suspects me" in m.text]
    assert heard == ["Gus"]
    assert "too early" not in game.inbox("Gus")
    assert "no private chat" in game.pm("Ann", "say hello")
    game.to_deadline()
    assert "Ann" in game.living


def test_a_replacement_joins_the_chat_with_its_latest_lines():
    game = Play(clock={"night_zero": True})
    game.pm("Fay", "say the plan")
    game.host("replace Gus with Rae")
    assert "Fay: the plan" in game.inbox("Rae")
    game.pm("Fay", "say welcome")
    assert "welcome" in game.inbox("Rae")
    assert "welcome" not in game.inbox("Gus")


class WithCell:
    """The referee, with an anonymous chat between the first two seats."""

    def __init__(self, referee):
        self._referee = referee

    def __getattr__(self, name):
        return getattr(self._referee, name)

    def chats(self, table):
        pair = ("s01", "s06")
        cell = Chat("cell", "Cell", pair, pair, {"s01": "The Warden"}, listed=False)
        return [*self._referee.chats(table), cell]


def test_an_anonymous_chat_is_relayed_whatever_the_site_offers():
    game = Play(venue={"group_size": 9}, chats={"places": {"cell": THREAD}})
    game.referee = WithCell(game.referee)
    game.lynch("Eve")
    game.pm("Ann", "say Talk.")
    assert "from The Warden" in game.inbox("Fay")
    assert not any("Ann" in m.text for m in game.sent if "Fay" in [a.name for a in m.to])
    assert wants(game.state).places == ()
    assert "several chats" in game.pm("Fay", "say never")
    game.pm("Fay", "say cell: never")
    assert "never" in game.inbox("Ann")


def test_in_a_private_thread_only_marked_lines_are_orders():
    game = Play(chats={"places": {"Mafia": THREAD}})
    assert wants(game.state).places == (THREAD,)
    assert THREAD in game.inbox("Fay")
    assert THREAD not in str([e.to_json() for e in game.events if e.audience == "public"])
    game.lynch("Eve")
    game.pm("Fay", "", html="<b>kill Cyd</b>", conversation=THREAD)
    game.pm("Gus", "kill Ann", conversation=THREAD)
    assert "Cyd" in game.of_kind(OutgoingKind.CHAT)[-1].text
    game.to_deadline()
    assert "Cyd" not in game.living
    game.pm("Gus", "psst", conversation=THREAD)
    assert "Gus wrote in the Mafia chat, but may not now" in game.inbox("Hal")
    game.lynch("Fay")
    assert "Shut out Fay" in game.inbox("Hal")


def test_a_group_conversation_moves_when_a_member_dies():
    game = Play(cast=THREE, venue={"group_size": 5})
    first = game.of_kind(OutgoingKind.CHAT)[-1]
    assert {account.name for account in first.to} == {"Fay", "Gus", "Hob"}
    game.lynch("Fay")
    second = game.of_kind(OutgoingKind.CHAT)[-1]
    assert second.place != first.place
    assert {account.name for account in second.to} == {"Gus", "Hob"}
    game.pm("Gus", "!kill Bob", conversation=second.place)
    game.pm("Gus", "!kill Ann", conversation=first.place)
    game.to_deadline()
    assert "Bob" not in game.living


def test_discord_takes_orders_from_ids_confirmed_by_forum_pm():
    places = {"mafia": "https://discord.com/channels/1/900000000000000009", "dead": "7" * 18}
    game = Play(chats={"places": places}, markup="bbcode")
    game.lynch("Eve")
    game.pm(FAY, "Ann", conversation=CHANNEL)
    assert "long number" in game.pm("Fay", "discord fay_on_discord")
    game.pm("Fay", "discord 111111111111111111")
    assert "taken" in game.pm("Ann", "discord 111111111111111111")
    admitted = game.of_kind(OutgoingKind.ADMIT)[-1]
    assert (admitted.place, admitted.to) == (CHANNEL, (replace(FAY, name="Fay"),))
    game.pm(FAY, "maybe Bob", conversation=CHANNEL)
    game.pm(FAY, "cyd", conversation=CHANNEL)
    game.to_deadline()
    assert set(CAST) - set(game.living) == {"Eve", "Cyd"}
    assert game.of_kind(OutgoingKind.MUTE)[-1].to == admitted.to
    game.lynch("Fay")
    assert game.of_kind(OutgoingKind.EXPEL)[-1].place == CHANNEL
    assert game.of_kind(OutgoingKind.ADMIT)[-1].place == "discord:" + "7" * 18


def test_the_dead_are_handed_the_hosts_link():
    game = Play(chats={"links": {"dead": "https://chat.test/graves"}})
    game.lynch("Eve")
    assert [m.to[0].name for m in game.sent if "graves" in m.text] == ["Eve"]


def test_a_relayed_line_is_said_to_be_no_order():
    game = Play()
    game.lynch("Eve")
    assert "send any order in a message of its own" in game.pm("Fay", "say !kill Ann")
    game.to_deadline()
    assert "Ann" in game.living


def test_word_that_a_chat_has_opened_or_closed_replaces_an_unsent_earlier_one():
    game = Play(chats={"places": {"mafia": "https://f.test/mafia"}})
    game.lynch("Eve")
    closed, opened = game.of_kind(OutgoingKind.CHAT)
    assert "closed" in closed.text and "open" in opened.text
    assert closed.topic == opened.topic is not None


def test_words_for_a_closed_chat_do_not_reach_the_one_that_is_open():
    cast = {**CAST, "Fay": "Mafia Neighbor", "Eve": "Town Neighbor"}
    game = Play(cast=cast, wording={"mafia": "Wolves"})
    game.pm("Fay", "say Shall we kill Ann?")
    game.lynch("Dee")
    game.pm("Fay", "say wolves: Bob, then.")
    assert "Bob, then." in game.inbox("Gus")
    assert "Ann?" not in game.inbox("Eve")
