// From starting the editor to saving, in the Firefox that is on PATH.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, it } from "node:test";

import { launchFirefox } from "./browser.js";
import { boxer, driver, hitbox, partsOf, project, sheet, startEditor } from "./editor.js";

const browser = await launchFirefox();
after(() => browser.close());

it("cuts a sheet, fits a hurtbox, draws a hitbox and saves", async () => {
  const folder = project({ "hero.png": sheet(boxer(2), boxer(6), boxer(10), boxer(14)) });
  const server = await startEditor(join(folder, "hero.png"));
  const page = await browser.newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(server.url);
  const editor = driver(page);
  await editor.settle();
  await page.keyboard.down("Shift");
  await editor.press("G");
  await page.keyboard.up("Shift");
  await editor.press("f", ".", "2", "b");
  await editor.drag([18, 8], [24, 16]);
  await editor.press("ArrowRight");
  await page.click("[data-command=save]");
  await editor.settle();
  const { hero } = JSON.parse(hitbox("bake", join(folder, "hero.recipe.json"))).kinds;
  assert.deepEqual(partsOf(hero, "hit"), [[], [{ box: [19, 8, 25, 16] }], [], []]);
  assert.deepEqual(partsOf(hero, "hurt")[3], [{ box: [8, 4, 16, 28] }]);
  assert.deepEqual(problems, []);
  await server.stop();
});
