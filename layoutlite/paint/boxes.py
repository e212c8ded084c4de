"""What one box draws: its shadows, background and border, and its replaced content."""

from functools import partial
from typing import Final

from layoutlite.boxes.replaced.control_box import Control
from layoutlite.boxes.replaced.natural import NO_SIZE, NaturalSize
from layoutlite.boxes.table_parts import Table
from layoutlite.boxes.tree import Fieldset, InlineBox, Replaced
from layoutlite.css.style import Style
from layoutlite.css.values import Color
from layoutlite.dom.tree import Element
from layoutlite.geometry import Rect
from layoutlite.layout.areas import Area
from layoutlite.layout.fragments import BoxFragment, Wrapper
from layoutlite.paint.backgrounds import draw_background, has_background
from layoutlite.paint.borders import draw_border, draw_shadow, draw_triangle, shadow_bounds
from layoutlite.paint.canvas import Canvas, grown
from layoutlite.paint.controls import WHITE, draw_control, draw_frame, has_native_frame
from layoutlite.paint.declared import Declared
from layoutlite.paint.display import Draw, Item, draw_within
from layoutlite.paint.images import Images, concrete_size, draw_image, fitted_size
from layoutlite.paint.shapes import Shape
from layoutlite.paint.svg.inline import InlineSvg
from layoutlite.rendering import Rendering

_PLAYER: Final = Color(51.0, 51.0, 51.0)
_AUDIO_PLAYER: Final = Color(241.0, 243.0, 244.0)
_HILL: Final = Color(88.0, 174.0, 57.0)


class Materials:
    """What the boxes of one document are painted with."""

    def __init__(self, rendering: Rendering, images: Images) -> None:
        self.images = images
        self.declared = Declared(rendering.cascade)
        self.drawings = InlineSvg(rendering.document, self.declared)


def decoration_items(images: Images, area: Area, fragment: BoxFragment, *, with_background: bool) -> list[Item]:
    style, edges = fragment.box.style, fragment.edges
    with_background = with_background and has_background(style) and "text" not in style.background_clip
    has_border = bool(edges.border.horizontal or edges.border.vertical)
    if not (with_background or has_border or style.box_shadow) or _has_no_box(fragment):
        return []
    rect = _decorated_rect(area, fragment)
    if has_native_frame(fragment.box):
        return [Item(rect, partial(draw_frame, rect, 2.0, style.background_color))]
    shape = Shape.of_box(style, rect)
    shadows = style.box_shadow[::-1]
    items = [Item(shadow_bounds(one, rect), partial(draw_shadow, one, shape)) for one in shadows if not one.inset]
    if with_background:
        items.append(Item(rect, partial(draw_background, images, style, shape, edges)))
    items += [Item(rect, partial(draw_shadow, one, shape.inside(edges.border))) for one in shadows if one.inset]
    if has_border:
        border = partial(draw_border, style, shape, edges.border)
        parts = _around_legend(area, fragment, rect)
        items += [Item(part, partial(draw_within, Shape(part), border)) for part in parts] or [Item(rect, border)]
    return items


def _has_no_box(fragment: BoxFragment) -> bool:
    """An inline box is not drawn around a float or a block that it holds."""
    if not isinstance(fragment.box, InlineBox) or len(fragment.children) != 1:
        return False
    inner = fragment.children[0].fragment
    if isinstance(fragment, Wrapper) or not isinstance(inner, BoxFragment):
        return isinstance(fragment, Wrapper)
    return _has_no_box(inner) if isinstance(inner.box, InlineBox) else inner.box.anonymous


def _decorated_rect(area: Area, fragment: BoxFragment) -> Rect:
    """A table's border leaves out its captions, and that of a fieldset runs through the middle of its legend."""
    box, rect = fragment.box, area.border_box()
    top, bottom = rect.y, rect.bottom
    if isinstance(box, Fieldset) and box.legend is not None:
        top += max(area.children[0].fragment.height - fragment.edges.border.top, 0.0) // 2
    elif isinstance(box, Table) and box.captions:
        for child in area.children:
            caption = child.fragment
            if isinstance(caption, BoxFragment) and caption.box in box.captions:
                if caption.box.style.caption_side == "top":
                    top = max(top, child.y + caption.height + caption.edges.margin.bottom)
                else:
                    bottom = min(bottom, child.y - caption.edges.margin.top)
    return Rect.from_edges(rect.x, top, rect.right, max(bottom, top))


def _around_legend(area: Area, fragment: BoxFragment, rect: Rect) -> list[Rect]:
    if not isinstance(fragment.box, Fieldset) or fragment.box.legend is None:
        return []
    legend = area.children[0].border_box()
    return [
        Rect.from_edges(rect.x, rect.y, legend.x, rect.bottom),
        Rect.from_edges(legend.x, legend.bottom, legend.right, rect.bottom),
        Rect.from_edges(legend.right, rect.y, rect.right, rect.bottom),
    ]


def content_items(materials: Materials, area: Area, fragment: BoxFragment, box: Replaced) -> list[Item]:
    element, content = box.element, area.content_box()
    shape = Shape.of_box(box.style, area.border_box()).inside(fragment.edges.inset)
    draw: Draw
    if box.image_url:
        draw = partial(_draw_picture, materials, box, content)
    elif element is None:
        draw = partial(_draw_missing_icon, content)
    elif isinstance(box, Control):
        draw, shape = partial(draw_control, box, element, content), Shape(area.padding_box())
    elif element.tag == "svg":
        draw = partial(_draw_inline_svg, materials, element, content)
    elif element.tag in ("video", "audio"):  # with scripts off, a browser always shows their controls
        draw = partial(Shape(content).fill, color=_PLAYER if element.tag == "video" else _AUDIO_PLAYER)
    else:
        return []
    return [Item(shape.rect, partial(draw_within, shape, draw))]


def _draw_picture(materials: Materials, box: Replaced, content: Rect, canvas: Canvas) -> None:
    if source := materials.images.source(box.image_url):
        natural = source.natural if "size" in box.style.contain else NaturalSize(box.width, box.height, box.ratio)
        width, height = _object_size(box.style, natural, content)
        x, y = materials.declared.object_position(box.element)
        rect = Rect(x.resolve(content.width - width), y.resolve(content.height - height), width, height)
        draw_image(source, rect.moved(content.x, content.y), (False, False), canvas)


def _object_size(style: Style, natural: NaturalSize, content: Rect) -> tuple[float, float]:
    """css-images §4.5."""
    fit = style.object_fit
    if fit == "fill":
        return content.width, content.height
    own = concrete_size(natural, None, None, content)
    fitted = fitted_size(natural.ratio, content.width, content.height, covers=fit == "cover")
    return own if fit == "none" else min(own, fitted) if fit == "scale-down" else fitted


def _draw_inline_svg(materials: Materials, element: Element, content: Rect, canvas: Canvas) -> None:
    source = materials.images.drawing(element, partial(materials.drawings.tree, element), NO_SIZE)
    draw_image(source, content, (False, False), canvas)


def _draw_missing_icon(content: Rect, canvas: Canvas) -> None:
    x, y, width, height = sheet = grown(content, -1.0)
    draw_frame(sheet, 0.0, WHITE, canvas)
    draw_triangle(Rect(x + 1, y + height / 2 - 1, max(width - 2, 0.0), height / 2), 2, _HILL, canvas)
