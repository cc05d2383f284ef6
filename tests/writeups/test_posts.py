import re

import pytest

from modbot.game.engine.ruling import Channel
from modbot.game.engine.table import Table
from modbot.game.live.looks import TallyStyle
from tests.game.live.play import CAST, Play, rules_of

RULEBOOKS = ["normal", "glossary", "salem", "draft", "two-mafias", "mafia-vii"]


def dealt(rulebook, near=9, **options):
    size = min(rules_of(rulebook)[1].table_sizes(), key=lambda size: abs(size - near))
    return Play(rulebook, None, [f"Player{chr(65 + n)}" for n in range(size)], **options)


@pytest.mark.parametrize(
    ("style", "shown"),
    [
        (TallyStyle.CLASSIC, "[b]Eve[/b] (2): Ann, Cyd\n[b]Gus[/b] (1): Bob\nNot voting (4)"),
        (
            TallyStyle.MAFIASCUM,
            "Ann, Cyd [b][color=#D92B2B](E-2)[/color][/b]\n[b]Gus (1):[/b] Bob\n",
        ),
        (TallyStyle.HISTORY, "[b]Eve – 2[/b] – Ann (1), [s]Bob (2)[/s], Cyd (3)\n[b]Gus – 1[/b]"),
        (TallyStyle.TABLE, "[tr][td][b]Eve[/b][/td][td]2[/td][td]Ann, Cyd[/td][/tr]"),
    ],
)
def test_each_style_of_tally(style, shown):
    game = Play(tallies={"style": style}, markup="bbcode", venue={"engine": "xenforo"})
    game.vote(Ann="Eve", Bob="Eve", Cyd="Eve")
    game.vote(Bob="Gus")
    game.host("tally")
    assert shown in re.sub(r"\[/?url[^\]]*\]", "", game.thread[-1])


def test_a_banner_and_a_footer_frame_the_long_posts_and_a_tally_may_have_its_own():
    game = Play(posts={"banner": "TOP", "footer": "END"}, tallies={"banner": "COUNT"})
    game.host("tally")
    game.host("prod Ann")
    *_, day, tally, prod = game.thread
    assert [(post[:3], post[-3:]) for post in (game.opening, day)] == [("TOP", "END")] * 2
    assert tally.startswith("COUNT\n")
    assert prod == "Ann has been prodded."


def test_a_count_in_doubt_is_not_posted_again_unchanged():
    game = Play(votes={"lynch": "plurality"}, cast={**CAST, "Evelyn": "Town Vanilla"})
    game.vote(Ann="Gus", Bob="Ev", Cyd="Ev")
    game.to_deadline()
    assert "the count at the close" in game.thread[-1]
    game.wait("3h")
    assert "Gus was lynched" in game.thread[-1]
    assert "Not voting" not in game.thread[-1]


def test_a_flip_and_a_role_pm_have_the_factions_colour():
    game = Play(markup="bbcode", posts={"colours": {"Town": "teal"}})
    game.lynch("Fay")
    assert "[color=#D92B2B]Mafia Goon[/color]" in game.thread[-1]
    assert "[color=teal]Cop[/color]" in game.inbox("Ann")


@pytest.mark.parametrize(
    ("markup", "engine", "typed"),
    [
        ("bbcode", "phpbb", "[code][b]Vote: Name[/b][/code]"),
        ("markdown", "reddit", "**Vote: Name**"),
    ],
)
def test_the_opening_post_shows_how_a_vote_is_typed(markup, engine, typed):
    assert typed in Play(markup=markup, venue={"engine": engine}).opening


def test_the_opening_post_says_what_is_forbidden():
    assert "talking about the game anywhere else" in Play().opening
    opening = Play(conduct={"outside_talk": True, "modkills": ["Rudeness.", "spam"]}).opening
    assert "You may talk about the game outside the thread" in opening
    assert "modkill you for: Rudeness; spam." in opening


def test_the_opening_post_explains_every_role_that_may_be_dealt():
    game = dealt("salem", near=15)
    listing = " ".join(map(str, game.public.possible_roles))
    named = [name for name in game.referee.role_names() if re.search(rf"\b{name}\b", listing)]
    assert len(named) > 30
    assert [name for name in named if f"• {name}: " not in game.opening] == []


def test_a_closed_setup_explains_nothing():
    assert "Roleblocker" not in Play().opening


def test_cards_and_flips_read_true():
    game = Play(cast={**CAST, "Cyd": "Town Day Vigilante", "Dee": "Jester"})
    assert "Each day, you may kill" in game.inbox("Cyd")
    assert "Vanilla" not in game.inbox("Dee")
    game.lynch("Dee")
    assert "They were: Jester." in game.thread[-1]


def lynched(game):
    return any(seat.fate and seat.fate.manner == "lynch" for seat in game.public.seats.values())


def play_on(game):
    """Everybody asks for everything and gives their orders, until the dawn after a lynch."""
    for name in game.living:
        game.pm(name, "help\nstatus")
    while not (game.public.over or (lynched(game) and game.phase.by_day)):
        table, label = Table.from_json(game.state.secret.table), game.phase.label
        for seat in game.public.living:
            for channel, text in game.referee.random_orders(table, seat, "whim"):
                if channel is Channel.PRIVATE:
                    game.mail(game.public.names[seat], text)
        game.read()
        for voter in game.living[1:] if game.phase.by_day else ():
            game.write(voter, f'<b><font color="red">VOTE: {game.living[0].upper()}</font></b>')
        game.read()
        while game.phase.label == label:
            game.to_deadline()
    game.host("finish")


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_a_community_that_says_eliminate_never_hears_the_old_word(rulebook):
    game = dealt(rulebook, wording={"lynch": "eliminate"})
    game.pm("Hal", "help\nstatus\nroles")
    play_on(game)
    said = "\n".join(f"{message.subject}\n{message.text}" for message in game.sent)
    assert "was eliminated" in said
    assert re.findall(r"(?i).{0,30}lynch.{0,30}", said) == []


def test_the_other_words_change_too_but_no_name_does():
    words = {"mafia": "Wolves", "town": "Village", "day": "Sun", "night": "Moon", "lynch": "expel"}
    game = Play(cast={**CAST, "Night Owl": "Town Vanilla"}, wording=words, posts={"theme": "plain"})
    game.vote(Ann="no expulsion")
    assert game.votes == {"Ann": "no_lynch"}
    game.lynch("Night Owl")
    assert "Night Owl was expelled. They were: Village Vanilla." in game.thread[-1]
    assert "Moon 1 begins" in game.thread[-1]
    assert "Your side: Wolves" in game.inbox("Fay")
    assert "Each moon, you may" in game.inbox("Ann")
