// All that the page knows, and what follows from it.
import { styleRoles } from "../../art/inspect/page/palette.js";
import { resolve, span } from "./recipe.js";

/** @import {Clip, Frame, Kind, Orphan, Problem, Recipe, View} from "./types.js" */

/** What the editor's C last said. */
export const project = {
  path: "",
  id: "",
  /** @type {string | null} */
  output: null,
  /** @type {Map<string, Kind>} */
  kinds: new Map(),
  /** @type {Map<string, Map<number, View>>} */
  views: new Map(),
  /** @type {Problem[]} */
  problems: [],
  /** @type {Orphan[]} */
  orphans: [],
  version: 0, // Rises when any of this changes.
  opened: false,
  stopped: false,
};

/** The recipe being edited. Two with the same `step` differ only by following the art. */
export const work = {
  /** @type {Recipe} */
  recipe: {},
  step: 0,
  /** The file, as it was last read or written. A new one has an empty revision. */
  saved: { recipe: /** @type {Recipe} */ ({}), revision: "", step: 0 },
  /** @type {{recipe?: Recipe, revision: string, error?: string} | null} The file, if it has changed since. */
  conflict: null,
};

/** What is being looked at, and how. */
export const ui = {
  kind: "",
  /** @type {string | null} Null for all of the kind's frames. */
  clip: null,
  step: 0,
  /** @type {number | null} The other end of the marked steps. */
  anchor: null,
  role: "hurt",
  /** @type {number | null} Which of the role's items on this frame is selected. */
  selected: null,
  tool: "select",
  scope: "frame", // Which frames a new part is on.
  shareEdits: false, // Whether edits go to the pattern that the kind takes.
  brush: 1,
  playing: false,
  onion: false,
  grid: true,
  marks: true,
  faceLeft: false,
  dragging: false,
  /** @type {Set<string>} */
  hidden: new Set(),
  /** @type {Set<string>} */
  locked: new Set(),
  /** @type {string[]} Roles that no part has yet. */
  newRoles: [],
  /** @type {{text: string, bad: boolean} | null} */
  message: null,
};

/** @type {(whole: boolean) => void} */
let painter = () => {};
/** @type {"canvas" | "page" | null} */
let due = null;

/** @param {typeof painter} paint */
export const onRefresh = (paint) => (painter = paint);

/** Draws the canvas again before the next screen frame, for a change that no panel shows. */
export function refreshCanvas() {
  if (due) return;
  due = "canvas";
  requestAnimationFrame(() => {
    const whole = due === "page";
    due = null;
    painter(whole);
  });
}

/** Draws the whole page again, before the next screen frame. */
export function refresh() {
  refreshCanvas();
  due = "page";
}

let messageTimer = 0;

/** @param {string} text */
export function say(text, bad = false) {
  ui.message = { text, bad };
  clearTimeout(messageTimer);
  messageTimer = setTimeout(() => ((ui.message = null), refresh()), bad ? 10000 : 4000);
  refresh();
}

export const isDirty = () => work.step !== work.saved.step;

/** The open kind. There is none only in a project with no kinds. */
export const kind = () => /** @type {Kind} */ (project.kinds.get(ui.kind));

/** The open kind's entry in the recipe. One that does not bake may hold anything, so it is not read. */
export const entry = () => resolve(work.recipe, kind().error ? null : kind().key);

const allFrames = perKind((of) => ({ name: "", frames: span(0, of.count - 1), loop: 0 }));

/** @returns {Clip} */
export const clip = () => kind().clips.find(({ name }) => name === ui.clip) ?? allFrames(kind());

export const frame = () => (ui.clip === null ? ui.step : clip().frames[ui.step]);

/** @param {number} number */
export const view = (number = frame(), name = ui.kind) => project.views.get(name)?.get(number);

/** The frames that are marked in the timeline, in playing order: at least the one that shows. */
export function markedFrames() {
  const ends = [ui.anchor ?? ui.step, ui.step];
  return clip().frames.slice(Math.min(...ends), Math.max(...ends) + 1);
}

/**
 * A function of a kind that is worked out once each time that the kind changes.
 * @template Value
 * @param {(of: Kind) => Value} compute
 * @returns {(of: Kind) => Value}
 */
export function perKind(compute) {
  /** @type {WeakMap<Kind, Value>} */
  const known = new WeakMap();
  return (of) => known.get(of) ?? /** @type {Value} */ (known.set(of, compute(of)).get(of));
}

/**
 * The roles that have shapes on a frame. One with no part at all still has a row, for its pixels.
 * @param {Frame} of
 */
export const rolesOn = (of) =>
  of.rows.filter(({ both, phantom }) => both + phantom > 0).map(({ role }) => role);

export const bakedRoles = perKind((of) => [...new Set(of.frames.flatMap(rolesOn))]);

/** For each frame, the first clip that plays it. */
export const clipNames = perKind(
  (of) =>
    new Map(
      [...of.clips].reverse().flatMap(({ name, frames }) => frames.map((number) => [number, name])),
    ),
);

/** The roles to offer for the open kind. */
export const roles = () => [
  ...new Set([
    "hurt",
    "hit",
    ...bakedRoles(kind()),
    ...(entry().parts ?? []).map(({ role }) => role),
    ...ui.newRoles,
    ui.role,
  ]),
];

/** @type {Set<string>} Never shrinks, so that a role keeps its colour. */
const seenRoles = new Set(["hurt", "hit"]);
let styled = { version: -1, count: 0, styles: styleRoles([]) };

/** The style of every role in the project. */
export function styles() {
  if (styled.version !== project.version)
    for (const each of project.kinds.values())
      bakedRoles(each).forEach((role) => seenRoles.add(role));
  if (kind()) roles().forEach((role) => seenRoles.add(role));
  const unchanged = styled.count === seenRoles.size;
  styled = {
    version: project.version,
    count: seenRoles.size,
    styles: unchanged ? styled.styles : styleRoles(seenRoles),
  };
  return styled.styles;
}

/**
 * Shows a kind, and optionally one of its frames and roles.
 * @param {string} name
 * @param {number} [number]
 * @param {string | null} [role]
 */
export function goTo(name, number, role) {
  const isOther = name !== ui.kind;
  Object.assign(ui, { kind: name, anchor: null, playing: false });
  if (isOther) {
    Object.assign(ui, {
      clip: kind().clips[0]?.name ?? null,
      step: 0,
      selected: null,
      shareEdits: false,
    });
    const present = bakedRoles(kind());
    if (!present.includes(ui.role))
      ui.role =
        present.find((each) => each === "hurt") ??
        present.find((each) => each !== "body") ??
        "hurt";
  }
  if (number !== undefined) {
    if (!clip().frames.includes(number))
      ui.clip = kind().clips.find(({ frames }) => frames.includes(number))?.name ?? null;
    ui.step = clip().frames.indexOf(number);
  }
  if (role) {
    Object.assign(ui, { role, selected: 0 });
    ui.hidden.delete(role);
  }
  refresh();
}

/** Keeps the view on things that exist, after the project has changed. */
export function keepInRange() {
  if (!kind() && project.kinds.size) goTo([...project.kinds.keys()][0]);
  if (!kind()) return;
  if (!kind().clips.some(({ name }) => name === ui.clip)) ui.clip = null;
  const last = clip().frames.length - 1;
  ui.step = Math.min(ui.step, last);
  if (ui.anchor !== null && ui.anchor > last) ui.anchor = null;
}
