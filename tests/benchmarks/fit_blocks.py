"""Fit vips/segmentation/weights.json to the set `labelled`, with and without its CSS. Needs numpy.

The separators' weights are a ridge regression on how far apart people put the two sides. They give each page its
tree. The two sums behind the DoC are then logistic regressions on whether to keep a block whole, in which a block
counts by what the choice does to BCubed and by the chance that the blocks above it are divided.

The figures are those of the benchmark `blocks`, cross-validated: each site is scored with weights fitted without it.
"""

import json
import zlib
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

import layoutlite
from tests.benchmarks.blocks import COARSE_PDOC, agreement, enclosing, f1, labels
from tests.benchmarks.sets import cases, command_line
from vips.block import Block
from vips.segmentation import cues, fitted
from vips.segmentation.fitted import Fitted, Weights
from vips.segmentation.separators import find_seams
from vips.segmentation.settings import DEFAULT_PDOC, Settings
from vips.segmentation.structure import Segment

FINE, COARSE = 0, 1
BARE_SHARE = 0.5
"""What a page without its CSS counts for."""
SEPARATOR_RIDGE = 0.01
BLOCK_RIDGE = 0.012
ROUNDS = 4
DAMPING = (0.3, 0.5)
"""Fine and coarse: a block counts by this power of its gain, so that no few blocks decide the fit."""
LEANING = (0.0, -0.2)
"""Added to `base`. Keeping the page whole by mistake costs much more than dividing one of its main parts."""
GIVEN = {
    "alike": -4.0,
    "between cards": -6.0,
    "in running text": -6.0,
    "in prose": -5.0,
    "after heading": -5.0,
    "not abreast": -12.0,
    "before heading": 1.0,
    "rule": 5.0,
    "border": 2.0,
    "other background": 2.0,
    "width": 0.2,
}
"""Added to the fitted weights. The labels are whole elements, so they seldom show how a run of siblings groups."""


class Sample:
    """A rendered page, with the labelled content under each of its visual nodes."""

    def __init__(self, site, truth, page, is_bare):
        self.site, self.truth, self.page, self.is_bare = site, truth, page, is_bare
        self.importance = BARE_SHARE if is_bare else 1.0
        self.method = Fitted(page, Settings(), Weights({}, {}, {}))
        self.nodes = [self.method.page.root]
        for node in self.nodes:
            self.nodes += node.children
        self.content = {node: [Counter() for _ in range(4)] for node in self.nodes}
        """The atoms by fine label and by coarse label, and then their characters likewise."""
        by_xpath = {node.node.xpath: node for node in self.nodes}
        levels = {xpath: (xpath, level) for xpath, level, _ in labels(truth)}
        for xpath, _, characters in truth["content"]:
            if around := list(enclosing(xpath, levels)):
                top = next((label for label in around if label[1] == 1), around[-1])
                self._count(next(enclosing(xpath, by_xpath), None), (around[0], top), characters)
        self.gaps = list(self._gaps())

    def _count(self, node, groups, characters):
        while node is not None:
            for counts, group, amount in zip(
                self.content[node], groups * 2, (1, 1, characters, characters), strict=True
            ):
                counts[group] += amount
            node = node.parent

    def _gaps(self):
        """The cues between each two siblings, how far apart they are from 0 to 10, and how much that matters."""
        everything = self.content[self.nodes[0]][FINE].total()
        for node in self.nodes:
            for gap in [] if node.is_lines else find_seams(node.children):
                one, other = self.content[gap.before], self.content[gap.after]
                if pairs := one[FINE].total() * other[FINE].total():
                    together = sum(n * other[grain][key] for grain in (FINE, COARSE) for key, n in one[grain].items())
                    matters = self.importance * pairs**0.25 / everything**0.5 / len(node.children) ** 0.5
                    yield self.method.cues(gap), 10 - 5 * together / pairs, matters

    def worth(self, members):
        """What a leaf adds to the page's BCubed, fine and coarse: the mean of precision and recall, both ways."""
        worth = [0.0, 0.0]
        for kind, whole in enumerate(self.content[self.nodes[0]]):
            counts = Counter()
            for member in members:
                counts.update(self.content[member][kind])
            if size := counts.total():
                both = sum(n * n / size + n * n / whole[key] for key, n in counts.items() if n)
                worth[kind % 2] += both / whole.total() / 4
        return [value * self.importance for value in worth]


@dataclass
class Forest:
    """The segments of all pages, each after its parent."""

    parents: list = field(default_factory=list)
    depths: list = field(default_factory=list)
    cues: list = field(default_factory=list)
    """None for a segment whose DoC is not fitted."""
    worths: list = field(default_factory=list)

    def add(self, sample, segment, parent=-1, depth=0):
        index = len(self.parents)
        members = [decision.node for decision in segment.kept]
        is_open = not fitted.is_plain(members) and sample.worth(members)[FINE] > 0 and segment.children
        self.parents.append(parent)
        self.depths.append(depth)
        self.cues.append(cues.of_block(members, segment.heaviest, sample.method.page) if is_open else None)
        self.worths.append(sample.worth(members))
        for child in segment.children if is_open else ():
            if not child.members[0].is_overlay:
                self.add(sample, child, index, depth + 1)


def matrix(rows):
    names = sorted({name for row in rows for name in row})
    return names, np.array([[row.get(name, 0.0) for name in names] for row in rows])


def named(names, values):
    return {name: round(float(value), 3) for name, value in zip(names, values, strict=True)}


def fit_separators(samples):
    rows, targets, matters = zip(*[gap for sample in samples for gap in sample.gaps], strict=True)
    names, x = matrix(rows)
    weighted = x.T * (np.array(matters) / sum(matters))
    values = np.linalg.solve(weighted @ x + SEPARATOR_RIDGE * np.eye(len(names)), weighted @ np.array(targets))
    return named(names, values + [GIVEN.get(name, 0.0) for name in names])


def logistic(x, gains):
    """Newton's method. A positive gain is for keeping a block whole."""
    values, amounts = np.zeros(x.shape[1]), abs(gains) / abs(gains).sum()
    ridge = BLOCK_RIDGE * np.eye(len(values))
    for _ in range(6):
        chance = 1 / (1 + np.exp(-x @ values))
        slope = x.T @ (amounts * (chance - (gains > 0))) + ridge @ values
        values = values - np.linalg.solve((x.T * (amounts * chance * (1 - chance))) @ x + ridge, slope)
    return values


def fit_keeping(forest, grain):
    parents, depths = np.array(forest.parents), np.array(forest.depths)
    is_open = np.array([row is not None for row in forest.cues])
    names, x = matrix([row for row in forest.cues if row is not None])
    worths = np.array(forest.worths)[:, grain]
    levels = [np.flatnonzero(depths == depth) for depth in range(1, depths.max() + 1)]
    kept, gains = np.where(is_open, 0.3, 1.0), 0.0
    for _ in range(ROUNDS):
        divided, reached = np.zeros(len(worths)), np.ones(len(worths))
        for level in reversed(levels):
            np.add.at(divided, parents[level], kept[level] * worths[level] + (1 - kept[level]) * divided[level])
        for level in levels:
            reached[level] = reached[parents[level]] * (1 - kept[parents[level]])
        gains = gains / 2 + (reached * (worths - divided))[is_open]
        values = logistic(x, np.sign(gains) * abs(gains) ** DAMPING[grain])
        kept[is_open] = 1 / (1 + np.exp(-2 * x @ values))
    values[names.index("base")] += LEANING[grain]
    return named(names, values)


def grow(samples, separator):
    forest = Forest()
    for sample in samples:
        sample.method.weights = separator
        forest.add(sample, Segment.of_page(sample.method))
    return forest


def fit(samples):
    separator = fit_separators(samples)
    forest = grow(samples, separator)
    return Weights(separator, fit_keeping(forest, COARSE), fit_keeping(forest, FINE))


def score(sample, weights):
    root, scores = Segment.of_page(Fitted(sample.page, Settings(), weights)), {}
    for grain, pdoc in (("fine", DEFAULT_PDOC), ("coarse", COARSE_PDOC)):
        leaves = Block.root_of(root, pdoc).leaves()
        scores |= agreement(sample.truth, {node.xpath: leaf.id for leaf in leaves for node in leaf.nodes}, grain)
    return scores


def cross_validate(samples, folds):
    rows = {False: [], True: []}
    for fold in range(folds):
        held_out = [sample for sample in samples if zlib.crc32(sample.site.encode()) % folds == fold]
        weights = fit([sample for sample in samples if sample not in held_out])
        for sample in held_out:
            rows[sample.is_bare].append(score(sample, weights))
    return {
        "bare" if is_bare else "styled": {name: f1([row[name] for row in scores]) for name in scores[0]}
        for is_bare, scores in rows.items()
    }


def save(weights):
    Path(fitted.__file__).with_name("weights.json").write_text(json.dumps(weights._asdict(), indent=2) + "\n")


def main():
    parser = command_line(__doc__)
    parser.add_argument("--folds", type=int, default=5, help="0 skips the cross-validation")
    parser.add_argument("--write", action="store_true", help="replace weights.json with a fit to all sites")
    arguments = parser.parse_args()
    samples = []
    for case in cases(arguments.pages, ["labelled"]):
        site, truth = case.name.split("/")[1], case.truth()
        samples.append(Sample(site, truth, layoutlite.render_file(case.path).revealed(), False))
        samples.append(Sample(site, truth, layoutlite.render(case.path.read_bytes(), url=case.url).revealed(), True))
    if arguments.write:
        save(fit(samples))
    if arguments.folds:
        print(json.dumps(cross_validate(samples, arguments.folds)))


if __name__ == "__main__":
    main()
