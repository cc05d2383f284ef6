from datetime import UTC, datetime

from modbot.sites.forms import Document
from modbot.sites.http import Reply


def document(html, charset="utf-8"):
    headers = {"Content-Type": f"text/html; charset={charset}"}
    url = "https://forum.invalid/board/page.php?t=1"
    return Document(Reply(url, 200, headers, html.encode(charset), datetime.now(UTC)))


def test_a_form_holds_what_a_browser_would_send():
    form = document(
        '<form action="delete.php"></form><form action="./save.php?a=1&amp;b=2">'
        '<input type="hidden" name="lock" value="0"><input type="checkbox" name="lock" checked>'
        '<input type="checkbox" name="delete"><input name="old" disabled>'
        '<select name="kind"><option value="a"><option value="b" selected></select>'
        '<textarea name="message">\n1 &lt; 2</textarea><input type="submit" name="preview"></form>'
    ).form("textarea")
    assert form.action == "https://forum.invalid/board/save.php?a=1&b=2"
    assert form.fields == (("lock", "0"), ("lock", "on"), ("kind", "b"), ("message", "1 < 2"))
    changed = form.changed({"lock": None, "kind": ["c", "d"]})
    assert changed.fields == (("message", "1 < 2"), ("kind", "c"), ("kind", "d"))


def test_a_legacy_board_gets_its_own_encoding():
    form = document("<form></form>", "iso-8859-1").form("form").changed({"message": "Zoë 李"})
    assert form.encoded() == [("message", b"Zo\xeb &#26446;")]


def test_a_thank_you_page_says_where_it_leads():
    page = document('<meta http-equiv="Refresh" content="2;URL=show.php?p=4&amp;x#p4">')
    assert page.onward == "https://forum.invalid/board/show.php?p=4&x#p4"
