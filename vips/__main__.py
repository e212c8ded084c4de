"""`python -m vips`."""

from vips.cli import main

main(prog_name="vipseg")
