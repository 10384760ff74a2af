// hitbox tells a game what hit what.
import { prepareCalls } from "./call.js";
import * as library from "./library.js";
import { start } from "./memory.js";

export * from "./library.js";

/** @typedef {import("./raw.js").Vec2} Vec2 */
/** @typedef {import("./raw.js").Found} Found */
/** @typedef {import("./raw.js").Filter} Filter */
/** @typedef {import("./raw.js").Impact} Impact */
/** @typedef {import("./map.js").MapPart} MapPart */
/** @typedef {import("./walk.js").MoveOptions} MoveOptions */
/** @typedef {import("./walk.js").Walked} Walked */
/** @typedef {import("./swarm.js").Target} Target */
/** @typedef {import("./table.js").Kind} Kind */
/** @typedef {import("./table.js").Part} Part */
/** @typedef {import("./events.js").Event} Event */
/** @typedef {import("./world.js").Rule} Rule */

/**
 * @typedef {object} LoadOptions
 * @property {string | URL | BufferSource | WebAssembly.Module} [wasm] Where hitbox.wasm is, or the
 * thing itself, for a host or bundler that does not keep it beside the code.
 * @property {number} [maxBytes] The most memory to use. The default is 512 MiB; the limit, just under 2 GiB.
 */

/** @param {NonNullable<LoadOptions["wasm"]>} source */
async function compile(source) {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source !== "string" && !(source instanceof URL)) return WebAssembly.compile(source);
  if (String(source).startsWith("file:") && "process" in globalThis) {
    const name = "node:fs/promises"; // Not a literal, so that bundlers leave it alone.
    const { readFile } = await import(/* @vite-ignore */ /* webpackIgnore: true */ name);
    return WebAssembly.compile(await readFile(new URL(source)));
  }
  const response = await fetch(source);
  if (!response.ok)
    throw new Error(`cannot fetch ${source}: ${response.status} ${response.statusText}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** @type {Promise<typeof library> | undefined} */
let loading;

/** Starts the library, once. Its exports may also be imported by name, and used from then on.
 * @param {LoadOptions} [options] */
export function load({
  wasm = new URL("../dist/hitbox.wasm", import.meta.url),
  maxBytes = 2 ** 29,
} = {}) {
  loading ??= compile(wasm)
    .then((module) => start(module, maxBytes))
    .then(() => (prepareCalls(), library))
    .catch((error) => {
      loading = undefined;
      throw error;
    });
  return loading;
}
