// Mistakes throw, nothing leaks, and a steady frame makes no garbage.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { getHeapSpaceStatistics } from "node:v8";
import { gzipSync } from "node:zlib";

import { hb, installed, memory } from "./package.js";

const ORIGIN = { x: 0, y: 0 };
const RULES = [{ a: "body", b: "body" }];
const makeTable = () =>
  new hb.Table({ dot: [{ role: "body", shape: hb.pixels(new hb.Mask(["###", "###"])) }] });

test("mistakes throw the language's own errors", () => {
  const world = new hb.World(makeTable(), RULES);
  const [actor, gone, box] = [world.add("dot"), world.add("dot"), hb.box(0, 0, 1, 1)];
  const stranger = new hb.World(makeTable()).add("dot");
  gone.remove();
  const damaged = makeTable().save().reverse();
  const cases = [
    [TypeError, () => hb.box("0", 0, 1, 1)],
    [TypeError, () => hb.overlap({}, ORIGIN, box, ORIGIN)],
    [TypeError, () => hb.overlap(box, [0, 0], box, ORIGIN)],
    [TypeError, () => new hb.World(box)],
    [TypeError, () => new hb.World(new hb.Mask(["#"]))],
    [TypeError, () => world.add("dot", 0, 0, { sweeps: true })],
    [TypeError, () => actor.attach(stranger)],
    [TypeError, () => hb.Table.load("game.hbx")],
    [RangeError, () => actor.setPosition(NaN, 0)],
    [RangeError, () => actor.setFrame(0.5)],
    [RangeError, () => new hb.Mask({ data: new Uint8Array(4), width: 9, height: 9 })],
    [RangeError, () => new hb.Swarm(box).test(Object.assign(new hb.Bullets(1), { count: 9 }), [])],
    [{ code: "argument" }, () => hb.circle(0, 0, -1)],
    [{ code: "argument", message: /"ship"/ }, () => world.add("ship")],
    [{ code: "limit" }, () => actor.setPosition(1e9, 0)],
    [{ code: "memory" }, () => new hb.Bullets(2 ** 26)],
    [{ code: "stale" }, () => gone.x],
    [{ code: "format" }, () => hb.Table.load(damaged)],
    [{ code: "format" }, () => world.restore(damaged)],
  ];
  for (const [expected, mistake] of cases) assert.throws(mistake, expected, String(mistake));
  assert.deepEqual([actor.x, world.actors().length], [0, 1]);
});

test("use after disposal throws, but what borrows carries on", () => {
  const [mask, table, bullets] = [new hb.Mask(["#"]), makeTable(), new hb.Bullets(1)];
  const shape = hb.pixels(mask);
  const [swarm, world] = [new hb.Swarm(shape), new hb.World(table, RULES)];
  mask.dispose();
  table.dispose();
  bullets.add(0, 0);
  const [actor] = [world.add("dot"), world.add("dot")];
  const event = world.step().at(0);
  assert.deepEqual(
    [event.type, swarm.any(bullets, [{ shape: hb.box(0, 0, 1, 1), at: ORIGIN }])],
    ["begin", true],
  );
  world[Symbol.dispose]();
  bullets[Symbol.dispose]();
  for (const use of [
    () => mask.area,
    () => shape.bounds,
    () => table.save(),
    () => actor.x,
    () => event.rule,
    () => event.a.actor.x,
    () => swarm.any(bullets, []),
  ]) {
    assert.throws(use, { code: "disposed" }, String(use));
  }
});

test("bullets' arrays stay valid when memory grows", () => {
  const bullets = new hb.Bullets(1);
  const { x } = bullets;
  bullets.add(50, 0);
  const before = memory.u8.length;
  new hb.Bullets(before / 16).dispose();
  assert.ok(memory.u8.length > before);
  x[0] = 0;
  assert.ok(new hb.Swarm(hb.point(0, 0)).any(bullets, [{ shape: hb.box(0, 0, 1, 1), at: ORIGIN }]));
});

test("a million cycles leak nothing, whether disposed of or dropped", async () => {
  const table = makeTable();
  const world = new hb.World(table, RULES);
  const pixel = { data: new Uint8Array(4), width: 1, height: 1 };
  const disposed = (cycles) => {
    for (let i = 0; i < cycles; i++) {
      new hb.Mask(pixel).dispose();
      world.add("dot").remove();
      if (i % 16) continue;
      world.step();
      new hb.World(table, RULES).dispose();
      new hb.Bullets(64).dispose();
    }
  };
  const dropped = async (rounds) => {
    for (let round = 0; round < rounds; round++) {
      for (let i = 0; i < 200; i++)
        new hb.World(makeTable(), RULES).addSwarm("dot", new hb.Bullets(500));
      globalThis.gc();
      await setTimeout(10);
    }
  };
  // Finalizers run after a collection, and leave garbage for the next.
  const settledHeap = async () => {
    for (let round = 0; round < 5; round++) {
      await setTimeout(50);
      globalThis.gc();
    }
    return process.memoryUsage().heapUsed;
  };
  disposed(1000);
  await dropped(5);
  const [bytes, heap] = [memory.u8.length, await settledHeap()];
  disposed(1_000_000);
  await dropped(40);
  assert.equal(memory.u8.length, bytes);
  const growth = (await settledHeap()) - heap;
  assert.ok(growth < 4e6, `the heap grew by ${growth} bytes`);
});

test("a steady frame makes no garbage", () => {
  const world = new hb.World(makeTable(), RULES);
  const actors = Array.from({ length: 200 }, () => world.add("dot"));
  const bullets = Object.assign(new hb.Bullets(200), { count: 200 });
  world.addSwarm("dot", bullets);
  const [x, y] = [new Float32Array(200), Float32Array.from(actors, (_, i) => i * 1.5)];
  bullets.y.set(y);
  let seen = 0;
  const frame = (tick) => {
    x.fill(tick % 3);
    world.setPositions(actors, x, y);
    for (let i = 0; i < actors.length; i++) actors[i].setPose(tick % 4, i % 2 === 0);
    for (const event of world.step()) if (event.type !== "end") seen += event.b.actor.slot & 1;
  };
  const young = () =>
    getHeapSpaceStatistics().find(({ space_name }) => space_name === "new_space").space_used_size;
  for (let tick = 0; tick < 2000; tick++) frame(tick);
  // The least of several spells, since the compiler's own work comes and goes.
  const spells = Array.from({ length: 5 }, () => {
    globalThis.gc();
    const before = young();
    for (let tick = 0; tick < 500; tick++) frame(tick);
    return young() - before;
  });
  const bytes = Math.min(...spells);
  assert.equal(seen, 200 * 4500);
  assert.ok(bytes >= 0 && bytes < 500 * 32, `${spells} bytes in 500 frames`);
});

test("loops over the events may nest, and stop early", () => {
  const world = new hb.World(makeTable(), RULES);
  for (let i = 0; i < 3; i++) world.add("dot");
  const events = world.step();
  const [first] = events;
  const pairs = [];
  for (const a of events) for (const b of events) pairs.push(a === b);
  assert.equal(first, events.at(0));
  assert.deepEqual([pairs.length, pairs.filter(Boolean).length], [9, 3]);
});

test("the library is under 200 KB, gzipped", () => {
  assert.ok(gzipSync(readFileSync(`${installed}/bindings/js/dist/hitbox.wasm`)).length < 200_000);
});
