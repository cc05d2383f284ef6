"""A game in progress: inputs become events, and events fold into its state."""
