// Keeps the editor's C and the page in step, one request at a time: edits go out, and what they
// bake to comes back, along with any change to the files.
import { ask, Refusal } from "./api.js";
import { edit, newStep, storedDraft, takeBack } from "./history.js";
import { applyPatch, diff, merge, own } from "./recipe.js";
import {
  clip,
  frame,
  isDirty,
  keepInRange,
  kind,
  project,
  refresh,
  say,
  ui,
  view,
  work,
} from "./state.js";

/** @import {Patch, Recipe, Update} from "./types.js" */

const POLL_MS = 250;
const VIEWS_AHEAD = 8;
const OUT_OF_STEP = 409;

/** The recipe that the C holds, and its count of changes. */
let sent = { recipe: /** @type {Recipe} */ ({}), step: 0 };
let serial = -1;
let running = false;
let pollDue = false;
/** @type {(() => Promise<void>)[]} */
const jobs = [];
/** @type {{action: () => unknown, needsView: boolean}[]} */
const waiting = [];
let acting = false;

const isSettled = () => work.recipe === sent.recipe && (!kind() || view() !== undefined);

/** Whether nothing is on its way to or from the C. */
export const isIdle = () => isSettled() && !waiting.length && !jobs.length && !acting;

/**
 * Runs actions in order. One that edits waits until what it will read has caught up.
 * @param {() => unknown} action
 */
export function act(action, needsView = true) {
  if (project.stopped && needsView)
    return say("The editor has stopped, so nothing can be changed.", true);
  waiting.push({ action, needsView });
  runWaiting();
}

async function runWaiting() {
  while (!acting && waiting.length && (isSettled() || !waiting[0].needsView)) {
    acting = true;
    try {
      const result = waiting.shift()?.action();
      if (result instanceof Promise) await result;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      say(error.message, true);
    } finally {
      acting = false;
      refresh();
    }
  }
  pump();
}

/**
 * Makes a request in its turn, once the C has every edit.
 * @param {string} action
 * @param {object} body
 * @returns {Promise<any>}
 */
export const request = (action, body) =>
  new Promise((resolve, reject) => {
    jobs.push(() => askInStep(action, body).then(resolve, reject));
    pump();
  });

/**
 * Another tab may have given the C a recipe of its own.
 * @param {string} action
 * @param {object} body
 */
async function askInStep(action, body) {
  try {
    return await ask(action, { ...body, serial });
  } catch (error) {
    if (!(error instanceof Refusal) || error.status !== OUT_OF_STEP) throw error;
    accept(await ask("open", { recipe: sent.recipe }));
    return ask(action, { ...body, serial });
  }
}

/**
 * The C renumbers frames and records pins. That is no edit, unless an entry changed.
 * @param {Patch} patch
 */
function followArt(patch) {
  const before = sent.recipe;
  const isCurrent = work.recipe === before;
  sent.recipe = applyPatch(before, patch);
  /** @param {Record<string, unknown> | undefined} changes */
  const untouched = (changes) =>
    Object.fromEntries(
      Object.entries(changes ?? {}).filter(
        ([name]) => own(work.recipe.kinds, name) === own(before.kinds, name),
      ),
    );
  // An entry edited meanwhile still has the old numbers, and must keep the old pins with them.
  work.recipe = isCurrent
    ? sent.recipe
    : applyPatch(work.recipe, { kinds: untouched(patch.kinds), pins: untouched(patch.pins) });
  if (!patch.kinds) return;
  work.step = newStep();
  if (isCurrent) sent.step = work.step;
  say(
    `Frames moved in the art of ${Object.keys(patch.kinds).join(", ")}. The shapes followed them.`,
  );
}

/** @param {Update} update */
export function accept(update) {
  serial = update.serial;
  for (const each of update.kinds) {
    const frames = project.kinds.get(each.name)?.frames.slice(0, each.count) ?? [];
    for (const changed of each.frames) frames[changed.frame] = changed;
    project.kinds.set(each.name, { ...each, frames });
    project.views.delete(each.name);
  }
  const { kinds } = project;
  if (update.order)
    project.kinds = new Map(
      update.order.map((name) => [name, /** @type {any} */ (kinds.get(name))]),
    );
  project.problems = update.problems ?? project.problems;
  project.orphans.push(...(update.orphans ?? []));
  if (update.patch) followArt(update.patch);
  if (!update.kinds.length && !update.order && !update.problems && !update.patch) return;
  project.version++;
  keepInRange();
  refresh();
}

/**
 * @param {string} name
 * @param {Update["views"]} views
 */
export function keepViews(name, views) {
  const known = project.views.get(name) ?? new Map();
  for (const each of views ?? []) known.set(each.frame, each);
  project.views.set(name, known);
  refresh();
}

async function sendEdits() {
  const before = sent;
  const next = { recipe: work.recipe, step: work.step };
  const name = ui.kind;
  const wasSound = kind()?.error === null;
  try {
    const update = await askInStep("change", {
      patch: diff(before.recipe, next.recipe),
      kind: name,
      frames: kind() ? [frame()] : [],
    });
    sent = next;
    accept(update);
    keepViews(name, update.views);
    const error = project.kinds.get(name)?.error;
    if (wasSound && error && next.step > before.step) throw new Refusal(422, error);
  } catch (error) {
    if (!(error instanceof Refusal) || !error.status) throw error;
    takeBack(before.recipe, before.step);
    say(error.message, true);
  }
}

/** The frames that are on the screen, or soon will be, and have no view yet. */
function missingViews() {
  if (!kind()) return [];
  const { frames, loop } = clip();
  const near = ui.dragging
    ? []
    : [...frames.slice(Math.max(ui.step - 1, 0), ui.step + VIEWS_AHEAD), frames[loop ?? 0]];
  return [...new Set([frame(), ...near])].filter((number) => !view(number));
}

/** @param {{recipe: Recipe, revision: string}} file */
export function adopt({ recipe, revision }) {
  edit(recipe);
  Object.assign(work, { saved: { recipe, revision, step: work.step }, conflict: null });
  sent.step = Infinity; // The file is as it is, even if it does not bake.
}

async function poll() {
  pollDue = false;
  const known = work.conflict?.revision ?? work.saved.revision;
  const update = await askInStep("poll", { revision: known });
  accept(update);
  if (project.stopped) refresh();
  project.stopped = false;
  if (update.revision === known) return;
  work.conflict = update.revision === work.saved.revision ? null : update.file;
  if (work.conflict?.recipe && !isDirty()) {
    adopt(update.file);
    say("The recipe changed on disk, and was read again.");
  }
  refresh();
}

/** @returns {(() => Promise<void>) | undefined} */
function nextJob() {
  if (project.stopped) return jobs.shift() ?? (pollDue ? poll : undefined);
  if (work.recipe !== sent.recipe) return sendEdits;
  if (jobs.length) return jobs.shift();
  const [name, frames] = [ui.kind, missingViews()];
  if (frames.length)
    return async () => keepViews(name, (await askInStep("frames", { kind: name, frames })).views);
  return pollDue && !ui.dragging && !acting ? poll : undefined;
}

export async function pump() {
  if (running || !project.opened) return;
  const job = nextJob();
  if (!job) return;
  running = true;
  try {
    await job();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.status) say(error.message, true);
    project.stopped = true; // Until a poll gets through.
    waiting.length = 0;
    refresh();
  } finally {
    running = false;
  }
  runWaiting();
}

/** Opens the project, with any unsaved work that the browser kept. */
export async function open() {
  const first = await ask("open");
  Object.assign(project, { path: first.path, id: first.id, output: first.output, opened: true });
  const { recipe } = first.file;
  sent = { recipe, step: 0 };
  Object.assign(work, { recipe, saved: { recipe, revision: first.revision, step: 0 } });
  accept(first);
  const draft = storedDraft();
  if (draft) {
    const isStale = draft.saved.revision !== first.revision;
    edit(isStale ? merge(draft.saved.recipe, draft.recipe, recipe) : draft.recipe);
    sent.step = Infinity;
    project.orphans = draft.orphans;
    say(
      isStale
        ? "The recipe changed on disk. Your unsaved work is back, on top of it."
        : "Your unsaved work is back.",
    );
  }
  setInterval(() => {
    pollDue = !document.hidden;
    pump();
  }, POLL_MS);
}
