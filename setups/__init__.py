"""Rulebooks and ready-made setups, as TOML."""
