"""Step 1: divide nodes from the top, until each is kept whole in the round's pool."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from vips.segmentation.settings import Settings
from vips.segmentation.visual import VisualNode


class Verdict(NamedTuple):
    action: Literal["drop", "divide", "keep"]
    doc: int = 0
    """Of a node that is kept."""
    whole: tuple[tuple[VisualNode, int], ...] = ()
    """The children of a divided node that are kept whole in this round, each with its DoC."""


class Scene(NamedTuple):
    """What a rule may know besides the node."""

    settings: Settings
    page: VisualNode
    subpage: VisualNode
    follows_kept: bool


Rule = Callable[[VisualNode, Scene], Verdict | None]
RuleTable = Callable[[VisualNode], Sequence[Rule]]
"""The rules allowed for a node, in order. The last one always applies."""


class Decision(NamedTuple):
    node: VisualNode
    rule: Rule
    verdict: Verdict


def extract(subpage: VisualNode, page: VisualNode, rules_for: RuleTable, settings: Settings) -> list[Decision]:
    """What became of each node that was asked about, in document order. Those that were kept are the pool."""
    decisions: list[Decision] = []

    def visit(node: VisualNode, follows_kept: bool) -> Verdict:
        decision = _decide(node, rules_for(node), Scene(settings, page, subpage, follows_kept))
        decisions.append(decision)
        if decision.verdict.action == "divide":
            whole, kept = dict(decision.verdict.whole), False
            for part in node.parts:
                if part in whole:
                    decisions.append(Decision(part, decision.rule, Verdict("keep", whole[part])))
                    kept = True
                elif (action := visit(part, kept).action) != "drop":
                    kept = action == "keep"
        return decision.verdict

    visit(subpage, False)
    return decisions


def _decide(node: VisualNode, rules: Sequence[Rule], scene: Scene) -> Decision:
    for rule in rules:
        verdict = rule(node, scene)
        if verdict is not None:
            return Decision(node, rule, verdict)
    raise ValueError(f"no rule decides on a {node.tag}")
