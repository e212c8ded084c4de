"""The places of a table's columns, or of a section's rows."""


class Tracks:
    """Where each starts and ends, from the start of the first. One without a size has no spacing either."""

    __slots__ = ("starts", "ends", "extent")

    def __init__(self, sizes: list[float | None], spacing: float) -> None:
        self.starts: list[float] = []
        self.ends: list[float] = []
        offset = gap = 0.0
        for size in sizes:
            if size is not None:
                offset += gap
                gap = spacing
            self.starts.append(offset)
            offset += size or 0.0
            self.ends.append(offset)
        self.extent = offset

    def span(self, start: int, end: int) -> float:
        return self.ends[end - 1] - self.starts[start]
