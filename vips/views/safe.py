"""A page's text, made harmless for XML and for spreadsheets."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Final

Cell = str | float | None

_UNWRITABLE: Final = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_FORMULA: Final = re.compile(r"\s*[-=+@－＝＋＠]")
_BREAKS: Final = re.compile("[\t\r\n]+")


def xml_text(text: str) -> str:
    """With U+FFFD for control characters and all else that XML 1.0 cannot hold. Escaping is left to the writer."""
    return _UNWRITABLE.sub("\ufffd", text)


def csv_line(cells: Iterable[Cell]) -> str:
    """One line, without its end. Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(_inert(cell) if isinstance(cell, str) else cell for cell in cells)
    return line.getvalue()


def _inert(text: str) -> str:
    text = xml_text(_BREAKS.sub(" ", text))
    return f"'{text}" if _FORMULA.match(text) else text
