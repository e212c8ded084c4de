"""What the commands that analyse many pages share."""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import click

import layoutlite
from layoutlite.commandline import Command, printable
from vips.analysis.choices import REGIONS, ROLES

if TYPE_CHECKING:
    from layoutlite import Capture, Options
    from layoutlite.archives import Archive


def takes_choice(command: Command) -> Command:
    """Give a command the options --role and --region, which it gets as `roles` and `regions`."""
    role = click.option(
        "--role", "roles", type=click.Choice(ROLES), multiple=True, help="Take only blocks of this role. Repeatable."
    )
    region = click.option(
        "--region", "regions", type=click.Choice(REGIONS), multiple=True, help="Take only this region. Repeatable."
    )
    return role(region(command))


def _web_address(_context: click.Context, _parameter: click.Parameter, value: str | None) -> str | None:
    if value is None:
        return None
    from vips.analysis.links.urls import WEB, normalise_url

    url = normalise_url(value)
    if url is None or not url.startswith(WEB):
        raise click.BadParameter(f"{value!r} is no URL such as https://example.org/")
    return url


base_url_option = click.option(
    "--base-url", metavar="URL", callback=_web_address, help="Where a saved page, or the top of a folder, was."
)


def addressed(captures: "Archive", base_url: str | None) -> "Iterator[Capture]":
    """With an address for each saved page that does not know its own."""
    in_folders = {file.location for file in captures.collection.inputs if file.root}
    for capture in captures:
        if base_url and capture.url.startswith("file:///"):
            path = re.sub(r"^file:///[^/]*/|(?<=/)index\.html$", "", capture.url)
            capture.url = f"{base_url.rstrip('/')}/{path}" if capture.entry.source in in_folders else base_url
        yield capture


def settings_of(options: "Options", **own: object) -> dict[str, object]:
    """Those of a result that covers many pages."""
    return {**own, "viewport": options["viewport"], "parser": options["parser"]}


def rendering_of(options: "Options") -> object:
    """What the summary of any page would say of the engine's versions and settings."""
    return layoutlite.render("", **options).summary()["rendering"]


def print_lines(lines: Iterable[str]) -> None:
    click.echo("".join(f"{printable(line)}\n" for line in lines), nl=False)


def one_format(**flags: bool) -> str:
    """The name of the one flag that is set, or "text"."""
    chosen = [name for name, is_set in flags.items() if is_set]
    if len(chosen) > 1:
        raise click.UsageError(f"choose one of --{chosen[0]} and --{chosen[1]}")
    return chosen[0] if chosen else "text"
