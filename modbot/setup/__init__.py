"""Reads and checks rulebooks and setups, and measures their balance."""

from modbot.setup.loading import load_setup, referee_for, shipped_setups
from modbot.setup.stored import freeze, thaw

__all__ = ["freeze", "load_setup", "referee_for", "shipped_setups", "thaw"]
