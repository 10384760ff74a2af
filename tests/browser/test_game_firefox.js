// The game in the Firefox that is on PATH.
import assert from "node:assert/strict";
import { after, it } from "node:test";

import { launchFirefox } from "./browser.js";
import { assertPlaysAsDesktop, seeShip, serveGame } from "./game.js";

const host = await serveGame();
const browser = await launchFirefox();
const page = await browser.newPage();
const problems = [];
page.on("pageerror", (error) => problems.push(error.message));
await page.setViewport({ width: 480, height: 500 });

after(async () => {
  await browser.close();
  host.close();
  assert.deepEqual(problems, []);
});

const seeStartSay = (label) =>
  page.waitForFunction(
    (text) => document.querySelector("body:not(.loading) [value=start]")?.textContent === text,
    {},
    label,
  );

it("flies by the keys, and takes a click on a button", async () => {
  await page.goto(`${host.url}?seed=1`);
  await seeStartSay("Start");
  await page.keyboard.press("Enter");
  await seeStartSay("Pause");
  await page.keyboard.down("ArrowDown");
  await seeShip(page, 60, 210, 100, 259);
  await page.keyboard.up("ArrowDown");
  await page.click("[value=start]");
  await seeStartSay("Go on");
});

it("follows a finger, and goes on from a pause at a tap", async () => {
  await page.goto(`${host.url}?seed=1`);
  await seeStartSay("Start");
  await page.tap("canvas");
  await seeStartSay("Pause");
  const finger = await page.touchscreen.touchStart(100, 200);
  await finger.move(300, 200);
  await finger.end();
  await seeShip(page, 275, 125, 290, 145);
  await page.tap("[value=start]");
  await seeStartSay("Go on");
  await page.tap("canvas");
  await seeStartSay("Pause");
});

it("plays as the desktop does", async () => {
  const query = "frames=4500&seed=3";
  await page.goto(`${host.url}?headless&${query}`);
  const output = await page.waitForSelector("output:not(:empty)");
  assertPlaysAsDesktop(await output.evaluate((element) => element.textContent), query);
});
