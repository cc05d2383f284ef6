"""From a player's message to a standing order."""
