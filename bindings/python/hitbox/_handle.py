"""Who owns the library's objects."""

import ctypes
from typing import Any, NoReturn, TypeVar

from ._errors import call

_Self = TypeVar("_Self")
_untrack = ctypes.PYFUNCTYPE(None, ctypes.py_object)(("PyObject_GC_UnTrack", ctypes.pythonapi))


class Handle:
    """A C object, destroyed with its last reference and before the handles that it `needs`.

    ctypes takes it as the pointer. With no `destroy` it is borrowed from what it needs.
    """

    __slots__ = ("_as_parameter_", "address", "destroy", "needs")

    def __init__(self, pointer: ctypes.c_void_p, destroy: Any, *needs: "Handle") -> None:
        self._as_parameter_, self.destroy, self.needs = pointer, destroy, needs
        self.address = pointer.value or 0
        # The cycle collector finalises in any order, and a game's own __del__ may yet use this
        # object. Handles form no cycles, so their reference counts alone can decide.
        _untrack(self)

    def __del__(self) -> None:
        if self.destroy is not None:
            self.destroy(self._as_parameter_)

    def __reduce__(self) -> NoReturn:
        raise TypeError("cannot copy or pickle this; see Table.to_bytes and World.snapshot")


class Immutable:
    """Is its own copy, so that a game may deep-copy whatever holds one."""

    __slots__ = ()

    def __copy__(self: _Self) -> _Self:
        return self

    def __deepcopy__(self: _Self, memo: object) -> _Self:
        return self


def create(function: Any, destroy: Any, *arguments: object) -> Handle:
    """Calls a function that ends in `out` and `error`, and owns what it makes."""
    pointer = ctypes.c_void_p()
    call(function, *arguments, ctypes.byref(pointer))
    return Handle(pointer, destroy)


def save(function: Any, handle: Handle) -> bytes:
    """Calls a function that fills a buffer: first for the size, and then for the bytes."""
    size = ctypes.c_size_t()
    call(function, handle, None, 0, size)
    buffer = ctypes.create_string_buffer(size.value)
    call(function, handle, buffer, size.value, size)
    return buffer.raw
