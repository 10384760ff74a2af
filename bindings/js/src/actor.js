import { check, ERROR, listed, RESULT, result, vec, xy } from "./call.js";
import { enter, resourceOf } from "./handle.js";
import { HitboxError } from "./error.js";
import {
  flag,
  integer,
  number,
  readList,
  text,
  wrappers,
  writeList,
  writeOne,
  writeWide,
  wrongType,
} from "./marshal.js";
import { allocate, core, f32, i32, room, u8, u32 } from "./memory.js";
import * as raw from "./raw.js";
import { moveOptionsIn, readWalked } from "./walk.js";

/** @typedef {import("./world.js").World} World */

const MAP_SLOT = raw.HB_MAX_ACTORS;

/** A world's actors by slot, so that its answers give the objects that the game already has. */
export class Roster {
  /** @type {Actor[]} */
  bySlot = [];
  /** Theirs again, side by side, since the objects lie all over the heap. @type {number[]} */
  generations = [];

  /** @param {World} world */
  constructor(world) {
    this.world = world;
    this.map = new Actor(this, MAP_SLOT, Number(raw.HB_MAP_ACTOR >> 32n));
  }

  /** The actor whose handle lies at an address. @param {number} at */
  read(at) {
    const slot = i32[at >> 2];
    const generation = i32[(at >> 2) + 1];
    if (slot === MAP_SLOT) return this.map;
    if (!generation) return null;
    if (this.generations[slot] !== generation) {
      this.generations[slot] = generation;
      this.bySlot[slot] = new Actor(this, slot, generation);
    }
    return this.bySlot[slot];
  }

  /** Starts a call on the world, and gives its pointer. */
  enter() {
    current = this;
    return enter(this.world, "hb_world");
  }

  /** @param {string} role */
  numberOf(role) {
    const found = core.hb_table_find_role(core.hb_world_table(this.enter()), text(role, "role"));
    if (found < 0) throw new HitboxError("argument", `the table has no role "${role}"`);
    return found;
  }
}

/** That of the call under way. @type {Roster | null} */
let current = null;

/** The last list of actors that was given, and the same as an array of hb_actor. */
const last = { actors: /** @type {Actor[]} */ ([]), handles: 0, capacity: 0 };

/** A game gives much the same list in each frame, so only what has changed is read and written.
 * @param {Actor[]} actors @param {number} count */
export function handlesIn(actors, count) {
  const known = last.actors;
  if (count > last.capacity) {
    const handles = allocate(16 * count);
    core.free(last.handles);
    [last.handles, last.capacity, known.length] = [handles, 2 * count, 0];
  }
  if (known.length && known[0].world !== current?.world) known.length = 0;
  for (let i = 0; i < count; i++) {
    if (i < known.length && actors[i] === known[i]) continue;
    wrappers.writeActor(last.handles + 8 * i, actors[i]);
    known[i] = actors[i];
  }
  return last.handles;
}

/** So that the last world to be used can be collected too. */
export function forgetCurrentRoster() {
  current = null;
  last.actors.length = 0;
}

wrappers.readActor = (at) =>
  u32[at >> 2] | u32[(at >> 2) + 1] && current ? current.read(at) : null;
wrappers.writeActor = (at, actor) => {
  if (!(actor instanceof Actor) || actor.world !== current?.world)
    throw wrongType("an actor", "one of this world's", actor);
  i32[at >> 2] = actor.slot;
  i32[(at >> 2) + 1] = actor.generation;
};

/** @param {raw.Filter} [filter] */
export const filterIn = (filter) => writeOne(filter, raw.hb_filter.SIZE, raw.write_hb_filter);

/** One thing in a world. Once it has been removed, using it throws a HitboxError whose code is "stale". */
export class Actor {
  /** Small, and used again after the actor is removed: an index for the game's own arrays.
   * @readonly @type {number} */
  slot = 0;
  /** @readonly @type {number} */
  generation = 0;
  /** The game's own, such as its sprite. Unlike `user`, snapshots do not hold it. @type {any} */
  data;
  #roster;

  /** Make one with World.add. @param {Roster} roster @param {number} slot @param {number} generation */
  constructor(roster, slot, generation) {
    this.#roster = roster;
    /** @readonly */ this.world = roster.world;
    this.slot = slot;
    this.generation = generation;
    /** What C calls it. @readonly */
    this.handle = (BigInt(generation >>> 0) << 32n) | BigInt(slot);
  }

  /** Whether it stands for the world's map, in an event or an answer. */
  get isMap() {
    return this.slot === MAP_SLOT;
  }

  get exists() {
    return !!core.hb_actor_exists(this.#roster.enter(), this.handle);
  }

  /** It starts no call, since an actor may serve as the {x, y} of one that is under way. */
  #options() {
    check(
      core.hb_actor_get(resourceOf(this.world, "hb_world").pointer, this.handle, RESULT, ERROR),
    );
    return RESULT;
  }

  get x() {
    const at = this.#options() + raw.hb_actor_options.at;
    return f32[at >> 2];
  }

  get y() {
    const at = this.#options() + raw.hb_actor_options.at;
    return f32[(at >> 2) + 1];
  }

  /** All that World.add takes. @param {raw.ActorOptionsRead} [out] */
  get(out) {
    return raw.read_hb_actor_options(this.#options(), out);
  }

  /** Changes the options that are given, and leaves the rest. @param {raw.ActorOptions} changes */
  set(changes) {
    const world = this.#roster.enter();
    const at = room(raw.hb_actor_options.SIZE);
    check(core.hb_actor_get(world, this.handle, at, ERROR));
    raw.write_hb_actor_options(at, changes);
    check(core.hb_actor_set(world, this.handle, at, ERROR));
  }

  /** If it sweeps, it is tested along the way. @param {number} x @param {number} y */
  setPosition(x, y) {
    check(core.hb_actor_set_position(this.#roster.enter(), this.handle, xy(x, y), ERROR));
  }

  /** Moves it without sweeping. @param {number} x @param {number} y */
  teleport(x, y) {
    check(core.hb_actor_teleport(this.#roster.enter(), this.handle, xy(x, y), ERROR));
  }

  /** @param {number} frame */
  setFrame(frame) {
    check(
      core.hb_actor_set_frame(this.#roster.enter(), this.handle, integer(frame, "frame"), ERROR),
    );
  }

  /** @param {number} angle In degrees, clockwise. */
  setPose(angle, flipX = false, flipY = false, scale = 1) {
    const world = this.#roster.enter();
    f32[(RESULT + raw.hb_pose.angle) >> 2] = number(angle, "angle");
    f32[(RESULT + raw.hb_pose.scale) >> 2] = number(scale, "scale");
    u8[RESULT + raw.hb_pose.flip_x] = flag(flipX, "flipX");
    u8[RESULT + raw.hb_pose.flip_y] = flag(flipY, "flipY");
    check(core.hb_actor_set_pose(world, this.handle, RESULT, ERROR));
  }

  /** @param {number} x @param {number} y */
  setStretch(x, y) {
    check(
      core.hb_actor_set_stretch(
        this.#roster.enter(),
        this.handle,
        number(x, "x"),
        number(y, "y"),
        ERROR,
      ),
    );
  }

  /** Parts of its own, in place of its frame's. Null goes back to those. @param {raw.Part[] | null} parts */
  setParts(parts) {
    const world = this.#roster.enter();
    const list =
      parts === null ? 0 : writeList(parts, raw.hb_part.SIZE, raw.write_hb_part, "parts");
    check(core.hb_actor_set_parts(world, this.handle, list, parts?.length ?? 0, ERROR));
  }

  /** Switches one role off or on, or with no role the whole actor. @param {boolean} enabled @param {string} [role] */
  enable(enabled, role) {
    const world = this.#roster.enter();
    check(
      core.hb_actor_enable(
        world,
        this.handle,
        role === undefined ? 0 : text(role, "role"),
        flag(enabled, "enabled"),
        ERROR,
      ),
    );
  }

  /** @param {string} [role] */
  isEnabled(role) {
    this.#options();
    const world = this.#roster.enter();
    return !!core.hb_actor_is_enabled(
      world,
      this.handle,
      role === undefined ? 0 : text(role, "role"),
    );
  }

  /** Where a named point of its frame is in the world, or with no name its origin.
   * @param {string} [name] @param {raw.Vec2} [out] */
  point(name, out) {
    const world = this.#roster.enter();
    check(
      core.hb_actor_point(
        world,
        this.handle,
        name === undefined ? 0 : text(name, "name"),
        RESULT,
        ERROR,
      ),
    );
    return raw.read_hb_vec2(RESULT, out);
  }

  /** Makes it follow another. From then on its position and pose are from that one's. @param {Actor} parent */
  attach(parent, x = 0, y = 0) {
    const world = this.#roster.enter();
    wrappers.writeActor(RESULT, parent);
    check(
      core.hb_actor_attach(
        world,
        this.handle,
        parent.handle,
        number(x, "x"),
        number(y, "y"),
        ERROR,
      ),
    );
  }

  detach() {
    check(core.hb_actor_detach(this.#roster.enter(), this.handle, ERROR));
  }

  /** @returns {Actor | null} */
  get parent() {
    this.#options();
    writeWide(
      RESULT,
      BigInt.asUintN(64, core.hb_actor_parent(this.#roster.enter(), this.handle)),
      "parent",
    );
    return this.#roster.read(RESULT);
  }

  /** Starts a new attack: `once` rules forget whom it has hit. */
  rearm() {
    check(core.hb_actor_rearm(this.#roster.enter(), this.handle, ERROR));
  }

  /** Its contacts end in the next step. */
  remove() {
    check(core.hb_actor_remove(this.#roster.enter(), this.handle, ERROR));
  }

  /** What it would touch if it stood there. @param {raw.Vec2} at @param {raw.Filter} [filter] @param {raw.Found[]} [out] */
  overlap(at, filter, out) {
    const world = this.#roster.enter();
    const among = filterIn(listing(filter));
    return listed(
      (found, most) =>
        result(
          core.hb_actor_overlap(world, this.handle, vec(at), among, found, most, RESULT, ERROR),
        ),
      raw.hb_found.SIZE,
      raw.read_hb_found,
      out,
    );
  }

  /** Moves it by its part of this role, sliding along what is solid.
   * @param {string} role @param {number} dx @param {number} dy
   * @param {import("./walk.js").MoveOptions} [options] @param {raw.Filter} [solid] What blocks it. The default is the role "solid".
   * @param {import("./walk.js").Walked} [out] */
  walk(role, dx, dy, options, solid, out) {
    const own = this.#roster.numberOf(role);
    const world = this.#roster.enter();
    check(
      core.hb_actor_walk(
        world,
        this.handle,
        own,
        number(dx, "dx"),
        number(dy, "dy"),
        filterIn(solid),
        moveOptionsIn(options),
        RESULT,
        ERROR,
      ),
    );
    return readWalked(RESULT, this.world.map, out);
  }

  /** Moves a solid or one-way actor, and with it those of role `riders` that ride it or are in its way.
   * @param {string} riders @param {number} dx @param {number} dy
   * @param {import("./walk.js").MoveOptions} [options] @param {raw.Filter} [solid] @param {raw.Passenger[]} [out] */
  carry(riders, dx, dy, options, solid, out) {
    const role = this.#roster.numberOf(riders);
    const world = this.#roster.enter();
    check(
      core.hb_actor_carry(
        world,
        this.handle,
        role,
        number(dx, "dx"),
        number(dy, "dy"),
        filterIn(solid),
        moveOptionsIn(options),
        RESULT,
        ERROR,
      ),
    );
    const { items, count } = raw.hb_passengers;
    return readList(
      u32[(RESULT + items) >> 2],
      u32[(RESULT + count) >> 2],
      raw.hb_passenger.SIZE,
      raw.read_hb_passenger,
      out,
    );
  }
}

/** A filter for a call that lists. @param {raw.Filter} [filter] */
export function listing(filter) {
  if (filter?.any) throw new TypeError('"any" lists nothing: use "first"');
  return filter;
}
