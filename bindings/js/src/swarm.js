// Bullets against targets, with no world.
import { bulletsIn } from "./bullets.js";
import { check, ERROR, RESULT, result } from "./call.js";
import { enter, Handle, Resource, resourceOf } from "./handle.js";
import { wrappers, writeList, wrongType } from "./marshal.js";
import { begin, core, f32, room, scratch, u8, u32 } from "./memory.js";
import { hb_hit, hb_hits, hb_shape, hb_target, write_hb_vec2 } from "./raw.js";
import { shapeIn } from "./shape.js";

/** @typedef {import("./shape.js").Shape} Shape */
/** @typedef {import("./raw.js").Vec2} Vec2 */
/** @typedef {import("./bullets.js").Bullets} Bullets */
/** With `previous`, swept bullets meet it on its way. @typedef {{shape: Shape, at: Vec2, previous?: Vec2}} Target */

const HITS_A_CALL = 2048;

/** A swarm's latest hits: the first `count` of each array. Its next test writes over them. */
export class Hits {
  count = 0;
  bullets = new Uint32Array(HITS_A_CALL);
  /** An index into the targets. For a map, into its `roles`. */
  targets = new Uint32Array(HITS_A_CALL);
  /** When a swept bullet first touches, from 0 to 1. */
  times = new Float32Array(HITS_A_CALL);
  /** Bullets that were passed over: at NaN, past the limit, or with no such shape. */
  skippedBullets = 0;
}

/** Starts to gather hits, and returns an hb_hits. @param {Hits} hits */
export function firstHits(hits) {
  const at = scratch(hb_hits.SIZE);
  u32[(at + hb_hits.items) >> 2] = room(HITS_A_CALL * hb_hit.SIZE);
  u32[(at + hb_hits.capacity) >> 2] = HITS_A_CALL;
  hits.count = 0;
  return at;
}

/** @type {(hits: Hits, first: number, count: number, words: Uint32Array, floats: Float32Array) => void} */
function copyHits({ bullets, targets, times, count: start }, first, count, words, floats) {
  const size = hb_hit.SIZE >> 2;
  for (let i = start, end = i + count, at = first; i < end; i++, at = (at + size) | 0) {
    bullets[i] = words[(at + (hb_hit.bullet >> 2)) | 0];
    targets[i] = words[(at + (hb_hit.target >> 2)) | 0];
    times[i] = floats[(at + (hb_hit.time >> 2)) | 0];
  }
}

/** Takes what a call put in an hb_hits, and says whether there is more. @param {Hits} hits @param {number} at */
export function takeHits(hits, at) {
  const count = u32[(at + hb_hits.count) >> 2];
  if (hits.count + count > hits.bullets.length) {
    /** @type {<T extends Uint32Array | Float32Array>(larger: T, old: T) => T} */
    const moved = (larger, old) => (larger.set(old), larger);
    hits.bullets = moved(new Uint32Array(2 * hits.bullets.length), hits.bullets);
    hits.targets = moved(new Uint32Array(hits.bullets.length), hits.targets);
    hits.times = moved(new Float32Array(hits.bullets.length), hits.times);
  }
  copyHits(hits, u32[(at + hb_hits.items) >> 2] >> 2, count, u32, f32);
  hits.count += count;
  hits.skippedBullets = u32[(at + hb_hits.skipped_bullets) >> 2];
  return u8[at + hb_hits.more] !== 0;
}

/** @type {(at: number, target: Target) => void} */
function writeTarget(at, target) {
  if (!target?.at) throw wrongType("a target", "{shape, at}", target);
  u32[(at + hb_target.shape) >> 2] = shapeIn(target.shape);
  write_hb_vec2(at + hb_target.at, target.at);
  if (target.previous) write_hb_vec2(at + hb_target.previous, target.previous);
  u8[at + hb_target.moved] = target.previous ? 1 : 0;
}

/** The shapes of some bullets. It holds no bullets itself. */
export class Swarm extends Handle {
  /** @readonly */
  hits = new Hits();

  /** @param {Shape | Shape[]} shapes Several need Bullets that have `shapes`. */
  constructor(shapes) {
    const all = Array.isArray(shapes) ? shapes : [shapes];
    begin();
    const swarm = result(
      core.hb_swarm_create(
        writeList(all, hb_shape.SIZE, wrappers.writeShape, "shapes"),
        all.length,
        0,
        RESULT,
        ERROR,
      ),
    );
    const resource = new Resource("hb_swarm", swarm, core.hb_swarm_destroy);
    for (const { mask } of all) if (mask) resource.borrow(resourceOf(mask, "hb_mask"));
    super(resource);
  }

  /** Every bullet and target that hit, in order of bullet and then of target.
   * @param {Bullets} bullets @param {Target[]} targets */
  test(bullets, targets, firstHitOnly = false) {
    const swarm = enter(this, "hb_swarm");
    const view = bulletsIn(bullets, firstHitOnly);
    const hits = firstHits(this.hits);
    const list = writeList(targets, hb_target.SIZE, writeTarget, "targets");
    do check(core.hb_swarm_test(swarm, view, list, targets.length, hits, ERROR));
    while (takeHits(this.hits, hits));
    return this.hits;
  }

  /** Whether anything hits. @param {Bullets} bullets @param {Target[]} targets */
  any(bullets, targets) {
    const swarm = enter(this, "hb_swarm");
    return !!core.hb_swarm_any(
      swarm,
      bulletsIn(bullets),
      writeList(targets, hb_target.SIZE, writeTarget, "targets"),
      targets.length,
      0,
    );
  }
}
