"""Swarms: the game's own bullet arrays against one target or many, in one call."""

from __future__ import annotations

import ctypes
import struct
import threading
from dataclasses import KW_ONLY, dataclass
from typing import Any, Callable, Iterable, Iterator, NamedTuple, Sequence

from . import _buffers, _c
from ._buffers import Array
from ._errors import ArgumentError, call
from ._handle import create
from ._mask import Mask
from ._shape import Shape, ShapeLike, to_shape
from ._values import Position, to_array, to_int, to_vec2

_HIT = struct.Struct("IIf")
_HITS_PER_CALL = 4096


@dataclass(eq=False)
class Bullets:
    """Names the game's arrays, which are read afresh by each test or step.

    `shape` picks each bullet's shape or type, and `angle` turns it. With `previous_x` and
    `previous_y` the bullets are swept.

    `count` uses only the start of each array. `tags` is for worlds, whose steps write to it:
    zero for a new bullet, and moved along with the bullet.
    """

    x: Array
    y: Array
    _: KW_ONLY
    shape: Array | None = None
    previous_x: Array | None = None
    previous_y: Array | None = None
    angle: Array | None = None
    tags: Array | None = None
    count: int | None = None


class PinnedBullets:
    """Bullets as C sees them, for as long as this lives."""

    def __init__(self, bullets: Bullets, tags: Array | None = None) -> None:
        named = {"x": (bullets.x, "f"), "y": (bullets.y, "f")}
        if bullets.previous_x is not None and bullets.previous_y is not None:
            named.update(previous_x=(bullets.previous_x, "f"), previous_y=(bullets.previous_y, "f"))
        elif bullets.previous_x is not None or bullets.previous_y is not None:
            raise ArgumentError("give both previous_x and previous_y, or neither")
        if bullets.angle is not None:
            named["angle"] = (bullets.angle, "f")
        if tags is not None:
            named["tags"] = (tags, "I")
        self.columns = dict(zip(named, _buffers.columns(named)))
        self.native = _c.hb_bullets(stride=self.columns["x"].stride)
        if bullets.shape is not None:
            shape = self.columns["shape"] = _buffers.indices(bullets.shape, "shape")
            self.native.shape_size, self.native.shape_stride = shape.view.itemsize, shape.stride
        count = None if bullets.count is None else to_int(bullets.count, "count", 0, 2**32 - 1)
        self.native.count = _buffers.check_lengths(self.columns, count)
        for name, column in self.columns.items():
            if name != "tags":
                setattr(self.native, name, column.address)


class Target(NamedTuple):
    """With `previous`, swept bullets meet it on its way from there to `at`."""

    shape: ShapeLike
    at: Position
    previous: Position | None = None


class Hit(NamedTuple):
    """Indices into what was given, and when a swept bullet first touches, from 0 to 1."""

    bullet: int
    target: int
    time: float


class Hits:
    """A test's hits, in order of bullet and then of target. Loop over it, or take its columns."""

    def __init__(self, data: bytes, skipped_bullets: int, skipped_targets: int) -> None:
        self._data = data
        #: Those passed over for NaN, a position past the limit, or an index past the shapes.
        self.skipped_bullets, self.skipped_targets = skipped_bullets, skipped_targets

    def __len__(self) -> int:
        return len(self._data) // _HIT.size

    def __iter__(self) -> Iterator[Hit]:
        return map(Hit._make, _HIT.iter_unpack(self._data))

    def __getitem__(self, index: int) -> Hit:
        return Hit._make(_HIT.unpack_from(self._data, range(len(self))[index] * _HIT.size))

    def __repr__(self) -> str:
        return f"<Hits: {len(self)}>"

    @property
    def bullets(self) -> list[int]:
        """Each hit's bullet. It can index a NumPy array: `alive[hits.bullets] = False`."""
        return memoryview(self._data).cast("I")[0::3].tolist()

    @property
    def targets(self) -> list[int]:
        """Each hit's target."""
        return memoryview(self._data).cast("I")[1::3].tolist()

    @property
    def times(self) -> list[float]:
        """Each hit's time."""
        return [hit.time for hit in self]


class Swarm:
    """Bullet shapes, and scratch space to test them in. It holds no bullets."""

    def __init__(self, shapes: ShapeLike | Iterable[ShapeLike]) -> None:
        """One shape for all bullets, or those that `Bullets.shape` picks from."""
        given: Any = shapes
        single = isinstance(shapes, (Shape, Mask)) or hasattr(shapes, "bottomright")
        own = [to_shape(shape) for shape in ([given] if single else given)]
        native = to_array(_c.hb_shape, [shape._native for shape in own])
        self._handle = create(_c.hb_swarm_create, _c.hb_swarm_destroy, native, len(own), None)
        self._handle.needs = tuple(shape.mask._handle for shape in own if shape.mask)
        self._buffer = (_c.hb_hit * _HITS_PER_CALL)()
        self._lock = threading.Lock()

    def test(
        self, bullets: Bullets, targets: Iterable[Target | tuple[ShapeLike, Position]], *,
        first_hit_only: bool = False,
    ) -> Hits:
        """Finds every bullet and target that hit, or only each bullet's earliest."""
        pinned = PinnedBullets(bullets)
        pinned.native.first_hit_only = first_hit_only
        given = [Target(*target) for target in targets]
        shapes = [to_shape(target.shape) for target in given]
        native = _to_targets(given, shapes)
        return self._gather(lambda hits: call(
            _c.hb_swarm_test, self._handle, pinned.native, native, len(native), hits))

    def any(self, bullets: Bullets, targets: Iterable[Target | tuple[ShapeLike, Position]]) -> bool:
        """Whether anything hits. It stops at the first that does."""
        pinned, given = PinnedBullets(bullets), [Target(*target) for target in targets]
        shapes = [to_shape(target.shape) for target in given]
        native = _to_targets(given, shapes)
        with self._lock:
            return bool(_c.hb_swarm_any(self._handle, pinned.native, native, len(native), None))

    def _gather(self, test: Callable[[Any], None]) -> Hits:
        hits = _c.hb_hits(items=self._buffer, capacity=_HITS_PER_CALL)
        chunks: list[bytes] = []
        with self._lock:
            while hits.more or not chunks:
                test(hits)
                chunks.append(ctypes.string_at(hits.items, hits.count * _HIT.size))
        return Hits(b"".join(chunks), hits.skipped_bullets, hits.skipped_targets)


def _to_targets(targets: Sequence[Target], shapes: Sequence[Shape]) -> Any:
    native = (_c.hb_target * len(targets))()
    for slot, target, shape in zip(native, targets, shapes):
        slot.shape, slot.at = ctypes.pointer(shape._native), to_vec2(target.at)
        if target.previous is not None:
            slot.previous, slot.moved = to_vec2(target.previous), True
    return native
