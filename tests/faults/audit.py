"""What a game left on the board, and what is wrong with it. Nothing here asks the bot."""

import re
from collections import Counter
from dataclasses import dataclass
from difflib import unified_diff

from modbot.host.outbound.packing import references_in

_MARKUP = re.compile(r"\[/?(?:b|i|url|size|color|quote)(?:=[^\]]*)?\]")
_RULING = re.compile(
    r"final count|at the close|(?:Day|Night) \d+ begins|is over\.|Orders have closed"
)
_UNCOMPARED = re.compile(r"\d\d:\d\d UTC|^ref: |^$")
_WAGON = re.compile(r"(\w+) \(\d+\): (.*)")
_RESULTS = re.compile(r"^(?:Day|Night) \d+\n(?:.+\n)+", re.MULTILINE)


@dataclass(frozen=True)
class Record:
    rulings: list[str]
    """The lines of every final count and writeup, and of the ending with its log of each night."""
    secrets: dict[str, list[str]]
    """Each player's role and results."""
    understood: dict[str, set[str]]
    """The targets of each player's acknowledged orders."""
    references: Counter


def record_of(stage):
    board = stage.board
    posts = [_plain(post) for post in board.posts(stage.topic.id) if post.author is stage.host]
    mail = {name: [_plain(each) for each in board.mail(name)] for name in [*stage.players, "Host"]}
    rulings = [text for text in posts[2:] if _RULING.search(text)]
    letters = [text for texts in mail.values() for text in texts]
    return Record(
        [line for text in rulings for line in text.splitlines() if not _UNCOMPARED.search(line)],
        {name: _secrets(mail[name]) for name in stage.players},
        {name: set(re.findall(r"Understood: .*?(\w+)\.", "\n".join(mail[name]))) for name in mail},
        Counter(reference for text in posts + letters for reference in references_in(text)),
    )


def _plain(writing):
    return _MARKUP.sub("", writing.text)


def _secrets(texts):
    roles = [role for text in texts for role in re.findall(r"Your role: .*", text)]
    return roles + [result for text in texts for result in _RESULTS.findall(text)]


def faults_in(record, script):
    """What can be told from the players' own moves."""
    yield from (f"Doubled: ref {ref}." for ref, seen in record.references.items() if seen > 1)
    if "The game is over." not in record.rulings:
        yield "The game never ended."
    for label, scene in script.scenes.items():
        standing = {move.player: move.vote or move.order for move in scene.counted}
        if label.startswith("Night"):
            for player, orders in standing.items():
                targets = {order.split()[-1] for order in orders.splitlines()}
                if missed := targets - record.understood[player]:
                    yield f"Lost order: {player} was never answered about {missed} on {label}."
            continue
        cast = {player: target for player, target in standing.items() if target}
        if (counted := _final_count(record.rulings, label)) != cast:
            yield f"Lost vote: {label} counted {counted}, not {cast}."


def _final_count(lines, label):
    # A count that was posted while a vote was in doubt is posted again only if it changes.
    heading = f"{label}: final count"
    heading = heading if heading in lines else f"{label}: the count at the close"
    votes = {}
    for line in lines[lines.index(heading) + 1 :] if heading in lines else ():
        if not (wagon := _WAGON.fullmatch(line)):
            break
        votes |= dict.fromkeys(wagon[2].split(", "), wagon[1])
    return votes


def differences(record, unfaulted):
    changed = list(unified_diff(unfaulted.rulings, record.rulings, n=0, lineterm=""))[3:]
    if changed:
        yield f"Other rulings: {changed[:6]}"
    for player, told in record.secrets.items():
        if told != unfaulted.secrets[player]:
            yield f"Other secrets: {player} was told {told}, not {unfaulted.secrets[player]}."
