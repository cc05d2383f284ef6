"""Putting actions in order, and carrying them out."""
