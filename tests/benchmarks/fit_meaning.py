"""Fit the weights of roles and regions to the set `labelled`, and cross-validate them by site. Needs NumPy.

Both are choices among candidates that each have cues: navigation or not, and one cut of a page among many. The fit
maximises the likelihood of a good choice under a softmax, with a ridge penalty. Bands are also fitted to the pages
without their CSS.

role, region   as the benchmark `blocks` defines them, for sites that the weights were not fitted to
fitted_*       the same for the weights that were fitted to all sites
bare_*         the same as `role` and `region`, without linked stylesheets and images
"""

import json
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import numpy as np

import layoutlite
import vips
from tests.benchmarks.blocks import REGIONS, ROLES, confusion, macro_f1
from tests.benchmarks.sets import Case, cases, command_line
from vips.analysis import weights as shipped
from vips.analysis.columns import side_columns
from vips.analysis.meaning import Meaning
from vips.analysis.regions import bands_of
from vips.analysis.roles import evident_role, navigation_cues

FOLDS = 5
STEPS, RATE, MOMENTUM = 400, 0.7, 0.9
ROLE_RIDGE, BAND_RIDGE = 0.001, 0.006
SHARED = 0.7
"""Header and footer each have a weight for a cue, and share another, which counts this much."""
BARE = 0.6
"""How much a page without its CSS counts."""
COST_OF_ATOM = 0.5
SURE = 9.0


class Choice(NamedTuple):
    candidates: list[dict[Any, float]]
    costs: list[float]
    """How much worse than the best each is, in log-odds."""
    importance: float


@dataclass
class Example:
    site: str
    truth: dict[str, Any]
    root: vips.Block
    is_bare: bool

    def __post_init__(self) -> None:
        self.leaves = {node.xpath: leaf for leaf in self.root.leaves() for node in leaf.nodes}
        self.tree = self.root.segment.method.page.root
        content = Meaning(self.tree).content
        self.roles = [] if self.is_bare else list(self._role_choices(content))
        self.bands = list(self._band_choices(content))

    def confusions(self, weights: shipped.Weights) -> dict[str, Counter[Any]]:
        meaning = Meaning(self.tree, weights)
        roles = {xpath: meaning.role(leaf.segment.members) for xpath, leaf in self.leaves.items()}
        regions = {xpath: meaning.region(leaf.segment.members) for xpath, leaf in self.leaves.items()}
        regions = {xpath: name if name in REGIONS.values() else "main" for xpath, name in regions.items()}
        return {"role": confusion(self.truth, roles, ROLES), "region": confusion(self.truth, regions, REGIONS)}

    def _role_choices(self, content):
        counts = confusion(self.truth, self.leaves, ROLES)
        for leaf in self.root.leaves():
            atoms = content.atoms_of(leaf.segment.members)
            lead = counts[leaf, "navigation"] - counts[leaf, "information"]
            if lead and evident_role(atoms) is None:
                yield Choice([navigation_cues(atoms), {}], [SURE * (lead < 0), SURE * (lead > 0)], _importance(lead))

    def _band_choices(self, content):
        labelled = dict(
            iter(confusion(self.truth, {atom.node.node.xpath: atom.node for atom in content.atoms}, REGIONS))
        )
        for edge, band in bands_of(content, dict(side_columns(content))).items():
            signs = [
                (-1 if labelled[atom.node] == edge else 1) if atom.node in labelled else 0
                for atom in band.ranking.atoms
            ]
            errors = list(accumulate(signs, initial=0))
            cuts, cues = zip(*band.candidates(), strict=True)
            fewest = min(errors[cut] for cut in cuts)
            yield Choice(
                [
                    {(edge, name): value for name, value in one.items()}
                    | {name: SHARED * value for name, value in one.items()}
                    for one in cues
                ],
                [COST_OF_ATOM * (errors[cut] - fewest) for cut in cuts],
                BARE if self.is_bare else 1.0,
            )


def _importance(lead: int) -> float:
    """Of a block with this many more atoms of navigation than of information, which is the rarer."""
    return abs(lead) ** 0.6 * (1.25 if lead < 0 else 1.0)


def examples_of(case: Case) -> list[Example]:
    site, truth = urlsplit(case.url).hostname or case.name, case.truth()
    styled, bare = layoutlite.render_file(case.path), layoutlite.render(case.path.read_bytes(), url=case.url)
    return [Example(site, truth, vips.segment(page), page is bare) for page in (styled, bare)]


def descend(choices: list[Choice], ridge: float) -> dict[Any, float]:
    candidates = [cues for choice in choices for cues in choice.candidates]
    names = list(dict.fromkeys(name for cues in candidates for name in cues))
    values = np.array([[cues.get(name, 0.0) for name in names] for cues in candidates], float)
    costs = np.concatenate([choice.costs for choice in choices])
    sizes = np.array([len(choice.candidates) for choice in choices])
    starts = np.cumsum(sizes) - sizes
    importance = np.array([choice.importance for choice in choices])
    shares = np.repeat(importance / importance.sum(), sizes)

    def softmax(sums):
        odds = np.exp(sums - np.repeat(np.maximum.reduceat(sums, starts), sizes))
        return odds / np.repeat(np.add.reduceat(odds, starts), sizes)

    weights, velocity = np.zeros(len(names)), np.zeros(len(names))
    for _ in range(STEPS):
        sums = values @ weights
        velocity = MOMENTUM * velocity + values.T @ (shares * (softmax(sums) - softmax(sums - costs))) + ridge * weights
        weights -= RATE * velocity
    return dict(zip(names, weights.tolist(), strict=True))


def fit(examples: list[Example]) -> shipped.Weights:
    bands = descend([choice for example in examples for choice in example.bands], BAND_RIDGE)
    names = [name for name in bands if isinstance(name, str)]
    weights = {
        "navigation": descend([choice for example in examples for choice in example.roles], ROLE_RIDGE),
        **{edge: {name: bands[edge, name] + SHARED * bands[name] for name in names} for edge in ("header", "footer")},
    }
    return {kind: {name: round(value, 2) + 0.0 for name, value in cues.items()} for kind, cues in weights.items()}


def figures(examples: list[Example], fitted: shipped.Weights) -> dict[str, float]:
    sites = sorted({example.site for example in examples})
    totals: dict[str, Counter[Any]] = {}

    def count(prefix: str, example: Example, weights: shipped.Weights) -> None:
        for name, counts in example.confusions(weights).items():
            totals.setdefault(prefix + name, Counter()).update(counts)

    for fold in range(FOLDS):
        held_out = set(sites[fold::FOLDS])
        weights = fit([example for example in examples if example.site not in held_out])
        for example in examples:
            if example.site in held_out:
                count("bare_" if example.is_bare else "", example, weights)
                if not example.is_bare:
                    count("fitted_", example, fitted)
    return {name: macro_f1(counts) for name, counts in totals.items()}


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--write", action="store_true", help="replace the weights that ship")
    arguments = parser.parse_args()
    examples = [example for case in cases(arguments.pages, ["labelled"]) for example in examples_of(case)]
    weights = fit(examples)
    if arguments.write:
        Path(shipped.__file__).with_suffix(".json").write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")
    print(json.dumps(figures(examples, weights)))


if __name__ == "__main__":
    main()
