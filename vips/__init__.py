"""Visual page segmentation and analysis on top of layoutlite."""

from typing import TYPE_CHECKING

from layoutlite.lazy import lazy_exports

if TYPE_CHECKING:
    from vips.analysis.content import Content, all_content, main_content, main_text
    from vips.analysis.features import Features, RoleThresholds
    from vips.analysis.links.graph import Edge, Graph, link_graph
    from vips.analysis.links.page import Link, count_domains, links
    from vips.analysis.links.walk import Walk, walk
    from vips.analysis.records import page_record, site_records
    from vips.analysis.records.model import Record, RecordSettings
    from vips.analysis.records.patterns import Markers
    from vips.analysis.terms.page import Terms, terms
    from vips.analysis.terms.weights import Coefficients, inverse_frequencies, term_vectors
    from vips.batch.run import read_batch, segment_archives
    from vips.block import Block, segment
    from vips.evaluation.comparison import Evaluation, evaluate
    from vips.evaluation.files import WebisFile, parse_webis, read_webis
    from vips.segmentation.separators import Separator
    from vips.segmentation.settings import Settings
    from vips.views.inspector import inspect
    from vips.views.links import graph_csv, graphml
    from vips.views.markdown import markdown
    from vips.views.pictures import picture, save_crops
    from vips.views.records import records_dublin_core, records_html, records_json, records_sheet, records_xml
    from vips.views.reflow import reflow
    from vips.views.webis import as_webis
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "analysis.content": "Content all_content main_content main_text",
            "analysis.features": "Features RoleThresholds",
            "analysis.links.graph": "Edge Graph link_graph",
            "analysis.links.page": "Link count_domains links",
            "analysis.links.walk": "Walk walk",
            "analysis.records": "page_record site_records",
            "analysis.records.model": "Record RecordSettings",
            "analysis.records.patterns": "Markers",
            "analysis.terms.page": "Terms terms",
            "analysis.terms.weights": "Coefficients inverse_frequencies term_vectors",
            "batch.run": "read_batch segment_archives",
            "block": "Block segment",
            "evaluation.comparison": "Evaluation evaluate",
            "evaluation.files": "WebisFile parse_webis read_webis",
            "segmentation.separators": "Separator",
            "segmentation.settings": "Settings",
            "views.inspector": "inspect",
            "views.links": "graph_csv graphml",
            "views.markdown": "markdown",
            "views.pictures": "picture save_crops",
            "views.records": "records_dublin_core records_html records_json records_sheet records_xml",
            "views.reflow": "reflow",
            "views.webis": "as_webis",
        },
    )

__all__ = [
    "Block",
    "Coefficients",
    "Content",
    "Edge",
    "Evaluation",
    "Features",
    "Graph",
    "Link",
    "Markers",
    "Record",
    "RecordSettings",
    "RoleThresholds",
    "Separator",
    "Settings",
    "Terms",
    "Walk",
    "WebisFile",
    "all_content",
    "as_webis",
    "count_domains",
    "evaluate",
    "graph_csv",
    "graphml",
    "inspect",
    "inverse_frequencies",
    "link_graph",
    "links",
    "main_content",
    "main_text",
    "markdown",
    "page_record",
    "parse_webis",
    "picture",
    "read_batch",
    "read_webis",
    "records_dublin_core",
    "records_html",
    "records_json",
    "records_sheet",
    "records_xml",
    "reflow",
    "save_crops",
    "segment",
    "segment_archives",
    "site_records",
    "term_vectors",
    "terms",
    "walk",
]
