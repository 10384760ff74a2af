"""The world: who hit whom, step by step."""

from __future__ import annotations

import ctypes
import threading
from array import array
from dataclasses import KW_ONLY, dataclass
from typing import Any, Iterable, Literal, NamedTuple, Sequence

from . import _buffers, _c
from ._actor import Actor, Found, find, id_in, to_filter
from ._buffers import Array
from ._errors import ArgumentError, LimitError, call
from ._handle import create, save
from ._mask import Mask
from ._shape import Shape, to_shape
from ._swarm import Bullets, PinnedBullets
from ._table import Table
from ._values import Pose, Position, Vec2, from_vec2, to_array, to_int, to_name, to_pose, to_vec2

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


def _to_rule(rule: Rule, rules: Sequence[Rule]) -> Any:
    for other in rule.yields_to:
        if other not in rules:
            raise ArgumentError(f"{rule.a} and {rule.b} yield to {other}, which the world lacks")
    return _c.hb_rule(
        a=to_name(rule.a), b=to_name(rule.b), once=rule.once, friendly=rule.friendly,
        no_stay=not rule.stay, stops=rule.stops, wants_point=rule.point, wants_push=rule.push,
        optional=rule.optional,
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

    def __init__(self, table: Table, rules: Iterable[Rule] = ()) -> None:
        self._table, self._rules = table, tuple(rules)
        if len(self._rules) > _c.HB_MAX_RULES:
            raise LimitError(f"there are {len(self._rules)} rules; the limit is {_c.HB_MAX_RULES}")
        native = to_array(_c.hb_rule, [_to_rule(rule, self._rules) for rule in self._rules])
        self._handle = create(
            _c.hb_world_create, _c.hb_world_destroy, table._handle, native, len(native), None)
        self._handle.needs = (table._handle,)
        self._swarms: list[Bullets] = []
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
        self._table, self._handle.needs = table, (table._handle,)

    def add(
        self, kind: str, at: Position = (0, 0), *, frame: int = 0, pose: Pose = Pose(),
        team: int = 0, sweep: bool = False, enabled: bool = True,
    ) -> Actor:
        """Adds an actor. Those of one `team`, other than zero, ignore each other.

        With `sweep` it is tested along its path from one step to the next.
        """
        options = _c.hb_actor_options(
            kind=to_name(kind), frame=to_int(frame, "the frame"), at=to_vec2(at),
            pose=to_pose(pose), team=to_int(team, "the team"), sweep=sweep, disabled=not enabled)
        id = ctypes.c_uint64()
        call(_c.hb_actor_create, self._handle, options, id)
        return Actor(self._handle, id.value)

    def actor(self, id: int) -> Actor:
        """The actor with that `Actor.id`, as after restoring another world's snapshot."""
        return Actor(self._handle, to_int(id, "the id", 0, 2**64 - 1))

    def add_swarm(
        self, types: str | Iterable[str | BulletType], bullets: Bullets, *, team: int = 0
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
            types=native, type_count=len(native), team=to_int(team, "the team"))
        _pin(bullets)  # A swarm cannot be taken out again, so refuse a bad one now.
        call(_c.hb_world_add_swarm, self._handle, options, None)
        self._swarms.append(bullets)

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
        pins, events = [_pin(bullets) for bullets in self._swarms], _c.hb_events()
        with self._lock:
            try:
                for number, pinned in enumerate(pins):
                    tags = pinned.columns.get("tags")
                    call(_c.hb_world_set_bullets, self._handle, number, pinned.native,
                         tags and tags.address)
                call(_c.hb_world_step, self._handle, events)
            finally:  # Between steps the game is free to resize or drop its arrays.
                for number in range(len(pins)):
                    call(_c.hb_world_set_bullets, self._handle, number, None, None)
            for bullets, pinned in zip(self._swarms, pins):
                _write_back_tags(bullets, pinned)
            self.skipped_bullets = events.skipped_bullets
            return [self._read_event(event) for event in events.items[: events.count]]

    def overlap(
        self, shape: Shape | Mask, at: Position, *, roles: str | Iterable[str] = (),
        ignore_team: int = 0, ignore: Actor | None = None,
    ) -> list[Found]:
        """What a shape overlaps, as of now. With `roles`, only parts that have one of them."""
        shape, wanted = to_shape(shape), self._filter(roles, ignore_team, ignore)
        return find(_c.hb_world_overlap, self._handle, (shape._native, to_vec2(at)), wanted)

    def sweep(
        self, shape: Shape | Mask, start: Position, end: Position, *,
        roles: str | Iterable[str] = (), ignore_team: int = 0, ignore: Actor | None = None,
    ) -> list[Found]:
        """What a shape hits on its way, earliest first."""
        shape, wanted = to_shape(shape), self._filter(roles, ignore_team, ignore)
        path = (shape._native, to_vec2(start), to_vec2(end))
        return find(_c.hb_world_sweep, self._handle, path, wanted)

    def ray(
        self, start: Position, end: Position, *, roles: str | Iterable[str] = (),
        ignore_team: int = 0, ignore: Actor | None = None,
    ) -> list[Found]:
        """What a ray hits, earliest first."""
        wanted = self._filter(roles, ignore_team, ignore)
        return find(_c.hb_world_ray, self._handle, (to_vec2(start), to_vec2(end)), wanted)

    def snapshot(self) -> bytes:
        """The actors, their contacts and the memory of `once`. The same on every machine."""
        return save(_c.hb_world_snapshot, self._handle)

    def restore(self, snapshot: bytes | bytearray | memoryview) -> None:
        """Goes back to a snapshot, after which the same calls give the same actors and events."""
        data = memoryview(snapshot).tobytes()
        call(_c.hb_world_restore, self._handle, data, len(data))

    def hash(self) -> int:
        """Of all that a snapshot holds, to tell whether two machines agree."""
        return int(_c.hb_world_hash(self._handle))

    def _filter(self, roles: str | Iterable[str], team: int, ignore: Actor | None) -> Any:
        return to_filter(roles, team, id_in(self._handle, ignore) if ignore else 0)

    def _read_side(self, side: Any, swarm: int) -> Actor | Bullet:
        if side.actor:
            return Actor(self._handle, side.actor)
        return Bullet(self._swarms[swarm], None if side.bullet == _c.HB_NO_BULLET else side.bullet)

    def _read_event(self, event: Any) -> Event:
        a, b, swarm = event.a, event.b, event.swarm
        return Event(
            _TYPES[event.type], self._rules[event.rule], self._read_side(a, swarm),
            self._read_side(b, swarm), a.part, b.part, event.time, from_vec2(event.point),
            from_vec2(event.normal), from_vec2(event.push))
