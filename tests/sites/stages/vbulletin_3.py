"""The fake vBulletin as version 3: tables, "thank you" pages, and its own request for a lock."""

from tests.sites.stages import vbulletin


def stage(clock, players):
    return vbulletin.stage(clock, players, version=3)
