"""The fonts that one page can use."""

from collections.abc import Sequence

from layoutlite.resources import Loader
from layoutlite.text.font import Font
from layoutlite.text.specs import FontFaceRule, FontSpec


class FontLibrary:
    def __init__(self, loader: Loader, user_fonts: Sequence[bytes] = ()) -> None:
        raise NotImplementedError

    def add_rule(self, rule: FontFaceRule) -> None:
        """Declare a web font. All rules are added before the first call of `font`."""
        raise NotImplementedError

    def font(self, spec: FontSpec) -> Font:
        """The same object for equal specs."""
        raise NotImplementedError
