"""The words that only the mafia-vii rulebook uses."""
