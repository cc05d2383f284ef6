"""A tally, for a live game or for a day counted on its own."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, Protocol

from modbot.game.chance import Chance
from modbot.game.day.claims import ClaimRow, claims_table
from modbot.game.day.ledger import Day
from modbot.game.day.outcome import Termination, outcome
from modbot.game.day.rules import Tie
from modbot.game.day.tally import tally
from modbot.game.ids import NO_LYNCH, SeatId
from modbot.game.live.state.public import Public
from modbot.writeups.markup import MarkupName, dialect_for, render
from modbot.writeups.wording import PostUrl, Wording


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


def _facts(day: Day, names: Mapping[SeatId, str]) -> dict[str, Any]:
    """A random tiebreak is not drawn here: only the day's end may show it."""
    result = outcome(day, Chance(""))
    undrawn = result.termination == Termination.TIE and day.rules.tie == Tie.RANDOM
    leading = (NO_LYNCH,) if result.no_lynch else result.condemned
    return {
        "tally": tally(day),
        "names": {**names, NO_LYNCH: "No lynch"},
        "rules": day.rules,
        "weight": sum(day.power(seat).weight for seat in day.living),
        "leading": () if undrawn else leading,
        "tied": result.tied,
        "final": False,
        "electing": False,
        "deadline": None,
        "away": (),
    }


def _beside_ballots(wording: Wording, public: Public, now: datetime, final: bool) -> str:
    """Declared votes while voting is open; then as much of the ballots as the game shows."""
    facts = {"game": public, "names": public.names, "zone": public.settings.clock.zone, "now": now}
    if count := public.voting.count:
        return wording.fill("ballots", count=count, **facts)
    return "" if final else wording.fill("declared", tally=tally(public.day), **facts)


def live_tally(wording: Wording, public: Public, now: datetime, *, final: bool = False) -> str:
    wording.follow(public)
    if public.settings.ballots.secret:
        return _beside_ballots(wording, public, now, final)
    shown = public.settings.tallies.claims
    claims = claims_table(public.claims, bold_only=shown == "bold") if shown != "none" else []
    away = [s for s in public.seats.values() if s.alive and (s.away_until or now) > now]
    facts = _facts(public.day, public.names) | {
        "title": f"{public.phase.label}: {'final count' if final else 'tally'}",
        "uncounted": list(public.voting.uncounted.values()),
        "claims": claims,
        "final": final,
        "electing": public.phase.electing,
        "deadline": None if public.paused else public.phase.deadline,
        "away": away,
    }
    return wording.fill("tally", now=now, zone=public.settings.clock.zone, **facts)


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
    markup: MarkupName,
    post_url: PostUrl | None = None,
    *,
    title: str = "Tally",
    uncounted: Iterable[UncountedVote] = (),
    claims: Iterable[ClaimRow] = (),
) -> str:
    """A day's tally, ready to post. `day` must hold no secret power."""
    facts = _facts(day, names) | {"uncounted": list(uncounted), "claims": list(claims)}
    return render(Wording(post_url, None).fill("tally", title=title, **facts), markup)
