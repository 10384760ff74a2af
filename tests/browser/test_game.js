// The game that `make web` builds, in Chromium.
import assert from "node:assert/strict";
import { after, afterEach, describe, it } from "node:test";

import { launchChromium, openPage } from "./browser.js";
import { assertPlaysAsDesktop, seeShip, serveGame } from "./game.js";

const host = await serveGame();
const browser = await launchChromium();

const SMALL = { viewport: { width: 600, height: 500 } };
const PHONE = { viewport: { width: 480, height: 800 }, hasTouch: true, isMobile: true };
const open = (query, options = SMALL) => openPage(browser, `${host.url}?${query}`, options);
const outputOf = (page) => page.locator("output:not(:empty)").textContent();

const pictureOf = (page) => page.evaluate(() => document.querySelector("canvas").toDataURL());

async function seeMovement(page) {
  const first = await pictureOf(page);
  await page.waitForFunction((old) => document.querySelector("canvas").toDataURL() !== old, first);
}

const button = (page, name) => page.getByRole("button", { name, exact: true });

// Starts a run on a phone. `touch` takes each finger as [id, x, y].
async function startOnPhone() {
  const opened = await open("seed=1", PHONE);
  await button(opened.page, "Start").tap();
  await seeShip(opened.page, 60, 125, 100, 145);
  const session = await opened.page.context().newCDPSession(opened.page);
  const touch = (type, ...fingers) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map(([id, x, y]) => ({ id, x, y })) });
  return { ...opened, touch };
}

after(async () => {
  await browser.close();
  host.close();
});

describe("playing the game", () => {
  it("starts, and keys move the ship", async () => {
    const { page, problems } = await open("seed=1");
    await seeMovement(page);
    await page.keyboard.press("Enter");
    await seeShip(page, 60, 125, 100, 145);
    await page.keyboard.down("ArrowDown");
    await seeShip(page, 60, 210, 100, 259);
    await page.keyboard.up("ArrowDown");
    await page.keyboard.down("a");
    await seeShip(page, 0, 190, 30, 259);
    for (const key of ["z", "h", "m", "r", "p", "t"]) await page.keyboard.press(key, { delay: 40 });
    await seeMovement(page);
    assert.equal(await page.locator("output").textContent(), "");
    assert.deepEqual(problems, []);
    await page.close();
  });

  it("sees a key that goes up and down again between two ticks", async () => {
    const { page } = await open("seed=1");
    await button(page, "Start").waitFor();
    await page.keyboard.down("m");
    await page.getByText("MODE: WHOLE-SPRITE BOXES").waitFor({ state: "attached" });
    await page.evaluate(() => {
      for (const type of ["keyup", "keydown"]) dispatchEvent(new KeyboardEvent(type, { code: "KeyM" }));
    });
    await page.getByText("MODE: A BOX FOR EACH KIND").waitFor({ state: "attached" });
    await page.close();
  });

  it("takes clicks and Enter on its buttons", async () => {
    const { page } = await open("seed=1");
    await button(page, "Sound on").click();
    await button(page, "Sound off").press("Enter");
    await button(page, "Sound on").waitFor();
    assert.ok(await button(page, "Start").isVisible());
    await page.close();
  });
});

describe("playing on a phone", () => {
  it("follows a second finger when the first is lifted", async () => {
    const { page, problems, touch } = await startOnPhone();
    await touch("touchStart", [1, 200, 700]);
    await touch("touchStart", [1, 200, 700], [2, 300, 700]);
    await touch("touchEnd", [1, 200, 700]);
    await touch("touchMove", [2, 300, 750]);
    await seeShip(page, 60, 182, 100, 192);
    assert.deepEqual(problems, []);
    await page.close();
  });

  it("follows the whole of a fast swipe", async () => {
    const { page, touch } = await startOnPhone();
    await touch("touchStart", [1, 100, 700]);
    await touch("touchMove", [1, 300, 700]);
    await touch("touchEnd");
    await seeShip(page, 275, 125, 290, 145);
    await page.close();
  });

  it("goes on from a pause at a tap, and says so in large letters", async () => {
    const { page } = await startOnPhone();
    await button(page, "Pause").tap();
    await button(page, "Go on").waitFor();
    assert.match(await page.locator("#caption:visible").textContent(), /^MODE: COCKPIT/);
    await page.locator("canvas").tap();
    await button(page, "Pause").waitFor();
    await page.close();
  });

  it("compares a death, and starts again after the last, by touch alone", async () => {
    const page = await browser.newPage(PHONE);
    // Time runs as fast as the page can go, except while a death is on show and not yet compared.
    await page.addInitScript(() => {
      const [inTime, channel] = [requestAnimationFrame, new MessageChannel()];
      let now = 0;
      window.requestAnimationFrame = (then) => {
        if (document.getElementById("caption").textContent.includes("OR COMPARE") && !window.compared)
          return inTime(() => then((now += 4)));
        channel.port1.onmessage = () => then((now += 60));
        return channel.port2.postMessage(0);
      };
    });
    await page.goto(`${host.url}?seed=1`);
    const caption = (words) => page.locator("#caption:visible", { hasText: words }).waitFor();
    await button(page, "Mode").tap();
    await caption("WHOLE-SPRITE BOXES");
    await page.locator("canvas").tap();
    await caption("REWIND, OR COMPARE MODES");
    await button(page, "Mode").tap();
    await caption(/^A BOX FOR EACH KIND.*TAP TO GO ON$/);
    await page.evaluate(() => (window.compared = true));
    await page.locator("canvas").tap();
    await button(page, "Play again").waitFor();
    await caption(/^MODE: WHOLE-SPRITE BOXES.* OF 3\. SCORE \d+, SHIPS 0$/);
    await page.evaluate(() => (window.compared = false));
    await page.locator("canvas").tap();
    await button(page, "Pause").waitFor();
    await page.close();
  });
});

describe("the page around it", () => {
  afterEach(() => (host.faults = {}));

  it("takes keys by their place, and keeps the best score", async () => {
    const { page } = await open("seed=1");
    await button(page, "Start").waitFor();
    await page.evaluate(() => dispatchEvent(new KeyboardEvent("keydown", { code: "KeyZ", key: "я" })));
    await button(page, "Pause").waitFor();
    const best = () => page.evaluate(() => Number(localStorage.getItem("near-miss-best")));
    while (!(await best())) {
      await page.waitForTimeout(500);
      for (const name of ["Pause", "Go on"]) await button(page, name).click();
    }
    await page.reload();
    // The title shows the best score in gold, where nothing else is.
    await page.waitForFunction(() => {
      const { data } = document.querySelector("canvas").getContext("2d").getImageData(200, 10, 80, 7);
      return new Uint32Array(data.buffer).filter((pixel) => pixel === 0xff4ac8ff).length > 100;
    });
    await page.close();
  });

  it("says that it is loading, and why it could not", async () => {
    const asked = new Promise((resolve) => {
      host.faults["game.wasm"] = (response, bytes) => resolve(() => response.end(bytes.subarray(0, 9000)));
    });
    const { page } = await open("");
    const finish = await asked;
    assert.match(await page.locator("#loading:visible").textContent(), /^Loading/);
    finish();
    assert.match(await outputOf(page), /game.wasm is damaged/);
    host.faults["game.wasm"] = (response) => response.destroy();
    await page.reload();
    assert.match(await outputOf(page), /game.wasm did not download/);
    host.faults["controls.js"] = (response) => response.writeHead(404).end();
    await page.reload();
    await page.getByText("Near Miss did not download").waitFor();
    await page.close();
  });

  it("keeps every button on a phone that is held sideways", async () => {
    const phone = { viewport: { width: 667, height: 280 }, hasTouch: true, isMobile: true };
    const { page } = await open("seed=1", phone);
    await button(page, "Start").waitFor();
    const buttons = await page.getByRole("button").all();
    assert.equal(buttons.length, 7);
    for (const each of buttons) {
      const { y, height } = await each.boundingBox();
      assert.ok(y >= 0 && y + height <= 280 && height >= 30, `${height} px high at ${y}`);
    }
    await page.close();
  });

  it("stops after the frames that it is given", async () => {
    const { page } = await open("frames=5");
    assert.equal(JSON.parse(await outputOf(page)).frames, 5);
    await page.close();
  });

  for (const query of ["frames=7500&seed=3", "stress&frames=200&seed=3"]) {
    it(`plays as the desktop does with ${query}`, async () => {
      const { page, problems } = await open(`headless&${query}`);
      assertPlaysAsDesktop(await outputOf(page), query);
      assert.deepEqual(problems, []);
      await page.close();
    });
  }

  it("says what is wrong with an option", async () => {
    const { page } = await open("seed=many");
    assert.match(await outputOf(page), /seed needs a whole number/);
  });
});
