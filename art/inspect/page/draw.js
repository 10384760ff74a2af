// Drawing a frame on a canvas: its picture, its errors and its shapes. The pen is in pixels from
// the frame's origin, and `scale` is how many screen pixels one of those takes.
import { INK, MISSED_COLOUR, PHANTOM_COLOUR } from "./palette.js";

/**
 * @import {RoleStyle} from "./palette.js"
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {{at?: number[], rows: string[]}} Mask
 * @typedef {{point?: number[], box?: number[], circle?: number[], capsule?: number[],
 *     polygon?: number[][], mask?: Mask}} Shape
 * @typedef {number[]} Runs x, y and length, for each run of pixels.
 * @typedef {{phantom: Runs, missed: Runs}} Marks
 */

/** @param {Runs} runs */
export function pathOfRuns(runs) {
  const path = new Path2D();
  for (let i = 0; i < runs.length; i += 3) path.rect(runs[i], runs[i + 1], runs[i + 2], 1);
  return path;
}

/**
 * @param {Path2D} path
 * @param {Mask} mask
 */
function traceMask(path, { at: [left, top] = [0, 0], rows }) {
  /** @type {(x: number, y: number) => boolean} */
  const set = (x, y) => rows[y]?.[x] === "#";
  /** @type {(x: number, y: number, across: number, down: number) => void} */
  const edge = (x, y, across, down) => {
    path.moveTo(left + x, top + y);
    path.lineTo(left + x + across, top + y + down);
  };
  for (let y = 0; y <= rows.length; y++) {
    for (let x = 0; x <= rows[0].length; x++) {
      if (set(x, y) !== set(x, y - 1)) edge(x, y, 1, 0);
      if (set(x, y) !== set(x - 1, y)) edge(x, y, 0, 1);
    }
  }
}

/** @type {WeakMap<Mask, Path2D>} */
const maskOutlines = new WeakMap();

/**
 * @param {Shape} shape
 * @param {number} scale
 */
export function outline({ point, box, circle, capsule, polygon, mask }, scale) {
  const path = (mask && maskOutlines.get(mask)) ?? new Path2D();
  if (mask) {
    if (!maskOutlines.has(mask)) traceMask(path, mask);
    maskOutlines.set(mask, path);
    return path;
  }
  if (point) path.arc(point[0], point[1], 4 / scale, 0, 2 * Math.PI);
  if (box) path.rect(box[0], box[1], box[2] - box[0], box[3] - box[1]);
  if (circle) path.arc(circle[0], circle[1], circle[2], 0, 2 * Math.PI);
  if (capsule) {
    const [x0, y0, x1, y1, radius] = capsule;
    const side = Math.atan2(y1 - y0, x1 - x0) + Math.PI / 2;
    path.arc(x0, y0, radius, side, side + Math.PI);
    path.arc(x1, y1, radius, side + Math.PI, side + 2 * Math.PI);
  }
  for (const [x, y] of polygon ?? []) path.lineTo(x, y);
  path.closePath();
  return path;
}

/**
 * Strokes a shape over a dark line, so that it shows on art of any colour.
 * @param {Pen} pen
 * @param {Shape} shape
 * @param {Pick<RoleStyle, "colour" | "dash"> | undefined} style
 * @param {number} scale
 * @param {number} width In screen pixels.
 */
export function drawShape(pen, shape, style, scale, width = 2) {
  const path = outline(shape, scale);
  pen.lineWidth = (width + 2) / scale;
  pen.strokeStyle = `${INK}b0`;
  pen.stroke(path);
  pen.lineWidth = width / scale;
  pen.strokeStyle = style?.colour ?? MISSED_COLOUR;
  pen.setLineDash(style?.dash.map((length) => length / scale) ?? []);
  pen.stroke(path);
  pen.setLineDash([]);
}

/**
 * @param {number} side
 * @param {(x: number, y: number) => string} colourAt
 */
function makeTile(side, colourAt) {
  const tile = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const pen = /** @type {Pen} */ (tile.getContext("2d"));
  for (let i = 0; i < side * side; i++) {
    pen.fillStyle = colourAt(i % side, Math.floor(i / side));
    pen.fillRect(i % side, Math.floor(i / side), 1, 1);
  }
  return tile;
}

const TILES = {
  phantom: makeTile(6, (x, y) => ((x + y) % 6 < 2 ? PHANTOM_COLOUR : `${PHANTOM_COLOUR}38`)),
  missed: makeTile(5, (x, y) => (x < 2 && y < 2 ? MISSED_COLOUR : `${INK}70`)),
};

/**
 * Phantom pixels are striped, and missed ones dotted.
 * @param {Pen} pen
 * @param {Marks | undefined} marks
 * @param {number} scale
 */
export function drawMarks(pen, marks, scale) {
  for (const error of /** @type {const} */ (["phantom", "missed"])) {
    const pattern = marks && pen.createPattern(TILES[error], "repeat");
    if (!pattern) continue;
    pattern.setTransform(new DOMMatrix().scale(1 / scale));
    pen.fillStyle = pattern;
    pen.fill(pathOfRuns(marks[error]));
  }
}

/**
 * Draws a frame's picture once it has loaded, or else the silhouette that stands for one.
 * @param {Pen} pen
 * @param {{at?: number[], silhouette?: Runs}} frame
 * @param {HTMLImageElement | undefined} image
 * @param {number} scale
 */
export function drawArt(pen, { at, silhouette }, image, scale) {
  pen.imageSmoothingEnabled = scale < 1;
  if (at && image?.naturalWidth) pen.drawImage(image, at[0], at[1]);
  pen.fillStyle = "#9096ab";
  pen.fill(pathOfRuns(silhouette ?? []));
}

/**
 * The box around some boxes.
 * @param {number[][]} boxes At least one.
 */
export const unite = (boxes) =>
  boxes.reduce((a, b) => a.map((edge, i) => (i < 2 ? Math.min : Math.max)(edge, b[i])));
