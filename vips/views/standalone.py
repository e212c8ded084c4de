"""HTML files that stand alone: their styles and scripts are inlined, and the browser is told to make no request."""

import hashlib
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from io import BytesIO
from typing import TYPE_CHECKING, Final

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

if TYPE_CHECKING:
    from PIL.Image import Image

HEAD: Final = Markup("""<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="referrer" content="no-referrer">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<style>{style}</style>""")
IMAGE_QUALITY: Final = 80


def standalone_page(template: str, styles: Sequence[str], scripts: Sequence[str] = (), **context: object) -> str:
    """Fill in a template, which gets `head` to begin its head with, and `script` to end its body with.

    All three kinds of file are named from `vips/views/`. No other style or script has any effect in the result,
    not even a `style` attribute, and images must be `data:` URLs.
    """
    style, script = _joined(styles), _joined(scripts)
    policy = (
        f"default-src 'none'; img-src data:; style-src {_allowed(style)}; script-src {_allowed(script)}; "
        "base-uri 'none'; form-action 'none'"
    )
    html = (
        _environment()
        .get_template(template)
        .render(
            head=HEAD.format(policy=Markup(policy), style=style),
            script=Markup("<script>{}</script>").format(script) if script else "",
            **context,
        )
    )
    return html.encode(errors="replace").decode()  # a page given as a string may hold lone surrogates


def data_url(image: "Image") -> str:
    """An image as WebP, which takes a fifth of the room of PNG where there are photographs."""
    file = BytesIO()
    image.save(file, "WEBP", quality=IMAGE_QUALITY, method=1)
    return f"data:image/webp;base64,{b64encode(file.getvalue()).decode()}"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("vips", "views"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment


def _joined(names: Sequence[str]) -> Markup:
    return Markup("\n".join([files("vips.views").joinpath(name).read_text(encoding="utf-8") for name in names]))


def _allowed(source: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(source.encode()).digest()).decode()}'" if source else "'none'"
