"""The steps from nothing to a running game. Each is a page that shows a draft and changes it."""
