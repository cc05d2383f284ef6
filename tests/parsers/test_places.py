import pytest

from parsers.places import CONVERSATION, DISCORD, NOWHERE, THREAD, kind_of, read_place


@pytest.mark.parametrize(
    "written",
    [
        " 42 ",
        "https://discord.com/channels/7/42",
        "https://discord.com/channels/7/42/999",
        "https://ptb.discord.com/channels/7/42",
        "https://canary.discordapp.com/channels/7/42",
    ],
)
def test_a_discord_channel_is_known_however_it_is_linked(written):
    assert read_place(written) == DISCORD.address("42")


@pytest.mark.parametrize(
    ("address", "kind"),
    [
        ("https://f.test/viewtopic.php?t=42", THREAD),
        ("https://f.test/threads/discord.com/channels/7/42", THREAD),
        ("https://www.reddit.com/r/den/comments/1abc/plans/", THREAD),
        ("conversation:9", CONVERSATION),
        ("", NOWHERE),
    ],
)
def test_other_places_keep_their_address(address, kind):
    assert read_place(address) == address
    assert kind_of(address) is kind


@pytest.mark.parametrize(
    "written",
    ["r/Den_2", "/r/den_2/", "https://old.reddit.com/r/Den_2/new/", "reddit.com/r/den_2?x=1"],
)
def test_a_subreddit_is_known_however_it_is_linked(written):
    assert read_place(written) == "subreddit:den_2"
