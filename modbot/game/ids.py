"""What votes, orders and events call a seat."""

SeatId = str
NO_LYNCH = "no_lynch"
"""Stands where a seat would, in a vote for nobody."""
