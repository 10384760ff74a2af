// A step's events, read from where the library left them. The objects are used again in each step.
import { RESULT } from "./call.js";
import { fromProperties } from "./data.js";
import { core, f32, i32, u32 } from "./memory.js";
import { readWide } from "./marshal.js";
import { HitboxError } from "./error.js";
import * as raw from "./raw.js";

/** @typedef {import("./actor.js").Actor} Actor */

const { hb_event, hb_side } = raw;
const TYPES = /** @type {const} */ (["end", "begin", "stay", "end"]);

/**
 * What all of a world's events share.
 * @typedef {object} Source
 * @property {import("./actor.js").Roster} roster
 * @property {readonly import("./world.js").Rule[]} rules
 * @property {import("./world.js").WorldSwarm[]} swarms
 * @property {number} items
 * @property {number} count Zero once the world has been disposed of.
 */

/** @param {Source} source @param {number} index */
function addressOf(source, index) {
  if (index < source.count) return source.items + index * hb_event.SIZE;
  source.roster.enter();
  throw new HitboxError("stale", "an event lasts only until the world's next step");
}

/** An actor, a bullet or the map, as one side of an event. */
export class Side {
  /** Null for a bullet. In an "end" it may have been removed. @type {Actor | null} */
  actor = null;
  #source;
  #index = 0;

  /** @param {Source} source @param {number} index Twice the event's, and one more for side b. */
  constructor(source, index) {
    this.#source = source;
    this.#index = index;
  }

  #event() {
    return addressOf(this.#source, this.#index >> 1);
  }

  #at() {
    return this.#event() + (this.#index & 1 ? hb_event.b : hb_event.a);
  }

  /** The actor's or the swarm's. */
  get user() {
    return readWide(this.#at() + hb_side.user);
  }

  /** Which part of the frame touched. */
  get part() {
    return i32[(this.#at() + hb_side.part) >> 2];
  }

  /** An index into the Bullets. -1 for an actor, and for a bullet that has gone. */
  get bullet() {
    return i32[(this.#at() + hb_side.bullet) >> 2];
  }

  /** A bullet's swarm, or null. */
  get swarm() {
    if (this.actor) return null;
    const at = this.#event();
    const isSecondBullet = this.#index & 1 && !readWide(at + hb_event.a + hb_side.actor);
    return this.#source.swarms[
      i32[(at + (isSecondBullet ? hb_event.swarm_b : hb_event.swarm)) >> 2]
    ];
  }

  /** The part's name and data, or those of the map's entity or tile. Null in an "end". */
  info() {
    if (!core.hb_world_get_side(this.#source.roster.enter(), this.#event(), this.#at(), RESULT))
      return null;
    const info = raw.read_hb_side_info(RESULT);
    const { table, map } = this.#source.roster.world;
    return {
      ...info,
      data: fromProperties(info.data),
      kind: table.kinds[info.kind] ?? "",
      entity: map?.entities[info.entity] ?? null,
    };
  }
}

/** One contact in one step. Copy what must outlast the next step. */
export class Event {
  /** @type {(typeof TYPES)[number]} */
  type = "begin";
  #source;
  #index = 0;

  /** @param {Source} source @param {number} index */
  constructor(source, index) {
    this.#source = source;
    this.#index = index;
    /** The side with the rule's first role. @readonly */
    this.a = new Side(source, 2 * index);
    /** @readonly */
    this.b = new Side(source, 2 * index + 1);
  }

  #at() {
    return addressOf(this.#source, this.#index);
  }

  /** The object that the world was given. */
  get rule() {
    return this.#source.rules[i32[(this.#at() + hb_event.rule) >> 2]];
  }

  /** When a sweep first touches, from 0 to 1. */
  get time() {
    return f32[(this.#at() + hb_event.time) >> 2];
  }

  /** Where they touch, if the rule asks. @param {raw.Vec2} [out] */
  point(out) {
    return raw.read_hb_vec2(this.#at() + hb_event.point, out);
  }

  /** Out of b and toward a, if the rule asks. @param {raw.Vec2} [out] */
  normal(out) {
    return raw.read_hb_vec2(this.#at() + hb_event.normal, out);
  }

  /** The shortest move of a that parts them, if the rule asks. @param {raw.Vec2} [out] */
  push(out) {
    return raw.read_hb_vec2(this.#at() + hb_event.push, out);
  }

  /** With the map, the cell that is touched. */
  cell() {
    const at = this.#at();
    return {
      layer: i32[(at + hb_event.layer) >> 2],
      x: i32[(at + hb_event.cell_x) >> 2],
      y: i32[(at + hb_event.cell_y) >> 2],
    };
  }
}

/** What nearly every game reads is filled in at once. That is quicker, and it comes before the game
 * can add an actor in the slot of one that has gone. @param {Event[]} pool @param {Source} source */
function fillEvents(pool, { roster, items, count }) {
  // Constants in locals, and Roster.read's usual case written out, make this twice as quick.
  const words = i32;
  const { bySlot, generations } = roster;
  const A = hb_event.a + hb_side.actor;
  const B = hb_event.b + hb_side.actor;
  const size = hb_event.SIZE >> 2;
  for (let i = 0, at = items >> 2; i < count; i++, at = (at + size) | 0) {
    const event = pool[i];
    const a = (at + (A >> 2)) | 0;
    const b = (at + (B >> 2)) | 0;
    const slotA = words[a];
    const slotB = words[b];
    event.type = TYPES[words[(at + (hb_event.type >> 2)) | 0]];
    event.a.actor = generations[slotA] === words[(a + 1) | 0] ? bySlot[slotA] : roster.read(a << 2);
    event.b.actor = generations[slotB] === words[(b + 1) | 0] ? bySlot[slotB] : roster.read(b << 2);
  }
}

/** Takes a step's hb_events. @type {(events: Events, at: number) => void} */
export let showEvents;

/** A world's latest events, in an order that is the same on every machine. */
export class Events {
  #source;
  /** @type {Event[]} */
  #pool = [];
  #iterator = new EventIterator(this.#pool);
  /** Bullets that were passed over: at NaN, past the limit, or of no such type. */
  skippedBullets = 0;

  /** @param {Source} source */
  constructor(source) {
    this.#source = source;
  }

  get length() {
    return this.#source.count;
  }

  /** @param {number} index */
  at(index) {
    if (!(index >= 0 && index < this.#source.count))
      throw new RangeError(`there is no event ${index}`);
    return this.#pool[index];
  }

  /** @returns {Iterator<Event>} */
  [Symbol.iterator]() {
    // Only a loop inside another needs an iterator of its own.
    const iterator = this.#iterator.done ? this.#iterator : new EventIterator(this.#pool);
    return iterator.start(this.#source.count);
  }

  static {
    showEvents = (events, at) => {
      const source = events.#source;
      source.items = u32[(at + raw.hb_events.items) >> 2];
      source.count = u32[(at + raw.hb_events.count) >> 2];
      events.skippedBullets = u32[(at + raw.hb_events.skipped_bullets) >> 2];
      while (events.#pool.length < source.count)
        events.#pool.push(new Event(source, events.#pool.length));
      fillEvents(events.#pool, source);
    };
  }
}

// It is its own result, so that a loop makes no object for each event.
class EventIterator {
  done = true;
  index = 0;
  count = 0;

  /** @param {Event[]} pool */
  constructor(pool) {
    this.pool = pool;
  }

  get value() {
    return this.pool[this.index - 1];
  }

  /** @param {number} count */
  start(count) {
    this.done = false;
    this.index = 0;
    this.count = count;
    return this;
  }

  next() {
    this.done = this.index++ >= this.count;
    return /** @type {IteratorResult<Event>} */ (this);
  }

  return() {
    this.done = true;
    return /** @type {IteratorResult<Event>} */ (this);
  }
}
