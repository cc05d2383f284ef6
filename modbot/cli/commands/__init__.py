"""One module a command; each holds a function of its own name."""
