"""The words that only the salem rulebook uses."""
