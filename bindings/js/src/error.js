/** @typedef {"argument" | "limit" | "memory" | "format" | "stale" | "disposed"} ErrorCode */

/** What the library refused. The call that throws one has changed nothing. */
export class HitboxError extends Error {
  /** @param {ErrorCode} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.name = "HitboxError";
    /** @readonly */
    this.code = code;
  }
}
