"""What a role is: its schema, its vocabulary, and how names and phrases are compiled."""
