"""Unpacks the outlines of a WOFF2 font into `glyf` and long `loca` tables, without hinting (WOFF2 §5.1, §5.2)."""

import struct
from itertools import accumulate
from typing import Final

_WORD_ARGUMENTS: Final = 0x1
_MORE_COMPONENTS: Final = 0x20
_HAS_INSTRUCTIONS: Final = 0x100
_SCALE_SIZES: Final = ((0x8, 2), (0x40, 4), (0x80, 8))
_NO_INSTRUCTIONS: Final = b"\0\0"


class _Stream:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._position = 0

    def take(self, size: int) -> bytes:
        self._position += size
        if self._position > len(self._data):
            raise struct.error("a stream is cut short")
        return self._data[self._position - size : self._position]

    def number(self, size: int) -> int:
        return int.from_bytes(self.take(size), "big")

    def count(self) -> int:
        """The type 255UInt16."""
        code = self.number(1)
        if code < 253:
            return code
        return self.number(2) if code == 253 else self.number(1) + (253 if code == 255 else 506)


class _PackedGlyphs:
    def __init__(self, table: bytes) -> None:
        whole = _Stream(table)
        self.count, *sizes = struct.unpack(">4xH2x7I", whole.take(36))
        self._contours, self._points, self._flags, self._moves, self._components, self._boxes = [
            _Stream(whole.take(size)) for size in sizes[:6]
        ]
        self._has_box = self._boxes.take((self.count + 31) // 32 * 4)

    def next_glyph(self, index: int) -> bytes:
        head = self._contours.take(2)
        box = self._boxes.take(8) if self._has_box[index >> 3] & (0x80 >> (index & 7)) else b""
        contours = int.from_bytes(head, "big", signed=True)
        if contours < 0:
            return head + box.ljust(8, b"\0") + self._composite()
        return head + self._simple(contours, box) if contours else b""

    def _composite(self) -> bytes:
        parts, flags, all_flags = [], _MORE_COMPONENTS, 0
        while flags & _MORE_COMPONENTS:
            flags = self._components.number(2)
            all_flags |= flags
            size = (6 if flags & _WORD_ARGUMENTS else 4) + next((size for bit, size in _SCALE_SIZES if flags & bit), 0)
            parts.append((flags & ~_HAS_INSTRUCTIONS).to_bytes(2, "big") + self._components.take(size))
        if all_flags & _HAS_INSTRUCTIONS:
            self._moves.count()
        return b"".join(parts)

    def _simple(self, contours: int, box: bytes) -> bytes:
        ends = [total - 1 for total in accumulate([self._points.count() for _ in range(contours)])]
        flags = self._flags.take(ends[-1] + 1)
        moves = [self._move(flag & 127) for flag in flags]
        self._moves.count()  # the length of its instructions
        across, up = [move[0] for move in moves], [move[1] for move in moves]
        xs, ys = list(accumulate(across)) or [0], list(accumulate(up)) or [0]
        box = box or struct.pack(">4h", min(xs), min(ys), max(xs), max(ys))
        on_curve = bytes([flag < 128 for flag in flags])
        coordinates = struct.pack(f">{2 * len(flags)}h", *across, *up)
        return box + struct.pack(f">{contours}H", *ends) + _NO_INSTRUCTIONS + on_curve + coordinates

    def _move(self, flag: int) -> tuple[int, int]:
        """The flag gives the signs, and how the next bytes divide between x and y."""
        read = self._moves.number
        if flag < 20:
            distance = ((flag % 10 >> 1) * 256 + read(1)) * (1 if flag & 1 else -1)
            return (0, distance) if flag < 10 else (distance, 0)
        if flag < 84:
            x, y = divmod(read(1), 16)
            x, y = x + 1 + (flag - 20) // 16 * 16, y + 1 + (flag - 20) % 16 // 4 * 16
        elif flag < 120:
            x, y = divmod(read(2), 256)
            x, y = x + 1 + (flag - 84) // 12 * 256, y + 1 + (flag - 84) % 12 // 4 * 256
        else:
            x, y = divmod(read(3), 4096) if flag < 124 else divmod(read(4), 65536)
        return x if flag & 1 else -x, y if flag & 2 else -y


def unpack_outlines(table: bytes) -> dict[str, bytes]:
    """Both tables are empty if the outlines are damaged."""
    try:
        packed = _PackedGlyphs(table)
        glyphs = [packed.next_glyph(index) for index in range(packed.count)]
    except struct.error:
        return {"glyf": b"", "loca": b""}
    offsets = [0, *accumulate([len(glyph) for glyph in glyphs])]
    return {"glyf": b"".join(glyphs), "loca": struct.pack(f">{len(offsets)}I", *offsets)}
