"""The sides of the python workload, which python.c times.

Reads the numbers of frames and of sprites, the bullet, the ship and the sprites, and prints how
many bullets hit. Then for each side's name that it reads, it does that side's work and prints a
digest of the hits. Only finding the hits is timed: each side has its masks and bullets already.
"""

import random
import sys
from array import array
from typing import Any, Callable

import pygame

import hitbox

BULLETS, WIDTH, HEIGHT = 10_000, 1920, 1080
MASK_TESTS, GROUP_FRAMES = 20_000, 200

Sides = dict[str, Callable[[], object]]


class Sprite(pygame.sprite.Sprite):
    def __init__(self, mask: pygame.mask.Mask, at: tuple[int, int], number: int = 0) -> None:
        super().__init__()
        self.mask, self.rect, self.number = mask, pygame.Rect(at, mask.get_size()), number


def read_mask() -> pygame.mask.Mask:
    rows = input().split()
    mask = pygame.mask.Mask((len(rows[0]), len(rows)))
    for y, row in enumerate(rows):
        for x, pixel in enumerate(row):
            mask.set_at((x, y), pixel == "#")
    return mask


def overlap_sides(theirs: list[Any], ours: list[hitbox.Mask]) -> Sides:
    """Random pairs whose boxes overlap."""
    generator = random.Random(2)
    pairs = [generator.choices(range(len(ours)), k=2) for _ in range(MASK_TESTS)]
    offsets = [tuple(generator.randrange(1 - before, after)
                     for after, before in zip(ours[a].get_size(), ours[b].get_size()))
               for a, b in pairs]

    def side(masks: list[Any]) -> Callable[[], object]:
        tests = [(masks[a], masks[b], offset) for (a, b), offset in zip(pairs, offsets)]
        return lambda: [a.overlap(b, offset) for a, b, offset in tests][-100:]

    return {"our_overlap": side(ours), "pygame_overlap": side(theirs)}


def group_sides(theirs: list[Any], ours: list[hitbox.Mask]) -> Sides:
    """20 sprites of up to 64 px against 200, on an 800x600 screen, in ten arrangements."""
    small = [i for i, mask in enumerate(ours) if max(mask.get_size()) <= 64] or [0]

    def groups_of(masks: list[Any]) -> list[list[Any]]:
        generator = random.Random(3)

        def group(count: int) -> Any:
            return pygame.sprite.Group([
                Sprite(masks[generator.choice(small)],
                       (generator.randrange(800), generator.randrange(600))) for _ in range(count)])

        return [[group(20), group(200)] for _ in range(10)] * (GROUP_FRAMES // 10)

    def by_hand(few: Any, many: Any) -> dict[Any, list[Any]]:
        others, hits = many.sprites(), {}
        rects = [other.rect for other in others]
        for sprite in few:
            x, y = sprite.rect.topleft
            found = [others[i] for i in sprite.rect.collidelistall(rects)
                     if sprite.mask.overlap(others[i].mask, (rects[i].x - x, rects[i].y - y))]
            if found:
                hits[sprite] = found
        return hits

    def side(collide: Any, groups: list[list[Any]]) -> Callable[[], object]:
        return lambda: [sum(map(len, collide(*pair).values())) for pair in groups]

    return {"our_groups": side(hitbox.groupcollide, groups_of(ours)),
            "pygame_groups": side(by_hand, groups_of(theirs))}


def main() -> None:
    frames, count, bullet, ship = int(input()), int(input()), read_mask(), read_mask()
    sprites = [read_mask() for _ in range(count)]
    masks = [hitbox.Mask.from_pygame_mask(sprite) for sprite in sprites]
    generator = random.Random(1)
    places = [(generator.randrange(WIDTH), generator.randrange(HEIGHT)) for _ in range(BULLETS)]
    path = [(generator.randrange(WIDTH), generator.randrange(HEIGHT)) for _ in range(frames)]

    swarm = hitbox.Swarm(hitbox.Mask.from_pygame_mask(bullet))
    target = hitbox.Mask.from_pygame_mask(ship)
    bullets = hitbox.Bullets(*(array("f", column) for column in zip(*places)))

    group = pygame.sprite.Group([Sprite(bullet, at, number) for number, at in enumerate(places)])
    spritecollide: Any = pygame.sprite.spritecollide  # Its stub refuses collide_mask.
    collide_mask = pygame.sprite.collide_mask

    def ours(at: tuple[int, int]) -> list[int]:
        return swarm.test(bullets, [(target, at)]).bullets

    def numbers(sprites: list[Any]) -> list[int]:
        return sorted(sprite.number for sprite in sprites)

    def plain(at: tuple[int, int]) -> list[int]:
        return numbers(spritecollide(Sprite(ship, at), group, False, collide_mask))

    def rects_first(at: tuple[int, int]) -> list[int]:
        player = Sprite(ship, at)
        return numbers([s for s in spritecollide(player, group, False) if collide_mask(player, s)])

    def along_path(test: Callable[[tuple[int, int]], list[int]]) -> Callable[[], object]:
        return lambda: [test(at) for at in path]

    sides = {"ours": along_path(ours), "pygame": along_path(plain),
             "pygame_rects": along_path(rects_first),
             **overlap_sides(sprites, masks), **group_sides(sprites, masks)}
    print(sum(len(ours(at)) for at in path), flush=True)
    for line in sys.stdin:
        print(hash(str(sides[line.strip()]())) % 2**64, flush=True)


if __name__ == "__main__":
    main()
