"""What the commands that analyse many pages share."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Final

import click

import layoutlite
from layoutlite import InputError
from layoutlite.commandline import Command, printable, rendered
from vips.analysis.choices import REGIONS, ROLES

if TYPE_CHECKING:
    from layoutlite import Capture, Options, Page

NO_PAGE: Final = "no page could be rendered"


def takes_choice(command: Command) -> Command:
    """Give a command the options --role and --region, which it gets as `roles` and `regions`."""
    role = click.option(
        "--role", "roles", type=click.Choice(ROLES), multiple=True, help="Take only blocks of this role. Repeatable."
    )
    region = click.option(
        "--region", "regions", type=click.Choice(REGIONS), multiple=True, help="Take only this region. Repeatable."
    )
    return role(region(command))


def _base_url(_context: click.Context, _parameter: click.Parameter, value: str | None) -> str | None:
    if value is None:
        return None
    from vips.analysis.links.addresses import checked_base_url

    try:
        return checked_base_url(value)
    except InputError as error:
        raise click.BadParameter(str(error)) from None


base_url_option = click.option(
    "--base-url", metavar="URL", callback=_base_url, help="Where a saved page, or the top of a folder, was."
)


def pages_of(captures: "Iterable[Capture]", options: "Options") -> "Iterator[Page]":
    """Those that can be rendered. It is an error if none can."""
    is_empty = True
    for page in rendered(captures, options):
        is_empty = False
        yield page
    if is_empty:
        raise InputError(NO_PAGE)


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
