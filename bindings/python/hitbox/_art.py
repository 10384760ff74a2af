"""Baking art, through the command that pip builds where the art libraries are present."""

import os
import subprocess
import sys
import warnings
from pathlib import Path

from ._errors import ArgumentError, Error, FormatError
from ._map import TileMap
from ._table import Table

_COMMAND = Path(__file__).with_name("hitbox-command")
_WHY_MISSING = Path(__file__).with_name("hitbox-command.txt")
_BAD_USAGE = 2


def _command() -> str:
    if not _COMMAND.exists():
        cause = _WHY_MISSING.read_text(encoding="utf-8") if _WHY_MISSING.exists() else ""
        raise Error(
            "this installation cannot read art. Install CMake, pkg-config and the libraries that "
            f"docs/guides/installing.md lists, and then install hitbox again. {cause}".rstrip())
    return str(_COMMAND)


def _baked(paths: tuple[str | os.PathLike[str], ...], options: dict[str, object]) -> bytes:
    words = [_command(), "bake"]
    for name, given in options.items():
        for value in given if isinstance(given, list) else [given]:
            if value is not None and value is not False:
                words.append(f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}"))
    words += ["--", *(os.fspath(path) for path in paths)]
    done = subprocess.run(words, capture_output=True)
    lines = [line.removeprefix("hitbox: ") for line in os.fsdecode(done.stderr).splitlines()]
    if done.returncode:
        raise (ArgumentError if done.returncode == _BAD_USAGE else FormatError)("\n".join(lines))
    for line in lines:
        warnings.warn(line.removeprefix("warning: "), stacklevel=3)
    return done.stdout


def bake(*paths: str | os.PathLike[str], **options: object) -> Table:
    """Makes a table of art files, folders and recipes, with the options of `hitbox bake`.

    `bake("art", origin="center", keep_going=True)` is `--origin center --keep-going`.
    """
    return Table.from_bytes(_baked(paths, {**options, "format": "hbx"}))


def bake_map(path: str | os.PathLike[str], **options: object) -> TileMap:
    """The same for a Tiled map or an LDtk level."""
    return TileMap.from_bytes(_baked((path,), {**options, "output": "-"}))


def main() -> None:
    """The `hitbox` command."""
    try:
        os.execv(_command(), ["hitbox", *sys.argv[1:]])
    except Error as error:
        sys.exit(f"hitbox: {error}")
