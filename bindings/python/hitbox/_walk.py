"""Moving and sliding: the options, and what comes of it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Callable, NamedTuple

from . import _c
from ._values import Vec2, from_vec2

if TYPE_CHECKING:
    from ._actor import Actor
    from ._map import MapPart

_LEAST = 1 / 1024  # C takes zero for the default.


class MoveOptions(NamedTuple):
    """How a shape slides. The defaults suit a platformer."""

    top_down: bool = False  #: Everything solid is a wall, and one-way parts do not block.
    drop_through: bool = False  #: Pass down through one-way parts.
    max_slope: float = 1.25
    step_height: float = 1
    corner_correction: float = 0  #: How far it may be nudged aside to get round a corner.
    max_push: float = 0  #: The furthest that it is pushed out of something. Zero: its own size.


class Surface(NamedTuple):
    """What a walker stands on or has bumped: an actor, or a part of the map."""

    actor: Actor | None
    part: MapPart | None


class Walked(NamedTuple):
    """Where a walk ended, and what it met."""

    at: Vec2
    floor: Surface | None
    wall: Surface | None
    ceiling: Surface | None
    pushed_out: bool
    stuck: bool
    floor_normal: Vec2
    wall_normal: Vec2


def to_move_options(options: MoveOptions) -> Any:
    return _c.hb_move_options(**options._replace(
        max_slope=options.max_slope or _LEAST, step_height=options.step_height or _LEAST)._asdict())


def from_moved(walked: Any, read: Callable[[Any], Surface]) -> Walked:
    moved = walked.moved
    return Walked(
        from_vec2(moved.at), read(walked.floor) if moved.on_floor else None,
        read(walked.wall) if moved.on_wall else None,
        read(walked.ceiling) if moved.on_ceiling else None, moved.pushed_out, moved.stuck,
        from_vec2(moved.floor_normal), from_vec2(moved.wall_normal))
