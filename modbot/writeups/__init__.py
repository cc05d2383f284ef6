"""Every word that the bot sends: templates, and one renderer a markup."""

from modbot.writeups.composing import compose
from modbot.writeups.markup import MarkupName, render
from modbot.writeups.tally import current_tally, render_tally
from modbot.writeups.wording import load_overrides

__all__ = ["MarkupName", "compose", "current_tally", "load_overrides", "render", "render_tally"]
