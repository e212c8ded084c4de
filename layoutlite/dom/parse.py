"""From a page's text or bytes to its `Document`."""

import re
from itertools import islice
from typing import Final

from layoutlite.diagnostics import Diagnostics
from layoutlite.dom.assemble import assemble
from layoutlite.dom.attributes import ascii_lower
from layoutlite.dom.decode import decode_page
from layoutlite.dom.tree import Document, DocumentMode, Element
from layoutlite.errors import LayoutliteError, MissingExtraError
from layoutlite.limits import Limits
from layoutlite.resources import XHTML, decompress, media_type, readable_url, resolve_url

PARSERS: Final = ("html5lib", "native")

_SURROGATE: Final = re.compile(r"[\ud800-\udfff]")
_START_TAG: Final = re.compile(r"<[a-zA-Z][^>]*")
_NOT_MARKUP: Final = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|template|textarea)\b.*?(?:</\1|\Z)", re.IGNORECASE | re.DOTALL | re.ASCII
)
_REFRESH: Final = re.compile(
    r"""\s*[\d.]+(?=[\s;,])\s*[;,]?\s*(?:url\s*=\s*)?(?:"([^"]*)|'([^']*)|(.*))""", re.IGNORECASE | re.DOTALL | re.ASCII
)


def parse_document(
    html: str | bytes, url: str, *, parser: str, content_type: str, diagnostics: Diagnostics, limits: Limits
) -> Document:
    if parser not in PARSERS:
        raise LayoutliteError(f"unknown parser {parser!r}; choose {' or '.join(PARSERS)}")
    limits.check("html_bytes", len(html))
    if isinstance(html, str):
        text, encoding = _without_surrogates(html).removeprefix("\ufeff"), "UTF-8"
    else:
        text, encoding = decode_page(decompress(html, limits, "html_bytes"), content_type, url, diagnostics)
    _refuse_too_many_tags(text, limits)
    root, mode = _parse(text, parser, content_type, limits)
    nodes = assemble(root)
    limits.check("nodes", len(nodes))
    metadata = [node for node in nodes if isinstance(node, Element) and node.tag in ("base", "meta")]
    base_url = _base_url(metadata, url)
    _report_redirect(metadata, url, base_url, diagnostics)
    return Document(root, nodes, mode, url, base_url, encoding)


def _without_surrogates(text: str) -> str:
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def _refuse_too_many_tags(text: str, limits: Limits) -> None:
    """Counting is much quicker than building nodes until there are too many."""
    if len(text) > 3 * limits.nodes and text.count("<") > limits.nodes:
        tags = _START_TAG.finditer(_NOT_MARKUP.sub("", text))
        limits.check("nodes", sum(1 for _ in islice(tags, limits.nodes + 1)))


def _parse(text: str, parser: str, content_type: str, limits: Limits) -> tuple[Element, DocumentMode]:
    """Each parser is imported when it is used. Broken XHTML is read as HTML, where a browser would show an error."""
    if media_type(content_type) == XHTML:
        from layoutlite.dom.xhtml import parse_xhtml

        if (root := parse_xhtml(text, limits)) is not None:
            return root, "no-quirks"
    if parser == "html5lib":
        from layoutlite.dom.html5 import parse_html

        return parse_html(text, limits)
    try:
        from layoutlite.dom.native import parse_native
    except ModuleNotFoundError as error:
        raise MissingExtraError.of("the native parser", "fast") from error
    return parse_native(text, limits)


def _base_url(metadata: list[Element], url: str) -> str:
    for element in metadata:
        if element.tag == "base" and "href" in element.attributes and element.host is None:
            base = resolve_url(url, element.attributes["href"])
            return base if base and not base.startswith(("data:", "javascript:")) else url
    return url


def _report_redirect(metadata: list[Element], url: str, base_url: str, diagnostics: Diagnostics) -> None:
    """HTML §4.2.5.3. A page that only reloads itself is no redirect."""
    for element in metadata:
        if ascii_lower(element.attributes.get("http-equiv", "")) != "refresh":
            continue
        refresh = _REFRESH.match(element.attributes.get("content", ""))
        reference = refresh and (refresh[1] or refresh[2] or refresh[3])
        if reference and (target := resolve_url(base_url, reference)) not in ("", url):
            diagnostics.add("redirect", readable_url(target), "meta refresh, not followed")
            return
