"""hitbox tells a game what hit what: pixel-perfect, and the same on every machine.

Units are pixels; x runs right and y down. Two shapes hit when they share area. Objects free
themselves, and keep alive whatever they need. NumPy and pygame are welcome, but not needed.
"""

from . import _c
from ._actor import Actor, Found, Moved
from ._errors import ArgumentError, Error, FormatError, LimitError, StaleError
from ._mask import Mask, collide_mask
from ._shape import Impact, Penetration, Shape, overlap, penetrate, ray, sweep
from ._shape import box, box_inclusive, capsule, circle, pixels, point, polygon
from ._swarm import Bullets, Hit, Hits, Swarm, Target
from ._table import Clip, Frame, Kind, Part, Table
from ._values import Pose
from ._world import Bullet, BulletType, Event, Rule, World

__all__ = [
    "Actor", "ArgumentError", "Bullet", "BulletType", "Bullets", "Clip", "Error", "Event",
    "FormatError", "Found", "Frame", "Hit", "Hits", "Impact", "Kind", "LimitError", "Mask", "Moved",
    "Part", "Penetration", "Pose", "Rule", "Shape", "StaleError", "Swarm", "Table", "Target",
    "World", "box", "box_inclusive", "capsule", "circle", "collide_mask", "kernel_set", "overlap",
    "penetrate", "pixels", "point", "polygon", "ray", "sweep",
]
__version__: str = _c.hb_version().decode()


def kernel_set() -> str:
    """The vector kernels in use, such as "avx2". The environment variable HITBOX_ISA caps it."""
    return str(_c.hb_kernel_set().decode())
