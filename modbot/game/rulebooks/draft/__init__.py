"""The words that only the draft rulebook uses."""
