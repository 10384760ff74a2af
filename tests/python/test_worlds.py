"""Worlds and their actors."""

import math
import unittest
from array import array

import numpy

import hitbox
from hitbox import ArgumentError, Bullet, Bullets, Frame, Kind, LimitError, Part, Pose, Rule, World

BOX = hitbox.box(0, 0, 10, 10)
KINDS = {
    "ship": Kind([Frame([Part("hurt", BOX)]), Frame([])]),
    "shot": [Part("hit", hitbox.box(0, 0, 2, 2))],
    "wall": [Part("solid", hitbox.box(0, 0, 100, 10))],
}
TABLE = hitbox.Table(KINDS)
HIT = Rule("hit", "hurt")


def types(world):
    return [event.type for event in world.step()]


class Worlds(unittest.TestCase):
    def setUp(self):
        self.world = World(TABLE, [HIT])
        self.ship, self.shot = self.world.add("ship"), self.world.add("shot", (9, 4))

    def test_a_contact_ends_when_its_actor_is_removed(self):
        self.assertEqual([types(self.world), types(self.world)], [["begin"], ["stay"]])
        self.shot.remove()
        (event,) = self.world.step()
        self.assertEqual(event[:4], ("end", HIT, self.shot, self.ship))
        self.assertNotEqual(self.world.add("shot"), self.shot)
        self.assertFalse(self.shot.exists)
        self.assertRaises(hitbox.StaleError, self.shot.teleport, (0, 0))
        self.assertRaises(hitbox.StaleError, getattr, self.shot, "at")

    def test_a_flip_is_anything_true(self):
        self.ship.pose = Pose(flip_x=None, flip_y="yes")
        self.assertEqual(self.ship.pose, Pose(flip_y=True))

    def test_each_property_reads_back_and_ends_the_contact(self):
        self.shot.team = 2
        self.assertEqual(types(self.world), ["begin"])
        for name, value in [("at", (50, 0.5)), ("frame", 1), ("pose", Pose(flip_x=True)),
                            ("kind", "wall"), ("team", 2), ("enabled", False)]:
            old = getattr(self.ship, name)
            setattr(self.ship, name, value)
            self.assertEqual((getattr(self.ship, name), types(self.world)), (value, ["end"]), name)
            setattr(self.ship, name, old)
            self.assertEqual(types(self.world), ["begin"], name)
        self.ship.enable_role("hurt", False)
        self.assertEqual(types(self.world), ["end"])

    def test_sweeps_and_teleports(self):
        self.shot.sweep = True
        self.shot.teleport((-52, 4))
        self.assertEqual(types(self.world), [])
        self.shot.at = (48, 4)
        self.assertEqual([event.time for event in self.world.step()], [0.5])

    def test_the_options_of_rules(self):
        world = World(TABLE, [Rule("hit", "hurt", once=True, stay=False, friendly=True, push=True)])
        world.add("ship", team=1)
        shot = world.add("shot", (9, 4), team=1)
        (event,) = world.step()
        self.assertEqual((event.normal, event.push, types(world)), ((1, 0), (1, 0), []))
        shot.rearm()
        self.assertEqual(types(world), ["end", "begin"])

        world = World(TABLE, [Rule("hit", "hurt", stops=True, point=True)])
        world.add("ship", (50, 0))
        world.add("ship", (20, 0))
        world.add("shot", (0, 4), sweep=True).at = (100, 4)
        self.assertEqual([event.point for event in world.step()], [(20, 5)])

    def test_many_positions_or_none(self):
        actors, places = [self.ship, self.shot], numpy.array([[1, 2], [3, 4]], "f4")
        self.world.set_positions(actors, places[:, 0], places[:, 1])
        self.assertRaises(ArgumentError, self.world.set_positions, actors, [0, math.nan], [0, 0])
        self.assertRaises(ArgumentError, self.world.set_positions, actors, [0], [0])
        self.world.set_positions([], [], [])
        self.assertEqual([actor.at for actor in actors], [(1, 2), (3, 4)])

    def test_questions(self):
        world, row = self.world, [self.world.add("ship", (20 * i, 50), team=1) for i in range(40)]
        self.assertEqual([found.actor for found in world.ray((900, 55), (-9, 55))], row[::-1])
        self.assertEqual(world.ray((900, 55), (-9, 55), ignore_team=1), [])
        self.assertEqual([found.role for found in world.overlap(BOX, (0, 0))], ["hurt", "hit"])
        self.assertEqual(world.overlap(BOX, (0, 0), roles=["hit"], ignore=self.shot), [])
        (found,) = world.sweep(BOX, (-20, 0), (0, 0), roles="hurt")
        self.assertEqual((found.time, found.normal), (0.5, (-1, 0)))
        self.assertEqual([found.actor for found in self.shot.overlap((21, 51))], [row[1]])

    def test_sliding(self):
        self.world.add("wall", (0, 20))
        moved = self.ship.slide("hurt", (30, 30))
        self.assertEqual((moved.at, moved.on_floor, moved.on_wall), ((30, 10), True, False))
        self.world.add("wall", (50, 19))
        self.assertEqual(self.ship.slide("hurt", (30, 0), step_height=0).at, (40, 10))
        self.assertEqual(self.ship.slide("hurt", (30, 0)).at, (70, 9))

    def test_rollback_into_another_world(self):
        self.world.step()
        other = World(TABLE, [HIT])
        self.assertNotEqual(other.hash(), self.world.hash())
        other.restore(self.world.snapshot())
        self.assertEqual((other.hash(), types(other)), (self.world.hash(), ["stay"]))
        self.assertEqual(other.actor(self.shot.id).at, (9, 4))
        self.assertRaises(hitbox.FormatError, other.restore, self.world.snapshot()[:-1])

    def test_retuning(self):
        self.world.step()
        self.assertRaises(ArgumentError, setattr, self.world, "table", hitbox.Table({"wall": []}))
        self.assertIs(self.world.table, TABLE)
        self.world.table = hitbox.Table({**KINDS, "ship": [Part("hurt", hitbox.box(0, 0, 1, 1))]})
        self.assertEqual(types(self.world), ["end"])

    def test_refusals(self):
        world, stranger = self.world, World(TABLE).add("ship")
        self.assertRaisesRegex(ArgumentError, "boat", world.add, "boat")
        self.assertRaisesRegex(ArgumentError, "NUL", world.add, "ship\0")
        self.assertRaises(LimitError, world.add, "ship", frame=2**32)
        self.assertRaises(LimitError, world.add, "ship", (3e6, 0))
        self.assertRaises(LimitError, world.overlap, BOX, (0, 0), roles=["hit"] * 9)
        self.assertRaisesRegex(ArgumentError, "another", world.set_positions, [stranger], [0], [0])
        self.assertRaisesRegex(ArgumentError, "hrut", World, TABLE, [Rule("hit", "hrut")])
        self.assertFalse(World(TABLE, [Rule("hit", "lava", optional=True)]).step())
        self.assertRaises(ArgumentError, World, TABLE, [Rule("hit", "solid", yields_to=[HIT])])
        self.assertRaises(LimitError, World, TABLE, [HIT] * 65)


class BulletsInWorlds(unittest.TestCase):
    def test_tags_of_every_layout_follow_a_bullet(self):
        record = numpy.zeros(2, [("x", "f4"), ("y", "f4"), ("tag", "u4")])
        for x, y, tags in [
            ([0, 0], [0, 0], [0, 0]),
            (array("f", [0, 0]), array("f", [0, 0]), array("I", [0, 0])),
            (record["x"], record["y"], record["tag"]),
            (numpy.zeros(2), numpy.zeros(2), numpy.zeros(4, "u4")[::2]),
        ]:
            world, bullets = World(TABLE, [HIT]), Bullets(x, y, tags=tags)
            ship = world.add("ship")
            world.add_swarm("shot", bullets)
            x[0] = 50
            self.assertEqual(world.step()[0][:4], ("begin", HIT, Bullet(bullets, 1), ship))
            x[0], x[1], tags[0], tags[1] = x[1], x[0], tags[1], tags[0]
            self.assertEqual([event[:3] for event in world.step()], [("stay", HIT, (bullets, 0))])
            bullets.count = 0
            self.assertEqual([event[:3] for event in world.step()], [("end", HIT, (bullets, None))])

    def test_arrays_may_grow_between_steps(self):
        world, bullets = World(TABLE, [HIT]), Bullets(array("f"), array("f"), shape=array("B"))
        world.add("ship")
        world.add_swarm(["shot", hitbox.BulletType("shot", pose=Pose(scale=5))], bullets)
        self.assertEqual(world.step(), [])
        bullets.x.extend([-5, -5, -5])
        self.assertRaisesRegex(ArgumentError, "y has 0", world.step)
        bullets.y.extend([0, 0, 0])
        bullets.shape.extend([0, 1, 2])
        self.assertEqual([event.a.number for event in world.step()], [1])
        self.assertEqual(world.skipped_bullets, 1)

    def test_tags_that_cannot_be_written_are_refused(self):
        world = World(TABLE, [HIT])
        for tags in (numpy.frombuffer(bytes(4), "u4"), numpy.zeros(1, "u1"), numpy.zeros(1), (0,)):
            self.assertRaises(TypeError, world.add_swarm, "shot", Bullets([0], [0], tags=tags))
        self.assertEqual(world.step(), [])
