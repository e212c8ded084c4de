"""The other names that Chromium knows: second spellings, logical properties, and properties without effect here."""

from typing import Final

_ASPECTS: Final = ("-width", "-style", "-color")
_FLOW_SIDES: Final = {"before": "block-start", "after": "block-end", "start": "inline-start", "end": "inline-end"}
_PREFIXED: Final = """
    align-content align-items align-self appearance background-clip background-origin background-size
    border-bottom-left-radius border-bottom-right-radius border-top-left-radius border-top-right-radius
    box-shadow box-sizing clip-path column-count column-gap column-span column-width columns filter flex flex-basis
    flex-direction flex-flow flex-grow flex-shrink flex-wrap font-feature-settings justify-content line-break mask
    mask-image opacity order perspective transform transform-origin transform-style writing-mode
"""

ALIASES: Final = {
    "-webkit-box-decoration-break": "box-decoration-break",
    "word-wrap": "overflow-wrap",
    **{f"grid-{name}": name for name in ("gap", "row-gap", "column-gap")},
    **{f"-webkit-{name}": name for name in _PREFIXED.split()},
    **{
        f"-webkit-{name}-{old}": f"{name}-{side}" for name in ("margin", "padding") for old, side in _FLOW_SIDES.items()
    },
    **{
        f"-webkit-border-{old}{aspect}": f"border-{side}{aspect}"
        for old, side in _FLOW_SIDES.items()
        for aspect in ("", *_ASPECTS)
    },
    **{
        f"-webkit-{bound}logical-{old}": f"{bound}{axis}-size"
        for bound in ("", "min-", "max-")
        for old, axis in (("width", "inline"), ("height", "block"))
    },
}

_PHYSICAL_SIDES: Final = {
    "block-start": ("top", "top"),
    "block-end": ("bottom", "bottom"),
    "inline-start": ("left", "right"),
    "inline-end": ("right", "left"),
}
LOGICAL: Final[dict[str, tuple[str, str]]] = {
    **{f"inset-{side}": physical for side, physical in _PHYSICAL_SIDES.items()},
    **{
        pattern.format(side): (pattern.format(ltr), pattern.format(rtl))
        for pattern in ("margin-{}", "padding-{}", *[f"border-{{}}{aspect}" for aspect in _ASPECTS])
        for side, (ltr, rtl) in _PHYSICAL_SIDES.items()
    },
    **{
        f"border-{block}-{inline}-radius": (f"border-{edge}-{ltr}-radius", f"border-{edge}-{rtl}-radius")
        for block, edge in (("start", "top"), ("end", "bottom"))
        for inline, ltr, rtl in (("start", "left", "right"), ("end", "right", "left"))
    },
    **{
        f"{prefix}{axis}-size": (prefix + extent, prefix + extent)
        for prefix in ("", "min-", "max-", "contain-intrinsic-")
        for axis, extent in (("inline", "width"), ("block", "height"))
    },
    "overflow-inline": ("overflow-x", "overflow-x"),
    "overflow-block": ("overflow-y", "overflow-y"),
}
"""The physical property that each stands for, left to right and right to left."""

UNSUPPORTED: Final = {
    name: frozenset(harmless.split())
    for names, harmless in (
        ("position-area position-try position-try-fallbacks offset offset-path shape-outside", "none"),
        ("-webkit-shape-outside margin-trim text-box-trim text-fit object-view-box font-size-adjust", "none"),
        ("text-combine-upright -webkit-text-combine -webkit-text-security text-emphasis text-emphasis-style", "none"),
        ("-webkit-text-emphasis -webkit-text-emphasis-style", "none"),
        ("initial-letter text-box text-spacing-trim", "normal"),
        ("baseline-source column-height column-wrap frame-sizing", "auto"),
        ("text-autospace", "no-autospace"),
        ("-webkit-rtl-ordering", "logical"),
    )
    for name in names.split()
}
"""Properties that can move a box, with the values that do not."""

# `a{,-b,-c}` stands for a, a-b and a-c.
_HARMLESS: Final = """
    accent-color alignment-baseline anchor-{name,scope} animation-{composition,range,range-end,range-start}
    animation-{timeline,trigger} {,-webkit-}animation{,-delay,-direction,-duration,-fill-mode,-iteration-count,-name}
    {,-webkit-}animation-{play-state,timing-function} {,-webkit-}app-region {,-webkit-}backface-visibility
    background-{attachment,blend-mode} baseline-shift border-image{,-outset,-repeat,-slice,-source,-width} border-shape
    buffered-rendering caret-{animation,color,shape} clip-rule color-{interpolation,interpolation-filters,rendering}
    {column-,row-,}rule{,-break,-color,-style,-visibility-items,-width} {column-,row-,}rule-inset{,-cap,-junction}
    {column-,row-,}rule-inset-{end,start} {column,row}-rule-inset-{cap,junction}-{end,start} rule-overlap
    corner-{,top-,right-,bottom-,left-}shape corner-{block,inline,start,end}-{start,end}-shape
    corner-{top,bottom}-{left,right}-shape cursor cx cy d dominant-baseline dynamic-range-limit fill{,-opacity,-rule}
    flex-line-count flood-{color,opacity} font-{language-override,palette,variant-emoji}
    font-synthesis{,-small-caps,-style,-weight} forced-color-adjust {,-webkit-}hyphenate-character
    hyphenate-limit-chars image-{orientation,rendering} interactivity interest-delay{,-end,-start} interpolate-size
    isolation lighting-color marker{,-end,-mid,-start} {,-webkit-}mask-{clip,composite,origin,position,repeat,size}
    mask-{mode,type} math-{depth,shift,style} mix-blend-mode object-position offset-{anchor,distance,position,rotate}
    outline{,-color,-offset,-style,-width} overflow-{anchor,clip-margin} overlay
    overscroll-behavior{,-block,-inline,-x,-y} page paint-order {,-webkit-}perspective-origin pointer-events
    position-{anchor,try-order,visibility} {,-webkit-}print-color-adjust r reading-{flow,order} resize
    ruby-{align,overhang} {,-webkit-}ruby-position rx ry scroll-{axis-lock,behavior,initial-target,marker-group}
    scroll-{margin,padding}{,-top,-right,-bottom,-left} scroll-{margin,padding}-{block,inline}{,-start,-end}
    scroll-snap-{align,stop,type} scroll-target-group {scroll,view}-timeline{,-axis,-name}
    scrollbar-color {,-webkit-}shape-{image-threshold,margin} shape-rendering speak stop-{color,opacity}
    stroke{,-dasharray,-dashoffset,-linecap,-linejoin,-miterlimit,-opacity,-width} text-{anchor,box-edge}
    text-decoration-{color,skip-ink,style,thickness} {,-webkit-}text-emphasis-{color,position}
    {,-webkit-}text-{orientation,size-adjust} text-shadow text-underline-{offset,position} timeline-scope
    timeline-trigger{,-name,-source} timeline-trigger-{activation,active}-range{,-end,-start} touch-action transform-box
    {,-webkit-}transition{,-delay,-duration,-property,-timing-function} transition-behavior trigger-scope
    {,-webkit-}user-select vector-effect view-timeline-inset view-transition-{class,group,name,scope} window-drag x y
    -webkit-{border-image,box-reflect,font-smoothing,locale,tap-highlight-color,user-drag,user-modify}
    -webkit-column-rule{,-color,-style,-width} -webkit-mask-box-image{,-outset,-repeat,-slice,-source,-width}
    -webkit-{mask-position,perspective-origin}-{x,y} -webkit-text-{fill-color,stroke,stroke-color,stroke-width}
    -webkit-transform-origin-{x,y,z}
"""


def _expand_braces(pattern: str) -> list[str]:
    head, brace, rest = pattern.partition("{")
    if not brace:
        return [pattern]
    choices, _, tail = rest.partition("}")
    return [head + choice + ending for choice in choices.split(",") for ending in _expand_braces(tail)]


HARMLESS: Final = frozenset([name for pattern in _HARMLESS.split() for name in _expand_braces(pattern)])
"""Properties that neither move nor hide a box."""
