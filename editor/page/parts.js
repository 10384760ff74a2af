// What is on the open frame, and the edits to an entry that change it.
//
// For each frame and role, a recipe counts only its narrowest rules, and they hide the art's own
// parts. So an edit for one frame first copies down whatever else the role has there.
import { changed, listFrames, same, span, unlessEmpty } from "./recipe.js";
import { moved, SHAPE_KEYS, shapeOf, typeOf } from "./shapes.js";
import { entry, frame, kind, ui, view } from "./state.js";

/**
 * @import {Shape} from "../../art/inspect/page/draw.js"
 * @import {Entry, Rule, Where} from "./types.js"
 * @typedef {object} Item One rule on a frame, or one of the art's own parts.
 * @property {Rule} rule For the art's part, a rule that gives the same.
 * @property {number} index Among the entry's parts, or -1 for the art's.
 * @property {Shape[]} shapes
 */

const FIT_KEYS = ["shape", "bias", "shrink", "per", "steady", "pixels", "region", "grow", "offset"];

/** @type {(rule: Rule, keys: readonly string[]) => Rule} */
const without = (rule, keys) => changed(rule, Object.fromEntries(keys.map((key) => [key, null])));

/** @param {Rule} rule */
export const isFitted = (rule) => !typeOf(rule);

/** @param {Rule} rule */
export const unplaced = (rule) => without(rule, ["clip", "frames"]);

/** @type {(rule: Rule, shape: Shape) => Rule} */
export const withShape = (rule, shape) => ({
  ...without(rule, [...FIT_KEYS, ...SHAPE_KEYS.filter((key) => !shape[key])]),
  ...shapeOf(shape),
});

/** @type {(rule: Rule, fit: object) => Rule} */
export const withFit = (rule, fit) => changed(without(rule, SHAPE_KEYS), fit);

/**
 * The frames on which one of the entry's rules counts.
 * @param {number} index
 */
export function framesOf(index) {
  const runs = kind().covers[index] ?? [];
  return runs.flatMap((first, i) => (i % 2 ? [] : span(first, runs[i + 1])));
}

/**
 * @param {string} role
 * @returns {Item[]}
 */
export function itemsOf(role = ui.role, number = frame()) {
  const { parts = [], rules = [] } = view(number) ?? {};
  const ofRole = parts
    .map((part, i) => ({ part, index: rules[i] }))
    .filter(({ part }) => part.role === role);
  const fromArt = ofRole
    .filter(({ index }) => index < 0)
    .map(({ part }) => ({
      rule: part.mask ? withFit(part, { shape: "mask" }) : part,
      index: -1,
      shapes: [shapeOf(part)],
    }));
  const fromRules = (entry().parts ?? []).flatMap((rule, index) => {
    const runs = rule.role === role ? (kind().covers[index] ?? []) : [];
    if (!runs.some((first, i) => i % 2 === 0 && first <= number && number <= runs[i + 1]))
      return [];
    const baked = ofRole.filter((each) => each.index === index).map(({ part }) => shapeOf(part));
    return [{ rule, index, shapes: isFitted(rule) ? baked : [shapeOf(rule)] }];
  });
  return [...fromArt, ...fromRules];
}

/** @returns {Item | undefined} */
export const selectedItem = () => (ui.selected === null ? undefined : itemsOf()[ui.selected]);

/** @param {Item[]} items */
const realRules = (items) => items.map(({ rule }) => rule).filter(({ shape }) => shape !== "none");

/** @type {(from: Entry, parts: Rule[]) => Entry} */
const withParts = (from, parts) => changed(from, { parts: unlessEmpty(parts) });

/**
 * Gives a role exactly these rules on each of some frames.
 * @param {string} role
 * @param {Map<number, Rule[]>} wanted
 */
export function setOnFrames(role, wanted) {
  const kept = (entry().parts ?? []).flatMap((rule, index) => {
    const frames = rule.role === role && rule.frames ? framesOf(index) : [];
    const left = frames.filter((number) => !wanted.has(number));
    if (left.length === frames.length) return [rule];
    return left.length ? [changed(rule, { clip: null, frames: listFrames(left) })] : [];
  });
  const added = [...wanted].flatMap(([number, rules]) =>
    rules.map((rule) => ({ ...unplaced(rule), frames: [number] })),
  );
  return withParts(entry(), [...kept, ...added]);
}

/** @type {(rules: Rule[]) => Entry} */
const setOnThisFrame = (rules) =>
  setOnFrames(
    ui.role,
    new Map([[frame(), rules.length ? rules : [{ role: ui.role, shape: "none" }]]]),
  );

/** Gives this frame its own copies of what the role has here. */
export const unshared = () => setOnThisFrame(realRules(itemsOf()));

/**
 * Changes an item wherever it is. The art's own part is changed on this frame alone.
 * @param {number} nth Among the role's items.
 * @returns {(rule: Rule) => Entry} It stays good while the edits that it gives are being baked.
 */
export function replacer(nth, onlyHere = false) {
  const items = itemsOf();
  const isCopied = onlyHere || items[nth].index < 0;
  const from = isCopied ? setOnThisFrame(items.map(({ rule }) => rule)) : entry();
  const parts = from.parts ?? [];
  const index = isCopied ? parts.length - items.length + nth : items[nth].index;
  return (rule) =>
    withParts(
      from,
      parts.map((old, i) =>
        i !== index ? old : isCopied ? { ...unplaced(rule), frames: old.frames } : rule,
      ),
    );
}

/** @param {Where} where */
const narrowness = ({ clip, frames }) => (frames ? 3 : clip ? 2 : 1);

/**
 * Where a part goes, for a choice of "frame", "clip" or "kind".
 * @param {string} scope
 * @returns {Where}
 */
export const placeFor = (scope) =>
  scope === "frame"
    ? { frames: [frame()] }
    : scope === "clip" && ui.clip !== null
      ? { clip: ui.clip }
      : {};

/**
 * Makes room for one more part of the active role, beside those that are on this frame.
 * @param {string} scope
 * @returns {{nth: number, add: (rule: Rule) => Entry}}
 */
export function adder(scope = ui.scope) {
  const items = itemsOf();
  const held = items.length && items[0].index >= 0 ? items[0].rule : null;
  let where = placeFor(scope);
  // A wider rule would be hidden by those that are here.
  if (held && narrowness(held) > narrowness(where))
    where = held.frames ? placeFor("frame") : { clip: held.clip };
  const isCopied = where.frames ? !held?.frames || held.shape === "none" : false;
  const from = isCopied ? setOnFrames(ui.role, new Map([[frame(), realRules(items)]])) : entry();
  const isWider = held && !where.frames && narrowness(held) < narrowness(where);
  const beside = isWider ? realRules(items).map((rule) => ({ ...rule, ...where })) : [];
  const parts = (from.parts ?? []).filter(
    (rule) => isCopied || isWider || rule !== held || rule.shape !== "none",
  );
  return {
    nth: held || where.frames ? realRules(items).length : 0,
    add: (rule) => withParts(from, [...parts, ...beside, { ...unplaced(rule), ...where }]),
  };
}

/** @param {number} nth */
export function removed(nth) {
  const items = itemsOf();
  const { rule, index } = items[nth];
  if (index < 0) return setOnThisFrame(realRules(items.filter((_, i) => i !== nth)));
  const parts = entry().parts ?? [];
  // Without it, the art's part or a wider rule would come back in its place.
  const hides =
    view()?.artRoles.includes(ui.role) ||
    parts.some((other) => other.role === ui.role && !other.frames);
  if (rule.frames && rule.shape !== "none" && items.length === 1 && hides) {
    return replacer(nth)(
      changed({ role: ui.role }, { shape: "none", clip: rule.clip, frames: rule.frames }),
    );
  }
  return withParts(
    entry(),
    parts.filter((_, i) => i !== index),
  );
}

/**
 * A hand-set shape moves, and a fit gets an offset.
 * @param {Rule} rule
 * @param {number[]} by
 * @returns {Rule}
 */
export function movedRule(rule, by) {
  if (!isFitted(rule)) return withShape(rule, moved(rule, by));
  const offset = (rule.offset ?? [0, 0]).map((value, i) => value + by[i]);
  return rule.shape === "none"
    ? rule
    : changed(rule, { offset: offset.some(Boolean) ? offset : null });
}

/**
 * Sets by hand, on each of its frames, what a fit gives there. Each of those frames needs its view.
 * @param {number} nth
 */
export function frozen(nth) {
  const { rule, index, shapes } = itemsOf()[nth];
  if (index < 0) return replacer(nth)(withShape(rule, shapes[0]));
  const frames = framesOf(index);
  const shapesOn = frames.map(
    (number) => itemsOf(ui.role, number).find((item) => item.index === index)?.shapes ?? [],
  );
  const parts = entry().parts ?? [];
  if (rule.frames || shapesOn.every((each) => same(each, shapes))) {
    const made = shapesOn.every((each) => same(each, shapes))
      ? shapes.map((shape) => withShape(rule, shape))
      : frames.flatMap((number, i) =>
          shapesOn[i].map((shape) => ({ ...unplaced(withShape(rule, shape)), frames: [number] })),
        );
    return withParts(
      entry(),
      parts.flatMap((old, i) => (i === index ? made : [old])),
    );
  }
  // Its frames now get rules of their own, which must include the role's other parts.
  /** @param {Item} item */
  const rulesFor = (item) =>
    item.index === index ? item.shapes.map((shape) => withShape(rule, shape)) : [item.rule];
  const spread = setOnFrames(
    ui.role,
    new Map(frames.map((number) => [number, itemsOf(ui.role, number).flatMap(rulesFor)])),
  );
  return withParts(
    spread,
    (spread.parts ?? []).filter((old) => old !== rule),
  );
}

/**
 * Keeps hand-set shapes and regions on the picture when the origin moves.
 * @param {Entry} from
 * @param {number[]} by How far the origin moves.
 */
export function withOriginMoved(from, by) {
  const back = by.map((value) => -value);
  const parts = (from.parts ?? []).map((rule) =>
    isFitted(rule)
      ? changed(rule, { region: rule.region && moved({ box: rule.region }, back).box })
      : movedRule(rule, back),
  );
  const { origin } = kind().frames[0];
  if (kind().frames.every((each) => same(each.origin, origin))) {
    return changed(withParts(from, parts), {
      origin: origin.map((value, i) => Math.round(value + by[i])),
      origin_offset: null,
    });
  }
  const offset = (from.origin_offset ?? [0, 0]).map((value, i) => value + by[i]);
  return changed(withParts(from, parts), { origin_offset: offset.some(Boolean) ? offset : null });
}
