"""What records are looked up by. A key is a 64-bit hash, the same for all that counts as equivalent."""

import base64
import hashlib
import re
from collections.abc import Iterator
from typing import Final, Literal
from urllib.parse import unquote

from layoutlite.archives.records import Record
from layoutlite.resources import public_url, resolve_url

Purpose = Literal["resource", "original", "id", "digest"]

_ORIGIN: Final = re.compile(r"^https?://(?:[^/@]*@)?(?:www\d*\.)?([^/]*?)\.?(?::80|:443)?(?=/)")


def canonical_url(url: str) -> str:
    """Without scheme, user, `www`, default port, fragment, escapes or a last slash, and with the query sorted."""
    url = public_url(resolve_url("", url) or url).partition("#")[0]
    path, _, query = _ORIGIN.sub(r"\1", url).partition("?")
    fields = sorted((unquote(field, errors="backslashreplace") for field in query.split("&") if field), key=str.lower)
    return unquote(path, errors="backslashreplace").rstrip("/") + "?" + "&".join(fields)


def canonical_digest(digest: str) -> str:
    """Without its algorithm, which a CDX leaves out, and in base 32."""
    value = digest.rpartition(":")[2].strip().rstrip("=")
    if re.fullmatch(r"(?:[0-9a-fA-F]{8}){4,}", value):
        return base64.b32encode(bytes.fromhex(value)).decode().rstrip("=")
    return value.upper()


def key(purpose: Purpose, name: str) -> int:
    if purpose == "id":
        return _hash(purpose, name.strip("<>"))
    return _hash(purpose, canonical_digest(name) if purpose == "digest" else canonical_url(name))


def keys_of(record: Record) -> Iterator[int]:
    entry = record.entry
    if entry.problem is not None:
        return
    url = canonical_url(entry.url)
    if (
        record.redirect
        or (200 <= entry.status < 300 and entry.status != 204)
        or (record.revisit and entry.status == 304)
    ):
        yield _hash("resource", url)
    if record.revisit is None:
        yield _hash("original", url)
        if entry.record_id:
            yield key("id", entry.record_id)
        if entry.digest:
            yield key("digest", entry.digest)


def _hash(purpose: Purpose, name: str) -> int:
    data = f"{purpose} {name}".encode("utf-8", "surrogatepass").lower()
    return int.from_bytes(hashlib.blake2b(data, digest_size=8).digest(), signed=True)
