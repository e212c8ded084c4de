"""What a way of segmenting has to supply to the three steps."""

from collections.abc import Sequence

from vips.segmentation.cleaning import VisualPage
from vips.segmentation.extraction import Decision, Rule
from vips.segmentation.separators import Cues, Gap, Reasons
from vips.segmentation.settings import Rules, Settings
from vips.segmentation.visual import VisualNode


class Method:
    """A table of rules for step 1, cues and their weights for step 2, and the DoC for step 3."""

    def __init__(self, name: Rules, page: VisualPage, settings: Settings, weights: Cues) -> None:
        self.name = name
        self.page = page
        self.settings = settings
        self.weights = weights
        self.tie = 0.0
        """Separators within this of the heaviest are as heavy."""

    def rules_for(self, node: VisualNode) -> Sequence[Rule]:
        """The rules allowed for a node, in order. The last one always applies."""
        raise NotImplementedError

    def cues(self, gap: Gap) -> Cues:
        raise NotImplementedError

    def coherence(self, members: list[Decision], heaviest: float) -> int:
        """The DoC of blocks of a pool, given the weight of the heaviest separator between them."""
        raise NotImplementedError

    def reasons_for_coherence(self, members: list[Decision], heaviest: float) -> Reasons:
        """The cues behind that DoC, strongest first. A positive one is for keeping the blocks together."""
        return ()

    def is_list(self, members: list[VisualNode]) -> bool:
        """Whether these are parted all at once, whatever rows and columns they stand in."""
        return False


def weigh(cues: Cues, weights: Cues) -> float:
    weight = 0.0
    for name, value in cues.items():
        weight += value * weights.get(name, 0.0)
    return weight


def reasons(cues: Cues, weights: Cues) -> Reasons:
    shares = [(name, round(value * weights.get(name, 0.0), 2)) for name, value in cues.items()]
    return tuple([(name, share) for name, share in shares if share])
