"""A page's bytes as text, whatever the board's age."""

import codecs
import re
from contextlib import suppress

_DECLARED = re.compile(rb"""<(?:meta|\?xml)[^>]{0,200}?(?:charset|encoding)=["' ]*([\w-]+)""", re.I)

# Browsers read these labels as their supersets, and so boards hold the supersets' characters.
_SUPERSETS = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "utf-16": "utf-8",
}


def declared_charset(content: bytes, header: str | None = None) -> str | None:
    """The codec named by the HTTP header's charset, or else by the page itself."""
    found = _DECLARED.search(content, 0, 8192)
    for label in (header, found and found[1].decode("ascii")):
        if label:
            with suppress(LookupError, ValueError):
                name = codecs.lookup(label).name
                b"<".decode(name, "replace")
                return _SUPERSETS.get(name, name)
    return None


def decode_page(content: bytes, charset: str | None = None) -> str:
    """Valid UTF-8 is taken as such: saved pages often keep the label of their old encoding."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", "replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode(declared_charset(content, charset) or "cp1252", "replace")
