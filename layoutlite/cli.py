"""The `layoutlite` command."""

from typing import TYPE_CHECKING, Final

import click

from layoutlite.commandline import print_json, printable, program, takes_page

if TYPE_CHECKING:
    from layoutlite import Node, Page

BOXES_FORMAT: Final = 1
EXCERPT_LENGTH: Final = 40


@program
def main() -> None:
    """Lay out saved web pages without a browser.

    PAGE is an HTML file, a web archive, a folder, or - for standard input.
    """


@main.command()
@click.option("--select", "selector", metavar="CSS", help="List only the elements that match.")
@click.option("--style", "styles", metavar="NAME", multiple=True, help="Add a property; repeat it, or use commas.")
@click.option("--json", "as_json", is_flag=True, help="Write JSON.")
@takes_page
def boxes(page: "Page", selector: str | None, styles: tuple[str, ...], as_json: bool) -> None:
    """List the rectangle of each node of PAGE."""
    names = [name for style in styles for name in style.replace(",", " ").split()]
    for name in names:
        if name not in page.root.style:
            raise click.BadParameter(f"{name!r} is no property that layoutlite knows", param_hint="--style")
    try:
        nodes = [node for node in page.nodes() if node.rect] if selector is None else page.select(selector)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--select") from error
    if as_json:
        entries = [_entry(node, names) for node in nodes]
        print_json({"format": "layoutlite-boxes", "version": BOXES_FORMAT, **page.summary(), "nodes": entries})
    else:
        heading = "".join(f"{name:>9}" for name in ("x", "y", "width", "height")) + "  node"
        click.echo("\n".join([heading, *[printable(_row(node, names)) for node in nodes]]))


@main.command()
@click.option("-o", "--output", metavar="FILE", required=True, help="The PNG to write, or - for standard output.")
@click.option("--region", nargs=4, type=float, metavar="X Y W H", help="Paint only this part, in CSS pixels.")
@click.option("--scale", type=float, default=1.0, show_default=True, metavar="N", help="Pixels to a CSS pixel.")
@takes_page
def paint(page: "Page", output: str, region: tuple[float, float, float, float] | None, scale: float) -> None:
    """Draw PAGE as a PNG."""
    try:
        picture = page.picture(region, scale)
    except ValueError as error:
        raise click.UsageError(str(error)) from error
    with click.open_file(output, "wb", lazy=True) as file:
        picture.save(file)


def _entry(node: "Node", names: list[str]) -> dict[str, object]:
    entry: dict[str, object] = {"xpath": node.xpath, "tag": node.tag}
    entry |= {"rect": node.rect and node.rect.as_dict(), "visible": node.visible}
    if node.tag == "#text":
        entry["text"] = node.text
    if names:
        entry["style"] = {name: node.style[name] for name in names}
    return entry


def _row(node: "Node", names: list[str]) -> str:
    numbers = [f"{round(number, 2) + 0.0:.8g}" for number in node.rect] if node.rect else ["-"] * 4
    cells = ["".join(f" {number:>8}" for number in numbers), node.xpath]
    if node.tag == "#text":
        text = " ".join(node.text.split())
        cells.append(f'"{text}"' if len(text) <= EXCERPT_LENGTH else f'"{text[: EXCERPT_LENGTH - 1]}…"')
    return "  ".join(cells + [f"{name}: {node.style[name]};" for name in names])
