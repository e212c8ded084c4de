"""What the commands of both packages share: their page argument, their options, their errors and their output."""

import atexit
import functools
import gc
import io
import json
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final, NamedTuple

import click

import layoutlite
from layoutlite import archives, option_values
from layoutlite.errors import InputError, LayoutliteError, LimitError
from layoutlite.garbage import collection_paused
from layoutlite.limits import Limits
from layoutlite.version import is_compiled

if TYPE_CHECKING:
    from layoutlite.archives import Capture, Entry, Input, Selection
    from layoutlite.page import Options, Page

Command = Callable[..., None]

RESOURCES: Final = "--resources"
CONTROL_CHARACTERS: Final = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class _PageRequest(NamedTuple):
    url: str | None
    date: datetime | None
    root: str | None
    resources: "list[Input] | None"
    index_dir: str | None


class Program(click.Group):
    """Writes UTF-8 whatever the locale, and turns each documented error into one line."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """After a command's arguments, --resources takes all the paths that follow it, as a wildcard gives them."""
        name, command, words = super().resolve_command(ctx, args)
        if command is None or RESOURCES not in words:
            return name, command, words
        start = words.index(RESOURCES)
        given = command.make_context(name, words[:start], ctx, resilient_parsing=True).params
        if given.get("location") or given.get("locations"):
            paths = list(takewhile(lambda word: not word.startswith("-"), words[start + 1 :]))
            words[start + 1 : start + 1 + len(paths)] = paths[:1] + [f"{RESOURCES}={path}" for path in paths[1:]]
        return name, command, words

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
    atexit.register(gc.freeze)  # or the interpreter would search all that is left for cycles, several times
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
        callback=option_values.viewport,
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
    @click.option(
        "--limit",
        "limits",
        metavar="NAME=N",
        multiple=True,
        callback=option_values.limits,
        help="Set a limit on input.",
    )
    @click.option("--strict", is_flag=True, help="Fail if a stylesheet is missing.")
    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        options = {name: arguments.pop(name) for name in ("viewport", "parser", "fonts", "limits", "strict")}
        command(options=options, **arguments)

    return run


def takes_page(command: Command) -> Command:
    """Give a command the argument PAGE, which may be an archive or a folder too. It gets it rendered, as `page`."""
    return click.argument("location", metavar="PAGE")(_renders_page(command))


def takes_optional_page(command: Command) -> Command:
    """The same as the option --page, without which `page` is None."""
    return click.option("--page", "location", metavar="PAGE", help="A page or an archive.")(_renders_page(command))


def takes_inputs(command: Command) -> Command:
    """Give a command the arguments INPUT... and their filters: `inputs`, `resources`, `index_dir` and `selection`."""

    @_takes_locations
    @functools.wraps(command)
    def run(locations: tuple[str, ...], **arguments: Any) -> None:
        if "-" in locations:
            raise click.UsageError("this command does not read standard input; give it files or folders")
        command(inputs=archives.find_inputs(locations), **arguments)

    return run


def takes_captures(command: Command) -> Command:
    """Give a command the arguments INPUT...: pages, folders or archives, or - alone. It gets `captures` and `options`.

    The captures are an `Archive`, or for - a list of one. They can be iterated over more than once. Problems go to
    standard error, and no page at all is an error.
    """

    @_takes_locations
    @takes_options
    @functools.wraps(command)
    def run(locations: tuple[str, ...], options: "Options", selection: "Selection", **arguments: Any) -> None:
        resources, index_dir, limits = arguments.pop("resources"), arguments.pop("index_dir"), options.get("limits")
        layoutlite.render("", **options)  # raises for options that no page would pass, such as a missing font
        if "-" in locations:
            capture = _standard_input(limits or Limits())
            if len(locations) > 1 or resources or selection.rejects(capture.entry):
                raise click.UsageError("standard input goes with no other input, no resources and no filter")
            command(captures=[capture], options=options, **arguments)
            return
        collection = archives.Collection(archives.find_inputs(locations), resources, index_dir=index_dir, limits=limits)
        probe = archives.Archive(collection, selection)
        if next(iter(probe), None) is None:
            raise InputError(probe.why_empty())
        command(captures=archives.Archive(collection, selection, _note_problem), options=options, **arguments)

    return run


def _takes_locations(command: Command) -> Command:
    @click.argument("locations", metavar="INPUT...", nargs=-1, required=True)
    @click.option(
        "--match", metavar="REGEX", default="", callback=option_values.regex, help="Take only URLs that contain this."
    )
    @click.option("--since", metavar="DATE", callback=option_values.date, help="Take only captures from this date on.")
    @click.option("--until", metavar="DATE", callback=option_values.date, help="Take only captures up to this date.")
    @click.option(
        "--status",
        metavar="LIST",
        default="200",
        show_default=True,
        callback=option_values.statuses,
        help="The HTTP statuses to take, such as 200,4xx, or any.",
    )
    @_takes_resources
    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        selection = archives.Selection(*[arguments.pop(name) for name in ("match", "since", "until", "status")])
        command(selection=selection, **arguments)

    return run


def _standard_input(limits: Limits) -> "Capture":
    """Its page, which has no address and no resources. Nothing is read until it is rendered."""
    from layoutlite.resources import Resource

    read = functools.cache(lambda: sys.stdin.buffer.read(limits.html_bytes + 1))
    entry = archives.Entry("standard input")
    return archives.Capture(entry, lambda entry, _: (Resource(read(), entry.url), lambda _: None), limits)


def rendered(captures: "Iterable[Capture]", options: "Options") -> "Iterator[Page]":
    """Each capture as a page. One that is unreadable or past a limit is noted on standard error, and left out."""
    for capture in captures:
        try:
            page = capture.render(**options)
        except InputError as error:
            note(f"left out: {error}")
        except LimitError as error:
            note(f"left out: {capture.url}: {error}")
        else:
            yield page


def note(text: str) -> None:
    """One line of standard error."""
    click.echo(f"note: {printable(' '.join(text.split()))}", err=True)


def printable(text: str) -> str:
    """A page's text without the characters that would steer a terminal."""
    return CONTROL_CHARACTERS.sub("\ufffd", text)


def print_json(document: object, indent: int | None = 1) -> None:
    text = json.dumps(document, ensure_ascii=False, indent=indent)
    click.echo(CONTROL_CHARACTERS.sub(lambda match: f"\\u{ord(match[0]):04x}", text))


def _takes_resources(command: Command) -> Command:
    @click.option(
        RESOURCES,
        metavar="PATH...",
        multiple=True,
        help="Archives that only supply resources and the originals of revisits; or none, for no index.",
    )
    @click.option("--index-dir", metavar="DIR", help="Where indexes of archives are kept.  [default: the user's cache]")
    @functools.wraps(command)
    def run(resources: tuple[str, ...], **arguments: Any) -> None:
        if "none" in resources and len(resources) > 1:
            raise click.BadParameter("none goes with no path", param_hint=RESOURCES)
        command(resources=None if "none" in resources else archives.find_inputs(resources), **arguments)

    return run


def _renders_page(command: Command) -> Command:
    @click.option("--url", metavar="URL", help="The page to take from an archive, or a saved page's address.")
    @click.option(
        "--date",
        metavar="DATE",
        callback=option_values.date,
        help="Take the capture nearest to this.  [default: latest]",
    )
    @click.option("--root", metavar="DIR", help="The folder that paths from / start at. Nothing outside it is read.")
    @_takes_resources
    @takes_options
    @functools.wraps(command)
    def run(location: str | None, options: "Options", **arguments: Any) -> None:
        request = _PageRequest(*[arguments.pop(name) for name in _PageRequest._fields])
        with collection_paused():  # also for the engine's imports
            page = None if location is None else _render(location, request, options)
        command(page=page, **arguments)
        if page is not None:
            _summarise_diagnostics(page)

    return run


def _render(location: str, request: _PageRequest, options: "Options") -> "Page":
    if location == "-":
        if request.resources:
            raise click.BadParameter("it does not apply to standard input", param_hint=RESOURCES)
        return _render_standard_input(request.url, request.root, options)
    inputs = archives.find_inputs(location)
    is_page = inputs == [(location, "page", None)]
    if is_page and not request.resources and "://" not in location:
        return layoutlite.render_file(location, url=request.url, root=request.root, **options)
    if is_page:
        inputs = [inputs[0]._replace(root=request.root)]
    limits = options.get("limits")
    collection = archives.Collection(inputs, request.resources, index_dir=request.index_dir, limits=limits)
    if is_page:
        entry = next(collection.entries(inputs[0]))
        entry = entry._replace(url=request.url or entry.url, date=request.date or entry.date)
        return collection.capture(entry).render(**options)
    archive = archives.Archive(collection, archives.Selection(statuses=None))
    try:
        return archives.choose(archive, location, request.url, request.date).render(**options)
    finally:
        if archive.problems and archive.found:
            more = f", and {len(archive.problems) - 1} more" if len(archive.problems) > 1 else ""
            note(archive.problems[0].describe() + more)


def _render_standard_input(url: str | None, root: str | None, options: "Options") -> "Page":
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
        note(f"{first}{more}")


def _note_problem(entry: "Entry") -> None:
    note(entry.describe())
