// JavaScript's sides of the `languages` workload, which languages.c times. The peers get each
// sprite's tight box, and each must find the pairs that the others do.
import { createRequire } from "node:module";
import { createInterface } from "node:readline";

import rapier from "@dimforge/rapier2d-compat";
import { System } from "check2d";

import { load } from "../bindings/js/src/index.js";

const [ACTORS, PLACES, STEPS, VOLLEYS] = [2000, 17, 32, 50];

const hb = await load();
const lines = createInterface(process.stdin)[Symbol.asyncIterator]();
const readLine = async () => String((await lines.next()).value);
const readFloats = async () => Float32Array.from((await readLine()).split(" "), Number);

const table = hb.Table.load(Buffer.from(await readLine(), "hex"));
const shapes = table.kind("sprite").frames.map(({ parts }) => parts[0].shape);
const [x, y] = [await readFloats(), await readFloats()];
const boxes = Array.from({ length: ACTORS }, (_, i) => {
  const { min, max } = /** @type {NonNullable<(typeof shapes)[0]["bounds"]>} */ (
    shapes[i % shapes.length].bounds
  );
  return { left: min.x, top: min.y, width: max.x - min.x, height: max.y - min.y };
});

/** @type {(step: (start: number) => number) => () => number} */
const outAndBack = (step) => () => {
  let digest = 0;
  for (let i = 0; i < STEPS; i++) digest += step(ACTORS * (i < PLACES ? i : STEPS - i));
  return digest;
};

function steps() {
  const world = new hb.World(table, [{ a: "body", b: "body" }]);
  const actors = boxes.map((_, i) => world.add("sprite", 0, 0, { frame: i % shapes.length }));
  return outAndBack((start) => {
    let digest = 0;
    world.setPositions(
      actors,
      x.subarray(start, start + ACTORS),
      y.subarray(start, start + ACTORS),
    );
    for (const { type, a, b } of world.step())
      if (type !== "end") digest += (a.actor?.slot ?? 0) + (b.actor?.slot ?? 0);
    return digest;
  });
}

async function volleys() {
  const [bulletX, bulletY, targetX, targetY] = [
    await readFloats(),
    await readFloats(),
    await readFloats(),
    await readFloats(),
  ];
  const [swarm, bullets] = [new hb.Swarm(hb.circle(0, 0, 4)), new hb.Bullets(bulletX.length)];
  bulletX.forEach((x, i) => bullets.add(x, bulletY[i]));
  const targets = Array.from(targetX, (x, i) => ({ shape: shapes[i], at: { x, y: targetY[i] } }));
  return () => {
    let digest = 0;
    for (let volley = 0; volley < VOLLEYS; volley++) {
      for (const { at } of targets) at.x += volley % 2 ? -3 : 3;
      const hits = swarm.test(bullets, targets);
      for (let i = 0; i < hits.count; i++) digest += hits.bullets[i] + hits.targets[i];
    }
    return digest;
  };
}

function check2d() {
  const system = new System();
  const bodies = boxes.map(({ width, height }, i) =>
    system.createBox({ x: x[i], y: y[i] }, width, height),
  );
  return outAndBack((start) => {
    let pairs = 0;
    bodies.forEach((body, i) =>
      body.setPosition(x[start + i] + boxes[i].left, y[start + i] + boxes[i].top),
    );
    system.checkAll(() => void (pairs += 0.5));
    return pairs;
  });
}

async function sensors() {
  await rapier.init();
  const [world, queue] = [new rapier.World({ x: 0, y: 0 }), new rapier.EventQueue(true)];
  const bodies = boxes.map(({ left, top, width, height }, i) => {
    const body = world.createRigidBody(
      rapier.RigidBodyDesc.kinematicPositionBased().setTranslation(x[i], y[i]),
    );
    const box = rapier.ColliderDesc.cuboid(width / 2, height / 2).setTranslation(
      left + width / 2,
      top + height / 2,
    );
    box.setSensor(true).setActiveCollisionTypes(rapier.ActiveCollisionTypes.ALL);
    world.createCollider(box.setActiveEvents(rapier.ActiveEvents.COLLISION_EVENTS), body);
    return body;
  });
  let pairs = 0;
  return outAndBack((start) => {
    bodies.forEach((body, i) => body.setTranslation({ x: x[start + i], y: y[start + i] }, true));
    world.step(queue);
    queue.drainCollisionEvents((_a, _b, began) => (pairs += began ? 1 : -1));
    return pairs;
  });
}

// Arcade's own world and bodies, with no scene or renderer around them.
function arcade() {
  const require = createRequire(import.meta.url);
  const source = require
    .resolve("phaser/package.json")
    .replace("package.json", "src/physics/arcade");
  const World = require(`${source}/World.js`);
  const Body = require(`${source}/Body.js`);
  const world = new World({ sys: { scale: { width: 1, height: 1 } } }, {});
  const bodies = boxes.map(({ width, height }) =>
    world.add(Object.assign(new Body(world), { width, height })),
  );
  return outAndBack((start) => {
    let pairs = 0;
    bodies.forEach((body, i) =>
      body.position.set(x[start + i] + boxes[i].left, y[start + i] + boxes[i].top),
    );
    // What its step and then `overlap` of a group with itself do.
    world.tree.clear().load(bodies);
    for (const body of bodies) {
      const around = { minX: body.left, minY: body.top, maxX: body.right, maxY: body.bottom };
      for (const other of world.tree.search(around))
        if (other !== body && world.separate(body, other, null, null, true)) pairs += 0.5;
    }
    return pairs;
  });
}

/** @type {Record<string, () => number>} */
const sides = {
  steps: steps(),
  volleys: await volleys(),
  check2d: check2d(),
  rapier: await sensors(),
  arcade: arcade(),
};
const counts = [sides.check2d(), sides.rapier(), sides.arcade()];
if (!(Math.min(...counts) > 0.98 * Math.max(...counts)))
  throw new Error(`the peers found ${counts} pairs`);
// V8 optimises hot code in the background, which takes about as long as a race does.
for (const end = performance.now() + 500; performance.now() < end;) {
  sides.steps();
  sides.volleys();
}
console.log(0);
for await (const name of lines) console.log(Math.round(sides[name]()));
