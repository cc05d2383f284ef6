import json

import pytest

from tests.released import surface

RELEASED = [
    pytest.param(part, lines, id=f"{path.stem}: {part}")
    for path in sorted(surface.RECORDS.glob("*.json"))
    for part, lines in json.loads(path.read_text(encoding="utf-8")).items()
]


@pytest.fixture(scope="module")
def today(tmp_path_factory):
    return surface.today(tmp_path_factory.mktemp("surface"))


@pytest.mark.parametrize(("part", "lines"), RELEASED)
def test_all_that_a_release_offered_is_still_there(today, part, lines):
    assert sorted(set(lines) - set(today[part])) == []
