"""Shapes, and the questions about two of them that need no world."""

from __future__ import annotations

import ctypes
from typing import Any, Iterable, Literal, NamedTuple, Protocol

from . import _c, _fast
from ._errors import ArgumentError, call
from ._handle import Handle, Immutable
from ._mask import Mask
from ._values import Pose, Position, Vec2, from_vec2, to_array, to_int, to_pose, to_vec2

ShapeType = Literal["point", "box", "circle", "capsule", "polygon", "mask"]
_TYPES: dict[int, ShapeType] = {
    _c.HB_SHAPE_POINT: "point", _c.HB_SHAPE_BOX: "box", _c.HB_SHAPE_CIRCLE: "circle",
    _c.HB_SHAPE_CAPSULE: "capsule", _c.HB_SHAPE_POLYGON: "polygon", _c.HB_SHAPE_MASK: "mask",
}


class Shape(Immutable):
    """Offsets from an origin. Make one with `box`, `circle` and the like. It never changes."""

    __slots__ = ("_native", "_address", "_mask")
    _native: Any
    _address: int
    _mask: Mask | None

    def __init__(self) -> None:
        raise TypeError("make a Shape with hitbox.box, hitbox.circle and the like")

    @classmethod
    def _wrap(cls, native: Any, mask: Mask | None = None) -> Shape:
        shape = cls.__new__(cls)
        shape._native, shape._address, shape._mask = native, ctypes.addressof(native), mask
        return shape

    def __repr__(self) -> str:
        return f"<Shape {self.type} {self.points}, {self._mask or f'radius {self.radius}'}>"

    def __reduce__(self) -> tuple[Any, ...]:
        numbers = [number for point in self.points for number in point]
        if self._mask:
            return pixels, (self._mask, *map(int, numbers))
        if self.type == "polygon":
            return polygon, (self.points,)
        radius = [self.radius] if self.type in ("circle", "capsule") else []
        return globals()[self.type], (*numbers, *radius)

    @property
    def type(self) -> ShapeType:
        return _TYPES[self._native.type]

    @property
    def points(self) -> list[Vec2]:
        """Its corners, centre, ends or vertices. For a mask, its top-left."""
        return [from_vec2(point) for point in self._native.points[: self._native.count]]

    @property
    def radius(self) -> float:
        return float(self._native.radius)

    @property
    def mask(self) -> Mask | None:
        return self._mask

    def bounds(self) -> tuple[float, float, float, float] | None:
        """The (x0, y0, x1, y1) around it. None if it has no area."""
        low, high = _c.hb_vec2(), _c.hb_vec2()
        found = _c.hb_shape_bounds(self._native, low, high)
        return (low.x, low.y, high.x, high.y) if found else None

    def posed(self, pose: Pose) -> Shape:
        """A copy that is flipped, scaled and rotated about the origin."""
        native, made = _c.hb_shape(), ctypes.c_void_p()
        call(_c.hb_shape_pose, self._native, to_pose(pose), native, ctypes.byref(made))
        return Shape._wrap(native, Mask._wrap(Handle(made, _c.hb_mask_destroy)) if made else None)


class Rect(Protocol):
    """A pygame.Rect, or anything like one."""

    @property
    def topleft(self) -> Any: ...

    @property
    def bottomright(self) -> Any: ...


ShapeLike = Shape | Mask | Rect


def to_shape(shape: ShapeLike) -> Shape:
    """A mask stands for a shape with its top-left at the origin, and a Rect for its box."""
    if isinstance(shape, Shape):
        return shape
    if isinstance(shape, Mask):
        return pixels(shape)
    if hasattr(shape, "bottomright"):
        return box(*shape.topleft, *shape.bottomright)
    raise TypeError(f"give a hitbox.Shape or a hitbox.Mask, or a Rect, not {shape!r}")


def _make(function: Any, *numbers: float) -> Shape:
    # Converted here so that a wrong type raises TypeError, and not ctypes' own exception.
    native = function(*(kind(number) for kind, number in zip(function.argtypes, numbers)))
    if native.type == _c.HB_SHAPE_INVALID:
        raise ArgumentError(
            f"{function.__name__[3:]}{numbers} has NaN, a negative radius, or a number past "
            f"{_c.HB_MAX_EXTENT}")
    return Shape._wrap(native)


def point(x: float = 0, y: float = 0) -> Shape:
    """One cell of the 1/256 px grid."""
    return _make(_c.hb_point, x, y)


def box(x0: float, y0: float, x1: float, y1: float) -> Shape:
    """Two corners, in any order. `box(0, 0, 10, 10)` covers pixels 0 to 9.

    A Rect has a corner and a size, so never give `*rect`: use the Rect itself as the shape.
    """
    return _make(_c.hb_box, x0, y0, x1, y1)


def box_inclusive(x0: int, y0: int, x1: int, y1: int) -> Shape:
    """Covers pixels x0 to x1 and y0 to y1, both ends included."""
    return _make(_c.hb_box_inclusive, *(to_int(edge, "an edge") for edge in (x0, y0, x1, y1)))


def circle(x: float, y: float, radius: float) -> Shape:
    """Circles that only touch miss."""
    return _make(_c.hb_circle, x, y, radius)


def capsule(x0: float, y0: float, x1: float, y1: float, radius: float) -> Shape:
    """Everything within `radius` of a line segment."""
    return _make(_c.hb_capsule, x0, y0, x1, y1, radius)


def polygon(vertices: Iterable[Position]) -> Shape:
    """A convex polygon of 3 to 16 vertices."""
    points = to_array(_c.hb_vec2, [to_vec2(vertex) for vertex in vertices])
    native = _c.hb_polygon(points, len(points))
    if native.type == _c.HB_SHAPE_INVALID:
        raise ArgumentError(
            f"these {len(points)} vertices are not a convex polygon of 3 to {_c.HB_MAX_VERTICES}, "
            f"within {_c.HB_MAX_EXTENT} of its origin")
    return Shape._wrap(native)


def pixels(mask: Mask, x: int = 0, y: int = 0) -> Shape:
    """A mask with its top-left at (x, y). It is placed on whole pixels, as sprites are drawn."""
    if not isinstance(mask, Mask):
        raise TypeError(f"give a hitbox.Mask, not {mask!r}")
    native = _c.hb_pixels(mask._handle, to_int(x, "x"), to_int(y, "y"))
    if native.type == _c.HB_SHAPE_INVALID:
        raise ArgumentError(f"{mask} at ({x}, {y}) reaches past {_c.HB_MAX_EXTENT}")
    return Shape._wrap(native, mask)


def arc(
    radius: float, spread: float, *, angle: float = 0, inner_radius: float = 0, count: int = 1
) -> list[Shape]:
    """A cone or a ring, `spread` degrees wide about `angle`, as `count` convex shapes."""
    parts = (_c.hb_part * to_int(count, "count", 0, _c.HB_MAX_FRAME_PARTS))()
    call(_c.hb_arc_parts, _c.hb_arc(radius, inner_radius, angle, spread), b"arc", parts, count)
    return [Shape._wrap(_c.hb_shape.from_buffer_copy(part.shape)) for part in parts]


class Impact(NamedTuple):
    """A first touch. `time` runs from 0 to 1, and `normal` points out of what was hit."""

    time: float
    point: Vec2
    normal: Vec2
    started_inside: bool


class Penetration(NamedTuple):
    """How two shapes overlap. `push` is the shortest move of the first that parts them."""

    point: Vec2
    normal: Vec2
    push: Vec2


def overlap(a: ShapeLike, at_a: Position, b: ShapeLike, at_b: Position) -> bool:
    """Whether two shapes share area. False for a position that is NaN or past the limit."""
    a, b = to_shape(a), to_shape(b)
    return _fast.overlap(a._address, at_a, b._address, at_b)


def penetrate(
    a: ShapeLike, at_a: Position, b: ShapeLike, at_b: Position
) -> Penetration | None:
    """`overlap`, with details."""
    a, b, found = to_shape(a), to_shape(b), _c.hb_penetration()
    if not _c.hb_penetrate(a._native, to_vec2(at_a), b._native, to_vec2(at_b), found):
        return None
    return Penetration(from_vec2(found.point), from_vec2(found.normal), from_vec2(found.push))


def _impact(function: Any, *arguments: object) -> Impact | None:
    found = _c.hb_impact()
    return from_impact(found) if function(*arguments, found) else None


def from_impact(found: Any) -> Impact:
    return Impact(found.time, from_vec2(found.point), from_vec2(found.normal), found.started_inside)


def sweep(
    a: ShapeLike, start_a: Position, end_a: Position,
    b: ShapeLike, start_b: Position, end_b: Position | None = None,
) -> Impact | None:
    """The first touch of two shapes that move in straight lines. Without `end_b`, b is still."""
    a, b = to_shape(a), to_shape(b)
    return _impact(
        _c.hb_sweep, a._native, to_vec2(start_a), to_vec2(end_a),
        b._native, to_vec2(start_b), to_vec2(start_b if end_b is None else end_b))


def ray(start: Position, end: Position, shape: ShapeLike, at: Position) -> Impact | None:
    """The first touch of a ray on a still shape."""
    shape = to_shape(shape)
    return _impact(_c.hb_ray, to_vec2(start), to_vec2(end), shape._native, to_vec2(at))
