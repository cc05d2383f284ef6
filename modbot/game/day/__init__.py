"""The day: the ledger of votes, the tally, and who it condemns."""
