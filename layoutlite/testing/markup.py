"""Small documents as values, which print as the HTML that they stand for."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Final, Protocol, Unpack

from layoutlite.page import Options, Page, render
from layoutlite.testing.recursion import hypothesis_recursion_limit

LONGEST_LINE: Final = 100
VOID_TAGS: Final = frozenset(["area", "br", "col", "embed", "hr", "img", "input", "source", "track", "wbr"])


class _Printer(Protocol):
    def text(self, text: str, /) -> None: ...


class _Markup(ABC):
    @abstractmethod
    def html(self) -> str: ...

    def __repr__(self) -> str:
        return self.html()

    def _repr_pretty_(self, printer: _Printer, cycle: bool) -> None:
        """Without this Hypothesis prints a dataclass field by field."""
        printer.text(self.html())


@dataclass(frozen=True, repr=False)
class Element(_Markup):
    """A tag, the declarations of its `style` attribute, and its children, of which strings are text."""

    tag: str
    style: Mapping[str, str] = field(default_factory=dict)
    children: "Sequence[Element | str]" = ()
    attributes: Mapping[str, str] = field(default_factory=dict)

    def html(self, indent: str = "") -> str:
        """Long lines are broken inside the tags, where white space cannot change the layout."""
        style = "; ".join(f"{name}: {value}" for name, value in self.style.items())
        attributes = {**self.attributes, "style": style} if style else self.attributes
        start = self.tag + "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
        if self.tag in VOID_TAGS:
            return f"<{start}>"
        inner = indent + "  "
        parts = [escape(child) if isinstance(child, str) else child.html(inner) for child in self.children]
        if len(start) + sum(map(len, parts)) <= LONGEST_LINE:
            return f"<{start}>{''.join(parts)}</{self.tag}>"
        html = f"<{start}>"
        for part in parts:
            html = f"{html[:-1]}\n{inner}>{part}" if html.endswith(">") else html + part
        return f"{html}</{self.tag}>"

    def walk(self) -> "Iterator[Element]":
        """Itself and its descendants, in document order."""
        yield self
        for child in self.children:
            if isinstance(child, Element):
                yield from child.walk()


@dataclass(frozen=True, repr=False)
class Document(_Markup):
    """A page in standards mode whose body holds one element."""

    content: Element

    def html(self) -> str:
        return f"<!doctype html>{self.content.html()}"

    def render(self, **options: Unpack[Options]) -> Page:
        with hypothesis_recursion_limit():
            return render(self.html(), **options)
