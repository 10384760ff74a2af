// Takes the manual's pictures of the editor and of the audit page. Run it from the project's root.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { launchChromium, openPage, scratch } from "./browser.js";
import { edit, hitbox, stopEditors } from "./editor.js";

const FOLDER = join(process.cwd(), "docs/hitboxes");
cpSync(FOLDER, join(scratch, "art"), { recursive: true });
process.chdir(scratch);
const browser = await launchChromium();
const editor = await edit(browser, "art/guide.recipe.json", {
  viewport: { width: 1360, height: 800 },
});
const { page } = editor;
const shoot = (name, clip) => page.screenshot({ path: join(FOLDER, name), clip });
const [view, status] = await Promise.all(
  ["#view", "#status"].map((id) => page.locator(id).boundingBox()),
);
const middle = { ...view, height: view.height + status.height };

await editor.press("1");
await editor.choose("fit-shape", "bounds");
await shoot("alien-bounds.png", middle);
await editor.press("Control+z");
await shoot("alien-box.png", middle);

await editor.press("PageDown", "d", "y");
await editor.choose("other-kind", "shot");
await editor.drag([3, -2], [4, -2]);
await editor.see("Miss, but the pictures touch");
await shoot("ship-danger.png", {
  ...middle,
  y: 38,
  width: 1104,
  height: middle.height + middle.y - 38,
});

await editor.press("d", "v", "PageUp", "PageUp", "]", "]", ".", "2");
await editor.type("part-name", "foot");
await editor.type("part-key-0", "damage");
await editor.type("part-value-0", 30);
await editor.press("Control+s", "1");
await page.mouse.move(0, 0);
await page.waitForTimeout(4500); // For the message to go.
await shoot("editor.png");

hitbox("audit", "art/guide.recipe.json", "--html", "audit.html");
const options = { viewport: { width: 1040, height: 720 }, reducedMotion: "reduce" };
const audit = await openPage(browser, pathToFileURL("audit.html").href, options);
await audit.page.waitForTimeout(1000);
await audit.page.screenshot({ path: join(FOLDER, "audit-page.png") });
await browser.close();
await stopEditors();
