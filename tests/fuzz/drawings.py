"""Bytes as the choices that make a well-formed SVG, whose parts refer to each other and have extreme values."""

import base64
import io
import re

from PIL import Image

NUMBERS = "0 1 1 2 5 10 20 30 50 50 80 100 100 .5 .01 -5 -100 1000 1e-7 3e4 -9e5 1e7 1e9 1e12 1e38 1e999".split()  # noqa: SIM905
LONGEST = 50_000
IDS = "abcdef"
REPEATS = [1] * 12 + [2, 3, 10, 40, 300]
BOX = 'x="$L" y="$L" width="$L" height="$L"'
CONTAINERS = [
    *["g"] * 4,
    "defs",
    "switch",
    f'svg {BOX} viewBox="$N $N $N $N"',
    'svg viewBox="0 0 $N $N" preserveAspectRatio="xMaxYMid slice"',
    'symbol viewBox="0 0 $N $N"',
    "mask",
    f'mask maskUnits="userSpaceOnUse" maskContentUnits="objectBoundingBox" {BOX}',
    "clipPath",
    'clipPath clipPathUnits="objectBoundingBox"',
    'pattern width="$N" height="$N"',
    "marker",
]
LEAVES = [
    *['<use href="#$I" $A/>'] * 3,
    f'<use href="#$I" {BOX} $A/>',
    *['<rect width="100" height="100" $A/>'] * 2,
    f'<rect {BOX} rx="$L" $A/>',
    '<circle cx="50" cy="50" r="$L" $A/>',
    '<ellipse rx="$L" ry="$L" $A/>',
    '<line x2="$L" y2="$L" $A/>',
    '<polygon points="$N $N $N $N $N $N" $A/>',
    *['<path d="M$N $N$D$D$D" $A/>'] * 3,
    f'<image {BOX} href="$B" $A/>',
    '<text x="$L" y="$L" $A>$T<tspan dx="$L" rotate="$N" $A>$T</tspan></text>',
    '<text textLength="$L" lengthAdjust="spacingAndGlyphs" $A><textPath href="#$I" $A>$T</textPath></text>',
    '<linearGradient href="#$I" x2="$L" spreadMethod="repeat" $A>$S$S</linearGradient>',
    '<radialGradient r="$L" fx="$L" gradientTransform="$M" $A>$S$S</radialGradient>',
    *["<filter $A>$F$F</filter>"] * 2,
    f"<filter {BOX} $A>$F</filter>",
    f'<filter filterUnits="userSpaceOnUse" primitiveUnits="objectBoundingBox" {BOX} $A>$F$F</filter>',
    "<style>$C { $P }</style>",
]
PROPERTIES = [
    "opacity:.5",
    "mask:url(#$I)",
    "clip-path:url(#$I)",
    *["filter:url(#$I)"] * 2,
    "filter:blur($Npx) url(#$I) drop-shadow($Npx $Npx $Npx)",
    "fill:url(#$I)",
    "marker:url(#$I)",
    "mix-blend-mode:hue",
    "stroke:red",
    "stroke:url(#$I) red;stroke-width:$L",
    "stroke:red;stroke-width:$L;stroke-linejoin:round;stroke-linecap:round",
    "stroke:red;stroke-dasharray:$L $L;stroke-dashoffset:$L",
    "stroke-miterlimit:$N",
    "font-size:$L;letter-spacing:$L;text-decoration:underline",
    "font:bold $Npx serif;writing-mode:tb",
    *["transform:$M"] * 2,
    "transform:$M;transform-origin:$L $L",
]
CHOICES = {
    "N": NUMBERS,
    "L": ["$N"] * 4 + ["$N%", "$Nem"],
    "I": IDS,
    "A": ['id="$I"', 'id="$I" style="$P"', 'style="$P"', 'style="$P;$P"', 'id="$I" style="$P;$P;$P"'],
    "P": PROPERTIES,
    "C": ["*", "g", "#$I", "g g g g g g g g rect", "mask *", "g > [id]", "rect + *"],
    "M": ["scale($N)", "scale($N $N)", "rotate($N)", "translate($N $N)", "skewX($N)", "matrix($N $N $N $N $N $N)"],
    "D": ["l$N $N", "L$N $N h$N", "c$N $N $N $N $N $N", "Q$N $N $N $Nt$N $N", "a$N $N $N 1 0 $N $N", "zm$N $N"],
    "T": ["word ", "مرحبا a", "漢😀e\u0301", " "],
    "S": ['<stop offset="$N" stop-color="red"/>'],
    "F": [
        '<feGaussianBlur stdDeviation="$N $N"/>',
        '<feDropShadow dx="$N" stdDeviation="$N"/>',
        f'<feOffset dx="$N" dy="$N" {BOX}/>',
        f'<feFlood result="$I" {BOX}/>',
        '<feBlend mode="hue" in2="$I"/>',
        '<feComposite operator="arithmetic" k1="$N" k4="$N" in2="SourceGraphic"/>',
        '<feColorMatrix type="saturate" values="$N"/>',
        '<feMerge><feMergeNode in="$I"/><feMergeNode in="SourceAlpha"/></feMerge>',
        '<feMorphology radius="$N"/>',
        '<feTurbulence numOctaves="$N"/>',
    ],
}
REPEATED = "DTSF"


def bitmap_url():
    file = io.BytesIO()
    Image.new("RGB", (300, 7), "blue").save(file, "PNG")
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()


CHOICES["B"] = [bitmap_url()]


def generated_drawing(data):
    choices = iter(data)

    def pick(options):
        return options[next(choices, 0) % len(options)]

    def expand(template):
        return re.sub(r"\$([A-Z])", lambda slot: expand(pick(CHOICES[slot[1]])) * repeats(slot[1]), template)

    def repeats(slot):
        return pick(REPEATS) if slot in REPEATED else 1

    markup, closers = ['<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">'], []
    for choice in choices:
        if sum(map(len, markup)) > LONGEST:
            break
        if choice % 5 == 0 and closers:
            markup.append(closers.pop())
        elif choice % 5 == 1:
            start, count = pick(CONTAINERS), min(pick(REPEATS), 40)
            markup.append(expand(f"<{start} $A>") * count)
            closers.append(f"</{start.split()[0]}>" * count)
        else:
            leaf = expand(pick(LEAVES))
            markup.append(leaf * min(pick(REPEATS), LONGEST // len(leaf) + 1))
    return "".join([*markup, *reversed(closers), "</svg>"])
