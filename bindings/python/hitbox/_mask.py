"""Pixel masks, with the calls and the answers that pygame has."""

from __future__ import annotations

import ctypes
import sys
import zlib
from typing import TYPE_CHECKING, Any, Sequence

from . import _c, _fast, _pixels
from ._buffers import Array
from ._errors import ArgumentError
from ._handle import Handle, Immutable, create
from ._values import Pose, Position, to_int, to_pose

if TYPE_CHECKING:
    import pygame


class Mask(_fast.MaskBase, Immutable):
    """One bit for each pixel of a picture. It never changes, and does not keep the picture."""

    _handle: Handle
    _size: tuple[int, int]

    def __init__(
        self, rows: Sequence[str] = (), *, size: tuple[int, int] | None = None, fill: bool = False
    ) -> None:
        """Makes a mask from text, such as `[".#.", "###"]`, or as pygame does from a `size`.

        See also the `from_` methods.
        """
        if size is not None:
            width, height = _pixels.check_size(*size)
            rows = [".#"[fill] * width] * height
        if isinstance(rows, str) or not all(isinstance(row, str) for row in rows):
            raise TypeError("give a list of rows such as '.##.', or use a Mask.from_ method")
        self._size = _pixels.check_size(len(rows[0]) if rows else 0, len(rows))
        for y, row in enumerate(rows):
            if len(row) != self._size[0] or row.strip(".#"):
                raise ArgumentError(f"row {y} is {row!r}; give {self._size[0]} of '#' and '.'")
        alphas = "".join(rows).replace(".", "\0").encode()
        self._own(_pixels.from_rgba(_pixels.expand(alphas, 1), self._size), self._size)

    def _own(self, handle: Handle, size: tuple[int, int]) -> None:
        self._handle, self._size = handle, size
        self._point_at(handle.address, *size)

    @classmethod
    def _wrap(cls, handle: Handle, size: tuple[int, int] | None = None) -> Mask:
        mask = cls.__new__(cls)
        mask._own(handle, size or (_c.hb_mask_width(handle), _c.hb_mask_height(handle)))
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

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._size, zlib.compress(self._alphas()))

    def get_rect(self, **placing: Any) -> pygame.rect.Rect:
        """As pygame's: its size, with any of a Rect's attributes set."""
        rect: pygame.rect.Rect = sys.modules["pygame"].Rect((0, 0), self._size)
        for name, value in placing.items():
            setattr(rect, name, value)
        return rect

    def get_size(self) -> tuple[int, int]:
        """The picture's width and height."""
        return self._size

    def get_at(self, position: Position | None = None, *, pos: Position | None = None) -> bool:
        """Whether a pixel is set. Raises IndexError outside the picture. pygame says `pos`."""
        position = pos if position is None else position
        if position is None:
            raise TypeError("give a position")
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
        text, (width, height) = self._alphas().translate(b".#" * 128).decode(), self._size
        return [text[y * width:(y + 1) * width] for y in range(height)]

    def posed(self, pose: Pose) -> Mask:
        """A flipped, scaled or rotated copy, in a picture just large enough."""
        return self._derive(_c.hb_mask_transform, to_pose(pose))

    def grown(self, pixels: int) -> Mask:
        """A copy that reaches `pixels` further all round. The picture gains that on each side."""
        return self._derive(_c.hb_mask_grow, to_int(pixels, "pixels"))

    def shrunk(self, pixels: int) -> Mask:
        """A copy of the same size, less all that is within `pixels` of a clear pixel."""
        return self._derive(_c.hb_mask_shrink, to_int(pixels, "pixels"))

    def _alphas(self) -> bytes:
        width, height = self._size
        alphas, start, end = bytearray(width * height), ctypes.c_int(), ctypes.c_int()
        for y in range(height):
            end.value = 0
            while _c.hb_mask_find_run(self._handle, end.value, y, start, end):
                at, length = y * width + start.value, end.value - start.value
                alphas[at:at + length] = b"\1" * length
        return bytes(alphas)

    def _derive(self, function: Any, argument: object) -> Mask:
        return Mask._wrap(create(function, _c.hb_mask_destroy, self._handle, argument))


def _unpickle(size: tuple[int, int], alphas: bytes) -> Mask:
    return Mask.from_rgba(_pixels.expand(zlib.decompress(alphas), 1), size)
