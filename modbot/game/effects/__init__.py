"""The words that roles are written in: effects, tests, sources and readings."""
