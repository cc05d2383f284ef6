import pytest

from tests.web import story


@pytest.fixture
def rig(tmp_path):
    with story.table(tmp_path) as built:
        yield built


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    """The story's database on Day 2 and at its end, with the posts that voted. Only read it."""
    folder = tmp_path_factory.mktemp("played")
    with story.table(folder) as rig:
        posts = story.to_second_day(rig)
        rig.store.back_up(folder / "running.db")
        running = story.Copy(folder / "running.db", rig.clock.now(), posts)
        story.finish(rig)
        rig.store.back_up(folder / "over.db")
        return running, story.Copy(folder / "over.db", rig.clock.now(), posts)


@pytest.fixture
def running(played):
    return played[0]


@pytest.fixture
def over(played):
    return played[1]
