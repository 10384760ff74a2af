// `npx hitbox` does what the native command does.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { binaryDir, launchChromium, openPage, scratch } from "../browser/browser.js";
import { command } from "./package.js";

function run(program, words) {
  const { status, stdout, stderr } = spawnSync(program, words, { maxBuffer: 1 << 28 });
  return { status, stdout, stderr: String(stderr) };
}

test("it prints the same bytes, and fails in the same way", () => {
  const seeds = readdirSync("tests/fuzz/seeds", { recursive: true }).filter((name) =>
    /\/.*\.\w+$/.test(name),
  );
  const oneOfEach = Object.values(
    Object.fromEntries(seeds.sort().map((name) => [name.split(".").pop(), name])),
  );
  for (const line of [
    "bake game/art/game.recipe.json",
    "bake examples/art --shape polygon --format c",
    "show examples/art -o -",
    "audit examples/art --json",
    "run examples/scene.json",
    "info tests/formats/sample/level.tmx --json",
    "bake nowhere.png",
    "show examples/art -o examples/art/ship.png",
    "bake --help",
    ...oneOfEach.map((name) => `info tests/fuzz/seeds/${name} --json`),
  ]) {
    assert.deepEqual(
      run(command, line.split(" ")),
      run(join(binaryDir, "hitbox"), line.split(" ")),
      line,
    );
  }
});

test("it says that it cannot read a model", () => {
  const { status, stderr } = run(command, ["rig", "tests/formats/v1/sheet.png"]);
  assert.equal(status, 1);
  assert.match(stderr, /Assimp/);
});

test("it serves the editor, to those with the token", async (t) => {
  cpSync("examples/art", join(scratch, "art"), { recursive: true });
  const server = spawn(command, ["edit", "art", "--no-open", "--port", "0", "-o", "game.hbx"], {
    cwd: scratch,
  });
  t.after(() => server.kill());
  const [url] = await once(createInterface(server.stdout), "line");
  const statusOf = async (address, headers) =>
    (await once(request(address, { headers }).end(), "response"))[0].resume().statusCode;
  assert.equal(await statusOf(new URL("/", url)), 403);
  assert.equal(await statusOf(url, { Host: "example.com" }), 403);
  assert.equal(await statusOf(url, { Origin: "http://example.com" }), 403);

  const browser = await launchChromium();
  t.after(() => browser.close());
  const { page, problems } = await openPage(browser, url);
  await page.getByText("missile").first().waitFor();
  await page.keyboard.press("Control+s");
  while (!existsSync(join(scratch, "game.hbx"))) await page.waitForTimeout(50);
  assert.equal(readFileSync(join(scratch, "game.hbx"), "latin1").slice(0, 4), "HBXT");
  assert.deepEqual(problems, []);
});
