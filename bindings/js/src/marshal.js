// Checking a game's values, and copying them into the library's memory.
import { pointerToName, scratch, u32 } from "./memory.js";

/** @type {(name: string, wanted: string, value: unknown) => TypeError} */
export const wrongType = (name, wanted, value) =>
  new TypeError(`${name} must be ${wanted}, not ${value === null ? "null" : typeof value}`);

/** @type {(value: unknown, name: string) => number} */
export function number(value, name) {
  if (typeof value !== "number") throw wrongType(name, "a number", value);
  if (value !== value) throw new RangeError(`${name} is NaN`);
  return value;
}

/** @type {(value: unknown, name: string, least: number, most: number) => never} */
function notWhole(value, name, least, most) {
  throw new RangeError(
    `${name} is ${number(value, name)}; it must be whole, from ${least} to ${most}`,
  );
}

/** @type {(value: unknown, name: string) => number} */
export const integer = (value, name) =>
  typeof value === "number" && (value | 0) === value
    ? value
    : notWhole(value, name, -(2 ** 31), 2 ** 31 - 1);

/** @type {(value: unknown, name: string) => number} */
export const natural = (value, name) =>
  typeof value === "number" && value >>> 0 === value
    ? value
    : notWhole(value, name, 0, 2 ** 32 - 1);

/** @type {(value: unknown, name: string) => number} */
export const byte = (value, name) =>
  typeof value === "number" && (value & 255) === value ? value : notWhole(value, name, 0, 255);

/** @type {(value: unknown, name: string) => number} */
export function flag(value, name) {
  if (typeof value !== "boolean") throw wrongType(name, "true or false", value);
  return +value;
}

/** @type {(value: unknown, name: string) => number} */
export function text(value, name) {
  if (typeof value !== "string") throw wrongType(name, "a string", value);
  return pointerToName(value);
}

/** @type {(value: unknown, words: Record<number, string>, name: string) => number} */
export function word(value, words, name) {
  for (const key in words) if (words[key] === value) return +key;
  throw new RangeError(`${name} must be one of: ${Object.values(words).join(", ")}`);
}

/** A misspelt option would otherwise do nothing, in silence.
 * @type {(value: unknown, keys: Set<string>, name: string) => void} */
export function onlyKeys(value, keys, name) {
  if (typeof value !== "object" || !value) throw wrongType(name, "an object", value);
  for (const key in value) {
    if (!keys.has(key))
      throw new TypeError(`${name} has no "${key}". It has: ${[...keys].join(", ")}`);
  }
}

/** @type {(at: number, value: number | bigint, name: string) => void} */
export function writeWide(at, value, name) {
  if (typeof value === "bigint" && BigInt.asUintN(64, value) === value) {
    u32[at >> 2] = Number(value & 0xffffffffn);
    u32[(at >> 2) + 1] = Number(value >> 32n);
  } else if (typeof value === "number" && Number.isSafeInteger(value) && value >= 0) {
    u32[at >> 2] = value;
    u32[(at >> 2) + 1] = value / 2 ** 32;
  } else {
    notWhole(typeof value === "bigint" ? Number(value) : value, name, 0, 2 ** 64);
  }
}

/** A number, unless it is too large to be exact. @param {number} at */
export function readWide(at) {
  const low = u32[at >> 2];
  const high = u32[(at >> 2) + 1];
  return high < 2 ** 21 ? high * 2 ** 32 + low : (BigInt(high) << 32n) | BigInt(low);
}

/** @type {(list: ArrayLike<unknown>, name: string) => number} */
export function lengthOf(list, name) {
  if (typeof list !== "object" || typeof list?.length !== "number")
    throw wrongType(name, "an array", list);
  return natural(list.length, `the length`);
}

/** @template T @typedef {(at: number, item: T) => void} Writer */

/** @type {<T>(at: number, list: ArrayLike<T>, most: number, size: number, write: Writer<T>, name: string) => number} */
export function writeFixed(at, list, most, size, write, name) {
  const length = lengthOf(list, name);
  if (length > most) throw new RangeError(`${name} has ${length} items; the limit is ${most}`);
  for (let i = 0; i < length; i++) write(at + i * size, list[i]);
  return at;
}

/** @type {<T>(list: ArrayLike<T>, size: number, write: Writer<T>, name: string) => number} */
export const writeList = (list, size, write, name) =>
  writeFixed(scratch(lengthOf(list, name) * size), list, list.length, size, write, name);

/** NULL for no value. @type {<T>(value: T | null | undefined, size: number, write: Writer<T>) => number} */
export function writeOne(value, size, write) {
  if (value === undefined || value === null) return 0;
  const at = scratch(size);
  write(at, value);
  return at;
}

/** @type {<T>(at: number, length: number, size: number, read: (at: number, old?: T) => T, out?: T[]) => T[]} */
export function readList(at, length, size, read, out = []) {
  for (let i = 0; i < length; i++) out[i] = read(at + i * size, out[i]);
  if (out.length !== length) out.length = length;
  return out;
}

/**
 * How the raw layer reaches the classes above it, each of which fills in its own part.
 * @type {{
 *   writeShape: Writer<import("./shape.js").Shape>,
 *   readShape: (at: number) => import("./shape.js").Shape,
 *   writeActor: Writer<import("./actor.js").Actor>,
 *   readActor: (at: number) => import("./actor.js").Actor | null,
 *   readMapPart: (map: import("./map.js").TileMap, at: number, out?: import("./map.js").MapPart | null) => import("./map.js").MapPart,
 *   pointerOf: (value: unknown, type: string) => number,
 * }}
 */
export const wrappers = /** @type {any} */ ({});

/** A zeroed struct for no value. @type {<T>(value: T | null | undefined, size: number, write: Writer<T>) => number} */
export const scratchOf = (value, size, write) => writeOne(value, size, write) || scratch(size);
