"""The address that a link leads to, in one spelling."""

import posixpath
import re
from typing import Final

from ada_url import join_url

from layoutlite import Node, Page

WEB: Final = ("http://", "https://")

_PARTS: Final = re.compile(r"(?:(https?://|file://)(?:[^/]*@)?([^/]*?)\.?(:\d+)?)?(/[^?#]*)(?:\?([^#]*))?")
_ESCAPE: Final = re.compile("%[0-9a-fA-F]{2}")
_UNRESERVED: Final = re.compile("[A-Za-z0-9._~-]")
_TRACKING: Final = re.compile(r"(?:utm_\w+|fbclid|gclid|msclkid|mc_[ce]id|phpsessid|jsessionid)=", re.IGNORECASE)
_SESSION: Final = re.compile(";jsessionid=[^/]*", re.IGNORECASE)
_NO_PAGE: Final = re.compile(
    r"""\.(?: a?png|jpe?g|gif|webp|avif|svgz?|ico|bmp|tiff?|heic|psd|eps
            | mp[34g]|mpeg|m4[av]|wav|og[agv]|flac|aac|wm[av]|avi|mov|mkv|webm|flv|swf
            | pdf|ps|rtf|epub|mobi|docx?|xlsx?|pptx?|pps|od[pst]|csv|txt|ics|vcf|torrent
            | zip|rar|7z|tar|t?gz|bz2|xz|zst|exe|msi|dmg|pkg|apk|deb|rpm|iso|jar|whl|bin
            | css|json|xml|rss|atom|woff2?|[ot]tf )$""",
    re.IGNORECASE | re.VERBOSE,
)
_OTHER_HOST: Final = re.compile(r"(?:[a-z0-9-]+\.)+[a-z]{2,}/")


def link_target(link: Node, page: Page) -> str | None:
    """The normalised URL of the page that an element's `href` leads to; None if it leads to no other page.

    On a page without an address it may be a `file:` URL, or a path from `/`.
    """
    written = link.attributes.get("href", "").strip()
    if not written or written.startswith("#") or "download" in link.attributes:
        return None
    url = None if written[:5].lower() == "file:" else link.url("href")
    if url and page.url and page.url.startswith(WEB) and url.startswith(("/", "file:")):
        url = _on_the_web(url, page.rendering.document.url, page.url)
    url = url and _normalised(url)
    return None if not url or _NO_PAGE.search(url.partition("?")[0]) else url


def normalise_url(url: str) -> str | None:
    """As the URL Standard writes it, without user, fragment, needless escapes, or fields that only track a reader.

    None if it is no HTTP, HTTPS or file URL.
    """
    absolute = _joined(url, url)
    return absolute and _normalised(absolute)


def _normalised(url: str) -> str | None:
    parts = _PARTS.match(_ESCAPE.sub(_shortest, url) if "%" in url else url)
    if parts is None:
        return None
    scheme, host, port, path, query = parts.groups("")
    if query:
        query = "&".join(field for field in query.split("&") if field and not _TRACKING.match(field))
    return f"{scheme}{host}{port}{_SESSION.sub('', path)}{'?' if query else ''}{query}"


def _shortest(escape: re.Match[str]) -> str:
    """RFC 3986 §6.2.2."""
    character = chr(int(escape[0][1:], 16))
    return character if _UNRESERVED.match(character) else escape[0].upper()


def _on_the_web(url: str, file_url: str, page_url: str) -> str | None:
    """A saved page's references are read against its file. This is where one led before the page was saved."""
    if url.startswith("/"):
        return _joined(page_url, url)
    path, mark, query = url.partition("#")[0].removeprefix("file://").partition("?")
    folder, name = posixpath.split(path)
    own_folder, own_name = posixpath.split(file_url.removeprefix("file://"))
    if (folder, name) == (own_folder, own_name):
        return _joined(page_url, mark + query)
    steps = posixpath.relpath(folder or "/", own_folder or "/")
    reference = f"{steps}/{'' if name == 'index.html' else name}{mark}{query}"
    # A mirror keeps each host in a folder of its own, one step above the site's root.
    above_root = "../" * (page_url.partition("?")[0].count("/") - 2)
    if reference.startswith(above_root) and _OTHER_HOST.match(reference, len(above_root)):
        return _joined(page_url, "//" + reference.removeprefix(above_root))
    return _joined(page_url, "./" + reference)


def _joined(base: str, reference: str) -> str | None:
    try:
        return join_url(base, reference)
    except ValueError:
        return None
