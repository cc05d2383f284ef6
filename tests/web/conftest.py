import pytest
from playwright.sync_api import expect

from tests.web import chromium, story

expect.set_options(timeout=30_000)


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


PAGES = ("document", "fetch")


@pytest.fixture(scope="module")
def browser():
    if chromium.PATH is None:
        pytest.skip("The browser tests need Chromium or Chrome on PATH.")
    with chromium.launched() as launched:
        yield launched


@pytest.fixture
def page(browser):
    """A phone. No script may fail, and nothing may be loaded but pages."""
    with browser.new_context(viewport={"width": 360, "height": 740}) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("request", lambda r: r.resource_type not in PAGES and faults.append(r.url))
        yield page
    assert faults == []
