"""What posts and private messages bring about."""
