"""The option of the commands that write one HTML file."""

import click

output_option = click.option(
    "-o", "--output", metavar="FILE", required=True, help="The HTML file to write, or - for standard output."
)


def write_html(html: str, output: str) -> None:
    with click.open_file(output, "wb") as file:
        file.write(html.encode())
