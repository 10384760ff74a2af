import { check, copyIn, ERROR, RESULT, result } from "./call.js";
import { enter, Handle, Resource, resourceOf } from "./handle.js";
import { integer, lengthOf, scratchOf, wrongType } from "./marshal.js";
import { begin, core, f32, i32 } from "./memory.js";
import {
  hb_mask_options,
  hb_pose,
  read_hb_pixel_box,
  write_hb_mask_options,
  write_hb_pose,
} from "./raw.js";

/** @typedef {{data: ArrayBufferView, width: number, height: number}} Pixels */
/** @typedef {HTMLImageElement | HTMLCanvasElement | OffscreenCanvas | ImageBitmap} Picture */
/**
 * @typedef {object} MaskOptions
 * @property {number} [alphaThreshold] A pixel is set when its alpha is above this. The default is 0.
 * @property {number} [key] Pixels of this colour, 0xRRGGBB, are clear.
 * @property {{x: number, y: number, width: number, height: number}} [region] One frame of a sheet.
 */

/** @param {Picture} picture @param {NonNullable<MaskOptions["region"]>} [region] */
function pixelsOf(picture, region) {
  const width = "naturalWidth" in picture ? picture.naturalWidth : picture.width;
  const height = "naturalHeight" in picture ? picture.naturalHeight : picture.height;
  if (!width || !height) throw new RangeError("the picture has no pixels: has it loaded?");
  const part = region ?? { x: 0, y: 0, width, height };
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(part.width, part.height).getContext("2d", { willReadFrequently: true })
  );
  context.drawImage(picture, -part.x, -part.y);
  return context.getImageData(0, 0, part.width, part.height);
}

/** @param {ArrayLike<string>} rows */
function pixelsOfText(rows) {
  const width = lengthOf(rows, "rows") && rows[0].length;
  const data = new Uint8Array(4 * width * rows.length);
  for (let y = 0; y < rows.length; y++) {
    if (rows[y].length !== width || /[^#.]/.test(rows[y])) {
      throw new RangeError(`row ${y} must be ${width} of "#" and "."`);
    }
    for (let x = 0; x < width; x++) data[4 * (y * width + x) + 3] = +(rows[y][x] === "#") * 255;
  }
  return { data, width, height: rows.length };
}

/** @param {Pixels} pixels @param {MaskOptions} options */
function fromPixels({ data, width, height }, { region, key, ...options }) {
  const { x, y, ...size } = region ?? { x: 0, y: 0, width, height };
  const stride = 4 * integer(width, "width");
  if (data.byteLength !== stride * integer(height, "height")) {
    throw new RangeError(
      `${width}x${height} pixels need ${stride * height} bytes, not ${data.byteLength}`,
    );
  }
  if (
    integer(x, "x") < 0 ||
    integer(y, "y") < 0 ||
    x + size.width > width ||
    y + size.height > height
  ) {
    throw new RangeError("the region does not lie within the picture");
  }
  begin();
  const rows = new Uint8Array(
    data.buffer,
    data.byteOffset + y * stride,
    Math.max(size.height, 0) * stride,
  );
  const all = scratchOf(
    { ...options, key, useKey: key !== undefined, stride },
    hb_mask_options.SIZE,
    write_hb_mask_options,
  );
  return result(
    core.hb_mask_from_rgba(
      copyIn(rows) + 4 * x,
      integer(size.width, "width"),
      integer(size.height, "height"),
      all,
      RESULT,
      ERROR,
    ),
  );
}

/** @type {(pointer: number) => Resource} */
const resource = (pointer) => new Resource("hb_mask", pointer, core.hb_mask_destroy);

/** Takes over a mask that the library has made. @type {(pointer: number) => Mask} */
export const adoptMask = (pointer) => new Mask(/** @type {any} */ (resource(pointer)));

/** One bit for each pixel of a picture. It never changes, and does not keep the picture. */
export class Mask extends Handle {
  /**
   * @param {Pixels | Picture | string[]} source ImageData or other RGBA pixels, a loaded image, a
   * canvas, or rows of "#" and ".".
   * @param {MaskOptions} [options]
   */
  constructor(source, options = {}) {
    if (source instanceof Resource) super(source);
    else if (Array.isArray(source)) super(resource(fromPixels(pixelsOfText(source), options)));
    else if (typeof source !== "object" || source?.width === undefined)
      throw wrongType("source", "a picture", source);
    else if ("data" in source) super(resource(fromPixels(source, options)));
    else
      super(
        resource(fromPixels(pixelsOf(source, options.region), { ...options, region: undefined })),
      );
  }

  get width() {
    return core.hb_mask_width(enter(this, "hb_mask"));
  }

  get height() {
    return core.hb_mask_height(enter(this, "hb_mask"));
  }

  /** How many pixels are set. */
  get area() {
    return Number(core.hb_mask_area(enter(this, "hb_mask")));
  }

  /** The smallest box that holds every set pixel. */
  get bounds() {
    core.hb_mask_bounds(RESULT, enter(this, "hb_mask"));
    return read_hb_pixel_box(RESULT);
  }

  /** @param {number} x @param {number} y */
  get(x, y) {
    return !!core.hb_mask_get(enter(this, "hb_mask"), integer(x, "x"), integer(y, "y"));
  }

  /** Whether they share a pixel when the other's top-left is at (dx, dy).
   * @param {Mask} other @param {number} dx @param {number} dy */
  overlap(other, dx, dy) {
    return !!core.hb_mask_overlap(
      enter(this, "hb_mask"),
      enter(other, "hb_mask"),
      integer(dx, "dx"),
      integer(dy, "dy"),
    );
  }

  /** @param {Mask} other @param {number} dx @param {number} dy */
  overlapArea(other, dx, dy) {
    return Number(
      core.hb_mask_overlap_area(
        enter(this, "hb_mask"),
        enter(other, "hb_mask"),
        integer(dx, "dx"),
        integer(dy, "dy"),
      ),
    );
  }

  /** The first shared pixel in reading order, as one of this mask's.
   * @param {Mask} other @param {number} dx @param {number} dy */
  overlapFirst(other, dx, dy) {
    const [a, b] = [enter(this, "hb_mask"), enter(other, "hb_mask")];
    const found = core.hb_mask_overlap_first(
      a,
      b,
      integer(dx, "dx"),
      integer(dy, "dy"),
      RESULT,
      RESULT + 4,
    );
    return found ? { x: i32[RESULT >> 2], y: i32[(RESULT >> 2) + 1] } : null;
  }

  /** A flipped, scaled or turned copy. To keep an origin, pose a shape. @param {import("./raw.js").Pose} pose */
  posed(pose) {
    const mask = enter(this, "hb_mask");
    return adoptMask(
      result(
        core.hb_mask_transform(mask, scratchOf(pose, hb_pose.SIZE, write_hb_pose), RESULT, ERROR),
      ),
    );
  }

  /** A copy that gains this many pixels on each side. @param {number} pixels */
  grown(pixels) {
    return adoptMask(
      result(core.hb_mask_grow(enter(this, "hb_mask"), integer(pixels, "pixels"), RESULT, ERROR)),
    );
  }

  /** A copy of the same size, with this many pixels worn away. @param {number} pixels */
  shrunk(pixels) {
    return adoptMask(
      result(core.hb_mask_shrink(enter(this, "hb_mask"), integer(pixels, "pixels"), RESULT, ERROR)),
    );
  }
}

/** Every answer for two masks, worked out beforehand. */
export class PairTable extends Handle {
  /** @param {Mask} a @param {Mask} b */
  constructor(a, b) {
    check(
      core.hb_pair_create(enter(a, "hb_mask"), resourceOf(b, "hb_mask").pointer, RESULT, ERROR),
    );
    super(new Resource("hb_pair", result(0), core.hb_pair_destroy));
  }

  /** @param {number} dx @param {number} dy */
  overlap(dx, dy) {
    return !!core.hb_pair_overlap(enter(this, "hb_pair"), integer(dx, "dx"), integer(dy, "dy"));
  }

  /** When they first touch as b's offset changes, from 0 to 1, or null.
   * @param {number} dx0 @param {number} dy0 @param {number} dx1 @param {number} dy1 */
  sweep(dx0, dy0, dx1, dy1) {
    const pair = enter(this, "hb_pair");
    const hit = core.hb_pair_sweep(
      pair,
      integer(dx0, "dx0"),
      integer(dy0, "dy0"),
      integer(dx1, "dx1"),
      integer(dy1, "dy1"),
      RESULT,
    );
    return hit ? f32[RESULT >> 2] : null;
  }
}
