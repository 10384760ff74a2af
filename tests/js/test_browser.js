// The package in Chromium: as plain modules, in a worker, and bundled into the examples.
import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { after, test } from "node:test";

import { buildSync } from "esbuild";

import { binaryDir, launchChromium, openPage } from "../browser/browser.js";
import { hb, installed, project } from "./package.js";
import { play } from "./scene.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript" };
const LIBRARY = "/node_modules/hitbox/bindings/js/src/index.js";

const browser = await launchChromium();
const server = createServer((request, response) => {
  const path = join(project, normalize(request.url));
  if (!existsSync(path)) return response.writeHead(404).end();
  response
    .writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" })
    .end(readFileSync(path));
});
await once(server.listen(0, "127.0.0.1"), "listening");
after(() => Promise.all([browser.close(), server.close()]));
copyFileSync(join(installed, "bindings/js/dist/hitbox.wasm"), join(project, "hitbox.wasm"));
copyFileSync("tests/js/scene.js", join(project, "scene.js"));

async function openBundle(t, name, source) {
  const stdin = { contents: readFileSync(source), resolveDir: project };
  buildSync({ stdin, bundle: true, format: "esm", outfile: join(project, `${name}.js`) });
  writeFileSync(
    join(project, `${name}.html`),
    readFileSync("examples/phaser/index.html", "utf8").replace("bundle", name),
  );
  const opened = await openPage(browser, `http://127.0.0.1:${server.address().port}/${name}.html`);
  t.after(() => opened.page.close().then(() => assert.deepEqual(opened.problems, [])));
  return opened.page;
}

test("the recorded scene plays as in C: in Node, a page and a worker", async (t) => {
  const read = (name) => new Uint8Array(readFileSync(join(binaryDir, "tests/bindings", name)));
  const files = Object.fromEntries(
    ["table", "map", "scene", "middle"].map((name) => [name, read(name)]),
  );
  const expected = {
    printed: new TextDecoder().decode(read("printed")),
    snapshot: [...read("end")],
  };
  assert.deepEqual(play(hb, files), expected);

  writeFileSync(
    join(project, "worker.js"),
    `import { load } from "${LIBRARY}"; import { play } from "./scene.js";
    onmessage = async ({ data }) => postMessage(play(await load(), data));`,
  );
  const page = await openBundle(t, "blank", "/dev/null");
  const results = await page.evaluate(
    async ([library, files]) => {
      const worker = new Worker("worker.js", { type: "module" });
      worker.postMessage(files);
      const { data } = await new Promise((resolve) => (worker.onmessage = resolve));
      return [data, (await import("/scene.js")).play(await (await import(library)).load(), files)];
    },
    [LIBRARY, files],
  );
  assert.deepEqual(results, [expected, expected]);
});

test("an actor covers the pixels that Phaser draws", async (t) => {
  const page = await openBundle(t, "following", "tests/js/following.js");
  const results = await (await page.waitForFunction(() => globalThis.results)).jsonValue();
  assert.ok(results.length >= 10);
  for (const { name, drawn, different, allowed } of results) {
    assert.ok(
      drawn > 30 && different <= allowed * drawn,
      `${name}: ${different} of ${drawn} pixels differ`,
    );
  }
});

test("the Phaser example scores", async (t) => {
  const page = await openBundle(t, "phaser-game", "examples/phaser/game.js");
  await page.locator("canvas").waitFor();
  while (!(await page.title()).startsWith("Score"))
    await page.keyboard.press("Space", { delay: 100 });
  await page.keyboard.press("h", { delay: 100 });
  if (process.env.HITBOX_SHOTS)
    await page.screenshot({ path: `${process.env.HITBOX_SHOTS}/phaser.png` });
});

test("the Pixi example hits", async (t) => {
  const page = await openBundle(t, "pixi-game", "examples/pixi/game.js");
  await page.locator("canvas").waitFor();
  for (const [x, title] of [
    [320, "Hit"],
    [60, "Clear"],
  ]) {
    for (let i = 0; (await page.title()) !== title; i++) await page.mouse.move(x + (i % 2), 240);
  }
});
