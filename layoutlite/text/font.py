"""A font at a size, with its fallbacks: what text is measured with."""

import math
import re
from typing import Final, NamedTuple

from layoutlite.text.breaks import graphemes
from layoutlite.text.shaper import LATIN, Glyph, script_of
from layoutlite.text.sized import Metrics, SizedFace
from layoutlite.text.specs import FontSpec
from layoutlite.text.stack import Choice, FontStack, Run

__all__ = ["Font", "GlyphRun", "Metrics"]

_SMALL_CAPS_SCALE: Final = 0.7
_CURSIVE_SCRIPTS: Final = frozenset(("Arab", "Rohg", "Mand", "Mong", "Nkoo", "Phag", "Syrc"))
_NEVER_KERNED: Final = re.compile("[\u3400-\u9fff\uac00-\ud7a3]")
_TAKES_NO_SPACING: Final = re.compile("[\r\f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffc]")
_ENTANGLED: Final = 1e9
"""In place of a kerning: the two characters change each other's shape, and must be shaped together."""


class GlyphRun(NamedTuple):
    """Glyphs of one face from left to right, with advances and offsets in px."""

    face: SizedFace
    glyphs: list[Glyph]
    synthetic_bold: bool
    synthetic_italic: bool


class _Piece:
    """A measured piece of text, and the characters at its ends; "" for one that is never kerned."""

    __slots__ = ("first", "kernings", "last", "width")

    def __init__(self, width: float, first: str, last: str, kernings: dict[str, float]) -> None:
        self.width = width
        self.first = first
        self.last = last
        self.kernings = kernings
        """By the character that follows. Shared by all pieces that end alike."""


class Font:
    """Cheap to make: no file is opened until something is measured."""

    __slots__ = ("_faces", "_kernings", "_pieces", "_primary", "_small_faces", "_stack", "spec")

    def __init__(self, spec: FontSpec, stack: FontStack) -> None:
        self.spec = spec
        self._stack = stack
        self._primary: SizedFace | None = None
        self._faces: dict[Choice, SizedFace] = {}
        self._small_faces: dict[Choice, SizedFace] = {}
        self._pieces: dict[str, _Piece] = {}
        self._kernings: dict[str, dict[str, float]] = {}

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
        before: _Piece | None = None
        for text in pieces:
            piece = known.get(text) or self._measure(text)
            if before is not None:
                kerning = before.kernings.get(piece.first)
                if kerning is None:
                    kerning = before.kernings[piece.first] = self._kerning(before.last, piece.first)
                if kerning:
                    if kerning == _ENTANGLED:
                        return self._widths_shaped_together(pieces)
                    widths[-1] += kerning
            widths.append(piece.width)
            before = piece
        return widths

    def fallback_metrics(self, text: str) -> list[Metrics]:
        """Those of the other faces that the text needs: they too make a line of `normal` height taller."""
        if self._stack.is_plain(text):
            return []
        primary = self._primary_face()
        faces = dict.fromkeys([self._face(run) for run in self._stack.runs(text)])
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
        if self._stack.is_plain(text):
            face = self._primary_face()
            width = face.shaper.advance(text, LATIN) * face.scale
            first, last = text[:1], text[-1:]
        else:
            width = self._advance(text)
            first = "" if _NEVER_KERNED.match(text) else text[0]
            last = "" if _NEVER_KERNED.match(text[-1]) else graphemes(text[-8:])[-1]
        if self.spec.letter_spacing or self.spec.word_spacing:
            for cluster in graphemes(text):
                width += self._spacing(cluster[0])
        kernings = self._kernings.get(last)
        if kernings is None:
            kernings = self._kernings[last] = {"": 0.0}
        piece = self._pieces[text] = _Piece(width, first, last, kernings)
        return piece

    def _advance(self, text: str) -> float:
        advance = 0.0
        for run in self._stack.runs(text):
            face = self._face(run)
            advance += face.shaper.advance(run.text, run.script) * face.scale
        return advance

    def _spacing(self, character: str) -> float:
        """What is added after the cluster that begins with this character. CSS Text 3 §7."""
        spacing = self.spec.letter_spacing
        if character in " \xa0\t\n":
            spacing += self.spec.word_spacing
        elif not character.isascii() and (
            _TAKES_NO_SPACING.match(character) or script_of(character) in _CURSIVE_SCRIPTS
        ):
            return 0.0
        return math.trunc(spacing * 65536.0) / 65536.0

    def _kerning(self, left: str, right: str) -> float:
        """What `left` gains in width by standing before `right`."""
        if not left:
            return 0.0
        pair = left + right
        if self._stack.is_plain(pair):
            face, script = self._primary_face(), LATIN
        else:
            runs = self._stack.runs(pair)
            if len(runs) > 1:
                return 0.0
            face, pair, script = self._face(runs[0]), runs[0].text, runs[0].script
            if script in _CURSIVE_SCRIPTS and script_of(left[0]) == script_of(right):
                return _ENTANGLED
        kerning = face.shaper.kerning(pair, script)
        return _ENTANGLED if kerning is None else kerning * face.scale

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
            spacing = self._spacing(run.text[cluster]) if ends_cluster else 0.0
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
            face = faces[run.choice] = SizedFace(run.choice.shaper_at(size), size, run.choice.rule)
        return face
