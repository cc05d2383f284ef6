from email.message import EmailMessage

import pytest

from modbot.sites.sources import read_sources
from parsers.errors import InputError
from tests.parsers.pages.boards import entries, render


def archive(page, kind):
    saved = EmailMessage()
    saved["From"] = "<Saved by Blink>"
    saved.add_related(page, subtype=kind, cte="quoted-printable")
    saved.add_related(b"GIF89a", "image", "gif")
    return saved.as_bytes()


def test_a_page_saved_as_one_file_reads_as_the_page_does(tmp_path):
    page = render("phpbb-3.3", entries(4))
    (tmp_path / "saved").mkdir()
    (tmp_path / "saved" / "page.mhtml").write_bytes(archive(page, "html"))
    (tmp_path / "page.html").write_text(page, "utf-8")
    assert read_sources([tmp_path / "saved"]) == read_sources([tmp_path / "page.html"])


def test_an_archive_without_a_page_says_so(tmp_path):
    (tmp_path / "page.mhtml").write_bytes(archive("b {}", "css"))
    with pytest.raises(InputError, match="holds no page"):
        read_sources([tmp_path / "page.mhtml"])
