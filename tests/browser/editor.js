// What the editor's tests share: a project in a scratch folder, the command, and a way to work the
// page as a person would.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { crc32, deflateSync } from "node:zlib";

import { binaryDir, openPage, scratch } from "./browser.js";

const command = join(binaryDir, "hitbox");
const running = new Set();
process.on("exit", () => running.forEach((child) => child.kill()));

export const hitbox = (...args) => execFileSync(command, args, { encoding: "utf8", stdio: "pipe" });

// A PNG of frames side by side. Each is 32x32, and is a list of solid boxes.
export function sheet(...frames) {
  const stride = 1 + 4 * 32 * frames.length;
  const rows = Buffer.alloc(stride * 32);
  frames.forEach((boxes, frame) => {
    for (const [x0, y0, x1, y1] of boxes) {
      for (let y = y0; y < y1; y++) {
        for (let x = x0; x < x1; x++)
          rows.writeUInt32BE(0xe08030ff, y * stride + 1 + 4 * (32 * frame + x));
      }
    }
  });
  const word = (value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const chunk = (type, bytes) => {
    const body = Buffer.concat([Buffer.from(type), bytes]);
    return Buffer.concat([word(bytes.length), body, word(crc32(body))]);
  };
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk(
      "IHDR",
      Buffer.concat([word(32 * frames.length), word(32), Buffer.from([8, 6, 0, 0, 0])]),
    ),
    chunk("IDAT", deflateSync(rows)),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

// A boxer whose arm reaches this far.
export const boxer = (reach) => [
  [8, 4, 16, 28],
  [16, 10, 16 + reach, 14],
];

// Makes a folder of files. A value is bytes, an object to write as JSON, or a file to copy.
export function project(files) {
  const folder = mkdtempSync(join(scratch, "art-"));
  for (const [name, content] of Object.entries(files)) {
    if (typeof content === "string") copyFileSync(content, join(folder, name));
    else
      writeFileSync(
        join(folder, name),
        Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 2),
      );
  }
  return folder;
}

export async function startEditor(...args) {
  const child = spawn(command, ["edit", ...args, "--no-open"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  running.add(child);
  const ended = once(child, "exit").then(([status]) => (running.delete(child), status));
  const failed = ended.then((status) =>
    Promise.reject(new Error(`the editor ended with ${status}`)),
  );
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), failed]);
  return { url, stop: () => (child.kill("SIGINT"), ended) };
}

export const stopEditors = () =>
  Promise.all([...running].map((child) => (child.kill(), once(child, "exit"))));

// Works a page of Playwright's or of Puppeteer's. Points are in pixels from the frame's origin.
export function driver(page) {
  const settle = async () => {
    await page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
    await page.waitForSelector("body[aria-busy=false]");
  };
  const onScreen = (point) =>
    page.evaluate(([x, y]) => {
      const canvas = document.getElementById("stage");
      const { left, top } = canvas.getBoundingClientRect();
      const at = new DOMMatrix(canvas.dataset.transform).transformPoint({ x, y });
      return [left + at.x, top + at.y];
    }, point);
  const hover = async (point) => page.mouse.move(...(await onScreen(point)), { steps: 2 });
  return {
    page,
    settle,
    hover,
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
      await settle();
    },
    // With one point, it is a click.
    async drag(from, ...path) {
      await hover(from);
      await page.mouse.down();
      for (const point of path) await hover(point);
      await page.mouse.up();
      await settle();
    },
    async type(id, text) {
      await page.fill(`#${id}`, `${text}`);
      await this.press("Enter");
    },
    async choose(id, value) {
      await page.selectOption(`#${id}`, value);
      await page.focus("#stage");
      await settle();
    },
    async click(name) {
      await page.getByRole("button", { name, exact: true }).first().click();
      await settle();
    },
    see: (text) => page.getByText(text).first().waitFor({ timeout: 20000 }),
  };
}

// Opens the editor on a recipe. `bake` saves it, and gives the kinds that the command bakes from it.
export async function edit(browser, recipe, { args = [recipe], ...options } = {}) {
  const server = await startEditor(...args);
  const opened = await openPage(browser, server.url, {
    viewport: { width: 1360, height: 820 },
    ...options,
  });
  const editor = { ...driver(opened.page), ...opened, server };
  await editor.settle();
  editor.text = () => readFileSync(recipe, "utf8");
  editor.bake = async () => {
    await editor.press("Control+s");
    return JSON.parse(hitbox("bake", recipe)).kinds;
  };
  return editor;
}

// A role's parts on each frame of a baked kind, less the role.
export const partsOf = (kind, wanted) =>
  kind.frames.map(({ parts }) =>
    parts
      .filter(({ role }) => role === wanted)
      .map((part) => Object.fromEntries(Object.entries(part).slice(1))),
  );

// What axe-core finds serious or worse.
export async function seriousFaults(page) {
  await page.evaluate(
    readFileSync(new URL("../../node_modules/axe-core/axe.min.js", import.meta.url), "utf8"),
  );
  const { violations } = await page.evaluate(() => window.axe.run());
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(
      ({ id, nodes }) =>
        `${id}: ${nodes
          .map(({ html }) => html)
          .slice(0, 3)
          .join(" ")}`,
    );
}
