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
  scratchOf,
  text,
  wrappers,
  writeOne,
} from "./marshal.js";
import { begin, core, room, textAt } from "./memory.js";
import * as raw from "./raw.js";
import { shapeIn } from "./shape.js";
import { firstHits, takeHits } from "./swarm.js";

/** @typedef {import("./shape.js").Shape} Shape */
/** @typedef {raw.Vec2} Vec2 */
/** @typedef {{id?: number, name?: string, className?: string, data?: import("./data.js").Data}} Label */
/** @typedef {Readonly<Required<Label>>} LabelRead */
/** @typedef {raw.Tile & Label} Tile */
/** `cells` holds rows of tile numbers, from 1; zero is empty.
 * @typedef {Label & {cells: ArrayLike<number>[], offsetX?: number, offsetY?: number}} Layer */
/** Its parts are offsets from `at`. With none, it is a marker.
 * @typedef {Label & {at: Vec2, parts?: raw.Part[]}} Entity */
/** @typedef {LabelRead & Omit<raw.MapEntityRead, "label"> & {number: number}} EntityRead */
/** @typedef {Label & {cellWidth: number, cellHeight: number, tiles?: Tile[], layers?: Layer[], entities?: Entity[]}} Level */
/** @typedef {Omit<raw.MoveOptions, "solidRoles" | "oneWayRoles">} WalkOptions */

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

/** @param {raw.MapPartRead} part */
const partIn = (part) => scratchOf(part, raw.hb_map_part.SIZE, raw.write_hb_map_part);

/** Layers of tiles, and entities that stand free of the grid. */
export class TileMap extends Handle {
  /** By their addresses, so that asking what a floor is made of makes no garbage. @type {Map<number, LabelRead>} */
  #labels = new Map();

  /** @param {Level} level */
  constructor(level) {
    super(
      level instanceof Resource
        ? level
        : new Resource("hb_map", create(level), core.hb_map_destroy),
    );
    const map = enter(this, "hb_map");
    const { layerCount } = this.info;
    /** @readonly */
    this.layers = Array.from({ length: layerCount }, (_, i) => {
      core.hb_map_get_layer(map, i, RESULT);
      return {
        ...raw.read_hb_layer_info(RESULT),
        ...this.#labelAt(core.hb_map_label_of(map, raw.HB_LABEL_LAYER, i)),
      };
    });
    /** The map's own properties. @readonly */
    this.data = this.#labelAt(core.hb_map_label_of(map, raw.HB_LABEL_MAP, 0)).data;
    /** @readonly @type {readonly EntityRead[]} */
    this.entities = Array.from({ length: core.hb_map_entity_count(map) }, (_, number) => {
      core.hb_map_get_entity(map, number, RESULT);
      const { label, ...rest } = raw.read_hb_map_entity(RESULT);
      return { ...rest, ...labelOf(label), number };
    });
  }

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

  /** What a part's `role` indexes. */
  get roles() {
    const map = enter(this, "hb_map");
    return Array.from({ length: this.info.roleCount }, (_, i) => textAt(core.hb_map_role(map, i)));
  }

  get info() {
    core.hb_map_get_info(RESULT, enter(this, "hb_map"));
    return raw.read_hb_map_info(RESULT);
  }

  /** @param {number} at */
  #labelAt(at) {
    let label = this.#labels.get(at);
    if (!label) this.#labels.set(at, (label = labelOf(raw.read_hb_map_label(at))));
    return label;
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

  /** The name, class and properties of the tile or entity that a part belongs to. @param {raw.MapPartRead} part */
  labelOf(part) {
    return this.#labelAt(core.hb_map_part_label(enter(this, "hb_map"), partIn(part)));
  }

  /** The entity that a part belongs to, or null for a cell's. @param {raw.MapPartRead} part */
  entityOf(part) {
    const entity = core.hb_map_entity_of(enter(this, "hb_map"), integer(part.part, "part"));
    return (part.layer < 0 && this.entities[entity]) || null;
  }

  /** A part's shape and place, or null if it is no longer there. @param {raw.MapPartRead} part */
  shapeOf(part) {
    const map = enter(this, "hb_map");
    const shape = room(raw.hb_shape.SIZE);
    return core.hb_map_shape(map, partIn(part), shape, RESULT)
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

  /** Takes a shape's pixels out.
   * @param {Shape} shape @param {number} x @param {number} y
   * @param {{roles?: string[], objects?: boolean}} [options] Only these roles; entities too. */
  carve(shape, x, y, options) {
    const map = enter(this, "hb_map");
    const how = scratchOf(
      { ...options, roles: this.#bitsOf(options?.roles) >>> 0 },
      raw.hb_carve_options.SIZE,
      raw.write_hb_carve_options,
    );
    check(core.hb_map_carve(map, shapeIn(shape), number(x, "x"), number(y, "y"), how, ERROR));
  }

  /** Adds a shape's pixels. @param {Shape} shape @param {number} x @param {number} y */
  fill(shape, x, y, role = "solid") {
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
   * @param {Shape} shape @param {Vec2} at @param {string[]} [roles] @param {raw.MapPartRead[]} [out] */
  overlap(shape, at, roles, out) {
    const map = enter(this, "hb_map");
    return listed(
      (parts, most) =>
        core.hb_map_overlap(map, shapeIn(shape), vec(at), this.#bitsOf(roles), parts, most),
      raw.hb_map_part.SIZE,
      raw.read_hb_map_part,
      out,
    );
  }

  /** The first part that a moving shape hits, or null.
   * @param {Shape} shape @param {Vec2} from @param {Vec2} to @param {string[]} [roles] @param {raw.MapHit} [out] */
  sweep(shape, from, to, roles, out) {
    const hit = core.hb_map_sweep(
      enter(this, "hb_map"),
      shapeIn(shape),
      vec(from),
      vec(to),
      this.#bitsOf(roles),
      RESULT,
    );
    return hit ? raw.read_hb_map_hit(RESULT, out) : null;
  }

  /** All of them, in order of time.
   * @param {Shape} shape @param {Vec2} from @param {Vec2} to @param {string[]} [roles] @param {raw.MapHit[]} [out] */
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
      raw.read_hb_map_hit,
      out,
    );
  }

  /** @param {Vec2} from @param {Vec2} to @param {string[]} [roles] @param {raw.MapHit} [out] */
  ray(from, to, roles, out) {
    const hit = core.hb_map_ray(
      enter(this, "hb_map"),
      vec(from),
      vec(to),
      this.#bitsOf(roles),
      RESULT,
    );
    return hit ? raw.read_hb_map_hit(RESULT, out) : null;
  }

  /** Where a shape ends if it moves and slides. The game keeps the position.
   * @param {Shape} shape @param {Vec2} from @param {Vec2} by @param {WalkOptions} [options] @param {raw.Walked} [out] */
  walk(shape, from, by, options, out) {
    const map = enter(this, "hb_map");
    const how = writeOne(options, raw.hb_move_options.SIZE, raw.write_hb_move_options);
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
    return raw.read_hb_walked(RESULT, out);
  }

  /** Each bullet's first hit on the map, in the swarm's `hits`.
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
