"""The calls that pygame has give pygame's answers."""

import random
import unittest
from types import SimpleNamespace
from unittest import mock

import pygame

import hitbox
from hitbox import Mask


def rows_of(mask):
    width, height = mask.get_size()
    return ["".join(".#"[mask.get_at((x, y))] for x in range(width)) for y in range(height)]


def random_mask(generator):
    size = generator.choice([1, 9, 63, 64, 65, 130, 200]), generator.randint(1, 12)
    mask = pygame.mask.Mask(size)
    for _ in range(1 + int(size[0] * size[1] * generator.choice([0.05, 0.2, 1]))):
        mask.set_at((generator.randrange(size[0]), generator.randrange(size[1])))
    return mask


def surfaces():
    generator = random.Random(1)
    red, blue, alpha = 0xFF, 0xFF0000, 0xFF000000
    for arguments in [
        (pygame.SRCALPHA, 32), (pygame.SRCALPHA, 32, (red, 0xFF00, blue, alpha)),
        (pygame.SRCALPHA, 32, (alpha, blue, 0xFF00, red)), (pygame.SRCALPHA, 16),
        (0, 32), (0, 24), (0, 16), (0, 8),
    ]:
        for key in (None, (255, 0, 255), (255, 0, 255, 128)):
            surface = pygame.Surface((21, 5), *arguments)
            for i in range(21 * 5):
                colour = generator.choice([(255, 0, 255), (0, 0, 0), (250, 0, 255)])
                opacity = generator.choice([0, 1, 127, 128, 255])
                surface.set_at((i % 21, i // 21), (*colour, opacity))
            surface.set_colorkey(key)
            yield surface
            yield surface.subsurface((3, 2, 18, 3))
            yield surface.subsurface((20, 1, 1, 4))


class Answers(unittest.TestCase):
    def test_surfaces_of_every_format(self):
        for surface in surfaces():
            for threshold in ((), (0,), (128,), (255,), (-1,), (300,)):
                expected = rows_of(pygame.mask.from_surface(surface, *threshold))
                self.assertEqual(Mask.from_surface(surface, *threshold).rows(), expected, surface)
            self.assertFalse(surface.get_locked())

    def test_a_key_is_one_palette_entry_and_not_its_colour(self):
        with mock.patch.dict("os.environ", SDL_VIDEODRIVER="dummy"):
            pygame.display.init()  # Palettes need it.
        self.addCleanup(pygame.display.quit)
        surface = pygame.Surface((2, 1), 0, 8)
        surface.set_palette([(9, 9, 9), (9, 9, 9)])
        surface.set_at((1, 0), 1)
        surface.set_colorkey(1)
        self.assertEqual(Mask.from_surface(surface).rows(), ["#."])

    def test_a_surface_with_alpha_is_read_in_place(self):
        surface = pygame.Surface((5, 3), pygame.SRCALPHA, 32)
        with mock.patch.object(hitbox._c, "hb_mask_from_rgba", wraps=hitbox._c.hb_mask_from_rgba) \
                as spy:
            Mask.from_surface(surface)
        self.assertEqual(spy.call_args.args[0], surface._pixels_address)

    def test_overlap_names_the_same_pixel_and_area(self):
        generator, hits = random.Random(2), 0
        for _ in range(150):
            a, b = random_mask(generator), random_mask(generator)
            ours, other = Mask.from_pygame_mask(a), Mask.from_pygame_mask(b)
            (width, height), (other_width, other_height) = a.get_size(), b.get_size()
            self.assertEqual((ours.get_size(), ours.count()), (a.get_size(), a.count()))
            for _ in range(60):
                offset = (generator.uniform(-other_width - 1, width + 1),
                          generator.uniform(-other_height - 1, height + 1))
                self.assertEqual(ours.overlap(other, offset), a.overlap(b, offset), (a, b, offset))
                self.assertEqual(ours.overlap_area(other, offset), a.overlap_area(b, offset))
                hits += a.overlap(b, offset) is not None
        self.assertGreater(hits, 2000)

    def test_collide_mask_takes_images_and_either_sort_of_mask(self):
        image = next(surfaces())
        looks = [{}, {"mask": pygame.mask.from_surface(image)}, {"mask": Mask.from_surface(image)}]

        def sprite(x, y, **look):
            return SimpleNamespace(image=image, rect=image.get_rect(topleft=(x, y)), **look)

        for x in range(-20, 30):
            expected = pygame.sprite.collide_mask(sprite(3, 4), sprite(x, 6))
            for left in looks:
                for right in looks:
                    got = hitbox.collide_mask(sprite(3, 4, **left), sprite(x, 6, **right))
                    self.assertEqual(got, expected)

    def test_pictures_with_no_pixels_hit_nothing(self):
        full = Mask(["##", "##"])
        for size in ((0, 0), (0, 3), (3, 0)):
            for empty in (Mask.from_surface(pygame.Surface(size, pygame.SRCALPHA)),
                          Mask.from_pygame_mask(pygame.mask.Mask(size))):
                self.assertEqual((empty.get_size(), empty.count()), (size, 0))
                self.assertIsNone(full.overlap(empty, (1, 1)))
                self.assertIsNone(empty.overlap(full, (-1, -1)))

    def test_vectors_are_positions(self):
        dot = Mask(["#"])
        self.assertEqual(dot.overlap(dot, pygame.Vector2(-0.5, 0)), (0, 0))
        self.assertFalse(hitbox.overlap(dot, pygame.Vector2(-0.5, 0), dot, (0, 0)))
