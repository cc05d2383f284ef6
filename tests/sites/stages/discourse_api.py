"""The same Discourse site, where the host has an API key."""

from tests.sites.stages import discourse


def stage(clock, players):
    return discourse.stage(clock, players, {"api_key": discourse.KEY})
