"""Styles computed straight from declarations, with no document and no user-agent sheet."""

from layoutlite.css.compute import Applied, compute_style
from layoutlite.css.declarations import parse_block
from layoutlite.css.environment import Environment, Subject
from layoutlite.css.serialize import serialize
from layoutlite.diagnostics import Diagnostics
from layoutlite.limits import Limits
from layoutlite.resources import Loader
from layoutlite.text.library import FontLibrary


def environment(quirks=False):
    return Environment((1000, 500), FontLibrary(Loader(lambda url: None, Diagnostics(), Limits())), quirks)


def style_of(css, kind="", quirks=False, registrations=()):
    """The style of the last of the nested elements in `parent's declarations >> child's`, below an unstyled root."""
    shared = environment(quirks)
    shared.registrations.update(registrations)
    style = compute_style([], None, "", shared, Subject())
    *ancestors, own = css.split(">>")
    for text, its_kind in [*[(text, "") for text in ancestors], (own, kind)]:
        block = parse_block(text, "https://example.org/css/main.css", quirks)
        applied = [Applied(declarations, False, 0) for declarations in (block.normal, block.important) if declarations]
        style = compute_style(applied, style, its_kind, shared, Subject())
    return style


def value_of(css, name, **options):
    return serialize(style_of(css, **options), name)
