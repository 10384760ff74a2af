// Recipes as values. Each function gives a new one that shares all that it leaves alone, so that
// undo is a list of them, and what changed shows by identity.

/** @import {Entry, Patch, Recipe, Rule} from "./types.js" */

const BY_KIND = ["kinds", "pins"];

/**
 * A kind may be called "constructor".
 * @template Value
 * @param {Record<string, Value> | undefined} object
 * @param {string | null | undefined} key
 */
export const own = (object, key) =>
  object && typeof key === "string" && Object.hasOwn(object, key) ? object[key] : undefined;

/** @type {(a: unknown, b: unknown) => boolean} */
export const same = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);

/**
 * A copy with some keys changed. Those that become undefined or null are left out.
 * @template {object} Value
 * @param {Value | undefined} object
 * @param {object} changes
 * @returns {Value}
 */
export const changed = (object, changes) =>
  /** @type {Value} */ (
    Object.fromEntries(
      Object.entries({ ...object, ...changes }).filter(([, value]) => (value ?? null) !== null),
    )
  );

/**
 * @template {object} Value
 * @param {Value} value
 */
export const unlessEmpty = (value) => (Object.keys(value).length ? value : undefined);

/**
 * @param {Record<string, any> | undefined} from
 * @param {Record<string, any> | undefined} to
 */
function differences(from, to) {
  const keys = from === to ? [] : Object.keys({ ...from, ...to });
  return Object.fromEntries(
    keys.filter((key) => own(from, key) !== own(to, key)).map((key) => [key, own(to, key) ?? null]),
  );
}

/**
 * @param {Patch} from
 * @param {Patch} to
 * @returns {Patch}
 */
export function diff(from, to) {
  const patch = differences(from, to);
  for (const key of BY_KIND) if (key in patch) patch[key] = differences(from[key], to[key]);
  return patch;
}

/**
 * @param {Patch} recipe
 * @param {Patch} patch
 * @returns {Recipe}
 */
export function applyPatch(recipe, patch) {
  const nested = BY_KIND.filter((key) => key in patch).map((key) => [
    key,
    changed(recipe[key], patch[key]),
  ]);
  return changed(recipe, { ...patch, ...Object.fromEntries(nested) });
}

/**
 * Their recipe, with all that I changed since `base`. Where both changed an entry, mine wins.
 * @param {Recipe} base
 * @param {Recipe} mine
 * @param {Recipe} theirs
 */
export function merge(base, mine, theirs) {
  const names = Object.keys({ ...base.kinds, ...mine.kinds });
  const edited = names.filter((name) => !same(own(base.kinds, name), own(mine.kinds, name)));
  /** @param {Record<string, unknown> | undefined} from */
  const take = (from) => Object.fromEntries(edited.map((name) => [name, own(from, name) ?? null]));
  const art = same(base.art, mine.art) || !same(base.art, theirs.art) ? {} : { art: mine.art };
  return applyPatch(theirs, { ...art, kinds: take(mine.kinds), pins: take(mine.pins) });
}

/**
 * An entry with all that it takes through `like`.
 * @param {Recipe} recipe
 * @param {string | null | undefined} key
 * @returns {Entry}
 */
export function resolve(recipe, key, depth = 0) {
  const entry = own(recipe.kinds, key) ?? {};
  if (entry.like === undefined || depth > 16) return entry;
  const base = inherited(recipe, entry.like, depth + 1);
  const roles = new Set(entry.parts?.map(({ role }) => role));
  const timed = entry.ms !== undefined || entry.ticks !== undefined;
  return changed(changed(base, timed ? { ms: null, ticks: null } : {}), {
    ...entry,
    parts: [...(base.parts ?? []).filter(({ role }) => !roles.has(role)), ...(entry.parts ?? [])],
  });
}

/** @type {(recipe: Recipe, key: string, depth?: number) => Entry} */
const inherited = (recipe, key, depth = 0) =>
  changed(resolve(recipe, key, depth), { note: null, blank: null, like: null });

/**
 * The shortest entry that resolves to `entry`.
 * @param {Recipe} recipe
 * @param {Entry} entry
 * @returns {Entry}
 */
function shorten(recipe, entry) {
  if (entry.like === undefined) return entry;
  /** @type {Record<string, any>} */
  const base = inherited(recipe, entry.like);
  /** @type {(from: Entry, role: string) => Rule[]} */
  const ofRole = (from, role) => (from.parts ?? []).filter((part) => part.role === role);
  const roles = new Set([...(base.parts ?? []), ...(entry.parts ?? [])].map(({ role }) => role));
  const parts = [...roles]
    .filter((role) => !same(ofRole(base, role), ofRole(entry, role)))
    .flatMap((role) =>
      ofRole(entry, role).length ? ofRole(entry, role) : [{ role, shape: "none" }],
    );
  const kept = Object.entries(entry).filter(([key, value]) => !same(value, base[key]));
  // A list or object that was emptied must say so, or the other kind's would come back.
  const emptied = Object.entries({ clips: {}, frames: {}, data: {}, accept: [] }).filter(
    ([key]) => key in base && !(key in entry),
  );
  return changed(Object.fromEntries([...kept, ...emptied]), { parts: unlessEmpty(parts) });
}

/**
 * @param {Recipe} recipe
 * @param {string} key
 * @param {Entry | null} entry As `resolve` gives one. Null removes it.
 */
export const withEntry = (recipe, key, entry) =>
  applyPatch(recipe, { kinds: { [key]: entry && shorten(recipe, entry) } });

/**
 * Frame numbers as a person would write them: 0, 1, "4-9".
 * @param {number[]} frames
 */
export function listFrames(frames) {
  /** @type {(number | string)[]} */
  const list = [];
  for (let first = 0, last = 0; first < frames.length; first = last = last + 1) {
    while (frames[last + 1] === frames[last] + 1) last++;
    list.push(
      ...(last - first > 1 ? [`${frames[first]}-${frames[last]}`] : frames.slice(first, last + 1)),
    );
  }
  return list;
}

/**
 * The items of a list that a person typed, such as "0, 3-5, punch".
 * @param {string} text
 */
export const parseList = (text) =>
  text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean)
    .map((item) => (/^\d+$/.test(item) ? Number(item) : item));

/**
 * Every whole number from one to another, either way.
 * @param {number} from
 * @param {number} to
 */
export const span = (from, to) =>
  Array.from({ length: Math.abs(to - from) + 1 }, (_, i) => from + i * Math.sign(to - from));
