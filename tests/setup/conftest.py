import json

import pytest

from modbot.setup import load_setup, referee_for


@pytest.fixture
def cast(tmp_path):
    """The referee of a setup on the `normal` rulebook."""

    def load(*roles, more=""):
        path = tmp_path / "cast.toml"
        path.write_text(f'extends = "normal"\ncast = {json.dumps(roles)}\n{more}')
        return referee_for(load_setup(str(path)))

    return load
