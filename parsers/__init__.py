"""Text in, values out: no network and no game state."""
