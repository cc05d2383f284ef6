"""The fifth step: a theme, a tally style, and the host's own story."""

from modbot.game.live.looks import ABOUT, TallyStyle, Theme
from modbot.game.roles import flavour
from modbot.host.config import preview
from modbot.host.config.drafts import GameDraft
from modbot.web.newgame.visit import DraftVisit, Facts, Onward
from parsers.errors import InputError

STORY = {
    "opening": "The opening",
    "day 1": "As Day 1 begins",
    "lynch": "When somebody is voted out",
    "night": "When somebody dies in the night",
    "quiet night": "After a night with no death",
    "ending": "The ending",
}


def posts_page(draft: GameDraft, brief: bool) -> str:
    """A game that has no setup yet is shown with a small one."""
    stand_in = {"setup": "classic", "players": None, "mode": None, "signups": {"seats": None}}
    return preview.preview_page(draft.file({} if "setup" in draft.notes.done else stand_in), brief)


def show(visit: DraftVisit) -> Facts:
    settings = visit.draft.settings()
    return {
        "theme": settings.posts.theme,
        "tally": settings.tallies.style,
        "themes": {each: ABOUT[each] for each in Theme},
        "tallies": {each: ABOUT[each] for each in TallyStyle},
        "story": STORY,
    }


def take(visit: DraftVisit) -> Onward | None:
    """Each change is kept as it is made, as the preview beside it is drawn from the draft."""
    story = {key: visit.text(f"story-{key}") or None for key in STORY}
    looks = {"posts": {"theme": visit.line("theme")}, "tallies": {"style": visit.line("tally")}}
    visit.draft.change({**looks, "flavour": story})
    if visit.action != "next":
        return None
    for fault in flavour.faults(visit.draft.settings().flavour, visit.draft.setup()):
        raise InputError(fault)
    visit.draft.mark("style")
    return Onward("preview")
