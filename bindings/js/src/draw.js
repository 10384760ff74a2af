// Showing hitboxes.

/** An edge of a part. `colour` is 0xRRGGBB: white while its actor touches something, and otherwise its role's.
 * @typedef {{x0: number, y0: number, x1: number, y1: number, role: string, touching: boolean, colour: number}} Line */

const COLOURS = new Map(Object.entries({ hit: 0xff3848, hurt: 0x56b4e9, solid: 0x999999 }));
const [USUAL, TOUCHING] = [0xe69f00, 0xffffff];

/** @type {(role: string, touching: boolean) => number} */
export const colourOf = (role, touching) => (touching ? TOUCHING : (COLOURS.get(role) ?? USUAL));

/** @param {Line[]} lines @param {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} context */
export function strokeLines(lines, context) {
  /** @type {Map<number, Path2D>} */
  const paths = new Map();
  for (const line of lines) {
    const path = paths.get(line.colour) ?? new Path2D();
    path.moveTo(line.x0, line.y0);
    path.lineTo(line.x1, line.y1);
    paths.set(line.colour, path);
  }
  context.save();
  for (const [colour, path] of paths) {
    context.strokeStyle = `#${colour.toString(16).padStart(6, "0")}`;
    context.stroke(path);
  }
  context.restore();
}
