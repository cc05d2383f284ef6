import pytest

from parsers.pages import MAX_PAGE_BYTES, PageError, Trouble, read_page

LOGIN_BOX = '<form><input name="user"><input type="password" name="password"></form>'


def page(title, body):
    return f"<html><head><title>{title}</title></head><body>{body}</body></html>"


@pytest.mark.parametrize(
    ("content", "trouble", "words"),
    [
        (page("Login", LOGIN_BOX), Trouble.LOGIN, "asks for a login"),
        (page("Anmelden", LOGIN_BOX), Trouble.LOGIN, "asks for a login"),
        (page("Just a moment...", "<p>Wait</p>"), Trouble.CHALLENGE, "bot challenge"),
        (
            page("Mill", f'{LOGIN_BOX}<div id="message"><p>Back at noon.\x1b</p></div>'),
            Trouble.NOTICE,
            '"Back at noon."',
        ),
        (page("Recipes", "<p>Flour</p>"), Trouble.UNRECOGNISED, '"Recipes"'),
        (page("Index", LOGIN_BOX + "<p>A board</p>" * 400), Trouble.UNRECOGNISED, '"Index"'),
        (page("Mill", "<p>Hi</p>")[:-20], Trouble.CUT_OFF, "cut off"),
        (" \n", Trouble.CUT_OFF, "empty"),
        (b"\x89PNG\r\n\x1a\n\0\xff", Trouble.UNRECOGNISED, "No posts"),
        ('{"post_stream": {"posts": [', Trouble.CUT_OFF, "JSON is damaged"),
        ("[" * 100_000, Trouble.CUT_OFF, "JSON is damaged"),
        ('{"errors": ["not found"]}', Trouble.UNRECOGNISED, "neither"),
        ('{"post_stream": {"posts": [{"id": 1}]}}', Trouble.UNRECOGNISED, "not complete"),
    ],
    ids=lambda value: value.name if isinstance(value, Trouble) else "",
)
def test_a_page_without_posts_says_why(content, trouble, words):
    with pytest.raises(PageError) as error:
        read_page(content)
    assert error.value.trouble is trouble
    assert words in str(error.value)


def test_a_huge_page_is_refused():
    with pytest.raises(PageError, match="larger than the limit"):
        read_page(b" " * (MAX_PAGE_BYTES + 1))
