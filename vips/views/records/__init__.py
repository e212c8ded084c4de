"""Site records as XML, as the HTML that their XSLT sheet makes of that, as JSON and as Dublin Core."""

import json
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Final
from urllib.parse import unquote
from xml.etree.ElementTree import Element, SubElement, fromstring, indent, tostring

from vips.analysis.records.model import STATEMENTS, Record
from vips.views.records.transform import transform
from vips.views.safe import xml_text

FORMAT: Final = "vips-records"
FORMAT_VERSION: Final = 1
SHEET_NAME: Final = "records.xsl"
DECLARATION: Final = '<?xml version="1.0" encoding="UTF-8"?>\n'
RIGHT_TO_LEFT: Final = frozenset({"ar", "fa", "he", "ur"})
DUBLIN_CORE: Final = {
    "title": "title",
    "url": "identifier",
    "date": "date",
    **dict.fromkeys(STATEMENTS, "description"),
    "persons": "contributor",
    "copyright": "rights",
}
NAMESPACES: Final = {
    "xmlns:oai_dc": "http://www.openarchives.org/OAI/2.0/oai_dc/",
    "xmlns:dc": "http://purl.org/dc/elements/1.1/",
}


def records_sheet() -> str:
    """The XSLT 1.0 sheet that shows the XML as tables."""
    return files(__name__).joinpath(SHEET_NAME).read_text(encoding="utf-8")


def records_xml(records: Iterable[Record]) -> str:
    """It names its sheet as `records.xsl`, in the same folder."""
    return f'{DECLARATION}<?xml-stylesheet type="text/xsl" href="{SHEET_NAME}"?>\n{_written(_tree(records))}'


def records_html(records: Iterable[Record]) -> str:
    html = transform(fromstring(records_sheet()), _tree(records))
    return f"<!DOCTYPE html>\n{tostring(html, encoding='unicode', method='html')}\n"


def records_json(records: Iterable[Record]) -> dict[str, object]:
    return {"format": FORMAT, "version": FORMAT_VERSION, "records": [_as_dict(record) for record in records]}


def records_dublin_core(records: Iterable[Record]) -> str:
    """An `oai_dc:dc` element for each record, as OAI-PMH carries them."""
    root = Element("records", NAMESPACES, format=f"{FORMAT}-dc", version=str(FORMAT_VERSION))
    for record in records:
        holder = _add(root, "record")
        pairs = [(name, value) for field, name in DUBLIN_CORE.items() for value in record.values(field)]
        pairs += [("relation", f"mailto:{address}") for address in record.values("email")]
        pairs += [("language", record.language), ("type", "InteractiveResource"), ("format", "text/html")]
        element = _add(holder, "oai_dc:dc")
        for name, value in dict.fromkeys(pairs):
            if value:
                _add(element, f"dc:{name}", value)
        _add_provenance(holder, record)
    return DECLARATION + _written(root)


def _as_dict(record: Record) -> dict[str, object]:
    return {
        "url": record.url,
        "language": record.language,
        "fields": {field: [entry._asdict() for entry in entries] for field, entries in record.fields.items()},
        "pages": [visit._asdict() for visit in record.pages],
        **record.made_with,
    }


def _tree(records: Iterable[Record]) -> Element:
    root = Element("records", format=FORMAT, version=str(FORMAT_VERSION))
    for record in records:
        labels = _labels().get(record.language, _labels()["en"])
        direction = "rtl" if record.language in RIGHT_TO_LEFT else "ltr"
        element = _add(root, "record", url=record.url, lang=record.language, dir=direction)
        for field, entries in record.fields.items():
            holder = _add(element, "field", name=field, label=labels[field])
            for entry in entries:
                item = _add(holder, "entry")
                _add(item, "value", entry.value)
                _add(item, "page", unquote(entry.page), url=entry.page)
                _add(item, "sentence", entry.sentence or entry.value)
                _add(item, "marker", entry.marker)
        for visit in record.pages:
            _add(element, "visit", url=visit.url, kind=visit.kind, marker=visit.marker)
        _add_provenance(element, record)
    return root


def _add_provenance(parent: Element, record: Record) -> None:
    _add(parent, "made-with", json.dumps(record.made_with, ensure_ascii=False))


def _add(parent: Element, tag: str, text: str = "", /, **attributes: str) -> Element:
    element = SubElement(parent, tag, {name: xml_text(value) for name, value in attributes.items()})
    element.text = xml_text(text)
    return element


def _written(root: Element) -> str:
    indent(root)
    return tostring(root, encoding="unicode") + "\n"


@cache
def _labels() -> dict[str, dict[str, str]]:
    return tomllib.loads(files(__name__).joinpath("labels.toml").read_text(encoding="utf-8"))
