"""A font at a size, with its fallbacks: what text is measured with."""

from layoutlite.text.specs import FontSpec


class Metrics:
    """The vertical measures of one face at one size, in px, rounded as Chromium rounds them."""

    ascent: float
    descent: float
    line_height: float
    """What `line-height: normal` comes to."""
    x_height: float
    cap_height: float
    zero_width: float
    """The `ch` unit."""
    average_width: float
    """With `max_width`, what the `size` of a text field is counted in."""
    max_width: float


class Font:
    """Cheap to make: no file is opened until something is measured."""

    spec: FontSpec

    def metrics(self) -> Metrics:
        """Those of the first available face."""
        raise NotImplementedError

    def width(self, text: str) -> float:
        """The advance of text shaped on its own, with letter and word spacing, not snapped."""
        raise NotImplementedError

    def widths(self, pieces: list[str]) -> list[float]:
        """The advances of the consecutive pieces of one run, kerned and joined across their ends."""
        raise NotImplementedError

    def fallback_metrics(self, text: str) -> list[Metrics]:
        """Those of the other faces that the text needs: they too make a line of `normal` height taller."""
        raise NotImplementedError
