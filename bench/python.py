"""The sides of the python workload, which python.c times.

Reads the number of frames, the bullet and the ship, and prints how many hits there are. Then for
each side's name that it reads, it runs every frame and prints a digest of the hits. Only finding
the hits is timed: each side has the bullets in its own form already.
"""

import random
import sys
from array import array
from typing import Any

import pygame

import hitbox

BULLETS, WIDTH, HEIGHT = 10_000, 1920, 1080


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


def main() -> None:
    frames, bullet, ship = int(input()), read_mask(), read_mask()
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

    sides = {"ours": ours, "pygame": plain, "pygame_rects": rects_first}
    print(sum(len(ours(at)) for at in path), flush=True)
    for line in sys.stdin:
        side = sides[line.strip()]
        print(hash(tuple(tuple(side(at)) for at in path)) % 2**64, flush=True)


if __name__ == "__main__":
    main()
