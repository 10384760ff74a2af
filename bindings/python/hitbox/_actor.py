"""Actors, and the listing of them that questions share."""

from __future__ import annotations

import ctypes
from typing import Any, Iterable, NamedTuple, Sequence

from . import _c, _fast
from ._errors import ArgumentError, LimitError, call
from ._handle import Handle
from ._table import Part, to_parts
from ._values import Pose, Position, Vec2, from_vec2, to_int, to_name, to_vec2
from ._walk import MoveOptions, Surface, Walked, from_moved, to_move_options


class WorldHandle(Handle):
    """A world's, which its actors share."""

    __slots__ = ("read_map_part",)
    read_map_part: Any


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


class Passenger(NamedTuple):
    """An actor that `Actor.carry` has moved."""

    actor: Actor
    at: Vec2
    riding: bool  #: Otherwise it was in the way.
    crushed: bool


class Actor:
    """Names an actor, and keeps its world alive. Once it is removed, using it raises StaleError.

    Those that name the same actor are equal, so one can be the key to the game's own object.
    """

    __slots__ = ("_world", "_id")

    def __init__(self, world: WorldHandle, id: int) -> None:
        """Use `World.add`, or `World.actor`."""
        self._world, self._id = world, id

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Actor) and (self._world, self._id) == (other._world, other._id)

    def __hash__(self) -> int:
        return hash(self._id)

    def __deepcopy__(self, memo: object) -> Actor:
        return self

    def __repr__(self) -> str:
        if self.is_map:
            return "<Actor, the map>"
        return f"<Actor {self.kind!r} at {self.at}>" if self.exists else "<Actor, removed>"

    @property
    def id(self) -> int:
        """Its handle, to save or send. The same calls give the same ids on every machine."""
        return self._id

    @property
    def is_map(self) -> bool:
        """Whether it stands for the world's map, in an event or an answer."""
        return self._id == _c.HB_MAP_ACTOR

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
        _fast.set_position(self._world.address, self._id, at)

    @property
    def frame(self) -> int:
        return int(self._read().frame)

    @frame.setter
    def frame(self, frame: int) -> None:
        _fast.set_frame(self._world.address, self._id, frame)

    @property
    def pose(self) -> Pose:
        pose = self._read().pose
        return Pose(pose.angle, pose.scale or 1, pose.flip_x, pose.flip_y)

    @pose.setter
    def pose(self, pose: Pose) -> None:
        _fast.set_pose(
            self._world.address, self._id, (pose.angle, pose.scale), pose.flip_x, pose.flip_y)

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

    @property
    def turn(self) -> bool:
        """Whether it sweeps, and turns on the way."""
        return bool(self._read().turn)

    @turn.setter
    def turn(self, turn: bool) -> None:
        self._change("turn", turn)

    @property
    def stretch(self) -> Vec2:
        stretch = self._read().stretch
        return stretch.x or 1, stretch.y or 1

    @stretch.setter
    def stretch(self, stretch: Position) -> None:
        if 0 in (stretch[0], stretch[1]):  # C would take it for 1.
            raise ArgumentError(f"the stretch is {stretch}; it must be above zero")
        call(_c.hb_actor_set_stretch, self._world, self._id, *from_vec2(to_vec2(stretch)))

    @property
    def parent(self) -> Actor | None:
        self._read()
        parent = _c.hb_actor_parent(self._world, self._id)
        return Actor(self._world, parent) if parent else None

    def attach(self, parent: Actor, at: Position = (0, 0)) -> None:
        """Makes it follow another. From then on its `at` and `pose` are from that one's."""
        call(_c.hb_actor_attach, self._world, self._id, id_in(self._world, parent),
             *from_vec2(to_vec2(at)))

    def detach(self) -> None:
        call(_c.hb_actor_detach, self._world, self._id)

    def point(self, name: str | None = None) -> Vec2:
        """Where a named point of its frame is in the world, or with no name its origin."""
        at = _c.hb_vec2()
        call(_c.hb_actor_point, self._world, self._id, None if name is None else to_name(name), at)
        return from_vec2(at)

    def set_parts(self, parts: Sequence[Part] | None) -> None:
        """Parts of its own, in place of its frame's. None goes back to those."""
        own = list(parts or ())
        call(_c.hb_actor_set_parts, self._world, self._id,
             None if parts is None else to_parts(own), len(own))

    def role_enabled(self, role: str) -> bool:
        self._read()
        return bool(_c.hb_actor_is_enabled(self._world, self._id, to_name(role)))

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
        options = to_move_options(MoveOptions(top_down, drop_through, max_slope, step_height))
        moved = _c.hb_moved()
        call(_c.hb_actor_move, self._world, self._id, to_name(role), to_vec2(motion),
             to_filter(solid), options, moved)
        return Moved(
            from_vec2(moved.at), moved.on_floor, moved.on_wall, moved.on_ceiling, moved.pushed_out,
            moved.stuck, from_vec2(moved.floor_normal), from_vec2(moved.wall_normal))

    def walk(
        self, role: str, motion: Position, options: MoveOptions = MoveOptions(), *,
        solid: str | Iterable[str] = "solid",
    ) -> Walked:
        """As `slide`, and says what it stands on and what it bumped."""
        def read(surface: Any) -> Surface:
            if surface.actor == _c.HB_MAP_ACTOR:
                return Surface(None, self._world.read_map_part(surface.part))
            return Surface(Actor(self._world, surface.actor), None)

        walked = _c.hb_walked()
        call(_c.hb_actor_walk, self._world, self._id, role_number(self._world, role),
             *from_vec2(to_vec2(motion)), to_filter(solid, optional=True), to_move_options(options),
             walked)
        return from_moved(walked, read)

    def carry(
        self, riders: str, motion: Position, options: MoveOptions = MoveOptions(), *,
        solid: str | Iterable[str] = "solid",
    ) -> list[Passenger]:
        """Moves a solid or one-way actor, and those of that role that ride it or are in its way."""
        moved = _c.hb_passengers()
        call(_c.hb_actor_carry, self._world, self._id, role_number(self._world, riders),
             *from_vec2(to_vec2(motion)), to_filter(solid, optional=True), to_move_options(options),
             moved)
        return [Passenger(Actor(self._world, it.actor), from_vec2(it.at), it.riding, it.crushed)
                for it in moved.items[: moved.count]]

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


def role_number(world: Handle, role: str) -> int:
    number: int = _c.hb_table_find_role(_c.hb_world_table(world), to_name(role))
    if number < 0:
        raise ArgumentError(f'the table has no role "{role}"')
    return number


def to_filter(
    roles: str | Iterable[str], team: int = 0, ignore: int = 0, **switches: bool
) -> Any:
    names = tuple(map(to_name, [roles] if isinstance(roles, str) else roles))
    if len(names) > _c.HB_MAX_FILTER_ROLES:
        raise LimitError(f"there are {len(names)} roles; the limit is {_c.HB_MAX_FILTER_ROLES}")
    return _c.hb_filter(roles=names, team=to_int(team, "the team"), ignore=ignore, **switches)


def find(
    function: Any, world: WorldHandle, arguments: tuple[object, ...], wanted: Any
) -> list[Found]:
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
