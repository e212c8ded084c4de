"""Grid templates and placement (CSS Grid 2 §7, §8)."""

import re
from typing import Final

from layoutlite.css.context import Context
from layoutlite.css.primitives import custom_ident, integer, is_numeric, length, string
from layoutlite.css.properties.rows import Longhand, Parts, Row, Shorthand, keyword_set
from layoutlite.css.tokens import (
    BRACKETS,
    DIMENSION,
    IDENT,
    STRING,
    Token,
    ident,
    only,
    require,
    sole_keyword,
    split,
)
from layoutlite.css.values import (
    AUTO,
    AUTO_LINE,
    MAX_CONTENT,
    MIN_CONTENT,
    NO_TRACKS,
    GridLine,
    Length,
    TrackList,
    Tracks,
    TrackSize,
)

MAX_TRACKS: Final = 10_000
"""CSS Grid 2 §5.4 lets an engine limit the grid, to no less than this."""
MAX_LINE: Final = 10_000_000

_BREADTHS: Final = {"auto": AUTO, "min-content": MIN_CONTENT, "max-content": MAX_CONTENT}
_AUTO_REPEATS: Final = ("auto-fill", "auto-fit")
_CELL: Final = re.compile(r"\.+|(?:[-\w]|[^\0-\x7f])+|\S", re.ASCII)
_TEMPLATE: Final = ("grid-template-rows", "grid-template-columns", "grid-template-areas")
_LINES: Final = ("grid-row-start", "grid-column-start", "grid-row-end", "grid-column-end")


def _breadth(token: Token, context: Context) -> Length:
    return _BREADTHS[token.name] if token.keyword() in _BREADTHS else length(token, context, 0.0)


def _track_size(token: Token, context: Context) -> TrackSize:
    if token.function() == "fit-content":
        return TrackSize(AUTO, length(only(token.arguments), context, 0.0), fit_content=True)
    minimum = None
    if token.function() == "minmax":
        bounds = split(token.arguments)
        require(len(bounds) == 2)
        minimum, token = _breadth(only(bounds[0]), context), only(bounds[1])
    if token.kind == DIMENSION and token.name == "fr":
        require(token.number >= 0)
        return TrackSize(minimum or AUTO, AUTO, token.number)
    maximum = _breadth(token, context)
    return TrackSize(minimum or maximum, maximum)


def _line_names(token: Token) -> tuple[str, ...]:
    require(token.kind == BRACKETS)
    return tuple([custom_ident(name, "span", "auto") for name in token.arguments])


def _repeat_arguments(token: Token) -> tuple[Token, list[Token]]:
    parts = split(token.arguments)
    require(len(parts) == 2 and all(inner.function() != "repeat" for inner in parts[1]))
    return only(parts[0]), parts[1]


def _tracks(tokens: list[Token], context: Context) -> Tracks:
    sizes: list[TrackSize] = []
    names: list[tuple[str, ...]] = [()]
    for index, token in enumerate(tokens):
        if token.kind == BRACKETS:
            require(index == 0 or tokens[index - 1].kind != BRACKETS)
            names[-1] += _line_names(token)
        elif token.function() == "repeat":
            count, body = _repeat_arguments(token)
            repeated = _tracks(body, context)
            require(bool(repeated.sizes))
            for _ in range(min(integer(count, context, 1.0), (MAX_TRACKS - len(sizes)) // len(repeated.sizes))):
                sizes += repeated.sizes
                names[-1] += repeated.line_names[0]
                names += repeated.line_names[1:]
        else:
            sizes.append(_track_size(token, context))
            names.append(())
    return Tracks(tuple(sizes), tuple(names))


def _subgrid_lines(tokens: list[Token], context: Context) -> Tracks:
    names: list[tuple[str, ...]] = []
    for token in tokens:
        if token.function() == "repeat":
            count, body = _repeat_arguments(token)
            times = min(integer(count, context, 1.0), (MAX_TRACKS - len(names)) // len(body))
            names += [_line_names(inner) for inner in body] * times
        else:
            names.append(_line_names(token))
    return Tracks((), tuple(names))


def _is_auto_repeat(token: Token) -> bool:
    return token.function() == "repeat" and sole_keyword(token.arguments[:1]) in _AUTO_REPEATS


def _is_fixed(size: TrackSize) -> bool:
    return not size.fit_content and not (size.minimum.keyword and size.maximum.keyword)


def _track_list(tokens: list[Token], context: Context) -> TrackList:
    if sole_keyword(tokens) == "none":
        return NO_TRACKS
    is_subgrid = tokens[0].keyword() == "subgrid"
    read = _subgrid_lines if is_subgrid else _tracks
    tokens = tokens[1:] if is_subgrid else tokens
    places = [index for index, token in enumerate(tokens) if _is_auto_repeat(token)]
    if not places:
        tracks = read(tokens, context)
        require(is_subgrid or bool(tracks.sizes))
        return TrackList(tracks, subgrid=is_subgrid)
    mode, body = _repeat_arguments(tokens[places[0]])
    before, repeated, after = [read(part, context) for part in (tokens[: places[0]], body, tokens[places[0] + 1 :])]
    require(mode.name == "auto-fill" if is_subgrid else bool(repeated.sizes))
    require(all(_is_fixed(size) for size in before.sizes + repeated.sizes + after.sizes))
    return TrackList(before, repeated, after, mode.name, is_subgrid)


def _auto_tracks(tokens: list[Token], context: Context) -> tuple[TrackSize, ...]:
    return tuple([_track_size(token, context) for token in tokens])


def _areas(tokens: list[Token], context: Context) -> tuple[tuple[str, ...], ...]:
    if sole_keyword(tokens) == "none":
        return ()
    rows = [tuple(["." if cell[0] == "." else cell for cell in _CELL.findall(string(token))]) for token in tokens]
    require(all(row and len(row) == len(rows[0]) for row in rows))
    cells: dict[str, list[tuple[int, int]]] = {}
    for y, row in enumerate(rows):
        for x, name in enumerate(row):
            cells.setdefault(name, []).append((x, y))
    cells.pop(".", None)
    for name, places in cells.items():
        (left, top), (right, bottom) = places[0], places[-1]
        require(name[0].isalnum() or name[0] in "-_" or not name.isascii())
        require(len(places) == (right - left + 1) * (bottom - top + 1) and all(left <= x <= right for x, _ in places))
    return tuple(rows)


def _auto_flow(tokens: list[Token], context: Context) -> str:
    words = keyword_set(tokens, ("row column", "dense"))
    return "row dense" if words == ("dense",) else " ".join(words)


def _line(tokens: list[Token], context: Context) -> GridLine:
    if sole_keyword(tokens) == "auto":
        return AUTO_LINE
    is_span = tokens[0].keyword() == "span" or tokens[-1].keyword() == "span"
    if is_span:
        tokens = tokens[1:] if tokens[0].keyword() == "span" else tokens[:-1]
    numbers = [integer(token, context, 1.0 if is_span else -float("inf")) for token in tokens if is_numeric(token)]
    names = [custom_ident(token, "span", "auto") for token in tokens if not is_numeric(token)]
    require(bool(tokens) and len(numbers) <= 1 and len(names) <= 1 and 0 not in numbers)
    number = max(-MAX_LINE, min(numbers[0], MAX_LINE)) if numbers else int(is_span)
    return GridLine(number, names[0] if names else "", is_span)


def _placement(name: str, longhands: tuple[str, ...]) -> Shorthand:
    """An omitted line repeats the opposite one, if that is a name."""

    def split_lines(tokens: list[Token]) -> Parts:
        lines = split(tokens, "/")
        require(len(lines) <= len(longhands))
        while len(lines) < len(longhands):
            opposite = lines[max(len(lines) - len(longhands) // 2, 0)]
            lines.append(opposite if len(opposite) == 1 and opposite[0].kind == IDENT else [ident("auto")])
        return dict(zip(longhands, lines, strict=True))

    return Shorthand(name, longhands, split_lines)


def _split_template(tokens: list[Token]) -> Parts:
    if sole_keyword(tokens) == "none":
        return {}
    rows, *columns = split(tokens, "/")
    areas = [token for token in rows if token.kind == STRING]
    if not areas:
        require(len(columns) == 1)
        return {"grid-template-rows": rows, "grid-template-columns": columns[0]}
    require(len(columns) <= 1 and all(token.function() != "repeat" for token in tokens))
    parts = {"grid-template-areas": areas, "grid-template-rows": _rows_beside_areas(rows)}
    if columns:
        require(columns[0][0].keyword() not in ("none", "subgrid"))
        parts["grid-template-columns"] = columns[0]
    return parts


def _rows_beside_areas(tokens: list[Token]) -> list[Token]:
    """The track list in `[ <line-names>? <string> <track-size>? <line-names>? ]+`."""
    rows: list[Token] = []
    for index, token in enumerate(tokens):
        if token.kind == STRING:
            rows.append(ident("auto"))
        elif token.kind != BRACKETS:
            require(index > 0 and tokens[index - 1].kind == STRING)
            rows[-1] = token
        elif index and tokens[index - 1].kind == BRACKETS:
            require(1 < index < len(tokens) - 1 and tokens[index + 1].kind == STRING)
            rows[-1] = Token(BRACKETS)
            rows[-1].arguments = tokens[index - 1].arguments + token.arguments
        else:
            rows.append(token)
    return rows


def _split_grid(tokens: list[Token]) -> Parts:
    if all(token.keyword() != "auto-flow" for token in tokens):
        return _split_template(tokens)
    sides = split(tokens, "/")
    require(len(sides) == 2)
    flows_in_rows = any(token.keyword() == "auto-flow" for token in sides[0])
    axis, other = ("row", "column") if flows_in_rows else ("column", "row")
    automatic, explicit = sides if flows_in_rows else sides[::-1]
    count = 2 if any(token.keyword() == "dense" for token in automatic[:2]) else 1
    words = keyword_set(automatic[:count], ("auto-flow", "dense"))
    require(words[0] == "auto-flow")
    parts = {f"grid-template-{other}s": explicit, "grid-auto-flow": [ident(word) for word in (axis, *words[1:])]}
    if automatic[count:]:
        parts[f"grid-auto-{axis}s"] = automatic[count:]
    return parts


ROWS: Final[list[Row]] = [
    Longhand("grid-template-rows", _track_list),
    Longhand("grid-template-columns", _track_list),
    Longhand("grid-template-areas", _areas),
    Longhand("grid-auto-rows", _auto_tracks),
    Longhand("grid-auto-columns", _auto_tracks),
    Longhand("grid-auto-flow", _auto_flow),
    Shorthand("grid-template", _TEMPLATE, _split_template),
    Shorthand("grid", (*_TEMPLATE, "grid-auto-rows", "grid-auto-columns", "grid-auto-flow"), _split_grid),
    *[Longhand(name, _line) for name in _LINES],
    _placement("grid-row", _LINES[0::2]),
    _placement("grid-column", _LINES[1::2]),
    _placement("grid-area", _LINES),
]
