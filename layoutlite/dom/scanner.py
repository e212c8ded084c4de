"""HTML §13.2.5, tokenization, a whole token at a time.

html5lib's tokenizer takes a call for each character, and most of its parser's time. It is the oracle of this one.
"""

import re
from html.entities import html5 as NAMED_CHARACTERS  # noqa: N812
from typing import Final, Protocol

from layoutlite.dom.attributes import ascii_lower

_NAME: Final = r"[^\t\n\f />][^\t\n\f />=]*"
_EQUALS: Final = r"[\t\n\f ]*=[\t\n\f ]*"
_VALUE: Final = rf"""(?:{_EQUALS}(?:"[^"]*"?|'[^']*'?|[^\t\n\f >]*))?"""
_ATTRIBUTE: Final = re.compile(rf"""({_NAME})(?:{_EQUALS}(?:"([^"]*)"|'([^']*)'|([^\t\n\f >]*)))?""")
_REPEATED: Final = "{0,65535}"  # each turn of a group costs memory until the match ends
# Matches everywhere, and never backtracks. Whatever is left open runs to the end of the input.
_TOKEN: Final = re.compile(
    rf"""
    ([^<]*(?:<(?![a-zA-Z!?]|/.)[^<]*){_REPEATED})           # text, then
    (?: <(/?)([a-zA-Z][^\t\n\f />]*)                        # a tag's name,
        ((?:[\t\n\f ]+|/(?!>)|{_NAME}{_VALUE}){_REPEATED})  # its attributes
        (/?>)?                                              # and its end,
      | (<!--(?:-?>|.*?(?:--!?>|\Z))|<[!?/][^>]*>?)         # or a comment or a declaration
    )?""",
    re.VERBOSE | re.DOTALL,
)
_REFERENCE: Final = re.compile(r"&(?:#[xX]([0-9a-fA-F]+);?|#([0-9]+);?|([a-zA-Z][a-zA-Z0-9]*)(;|(?=(=))|))")
_LEADING_NEWLINE: Final = re.compile(r"\n|&#0*10(?![0-9]);?|&#[xX]0*[aA](?![0-9a-fA-F]);?|&NewLine;")
_SCRIPT_LANDMARK: Final = re.compile(r"<!(?=--)|-->|</?script[\t\n\f />]", re.IGNORECASE | re.ASCII)
_LONGEST_NAME_WITHOUT_SEMICOLON: Final = 6
_CDATA_START: Final = "<![CDATA["


class TokenSink(Protocol):
    """What a `Scanner` reports to."""

    def text(self, data: str) -> None: ...

    def start_tag(self, name: str, attributes: dict[str, str], self_closing: bool) -> None: ...

    def end_tag(self, name: str) -> None: ...

    def comment(self) -> None: ...

    def doctype(self, source: str) -> None: ...

    def allows_cdata(self) -> bool: ...


class Scanner:
    def __init__(self, source: str) -> None:
        self._source = source.replace("\r\n", "\n").replace("\r", "\n") if "\r" in source else source
        self._position = 0

    def run(self, sink: TokenSink) -> None:
        source = self._source
        while self._position < len(source):
            token = _TOKEN.match(source, self._position)
            assert token is not None
            self._position = token.end()
            text, slash, name, attributes, end, declaration = token.groups()
            if text:
                sink.text(_unescape_text(text) if "&" in text else text)
            if end:
                if slash:
                    sink.end_tag(_normalize_name(name))
                else:
                    sink.start_tag(
                        _normalize_name(name), _parse_attributes(attributes) if attributes else {}, end != ">"
                    )
            elif declaration:
                self._report_declaration(declaration, sink)

    def skip_newline(self) -> None:
        newline = _LEADING_NEWLINE.match(self._source, self._position)
        if newline:
            self._position = newline.end()

    def take_raw_text(self, tag: str) -> str:
        """The content of an element that holds no markup. Its end tag is consumed too."""
        source, start = self._source, self._position
        if tag == "script":
            end = self._find_script_end()
        elif tag == "plaintext":
            end = len(source)
        else:
            end_tag = re.compile(rf"</{tag}[\t\n\f />]", re.IGNORECASE | re.ASCII).search(source, start)
            end = end_tag.start() if end_tag else len(source)
        token = _TOKEN.match(source, end)
        assert token is not None
        self._position = token.end()
        text = source[start:end].replace("\0", "\ufffd")
        return _unescape_text(text) if tag in ("title", "textarea") else text

    def _find_script_end(self) -> int:
        """Within `<!--`, a `<script>` hides the next `</script>`."""
        escaped = double_escaped = False
        for landmark in _SCRIPT_LANDMARK.finditer(self._source, self._position):
            kind = landmark[0][1]
            if kind == "!":
                escaped = True
            elif kind == "-":
                escaped = double_escaped = False
            elif kind != "/":
                double_escaped = escaped
            elif double_escaped:
                double_escaped = False
            else:
                return landmark.start()
        return len(self._source)

    def _report_declaration(self, source: str, sink: TokenSink) -> None:
        if ascii_lower(source[:9]) == "<!doctype":
            sink.doctype(source)
        elif source.startswith(_CDATA_START) and sink.allows_cdata():
            start = self._position - len(source) + len(_CDATA_START)
            end = self._source.find("]]>", start)
            if end < 0:
                end = len(self._source)
            self._position = end + 3
            if end > start:
                sink.text(self._source[start:end])
        elif source != "</>":
            sink.comment()


def _normalize_name(name: str) -> str:
    if not name.islower():
        name = ascii_lower(name)
    return name.replace("\0", "\ufffd") if "\0" in name else name


def _parse_attributes(source: str) -> dict[str, str]:
    attributes: dict[str, str] = {}
    for name, double_quoted, single_quoted, unquoted in _ATTRIBUTE.findall(source.replace("\0", "\ufffd")):
        if not name.islower():
            name = ascii_lower(name)
        if name not in attributes:
            value: str = double_quoted or single_quoted or unquoted
            attributes[name] = _REFERENCE.sub(_reference_in_attribute, value) if "&" in value else value
    return attributes


def _unescape_text(text: str) -> str:
    return _REFERENCE.sub(_reference_in_text, text)


def _reference_in_text(reference: re.Match[str]) -> str:
    if reference[3] is None:
        return _numeric_reference(reference)
    name = reference[3] + reference[4]
    if name in NAMED_CHARACTERS:
        return NAMED_CHARACTERS[name]
    for length in range(_LONGEST_NAME_WITHOUT_SEMICOLON, 1, -1):
        if name[:length] in NAMED_CHARACTERS:
            return NAMED_CHARACTERS[name[:length]] + name[length:]
    return reference[0]


def _reference_in_attribute(reference: re.Match[str]) -> str:
    """The `&copy=1` and `&region` of query strings stay as they are."""
    if reference[3] is None:
        return _numeric_reference(reference)
    return reference[0] if reference[5] else NAMED_CHARACTERS.get(reference[3] + reference[4], reference[0])


def _numeric_reference(reference: re.Match[str]) -> str:
    digits = (reference[1] or reference[2]).lstrip("0")[:8]  # eight digits are out of range already
    code = int(digits or "0", 16 if reference[1] else 10)
    if code == 0 or code > 0x10FFFF or 0xD800 <= code <= 0xDFFF:
        return "\ufffd"
    if 0x80 <= code <= 0x9F:
        return bytes([code]).decode("cp1252", "ignore") or chr(code)
    return chr(code)
