"""The world: who hit whom, step by step."""

from __future__ import annotations

import ctypes
import math
import threading
from array import array
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass
from typing import Any, Iterable, Iterator, Literal, NamedTuple, Sequence

from . import _buffers, _c, _draw, _fast
from ._actor import Actor, Found, WorldHandle, find, id_in, role_number, to_filter
from ._buffers import Array
from ._data import Data, from_data
from ._errors import ArgumentError, LimitError, call
from ._handle import save
from ._map import Entity, TileMap
from ._shape import ShapeLike, to_shape
from ._swarm import Bullets, PinnedBullets
from ._table import Table
from ._values import Pose, Position, Vec2, from_vec2, to_array, to_int, to_name, to_pose, to_vec2
from ._walk import MoveOptions, to_move_options

EventType = Literal["begin", "stay", "end"]
_TYPES: dict[int, EventType] = {_c.HB_BEGIN: "begin", _c.HB_STAY: "stay", _c.HB_END: "end"}


@dataclass(frozen=True)
class Rule:
    """Parts of role `a` meet other actors' parts of role `b`."""

    a: str
    b: str
    _: KW_ONLY
    once: bool = False  #: A pair reports only its first contact, until its `a` is re-armed.
    friendly: bool = False  #: Teammates meet too.
    stay: bool = True  #: False reports only "begin" and "end".
    stops: bool = False  #: `a` does not pierce: only its earliest contact counts.
    point: bool = False  #: Fill in events' `point`, and `normal` for a swept hit.
    push: bool = False  #: That, and `normal` and `push` for an overlap.
    optional: bool = False  #: Its roles need not be in the table yet.
    yields_to: Sequence[Rule] = ()  #: A pair that touches under one of those has no contact here.
    again: int = 0  #: As `once`, but a pair begins again after this many steps.
    each: bool = False  #: The map's entities and cells are met one by one.
    horizontal_push: bool = False  #: As `push`, but only left or right.

    def __post_init__(self) -> None:
        object.__setattr__(self, "yields_to", tuple(self.yields_to))  # So that it can be hashed.


class BulletType(NamedTuple):
    """What a bullet in a world looks like."""

    kind: str
    frame: int = 0
    pose: Pose = Pose()


class Bullet(NamedTuple):
    """A side of an event. `number` indexes this step's arrays; None if the bullet is gone."""

    bullets: Bullets
    number: int | None


class Event(NamedTuple):
    """One pair under one rule. `a` has the rule's first role, and touched with part `part_a`."""

    type: EventType
    rule: Rule
    a: Actor | Bullet
    b: Actor | Bullet
    part_a: int
    part_b: int
    time: float
    point: Vec2
    normal: Vec2
    push: Vec2


class Info(NamedTuple):
    """The part that one side of an event touched with; or the map's entity or tile."""

    name: str
    data: Data
    kind: str | None
    frame: int | None
    number_in_role: int
    entity: Entity | None
    cell: tuple[int, int] | None


class Neighbour(NamedTuple):
    actor: Actor
    at: Vec2
    distance: float


def _to_rule(rule: Rule, rules: Sequence[Rule]) -> Any:
    for other in rule.yields_to:
        if other not in rules:
            raise ArgumentError(f"{rule.a} and {rule.b} yield to {other}, which the world lacks")
    return _c.hb_rule(
        a=to_name(rule.a), b=to_name(rule.b), once=rule.once, friendly=rule.friendly,
        no_stay=not rule.stay, stops=rule.stops, wants_point=rule.point, wants_push=rule.push,
        optional=rule.optional, again=to_int(rule.again, "again"), each=rule.each,
        horizontal_push=rule.horizontal_push,
        yields_to=sum({1 << rules.index(other) for other in rule.yields_to}))


def _pin(bullets: Bullets) -> PinnedBullets:
    tags: Any = bullets.tags
    if tags is not None and not isinstance(tags, list):
        view = memoryview(tags)
        if view.readonly or view.itemsize != 4 or view.format[-1] not in "IL":
            raise TypeError("tags must be a list, or a writable array of uint32")
    return PinnedBullets(bullets, tags)


def _write_back_tags(bullets: Bullets, pinned: PinnedBullets) -> None:
    tags: Any = bullets.tags
    if tags is not None and pinned.columns["tags"].copied:
        tags[:] = pinned.columns["tags"].view


class World:
    """Actors and bullets that meet under rules. One thread uses a world at a time."""

    def __init__(
        self, table: Table, rules: Iterable[Rule] = (), map: TileMap | None = None
    ) -> None:
        self._rules = tuple(rules)
        if len(self._rules) > _c.HB_MAX_RULES:
            raise LimitError(f"there are {len(self._rules)} rules; the limit is {_c.HB_MAX_RULES}")
        native = to_array(_c.hb_rule, [_to_rule(rule, self._rules) for rule in self._rules])
        pointer, options = ctypes.c_void_p(), _c.hb_world_options(map=map and map._handle.address)
        call(_c.hb_world_create, table._handle, native, len(native), options, ctypes.byref(pointer))
        self._handle = WorldHandle(pointer, _c.hb_world_destroy)
        self._hold(table, map)
        self._swarms: dict[int, Bullets] = {}  # Removed ones stay, for their last events.
        self._active: set[int] = set()
        self._stepped = _c.hb_events()
        self._events: list[Event] = []
        self._places: dict[int, int] = {}
        self._lock = threading.Lock()
        #: Those that the last step passed over for NaN, a position past the limit or a bad index.
        self.skipped_bullets = 0

    @property
    def table(self) -> Table:
        """Set it to retune a running world. Kinds and roles are matched by name."""
        return self._table

    @table.setter
    def table(self, table: Table) -> None:
        call(_c.hb_world_set_table, self._handle, table._handle)
        self._hold(table, self._map)

    @property
    def map(self) -> TileMap | None:
        """Set it to change rooms."""
        return self._map

    @map.setter
    def map(self, map: TileMap | None) -> None:
        call(_c.hb_world_set_map, self._handle, map and map._handle)
        self._hold(self._table, map)

    @property
    def rules(self) -> tuple[Rule, ...]:
        return self._rules

    def actors(self) -> list[Actor]:
        """All of them, in order of slot."""
        ids = (ctypes.c_uint64 * _c.hb_world_actors(self._handle, None, 0))()
        _c.hb_world_actors(self._handle, ids, len(ids))
        return [Actor(self._handle, id) for id in ids]

    def add(
        self, kind: str, at: Position = (0, 0), *, frame: int = 0, pose: Pose = Pose(),
        team: int = 0, sweep: bool = False, enabled: bool = True, turn: bool = False,
    ) -> Actor:
        """Adds an actor. Those of one `team`, other than zero, ignore each other.

        With `sweep` it is tested along its path from one step to the next.
        """
        options = _c.hb_actor_options(
            kind=to_name(kind), frame=to_int(frame, "the frame"), at=to_vec2(at),
            pose=to_pose(pose), team=to_int(team, "the team"), sweep=sweep, disabled=not enabled,
            turn=turn)
        id = ctypes.c_uint64()
        call(_c.hb_actor_create, self._handle, options, id)
        return Actor(self._handle, id.value)

    def actor(self, id: int) -> Actor:
        """The actor with that `Actor.id`, as after restoring another world's snapshot."""
        return Actor(self._handle, to_int(id, "the id", 0, 2**64 - 1))

    def add_swarm(
        self, types: str | Iterable[str | BulletType], bullets: Bullets, *, team: int = 0,
        meets_bullets: bool = False,
    ) -> None:
        """Has every step read `bullets`. They are of one kind, or pick a type by their `shape`."""
        listed = [
            BulletType(item) if isinstance(item, str) else item
            for item in ([types] if isinstance(types, str) else types)
        ]
        native = to_array(_c.hb_bullet_type, [
            _c.hb_bullet_type(to_name(kind), to_int(frame, "the frame"), to_pose(pose))
            for kind, frame, pose in listed])
        options = _c.hb_world_swarm_options(
            types=native, type_count=len(native), team=to_int(team, "the team"),
            meets_bullets=meets_bullets)
        _pin(bullets)  # So that bad arrays are refused here, and not by every step.
        number = ctypes.c_int()
        call(_c.hb_world_add_swarm, self._handle, options, number)
        self._swarms[number.value] = bullets
        self._active.add(number.value)

    def remove_swarm(self, bullets: Bullets) -> None:
        """Their contacts end in the next step."""
        numbers = [number for number in self._active if self._swarms[number] is bullets]
        if not numbers:
            raise ArgumentError("those bullets are not in this world")
        for number in numbers:
            call(_c.hb_world_remove_swarm, self._handle, number)
            self._active.remove(number)

    def set_positions(self, actors: Sequence[Actor], x: Array, y: Array) -> None:
        """Moves many actors in one call, or none if any actor or position is bad."""
        ids = array("Q", [id_in(self._handle, actor) for actor in actors])
        xs, ys = _buffers.columns({"x": (x, "f"), "y": (y, "f")})
        if _buffers.check_lengths({"x": xs, "y": ys}, None) != len(ids):
            raise ArgumentError(f"there are {len(ids)} actors, but {len(x)} positions")
        call(_c.hb_actor_set_positions, self._handle, ids.buffer_info()[0], xs.address, ys.address,
             xs.stride, len(ids))

    def step(self) -> list[Event]:
        """Finds this step's contacts. Every "begin" gets its "end", even for a removed actor."""
        with self._bullets_shown():
            self._events, self._places = [], {}
            call(_c.hb_world_step, self._handle, self._stepped)
            self.skipped_bullets = self._stepped.skipped_bullets
            address = ctypes.cast(self._stepped.items, ctypes.c_void_p).value or 0
            rules, side = self._rules, self._read_side
            self._events = [
                Event(_TYPES[type], rules[rule], side(a, bullet_a, swarm_a),
                      side(b, bullet_b, swarm_b), *rest)
                for type, rule, a, bullet_a, swarm_a, b, bullet_b, swarm_b, rest
                in _fast.read_events(address, self._stepped.count)]
            return list(self._events)

    def info(self, event: Event, side: Literal["a", "b"]) -> Info | None:
        """The name and data of what one side of a last step's event is. None in an "end"."""
        self._places = self._places or {id(each): i for i, each in enumerate(self._events)}
        if id(event) not in self._places or side not in ("a", "b"):
            raise ArgumentError('give an event of the last step, and "a" or "b"')
        native, it = self._stepped.items[self._places[id(event)]], _c.hb_side_info()
        with self._bullets_shown():
            if not _c.hb_world_get_side(self._handle, native, getattr(native, side), it):
                return None
        label = it.name.decode(), from_data(it.data)
        if it.kind >= 0:
            kind = _c.hb_table_kind(self._table._handle, it.kind)[0].name.decode()
            return Info(*label, kind, it.frame, it.number_in_role, None, None)
        if self._map and it.entity >= 0:
            return Info(*label, None, None, 0, self._map.entities[it.entity], None)
        return Info(*label, None, None, 0, None, (native.cell_x, native.cell_y))

    def overlap(
        self, shape: ShapeLike, at: Position, *, roles: str | Iterable[str] = (),
        ignore_team: int = 0, ignore: Actor | None = None,
    ) -> list[Found]:
        """What a shape overlaps, as of now. With `roles`, only parts that have one of them."""
        shape, wanted = to_shape(shape), self._filter(roles, ignore_team, ignore)
        return find(_c.hb_world_overlap, self._handle, (shape._native, to_vec2(at)), wanted)

    def sweep(
        self, shape: ShapeLike, start: Position, end: Position, *,
        roles: str | Iterable[str] = (), ignore_team: int = 0, ignore: Actor | None = None,
        first: bool = False,
    ) -> list[Found]:
        """What a shape hits on its way, earliest first. `first` stops it at one, for speed."""
        shape, wanted = to_shape(shape), self._filter(roles, ignore_team, ignore, first)
        path = (shape._native, to_vec2(start), to_vec2(end))
        return find(_c.hb_world_sweep, self._handle, path, wanted)

    def ray(
        self, start: Position, end: Position, *, roles: str | Iterable[str] = (),
        ignore_team: int = 0, ignore: Actor | None = None, first: bool = False,
    ) -> list[Found]:
        """The same for a ray."""
        wanted = self._filter(roles, ignore_team, ignore, first)
        return find(_c.hb_world_ray, self._handle, (to_vec2(start), to_vec2(end)), wanted)

    def nearest(
        self, at: Position, count: int = 1, *, range: float = math.inf,
        roles: str | Iterable[str] = (), ignore_team: int = 0, ignore: Actor | None = None,
    ) -> list[Neighbour]:
        """The actors whose positions are nearest to a point, nearest first."""
        found, total = (_c.hb_neighbour * to_int(count, "count", 0))(), ctypes.c_size_t()
        call(_c.hb_world_nearest, self._handle, *from_vec2(to_vec2(at)), float(range),
             self._filter(roles, ignore_team, ignore), found, len(found), total)
        return [Neighbour(Actor(self._handle, it.actor), from_vec2(it.at), it.distance)
                for it in found[: total.value]]

    def separate(
        self, role: str, max_distance: float = math.inf,
        options: MoveOptions = MoveOptions(top_down=True), *, solid: str | Iterable[str] = "solid",
    ) -> dict[Actor, Vec2]:
        """Pushes apart those whose parts of a role overlap, and says where each now is."""
        moved = _c.hb_nudges()
        call(_c.hb_world_separate, self._handle, role_number(self._handle, role),
             float(max_distance), to_filter(solid, optional=True), to_move_options(options), moved)
        return {Actor(self._handle, m.actor): from_vec2(m.at) for m in moved.items[: moved.count]}

    def roles_touch(self, a: str, b: str) -> bool:
        """Whether any part of one role overlaps one of another, with no rule."""
        return bool(_c.hb_world_roles_touch(self._handle, to_name(a), to_name(b)))

    def outlines(self, view: tuple[float, float, float, float] = (0, 0, 0, 0)) -> list[_draw.Line]:
        """The edges of every part that is switched on, or of those near (x0, y0, x1, y1)."""
        with self._bullets_shown():
            return _draw.outlines(self._handle, view)

    def draw(self, surface: Any, camera: Position = (0, 0)) -> None:
        """Outlines the parts on a pygame surface, whose top-left is at `camera` in the world."""
        (x, y), (width, height) = from_vec2(to_vec2(camera)), surface.get_size()
        _draw.draw(self.outlines((x, y, x + width, y + height)), surface, camera)

    def snapshot(self) -> bytes:
        """The actors, their contacts and the memory of `once`. The same on every machine."""
        return save(_c.hb_world_snapshot, self._handle)

    def restore(self, snapshot: bytes | bytearray | memoryview) -> None:
        """Goes back to a snapshot, after which the same calls give the same actors and events."""
        data = memoryview(snapshot).tobytes()
        call(_c.hb_world_restore, self._handle, data, len(data))
        # The snapshot says which swarms have been removed, and those refuse bullets.
        self._active = {number for number in self._swarms
                        if not _c.hb_world_set_bullets(self._handle, number, None, None, None)}

    def hash(self) -> int:
        """Of all that a snapshot holds, to tell whether two machines agree."""
        return int(_c.hb_world_hash(self._handle))

    def _filter(
        self, roles: str | Iterable[str], team: int, ignore: Actor | None, first: bool = False
    ) -> Any:
        return to_filter(roles, team, id_in(self._handle, ignore) if ignore else 0, first=first)

    def _hold(self, table: Table, map: TileMap | None) -> None:
        self._table, self._map = table, map
        self._handle.needs = (table._handle, map._handle) if map else (table._handle,)
        self._handle.read_map_part = map and map._read_part

    @contextmanager
    def _bullets_shown(self) -> Iterator[None]:
        """Only for a call: between them, the game is free to resize or drop its arrays."""
        pins = {number: _pin(self._swarms[number]) for number in self._active}
        with self._lock:
            try:
                for number, pinned in pins.items():
                    tags = pinned.columns.get("tags")
                    call(_c.hb_world_set_bullets, self._handle, number, pinned.native,
                         tags and tags.address)
                yield
            finally:
                for number in pins:
                    call(_c.hb_world_set_bullets, self._handle, number, None, None)
            for number, pinned in pins.items():
                _write_back_tags(self._swarms[number], pinned)

    def _read_side(self, actor: int, bullet: int, swarm: int) -> Actor | Bullet:
        if actor:
            return Actor(self._handle, actor)
        return Bullet(self._swarms[swarm], None if bullet == _c.HB_NO_BULLET else bullet)
