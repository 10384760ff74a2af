// Paints the canvas.
import { drawArt, drawMarks, drawShape, outline, unite } from "../../art/inspect/page/draw.js";
import { INK } from "../../art/inspect/page/palette.js";
import { imageOf } from "./api.js";
import { camera, canvas, showAll, transform } from "./camera.js";
import { itemsOf } from "./parts.js";
import { clip, frame, kind, refreshCanvas, roles, styles, ui, view } from "./state.js";
import { handles, sketch } from "./tools.js";
import { drawDanger, drawTrial } from "./trial.js";

/** @import {Pen} from "../../art/inspect/page/draw.js" */

const GUIDE = { colour: "#ffffff", dash: [4, 4] };

/** @param {Pen} pen */
function drawGround(pen) {
  const { origin } = kind().frames[frame()];
  const [width, height] = view()?.size ?? [0, 0];
  pen.fillStyle = "#31364d";
  pen.fillRect(-origin[0], -origin[1], width, height);
}

/**
 * @param {Pen} pen
 * @param {number[]} visible
 */
function drawGrid(pen, [x0, y0, x1, y1]) {
  pen.beginPath();
  for (let x = Math.ceil(x0); x < x1; x++) pen.rect(x, y0, 1 / camera.scale, y1 - y0);
  for (let y = Math.ceil(y0); y < y1; y++) pen.rect(x0, y, x1 - x0, 1 / camera.scale);
  pen.fillStyle = "#80869c30";
  pen.fill();
}

/**
 * @param {Pen} pen
 * @param {number[]} visible
 */
function drawOrigin(pen, [x0, y0, x1, y1]) {
  const [x, y] = sketch.origin ?? [0, 0];
  const pixel = 1 / camera.scale;
  pen.fillStyle = ui.tool === "origin" ? "#ffffffb0" : "#ffffff30";
  pen.fillRect(x0, y, x1 - x0, pixel);
  pen.fillRect(x, y0, pixel, y1 - y0);
  for (const [colour, half] of /** @type {const} */ ([
    [INK, 2],
    ["#ffffff", 1],
  ])) {
    pen.fillStyle = colour;
    pen.fillRect(
      x - (6 + half) * pixel,
      y - half * pixel,
      (12 + 2 * half) * pixel,
      2 * half * pixel,
    );
    pen.fillRect(
      x - half * pixel,
      y - (6 + half) * pixel,
      2 * half * pixel,
      (12 + 2 * half) * pixel,
    );
  }
}

/**
 * @param {Pen} pen
 * @param {number} number
 */
function drawPicture(pen, number) {
  drawArt(
    pen,
    view(number) ?? {},
    imageOf(kind().frames[number].picture, refreshCanvas),
    camera.scale,
  );
}

/** @param {Pen} pen */
function drawOnionSkin(pen) {
  for (const number of [clip().frames[ui.step - 1], clip().frames[ui.step + 1]]) {
    if (number === undefined) continue;
    pen.globalAlpha = 0.25;
    drawPicture(pen, number);
    pen.globalAlpha = 0.45;
    const shapes = ui.hidden.has(ui.role)
      ? []
      : itemsOf(ui.role, number).flatMap((item) => item.shapes);
    for (const shape of shapes) drawShape(pen, shape, styles().get(ui.role), camera.scale, 1);
  }
  pen.globalAlpha = 1;
}

/** @param {Pen} pen */
function drawErrors(pen) {
  const row = kind().frames[frame()].rows.find(({ role }) => role === ui.role);
  const { phantom = [], missed = [] } = view()?.marks.find(({ role }) => role === ui.role) ?? {};
  drawMarks(pen, { phantom, missed: [] }, camera.scale);
  // A fist's box misses most of the fighter, as it should, and he must still show.
  pen.globalAlpha = row && row.missed > 2 * row.both ? 0.3 : 1;
  drawMarks(pen, { phantom: [], missed }, camera.scale);
  pen.globalAlpha = 1;
}

/** @param {Pen} pen */
function drawParts(pen) {
  const { scale } = camera;
  const shown = [...roles().filter((role) => role !== ui.role), ui.role].filter(
    (role) => !ui.hidden.has(role),
  );
  for (const role of shown) {
    const style = styles().get(role);
    itemsOf(role).forEach(({ rule, shapes }, nth) => {
      const isSelected = role === ui.role && nth === ui.selected;
      if (isSelected && sketch.shapes) return;
      for (const shape of shapes) {
        pen.fillStyle = `${style?.colour}${isSelected ? "24" : "14"}`;
        if (!shape.mask) pen.fill(outline(shape, scale));
        drawShape(pen, shape, style, scale, isSelected ? 3 : role === ui.role ? 2 : 1.25);
      }
      if (isSelected && rule.region && !sketch.region)
        drawShape(pen, { box: rule.region }, GUIDE, scale, 1);
    });
  }
  for (const shape of sketch.shapes ?? []) drawShape(pen, shape, styles().get(ui.role), scale, 3);
  if (sketch.region) drawShape(pen, { box: sketch.region }, GUIDE, scale, 1);
  if (sketch.vertices.length)
    drawShape(
      pen,
      { polygon: [...sketch.vertices, sketch.pointer?.map(Math.round) ?? sketch.vertices[0]] },
      GUIDE,
      scale,
      1,
    );
}

/** @param {Pen} pen */
function drawHandles(pen) {
  const pixel = 1 / camera.scale;
  for (const { at, adds } of ui.playing || ui.dragging ? [] : handles()) {
    for (const [colour, half] of /** @type {const} */ ([
      [INK, adds ? 3.5 : 5],
      ["#ffffff", adds ? 2 : 3.5],
    ])) {
      pen.fillStyle = colour;
      pen.fillRect(at[0] - half * pixel, at[1] - half * pixel, 2 * half * pixel, 2 * half * pixel);
    }
  }
  if (sketch.pointer && (ui.tool === "paint" || ui.tool === "erase")) {
    const [x, y] = sketch.pointer.map((value) => Math.floor(value) - ((ui.brush - 1) >> 1));
    drawShape(pen, { box: [x, y, x + ui.brush, y + ui.brush] }, undefined, camera.scale, 1);
  }
}

let framed = "";

export function paintStage() {
  if (!kind()) return;
  // A new kind, or a sheet cut another way, is shown whole.
  const subject = `${ui.kind} ${view()?.size}`;
  if (view() && subject !== framed && (!framed.startsWith(`${ui.kind} `) || kind().source?.sheet))
    showAll();
  if (!view()) return; // What is there stays until the next is ready, so nothing flickers.
  framed = subject;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  Object.assign(canvas, {
    width: Math.round(width * devicePixelRatio),
    height: Math.round(height * devicePixelRatio),
  });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  const corners = [
    [0, 0],
    [width, height],
  ].map(([x, y]) => transform().inverse().transformPoint({ x, y }));
  const visible = unite(corners.map(({ x, y }) => [x, y, x, y]));
  pen.setTransform(new DOMMatrix().scale(devicePixelRatio).multiply(transform()));
  canvas.dataset.transform = `${transform()}`;

  drawGround(pen);
  if (ui.onion) drawOnionSkin(pen);
  drawPicture(pen, frame());
  for (const number of clip().frames.slice(ui.step, ui.step + 4))
    imageOf(kind().frames[number].picture, refreshCanvas);
  if (ui.marks && !ui.hidden.has(ui.role)) drawErrors(pen);
  if (ui.grid && camera.scale >= 6) drawGrid(pen, visible);
  drawDanger(pen);
  drawParts(pen);
  drawOrigin(pen, visible);
  drawHandles(pen);
  drawTrial(pen);
}
