// The one WebAssembly instance, and its memory.
import { HitboxError } from "./error.js";

const PAGE_BYTES = 65536;
const FIRST_PAGES = 64; // As core/CMakeLists.txt links it.
const SCRATCH_BYTES = 65536;
const MOST_NAMES = 4096;
const NO_SUCH_CALL = 52;

/**
 * @typedef {import("./raw.js").Functions & {
 *   _initialize: () => void,
 *   malloc: (bytes: number) => number,
 *   free: (at: number) => void,
 *   draw_lines: (world: number, x0: number, y0: number, x1: number, y1: number, error: number) => number,
 * }} Core
 */

/** @type {Core} */
export let core = /** @type {Core} */ (
  new Proxy(
    {},
    {
      get: () => {
        throw new Error("hitbox is not ready: await load() first");
      },
    },
  )
);
export let u8 = new Uint8Array();
export let i32 = new Int32Array();
export let u32 = new Uint32Array();
export let f32 = new Float32Array();
export let f64 = new Float64Array();

/** What core/draw.c calls. */
export const hooks = {
  /** @type {(part: number, x0: number, y0: number, x1: number, y1: number) => void} */
  takeLine: () => {},
};

let scratchStart = 0;
let scratchTop = 0;
/** Blocks of this call's that were too large for the scratch space. @type {number[]} */
const overflow = [];
/** @type {Map<string, number>} */
const namesIn = new Map();
/** @type {Map<number, string>} */
const namesOut = new Map();
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** @param {WebAssembly.Module} module @param {number} maxBytes */
export async function start(module, maxBytes) {
  const maximum = Math.floor(maxBytes / PAGE_BYTES);
  const memory = new WebAssembly.Memory({ initial: FIRST_PAGES, maximum, shared: true });
  const view = () => {
    const { buffer } = memory;
    u8 = new Uint8Array(buffer);
    i32 = new Int32Array(buffer);
    u32 = new Uint32Array(buffer);
    f32 = new Float32Array(buffer);
    f64 = new Float64Array(buffer);
  };
  view();
  const instance = await WebAssembly.instantiate(module, {
    env: { memory, emscripten_notify_memory_growth: view },
    hitbox: {
      /** @type {typeof hooks.takeLine} */
      take_line: (part, x0, y0, x1, y1) => hooks.takeLine(part, x0, y0, x1, y1),
    },
    // The C library links a few system calls, of which hitbox needs none.
    wasi_snapshot_preview1: new Proxy({}, { get: () => () => NO_SUCH_CALL }),
  });
  core = /** @type {Core} */ (/** @type {unknown} */ (instance.exports));
  core._initialize();
  scratchStart = scratchTop = allocate(SCRATCH_BYTES);
}

/** @param {number} bytes */
export function allocate(bytes) {
  const at = bytes < 2 ** 31 ? core.malloc(bytes) : 0;
  if (!at) throw new HitboxError("memory", `no memory for ${bytes} bytes`);
  return at;
}

/** Starts a call, and so ends the life of the last one's scratch space. */
export function begin() {
  if (!scratchStart) core.hb_version(); // Throws, with the way out.
  scratchTop = scratchStart;
  while (overflow.length) core.free(/** @type {number} */ (overflow.pop()));
  if (namesIn.size < MOST_NAMES) return;
  namesIn.forEach((at) => core.free(at));
  namesIn.clear();
}

/** Room until the next call, holding anything. @param {number} bytes */
export function room(bytes) {
  if (bytes > scratchStart + SCRATCH_BYTES - scratchTop) {
    overflow.push(allocate(bytes));
    return overflow[overflow.length - 1];
  }
  const at = scratchTop;
  scratchTop += (bytes + 7) & ~7;
  return at;
}

/** Zeroed room until the next call. @param {number} bytes */
export function scratch(bytes) {
  const at = room(bytes);
  for (let word = at >> 2, end = (at + bytes + 3) >> 2; word < end; word++) i32[word] = 0;
  return at;
}

/** A copy of a name, kept for later calls so that hot ones need not encode it. @param {string} name */
export function pointerToName(name) {
  let at = namesIn.get(name);
  if (at === undefined) {
    if (name.includes("\0"))
      throw new HitboxError("argument", "text may not hold a zero character");
    const bytes = encoder.encode(`${name}\0`);
    at = allocate(bytes.length);
    u8.set(bytes, at);
    namesIn.set(name, at);
  }
  return at;
}

/** @param {number} at */
export const decode = (at) => decoder.decode(u8.slice(at, u8.indexOf(0, at)));

/** Text that does not change while its owner lives. @param {number} at */
export function textAt(at) {
  let text = at ? namesOut.get(at) : "";
  if (text === undefined) {
    if (namesOut.size >= MOST_NAMES) namesOut.clear();
    namesOut.set(at, (text = decode(at)));
  }
  return text;
}

/** For when something that may own text has been freed. */
export function forgetTexts() {
  if (namesOut.size) namesOut.clear();
}
