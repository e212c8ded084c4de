"""What a rendering could not do, so that a faithful layout can be told from a guess."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

DiagnosticKind = Literal[
    "missing-stylesheet",
    "missing-image",
    "missing-font",
    "missing-frame",
    "missing-glyph",
    "wrong-encoding",
    "unsupported-css",
    "redirect",
    "hidden-until-script",
]


class Diagnostic(NamedTuple):
    kind: DiagnosticKind
    subject: str
    """The URL, character, encoding or declaration in question."""
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.kind}: {self.subject}" + (f" ({self.detail})" if self.detail else "")


class Diagnostics:
    """The diagnostics of one page, each once, in the order in which they arose."""

    def __init__(self) -> None:
        self._seen: dict[Diagnostic, None] = {}

    def add(self, kind: DiagnosticKind, subject: str, detail: str = "") -> None:
        self._seen[Diagnostic(kind, subject, detail)] = None

    def __iter__(self) -> Iterator[Diagnostic]:
        return iter(self._seen)
