// Files for disk.c.
import fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { getSystemErrorMap } from "node:util";

import { bytesAt, program, textAt, withCopy, writeText } from "./program.js";

const [MISSING, REGULAR, FOLDER, SPECIAL] = [0, 1, 2, 3];
const MESSAGE_BYTES = 508;
const NAME_BYTES = 256;
const MOST_LINKS = 64;

/** @type {(action: string, message: number, work: () => void) => boolean} */
function attempt(action, message, work) {
  try {
    work();
    return true;
  } catch (error) {
    const { errno = 0, syscall, message: text } = /** @type {NodeJS.ErrnoException} */ (error);
    const cause = getSystemErrorMap().get(errno)?.[1] ?? text;
    const failed = action === "read" && syscall === "open" ? "open" : action;
    writeText(
      message,
      MESSAGE_BYTES,
      `cannot ${failed}: ${cause[0].toUpperCase()}${cause.slice(1)}`,
    );
    return false;
  }
}

/** @type {(sink: number, bytes: Uint8Array) => number} */
const put = (sink, bytes) => withCopy(bytes, (at) => program.exports.put(sink, at, bytes.length));

/** @type {(path: string, flags: string, use: (file: number) => void) => void} */
function withFile(path, flags, use) {
  const file = fs.openSync(path, flags);
  try {
    use(file);
  } finally {
    fs.closeSync(file);
  }
}

/** Unlike realpath, this also follows a link to a file that is not there yet. @param {string} path */
function followLinks(path) {
  for (
    let depth = 0;
    depth < MOST_LINKS && fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
    depth++
  ) {
    path = resolve(dirname(path), fs.readlinkSync(path));
  }
  return path;
}

/** Whole or not at all. @type {(path: string, bytes: Uint8Array) => void} */
function replace(path, bytes) {
  const old = fs.statSync(path, { throwIfNoEntry: false });
  if (old && !old.isFile()) return fs.writeFileSync(path, bytes);
  if (old) fs.accessSync(path, fs.constants.W_OK);
  const target = followLinks(path);
  const draft = join(dirname(target), `.hitbox-${process.pid}.tmp`);
  withFile(draft, "wx", (file) => {
    try {
      if (old) fs.fchmodSync(file, old.mode & 0o777);
      fs.writeFileSync(file, bytes);
      fs.fsyncSync(file);
      fs.renameSync(draft, target);
    } finally {
      fs.rmSync(draft, { force: true });
    }
  });
}

/** @param {number} path */
function examine(path) {
  try {
    return fs.statSync(textAt(path), { bigint: true });
  } catch {
    return null;
  }
}

const chunk = Buffer.alloc(1 << 16);

export const disk = {
  /** @type {(path: number, sink: number, message: number) => boolean} */
  read_file: (path, sink, message) =>
    attempt("read", message, () =>
      withFile(textAt(path), "r", (file) => {
        for (let got; (got = fs.readSync(file, chunk)) && put(sink, chunk.subarray(0, got)););
      }),
    ),

  /** @type {(path: number, sink: number, message: number) => boolean} */
  list_folder: (path, sink, message) =>
    attempt("list", message, () =>
      fs.readdirSync(textAt(path), "buffer").every((name) => put(sink, name)),
    ),

  /** @type {(path: number, bytes: number, size: number, message: number) => boolean} */
  write_file: (path, bytes, size, message) =>
    attempt("write", message, () => replace(textAt(path), bytesAt(bytes, size))),

  /** @type {(path: number, size: number, id: number, name: number) => number} */
  examine_file(path, size, id, name) {
    const about = examine(path);
    if (!about) return MISSING;
    bytesAt().writeBigUInt64LE(about.isFile() ? about.size : 0n, size);
    bytesAt().writeBigUInt64LE(BigInt.asUintN(64, about.dev), id);
    bytesAt().writeBigUInt64LE(BigInt.asUintN(64, about.ino), id + 8);
    if (about.isDirectory()) writeText(name, NAME_BYTES, basename(fs.realpathSync(textAt(path))));
    return about.isFile() ? REGULAR : about.isDirectory() ? FOLDER : SPECIAL;
  },

  /** A number that changes when the file does. Zero if there is none. @param {number} path */
  stamp_file(path) {
    const about = examine(path);
    const facts = about ? [about.ino, about.size, about.mtimeNs, about.ctimeNs] : [];
    return facts.reduce(
      (stamp, fact) => BigInt.asUintN(64, (stamp ^ fact) * 0x100000001b3n),
      about ? 1n : 0n,
    );
  },
};
