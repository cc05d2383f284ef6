from tests.host.conftest import day, faults, night, rig, stage

__all__ = ["day", "faults", "night", "rig", "stage"]
