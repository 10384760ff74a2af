"""Maps, walking, families, hordes and skeletons, and the scene that C has recorded."""

import os
import pickle
import resource
import unittest
from pathlib import Path

import hitbox
from hitbox import Bullets, Entity, Layer, Part, Pose, Rule, Table, Tile, TileMap, World, skeleton


def square(role, side=8, **label):
    return Part(role, hitbox.box(0, 0, side, side), **label)


def level():
    return TileMap(
        (16, 16), [Tile([square("solid", 16)], class_name="ice")],
        [Layer([[0, 0, 0, 0], [1, 1, 1, 1]], name="ground")],
        [Entity((40, 0), [square("prize")], name="coin", data={"worth": 5})], {"music": "cave"})


class Games(unittest.TestCase):
    def test_a_table_keeps_names_and_data(self):
        fist = square("hit", name="fist", data={"damage": 30, "low": True, "sound": "thüd"})
        frames = [hitbox.Frame([], ms=50), hitbox.Frame([fist], ms=50, name="jab")]
        made = Table({"ryo": hitbox.Kind(frames, {"jab": hitbox.Clip([0, 1], data={"a": 0.5})})})
        table = Table.from_bytes(made.to_bytes())
        (part,) = table["ryo"].frames[1].parts
        role, _ = part
        self.assertEqual((role, part.name, part.data), ("hit", "fist", fist.data))
        self.assertEqual(table.play("ryo", "jab", 6), (1, 1, True))
        self.assertEqual(Table(table), made)

    def test_a_map_is_walked_on_asked_and_carved(self):
        map, dot = TileMap.from_bytes(level().to_bytes()), hitbox.point()
        walked = map.walk(hitbox.box(0, 0, 8, 8), (0, 0), (2, 20))
        self.assertEqual((walked.at, walked.floor.part.label.class_name, walked.wall),
                         ((2, 8), "ice", None))
        (coin,) = map.overlap(dot, (41, 1), roles="prize")
        self.assertEqual((coin.label.data, map.data), ({"worth": 5}, {"music": "cave"}))
        self.assertEqual(map.bounds(), (0, 0, 64, 32))
        shape, at = map.shape_of(walked.floor.part)
        self.assertEqual((shape.bounds(), at), ((0, 0, 16, 16), (0, 16)))
        map.enable(coin.entity, False)
        self.assertEqual((map.overlap(dot, (41, 1)), map.normal((30, 16))), ([], (0, -1)))
        map.carve(hitbox.box(0, 0, 4, 4), (20, 16))
        self.assertEqual(map.ray((22, 0), (22, 40)).impact.point[1], 20)
        map.set(1, 1, 0)
        self.assertEqual((map.get(1, 1), len(map.sweep_all(dot, (0, 20), (60, 20)))), (0, 3))
        map.fill(hitbox.box(0, 0, 2, 2), (100, 100))
        fill, _ = map.shape_of(map.sweep(dot, (101, 0), (101, 200)).part)
        map.carve(hitbox.box(0, 0, 2, 2), (100, 100))
        self.assertEqual(fill.mask.count(), 4)
        self.assertEqual(map.test_bullets(hitbox.Swarm(dot), Bullets([1, 1], [1, 20])).bullets, [1])

    def test_a_swarm_says_whether_and_when(self):
        swarm, wall = hitbox.Swarm(hitbox.point()), hitbox.box(0, 0, 4, 4)
        bullets = Bullets([10], [1], previous_x=[-10], previous_y=[1])
        self.assertAlmostEqual(swarm.test(bullets, [(wall, (0, 0))]).times[0], 0.5, places=3)
        self.assertEqual([swarm.any(bullets, [(wall, (0, y))]) for y in (0, 9)], [True, False])

    def test_a_world_with_a_map_a_family_and_a_lift(self):
        muzzle = Part("point", hitbox.point(9, 2), name="muzzle")
        table = Table({"hero": [square("body", name="all"), muzzle], "lift": [square("solid")]})
        rules = [Rule("body", "prize", each=True), Rule("body", "body", horizontal_push=True)]
        world = World(table, rules, level())
        hero, twin = world.add("hero", (36, 0)), world.add("hero", (30, 0))
        bump, pickup = world.step()
        self.assertEqual((bump.a, bump.push, world.info(bump, "b").name), (hero, (2, 0), "all"))
        self.assertEqual((pickup.b.is_map, world.info(pickup, "b").entity.name), (True, "coin"))
        self.assertEqual([it.actor for it in world.ray((0, 4), (99, 4), first=True)], [twin])
        self.assertTrue(world.roles_touch("body", "body"))
        self.assertEqual(world.nearest((99, 0))[0].actor, hero)
        self.assertEqual(world.separate("body"), {hero: (37, 0), twin: (29, 0)})

        saved = world.snapshot()
        twin.attach(hero, (-20, 0))
        hero.pose = Pose(flip_x=True)
        self.assertEqual((twin.parent, twin.point(), hero.point("muzzle")[0]), (hero, (57, 0), 28))
        world.restore(saved)
        self.assertEqual((twin.parent, world.actors()), (None, [hero, twin]))

        lift = world.add("lift", (29, -20))
        twin.teleport((29, -40))
        self.assertEqual(twin.walk("body", (0, 30)).floor.actor, lift)
        self.assertEqual(lift.carry("body", (0, -5)), [(twin, (29, -33), True, False)])
        twin.set_parts([square("body", 2)])
        twin.stretch = (3, 1)
        self.assertEqual(max(line.end[0] for line in world.outlines((0, -40, 99, -31))), 35)

    def test_swarms_meet_and_are_removed(self):
        world = World(Table({"shot": [square("hit")]}), [Rule("hit", "hit")])
        ours, theirs = Bullets([0], [0], tags=[0]), Bullets([99, 4], [0, 0], tags=[0, 0])
        world.add_swarm("shot", ours, meets_bullets=True)
        world.add_swarm("shot", theirs)
        self.assertEqual([event[2:4] for event in world.step()], [((ours, 0), (theirs, 1))])
        saved = world.snapshot()
        world.remove_swarm(theirs)
        self.assertEqual([event.type for event in world.step()], ["end"])
        world.restore(saved)
        self.assertEqual([event.type for event in world.step()], ["stay"])

    def test_a_stage_rewinds(self):
        head = skeleton.RigPart(0, skeleton.Sphere((0, 0, 0), 1), "head")
        stage = skeleton.Stage(history_ticks=4)
        body = stage.add(skeleton.Rig.from_bytes(skeleton.Rig(["neck"], [head]).to_bytes()))
        for time in (0, 1):
            body.pose([1, 0, 0, 0, 1, 0, 0, 0, 1, 5 * time, 0, 0], "columns_3x4")
            stage.record(time)
        ray = skeleton.Ray((0, 0, -5), (0, 0, 1))
        self.assertEqual(stage.ray(ray, skeleton.Query(0))[:4], (body, 0, "head", 4))
        self.assertEqual(stage.rays([ray]) + stage.pierce(ray, skeleton.Query(0, ignore=body)),
                         [None])
        self.assertEqual((body.solids(), body.rig.parts), ([((5, 0, 0), 1)], [head]))

    def test_shapes_and_masks_can_be_pickled(self):
        mask = hitbox.Mask(["#..#", ".##."])
        for shape in (hitbox.point(1, 2), hitbox.box(0, 0, 1.5, 2), hitbox.circle(0, 1, 2),
                      hitbox.capsule(0, 1, 2, 3, 4), *hitbox.arc(9, 90),
                      hitbox.pixels(mask, -1, 2)):
            self.assertEqual(repr(pickle.loads(pickle.dumps(shape))), repr(shape))
        self.assertEqual(pickle.loads(pickle.dumps(mask)).rows(), mask.rows())

    def test_a_million_cycles_leak_nothing(self):
        world = World(Table({"dot": [square("body")]}), [Rule("body", "body")])
        actor, _ = world.add("dot"), world.add("dot")
        mask, pixel = hitbox.Mask(["#" * 70]), bytes(4)

        def peak_after(cycles):
            for i in range(cycles):
                hitbox.Mask.from_rgba(pixel, (1, 1)).overlap(mask, (-66, 0))
                if i % 50 == 0:
                    actor.at = (i % 7, 0)
                    world.step()
                    hitbox.Mask(["#" * 70]).overlap(mask, (1, 0))
            return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss

        before = peak_after(20_000)
        self.assertLess(peak_after(1_000_000) - before, 2000)

    def test_the_recorded_scene_plays_as_in_c(self):
        folder = Path(os.environ["RECORDED"])
        rules = [Rule("body", "body"), Rule("body", "solid", stay=False)]
        world = World(Table.load(folder / "table"), rules, TileMap.load(folder / "map"))
        bullets = Bullets([0] * 64, [0] * 64, angle=[0] * 64, tags=[0] * 64, count=0)
        world.add_swarm("bullet", bullets)
        actors, printed = [], []

        def bullet(i, *numbers):
            bullets.x[int(i)], bullets.y[int(i)], bullets.angle[int(i)] = numbers
            bullets.count = max(bullets.count, int(i) + 1)

        def side(it):
            if isinstance(it, hitbox.Actor):
                return f"{it.id % 2**32} -1"
            return f"-1 {-1 if it.number is None else it.number}"

        def step():
            printed.extend(f"{e.type} {rules.index(e.rule)} {side(e.a)} {side(e.b)}"
                           for e in world.step())
            printed.append(f"{world.hash():016x}")

        actions = {
            "add": lambda x, y, sweep: actors.append(world.add("ship", (x, y), sweep=bool(sweep))),
            "move": lambda i, *at: setattr(actors[int(i)], "at", at),
            "pose": lambda i, angle, flip: setattr(actors[int(i)], "pose", Pose(angle, 1, flip)),
            "walk": lambda i, *motion: actors[int(i)].walk("feet", motion),
            "carve": lambda *at: world.map.carve(hitbox.circle(0, 0, 9), at),
            "bullet": bullet, "step": step}
        for action, *numbers in map(str.split, (folder / "scene").read_text().splitlines()):
            actions[action](*map(float, numbers))
        self.assertEqual(world.snapshot(), (folder / "end").read_bytes())
        world.restore((folder / "middle").read_bytes())
        self.assertEqual([*printed, f"{world.hash():016x}"],
                         (folder / "printed").read_text().splitlines())
