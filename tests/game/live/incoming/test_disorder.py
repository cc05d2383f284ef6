"""Players, hosts and downtime in any order: the game never breaks, spins or forgets."""

import random

import pytest

from modbot.game.live.game import wants
from modbot.game.live.proposals import ASKED
from tests.game.live.play import CAST, Play

ROLES = {**CAST, "Cyd": "Town Vengeful", "Dee": "Town Day Vigilante", "Hob": "Town Neighborizer"}
NAMES = [*ROLES, "Rae", "Sam"]
POSTS = [
    *["<b>Vote: {a}</b>"] * 3,
    *("Vote: {a}", "<b>Vote: Xerxes</b>", "<b>Unvote</b>", "<b>Vote: no lynch</b>", "I am the cop"),
    *("/in", "/out", "/confirm", "<b>Replace me</b>", "@mod why?", "<b>vc</b>", "/vla for 1 day"),
]
LETTERS = [
    *("kill {a}", "protect {a}", "investigate {a}", "neighborize {a}", "{a}", "pass", "cancel"),
    *("status", "help", "role", "ready", "say hello", "tally", "back", "extension", "prod {a}"),
]
COMMANDS = [
    *("resume", "resume", "resume", "end phase", "end phase", "pause", "start", "approve"),
    *("undo", "undo confirm", "undo {n} confirm", "undo list", "give {a}: Doctor"),
    *("status", "queue", "preview", "roles", "claims", "tally", "approval 1h", "approval off"),
    *("deadline +3h", "deadline none", "skip tuesday", "unskip tuesday", "flavour Rain."),
    *("modkill {a}", "dead {a}", "revive {a}", "replace {a}", "replace {a} with {b}", "prod {a}"),
    *("set vote {a} = {b}", "strike {a}", "reset votes", "order {a}: kill {b}", "resend {a}"),
    *("role {a} = Town Cop", "hydra {a} = {b}", "add {a}", "answer {n} {a}", "answer {n} yes"),
]
WAYS = [
    {},
    {"setup": None, "mode": "tally"},
    {"mode": "shadow", "votes": {"edits": "void", "reset_on_death": True}},
    {
        "votes": {"lynch": "plurality", "tie": "all", "edits": "follow"},
        "clock": {"dusk": "6pm", "dawn": "8am", "twilight": "1h", "question_window": "1h"},
        "venue": {"group_size": 4, "merges_posts": True},
    },
    {
        "activity": {"prod_after": "20h", "hold_deadline": "3 days", "newcomer_time": "9h"},
        "signups": {"confirm": True, "confirm_within": "5h"},
        "venue": {"new_threads": True, "pinning": True},
        "hosting": {"threads": "each-phase"},
    },
]


def stir(game, chance):
    who, roll = chance.choice(NAMES), chance.random()
    words = {"a": chance.choice(NAMES), "b": chance.choice(NAMES), "n": game.state.secret.last_item}
    if roll < 0.3:
        game.write(who, chance.choice(POSTS).format(**words))
    elif roll < 0.35:
        for name in game.living:
            game.write(name, POSTS[0].format(**words))
    elif roll < 0.4 and game.posts:
        post = chance.choice(list(game.posts.values())[-3:])
        game.change(post, chance.choice([None, POSTS[0].format(**words)]), marked=roll < 0.38)
    elif roll < 0.6:
        game.mail(who, chance.choice(LETTERS).format(**words))
    elif roll < 0.7:
        game.mail("Hal", chance.choice(COMMANDS).format(**words))
    elif roll < 0.85:
        game.host(chance.choice(COMMANDS).format(**words))
    else:
        chance.choice([game.sleep, game.wait])(chance.choice(["5m", "3h", "30h"]))
        game.read()


def stirred(options, seed, steps):
    game, chance = Play(cast=ROLES, reserves=["Rae"], **options), random.Random(seed)
    for _ in range(steps):
        stir(game, chance)
    game.read()
    wake = wants(game.state).wake
    assert wake is None or wake > game.now
    assert game.replayed() == game.state
    if table := game.state.secret.table:
        living = [key for key, seat in table["seats"].items() if seat["life"] == "alive"]
        assert living == list(game.public.living)
    return game


@pytest.mark.parametrize("options", WAYS)
def test_any_order_of_happenings_leaves_a_sound_game(options):
    keys = [message.key for message in stirred(options, 1, 150).sent if message.key]
    # A seat's questions share a key, as only the newest is open.
    keys = [key for key in keys if not key.startswith(ASKED)]
    assert len(keys) == len(set(keys))
