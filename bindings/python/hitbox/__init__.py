"""hitbox tells a game what hit what: pixel-perfect, and the same on every machine.

Units are pixels; x runs right and y down. Two shapes hit when they share area. Objects free
themselves, and keep alive whatever they need. NumPy and pygame are welcome, but not needed.
"""

from . import _c
from ._actor import Actor, Found, Moved, Passenger
from ._art import bake, bake_map
from ._draw import Line
from ._errors import ArgumentError, Error, FormatError, LimitError, StaleError
from ._map import FLIP_X, FLIP_Y, TRANSPOSE, Entity, Label, Layer, MapHit, MapPart, Tile, TileMap
from ._mask import Mask
from ._shape import Impact, Penetration, Shape, overlap, penetrate, ray, sweep
from ._shape import arc, box, box_inclusive, capsule, circle, pixels, point, polygon
from ._sprites import collide_mask, groupcollide, spritecollide
from ._swarm import Bullets, Hit, Hits, Swarm, Target
from ._table import Clip, Frame, Kind, Part, Playhead, Table
from ._values import Pose
from ._walk import MoveOptions, Surface, Walked
from ._world import Bullet, BulletType, Event, Info, Neighbour, Rule, World

__all__ = [
    "Actor", "ArgumentError", "Bullet", "BulletType", "Bullets", "Clip", "Entity", "Error", "Event",
    "FLIP_X", "FLIP_Y", "FormatError", "Found", "Frame", "Hit", "Hits", "Impact", "Info", "Kind",
    "Label", "Layer", "LimitError", "Line", "MapHit", "MapPart", "Mask", "MoveOptions", "Moved",
    "Neighbour", "Part", "Passenger", "Penetration", "Playhead", "Pose", "Rule", "Shape",
    "StaleError", "Surface", "Swarm", "TRANSPOSE", "Table", "Target", "Tile", "TileMap", "Walked",
    "World", "arc", "bake", "bake_map", "box", "box_inclusive", "capsule", "circle", "collide_mask",
    "groupcollide", "kernel_set", "overlap", "penetrate", "pixels", "point", "polygon", "ray",
    "spritecollide", "sweep",
]
__version__: str = _c.hb_version().decode()


def kernel_set() -> str:
    """The vector kernels in use, such as "avx2". The environment variable HITBOX_ISA caps it."""
    return str(_c.hb_kernel_set().decode())
