"""Finds a page's stylesheets, and fetches, decodes and scans them (HTML §4.2.4, §4.2.6, CSS Syntax §3.2)."""

import re
import threading
from collections.abc import Iterable
from functools import cache
from importlib import resources
from typing import Final, NamedTuple

import cachetools
import tinycss2.bytes
import webencodings

from layoutlite.css.lexing import words
from layoutlite.css.media import Media
from layoutlite.css.scanner import Rule, scan_sheet
from layoutlite.dom.attributes import WHITESPACE, ascii_lower
from layoutlite.dom.tree import Document, Element, Text
from layoutlite.resources import Loader, media_type, readable_url, resolve_url

_CACHED_CHARACTERS: Final = 8_000_000
_LEAST_REPEATED_SIZE: Final = 4096
"""What a sheet counts for when it is read again, so that tiny sheets cannot import each other for hours."""
_CHARSET: Final = re.compile(r"""charset\s*=\s*["']?([-\w:.]+)""", re.IGNORECASE)
_CSS_TYPES: Final = ("", "text/css", "application/x-unknown-content-type")


class Sheet(NamedTuple):
    text: str
    name: str
    """For people: its URL or path, or what kind of sheet it is."""
    base_url: str = ""
    encoding: str = ""
    """That which the sheets that it imports fall back to."""

    def rules(self) -> list[Rule]:
        return _scan(self.text)[0]


@cachetools.cached(cachetools.LRUCache(_CACHED_CHARACTERS, getsizeof=lambda entry: entry[1]), lock=threading.Lock())
def _scan(text: str) -> tuple[list[Rule], int]:
    """With its weight in the cache, through which the pages of a site share the work on their sheets."""
    return scan_sheet(text), len(text) + 1000


@cache
def user_agent_sheets(quirks: bool) -> list[Sheet]:
    folder = resources.files("layoutlite.css") / "sheets"
    names = ["html.css", "foreign.css", "forms.css"] + (["quirks.css"] if quirks else [])
    return [Sheet((folder / name).read_text("utf-8"), "user agent") for name in names]


class SheetReader:
    """Reads the sheets of one page, within its limits."""

    def __init__(self, document: Document, loader: Loader, media: Media) -> None:
        self._document = document
        self._loader = loader
        self._media = media
        self._bytes_read = 0
        self._urls_read: set[str] = set()
        self._preferred_title = ""

    def sheets(self, elements: Iterable[Element]) -> list[tuple[Element, Sheet]]:
        """The sheets in force, each with its `link` or `style` element."""
        found = []
        for element in elements:
            tag = element.tag
            if tag == "meta" and ascii_lower(element.attributes.get("http-equiv", "")) == "default-style":
                self._preferred_title = self._preferred_title or element.attributes.get("content", "")
            elif (tag == "link" or tag == "style") and (sheet := self._sheet_of(element)) is not None:
                found.append((element, sheet))
        return found

    def fetch(self, url: str, fallback_encoding: str) -> Sheet | None:
        resource = self._loader.fetch(url, "stylesheet")
        if resource is None:
            return None
        kind = media_type(resource.content_type)
        if kind not in _CSS_TYPES and self._document.mode != "quirks":
            self._loader.diagnostics.add("missing-stylesheet", readable_url(url), f"served as {kind}")
            return None
        self._count(max(len(resource.data), _LEAST_REPEATED_SIZE if url in self._urls_read else 0))
        self._urls_read.add(url)
        charset = _CHARSET.search(resource.content_type)
        text, encoding = tinycss2.bytes.decode_stylesheet_bytes(
            resource.data, charset and charset[1], webencodings.lookup(fallback_encoding)
        )
        base_url = self._document.base_url if url.startswith("data:") else resource.url
        return Sheet(text, readable_url(url), base_url, encoding.name)

    def _sheet_of(self, element: Element) -> Sheet | None:
        document, attributes = self._document, element.attributes
        relations = words(ascii_lower(attributes.get("rel", ""))) if element.tag == "link" else []
        href = attributes.get("href", "").strip(WHITESPACE)
        if element.tag == "link":
            is_sheet = element.namespace == "html" and "stylesheet" in relations and "disabled" not in attributes
            is_sheet = is_sheet and href != "" and media_type(attributes.get("type", "")) in ("", "text/css")
        else:
            is_sheet = element.namespace != "math" and ascii_lower(attributes.get("type", "")) in ("", "text/css")
        if not is_sheet or not self._is_chosen(element, "alternate" in relations):
            return None
        if not self._media.matches(attributes.get("media", "")):
            return None
        if element.tag == "link":
            return self.fetch(resolve_url(document.base_url, href), attributes.get("charset", document.encoding))
        text = "".join([child.data for child in element.children if isinstance(child, Text)])
        self._count(len(text))
        return Sheet(text, "<style>", document.base_url, document.encoding)

    def _is_chosen(self, element: Element, is_alternate: bool) -> bool:
        """Of the sheets with a title, those of the first that is no alternative apply (CSSOM §6.2)."""
        title = element.attributes.get("title", "") if element.host is None else ""
        if not title:
            return not is_alternate
        if not is_alternate:
            self._preferred_title = self._preferred_title or title
        return title == self._preferred_title

    def _count(self, size: int) -> None:
        self._bytes_read += size
        self._loader.limits.check("css_bytes", self._bytes_read)
