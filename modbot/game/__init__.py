"""The rules of the game: no I/O, clock or global state."""
