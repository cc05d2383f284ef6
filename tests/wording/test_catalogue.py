import re
from pathlib import Path

from wording import say
from wording.catalogue import Voice, compiled, sentences, speaking

ROOT = Path(__file__).parents[2]
SOURCE = "\n".join(
    path.read_text(encoding="utf-8")
    for package in ("modbot", "parsers", "wording")
    for path in (ROOT / package).rglob("*.py")
)


def test_every_sentence_that_the_code_names_is_in_a_wording_file():
    named = set(re.findall(r'\bsay\(\s*"(\w+\.\w+)"', SOURCE))
    assert len(named) > 100
    assert sorted(named - set(sentences())) == []


def test_every_sentence_is_a_sound_template():
    assert all(compiled(source) for source in sentences().values())


def test_a_sentence_is_worded_when_it_is_shown_and_so_are_those_within_it():
    result = say("joined.result", phase=say("phases.night", number=2), result="guilty")
    with speaking(Voice({"phases.night": "Moon {{ number }}"})):
        assert str(result) == "Moon 2: guilty"
    assert str(result) == "Night 2: guilty"


def test_an_override_that_fails_gives_way_and_is_reported():
    voice = Voice({"phases.night": "{{ 1 // (number - 2) }}"})
    with speaking(voice):
        assert str(say("phases.night", number=2)) == "Night 2"
    assert list(voice.faults) == ["phases.night"]


def test_a_fact_is_never_read_as_a_template():
    assert str(say("joined.result", phase="{{ 7 * 7 }}", result="x")) == "{{ 7 * 7 }}: x"
