import pytest

from parsers.pages.merges import appended

VOTE = "<b>Vote: Cy</b>"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Hm.", f'Hm.\n<hr class="mycode_hr">\n{VOTE}'),
        ("Hm.", f'Hm.<br>\n<br>\n<font size="1">- - - Updated - - -</font><br>\n<br>\n{VOTE}'),
        ("Hm.", f"Hm.<br><br>---------- Post added at 10:05 PM ----------<br><br>{VOTE}"),
        ("Hm.", f'Hm.<br><div class="bbCodeDoublePost">Merged: <time>now</time></div>{VOTE}'),
    ],
)
def test_the_seam_is_dropped(before, after):
    assert appended(before, after) == VOTE


def test_paragraphs_may_follow_without_a_seam():
    assert appended("<p>Hm.</p>", f"<p>Hm.</p>\n<p>{VOTE}</p>") == f"<p>{VOTE}</p>"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Vote: Al", "Vote: Alice"),
        ("Hm.", f"Hm.<br>{VOTE}"),
        ("Hm.", f"Ha.<hr>{VOTE}"),
        ("Hm.", "Hm."),
        ("Hm.", "Hm.<hr>"),
        ("<p>Hm.</p>", "<p>Hm.</p><p> </p>"),
    ],
)
def test_other_changes_are_not_merges(before, after):
    assert appended(before, after) is None
