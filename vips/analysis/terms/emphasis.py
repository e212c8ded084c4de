"""What makes a text stand out from the running text of its page."""

from collections import Counter
from collections.abc import Iterable
from typing import Final, NamedTuple

from layoutlite import Color, Node, Run
from vips.analysis.terms.look import Look, difference
from vips.analysis.typography import BOLD, commonest

LARGER: Final = 1.1
BOLDER: Final = 200
"""By this much, and at least `BOLD`."""
OTHER_COLOUR: Final = 80
"""The least difference in one channel."""
COLOURFUL: Final = 60
"""The least difference between a colour's own channels."""
PHRASE_LENGTH: Final = 40


class Cause(NamedTuple):
    """The declaration behind an emphasis. Without a selector, it is the running text that left the initial value."""

    selector: str
    property: str
    value: str
    sheet: str

    def __str__(self) -> str:
        declaration = f"{self.property}: {self.value}"
        return f"{self.selector} {{ {declaration} }}" if self.selector else declaration


class RunningText:
    """The look that most of a page's text has, property by property, and that of most of its links."""

    def __init__(self, looks: Iterable[tuple[Run, Look]]) -> None:
        shares: Counter[Look] = Counter()
        for run, look in looks:
            shares[look] += len(run.text) * _say(run, look)
        self._size = commonest(shares, lambda look: look.style.font_size)
        self._weight = commonest(shares, lambda look: look.style.font_weight)
        self._is_italic = commonest(shares, _is_italic)
        self._is_upper = commonest(shares, _is_upper)
        self._is_underlined = commonest(shares, _is_underlined)
        self._color = commonest(shares, lambda look: look.style.color)
        self._background = commonest(shares, lambda look: look.around.background)
        of_links = {look: share for look, share in shares.items() if look.around.is_link} or shares
        self._link_color = commonest(of_links, lambda look: look.style.color)

    def emphases(self, look: Look) -> list[str]:
        """The properties in which a look stands out. An underline and the usual colour only say that a link is one."""
        style = look.style
        tests = {
            "font-size": style.font_size >= LARGER * self._size,
            "font-weight": self._weight < BOLD and style.font_weight >= max(BOLD, self._weight + BOLDER),
            "font-style": _is_italic(look) and not self._is_italic,
            "text-decoration-line": _is_underlined(look) and not self._is_underlined,
            "text-transform" if style.text_transform == "uppercase" else "font-variant-caps": (
                _is_upper(look) and not self._is_upper
            ),
            "color": self._stands_out(look),
        }
        return [name for name, holds in tests.items() if holds]

    def _stands_out(self, look: Look) -> bool:
        """Another hue does, and so does more contrast on the same ground. Grey, or white in a dark footer, does not."""
        color, ground = look.style.color, look.around.background
        if difference(color, self._color) < OTHER_COLOUR:
            return False
        if look.around.is_link and difference(color, self._link_color) < OTHER_COLOUR:
            return False
        if _chroma(color) >= COLOURFUL:
            return True
        if ground is None or ground != self._background:
            return False
        return difference(color, ground) > difference(self._color, ground)


def cause_of(name: str, text: Node, look: Look) -> Cause:
    node = (look.around.underliner or text) if name == "text-decoration-line" else text
    found = (_origin(node, name).explain(name) if name == "font-size" else None) or node.explain(name)
    if found is None:
        return Cause("", name, node.style[name], "")
    return Cause(found.selector, found.property, found.value, found.sheet)


def _origin(node: Node, name: str) -> Node:
    """The outermost element with the same value, past the rules that only repeat it, as `font-size: 100%` does."""
    while (parent := node.parent) is not None and parent.style[name] == node.style[name]:
        node = parent
    return node


def _say(run: Run, look: Look) -> int:
    """How much each character counts. Menus and headings can outnumber the running text, and so can marked phrases."""
    if look.around.is_link or look.around.is_heading:
        return 1
    return 4 if look.style.display == "inline" and len(run.text) < PHRASE_LENGTH else 20


def _is_italic(look: Look) -> bool:
    return look.style.font_style != "normal"


def _is_upper(look: Look) -> bool:
    return look.style.text_transform == "uppercase" or any("caps" in name for name in look.style.font_variant_caps)


def _is_underlined(look: Look) -> bool:
    underliner = look.around.underliner
    return underliner is not None and not (look.around.is_link and underliner.tag == "a")


def _chroma(color: Color) -> float:
    return max(color[:3]) - min(color[:3])
