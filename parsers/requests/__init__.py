"""What players ask of the host in their own words: a replacement, an absence, a prod."""

from parsers.requests.post import players_named, read_requests
from parsers.requests.values import Ask, Wish

__all__ = ["Ask", "Wish", "players_named", "read_requests"]
