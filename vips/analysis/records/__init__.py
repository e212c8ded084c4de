"""A site's archival record, by contextual exploration: markers say which field a sentence fills."""

import os
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import Unpack, get_args

from layoutlite import Capture, InputError, LayoutliteError, LimitError, Options, Page, open_archive
from vips.analysis.records.fields import fill
from vips.analysis.records.lines import PageText
from vips.analysis.records.model import Entry, Record, RecordSettings, Scope, Visit
from vips.analysis.records.patterns import Markers, shipped_markers
from vips.analysis.records.sites import find_sites
from vips.analysis.records.tour import Stop, Tour
from vips.block import Block


def site_records(
    source: str | os.PathLike[str] | Iterable[Capture],
    *,
    base_url: str | None = None,
    date: datetime | None = None,
    markers: Markers | None = None,
    settings: RecordSettings | None = None,
    on_error: Callable[[Capture, LayoutliteError], None] | None = None,
    **options: Unpack[Options],
) -> Iterator[Record]:
    """One record for each site of a page, a folder or an archive. Only the pages that a record needs are rendered.

    :param base_url: where a saved page, or the top of a folder, was. Raises InputError if the source has several sites.
    :param date: when a page was captured, if its file does not say.
    :param on_error: gets each page that is unreadable or past a limit, which is then left out. Without it they raise.
    """
    settings, markers = settings or RecordSettings(), markers or shipped_markers()
    if settings.scope not in get_args(Scope):
        raise ValueError(f"scope must be one of {', '.join(get_args(Scope))}, not {settings.scope!r}")

    def render(capture: Capture) -> Page | None:
        try:
            return capture.render(**options)
        except (InputError, LimitError) as error:
            if on_error is None:
                raise
            on_error(capture, error)
            return None

    captures = open_archive(source) if isinstance(source, (str, os.PathLike)) else source
    for site in find_sites(captures, settings.scope, base_url):
        tour = Tour(site, render, markers, settings)
        if stops := tour.stops():
            captured = tour.home.capture.date
            yield fill(stops, _dated(captured or date, tour.home.url, is_given=not captured), markers, settings)


def page_record(
    page: Page,
    root: Block | None = None,
    *,
    date: datetime | None = None,
    markers: Markers | None = None,
    settings: RecordSettings | None = None,
) -> Record:
    """The record that one rendered page gives, taken as a home page. `root` is its blocks, if they are at hand."""
    visit = Visit(page.url or "", "home")
    stops = [Stop(visit, PageText(page, root))]
    return fill(
        stops, _dated(date, visit.url, is_given=True), markers or shipped_markers(), settings or RecordSettings()
    )


def _dated(date: datetime | None, url: str, is_given: bool) -> Entry | None:
    return None if date is None else Entry(date.isoformat(), url, "", "<given>" if is_given else "<capture>")
