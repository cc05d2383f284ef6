"""Errors that are shown to people as they are."""

from wording import Text


class PlainError(Exception):
    """Its text names the cause, and the fix where there is one. It is shown with no traceback."""

    @property
    def text(self) -> Text:
        """The sentence that it was raised with, still to be worded."""
        first = self.args[0] if self.args else ""
        return first if isinstance(first, Text) else str(self)


class InputError(PlainError, ValueError):
    """A file, page or option that cannot be used."""
