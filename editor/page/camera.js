// Which part of the frame the canvas shows.
import { byId } from "../../art/inspect/page/dom.js";
import { unite } from "../../art/inspect/page/draw.js";
import { clip, kind, refresh, ui } from "./state.js";

const ZOOMS = [
  1 / 32,
  1 / 16,
  1 / 8,
  0.25,
  0.5,
  0.75,
  1,
  1.5,
  2,
  3,
  4,
  5,
  6,
  8,
  10,
  12,
  16,
  20,
  24,
  32,
  48,
  64,
];

export const canvas = /** @type {HTMLCanvasElement} */ (/** @type {unknown} */ (byId("stage")));

/** The point of the frame that is in the canvas's middle, and the screen pixels to one of its own. */
export const camera = { at: [0, 0], scale: 8 };

const facing = () => (ui.faceLeft ? -1 : 1);

let lastSize = [0, 0];

/** The picture must not move under the pointer when a panel below the canvas grows. */
function followResize() {
  const size = [canvas.clientWidth, canvas.clientHeight];
  if (size[0] === lastSize[0]) camera.at[1] += (size[1] - lastSize[1]) / 2 / camera.scale;
  lastSize = size;
}

/** From the frame's pixels to the canvas's. */
export function transform() {
  followResize();
  const { at, scale } = camera;
  const [x, y] = [
    canvas.clientWidth / 2 - facing() * at[0] * scale,
    canvas.clientHeight / 2 - at[1] * scale,
  ];
  return new DOMMatrix([facing() * scale, 0, 0, scale, Math.round(x), Math.round(y)]);
}

/**
 * Where an event happened, in the frame's pixels.
 * @param {{clientX: number, clientY: number}} event
 */
export function pointOf({ clientX, clientY }) {
  const { left, top } = canvas.getBoundingClientRect();
  const { x, y } = transform()
    .inverse()
    .transformPoint({ x: clientX - left, y: clientY - top });
  return [x, y];
}

/** @param {number[]} by In screen pixels. */
export function pan([dx, dy]) {
  camera.at = [camera.at[0] - (facing() * dx) / camera.scale, camera.at[1] - dy / camera.scale];
  refresh();
}

/**
 * @param {number} steps
 * @param {number[]} about The point that stays still.
 */
export function zoom(steps, about = camera.at) {
  const scale = ZOOMS[ZOOMS.indexOf(camera.scale) + steps] ?? camera.scale;
  camera.at = camera.at.map((value, i) => about[i] + ((value - about[i]) * camera.scale) / scale);
  camera.scale = scale;
  refresh();
}

/**
 * Shows all of the clip, with room to draw around it.
 * @param {number[][]} others Boxes to show too.
 */
export function showAll(others = []) {
  const [x0, y0, x1, y1] = unite([
    ...others,
    ...clip().frames.map((number) => kind().frames[number].extent),
  ]);
  const most = 0.8 * Math.min(canvas.clientWidth / (x1 - x0), canvas.clientHeight / (y1 - y0), 40);
  camera.scale = ZOOMS.filter((scale) => scale <= most).pop() ?? ZOOMS[0];
  followResize();
  camera.at = [(x0 + x1) / 2, (y0 + y1) / 2];
  refresh();
}
