// Hitboxes on skeletons, in 3D, with rewind.
import { check, copyIn, ERROR, listed, RESULT, result, saved } from "./call.js";
import { HitboxError } from "./error.js";
import { enter, Handle, Resource, resourceOf } from "./handle.js";
import {
  flag,
  integer,
  lengthOf,
  number,
  readList,
  scratchOf,
  word,
  writeList,
  writeOne,
  wrongType,
} from "./marshal.js";
import { begin, core, f32, f64, i32, room, scratch, u8, u32 } from "./memory.js";
import * as raw from "./raw.js";

/** @typedef {Omit<raw.StageQuery, "ignore" | "rewind"> & {ignore?: Body}} Query With `time`, it rewinds. */
/** @typedef {Omit<raw.StageHit, "body" | "rig" | "zone"> & {body: Body, rig: Rig, zone: string}} BodyHit */

/** Which solids sit on which bones. It never changes. */
export class Rig extends Handle {
  /** @param {raw.RigDesc} description */
  constructor(description) {
    if (description instanceof Resource) {
      super(description);
    } else {
      begin();
      const rig = result(
        core.hb_rig_create(
          scratchOf(description, raw.hb_rig_desc.SIZE, raw.write_hb_rig_desc),
          0,
          RESULT,
          ERROR,
        ),
      );
      super(new Resource("hb_rig", rig, core.hb_rig_destroy));
    }
    const { parts, bones, zones } = raw.read_hb_rig_desc(
      core.hb_rig_describe(enter(this, "hb_rig")),
    );
    /** @readonly */ this.parts = parts;
    /** @readonly */ this.bones = bones;
    /** Best first. @readonly */ this.zones = zones;
  }

  /** From the bytes of an .hbr file. @param {import("./call.js").Bytes} bytes */
  static load(bytes) {
    begin();
    const rig = result(core.hb_rig_load(copyIn(bytes), bytes.byteLength, 0, RESULT, ERROR));
    return new Rig(/** @type {any} */ (new Resource("hb_rig", rig, core.hb_rig_destroy)));
  }

  save() {
    return saved(core.hb_rig_save, enter(this, "hb_rig"));
  }
}

/** Each stage's rigs, by their addresses. Its history may use one long after its body has gone.
 * @type {WeakMap<Stage, Map<number, Rig>>} */
const rigsOf = new WeakMap();

/** @param {Stage} stage @param {Rig} rig */
function borrowRig(stage, rig) {
  const resource = resourceOf(rig, "hb_rig");
  const rigs = /** @type {Map<number, Rig>} */ (rigsOf.get(stage));
  if (!rigs.has(resource.pointer)) resourceOf(stage, "hb_stage").borrow(resource);
  rigs.set(resource.pointer, rig);
  return resource.pointer;
}

/** @param {Body} body */
function bodyIn({ index, generation }) {
  const at = room(raw.hb_body.SIZE);
  u32[(at + raw.hb_body.index) >> 2] = index;
  u32[(at + raw.hb_body.generation) >> 2] = generation;
  return at;
}

/** @param {Stage} stage @param {Query} [query] */
function queryIn(stage, query) {
  if (!query) return 0;
  const { ignore, ...rest } = query;
  if (ignore && !(ignore instanceof Body && ignore.stage === stage))
    throw wrongType("ignore", "a body of this stage", ignore);
  const all = {
    ...rest,
    rewind: query.time !== undefined,
    ignore: ignore && { index: ignore.index, generation: ignore.generation },
  };
  return writeOne(all, raw.hb_stage_query.SIZE, raw.write_hb_stage_query);
}

/** A rig in a pose, on a stage. Nothing hits it until it has been posed. */
export class Body {
  /** The game's own. @type {any} */
  data;

  /** Make one with Stage.add. @param {Stage} stage @param {number} index @param {number} generation */
  constructor(stage, index, generation) {
    /** @readonly */ this.stage = stage;
    /** @readonly */ this.index = index;
    /** @readonly */ this.generation = generation;
  }

  /** @param {Float32Array} matrices From each bone's space to the world's. The default layout is three.js's.
   * @param {{layout?: raw.MatrixLayout, teleport?: boolean}} [options] */
  pose(matrices, options) {
    if (!(matrices instanceof Float32Array))
      throw wrongType("matrices", "a Float32Array", matrices);
    const stage = enter(this.stage, "hb_stage");
    const layout = options?.layout ?? "columns_4x4";
    const pose = scratch(raw.hb_bone_pose.SIZE);
    const floats = room(matrices.byteLength);
    f32.set(matrices, floats >> 2);
    u32[(pose + raw.hb_bone_pose.matrices) >> 2] = floats;
    i32[(pose + raw.hb_bone_pose.layout) >> 2] = word(layout, raw.hb_matrix_layout, "layout");
    i32[(pose + raw.hb_bone_pose.count) >> 2] = integer(
      matrices.length / (layout.endsWith("4x4") ? 16 : 12),
      "the number of matrices",
    );
    u8[pose + raw.hb_bone_pose.teleport] = flag(options?.teleport ?? false, "teleport");
    check(core.hb_body_pose(stage, bodyIn(this), pose, ERROR));
  }

  /** @param {Rig} rig */
  setRig(rig) {
    check(
      core.hb_body_set_rig(
        enter(this.stage, "hb_stage"),
        bodyIn(this),
        borrowRig(this.stage, rig),
        ERROR,
      ),
    );
  }

  /** @param {number} team */
  setTeam(team) {
    check(
      core.hb_body_set_team(
        enter(this.stage, "hb_stage"),
        bodyIn(this),
        integer(team, "team"),
        ERROR,
      ),
    );
  }

  /** @param {boolean} alive */
  setAlive(alive) {
    check(
      core.hb_body_set_alive(
        enter(this.stage, "hb_stage"),
        bodyIn(this),
        flag(alive, "alive"),
        ERROR,
      ),
    );
  }

  /** Its present state. */
  get() {
    check(core.hb_body_get(enter(this.stage, "hb_stage"), bodyIn(this), RESULT, ERROR));
    const info = raw.read_hb_body_info(RESULT);
    return { ...info, rig: /** @type {Rig} */ (rigsOf.get(this.stage)?.get(info.rig)) };
  }

  /** Its parts in world space, for drawing. @param {number} [time] */
  solids(time) {
    const stage = enter(this.stage, "hb_stage");
    const at = room(raw.HB_MAX_RIG_PARTS * raw.hb_solid.SIZE);
    const count = result(
      core.hb_body_solids(stage, bodyIn(this), queryIn(this.stage, { time }), at, RESULT, ERROR),
    );
    return readList(at, count, raw.hb_solid.SIZE, raw.read_hb_solid);
  }

  /** The history keeps it. */
  remove() {
    check(core.hb_body_remove(enter(this.stage, "hb_stage"), bodyIn(this), ERROR));
  }
}

/** Bodies, and a ring of their past poses. */
export class Stage extends Handle {
  /** The latest at each index. @type {Body[]} */
  #bodies = [];

  /** @param {raw.StageOptions} [options] */
  constructor(options) {
    begin();
    const stage = result(
      core.hb_stage_create(
        writeOne(options, raw.hb_stage_options.SIZE, raw.write_hb_stage_options),
        RESULT,
        ERROR,
      ),
    );
    super(new Resource("hb_stage", stage, core.hb_stage_destroy));
    rigsOf.set(this, new Map());
  }

  /** @param {Rig} rig */
  add(rig, team = 0) {
    check(
      core.hb_body_create(
        enter(this, "hb_stage"),
        borrowRig(this, rig),
        integer(team, "team"),
        RESULT,
        ERROR,
      ),
    );
    const { index, generation } = raw.read_hb_body(RESULT);
    return (this.#bodies[index] = new Body(this, index, generation));
  }

  /** Adds the present to the history. @param {number} time In any unit, and later than the last. */
  record(time) {
    check(core.hb_stage_record(enter(this, "hb_stage"), number(time, "time"), ERROR));
  }

  /** The times that a query may rewind to, or null. */
  get history() {
    const any = core.hb_stage_history(enter(this, "hb_stage"), RESULT, RESULT + 8);
    return any ? { oldest: f64[RESULT >> 3], newest: f64[(RESULT >> 3) + 1] } : null;
  }

  /** @param {number} at @returns {BodyHit} */
  #readHit = (at) => {
    const hit = raw.read_hb_stage_hit(at);
    const { index, generation } = hit.body;
    const rig = /** @type {Rig} */ (rigsOf.get(this)?.get(hit.rig));
    const body =
      this.#bodies[index]?.generation === generation
        ? this.#bodies[index]
        : new Body(this, index, generation);
    return { ...hit, body, rig, zone: rig.zones[hit.zone] };
  };

  /** @param {number} at */
  #hitOrMiss = (at) => (i32[(at + raw.hb_stage_hit.part) >> 2] < 0 ? null : this.#readHit(at));

  /** @param {Query | undefined} query
   * @param {(stage: number, query: number, hits: number, capacity: number) => number} ask */
  #list(query, ask) {
    const stage = enter(this, "hb_stage");
    const at = queryIn(this, query);
    return listed(
      (hits, capacity) => result(ask(stage, at, hits, capacity)),
      raw.hb_stage_hit.SIZE,
      this.#readHit,
    );
  }

  /** The first hit along a ray, or null. @param {raw.Ray3} ray @param {Query} [query] */
  ray(ray, query) {
    check(
      core.hb_stage_ray_first(
        enter(this, "hb_stage"),
        rayIn(ray),
        queryIn(this, query),
        RESULT,
        ERROR,
      ),
    );
    return this.#hitOrMiss(RESULT);
  }

  /** The same for many rays, and faster. @param {raw.Ray3[]} rays @param {Query} [query] */
  rays(rays, query) {
    const stage = enter(this, "hb_stage");
    const hits = room(lengthOf(rays, "rays") * raw.hb_stage_hit.SIZE);
    const list = writeList(rays, raw.hb_ray3.SIZE, writeRay, "rays");
    const skipped = result(
      core.hb_stage_ray_batch(stage, list, rays.length, queryIn(this, query), hits, RESULT, ERROR),
    );
    if (skipped)
      throw new HitboxError(
        "argument",
        `${skipped} of the rays have no direction, or are past a limit`,
      );
    return readList(hits, rays.length, raw.hb_stage_hit.SIZE, this.#hitOrMiss);
  }

  /** Whether a ray hits anything. @param {raw.Ray3} ray @param {Query} [query] */
  rayHits(ray, query) {
    check(
      core.hb_stage_ray_any(
        enter(this, "hb_stage"),
        rayIn(ray),
        queryIn(this, query),
        RESULT,
        ERROR,
      ),
    );
    return u8[RESULT] !== 0;
  }

  /** Every hit along a ray, nearest first. @param {raw.Ray3} ray @param {Query} [query] */
  pierce(ray, query) {
    return this.#list(query, (stage, at, hits, most) =>
      core.hb_stage_ray_all(stage, rayIn(ray), at, hits, most, RESULT, ERROR),
    );
  }

  /** @param {raw.Capsule3} capsule @param {Query} [query] */
  overlap(capsule, query) {
    return this.#list(query, (stage, at, hits, most) =>
      core.hb_stage_overlap(stage, capsuleIn(capsule), at, hits, most, RESULT, ERROR),
    );
  }

  /** What a weapon meets between two poses. @param {raw.Capsule3} from @param {raw.Capsule3} to @param {Query} [query] */
  swing(from, to, query) {
    return this.#list(query, (stage, at, hits, most) =>
      core.hb_stage_swing(stage, capsuleIn(from), capsuleIn(to), at, hits, most, RESULT, ERROR),
    );
  }
}

/** A ray with no length goes on for ever. @type {(at: number, ray: raw.Ray3) => void} */
function writeRay(at, ray) {
  f32[(at + raw.hb_ray3.length) >> 2] = Infinity;
  raw.write_hb_ray3(at, ray);
}

/** @param {raw.Ray3} ray */
const rayIn = (ray) => scratchOf(ray, raw.hb_ray3.SIZE, writeRay);
/** @param {raw.Capsule3} capsule */
const capsuleIn = (capsule) => scratchOf(capsule, raw.hb_capsule3.SIZE, raw.write_hb_capsule3);
