// What the game's tests share. It works with a page of Playwright's or of Puppeteer's.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";

import { binaryDir, skip } from "./browser.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript" };
const site = join(binaryDir, "web");
const native = join(binaryDir, "hitbox-game");

// Serves what `make web` builds, as any static host would. A function in `faults`, under a file's
// name, answers in place of the host.
export async function serveGame() {
  if (!existsSync(join(site, "game.wasm")) || !existsSync(native))
    skip("it needs Emscripten and SDL2");
  const host = { faults: {} };
  const server = createServer((request, response) => {
    const name = request.url.split("?")[0].slice(1) || "index.html";
    if (!readdirSync(site).includes(name)) return response.writeHead(404).end();
    const bytes = readFileSync(join(site, name));
    if (host.faults[name]) return host.faults[name](response, bytes);
    response.setHeader("Content-Type", TYPES[extname(name)] ?? "application/octet-stream");
    return response.end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(host, {
    url: `http://127.0.0.1:${server.address().port}/`,
    close: () => server.close(),
  });
}

// Waits until the ship's hull, whose colour nothing else has in the first seconds, is in this box.
export function seeShip(page, x0, y0, x1, y1) {
  return page.waitForFunction(`new Uint32Array(document.querySelector("canvas").getContext("2d")
    .getImageData(${[x0, y0, x1 - x0, y1 - y0]}).data.buffer).includes(0xffe8cfb4)`);
}

// `report` is what the page printed, after a headless run with this query.
export function assertPlaysAsDesktop(report, query) {
  const web = JSON.parse(report);
  const flags = query.split("&").map((option) => `--${option}`);
  const desktop = JSON.parse(execFileSync(native, ["--headless", ...flags]));
  for (const key of ["hash", "score", "kills", "grazes", "deaths", "frames"]) {
    assert.equal(web[key], desktop[key], key);
  }
  assert.equal(web.isa, "wasm");
}
