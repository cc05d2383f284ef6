"""What players say of their own role, side, character, abilities and results."""

from parsers.claims.post import read_claims
from parsers.claims.values import Claim, ClaimKind

__all__ = ["Claim", "ClaimKind", "read_claims"]
