// Editing the recipe, with undo. Unsaved work is kept in the browser's storage.
import { same, withEntry } from "./recipe.js";
import { clip, entry, isDirty, kind, project, refresh, say, ui, work } from "./state.js";

/**
 * @import {Entry, Orphan, Recipe} from "./types.js"
 * @typedef {{recipe: Recipe, step: number, place: {kind: string, clip: string | null, step: number}}} Moment
 */

/** @type {Moment[]} */
const past = [];
/** @type {Moment[]} */
const future = [];
let lastStep = 0;
/** @type {unknown} */
let lastGesture;

export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;
export const newStep = () => ++lastStep;

/** @returns {Moment} */
const now = () => ({
  recipe: work.recipe,
  step: work.step,
  place: { kind: ui.kind, clip: ui.clip, step: ui.step },
});

/**
 * @param {Recipe} recipe
 * @param {unknown} [gesture] Edits in a row with the same one are undone together.
 */
export function edit(recipe, gesture) {
  if (gesture === undefined || gesture !== lastGesture) past.push(now());
  lastGesture = gesture;
  future.length = 0;
  Object.assign(work, { recipe, step: newStep() });
  refresh();
}

/**
 * Replaces the open kind's entry. A kind that took a pattern's gets one of its own.
 * @param {Entry} changed
 * @param {unknown} [gesture]
 */
export function editEntry(changed, gesture) {
  if (kind().error) return say("Mend this kind's entry first.", true);
  if (!same(changed, entry()))
    edit(withEntry(work.recipe, (ui.shareEdits && kind().key) || ui.kind, changed), gesture);
}

/**
 * @param {Moment[]} from
 * @param {Moment[]} to
 */
function travel(from, to) {
  const moment = from.pop();
  if (!moment) return;
  to.push({ ...now(), place: moment.place });
  lastGesture = undefined;
  Object.assign(work, { recipe: moment.recipe, step: moment.step });
  // Show where the change was made.
  if (project.kinds.has(moment.place.kind)) {
    Object.assign(ui, moment.place, { anchor: null });
    if (!clip().name) ui.clip = null;
    ui.step = Math.min(ui.step, clip().frames.length - 1);
  }
  refresh();
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/**
 * Drops the edits since a step, because they do not bake.
 * @param {Recipe} recipe
 * @param {number} step
 */
export function takeBack(recipe, step) {
  while ((past.at(-1)?.step ?? -1) >= step) {
    past.pop();
    lastGesture = undefined;
  }
  Object.assign(work, { recipe, step });
}

const storageKey = () => `hitbox-edit:${project.id}`;
let stored = "";

export function storeDraft() {
  const state = `${work.step} ${work.saved.step} ${project.version} ${project.orphans.length}`;
  if (!project.opened || state === stored) return;
  try {
    const { recipe, saved } = work;
    const hasDraft = isDirty() || project.orphans.length > 0;
    if (hasDraft)
      localStorage.setItem(
        storageKey(),
        JSON.stringify({ recipe, saved, orphans: project.orphans }),
      );
    // Another tab's draft is not ours to remove.
    else if (stored) localStorage.removeItem(storageKey());
    stored = hasDraft ? state : "";
  } catch {
    stored = state;
    say("The browser cannot keep unsaved work. Save before you leave.", true);
  }
}

/** @returns {{recipe: Recipe, saved: typeof work.saved, orphans: Orphan[]} | null} */
export function storedDraft() {
  try {
    const draft = JSON.parse(localStorage.getItem(storageKey()) ?? "null");
    stored = draft ? "restored" : "";
    return draft;
  } catch {
    return null;
  }
}
