"""The votes in a post, as its author wrote them. Whether they are allowed is the day's affair."""

from parsers.votes.post import read_votes
from parsers.votes.values import Act, Fault, VoteFormat, VoteStyle, WrittenVote

__all__ = ["Act", "Fault", "VoteFormat", "VoteStyle", "WrittenVote", "read_votes"]
