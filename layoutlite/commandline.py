"""What the commands of both packages share: their page argument, their options, their errors and their output."""

import dataclasses
import functools
import io
import json
import re
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import click

import layoutlite
from layoutlite.errors import InputError, LayoutliteError
from layoutlite.limits import Limits
from layoutlite.version import is_compiled

if TYPE_CHECKING:
    from layoutlite.page import Options, Page

Command = Callable[..., None]

CONTROL_CHARACTERS: Final = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Program(click.Group):
    """Writes UTF-8 whatever the locale, and turns each documented error into one line."""

    def invoke(self, ctx: click.Context) -> object:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
        try:
            return super().invoke(ctx)
        except LayoutliteError as error:
            raise click.ClickException(printable(str(error))) from error
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            raise click.ClickException(
                f"{error.filename}: {error.strerror}" if error.filename else str(error)
            ) from error


def program(function: Callable[[], None]) -> click.Group:
    """Make a command group of a function, whose docstring is its help."""
    build = "compiled" if is_compiled() else "plain Python"
    versioned = click.version_option(layoutlite.__version__, message=f"%(prog)s %(version)s ({build})")(function)
    return click.group(cls=Program, context_settings={"help_option_names": ["-h", "--help"]})(versioned)


def takes_options(command: Command) -> Command:
    """Give a command the options of rendering, which it gets as `options`."""

    @click.option(
        "--viewport",
        metavar="WxH",
        default="1366x768",
        show_default=True,
        callback=_viewport,
        help="The window's size.",
    )
    @click.option(
        "--parser",
        type=click.Choice(["html5lib", "native"]),
        default="html5lib",
        show_default=True,
        help="The HTML parser.",
    )
    @click.option("--font", "fonts", metavar="FILE", multiple=True, help="Add a font file.")
    @click.option("--limit", "limits", metavar="NAME=N", multiple=True, callback=_limits, help="Set a limit on input.")
    @click.option("--strict", is_flag=True, help="Fail if a stylesheet is missing.")
    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        options = {name: arguments.pop(name) for name in ("viewport", "parser", "fonts", "limits", "strict")}
        command(options=options, **arguments)

    return run


def takes_page(command: Command) -> Command:
    """Give a command the argument PAGE, which it gets rendered, as `page`."""

    @click.argument("location", metavar="PAGE")
    @click.option("--url", metavar="URL", help="The page's address.")
    @click.option("--root", metavar="DIR", help="The folder that paths from / start at. Nothing outside it is read.")
    @takes_options
    @functools.wraps(command)
    def run(location: str, url: str | None, root: str | None, options: "Options", **arguments: Any) -> None:
        page = _render(location, url, root, options)
        command(page=page, **arguments)
        _summarise_diagnostics(page)

    return run


def printable(text: str) -> str:
    """A page's text without the characters that would steer a terminal."""
    return CONTROL_CHARACTERS.sub("\ufffd", text)


def print_json(document: object) -> None:
    text = json.dumps(document, ensure_ascii=False, indent=1)
    click.echo(CONTROL_CHARACTERS.sub(lambda match: f"\\u{ord(match[0]):04x}", text))


def _render(location: str, url: str | None, root: str | None, options: "Options") -> "Page":
    if location != "-":
        return layoutlite.render_file(location, url=url, root=root, **options)
    html = sys.stdin.buffer.read((options.get("limits") or Limits()).html_bytes + 1)
    try:
        return layoutlite.render(html, url, {"/": Path(root)} if root else None, **options)
    except InputError as error:
        raise InputError(f"standard input: {error}") from None


def _summarise_diagnostics(page: "Page") -> None:
    """One line of standard error for each kind."""
    counts = Counter(diagnostic.kind for diagnostic in page.diagnostics)
    for kind, count in counts.items():
        first = next(diagnostic for diagnostic in page.diagnostics if diagnostic.kind == kind)
        more = f", and {count - 1} more" if count > 1 else ""
        click.echo(f"note: {printable(' '.join(str(first).split()))}{more}", err=True)


def _viewport(_context: click.Context, _parameter: click.Parameter, value: str) -> tuple[int, int]:
    if match := re.fullmatch(r"([1-9][0-9]{0,5})[xX×,]([1-9][0-9]{0,5})", value):
        return int(match[1]), int(match[2])
    raise click.BadParameter(f"{value!r} is no size such as 1366x768")


def _limits(_context: click.Context, _parameter: click.Parameter, values: tuple[str, ...]) -> Limits:
    names = [field.name for field in dataclasses.fields(Limits)]
    chosen = {}
    for value in values:
        name, _, amount = value.partition("=")
        if name not in names or not re.fullmatch("[0-9]{1,18}", amount):
            raise click.BadParameter(f"{value!r} is not NAME=N, with one of the names {', '.join(names)}")
        chosen[name] = int(amount)
    return Limits(**chosen)
