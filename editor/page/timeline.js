// The timeline: a column for each step of the clip, and a row for each role.
import { h } from "../../art/inspect/page/dom.js";
import { pictureUrl } from "./api.js";
import { commandButton } from "./commands.js";
import { select } from "./controls.js";
import { ticksOf } from "./frames.js";
import { framesOf, selectedItem } from "./parts.js";
import { clip, kind, refreshCanvas, roles, rolesOn, styles, ui, view } from "./state.js";
import { act } from "./sync.js";

const PAGE = 120; // Columns shown at once.
const UNTIMED_MS = 100; // For frames that have no time of their own.
const HOLD_MS = 600; // Before a clip that plays once starts again.

/**
 * @param {number} step
 * @param {boolean} extend Whether to mark the steps up to it.
 */
export function stepTo(step, extend = false) {
  const count = clip().frames.length;
  ui.anchor = extend ? (ui.anchor ?? ui.step) : null;
  ui.step = extend ? Math.min(Math.max(step, 0), count - 1) : (step + count) % count;
  ui.playing = false;
}

/** @param {string | null} name */
export const showClip = (name) => Object.assign(ui, { clip: name, step: 0, anchor: null });

let due = 0; // When the next step shows. Zero while nothing plays.

/** Moves on a step, if a clip is playing and it is time to. Says whether it did. */
export function play() {
  if (!kind() || !ui.playing) {
    due = 0;
    return false;
  }
  refreshCanvas();
  const { frames, loop } = clip();
  const now = performance.now();
  /** @param {number} step */
  const length = (step) =>
    (kind().frames[frames[step]].ms || (ui.clip === null ? UNTIMED_MS : 1)) +
    (loop === undefined && step === frames.length - 1 ? HOLD_MS : 0);
  due ||= now + length(ui.step);
  const next = ui.step + 1 < frames.length ? ui.step + 1 : (loop ?? 0);
  if (now < due || !view(frames[next])) return false;
  ui.step = next;
  // Keep time across late screen frames, but do not race to catch up after a pause.
  due = (now - due < UNTIMED_MS ? due : now) + length(next);
  return true;
}

/** @param {string} role */
function phaseText(role) {
  const phases = clip().phases?.find((each) => each.role === role);
  if (!phases) return null;
  return h(
    "span",
    { id: "phases" },
    `${role}: `,
    ...[
      ["start-up", phases.startup],
      ["active", phases.active],
      ["recovery", phases.recovery],
    ].map(([label, ticks]) => [h("span", { class: "faint" }, ` ${label} `), h("b", {}, ticks)]),
    h("span", { class: "faint" }, " ticks"),
  );
}

/**
 * @param {number} step
 * @param {{roles: string[], shared: Set<number>, flagged: Set<number>}} context
 */
function column(step, { roles: shown, shared, flagged }) {
  const number = clip().frames[step];
  const { ms, name, picture } = kind().frames[number];
  const marked = ui.anchor !== null && (step - ui.anchor) * (step - ui.step) <= 0;
  const present = rolesOn(kind().frames[number]);
  const label = `Frame ${number}${name ? ` (${name})` : ""}, ${ticksOf(ms)} ticks: ${present.join(", ") || "no parts"}`;
  return h(
    "button",
    {
      class: `step${marked ? " marked" : ""}`,
      "aria-current": step === ui.step,
      title: label,
      tabindex: step === ui.step ? 0 : -1,
      onclick: (/** @type {MouseEvent} */ { shiftKey }) => act(() => stepTo(step, shiftKey), false),
    },
    h(
      "span",
      { class: "thumb" },
      picture && h("img", { src: pictureUrl(picture), alt: "", loading: "lazy" }),
    ),
    h(
      "span",
      { class: "number" },
      flagged.has(number) && h("b", { class: "warn" }, "!"),
      `#${number}`,
      h("span", { class: "faint" }, ` ${Math.round(ticksOf(ms) * 10) / 10}t`),
    ),
    shown.map((role) =>
      h("span", {
        class: `lane${role === ui.role && shared.size > 1 && shared.has(number) ? " linked" : ""}`,
        style: { "background-color": present.includes(role) ? styles().get(role)?.colour : null },
      }),
    ),
  );
}

export function timeline() {
  const { frames } = clip();
  const first = ui.step - (ui.step % PAGE);
  const steps = frames.slice(first, first + PAGE).map((_, i) => first + i);
  const inClip = new Set(steps.flatMap((step) => rolesOn(kind().frames[frames[step]])));
  const context = {
    roles: roles().filter(
      (role) => inClip.has(role) || role === ui.role || role === "hit" || role === "hurt",
    ),
    shared: new Set(framesOf(selectedItem()?.index ?? -1)),
    flagged: new Set(
      kind()
        .flags.filter(({ accepted }) => !accepted)
        .map((flag) => flag.frame),
    ),
  };
  const clips = [
    ["", `All ${kind().count === 1 ? "frames" : `${kind().count} frames`}`],
    ...kind().clips.map(({ name }) => [name, name]),
  ];
  return [
    h(
      "div",
      { class: "row" },
      select("clip", ui.clip ?? "", clips, (name) => showClip(name || null), {
        "aria-label": "Clip",
      }),
      commandButton("previous-frame", "◀"),
      commandButton("play", ui.playing ? "Pause" : "Play"),
      commandButton("next-frame", "▶"),
      h("span", { class: "grow" }, phaseText(["hurt", "body"].includes(ui.role) ? "hit" : ui.role)),
      h(
        "div",
        { class: "row" },
        h("span", { class: "faint" }, "Copy to"),
        h(
          "div",
          { class: "group" },
          commandButton("copy-next", "next"),
          commandButton("copy-clip", "clip"),
          commandButton("copy-frames", "…"),
        ),
      ),
      commandButton("fill-between", "Fill in"),
      commandButton("new-clip", "New clip"),
    ),
    h(
      "div",
      { class: "tracks" },
      h(
        "div",
        { class: "lanes", "aria-hidden": true },
        context.roles.map((role) => h("span", { class: "lane" }, role)),
      ),
      h(
        "div",
        { id: "steps" },
        first > 0 && h("button", { onclick: () => act(() => stepTo(first - 1), false) }, "Earlier"),
        steps.map((step) => column(step, context)),
        first + PAGE < frames.length &&
          h("button", { onclick: () => act(() => stepTo(first + PAGE), false) }, "Later"),
      ),
    ),
  ];
}
