#!/usr/bin/env node
// The hitbox command, on any system that has Node.
import { readFileSync, writeSync } from "node:fs";
import { sep } from "node:path";
import { isatty } from "node:tty";

import { disk } from "./disk.js";
import { bytesAt, program } from "./program.js";
import { server, SERVING } from "./server.js";

// WASI's numbers. Node's own WASI prints a warning, and is not on every system.
const [SUCCESS, IO_ERROR, NO_SUCH_CALL, BROKEN_PIPE] = [0, 29, 52, 64];
const [UNKNOWN_FILE, TERMINAL] = [0, 2];

// The command knows only "/" between folders.
const words = ["hitbox", ...process.argv.slice(2)].map((word) =>
  Buffer.from(`${word.replaceAll(sep, "/")}\0`),
);

/** @type {(stream: number, bytes: Uint8Array) => void} */
function writeAll(stream, bytes) {
  for (let done = 0; done < bytes.length;) {
    try {
      done += writeSync(stream, bytes, done);
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EAGAIN") throw error;
    }
  }
}

/** @type {Record<string, (...values: any[]) => number>} */
const system = {
  args_sizes_get(count, size) {
    bytesAt().writeUInt32LE(words.length, count);
    bytesAt().writeUInt32LE(Buffer.concat(words).length, size);
    return SUCCESS;
  },
  args_get(list, text) {
    for (const [i, word] of words.entries()) {
      bytesAt().writeUInt32LE(text, list + 4 * i);
      text += word.copy(bytesAt(text));
    }
    return SUCCESS;
  },
  fd_write(stream, pieces, count, written) {
    const memory = bytesAt();
    const all = Buffer.concat(
      Array.from({ length: count }, (_, i) =>
        bytesAt(memory.readUInt32LE(pieces + 8 * i), memory.readUInt32LE(pieces + 8 * i + 4)),
      ),
    );
    try {
      writeAll(stream, all);
    } catch (error) {
      return /** @type {NodeJS.ErrnoException} */ (error).code === "EPIPE" ? BROKEN_PIPE : IO_ERROR;
    }
    memory.writeUInt32LE(all.length, written);
    return SUCCESS;
  },
  fd_fdstat_get(stream, about) {
    bytesAt()[about] = isatty(stream) ? TERMINAL : UNKNOWN_FILE;
    return SUCCESS;
  },
  clock_time_get(_clock, _precision, time) {
    bytesAt().writeBigUInt64LE(process.hrtime.bigint(), time);
    return SUCCESS;
  },
  proc_exit: (status) => process.exit(status),
};

/** @param {Record<string, unknown>} calls */
const orNoSuchCall = (calls) =>
  new Proxy({}, { get: (_, name) => calls[String(name)] ?? (() => NO_SUCH_CALL) });

const { instance } = await WebAssembly.instantiate(
  readFileSync(new URL("../dist/command.wasm", import.meta.url)),
  {
    node: { ...disk, ...server },
    env: orNoSuchCall({}),
    wasi_snapshot_preview1: orNoSuchCall(system),
  },
);
program.exports = /** @type {any} */ (instance.exports);
try {
  program.exports._start();
} catch (error) {
  if (error !== SERVING) throw error;
}
