"""Extended BCubed: the agreement of two groupings of weighted atoms, whose groups may overlap."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import product
from math import fsum
from typing import NamedTuple

Groups = frozenset[int]
Atoms = Mapping[tuple[Groups, Groups], float]
"""Atoms that are in the same groups of ours and of theirs score alike, so they are one entry, with their weight."""


class Score(NamedTuple):
    precision: float
    recall: float
    f1: float


def bcubed(atoms: Atoms) -> Score:
    """A side that covers no atom scores zero."""
    precision = _precision(atoms)
    recall = _precision({(theirs, ours): weight for (ours, theirs), weight in atoms.items()})
    return Score(precision, recall, 2 * precision * recall / (precision + recall) if precision else 0.0)


def _precision(atoms: Atoms) -> float:
    covered = {key: weight for key, weight in atoms.items() if key[0] and weight}
    company = _company(covered)
    # min(a, g) is zero unless two atoms share a group on each side, so only those are paired.
    sharing = defaultdict(list)
    for key in covered:
        for pair in product(*key):
            sharing[pair].append(key)
    terms = []
    for (ours, theirs), weight in covered.items():
        others = {other for pair in product(ours, theirs) for other in sharing[pair]}
        agreed = fsum(covered[other] * min(len(theirs & other[1]) / len(ours & other[0]), 1) for other in others)
        terms.append(weight * (agreed / company[ours]))
    return fsum(terms) / fsum(covered.values()) if covered else 0.0


def _company(atoms: Atoms) -> dict[Groups, float]:
    """For each set of our groups, the weight of the atoms that are in any of them."""
    parts = defaultdict(list)
    for (ours, _), weight in atoms.items():
        parts[ours].append(weight)
    weights = {ours: fsum(parts[ours]) for ours in parts}
    sharing = defaultdict(list)
    for ours in weights:
        for group in ours:
            sharing[group].append(ours)
    meeting = {ours: {other for group in ours for other in sharing[group]} for ours in weights}
    return {ours: fsum(weights[other] for other in others) for ours, others in meeting.items()}
