"""A host may have copied any template of a release into their own folder.

At a release, copy its templates beside the others, to fixtures/released/NUMBER-templates.
"""

import re
import tomllib
from dataclasses import replace

import pytest

from modbot.game.live.inputs import Configured
from modbot.game.live.outgoing import OutgoingKind
from modbot.writeups import load_overrides
from tests.game.live.play import CAST, Play
from tests.released.surface import RECORDS


def marked_copies(released, folder):
    """Each ends in its name, which shows that it was used."""
    sources = tomllib.loads((released / "notes.toml").read_text(encoding="utf-8"))
    sources |= {path.stem: path.read_text(encoding="utf-8") for path in released.glob("*.j2")}
    for name, source in sources.items():
        (folder / f"{name}.j2").write_text(f"{source} «{name}»", encoding="utf-8")
    return load_overrides(folder)


def whole_game(overrides):
    game = Play(
        cast={**CAST, "Cyd": "Town Vengeful", "Marigold": "Town Vanilla", "Ivy": "Town Vanilla"},
        overrides=overrides,
        signups={"confirm": True},
        clock={"early_dawn": True, "twilight": "1h"},
        activity={"prod_after": "30h", "answer_within": "9 days"},
        tallies={"claims": "all"},
    )
    for text in ("hello", "confirm"):
        game.pm("Ann", text)
    for command in ("start", "announce Be kind.", "deadline +1h", "pause Moving.", "resume"):
        game.host(command)
    for text in (
        "help",
        "status",
        "",
        "host Why?",
        "extension",
        "away until friday",
        "back",
        "prod",
        "ready",
    ):
        game.pm("Bob", text)
    for text in ("status",) * 11:
        game.mail("Dee", text)
    game.post("Ann", "I am the cop. Vote: Bob")
    game.vote(Cyd="Marigold", Fay="Marigold", Gus="Marigold", Ivy="Marzipan")
    game.change(game.post("Bob", "<b>Vote: Eve</b>"), "<b>Vote: Ann</b>")
    game.pm("Eve", "host May I?")
    game.post("Eve", "@mod And this?")
    game.mail("Hal", f"answer {game.state.secret.last_item} No.")
    game.host(f"answer {game.state.secret.last_item - 1} No.")
    game.pm("Marigold", "replace me\nreplace me")
    for command in ("tally", "set vote Dee = Eve", "replace Marigold with Rae", "hydra Dee = Sam"):
        game.host(command)
    game.host("role Ivy = Town Doctor")
    game.to_deadline()
    game.wait("3h")
    game.post("Ann", "Hello?")
    for text in ("say Hello.", "kill Ivy", "kill Zed", "ready", "unready", "discord " + "1" * 18):
        game.pm("Fay", text)
    game.host("order Ann: investigate Gus")
    game.to_deadline()
    for _ in range(2):
        game.post("Ivy", "Boo.")
    for command in ("undo confirm", "approval 1h", "resume"):
        game.host(command)
    game.wait("3h")
    game.host("approval off")
    game.lynch("Cyd")
    game.pm("Fay", "kill Bob")
    game.wait("2h")
    game.host("finish Town")
    return game


def other_games(overrides):
    signups = Play(cast=None, players=["Ann"], overrides=overrides, signups={"seats": 7})
    for name, text in (("Bob", "/in"), ("Bob", "/out"), ("Rae", "/reserve")):
        signups.pm(name, text)
    venue = {"group_size": 4, "new_threads": True}
    grouped = Play(overrides=overrides, venue=venue, hosting={"threads": "each-phase"})
    place = grouped.of_kind(OutgoingKind.CHAT)[-1].place
    grouped.pm("Fay", "Psst.", conversation=place)
    grouped.pm("Bob", "replace me\nreplace me")
    grouped.pm("Rae", "/in")
    settings = grouped.public.settings
    edited = replace(settings, votes=replace(settings.votes, self_vote=False))
    grouped.give(Configured(grouped.now, edited, grouped.plan.hosts))
    grouped.host("approval 1h")
    grouped.lynch("Eve")
    grouped.host("approve")
    grouped.pm("Fay", "!kill Ann", conversation=place)
    grouped.sleep("25h")
    grouped.pm("Ann", "investigate Fay")
    return signups, grouped, Play(overrides=overrides, mode="shadow")


@pytest.mark.parametrize(
    "released", sorted(RECORDS.glob("*-templates")), ids=lambda path: path.name
)
def test_a_released_template_still_works_as_an_override(released, tmp_path):
    overrides = marked_copies(released, tmp_path)
    games = (whole_game(overrides), *other_games(overrides))
    text = "\n".join(message.text for game in games for message in game.sent)
    assert re.findall(r"Your template .*", text) == []
    assert set(overrides) - set(re.findall(r"«(\w+)»", text)) == {"bad_template"}
