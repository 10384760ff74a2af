"""Baking, the command, sprite groups and the example game."""

import os
import random
import runpy
import subprocess
import sys
import unittest
from pathlib import Path
from unittest import mock

import pygame

import hitbox

ROOT = Path(__file__).parents[2]
ART = ROOT / "examples" / "art"


class Art(unittest.TestCase):
    def test_bake_gives_what_the_command_writes(self):
        words = ["bake", ART, "--origin", "center", "--format", "hbx"]
        native = subprocess.check_output([os.environ["HITBOX_COMMAND"], *words])
        self.assertEqual(hitbox.bake(ART, origin="center").to_bytes(), native)
        self.assertEqual(subprocess.check_output([sys.executable, "-Bm", "hitbox", *words]), native)
        self.assertIn("solid", hitbox.bake_map(ROOT / "tests/formats/sample/level.tmx").roles)

    def test_mistakes_raise(self):
        self.assertRaisesRegex(hitbox.FormatError, "nowhere.png", hitbox.bake, "nowhere.png")
        self.assertRaisesRegex(hitbox.ArgumentError, "colour", hitbox.bake, ART, colour="red")
        with mock.patch("hitbox._art._COMMAND", Path("/nowhere")):
            self.assertRaisesRegex(hitbox.Error, "CMake", hitbox.bake, ART)

    def test_a_rect_is_a_shape(self):
        rect = pygame.Rect(10, 10, 5, 5)
        self.assertEqual([hitbox.overlap(rect, (0, 0), hitbox.point(), (x, 12))
                          for x in (9, 14, 15)],
                         [False, True, False])

    def test_pygames_keywords(self):
        mask = hitbox.Mask(size=(3, 2), fill=True)
        self.assertEqual(mask.overlap(offset=(1, 1), other=mask), (1, 1))
        self.assertEqual((mask.overlap_area(mask, offset=(1, 1)), mask.get_at(pos=(2, 1))), (2, 1))
        self.assertEqual(mask.get_rect(center=(5, 5)), pygame.Rect(4, 4, 3, 2))
        self.assertRaises(TypeError, mask.overlap, mask, other=mask)

    def test_groups_collide_as_in_pygame(self):
        def play(collide, masks_of, kills):
            generator, groups = random.Random(3), (pygame.sprite.Group(), pygame.sprite.Group())
            for number in range(80):
                sprite = pygame.sprite.Sprite(groups[number % 2])
                sprite.image = pygame.image.load(generator.choice(sorted(ART.iterdir())))
                sprite.rect = sprite.image.get_rect(center=generator.choices(range(200), k=2))
                sprite.number = number
                if number % 3:
                    sprite.mask = masks_of[number % len(masks_of)](sprite.image)
            hits = collide(*groups, *kills, pygame.sprite.collide_mask)
            return ({a.number: [b.number for b in found] for a, found in hits.items()},
                    [len(group) for group in groups])

        theirs = [pygame.mask.from_surface]
        for kills in ((False, False), (True, False), (False, True), (True, True)):
            expected = play(pygame.sprite.groupcollide, theirs, kills)
            self.assertGreater(len(expected[0]), 10)
            self.assertEqual(play(hitbox.groupcollide, theirs * 2 + [hitbox.Mask.from_surface] * 3,
                                  kills), expected)

    def test_the_example_scores(self):
        frames = iter(range(300))

        def flip():
            frame = next(frames)
            if pygame.display.get_caption()[0] != "Score 0":
                pygame.event.post(pygame.event.Event(pygame.QUIT))
            elif frame % 30 == 0:
                for key in (pygame.K_SPACE, pygame.K_h):
                    pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key))

        self.addCleanup(pygame.display.quit)
        with mock.patch.dict("os.environ", SDL_VIDEODRIVER="dummy"), \
                mock.patch("pygame.display.flip", flip), mock.patch("pygame.SCALED", 0):
            runpy.run_path(str(ROOT / "examples/pygame/game.py"), run_name="__main__")
        self.assertEqual(pygame.display.get_caption()[0], "Score 1")
