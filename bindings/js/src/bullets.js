import { HitboxError } from "./error.js";
import { allowUsing } from "./handle.js";
import { flag, natural, number, onlyKeys, wrongType } from "./marshal.js";
import { allocate, scratch, u8, u32 } from "./memory.js";
import { hb_bullets } from "./raw.js";

/**
 * @typedef {object} BulletsOptions
 * @property {boolean} [angles] Each bullet has its own `angle`, in degrees.
 * @property {boolean} [shapes] Each has a `shape`: an index into the swarm's shapes, or types.
 * @property {boolean} [swept] Each has a `previousX` and `previousY`, and is tested along its path.
 */

const OPTIONS = new Set(["angles", "shapes", "swept"]);
const COLUMNS = 7;

// A game may keep an array after its Bullets has gone. So that a write to it can do no harm to the
// library, a block is only ever used again for other bullets.
/** By the logarithm of their size. @type {number[][]} */
const spareBlocks = Array.from({ length: 64 }, () => []);
const collected = new FinalizationRegistry((/** @type {number[]} */ [size, at]) =>
  spareBlocks[size].push(at),
);
/** Keeps a Bullets from being collected while one of its arrays is in use. */
const owners = new WeakMap();

/**
 * Bullets, in typed arrays that the library reads in place. Keep the arrays as long as you like.
 * The first `count` are live.
 */
export class Bullets {
  count = 0;
  /** @type {number[] | null} */
  #block;

  /** @param {number} capacity @param {BulletsOptions} [options] */
  constructor(capacity, options = {}) {
    onlyKeys(options, OPTIONS, "BulletsOptions");
    const size = Math.ceil(Math.log2(4 * COLUMNS * natural(capacity, "capacity") + 1));
    let at = spareBlocks[size].pop() ?? allocate(2 ** size);
    u8.fill(0, at, at + 2 ** size);
    this.#block = [size, at];
    collected.register(this, this.#block, this);

    /** @type {<T extends object>(Type: new (buffer: ArrayBufferLike, at: number, length: number) => T, wanted?: boolean) => T} */
    const column = (Type, wanted = false) => {
      const array = new Type(u8.buffer, at, flag(wanted, "an option") * capacity);
      at += 4 * capacity;
      owners.set(array, this);
      return array;
    };
    /** @readonly */ this.capacity = capacity;
    /** @readonly @type {Float32Array} */ this.x = column(Float32Array, true);
    /** @readonly @type {Float32Array} */ this.y = column(Float32Array, true);
    /** How a world knows each bullet again. Zero it for a new one, and move it with the bullet.
     * @readonly @type {Uint32Array} */ this.tags = column(Uint32Array, true);
    // These are empty unless the options ask for them.
    /** @readonly @type {Float32Array} */ this.angle = column(Float32Array, options.angles);
    /** @readonly @type {Uint32Array} */ this.shape = column(Uint32Array, options.shapes);
    /** @readonly @type {Float32Array} */ this.previousX = column(Float32Array, options.swept);
    /** @readonly @type {Float32Array} */ this.previousY = column(Float32Array, options.swept);
    Object.defineProperties(
      this,
      Object.fromEntries(
        ["capacity", "x", "y", "tags", "angle", "shape", "previousX", "previousY"].map((key) => [
          key,
          { writable: false },
        ]),
      ),
    );
  }

  /** Returns the new bullet's index. @param {number} x @param {number} y */
  add(x, y, angle = 0, shape = 0) {
    const i = liveCount(this);
    if (i === this.capacity) throw new HitboxError("limit", `there is room for only ${i} bullets`);
    this.x[i] = number(x, "x");
    this.y[i] = number(y, "y");
    this.tags[i] = 0;
    if (this.angle.length) this.angle[i] = number(angle, "angle");
    if (this.shape.length) this.shape[i] = natural(shape, "shape");
    if (this.previousX.length) {
      this.previousX[i] = x;
      this.previousY[i] = y;
    }
    return this.count++;
  }

  /** Moves the last bullet into this one's place, and returns its old index, which is the new count.
   * @param {number} index */
  remove(index) {
    if (natural(index, "index") >= liveCount(this))
      throw new RangeError(`there is no bullet ${index}`);
    const last = --this.count;
    this.x[index] = this.x[last];
    this.y[index] = this.y[last];
    this.tags[index] = this.tags[last];
    if (this.angle.length) this.angle[index] = this.angle[last];
    if (this.shape.length) this.shape[index] = this.shape[last];
    if (this.previousX.length) {
      this.previousX[index] = this.previousX[last];
      this.previousY[index] = this.previousY[last];
    }
    return last;
  }

  /** Lets other bullets have the arrays' memory now. */
  dispose() {
    if (this.#block) spareBlocks[this.#block[0]].push(this.#block[1]);
    collected.unregister(this);
    this.#block = null;
  }

  get disposed() {
    return !this.#block;
  }
}

allowUsing(Bullets.prototype);

/** @param {Bullets} bullets */
function liveCount(bullets) {
  if (!(bullets instanceof Bullets)) throw wrongType("bullets", "a Bullets", bullets);
  if (bullets.disposed) throw new HitboxError("disposed", "these Bullets have been disposed of");
  if (natural(bullets.count, "count") > bullets.capacity) {
    throw new RangeError(`count is ${bullets.count}, but the capacity is ${bullets.capacity}`);
  }
  return bullets.count;
}

/** @param {Float32Array | Uint32Array} array */
const addressOf = (array) => (array.length ? array.byteOffset : 0);

/** An hb_bullets, in scratch space. @param {Bullets} bullets */
export function bulletsIn(bullets, firstHitOnly = false) {
  const count = liveCount(bullets);
  const at = scratch(hb_bullets.SIZE);
  u32[(at + hb_bullets.x) >> 2] = bullets.x.byteOffset;
  u32[(at + hb_bullets.y) >> 2] = bullets.y.byteOffset;
  u32[(at + hb_bullets.count) >> 2] = count;
  u32[(at + hb_bullets.shape) >> 2] = addressOf(bullets.shape);
  u32[(at + hb_bullets.shape_size) >> 2] = bullets.shape.length ? 4 : 0;
  u32[(at + hb_bullets.previous_x) >> 2] = addressOf(bullets.previousX);
  u32[(at + hb_bullets.previous_y) >> 2] = addressOf(bullets.previousY);
  u32[(at + hb_bullets.angle) >> 2] = addressOf(bullets.angle);
  u8[at + hb_bullets.first_hit_only] = flag(firstHitOnly, "firstHitOnly");
  return at;
}
