"""Statuses as exceptions."""

from typing import Any

from . import _c, _fast, _library


class Error(Exception):
    """The library refused a call, which changed nothing."""


class ArgumentError(Error, ValueError):
    """NaN, an unknown name, an index out of range, or arrays that do not match."""


class LimitError(Error, ValueError):
    """A value past a stated limit."""


class FormatError(Error, ValueError):
    """A table or snapshot is damaged, or comes from a later version."""


class StaleError(Error, LookupError):
    """The actor has been removed."""


_EXCEPTIONS = {
    _c.HB_ERR_ARGUMENT: ArgumentError,
    _c.HB_ERR_LIMIT: LimitError,
    _c.HB_ERR_MEMORY: MemoryError,
    _c.HB_ERR_FORMAT: FormatError,
    _c.HB_ERR_STALE: StaleError,
}
_fast.bind(_library.address_of, [_EXCEPTIONS.get(status, Error) for status in range(8)])


def call(function: Any, *arguments: object) -> None:
    """Calls a function that returns a status, and raises its error."""
    error = _c.hb_error()
    status = function(*arguments, error)
    if status:
        raise _EXCEPTIONS.get(status, Error)(error.message.decode(errors="replace"))
