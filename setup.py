"""Compiles the engine with mypyc where there is a C compiler. All else is declared in pyproject.toml.

An editable install stays plain Python, and so does any install with LAYOUTLITE_PLAIN=1 in the environment.
"""

import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, PlatformError

HOT = [
    "layoutlite/geometry.py",
    "layoutlite/node.py",
    "layoutlite/reading.py",
    "layoutlite/resolved.py",
    "layoutlite/reveal.py",
    "layoutlite/dom/*.py",
    "layoutlite/text/*.py",
    "layoutlite/css/**/*.py",
    "layoutlite/boxes/**/*.py",
    "layoutlite/layout/**/*.py",
    "vips/segmentation/*.py",
    "vips/analysis/content/*.py",
    *[
        f"vips/analysis/{name}.py"
        for names in (
            "atoms bands columns landmarks places ranking regions roles weights",
            "language/spelling language/words links/urls records/matching records/words terms/emphasis terms/look",
        )
        for name in names.split()
    ],
]
PLAIN = [
    "__init__.py",
    "dom/html5.py",  # subclasses html5lib's classes
    "segmentation/settings.py",  # which `--help` reads
]


def wants_compiling() -> bool:
    return not os.environ.get("LAYOUTLITE_PLAIN") and bool({"bdist_wheel", "build_ext"} & set(sys.argv))


def has_c_compiler() -> bool:
    """Whether an empty extension builds, which also takes Python's headers."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "probe.c")
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n")
        command = build_ext(Distribution({"ext_modules": [Extension("probe", [str(source)])]}))
        command.build_lib = command.build_temp = folder
        command.ensure_finalized()
        try:
            command.run()
        except (CCompilerError, PlatformError):
            return False
    return True


def compiled_modules() -> list:
    from mypyc.build import mypycify

    paths = sorted(path for pattern in HOT for path in Path().glob(pattern))
    sources = [path.as_posix() for path in paths if not any(path.match(pattern) for pattern in PLAIN)]
    flags = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    extensions = mypycify(
        [*flags, *sources], opt_level="1", debug_level="0", multi_file=True, group_name="layoutlite.engine"
    )
    engine = extensions[0]  # the others only forward to it
    engine.include_dirs.append("build/layoutlite")
    if os.name != "nt":
        engine.extra_compile_args.append("-ffp-contract=off")  # a fused multiply-add rounds unlike Python
    return extensions


class BuildOnAllCores(build_ext):
    """setuptools runs extensions side by side, but not the many sources of one."""

    def build_extensions(self) -> None:
        compile_in_turn = self.compiler.compile

        def compile_at_once(sources: list[str], **options: object) -> list[str]:
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                return list(pool.map(lambda source: compile_in_turn([source], **options)[0], sources))

        if os.name != "nt":
            self.compiler.compile = compile_at_once
            self.parallel = True
        super().build_extensions()


setup(
    ext_modules=compiled_modules() if wants_compiling() and has_c_compiler() else [],
    cmdclass={"build_ext": BuildOnAllCores},
)
