"""Tile maps: layers of tiles, and entities that stand free of the grid."""

from __future__ import annotations

import ctypes
import os
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Any, Iterable, NamedTuple, Sequence

from . import _c
from ._data import Data, from_data, to_data
from ._errors import ArgumentError, call
from ._handle import Handle, create, save
from ._shape import Impact, Shape, ShapeLike, from_impact, point, to_shape
from ._swarm import Bullets, Hits, PinnedBullets, Swarm
from ._table import Part, to_parts
from ._values import Pose, Position, Vec2, from_vec2, to_array, to_int, to_name, to_vec2
from ._walk import MoveOptions, Surface, Walked, from_moved, to_move_options

Roles = str | Iterable[str]
#: Add these to a cell to flip its tile.
FLIP_X, FLIP_Y, TRANSPOSE = _c.HB_CELL_FLIP_X, _c.HB_CELL_FLIP_Y, _c.HB_CELL_TRANSPOSE
_RAY = point()


@dataclass(frozen=True, kw_only=True)
class Label:
    """What a level's designer said about a thing."""

    id: int = 0
    name: str = ""
    class_name: str = ""
    data: Data = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Tile(Label):
    """Its parts are offsets from its top-left. They are not read back."""

    parts: Sequence[Part] = ()


@dataclass(frozen=True)
class Layer(Label):
    """Rows of tile numbers, from 1. Zero is empty. They are read back with `TileMap.get`."""

    cells: Sequence[Sequence[int]] = ()
    _: KW_ONLY
    offset: tuple[int, int] = (0, 0)  #: The top-left of cell (0, 0), in pixels.


@dataclass(frozen=True)
class Entity(Label):
    """A thing placed in the editor. With no parts it is a marker. They are not read back."""

    at: Vec2
    parts: Sequence[Part] = ()
    _: KW_ONLY
    size: Vec2 = (0, 0)
    angle: float = 0
    points: Sequence[Vec2] = ()  #: A line or an outline, such as a lift's route, from `at`.
    number: int = -1  #: Its place in the map's `entities`, once it is in one.


class MapPart(NamedTuple):
    """A part of a cell's tile, or of an entity."""

    role: str
    label: Label  #: The Tile, or the Entity.
    layer: int | None
    cell: tuple[int, int] | None
    part: int

    @property
    def entity(self) -> Entity | None:
        return self.label if isinstance(self.label, Entity) else None


class MapHit(NamedTuple):
    part: MapPart
    impact: Impact


def _to_label(label: Label) -> Any:
    return _c.hb_map_label(
        to_int(label.id, "an id"), to_name(label.name), to_name(label.class_name),
        to_data(label.data))


def _from_label(label: Any) -> dict[str, Any]:
    return {"id": label.id, "name": label.name.decode(), "class_name": label.class_name.decode(),
            "data": from_data(label.data)}


def _to_layer(layer: Layer) -> Any:
    width = len(layer.cells[0]) if len(layer.cells) else 0
    if any(len(row) != width for row in layer.cells):
        raise ArgumentError("a layer's rows must be of one length")
    cells = [to_int(cell, "a cell", 0, 2**32 - 1) for row in layer.cells for cell in row]
    block = _c.hb_cell_block(0, 0, width, len(layer.cells), to_array(ctypes.c_uint32, cells))
    return _c.hb_tile_layer(
        to_name(layer.name), *(to_int(pixels, "an offset") for pixels in layer.offset),
        blocks=ctypes.pointer(block), block_count=1 if cells else 0)


def _to_entity(entity: Entity) -> Any:
    points = to_array(_c.hb_vec2, [to_vec2(each) for each in entity.points])
    return _c.hb_map_entity(
        _to_label(entity), at=to_vec2(entity.at), size=to_vec2(entity.size), angle=entity.angle,
        points=points, point_count=len(points), object_count=len(entity.parts))


class TileMap:
    """A level. `tiles[0]` is tile 1."""

    def __init__(
        self, cell_size: tuple[int, int], tiles: Sequence[Tile] = (), layers: Sequence[Layer] = (),
        entities: Sequence[Entity] = (), data: Data | None = None,
    ) -> None:
        objects = [_c.hb_map_object(part, to_vec2(entity.at))
                   for entity in entities for part in to_parts(entity.parts)]
        description = _c.hb_map_desc(
            to_int(cell_size[0], "the width"), to_int(cell_size[1], "the height"),
            to_array(_c.hb_tile, [_c.hb_tile(to_parts(t.parts), len(t.parts)) for t in tiles]),
            len(tiles), to_array(_c.hb_tile_layer, list(map(_to_layer, layers))), len(layers),
            to_array(_c.hb_map_object, objects), len(objects))
        metadata = _c.hb_map_metadata(
            _to_label(Label(data=data or {})),
            tiles=to_array(_c.hb_map_label, list(map(_to_label, tiles))),
            layers=to_array(_c.hb_map_label, list(map(_to_label, layers))),
            entities=to_array(_c.hb_map_entity, list(map(_to_entity, entities))),
            entity_count=len(entities))
        options = _c.hb_map_options(metadata=ctypes.pointer(metadata))
        self._adopt(create(_c.hb_map_create, _c.hb_map_destroy, description, options))

    @classmethod
    def from_bytes(cls, data: bytes | bytearray | memoryview) -> TileMap:
        """From the bytes of an .hbm file, which are checked in full."""
        data, made = memoryview(data).tobytes(), cls.__new__(cls)
        made._adopt(create(_c.hb_map_load, _c.hb_map_destroy, data, len(data), None))
        return made

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> TileMap:
        """From an .hbm file, as `hitbox bake level.tmx -o level.hbm` writes it."""
        return cls.from_bytes(Path(path).read_bytes())

    def to_bytes(self) -> bytes:
        """The map as it is now."""
        return save(_c.hb_map_save, self._handle)

    @property
    def roles(self) -> list[str]:
        count = _c.hb_map_get_info(self._handle).role_count
        return [_c.hb_map_role(self._handle, role).decode() for role in range(count)]

    def bounds(self) -> tuple[int, int, int, int]:
        """The (x0, y0, x1, y1) of the pixels that hold everything in it."""
        box = _c.hb_map_get_info(self._handle).bounds
        return box.x0, box.y0, box.x1, box.y1

    def get(self, x: int, y: int, layer: int = 0) -> int:
        """A cell's tile and flips. Zero is empty."""
        place = (to_int(layer, "the layer"), to_int(x, "x"), to_int(y, "y"))
        return int(_c.hb_map_get(self._handle, *place))

    def set(self, x: int, y: int, cell: int, layer: int = 0) -> None:
        call(_c.hb_map_set, self._handle, to_int(layer, "the layer"), to_int(x, "x"),
             to_int(y, "y"), to_int(cell, "the cell", 0, 2**32 - 1))

    def enable(self, entity: Entity, enabled: bool = True) -> None:
        """Switches one of `entities` off, as for a coin that is taken, or on again."""
        call(_c.hb_map_enable_entity, self._handle, to_int(entity.number, "the number"), enabled)

    def is_enabled(self, entity: Entity) -> bool:
        return bool(_c.hb_map_entity_is_enabled(self._handle, to_int(entity.number, "the number")))

    def overlap(self, shape: ShapeLike, at: Position, *, roles: Roles = ()) -> list[MapPart]:
        """The parts that a shape overlaps."""
        shape = to_shape(shape)
        found = self._list(_c.hb_map_overlap, _c.hb_map_part, roles, shape._native, to_vec2(at))
        return list(map(self._read_part, found))

    def sweep(
        self, shape: ShapeLike, start: Position, end: Position, *, roles: Roles = ()
    ) -> MapHit | None:
        """The first part that a moving shape hits."""
        shape, hit = to_shape(shape), _c.hb_map_hit()
        path = (shape._native, to_vec2(start), to_vec2(end))
        found = _c.hb_map_sweep(self._handle, *path, self._bits(roles), hit)
        return self._read_hit(hit) if found else None

    def ray(self, start: Position, end: Position, *, roles: Roles = ()) -> MapHit | None:
        """The same for a ray."""
        return self.sweep(_RAY, start, end, roles=roles)

    def sweep_all(
        self, shape: ShapeLike, start: Position, end: Position, *, roles: Roles = ()
    ) -> list[MapHit]:
        """All that a moving shape hits, earliest first."""
        shape = to_shape(shape)
        path = (shape._native, to_vec2(start), to_vec2(end))
        hits = self._list(_c.hb_map_sweep_all, _c.hb_map_hit, roles, *path)
        return list(map(self._read_hit, hits))

    def shape_of(self, part: MapPart) -> tuple[Shape, Vec2] | None:
        """A part's shape and place. None if it is no longer there."""
        layer = -1 if part.layer is None else part.layer
        which = _c.hb_map_part(layer, *(part.cell or (0, 0)), part=part.part)
        native, at = _c.hb_shape(), _c.hb_vec2()
        if not _c.hb_map_shape(self._handle, which, native, at):
            return None
        # Posing copies a mask, which a carve would change.
        return Shape._wrap(native).posed(Pose()), from_vec2(at)

    def walk(
        self, shape: ShapeLike, start: Position, motion: Position,
        options: MoveOptions = MoveOptions(),
    ) -> Walked:
        """Where a shape ends if it moves and slides. The game keeps the position."""
        shape, walked = to_shape(shape), _c.hb_walked()
        call(_c.hb_map_walk, self._handle, shape._native, *from_vec2(to_vec2(start)),
             *from_vec2(to_vec2(motion)), to_move_options(options), walked)
        return from_moved(walked, lambda surface: Surface(None, self._read_part(surface.part)))

    def test_bullets(self, swarm: Swarm, bullets: Bullets, *, roles: Roles = ()) -> Hits:
        """Each bullet's first hit. A hit's target indexes `roles`."""
        pinned, bits = PinnedBullets(bullets), self._bits(roles)
        return swarm._gather(lambda hits: call(
            _c.hb_map_test_bullets, self._handle, swarm._handle, pinned.native, bits, hits, None))

    def carve(
        self, shape: ShapeLike, at: Position, *, roles: Roles = (), entities: bool = False
    ) -> None:
        """Takes a shape's pixels out of the tiles, and if asked the entities."""
        shape, options = to_shape(shape), _c.hb_carve_options(self._bits(roles), entities)
        call(_c.hb_map_carve, self._handle, shape._native, *from_vec2(to_vec2(at)), options)

    def fill(self, shape: ShapeLike, at: Position, role: str = "solid") -> None:
        """Adds a shape's pixels."""
        shape = to_shape(shape)
        call(_c.hb_map_fill, self._handle, shape._native, *from_vec2(to_vec2(at)), to_name(role))

    def normal(self, at: Position, radius: int = 6, *, roles: Roles = ()) -> Vec2 | None:
        """Which way the ground faces near a point, as it looks. None in the open or deep inside."""
        normal, place = _c.hb_vec2(), (*from_vec2(to_vec2(at)), to_int(radius, "the radius"))
        found = _c.hb_map_normal(self._handle, *place, self._bits(roles), normal)
        return from_vec2(normal) if found else None

    def _adopt(self, handle: Handle) -> None:
        def label(owner: int, number: int) -> dict[str, Any]:
            return _from_label(_c.hb_map_label_of(handle, owner, number)[0])

        info = _c.hb_map_get_info(handle)
        self._handle = handle
        self.cell_size: tuple[int, int] = (info.cell_width, info.cell_height)
        self.data: Data = label(_c.HB_LABEL_MAP, 0)["data"]
        self.tiles = [Tile(**label(_c.HB_LABEL_TILE, i + 1)) for i in range(info.tile_count)]
        self.layers = [Layer(**label(_c.HB_LABEL_LAYER, i), offset=self._read_offset(i))
                       for i in range(info.layer_count)]
        self.entities = list(map(self._read_entity, range(_c.hb_map_entity_count(handle))))

    def _read_offset(self, layer: int) -> tuple[int, int]:
        it = _c.hb_layer_info()
        _c.hb_map_get_layer(self._handle, layer, it)
        return it.offset_x, it.offset_y

    def _read_entity(self, number: int) -> Entity:
        it = _c.hb_map_entity()
        _c.hb_map_get_entity(self._handle, number, it)
        return Entity(from_vec2(it.at), size=from_vec2(it.size), angle=it.angle, number=number,
                      points=tuple(map(from_vec2, it.points[: it.point_count])),
                      **_from_label(it.label))

    def _read_part(self, part: Any) -> MapPart:
        role = _c.hb_map_role(self._handle, part.role).decode()
        if part.layer < 0:
            entity = self.entities[_c.hb_map_entity_of(self._handle, part.part)]
            return MapPart(role, entity, None, None, part.part)
        tile = part.cell & _c.HB_CELL_TILE
        label = self.tiles[tile - 1] if tile else Tile()
        return MapPart(role, label, part.layer, (part.x, part.y), part.part)

    def _read_hit(self, hit: Any) -> MapHit:
        return MapHit(self._read_part(hit.part), from_impact(hit.impact))

    def _bits(self, roles: Roles) -> int:
        bits = 0
        for name in [roles] if isinstance(roles, str) else roles:
            role = _c.hb_map_find_role(self._handle, to_name(name))
            if role < 0:
                raise ArgumentError(f'the map has no role "{name}"')
            bits |= 1 << role
        return bits

    def _list(self, function: Any, struct: Any, roles: Roles, *arguments: object) -> Any:
        bits, total = self._bits(roles), 16
        while True:
            found = (struct * total)()
            total = function(self._handle, *arguments, bits, found, len(found))
            if total <= len(found):
                return found[:total]
