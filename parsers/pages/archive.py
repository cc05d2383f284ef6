"""A page that a browser saved as one file (`.mhtml`)."""

from parsers.pages.page import PageError, Trouble


def unpacked(content: bytes) -> bytes:
    """The page in an archive. Anything else is returned as it is."""
    head = content[:4000].lower()
    if b"multipart/related" not in head or head.lstrip().startswith((b"<", b"{", b"[")):
        return content
    from email import message_from_bytes  # It is slow to import, and seldom needed.

    for part in message_from_bytes(content).walk():
        page = part.get_payload(decode=True) if part.get_content_type() == "text/html" else None
        if isinstance(page, bytes):
            return page
    raise PageError(Trouble.UNRECOGNISED, "This web archive holds no page. Save it again.")
