import pytest

from parsers.replies import YesOrNo, read_reply


@pytest.mark.parametrize(
    "text",
    ["yes", "Y", "Yep, thanks!", "**YES**", "👍", "that's right", "> Do you mean?\nyes\n\n-Ann"],
)
def test_yes(text):
    assert read_reply(text) == YesOrNo(True)


@pytest.mark.parametrize("text", ["no", "Nope.", "no thanks", "neither of those", "no, I didn't"])
def test_no(text):
    assert read_reply(text) == YesOrNo(False)


@pytest.mark.parametrize("text", ["2", "#2", "2.", "the second one please", "yes, option two"])
def test_a_number(text):
    assert read_reply(text) == YesOrNo(True, 2)


@pytest.mark.parametrize(
    "text",
    ["", "thanks", "no, Bob", "yes if he lives", "yes?", "yeah no", "1 2", "no one", "2birds"],
)
def test_anything_more_is_no_reply(text):
    assert read_reply(text) is None


def test_the_senders_name_may_stand_below():
    assert read_reply("Yes please\nThanks,\nOld Pine", signed="Old Pine") == YesOrNo(True)
