import pytest

from modbot.sites import ENGINES, facts_of, guess_engine

THREADS = {
    "phpbb": "https://f.test/viewtopic.php?t=5",
    "smf": "https://f.test/index.php?topic=5.0",
    "xenforo": "https://f.test/threads/a-game.5/page-3",
    "discourse": "https://f.test/t/a-game/5",
    "invision": "https://f.test/topic/5-a-game/",
    "reddit": "https://www.reddit.com/r/games/comments/5a/threads/",
}


@pytest.mark.parametrize("engine", THREADS)
def test_an_engine_is_known_by_its_address_and_can_link_to_a_post(engine):
    assert guess_engine(THREADS[engine]) == engine
    link = facts_of(engine).link(THREADS[engine], "77")
    assert link.startswith(THREADS[engine][:14])
    assert "77" in link


def test_an_engine_without_an_adapter_is_a_plain_forum():
    facts = facts_of("other")
    assert (facts.markup, facts.link("https://f.test/5", "77")) == ("bbcode", None)
    assert guess_engine("https://f.test/5") is None


def test_every_adapter_names_its_engine_and_its_secrets():
    assert all(facts_of(engine).title and facts_of(engine).credentials for engine in ENGINES)
