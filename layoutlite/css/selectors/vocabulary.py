"""The pseudo-classes and pseudo-elements that Chromium accepts. Any other makes its whole rule invalid."""

from typing import Final

from layoutlite.css.lexing import words
from layoutlite.css.selectors.matching import NO_NAMES, IsScope, Nth, Step
from layoutlite.css.selectors.states import STATES, State
from layoutlite.css.selectors.tree import HOST, LINK, NEVER, ROOT

USER_ACTIONS: Final = frozenset(words("active focus focus-visible focus-within hover"))
SCROLLBAR_STATES: Final = frozenset(
    words(
        """corner-present decrement double-button end horizontal increment no-button single-button start vertical
        window-inactive"""
    )
)
_NEVER_AT_REST: Final = words(
    """active-view-transition active-view-transition-type() autofill current fullscreen future granted interest-source
    interest-target modal past picture-in-picture popover-open state() target target-after target-before target-current
    user-invalid user-valid visited xr-overlay -webkit-autofill -webkit-drag -webkit-full-page-media -webkit-full-screen
    -webkit-full-screen-ancestor"""
)


def _edges(of_type: bool, *from_end: bool) -> Step:
    return Step(NO_NAMES, [Nth(0, 1, end, of_type) for end in from_end])


STRUCTURAL: Final = {
    "first-child": _edges(False, False),
    "last-child": _edges(False, True),
    "only-child": _edges(False, False, True),
    "first-of-type": _edges(True, False),
    "last-of-type": _edges(True, True),
    "only-of-type": _edges(True, False, True),
    "root": Step(frozenset((ROOT,))),
    "scope": Step(NO_NAMES, [IsScope()]),
    "host": Step(frozenset((HOST,))),
}
PSEUDO_CLASSES: Final[dict[str, Step]] = {
    **STRUCTURAL,
    **{name: Step(NO_NAMES, [State(predicate)]) for name, predicate in STATES.items()},
    **dict.fromkeys(("link", "any-link", "-webkit-any-link"), Step(frozenset((LINK,)))),
    **dict.fromkeys((*USER_ACTIONS, *SCROLLBAR_STATES, *_NEVER_AT_REST), Step(frozenset((NEVER,)))),
}
"""A name with `()` takes an argument, which does not matter."""

LEGACY_PSEUDO_ELEMENTS: Final = frozenset(words("after before first-letter first-line"))
"""These may be written with one colon."""
TREE_ABIDING: Final = frozenset(
    words(
        "after backdrop before checkmark details-content file-selector-button marker picker-icon picker() placeholder"
    )
)
ELEMENT_BACKED: Final = frozenset(words("details-content part() picker()"))
PSEUDO_ELEMENTS: Final = frozenset(
    (
        *LEGACY_PSEUDO_ELEMENTS,
        *TREE_ABIDING,
        *words(
            """column cue cue() grammar-error highlight() part() permission-icon scroll-button() scroll-marker
            scroll-marker-group search-text selection slotted() spelling-error target-text view-transition
            view-transition-group() view-transition-group-children() view-transition-image-pair() view-transition-new()
            view-transition-old()"""
        ),
    )
)
"""Besides these, any name that starts with `-webkit-` is accepted."""
KNOWN_WEBKIT_PREFIXES: Final = tuple(
    "-webkit-" + name
    for name in words(
        """calendar-picker-indicator color-swatch date-and-time-value datetime-edit file-upload-button inner-spin-button
        input-placeholder media-controls meter- progress- resizer scrollbar search-cancel-button slider-"""
    )
)
"""Those for which `@supports selector()` holds."""
STYLED_PSEUDO_ELEMENTS: Final = frozenset(
    words("after before details-content first-letter first-line marker -webkit-scrollbar")
)
"""Those whose rules are kept."""


def may_follow(pseudo_element: str, name: str, is_element: bool) -> bool:
    """Whether a pseudo-class, or another pseudo-element, may come after a pseudo-element."""
    if pseudo_element in ELEMENT_BACKED:
        return name not in ("part()", "slotted()") if is_element else not _is_structural(name)
    if is_element:
        if pseudo_element == "slotted()":
            return name in TREE_ABIDING
        return name == ("scroll-marker" if pseudo_element == "column" else "marker") and pseudo_element in (
            "before",
            "after",
            "column",
        )
    if name in ("is()", "where()"):
        return pseudo_element != "slotted()"
    if pseudo_element.startswith(("-webkit-scrollbar", "-webkit-resizer")):
        return name in SCROLLBAR_STATES or name in ("hover", "active", "enabled", "disabled", "not()")
    if pseudo_element.startswith(("-webkit-", "file-selector-button", "cue")):
        return name in USER_ACTIONS or name == "not()"
    if pseudo_element.startswith(("scroll-", "view-transition-", "search-text")):
        return True
    return pseudo_element == "selection" and name == "window-inactive"


def _is_structural(name: str) -> bool:
    return name in STRUCTURAL or name in ("empty", "has()") or name.startswith(("nth-", "host"))
