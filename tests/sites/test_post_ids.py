import pytest

from modbot.sites.post_ids import post_id_in
from parsers.errors import InputError


@pytest.mark.parametrize(
    ("engine", "text", "post"),
    [
        ("phpbb", " #41 ", "41"),
        ("phpbb", "https://forum.example/viewtopic.php?t=7&p=41&sid=00ab", "41"),
        ("mybb", "https://forum.example/showthread.php?tid=7&pid=41#pid41", "41"),
        ("smf", "https://forum.example/index.php?topic=7.msg41#msg41", "41"),
        ("xenforo", "https://forum.example/threads/mafia.7/page-2#post-41", "41"),
        ("invision", "https://forum.example/topic/7-mafia/?do=findComment&comment=41", "41"),
        ("reddit", "https://reddit.example/r/wolves/comments/1abcd/day_1/k9xyz12/?a=1", "k9xyz12"),
    ],
)
def test_an_id_is_found_in_what_a_host_pastes(engine, text, post):
    assert post_id_in(engine, text) == post


@pytest.mark.parametrize(
    ("engine", "text"),
    [
        ("phpbb", "sent it"),
        ("phpbb", "https://forum.example/viewtopic.php?t=7&start=20"),
        ("discourse", "https://forum.example/t/mafia/7/41"),
        ("reddit", "https://reddit.example/r/wolves/comments/1abcd/day_1/"),
    ],
)
def test_no_other_number_is_taken_for_one(engine, text):
    with pytest.raises(InputError, match="holds no post's id"):
        post_id_in(engine, text)
