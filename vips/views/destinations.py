"""Where a page's links may lead in a document that we write."""

import re
from contextlib import suppress
from typing import Final
from urllib.parse import quote, urljoin

from layoutlite import Node

OTHER_SCHEME: Final = re.compile(r"(?i)(?!(?:https?|ftp|mailto|tel):)[^/?#]*:")


def destination(link: Node, address: str) -> str:
    """The URL of a link on the page at that address. Empty for a script, or a place on the same page."""
    written = link.attributes.get("href", "#").strip()
    url = link.url("href") or written
    if url.startswith(("file:", "/")):  # a saved page: where it lies on the disk is of no use to a reader
        url = written
        if address.startswith("http"):
            with suppress(ValueError):
                url = urljoin(address, written)
    if written.startswith("#") or OTHER_SCHEME.match(url):
        return ""
    return quote(url, safe="%/:?#@!$&'*+,;=", errors="replace")
