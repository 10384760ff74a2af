#!/usr/bin/python3
"""Writes all that comes from the headers: bindings/api.json, the raw layers and the reference.

usage: generate.py [--check]

Each emit_*.py here has emit(headers), which gives files' text by their paths from the project's
root. With --check nothing is written, and it fails if any file is out of date.
"""

import importlib
import sys
from pathlib import Path

from describe import describe

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]


def main() -> None:
    if sys.argv[1:] not in ([], ["--check"]):
        sys.exit(__doc__)
    headers = describe(ROOT / "include")
    files: dict[str, str] = {}
    for emitter in sorted(HERE.glob("emit_*.py")):
        files.update(importlib.import_module(emitter.stem).emit(headers))
    stale = [name for name, text in files.items()
             if not (ROOT / name).exists() or (ROOT / name).read_text(encoding="utf-8") != text]
    if stale and sys.argv[1:]:
        sys.exit(f"These no longer match the headers. Run make generate.\n  {' '.join(stale)}")
    for name in stale:
        (ROOT / name).parent.mkdir(parents=True, exist_ok=True)
        (ROOT / name).write_text(files[name], encoding="utf-8")


if __name__ == "__main__":
    main()
