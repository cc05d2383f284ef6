"""The practice package."""
