// The least fair frames of a whole project, as one list.
import { h } from "./dom.js";
import { swatch } from "./palette.js";

/**
 * @import {RoleStyle} from "./palette.js"
 * @typedef {{kind: string, frame: number, role: string, both: number, phantom: number,
 *     missed: number, reach: number | null, clip?: string}} Row
 * @typedef {{label: string, score: (row: Row) => number, show: (score: number) => string}} Measure
 */

/** @param {number} score */
const pixels = (score) => `${score} px`;

/** @type {Record<string, Measure>} */
export const MEASURES = {
  share: {
    label: "% wrong",
    score: ({ both, phantom, missed }) => (phantom + missed) / Math.max(both + phantom + missed, 1),
    show: (score) => `${Math.round(100 * score)}%`,
  },
  phantom: { label: "phantom", score: (row) => row.phantom, show: pixels },
  missed: { label: "missed", score: (row) => row.missed, show: pixels },
  reach: {
    label: "reach",
    score: (row) => row.reach ?? 0,
    show: (score) => `${score.toFixed(1)} px`,
  },
};

/**
 * The role that stands for a frame: its hurtbox, or else the first that is not the plain body.
 * @template {{role: string}} Item
 * @param {Item[]} items
 * @returns {Item | undefined}
 */
export const mainOf = (items) =>
  items.find(({ role }) => role === "hurt") ??
  items.find(({ role }) => role !== "body") ??
  items[0];

/**
 * The worst rows, worst first. Those with no error, or no art to compare with, are left out.
 * @param {Row[]} rows
 * @param {string} measure
 * @param {number} most
 */
export const rank = (rows, measure, most) =>
  rows
    .map((row) => ({ row, score: row.reach === null ? 0 : MEASURES[measure].score(row) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, most)
    .map(({ row }) => row);

/** @param {{kind: string, clip?: string, frame: number, role: string | null}} place */
export const placeName = ({ kind, clip, frame, role }) => [
  clip === undefined ? kind : `${kind} ${clip}`,
  h("span", { class: "faint" }, ` #${frame} ${role ?? ""} `),
];

/**
 * @param {Row[]} ranked
 * @param {string} measure
 * @param {Map<string, RoleStyle>} styles
 * @param {(row: Row) => void} go
 */
export function rankedList(ranked, measure, styles, go) {
  if (!ranked.length) return h("p", { class: "faint" }, "No frame has such an error.");
  const { score, show } = MEASURES[measure];
  /** @param {Row} row */
  const entry = (row) =>
    h(
      "button",
      { onclick: () => go(row), title: `${row.phantom} phantom, ${row.missed} missed` },
      swatch(styles.get(row.role)),
      h("span", { class: "grow" }, placeName(row)),
      h("b", {}, show(score(row))),
    );
  return h(
    "ol",
    { class: "list ranked" },
    ranked.map((row) => h("li", {}, entry(row))),
  );
}
