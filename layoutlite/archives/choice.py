"""Choosing the one page of an archive that a command is to work on."""

from collections import Counter
from datetime import datetime
from typing import Final

from layoutlite.archives.archive import Archive
from layoutlite.archives.capture import Capture
from layoutlite.archives.keys import canonical_url
from layoutlite.errors import InputError

_MOST_LISTED: Final = 200


def choose(archive: Archive, name: str, url: str | None, date: datetime | None) -> Capture:
    """The capture of a URL that is nearest to a date, or else the latest. Raises InputError with the choices."""
    wanted = url and canonical_url(url if ":" in url.partition("/")[0] else f"http://{url.lstrip('/')}").lower()
    others = 0
    choices: dict[str, None] = {}
    best: tuple[tuple[bool, bool, float], Capture] | None = None
    for capture in archive:
        status = capture.entry.status
        others += status != 200
        if status == 200 and len(choices) <= _MOST_LISTED:
            choices[capture.url] = None
        if _matches(capture, wanted) if wanted else status == 200:
            time = capture.date.timestamp() if capture.date else 0.0
            rank = (status != 200, capture.url != url, -time if date is None else abs(time - date.timestamp()))
            best = (rank, capture) if best is None or rank < best[0] else best
    if best is not None and (url or len(choices) == 1):
        return best[1]
    if not choices:
        archive.skipped += Counter(status=others)
        raise InputError(f"{name}: {archive.why_empty()}")
    lines = [f"  {choice}" for choice in choices][:_MOST_LISTED] + ["  ..."] * (len(choices) > _MOST_LISTED)
    trouble = f"has no page at {url}" if url else "has several pages"
    raise InputError("\n".join([f"{name} {trouble}; choose one with --url:", *lines]))


def _matches(capture: Capture, wanted: str) -> bool:
    """A saved page also answers to its path within the folder."""
    known = canonical_url(capture.url).lower()
    is_saved = known.startswith("file:///") and known.removeprefix("file:///").partition("/")[2] == wanted
    return (known == wanted or is_saved) and not 300 <= capture.entry.status < 400
