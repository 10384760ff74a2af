// Trying another kind against the open one, and the map of where it would hit. The library gives
// every verdict.
import { h } from "../../art/inspect/page/dom.js";
import { drawArt, drawShape, pathOfRuns } from "../../art/inspect/page/draw.js";
import { imageOf } from "./api.js";
import { camera, showAll } from "./camera.js";
import { button, check, field, number, section, select } from "./controls.js";
import { mainOf } from "../../art/inspect/page/ranking.js";
import { frame, kind, project, refresh, refreshCanvas, styles, ui, view } from "./state.js";
import { keepViews, request } from "./sync.js";

/**
 * @import {Pen, Runs} from "../../art/inspect/page/draw.js"
 * @import {Gesture} from "./tools.js"
 * @import {Kind} from "./types.js"
 * @typedef {{hit: boolean, touches?: boolean, at: number[], point?: number[], part?: string, error?: string}} Verdict
 * @typedef {{hits: Runs, gap: number[], pixelGap?: number[], error?: string}} Danger
 */

const FLIGHT_MS = 350;

export const trial = {
  kind: "",
  frame: 0,
  role: "",
  flipped: false,
  showsDanger: false,
  /** @type {number[] | null} Where the other kind is, or where it was fired from. */
  at: null,
  /** @type {number[] | null} What it was fired at. */
  to: null,
  firedAt: 0,
};

/** @type {{try: {asked: string, answer?: Verdict}, danger: {asked: string, answer?: Danger}}} */
const known = { try: { asked: "" }, danger: { asked: "" } };
let asking = false;

/** Unless one was chosen, the other kind is the smallest that has a hit part, as a bullet would be. */
function other() {
  /** @param {Kind} each */
  const size = ({ frames: [{ extent, rows }] }) =>
    (extent[2] - extent[0]) *
    (extent[3] - extent[1]) *
    (rows.some(({ role }) => role === "hit") ? 1 : 1e6);
  if (!project.kinds.has(trial.kind)) {
    const others = [...project.kinds.values()].filter(({ name }) => name !== ui.kind);
    chooseOther((others.sort((a, b) => size(a) - size(b))[0] ?? kind()).name);
  }
  const found = /** @type {Kind} */ (project.kinds.get(trial.kind));
  trial.frame = Math.min(trial.frame, found.count - 1);
  const { rows } = found.frames[trial.frame];
  if (!rows.some(({ role }) => role === trial.role))
    trial.role = (rows.find(({ role }) => role === "hit") ?? mainOf(rows))?.role ?? "";
  return found;
}

/** @param {string} name */
function chooseOther(name) {
  const first =
    project.kinds
      .get(name)
      ?.frames.findIndex(({ rows }) => rows.some(({ role }) => role === "hit")) ?? 0;
  Object.assign(trial, {
    kind: name,
    frame: Math.max(first, 0),
    role: "",
    flipped: name === ui.kind,
  });
}

/** @returns {Gesture} */
export function dragTrial(/** @type {number[]} */ from) {
  /** @param {number[]} to */
  const move = (to) => Object.assign(trial, { at: to.map(Math.round), to: null });
  const [x0, y0, x1, y1] = placedExtent();
  const isGrabbed = !trial.to && x0 <= from[0] && from[0] <= x1 && y0 <= from[1] && from[1] <= y1;
  const start = isGrabbed ? trialPlace() : from;
  move(start);
  return { move: (to) => move(to.map((value, i) => value + start[i] - from[i])) };
}

/** The box around the other kind, where it is. */
function placedExtent() {
  const at = trialPlace();
  const [x0, y0, x1, y1] = other().frames[trial.frame].extent;
  return (trial.flipped ? [-x1, y0, -x0, y1] : [x0, y0, x1, y1]).map((edge, i) => edge + at[i % 2]);
}

let placedFor = "";

/** Where the other kind is. At first that is to the right of this one, with both in view. */
export function trialPlace() {
  const { name, frames } = other();
  const pair = JSON.stringify([ui.kind, name]);
  if (trial.at && pair === placedFor) return trial.at;
  const [, top, right, bottom] = kind().frames[frame()].extent;
  const { extent } = frames[trial.frame];
  // Two that stand on their origins share the ground. Anything else comes in level with the middle.
  const stands = [
    [top, bottom],
    [extent[1], extent[3]],
  ].every(([high, low]) => Math.abs(low) * 8 < -high);
  const y = stands ? 0 : Math.round((top + bottom - extent[1] - extent[3]) / 2);
  const at = [right + (trial.flipped ? extent[2] : -extent[0]), y];
  Object.assign(trial, { at, to: null });
  placedFor = pair;
  showAll([placedExtent()]);
  return at;
}

/** @param {number[] | null} aim With none, it flies level, across the open kind. */
export function fire(aim) {
  const [left, , right] = kind().frames[frame()].extent;
  const at = trialPlace();
  const length = right - left + Math.abs(at[0]) + placedExtent()[2] - placedExtent()[0];
  const way = aim ? [aim[0] - at[0], aim[1] - at[1]] : [(left + right) / 2 < at[0] ? -1 : 1, 0];
  const stretch = Math.max(length / (Math.hypot(way[0], way[1]) || 1), 1);
  Object.assign(trial, {
    to: at.map((value, i) => Math.round(value + way[i] * stretch)),
    firedAt: 0,
  });
  ui.tool = "try";
}

/** Asks for whichever answer is on the screen and out of date. */
export async function askTrial() {
  if (!kind() || asking || project.stopped || (ui.tool !== "try" && !trial.showsDanger)) return;
  const { name } = other();
  const pair = {
    kind: ui.kind,
    frame: frame(),
    role: ui.role,
    other: { kind: name, frame: trial.frame, role: trial.role, flipped: trial.flipped },
  };
  const wanted = {
    try: ui.tool === "try" && { ...pair, from: trialPlace(), to: trial.to ?? trialPlace() },
    danger: trial.showsDanger && pair,
  };
  asking = true;
  for (const action of /** @type {const} */ (["try", "danger"])) {
    const asked = JSON.stringify([wanted[action], project.version]);
    if (!wanted[action] || asked === known[action].asked) continue;
    known[action] = {
      asked,
      answer: await request(action, wanted[action]).catch((error) => ({ error: error.message })),
    };
    if (action === "try") trial.firedAt ||= performance.now();
    refresh();
  }
  if (!view(trial.frame, name))
    await request("frames", { kind: name, frames: [trial.frame] }).then(
      ({ views }) => keepViews(name, views),
      () => {},
    );
  asking = false;
}

/** @param {Pen} pen */
export function drawDanger(pen) {
  if (!trial.showsDanger) return;
  // Each place is a point, so its square is centred there.
  pen.translate(-0.5, -0.5);
  pen.fillStyle = "#ffb000a0";
  pen.fill(pathOfRuns(known.danger.answer?.hits ?? []));
  pen.translate(0.5, 0.5);
}

/** @param {Pen} pen */
export function drawTrial(pen) {
  if (ui.tool !== "try") return;
  const { scale } = camera;
  const verdict = known.try.answer;
  const from = trialPlace();
  const flown =
    trial.to && trial.firedAt ? Math.min((performance.now() - trial.firedAt) / FLIGHT_MS, 1) : 0;
  const at = from.map((value, i) => value + ((verdict?.at?.[i] ?? value) - value) * flown);
  if (trial.to && flown < 1) refreshCanvas();
  if (trial.to)
    drawShape(pen, { polygon: [from, at] }, { colour: "#ffffff", dash: [2, 6] }, scale, 1);
  const shown = view(trial.frame, trial.kind);
  pen.save();
  pen.translate(at[0], at[1]);
  pen.scale(trial.flipped ? -1 : 1, 1);
  drawArt(pen, shown ?? {}, imageOf(other().frames[trial.frame].picture, refresh), scale);
  for (const part of shown?.parts ?? [])
    if (part.role === trial.role) drawShape(pen, part, styles().get(part.role), scale);
  pen.restore();
  if (verdict?.point && (!trial.to || flown === 1))
    drawShape(pen, { circle: [...verdict.point, 9 / scale] }, undefined, scale, 3);
}

function verdictText() {
  const { hit, touches = hit, part, error } = known.try.answer ?? {};
  if (error || hit === undefined) return h("p", { class: "bad" }, error);
  const fairness =
    hit === touches
      ? "as it looks"
      : hit
        ? "but the pictures do not touch"
        : "but the pictures touch";
  return h(
    "p",
    { id: "verdict", class: `verdict ${hit === touches ? "fair" : "unfair"}` },
    h("b", {}, hit ? "Hit" : "Miss"),
    part && ` on “${part}”`,
    `, ${fairness}`,
  );
}

function dangerText() {
  const { gap, pixelGap, error } = known.danger.answer ?? {};
  if (!gap) return h("p", { class: "bad" }, error);
  return h(
    "p",
    { id: "gap" },
    "The shade is where its origin would hit. ",
    h("b", {}, ui.role),
    " fits between two that are ",
    h("b", {}, `${gap[0]} px`),
    " apart across, or ",
    h("b", {}, `${gap[1]} px`),
    " up and down.",
    pixelGap && ` Its picture needs ${pixelGap.join(" and ")}.`,
  );
}

export function trialPanel() {
  if (ui.tool !== "try" && !trial.showsDanger) return null;
  const { count, frames } = other();
  return section(
    `Against “${ui.role}”`,
    h(
      "div",
      { class: "fields" },
      field("Kind", select("other-kind", trial.kind, [...project.kinds.keys()], chooseOther)),
      field(
        "Role",
        select(
          "other-role",
          trial.role,
          frames[trial.frame].rows.map(({ role }) => role),
          (role) => (trial.role = role),
        ),
      ),
      field(
        "Frame",
        number(
          "other-frame",
          trial.frame,
          (value) => (trial.frame = Math.max(Math.round(value ?? 0), 0)),
          { min: 0, max: count - 1 },
        ),
      ),
    ),
    h(
      "div",
      { class: "row" },
      check("Facing the other way", trial.flipped, (on) => (trial.flipped = on)),
      button("Fire", () => fire(null)),
    ),
    ui.tool === "try" && verdictText(),
    trial.showsDanger && dangerText(),
  );
}
