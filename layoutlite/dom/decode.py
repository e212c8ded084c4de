"""From the bytes of a page to its text, HTML §13.2.3."""

import re
from typing import Final

from frostwork import encoding as whatwg
from w3lib.encoding import http_content_type_encoding

from layoutlite.diagnostics import Diagnostics
from layoutlite.errors import InputError

_OTHER_FORMATS: Final = {
    "an image": rb"\x89PNG\r\n|GIF8[79]a|\xff\xd8\xff|RIFF....WEBP|BM....\0\0\0\0|\0\0\x01\0|II\*\0|MM\0\*|....ftypavi",
    "a PDF document": rb"%PDF-",
    "a compressed archive": rb"PK\x03\x04|Rar!\x1a|7z\xbc\xaf|BZh[1-9]1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|\x1f\x8b\x08",
    "a web archive": rb"WARC/[01]\.|filedesc://|bplist00",
}
_SNIFFED_BYTES: Final = 1024
_CONTROL_CHARACTER: Final = re.compile(r"[\0-\x08\x0e-\x1a\x1c-\x1f]")
_TAG: Final = re.compile(r"<(?:!doctype|html|head|body|meta|title|script|table|div)\b", re.IGNORECASE | re.ASCII)
_UTF_16_WITHOUT_BOM: Final = {"UTF-16LE": rb"(?:[\t\n\r ]\0)*<\0[^\0]\0", "UTF-16BE": rb"(?:\0[\t\n\r ])*\0<\0[^\0]"}


def decode_page(data: bytes, content_type: str, url: str, diagnostics: Diagnostics) -> tuple[str, str]:
    """The text, and the Encoding Standard's name for the encoding that it was read in."""
    for description, signature in _OTHER_FORMATS.items():
        if re.match(signature, data, re.DOTALL):
            raise InputError(f"the input is {description}, not an HTML page")
    encoding, start = whatwg.bom_encoding(data) or (_declared_encoding(data, content_type), 0)
    is_declared = encoding is not None
    encoding = encoding or whatwg.autodetect_encoding(data, url=url if url.startswith("http") else None)
    text = whatwg.decode(data[start:], encoding)
    head = text[:_SNIFFED_BYTES]
    if len(_CONTROL_CHARACTER.findall(head)) > max(4, len(head) // 20) and not _TAG.search(head):
        raise InputError("the input is binary data, not an HTML page")
    if is_declared and (doubt := _doubt(data, text, encoding)):
        diagnostics.add("wrong-encoding", encoding, doubt)
    return text, encoding


def _declared_encoding(data: bytes, content_type: str) -> str | None:
    if label := http_content_type_encoding(content_type):
        return whatwg.resolve_label(label)
    for encoding, start in _UTF_16_WITHOUT_BOM.items():
        if re.match(start, data[:_SNIFFED_BYTES]):
            return encoding
    if data.startswith(b"<?xml") and (from_meta := whatwg.declared_encoding(data.partition(b">")[2])):
        return from_meta  # in Chromium it overrides the XML declaration
    return whatwg.declared_encoding(data)


def _doubt(data: bytes, text: str, encoding: str) -> str:
    """How the bytes belie their declared encoding, if they do."""
    if encoding.startswith("UTF-16") or (encoding == "UTF-8" and "\ufffd" not in text) or data.isascii():
        return ""
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "declared, but some bytes are not valid in it" if "\ufffd" in text else ""
    return "" if encoding == "UTF-8" else "declared, but the bytes look like UTF-8"
