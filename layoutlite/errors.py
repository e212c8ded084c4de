"""The errors that rendering raises. Broken HTML or CSS is never one of them."""


class LayoutliteError(Exception):
    """The base of every documented error. Its message is one line that names the cause."""


class InputError(LayoutliteError):
    """The input cannot be read, or is no HTML page."""


class LimitError(LayoutliteError):
    """The input is past one of the `Limits`."""


class MissingExtraError(LayoutliteError, ImportError):
    """A feature needs a library that the base install lacks."""

    @staticmethod
    def of(feature: str, extra: str) -> "MissingExtraError":
        return MissingExtraError(f'{feature} needs an extra; in a clone, run: pip install ".[{extra}]"')


class MissingResourceError(LayoutliteError):
    """A stylesheet is missing, and the page is rendered with `strict=True`."""
