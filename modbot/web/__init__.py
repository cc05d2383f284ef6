"""The host's console, the public game page, and exports."""
