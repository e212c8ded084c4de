"""Font files as tables: TrueType, OpenType, their collections, WOFF and WOFF2.

fontTools reads these too, but would be a third of the install, is slow to import, and inflates without a bound.
"""

import io
import struct
import zlib
from typing import Final

import brotli

from layoutlite.text.woff2_outlines import unpack_outlines

_SIGNATURES: Final = (b"\0\1\0\0", b"OTTO", b"true")
_WOFF2_TAGS: Final = (
    "cmap,head,hhea,hmtx,maxp,name,OS/2,post,cvt ,fpgm,glyf,loca,prep,CFF ,VORG,EBDT,EBLC,gasp,hdmx,kern,LTSH,PCLT,"
    "VDMX,vhea,vmtx,BASE,GDEF,GPOS,GSUB,EBSC,JSTF,MATH,CBDT,CBLC,COLR,CPAL,SVG ,sbix,acnt,avar,bdat,bloc,bsln,cvar,"
    "fdsc,feat,fmtx,fvar,gvar,hsty,just,lcar,mort,morx,opbd,prop,trak,Zapf,Silf,Glat,Gloc,Feat,Sill"
)


class BrokenFontError(ValueError):
    """A file that cannot serve as a font."""


class Tables:
    """The tables of one face. WOFF2's packed outlines are rebuilt only if someone asks for them."""

    __slots__ = ("_packed", "_tables")

    def __init__(self, tables: dict[str, bytes], packed: bytes = b"") -> None:
        self._tables = tables
        self._packed = packed

    def __contains__(self, tag: str) -> bool:
        return tag in self._tables

    def get(self, tag: str) -> bytes:
        """The same object each time, since HarfBuzz borrows it; empty for a table that is not there."""
        if self._packed and tag in ("glyf", "loca"):
            if "rebuilt " + tag not in self._tables:
                for name, table in unpack_outlines(self._packed).items():
                    self._tables.setdefault("rebuilt " + name, table)
            return self._tables["rebuilt " + tag]
        return self._tables.get(tag, b"")


def read_tables(data: bytes, max_size: int) -> list[Tables]:
    """The faces of a font file, which may inflate to `max_size` bytes."""
    signature = data[:4]
    try:
        if signature in _SIGNATURES:
            return [_read_sfnt(data, 0, {})]
        if signature == b"ttcf":
            (count,) = struct.unpack_from(">I", data, 8)
            shared: dict[tuple[int, int], bytes] = {}
            return [_read_sfnt(data, offset, shared) for offset in struct.unpack_from(f">{count}I", data, 12)]
        if signature == b"wOFF":
            return [_read_woff(data, max_size)]
        if signature == b"wOF2":
            return [_read_woff2(data, max_size)]
    except (struct.error, zlib.error, brotli.error, IndexError) as error:
        raise BrokenFontError("it is damaged or cut short") from error
    raise BrokenFontError("it is not a TrueType, OpenType, WOFF or WOFF2 file")


def _cut(data: bytes, offset: int, length: int) -> bytes:
    if offset + length > len(data):
        raise BrokenFontError("a table lies outside the file")
    return data[offset : offset + length]


def _read_sfnt(data: bytes, start: int, shared: dict[tuple[int, int], bytes]) -> Tables:
    (count,) = struct.unpack_from(">H", data, start + 4)
    tables: dict[str, bytes] = {}
    unread = len(data) - sum(len(table) for table in shared.values())
    for tag, offset, length in struct.iter_unpack(">4s4xII", _cut(data, start + 12, 16 * count)):
        if (offset, length) not in shared:
            unread -= length
            if unread < 0:
                raise BrokenFontError("its tables are larger than the file")
            shared[offset, length] = _cut(data, offset, length)
        tables[tag.decode("latin-1")] = shared[offset, length]
    return Tables(tables)


def _read_woff(data: bytes, max_size: int) -> Tables:
    (count,) = struct.unpack_from(">H", data, 12)
    entries = list(struct.iter_unpack(">4sIII4x", _cut(data, 44, 20 * count)))
    _check_size(sum(max(stored, length) for _, _, stored, length in entries), max_size)
    tables: dict[str, bytes] = {}
    for tag, offset, stored, length in entries:
        table = _cut(data, offset, stored)
        tables[tag.decode("latin-1")] = zlib.decompressobj().decompress(table, length) if stored < length else table
    return Tables(tables)


def _read_woff2(data: bytes, max_size: int) -> Tables:
    """WOFF2 §4.1."""
    count, stored = struct.unpack_from(">H6xI", data, 12)
    known_tags = _WOFF2_TAGS.split(",")
    entries: list[tuple[str, int]] = []
    transformed: set[str] = set()
    position = 48
    for _ in range(count):
        index, version = data[position] & 63, data[position] >> 6
        tag = known_tags[index] if index < 63 else _cut(data, position + 1, 4).decode("latin-1")
        length, position = _read_base128(data, position + (1 if index < 63 else 5))
        if version != (3 if tag in ("glyf", "loca") else 0):
            transformed.add(tag)
            length, position = _read_base128(data, position)
        entries.append((tag, length))

    size = sum(length for _, length in entries)
    _check_size(size, max_size)
    stream = brotli.Decompressor().process(_cut(data, position, stored), output_buffer_limit=size + 1)
    if len(stream) != size:
        raise BrokenFontError("its tables are not of the size that it declares")
    reader = io.BytesIO(stream)
    tables = {tag: reader.read(length) for tag, length in entries}
    if "hmtx" in transformed:
        tables["hmtx"] = _unpack_advances(tables["hmtx"], tables.get("hhea", b""), tables.get("maxp", b""))
    if "glyf" not in transformed:
        return Tables(tables)
    head = tables.get("head", b"")
    tables["head"] = head and head[:50] + b"\0\1" + head[52:]  # the unpacked `loca` has long offsets
    return Tables(tables, tables["glyf"])


def _check_size(size: int, max_size: int) -> None:
    if size > max_size:
        raise BrokenFontError(f"it inflates past the limit resource_bytes={max_size}")


def _read_base128(data: bytes, position: int) -> tuple[int, int]:
    value = 0
    for end in range(position, position + 5):
        value = value << 7 | data[end] & 127
        if data[end] < 128:
            return value, end + 1
    raise BrokenFontError("a table's length is malformed")


def _unpack_advances(packed: bytes, hhea: bytes, maxp: bytes) -> bytes:
    """WOFF2 §5.4, with side bearings of zero: the true ones are in the outlines, and change no advance."""
    (count,) = struct.unpack_from(">H", hhea, 34)
    (glyphs,) = struct.unpack_from(">H", maxp, 4)
    metrics = b"".join(struct.pack(">H2x", advance) for advance in struct.unpack_from(f">{count}H", packed, 1))
    return metrics.ljust(2 * (count + glyphs), b"\0")
