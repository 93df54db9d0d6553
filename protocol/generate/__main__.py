"""Writes the files in protocol/ that follow from the code: `python protocol/generate`. With --check, only compares."""

import argparse
import sys
from functools import partial
from pathlib import Path

import game
import reference
import schema
import vectors

FOLDER = Path(__file__).resolve().parent.parent
FILES = {
    "schema.json": schema.generate,
    "reference.md": reference.generate,
    "vectors.json": vectors.generate,
    "game.json": game.generate,
    "game-of-three.json": partial(game.generate, seats=3),
}


def main():
    parser = argparse.ArgumentParser(prog="python protocol/generate", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is out of date")
    check = parser.parse_args().check
    stale = []
    for name, generate in FILES.items():
        path, text = FOLDER / name, generate(FOLDER)
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            stale.append(name)
            if not check:
                path.write_text(text, encoding="utf-8", newline="\n")
                print(f"wrote {path}")
    if check and stale:
        sys.exit(f"Out of date: {', '.join(stale)}. If the change is meant, run `python protocol/generate`.")


if __name__ == "__main__":
    main()
