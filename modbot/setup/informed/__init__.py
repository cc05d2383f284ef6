"""Simulated players who use what they know, and nothing else.

`tactics` decides from a `Mind` and the `Thread` alone, and cannot import the engine. `game` fills
those two with what a real player would have been told.
"""
