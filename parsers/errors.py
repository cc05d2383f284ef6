"""Errors that are shown to people as they are."""


class PlainError(Exception):
    """Its text names the cause, and the fix where there is one. It is shown with no traceback."""


class InputError(PlainError, ValueError):
    """A file, page or option that cannot be used."""
