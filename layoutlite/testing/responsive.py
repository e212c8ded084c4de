"""Assertions about one page at several viewports."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice
from textwrap import indent
from typing import Final, Self

from layoutlite.page import DEFAULT_VIEWPORT, Fonts, Page, render, render_file
from layoutlite.sources import Resources
from layoutlite.testing import rules
from layoutlite.testing.recursion import hypothesis_recursion_limit

Viewport = int | tuple[int, int]
"""A width and a height, or a width alone."""

VIEWPORTS: Final = ((320, 568), (768, 1024), DEFAULT_VIEWPORT, (1920, 1080))
TOLERANCE: Final = 0.5
KEPT_RENDERINGS: Final = 16
MOST_BREACHES_SHOWN: Final = 5


class ResponsivePage:
    """A page under test. It is rendered strictly: a missing stylesheet raises `MissingResourceError`.

    An assertion fails if one of its selectors matches nothing that is shown at any of the viewports.
    Tolerances are in pixels.
    """

    def __init__(self, render_at: Callable[[tuple[int, int]], Page], viewports: Iterable[Viewport] = VIEWPORTS) -> None:
        self._render_at = render_at
        self.viewports = [(size, DEFAULT_VIEWPORT[1]) if isinstance(size, int) else size for size in viewports]
        if not self.viewports:
            raise ValueError("at least one viewport is needed")

    @classmethod
    def from_html(
        cls,
        html: str | bytes,
        *,
        viewports: Iterable[Viewport] = VIEWPORTS,
        url: str | None = None,
        resources: Resources = None,
        fonts: Fonts = (),
    ) -> Self:
        """The other arguments are those of `layoutlite.render`."""
        font_files = list(fonts)

        @lru_cache(KEPT_RENDERINGS)
        def render_at(viewport: tuple[int, int]) -> Page:
            return render(html, url, resources, viewport, fonts=font_files, strict=True)

        return cls(render_at, viewports)

    @classmethod
    def from_file(
        cls,
        path: str | os.PathLike[str],
        *,
        viewports: Iterable[Viewport] = VIEWPORTS,
        root: str | os.PathLike[str] | None = None,
        resources: Resources = None,
        fonts: Fonts = (),
    ) -> Self:
        """The other arguments are those of `layoutlite.render_file`."""
        font_files = list(fonts)

        @lru_cache(KEPT_RENDERINGS)
        def render_at(viewport: tuple[int, int]) -> Page:
            return render_file(path, root=root, resources=resources, viewport=viewport, fonts=font_files, strict=True)

        return cls(render_at, viewports)

    def at(self, *viewports: Viewport) -> Self:
        """The same page at other viewports."""
        return type(self)(self._render_at, viewports)

    def pages(self) -> Iterator[Page]:
        """Its rendering at each viewport, for assertions of your own."""
        for viewport in self.viewports:
            with hypothesis_recursion_limit():
                page = self._render_at(viewport)
            yield page

    def assert_no_overlap(self, selector: str, *, tolerance: float = TOLERANCE) -> None:
        """No two of the matching elements cover each other, unless one is inside the other in the document."""
        __tracebackhide__ = True
        self._check(f"no overlap of {selector!r}", [selector], lambda _, boxes: rules.overlaps(boxes[0], tolerance))

    def assert_contained_in(self, selector: str, container: str, *, tolerance: float = TOLERANCE) -> None:
        """Each match lies in the border box of its nearest ancestor that matches `container`, or else of any match."""
        __tracebackhide__ = True
        self._check(
            f"{selector!r} contained in {container!r}",
            [selector, container],
            lambda _, boxes: rules.escapes(boxes[0], boxes[1], tolerance),
        )

    def assert_aligned_with(self, selector: str, reference: str, edge: str, *, tolerance: float = TOLERANCE) -> None:
        """Each match shares an edge with the match of `reference` that is closest to it in the document's tree.

        :param edge: "left", "right", "top", "bottom", "center-x" or "center-y".
        """
        __tracebackhide__ = True
        if edge not in rules.EDGES:
            raise ValueError(f"edge must be one of {', '.join(rules.EDGES)}, not {edge!r}")
        self._check(
            f"{selector!r} aligned with {reference!r}",
            [selector, reference],
            lambda _, boxes: rules.misalignments(boxes[0], boxes[1], edge, tolerance),
        )

    def assert_no_horizontal_overflow(self, *, ignore: str | None = None, tolerance: float = TOLERANCE) -> None:
        """Nothing makes the page wider than the viewport, even if `html` or `body` hides the overflow.

        :param ignore: a selector for elements that may, with all that is in them.
        """
        __tracebackhide__ = True

        def overflows(page: Page, _: Sequence[rules.Boxes]) -> Iterator[str]:
            if ignore is None:
                return rules.horizontal_overflows(page, [], tolerance)
            if not (ignored := page.select(ignore)):
                raise AssertionError(f"{ignore!r} matches nothing")
            return rules.horizontal_overflows(page, ignored, tolerance)

        self._check("no horizontal overflow", [], overflows)

    def _check(
        self, claim: str, selectors: Sequence[str], rule: Callable[[Page, Sequence[rules.Boxes]], Iterator[str]]
    ) -> None:
        __tracebackhide__ = True
        never_shown = list(selectors)
        breaches: dict[tuple[int, int], list[str]] = {}
        for viewport, page in zip(self.viewports, self.pages(), strict=True):
            boxes = {}
            for selector in selectors:
                if not (nodes := page.select(selector)):
                    raise AssertionError(f"{selector!r} matches nothing")
                boxes[selector] = rules.shown(nodes)
            never_shown = [selector for selector in never_shown if not boxes[selector]]
            found = rule(page, [boxes[selector] for selector in selectors])
            breaches[viewport] = list(islice(found, MOST_BREACHES_SHOWN + 1))
        if never_shown:
            raise AssertionError(f"{never_shown[0]!r} matches nothing that is shown at {_span(self.viewports)}")
        if any(breaches.values()):
            raise AssertionError(f"expected {claim}\n{_report(breaches)}")


def _report(breaches: dict[tuple[int, int], list[str]]) -> str:
    """Each run of failing viewports, with the breaches at the first of them."""
    lines = []
    for fails, group in groupby(breaches, key=lambda viewport: bool(breaches[viewport])):
        if fails:
            run = list(group)
            found = breaches[run[0]]
            lines.append(f"fails at {_span(run)}" + ("; at the first:" if len(run) > 1 else ":"))
            lines += [indent(breach, "  ") for breach in found[:MOST_BREACHES_SHOWN]]
            lines += ["  and more"] * (len(found) > MOST_BREACHES_SHOWN)
    return "\n".join(lines)


def _span(viewports: Sequence[tuple[int, int]]) -> str:
    first, last = ("{}x{}".format(*viewport) for viewport in (viewports[0], viewports[-1]))
    return first if len(viewports) == 1 else f"the {len(viewports)} viewports from {first} to {last}"
