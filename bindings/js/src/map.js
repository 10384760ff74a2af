import { bulletsIn } from "./bullets.js";
import { check, copyIn, ERROR, listed, RESULT, result, saved, vec } from "./call.js";
import { fromProperties, toProperties } from "./data.js";
import { HitboxError } from "./error.js";
import { enter, Handle, Resource, resourceOf } from "./handle.js";
import {
  flag,
  integer,
  lengthOf,
  natural,
  number,
  onlyKeys,
  scratchOf,
  text,
  wrappers,
} from "./marshal.js";
import { begin, core, i32, room, textAt } from "./memory.js";
import * as raw from "./raw.js";
import { shapeIn } from "./shape.js";
import { firstHits, takeHits } from "./swarm.js";
import { moveOptionsIn, readWalked } from "./walk.js";

/** @typedef {import("./shape.js").Shape} Shape */
/** @typedef {raw.Vec2} Vec2 */
/** @typedef {{id?: number, name?: string, className?: string, data?: import("./data.js").Data}} Label */
/** @typedef {Readonly<Required<Label>>} LabelRead */
/** @typedef {raw.Tile & Label} Tile */
/** `cells` holds rows of tile numbers, from 1; zero is empty.
 * @typedef {Label & {cells: ArrayLike<number>[], offsetX?: number, offsetY?: number}} Layer */
/** Its parts are offsets from `at`. With none, it is a marker.
 * @typedef {Label & {at: Vec2, parts?: raw.Part[], size?: Vec2, angle?: number, points?: Vec2[]}} Entity */
/** @typedef {LabelRead & Omit<raw.MapEntityRead, "label"> & {number: number}} EntityRead */
/** @typedef {Label & {cellWidth: number, cellHeight: number, tiles?: Tile[], layers?: Layer[], entities?: Entity[]}} Level */
/** A part of a cell's tile, or of an entity, whose `layer` is -1. `label` is the tile's or the entity's.
 * @typedef {{role: string, label: LabelRead, entity: EntityRead | null, layer: number, cellX: number, cellY: number, part: number}} MapPart */
/** @typedef {{part: MapPart, impact: raw.Impact}} MapHit */

/** @type {<T extends Label>(thing: T) => [raw.MapLabel, Omit<T, keyof Label>]} */
const splitLabel = ({ id, name, className, data, ...rest }) => [
  { id, name, className, data: toProperties(data) },
  rest,
];

/** @param {Omit<Layer, keyof Label>} layer @returns {raw.TileLayer} */
function blocksOf({ cells: rows, ...rest }) {
  const width = lengthOf(rows, "cells") && lengthOf(rows[0], "a row");
  if (rows.some((row) => row.length !== width))
    throw new RangeError("a layer's rows must be of one length");
  const cells = rows.flatMap((row) => Array.from(row));
  return { ...rest, blocks: width ? [{ width, height: rows.length, cells }] : [] };
}

/** @param {Level} level */
function create(level) {
  const [map, { tiles = [], layers = [], entities = [], ...sizes }] = splitLabel(level);
  const description = {
    ...sizes,
    tiles: tiles.map((tile) => splitLabel(tile)[1]),
    layers: layers.map((layer) => ({ ...blocksOf(splitLabel(layer)[1]), name: layer.name })),
    objects: entities.flatMap(({ at, parts = [] }) => parts.map((part) => ({ part, at }))),
  };
  const options = {
    metadata: {
      map,
      tiles: tiles.map((tile) => splitLabel(tile)[0]),
      layers: layers.map((layer) => splitLabel(layer)[0]),
      entities: entities
        .map(splitLabel)
        .map(([label, { parts = [], ...rest }]) => ({ ...rest, label, objectCount: parts.length })),
    },
  };
  begin();
  return result(
    core.hb_map_create(
      scratchOf(description, raw.hb_map_desc.SIZE, raw.write_hb_map_desc),
      scratchOf(options, raw.hb_map_options.SIZE, raw.write_hb_map_options),
      RESULT,
      ERROR,
    ),
  );
}

/** @param {raw.MapLabelRead} label @returns {LabelRead} */
const labelOf = (label) => Object.freeze({ ...label, data: fromProperties(label.data) });

const CARVE_OPTIONS = new Set(["roles", "entities"]);
const NO_LABEL = Object.freeze({ id: 0, name: "", className: "", data: Object.freeze({}) });

/** Layers of tiles, and entities that stand free of the grid. */
export class TileMap extends Handle {
  /** Good for as long as a world borrows it, which may be after it has been disposed of. */
  #pointer;

  /** @param {Level} level */
  constructor(level) {
    super(
      level instanceof Resource
        ? level
        : new Resource("hb_map", create(level), core.hb_map_destroy),
    );
    const map = (this.#pointer = enter(this, "hb_map"));
    const { cellWidth, cellHeight, tileCount, layerCount } = this.#info();
    /** @type {(owner: number, number: number) => LabelRead} */
    const label = (owner, number) =>
      labelOf(raw.read_hb_map_label(core.hb_map_label_of(map, owner, number)));
    /** @readonly */ this.cellWidth = cellWidth;
    /** @readonly */ this.cellHeight = cellHeight;
    /** The first is tile 1. @readonly @type {readonly LabelRead[]} */
    this.tiles = Array.from({ length: tileCount }, (_, i) => label(raw.HB_LABEL_TILE, i + 1));
    /** @readonly */
    this.layers = Array.from({ length: layerCount }, (_, i) => {
      core.hb_map_get_layer(map, i, RESULT);
      return { ...raw.read_hb_layer_info(RESULT), ...label(raw.HB_LABEL_LAYER, i) };
    });
    /** The map's own properties. @readonly */
    this.data = label(raw.HB_LABEL_MAP, 0).data;
    /** @readonly @type {readonly EntityRead[]} */
    this.entities = Array.from({ length: core.hb_map_entity_count(map) }, (_, number) => {
      core.hb_map_get_entity(map, number, RESULT);
      const { label, ...rest } = raw.read_hb_map_entity(RESULT);
      return { ...rest, ...labelOf(label), number };
    });
  }

  static {
    wrappers.readMapPart = (map, at, out) => map.#readPart(at, out);
  }

  /** @type {(at: number, out?: MapPart | null) => MapPart} */
  #readPart = (at, out) => {
    const { hb_map_part } = raw;
    const it = out ?? /** @type {MapPart} */ ({});
    it.role = textAt(core.hb_map_role(this.#pointer, i32[(at + hb_map_part.role) >> 2]));
    it.layer = i32[(at + hb_map_part.layer) >> 2];
    it.cellX = i32[(at + hb_map_part.x) >> 2];
    it.cellY = i32[(at + hb_map_part.y) >> 2];
    it.part = i32[(at + hb_map_part.part) >> 2];
    const tile = i32[(at + hb_map_part.cell) >> 2] & raw.HB_CELL_TILE;
    it.entity =
      (it.layer < 0 && this.entities[core.hb_map_entity_of(this.#pointer, it.part)]) || null;
    it.label = it.entity ?? (tile ? this.tiles[tile - 1] : NO_LABEL);
    return it;
  };

  /** @type {(at: number, out?: MapHit) => MapHit} */
  #readHit = (at, out = /** @type {MapHit} */ ({})) => {
    out.part = this.#readPart(at + raw.hb_map_hit.part, out.part);
    out.impact = raw.read_hb_impact(at + raw.hb_map_hit.impact, out.impact);
    return out;
  };

  /** From what `hitbox bake level.tmx -o level.hbm` writes. @param {import("./call.js").Bytes} bytes */
  static load(bytes) {
    begin();
    const map = result(core.hb_map_load(copyIn(bytes), bytes.byteLength, 0, RESULT, ERROR));
    return new TileMap(/** @type {any} */ (new Resource("hb_map", map, core.hb_map_destroy)));
  }

  /** As it is now. */
  save() {
    return saved(core.hb_map_save, enter(this, "hb_map"));
  }

  /** In order of first appearance. */
  get roles() {
    const map = enter(this, "hb_map");
    return Array.from({ length: this.#info().roleCount }, (_, i) =>
      textAt(core.hb_map_role(map, i)),
    );
  }

  /** The pixels that hold everything in it. */
  get bounds() {
    return this.#info().bounds;
  }

  #info() {
    core.hb_map_get_info(RESULT, enter(this, "hb_map"));
    return raw.read_hb_map_info(RESULT);
  }

  /** @param {string[]} [roles] */
  #bitsOf(roles) {
    let bits = 0;
    for (let i = 0; roles && i < lengthOf(roles, "roles"); i++) {
      const role = core.hb_map_find_role(
        resourceOf(this, "hb_map").pointer,
        text(roles[i], "a role"),
      );
      if (role < 0) throw new HitboxError("argument", `the map has no role "${roles[i]}"`);
      bits |= 1 << role;
    }
    return bits;
  }

  /** A cell's tile and flips. Zero is empty. @param {number} x @param {number} y */
  get(x, y, layer = 0) {
    return (
      core.hb_map_get(
        enter(this, "hb_map"),
        integer(layer, "layer"),
        integer(x, "x"),
        integer(y, "y"),
      ) >>> 0
    );
  }

  /** @param {number} x @param {number} y @param {number} cell */
  set(x, y, cell, layer = 0) {
    check(
      core.hb_map_set(
        enter(this, "hb_map"),
        integer(layer, "layer"),
        integer(x, "x"),
        integer(y, "y"),
        natural(cell, "cell"),
        ERROR,
      ),
    );
  }

  /** A part's shape and place, or null if it is no longer there. @param {MapPart} part */
  shapeOf({ layer, cellX: x, cellY: y, part }) {
    const map = enter(this, "hb_map");
    const which = scratchOf({ layer, x, y, part }, raw.hb_map_part.SIZE, raw.write_hb_map_part);
    const shape = room(raw.hb_shape.SIZE);
    return core.hb_map_shape(map, which, shape, RESULT)
      ? { at: raw.read_hb_vec2(RESULT), shape: wrappers.readShape(shape) }
      : null;
  }

  /** Switches an entity off, as for a coin that is taken, or on again.
   * @param {EntityRead} entity @param {boolean} enabled */
  enable(entity, enabled) {
    check(
      core.hb_map_enable_entity(
        enter(this, "hb_map"),
        integer(entity.number, "number"),
        flag(enabled, "enabled"),
        ERROR,
      ),
    );
  }

  /** @param {EntityRead} entity */
  isEnabled(entity) {
    return !!core.hb_map_entity_is_enabled(enter(this, "hb_map"), integer(entity.number, "number"));
  }

  /** Takes a shape's pixels out of the tiles.
   * @param {Shape} shape @param {Vec2} at
   * @param {{roles?: string[], entities?: boolean}} [options] Only these roles; entities too. */
  carve(shape, { x, y }, options = {}) {
    onlyKeys(options, CARVE_OPTIONS, "CarveOptions");
    const map = enter(this, "hb_map");
    const how = scratchOf(
      {
        roles: this.#bitsOf(options.roles) >>> 0,
        objects: flag(options.entities ?? false, "entities") > 0,
      },
      raw.hb_carve_options.SIZE,
      raw.write_hb_carve_options,
    );
    check(core.hb_map_carve(map, shapeIn(shape), number(x, "x"), number(y, "y"), how, ERROR));
  }

  /** Adds a shape's pixels. @param {Shape} shape @param {Vec2} at */
  fill(shape, { x, y }, role = "solid") {
    check(
      core.hb_map_fill(
        enter(this, "hb_map"),
        shapeIn(shape),
        number(x, "x"),
        number(y, "y"),
        text(role, "role"),
        ERROR,
      ),
    );
  }

  /** Which way the ground faces near a point, as it looks. Null in the open, or deep inside.
   * @param {Vec2} at @param {string[]} [roles] @param {Vec2} [out] */
  normal(at, radius = 6, roles, out) {
    const map = enter(this, "hb_map");
    const found = core.hb_map_normal(
      map,
      number(at.x, "x"),
      number(at.y, "y"),
      integer(radius, "radius"),
      this.#bitsOf(roles),
      RESULT,
    );
    return found ? raw.read_hb_vec2(RESULT, out) : null;
  }

  /** The parts that a shape overlaps.
   * @param {Shape} shape @param {Vec2} at @param {string[]} [roles] @param {MapPart[]} [out] */
  overlap(shape, at, roles, out) {
    const map = enter(this, "hb_map");
    return listed(
      (parts, most) =>
        core.hb_map_overlap(map, shapeIn(shape), vec(at), this.#bitsOf(roles), parts, most),
      raw.hb_map_part.SIZE,
      this.#readPart,
      out,
    );
  }

  /** The first part that a moving shape hits, or null.
   * @param {Shape} shape @param {Vec2} from @param {Vec2} to @param {string[]} [roles] @param {MapHit} [out] */
  sweep(shape, from, to, roles, out) {
    const hit = core.hb_map_sweep(
      enter(this, "hb_map"),
      shapeIn(shape),
      vec(from),
      vec(to),
      this.#bitsOf(roles),
      RESULT,
    );
    return hit ? this.#readHit(RESULT, out) : null;
  }

  /** All of them, in order of time.
   * @param {Shape} shape @param {Vec2} from @param {Vec2} to @param {string[]} [roles] @param {MapHit[]} [out] */
  sweepAll(shape, from, to, roles, out) {
    const map = enter(this, "hb_map");
    return listed(
      (hits, most) =>
        core.hb_map_sweep_all(
          map,
          shapeIn(shape),
          vec(from),
          vec(to),
          this.#bitsOf(roles),
          hits,
          most,
        ),
      raw.hb_map_hit.SIZE,
      this.#readHit,
      out,
    );
  }

  /** @param {Vec2} from @param {Vec2} to @param {string[]} [roles] @param {MapHit} [out] */
  ray(from, to, roles, out) {
    const hit = core.hb_map_ray(
      enter(this, "hb_map"),
      vec(from),
      vec(to),
      this.#bitsOf(roles),
      RESULT,
    );
    return hit ? this.#readHit(RESULT, out) : null;
  }

  /** Where a shape ends if it moves and slides. The game keeps the position.
   * @param {Shape} shape @param {Vec2} from @param {Vec2} by @param {import("./walk.js").MoveOptions} [options] @param {import("./walk.js").Walked} [out] */
  walk(shape, from, by, options, out) {
    const map = enter(this, "hb_map");
    const how = moveOptionsIn(options);
    check(
      core.hb_map_walk(
        map,
        shapeIn(shape),
        number(from.x, "x"),
        number(from.y, "y"),
        number(by.x, "x"),
        number(by.y, "y"),
        how,
        RESULT,
        ERROR,
      ),
    );
    return readWalked(RESULT, this, out);
  }

  /** Each bullet's first hit on the map, in the swarm's `hits`, whose targets index `roles`.
   * @param {import("./swarm.js").Swarm} swarm @param {import("./bullets.js").Bullets} bullets @param {string[]} [roles] */
  testBullets(swarm, bullets, roles) {
    const map = enter(this, "hb_map");
    const shapes = resourceOf(swarm, "hb_swarm").pointer;
    const view = bulletsIn(bullets);
    const hits = firstHits(swarm.hits);
    do check(core.hb_map_test_bullets(map, shapes, view, this.#bitsOf(roles), hits, 0, ERROR));
    while (takeHits(swarm.hits, hits));
    return swarm.hits;
  }
}
