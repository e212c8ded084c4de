"""Where a page's header ends and its footer starts.

Each is the band between an edge of the page and one horizontal cut, and every cut that could be it gets a weighted sum
of cues. The footer is found as the header is, on the page turned upside down.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate
from math import exp
from typing import Final, Literal

from vips.analysis.atoms import Atom
from vips.analysis.landmarks import landmark_of
from vips.analysis.ranking import Ranking, Run
from vips.analysis.weights import saturate
from vips.segmentation.method import weigh
from vips.segmentation.separators import Cues
from vips.segmentation.traits import FOOTER, HEADER, HEADING, LOGO, MAIN, MENU, PAINTED

Edge = Literal["header", "footer"]

TRAITS: Final = {"header": HEADER, "footer": FOOTER}
LANDMARKS: Final = {"header": "banner", "footer": "contentinfo"}
COPYRIGHT: Final = re.compile(r"©|\(c\)|copyright|rights reserved", re.IGNORECASE)
LONG_TEXT: Final = 30
LONG_TEXT_EMS: Final = 14.0
"""In scripts that need fewer characters, the width tells a headline from a menu's entry."""
PROSE: Final = 60
"""A text outside links is prose from this many characters on, and counts with `LONGEST_PROSE` at most."""
LONGEST_PROSE: Final = 400
MOST_PROSE: Final = 1500
MOST_LONG_TEXTS: Final = 40
"""With `MOST_PROSE`, the content beyond which no cut is tried, unless it is named as part of the band."""
PICTURE_HEIGHT: Final = 60.0
HERO_DEPTH: Final = 250.0
HERO_FONT_SIZE: Final = 30.0
HERO_HEIGHT: Final = 350.0
"""Text as large, or a picture as tall, that reaches this deep into the page is content."""
TOUCHING: Final = 2.0
NEAR_EDGE: Final = 300.0
"""A landmark that starts within this many px of the edge is the page's own."""


class Band:
    def __init__(self, ranking: Ranking, edge: Edge) -> None:
        self.ranking = ranking
        self._trait = TRAITS[edge]
        self._landmark = LANDMARKS[edge]
        self._count = len(ranking.atoms)

    def atoms(self, weights: Cues) -> list[Atom]:
        """The sums are log-odds. Their median cut, not the likeliest, is expected to misplace the fewest atoms."""
        candidates = self.candidates()
        sums = [weigh(cues, weights) for _, cues in candidates]
        highest = max(sums)
        odds = list(accumulate([exp(value - highest) for value in sums]))
        cut, _ = candidates[bisect_left(odds, odds[-1] / 2)]
        return self.ranking.atoms[:cut]

    def candidates(self) -> list[tuple[int, Cues]]:
        """The cuts that leave the page's own landmark in the band, and `main` outside it."""
        marked = [(landmark_of(run.node), run) for run in self.ranking.runs if run.traits & (self._trait | MAIN)]
        own = [run for name, run in marked if name == self._landmark and self._lies_along_edge(run)]
        first = min(own, key=lambda run: run.start).end if own else 0
        mains = [run.start for name, run in marked if name == "main" and run.start >= first and not self._wraps(run)]
        last = min(mains, default=self._count - 1)
        return [candidate for candidate in self._cuts(last) if candidate[0] >= first] or [(first, {})]

    def _lies_along_edge(self, run: Run) -> bool:
        """Near it, and not as a column beside the rest."""
        strangers = run.end - run.start - run.node.atoms
        return self.ranking.depth(run.start) <= NEAR_EDGE and run.end < self._count and 4 * strangers <= run.node.atoms

    def _wraps(self, main: Run) -> bool:
        """Some sites put their header or footer inside `main`."""
        opens_with_band = self.ranking.atoms[0].traits & (self._trait | MENU)
        return main.start == 0 and (main.end == self._count or bool(opens_with_band))

    def _cuts(self, last: int) -> Iterator[tuple[int, Cues]]:
        yield 0, {"no band": 1.0}
        ranking = self.ranking
        held = Held(ranking, self._trait)
        crossed: list[Run] = []
        for cut in range(1, last + 1):
            held.add(ranking.atoms[cut - 1])
            if held.is_content or self._is_past_hero(cut):
                break
            crossed += ranking.starting.get(cut - 1, ())
            is_clear = ranking.gap(cut) >= -TOUCHING
            if held.has_sign and (is_clear or 2 * _largest(ranking.ending.get(cut, [])) >= cut):
                crossed = [run for run in crossed if run.end > cut]
                yield cut, held.cues(cut) | self._place_cues(cut) | self._element_cues(cut, crossed)

    def _is_past_hero(self, cut: int) -> bool:
        atom = self.ranking.atoms[cut - 1]
        node, traits = atom.node, atom.traits
        is_large = node.font_size >= HERO_FONT_SIZE if node.is_text else node.height >= HERO_HEIGHT
        return is_large and not traits & self._trait and self.ranking.depth(cut) > HERO_DEPTH

    def _place_cues(self, cut: int) -> Cues:
        ranking = self.ranking
        depth, gap = ranking.depth(cut), ranking.gap(cut)
        share = depth / ranking.depth(self._count)
        return {
            "depth": saturate(depth, 200),
            "depth beyond 250 px": saturate(depth - 250, 500),
            "share of the height": share,
            "share of the height beyond a third": max(2 * share - 2 / 3, 0),
            "share of the atoms": cut / self._count,
            "share of the atoms beyond a half": max(2 * cut / self._count - 1, 0),
            "gap": saturate(gap, 25),
            "overlap": gap < -TOUCHING,
        }

    def _element_cues(self, cut: int, crossed: list[Run]) -> Cues:
        ranking, count, trait = self.ranking, self._count, self._trait
        before, after = ranking.atoms[cut - 1], ranking.atoms[cut]
        ending, starting = ranking.ending.get(cut, []), ranking.starting.get(cut, [])
        inner = [run for run in crossed if run.start > 0 and run.end < count]
        is_through_named = bool(_largest(crossed, trait))
        return {
            "one element before": _largest(ending) / cut,
            "painted element before": _largest(ending, PAINTED) / cut,
            "named element before": 0 if is_through_named else _largest(ending, trait) / cut,
            "named atom before": bool(before.traits & trait),
            "menu before": bool(before.traits & MENU),
            "large element after": _largest(starting) / (count - cut),
            "tall element after": saturate(max([run.node.height for run in starting], default=0), 300),
            "painted element after": saturate(_largest(starting, PAINTED), 10),
            "named atom after": bool(after.traits & trait),
            "menu after": bool(_largest(starting, MENU)),
            "content after": _largest(starting, MAIN) / count,
            "through a named element": is_through_named,
            "through content": bool(_largest(inner, MAIN)),
            "through a small element": 1 - min([run.node.atoms for run in crossed], default=count) / count,
            "through inner elements": saturate(len(inner), 1),
        }


class Held:
    """What lies before a cut, counted as the cut moves on."""

    def __init__(self, ranking: Ranking, trait: int) -> None:
        self._ranking = ranking
        self._trait = trait
        self._prose = self._long_texts = self._links = self._headings = self._pictures = 0
        self._named = self._named_content = self._set_off = 0
        self._has_copyright = self._has_control = self._has_logo = self._has_picture = False

    @property
    def is_content(self) -> bool:
        return self._prose > MOST_PROSE or self._long_texts > MOST_LONG_TEXTS

    @property
    def has_sign(self) -> bool:
        """Running text that nothing sets apart is no band, wherever it stands."""
        is_links = self._links and not self._prose
        return bool(is_links or self._named or self._set_off or self._has_copyright or self._has_picture)

    def add(self, atom: Atom) -> None:
        node, traits, atoms = atom.node, atom.traits, self._ranking.atoms
        self._links += atom.link is not None
        self._set_off += node.background != atoms[len(atoms) // 2].node.background
        self._has_control |= atom.control is not None
        self._has_logo |= bool(traits & LOGO)
        if node.is_text:
            self._headings += bool(traits & HEADING)
            self._has_copyright = self._has_copyright or bool(COPYRIGHT.search(node.node.text))
        else:
            self._has_picture = True
            self._pictures += node.height >= PICTURE_HEIGHT
        if traits & self._trait:
            self._named += 1
        else:
            self._named_content += bool(traits & MAIN)
            self._long_texts += node.characters >= LONG_TEXT or (
                node.is_text and node.width >= LONG_TEXT_EMS * node.font_size
            )
            if atom.link is None and node.characters >= PROSE:
                self._prose += min(node.characters, LONGEST_PROSE)

    def cues(self, count: int) -> Cues:
        return {
            "prose": saturate(self._prose, 200),
            "long texts": saturate(self._long_texts, 6),
            "headings": saturate(self._headings, 3),
            "pictures": saturate(self._pictures, 3),
            "copyright": self._has_copyright,
            "control": self._has_control,
            "logo": self._has_logo,
            "share in links": self._links / count,
            "share named": self._named / count,
            "share named as content": self._named_content / count,
            "share on another background": self._set_off / count,
        }


def _largest(runs: list[Run], trait: int = 0) -> int:
    """The atoms of the largest of them, or of those with a trait."""
    largest = 0
    for run in runs:
        if run.node.atoms > largest and (not trait or run.traits & trait):
            largest = run.node.atoms
    return largest
