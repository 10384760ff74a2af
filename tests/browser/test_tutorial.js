// Follows docs/tutorial.md as a reader would. Every step is read from the page: its commands, its
// clicks in the editor, its program, and what it says will show. With --pictures, it also takes the
// page's pictures again.
import assert from "node:assert/strict";
import { execSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

import { binaryDir, launchChromium, openPage, scratch, skip } from "./browser.js";
import { driver } from "./editor.js";

const DOCS = resolve("docs");
const takesPictures = process.argv.includes("--pictures");
if (spawnSync("pkg-config", ["sdl2"]).status !== 0) skip("it needs SDL2");

// The reader's terminal, in a checkout that is already built.
const terminal = {
  cwd: join(scratch, "hitbox"),
  env: { ...process.env, HOME: scratch, SDL_VIDEODRIVER: "dummy" },
};
mkdirSync(terminal.cwd);
for (const name of ["examples", "include", "scripts"])
  symlinkSync(resolve(name), join(terminal.cwd, name));
symlinkSync(binaryDir, join(terminal.cwd, "build"));
writeFileSync(join(terminal.cwd, "Makefile"), "all:\n\ttest -x build/hitbox\n");

async function firstLine(child) {
  for await (const line of createInterface(child.stdout)) return line;
  assert.fail(`${child.spawnargs.join(" ")} printed nothing`);
}

if (takesPictures) {
  const display = spawn("Xvfb", [
    "-displayfd",
    "1",
    "-screen",
    "0",
    "640x480x24",
    "-fbdir",
    scratch,
  ]);
  process.on("exit", () => display.kill());
  Object.assign(terminal.env, { SDL_VIDEODRIVER: "x11", DISPLAY: `:${await firstLine(display)}` });
  for (const handle of [display, ...display.stdio]) handle.unref();
}

// Runs commands to their end, and keeps the folder and the variables that they leave.
function run(commands) {
  const saved = join(scratch, "environment");
  const script = `${commands}\nenv -0 >'${saved}'`;
  const { status, stdout, stderr } = spawnSync("sh", ["-ec", script], {
    ...terminal,
    encoding: "utf8",
  });
  assert.equal(status, 0, stderr);
  assert.doesNotMatch(stderr, /warning/);
  const variables = readFileSync(saved, "utf8").split("\0").filter(Boolean);
  terminal.env = Object.fromEntries(variables.map((line) => line.split(/=(.*)/s, 2)));
  terminal.cwd = terminal.env.PWD;
  return stdout;
}

// The editor or the game, while it has the terminal.
let foreground;
process.on("exit", () => foreground?.child.kill());

// Starts a program that runs until it is interrupted, and gives its first line.
function start(command) {
  const child = spawn("sh", ["-c", `exec stdbuf -oL ${command}`], {
    ...terminal,
    stdio: ["ignore", "pipe", "inherit"],
  });
  foreground = { child, ended: once(child, "exit") };
  return firstLine(child);
}

async function interrupt() {
  foreground?.child.kill("SIGINT");
  if (foreground) assert.deepEqual(await foreground.ended, [0, null]);
  foreground = editor = undefined;
}

const browser = await launchChromium();
let editor;

async function openEditor(command) {
  const url = await start(`${command} --no-open`);
  const opened = await openPage(browser, url, { viewport: { width: 1360, height: 800 } });
  editor = { ...driver(opened.page), ...opened };
  await editor.settle();
}

// What a numbered step may say, and how it is done.
const PHRASES = [
  [
    /^set \*\*([^*]+)\*\* to \*\*([^*]+)\*\*/i,
    (label, option) =>
      editor.page
        .getByRole("combobox", { name: label, exact: true })
        .selectOption({ label: option }),
  ],
  [
    /^in \*\*([^*]+)\*\*[a-z ]* type `([^`]+)`/i,
    async (placeholder, text) => {
      await editor.page.getByPlaceholder(placeholder, { exact: true }).first().fill(text);
      await editor.press("Enter");
    },
  ],
  [
    /^from \((-?\d+), (-?\d+)\) to \((-?\d+), (-?\d+)\)/,
    (x0, y0, x1, y1) => editor.drag([+x0, +y0], [+x1, +y1]),
  ],
  [
    /^\*\*([^*]+)\*\*/,
    (name) =>
      editor.page
        .getByRole("button", { name: new RegExp(`^${name}( \\d|$)`) })
        .first()
        .click(),
  ],
  [
    /^“([^”]+)”/,
    (text) =>
      editor.page.waitForFunction(
        (words) => ` ${document.body.innerText} `.replace(/\s+/g, " ").includes(` ${words} `),
        text,
      ),
  ],
];

async function followStep(step) {
  console.log(step);
  let done = 0;
  for (let rest = step; rest;) {
    const [pattern, action] = PHRASES.find(([each]) => each.test(rest)) ?? [];
    if (!pattern) {
      assert.doesNotMatch(rest, /^[*`(“<]/, "the test does not know how to do this");
      rest = rest.slice(1);
      continue;
    }
    const [phrase, ...words] = rest.match(pattern);
    await action(...words);
    await editor.settle();
    rest = rest.slice(phrase.length);
    done++;
  }
  assert.ok(done > 0, "the test found nothing to do in this step");
  assert.deepEqual(editor.problems, []);
}

async function followBlock(language, text, fileName) {
  await interrupt();
  console.log(language === "c" ? fileName : text);
  const [command, ...printed] = text.replace(/^\$ /, "").split("\n");
  if (language === "c") writeFileSync(join(terminal.cwd, fileName), `${text}\n`);
  else if (command.startsWith("hitbox edit")) await openEditor(text);
  else if (language === "sh") run(text);
  else if (command.startsWith("./")) assert.deepEqual([await start(command)], printed);
  else assert.equal(run(command), `${printed.join("\n")}\n`);
}

async function takePicture(path) {
  await sleep(editor ? 4500 : 150); // For the editor's message to go, or the game to draw.
  if (editor) await editor.page.screenshot({ path });
  else
    writeFileSync(
      path,
      execSync("xwdtopnm Xvfb_screen0 | pnmdepth 255 | pnmtopng", { cwd: scratch }),
    );
}

const PARTS =
  /^```(?<language>\w+)\n(?<block>.*?)\n```|^\d+\. (?<step>.*?)\n(?! )|^!\[.*?\]\((?<picture>.*?)\)|Save this as `(?<name>.*?)`/gms;
let fileName;
for (const { groups } of readFileSync(join(DOCS, "tutorial.md"), "utf8").matchAll(PARTS)) {
  const { language, block, step, picture, name } = groups;
  if (name) fileName = name;
  else if (block) await followBlock(language, block, fileName);
  else if (step) await followStep(step.replace(/\s+/g, " "));
  else if (takesPictures) await takePicture(join(DOCS, picture));
}
await interrupt();
await browser.close();
assert.ok(existsSync(join(terminal.cwd, "dodge.hbx")), "the tutorial was not followed to its end");
