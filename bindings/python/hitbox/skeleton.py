"""Hitboxes on skeletons, in 3D: spheres, capsules and boxes fixed to bones, with rewind."""

from __future__ import annotations

import ctypes
import math
import os
from array import array
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple, Sequence

from . import _c
from ._buffers import Array
from ._errors import ArgumentError, call
from ._handle import Handle, Immutable, create, save
from ._values import to_array, to_int, to_name

__all__ = [
    "Body", "BodyHit", "Box", "Capsule", "Query", "Ray", "Rig", "RigPart", "Sphere", "Stage"]

Vec3 = tuple[float, float, float]
Layout = Literal["columns_4x4", "columns_3x4", "rows_4x4", "rows_3x4"]
_LAYOUTS = {
    "columns_4x4": _c.HB_MATRIX_COLUMNS_4X4, "columns_3x4": _c.HB_MATRIX_COLUMNS_3X4,
    "rows_4x4": _c.HB_MATRIX_ROWS_4X4, "rows_3x4": _c.HB_MATRIX_ROWS_3X4}


class Sphere(NamedTuple):
    centre: Vec3
    radius: float


class Capsule(NamedTuple):
    a: Vec3
    b: Vec3
    radius: float


class Box(NamedTuple):
    centre: Vec3
    half_size: Vec3
    rotation: tuple[float, float, float, float] = (0, 0, 0, 1)  #: x, y, z, w.


Solid = Sphere | Capsule | Box


class RigPart(NamedTuple):
    """A solid in the space of the bone with that number."""

    bone: int
    solid: Solid
    zone: str = "body"
    role: str = "hurt"


class Ray(NamedTuple):
    origin: Vec3
    direction: Vec3
    length: float = math.inf
    radius: float = 0


@dataclass(frozen=True)
class Query:
    """Which moment to ask about, and what to pass through."""

    time: float | None = None  #: None is the present.
    _: KW_ONLY
    ignore: Body | None = None
    ignore_team: int = 0
    role: str | None = None
    best_zone: bool = False  #: Of the parts met in one body, report the one in the best zone.
    every_part: bool = False  #: Lists give a hit for each part, and not each body.


class BodyHit(NamedTuple):
    body: Body
    part: int
    zone: str
    distance: float
    point: Vec3
    normal: Vec3


def _vec3(vector: Any) -> Vec3:
    return vector.x, vector.y, vector.z


def _to_solid(solid: Solid) -> Any:
    if isinstance(solid, Box):
        return _c.hb_solid(_c.HB_SOLID_BOX, tuple(solid.centre), half_size=tuple(solid.half_size),
                           rotation=tuple(solid.rotation))
    ends = _to_capsule(solid)
    kind = _c.HB_SOLID_SPHERE if isinstance(solid, Sphere) else _c.HB_SOLID_CAPSULE
    return _c.hb_solid(kind, ends.a, ends.b, ends.radius)


def _to_capsule(solid: Sphere | Capsule) -> Any:
    a, b = (solid.centre, solid.centre) if isinstance(solid, Sphere) else (solid.a, solid.b)
    return _c.hb_capsule3(tuple(a), tuple(b), solid.radius)


def _from_solid(solid: Any) -> Solid:
    if solid.type == _c.HB_SOLID_SPHERE:
        return Sphere(_vec3(solid.a), solid.radius)
    if solid.type == _c.HB_SOLID_CAPSULE:
        return Capsule(_vec3(solid.a), _vec3(solid.b), solid.radius)
    return Box(_vec3(solid.a), _vec3(solid.half_size), (*_vec3(solid.rotation), solid.rotation.w))


def _to_ray(ray: Ray) -> Any:
    return _c.hb_ray3(tuple(ray.origin), tuple(ray.direction), ray.length, ray.radius)


class Rig(Immutable):
    """Which solids sit on which bones. `zones` puts the best first."""

    def __init__(
        self, bones: Sequence[str], parts: Sequence[RigPart], zones: Sequence[str] = ()
    ) -> None:
        native = to_array(_c.hb_rig_part, [
            _c.hb_rig_part(to_int(bone, "a bone"), to_name(zone), to_name(role), _to_solid(solid))
            for bone, solid, zone, role in parts])
        description = _c.hb_rig_desc(
            native, len(native), to_array(ctypes.c_char_p, list(map(to_name, bones))), len(bones),
            to_array(ctypes.c_char_p, list(map(to_name, zones))), len(zones))
        self._adopt(create(_c.hb_rig_create, _c.hb_rig_destroy, description, None))

    @classmethod
    def from_bytes(cls, data: bytes | bytearray | memoryview) -> Rig:
        data, rig = memoryview(data).tobytes(), cls.__new__(cls)
        rig._adopt(create(_c.hb_rig_load, _c.hb_rig_destroy, data, len(data), None))
        return rig

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Rig:
        """From an .hbr file, as `hitbox rig` writes it."""
        return cls.from_bytes(Path(path).read_bytes())

    def to_bytes(self) -> bytes:
        return save(_c.hb_rig_save, self._handle)

    def _adopt(self, handle: Handle) -> None:
        self._handle, it = handle, _c.hb_rig_describe(handle)[0]
        self.bones: list[str] = [name.decode() for name in it.bones[: it.bone_count]]
        self.zones: list[str] = [name.decode() for name in it.zones[: it.zone_count]]
        self.parts = [RigPart(p.bone, _from_solid(p.solid), p.zone.decode(), p.role.decode())
                      for p in it.parts[: it.part_count]]


@dataclass(frozen=True)
class Body:
    """Names a body on a stage. Nothing hits it until it has been posed."""

    stage: Stage
    id: tuple[int, int]

    def pose(
        self, matrices: Array, layout: Layout = "columns_4x4", teleport: bool = False
    ) -> None:
        """From each bone's space to the world's: a flat list, or a NumPy array of any shape."""
        given: Any = matrices
        floats = array("f", given.astype("f").tobytes() if hasattr(given, "astype") else given)
        count, rest = divmod(len(floats), 16 if layout.endswith("4x4") else 12)
        if rest or layout not in _LAYOUTS:
            raise ArgumentError(f"{len(floats)} numbers are not matrices of the layout {layout!r}")
        pose = _c.hb_bone_pose(floats.buffer_info()[0], count, _LAYOUTS[layout], teleport=teleport)
        self._call(_c.hb_body_pose, pose)

    @property
    def rig(self) -> Rig:
        return self.stage._rigs[self._read().rig]

    @property
    def team(self) -> int:
        return int(self._read().team)

    @property
    def alive(self) -> bool:
        return bool(self._read().alive)

    def set_rig(self, rig: Rig) -> None:
        self._call(_c.hb_body_set_rig, self.stage._borrow(rig))

    def set_team(self, team: int) -> None:
        self._call(_c.hb_body_set_team, to_int(team, "the team"))

    def set_alive(self, alive: bool) -> None:
        self._call(_c.hb_body_set_alive, alive)

    def solids(self, time: float | None = None) -> list[Solid]:
        """Its parts in world space, for drawing."""
        solids, count = (_c.hb_solid * _c.HB_MAX_RIG_PARTS)(), ctypes.c_int()
        self._call(_c.hb_body_solids, self.stage._to_query(Query(time)), solids, count)
        return list(map(_from_solid, solids[: count.value]))

    def remove(self) -> None:
        """The history keeps it."""
        self._call(_c.hb_body_remove)

    def _read(self) -> Any:
        info = _c.hb_body_info()
        self._call(_c.hb_body_get, info)
        return info

    def _call(self, function: Any, *arguments: object) -> None:
        call(function, self.stage._handle, _c.hb_body(*self.id), *arguments)


class Stage:
    """Bodies, and a ring of their past poses."""

    def __init__(self, history_ticks: int = 0, teleport_distance: float = 0) -> None:
        options = _c.hb_stage_options(to_int(history_ticks, "history_ticks"), teleport_distance)
        self._handle = create(_c.hb_stage_create, _c.hb_stage_destroy, options)
        self._rigs: dict[int, Rig] = {}

    def add(self, rig: Rig, team: int = 0) -> Body:
        body = _c.hb_body()
        call(_c.hb_body_create, self._handle, self._borrow(rig), to_int(team, "the team"), body)
        return Body(self, (body.index, body.generation))

    def record(self, time: float) -> None:
        """Adds the present to the history. `time` is in any unit, and later than the last."""
        call(_c.hb_stage_record, self._handle, float(time))

    def history(self) -> tuple[float, float] | None:
        """The oldest and newest times that a query may rewind to."""
        oldest, newest = ctypes.c_double(), ctypes.c_double()
        found = _c.hb_stage_history(self._handle, oldest, newest)
        return (oldest.value, newest.value) if found else None

    def ray(self, ray: Ray, query: Query = Query()) -> BodyHit | None:
        """The first hit along a ray."""
        hit = _c.hb_stage_hit()
        call(_c.hb_stage_ray_first, self._handle, _to_ray(ray), self._to_query(query), hit)
        return self._read(hit) if hit.part >= 0 else None

    def rays(self, rays: Sequence[Ray], query: Query = Query()) -> list[BodyHit | None]:
        """The same for many, and faster. A bad ray misses."""
        native = to_array(_c.hb_ray3, list(map(_to_ray, rays)))
        hits = (_c.hb_stage_hit * len(native))()
        call(_c.hb_stage_ray_batch, self._handle, native, len(native), self._to_query(query), hits,
             None)
        return [self._read(hit) if hit.part >= 0 else None for hit in hits]

    def pierce(self, ray: Ray, query: Query = Query()) -> list[BodyHit]:
        """Every hit along a ray, nearest first."""
        return self._list(_c.hb_stage_ray_all, query, _to_ray(ray))

    def overlap(self, solid: Sphere | Capsule, query: Query = Query()) -> list[BodyHit]:
        return self._list(_c.hb_stage_overlap, query, _to_capsule(solid))

    def swing(self, start: Capsule, end: Capsule, query: Query = Query()) -> list[BodyHit]:
        """What a weapon meets between two poses. Its `a` is the hilt."""
        return self._list(_c.hb_stage_swing, query, _to_capsule(start), _to_capsule(end))

    def _borrow(self, rig: Rig) -> Handle:
        """For good, as the history may use a rig long after its body has gone."""
        if rig._handle.address not in self._rigs:
            self._rigs[rig._handle.address] = rig
            self._handle.needs += (rig._handle,)
        return rig._handle

    def _to_query(self, query: Query) -> Any:
        if query.ignore and query.ignore.stage is not self:
            raise ArgumentError("the body to ignore is on another stage")
        return _c.hb_stage_query(
            query.time is not None, query.time or 0, query.ignore.id if query.ignore else (0, 0),
            to_int(query.ignore_team, "the team"), to_name(query.role) if query.role else None,
            query.best_zone, query.every_part)

    def _read(self, hit: Any) -> BodyHit:
        return BodyHit(Body(self, (hit.body.index, hit.body.generation)), hit.part,
                       self._rigs[hit.rig].zones[hit.zone], hit.distance, _vec3(hit.point),
                       _vec3(hit.normal))

    def _list(self, function: Any, query: Query, *arguments: object) -> list[BodyHit]:
        total = ctypes.c_size_t(16)
        while True:
            hits = (_c.hb_stage_hit * total.value)()
            call(function, self._handle, *arguments, self._to_query(query), hits, len(hits), total)
            if total.value <= len(hits):
                return list(map(self._read, hits[: total.value]))
