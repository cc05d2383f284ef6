"""The night: taking orders, putting them in order, and carrying them out."""
