// The guide's samples run, and pass the type checker, in a project that has installed the package.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";

import { project } from "./package.js";

const samples = [
  ...readFileSync("docs/guides/javascript.md", "utf8").matchAll(/^```js\n(.*?)^```/gms),
];
const names = samples.map((_, i) => `sample${i}.js`);
for (const [i, [, code]] of samples.entries()) writeFileSync(join(project, names[i]), code);

test("each sample hits", () => {
  assert.ok(names.length >= 3);
  for (const name of names)
    assert.match(execFileSync("node", [name], { cwd: project, encoding: "utf8" }), /\bhit\b/);
});

test("the types accept the samples and examples, and refuse a mistake", () => {
  const examples = ["phaser", "pixi"].map((name) => {
    copyFileSync(`examples/${name}/game.js`, join(project, `${name}-example.js`));
    return `${name}-example.js`;
  });
  writeFileSync(join(project, "wrong.ts"), 'import { box } from "hitbox";\nbox("0", 0, 1, 1);\n');
  const flags =
    "--noEmit --strict --allowJs --checkJs --skipLibCheck --target es2022 --module preserve --types node";
  const { stdout } = spawnSync(
    resolve("node_modules/.bin/tsc"),
    [...flags.split(" "), ...names, ...examples, "wrong.ts"],
    { cwd: project, encoding: "utf8" },
  );
  assert.match(stdout, /^wrong\.ts\(2,5\): error [^\n]*\n$/);
});
