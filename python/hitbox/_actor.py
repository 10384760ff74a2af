"""Actors, and the listing of them that questions share."""

from __future__ import annotations

import ctypes
from typing import Any, Iterable, NamedTuple

from . import _c
from ._errors import ArgumentError, LimitError, call
from ._handle import Handle
from ._values import Pose, Position, Vec2, from_vec2, to_int, to_name, to_pose, to_vec2


class Found(NamedTuple):
    """An actor and role that a question found. The last three are for rays and casts."""

    actor: Actor
    role: str
    part: int
    time: float
    point: Vec2
    normal: Vec2


class Moved(NamedTuple):
    """Where `Actor.slide` ended, and what it met."""

    at: Vec2
    on_floor: bool
    on_wall: bool
    on_ceiling: bool
    pushed_out: bool
    stuck: bool
    floor_normal: Vec2
    wall_normal: Vec2


class Actor:
    """Names an actor, and keeps its world alive. Once it is removed, using it raises StaleError.

    Those that name the same actor are equal, so one can be the key to the game's own object.
    """

    __slots__ = ("_world", "_id")

    def __init__(self, world: Handle, id: int) -> None:
        """Use `World.add`, or `World.actor`."""
        self._world, self._id = world, id

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Actor) and (self._world, self._id) == (other._world, other._id)

    def __hash__(self) -> int:
        return hash(self._id)

    def __deepcopy__(self, memo: object) -> Actor:
        return self

    def __repr__(self) -> str:
        return f"<Actor {self.kind!r} at {self.at}>" if self.exists else "<Actor, removed>"

    @property
    def id(self) -> int:
        """Its handle, to save or send. The same calls give the same ids on every machine."""
        return self._id

    @property
    def exists(self) -> bool:
        return bool(_c.hb_actor_exists(self._world, self._id))

    @property
    def kind(self) -> str:
        return str(self._read().kind.decode())

    @kind.setter
    def kind(self, kind: str) -> None:
        self._change("kind", to_name(kind))

    @property
    def at(self) -> Vec2:
        return from_vec2(self._read().at)

    @at.setter
    def at(self, at: Position) -> None:
        call(_c.hb_actor_set_position, self._world, self._id, to_vec2(at))

    @property
    def frame(self) -> int:
        return int(self._read().frame)

    @frame.setter
    def frame(self, frame: int) -> None:
        call(_c.hb_actor_set_frame, self._world, self._id, to_int(frame, "the frame"))

    @property
    def pose(self) -> Pose:
        pose = self._read().pose
        return Pose(pose.angle, pose.scale or 1, pose.flip_x, pose.flip_y)

    @pose.setter
    def pose(self, pose: Pose) -> None:
        call(_c.hb_actor_set_pose, self._world, self._id, to_pose(pose))

    @property
    def team(self) -> int:
        return int(self._read().team)

    @team.setter
    def team(self, team: int) -> None:
        self._change("team", to_int(team, "the team"))

    @property
    def sweep(self) -> bool:
        return bool(self._read().sweep)

    @sweep.setter
    def sweep(self, sweep: bool) -> None:
        self._change("sweep", sweep)

    @property
    def enabled(self) -> bool:
        return not self._read().disabled

    @enabled.setter
    def enabled(self, enabled: bool) -> None:
        call(_c.hb_actor_enable, self._world, self._id, None, enabled)

    def enable_role(self, role: str, enabled: bool = True) -> None:
        """Switches its parts of one role on or off, in whichever frame it shows."""
        call(_c.hb_actor_enable, self._world, self._id, to_name(role), enabled)

    def teleport(self, at: Position) -> None:
        """Moves it without sweeping it from its old place."""
        call(_c.hb_actor_teleport, self._world, self._id, to_vec2(at))

    def rearm(self) -> None:
        """Starts a new attack: `once` rules forget whom it has touched."""
        call(_c.hb_actor_rearm, self._world, self._id)

    def remove(self) -> None:
        """Each of its contacts gets its end in the next step."""
        call(_c.hb_actor_remove, self._world, self._id)

    def overlap(self, at: Position, *, roles: str | Iterable[str] = ()) -> list[Found]:
        """What it would touch under any rule, if it stood there."""
        return find(_c.hb_actor_overlap, self._world, (self._id, to_vec2(at)), to_filter(roles))

    def slide(
        self, role: str, motion: Position, *, solid: str | Iterable[str] = "solid",
        top_down: bool = False, drop_through: bool = False, max_slope: float = 1.25,
        step_height: float = 1,
    ) -> Moved:
        """Moves its one part of `role`, sliding along other actors' `solid` parts."""
        least = 1 / 1024  # C takes zero for the default.
        options = _c.hb_move_options(
            top_down=top_down, drop_through=drop_through, max_slope=max_slope or least,
            step_height=step_height or least)
        moved = _c.hb_moved()
        call(_c.hb_actor_move, self._world, self._id, to_name(role), to_vec2(motion),
             to_filter(solid), options, moved)
        return Moved(
            from_vec2(moved.at), moved.on_floor, moved.on_wall, moved.on_ceiling, moved.pushed_out,
            moved.stuck, from_vec2(moved.floor_normal), from_vec2(moved.wall_normal))

    def _read(self) -> Any:
        options = _c.hb_actor_options()
        call(_c.hb_actor_get, self._world, self._id, options)
        return options

    def _change(self, name: str, value: object) -> None:
        options = self._read()
        setattr(options, name, value)
        call(_c.hb_actor_set, self._world, self._id, options)


def id_in(world: Handle, actor: Actor) -> int:
    if actor._world is not world:
        raise ArgumentError(f"{actor} is in another world")
    return actor._id


def to_filter(roles: str | Iterable[str], team: int = 0, ignore: int = 0) -> Any:
    names = tuple(map(to_name, [roles] if isinstance(roles, str) else roles))
    if len(names) > _c.HB_MAX_FILTER_ROLES:
        raise LimitError(f"there are {len(names)} roles; the limit is {_c.HB_MAX_FILTER_ROLES}")
    return _c.hb_filter(roles=names, team=to_int(team, "the team"), ignore=ignore)


def find(function: Any, world: Handle, arguments: tuple[object, ...], wanted: Any) -> list[Found]:
    """Asks a question, and again with more room if its list was cut short."""
    total = ctypes.c_size_t(16)
    while True:
        found = (_c.hb_found * total.value)()
        call(function, world, *arguments, wanted, found, len(found), total)
        if total.value <= len(found):
            return [
                Found(Actor(world, item.actor), item.role.decode(), item.part, item.time,
                      from_vec2(item.point), from_vec2(item.normal))
                for item in found[: total.value]
            ]
