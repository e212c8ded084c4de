"""The options with which `vipseg segment` also writes pictures."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from layoutlite.commandline import Command

if TYPE_CHECKING:
    from vips import Block

SavePictures = Callable[["Block"], None]


def takes_pictures(command: Command) -> Command:
    """Give a command the options for pictures. It gets `save_pictures`, which writes those that were asked for."""

    @click.option("--picture", metavar="FILE", help="Also draw the blocks over the page, as a PNG.")
    @click.option(
        "--color-by",
        type=click.Choice(["depth", "region", "role"]),
        default="depth",
        show_default=True,
        help="What the colours of --picture mean.",
    )
    @click.option("--crops", metavar="DIR", help="Also save each block's picture, as DIR/<id>.png.")
    @functools.wraps(command)
    def run(picture: str | None, color_by: str, crops: str | None, **arguments: Any) -> None:
        def save_pictures(root: "Block") -> None:
            import vips

            if picture is not None:
                vips.picture(root, color_by).save(picture)
            if crops is not None:
                vips.save_crops(root, crops)

        command(save_pictures=save_pictures, **arguments)

    return run
