"""From the areas of a document to its display list."""

from functools import partial
from typing import Final, NamedTuple

from layoutlite.boxes.tree import Box, InlineBox, Replaced
from layoutlite.css.style import Style
from layoutlite.css.values import Color, Gradient
from layoutlite.dom.tree import Element
from layoutlite.geometry import Rect
from layoutlite.layout.areas import Area, clip_shapes
from layoutlite.layout.fragments import BoxFragment, TextFragment
from layoutlite.layout.stacking import Layer, stack
from layoutlite.layout.transforms import Matrix, transform_of
from layoutlite.paint.backgrounds import draw_background, draw_mask, has_background
from layoutlite.paint.boxes import Materials, content_items, decoration_items
from layoutlite.paint.display import EVERYWHERE, Clip, Item, clipped, together, transformed
from layoutlite.paint.effects import with_effects
from layoutlite.paint.gradients import mixed
from layoutlite.paint.images import Images
from layoutlite.paint.shapes import Shape
from layoutlite.paint.text import Decoration, draw_fragment, ellipsized, shadow_item, text_bounds
from layoutlite.rendering import Rendering

_UNCLIPPED_PARTS: Final = ("table-row", "table-row-group", "table-header-group", "table-footer-group")


class _Setting(NamedTuple):
    """What the boxes around an area do to it. Clips reach no further out than the nearest transform."""

    overflow: Clip = Clip()
    """A positioned box escapes those inside its containing block."""
    mask: Rect = EVERYWHERE
    """From `clip` and `clip-path`, which nothing escapes."""
    decorations: tuple[Decoration, ...] = ()
    ink: Color | None = None
    """The colour of a background that is clipped to the text."""

    def clip(self) -> Clip:
        return self.overflow if self.mask is EVERYWHERE else self.overflow.to(Shape(self.mask))


class Scene:
    """The display list of one document, in its own coordinates."""

    def __init__(self, rendering: Rendering, images: Images) -> None:
        self._rendering = rendering
        self._images = images
        self._materials = Materials(rendering, images)
        self._settings: dict[Area, _Setting] = {}
        self._inner_clips: dict[Area | None, Clip] = {None: Clip()}
        self._transforms: dict[Area, tuple[Matrix, Clip]] = {}
        self._backdrop_element = _backdrop_element(rendering)
        for root in rendering.roots:
            self._survey(root, _Setting())
        self.content = together([item for root in rendering.roots for item in self._layer_items(stack(root))])
        self.whole = together([*self._backdrop_items(), self.content])

    def _survey(self, area: Area, setting: _Setting) -> None:
        """Note the setting of each area, in tree order, since painting order leaves the tree."""
        fragment = area.fragment
        if not isinstance(fragment, BoxFragment):
            self._settings[area] = setting
            return
        box, style = fragment.box, fragment.box.style
        if style.is_out_of_flow() and not box.anonymous:
            setting = setting._replace(overflow=self._inner_clips.get(area.container, setting.overflow))
        matrix = transform_of(style, area.border_box()) if style.contains_fixed else None
        if matrix is not None and not isinstance(box, InlineBox):
            self._transforms[area] = matrix, setting.clip()
            setting = setting._replace(overflow=Clip(), mask=EVERYWHERE)
        for rect in clip_shapes(style, area.border_box()):
            setting = setting._replace(mask=Clip(setting.mask).to(Shape(rect)).rect)
        self._settings[area] = setting
        inner = _Setting(_inner_clip(area, fragment, setting.overflow), setting.mask, *_text_setting(box, setting))
        self._inner_clips[area] = inner.overflow
        for child in area.children:
            self._survey(child, inner)

    def _layer_items(self, layer: Layer) -> list[Item]:
        area = layer.area
        assert isinstance(area.fragment, BoxFragment)
        style = area.fragment.box.style
        if not style.opacity:
            return []
        items: list[Item] = []
        for painted in layer.painted:
            items += self._layer_items(painted) if isinstance(painted, Layer) else self._area_items(painted)
        if not items:
            return []
        mask = partial(draw_mask, self._images, style, area.border_box()) if style.mask_image else None
        item = with_effects(together(items), style, mask)
        if area not in self._transforms:
            return [item]
        matrix, clip = self._transforms[area]
        return clipped(transformed(item, matrix), clip)

    def _area_items(self, area: Area) -> list[Item]:
        fragment, setting = area.fragment, self._settings[area]
        items = []
        if isinstance(fragment, BoxFragment) and fragment.box.style.visibility == "visible":
            items = self._box_items(area, fragment)
        elif isinstance(fragment, TextFragment) and fragment.item.style.visibility == "visible":
            items = self._text_items(area, fragment, setting)
        return [part for item in items for part in clipped(item, setting.clip())]

    def _text_items(self, area: Area, fragment: TextFragment, setting: _Setting) -> list[Item]:
        style, rect, block = fragment.item.style, area.border_box(), area.container
        if block is not None and isinstance(block.fragment, BoxFragment):
            block_style = block.fragment.box.style
            if block_style.text_overflow == "ellipsis" and block_style.overflow_x != "visible":
                fragment, rect = ellipsized(fragment, rect, block.content_box())
        draw = partial(draw_fragment, fragment, rect, setting.ink or style.color, setting.decorations)
        node = fragment.item.node
        shadows = self._materials.declared.text_shadows(None if node is None else node.flat_parent)
        return [*[shadow_item(one, fragment, rect) for one in reversed(shadows)], Item(text_bounds(style, rect), draw)]

    def _box_items(self, area: Area, fragment: BoxFragment) -> list[Item]:
        box = fragment.box
        items = decoration_items(
            self._images, area, fragment, with_background=box.element is not self._backdrop_element
        )
        if box.element in self._rendering.frames:
            content = area.content_box()
            inner = Scene(self._rendering.frames[box.element], self._images).whole
            items += clipped(transformed(inner, Matrix(e=content.x, f=content.y)), Clip(content))
        elif isinstance(box, Replaced):
            items += content_items(self._materials, area, fragment, box)
        return items

    def _backdrop_items(self) -> list[Item]:
        """It covers everything, and is positioned as the root's own background (css-backgrounds §2.11)."""
        if not self._rendering.roots:
            return []
        root = self._rendering.roots[0]
        assert isinstance(root.fragment, BoxFragment)
        style, shape = self._rendering.cascade.style(self._backdrop_element), Shape(root.border_box())
        draw = partial(draw_background, self._images, style, shape, root.fragment.edges, covered=Shape(EVERYWHERE))
        return [Item(EVERYWHERE, draw)]


def _backdrop_element(rendering: Rendering) -> Element:
    """The root, or the body if the root has no background."""
    root = rendering.document.root
    bodies = [child for child in root.children if isinstance(child, Element) and child.tag == "body"]
    return bodies[0] if bodies and not has_background(rendering.cascade.style(root)) else root


def _inner_clip(area: Area, fragment: BoxFragment, outer: Clip) -> Clip:
    """Nothing is scrolled, so a scroll container clips as hidden overflow does."""
    style = fragment.box.style
    across = style.overflow_x != "visible" or "paint" in style.contain
    down = style.overflow_y != "visible" or "paint" in style.contain
    if not (across or down) or isinstance(fragment.box, InlineBox) or style.display in _UNCLIPPED_PARTS:
        return outer
    if across and down:
        return outer.to(Shape.of_box(style, area.border_box()).inside(fragment.edges.border))
    x, y, width, height = area.padding_box()
    return outer.to(Shape(EVERYWHERE._replace(x=x, width=width) if across else EVERYWHERE._replace(y=y, height=height)))


def _text_setting(box: Box, outer: _Setting) -> tuple[tuple[Decoration, ...], Color | None]:
    """Decorations pass to all text in flow, but not into atomic inlines (css-text-decor §2)."""
    style = box.style
    is_apart = style.is_out_of_flow() or style.float_side != "none" or style.display.startswith("inline-")
    decorations = () if is_apart else outer.decorations
    if style.text_decoration_line:
        kept = [one for one in decorations if one.line not in style.text_decoration_line]
        decorations = (*kept, *[Decoration(line, style.color) for line in style.text_decoration_line])
    return decorations, _ink(style) or outer.ink if "text" in style.background_clip else outer.ink


def _ink(style: Style) -> Color | None:
    for image in style.background_image:
        if isinstance(image, Gradient):
            return mixed(image.stops[0][0], image.stops[-1][0], 0.5)
    return style.background_color if style.background_color.alpha else None
