"""Choosing and rendering the few pages of a site that its record needs."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Final, NamedTuple, cast

from ada_url import join_url

from layoutlite import Capture, Page
from vips.analysis.links.urls import link_target
from vips.analysis.records.lines import PageText
from vips.analysis.records.matching import Sentence, Speaker
from vips.analysis.records.model import SOUGHT_PAGES, PageKind, RecordSettings, Visit
from vips.analysis.records.names import names_of
from vips.analysis.records.patterns import Markers
from vips.analysis.records.sites import Member, Site, is_web, page_key, site_of

TOP: Final = re.compile(r"(?:[a-z]{2}(?:[-_][a-z]{2})?/)?[^/?]{0,7}")
"""The path of a home page: none, or a short one such as `ar` or `en-gb/home`."""
REFRESH: Final = re.compile(r"url\s*=\s*['\"]?([^'\"]+)", re.IGNORECASE)
LONGEST_LABEL: Final = 6
FEWEST_HOME_LINES: Final = 10
"""A page with fewer that refreshes, or links to `Home`, only stands before the home page."""

Renderer = Callable[[Capture], Page | None]


class Stop(NamedTuple):
    visit: Visit
    text: PageText


class Tour:
    def __init__(self, site: Site, render: Renderer, markers: Markers, settings: RecordSettings) -> None:
        self._site = site
        self._render = render
        self._settings = settings
        self._speaker = Speaker(markers, settings.longest_gap)
        self.home = site.nearest_first(None)[0]
        self._members = site.nearest_first(self.home.capture.date)
        self._by_url = {
            page_key(url): member for member in self._members for url in (member.url, member.capture.entry.url)
        }
        self._by_path = {member.path: member for member in reversed(self._members)}

    def stops(self) -> list[Stop]:
        """The home page, then the about, contact and team pages. Empty if no page near the top can be rendered."""
        first = self._open_home()
        if first is None:
            return []
        names, _ = names_of([first.text], [], self.home.url, self._speaker.markers)
        self._speaker = Speaker(self._speaker.markers, self._settings.longest_gap, names)
        stops = [first]
        for member, visit in self._choose(first.text)[: self._settings.most_pages - 1]:
            if (page := self._render(member.capture)) is not None:
                stops.append(Stop(visit, PageText(page)))
        return stops

    def _open_home(self) -> Stop | None:
        for member in self._members[: self._settings.most_pages]:
            if (page := self._render(member.capture)) is not None:
                self.home, text = member, PageText(page)
                is_top = self._site.is_folder or self._site.scope == "path" or TOP.fullmatch(member.path)
                behind = self._behind(text)
                if behind is not None and (page := self._render(behind.capture)) is not None:
                    self.home, text = behind, PageText(page)
                return Stop(self._by_its_path(self.home) or Visit(self.home.url, "home" if is_top else "other"), text)
        return None

    def _behind(self, text: PageText) -> Member | None:
        if len(text.lines) >= FEWEST_HOME_LINES:
            return None
        targets: list[Member | None] = []
        if refresh := REFRESH.search(text.meta("refresh")):
            with suppress(ValueError):
                url = join_url(self.home.capture.entry.url, refresh[1])
                # First by the exact URL, which tells `/` from `/index.php`.
                exact = [member for member in self._site.members if member.capture.entry.url == url]
                targets += [*exact, self._member_at(url)]
        targets += [member for member, visit in self._linked(text) if visit.kind == "home"]
        return next((member for member in targets if member is not None and member != self.home), None)

    def _choose(self, home: PageText) -> list[tuple[Member, Visit]]:
        """The first page of each kind, then the second, and so on. A path alone counts if no link leads to its kind."""
        chosen: dict[PageKind, dict[Member, Visit]] = {kind: {} for kind in SOUGHT_PAGES}
        taken = {self.home}
        for member, visit in self._linked(home):
            if visit.kind in chosen and member not in taken:
                chosen[visit.kind][member] = visit
                taken.add(member)
        for member in self._members:
            if member not in taken and (found := self._by_its_path(member)) and not chosen[found.kind]:
                chosen[found.kind][member] = found
        turns = [(turn, page) for pages in chosen.values() for turn, page in enumerate(pages.items())]
        return [page for _, page in sorted(turns, key=lambda each: each[0])]

    def _linked(self, text: PageText) -> Iterator[tuple[Member, Visit]]:
        for link, label in text.links():
            member = self._member_at(link_target(link, text.page))
            if member is not None and (visit := self._visit(member, label) or self._by_its_path(member)):
                yield member, visit._replace(label=label)

    def _by_its_path(self, member: Member) -> Visit | None:
        """By the last part of its path, or by a value in its query."""
        path, _, query = member.path.partition("?")
        parts = [path.rpartition("/")[2], *(field.rpartition("=")[2] for field in query.split("&") if field)]
        visits = (self._visit(member, re.sub(r"[\W_\d]+", " ", part)) for part in parts)
        return next((visit for visit in visits if visit and visit.kind != "home"), None)

    def _visit(self, member: Member, label: str) -> Visit | None:
        if len(label.split()) > LONGEST_LABEL:
            return None
        marker = next(Sentence(label, self._speaker).find(self._speaker.markers.pages), None)
        return marker and Visit(member.url, cast(PageKind, marker.target), marker.text)

    def _member_at(self, url: str | None) -> Member | None:
        """A mirror's links may be relative to its files or to its old address, which may be unknown."""
        if url is None:
            return None
        if (member := self._by_url.get(page_key(url))) is not None:
            return member
        site = self._site
        if is_web(url) and not site.is_folder and site_of(url, site.scope) != site.name:
            return None
        return self._by_path.get(page_key(url)[1])
