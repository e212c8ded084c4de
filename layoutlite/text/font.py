"""A font at a size, with its fallbacks: what text is measured with."""

import math
from typing import Final, NamedTuple

from layoutlite.geometry import clamp
from layoutlite.text.breaks import graphemes
from layoutlite.text.shaper import ENTANGLED, LATIN, Glyph, script_of
from layoutlite.text.sized import Metrics, SizedFace
from layoutlite.text.specs import FontSpec
from layoutlite.text.stack import Choice, FontStack, Run

__all__ = ["Font", "GlyphRun", "Metrics"]

_SMALL_CAPS_SCALE: Final = 0.7
_CURSIVE_SCRIPTS: Final = frozenset(("Arab", "Rohg", "Mand", "Mong", "Nkoo", "Phag", "Syrc"))
_TAKE_NO_SPACING: Final = (
    "\r\f\xad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\ufeff\ufffc"
)
_MAX_SPACING: Final = 32767.0
"""Spacing is kept in 16.16 fixed point."""


class GlyphRun(NamedTuple):
    """Glyphs of one face from left to right, with advances and offsets in px."""

    face: SizedFace
    glyphs: list[Glyph]
    synthetic_bold: bool
    synthetic_italic: bool


def _is_never_kerned(character: str) -> bool:
    """Ideographs and Hangul syllables, whose pairs would be too many to look up."""
    return "\u3400" <= character <= "\u9fff" or "\uac00" <= character <= "\ud7a3"


def _own_script(text: str, script: str) -> str:
    """Digits and signs are shaped as Latin only for want of a script of their own."""
    return "" if script == LATIN and text.lower() == text.upper() else script


class _Ending:
    """How some pieces end: with which cluster ("" for one that is never kerned), after text of which script."""

    __slots__ = ("cluster", "kernings", "script")

    def __init__(self, cluster: str, script: str) -> None:
        self.cluster = cluster
        self.script = script
        self.kernings: dict[str, float] = {"": 0.0}
        """By the character that follows."""


class _Piece:
    """A measured piece of text, with what its neighbours need to know of it."""

    __slots__ = ("ending", "first", "needs_context", "width")

    def __init__(self, width: float, first: str, ending: _Ending, needs_context: bool = False) -> None:
        self.width = width
        self.first = first
        self.ending = ending
        self.needs_context = needs_context


class Font:
    """Cheap to make: no file is opened until something is measured."""

    __slots__ = ("_endings", "_faces", "_pieces", "_primary", "_small_faces", "_stack", "spec")

    def __init__(self, spec: FontSpec, stack: FontStack) -> None:
        self.spec = spec
        self._stack = stack
        self._primary: SizedFace | None = None
        self._faces: dict[Choice, SizedFace] = {}
        self._small_faces: dict[Choice, SizedFace] = {}
        self._pieces: dict[str, _Piece] = {}
        self._endings: dict[str, _Ending] = {}

    def metrics(self) -> Metrics:
        """Those of the first available face."""
        return self._primary_face().metrics()

    def width(self, text: str) -> float:
        """The advance of text shaped on its own, with letter and word spacing, not snapped."""
        return (self._pieces.get(text) or self._measure(text)).width

    def widths(self, pieces: list[str]) -> list[float]:
        """The advances of the consecutive pieces of one run, kerned and joined across their ends."""
        known = self._pieces
        widths: list[float] = []
        before: _Ending | None = None
        for text in pieces:
            piece = known.get(text) or self._measure(text)
            if piece.needs_context:
                return self._widths_shaped_together(pieces)
            ending = piece.ending
            if before is not None:
                if not ending.script:
                    ending = self._ending(ending.cluster, before.script)
                kerning = before.kernings.get(piece.first)
                if kerning is None:
                    kerning = before.kernings[piece.first] = self._kerning(before, piece.first)
                if kerning:
                    if kerning == ENTANGLED:
                        return self._widths_shaped_together(pieces)
                    widths[-1] += kerning
            widths.append(piece.width)
            before = ending
        return widths

    def fallback_metrics(self, text: str) -> list[Metrics]:
        """Those of the other faces that the text needs: they too make a line of `normal` height taller."""
        primary = self._primary_face()
        if self._stack.is_plain(text):
            return []
        faces = [self._face(run) for run in self._stack.sample_runs(text)]
        return [face.metrics() for face in faces if face is not primary]

    def glyph_runs(self, text: str, rtl: bool = False) -> list[GlyphRun]:
        """For painting text of one direction: its glyphs from left to right, spaced as they were measured."""
        runs = [
            GlyphRun(
                self._face(run),
                self._glyphs(run, "rtl" if rtl else "ltr"),
                run.choice.synthetic_bold,
                run.choice.synthetic_italic,
            )
            for run in self._stack.runs(text)
        ]
        return runs[::-1] if rtl else runs

    def _measure(self, text: str) -> _Piece:
        face = self._primary or self._primary_face()
        if self._stack.is_plain(text):
            width = face.shaper.advance(text, LATIN) * face.scale
            if self.spec.letter_spacing or self.spec.word_spacing:
                width += self._total_spacing(text, LATIN)
            piece = _Piece(width, text[:1], self._ending(text[-1:], _own_script(text, LATIN)))
        else:
            piece = self._measure_runs(text)
        self._pieces[text] = piece
        return piece

    def _measure_runs(self, text: str) -> _Piece:
        runs = self._stack.runs(text)
        width = 0.0
        for run in runs:
            face = self._face(run)
            width += face.shaper.advance(run.text, run.script) * face.scale
            if self.spec.letter_spacing or self.spec.word_spacing:
                width += self._total_spacing(run.text, run.script)
        last = "" if _is_never_kerned(text[-1]) else graphemes(text[-8:])[-1]
        ending = self._ending(last, _own_script(text, runs[-1].script))
        return _Piece(width, "" if _is_never_kerned(text[0]) else text[0], ending, self._stack.needs_context(text))

    def _ending(self, cluster: str, script: str) -> _Ending:
        ending = self._endings.get(script + cluster)
        if ending is None:
            ending = self._endings[script + cluster] = _Ending(cluster, script)
        return ending

    def _total_spacing(self, text: str, script: str) -> float:
        total = 0.0
        for cluster in graphemes(text):
            total += self._spacing(cluster[0], script)
        return total

    def _spacing(self, character: str, script: str) -> float:
        """What is added after the cluster that begins with this character. CSS Text 3 §7."""
        spacing = self.spec.letter_spacing
        if character in " \xa0\t\n":
            spacing += self.spec.word_spacing
        elif script in _CURSIVE_SCRIPTS or character in _TAKE_NO_SPACING:
            return 0.0
        return math.trunc(clamp(spacing, -_MAX_SPACING, _MAX_SPACING) * 65536.0) / 65536.0

    def _kerning(self, ending: _Ending, following: str) -> float:
        """What a piece gains in width by the character that follows it."""
        following_script = script_of(following)
        if not ending.cluster or (ending.script and following_script not in ("", ending.script)):
            return 0.0
        if following_script in _CURSIVE_SCRIPTS and ending.cluster != " ":
            return ENTANGLED
        pair, face = ending.cluster + following, self._primary_face()
        if not self._stack.is_plain(pair):
            runs = self._stack.runs(pair)
            if len(runs) > 1:
                return 0.0
            pair, face = runs[0].text, self._face(runs[0])
        kerning = face.shaper.kerning(pair, ending.script or following_script or LATIN)
        return kerning if kerning == ENTANGLED else kerning * face.scale

    def _widths_shaped_together(self, pieces: list[str]) -> list[float]:
        text = "".join(pieces)
        advances = [0.0] * len(text)
        start = 0
        for run in self._stack.runs(text):
            for glyph in self._glyphs(run):
                advances[min(start + glyph.cluster, len(text) - 1)] += glyph.advance
            start += len(run.text)
        widths: list[float] = []
        start = 0
        for piece in pieces:
            widths.append(math.fsum(advances[start : start + len(piece)]))
            start += len(piece)
        return widths

    def _glyphs(self, run: Run, direction: str = "") -> list[Glyph]:
        face = self._face(run)
        scale = face.scale
        glyphs = face.shaper.glyphs(run.text, run.script, direction)
        scaled: list[Glyph] = []
        for index, (number, cluster, advance, x, y) in enumerate(glyphs):
            ends_cluster = index + 1 == len(glyphs) or glyphs[index + 1].cluster != cluster
            spacing = self._spacing(run.text[cluster], run.script) if ends_cluster else 0.0
            scaled.append(Glyph(number, cluster, advance * scale + spacing, x * scale, y * scale))
        return scaled

    def _primary_face(self) -> SizedFace:
        if self._primary is None:
            self._primary = self._face(Run(self._stack.primary(), "", LATIN))
        return self._primary

    def _face(self, run: Run) -> SizedFace:
        faces = self._small_faces if run.small else self._faces
        face = faces.get(run.choice)
        if face is None:
            size = float(math.floor(self.spec.size * _SMALL_CAPS_SCALE + 0.5)) if run.small else self.spec.size
            shaper = run.choice.shaper_at(size) if self.spec.optical_sizing else run.choice.shaper
            face = faces[run.choice] = SizedFace(shaper, size, run.choice.rule)
        return face
