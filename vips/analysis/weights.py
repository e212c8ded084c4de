"""The fitted weights of roles and regions. `python -m tests.benchmarks.fit_meaning` writes `weights.json`."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from vips.segmentation.separators import Cues

Weights = Mapping[str, Cues]
"""For each of `navigation`, `header` and `footer`, the weight of each cue."""


@cache
def fitted_weights() -> Weights:
    weights: Weights = json.loads(files("vips.analysis").joinpath("weights.json").read_bytes())
    return weights


def saturate(amount: float, half: float) -> float:
    """From 0 towards 1, and a half at `half`. Unlike a logarithm, it is the same to the last bit on every machine."""
    return amount / (amount + half) if amount > 0 else 0.0
