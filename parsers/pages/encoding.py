"""A page's bytes as UTF-8, whatever the board's age."""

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


def _declared(content: bytes, header: str | None) -> str | None:
    """The codec named by the HTTP header's charset, or else by the page itself."""
    found = _DECLARED.search(content, 0, 8192)
    for label in (header, found and found[1].decode("ascii")):
        if label:
            with suppress(LookupError, ValueError):
                name = codecs.lookup(label).name
                b"<".decode(name, "replace")
                return _SUPERSETS.get(name, name)
    return None


def as_utf8(content: bytes | str, charset: str | None = None) -> bytes:
    """Valid UTF-8 is taken as such: saved pages often keep the label of their old encoding."""
    if isinstance(content, str):
        return content.encode(errors="replace").removeprefix(codecs.BOM_UTF8)
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", "replace").encode()
    try:
        content.decode()
    except UnicodeDecodeError:
        text = content.decode(_declared(content, charset) or "cp1252", "replace")
        content = text.encode(errors="replace")
    return content.removeprefix(codecs.BOM_UTF8)
