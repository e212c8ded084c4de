"""`python -m layoutlite`."""

from layoutlite.cli import main

main(prog_name="layoutlite")
