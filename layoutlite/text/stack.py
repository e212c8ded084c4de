"""Font fallback, CSS Fonts 4 §5.3: which face draws each character. Independent of the font size."""

from itertools import groupby
from operator import attrgetter
from typing import Final, NamedTuple

from layoutlite.diagnostics import Diagnostics
from layoutlite.geometry import clamp
from layoutlite.text.breaks import graphemes
from layoutlite.text.face import Face
from layoutlite.text.shaper import LATIN, Shaper, script_of, shared_shaper
from layoutlite.text.sources import FaceSource
from layoutlite.text.specs import FontFaceRule, FontSpec

_NO_LIGATURES: Final = (("liga", 0), ("clig", 0), ("calt", 0))
_SMALL_CAPS: Final = (("smcp", 1),)
_ALL_SMALL_CAPS: Final = (("smcp", 1), ("c2sc", 1))
_BOLD: Final = 600.0
_FIRST_WIDE_SYMBOL: Final = "\u2e80"

_LOOKALIKES: Final = str.maketrans("\t\n\r\f\u2028\u2029", "  \u200b\u200b  ")
"""What Chromium draws for characters that fonts have no glyph for."""


class Choice:
    """A face that has been loaded, and set up for a spec."""

    __slots__ = ("features", "rule", "shaper", "synthetic_bold", "synthetic_caps", "synthetic_italic", "variations")

    def __init__(self, face: Face, rule: FontFaceRule | None, spec: FontSpec) -> None:
        self.rule = rule
        caps = (_ALL_SMALL_CAPS if spec.all_small_caps else _SMALL_CAPS) if spec.small_caps else ()
        self.synthetic_caps = not all(face.has_feature("GSUB", tag) for tag, _ in caps)
        self.variations = _variations(face, rule, spec) if face.axes else ()
        self.features: tuple[tuple[str, int], ...] = (
            (rule.features if rule else ())
            + (_NO_LIGATURES if spec.letter_spacing else ())
            + (() if self.synthetic_caps else caps)
            + spec.features
        )
        self.shaper = shared_shaper(face, self.variations, self.features)
        declared_bold = rule is not None and rule.weight is not None and max(rule.weight) >= _BOLD
        self.synthetic_bold = spec.weight >= _BOLD and not declared_bold and face.style_range("wght")[1] < _BOLD
        """Like `synthetic_italic`, it changes the look of glyphs and not their advances."""
        self.synthetic_italic = spec.italic and not (rule and rule.italic) and not face.style_range("ital")[1]

    def shaper_at(self, size: float) -> Shaper:
        """With `font-optical-sizing: auto`."""
        face = self.shaper.face
        if "opsz" not in face.axes:
            return self.shaper
        return shared_shaper(face, (("opsz", clamp(size, *face.axes["opsz"])), *self.variations), self.features)


def _variations(face: Face, rule: FontFaceRule | None, spec: FontSpec) -> tuple[tuple[str, float], ...]:
    """CSS Fonts 4 §7.2: of two settings for an axis the later wins."""
    weight, stretch = spec.weight, spec.stretch
    if rule and rule.weight:
        weight = clamp(weight, min(rule.weight), max(rule.weight))
    if rule and rule.stretch:
        stretch = clamp(stretch, min(rule.stretch), max(rule.stretch))
    settings = (("wght", weight), ("wdth", stretch), *(rule.variations if rule else ()), *spec.variations)
    return tuple((axis, clamp(value, *face.axes[axis])) for axis, value in settings if axis in face.axes)


class Run(NamedTuple):
    """Text that is shaped in one go. It has as many characters as the text that it stands for, unless `small`."""

    choice: Choice
    text: str
    script: str
    small: bool = False
    """Capitals that stand in for the small capitals that the face lacks."""
    fallback: bool = False
    """Whether no listed family has it."""

    def follows_neighbours(self) -> bool:
        """Whether this is a symbol that will take the fallback face of the letters around it, if they have one."""
        return self.fallback and not self.script and self.text < _FIRST_WIDE_SYMBOL


_FACE_OF_RUN: Final = attrgetter("choice", "small")


def _split_by_script(clusters: list[Run]) -> list[tuple[str, list[Run]]]:
    """Characters of no script go with the text before them, or else after."""
    segments: list[tuple[str, list[Run]]] = []
    script, start = "", 0
    for index, cluster in enumerate(clusters):
        if cluster.script and cluster.script != script:
            if script:
                segments.append((script, clusters[start:index]))
                start = index
            script = cluster.script
    segments.append((script or LATIN, clusters[start:]))
    return segments


def _share_fallback(clusters: list[Run]) -> list[Run]:
    """Chromium seeks a fallback for a script's letters first, and takes from it all else that it can."""
    for letter in clusters:
        if letter.fallback and letter.script:
            return [
                cluster._replace(choice=letter.choice)
                if cluster.follows_neighbours() and letter.choice.shaper.covers(cluster.text)
                else cluster
                for cluster in clusters
            ]
    return clusters


class FontStack:
    """The faces that a spec leads to, in the order in which they are tried."""

    __slots__ = ("_by_cluster", "_choices", "_diagnostics", "_fallbacks", "_plain", "_primary", "_sources", "_spec")

    def __init__(
        self, listed: list[FaceSource], fallbacks: list[FaceSource], spec: FontSpec, diagnostics: Diagnostics
    ) -> None:
        self._sources = listed
        self._fallbacks = fallbacks
        self._spec = spec
        self._diagnostics = diagnostics
        self._choices: dict[FaceSource, Choice | None] = {}
        self._primary: Choice | None = None
        self._by_cluster: dict[str, Run] = {}
        self._plain = ""
        """The Latin and scriptless characters known to be drawn, as they are, by the primary face."""

    def primary(self) -> Choice:
        """The first available font, §5.2: the first that may have a space."""
        if self._primary is None:
            self._primary = self._find_primary()
        return self._primary

    def _find_primary(self) -> Choice:
        passed: list[FaceSource] = []
        for source in self._sources:
            if not source.may_cover(" "):
                passed.append(source)
            elif choice := self._choice(source):
                if not choice.synthetic_caps:
                    self._plain = source.within_range(choice.shaper.ascii)
                    for other in passed:
                        self._plain = self._plain.translate(str.maketrans("", "", other.within_range(self._plain)))
                return choice
        raise AssertionError("every list ends with a packaged family")

    def is_plain(self, text: str) -> bool:
        """A quick test that text is one Latin run of the primary face. It may miss some that is."""
        return not text.strip(self._plain)

    def sample_runs(self, text: str) -> list[Run]:
        """Single clusters of the text that between them need all the faces that it needs."""
        samples: dict[Choice, Run] = {}
        for run in self._clusters(text):
            if not run.small or run.choice not in samples:
                samples[run.choice] = run
        return list(samples.values())

    def needs_context(self, text: str) -> bool:
        """Whether the faces of this text may depend on the text around it."""
        return any(map(Run.follows_neighbours, self._clusters(text)))

    def runs(self, text: str) -> list[Run]:
        """Split by script, then by face."""
        known = self._by_cluster.get(text)
        if known is not None and known.script:
            return [known]
        return [
            Run(choice, "".join([cluster.text for cluster in group]), script, small)
            for script, clusters in _split_by_script(self._clusters(text))
            for (choice, small), group in groupby(_share_fallback(clusters), _FACE_OF_RUN)
        ]

    def _clusters(self, text: str) -> list[Run]:
        return [self._by_cluster.get(cluster) or self._resolve(cluster) for cluster in graphemes(text)]

    def _resolve(self, cluster: str) -> Run:
        text = cluster.translate(_LOOKALIKES)
        listed = self._first_covering(text, self._sources)
        fallback = None if listed else self._first_covering(text, self._fallbacks)
        if not listed and not fallback:
            self._diagnostics.add("missing-glyph", " ".join(f"U+{ord(character):04X}" for character in cluster))
        choice = listed or fallback or self.primary()
        script = script_of(text[0])
        small = choice.synthetic_caps and (self._spec.all_small_caps or text.upper() != text)
        if small:
            text = text.upper()
        elif text == cluster and len(text) == 1 and script in ("", LATIN) and choice is self.primary():
            self._plain += text
        run = self._by_cluster[cluster] = Run(choice, text, script, small, fallback is not None)
        return run

    def _first_covering(self, cluster: str, sources: list[FaceSource]) -> Choice | None:
        for source in sources:
            if source.may_cover(cluster) and (choice := self._choice(source)) and choice.shaper.covers(cluster):
                return choice
        return None

    def _choice(self, source: FaceSource) -> Choice | None:
        if source not in self._choices:
            face = source.face()
            self._choices[source] = Choice(face, source.rule, self._spec) if face else None
        return self._choices[source]
