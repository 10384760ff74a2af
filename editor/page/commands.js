// Everything that the editor can do, each with its keys. Buttons and the help come from this list.
import { byId, h, render } from "../../art/inspect/page/dom.js";
import { camera, pan, showAll, zoom } from "./camera.js";
import { prompt } from "./controls.js";
import { save } from "./files.js";
import { copyTo, fillBetween, makeClip, setByHand, typedFrames } from "./frames.js";
import { canRedo, canUndo, edit, editEntry, redo, undo } from "./history.js";
import { changePart, toggleRole } from "./inspector.js";
import {
  isFitted,
  itemsOf,
  movedRule,
  removed,
  selectedItem,
  unplaced,
  unshared,
  withShape,
} from "./parts.js";
import { changed, listFrames, withEntry } from "./recipe.js";
import { suggestGrid } from "./setup.js";
import { resized } from "./shapes.js";
import { acceptFlags, foundKinds, nextFlag, nextWorst } from "./sidebar.js";
import {
  bakedRoles,
  clip,
  frame,
  goTo,
  kind,
  markedFrames,
  project,
  roles,
  say,
  ui,
  work,
} from "./state.js";
import { act } from "./sync.js";
import { showClip, stepTo } from "./timeline.js";
import { addPart, finishPolygon, mayEdit, moveOrigin, sketch } from "./tools.js";
import { fire, trial, trialPlace } from "./trial.js";

/**
 * @import {Rule} from "./types.js"
 * @typedef {object} Command
 * @property {string} keys With a space between alternatives.
 * @property {string} label
 * @property {(event: KeyboardEvent) => unknown} run
 * @property {boolean} [looks] It changes only the view, so it works after the editor has stopped.
 * @property {boolean} [general] It works with no kind open.
 * @property {() => boolean} [on]
 * @property {() => boolean} [enabled]
 * @property {string} [shown] Its keys, for the help.
 */

const ARROWS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];

/** @type {(keys: string, label: string, run: Command["run"], more?: Partial<Command>) => Command} */
const does = (keys, label, run, more) => ({ keys, label, run, ...more });

/** @type {typeof does} */
const shows = (keys, label, run, more) => ({ keys, label, run, looks: true, ...more });

/** @type {(keys: string, name: string, label: string) => Command} */
const tool = (keys, name, label) =>
  shows(keys, label, () => ((ui.tool = name), (sketch.vertices = [])), {
    on: () => ui.tool === name,
  });

/** @type {(keys: string, name: "onion" | "grid" | "marks" | "faceLeft", label: string) => Command} */
const toggle = (keys, name, label) =>
  shows(keys, label, () => (ui[name] = !ui[name]), { on: () => ui[name] });

/** @param {string[]} prefixes */
const arrows = (...prefixes) =>
  prefixes.flatMap((prefix) => ARROWS.map((key) => prefix + key)).join(" ");

/** @param {KeyboardEvent} event */
const wayOf = ({ key, shiftKey }) =>
  [
    [-1, 0],
    [1, 0],
    [0, -1],
    [0, 1],
  ][ARROWS.indexOf(key)].map((value) => value * (shiftKey ? 8 : 1));

/** @type {unknown} A held key's repeats are undone together. */
let keyStroke;

/** @param {KeyboardEvent} event */
function nudge(event) {
  const way = wayOf(event);
  const by = [ui.faceLeft ? -way[0] || 0 : way[0], way[1]];
  if (!event.repeat) keyStroke = event;
  if (ui.tool === "origin") moveOrigin(by, keyStroke);
  else if (ui.tool === "try")
    Object.assign(trial, { at: trialPlace().map((value, i) => value + by[i]), to: null });
  else if (!selectedItem()) stepTo(ui.step + Math.sign(way[0]), event.shiftKey);
  else if (!event.altKey) changePart((rule) => movedRule(rule, by), keyStroke);
  else
    changePart(
      (rule) =>
        isFitted(rule)
          ? changed(rule, { grow: Math.max((rule.grow ?? 0) + way[0] + way[1], 0) || null })
          : withShape(rule, resized(rule, way)),
      keyStroke,
    );
}

/** Enter makes a shape without the pointer, or finishes what the tool has begun. */
function confirm() {
  const [x, y] = camera.at.map(Math.round);
  /** @type {Record<string, Omit<Rule, "role">>} */
  const starters = {
    box: { box: [x - 4, y - 4, x + 4, y + 4] },
    circle: { circle: [x, y, 4] },
    capsule: { capsule: [x - 4, y, x + 4, y, 2] },
    polygon: {
      polygon: [
        [x, y - 4],
        [x + 4, y + 4],
        [x - 4, y + 4],
      ],
    },
    point: { point: [x, y] },
    region: { shape: "bounds", region: [x - 4, y - 4, x + 4, y + 4] },
  };
  if (sketch.vertices.length) finishPolygon();
  else if (ui.tool === "try") fire(sketch.pointer);
  else if (starters[ui.tool]) addPart(starters[ui.tool]);
  else (byId("shape-0") ?? byId("fit-shape"))?.focus();
}

/** A role's first fit is for every frame, unless it is an attack. */
function addFit() {
  const isFirst = ui.role !== "hit" && !bakedRoles(kind()).includes(ui.role);
  addPart({ shape: "box" }, isFirst ? "kind" : ui.scope);
}

function cancel() {
  if (sketch.vertices.length) sketch.vertices = [];
  else if (ui.tool !== "select") ui.tool = "select";
  else Object.assign(ui, { selected: null, anchor: null });
}

/** @type {Rule | undefined} */
let clipboard;

function remove() {
  if (!selectedItem() || !mayEdit()) return;
  editEntry(removed(ui.selected ?? 0));
  ui.selected = null;
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {Item} current
 * @param {number} by
 */
const cycle = (items, current, by) =>
  items[(items.indexOf(current) + by + items.length) % items.length] ?? current;

/** @param {string} name */
function makeKind(name) {
  if (project.kinds.has(name)) return say(`There is a kind called “${name}” already.`, true);
  edit(withEntry(work.recipe, name, { blank: 1 }));
  act(() => project.kinds.has(name) && goTo(name));
}

/** @param {string} role */
function makeRole(role) {
  ui.newRoles.push(role);
  Object.assign(ui, { role, selected: null });
}

/** @param {string} id */
const focus = (id) => () => {
  byId(id)?.closest("details")?.setAttribute("open", "");
  byId(id)?.focus();
  byId(id)?.select?.();
};

/** @type {Record<string, Record<string, Command>>} */
const GROUPS = {
  Tools: {
    select: tool("V", "select", "Select and move"),
    box: tool("B", "box", "Box"),
    circle: tool("C", "circle", "Circle"),
    capsule: tool("S", "capsule", "Capsule"),
    polygon: tool("P", "polygon", "Polygon"),
    point: tool("T", "point", "Point"),
    paint: tool("M", "paint", "Paint a mask"),
    erase: tool("E", "erase", "Erase from a mask"),
    region: tool("R", "region", "Fit a region"),
    origin: tool("O", "origin", "Move the origin"),
    brush: shows("Shift+M", "Next brush size", () =>
      say(`The brush is ${(ui.brush = cycle([1, 2, 4, 8, 16], ui.brush, 1))} px.`),
    ),
    scope: shows(
      "Shift+S",
      "Draw on this frame, the clip or all",
      () => (ui.scope = cycle(["frame", "clip", "kind"], ui.scope, 1)),
    ),
    confirm: does("Enter", "Make the tool's shape, or type its numbers", confirm),
    cancel: shows("Escape", "Cancel, or select nothing", cancel),
  },
  Parts: {
    role: shows(
      "1 2 3 4 5 6 7 8 9",
      "Choose a role",
      ({ key }) => Object.assign(ui, { role: roles()[Number(key) - 1] ?? ui.role, selected: 0 }),
      { shown: "1…9" },
    ),
    "next-part": does(
      "Q",
      "Select the role's next part",
      () => (ui.selected = ((ui.selected ?? -1) + 1) % Math.max(itemsOf().length, 1)),
    ),
    nudge: does(arrows("", "Shift+"), "Nudge; by 8 with Shift", nudge, { shown: "Arrows" }),
    resize: does(arrows("Alt+", "Alt+Shift+"), "Resize", nudge, { shown: "Alt+Arrows" }),
    fit: does("F", "Fit a shape to the pixels", addFit),
    "set-by-hand": does("H", "Turn a fit into a hand-set shape", setByHand),
    unshare: does(
      "U",
      "Give this frame its own copy",
      () => mayEdit() && itemsOf().length && editEntry(unshared()),
    ),
    delete: does("Delete Backspace", "Delete", remove),
    copy: does("Ctrl+C", "Copy the part", () => (clipboard = selectedItem()?.rule ?? clipboard)),
    paste: does(
      "Ctrl+V",
      "Paste it here",
      () => clipboard && addPart(changed(unplaced(clipboard), { role: ui.role })),
    ),
    "name-part": does("F2", "Name the part", focus("part-name")),
    "part-data": does("Shift+D", "Give the part data", focus("part-key-0")),
    "new-role": does("Shift+R", "New role", () =>
      prompt("The new role's name, such as block or push", "", makeRole),
    ),
    hide: shows("Shift+H", "Hide the role", () => toggleRole(ui.hidden)),
    lock: shows("Shift+L", "Lock the role", () => toggleRole(ui.locked)),
  },
  Frames: {
    play: shows("Space", "Play or pause", () => (ui.playing = !ui.playing)),
    "previous-frame": shows(",", "Previous frame", () => stepTo(ui.step - 1)),
    "next-frame": shows(".", "Next frame", () => stepTo(ui.step + 1)),
    mark: shows("< >", "Mark a run of frames", ({ key }) =>
      stepTo(ui.step + (key === "<" ? -1 : 1), true),
    ),
    clip: shows("[ ]", "Previous or next clip", ({ key }) =>
      showClip(
        cycle([null, ...kind().clips.map(({ name }) => name)], ui.clip, key === "[" ? -1 : 1),
      ),
    ),
    "copy-next": does(
      "N",
      "Copy the role to the next frame",
      () => (
        copyTo(clip().frames.slice(ui.step + 1, ui.step + 2)),
        stepTo(Math.min(ui.step + 1, clip().frames.length - 1))
      ),
    ),
    "copy-clip": does("Shift+N", "Copy it to the whole clip", () => copyTo(clip().frames)),
    "copy-frames": does("Shift+C", "Copy it to chosen frames", () =>
      prompt(
        `Copy “${ui.role}” to which frames? For example: 2, 5-8`,
        listFrames(markedFrames()).join(", "),
        (typed) => copyTo(typedFrames(typed)),
      ),
    ),
    "fill-between": does("I", "Fill in the frames between two", fillBetween),
    time: does("Shift+T", "Time the marked frames", focus("frame-ticks")),
    "new-clip": does("Shift+K", "New clip of the marked frames", () =>
      prompt("The new clip's name", "", makeClip),
    ),
    "suggest-grid": does("Shift+G", "Cut the sheet by a suggested grid", suggestGrid),
  },
  View: {
    "zoom-in": shows("+ =", "Zoom in", () => zoom(1)),
    "zoom-out": shows("-", "Zoom out", () => zoom(-1)),
    "show-all": shows("0", "Show the whole clip", () => showAll()),
    pan: shows(arrows("Ctrl+"), "Pan", (event) => pan(wayOf(event).map((value) => -48 * value)), {
      shown: "Ctrl+Arrows",
    }),
    grid: toggle("G", "grid", "Pixel grid"),
    onion: toggle("K", "onion", "Onion skin"),
    "face-left": toggle("L", "faceLeft", "Face left"),
  },
  Judge: {
    marks: toggle("X", "marks", "Paint phantom and missed pixels"),
    try: tool("Y", "try", "Try another kind against this one"),
    fire: shows("Shift+Y", "Fire it level; Enter fires at the pointer", () => fire(null)),
    danger: shows("D", "Danger map", () => (trial.showsDanger = !trial.showsDanger), {
      on: () => trial.showsDanger,
    }),
    worst: shows("W", "Next least fair frame", nextWorst),
    flag: shows("J", "Next flag", nextFlag),
    accept: does("A", "Accept this frame's flags", () => acceptFlags(frame())),
    "accept-all": does("Shift+A", "Accept all of the kind's", () => acceptFlags()),
  },
  Project: {
    search: shows("/", "Find a kind", focus("search"), { general: true }),
    kind: shows("PageUp PageDown", "Previous or next kind", ({ key }) =>
      goTo(cycle(foundKinds(), kind(), key === "PageUp" ? -1 : 1).name),
    ),
    "new-kind": does(
      "Shift+B",
      "New kind with no art",
      () => prompt("The name of a kind with no art, such as a trigger", "", makeKind),
      { general: true },
    ),
    undo: does("Ctrl+Z", "Undo", undo, { general: true, enabled: canUndo }),
    redo: does("Ctrl+Shift+Z Ctrl+Y", "Redo", redo, { general: true, enabled: canRedo }),
    save: does("Ctrl+S", "Save", save, { general: true }),
    help: shows("?", "These keys", showHelp, { general: true }),
  },
};

const COMMANDS = new Map(Object.values(GROUPS).flatMap((group) => Object.entries(group)));
const BY_KEY = new Map(
  [...COMMANDS.values()].flatMap((command) => command.keys.split(" ").map((key) => [key, command])),
);

/** @type {(command: Command, event: any) => void} */
const run = (command, event) =>
  act(() => (kind() || command.general) && command.run(event), !command.looks || !project.stopped);

/**
 * @param {string} id
 * @param {string} text
 */
export function commandButton(id, text) {
  const command = /** @type {Command} */ (COMMANDS.get(id));
  return h(
    "button",
    {
      "data-command": id,
      title: `${command.label} (${command.keys.split(" ")[0]})`,
      "aria-label": /\w/.test(text) ? undefined : command.label,
      "aria-pressed": command.on?.(),
      disabled: command.enabled?.() === false,
      onclick: (/** @type {MouseEvent} */ event) => {
        // After a click, Space and Enter should reach the canvas and not press the button again.
        if (event.detail) byId("stage").focus();
        run(command, event);
      },
    },
    text,
  );
}

function showHelp() {
  const dialog = /** @type {HTMLDialogElement} */ (/** @type {unknown} */ (byId("help")));
  /** @param {Command} command */
  const line = ({ keys, shown, label }) => [
    h(
      "dt",
      {},
      (shown ?? keys).split(" ").map((key) => h("kbd", {}, key)),
    ),
    h("dd", {}, label),
  ];
  render(
    dialog,
    h(
      "div",
      { class: "row" },
      h("h2", { class: "grow" }, "Keys"),
      h("button", { onclick: () => dialog.close() }, "Close"),
    ),
    h(
      "p",
      { class: "faint" },
      "The wheel zooms, and dragging the background pans. Shift-drag moves straight, and Alt-drag changes only this frame. Click again to select what is underneath. Double-click a polygon's corner to remove it.",
    ),
    h(
      "div",
      { class: "columns", tabindex: 0, role: "group", "aria-label": "Keys" },
      Object.entries(GROUPS).map(([title, group]) =>
        h("div", {}, h("h3", {}, title), h("dl", {}, Object.values(group).flatMap(line))),
      ),
    ),
  );
  dialog.showModal();
}

/** @param {KeyboardEvent} event */
function keyName({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const isSymbol = key.length === 1 && !/[a-z ]/i.test(key);
  const name = key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key;
  // Some layouts need Shift or AltGr for a symbol.
  if (isSymbol) return (ctrlKey || metaKey) && !altKey ? `Ctrl+${name}` : name;
  return `${ctrlKey || metaKey ? "Ctrl+" : ""}${altKey ? "Alt+" : ""}${shiftKey ? "Shift+" : ""}${name}`;
}

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const name = keyName(event);
  const command = BY_KEY.get(name);
  if (!command || document.querySelector("dialog[open]") || ui.dragging) return;
  if (name === "Ctrl+C" && getSelection()?.toString()) return;
  const isTyping = target.matches("textarea, input:not([type=checkbox])");
  const isChoosing = target.matches("select") && /^(Arrow|Page|Enter|Space)/.test(name);
  if (
    isTyping &&
    (name === "Escape" ||
      name === "Ctrl+S" ||
      (name === "Enter" && target.matches("input:not(#search)")))
  ) {
    byId("stage").focus(); // Leaving the field commits it.
    if (name !== "Ctrl+S") return;
  } else if (
    isTyping ||
    isChoosing ||
    (target.matches("button, summary, input") && /^(Enter|Space)$/.test(name))
  )
    return;
  event.preventDefault();
  run(command, event);
}
