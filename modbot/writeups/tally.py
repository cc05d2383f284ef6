"""A tally, for a live game or for a day counted on its own."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Protocol

from markupsafe import Markup

from modbot.game.chance import Chance
from modbot.game.day.claims import ClaimRow, claims_table
from modbot.game.day.ledger import Day, Vote
from modbot.game.day.outcome import Termination, outcome
from modbot.game.day.rules import Tie
from modbot.game.day.tally import tally
from modbot.game.ids import NO_LYNCH, SeatId
from modbot.game.live.looks import TallyStyle
from modbot.game.live.state.public import Public
from modbot.writeups.markup import MarkupName, dialect_for, render
from modbot.writeups.wording import PostUrl, Wording
from parsers.dialects import Dialect
from wording import say
from wording.words import Words


class UncountedVote(Protocol):
    """A vote that was not counted, with a reason that everyone may read."""

    @property
    def voter(self) -> SeatId: ...
    @property
    def post(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def reason(self) -> str: ...


@dataclass(frozen=True, slots=True)
class _Numbered:
    vote: Vote
    number: int
    stands: bool


def _numbered(day: Day, history: Sequence[Vote]) -> dict[str, list[_Numbered]]:
    """Every vote by its target, the largest wagon first. The history may lack a standing vote."""
    standing = {(vote.voter, vote.target) for vote in day.standing}
    known = {(vote.voter, vote.target) for vote in history}
    votes = [*history, *(vote for vote in day.standing if (vote.voter, vote.target) not in known)]
    latest = {(vote.voter, vote.target): number for number, vote in enumerate(votes, start=1)}
    rows: dict[str, list[_Numbered]] = {wagon.target: [] for wagon in tally(day).wagons}
    for number, vote in enumerate(votes, start=1):
        pair = vote.voter, vote.target
        if vote.target in (*day.living, NO_LYNCH):
            stands = pair in standing and latest[pair] == number
            rows.setdefault(vote.target, []).append(_Numbered(vote, number, stands))
    return rows


def _filled(wording: Wording, style: TallyStyle, facts: Mapping[str, Any]) -> str:
    return wording.fill("tally", wagons=Markup(wording.fill(f"tally_{style}", **facts)), **facts)


def _facts(day: Day, names: Mapping[SeatId, str], history: Sequence[Vote]) -> dict[str, Any]:
    """A random tiebreak is not drawn here: only the day's end may show it."""
    result = outcome(day, Chance(""))
    undrawn = result.termination == Termination.TIE and day.rules.tie == Tie.RANDOM
    leading = (NO_LYNCH,) if result.no_lynch else result.condemned
    return {
        "tally": tally(day),
        "names": {**names, NO_LYNCH: say("posts.no_lynch")},
        "history": _numbered(day, history),
        "locked": [vote.voter for vote in day.standing if vote.locked],
        "rules": day.rules,
        "weight": sum(day.power(seat).weight for seat in day.living),
        "leading": () if undrawn else leading,
        "tied": result.tied,
        "final": False,
        "electing": False,
        "deadline": None,
        "away": (),
        "up_to": None,
    }


def _beside_ballots(wording: Wording, public: Public, now: datetime, final: bool) -> str:
    """Declared votes while voting is open; then as much of the ballots as the game shows."""
    facts = {"game": public, "names": public.names, "zone": public.settings.clock.zone, "now": now}
    if count := public.voting.count:
        return wording.fill("ballots", count=count, **facts)
    return "" if final else wording.fill("declared", tally=tally(public.day), **facts)


def live_tally(
    wording: Wording, public: Public, now: datetime, *, final: bool = False, in_doubt: bool = False
) -> str:
    wording.follow(public)
    if public.settings.ballots.secret:
        return _beside_ballots(wording, public, now, final)
    shown = public.settings.tallies.claims
    claims = claims_table(public.claims, bold_only=shown == "bold") if shown != "none" else []
    away = [s for s in public.seats.values() if s.alive and s.is_away(now)]
    heading = "closing_count" if in_doubt else "final_count" if final else "tally"
    facts = _facts(public.day, public.names, public.voting.history) | {
        "title": say(f"posts.{heading}", phase=public.phase.title),
        "now": now,
        "zone": public.settings.clock.zone,
        "uncounted": list(public.voting.uncounted.values()),
        "claims": claims,
        "final": final,
        "electing": public.phase.electing,
        "deadline": None if public.paused else public.phase.deadline,
        "away": away,
        "up_to": public.last_post,
    }
    return _filled(wording, public.settings.tallies.style, facts)


def current_tally(
    public: Public,
    now: datetime,
    markup: MarkupName,
    post_url: PostUrl | None = None,
    overrides: Mapping[str, str] | None = None,
) -> str:
    """The tally that a live game would post now."""
    return render(
        live_tally(Wording(post_url, overrides), public, now), dialect_for(public, markup)
    )


def render_tally(
    day: Day,
    names: Mapping[SeatId, str],
    markup: MarkupName | Dialect,
    post_url: PostUrl | None = None,
    *,
    title: str = "Tally",
    uncounted: Iterable[UncountedVote] = (),
    claims: Iterable[ClaimRow] = (),
    style: TallyStyle = TallyStyle.CLASSIC,
    history: Sequence[Vote] = (),
    words: Words | None = None,
) -> str:
    """A day's tally, ready to post. `day` must hold no secret power."""
    facts = _facts(day, names, history) | {"uncounted": list(uncounted), "claims": list(claims)}
    wording = Wording(post_url, None, words)
    wording.keep(title, *names.values())
    return render(_filled(wording, style, facts | {"title": title}), markup)
