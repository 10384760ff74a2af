// The command's WebAssembly instance, and ways into its memory.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _start
 * @property {(bytes: number) => number} malloc
 * @property {(at: number) => void} free
 * @property {(sink: number, bytes: number, size: number) => number} put
 * @property {(editor: number, method: number, path: number, body: number, size: number) => void} answer
 */

export const program = { exports: /** @type {Exports} */ ({}) };

/** Valid until the program next runs. @param {number} [at] @param {number} [size] */
export const bytesAt = (at, size) => Buffer.from(program.exports.memory.buffer, at, size);

/** @param {number} at */
export const textAt = (at) => bytesAt().toString("utf8", at, bytesAt().indexOf(0, at));

/** @param {number} at @param {number} room @param {string} text */
export function writeText(at, room, text) {
  bytesAt()[at + bytesAt().write(text, at, room - 1)] = 0;
}

/** Lends the program a terminated copy of some bytes.
 * @template T @param {Uint8Array} bytes @param {(at: number) => T} use */
export function withCopy(bytes, use) {
  const at = program.exports.malloc(bytes.length + 1);
  if (!at) throw new Error("out of memory");
  bytesAt(at).set(bytes);
  bytesAt()[at + bytes.length] = 0;
  try {
    return use(at);
  } finally {
    program.exports.free(at);
  }
}
