"""Tables: a game's hitboxes as data."""

from __future__ import annotations

import ctypes
import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import MappingProxyType
from typing import Any, Iterator, Mapping, NamedTuple, Sequence

from . import _c
from ._data import Data, from_data, to_data
from ._errors import ArgumentError, FormatError, LimitError
from ._handle import Handle, Immutable, create, save
from ._mask import Mask
from ._shape import Shape, ShapeLike, to_shape
from ._values import Vec2, from_vec2, to_array, to_int, to_name, to_vec2


class _RoleAndShape(NamedTuple):
    role: str
    shape: ShapeLike


class Part(_RoleAndShape):
    """A role, which is the game's own word, and one shape. Read from a table, it is a Shape.

    It unpacks as those two. It may also have a name, and data.
    """

    name: str = ""
    data: Data = MappingProxyType({})

    def __new__(
        cls, role: str, shape: ShapeLike, *, name: str = "", data: Data | None = None
    ) -> Part:
        part = super().__new__(cls, role, shape)
        part.name, part.data = name, data or {}
        return part


class Playhead(NamedTuple):
    """Where a clip is."""

    frame: int
    step: int  #: That frame's index in the clip.
    finished: bool


@dataclass(frozen=True)
class Frame:
    """The parts for one picture, as offsets from the `origin` in it. It lasts `ms` in a clip."""

    parts: Sequence[Part]
    size: tuple[int, int] = (0, 0)
    origin: Vec2 = (0, 0)
    ms: float = 0
    name: str = ""
    data: Data = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Clip:
    """Frame numbers in playing order. `loop` is the index to go back to; None plays it once."""

    frames: Sequence[int]
    loop: int | None = None
    data: Data = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Kind:
    """A sort of actor: its frames, and its clips by name."""

    frames: Sequence[Frame]
    clips: Mapping[str, Clip] = field(default_factory=dict)
    data: Data = field(default_factory=dict, hash=False)


def to_parts(parts: Sequence[Part]) -> Any:
    """The caller keeps `parts`, and so their masks, while it uses the result."""
    return to_array(
        _c.hb_part, [_c.hb_part(to_name(role), to_shape(shape)._native) for role, shape in parts])


def _to_label(thing: object) -> Any:
    return _c.hb_label(to_name(getattr(thing, "name", "")), to_data(getattr(thing, "data", {})))


def _to_labels(kind: Kind) -> Any:
    frames = [
        _c.hb_frame_labels(_to_label(f), to_array(_c.hb_label, list(map(_to_label, f.parts))))
        for f in kind.frames]
    clips = [to_data(clip.data) for clip in kind.clips.values()]
    return _c.hb_kind_labels(
        to_data(kind.data), to_array(_c.hb_frame_labels, frames), to_array(_c.hb_data, clips))


def _to_frame(frame: Frame) -> Any:
    return _c.hb_frame(
        parts=to_parts(frame.parts), part_count=len(frame.parts),
        width=to_int(frame.size[0], "a frame's width"),
        height=to_int(frame.size[1], "a frame's height"),
        origin=to_vec2(frame.origin), ms=frame.ms)


def _to_clip(name: str, clip: Clip) -> Any:
    frames = [to_int(frame, "a clip's frame") for frame in clip.frames]
    return _c.hb_clip(
        name=to_name(name), frames=to_array(ctypes.c_int, frames), frame_count=len(frames),
        loops=clip.loop is not None, loop_start=to_int(clip.loop or 0, "a clip's loop"))


def _to_kind(name: str, kind: Kind) -> Any:
    frames = [_to_frame(frame) for frame in kind.frames]
    clips = [_to_clip(*item) for item in kind.clips.items()]
    return _c.hb_kind(
        name=to_name(name), frames=to_array(_c.hb_frame, frames), frame_count=len(frames),
        clips=to_array(_c.hb_clip, clips), clip_count=len(clips))


def _settled(kind: Kind | Sequence[Part]) -> Kind:
    """A Kind in lists of our own, which hold on to each mask even if a generator made it."""
    if not isinstance(kind, Kind):
        kind = Kind([Frame(kind)])
    return replace(kind, frames=[replace(f, parts=list(f.parts)) for f in kind.frames])


class Table(Immutable, Mapping[str, Kind]):
    """A mapping from names to kinds, which never changes."""

    def __init__(self, kinds: Mapping[str, Kind | Sequence[Part]]) -> None:
        """Copies the kinds. A list of parts stands for a kind with one frame."""
        settled = {name: _settled(kind) for name, kind in kinds.items()}
        native = to_array(_c.hb_kind, [_to_kind(*item) for item in settled.items()])
        labels = to_array(_c.hb_kind_labels, list(map(_to_labels, settled.values())))
        options = _c.hb_table_options(labels=labels)
        self._adopt(create(_c.hb_table_create, _c.hb_table_destroy, native, len(native), options))

    @classmethod
    def from_bytes(cls, data: bytes | bytearray | memoryview) -> Table:
        """From the bytes of an .hbx file, which are checked in full."""
        data, table = memoryview(data).tobytes(), cls.__new__(cls)
        table._adopt(create(_c.hb_table_load, _c.hb_table_destroy, data, len(data), None))
        return table

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Table:
        """From an .hbx file, as `hitbox bake -o game.hbx` writes it."""
        data = Path(path).read_bytes()
        if data[:64].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
            raise FormatError(f"{path}: this is JSON; compile it with `hitbox bake -o FILE.hbx`")
        try:
            return cls.from_bytes(data)
        except (FormatError, LimitError) as error:
            raise type(error)(f"{path}: {error}") from None

    def to_bytes(self) -> bytes:
        """The table as .hbx: the same bytes on every machine."""
        return save(_c.hb_table_save, self._handle)

    @property
    def roles(self) -> list[str]:
        """In order of first appearance."""
        count = _c.hb_table_role_count(self._handle)
        return [_c.hb_table_role(self._handle, role).decode() for role in range(count)]

    def clip_frame(self, kind: str, clip: str, ms: float) -> int:
        """The frame that a clip shows `ms` after it starts. KeyError for an unknown name."""
        frame: int = _c.hb_table_clip_frame(self._handle, *self._find(kind, clip), float(ms))
        if frame < 0:
            raise ArgumentError(f"the time is {ms} ms; give a number up to 1e15")
        return frame

    def play(self, kind: str, clip: str, tick: int, ticks_per_second: int = 60) -> Playhead:
        """Where a clip is, that many ticks after it starts."""
        at = _c.hb_playhead()
        _c.hb_table_play(self._handle, *self._find(kind, clip), to_int(tick, "the tick"),
                         to_int(ticks_per_second, "ticks_per_second", 1), at)
        return Playhead(at.frame, at.step, at.finished)

    def _find(self, kind: str, clip: str) -> tuple[int, int]:
        number = _c.hb_table_find_clip(self._handle, self._numbers[kind], to_name(clip))
        if number < 0:
            raise KeyError(clip)
        return self._numbers[kind], number

    def __len__(self) -> int:
        return len(self._numbers)

    def __iter__(self) -> Iterator[str]:
        return iter(self._numbers)

    def __getitem__(self, name: str) -> Kind:
        if name not in self._kinds:
            self._kinds[name] = self._read_kind(self._numbers[name])
        return self._kinds[name]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table) and self.to_bytes() == other.to_bytes()

    def __repr__(self) -> str:
        return f"<Table of {len(self)} kinds, with the roles {self.roles}>"

    def _adopt(self, handle: Handle) -> None:
        self._handle = handle
        self._kinds: dict[str, Kind] = {}
        self._numbers: dict[str, int] = {
            _c.hb_table_kind(handle, number)[0].name.decode(): number
            for number in range(_c.hb_table_kind_count(handle))
        }

    def _read_kind(self, number: int) -> Kind:
        kind = _c.hb_table_kind(self._handle, number)[0]
        labels = _c.hb_table_labels(self._handle, number)[0]
        frames = tuple(map(self._read_frame, kind.frames[: kind.frame_count], labels.frames))
        clips = {
            clip.name.decode(): Clip(
                tuple(clip.frames[: clip.frame_count]), clip.loop_start if clip.loops else None,
                from_data(data))
            for clip, data in zip(kind.clips[: kind.clip_count], labels.clips)
        }
        return Kind(frames, clips, from_data(labels.data))

    def _read_frame(self, frame: Any, labels: Any) -> Frame:
        return Frame(
            tuple(map(self._read_part, frame.parts[: frame.part_count], labels.parts)),
            (frame.width, frame.height), from_vec2(frame.origin), frame.ms,
            labels.frame.name.decode(), from_data(labels.frame.data))

    def _read_part(self, part: Any, label: Any) -> Part:
        native, mask = _c.hb_shape.from_buffer_copy(part.shape), None
        if native.type == _c.HB_SHAPE_MASK:
            mask = Mask._wrap(Handle(ctypes.c_void_p(native.mask), None, self._handle))
        return Part(part.role.decode(), Shape._wrap(native, mask), name=label.name.decode(),
                    data=from_data(label.data))
