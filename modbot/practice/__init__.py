"""A practice forum, and scripted players who play whole games on it."""
