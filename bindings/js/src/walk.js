// Moving and sliding: the options, and what comes of it.
import { wrappers, writeOne } from "./marshal.js";
import { u8 } from "./memory.js";
import {
  hb_move_options,
  hb_moved,
  hb_surface,
  hb_walked,
  read_hb_vec2,
  write_hb_move_options,
} from "./raw.js";

/** @typedef {import("./raw.js").Vec2} Vec2 */
/** @typedef {import("./map.js").TileMap} TileMap */
/** @typedef {Omit<import("./raw.js").MoveOptions, "solidRoles" | "oneWayRoles">} MoveOptions */
/** What a walker stands on or has bumped: an actor, or else a part of the map.
 * @typedef {{actor: import("./actor.js").Actor | null, part: import("./map.js").MapPart | null}} Surface */
/**
 * Where a walk ended, and what it met.
 * @typedef {object} Walked
 * @property {Vec2} at
 * @property {Surface | null} floor
 * @property {Surface | null} wall
 * @property {Surface | null} ceiling
 * @property {boolean} pushedOut It started inside something, and was moved out.
 * @property {boolean} stuck It could not be, and has not moved.
 * @property {Vec2} floorNormal
 * @property {Vec2} wallNormal
 */

/** @param {MoveOptions} [options] */
export const moveOptionsIn = (options) =>
  writeOne(options, hb_move_options.SIZE, write_hb_move_options);

/** @type {(met: number, at: number, map: TileMap | null, out: Surface | null) => Surface | null} */
function readSurface(met, at, map, out) {
  if (!met) return null;
  const surface = out ?? { actor: null, part: null };
  const actor = wrappers.readActor(at + hb_surface.actor);
  surface.actor = actor?.isMap ? null : actor;
  surface.part =
    map && !surface.actor ? wrappers.readMapPart(map, at + hb_surface.part, surface.part) : null;
  return surface;
}

/** @param {number} at @param {TileMap | null} map */
export function readWalked(at, map, out = /** @type {Walked} */ ({})) {
  const moved = at + hb_walked.moved;
  out.at = read_hb_vec2(moved + hb_moved.at, out.at);
  out.floor = readSurface(u8[moved + hb_moved.on_floor], at + hb_walked.floor, map, out.floor);
  out.wall = readSurface(u8[moved + hb_moved.on_wall], at + hb_walked.wall, map, out.wall);
  out.ceiling = readSurface(
    u8[moved + hb_moved.on_ceiling],
    at + hb_walked.ceiling,
    map,
    out.ceiling,
  );
  out.pushedOut = u8[moved + hb_moved.pushed_out] !== 0;
  out.stuck = u8[moved + hb_moved.stuck] !== 0;
  out.floorNormal = read_hb_vec2(moved + hb_moved.floor_normal, out.floorNormal);
  out.wallNormal = read_hb_vec2(moved + hb_moved.wall_normal, out.wallNormal);
  return out;
}
