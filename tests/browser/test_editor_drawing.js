// Drawing and fitting in the editor, with real pointer and key events. What was done is read back
// through `hitbox bake`.
import assert from "node:assert/strict";
import { join } from "node:path";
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
  stopEditors,
} from "./editor.js";

const browser = await launchChromium();
afterEach(() =>
  Promise.all([...browser.contexts().map((context) => context.close())]).then(stopEditors),
);
after(() => browser.close());

const HERO = sheet(boxer(2), boxer(6), boxer(10), boxer(14));

function editHero(entry, files = {}) {
  const art = [{ path: "hero.png", grid: "32x32" }, ...Object.keys(files)];
  const recipe = { recipe: 1, art, ...(entry && { kinds: { hero: entry } }) };
  return edit(browser, join(project({ "hero.png": HERO, "r.json": recipe, ...files }), "r.json"));
}

it("draws each shape, and moves and resizes it by its handles", async () => {
  const editor = await editHero();
  await editor.press("2", "b");
  await editor.drag([18.2, 8.1], [23.8, 15.9]);
  assert.equal(await editor.page.textContent("#pointer"), "24, 16");
  await editor.drag([21, 12], [23, 11]);
  await editor.drag([26, 15], [28, 16]);
  await editor.press(".", "c");
  await editor.drag([20, 12], [23, 12]);
  await editor.drag([20, 9], [20, 7]);
  await editor.press(".", "s");
  await editor.drag([16, 12], [26, 12]);
  await editor.drag([26, 12], [28, 12]);
  await editor.drag([22, 10], [22, 9]);
  await editor.press(".", "p");
  for (const corner of [
    [20, 6],
    [30, 6],
    [30, 16],
    [20, 6],
  ])
    await editor.drag(corner);
  await editor.drag([25, 11], [20, 16]);
  await editor.press("t");
  await editor.drag([3, 3]);
  assert.deepEqual(partsOf((await editor.bake()).hero, "hit"), [
    [{ box: [20, 7, 28, 16] }],
    [{ circle: [20, 12, 5] }],
    [{ capsule: [16, 12, 28, 12, 3] }],
    [
      {
        polygon: [
          [20, 6],
          [30, 6],
          [30, 16],
          [20, 16],
        ],
      },
      { point: [3, 3] },
    ],
  ]);
  assert.deepEqual(editor.problems, []);
});

it("paints and erases masks, and undoes a stroke at a time", async () => {
  const editor = await editHero();
  await editor.press("m");
  await editor.drag([2.5, 2.5], [6.5, 2.5], [6.5, 4.5]);
  await editor.press("e");
  await editor.drag([4.5, 2.5]);
  const [[{ mask }]] = partsOf((await editor.bake()).hero, "hurt");
  assert.deepEqual(mask, { at: [2, 2], rows: ["##.##", "....#", "....#"] });
  await editor.press("Control+z");
  assert.equal(partsOf((await editor.bake()).hero, "hurt")[0][0].mask.rows[0], "#####");
  await editor.press("Control+z");
  assert.deepEqual(partsOf((await editor.bake()).hero, "hurt")[0], []);
  await editor.press("Control+Shift+z", "Control+y");
  assert.deepEqual(partsOf((await editor.bake()).hero, "hurt")[0], [{ mask }]);
});

it("nudges, takes typed numbers, names and data, and works facing left", async () => {
  const editor = await editHero({ parts: [{ role: "hit", box: [16, 10, 20, 14], frames: [0] }] });
  await editor.press("2", "ArrowRight", "ArrowRight", "Shift+ArrowDown", "Alt+ArrowRight");
  await editor.type("shape-3", 6);
  await editor.type("part-name", "fist");
  await editor.type("part-key-0", "damage");
  await editor.type("part-value-0", 30);
  await editor.type("part-key-1", "sound");
  await editor.type("part-value-1", "thud");
  await editor.press("l", "ArrowRight");
  await editor.drag([19.5, 21], [21.5, 21]);
  assert.deepEqual(partsOf((await editor.bake()).hero, "hit")[0], [
    { name: "fist", box: [19, 18, 24, 24], data: { damage: 30, sound: "thud" } },
  ]);
  await editor.press("Shift+L", "ArrowUp");
  await editor.see("“hit” is locked.");
  await editor.press("Shift+L", "Delete");
  assert.deepEqual(partsOf((await editor.bake()).hero, "hit")[0], []);
});

it("copies to other frames, and fills in between two", async () => {
  const editor = await editHero({ parts: [{ role: "hit", box: [14, 10, 18, 14], frames: [0] }] });
  await editor.press("2", "Shift+C");
  await editor.type("answer", "3");
  await editor.press(",", "Shift+ArrowRight", "ArrowRight", "i");
  const lefts = async () => partsOf((await editor.bake()).hero, "hit").map(([{ box }]) => box[0]);
  assert.deepEqual(await lefts(), [14, 17, 20, 23]);
  await editor.press(".", "n");
  assert.deepEqual(await lefts(), [14, 14, 20, 23]);
  await editor.press(".", "Shift+N");
  assert.deepEqual(await lefts(), [20, 20, 20, 20]);
});

it("changes a shared part everywhere, or on one frame, and keeps the role's others", async () => {
  const editor = await editHero({ parts: [{ role: "hurt", box: [8, 4, 16, 28] }] });
  await editor.press("1", "ArrowDown", ".", "u", "ArrowDown", ".", "b");
  await editor.drag([18, 10], [24, 14]);
  await editor.press(".", "1", "u", "Delete");
  const body = { box: [8, 5, 16, 29] };
  assert.deepEqual(partsOf((await editor.bake()).hero, "hurt"), [
    [body],
    [{ box: [8, 6, 16, 30] }],
    [body, { box: [18, 10, 24, 14] }],
    [],
  ]);
});

it("edits the art's own boxes on one frame, and picks among those that overlap", async () => {
  const parts = [
    { role: "hurt", box: [0, 0, 8, 24] },
    { role: "hurt", box: [8, 4, 20, 8] },
    { role: "hit", box: [10, 3, 22, 9] },
  ];
  const table = { version: 1, kinds: { hero: { frames: [{ parts }, { parts }] } } };
  const folder = project({ "t.json": table, "r.json": { recipe: 1, art: ["t.json"] } });
  const editor = await edit(browser, join(folder, "r.json"));
  await editor.drag([13, 5]);
  await editor.drag([13, 5]);
  await editor.drag([13, 5], [15, 5]);
  await editor.drag([3, 18]);
  await editor.press("Delete");
  const { hero } = await editor.bake();
  assert.deepEqual(partsOf(hero, "hit"), [[{ box: [12, 3, 24, 9] }], [{ box: [10, 3, 22, 9] }]]);
  assert.deepEqual(
    partsOf(hero, "hurt").map((each) => each.map(({ box }) => box[0])),
    [[8], [0, 8]],
  );
});

it("fits a shape, and a region, and sets a fit by hand", async () => {
  const editor = await editHero();
  await editor.press("f");
  await editor.choose("fit-shape", "bounds");
  await editor.choose("fit-per", "kind");
  await editor.type("fit-0", 1);
  await editor.press(",", "2", "r");
  await editor.drag([24, 6], [32, 18]);
  await editor.type("fit-1", 2);
  let { hero } = await editor.bake();
  assert.deepEqual(partsOf(hero, "hurt")[0], [{ box: [9, 5, 29, 27] }]);
  assert.deepEqual(partsOf(hero, "hit"), [[], [], [], [{ box: [22, 8, 32, 16] }]]);
  await editor.press("1");
  await editor.choose("fit-per", "frame");
  await editor.press("h");
  ({ hero } = await editor.bake());
  assert.deepEqual(
    partsOf(hero, "hurt").map(([{ box }]) => box[2]),
    [17, 21, 25, 29],
  );
  assert.equal(editor.text().match(/"shape"/g).length, 1);
  assert.deepEqual(await seriousFaults(editor.page), []);
});

it("clears the background of a picture that has no transparency, as it advises", async () => {
  const folder = project({ "sky.png": "game/art/scenery/sky.png" });
  const editor = await edit(browser, join(folder, "sky.recipe.json"), { args: [join(folder, "sky.png")] });
  await editor.see("add “Clear colour: 07061a”");
  await editor.type("key", "#07061a");
  const keyed = JSON.parse(hitbox("bake", join(folder, "sky.png"), "--key", "07061a")).kinds;
  assert.deepEqual(await editor.bake(), keyed);
  assert.equal(await editor.page.getByText("no pixel is transparent").count(), 0);
});

it("starts a recipe for a sheet, with its grid, origin, clip and timing", async () => {
  const folder = project({ "hero.png": HERO });
  const recipe = join(folder, `${folder.split("/").pop()}.recipe.json`);
  const editor = await edit(browser, recipe, { args: [folder, "-o", join(folder, "out.json")] });
  await editor.see("looks like a sheet; if it is, add “Cell: 32x32”");
  await editor.press("Shift+G", "2", ".", ".", "b");
  await editor.drag([22, 10], [26, 14]);
  await editor.press("o");
  await editor.drag([5, 5], [12, 28]);
  await editor.press("v", ",", ">", ">", "Shift+K");
  await editor.type("answer", "punch");
  await editor.type("clip-ticks", 3);
  await editor.press(",");
  await editor.type("frame-ticks", 9);
  assert.match(await editor.page.textContent("#phases"), /start-up 3 active 3 recovery 9/);
  const { hero } = await editor.bake();
  assert.deepEqual(hero.clips, { punch: { frames: [1, 2, 3] } });
  assert.deepEqual(
    hero.frames.map(({ ms }) => ms),
    [100, 50, 50, 150],
  );
  assert.deepEqual(hero.frames[0].origin, [12, 28]);
  assert.deepEqual(partsOf(hero, "hit")[2], [{ box: [10, -18, 14, -14] }]);
  assert.equal(JSON.parse(editor.text()).options.data, true);
  assert.equal(hitbox("bake", join(folder, "out.json")), hitbox("bake", recipe));
  await editor.press("Space");
  await editor.page.waitForSelector("#steps [aria-current=true]:nth-of-type(2)");
  assert.deepEqual(editor.problems, []);
});

it("counts errors during a drag, ranks them, and keeps a flag accepted", async () => {
  const editor = await editHero({
    parts: [
      { role: "hurt", box: [8, 4, 16, 28] },
      { role: "hit", box: [0, 0, 2, 2], frames: [1] },
    ],
  });
  const { page } = editor;
  await editor.hover([12, 20]);
  await page.mouse.down();
  await editor.hover([10, 20]);
  await page.waitForFunction(() => document.getElementById("phantom").textContent === "48");
  assert.equal(await page.textContent("#missed"), "56");
  await page.mouse.up();
  await page.locator(".ranked button").first().click();
  await editor.see("Frame 3");
  await editor.press("j");
  await editor.see("Frame 1");
  await editor.press("a", "Control+s");
  assert.deepEqual(JSON.parse(editor.text()).kinds.hero.accept, [
    { flag: "outside", role: "hit", frames: [1] },
  ]);
  await page.reload();
  await editor.see("Nothing is flagged.");
});

it("gives the library's verdict on another kind, and maps the danger", async () => {
  const parts = [{ role: "hurt", name: "chest", box: [8, 4, 20, 20] }];
  const editor = await editHero({ parts }, { "shot.png": sheet([[0, 0, 2, 2]]) });
  const verdict = (text) => editor.page.locator("#verdict", { hasText: text }).waitFor();
  await editor.press("y");
  await editor.drag([18, 5]);
  await verdict("Hit on “chest”, but the pictures do not touch");
  await editor.drag([18, 5], [10, 23]);
  await verdict("Miss, but the pictures touch");
  await editor.drag([10, 23], [28, 11]);
  await verdict("Miss, as it looks");
  await editor.press("Shift+Y");
  await verdict("Hit on “chest”, as it looks");
  await editor.press("d");
  await editor.see("12 px apart across, or 16 px up and down");
  assert.deepEqual(await seriousFaults(editor.page), []);
});

it("reuses a kind's set-up, makes a kind with no art, and lists its keys", async () => {
  const parts = [
    { role: "hurt", shape: "bounds" },
    { role: "push", box: [8, 4, 16, 28] },
  ];
  const editor = await editHero({ parts }, { "rival.png": sheet(boxer(4)) });
  await editor.press("/");
  await editor.page.keyboard.type("riv");
  await editor.press("Enter");
  await editor.choose("like", "hero");
  await editor.press("1", "ArrowUp", "Shift+B");
  await editor.type("answer", "door");
  await editor.press("b", "Enter");
  const { rival, door } = await editor.bake();
  assert.deepEqual(JSON.parse(editor.text()).kinds.rival, {
    like: "hero",
    parts: [{ ...parts[0], offset: [0, -1] }],
  });
  assert.deepEqual(partsOf(rival, "push"), [[{ box: [8, 4, 16, 28] }]]);
  assert.equal(partsOf(door, "hurt")[0].length, 1);
  await editor.press("?");
  await editor.see("Fill in the frames between two");
  assert.deepEqual(await seriousFaults(editor.page), []);
  assert.deepEqual(
    editor.requests.filter((url) => !url.startsWith(editor.server.url)),
    [],
  );
});
