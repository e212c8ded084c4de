"""Fuzz one target with atheris (`pip install atheris`), from the corpus's seeds. Needs the plain Python build."""

import argparse
import sys
import tempfile
from pathlib import Path

import atheris

from tests.fuzz.faults import Faults

TRACED = {
    "sheet": ["layoutlite.css"],
    "values": ["layoutlite.css"],
    "selectors": ["layoutlite.css"],
    "layout": ["layoutlite.boxes", "layoutlite.layout"],
    "segmentation": ["vips"],
    "views": ["layoutlite.paint", "vips.views"],
    "svg": ["layoutlite.paint.svg"],
    "archives": ["layoutlite.archives"],
}


def main():
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("target", choices=TRACED)
    command.add_argument("faults", type=Path, help="the folder for inputs that fail")
    command.add_argument("--seconds", type=int, default=600)
    arguments = command.parse_args()
    from tests.fuzz.targets import TARGETS, seeds

    target, faults = TARGETS[arguments.target], Faults(arguments.faults)
    with tempfile.TemporaryDirectory() as folder:
        for number, seed in enumerate(seeds(target)):
            Path(folder, str(number)).write_bytes(seed)
            faults.try_out(target, seed)  # which also imports what is loaded on demand
        trace(tuple(TRACED[arguments.target]))
        longest = 200 if arguments.target in ("layout", "segmentation", "views", "svg") else 4000
        flags = [f"-max_total_time={arguments.seconds}", f"-max_len={longest}", "-len_control=0", "-verbosity=0"]
        atheris.Setup([sys.argv[0], folder, *flags, "-print_final_stats=1"], lambda data: faults.try_out(target, data))
        atheris.Fuzz()


def trace(packages):
    """Have atheris follow the branches of the functions and methods of these packages."""
    for name, module in list(sys.modules.items()):
        if name.startswith(packages):
            classes = [value for value in vars(module).values() if isinstance(value, type)]
            for owner in (module, *classes):
                for value in list(vars(owner).values()):
                    if hasattr(value, "__code__") and value.__module__ == name:
                        atheris.instrument_func(value)


if __name__ == "__main__":
    main()
