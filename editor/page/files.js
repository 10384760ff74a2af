// Saving, and the notices for when the recipe's file or the editor is not as the page left it.
import { h } from "../../art/inspect/page/dom.js";
import { edit } from "./history.js";
import { merge, withEntry } from "./recipe.js";
import { isDirty, kind, project, say, ui, work } from "./state.js";
import { act, adopt, request } from "./sync.js";

/** @import {Problem} from "./types.js" */

export async function save() {
  if (work.conflict)
    return say("The recipe changed on disk. Choose what to keep, above, and then save.", true);
  const { step } = work;
  const reply = await request("save", { revision: work.saved.revision });
  if (!reply.saved) {
    work.conflict = reply.file;
    return say("Not saved: the recipe changed on disk.", true);
  }
  work.saved = { recipe: reply.file.recipe, revision: reply.file.revision, step };
  if (reply.bakeError) say(`Saved, but ${project.output} was not baked. ${reply.bakeError}`, true);
  else say(project.output ? `Saved, and baked ${project.output}.` : "Saved.");
}

export function download() {
  const href = URL.createObjectURL(
    new Blob([`${JSON.stringify(work.recipe, null, 2)}\n`], { type: "application/json" }),
  );
  Object.assign(document.createElement("a"), {
    href,
    download: project.path.split("/").pop(),
  }).click();
  URL.revokeObjectURL(href);
}

/** @param {boolean} combine */
function keepMine(combine) {
  const { conflict, saved } = work;
  if (!conflict) return;
  if (combine && conflict.recipe) edit(merge(saved.recipe, work.recipe, conflict.recipe));
  Object.assign(work, {
    saved: { recipe: conflict.recipe ?? {}, revision: conflict.revision, step: -1 },
    conflict: null,
  });
}

/** @type {(label: string, action: () => unknown) => import("../../art/inspect/page/dom.js").Described} */
const choice = (label, action) => h("button", { onclick: () => act(action) }, label);

/** @type {(text: string, ...buttons: import("../../art/inspect/page/dom.js").Child[]) => import("../../art/inspect/page/dom.js").Described} */
const notice = (text, ...buttons) =>
  h("div", { class: "notice row" }, h("p", { class: "grow" }, text), buttons);

function conflictNotice() {
  if (!work.conflict) return null;
  const { recipe, revision, error } = work.conflict;
  if (!recipe)
    return notice(
      `The recipe on disk cannot be read now. ${error}`,
      choice("Keep mine", () => keepMine(false)),
    );
  return notice(
    "The recipe changed on disk while you had unsaved work.",
    choice("Combine both", () => keepMine(true)),
    choice("Keep mine", () => keepMine(false)),
    choice("Use the disk's", () => adopt({ recipe, revision })),
  );
}

/** @param {Problem} problem */
function problemNotice({ message, entry: key }) {
  if (key === null) return notice(message);
  const give = () =>
    edit(withEntry(withEntry(work.recipe, key, null), ui.kind, work.recipe.kinds?.[key] ?? {}));
  return notice(
    message,
    kind() && kind().key !== ui.kind && choice(`Give its entry to ${ui.kind}`, give),
    choice("Remove its entry", () => edit(withEntry(work.recipe, key, null))),
  );
}

export function notices() {
  const kept = isDirty()
    ? "Your unsaved work is kept in this browser: run hitbox edit again, and open the address that it prints."
    : "Nothing was unsaved.";
  return [
    project.stopped &&
      notice(
        `The editor has stopped. ${kept}`,
        isDirty() && h("button", { onclick: download }, "Download the recipe"),
      ),
    conflictNotice(),
    kind()?.error &&
      notice(
        `${kind().error}. The kind is shown without its entry: mend that under “Entry as text”, or undo.`,
      ),
    ...project.problems.map(problemNotice),
  ];
}
