"""Writing to a site: the outbox and its requests."""
