"""Pictures of every kind, as the library's masks."""

import sys
from typing import Any, Sequence

from . import _c
from ._buffers import address_of, item_code
from ._errors import ArgumentError, LimitError
from ._handle import Handle, create
from ._values import to_int

_LAST_BYTE = 0xFF000000 if sys.byteorder == "little" else 0xFF


def from_rgba(
    pixels: memoryview, size: tuple[int, int], stride: int = 0, threshold: int = 0,
    key: Sequence[int] | None = None,
) -> Handle:
    """The caller has checked that `pixels` holds that size at that stride."""
    options = _c.hb_mask_options(
        alpha_threshold=to_int(threshold, "the threshold", 0, 255), stride=stride)
    if key is not None:
        red, green, blue = (to_int(key[i], "a part of the key", 0, 255) for i in range(3))
        options.use_key, options.key = True, red << 16 | green << 8 | blue
    if 0 in size:  # pygame allows it, and one clear pixel gives the same answers.
        pixels, size, options.stride = memoryview(bytes(4)), (1, 1), 0
    return create(_c.hb_mask_from_rgba, _c.hb_mask_destroy, address_of(pixels), *size, options)


def check_size(width: int, height: int) -> tuple[int, int]:
    if not (0 <= width <= _c.HB_MAX_EXTENT and 0 <= height <= _c.HB_MAX_EXTENT):
        raise LimitError(f"the mask is {width}x{height}; the limit is {_c.HB_MAX_EXTENT} a side")
    return width, height


def expand(data: bytes, channels: int) -> memoryview:
    """Alphas, or red, green and blue, as RGBA."""
    rgba = bytearray(b"\xff") * (len(data) // channels * 4)
    for source, target in enumerate([3] if channels == 1 else [0, 1, 2]):
        rgba[target::4] = data[source::channels]
    return memoryview(rgba)


def from_array(
    pixels: Any, threshold: int, key: Sequence[int] | None
) -> tuple[Handle, tuple[int, int]]:
    view = memoryview(pixels)
    shape, strides, code = view.shape or (), view.strides or (), item_code(view)
    if len(shape) < 2 or shape[2:] not in ((), (3,), (4,)):
        raise ArgumentError(f"the shape is {shape}; give (height, width), or that by 3 or 4")
    if code != "B" and (code != "?" or shape[2:]):
        raise TypeError("give uint8 pixels, or a 2D array of bool such as `array > 0`")
    size, channels = check_size(shape[1], shape[0]), shape[2] if shape[2:] else 1
    if channels == 1 and key is not None:
        raise ArgumentError("a key needs colours, and the array has one channel")
    if channels == 4 and strides[1:] == (4, 1) and strides[0] >= 4 * size[0]:
        return from_rgba(view, size, strides[0], threshold, key), size
    rgba = memoryview(view.tobytes()) if channels == 4 else expand(view.tobytes(), channels)
    return from_rgba(rgba, size, 0, 0 if code == "?" else threshold, key), size


def from_surface(surface: Any, threshold: int) -> Handle:
    size = check_size(*surface.get_size())
    if 0 in size:
        return from_rgba(memoryview(b""), size)
    if (
        surface.get_bytesize() == 4
        and surface.get_masks()[3] & 0xFFFFFFFF == _LAST_BYTE
        and surface.get_colorkey() is None
        and 0 <= threshold <= 255
    ):
        # Only alpha counts, so the order of the colours does not matter.
        return from_rgba(memoryview(surface.get_view("2")), size, surface.get_pitch(), threshold)
    # pygame matches a key against the stored pixel, not its colour, and does not tell which of two
    # equal palette entries is the key. So it decides.
    return from_pygame_mask(sys.modules["pygame"].mask.from_surface(surface, threshold))


def from_pygame_mask(mask: Any) -> Handle:
    pygame = sys.modules["pygame"]
    size = check_size(*mask.get_size())
    surface = pygame.Surface(size, pygame.SRCALPHA, 32, (0xFF0000, 0xFF00, 0xFF, 0xFF000000))
    mask.to_surface(surface, setcolor=(255, 255, 255, 255), unsetcolor=None)
    return from_rgba(memoryview(surface.get_buffer().raw), size, surface.get_pitch())
