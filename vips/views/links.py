"""Links, domain counts, graphs and walks, as text, CSV, GraphML and JSON."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Final
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from layoutlite import Page
from vips.analysis.choices import LINK_LIBRARIES
from vips.analysis.links.graph import Graph
from vips.analysis.links.page import Link
from vips.analysis.links.walk import Step, Walk
from vips.views.safe import csv_line, xml_text
from vips.views.versions import heading

LINK_COLUMNS: Final = ("page", "url", "text", "domain", "x", "y", "width", "height", "block", "role", "region")
GRAPHML: Final = "http://graphml.graphdrawing.org/xmlns"
GRAPHML_KEYS: Final = (
    ("made", "graph", "string"),
    ("label", "node", "string"),
    ("captured", "node", "boolean"),
    ("weight", "edge", "int"),
)
ENDS: Final = {"links": "enough links", "attempts": "no attempts left", "exhausted": "no captured page left"}


def link_line(link: Link) -> str:
    return f"{link.region or 'hidden':<7} {link.role or '':<11} {link.url}  {link.text}".rstrip()


def link_row(page: Page, link: Link) -> str:
    rect, block = link.rect or (None,) * 4, link.block.id if link.block else None
    return csv_line([page.url, link.url, link.text, link.domain, *rect, block, link.role, link.region])


def links_document(page: Page, links: list[Link], settings: Mapping[str, object]) -> dict[str, object]:
    return (
        heading("vips-links", LINK_LIBRARIES, settings) | page.summary() | {"links": [link.as_dict() for link in links]}
    )


def domain_lines(counts: Iterable[tuple[str, int]]) -> Iterator[str]:
    return (f"{count:>6}  {domain}" for domain, count in counts)


def domains_document(
    counts: Iterable[tuple[str, int]], settings: Mapping[str, object], rendering: object
) -> dict[str, object]:
    return heading("vips-domains", LINK_LIBRARIES, settings) | {"rendering": rendering, "domains": dict(counts)}


def graph_csv(graph: Graph) -> str:
    """A row for each edge, under the column names that Gephi and NetworkX expect."""
    return "source,target,weight\n" + "".join(f"{csv_line(edge)}\n" for edge in graph.edges)


def graphml(graph: Graph, settings: Mapping[str, object] | None = None) -> str:
    """Nodes are numbered, since a URL is no valid id; their `label` is the URL or domain."""
    root = Element("graphml", xmlns=GRAPHML)
    for name, owner, kind in GRAPHML_KEYS:
        SubElement(root, "key", {"id": name, "for": owner, "attr.name": name, "attr.type": kind})
    body = SubElement(root, "graph", id=graph.level, edgedefault="directed")
    made = heading("vips-graph", LINK_LIBRARIES, settings or {}) | {"rendering": graph.rendering}
    _add_data(body, made=json.dumps(made))
    ids = {name: f"n{number}" for number, name in enumerate(graph.nodes)}
    for name, is_captured in graph.nodes.items():
        _add_data(SubElement(body, "node", id=ids[name]), label=name, captured=str(is_captured).lower())
    for source, target, weight in graph.edges:
        _add_data(SubElement(body, "edge", source=ids[source], target=ids[target]), weight=str(weight))
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def walk_lines(walk: Walk) -> Iterator[str]:
    for number, step in enumerate(walk.steps, 1):
        outcome = f"failed: {step.error}" if step.error else f"+{step.new_links}"
        yield f"{number:>3}  {step.reason:<8}  {step.capture.url}  {outcome}"
    yield f"Links gathered: {len(walk.links)} ({ENDS[walk.end]})"
    yield from domain_lines(walk.domains)


def walk_document(walk: Walk, settings: Mapping[str, object], rendering: object) -> dict[str, object]:
    steps = [_step_as_dict(step) for step in walk.steps]
    found = {"end": walk.end, "steps": steps, "domains": dict(walk.domains), "links": walk.links}
    return heading("vips-walk", LINK_LIBRARIES, settings) | {"rendering": rendering} | found


def _step_as_dict(step: Step) -> dict[str, object]:
    capture, reason, new_links, error = step
    date = capture.date and capture.date.isoformat()
    return {"url": capture.url, "date": date, "reason": reason, "new_links": new_links, "error": error}


def _add_data(element: Element, **values: str) -> None:
    for key, value in values.items():
        SubElement(element, "data", key=key).text = xml_text(value)
