"""Pixel masks, with the calls and the answers that pygame has."""

from __future__ import annotations

import ctypes
from functools import cached_property
from itertools import repeat
from typing import TYPE_CHECKING, Any, Sequence

from . import _c, _pixels
from ._buffers import Array
from ._errors import ArgumentError
from ._handle import Handle, Immutable, create
from ._values import Pose, Position, to_int, to_pose

if TYPE_CHECKING:
    import pygame

_PYGAME_STRIP = 8 * ctypes.sizeof(ctypes.c_ulong)


class Mask(Immutable):
    """One bit for each pixel of a picture. It never changes, and does not keep the picture."""

    _handle: Handle
    _size: tuple[int, int]

    def __init__(self, rows: Sequence[str]) -> None:
        """Makes a mask from text, such as `[".#.", "###"]`. See also the `from_` methods."""
        if isinstance(rows, str) or not all(isinstance(row, str) for row in rows):
            raise TypeError("give a list of rows such as '.##.', or use a Mask.from_ method")
        self._size = _pixels.check_size(len(rows[0]) if rows else 0, len(rows))
        for y, row in enumerate(rows):
            if len(row) != self._size[0] or row.strip(".#"):
                raise ArgumentError(f"row {y} is {row!r}; give {self._size[0]} of '#' and '.'")
        alphas = "".join(rows).replace(".", "\0").encode()
        self._handle = _pixels.from_rgba(_pixels.expand(alphas, 1), self._size)

    @classmethod
    def _wrap(cls, handle: Handle, size: tuple[int, int] | None = None) -> Mask:
        mask = cls.__new__(cls)
        mask._handle = handle
        mask._size = size or (_c.hb_mask_width(handle), _c.hb_mask_height(handle))
        return mask

    @classmethod
    def from_surface(cls, surface: pygame.surface.Surface, threshold: int = 127) -> Mask:
        """As pygame.mask.from_surface: all but the colour key, or else alpha above `threshold`."""
        return cls._wrap(_pixels.from_surface(surface, threshold), surface.get_size())

    @classmethod
    def from_pygame_mask(cls, mask: pygame.mask.Mask) -> Mask:
        """A copy of a pygame.mask.Mask, as it now is."""
        return cls._wrap(_pixels.from_pygame_mask(mask), mask.get_size())

    @classmethod
    def from_array(
        cls, pixels: Array, threshold: int = 0, key: Sequence[int] | None = None
    ) -> Mask:
        """From rows of bool, or of uint8 alpha, RGB or RGBA, indexed `[y, x]`.

        A pixel is set when its alpha is above `threshold` and its colour is not `key`.
        """
        return cls._wrap(*_pixels.from_array(pixels, threshold, key))

    @classmethod
    def from_rgba(
        cls, data: bytes | bytearray | memoryview, size: tuple[int, int], threshold: int = 0,
        key: Sequence[int] | None = None,
    ) -> Mask:
        """As `from_array`, from packed rows of red, green, blue and alpha bytes."""
        view = memoryview(data)
        size = _pixels.check_size(to_int(size[0], "the width"), to_int(size[1], "the height"))
        if view.nbytes != 4 * size[0] * size[1]:
            raise ArgumentError(f"{view.nbytes} bytes are not {size[0]}x{size[1]} RGBA pixels")
        packed = view if view.c_contiguous else memoryview(view.tobytes())
        return cls._wrap(_pixels.from_rgba(packed, size, 0, threshold, key), size)

    def __repr__(self) -> str:
        return f"<Mask {self._size[0]}x{self._size[1]}, {self.count()} set>"

    def get_size(self) -> tuple[int, int]:
        """The picture's width and height."""
        return self._size

    def get_at(self, position: Position) -> bool:
        """Whether a pixel is set. Raises IndexError outside the picture."""
        x, y = int(position[0]), int(position[1])
        if not (0 <= x < self._size[0] and 0 <= y < self._size[1]):
            raise IndexError(f"({x}, {y}) is outside a mask of {self._size[0]}x{self._size[1]}")
        return bool(_c.hb_mask_get(self._handle, x, y))

    def count(self) -> int:
        """How many pixels are set."""
        return int(_c.hb_mask_area(self._handle))

    def bounds(self) -> tuple[int, int, int, int] | None:
        """The (x0, y0, x1, y1) around the set pixels, x1 and y1 excluded. None if none is set."""
        box = _c.hb_mask_bounds(self._handle)
        return (box.x0, box.y0, box.x1, box.y1) if box.x1 > box.x0 else None

    def rows(self) -> list[str]:
        """The text that `Mask()` takes."""
        return [self._read_row(y).translate(b".#" * 128).decode() for y in range(self._size[1])]

    def posed(self, pose: Pose) -> Mask:
        """A flipped, scaled or rotated copy, in a picture just large enough."""
        return self._derive(_c.hb_mask_transform, to_pose(pose))

    def grown(self, pixels: int) -> Mask:
        """A copy that reaches `pixels` further all round. The picture gains that on each side."""
        return self._derive(_c.hb_mask_grow, to_int(pixels, "pixels"))

    def shrunk(self, pixels: int) -> Mask:
        """A copy of the same size, less all that is within `pixels` of a clear pixel."""
        return self._derive(_c.hb_mask_shrink, to_int(pixels, "pixels"))

    def overlap_area(self, other: Mask, offset: Position) -> int:
        """How many set pixels are shared, with `other`'s top-left at `offset` in this mask."""
        dx, dy = int(offset[0]), int(offset[1])
        if not boxes_meet(self._size, _checked(other)._size, dx, dy):
            return 0
        return int(_c.hb_mask_overlap_area(self._handle, other._handle, dx, dy))

    def overlap(self, other: Mask, offset: Position) -> tuple[int, int] | None:
        """The shared pixel of this mask that pygame would give, or None if there is none."""
        dx, dy = int(offset[0]), int(offset[1])
        if not boxes_meet(self._size, _checked(other)._size, dx, dy):
            return None
        first = _first_shared(self._handle, other._handle, dx, dy)
        if first is None:
            return None
        # The library reads whole rows. pygame cuts the overlap at both masks' word boundaries, and
        # reads strip after strip, so a strip further left takes precedence.
        start = max(dx, 0)
        while True:
            end = start + _PYGAME_STRIP - max(start % _PYGAME_STRIP, (start - dx) % _PYGAME_STRIP)
            if first[0] < end:
                return first
            earlier = self._first_in_columns(other, dx, dy, start, end)
            if earlier:
                return earlier
            start = end

    def _first_in_columns(
        self, other: Mask, dx: int, dy: int, start: int, end: int
    ) -> tuple[int, int] | None:
        if other._size[0] * other._size[1] <= self._size[0] * self._size[1]:
            return _first_shared(self._handle, other._columns(start - dx, end - dx), start, dy)
        found = _first_shared(self._columns(start, end), other._handle, dx - start, dy)
        return (found[0] + start, found[1]) if found else None

    def _columns(self, start: int, end: int) -> Handle:
        width, height = self._size
        return _pixels.from_rgba(self._rgba[4 * start:], (end - start, height), 4 * width)

    @cached_property
    def _rgba(self) -> memoryview:
        return _pixels.expand(b"".join(map(self._read_row, range(self._size[1]))), 1)

    def _read_row(self, y: int) -> bytes:
        return bytes(map(_c.hb_mask_get, repeat(self._handle), range(self._size[0]), repeat(y)))

    def _derive(self, function: Any, argument: object) -> Mask:
        return Mask._wrap(create(function, _c.hb_mask_destroy, self._handle, argument))


def _checked(mask: object) -> Mask:
    if not isinstance(mask, Mask):
        raise TypeError(f"give a hitbox.Mask, not {mask!r}; see the Mask.from_ methods")
    return mask


def _first_shared(a: Handle, b: Handle, dx: int, dy: int) -> tuple[int, int] | None:
    x, y = ctypes.c_int(), ctypes.c_int()
    return (x.value, y.value) if _c.hb_mask_overlap_first(a, b, dx, dy, x, y) else None


def boxes_meet(a: tuple[int, int], b: tuple[int, int], dx: int, dy: int) -> bool:
    return -b[0] < dx < a[0] and -b[1] < dy < a[1]


def _as_mask(source: Any) -> Mask:
    if isinstance(source, Mask):
        return source
    if hasattr(source, "overlap"):
        return Mask.from_pygame_mask(source)
    return Mask.from_surface(source)


def collide_mask(left: Any, right: Any) -> tuple[int, int] | None:
    """As pygame.sprite.collide_mask, for sprites with a `rect` and a `mask` or an `image`.

    Give each sprite a hitbox.Mask: an image, or one of pygame's masks, is converted on each call
    in which the two boxes meet.
    """
    dx, dy = int(right.rect[0] - left.rect[0]), int(right.rect[1] - left.rect[1])
    a = left.mask if hasattr(left, "mask") else left.image
    b = right.mask if hasattr(right, "mask") else right.image
    if not boxes_meet(a.get_size(), b.get_size(), dx, dy):
        return None
    return _as_mask(a).overlap(_as_mask(b), (dx, dy))
