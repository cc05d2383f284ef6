"""A host's files, and the checks made before a game starts."""
