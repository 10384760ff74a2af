// What most calls into the library have in common.
import { HitboxError } from "./error.js";
import { number, readList, wrongType } from "./marshal.js";
import { allocate, decode, f32, room, u8, u32 } from "./memory.js";
import { hb_error } from "./raw.js";

/** @typedef {import("./raw.js").Vec2} Vec2 */
/** @typedef {ArrayBuffer | ArrayBufferView} Bytes */

/** @type {import("./error.js").ErrorCode[]} */
const CODES = ["argument", "limit", "memory", "format", "stale"];
const FIRST_CAPACITY = 64;

/** Where every call writes its error, and its one small result. */
export let ERROR = 0;
export let RESULT = 0;

export function prepareCalls() {
  ERROR = allocate(hb_error.SIZE);
  RESULT = allocate(256);
}

/** @param {number} status */
export function check(status) {
  if (status) throw new HitboxError(CODES[status - 1], decode(ERROR + hb_error.message));
}

/** The pointer or size that a call has left in RESULT. @param {number} status */
export function result(status) {
  check(status);
  return u32[RESULT >> 2];
}

/** @type {(x: number, y: number) => number} */
export function xy(x, y) {
  const at = room(8);
  f32[at >> 2] = number(x, "x");
  f32[(at >> 2) + 1] = number(y, "y");
  return at;
}

/** @param {Vec2} point */
export function vec(point) {
  if (typeof point !== "object" || !point) throw wrongType("a position", "{x, y}", point);
  return xy(point.x, point.y);
}

/** @param {Bytes} bytes */
export function copyIn(bytes) {
  if (!(bytes instanceof ArrayBuffer) && !ArrayBuffer.isView(bytes)) {
    throw wrongType("the bytes", "an ArrayBuffer or a typed array", bytes);
  }
  const at = room(bytes.byteLength);
  const view = ArrayBuffer.isView(bytes)
    ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
    : new Uint8Array(bytes);
  u8.set(view, at);
  return at;
}

/** Runs one of the calls that write an object's bytes, first to measure them.
 * @param {(object: number, buffer: number, capacity: number, size: number, error: number) => number} save
 * @param {number} object */
export function saved(save, object) {
  const size = result(save(object, 0, 0, RESULT, ERROR));
  const at = room(size);
  check(save(object, at, size, RESULT, ERROR));
  return u8.slice(at, at + size);
}

/**
 * Runs a call that lists what it finds, again if there was more than it had room for.
 * @template T
 * @param {(items: number, capacity: number) => number} ask Gives the total.
 * @param {number} size @param {(at: number, old?: T) => T} read @param {T[]} [out]
 */
export function listed(ask, size, read, out) {
  let at = room(FIRST_CAPACITY * size);
  const total = ask(at, FIRST_CAPACITY);
  if (total > FIRST_CAPACITY) ask((at = room(total * size)), total);
  return readList(at, total, size, read, out);
}
