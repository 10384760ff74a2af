// Shapes, and tests of two of them.
import { check, ERROR, RESULT, result, vec } from "./call.js";
import { HitboxError } from "./error.js";
import { resourceOf } from "./handle.js";
import { integer, number, scratchOf, wrappers, writeList, wrongType } from "./marshal.js";
import { adoptMask } from "./mask.js";
import { begin, core, i32, room, scratch } from "./memory.js";
import * as raw from "./raw.js";

/** @typedef {import("./raw.js").Vec2} Vec2 */
/** @typedef {import("./mask.js").Mask} Mask */

const { hb_shape } = raw;
const [COUNT, RADIUS, MASK, POINTS] = [
  hb_shape.count,
  hb_shape.radius,
  hb_shape.mask,
  hb_shape.points,
].map((at) => at >> 2);

/** @type {(at: number, mask: Mask | null) => Shape} */
let shapeAt;

/** Offsets from an origin. It never changes, and needs no disposing of. */
export class Shape {
  /** The used part of an hb_shape. */
  #words;
  /** @readonly @type {Mask | null} */
  mask;

  /** Make one with box, circle and the like. @private @param {Int32Array} words @param {Mask | null} mask */
  constructor(words, mask) {
    if (!(words instanceof Int32Array))
      throw new TypeError("make a shape with box, circle and the like");
    this.#words = words;
    this.mask = mask;
  }

  get type() {
    return raw.hb_shape_type[this.#words[0]];
  }

  get radius() {
    return new Float32Array(this.#words.buffer)[RADIUS];
  }

  /** @returns {Vec2[]} */
  get points() {
    const floats = new Float32Array(this.#words.buffer, hb_shape.points);
    return Array.from({ length: floats.length / 2 }, (_, i) => ({
      x: floats[2 * i],
      y: floats[2 * i + 1],
    }));
  }

  /** The smallest box around it, or null if it has no area. */
  get bounds() {
    begin();
    if (!core.hb_shape_bounds(shapeIn(this), RESULT, RESULT + 8)) return null;
    return { min: raw.read_hb_vec2(RESULT), max: raw.read_hb_vec2(RESULT + 8) };
  }

  /** Flipped, scaled and turned about its origin. @param {raw.Pose} pose */
  posed(pose) {
    begin();
    const shape = shapeIn(this);
    const mask = result(
      core.hb_shape_pose(
        shape,
        scratchOf(pose, raw.hb_pose.SIZE, raw.write_hb_pose),
        shape,
        RESULT,
        ERROR,
      ),
    );
    return shapeAt(shape, mask ? adoptMask(mask) : null);
  }

  static {
    shapeAt = (at, mask) =>
      new Shape(i32.slice(at >> 2, (at >> 2) + POINTS + 2 * i32[(at >> 2) + COUNT]), mask);
    wrappers.writeShape = (at, shape) => {
      if (!(shape instanceof Shape))
        throw wrongType("a shape", "one from box, circle, pixels or the like", shape);
      const words = shape.#words;
      for (let i = 0; i < words.length; i++) i32[(at >> 2) + i] = words[i];
      if (shape.mask) i32[(at >> 2) + MASK] = resourceOf(shape.mask, "hb_mask").pointer;
    };
  }
}

// A mask that a table or a map owns is copied, so that the shape can outlive it.
wrappers.readShape = (at) => {
  const mask = i32[(at >> 2) + MASK];
  if (!mask) return shapeAt(at, null);
  const out = room(4);
  check(core.hb_mask_transform(mask, scratch(raw.hb_pose.SIZE), out, ERROR));
  return shapeAt(at, adoptMask(i32[out >> 2]));
};

/** @param {Shape} shape */
export function shapeIn(shape) {
  const at = room(hb_shape.SIZE);
  wrappers.writeShape(at, shape);
  return at;
}

/** The shape that a call has left in RESULT. @param {Mask | null} [mask] */
function made(mask = null) {
  if (i32[RESULT >> 2] !== raw.HB_SHAPE_INVALID) return shapeAt(RESULT, mask);
  throw new HitboxError(
    "argument",
    `a shape must be convex, of up to ${raw.HB_MAX_VERTICES} vertices, within ${raw.HB_MAX_EXTENT} px, and have no negative radius`,
  );
}

export function point(x = 0, y = 0) {
  core.hb_point(RESULT, number(x, "x"), number(y, "y"));
  return made();
}

/** Two corners, and not a corner and a size: box(0, 0, 10, 10) covers pixels 0 to 9.
 * @param {number} x0 @param {number} y0 @param {number} x1 @param {number} y1 */
export function box(x0, y0, x1, y1) {
  core.hb_box(RESULT, number(x0, "x0"), number(y0, "y0"), number(x1, "x1"), number(y1, "y1"));
  return made();
}

/** Covers pixels x0 to x1 and y0 to y1, both ends included.
 * @param {number} x0 @param {number} y0 @param {number} x1 @param {number} y1 */
export function boxInclusive(x0, y0, x1, y1) {
  core.hb_box_inclusive(
    RESULT,
    integer(x0, "x0"),
    integer(y0, "y0"),
    integer(x1, "x1"),
    integer(y1, "y1"),
  );
  return made();
}

/** @param {number} x @param {number} y @param {number} radius */
export function circle(x, y, radius) {
  core.hb_circle(RESULT, number(x, "x"), number(y, "y"), number(radius, "radius"));
  return made();
}

/** @param {number} x0 @param {number} y0 @param {number} x1 @param {number} y1 @param {number} radius */
export function capsule(x0, y0, x1, y1, radius) {
  core.hb_capsule(
    RESULT,
    number(x0, "x0"),
    number(y0, "y0"),
    number(x1, "x1"),
    number(y1, "y1"),
    number(radius, "radius"),
  );
  return made();
}

/** Convex, with 3 to 16 vertices in any order. @param {ArrayLike<Vec2>} vertices */
export function polygon(vertices) {
  begin();
  core.hb_polygon(
    RESULT,
    writeList(vertices, raw.hb_vec2.SIZE, raw.write_hb_vec2, "vertices"),
    vertices.length,
  );
  return made();
}

/** A mask with its top-left pixel at (x, y). @param {Mask} mask */
export function pixels(mask, x = 0, y = 0) {
  core.hb_pixels(RESULT, resourceOf(mask, "hb_mask").pointer, integer(x, "x"), integer(y, "y"));
  return made(mask);
}

/** A cone or a ring, as this many convex shapes. @param {raw.Arc} outline */
export function arc(outline, count = 1) {
  begin();
  const parts = room(Math.max(integer(count, "count"), 0) * raw.hb_part.SIZE);
  check(
    core.hb_arc_parts(
      scratchOf(outline, raw.hb_arc.SIZE, raw.write_hb_arc),
      core.hb_version(),
      parts,
      count,
      ERROR,
    ),
  );
  return Array.from({ length: count }, (_, i) =>
    shapeAt(parts + i * raw.hb_part.SIZE + raw.hb_part.shape, null),
  );
}

/** Whether two shapes share area. @param {Shape} a @param {Vec2} atA @param {Shape} b @param {Vec2} atB */
export function overlap(a, atA, b, atB) {
  begin();
  return !!core.hb_overlap(shapeIn(a), vec(atA), shapeIn(b), vec(atB));
}

/** How two shapes overlap, or null.
 * @param {Shape} a @param {Vec2} atA @param {Shape} b @param {Vec2} atB @param {raw.Penetration} [out] */
export function penetrate(a, atA, b, atB, out) {
  begin();
  return core.hb_penetrate(shapeIn(a), vec(atA), shapeIn(b), vec(atB), RESULT)
    ? raw.read_hb_penetration(RESULT, out)
    : null;
}

/** The first touch of two moving shapes, or null.
 * @param {Shape} a @param {Vec2} fromA @param {Vec2} toA
 * @param {Shape} b @param {Vec2} fromB @param {Vec2} [toB] @param {raw.Impact} [out] */
export function sweep(a, fromA, toA, b, fromB, toB = fromB, out) {
  begin();
  const hit = core.hb_sweep(
    shapeIn(a),
    vec(fromA),
    vec(toA),
    shapeIn(b),
    vec(fromB),
    vec(toB),
    RESULT,
  );
  return hit ? raw.read_hb_impact(RESULT, out) : null;
}

/** @param {Vec2} from @param {Vec2} to @param {Shape} shape @param {Vec2} at @param {raw.Impact} [out] */
export function ray(from, to, shape, at, out) {
  begin();
  return core.hb_ray(vec(from), vec(to), shapeIn(shape), vec(at), RESULT)
    ? raw.read_hb_impact(RESULT, out)
    : null;
}
