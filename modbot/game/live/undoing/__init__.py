"""Taking back a ruling, or one of the host's corrections. The journal keeps both, and the undo."""
