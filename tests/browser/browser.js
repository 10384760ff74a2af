// What browser tests share. They run from the project's root.
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";

const SKIPPED = 77;

export const binaryDir = resolve(process.env.HITBOX_BINARY_DIR ?? "build");

// A folder that lasts until the program ends.
export const scratch = mkdtempSync(join(tmpdir(), "hitbox-browser-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function skip(reason) {
  console.error(`skipped: ${reason}`);
  process.exit(SKIPPED);
}

// Finds a browser on PATH and loads what drives it, or skips the whole program.
async function findBrowser(names, driver) {
  const executablePath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((path) => existsSync(path));
  if (!executablePath) skip(`${names[0]} is not on PATH`);
  if (!existsSync(new URL(`../../node_modules/${driver}`, import.meta.url))) {
    skip("run scripts/install-node-tools first");
  }
  return [executablePath, await import(driver)];
}

export async function launchChromium() {
  const [executablePath, { chromium }] = await findBrowser(
    ["chromium", "chromium-browser"],
    "playwright-core",
  );
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

// Playwright drives only its own build of Firefox, and Puppeteer drives any.
export async function launchFirefox() {
  const [executablePath, { launch }] = await findBrowser(
    ["firefox-esr", "firefox"],
    "puppeteer-core",
  );
  return launch({ browser: "firefox", executablePath, timeout: 120000 });
}

// Opens a page. `problems` gathers its errors and dialogs, and `requests` all that it asks for.
export async function openPage(browser, url, options = {}) {
  const page = await browser.newPage(options);
  const problems = [];
  const requests = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("dialog", (dialog) => {
    problems.push(`dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(url);
  return { page, problems, requests };
}
