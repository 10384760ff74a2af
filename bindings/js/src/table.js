import { copyIn, ERROR, RESULT, result, saved } from "./call.js";
import { fromProperties, toProperties } from "./data.js";
import { HitboxError } from "./error.js";
import { enter, Handle, Resource } from "./handle.js";
import { integer, number, scratchOf, text, writeList } from "./marshal.js";
import { begin, core, textAt, u32 } from "./memory.js";
import * as raw from "./raw.js";

/** @typedef {import("./data.js").Data} Data */
/** @typedef {{role: string, shape: import("./shape.js").Shape, name?: string, data?: Data}} Part */
/** @typedef {Omit<raw.Frame, "parts"> & {parts: Part[], name?: string, data?: Data}} Frame */
/** `loop` is the index in `frames` to go back to. Without it the clip plays once.
 * @typedef {{frames: number[], loop?: number, data?: Data}} Clip */
/** @typedef {{frames: Frame[], clips?: Record<string, Clip>, data?: Data}} Kind */

/** @type {(thing: {name?: string, data?: Data}) => raw.Label} */
const labelOf = ({ name, data }) => ({ name, data: toProperties(data) });

/** @type {<T extends {name?: string, data?: Data}>(thing: T) => Omit<T, "name" | "data">} */
function unlabelled(thing) {
  const rest = { ...thing };
  delete rest.name;
  delete rest.data;
  return rest;
}

/** @param {Record<string, Kind | Part[]>} given */
function create(given) {
  const kinds = Object.values(given).map((kind) =>
    Array.isArray(kind) ? { frames: [{ parts: kind }] } : kind,
  );
  const bare = Object.keys(given).map((name, i) => ({
    ...unlabelled(kinds[i]),
    name,
    frames: kinds[i].frames.map((frame) => ({
      ...unlabelled(frame),
      parts: frame.parts.map(unlabelled),
    })),
    clips: Object.entries(kinds[i].clips ?? {}).map(([name, { loop, ...clip }]) => ({
      ...unlabelled(clip),
      name,
      loops: loop !== undefined,
      loopStart: loop,
    })),
  }));
  const labels = kinds.map((kind) => ({
    data: toProperties(kind.data),
    frames: kind.frames.map((frame) => ({
      frame: labelOf(frame),
      parts: frame.parts.map(labelOf),
    })),
    clips: Object.values(kind.clips ?? {}).map((clip) => toProperties(clip.data)),
  }));
  begin();
  const options = scratchOf({ labels }, raw.hb_table_options.SIZE, raw.write_hb_table_options);
  return result(
    core.hb_table_create(
      writeList(bare, raw.hb_kind.SIZE, raw.write_hb_kind, "kinds"),
      bare.length,
      options,
      RESULT,
      ERROR,
    ),
  );
}

/** @param {number} at */
function readLabel(at) {
  const { name, data } = raw.read_hb_label(at);
  return { name, data: fromProperties(data) };
}

/** @param {number} kindAt @param {number} labelsAt @returns {Required<Kind>} */
function readKind(kindAt, labelsAt) {
  const { frames, clips } = raw.read_hb_kind(kindAt);
  const frameLabels = u32[(labelsAt + raw.hb_kind_labels.frames) >> 2];
  const clipData = u32[(labelsAt + raw.hb_kind_labels.clips) >> 2];
  return {
    data: fromProperties(raw.read_hb_data(labelsAt + raw.hb_kind_labels.data)),
    frames: frames.map((frame, i) => {
      const at = frameLabels + i * raw.hb_frame_labels.SIZE;
      const partLabels = u32[(at + raw.hb_frame_labels.parts) >> 2];
      const parts = frame.parts.map((part, j) => ({
        ...part,
        ...readLabel(partLabels + j * raw.hb_label.SIZE),
      }));
      return { ...frame, ...readLabel(at), parts };
    }),
    clips: Object.fromEntries(
      clips.map(({ name, frames, loops, loopStart }, i) => [
        name,
        {
          frames,
          loop: loops ? loopStart : undefined,
          data: fromProperties(raw.read_hb_data(clipData + i * raw.hb_data.SIZE)),
        },
      ]),
    ),
  };
}

/** A game's hitboxes: kinds have frames, and frames have parts. It never changes. */
export class Table extends Handle {
  /** @readonly @type {readonly string[]} */
  kinds;
  /** @readonly @type {readonly string[]} */
  roles;
  /** @type {Map<number, Required<Kind>>} */
  #described = new Map();

  /** @param {Record<string, Kind | Part[]>} kinds By name. A list of parts is a kind with one frame. */
  constructor(kinds) {
    super(
      kinds instanceof Resource
        ? kinds
        : new Resource("hb_table", create(kinds), core.hb_table_destroy),
    );
    const table = enter(this, "hb_table");
    this.kinds = Array.from({ length: core.hb_table_kind_count(table) }, (_, i) =>
      textAt(u32[core.hb_table_kind(table, i) >> 2]),
    );
    this.roles = Array.from({ length: core.hb_table_role_count(table) }, (_, i) =>
      textAt(core.hb_table_role(table, i)),
    );
  }

  /** From what `hitbox bake -o game.hbx` writes. @param {import("./call.js").Bytes} bytes */
  static load(bytes) {
    begin();
    const table = result(core.hb_table_load(copyIn(bytes), bytes.byteLength, 0, RESULT, ERROR));
    return new Table(/** @type {any} */ (new Resource("hb_table", table, core.hb_table_destroy)));
  }

  save() {
    return saved(core.hb_table_save, enter(this, "hb_table"));
  }

  /** @param {string} kind */
  #numberOf(kind) {
    const found = core.hb_table_find_kind(enter(this, "hb_table"), text(kind, "kind"));
    if (found < 0) throw new HitboxError("argument", `the table has no kind "${kind}"`);
    return found;
  }

  /** @param {number} kind @param {string} clip */
  #clipOf(kind, clip) {
    const found = core.hb_table_find_clip(enter(this, "hb_table"), kind, text(clip, "clip"));
    if (found < 0) throw new HitboxError("argument", `"${this.kinds[kind]}" has no clip "${clip}"`);
    return found;
  }

  /** A kind's frames, clips and data, as the constructor takes them. @param {string} name */
  kind(name) {
    const kind = this.#numberOf(name);
    const table = enter(this, "hb_table");
    let described = this.#described.get(kind);
    if (!described)
      this.#described.set(
        kind,
        (described = readKind(core.hb_table_kind(table, kind), core.hb_table_labels(table, kind))),
      );
    return described;
  }

  /** Where a clip is, this many ticks after it starts.
   * @param {string} kind @param {string} clip @param {number} tick @param {raw.Playhead} [out] */
  play(kind, clip, tick, ticksPerSecond = 60, out) {
    const owner = this.#numberOf(kind);
    const playing = this.#clipOf(owner, clip);
    if (
      !core.hb_table_play(
        enter(this, "hb_table"),
        owner,
        playing,
        integer(tick, "tick"),
        integer(ticksPerSecond, "ticksPerSecond"),
        RESULT,
      )
    ) {
      throw new RangeError("ticksPerSecond must be at least 1");
    }
    return raw.read_hb_playhead(RESULT, out);
  }

  /** The frame that a clip shows this long after it starts.
   * @param {string} kind @param {string} clip @param {number} ms */
  clipFrame(kind, clip, ms) {
    const owner = this.#numberOf(kind);
    const frame = core.hb_table_clip_frame(
      enter(this, "hb_table"),
      owner,
      this.#clipOf(owner, clip),
      number(ms, "ms"),
    );
    if (frame < 0) throw new RangeError(`ms is ${ms}, which is too late`);
    return frame;
  }
}
