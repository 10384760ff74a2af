"""Nothing is destroyed while it can be used, and everything is destroyed in the end."""

import copy
import gc
import pickle
import unittest
from unittest import mock

import hitbox
from hitbox import Bullets, Mask, Part, Pose, Swarm, Table, World, _c


def make_table():
    return Table({"ship": (Part("body", Mask(["##"])) for _ in range(1))})


class Lifetimes(unittest.TestCase):
    def setUp(self):
        self.destroyed = []
        for name in ("mask", "table", "swarm", "world"):
            patch = mock.patch.object(_c, f"hb_{name}_destroy", self.recorder(name))
            patch.start()
            self.addCleanup(patch.stop)

    def recorder(self, name):
        destroy, destroyed = getattr(_c, f"hb_{name}_destroy"), self.destroyed

        def record(pointer):
            destroyed.append(name)
            destroy(pointer)

        return record

    def assert_holds(self, holder, *names):
        """`holder` is a list with the one reference to an object."""
        self.destroyed.clear()
        holder.clear()
        self.assertEqual(self.destroyed, list(names))

    def test_each_object_holds_what_it_needs(self):
        self.assert_holds([hitbox.pixels(Mask(["#"]))], "mask")
        self.assert_holds([hitbox.pixels(Mask(["#"])).posed(Pose(45))], "mask")
        self.assert_holds([Swarm(Mask(["#"]))], "swarm", "mask")
        self.assert_holds([make_table()["ship"].frames[0].parts[0].shape.mask], "table")
        self.assert_holds([Swarm(make_table()["ship"].frames[0].parts[0].shape)], "swarm", "table")
        self.assert_holds([World(make_table()).add("ship")], "world", "table")

    def test_a_world_holds_only_its_latest_table(self):
        holder = [World(make_table())]
        self.destroyed.clear()
        holder[0].table = make_table()
        self.assertEqual(self.destroyed, ["mask", "table"])
        self.assert_holds(holder, "world", "table")

    def test_masks_from_generators_last_through_the_call(self):
        table = Table({"ship": (Part("body", Mask(["#" * n])) for n in (1, 2, 3))})
        self.assertEqual([p.shape.mask.count() for p in table["ship"].frames[0].parts], [1, 2, 3])
        targets = ((Mask(["#" * n]), (0, 0)) for n in (1, 2, 3))
        self.assertEqual(Swarm(hitbox.point()).test(Bullets([1], [0]), targets).targets, [1, 2])

    def test_a_finaliser_in_a_cycle_may_use_its_actor(self):
        log = self.destroyed

        class Sprite:
            def __init__(self, actor):
                self.actor, self.cycle = actor, self

            def __del__(self):
                log.append(self.actor.kind)

        Sprite(World(make_table()).add("ship"))
        gc.collect()
        self.assertEqual(log, ["mask", "ship", "world", "table"])

    def test_copies_never_own_an_object_twice(self):
        table = make_table()
        world = World(table)
        state = [table, Mask(["#"]), hitbox.pixels(Mask(["#"])), world.add("ship")]
        self.assertEqual(copy.deepcopy(state), state)
        self.assertRaisesRegex(TypeError, "snapshot", copy.deepcopy, world)
        self.assertRaisesRegex(TypeError, "to_bytes", pickle.dumps, table)
