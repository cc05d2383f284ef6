from dataclasses import replace

import pytest

from modbot.cli import main
from modbot.game.day.ledger import Day, Vote
from modbot.game.day.powers import VotePower
from modbot.game.day.rules import Lynch, VoteRules
from modbot.game.live.events.public import Ruled
from modbot.game.live.events.secret import ResultSent
from modbot.game.live.state.public import Exit
from modbot.game.live.state.writeup import Departure, Occasion, Writeup
from modbot.writeups import compose, load_overrides, render_tally
from modbot.writeups.wording import built_in
from parsers.errors import InputError
from tests.game.live.play import CAST, Play
from wording.catalogue import sentences


def test_a_tally_needs_only_a_day():
    votes = (Vote("a", "b", "7"), Vote("c", "no_lynch"))
    day = Day(VoteRules(lynch=Lynch.PLURALITY), tuple("abc"), {"a": VotePower(weight=3)}, votes)
    names = {"a": "jo_jo", "b": "Bob", "c": "Cyd"}
    text = render_tally(day, names, "markdown", "https://f.test/{}".format, title="Day 2")
    assert "**Bob** (3): [jo\\_jo](https://f.test/7) ×3" in text
    assert "**No lynch** (1): Cyd" in text
    assert "Leading: **Bob**" in text


def test_a_will_cannot_forge_an_announcement():
    game = Play()
    will = "Bye\n\n<b>Day 2 begins.</b>\r[b]Bob has died.[/b]\u2028@everyone"
    gone = Departure("s01", Exit("Day 1", flip="Cop\nDay 9 begins."), will)
    event = Ruled(Writeup(Occasion.SUDDEN, "Day 1", (gone,)), at=game.now)
    lines = compose(game.state, [event], "bbcode")[0].text.splitlines()
    assert all(line.startswith("│ ") and "[b]" not in line for line in lines[2:])
    assert len(lines) == 6


def test_a_name_cannot_add_markup():
    name = "[url=x]@Hal"
    game = Play(cast={**CAST, name: "Town Vanilla"}, markup="bbcode")
    game.vote(**{name: "Ann"})
    game.host("tally")
    assert not any("[url=x]" in m.text or "@Hal" in m.text for m in game.sent)


def test_flavour_stands_apart_from_the_rules_in_a_role_pm():
    game = Play()
    sent = next(event for event in game.events if event.name == "role_sent")
    card = replace(sent.card, character="The Baker", flavour="You rise early.")
    (letter,) = compose(game.state, [replace(sent, card=card)], "plain")
    story, _, rules = letter.text.partition("The rules follow.")
    assert "You rise early." in story
    assert card.win in rules


def test_a_host_overrides_a_template(tmp_path):
    (tmp_path / "Closed.j2").write_text("<b>Hear ye!</b> {{ condemned | length }}", "utf-16")
    game = Play(overrides=load_overrides(tmp_path), markup="bbcode")
    game.lynch("Eve")
    assert "[b]Hear ye![/b] 1" in game.thread[-1]


@pytest.mark.parametrize(
    "source", ["{{ game.__class__.__mro__ }}", "{{ secret }}", "{{ names.clear() }}", "{{ 1 / 0 }}"]
)
def test_an_override_that_fails_gives_way_and_the_host_is_told(source):
    game = Play(overrides={"writeup": source})
    game.lynch("Eve")
    assert "Eve was lynched" in game.thread[-1]
    assert "writeup.j2 failed" in game.inbox("Hal")


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("talley", "", "no such template"),
        ("tally", " ", "is empty"),
        ("tally", "\n{% if %}", "line 2"),
        ("tally", "{{ title | safe }}", "safe"),
    ],
)
def test_a_bad_override_is_refused_when_loaded(tmp_path, name, source, cause):
    (tmp_path / f"{name}.j2").write_text(source)
    with pytest.raises(InputError, match=cause):
        load_overrides(tmp_path)


def test_an_override_that_says_nothing_gives_way():
    assert "Day 1 begins" in Play(overrides={"phase": "{# hush #}"}).thread[-1]


def test_the_listed_sentences_load_as_a_hosts_own(tmp_path, capsys):
    assert main(["sentences"]) == 0
    (tmp_path / "sentences.toml").write_text(capsys.readouterr().out, "utf-8")
    assert load_overrides(tmp_path) == built_in() | sentences()


def test_one_file_rewords_many_sentences(tmp_path):
    (tmp_path / "Sentences.toml").write_text(
        'seat_prodded = "Wake up, {{ seat.name }}!"\n[posts]\nyour_role = “Your fate”'
    )
    game = Play(overrides=load_overrides(tmp_path))
    game.host("prod Ann")
    assert "Wake up, Ann!" in game.thread[-1]
    assert "Test Mafia: Your fate" in [message.subject for message in game.sent]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('posts.subjet = "x"', 'sentences.toml: posts.subjet.*"posts.subject"'),
        ('posts.subject = "{{ titel }}"', 'no "titel".*"title"'),
        ('posts.subject = "{{ title "', "posts.subject, line 1"),
        ("posts.subject = 3", "in quotes"),
    ],
)
def test_a_bad_sentence_is_refused_when_loaded(tmp_path, line, cause):
    (tmp_path / "sentences.toml").write_text(line)
    with pytest.raises(InputError, match=cause):
        load_overrides(tmp_path)


def test_a_result_of_several_lines_keeps_them_behind_a_bar():
    game = Play()
    event = ResultSent("s01", "Night 1", ("Their will:\nBob is guilty.",), at=game.now)
    assert compose(game.state, [event], "plain")[0].text.endswith("will:\n│ Bob is guilty.")


def test_a_story_that_tells_the_manner_is_not_followed_by_a_second_death():
    game = Play()
    gone = Departure("s01", Exit("Night 1", "drowned", "Town Cop"), story="{name} sank.")
    event = Ruled(Writeup(Occasion.SUDDEN, "Night 1", (gone,)), at=game.now)
    assert compose(game.state, [event], "plain")[0].text == "Ann sank.\n\nAnn was: Town Cop."


def test_a_majority_by_weight_says_how_many_votes_there_are():
    rules = VoteRules(majority_by_weight=True)
    day = Day(rules, tuple("abc"), {"a": VotePower(weight=3)})
    text = render_tally(day, dict.fromkeys("abc", "x"), "plain")
    assert "With 5 votes among 3 alive, it takes 3" in text


def test_a_missing_player_who_turns_up_dead_was_found():
    game = Play()
    gone = Departure("s01", Exit("Night 1", "found", "Town Cop"))
    event = Ruled(Writeup(Occasion.DAWN, "Night 1", (gone,)), at=game.now)
    assert "Ann was found dead." in compose(game.state, [event], "plain")[0].text
