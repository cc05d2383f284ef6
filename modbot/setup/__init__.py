"""Reads and checks rulebooks and setups, and measures their balance."""

from modbot.setup.loading import freeze, load_setup, referee_for, shipped_setups, thaw

__all__ = ["freeze", "load_setup", "referee_for", "shipped_setups", "thaw"]
