"""The fonts that ship with the package, and the names that lead to them. No installed font is ever used."""

from functools import cache
from importlib import resources
from typing import Final

from layoutlite.text.face import Face
from layoutlite.text.sfnt import read_tables

_FOLDER: Final = resources.files("layoutlite.text") / "fonts"

_SANS: Final = "LiberationSans"
_SERIF: Final = "LiberationSerif"
_MONO: Final = "LiberationMono"
_DEJAVU: Final = "DejaVuSans"
_CJK: Final = "CJKMetrics"
_CJK_REGIONS: Final = ("jp", "kr", "sc", "tc", "hk")

_NAMES: Final = {
    _SANS: ("liberation sans", "arial", "helvetica", "arimo", "sans-serif", "sans", "system-ui"),
    _SERIF: ("liberation serif", "times new roman", "times", "serif", "-webkit-body"),
    _MONO: ("liberation mono", "courier new", "courier", "monospace"),
    _DEJAVU: ("dejavu sans", "verdana"),
    _CJK: tuple(f"noto sans cjk {region}" for region in _CJK_REGIONS),
}
_FAMILIES: Final = {name: family for family, names in _NAMES.items() for name in names}

FALLBACK_FILES: Final = (f"{_SANS}-Regular", _DEJAVU, _CJK, f"{_MONO}-Regular", f"{_SERIF}-Regular", f"{_DEJAVU}-Bold")
"""Where a character that no listed family has is looked for, whatever the weight and style."""

_LOCAL_FILES: Final = {
    f"{family}{style}".lower(): f"{family}-{style or 'Regular'}"
    for family in (_SANS, _SERIF, _MONO)
    for style in ("", "Bold", "Italic", "BoldItalic")
} | {"dejavusans": _DEJAVU, "dejavusansbold": f"{_DEJAVU}-Bold", "notosanscjkjp": _CJK, "notosanscjkjpregular": _CJK}


def file_of_family(name: str, weight: float, italic: bool) -> str | None:
    """The file that serves a lower-case family name in some style."""
    family = _FAMILIES.get(name)
    bold = weight >= 550.0
    if family is None or family == _CJK:
        return family
    if family == _DEJAVU:
        return f"{family}-Bold" if bold else family
    return f"{family}-{('Bold' if bold else '') + ('Italic' if italic else '') or 'Regular'}"


def file_of_local_name(name: str) -> str | None:
    """The file with this full or PostScript name. `local()` knows no aliases."""
    return _LOCAL_FILES.get(name.lower().replace(" ", "").replace("-", ""))


@cache
def packaged_face(file: str) -> Face:
    data = (_FOLDER / f"{file}.ttf").read_bytes()
    return Face(read_tables(data, len(data))[0])
