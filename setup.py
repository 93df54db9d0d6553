"""Compiles the engine with mypyc where that is possible. It also ships the browser's page as a package.

Set SUPERTROOPER_BUILD to "pure" to skip compiling, or to "compiled" to fail rather than fall back.
"""

import os
import sys
import tempfile
from pathlib import Path

from setuptools import find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError
from setuptools.extension import Extension

WANTED = os.environ.get("SUPERTROOPER_BUILD", "")
ENGINE = Path("src/supertrooper/engine")
# `Game` stays plain Python, to keep its docstrings and allow subclasses. The others run too seldom to repay compiling.
PLAIN = ("__init__", "game", "checks", "history", "advice", "forecast", "pickling")
PLAIN += ("catalog", "compiler", "effect_compiler")
COMPILED = sorted(path.as_posix() for path in ENGINE.rglob("*.py") if path.stem not in PLAIN)


def stay_pure(cause: BaseException) -> None:
    if WANTED == "compiled":
        raise cause
    print("supertrooper: the engine could not be compiled here, so it stays pure Python", file=sys.stderr)


class CompileAllOrNothing(build_ext):
    """The engine's compiled modules need each other, so when one fails none may be shipped."""

    def run(self) -> None:
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError, OSError) as error:
            stay_pure(error)
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)


def extensions(folder: str) -> list[Extension]:
    # Only wheels are compiled: in an editable install, a compiled module would hide edits to its source.
    if WANTED == "pure" or "bdist_wheel" not in sys.argv or sys.implementation.name != "cpython":
        return []
    from mypyc.build import mypycify

    # The build has only attrs installed, which is all that the engine's own code needs to know.
    flags = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports", f"--cache-dir={folder}/mypy"]
    try:
        found = mypycify([*flags, *COMPILED], opt_level="2", debug_level="0", group_name="supertrooper.engine.rules")
    except (SystemExit, PlatformError) as error:  # mypyc exits when its analysis fails
        stay_pure(error)
        return []
    for extension in found:  # a newer compiler's new warnings are no reason to give up
        extension.extra_compile_args = [flag for flag in extension.extra_compile_args if flag != "-Werror"]
    return found


# A new folder each time, since whatever an earlier build left in the usual one would be shipped too.
with tempfile.TemporaryDirectory() as scratch:
    setup(
        packages=[*find_packages("src"), "supertrooper.webpage"],
        package_dir={"": "src", "supertrooper.webpage": "clients/web"},
        package_data={
            "supertrooper": ["py.typed"],
            "supertrooper.ai.bots": ["*.json"],
            "supertrooper.cards": ["builtin/*"],
            "supertrooper.webpage": [f"**/*.{kind}" for kind in ("html", "css", "js", "svg")],
        },
        include_package_data=False,
        ext_modules=extensions(scratch),
        cmdclass={"build_ext": CompileAllOrNothing},
        options={"build": {"build_base": scratch}},
    )
