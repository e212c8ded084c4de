"""The errors that rendering raises. Broken HTML or CSS is never one of them."""


class LayoutliteError(Exception):
    """The base of every documented error. Its message is one line that names the cause."""


class InputError(LayoutliteError):
    """The input cannot be read, or is no HTML page."""


class LimitError(LayoutliteError):
    """The input is past one of the `Limits`."""


class MissingResourceError(LayoutliteError):
    """A stylesheet is missing, and the page is rendered with `strict=True`."""
