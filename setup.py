"""Compiles the engine with mypyc where that is possible. It also ships the browser's page as a package.

Set SUPERTROOPER_BUILD to "pure" to skip compiling, or to "compiled" to fail rather than fall back.
"""

import os
import sys
import tempfile
from pathlib import Path

from setuptools import Distribution, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError
from setuptools.extension import Extension

WANTED = os.environ.get("SUPERTROOPER_BUILD", "")
ENGINE = Path("src/supertrooper/engine")
# `Game` stays plain Python, to keep its docstrings and allow subclasses. The others run too seldom to repay compiling.
PLAIN = ("__init__", "game", "advice", "catalog", "compiler", "pickling")
COMPILED = sorted(path.as_posix() for path in ENGINE.rglob("*.py") if path.stem not in PLAIN)


def has_compiler() -> bool:
    """Try a tiny extension, which also shows whether Python's headers are there."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "probe.c")
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n")
        command = build_ext(Distribution({"ext_modules": [Extension("probe", [str(source)])]}))
        command.build_lib = command.build_temp = folder
        try:
            command.ensure_finalized()
            command.run()
        except (CCompilerError, ExecError, PlatformError, OSError):
            return False
    return True


def extensions() -> list[Extension]:
    # Only wheels are compiled: in an editable install, a compiled module would hide edits to its source.
    if WANTED == "pure" or "bdist_wheel" not in sys.argv:
        return []
    if WANTED != "compiled" and (sys.implementation.name != "cpython" or not has_compiler()):
        print("supertrooper: no C compiler works here, so the engine stays pure Python", file=sys.stderr)
        return []
    from mypyc.build import mypycify

    # The build has only attrs installed, which is all that the engine's own code needs to know.
    flags = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    return mypycify([*flags, *COMPILED], opt_level="2", debug_level="0", group_name="supertrooper.engine.rules")


setup(
    packages=[*find_packages("src"), "supertrooper.webpage"],
    package_dir={"": "src", "supertrooper.webpage": "clients/web"},
    package_data={
        "supertrooper": ["py.typed"],
        "supertrooper.ai.bots": ["odds.json"],
        "supertrooper.cards": ["builtin/*"],
        "supertrooper.webpage": [f"{folder}*.{kind}" for folder in ("", "*/") for kind in ("html", "css", "js", "svg")],
    },
    include_package_data=False,
    ext_modules=extensions(),
)
