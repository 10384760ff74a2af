"""The game's own arrays: in place where their layout allows, and otherwise copied."""

import ctypes
import sys
from array import array
from ctypes import c_int, c_ssize_t, c_void_p, py_object
from typing import Any, Protocol, Sequence

from . import _c
from ._errors import ArgumentError


class Array(Protocol):
    """A NumPy array, array.array, memoryview or list."""

    def __len__(self) -> int: ...

    def __getitem__(self, index: Any, /) -> Any: ...


class PyBuffer(ctypes.Structure):
    """Python's Py_buffer: the one way to the address of a strided or read-only buffer."""

    _fields_ = [
        ("buf", c_void_p), ("obj", c_void_p), ("len", c_ssize_t), ("itemsize", c_ssize_t),
        ("readonly", c_int), ("ndim", c_int), ("format", c_void_p), ("shape", c_void_p),
        ("strides", c_void_p), ("suboffsets", c_void_p), ("internal", c_void_p),
    ]


_PYBUF_RECORDS_RO = 0x1C
_get_buffer = ctypes.PYFUNCTYPE(c_int, py_object, ctypes.POINTER(PyBuffer), c_int)(
    ("PyObject_GetBuffer", ctypes.pythonapi))
_release_buffer = ctypes.PYFUNCTYPE(None, ctypes.POINTER(PyBuffer))(
    ("PyBuffer_Release", ctypes.pythonapi))
_NATIVE_ORDER = "@=<" if sys.byteorder == "little" else "@=>!"


def address_of(view: memoryview) -> int:
    """Good for as long as `view` lives, which also stops its array from being resized."""
    buffer = PyBuffer()
    _get_buffer(view, buffer, _PYBUF_RECORDS_RO)
    address: int = buffer.buf or 0
    _release_buffer(buffer)
    return address


def item_code(view: memoryview) -> str:
    """The struct module's letter for the items, unless their bytes are in the wrong order."""
    return view.format.lstrip(_NATIVE_ORDER)


class Column:
    """Numbers that C may use for as long as this lives."""

    __slots__ = ("view", "address", "stride", "copied")

    def __init__(self, view: memoryview, copied: bool) -> None:
        self.view, self.copied = view, copied
        self.address = address_of(view)
        self.stride = view.strides[0] if view.strides else 0


def _in_place(values: Any, name: str, codes: Sequence[str]) -> Column | None:
    try:
        view = memoryview(values)
    except TypeError:
        return None
    if view.ndim != 1:
        raise ArgumentError(f"{name} has the shape {view.shape}; give one column, as in a[:, 0]")
    if item_code(view) not in codes or view.itemsize > 4:
        return None
    column = Column(view, False)
    aligned = (column.address | column.stride) % view.itemsize == 0
    return column if aligned and column.stride > 0 else None


def _is_numpy(values: object) -> bool:
    return isinstance(values, getattr(sys.modules.get("numpy"), "ndarray", ()))


def _copy(values: Any, code: str) -> Column:
    copy = values.astype(code) if _is_numpy(values) else array(code, list(values))
    return Column(memoryview(copy), True)


def columns(named: dict[str, tuple[Any, str]]) -> list[Column]:
    """Arrays of floats ("f") or tags ("I"), by name, as columns that all have one stride."""
    found = [
        _in_place(values, name, ("f",) if code == "f" else ("I", "L")) or _copy(values, code)
        for name, (values, code) in named.items()
    ]
    if any(column.stride != found[0].stride for column in found):
        found = [
            column if column.stride == 4 else _copy(*given)
            for column, given in zip(found, named.values())
        ]
    return found


def indices(values: Any, name: str) -> Column:
    """Indices into a swarm's shapes. One that is out of range stays so, and never wraps round."""
    column = _in_place(values, name, ("B", "H", "I", "i", "L", "l"))
    if column:
        return column
    past = _c.HB_MAX_SWARM_SHAPES
    if not _is_numpy(values):
        return _copy([index if 0 <= index < past else past for index in values], "I")
    if values.dtype.kind not in "biu":
        raise TypeError(f"{name} holds {values.dtype}; give integers")
    return _copy(values.astype("q").clip(-1, past), "I")


def check_lengths(named: dict[str, Column], count: int | None) -> int:
    """How many items to use: `count` if all hold that many, or else their one length."""
    for name, column in named.items():
        length = len(column.view)
        if count is not None and length < count:
            raise ArgumentError(f"{name} has {length} items; {count} are needed")
        if count is None and length != len(named["x"].view):
            raise ArgumentError(f"{name} has {length} items, but x has {len(named['x'].view)}")
    return len(named["x"].view) if count is None else count
