"""The fonts that one page can use."""

from collections.abc import Callable, Sequence
from typing import Final

from layoutlite.resources import Loader
from layoutlite.text.face import Face, open_faces
from layoutlite.text.font import Font
from layoutlite.text.matching import Styles, nearest_styles
from layoutlite.text.packaged import FALLBACK_FILES, file_of_family
from layoutlite.text.sfnt import BrokenFontError
from layoutlite.text.sources import FaceSource, PackagedSource, ShadowedSource, UserSource, WebSource, is_supported
from layoutlite.text.specs import Family, FontFaceRule, FontSpec
from layoutlite.text.stack import FontStack

_STANDARD_FAMILY: Final = Family("serif", generic=True)
"""What a browser puts at the end of every list of families."""

_Families = dict[str, dict[Styles, list[FaceSource]]]
"""By lower-case name and by style, in the order of declaration."""


class FontLibrary:
    def __init__(self, loader: Loader, user_fonts: Sequence[bytes] = ()) -> None:
        self._loader = loader
        self._web_families: _Families = {}
        self._announced: dict[str, list[Callable[[], FontFaceRule | None]]] = {}
        self._user_families: _Families = {}
        self._user_faces: list[Face] = []
        self._fonts: dict[FontSpec, Font] = {}
        self._stacks: dict[FontSpec, FontStack] = {}
        for index, data in enumerate(user_fonts):
            try:
                for face in open_faces(data, loader.limits.resource_bytes):
                    self._add_user_face(face)
            except BrokenFontError as error:
                loader.diagnostics.add("missing-font", f"fonts[{index}]", str(error))

    def announce(self, family: str, parse: Callable[[], FontFaceRule | None]) -> None:
        """Declare a web font, whose rule is parsed once a style names its family. Call this before `font`."""
        self._announced.setdefault(family.lower(), []).append(parse)

    def _add_rule(self, rule: FontFaceRule | None) -> None:
        if rule is not None and any(map(is_supported, rule.sources)):
            weight, stretch = rule.weight or (400.0, 400.0), rule.stretch or (100.0, 100.0)
            styles = Styles((min(weight), max(weight)), (min(stretch), max(stretch)), rule.italic)
            _register(self._web_families, rule.family, styles, WebSource(rule, self._loader, self._user_faces))

    def font(self, spec: FontSpec) -> Font:
        """The same object for equal specs."""
        font = self._fonts.get(spec)
        if font is None:
            font = self._fonts[spec] = Font(spec, self._stack(spec))
        return font

    def _add_user_face(self, face: Face) -> None:
        self._user_faces.append(face)
        styles = Styles(face.style_range("wght"), face.style_range("wdth"), face.style_range("ital")[0] > 0.0)
        for name in face.family_names() or [""]:
            _register(self._user_families, name, styles, UserSource(face))

    def _stack(self, spec: FontSpec) -> FontStack:
        sizeless = spec._replace(size=0.0, letter_spacing=1.0 if spec.letter_spacing else 0.0, word_spacing=0.0)
        stack = self._stacks.get(sizeless)
        if stack is None:
            sources = [source for family in (*spec.families, _STANDARD_FAMILY) for source in self._match(family, spec)]
            fallbacks = [source for name in self._user_families for source in _nearest(self._user_families, name, spec)]
            fallbacks += map(PackagedSource, FALLBACK_FILES)
            stack = self._stacks[sizeless] = FontStack(sources, fallbacks, sizeless, self._loader.diagnostics)
        return stack

    def _match(self, family: Family, spec: FontSpec) -> list[FaceSource]:
        """A web font hides a user's font of the same name, and that a packaged one."""
        name = family.name.lower()
        for parse in self._announced.pop(name, ()):
            self._add_rule(parse())
        web = [] if family.generic else _nearest(self._web_families, name, spec)
        local = _nearest(self._user_families, name, spec)
        if not local and (file := file_of_family(name, spec.weight, spec.italic)):
            local = [PackagedSource(file)]
        return [*web, *(ShadowedSource(source, web) for source in local)] if web else local


def _register(families: _Families, name: str, styles: Styles, source: FaceSource) -> None:
    families.setdefault(name.lower(), {}).setdefault(styles, []).append(source)


def _nearest(families: _Families, name: str, spec: FontSpec) -> list[FaceSource]:
    """The faces of a family's nearest style, the last declared first."""
    family = families.get(name)
    return family[nearest_styles(family, spec)][::-1] if family else []
