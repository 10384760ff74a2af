"""pygame.sprite's tests of sprites and groups, to the pixel."""

import sys
from typing import Any, Callable, Iterable, TypeVar

from . import _fast
from ._mask import Mask

_A = TypeVar("_A")
_B = TypeVar("_B")
Collided = Callable[[Any, Any], object]


def _picture_of(sprite: Any) -> Any:
    return sprite.mask if hasattr(sprite, "mask") else sprite.image


def _size_of(sprite: Any) -> tuple[int, int]:
    size: tuple[int, int] = _picture_of(sprite).get_size()
    return size


def _mask_of(sprite: Any) -> Mask:
    source = _picture_of(sprite)
    if isinstance(source, Mask):
        return source
    if hasattr(source, "overlap"):
        return Mask.from_pygame_mask(source)
    return Mask.from_surface(source)


def collide_mask(left: Any, right: Any) -> tuple[int, int] | None:
    """As pygame.sprite.collide_mask, for sprites with a `rect` and a `mask` or an `image`.

    Give each sprite a hitbox.Mask: an image, or one of pygame's masks, is converted on each call
    in which the two boxes meet.
    """
    dx, dy = int(right.rect[0] - left.rect[0]), int(right.rect[1] - left.rect[1])
    (width, height), (other_width, other_height) = _size_of(left), _size_of(right)
    if not (-other_width < dx < width and -other_height < dy < height):
        return None
    return _mask_of(left).overlap(_mask_of(right), (dx, dy))


def groupcollide(
    groupa: Iterable[_A], groupb: Iterable[_B], dokilla: bool = False, dokillb: bool = False,
    collided: Collided | None = None,
) -> dict[_A, list[_B]]:
    """As pygame.sprite.groupcollide with collide_mask, unless it is given another test."""
    pygame: Any = sys.modules.get("pygame")
    hits: dict[Any, list[Any]]
    if collided is None or collided in (collide_mask, pygame and pygame.sprite.collide_mask):
        hits = _fast.collide(groupa, groupb, pygame and pygame.Rect, _size_of, _mask_of)
    else:
        others = list(groupb)
        hits = {a: found for a in groupa if (found := [b for b in others if collided(a, b)])}
    if not (dokilla or dokillb):
        return hits
    killed: set[Any] = set()
    for sprite, found in list(hits.items()):
        found[:] = [other for other in found if other not in killed]
        doomed = (found if dokillb else []) + ([sprite] if dokilla and found else [])
        killed.update(doomed)
        for each in doomed:
            each.kill()
        if not found:
            del hits[sprite]
    return hits


def spritecollide(
    sprite: Any, group: Iterable[_B], dokill: bool = False, collided: Collided | None = None
) -> list[_B]:
    """As pygame.sprite.spritecollide with collide_mask, unless it is given another test."""
    return groupcollide((sprite,), group, False, dokill, collided).get(sprite, [])
