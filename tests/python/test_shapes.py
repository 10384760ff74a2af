"""Masks, shapes and tables."""

import math
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import numpy
import pygame

import hitbox
from hitbox import ArgumentError, Clip, Frame, Kind, LimitError, Mask, Part, Pose, Table

PICTURE = numpy.random.default_rng(1).choice([0, 127, 255], (7, 70, 4)).astype(numpy.uint8)


def rows_of(pixels):
    return ["".join(".#"[int(pixel)] for pixel in row) for row in pixels]


class Masks(unittest.TestCase):
    def test_arrays_of_every_layout(self):
        for pixels in (PICTURE, PICTURE[1::2, 3:], PICTURE[::-1], PICTURE[:, ::-2], PICTURE[:1, :1],
                       PICTURE.swapaxes(0, 1), PICTURE[..., ::-1], numpy.asfortranarray(PICTURE),
                       numpy.broadcast_to(PICTURE[0], PICTURE.shape), PICTURE[:0]):
            alpha, keyed = pixels[..., 3], (pixels[..., :3] == (255, 0, 127)).all(axis=2)
            for mask, expected in [
                (Mask.from_array(pixels), alpha > 0),
                (Mask.from_array(pixels, 127, (255, 0, 127)), (alpha > 127) & ~keyed),
                (Mask.from_array(pixels[..., :3], key=(255, 0, 127)), ~keyed),
                (Mask.from_array(alpha, 127), alpha > 127),
                (Mask.from_array(keyed, 127), keyed),
                (Mask.from_rgba(pixels.tobytes(), alpha.shape[::-1], 127), alpha > 127),
            ]:
                self.assertEqual(mask.rows(), rows_of(expected))

    def test_a_slice_of_rgba_is_read_in_place(self):
        with mock.patch.object(hitbox._c, "hb_mask_from_rgba", wraps=hitbox._c.hb_mask_from_rgba) \
                as spy:
            Mask.from_array(PICTURE[2:, 5:9])
        self.assertEqual(spy.call_args.args[0], PICTURE[2:, 5:9].ctypes.data)

    def test_derived_masks(self):
        mask = Mask(["#..", "##."])
        self.assertEqual((mask.count(), mask.bounds()), (3, (0, 0, 2, 2)))
        self.assertEqual([mask.get_at((1, y)) for y in (0, 1)], [False, True])
        self.assertEqual(mask.posed(Pose(flip_x=True)).rows(), ["..#", ".##"])
        self.assertEqual(mask.posed(Pose(angle=90)).rows(), ["##", "#.", ".."])
        self.assertEqual(Mask(["#"]).grown(1).shrunk(1).rows(), ["...", ".#.", "..."])
        self.assertIsNone(mask.shrunk(1).bounds())

    def test_offsets_do_not_wrap(self):
        dot = Mask(["#"])
        self.assertIsNone(dot.overlap(dot, (2**32, 0)))
        self.assertEqual(dot.overlap_area(dot, (0, -(2**32))), 0)

    def test_refusals(self):
        dot = Mask(["#"])
        for error, text, function, *arguments in [
            (ArgumentError, "row 1", Mask, ["##", "#"]),
            (ArgumentError, "row 0", Mask, ["#x#"]),
            (TypeError, "list of rows", Mask, "##"),
            (TypeError, "list of rows", Mask, (8, 8)),
            (LimitError, "16385x1", Mask, ["#" * 16385]),
            (ArgumentError, r"\(70, 4, 1\)", Mask.from_array, PICTURE[0, ..., None]),
            (TypeError, "uint8", Mask.from_array, PICTURE.astype(float)),
            (LimitError, "threshold is 256", Mask.from_array, PICTURE, 256),
            (ArgumentError, "key", Mask.from_array, PICTURE[..., 0], 0, (0, 0, 0)),
            (ArgumentError, "15 bytes", Mask.from_rgba, bytes(15), (2, 2)),
            (IndexError, "outside", dot.get_at, (1, 0)),
            (LimitError, "pixels", dot.grown, 2**32),
            (ArgumentError, "scale", dot.posed, Pose(scale=0)),
            (TypeError, "hitbox.Mask", dot.overlap, pygame.mask.Mask((1, 1)), (0, 0)),
            (ArgumentError, r"circle\(0, 0, -1\)", hitbox.circle, 0, 0, -1),
            (ArgumentError, "NaN", hitbox.box, 0, 0, math.nan, 1),
            (TypeError, "str", hitbox.point, "1", 2),
            (LimitError, "edge", hitbox.box_inclusive, 0, 0, 1, 2**32),
            (ArgumentError, "convex", hitbox.polygon, [(0, 0), (9, 0), (1, 1), (0, 9)]),
            (ArgumentError, "reaches", hitbox.pixels, dot, 20000, 0),
            (ArgumentError, "position", hitbox.overlap, dot, (0, 0, 0), dot, (0, 0)),
        ]:
            with self.subTest(text), self.assertRaisesRegex(error, text):
                function(*arguments)


class Shapes(unittest.TestCase):
    def test_each_type_reads_back(self):
        for shape, name, bounds in [
            (hitbox.point(1, 2), "point", (1, 2, 1 + 1 / 256, 2 + 1 / 256)),
            (hitbox.box(4, 3, 2, 1), "box", (2, 1, 4, 3)),
            (hitbox.box_inclusive(1, 2, 3, 4), "box", (1, 2, 4, 5)),
            (hitbox.circle(1, 2, 3), "circle", (-2, -1, 4, 5)),
            (hitbox.capsule(0, 1, 10, 2, 3), "capsule", (-3, -2, 13, 5)),
            (hitbox.polygon([(0, 0), (4, 0), (0, 5)]), "polygon", (0, 0, 4, 5)),
            (hitbox.pixels(Mask([".#"]), 3, 4), "mask", (4, 4, 5, 5)),
            (hitbox.box(5, 5, 5, 9), "box", None),
        ]:
            self.assertEqual((shape.type, shape.bounds()), (name, bounds))
        self.assertEqual(hitbox.capsule(0, 1, 10, 2, 3).points, [(0, 1), (10, 2)])

    def test_a_mask_turns_about_its_origin(self):
        shape = hitbox.pixels(Mask([".......#", "........"]), -1, -1).posed(Pose(90, 2))
        self.assertEqual(shape.bounds(), (0, 12, 2, 14))
        self.assertEqual(shape.mask.count(), 4)

    def test_questions(self):
        box = hitbox.box(0, 0, 10, 10)
        self.assertTrue(hitbox.overlap(box, (0, 0), box, (9.99, 0)))
        self.assertFalse(hitbox.overlap(box, (0, 0), box, (10, 0)))
        self.assertFalse(hitbox.overlap(box, (0, 0), box, (math.nan, 0)))
        self.assertIsNone(hitbox.penetrate(box, (0, 0), box, (10, 0)))
        impact = hitbox.sweep(box, (0, 0), (20, 0), box, (30, 0), (10, 0))
        self.assertEqual(impact, (0.5, (20, 5), (-1, 0), False))
        self.assertEqual(hitbox.ray((5, 20), (5, 0), box, (0, 0)).normal, (0, 1))


class Tables(unittest.TestCase):
    def test_what_is_built_reads_back(self):
        frames = [Frame([Part("héros", Mask(["#."]))], (2, 1), (1, 0.5), 10), Frame([], ms=10)]
        table = Table({"船": Kind(frames, {"idle": Clip([1, 0], loop=1), "die": Clip([1])})})
        kind = Table.from_bytes(bytearray(table.to_bytes()))["船"]
        self.assertEqual((list(table), table.roles, "rock" in table), (["船"], ["héros"], False))
        self.assertEqual(kind.clips, {"idle": Clip((1, 0), 1), "die": Clip((1,))})
        first = kind.frames[0]
        self.assertEqual((first.size, first.origin, first.ms), ((2, 1), (1, 0.5), 10))
        self.assertEqual(first.parts[0].shape.mask.rows(), ["#."])
        self.assertEqual([table.clip_frame("船", "idle", ms) for ms in (0, 10, 25)], [1, 0, 0])
        self.assertEqual(Table(table), table)
        self.assertRaises(KeyError, table.clip_frame, "船", "run", 0)
        self.assertRaises(ArgumentError, table.clip_frame, "船", "idle", math.nan)

    def test_bad_kinds_are_named(self):
        with self.assertRaisesRegex(ArgumentError, "ship"):
            Table({"ship": Kind([Frame([])], {"idle": Clip([3])})})
        self.assertRaisesRegex(ArgumentError, "NUL", Table, {"sh\0ip": []})

    def test_baked_files(self):
        with tempfile.TemporaryDirectory() as folder:
            hbx, json = Path(folder, "game.hbx"), Path(folder, "game.json")
            png = str(Path(folder, "rock.png"))
            pygame.image.save(pygame.image.frombuffer(PICTURE.tobytes(), (70, 7), "RGBA"), png)
            for path in (hbx, json):
                command = [os.environ["HITBOX_COMMAND"], "bake", png, "-o", path]
                subprocess.run(command, check=True, capture_output=True)
            (part,) = Table.load(hbx)["rock"].frames[0].parts
            self.assertEqual(part.shape.mask.rows(), rows_of(PICTURE[..., 3] > 0))
            self.assertRaisesRegex(hitbox.FormatError, "game.json.*hitbox bake", Table.load, json)
            hbx.write_bytes(hbx.read_bytes()[:-1])
            self.assertRaisesRegex(hitbox.FormatError, "game.hbx: ", Table.load, hbx)
