"""A walk through an archive, from each page to the domain that it links to most."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from random import Random
from typing import Literal, NamedTuple, Unpack

from layoutlite import Capture, InputError, LimitError, Options
from layoutlite.archives import canonical_url
from vips.analysis.choices import MAX_ATTEMPTS, MAX_LINKS
from vips.analysis.links.domains import registrable_domain
from vips.analysis.links.page import Link, count_domains, links, ranked
from vips.analysis.places import Choice

Reason = Literal["start", "domain", "gathered"]


class Step(NamedTuple):
    capture: Capture
    reason: Reason
    """`domain` if it is of the new domain that the page before links to most; `gathered` if it was drawn from all."""
    new_links: int
    error: str | None = None
    """Why the page could not be rendered."""


@dataclass
class Walk:
    steps: list[Step] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    """The URLs gathered, each once, in the order in which they were met."""
    end: Literal["links", "attempts", "exhausted"] = "exhausted"

    @property
    def domains(self) -> list[tuple[str, int]]:
        """Each with the number of its URLs that were gathered, the most first."""
        return ranked(Counter(filter(None, map(registrable_domain, self.links))))


def walk(
    captures: Iterable[Capture],
    start: str | None = None,
    *,
    seed: int = 0,
    max_links: int = MAX_LINKS,
    max_attempts: int = MAX_ATTEMPTS,
    roles: str | Collection[str] = (),
    regions: str | Collection[str] = (),
    **options: Unpack[Options],
) -> Walk:
    """Gather links from page to page. Only the pages visited are rendered, each in its latest capture.

    :param start: the URL of the first page; by default, the first capture's. Raises InputError if it is not captured.
    :param max_attempts: how many pages to open at most. A link to what was not captured costs none.
    """
    if max_links < 1 or max_attempts < 1:
        raise ValueError("max_links and max_attempts must be at least 1")
    choice, frontier, result = Choice(roles, regions), _Frontier(captures, seed), Walk()
    following: tuple[Capture, Reason] | None = frontier.start(start), "start"
    while following is not None:
        capture, reason = following
        try:
            found, error = links(capture.render(**options), roles=choice.roles, regions=choice.regions), None
        except (InputError, LimitError) as failure:
            found, error = [], str(failure)
        new = frontier.gather(found)[: max_links - len(result.links)]
        result.links += new
        result.steps.append(Step(capture, reason, len(new), error))
        if len(result.links) == max_links or len(result.steps) == max_attempts:
            result.end = "links" if len(result.links) == max_links else "attempts"
            break
        following = frontier.after(found)
    return result


class _Frontier:
    """What the walk has met, and where it can still go. Pages go by their canonical URLs."""

    def __init__(self, captures: Iterable[Capture], seed: int) -> None:
        self._random = Random(seed)
        self._unvisited: dict[str, Capture] = {}
        for capture in captures:
            key = canonical_url(capture.url)
            self._unvisited[key] = max(self._unvisited.get(key, capture), capture, key=_time)
        self._gathered: set[str] = set()
        self._waiting: list[str] = []
        self._visited_domains: set[str | None] = set()

    def start(self, url: str | None) -> Capture:
        first = next(iter(self._unvisited.values()), None)
        if first is None:
            raise InputError("no page found")
        key = canonical_url(first.url if url is None else url if "://" in url else f"http://{url}")
        if key not in self._unvisited:
            raise InputError(f"{url}: no page was captured at this URL; the first is at {first.url}")
        return self._visit(key)

    def gather(self, found: list[Link]) -> list[str]:
        """The URLs that are new."""
        new = []
        for link in found:
            key = canonical_url(link.url)
            if key not in self._gathered:
                self._gathered.add(key)
                new.append(link.url)
                if key in self._unvisited:
                    self._waiting.append(key)
        return new

    def after(self, found: list[Link]) -> tuple[Capture, Reason] | None:
        """Where to go from a page with these links."""
        pages: dict[str | None, dict[str, None]] = {}
        for link in found:
            if link.domain not in self._visited_domains and (key := canonical_url(link.url)) in self._unvisited:
                pages.setdefault(link.domain, {})[key] = None
        for domain, _ in count_domains(found):
            if domain in pages:
                return self._visit(self._draw(list(pages[domain]))), "domain"
        while self._waiting:
            if (key := self._draw(self._waiting)) in self._unvisited:
                return self._visit(key), "gathered"
        return None

    def _visit(self, key: str) -> Capture:
        capture = self._unvisited.pop(key)
        self._visited_domains.add(registrable_domain(capture.url))
        return capture

    def _draw(self, keys: list[str]) -> str:
        """Take one out. Of the generator's methods, only `random` is promised to be the same in every Python."""
        index = int(self._random.random() * len(keys))
        keys[index], keys[-1] = keys[-1], keys[index]
        return keys.pop()


def _time(capture: Capture) -> float:
    return capture.date.timestamp() if capture.date else 0.0
