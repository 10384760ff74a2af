import { filterIn, forgetCurrentRoster, handlesIn, listing, Roster } from "./actor.js";
import { bulletsIn } from "./bullets.js";
import { check, copyIn, ERROR, listed, RESULT, result, saved, vec } from "./call.js";
import { colourOf, strokeLines } from "./draw.js";
import { HitboxError } from "./error.js";
import { Events, showEvents } from "./events.js";
import { Handle, Resource, resourceOf } from "./handle.js";
import {
  lengthOf,
  natural,
  number,
  onlyKeys,
  readList,
  scratchOf,
  text,
  wrappers,
  writeList,
  wrongType,
} from "./marshal.js";
import { begin, core, f32, hooks, room, textAt, u8, u32 } from "./memory.js";
import * as raw from "./raw.js";
import { shapeIn } from "./shape.js";
import { moveOptionsIn } from "./walk.js";

/** @typedef {import("./actor.js").Actor} Actor */
/** @typedef {import("./shape.js").Shape} Shape */
/** @typedef {import("./table.js").Table} Table */
/** @typedef {import("./map.js").TileMap} TileMap */
/** @typedef {raw.Vec2} Vec2 */
/** @typedef {Omit<raw.Rule, "a" | "b" | "yieldsTo"> & {a: string, b: string, yieldsTo?: Rule[]}} Rule */
/** @typedef {Readonly<{number: number, bullets: import("./bullets.js").Bullets}>} WorldSwarm */
/** @typedef {import("./draw.js").Line} Line */

const OPTIONS = new Set(["map", "cacheBytes"]);

/** @param {Rule[]} rules */
function rulesIn(rules) {
  /** @type {(bits: bigint, rule: Rule) => bigint} */
  const addBit = (bits, rule) => {
    if (!rules.includes(rule)) throw new RangeError("yieldsTo must list the world's own rules");
    return bits | (1n << BigInt(rules.indexOf(rule)));
  };
  return writeList(
    rules,
    raw.hb_rule.SIZE,
    (at, rule) => raw.write_hb_rule(at, { ...rule, yieldsTo: rule.yieldsTo?.reduce(addBit, 0n) }),
    "rules",
  );
}

/** Who hit whom, step by step. */
export class World extends Handle {
  #roster = new Roster(this);
  /** @type {import("./events.js").Source} */
  #source;
  #events;
  /** Swarms that have been removed, though a restore may have brought them back. @type {Set<WorldSwarm>} */
  #removed = new Set();
  #table;
  #map;
  /** The table's, and the map's. @type {(Resource | undefined)[]} */
  #borrowed = [];

  /** @param {Table} table @param {Rule[]} rules @param {{map?: TileMap, cacheBytes?: number}} [options] */
  constructor(table, rules = [], options = {}) {
    onlyKeys(options, OPTIONS, "WorldOptions");
    begin();
    const kinds = resourceOf(table, "hb_table");
    const how = scratchOf(options, raw.hb_world_options.SIZE, raw.write_hb_world_options);
    const world = result(
      core.hb_world_create(kinds.pointer, rulesIn(rules), rules.length, how, RESULT, ERROR),
    );
    super(new Resource("hb_world", world, core.hb_world_destroy));
    /** @readonly @type {readonly Rule[]} */
    this.rules = Object.freeze([...rules]);
    this.#source = { roster: this.#roster, rules: this.rules, swarms: [], items: 0, count: 0 };
    this.#events = new Events(this.#source);
    this.#table = table;
    this.#map = options.map ?? null;
    this.#borrow(0, kinds);
    this.#borrow(1, options.map ? resourceOf(options.map, "hb_map") : undefined);
  }

  /** @param {number} place @param {Resource | undefined} next */
  #borrow(place, next) {
    const own = resourceOf(this, "hb_world");
    const old = this.#borrowed[place];
    if (next) own.borrow(next);
    if (old) own.giveBack(old);
    this.#borrowed[place] = next;
  }

  /** @override */
  dispose() {
    this.#source.count = 0;
    forgetCurrentRoster();
    super.dispose();
  }

  /** Set it to retune boxes in a running game. */
  get table() {
    return this.#table;
  }

  set table(table) {
    check(
      core.hb_world_set_table(this.#roster.enter(), wrappers.pointerOf(table, "hb_table"), ERROR),
    );
    this.#borrow(0, resourceOf(table, "hb_table"));
    this.#table = table;
  }

  /** Set it to change rooms. @type {TileMap | null} */
  get map() {
    return this.#map;
  }

  set map(map) {
    const next = map === null ? undefined : resourceOf(map, "hb_map");
    check(core.hb_world_set_map(this.#roster.enter(), next?.pointer ?? 0, ERROR));
    this.#borrow(1, next);
    this.#map = map;
  }

  /** @param {string} kind @param {Omit<raw.ActorOptions, "kind" | "at">} [options] @returns {Actor} */
  add(kind, x = 0, y = 0, options) {
    const world = this.#roster.enter();
    const at = scratchOf(options, raw.hb_actor_options.SIZE, raw.write_hb_actor_options);
    raw.write_hb_actor_options(at, { kind, at: { x, y } });
    check(core.hb_actor_create(world, at, RESULT, ERROR));
    return /** @type {Actor} */ (this.#roster.read(RESULT));
  }

  /** In order of slot. @returns {Actor[]} */
  actors() {
    const world = this.#roster.enter();
    return listed(
      (at, most) => core.hb_world_actors(world, at, most),
      8,
      (at) => /** @type {Actor} */ (this.#roster.read(at)),
    );
  }

  /** Moves all of these, or none. @param {Actor[]} actors @param {Float32Array} x @param {Float32Array} y */
  setPositions(actors, x, y) {
    const world = this.#roster.enter();
    const count = lengthOf(actors, "actors");
    if (!(x instanceof Float32Array && y instanceof Float32Array))
      throw wrongType("x and y", "Float32Arrays", x);
    if (x.length < count || y.length < count)
      throw new RangeError(`x and y must have ${count} numbers each`);
    const handles = handlesIn(actors, count);
    const xs = room(x.byteLength);
    const ys = room(y.byteLength);
    f32.set(x, xs >> 2);
    f32.set(y, ys >> 2);
    check(core.hb_actor_set_positions(world, handles, xs, ys, 0, count, ERROR));
  }

  /** Has these bullets meet the actors under the rules. Each step reads them afresh.
   * @param {string | (string | raw.BulletType)[]} kinds Several need Bullets that have `shapes`.
   * @param {import("./bullets.js").Bullets} bullets @param {Omit<raw.WorldSwarmOptions, "types">} [options]
   * @returns {WorldSwarm} */
  addSwarm(kinds, bullets, options) {
    const world = this.#roster.enter();
    bulletsIn(bullets);
    const types = [kinds].flat().map((kind) => (typeof kind === "string" ? { kind } : kind));
    const how = scratchOf(
      { ...options, types },
      raw.hb_world_swarm_options.SIZE,
      raw.write_hb_world_swarm_options,
    );
    const added = result(core.hb_world_add_swarm(world, how, RESULT, ERROR));
    return (this.#source.swarms[added] = Object.freeze({ number: added, bullets }));
  }

  /** Its contacts end in the next step. @param {WorldSwarm} swarm */
  removeSwarm(swarm) {
    if (this.#source.swarms[swarm?.number] !== swarm)
      throw new HitboxError("stale", "the swarm is not in this world");
    check(core.hb_world_remove_swarm(this.#roster.enter(), swarm.number, ERROR));
    this.#removed.add(swarm);
  }

  #enterWithBullets() {
    const world = this.#roster.enter();
    const { swarms } = this.#source;
    for (let i = 0; i < swarms.length; i++) {
      const { bullets } = swarms[i];
      const removed = this.#removed.size > 0 && this.#removed.has(swarms[i]);
      if (removed && bullets.disposed) continue;
      const status = core.hb_world_set_bullets(
        world,
        i,
        bulletsIn(bullets),
        bullets.tags.byteOffset,
        ERROR,
      );
      if (!removed) check(status);
    }
    return world;
  }

  /** Finds this step's contacts. */
  step() {
    const world = this.#enterWithBullets();
    this.#source.count = 0;
    check(core.hb_world_step(world, RESULT, ERROR));
    showEvents(this.#events, RESULT);
    return this.#events;
  }

  /** What a shape overlaps. @param {Shape} shape @param {Vec2} at @param {raw.Filter} [filter] @param {raw.Found[]} [out] */
  overlap(shape, at, filter, out) {
    const world = this.#roster.enter();
    const among = filterIn(listing(filter));
    return listed(
      (found, most) =>
        result(
          core.hb_world_overlap(world, shapeIn(shape), vec(at), among, found, most, RESULT, ERROR),
        ),
      raw.hb_found.SIZE,
      raw.read_hb_found,
      out,
    );
  }

  /** What a shape hits on its way, in order of time.
   * @param {Shape} shape @param {Vec2} from @param {Vec2} to @param {raw.Filter} [filter] @param {raw.Found[]} [out] */
  sweep(shape, from, to, filter, out) {
    const world = this.#roster.enter();
    const among = filterIn(listing(filter));
    return listed(
      (found, most) =>
        result(
          core.hb_world_sweep(
            world,
            shapeIn(shape),
            vec(from),
            vec(to),
            among,
            found,
            most,
            RESULT,
            ERROR,
          ),
        ),
      raw.hb_found.SIZE,
      raw.read_hb_found,
      out,
    );
  }

  /** What a ray hits, in order of time. The filter's `first` stops it at one.
   * @param {Vec2} from @param {Vec2} to @param {raw.Filter} [filter] @param {raw.Found[]} [out] */
  ray(from, to, filter, out) {
    const world = this.#roster.enter();
    const among = filterIn(listing(filter));
    return listed(
      (found, most) =>
        result(core.hb_world_ray(world, vec(from), vec(to), among, found, most, RESULT, ERROR)),
      raw.hb_found.SIZE,
      raw.read_hb_found,
      out,
    );
  }

  /** The actors whose positions are nearest to a point, nearest first.
   * @param {Vec2} at @param {raw.Filter} [filter] @param {raw.Neighbour[]} [out] */
  nearest(at, count = 1, range = Infinity, filter, out) {
    const world = this.#roster.enter();
    const found = room(natural(count, "count") * raw.hb_neighbour.SIZE);
    const total = result(
      core.hb_world_nearest(
        world,
        number(at.x, "x"),
        number(at.y, "y"),
        number(range, "range"),
        filterIn(filter),
        found,
        count,
        RESULT,
        ERROR,
      ),
    );
    return readList(found, total, raw.hb_neighbour.SIZE, raw.read_hb_neighbour, out);
  }

  /** Pushes apart the actors whose parts of a role overlap, and not into walls. Lists those that moved.
   * @param {string} role @param {number} [maxDistance] The furthest that one moves.
   * @param {import("./walk.js").MoveOptions} [options] @param {raw.Filter} [solid] @param {raw.Nudge[]} [out] */
  separate(role, maxDistance = Infinity, options, solid, out) {
    const own = this.#roster.numberOf(role);
    const world = this.#roster.enter();
    check(
      core.hb_world_separate(
        world,
        own,
        number(maxDistance, "maxDistance"),
        filterIn(solid),
        moveOptionsIn(options),
        RESULT,
        ERROR,
      ),
    );
    const { items, count } = raw.hb_nudges;
    return readList(
      u32[(RESULT + items) >> 2],
      u32[(RESULT + count) >> 2],
      raw.hb_nudge.SIZE,
      raw.read_hb_nudge,
      out,
    );
  }

  /** Whether any part of one role overlaps one of another, with no rule. @param {string} a @param {string} b */
  rolesTouch(a, b) {
    return !!core.hb_world_roles_touch(this.#roster.enter(), text(a, "a"), text(b, "b"));
  }

  /** The same bytes on every machine, and in every language. Save the Bullets beside it. */
  snapshot() {
    return saved(core.hb_world_snapshot, this.#roster.enter());
  }

  /** @param {import("./call.js").Bytes} snapshot */
  restore(snapshot) {
    check(
      core.hb_world_restore(this.#roster.enter(), copyIn(snapshot), snapshot.byteLength, ERROR),
    );
  }

  /** Of all that a snapshot holds. */
  hash() {
    return BigInt.asUintN(64, core.hb_world_hash(this.#roster.enter()));
  }

  /** The edges of every part that is switched on, for drawing.
   * @param {{x: number, y: number, width: number, height: number}} [view] Parts wholly outside it are left out. */
  outlines({ x, y, width, height } = { x: 0, y: 0, width: 0, height: 0 }) {
    /** @type {Line[]} */
    const lines = [];
    hooks.takeLine = (part, x0, y0, x1, y1) => {
      const role = textAt(u32[(part + raw.hb_drawn.role) >> 2]);
      const touching = u8[part + raw.hb_drawn.touching] !== 0;
      lines.push({ x0, y0, x1, y1, role, touching, colour: colourOf(role, touching) });
    };
    check(core.draw_lines(this.#enterWithBullets(), x, y, x + width, y + height, ERROR));
    return lines;
  }

  /** Outlines the parts on a canvas, under its current transform.
   * @param {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} context */
  draw(context) {
    strokeLines(this.outlines(), context);
  }
}
