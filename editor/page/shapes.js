// Shapes under the pointer: their handles, and how they move, stretch and blend. Whether shapes hit
// each other, and how well they fit, is never decided here.
import { unite } from "../../art/inspect/page/draw.js";

/**
 * @import {Mask, Shape} from "../../art/inspect/page/draw.js"
 * @typedef {{at: number[], drag: (to: number[]) => Shape, cursor?: string, adds?: boolean,
 *     remove?: () => Shape}} Handle
 */

export const SHAPE_KEYS = /** @type {const} */ ([
  "box",
  "circle",
  "capsule",
  "polygon",
  "point",
  "mask",
]);

/** @param {Shape} shape */
export const typeOf = (shape) => SHAPE_KEYS.find((key) => shape[key]);

/**
 * Only the shape of a rule or a part.
 * @param {Shape} shape
 * @returns {Shape}
 */
export const shapeOf = (shape) =>
  Object.fromEntries(SHAPE_KEYS.filter((key) => shape[key]).map((key) => [key, shape[key]]));

/** @type {(a: number[], b: number[]) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @type {(a: number[], b: number[]) => number[]} */
export const boxBetween = (a, b) =>
  unite([
    [...a, ...a],
    [...b, ...b],
  ]);

/** @type {(a: number[], b: number[]) => number} */
export const radiusBetween = (a, b) => Math.max(Math.round(distance(a, b)), 1);

/** @param {Shape} shape */
export function boundsOf({ point, box, circle, capsule, polygon, mask }) {
  /** @type {(x: number, y: number, radius?: number) => number[]} */
  const around = (x, y, radius = 0) => [x - radius, y - radius, x + radius, y + radius];
  if (box) return boxBetween(box.slice(0, 2), box.slice(2));
  if (circle) return around(circle[0], circle[1], circle[2]);
  if (capsule)
    return unite([
      around(capsule[0], capsule[1], capsule[4]),
      around(capsule[2], capsule[3], capsule[4]),
    ]);
  if (!mask) return unite((polygon ?? [point ?? [0, 0]]).map(([x, y]) => around(x, y)));
  const [x, y] = mask.at ?? [0, 0];
  return [x, y, x + mask.rows[0].length, y + mask.rows.length];
}

/**
 * @param {Shape} shape
 * @param {number[]} by
 * @returns {Shape}
 */
export function moved(shape, by) {
  /** @type {(numbers: number[], count?: number) => number[]} */
  const shift = (numbers, count = numbers.length) =>
    numbers.map((value, i) => (i < count ? value + by[i % 2] : value));
  const { point, box, circle, capsule, polygon, mask } = shape;
  if (point) return { point: shift(point) };
  if (box) return { box: shift(box) };
  if (circle) return { circle: shift(circle, 2) };
  if (capsule) return { capsule: shift(capsule, 4) };
  if (polygon) return { polygon: polygon.map((vertex) => shift(vertex)) };
  return mask ? { mask: { at: shift(mask.at ?? [0, 0]).map(Math.round), rows: mask.rows } } : shape;
}

/**
 * Moves a box's right and bottom edges, or changes a radius.
 * @param {Shape} shape
 * @param {number[]} by
 * @returns {Shape}
 */
export function resized(shape, [dx, dy]) {
  const [x0, y0, x1, y1] = boundsOf(shape);
  /** @param {number[]} numbers */
  const fatter = (numbers) => [
    ...numbers.slice(0, -1),
    Math.max(numbers[numbers.length - 1] + dx + dy, 1),
  ];
  if (shape.box) return { box: [x0, y0, Math.max(x1 + dx, x0 + 1), Math.max(y1 + dy, y0 + 1)] };
  if (shape.circle) return { circle: fatter(shape.circle) };
  return shape.capsule ? { capsule: fatter(shape.capsule) } : shapeOf(shape);
}

/**
 * @param {number[]} box
 * @returns {Handle[]}
 */
function boxHandles(box) {
  const [x0, y0, x1, y1] = boundsOf({ box });
  const sides = [
    [0, 0],
    [2, 0],
    [0, 2],
    [2, 2],
    [1, 0],
    [1, 2],
    [0, 1],
    [2, 1],
  ];
  return sides.map(([i, j]) => ({
    at: [x0 + ((x1 - x0) * i) / 2, y0 + ((y1 - y0) * j) / 2],
    cursor: i === 1 ? "ns-resize" : j === 1 ? "ew-resize" : i === j ? "nwse-resize" : "nesw-resize",
    drag: ([x, y]) => {
      const [a, b, c, d] = boxBetween(
        [i === 0 ? x : x0, j === 0 ? y : y0],
        [i === 2 ? x : x1, j === 2 ? y : y1],
      );
      return { box: [a, b, c === a ? a + 1 : c, d === b ? b + 1 : d] };
    },
  }));
}

/**
 * @param {number[]} capsule
 * @returns {Handle[]}
 */
function capsuleHandles([x0, y0, x1, y1, radius]) {
  const side = Math.atan2(y1 - y0, x1 - x0) - Math.PI / 2;
  const [nx, ny, mx, my] = [Math.cos(side), Math.sin(side), (x0 + x1) / 2, (y0 + y1) / 2];
  /** @param {number[]} to */
  const reach = ([x, y]) => Math.max(Math.round(Math.abs((x - mx) * nx + (y - my) * ny)), 1);
  return [
    { at: [x0, y0], drag: (to) => ({ capsule: [...to, x1, y1, radius] }) },
    { at: [x1, y1], drag: (to) => ({ capsule: [x0, y0, ...to, radius] }) },
    {
      at: [mx + nx * radius, my + ny * radius],
      drag: (to) => ({ capsule: [x0, y0, x1, y1, reach(to)] }),
    },
  ];
}

/**
 * A handle on each vertex, and one in the middle of each edge that adds a vertex.
 * @param {number[][]} polygon
 * @returns {Handle[]}
 */
function polygonHandles(polygon) {
  /** @type {(from: number, to: number, ...added: number[][]) => Shape} */
  const spliced = (from, to, ...added) => ({
    polygon: [...polygon.slice(0, from), ...added, ...polygon.slice(to)],
  });
  return polygon.flatMap((at, i) => {
    const next = polygon[(i + 1) % polygon.length];
    return /** @type {Handle[]} */ ([
      {
        at,
        drag: (to) => spliced(i, i + 1, to),
        remove: polygon.length > 3 ? () => spliced(i, i + 1) : undefined,
      },
      {
        at: [(at[0] + next[0]) / 2, (at[1] + next[1]) / 2],
        adds: true,
        drag: (to) => spliced(i + 1, i + 1, to),
      },
    ]);
  });
}

/**
 * @param {Shape} shape
 * @returns {Handle[]}
 */
export function handlesOf({ box, circle, capsule, polygon }) {
  if (box) return boxHandles(box);
  if (capsule) return capsuleHandles(capsule);
  if (polygon) return polygonHandles(polygon);
  if (!circle) return [];
  const [x, y, radius] = circle;
  return [
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
  ].map(([i, j]) => ({
    at: [x + i * radius, y + j * radius],
    cursor: i ? "ew-resize" : "ns-resize",
    drag: (to) => ({ circle: [x, y, radiusBetween([x, y], to)] }),
  }));
}

/**
 * The shape part of the way from one to another, in whole pixels. Null if they are not alike.
 * @param {Shape} from
 * @param {Shape} to
 * @param {number} share
 * @returns {Shape | null}
 */
export function between(from, to, share) {
  const type = typeOf(from);
  /** @type {(a: number[], b: number[]) => number[]} */
  const mix = (a, b) => a.map((value, i) => Math.round(value + (b[i] - value) * share));
  if (
    !type ||
    type !== typeOf(to) ||
    type === "mask" ||
    from.polygon?.length !== to.polygon?.length
  )
    return null;
  if (type === "polygon")
    return { polygon: from.polygon?.map((vertex, i) => mix(vertex, to.polygon?.[i] ?? vertex)) };
  return { [type]: mix(from[type] ?? [], to[type] ?? []) };
}

/**
 * A mask with a stroke of a square brush set or cleared, and no empty border. Null if it is empty.
 * @param {Mask | null} mask
 * @param {number[][]} ends The pixels at which the stroke starts and ends.
 * @param {number} brush
 * @param {boolean} set
 * @returns {Mask | null}
 */
export function painted(mask, [from, to], brush, set) {
  const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), 1);
  const dabs = Array.from({ length: steps + 1 }, (_, i) => {
    const [x, y] = from.map(
      (start, axis) => Math.round(start + ((to[axis] - start) * i) / steps) - ((brush - 1) >> 1),
    );
    return [x, y, x + brush, y + brush];
  });
  const old = mask ? boundsOf({ mask }) : dabs[0];
  const [left, top, right, bottom] = unite([old, ...dabs]);
  const rows = Array.from({ length: bottom - top }, (_, y) => [
    ...(".".repeat(old[0] - left) + (mask?.rows[y + top - old[1]] ?? "")).padEnd(right - left, "."),
  ]);
  for (const [x0, y0, x1, y1] of dabs)
    for (let y = y0; y < y1; y++) rows[y - top].fill(set ? "#" : ".", x0 - left, x1 - left);

  const filled = rows.flatMap((row, y) =>
    row.includes("#") ? [[row.indexOf("#"), y, row.lastIndexOf("#") + 1, y + 1]] : [],
  );
  if (!filled.length) return null;
  const [x0, y0, x1, y1] = unite(filled);
  return {
    at: [left + x0, top + y0],
    rows: rows.slice(y0, y1).map((row) => row.slice(x0, x1).join("")),
  };
}
