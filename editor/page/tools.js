// What the pointer does on the canvas. Pressing starts a gesture, which then follows the pointer.
import { outline } from "../../art/inspect/page/draw.js";
import { camera, canvas, pan, pointOf, zoom } from "./camera.js";
import { editEntry } from "./history.js";
import {
  adder,
  isFitted,
  itemsOf,
  movedRule,
  removed,
  replacer,
  selectedItem,
  withOriginMoved,
  withShape,
} from "./parts.js";
import { changed } from "./recipe.js";
import {
  boundsOf,
  boxBetween,
  distance,
  handlesOf,
  moved,
  painted,
  radiusBetween,
} from "./shapes.js";
import { entry, kind, refreshCanvas, roles, say, ui } from "./state.js";
import { act, isIdle } from "./sync.js";
import { dragTrial } from "./trial.js";

/**
 * @import {Shape} from "../../art/inspect/page/draw.js"
 * @import {Handle} from "./shapes.js"
 * @import {Rule} from "./types.js"
 * @typedef {{move: (to: number[], event: PointerEvent) => void, end?: () => void}} Gesture
 * @typedef {(from: number[], event: PointerEvent) => Gesture | void} Tool
 */

const REACH = 7; // How near to a handle or a line counts as on it, in screen pixels.
const SLACK = 3; // How far the pointer may slip in a click.

/** What is drawn at once, ahead of what it bakes to. */
export const sketch = {
  /** @type {Shape[] | null} In place of the selected item's. */
  shapes: null,
  /** @type {number[] | null} */
  region: null,
  /** @type {number[] | null} */
  origin: null,
  /** @type {number[][]} Of a polygon that is being made. */
  vertices: [],
  /** @type {number[] | null} */
  pointer: null,
};

/** @param {number[]} point */
const snap = (point) => point.map((value) => Math.round(value) || 0);

/** The pixel that a brush would paint, or else the corner that a shape would snap to. */
export const pointerPlace = () =>
  sketch.pointer &&
  (["paint", "erase"].includes(ui.tool) ? sketch.pointer.map(Math.floor) : snap(sketch.pointer));

/** @param {string} role */
const isEditable = (role) => !ui.hidden.has(role) && !ui.locked.has(role);

/** Says why not, if the active role cannot be edited. */
export function mayEdit() {
  if (!isEditable(ui.role))
    say(`“${ui.role}” is ${ui.locked.has(ui.role) ? "locked" : "hidden"}.`, true);
  return isEditable(ui.role);
}

/** @returns {Handle[]} Those of the selected shape, or of its fit's region. */
export function handles() {
  const rule = ui.tool === "select" && isEditable(ui.role) ? selectedItem()?.rule : undefined;
  return rule ? handlesOf(isFitted(rule) ? { box: rule.region } : rule) : [];
}

/** @param {number[]} point */
function handleAt(point) {
  const nearest = handles().sort((a, b) => distance(a.at, point) - distance(b.at, point))[0];
  return nearest && distance(nearest.at, point) * camera.scale <= REACH ? nearest : undefined;
}

/**
 * The items under a point: the smallest first, and then the active role's.
 * @param {number[]} point
 */
function itemsAt([x, y]) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.save();
  pen.resetTransform();
  pen.lineWidth = REACH / camera.scale;
  /** @param {Shape} shape */
  const isUnder = (shape) => {
    const [left, top] = boundsOf(shape);
    if (shape.mask) return shape.mask.rows[Math.floor(y - top)]?.[Math.floor(x - left)] === "#";
    return (
      pen.isPointInPath(outline(shape, camera.scale), x, y) ||
      pen.isPointInStroke(outline(shape, camera.scale), x, y)
    );
  };
  const found = roles()
    .filter(isEditable)
    .flatMap((role) =>
      itemsOf(role).flatMap(({ shapes, index }, nth) => {
        const shape = shapes.find(isUnder);
        // The picture's own mask lies under everything, and would take every stray click.
        if (!shape || (shape.mask && index < 0 && role !== ui.role)) return [];
        const [x0, y0, x1, y1] = boundsOf(shape);
        return [{ role, nth, area: (x1 - x0) * (y1 - y0) }];
      }),
    );
  pen.restore();
  return found.sort(
    (a, b) => a.area - b.area || Number(b.role === ui.role) - Number(a.role === ui.role),
  );
}

/**
 * @param {Handle} handle
 * @param {PointerEvent} event
 * @returns {Gesture}
 */
function dragHandle(handle, event) {
  const rule = /** @type {Rule} */ (selectedItem()?.rule);
  const replace = replacer(ui.selected ?? 0, event.altKey);
  return {
    move(to) {
      const shape = handle.drag(snap(to));
      if (isFitted(rule)) sketch.region = shape.box ?? null;
      else sketch.shapes = [shape];
      editEntry(
        replace(isFitted(rule) ? { ...rule, region: shape.box } : withShape(rule, shape)),
        event,
      );
    },
  };
}

/** @returns {Gesture} */
function dragView(/** @type {PointerEvent} */ last) {
  return {
    move(_, event) {
      pan([event.clientX - last.clientX, event.clientY - last.clientY]);
      last = event;
    },
  };
}

/** @type {Tool} */
function select(from, event) {
  const handle = handleAt(from);
  if (handle) return mayEdit() ? dragHandle(handle, event) : undefined;
  const under = itemsAt(from);
  const current = under.findIndex(({ role, nth }) => role === ui.role && nth === ui.selected);
  // Boxes of like size lie on each other, as a fist's hit and hurt do, and the selected one stays so.
  const picked = under[current >= 0 && under[current].area < 3 * under[0].area ? current : 0];
  Object.assign(ui, { role: picked?.role ?? ui.role, selected: picked?.nth ?? null });
  const item = selectedItem();
  if (!item) return dragView(event);
  if (!mayEdit()) return undefined;
  const replace = replacer(picked.nth, event.altKey);
  return {
    move(to, { shiftKey }) {
      const by = snap([to[0] - from[0], to[1] - from[1]]);
      if (shiftKey) by[Math.abs(by[0]) > Math.abs(by[1]) ? 1 : 0] = 0;
      if (!sketch.shapes && !by.some(Boolean)) return;
      sketch.shapes = item.shapes.map((shape) => moved(shape, by));
      editEntry(replace(movedRule(item.rule, by)), event);
    },
    // Clicking what is selected selects the next thing under it.
    end() {
      const { role, nth } = under[(current + 1) % under.length];
      if (!sketch.shapes && picked === under[current]) Object.assign(ui, { role, selected: nth });
    },
  };
}

/**
 * Adds a part to the active role, and selects it.
 * @param {Omit<Rule, "role">} rule
 * @param {string} [scope]
 */
export function addPart(rule, scope) {
  if (!mayEdit()) return;
  const { nth, add } = adder(scope);
  editEntry(add({ role: ui.role, ...rule }));
  Object.assign(ui, { selected: nth, tool: "select" });
}

/**
 * A tool that draws one shape from where the pointer goes down to where it is.
 * @param {(from: number[], to: number[]) => Shape | null} shapeBetween
 * @returns {Tool}
 */
const drawing = (shapeBetween) => (from, event) => {
  if (!mayEdit()) return undefined;
  const { nth, add } = adder();
  return {
    move(to) {
      const shape = shapeBetween(snap(from), snap(to));
      if (!shape) return;
      [sketch.shapes, ui.selected] = [[shape], nth];
      editEntry(add({ role: ui.role, ...shape }), event);
    },
    end: () => (sketch.shapes ? (ui.tool = "select") : say("Drag to draw it.")),
  };
};

/** @type {(from: number[], to: number[]) => Shape | null} */
const boxOf = (from, to) =>
  from[0] === to[0] || from[1] === to[1] ? null : { box: boxBetween(from, to) };

export function finishPolygon() {
  const polygon = sketch.vertices.splice(0);
  if (polygon.length >= 3) addPart({ polygon });
  else say("A polygon needs three corners.", true);
}

/** @type {Tool} */
function addVertex(from) {
  const { vertices } = sketch;
  const closes = [vertices[0], vertices.at(-1)].some(
    (vertex) => vertex && distance(vertex, snap(from)) * camera.scale < REACH,
  );
  if (closes && vertices.length >= 3) finishPolygon();
  else if (!closes && mayEdit()) vertices.push(snap(from));
}

/** @type {(set: boolean) => Tool} */
const painting = (set) => (from, event) => {
  const items = itemsOf();
  const found = selectedItem()?.shapes[0]?.mask
    ? (ui.selected ?? 0)
    : items.findIndex(({ shapes }) => shapes[0]?.mask);
  if (!mayEdit() || (found < 0 && !set)) return undefined;
  const rule = items[found]?.rule ?? { role: ui.role };
  // A mask that follows the art is set by hand on this frame alone.
  const { nth, add } = found < 0 ? adder() : { nth: found, add: replacer(found, isFitted(rule)) };
  const erased = found < 0 ? entry() : removed(found);
  let mask = items[found]?.shapes[0].mask ?? null;
  let last = from.map(Math.floor);
  /** @param {number[]} to */
  const move = (to) => {
    mask = painted(mask, [last, to.map(Math.floor)], ui.brush, set);
    last = to.map(Math.floor);
    [sketch.shapes, ui.selected] = [mask ? [{ mask }] : [], nth];
    editEntry(
      mask
        ? add(withShape(rule, { mask }))
        : isFitted(rule)
          ? add({ role: ui.role, shape: "none" })
          : erased,
      event,
    );
  };
  move(from);
  return { move };
};

/** @type {Tool} */
function fitRegion(from, event) {
  if (!mayEdit()) return undefined;
  const held = selectedItem()?.rule;
  const refits = held && isFitted(held) && held.shape !== "none";
  const { nth, add } = refits
    ? { nth: ui.selected ?? 0, add: replacer(ui.selected ?? 0) }
    : adder();
  return {
    move(to) {
      const region = boxOf(snap(from), snap(to))?.box;
      if (!region) return;
      [sketch.region, ui.selected] = [region, nth];
      editEntry(
        add(changed(refits ? held : { role: ui.role, shape: "bounds" }, { region })),
        event,
      );
    },
    end: () => (sketch.region ? (ui.tool = "select") : say("Drag around the pixels to fit.")),
  };
}

/**
 * Moves the origin, and leaves the picture and its shapes where they are on the screen.
 * @param {number[]} by
 * @param {unknown} [gesture]
 */
export function moveOrigin(by, gesture) {
  if (!by.some(Boolean)) return;
  editEntry(withOriginMoved(entry(), by), gesture);
  camera.at = camera.at.map((value, i) => value - by[i]);
}

/** @type {Tool} */
function dragOrigin(from) {
  sketch.origin = snap(from);
  return {
    move: (to) => (sketch.origin = snap(to)),
    end: () => moveOrigin(sketch.origin?.splice(0) ?? []),
  };
}

/** @type {Record<string, Tool>} */
const TOOLS = {
  select,
  box: drawing(boxOf),
  circle: drawing((from, to) => ({ circle: [...from, radiusBetween(from, to)] })),
  capsule: drawing((from, to) => ({
    capsule: [...from, ...to, Math.max(Math.round(distance(from, to) / 5), 1)],
  })),
  polygon: addVertex,
  point: (from) => addPart({ point: snap(from) }),
  paint: painting(true),
  erase: painting(false),
  region: fitRegion,
  origin: dragOrigin,
  try: dragTrial,
};

/** @type {{gesture: Gesture | void, start: PointerEvent, moved: boolean} | null} */
let held = null;

/** @param {PointerEvent} event */
function press(event) {
  if (!kind() || !event.isPrimary) return;
  canvas.setPointerCapture(event.pointerId);
  const pans = event.button !== 0;
  if (!pans) ui.playing = false;
  const point = pointOf(event);
  act(() => {
    Object.assign(sketch, { shapes: null, region: null });
    held = {
      gesture: pans ? dragView(event) : TOOLS[ui.tool](point, event),
      start: event,
      moved: false,
    };
    ui.dragging = true;
  }, !pans);
}

/** @param {PointerEvent} event */
function follow(event) {
  if (!kind()) return;
  const point = pointOf(event);
  sketch.pointer = point;
  if (!event.buttons) {
    canvas.style.cursor = cursorAt(point);
    return refreshCanvas();
  }
  act(() => {
    if (!held) return;
    held.moved ||=
      Math.hypot(event.clientX - held.start.clientX, event.clientY - held.start.clientY) > SLACK;
    if (held.moved) held.gesture?.move(point, event);
  }, false);
}

/** @param {number[]} point */
function cursorAt(point) {
  if (ui.tool !== "select") return "crosshair";
  const handle = handleAt(point);
  if (handle) return handle.cursor ?? "pointer";
  return itemsAt(point).length ? "move" : "grab";
}

function release() {
  act(() => {
    held?.gesture?.end?.();
    held = null;
    ui.dragging = false;
  }, false);
}

/** The sketch lasts until what it stood for has been baked. */
export function clearSketch() {
  if (!held && isIdle()) Object.assign(sketch, { shapes: null, region: null, origin: null });
}

/** @param {MouseEvent} event */
function removeVertex(event) {
  const shape = handleAt(pointOf(event))?.remove?.();
  const rule = selectedItem()?.rule;
  if (shape && rule) editEntry(replacer(ui.selected ?? 0)(withShape(rule, shape)));
}

let wheelTravel = 0;

/** @param {WheelEvent} event */
function wheel(event) {
  event.preventDefault();
  // A trackpad sends many small steps where a wheel sends one large one.
  wheelTravel += event.deltaY * (event.deltaMode ? 40 : event.ctrlKey ? 4 : 1);
  if (Math.abs(wheelTravel) < 40) return;
  zoom(-Math.sign(wheelTravel), pointOf(event));
  wheelTravel = 0;
}

export function listenToPointer() {
  canvas.addEventListener("pointerdown", press);
  canvas.addEventListener("pointermove", follow);
  canvas.addEventListener("lostpointercapture", release);
  canvas.addEventListener("pointerleave", () => ((sketch.pointer = null), refreshCanvas()));
  canvas.addEventListener("dblclick", (event) => kind() && act(() => removeVertex(event)));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", wheel, { passive: false });
}
