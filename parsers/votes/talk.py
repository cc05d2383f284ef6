"""What the thread around a vote says of whom it is for."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from html import unescape

from parsers.names import Fit, Roster, name_key
from parsers.names.likeness import Features
from parsers.votes.values import WrittenVote

RECENT_POSTS = 8

_TAG = re.compile(r"<[^<>]*>")
_CITED = re.compile(
    r'data-(?:quote|author|username|ipsquote-username)="([^"]{1,80})"'
    r"|>(?=[^<>:]{0,85}+(?::|</))([^<>]{1,80}?)(?:</\w+>\s*)*(?i:wrote|said):"
    r"|(?:Quote from:|Originally Posted by) (?:<\w+>)?([^<>]{1,80}?)(?: on |<)"
)
_MAX_CHARS = 10_000


@dataclass(frozen=True, slots=True)
class NearbyPost:
    """A post, as far as it helps with names."""

    author: str
    named: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Talk:
    """The day before a post. Everyone in it goes by their seat."""

    recent: Sequence[NearbyPost] = ()
    """Up to `RECENT_POSTS`, oldest first."""
    votes: Mapping[str, str] = field(default_factory=dict)
    """Voter to target, oldest first."""
    spellings: Mapping[str, str] = field(default_factory=dict)
    """Whom each loose spelling was counted for, by its `name_key`."""


def remark(author: str, html: str, roster: Roster) -> NearbyPost:
    return NearbyPost(author, tuple(sorted(roster.named_in(_TAG.sub(" ", html[-_MAX_CHARS:])))))


def spellings_in(votes: Sequence[WrittenVote]) -> dict[str, str]:
    return {name_key(v.name): v.seat for v in votes if v.guessed and v.seat and not v.fault}


def _quoted(html: str, roster: Roster) -> set[str | None]:
    cited = (unescape("".join(names)) for names in _CITED.findall(html[:_MAX_CHARS]))
    return {roster.match(name, loosest=Fit.SPELLING).seat for name in cited}


def clues(
    written: str, html: str, author: str | None, roster: Roster, talk: Talk
) -> dict[str | None, Features]:
    """What points to each seat, or away from it, apart from the spelling."""
    others = [post for post in talk.recent if post.author != author]
    wagons = Counter(talk.votes.values())
    named = Counter(seat for post in talk.recent for seat in post.named)
    by_voter = [seat for post in talk.recent if post.author == author for seat in post.named]
    without_vote = html.replace(written, " ")
    signs: dict[str, Mapping[str | None, float]] = {
        "named in the post": dict.fromkeys(remark("", without_vote, roster).named, 1),
        "quoted in the post": dict.fromkeys(_quoted(html, roster), 1),
        "wrote the post before": {post.author: 1 for post in others[-1:]},
        "wrote lately": {post.author: 1 for post in others},
        "named lately": {seat: count / RECENT_POSTS for seat, count in named.items()},
        "named lately by the voter": dict.fromkeys(by_voter, 1),
        "counted before": {talk.spellings.get(name_key(written)): 1},
        "wagon": {seat: min(count, 4) / 4 for seat, count in wagons.items()},
        "last voted for": dict.fromkeys([*talk.votes.values()][-1:], 1),
        "is the voter": {author: 1},
    }
    found: dict[str | None, Features] = {}
    for feature, values in signs.items():
        for seat in filter(None, values):
            found.setdefault(seat, {})[feature] = values[seat]
    return found
