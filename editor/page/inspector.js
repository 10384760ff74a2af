// The panels for the open frame's roles and for the selected part.
import { counted, h } from "../../art/inspect/page/dom.js";
import { errorSwatch, swatch } from "../../art/inspect/page/palette.js";
import { commandButton } from "./commands.js";
import {
  button,
  check,
  dataFields,
  field,
  number,
  numbers,
  section,
  select,
  text,
} from "./controls.js";
import { editEntry } from "./history.js";
import {
  framesOf,
  isFitted,
  itemsOf,
  placeFor,
  replacer,
  selectedItem,
  unplaced,
  withFit,
  withShape,
} from "./parts.js";
import { changed, listFrames, parseList } from "./recipe.js";
import { boundsOf, moved, typeOf } from "./shapes.js";
import { frame, kind, roles, styles, ui, view } from "./state.js";
import { act } from "./sync.js";
import { mayEdit } from "./tools.js";

/**
 * @import {Item} from "./parts.js"
 * @import {Rule} from "./types.js"
 */

const FITS = [
  ["box", "best box"],
  ["bounds", "bounds"],
  ["boxes:2", "boxes"],
  ["circle", "circle"],
  ["capsule", "capsule"],
  ["polygon:8", "polygon"],
  ["mask", "the pixels"],
  ["core:4x4", "core"],
  ["disc:8", "disc"],
  ["tip:right:4", "tip"],
  ["none", "nothing"],
];
const BIASED = ["box", "boxes", "circle", "capsule", "polygon"];
/** @type {Record<string, string>} */
const FIT_DETAILS = {
  boxes: "How many",
  polygon: "Corners",
  core: "Size",
  disc: "Across",
  tip: "Way:length",
};

/** @param {Set<string>} set */
export const toggleRole = (set, role = ui.role) => set.delete(role) || set.add(role);

/**
 * Changes the selected part, as it is when the change's turn comes.
 * @param {(rule: Rule) => Rule} change
 * @param {unknown} [gesture]
 */
export function changePart(change, gesture) {
  const item = selectedItem();
  if (item && mayEdit()) editEntry(replacer(ui.selected ?? 0)(change(item.rule)), gesture);
}

/** @param {object} changes */
const setKeys = (changes) => changePart((rule) => changed(rule, changes));

/** @param {Item} item */
function describe({ rule, index, shapes }) {
  const [x0, y0, x1, y1] = typeOf(rule) ? boundsOf(rule) : [0, 0, 0, 0];
  const size = x1 > x0 ? ` ${Math.round(x1 - x0)}×${Math.round(y1 - y0)}` : "";
  const fit =
    rule.shape === "none"
      ? "nothing here"
      : index < 0
        ? "pixels"
        : `fitted ${rule.shape ?? "mask"}`;
  const what = `${typeOf(rule) ?? fit}${size}`;
  const count = framesOf(index).length;
  const where = index < 0 ? "from the art" : count > 1 ? `on ${count} frames` : "";
  const isEmpty = !shapes.length && rule.shape !== "none";
  return [
    rule.name ? `${rule.name}, ${what}` : what,
    h("span", { class: "faint" }, ` ${isEmpty ? "finds no pixels here" : where}`),
  ];
}

/**
 * @param {string} role
 * @param {number} index
 */
function roleEntry(role, index) {
  const row = kind().frames[frame()].rows.find((each) => each.role === role);
  /** @type {(label: string, set: Set<string>) => import("../../art/inspect/page/dom.js").Described} */
  const toggle = (label, set) =>
    h(
      "button",
      {
        class: "small",
        "aria-pressed": set.has(role),
        "aria-label": `${label} ${role}`,
        onclick: () => act(() => toggleRole(set, role), false),
      },
      label,
    );
  const choose = (/** @type {number | null} */ selected) => () =>
    act(() => Object.assign(ui, { role, selected }), false);
  return [
    h(
      "li",
      {},
      h(
        "button",
        {
          "aria-current": role === ui.role,
          title: index < 9 && `Key ${index + 1}`,
          onclick: choose(0),
        },
        swatch(styles().get(role)),
        h("span", { class: "grow" }, role),
        row &&
          h(
            "span",
            { class: "faint", title: "Phantom and missed pixels" },
            `${row.phantom} / ${row.missed}`,
          ),
      ),
      toggle("Hide", ui.hidden),
      toggle("Lock", ui.locked),
    ),
    ...(role === ui.role ? itemsOf() : []).map((item, nth) =>
      h(
        "li",
        { class: "item" },
        h(
          "button",
          { "aria-current": nth === ui.selected, onclick: choose(nth) },
          h("span", { class: "grow" }, ...describe(item)),
        ),
      ),
    ),
  ];
}

export function rolesPanel() {
  const scopes = [
    ["frame", "this frame"],
    ["clip", "this clip"],
    ["kind", "all frames"],
  ];
  return section(
    "Roles",
    h("ul", { class: "list", id: "roles" }, roles().flatMap(roleEntry)),
    h(
      "div",
      { class: "row" },
      commandButton("fit", "Add a fit"),
      commandButton("new-role", "New role"),
      h(
        "label",
        { class: "check" },
        h("span", { class: "faint" }, "Draw new shapes on"),
        select("scope", ui.scope, scopes, (scope) => (ui.scope = scope)),
      ),
    ),
  );
}

/** The active role's errors on this frame. */
export function errorCounts() {
  const row = kind().frames[frame()].rows.find(({ role }) => role === ui.role);
  if (!row) return [`No “${ui.role}” on this frame`];
  if (row.reach === null) return ["No picture to compare with"];
  return [
    h("span", {}, swatch(styles().get(ui.role)), ` ${ui.role}`),
    h(
      "span",
      { title: "Pixels in the hitbox but not the art" },
      errorSwatch("phantom"),
      " phantom ",
      h("b", { id: "phantom" }, row.phantom),
    ),
    h(
      "span",
      { title: "Pixels in the art but not the hitbox" },
      errorSwatch("missed"),
      " missed ",
      h("b", { id: "missed" }, row.missed),
    ),
    h(
      "span",
      { title: "How far a shot can visibly miss and still hit" },
      "reach ",
      h("b", {}, row.reach.toFixed(1)),
    ),
  ];
}

/**
 * @param {string} id
 * @param {number[]} box
 * @param {(box: number[]) => unknown} set
 */
function boxFields(id, box, set, labels = ["x", "y", "width", "height"]) {
  const [x0, y0, x1, y1] = boundsOf({ box });
  return numbers(id, labels, [x0, y0, x1 - x0, y1 - y0], ([x, y, width, height]) =>
    set([x, y, x + width, y + height]),
  );
}

/** @param {Rule} rule */
function shapeFields(rule) {
  const { box, circle, capsule, point, polygon } = rule;
  if (box) return [boxFields("shape", box, (value) => setKeys({ box: value }))];
  if (circle)
    return [numbers("shape", ["x", "y", "radius"], circle, (value) => setKeys({ circle: value }))];
  if (capsule)
    return [
      numbers("shape", ["x0", "y0", "x1", "y1", "radius"], capsule, (value) =>
        setKeys({ capsule: value }),
      ),
    ];
  if (point) return [numbers("shape", ["x", "y"], point, (value) => setKeys({ point: value }))];
  const [left, top] = boundsOf(rule);
  /** @param {string | undefined} typed */
  const setCorners = (typed = "") =>
    setKeys({ polygon: typed.split(/\s+/).map((pair) => pair.split(",").map(Number)) });
  return [
    numbers("shape", ["x", "y"], [left, top], ([x, y]) =>
      changePart((old) => withShape(old, moved(old, [x - left, y - top]))),
    ),
    polygon && field("Corners", text("corners", polygon.join(" "), setCorners)),
  ];
}

/** @param {Rule} rule */
function adjustmentFields(rule) {
  return [
    numbers(
      "fit",
      ["shrink", "grow", "offset x", "offset y"],
      [rule.shrink ?? 0, rule.grow ?? 0, ...(rule.offset ?? [0, 0])],
      ([shrink, grow, x, y]) =>
        setKeys({ shrink: shrink || null, grow: grow || null, offset: x || y ? [x, y] : null }),
    ),
    rule.region &&
      boxFields("region", rule.region, (region) => setKeys({ region }), [
        "region x",
        "y",
        "width",
        "height",
      ]),
    h(
      "div",
      { class: "row" },
      rule.region
        ? button("Fit all the pixels", () => setKeys({ region: null }))
        : commandButton("region", "Fit a region"),
      commandButton("set-by-hand", "Set by hand"),
    ),
  ];
}

/** @param {Rule} rule */
function fitFields(rule) {
  const [type, ...details] = (rule.shape ?? "mask").split(":");
  /** @param {string} shape */
  const setShape = (shape) =>
    changePart((old) =>
      shape === "none"
        ? changed({ role: old.role }, { shape, clip: old.clip, frames: old.frames })
        : withFit(old, {
            shape,
            bias: BIASED.includes(shape.split(":")[0]) ? old.bias : null,
            steady: shape.startsWith("boxes") ? old.steady : null,
          }),
    );
  const shape = field(
    "Fit",
    select(
      "fit-shape",
      FITS.find(([key]) => key.split(":")[0] === type)?.[0] ?? "",
      FITS,
      setShape,
    ),
  );
  if (type === "none") return [h("div", { class: "fields" }, shape)];
  const biases = [...new Set(["even", "forgiving", "generous", "inside", rule.bias ?? "even"])];
  const sources = [
    ["", "usual"],
    ...new Set([...(view()?.pixelRoles ?? []), rule.pixels ?? "body"]),
  ];
  return [
    h(
      "div",
      { class: "fields" },
      shape,
      FIT_DETAILS[type] &&
        field(
          FIT_DETAILS[type],
          text("fit-detail", details.join(":"), (typed) =>
            setShape(typed ? `${type}:${typed}` : type),
          ),
        ),
    ),
    h(
      "div",
      { class: "fields" },
      BIASED.includes(type) &&
        field(
          "Bias",
          select("fit-bias", rule.bias ?? "even", biases, (bias) =>
            setKeys({ bias: bias === "even" ? null : bias }),
          ),
        ),
      field(
        "One shape per",
        select("fit-per", rule.per ?? "frame", ["frame", "clip", "kind"], (per) =>
          setKeys({ per: per === "frame" ? null : per }),
        ),
      ),
      sources.length > 2 &&
        field(
          "Pixels",
          select("fit-pixels", rule.pixels ?? "", sources, (pixels) =>
            setKeys({ pixels: pixels || null }),
          ),
        ),
    ),
    type === "boxes" &&
      check("Steady from frame to frame", rule.steady ?? false, (on) =>
        setKeys({ steady: on || null }),
      ),
    ...adjustmentFields(rule),
  ];
}

/** @param {Item} item */
function placeFields({ rule, index }) {
  if (index < 0)
    return [
      h(
        "p",
        { class: "faint" },
        "From the art. Changing it gives this frame a copy in the recipe.",
      ),
    ];
  const frames = framesOf(index);
  const now = rule.frames
    ? frames.length === 1
      ? "frame"
      : "some"
    : rule.clip === undefined
      ? "kind"
      : rule.clip === ui.clip
        ? "clip"
        : "some";
  const places = [
    ["frame", "this frame"],
    ["clip", "this clip"],
    ["kind", "all frames"],
    ["some", rule.frames ? "these frames" : `clip ${rule.clip}`],
  ].filter(([key]) => (key !== "some" || now === key) && (key !== "clip" || ui.clip !== null));
  /** @param {string | undefined} typed */
  const setFrames = (typed) =>
    changePart((old) => changed(unplaced(old), { frames: typed && parseList(typed) }));
  return [
    h(
      "div",
      { class: "fields" },
      field(
        "On",
        select("place", now, places, (scope) =>
          changePart((old) => ({ ...unplaced(old), ...placeFor(scope) })),
        ),
      ),
      field("Frames", text("part-frames", listFrames(frames).join(", "), setFrames)),
    ),
    frames.length > 1 &&
      h(
        "div",
        { class: "row" },
        h("span", { class: "grow warn" }, `Changes reach ${counted(frames.length, "frame")}.`),
        commandButton("unshare", "Only this one"),
      ),
  ];
}

export function partPanel() {
  const item = selectedItem();
  if (!item) return null;
  const { rule } = item;
  const isNothing = rule.shape === "none";
  return section(
    "Part",
    isFitted(rule) ? fitFields(rule) : shapeFields(rule),
    placeFields(item),
    !isNothing &&
      h(
        "div",
        { class: "fields" },
        field(
          "Name",
          text("part-name", rule.name, (name) => setKeys({ name })),
        ),
        field(
          "Role",
          select("part-role", rule.role, roles(), (role) => {
            setKeys({ role });
            Object.assign(ui, {
              role,
              selected: itemsOf(role).filter(({ index }) => index >= 0 && index < item.index)
                .length,
            });
          }),
        ),
      ),
    !isNothing && dataFields("part", rule.data, (data) => setKeys({ data })),
    h(
      "div",
      { class: "row" },
      commandButton("delete", isNothing ? "Bring back what it hides" : "Delete"),
      ui.tool === "paint" || ui.tool === "erase"
        ? field(
            "Brush",
            number(
              "brush",
              ui.brush,
              (size) => (ui.brush = Math.min(Math.max(Math.round(size ?? 1), 1), 64)),
            ),
          )
        : null,
    ),
  );
}
