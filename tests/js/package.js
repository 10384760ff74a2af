// The package as a user has it: installed by tests/js/install.sh, outside the checkout.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

export const project = process.env.HITBOX_JS_PROJECT;
export const installed = join(project, "node_modules/hitbox");
export const command = join(project, "node_modules/.bin/hitbox");

const { load } = await import(pathToFileURL(join(installed, "bindings/js/src/index.js")));
export const hb = await load();
export const memory = await import(pathToFileURL(join(installed, "bindings/js/src/memory.js")));
