// Showing hitboxes.

const COLOURS = [0x56b4e9, 0xe69f00, 0x009e73, 0xf0e442, 0xcc79a7, 0x0072b2];
/** @type {Record<string, number>} */
const USUAL = { hit: 0xff3848, hurt: 0x56b4e9, solid: 0x999999 };

/** A line's colour, as 0xRRGGBB: white while its actor touches something, and otherwise its role's.
 * @param {import("./world.js").World} world @param {import("./world.js").Line} line */
export function colourOf(world, { role, touching }) {
  if (touching) return 0xffffff;
  return Object.hasOwn(USUAL, role)
    ? USUAL[role]
    : COLOURS[(world.table.roles.indexOf(role) + 1) % COLOURS.length];
}

/** Outlines a world's hitboxes on a canvas, under its current transform.
 * @param {import("./world.js").World} world @param {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} context */
export function draw(world, context) {
  /** @type {Map<number, Path2D>} */
  const paths = new Map();
  for (const line of world.outlines()) {
    const colour = colourOf(world, line);
    const path = paths.get(colour) ?? new Path2D();
    path.moveTo(line.x0, line.y0);
    path.lineTo(line.x1, line.y1);
    paths.set(colour, path);
  }
  context.save();
  for (const [colour, path] of paths) {
    context.strokeStyle = `#${colour.toString(16).padStart(6, "0")}`;
    context.stroke(path);
  }
  context.restore();
}
