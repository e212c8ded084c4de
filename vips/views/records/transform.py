"""As much of XSLT 1.0 as the records' sheet uses, so that the sheet alone says what their HTML is.

libxslt would add 13 MB to the install. The tests check that it makes the same of the sheet.
"""

import re
from typing import Final
from xml.etree.ElementTree import Element, SubElement

XSL: Final = "{http://www.w3.org/1999/XSL/Transform}"


def transform(sheet: Element, root: Element) -> Element:
    """Apply a sheet whose one template matches the root element and makes one element."""
    (template,) = sheet.findall(f"{XSL}template")
    result = Element("result")
    _instantiate(template, root, result)
    return result[0]


def _instantiate(template: Element, context: Element, output: Element) -> None:
    _write_literal(template.text, output)
    for node in template:
        if node.tag == f"{XSL}for-each":
            for each in context.findall(node.attrib["select"]):
                _instantiate(node, each, output)
        elif node.tag == f"{XSL}if":
            left, right = node.attrib["test"].split(" != ")
            if _string(left, context) != _string(right, context):
                _instantiate(node, context, output)
        elif node.tag == f"{XSL}value-of":
            _write(_string(node.attrib["select"], context), output)
        else:
            attributes = {name: _filled_in(value, context) for name, value in node.attrib.items()}
            _instantiate(node, context, SubElement(output, node.tag, attributes))
        _write_literal(node.tail, output)


def _filled_in(value: str, context: Element) -> str:
    """An attribute value template (§7.6.2)."""
    return re.sub(r"\{(.*?)\}", lambda match: _string(match[1], context), value)


def _string(path: str, context: Element) -> str:
    return context.get(path[1:], "") if path.startswith("@") else context.findtext(path, "")


def _write_literal(text: str | None, output: Element) -> None:
    """White space alone is stripped from a sheet (§3.4)."""
    if text and not text.isspace():
        _write(text, output)


def _write(text: str, output: Element) -> None:
    if len(output):
        output[-1].tail = (output[-1].tail or "") + text
    else:
        output.text = (output.text or "") + text
