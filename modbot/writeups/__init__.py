"""Every word that the bot sends: templates, and one renderer a markup."""

from modbot.writeups.composing import compose
from modbot.writeups.markup import MarkupName, render
from modbot.writeups.overrides import load_overrides
from modbot.writeups.tally import current_tally, render_tally

__all__ = ["MarkupName", "compose", "current_tally", "load_overrides", "render", "render_tally"]
