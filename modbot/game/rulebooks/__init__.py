"""Mechanics and words that only one rulebook needs. Any setup may still use them."""
