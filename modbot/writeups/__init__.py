"""The writeups package."""
