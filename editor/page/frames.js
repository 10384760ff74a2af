// Edits that reach across frames: copying, filling in, clips and timing.
import { counted } from "../../art/inspect/page/dom.js";
import { editEntry } from "./history.js";
import {
  framesOf,
  frozen,
  isFitted,
  itemsOf,
  selectedItem,
  setOnFrames,
  withShape,
} from "./parts.js";
import { changed, listFrames, own, parseList, span, unlessEmpty } from "./recipe.js";
import { between } from "./shapes.js";
import { clip, entry, frame, kind, markedFrames, say, ui, view } from "./state.js";
import { act, keepViews, request } from "./sync.js";
import { mayEdit } from "./tools.js";

/** @import {ClipEntry, FrameEntry, Rule} from "./types.js" */

export const TICK_MS = 1000 / 60;

/** @param {number[]} frames */
async function fetchViews(frames) {
  const name = ui.kind;
  keepViews(
    name,
    (await request("frames", { kind: name, frames: frames.filter((number) => !view(number)) }))
      .views,
  );
}

/**
 * Gives other frames copies of what the active role has on this one.
 * @param {number[]} frames
 */
export function copyTo(frames) {
  const targets = [...new Set(frames)].filter(
    (number) => number !== frame() && number < kind().count,
  );
  const rules = itemsOf().map(({ rule }) => rule);
  if (!mayEdit()) return;
  if (!rules.length) return say(`This frame has no “${ui.role}” to copy.`, true);
  if (!targets.length) return say("There is no other frame to copy to.", true);
  editEntry(setOnFrames(ui.role, new Map(targets.map((number) => [number, rules]))));
  say(`Copied “${ui.role}” to ${counted(targets.length, "frame")}.`);
}

/**
 * The frames in a list that a person typed.
 * @param {string} typed
 */
export const typedFrames = (typed) =>
  parseList(typed).flatMap((item) => {
    const named = kind().frames.findIndex(({ name }) => name === item);
    const ends = /^(\d+)(?:-(\d+))?$/.exec(`${item}`);
    if (named >= 0 || !ends) return named < 0 ? [] : [named];
    return span(
      Math.min(Number(ends[1]), kind().count),
      Math.min(Number(ends[2] ?? ends[1]), kind().count),
    );
  });

/** The marked frames, or else the gap in the active role that this frame is in or next to. */
function framesToFill() {
  if (ui.anchor !== null) return markedFrames();
  const { frames } = clip();
  const keys = frames.flatMap((number, step) =>
    kind().frames[number].rows.some(({ role }) => role === ui.role) ? [step] : [],
  );
  const gap = keys.findIndex(
    (step, i) => keys[i + 1] - step > 1 && step <= ui.step && ui.step <= keys[i + 1],
  );
  return gap < 0 ? [] : frames.slice(keys[gap], keys[gap + 1] + 1);
}

export async function fillBetween() {
  const frames = framesToFill();
  if (!mayEdit()) return;
  if (frames.length < 3)
    return say("Mark the frames to fill first: Shift-click the other end in the timeline.", true);
  const ends = [frames[0], frames[frames.length - 1]];
  await fetchViews(ends);
  const [first, last] = ends.map((number) =>
    itemsOf(ui.role, number).flatMap(({ rule, shapes }) =>
      shapes.map((shape) => withShape(rule, shape)),
    ),
  );
  if (
    !first.length ||
    first.length !== last.length ||
    first.some((rule, i) => !between(rule, last[i], 0))
  ) {
    return say(
      `Frames ${ends.join(" and ")} need the same sorts of “${ui.role}” shape, and no masks.`,
      true,
    );
  }
  /** @type {[number, Rule[]][]} */
  const filled = frames.map((number, step) => [
    number,
    first.map((rule, i) =>
      withShape(rule, between(rule, last[i], step / (frames.length - 1)) ?? rule),
    ),
  ]);
  editEntry(setOnFrames(ui.role, new Map(filled.filter(([number]) => !ends.includes(number)))));
  say(`Filled in ${counted(frames.length - 2, "frame")}.`);
}

export async function setByHand() {
  const item = selectedItem();
  if (!item?.shapes.length || !isFitted(item.rule))
    return say("Select a fitted shape first.", true);
  if (!mayEdit()) return;
  await fetchViews(framesOf(item.index));
  editEntry(frozen(ui.selected ?? 0));
}

/**
 * @param {string} name
 * @param {object | null} changes Null removes the recipe's clip.
 */
export function editClip(name, changes) {
  /** @type {ClipEntry | null} */
  const made = changes && changed(own(entry().clips, name), changes);
  editEntry(
    changed(entry(), {
      clips: unlessEmpty(changed(entry().clips, { [name]: made && unlessEmpty(made) })),
    }),
  );
}

/** @param {string} name */
export function makeClip(name) {
  if (kind().clips.some((each) => each.name === name))
    return say(`There is a clip called “${name}” already.`, true);
  const frames = ui.anchor === null && ui.clip === null ? clip().frames : markedFrames();
  editClip(name, { frames: listFrames(frames) });
  act(
    () =>
      kind().clips.some((each) => each.name === name) &&
      Object.assign(ui, { clip: name, step: 0, anchor: null }),
  );
}

/**
 * Changes what the entry says of some frames.
 * @param {number[]} frames
 * @param {FrameEntry} changes
 */
export function editFrames(frames, changes) {
  const made = frames.map((number) => [
    number,
    unlessEmpty(changed(own(entry().frames, `${number}`), changes)),
  ]);
  editEntry(
    changed(entry(), { frames: unlessEmpty(changed(entry().frames, Object.fromEntries(made))) }),
  );
}

/**
 * Times a whole clip, in place of any times that its frames had of their own.
 * @param {string | null} name Null for the whole kind.
 * @param {number | undefined} ticks
 */
export function timeClip(name, ticks) {
  const untimed = clip().frames.map((number) => [
    number,
    unlessEmpty(changed(own(entry().frames, `${number}`), { ms: null, ticks: null })),
  ]);
  const frames = unlessEmpty(changed(entry().frames, Object.fromEntries(untimed)));
  if (name === null) return editEntry(changed(entry(), { frames, ticks, ms: null }));
  const timed = unlessEmpty(changed(own(entry().clips, name), { ticks, ms: null }));
  editEntry(
    changed(entry(), { frames, clips: unlessEmpty(changed(entry().clips, { [name]: timed })) }),
  );
}

/** @param {number} ms */
export const ticksOf = (ms) => Math.round((ms / TICK_MS) * 100) / 100;
