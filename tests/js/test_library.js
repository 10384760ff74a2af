// Each class, with answers that can be worked out on paper.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { hb } from "./package.js";

const ORIGIN = { x: 0, y: 0 };
const square = (role, side = 8) => ({ role, shape: hb.box(0, 0, side, side) });

function level() {
  return new hb.TileMap({
    cellWidth: 16,
    cellHeight: 16,
    data: { music: "cave" },
    tiles: [{ parts: [square("solid", 16)], className: "ice", data: { friction: 0.5 } }],
    layers: [
      {
        name: "ground",
        cells: [
          [0, 0, 0, 0],
          [1, 1, 1, 1],
        ],
      },
    ],
    entities: [{ name: "coin", at: { x: 40, y: 0 }, parts: [square("prize")], data: { worth: 5 } }],
  });
}

test("shapes hit when they share area", () => {
  const box = hb.box(0, 0, 10, 10);
  assert.equal(hb.overlap(box, ORIGIN, box, { x: 9, y: 0 }), true);
  assert.equal(hb.overlap(box, ORIGIN, box, { x: 10, y: 0 }), false);
  assert.deepEqual(hb.penetrate(box, ORIGIN, box, { x: 9, y: 0 }).push, { x: -1, y: 0 });
  assert.equal(hb.sweep(box, ORIGIN, { x: 20, y: 0 }, box, { x: 20, y: 0 }).time, 0.5);
  assert.equal(hb.ray({ x: -5, y: 20 }, { x: 50, y: 20 }, box, ORIGIN), null);
  assert.deepEqual(box.posed({ angle: 90 }).bounds, {
    min: { x: -10, y: 0 },
    max: { x: 0, y: 10 },
  });
  assert.deepEqual([hb.circle(1, 2, 3).radius, hb.boxInclusive(0, 0, 1, 1).points[1].x], [3, 2]);
  const [cone] = hb.arc({ radius: 20, spread: 90 });
  assert.deepEqual(
    [15, -5].map((x) => hb.overlap(cone, ORIGIN, hb.point(0, 0), { x, y: 0 })),
    [true, false],
  );
});

test("masks come from text, pixels and part of a sheet", () => {
  const data = Uint8ClampedArray.of(0, 0, 0, 0, 9, 9, 9, 255, 1, 2, 3, 255, 0, 0, 0, 100);
  const sheet = { data, width: 2, height: 2 };
  assert.equal(new hb.Mask(sheet).area, 3);
  assert.equal(new hb.Mask(sheet, { alphaThreshold: 100, key: 0x010203 }).area, 1);
  assert.equal(new hb.Mask(sheet, { region: { x: 1, y: 0, width: 1, height: 2 } }).area, 2);
  const mask = new hb.Mask(["#..", "###"]);
  assert.deepEqual(
    [mask.overlap(mask, 1, -1), mask.overlap(mask, 1, 1), mask.overlapArea(mask, 1, 0)],
    [false, true, 2],
  );
  assert.deepEqual(mask.overlapFirst(mask, 1, 0), { x: 1, y: 1 });
  assert.deepEqual(
    [mask.posed({ flipX: true }).get(2, 0), mask.grown(1).width, mask.shrunk(1).area],
    [true, 5, 0],
  );
  assert.equal(new hb.PairTable(mask, mask).sweep(13, 0, -7, 0), 0.5);
});

test("a table keeps names, data and clips through its bytes", () => {
  const fist = { ...square("hit"), name: "fist", data: { damage: 30, low: true, sound: "thüd" } };
  const frames = [
    { parts: [], ms: 50 },
    { parts: [fist], ms: 50, name: "jab" },
  ];
  const table = hb.Table.load(
    new hb.Table({
      ryo: { frames, clips: { jab: { frames: [0, 1] }, idle: { frames: [0, 1], loop: 1 } } },
    }).save(),
  );
  const read = table.kind("ryo").frames[1];
  assert.deepEqual(
    [table.kinds, table.roles, read.name, read.parts[0].data],
    [["ryo"], ["hit"], "jab", fist.data],
  );
  assert.deepEqual(table.play("ryo", "jab", 6), { frame: 1, step: 1, finished: true });
  assert.deepEqual(
    [table.play("ryo", "idle", 60).finished, table.kind("ryo").clips.idle.loop],
    [false, 1],
  );
  assert.equal(table.clipFrame("ryo", "jab", 49), 0);
  assert.deepEqual(new hb.Table({ ryo: table.kind("ryo") }).save(), table.save());
});

test("version 1 files open", () => {
  for (const [Type, name] of [
    [hb.Table, "table.hbx"],
    [hb.TileMap, "level.hbm"],
    [hb.Rig, "rig.hbr"],
  ]) {
    const bytes = readFileSync(`tests/formats/v1/${name}`);
    assert.deepEqual(Buffer.from(Type.load(bytes).save()), bytes);
  }
});

test("a swarm lists more hits than one call holds", () => {
  const bullets = new hb.Bullets(5000);
  for (let i = 0; i < 5000; i++) bullets.add(i / 1000, 1);
  bullets.x[0] = NaN;
  const swarm = new hb.Swarm(hb.point(0, 0));
  const hits = swarm.test(bullets, [{ shape: hb.box(0, 0, 4, 4), at: ORIGIN }]);
  assert.deepEqual([hits.count, hits.bullets[3998], hits.skippedBullets], [3999, 3999, 1]);
  assert.equal(swarm.any(bullets, [{ shape: hb.box(0, 0, 4, 4), at: { x: 9, y: 0 } }]), false);
  bullets.y[7] = 20;
  assert.deepEqual([level().testBullets(swarm, bullets).count, swarm.hits.bullets[0]], [1, 7]);
});

test("a map is walked on, asked and carved", () => {
  const map = hb.TileMap.load(level().save());
  const { at, floor, wall } = map.walk(hb.box(0, 0, 8, 8), ORIGIN, { x: 2, y: 20 });
  assert.deepEqual([at, wall, floor.part.label.className], [{ x: 2, y: 8 }, null, "ice"]);
  const [coin] = map.overlap(hb.point(0, 0), { x: 41, y: 1 }, ["prize"]);
  assert.deepEqual(
    [coin.entity.data, map.data, map.shapeOf(coin).at],
    [{ worth: 5 }, { music: "cave" }, { x: 40, y: 0 }],
  );
  map.enable(map.entities[0], false);
  assert.deepEqual(map.overlap(hb.point(0, 0), { x: 41, y: 1 }), []);
  assert.deepEqual(map.normal({ x: 30, y: 16 }), { x: 0, y: -1 });
  map.carve(hb.box(0, 0, 4, 4), { x: 20, y: 16 });
  assert.equal(map.ray({ x: 22, y: 0 }, { x: 22, y: 40 }).impact.point.y, 20);
  map.set(1, 1, 0);
  assert.deepEqual(
    [map.get(1, 1), map.sweepAll(hb.point(0, 0), { x: 0, y: 20 }, { x: 60, y: 20 }).length],
    [0, 3],
  );
});

test("a world reports hits, and answers with the game's own actors", () => {
  const table = new hb.Table({
    hero: [square("body"), { role: "point", name: "muzzle", shape: hb.point(9, 2) }],
    lift: [square("solid")],
  });
  const rules = [
    { a: "body", b: "prize", each: true },
    { a: "body", b: "body", horizontalPush: true },
  ];
  const world = new hb.World(table, rules, { map: level() });
  const [hero, twin] = [world.add("hero", 36, 0, { user: 7 }), world.add("hero", 30, 0)];
  const [bump, pickup] = world.step();
  assert.deepEqual(
    [bump.rule, bump.a.actor === hero, bump.a.user, bump.push()],
    [rules[1], true, 7, { x: 2, y: 0 }],
  );
  assert.deepEqual([pickup.b.actor.isMap, pickup.b.info().entity.name], [true, "coin"]);
  assert.equal(world.ray({ x: 0, y: 4 }, { x: 99, y: 4 }, { first: true })[0].actor, twin);
  assert.equal(world.nearest({ x: 99, y: 0 })[0].actor, hero);
  assert.deepEqual(
    world.separate("body").map(({ at }) => at.x),
    [37, 29],
  );

  const saved = world.snapshot();
  twin.attach(hero, -20, 0);
  hero.setPose(0, true);
  assert.deepEqual(
    [twin.parent === hero, twin.point(), hero.point("muzzle").x],
    [true, { x: 57, y: 0 }, 28],
  );
  world.restore(saved);
  assert.deepEqual([twin.parent, twin.x, world.actors().length], [null, 29, 2]);

  const lift = world.add("lift", 29, -20);
  twin.teleport(29, -40);
  assert.equal(twin.walk("body", 0, 30).floor.actor, lift);
  assert.deepEqual(
    lift.carry("body", 0, -5).map(({ at, riding }) => [at.y, riding]),
    [[-33, true]],
  );
  twin.setParts([square("body", 2)]);
  twin.setStretch(3, 1);
  assert.equal(
    Math.max(...world.outlines({ x: 0, y: -40, width: 99, height: 9 }).map(({ x1 }) => x1)),
    35,
  );
});

test("an actor serves as a position", () => {
  const world = new hb.World(new hb.Table({ crate: [square("solid")] }));
  const [left, right] = [world.add("crate", 0, 0), world.add("crate", 30, 4)];
  const box = hb.box(0, 0, 31, 5);
  assert.equal(hb.overlap(box, left, box, right), true);
  assert.deepEqual(
    world.overlap(box, left, { ignore: left }).map(({ actor }) => actor.slot),
    [1],
  );
});

test("an actor that is added among the events does not take the place of one that ended", () => {
  const world = new hb.World(new hb.Table({ dot: [square("body")] }), [{ a: "body", b: "body" }]);
  const [old] = [world.add("dot"), world.add("dot")];
  world.step();
  old.remove();
  const [ended] = world.step();
  const fresh = world.add("dot");
  assert.deepEqual([fresh.slot, ended.a.actor === old], [old.slot, true]);
  assert.ok(world.step().at(0).a.actor === fresh);
});

test("a list of actors may change from one call to the next", () => {
  const table = new hb.Table({ dot: [square("body")] });
  const [world, other] = [new hb.World(table), new hb.World(table)];
  const list = [world.add("dot"), world.add("dot")];
  const places = Float32Array.of(1, 2);
  world.setPositions(list, places, places);
  world.setPositions(list.reverse(), places, places);
  assert.deepEqual(
    world.actors().map(({ x }) => x),
    [2, 1],
  );
  assert.throws(() => other.setPositions(list, places, places), TypeError);
  assert.throws(() => world.setPositions([undefined], places, places), TypeError);
});

test("a stage rewinds", () => {
  const solid = { type: "sphere", radius: 1 };
  const rig = new hb.Rig({ bones: ["neck"], parts: [{ zone: "head", solid }] });
  const stage = new hb.Stage({ historyTicks: 4 });
  const body = stage.add(rig);
  rig.dispose();
  for (const time of [0, 1]) {
    body.pose(Float32Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5 * time, 0, 0, 1));
    stage.record(time);
  }
  const ray = { origin: { x: 0, y: 0, z: -5 }, direction: { x: 0, y: 0, z: 1 } };
  const hit = stage.ray(ray, { time: 0 });
  assert.deepEqual(
    [stage.ray(ray), hit.body === body, hit.zone, hit.distance],
    [null, true, "head", 4],
  );
  assert.deepEqual(
    [stage.rays([ray])[0], stage.pierce(ray, { time: 0, ignore: body }), body.solids()[0].a.x],
    [null, [], 5],
  );
  assert.equal(stage.overlap({ a: { x: 5, y: 0, z: 0 }, b: { x: 5, y: 0, z: 0 } }).length, 1);
});
