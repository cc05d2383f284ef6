"""The commented game file that `modbot init` writes."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

_TEXT = """\
# A game for modbot. Try it with `modbot doctor`, and start it with `modbot run`.
# Lines that start with # are notes or spare settings. docs/game-file.md has every setting.

title = {title}
thread = {thread}

# full: the bot does everything. tally: it only counts, and needs no setup.
# shadow: it posts nothing, and tells you by PM what it would have done. It needs your [cast].
mode = {mode}
{setup}

# Account names, as the site spells them.
players = [
{players}]
# reserves = ["A Spare Player"]

# They get the bot's alerts, and may give it commands by PM. A host cannot also play.
hosts = [{host}]

[site]
engine = {engine}
# The account that the bot logs in as. Its password goes in secrets.toml, not here.
username = {username}

[clock]
zone = {zone}
{lengths}
# dusk = "6pm"          # end each day at this time, in the zone above
# dawn = "8am"
# first_day = "3 days"
# skip = "weekends"

[votes]
# lynch = "plurality"   # or "majority"
# tie = "lhlv"          # or "none", "random", "all"

[signups]
# Players join by posting /in, until this many seats are taken.
{seats}

[activity]
# prod_after = "36h"

[nicknames]
# "A Long Name" = ["aln", "long"]
"""


@dataclass(frozen=True, slots=True)
class Answers:
    title: str
    thread: str
    engine: str
    username: str
    host: str
    setup: str | None
    players: Sequence[str]
    seats: int | None
    """None plays with the listed players."""
    zone: str
    day: str | None
    night: str | None
    """None leaves the length to the setup."""


def quoted(text: str) -> str:
    """A TOML string, whose escapes are JSON's."""
    return json.dumps(text, ensure_ascii=False)


def game_file_text(answers: Answers) -> str:
    lengths = [
        f"{name} = {quoted(length)}" if length else f'# {name} = "24h"'
        for name, length in (("day", answers.day), ("night", answers.night))
    ]
    texts = ("title", "thread", "engine", "username", "host", "zone")
    return _TEXT.format(
        mode=quoted("full" if answers.setup else "tally"),
        setup=f"setup = {quoted(answers.setup)}" if answers.setup else '# setup = "mountainous"',
        players="".join(f"    {quoted(player)},\n" for player in answers.players),
        seats=f"seats = {answers.seats}" if answers.seats else "# seats = 9",
        lengths="\n".join(lengths),
        **{name: quoted(getattr(answers, name)) for name in texts},
    )
