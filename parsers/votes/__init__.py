"""The votes in a post, as its author wrote them. Whether they are allowed is the day's affair."""

from parsers.votes.post import read_votes
from parsers.votes.values import Act, Fault, Reading, VoteFormat, VoteStyle

__all__ = ["Act", "Fault", "Reading", "VoteFormat", "VoteStyle", "read_votes"]
