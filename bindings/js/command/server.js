// Serves the editor on loopback, with the checks of cli/server.c: any web page can send requests
// here, so each must carry a secret token, and a Host and Origin of ours.
import { spawn } from "node:child_process";
import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";

import { bytesAt, program, textAt, withCopy } from "./program.js";

/** @typedef {{status: number, type: string, body: Buffer | string, isConstant?: boolean}} Reply */

/** What `serve` throws, to stop the program where it is. */
export const SERVING = Symbol("serving");

/** @type {Record<string, string[]>} */
const OPENERS = { darwin: ["open"], win32: ["cmd", "/c", "start", ""] };
const HEADERS = {
  "Content-Security-Policy":
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
};

const token = Buffer.from(`/${randomBytes(16).toString("hex")}/`);
/** @type {Reply} */
let latest;

/** @type {(status: number, error: string) => Reply} */
const refusal = (status, error) => ({
  status,
  type: "application/json",
  body: JSON.stringify({ error }),
});

/** @type {(request: import("node:http").IncomingMessage, editor: number, mostBytes: number) => Promise<Reply>} */
async function replyTo(request, editor, mostBytes) {
  const { host = "", origin, "content-length": length } = request.headers;
  const ours = ["127.0.0.1", "localhost"].map(
    (name) => new URL(`http://${name}:${request.socket.localPort}`),
  );
  if (
    !ours.some((url) => url.host === host) ||
    (origin !== undefined && !ours.some((url) => url.origin === origin))
  ) {
    return refusal(403, "the Host or Origin is not this editor's");
  }
  const path = Buffer.from(decodeURIComponent((request.url ?? "").split("?")[0]));
  if (path.length < token.length || !timingSafeEqual(path.subarray(0, token.length), token)) {
    return refusal(403, "open the whole address that hitbox edit printed");
  }
  if (Number(length) > mostBytes) return refusal(413, "the request is too large");
  const pieces = [];
  let size = 0;
  for await (const piece of request) if ((size += piece.length) <= mostBytes) pieces.push(piece);
  if (size > mostBytes) return refusal(413, "the request is too large");

  const body = Buffer.concat(pieces);
  withCopy(Buffer.from(request.method ?? ""), (method) =>
    withCopy(path.subarray(token.length), (rest) =>
      withCopy(body, (bytes) => program.exports.answer(editor, method, rest, bytes, size)),
    ),
  );
  return latest;
}

/** @type {(editor: number, ports: number[], mostBytes: number, opensBrowser: boolean) => Promise<void>} */
async function listen(editor, ports, mostBytes, opensBrowser) {
  const http = createServer(async (request, response) => {
    const reply = await replyTo(request, editor, mostBytes).catch((error) => {
      if (error instanceof WebAssembly.RuntimeError) throw error;
      return refusal(400, "the request cannot be read");
    });
    const cache = reply.isConstant ? "private, max-age=86400, immutable" : "no-store";
    response
      .writeHead(reply.status, { ...HEADERS, "Content-Type": reply.type, "Cache-Control": cache })
      .end(reply.body);
  });
  try {
    await once(http.listen(ports[0], "127.0.0.1"), "listening");
  } catch (error) {
    if (ports.length > 1) return listen(editor, ports.slice(1), mostBytes, opensBrowser);
    console.error(
      `hitbox: port ${ports[0]}: cannot listen: ${/** @type {NodeJS.ErrnoException} */ (error).code}`,
    );
    process.exit(1);
  }
  // A handler runs between requests, so no signal cuts a save short.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(0));
  const url = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (http.address()).port}${token}`;
  console.log(url);
  if (process.stderr.isTTY)
    console.error("Open that address in a browser. Ctrl+C stops the editor.");
  const [opener, ...words] = OPENERS[process.platform] ?? ["xdg-open"];
  if (opensBrowser)
    spawn(opener, [...words, url], { detached: true, stdio: "ignore" })
      .on("error", () => {})
      .unref();
}

export const server = {
  /** @type {(editor: number, port: number, usualPort: number, mostBytes: number, opensBrowser: number) => never} */
  serve(editor, port, usualPort, mostBytes, opensBrowser) {
    const ports = port < 0 ? [usualPort, 0] : [port];
    listen(editor, ports, mostBytes, !!opensBrowser);
    throw SERVING;
  },

  /** @type {(status: number, type: number, body: number, size: number, isConstant: number) => void} */
  send_reply(status, type, body, size, isConstant) {
    latest = {
      status,
      type: textAt(type),
      body: Buffer.from(bytesAt(body, size)),
      isConstant: !!isConstant,
    };
  },
};
