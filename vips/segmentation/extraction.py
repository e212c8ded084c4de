"""Step 1: divide nodes from the top, until each is kept whole in the round's pool."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from vips.segmentation.settings import Settings
from vips.segmentation.visual import VisualNode


class Verdict(NamedTuple):
    action: Literal["drop", "divide", "keep"]
    doc: int = 0
    """The least DoC of a node that is kept."""
    whole: tuple[tuple[VisualNode, int], ...] = ()
    """The children of a divided node that are kept whole in this round, each with its DoC."""


class Scene:
    """What a rule may know besides the node."""

    def __init__(self, settings: Settings, page: VisualNode, subpage: VisualNode) -> None:
        self.settings = settings
        self.page = page
        self.subpage = subpage
        self.follows_kept = False
        self.is_only_subtree = True


Judge = Callable[[VisualNode, Scene], Verdict | None]
"""Gives None where its rule does not apply."""


class Rule:
    """Its description is for users, and no docstring because compiling drops those."""

    def __init__(self, name: str, description: str, judge: Judge) -> None:
        self.name = name
        self.description = description
        self.judge = judge


class Decision:
    def __init__(self, node: VisualNode, rule: Rule, verdict: Verdict) -> None:
        self.node = node
        self.rule = rule
        self.verdict = verdict


def extract(scene: Scene, rules_for: Callable[[VisualNode], Sequence[Rule]]) -> list[Decision]:
    """What became of each node that was asked about, in document order. Those that were kept are the pool."""
    decisions: list[Decision] = []
    _visit(scene.subpage, scene, rules_for, decisions)
    return decisions


def _visit(
    node: VisualNode, scene: Scene, rules_for: Callable[[VisualNode], Sequence[Rule]], decisions: list[Decision]
) -> str:
    decision = _decide(node, rules_for(node), scene)
    decisions.append(decision)
    if decision.verdict.action == "divide":
        whole, kept = dict(decision.verdict.whole), False
        is_only_subtree = scene.is_only_subtree and len(node.children) == 1
        for part in node.parts:
            scene.follows_kept, scene.is_only_subtree = kept, is_only_subtree
            if part in whole:
                decisions.append(Decision(part, decision.rule, Verdict("keep", whole[part])))
                kept = True
            elif (action := _visit(part, scene, rules_for, decisions)) != "drop":
                kept = action == "keep"
    return decision.verdict.action


def _decide(node: VisualNode, rules: Sequence[Rule], scene: Scene) -> Decision:
    for rule in rules:
        verdict = rule.judge(node, scene)
        if verdict is not None:
            return Decision(node, rule, verdict)
    raise ValueError(f"no rule decides on a {node.tag}")
