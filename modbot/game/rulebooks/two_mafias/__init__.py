"""The words that only the two-mafias rulebook uses."""
