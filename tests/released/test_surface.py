import json
import re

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


def spelt_out(lines):
    """A route for several pages counts as one for each, so that it may gain another."""
    spelt = set()
    for line in lines:
        choice = re.search(r"<any\((.*?)\):\w+>", line)
        spelt |= {line.replace(choice[0], x) for x in choice[1].split(", ")} if choice else {line}
    return spelt


@pytest.mark.parametrize(("part", "lines"), RELEASED)
def test_all_that_a_release_offered_is_still_there(today, part, lines):
    assert sorted(spelt_out(lines) - spelt_out(today[part])) == []
