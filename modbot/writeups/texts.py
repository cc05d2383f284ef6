"""The facts and the story that each of the long posts is filled with. All are public."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from markupsafe import Markup

from modbot.game.day.tally import tally
from modbot.game.live.events import PublicEvent
from modbot.game.live.events import public as events
from modbot.game.live.events.voting import VotingClosed
from modbot.game.live.state.public import Public, Stage
from modbot.game.live.state.writeup import Occasion, Writeup
from modbot.writeups import ways
from modbot.writeups.filters import story
from modbot.writeups.narrator import Narrator
from modbot.writeups.recap import chapters
from modbot.writeups.tally import live_tally
from modbot.writeups.wording import Wording


def fill(wording: Wording, public: Public, now: datetime, template: str, /, **facts: Any) -> str:
    """Every template of a live game has these facts, which are all public."""
    wording.follow(public)
    common = {"game": public, "names": public.names, "zone": public.settings.clock.zone, "now": now}
    return wording.fill(template, **common | facts)


def opening_text(wording: Wording, public: Public, now: datetime) -> str:
    wording.follow(public)
    card = {"card": public.sample, "results": (), "status": (), "sample": True}
    sample = fill(wording, public, now, "role", **card) if public.sample else ""
    facts = {"ways": ways.of_game(public), "how_to_vote": ways.how_to_vote(public)}
    with wording.speaking():
        told = Narrator(public).opening()
    return fill(wording, public, now, "rules", sample=Markup(sample), story=told, **facts)


def phase_text(wording: Wording, public: Public, event: events.PhaseBegan) -> str:
    with wording.speaking():
        told = Narrator(public).phase(event.story) if public.phase.began == event.at else ""
    facts = {"ways": ways.of_phase(public), "how_to_vote": ways.how_to_vote(public)}
    needed = tally(public.day).needed
    return fill(wording, public, event.at, "phase", story=told, needed=needed, **facts)


def writeup_text(wording: Wording, before: Public, now: datetime, writeup: Writeup) -> str:
    wording.follow(before)
    after = events.Ruled(writeup, at=now).apply(before)
    with wording.speaking():
        tale = Narrator(after).writeup(writeup, before)
        lines = filter(None, [story(writeup.flavour), *tale])
    return fill(wording, after, now, "writeup", writeup=writeup, story=Markup("\n\n").join(lines))


def ending_text(wording: Wording, public: Public, event: events.Ended) -> str:
    with wording.speaking():
        facts = {"story": Narrator(public).ending(event.ending), "ending": event.ending}
    return fill(
        wording, public, event.at, "ending", chapters=chapters(public, event.ending), **facts
    )


def close_text(
    wording: Wording, before: Public, event: VotingClosed, later: Sequence[PublicEvent]
) -> str:
    """A count that was posted while a vote was in doubt is not posted again unchanged."""
    after, in_doubt = event.apply(before), event.condemned is None
    posted = before.phase.stage is Stage.COUNT and not (before.voting.changed or event.count)
    count = "" if posted else live_tally(wording, after, event.at, final=True, in_doubt=in_doubt)
    writeups = (each.writeup for each in later if isinstance(each, events.Ruled))
    ruled = any(
        writeup.occasion is Occasion.DUSK
        and not writeup.election
        and {g.seat for g in writeup.departures if g.fate.manner == "lynch"} == {*after.condemned}
        for writeup in writeups
    )
    closed = fill(wording, after, event.at, "closed", condemned=event.condemned, ruled=ruled)
    return f"{count}\n\n{closed}".strip()
