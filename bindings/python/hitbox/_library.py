"""Loading the shared library."""

import ctypes
import os
from pathlib import Path
from typing import Any

_path = os.environ.get("HITBOX_LIBRARY") or str(
    Path(__file__).with_name("libhitbox.dll" if os.name == "nt" else "libhitbox.so"))
try:
    # PyDLL keeps the interpreter's lock: most calls take less time than giving it up would.
    _library = ctypes.PyDLL(_path)
except OSError as error:
    raise ImportError(
        f"cannot load hitbox's library ({error}); install the package with pip, or set "
        "HITBOX_LIBRARY to the path of libhitbox.so") from None


def struct(name: str, /, **fields: Any) -> Any:
    # With no __dict__, a misspelt field is an error and not a new attribute.
    return type(name, (ctypes.Structure,), {"_fields_": list(fields.items()), "__slots__": ()})


def bind(name: str, result: Any, *arguments: Any) -> Any:
    function = _library[name]
    function.restype, function.argtypes = result, arguments
    return function


def address_of(name: str) -> int | None:
    return ctypes.cast(_library[name], ctypes.c_void_p).value
