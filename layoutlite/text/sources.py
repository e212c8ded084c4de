"""Where a face comes from: the package, the user, or an `@font-face` rule. None is opened until text needs it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from layoutlite.resources import Loader
from layoutlite.text.face import Face, open_faces
from layoutlite.text.packaged import file_of_local_name, packaged_face
from layoutlite.text.sfnt import BrokenFontError
from layoutlite.text.specs import FontFaceRule, FontSource

_FORMATS: Final = ("", "woff2", "woff", "truetype", "opentype", "collection")


class FaceSource:
    def __init__(self, rule: FontFaceRule | None = None) -> None:
        self.rule = rule

    def face(self) -> Face | None:
        """None if it cannot be had."""
        raise NotImplementedError

    def may_cover(self, cluster: str) -> bool:
        """Whether the `unicode-range` lets the face be tried for a cluster."""
        return bool(self.within_range(cluster[0]))

    def within_range(self, characters: str) -> str:
        """Those of the characters that the `unicode-range` allows."""
        if self.rule is None or not self.rule.unicode_ranges:
            return characters
        return _within_ranges(characters, self.rule.unicode_ranges)


@lru_cache(maxsize=1024)
def _within_ranges(characters: str, ranges: tuple[tuple[int, int], ...]) -> str:
    return "".join(letter for letter in characters if any(first <= ord(letter) <= last for first, last in ranges))


class PackagedSource(FaceSource):
    def __init__(self, file: str) -> None:
        super().__init__()
        self._file = file

    def face(self) -> Face:
        return packaged_face(self._file)


class UserSource(FaceSource):
    def __init__(self, face: Face) -> None:
        super().__init__()
        self._face = face

    def face(self) -> Face:
        return self._face


class WebSource(FaceSource):
    """The first of a rule's sources that yields a face."""

    def __init__(self, rule: FontFaceRule, loader: Loader, user_faces: Sequence[Face]) -> None:
        super().__init__(rule)
        self._untried = [
            source for source in reversed(rule.sources) if is_supported(source) and _arrives_in_time(source, rule)
        ]
        self._loader = loader
        self._user_faces = user_faces
        self._face: Face | None = None

    def face(self) -> Face | None:
        while self._face is None and self._untried:
            source = self._untried.pop()
            self._face = self._find(source.location) if source.is_local else self._fetch(source.location)
        return self._face

    def _find(self, name: str) -> Face | None:
        for face in self._user_faces:
            if name.lower() in map(str.lower, face.unique_names()):
                return face
        file = file_of_local_name(name)
        return packaged_face(file) if file else None

    def _fetch(self, url: str) -> Face | None:
        resource = self._loader.fetch(url, "font")
        if resource is None:
            return None
        try:
            face = open_faces(resource.data, self._loader.limits.resource_bytes)[0]
            face.check_for_the_web()
        except BrokenFontError as error:
            subject = url.partition(",")[0] if url.startswith("data:") else url
            self._loader.diagnostics.add("missing-font", subject, str(error))
            return None
        return face


class ShadowedSource(FaceSource):
    """A face whose family name web fonts have taken: it serves only if all of those fail."""

    def __init__(self, source: FaceSource, web_sources: Sequence[FaceSource]) -> None:
        super().__init__()
        self._source = source
        self._web_sources = web_sources

    def face(self) -> Face | None:
        return None if any(source.face() for source in self._web_sources) else self._source.face()


def _arrives_in_time(source: FontSource, rule: FontFaceRule) -> bool:
    """On a first visit, Chromium does not wait for an optional font that has to be fetched."""
    return not rule.optional or source.is_local or source.location.startswith("data:")


def is_supported(source: FontSource) -> bool:
    """Whether Chromium would fetch it at all."""
    if not source.format and not source.is_local and source.location.lower().endswith(".eot"):
        return False
    return source.format.lower().removesuffix("-variations") in _FORMATS
