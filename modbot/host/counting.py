"""Counting one day of a thread with no game behind it, through the live game's own rules."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from modbot.game.chance import Chance
from modbot.game.day.claims import Claimed, claims_table
from modbot.game.day.ledger import Day, Entry, EntryKind, death_entries
from modbot.game.day.outcome import is_over, outcome
from modbot.game.day.powers import VotePower
from modbot.game.day.rules import VoteRules
from modbot.game.day.voting import Ignored, take_readings
from parsers.claims import read_claims
from parsers.errors import InputError
from parsers.names import Fit, Roster, account_key
from parsers.players import Player, roster_of
from parsers.posts import Post
from parsers.votes import Act, Fault, read_votes
from parsers.votes.talk import RECENT_POSTS, Talk, remark, spellings_in
from wording import Text, say

_CAST = (EntryKind.VOTE, EntryKind.REPEAT, EntryKind.UNVOTE)


@dataclass(frozen=True, slots=True)
class Circumstances:
    """What a host knows of the day and the thread does not say. Seats go by their names."""

    dead: frozenset[str] = frozenset()
    dies_at: Mapping[str, str] = field(default_factory=dict)
    """A seat that left during the day, and the id of the post that announced it."""
    powers: Mapping[str, VotePower] = field(default_factory=dict)


@dataclass(slots=True)
class Count:
    """A day as far as it has been read. `Ignored.voter` is the author's account here."""

    day: Day
    ledger: list[Entry] = field(default_factory=list)
    ignored: list[Ignored] = field(default_factory=list)
    claimed: list[Claimed] = field(default_factory=list)
    ended_at: str | None = None
    """The post that ended the day early."""
    recent: deque[tuple[str, Post]] = field(default_factory=lambda: deque(maxlen=RECENT_POSTS))
    spellings: dict[str, str] = field(default_factory=dict)

    def talk(self, roster: Roster) -> Talk:
        remarks = [remark(seat, post.html, roster) for seat, post in self.recent]
        return Talk(remarks, {vote.voter: vote.target for vote in self.day.cast}, self.spellings)


def seat_named(name: str, roster: Roster, option: str) -> str:
    """The seat that a host means in an option."""
    found = roster.match(name, loosest=Fit.SHORT)
    if found.seat is not None:
        return found.seat
    near = found.candidates or roster.match(name).candidates
    hint = f" Did you mean {' or '.join(near)}?" if near else ""
    raise InputError(f'{option}: "{name}" is not one player in the player list.{hint}')


def post_index(posts: Sequence[Post], mark: str, option: str) -> int:
    """Where a post stands, given its id, or `#` and the number that the forum shows."""
    mark = mark.strip()
    number = mark.removeprefix("#")
    by_id = (at for at, post in enumerate(posts) if post.id == mark)
    by_number = (at for at, post in enumerate(posts) if str(post.number) == number)
    at = next(by_id, None)
    at = next(by_number, None) if at is None else at
    if at is None:
        held = (
            f"Their ids run from {posts[0].id} to {posts[-1].id}." if posts else "There are none."
        )
        if posts and mark.startswith("#") and all(post.number is None for post in posts):
            held = f"This forum does not number its posts, so give the id in its link. {held}"
        raise InputError(f"{option}: post {mark} is not among the posts read. {held}")
    return at


def posts_between(posts: Sequence[Post], first: str | None, last: str | None) -> Sequence[Post]:
    """The posts from one to another, both included."""
    start = 0 if first is None else post_index(posts, first, "--from")
    end = len(posts) if last is None else post_index(posts, last, "--until") + 1
    if posts and end <= start:
        raise InputError(f"--until {last} comes before --from {first}.")
    return posts[start:end]


def seat_finder(players: Sequence[Player], dead: frozenset[str]) -> Callable[[str], str | None]:
    """An account that has held two seats speaks for a living one, and for the one it holds now."""
    holdings = [(account, player) for player in players for account in player.accounts]
    holdings.sort(key=lambda held: (held[1].name not in dead, held[0] == held[1].name))
    seats = {account_key(account): player.name for account, player in holdings}
    exact = {account: player.name for account, player in holdings}
    return lambda author: exact.get(author) or seats.get(account_key(author))


def _uncounted(post: Post, day: Day, roster: Roster, reason: Text) -> Iterable[Ignored]:
    for reading in read_votes(
        post.html, roster, day.rules.format, living=day.living, usual_only=True
    ):
        if reading.fault is None and reading.act != Act.SUSPECT:
            yield Ignored(post.id, post.author, reading.text, reason, Fault.ILLEGAL)


def _take_votes(count: Count, post: Post, seat: str | None, roster: Roster) -> None:
    day = count.day
    if seat is None:
        reason = say("votes.stranger")
        count.ignored += _uncounted(post, day, roster, reason)
    elif count.ended_at is not None:
        reason = say("votes.day_over", post=count.ended_at)
        count.ignored += _uncounted(post, day, roster, reason)
    elif readings := read_votes(
        post.html,
        roster,
        day.rules.format,
        living=day.living,
        author=seat,
        talk=lambda: count.talk(roster),
    ):
        step = take_readings(day, post.id, seat, readings)
        count.day = step.day
        count.spellings |= spellings_in(readings)
        count.ledger += step.entries
        count.ignored += (replace(ignored, voter=post.author) for ignored in step.ignored)
        count.ended_at = post.id if step.ends_day else None


def _take_deaths(count: Count, post: Post, seats: Iterable[str]) -> None:
    entries = [e for seat in seats for e in death_entries(count.day.rules, seat, post.id)]
    count.ledger += entries
    count.day = count.day.after(entries)
    count.ended_at = post.id if is_over(count.day) else None


def count_day(
    posts: Iterable[Post],
    players: Sequence[Player],
    rules: VoteRules,
    known: Circumstances,
    *,
    claims: bool = False,
) -> Count:
    """Read a day's posts in order. Any account that has held a seat may vote for it."""
    roster, seat_of = roster_of(players), seat_finder(players, known.dead)
    living = tuple(player.name for player in players if player.name not in known.dead)
    if not living:
        raise InputError("No player is left alive, so there is nothing to count.")
    count, fatal = Count(Day(rules, living, known.powers)), set(known.dies_at.values())
    for post in posts:
        seat = seat_of(post.author)
        _take_votes(count, post, seat, roster)
        if seat is not None:
            count.recent.append((seat, post))
        if claims and seat is not None and seat in count.day.living:
            count.claimed += (Claimed(post.id, seat, c) for c in read_claims(post.html, roster))
        if post.id in fatal and count.ended_at is None:
            _take_deaths(count, post, (s for s, at in known.dies_at.items() if at == post.id))
    return count


def condemned(count: Count, seed: str) -> tuple[str, ...]:
    """Who would go if the day ended now."""
    return outcome(count.day, Chance(seed)).condemned


def _claims_json(count: Count) -> dict[str, Any]:
    return {
        "claims": [
            {"post": c.post, "player": c.seat, "kind": c.claim.kind, "value": c.claim.value}
            | {"about": c.claim.seat, "bold": c.claim.bold, "text": c.claim.text}
            for c in count.claimed
        ],
        "claims_table": [
            {"player": row.seat, "kind": row.claim.kind, "value": row.claim.value}
            | {"post": row.post, "retracted": row.retracted}
            for row in claims_table(count.claimed)
        ],
    }


def as_json(count: Count, seed: str, *, claims: bool) -> dict[str, Any]:
    """The count for programs."""

    def lines(*kinds: EntryKind) -> list[dict[str, str | None]]:
        entries = (entry for entry in count.ledger if entry.kind in kinds)
        return [{"post": e.post, "voter": e.voter, "target": e.target} for e in entries]

    return {
        "ledger": lines(*_CAST),
        "votes": {vote.voter: vote.target for vote in count.day.standing},
        "ignored": [
            {"post": i.post, "author": i.voter, "text": i.text, "reason": str(i.reason)}
            | ({"candidates": i.candidates} if i.fault == Fault.AMBIGUOUS else {})
            for i in count.ignored
        ],
        "eliminated": condemned(count, seed),
        "ended_at": count.ended_at,
        "locked": [vote.voter for vote in count.day.standing if vote.locked],
        "suspicions": lines(EntryKind.SUSPECT),
    } | (_claims_json(count) if claims else {})
