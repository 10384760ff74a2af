// The colours of roles and errors. Each also has a pattern, so that none rests on hue alone.
import { h } from "./dom.js";

/** @typedef {{colour: string, dash: number[], line: string}} RoleStyle */

// These differ in lightness or along blue-yellow, which colour-blind eyes keep. None is magenta,
// which marks phantom pixels.
const USUAL_COLOURS = new Map([
  ["hit", "#ff6a3d"],
  ["hurt", "#56b4e9"],
  ["body", "#2fc79a"],
  ["push", "#f0e442"],
  ["block", "#8d86ff"],
]);
const OTHER_COLOURS = [
  "#f5f5f5",
  "#e6a417",
  "#3d7dff",
  "#c5f5a0",
  "#b9806a",
  "#a8f0f5",
  "#8fa61f",
  "#ffc9b0",
  "#8f96a8",
];
const BROKEN_LINES = [
  { dash: [7, 4], line: "dashed" },
  { dash: [2, 3], line: "dotted" },
  { dash: [12, 3, 2, 3], line: "double" },
];
export const PHANTOM_COLOUR = "#ff3df0";
export const MISSED_COLOUR = "#ffffff";
export const INK = "#0b0c12";

/**
 * Gives each role a style of its own. The usual roles always have the same one.
 * @param {Iterable<string>} roles
 * @returns {Map<string, RoleStyle>}
 */
export function styleRoles(roles) {
  let others = 0;
  return new Map(
    [...new Set(roles)].map((role) => {
      const usual = USUAL_COLOURS.get(role);
      if (usual) return [role, { colour: usual, dash: [], line: "solid" }];
      const [round, place] = [
        Math.floor(others / OTHER_COLOURS.length),
        others++ % OTHER_COLOURS.length,
      ];
      return [
        role,
        { colour: OTHER_COLOURS[place], ...BROKEN_LINES[(place + round) % BROKEN_LINES.length] },
      ];
    }),
  );
}

/** @param {RoleStyle | undefined} style */
export const swatch = (style) =>
  h("span", {
    class: "swatch",
    style: { "border-color": style?.colour, "border-style": style?.line },
  });

/** @param {"phantom" | "missed"} error */
export const errorSwatch = (error) => h("span", { class: `swatch ${error}` });
