// The page that `hitbox audit --html` writes, as a designer would use it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, describe, it } from "node:test";
import { pathToFileURL } from "node:url";

import { binaryDir, launchChromium, openPage, scratch } from "./browser.js";
import { seriousFaults } from "./editor.js";

const GUIDE = "docs/hitboxes/guide.recipe.json";
const GAME = "game/art/game.recipe.json";
const browser = await launchChromium();

async function openAudit(args, options = { reducedMotion: "reduce" }) {
  const file = join(scratch, "audit.html");
  execFileSync(join(binaryDir, "hitbox"), ["audit", ...args, "--html", file]);
  return openPage(browser, pathToFileURL(file).href, options);
}

function scratchTable(kinds) {
  const file = join(scratch, "table.json");
  writeFileSync(file, JSON.stringify({ version: 1, kinds }));
  return file;
}

const cardOf = (page, title) => page.locator("article", { hasText: title });
const cellsOf = (card) =>
  card
    .locator("td")
    .allTextContents()
    .then((cells) => cells.map((cell) => cell.trim()));

// Waits until a pixel of the first card, which shows `columns` pixels across, shows this colour.
function seeColour(page, columns, x, y, colour) {
  return page.waitForFunction(
    ([columns, x, y, colour]) => {
      const canvas = document.querySelector("canvas");
      const scale = canvas.width / (columns + 2);
      const { data } = canvas
        .getContext("2d")
        .getImageData((x + 1) * scale, (y + 1) * scale, scale, scale);
      return data.some(
        (_, at) =>
          at % 4 === 0 && colour.every((channel, i) => Math.abs(channel - data[at + i]) <= 2),
      );
    },
    [columns, x, y, colour],
    { timeout: 20000 },
  );
}

describe("the audit page", () => {
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  after(() => browser.close());
  it("shows each clip with the command's figures, and needs no other file", showsFigures);
  it("marks phantom and missed pixels with patterns, and says whose", marksErrors);
  it("keeps its layout from frame to frame", holdsStill);
  it("ranks the worst frames and scrolls to them, on a narrow screen", ranksAndScrolls);
  it("keeps to flagged cards after Back, and says when there are none", remembersTheFilter);
  it("plays clips, and stops when told", plays);
  it("leads from a flag to its frame", followsFlags);
  it("keeps names as text", keepsNamesAsText);
});

async function showsFigures() {
  const { page, problems, requests } = await openAudit([GUIDE, "--against", "shot"]);
  assert.deepEqual(
    (await page.locator("article h2").allTextContents()).map((title) => title.trim()),
    ["alien march", "ship", "missile", "shot", "fighter stand", "fighter crouch", "fighter kick"],
  );
  assert.deepEqual(await cellsOf(cardOf(page, "alien")), [
    ...["hurt", "420", "12", "48", "1.4"],
    ...["hurt", "545", "18", "124", "24×18"],
  ]);
  assert.deepEqual(
    requests.filter((url) => !url.startsWith("data:")),
    [page.url()],
  );
  assert.deepEqual(problems, []);
}

async function marksErrors() {
  const { page } = await openAudit([GUIDE]);
  await seeColour(page, 32, 16, 5, [110, 214, 104]); // The alien's own green.
  await seeColour(page, 32, 4, 3, [255, 61, 240]); // Stripes, in the box's empty corner.
  await seeColour(page, 32, 0, 6, [255, 255, 255]); // Dots, on a pink claw.
  assert.match(await cardOf(page, "alien").locator(".painted").textContent(), /^Errors of\s+hurt$/);
  await page.selectOption("#role", { label: "nothing" });
  await seeColour(page, 32, 0, 6, [240, 120, 190]);
}

async function holdsStill() {
  const { page } = await openAudit([GAME], {});
  const clam = cardOf(page, "clam");
  await clam.scrollIntoViewIfNeeded();
  const heights = new Set();
  for (const frame of [0, 1, 3]) {
    await clam.getByRole("slider").fill(`${frame}`);
    heights.add((await clam.locator("table").boundingBox()).height);
  }
  assert.equal(heights.size, 1);
  // The clip holds its first frame for six steps.
  await clam.getByRole("slider").fill("0");
  await clam.getByRole("slider").press("ArrowRight");
  assert.equal(await clam.locator("output").textContent(), "frame 1");
}

async function ranksAndScrolls() {
  const { page } = await openAudit([GAME], { viewport: { width: 320, height: 600 } });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  const worst = page.locator("#worst li button").first();
  const [, kind, frame] = /^(\w+) #(\d+)/.exec(await worst.textContent());
  await worst.click();
  const { y, height } = await cardOf(page, kind).locator("canvas").boundingBox();
  assert.ok(y >= 0 && y + height <= 600, `the picture is at ${y}`);
  assert.equal(await cardOf(page, kind).locator("output").textContent(), `frame ${frame}`);
  const lines = await page.evaluate(() =>
    [...document.querySelectorAll("td .swatch")].map((each) => [
      each.parentNode.title,
      each.style.cssText,
    ]),
  );
  assert.equal(new Set(new Map(lines).values()).size, new Map(lines).size);
  assert.deepEqual(await seriousFaults(page), []);
}

async function remembersTheFilter() {
  const { page } = await openAudit(["docs/hitboxes/shot.png"]);
  await page.check("#flagged");
  await page.goto("about:blank");
  await page.goBack();
  await page.getByText("No frame has a flag.").waitFor();
  assert.equal(await page.locator("article:visible").count(), 0);
}

async function plays() {
  const { page, problems } = await openAudit([GUIDE], {});
  const alien = cardOf(page, "alien");
  for (const frame of [1, 0]) {
    await page.waitForFunction(
      (text) => document.querySelector("output").value === text,
      `frame ${frame}`,
    );
  }
  await alien.getByRole("slider").dispatchEvent("input");
  await alien.getByRole("slider").fill("1");
  assert.equal(await page.isChecked("#play"), false);
  await page.waitForTimeout(400);
  assert.deepEqual(await cellsOf(alien), ["hurt", "420", "12", "44", "1.4"]);
  assert.deepEqual(problems, []);
}

async function followsFlags() {
  const body = { role: "body", mask: { rows: ["####", "####"] } };
  const hurt = { role: "hurt", capsule: [1, 1, 3, 1, 1] };
  const { page, problems } = await openAudit([
    scratchTable({
      bat: { frames: [{ parts: [body, hurt] }, { parts: [body] }] },
      owl: { frames: [{ parts: [body] }] },
    }),
  ]);
  assert.equal(await page.textContent("#summary"), "2 kinds, 1 flag");
  await page.getByRole("button", { name: "Frame 1: hurt: the frame has no hurtbox" }).click();
  assert.equal(await cardOf(page, "bat").locator("output").textContent(), "frame 1");
  await page.check("#flagged");
  assert.deepEqual(await page.locator("article h2:visible").allTextContents(), ["bat "]);
  assert.deepEqual(problems, []);
}

async function keepsNamesAsText() {
  const picture = join(scratch, "<script>.png");
  copyFileSync("docs/hitboxes/shot.png", picture);
  const role = "<b>\"a\" & 'b'</b>";
  const names = ["</script><script>alert(1)</script>", "<!--<script>", "__proto__", "忍者\\u003c"];
  const kind = {
    frames: [{ parts: [{ role, box: [0, 0, 4, 4] }] }],
    clips: { "<i>": { frames: [0] } },
  };
  const table = scratchTable(Object.fromEntries(names.map((name) => [name, kind])));
  const { page, problems } = await openAudit([picture, table, "--against", "<script>"]);
  assert.deepEqual(await page.locator("article h2").allTextContents(), [
    "<script> ",
    ...names.map((name) => `${name} <i>`),
  ]);
  assert.equal((await cellsOf(page.locator("article").last()))[0], role);
  assert.equal(await page.locator("script").count(), 2);
  assert.equal(await page.locator("article b, main i, #worst span b").count(), 0);
  assert.deepEqual(problems, []);
}
