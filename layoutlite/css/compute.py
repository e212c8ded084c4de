"""From the declarations that apply to an element to its computed style."""

import math
from collections.abc import Callable
from operator import attrgetter
from typing import Final

from layoutlite.css.adjust import adjust, adjust_containment
from layoutlite.css.adjust import element_kind as element_kind
from layoutlite.css.colors import color
from layoutlite.css.context import INITIAL_STYLE, ElementContext
from layoutlite.css.declarations import Declaration, Declarations, expand
from layoutlite.css.environment import Environment, Subject
from layoutlite.css.font_style import font_spec, settle_font_size
from layoutlite.css.lexing import words
from layoutlite.css.primitives import pixels
from layoutlite.css.properties.rows import SIDES, Longhand
from layoutlite.css.properties.table import LONGHANDS, PHYSICAL_LONGHANDS
from layoutlite.css.style import Style
from layoutlite.css.tokens import InvalidValueError, ident, only, tokenize
from layoutlite.css.values import LineHeight
from layoutlite.css.variables import Variables
from layoutlite.geometry import clamp
from layoutlite.text.font import Font

_INHERITED: Final = frozenset([row.field for row in PHYSICAL_LONGHANDS if row.inherited])
_OTHER_FIELDS: Final = (
    *[row.field for row in PHYSICAL_LONGHANDS if not row.inherited],
    *(
        "gutters",
        "was_inline",
        "outer_display_of_children",
        "contains_fixed",
        "margin_top_is_quirky",
        "margin_bottom_is_quirky",
    ),
)
_FONT_FIELDS: Final = frozenset(
    [row.field for row in PHYSICAL_LONGHANDS if row.name.startswith(("font-", "text-rendering"))]
)
_BORDER_FIELDS: Final = tuple([(f"border_{side}_style", f"border_{side}_width") for side in SIDES])
_ANY_BORDER: Final = frozenset([field for fields in _BORDER_FIELDS for field in fields])
_CONTAINMENT_FIELDS: Final = frozenset(
    words(
        "contain container_type content_visibility filter backdrop_filter will_change "
        "transform translate rotate scale perspective transform_style"
    )
)


class Applied:
    """Declarations that apply to an element, with what `revert` and `revert-layer` need to know of them."""

    __slots__ = ("declarations", "is_user_agent", "layer")

    def __init__(self, declarations: Declarations, is_user_agent: bool, layer: int) -> None:
        self.declarations = declarations
        self.is_user_agent = is_user_agent
        self.layer = layer
        """The rank of its layer among normal declarations: lowest for hints, highest for the `style` attribute."""


def compute_style(
    applied: list[Applied], parent: Style | None, kind: str, environment: Environment, subject: Subject
) -> Style:
    """`applied` runs from the weakest to the strongest. The root has no parent; a pseudo-element's kind is ""."""
    is_root = parent is None
    if parent is None:
        parent = _initial_style(environment)
        environment.root_style = None
    style = _inheriting(parent)
    _Computation(applied, ElementContext(style, parent, environment, subject), is_root).run()
    adjust(style, parent, kind, is_root)
    if is_root:
        environment.root_style = style
    elif kind == "body":
        environment.body_style = style
    return style


class _Computation:
    """Fills in a style, each property after those that it can depend on."""

    def __init__(self, applied: list[Applied], context: ElementContext, is_root: bool) -> None:
        self.applied = applied
        self.context = context
        self.is_root = is_root
        self.style = context.own_style
        self.parent = context.parent_style
        self.is_rtl = False
        self.winners: dict[str, Declaration] = {}
        """By field. Those that are computed ahead of the rest are taken out."""
        self.reads_attributes = False
        custom: dict[str, str] = {}
        for entry in applied:
            declarations = entry.declarations
            self.winners.update(declarations.ltr)
            if declarations.custom:
                custom.update(declarations.custom)
                self.reads_attributes = self.reads_attributes or declarations.reads_attributes
        self.variables = self._scope(custom)
        self.style.custom_properties = self.variables
        self.substituted: dict[tuple[str, str], tuple[Declaration, ...]] = {}

    def _scope(self, custom: dict[str, str]) -> Variables:
        if "revert-layer" in custom.values():
            for name in [name for name, text in custom.items() if text == "revert-layer"]:
                index = _roll_back_custom(self.applied, name)
                custom[name] = "unset" if index is None else self.applied[index].declarations.custom[name]
        inherited = self.parent.custom_properties
        if not isinstance(inherited, Variables):
            return Variables(custom, None, self.context)
        if not custom:
            return inherited.for_children()
        return Variables(custom, inherited, self.context)

    def run(self) -> None:
        style, context = self.style, self.context
        declared = _INHERITED.intersection(self.winners)
        if not declared <= style.declared_inherited_fields:
            style.declared_inherited_fields |= declared
        self._compute_first("direction")
        if style.direction == "rtl":
            self.is_rtl = True
            self.winners = {}
            for entry in self.applied:
                self.winners.update(entry.declarations.rtl)
        self._compute_font()
        self._compute_first("color_scheme")
        if not self._compute_first("color") and self.is_root:
            style.color = color(ident("canvastext"), context)
        _default_border_colors(style)
        winners = self.winners
        is_plain = context.zoom == 1.0
        for field, declaration in winners.items():
            setattr(
                style,
                field,
                declaration.value if declaration.is_ready and is_plain else self._value(field, declaration),
            )
        if not _ANY_BORDER.isdisjoint(winners):
            self._settle_borders()
        if not _CONTAINMENT_FIELDS.isdisjoint(winners):
            adjust_containment(style, self.is_root)
        if self.variables is not self.parent.custom_properties:
            self.variables.settle(self.reads_attributes)

    def _compute_first(self, field: str) -> bool:
        """False if nothing is declared for it."""
        if field not in self.winners:
            return False
        setattr(self.style, field, self._value(field, self.winners.pop(field)))
        return True

    def _compute_font(self) -> None:
        style, context, environment = self.style, self.context, self.context.environment
        is_rezoomed = self._compute_first("zoom") and style.zoom != 1.0
        if is_rezoomed:
            _rezoom(style)
        font_fields = sorted(_FONT_FIELDS.intersection(self.winners))
        if font_fields or is_rezoomed:
            for field in font_fields:
                self._compute_first(field)
            settle_font_size(style, self.parent, environment.quirks)
            style.font = _font(style, environment)
        context.font_style = style
        context.zoom = style.effective_zoom
        if self.is_root:
            context.root_style = style
        if self._compute_first("letter_spacing") | self._compute_first("word_spacing"):
            style.font = _font(style, environment)
        self._compute_first("line_height")
        context.line_style = style

    def _settle_borders(self) -> None:
        style = self.style
        for style_field, width_field in _BORDER_FIELDS:
            if getattr(style, style_field) in ("none", "hidden"):
                setattr(style, width_field, 0.0)
            elif width_field not in self.winners:
                setattr(
                    style, width_field, self._value(width_field, _keyword(LONGHANDS["border-top-width"][0], "initial"))
                )

    def _value(self, field: str, declaration: Declaration) -> object:
        context = self.context
        specified = declaration if declaration.template is None else self._substitute(declaration)
        if specified.keyword == "inherit":
            return getattr(self.parent, field)
        if specified.keyword:
            earlier = _roll_back(self.applied, self.is_rtl, field, self._keyword_of)
            return self._value(field, _keyword(declaration.longhand, "unset") if earlier is None else earlier[1])
        if specified.is_ready and (context.zoom == 1.0 or not specified.tokens):
            return specified.value
        context.base_url = specified.base_url
        return specified.longhand.parse(specified.tokens, context)

    def _keyword_of(self, declaration: Declaration) -> str:
        return (declaration if declaration.template is None else self._substitute(declaration)).keyword

    def _substitute(self, declaration: Declaration) -> Declaration:
        """CSS Variables 1 §3. What is invalid by now is `unset`."""
        name = declaration.source_name
        key = name, declaration.source_value
        if key not in self.substituted and declaration.template is not None:
            text = self.variables.substitute(declaration.template, self.context)
            expansion = expand(name, text or "", declaration.base_url)
            if not expansion.is_understood:
                self.context.environment.not_understood.append(f"{name}: {text}")
            self.substituted[key] = expansion.declarations
        for candidate in self.substituted[key]:
            if candidate.longhand is declaration.longhand and candidate.template is None:
                return candidate
        return _keyword(declaration.longhand, "unset")


def _keyword(longhand: Longhand, keyword: str) -> Declaration:
    return expand(longhand.name, keyword).declarations[LONGHANDS[longhand.name].index(longhand)]


def _roll_back(
    applied: list[Applied], is_rtl: bool, field: str, keyword_of: Callable[[Declaration], str]
) -> tuple[int, Declaration] | None:
    """CSS Cascade 5 §7.3.4 and §7.3.5: the winner, once `revert` and `revert-layer` have had their way."""
    ceiling = True, math.inf
    for index in reversed(range(len(applied))):
        entry = applied[index]
        declaration = (entry.declarations.rtl if is_rtl else entry.declarations.ltr).get(field)
        if declaration is not None and (not entry.is_user_agent, float(entry.layer)) < ceiling:
            keyword = keyword_of(declaration)
            if keyword not in ("revert", "revert-layer"):
                return index, declaration
            ceiling = not entry.is_user_agent, -math.inf if keyword == "revert" else float(entry.layer)
    return None


def _roll_back_custom(applied: list[Applied], name: str) -> int | None:
    ceiling = math.inf
    for index in reversed(range(len(applied))):
        text = applied[index].declarations.custom.get(name)
        if text is not None and applied[index].layer < ceiling:
            if text != "revert-layer":
                return index
            ceiling = float(applied[index].layer)
    return None


def _rezoom(style: Style) -> None:
    """CSS Viewport 1 §4: inherited lengths are zoomed too."""
    style.effective_zoom = clamp(style.effective_zoom * style.zoom, 1e-6, 1e6)
    style.letter_spacing *= style.zoom
    style.word_spacing *= style.zoom
    if style.line_height is not None and not style.line_height.is_factor:
        style.line_height = LineHeight(style.line_height.value * style.zoom, False)


def _font(style: Style, environment: Environment) -> Font:
    return environment.fonts.font(font_spec(style, environment.feature_values))


def _initial_style(environment: Environment) -> Style:
    style = Style()
    style.font = _font(style, environment)
    return style


def _inheriting(parent: Style) -> Style:
    style = Style()
    style.font = parent.font
    style.font_size = parent.font_size
    style.specified_font_size = parent.specified_font_size
    style.effective_zoom = parent.effective_zoom
    style.custom_properties = parent.custom_properties
    style.color = parent.color
    style.declared_inherited_fields = parent.declared_inherited_fields
    for field in parent.declared_inherited_fields:
        setattr(style, field, getattr(parent, field))
    return style


def _default_border_colors(style: Style) -> None:
    style.border_top_color = style.border_right_color = style.color
    style.border_bottom_color = style.border_left_color = style.color


def winning_declaration(applied: list[Applied], style: Style, name: str) -> tuple[int, Declaration] | None:
    """The index in `applied` and the declaration that gave `style` a property. Raises KeyError for an unknown name."""
    if not name.startswith("--"):
        longhand, is_rtl = LONGHANDS[name][0], style.direction == "rtl"
        return _roll_back(applied, is_rtl, longhand.rtl_field if is_rtl else longhand.field, attrgetter("keyword"))
    index = _roll_back_custom(applied, name)
    if index is None:
        return None
    text = applied[index].declarations.custom[name]
    declaration = Declaration(Longhand(name, lambda tokens, context: tokens), name, text, "")
    declaration.keyword = "inherit" if text == "inherit" else ""
    return index, declaration


def inherits(name: str, declaration: Declaration | None, environment: Environment) -> bool:
    """Whether a property with this winning declaration, or none, takes its value from the parent."""
    if declaration is not None:
        return declaration.keyword == "inherit"
    if name.startswith("--"):
        return name not in environment.registrations or environment.registrations[name].inherits
    return LONGHANDS[name][0].inherited


def query_length(text: str, environment: Environment, container: Style | None = None) -> float | None:
    """A length in a media query, or in a query of that container, in px; None if it is not a length."""
    style = container or _initial_style(environment)
    context = ElementContext(style, style, environment, Subject())
    if container is None:
        context.root_style = style
    try:
        return pixels(only(tokenize(text)), context)
    except InvalidValueError:
        return None


def anonymous_style(parent: Style, display: str) -> Style:
    """The style of an anonymous box: what is inherited comes from the parent, and the rest is initial."""
    style = _inheriting(parent)
    style.display = display
    style.declared_inherited_fields = _INHERITED  # the caller may change any
    _default_border_colors(style)
    return style


def copy_style(style: Style) -> Style:
    """A copy for a later stage to adjust, as for the collapsed borders of a cell."""
    copy = _inheriting(style)
    for field in _OTHER_FIELDS:
        value = getattr(style, field)
        if value is not getattr(INITIAL_STYLE, field):
            setattr(copy, field, value)
    copy.declared_inherited_fields = _INHERITED  # the caller may change any
    return copy
