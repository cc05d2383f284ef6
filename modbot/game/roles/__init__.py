"""Roles at work: how data becomes behaviour, and what players are told of it."""
