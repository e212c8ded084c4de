"""The record of a page: one line of the output, as page.schema.json defines it."""

import json
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any, Final

from vips.batch.analyses import ANALYSES

if TYPE_CHECKING:
    from layoutlite import Page
    from layoutlite.archives import Entry
    from vips.block import Block

Record = dict[str, Any]

FORMAT: Final = "vips-batch"
FORMAT_VERSION: Final = 1
"""Raised when a key is removed or changes its meaning, not when one is added."""

_UNSAFE: Final = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def page_record(index: int, entry: "Entry", page: "Page", root: "Block", analyses: Sequence[str]) -> Record:
    return _origin(index, entry, "ok") | {
        "error": None,
        "title": page.title,
        "blocks": [_block(block, analyses) for block in root.walk()],
        "diagnostics": [diagnostic._asdict() for diagnostic in page.diagnostics],
        **{name: analyse(page, root) for name in analyses if (analyse := ANALYSES[name].of_page)},
    }


def error_record(index: int, entry: "Entry", cause: str, message: str) -> Record:
    error = {"cause": cause, "message": " ".join(message.split())}
    return _origin(index, entry, "error") | {"error": error, "title": None, "blocks": [], "diagnostics": []}


def encode(record: Record) -> bytes:
    """A line of JSON, with no character that ends a line for some readers, steers a terminal or is not Unicode."""
    text = json.dumps(record, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    return _UNSAFE.sub(_escape, text).encode() + b"\n"


def timestamp(date: datetime | None) -> str | None:
    """In UTC, which a date without a zone is taken to be in."""
    if date is None:
        return None
    in_utc = date.astimezone(UTC) if date.tzinfo else date
    return in_utc.replace(tzinfo=None).isoformat(timespec="seconds") + "Z"


def _origin(index: int, entry: "Entry", status: str) -> Record:
    return {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "url": entry.url or None,
        "date": timestamp(entry.date),
        "status": status,
        "index": index,
        "source": entry.source,
        "member": entry.member or None,
        "offset": entry.offset,
        "record_id": entry.record_id or None,
        "digest": entry.digest or None,
        "http_status": None if entry.problem else entry.status,
        "truncated": entry.truncated,
    }


def _block(block: "Block", analyses: Sequence[str]) -> Record:
    """Only a leaf has text and XPaths, so that a line holds each of them once."""
    is_leaf = not block.children
    return {
        "id": block.id,
        "parent": block.parent.id if block.parent else None,
        "leaf": is_leaf,
        "doc": block.doc,
        "rect": block.rect.as_dict(),
        "role": block.role,
        "region": block.region,
        "text": block.text if is_leaf else None,
        "xpaths": [node.xpath for node in block.nodes] if is_leaf else [],
        **{name: analyse(block) for name in analyses if (analyse := ANALYSES[name].of_block)},
    }


def _escape(match: re.Match[str]) -> str:
    return "\ufffd" if match[0] >= "\ud800" else f"\\u{ord(match[0]):04x}"
