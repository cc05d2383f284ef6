"""Reads and checks rulebooks and setups, and measures their balance."""
