"""Showing a world's hitboxes."""

import ctypes
import sys
from typing import Any, Iterable, NamedTuple

from . import _c
from ._errors import call
from ._handle import Handle
from ._values import Position, Vec2, from_vec2

_TakeLine = ctypes.PYFUNCTYPE(
    None, ctypes.c_void_p, ctypes.POINTER(_c.hb_drawn), _c.hb_vec2, _c.hb_vec2)
_COLOURS = {"hit": (255, 56, 72), "hurt": (86, 180, 233), "solid": (153, 153, 153)}
_USUAL, _TOUCHING = (230, 159, 0), (255, 255, 255)


class Line(NamedTuple):
    """An edge of a part, in the world."""

    start: Vec2
    end: Vec2
    role: str
    touching: bool  #: Its actor touched something in the last step.


def outlines(world: Handle, view: tuple[float, float, float, float]) -> list[Line]:
    lines = []

    def take(_: object, part: Any, start: Any, end: Any) -> None:
        drawn = part[0]
        lines.append(Line(from_vec2(start), from_vec2(end), drawn.role.decode(), drawn.touching))

    callback = _TakeLine(take)
    options = _c.hb_draw_options(
        line=ctypes.cast(callback, ctypes.c_void_p), view_min=view[:2], view_max=view[2:])
    call(_c.hb_world_draw, world, options)
    return lines


def draw(lines: Iterable[Line], surface: Any, camera: Position) -> None:
    line = sys.modules["pygame"].draw.line
    for start, end, role, touching in lines:
        line(surface, _TOUCHING if touching else _COLOURS.get(role, _USUAL),
             (start[0] - camera[0], start[1] - camera[1]), (end[0] - camera[0], end[1] - camera[1]))
