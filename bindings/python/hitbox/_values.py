"""Small values on their way to C and back. ctypes would wrap integers and cut names silently."""

import operator
from typing import Any, NamedTuple, Protocol, Sequence

from . import _c
from ._errors import ArgumentError, LimitError

Vec2 = tuple[float, float]


class Position(Protocol):
    """An x and a y: a tuple, a list, a pygame.Vector2 or a row of an array."""

    def __len__(self) -> int: ...

    def __getitem__(self, index: int, /) -> float: ...


class Pose(NamedTuple):
    """Flips, then scales, then rotates. The angle is in degrees, clockwise on screen."""

    angle: float = 0
    scale: float = 1
    flip_x: bool = False
    flip_y: bool = False


def to_vec2(position: Position) -> Any:
    if len(position) != 2:
        raise ArgumentError(f"a position is an x and a y, not {position!r}")
    return _c.hb_vec2(position[0], position[1])


def from_vec2(vector: Any) -> Vec2:
    return vector.x, vector.y


def to_pose(pose: Pose) -> Any:
    native = _c.hb_pose(pose.angle, pose.scale, pose.flip_x, pose.flip_y)
    if native.scale == 0:  # C would take it for 1.
        raise ArgumentError(f"the scale is {pose.scale}; it must be above zero")
    return native


def to_int(value: int, what: str, low: int = -(2**31), high: int = 2**31 - 1) -> int:
    value = operator.index(value)
    if not low <= value <= high:
        raise LimitError(f"{what} is {value}; it must be from {low} to {high}")
    return value


def to_name(name: str) -> bytes:
    if not isinstance(name, str):
        raise TypeError(f"a name is a str, not {name!r}")
    if "\0" in name:
        raise ArgumentError(f"the name {name!r} holds a NUL")
    return name.encode()


def to_array(struct: Any, items: Sequence[object]) -> Any:
    """A C array, which keeps alive whatever its items point to."""
    return (struct * len(items))(*items)
