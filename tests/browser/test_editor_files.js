// The editor while files change under it, break, or cannot be saved.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, afterEach, it } from "node:test";

import { launchChromium } from "./browser.js";
import {
  boxer,
  edit,
  hitbox,
  partsOf,
  project,
  seriousFaults,
  sheet,
  startEditor,
  stopEditors,
} from "./editor.js";

const browser = await launchChromium();
afterEach(() =>
  Promise.all([...browser.contexts().map((context) => context.close())]).then(stopEditors),
);
after(() => browser.close());

const PUNCH = { box: [20, 10, 26, 14] };

async function editPunch(files = {}, kinds = {}) {
  const recipe = {
    recipe: 1,
    art: [{ path: ".", files: { "hero.png": { grid: "32x32" } } }],
    kinds: { hero: { parts: [{ role: "hit", ...PUNCH, frames: [1] }] }, ...kinds },
  };
  const path = join(
    project({ "hero.png": sheet(boxer(2), boxer(10)), "r.json": recipe, ...files }),
    "r.json",
  );
  const editor = await edit(browser, path);
  return Object.assign(editor, {
    path,
    write: (name, content) => writeFileSync(join(dirname(path), name), content),
  });
}

it("follows an inserted frame, and keeps unsaved work and undo", async () => {
  const editor = await editPunch();
  await editor.press(".", "2", "ArrowRight");
  editor.write("hero.png", sheet(boxer(2), boxer(6), boxer(10)));
  await editor.see("The shapes followed them.");
  assert.deepEqual(partsOf((await editor.bake()).hero, "hit"), [
    [],
    [],
    [{ box: [21, 10, 27, 14] }],
  ]);
  await editor.press("Control+z");
  assert.deepEqual(partsOf((await editor.bake()).hero, "hit"), [[], [], [PUNCH]]);
});

it("lists a shape whose picture changed until it is reviewed", async () => {
  const editor = await editPunch();
  const flags = () =>
    JSON.parse(hitbox("audit", editor.path, "--json")).flags.map(({ flag }) => flag);
  editor.write("hero.png", sheet(boxer(2), boxer(12)));
  await editor.see("the picture has changed");
  await editor.press("Control+s");
  assert.deepEqual(flags(), ["art-changed"]);
  await editor.click("Still fits");
  await editor.press("Control+s");
  assert.deepEqual(flags(), []);

  editor.write("hero.png", sheet(boxer(2), boxer(8)));
  await editor.see("the picture has changed");
  await editor.press("j", "ArrowLeft");
  await editor.see("Nothing is flagged.");

  editor.write("hero.png", sheet(boxer(2)));
  await editor.see("its picture has left the art");
  await editor.click("Put here");
  assert.deepEqual(partsOf((await editor.bake()).hero, "hit"), [[{ box: [19, 10, 25, 14] }]]);
});

it("keeps unsaved work through a reload, and when the editor stops", async () => {
  const editor = await editPunch();
  await editor.press(".", "2", "ArrowRight");
  await editor.page.reload();
  await editor.see("Your unsaved work is back.");
  await editor.press("2", "ArrowRight");
  assert.equal(await editor.server.stop(), 0);
  await editor.see("The editor has stopped.");
  const [download] = await Promise.all([
    editor.page.waitForEvent("download"),
    editor.click("Download the recipe"),
  ]);
  assert.deepEqual(
    JSON.parse(readFileSync(await download.path())).kinds.hero.parts[0].box,
    [22, 10, 28, 14],
  );
  assert.deepEqual(await seriousFaults(editor.page), []);

  const { url } = await startEditor(editor.path, "--port", new URL(editor.server.url).port);
  await editor.page.goto(url);
  await editor.see("Your unsaved work is back.");
  assert.deepEqual(partsOf((await editor.bake()).hero, "hit")[1], [{ box: [22, 10, 28, 14] }]);
});

it("writes nothing over a recipe that changed on disk, and can combine the two", async () => {
  const editor = await editPunch({ "shot.png": sheet([[0, 0, 2, 2]]) });
  const changeOnDisk = (ms) => {
    const recipe = JSON.parse(editor.text());
    editor.write("r.json", JSON.stringify({ ...recipe, kinds: { ...recipe.kinds, shot: { ms } } }));
  };
  changeOnDisk(40);
  await editor.see("was read again");
  await editor.press(".", "2", "ArrowRight");
  changeOnDisk(70);
  const theirs = editor.text();
  await editor.press("Control+s");
  await editor.see("changed on disk while you had unsaved work");
  assert.equal(editor.text(), theirs);
  await editor.click("Combine both");
  const { hero, shot } = await editor.bake();
  assert.equal(shot.frames[0].ms, 70);
  assert.deepEqual(partsOf(hero, "hit")[1], [{ box: [21, 10, 27, 14] }]);
});

it("shows broken art and a broken entry, and the rest stays editable", async () => {
  const files = { "torn.png": sheet(boxer(2)).subarray(0, 60), "shot.png": sheet([[0, 0, 2, 2]]) };
  const editor = await editPunch(files, {
    shot: { parts: [{ role: "hit", point: [0, 0], clip: "fly" }] },
  });
  await editor.page.locator(".notice", { hasText: "torn.png" }).waitFor();
  await editor.press(".", "2", "ArrowRight", "PageDown");
  await editor.see('there is no clip "fly"');
  await editor.page.fill("#entry-text", '{"parts": [{"role": "hit", "point": [1, 1]}]}');
  await editor.press("Escape");
  editor.write("torn.png", sheet(boxer(2)));
  await editor.page.locator(".notice").waitFor({ state: "detached" });

  // An edit that cannot be baked is taken back.
  await editor.press("2");
  await editor.type("part-frames", "7");
  await editor.see("there is no frame 7");
  const { hero, shot, torn } = await editor.bake();
  assert.deepEqual(partsOf(hero, "hit")[1], [{ box: [21, 10, 27, 14] }]);
  assert.deepEqual(partsOf(shot, "hit"), [[{ point: [1, 1] }]]);
  assert.ok(torn);
});

it("waits for art in an empty folder, and keeps names as text", async () => {
  const folder = project({});
  const editor = await edit(browser, join(folder, `${folder.split("/").pop()}.recipe.json`), {
    args: [folder],
  });
  await editor.see("There is no art here yet");
  assert.deepEqual(await seriousFaults(editor.page), []);
  const names = ["<img src=x onerror=alert(1)>", "<script>", "__proto__"];
  for (const name of names) copyFileSync("docs/hitboxes/shot.png", join(folder, `${name}.png`));
  await editor.page.locator("#kinds .name").nth(2).waitFor();
  assert.deepEqual(await editor.page.locator("#kinds .name").allTextContents(), names);
  await editor.page.locator("#kinds li button").first().click();
  await editor.press("f", "PageDown", "f", "PageDown", "f");
  assert.equal(await editor.page.locator("script").count(), 1);
  assert.deepEqual(
    Object.values(await editor.bake()).map((kind) => partsOf(kind, "hurt")[0].length),
    [1, 1, 1],
  );
  rmSync(join(folder, "<script>.png"));
  await editor.see('an entry for "<script>", which is not in the art');
  await editor.click("Remove its entry");
  assert.equal(Object.keys(await editor.bake()).length, 2);
  assert.deepEqual(editor.problems, []);
});
