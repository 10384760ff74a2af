"""Swarms, and the arrays that they read."""

import math
import unittest
from array import array

import numpy

import hitbox
from hitbox import ArgumentError, Bullets, Swarm, Target
from hitbox._swarm import PinnedBullets

SHAPES = [hitbox.Mask([".#.", "###"]), hitbox.circle(0, 0, 2)]
TARGETS = [(hitbox.box(0, 0, 9, 9), (10, 10)), (hitbox.Mask(["#.#"] * 9), (15.5, 12))]
X, Y = numpy.random.default_rng(1).integers(0, 120, (2, 300)).astype(numpy.float32) / 4
LOOK = numpy.random.default_rng(2).integers(0, 2, 300)


def records(**options):
    kind = numpy.dtype([("look", "u1"), ("x", "f4"), ("y", "f4")], **options)
    table = numpy.array(list(zip(LOOK, X, Y)), kind)
    return table["x"], table["y"], table["look"]


PAIRS = numpy.stack([X, Y], axis=1)
IN_PLACE = [
    (X, Y, LOOK.astype("u1")),
    (PAIRS[:, 0], PAIRS[:, 1], LOOK.astype("u2")),
    (array("f", X), numpy.frombuffer(Y.tobytes(), "f4"), array("i", LOOK)),
    records(align=True),
]
COPIED = [
    (X.tolist(), tuple(Y), LOOK.tolist()),
    (X.astype(float), array("d", Y), LOOK),
    (X.astype(">f4"), Y.astype("f2"), LOOK.astype(">u2")),
    (PAIRS[:, 0], Y, LOOK.astype(bool)),
    (X[::-1].copy()[::-1], PAIRS[:, 1], LOOK.astype("i1")),
    records(),
]


class Swarms(unittest.TestCase):
    def test_every_layout_gives_the_answers_of_overlap(self):
        expected = [
            (i, t, 0) for i in range(len(X)) for t, target in enumerate(TARGETS)
            if hitbox.overlap(SHAPES[LOOK[i]], (X[i], Y[i]), *target)]
        self.assertGreater(len(expected), 50)
        swarm = Swarm(SHAPES)
        for x, y, look in IN_PLACE + COPIED:
            hits = swarm.test(Bullets(x, y, shape=look), TARGETS)
            self.assertEqual(list(hits), expected)
            self.assertEqual(list(zip(hits.bullets, hits.targets)), [hit[:2] for hit in expected])
            self.assertEqual(hits[-1], expected[-1])

    def test_float32_is_not_copied(self):
        for arrays in IN_PLACE:
            native = PinnedBullets(Bullets(*arrays[:2], shape=arrays[2])).native
            addresses = [numpy.asarray(column).ctypes.data for column in arrays]
            self.assertEqual([native.x, native.y, native.shape], addresses)

    def test_none_one_and_more_hits_than_the_buffer_holds(self):
        swarm = Swarm(hitbox.point())
        for count in (0, 1, 4096, 10_000):
            for x in (numpy.full(count, 12, "f4"), numpy.broadcast_to(numpy.float32(12), count),
                      [12] * count):
                self.assertEqual(swarm.test(Bullets(x, x), TARGETS).bullets, list(range(count)))
        self.assertFalse(swarm.test(Bullets(X, Y), []))
        self.assertEqual(swarm.test(Bullets([12] * 5, [12] * 4, count=2), TARGETS).bullets, [0, 1])

    def test_sweeps(self):
        swarm, wall = Swarm(hitbox.box(-1, 0, 0, 1)), hitbox.box(0, 0, 1, 1)
        bullets = Bullets([100], [0], previous_x=[0], previous_y=[0])
        targets = [(wall, (50, 0)), Target(wall, (0, 0), previous=(100 / 3, 0))]
        self.assertEqual([round(hit.time, 3) for hit in swarm.test(bullets, targets)], [0.5, 0.25])
        self.assertEqual(swarm.test(bullets, targets, first_hit_only=True).targets, [1])

    def test_bad_bullets_are_counted(self):
        swarm, looks = Swarm(SHAPES), [0, 0, -1, 2**32, 2]
        for shape in (looks, numpy.array(looks), numpy.array(looks).astype("u8")):
            bullets = Bullets([12, math.nan, 12, 12, 12], [12] * 5, shape=shape)
            hits = swarm.test(bullets, [TARGETS[0], (SHAPES[1], (math.inf, 0))])
            self.assertEqual(hits.bullets, [0])
            self.assertEqual((hits.skipped_bullets, hits.skipped_targets), (4, 1))

    def test_arrays_that_do_not_match_are_refused(self):
        for text, bullets in [
            ("y has 299", Bullets(X, Y[1:])),
            ("shape has 2", Bullets(X, Y, shape=[0, 0])),
            ("previous_y has 1", Bullets(X, Y, previous_x=X, previous_y=[0])),
            ("301 are needed", Bullets(X, Y, count=301)),
            ("both", Bullets(X, Y, previous_x=X)),
            ("one column", Bullets(PAIRS, Y)),
        ]:
            self.assertRaisesRegex(ArgumentError, text, Swarm(SHAPES).test, bullets, TARGETS)
        self.assertRaises(TypeError, Swarm(SHAPES).test, Bullets(X, Y, shape=X), TARGETS)
        self.assertRaises(hitbox.Error, Swarm, [])
