// Generated from the headers by: make generate
import { f32, f64, i32, textAt, u32, u8 } from "./memory.js";
import {
  byte, flag, integer, natural, number, onlyKeys, readList, readWide, text, word, wrappers,
  writeFixed, writeList, writeOne, writeWide,
} from "./marshal.js";

export const HB_GRID = 256;
export const HB_MAX_POSITION = 2097152;
export const HB_MAX_EXTENT = 16384;
export const HB_OK = 0;
export const HB_ERR_ARGUMENT = 1;
export const HB_ERR_LIMIT = 2;
export const HB_ERR_MEMORY = 3;
export const HB_ERR_FORMAT = 4;
export const HB_ERR_STALE = 5;
export const HB_ERR_IO = 6;
export const HB_ERR_USAGE = 7;
export const HB_MAX_VERTICES = 16;
export const HB_SHAPE_INVALID = 0;
export const HB_SHAPE_POINT = 1;
export const HB_SHAPE_BOX = 2;
export const HB_SHAPE_CIRCLE = 3;
export const HB_SHAPE_CAPSULE = 4;
export const HB_SHAPE_POLYGON = 5;
export const HB_SHAPE_MASK = 6;
export const HB_MAX_ACTORS = 16777216;
export const HB_MAX_ANCESTORS = 64;
export const HB_MAX_SWARM_SHAPES = 65536;
export const HB_MAX_SWARM_TARGETS = 16777216;
export const HB_MAX_TURNED_REACH = 4096;
export const HB_MAX_PAIR_OFFSETS = 67108864;
export const HB_MAX_NAME = 255;
export const HB_MAX_PROPERTIES = 256;
export const HB_MAX_TEXT = 65535;
export const HB_MAX_DATA_BYTES = 268435456;
export const HB_PROPERTY_NUMBER = 0;
export const HB_PROPERTY_TEXT = 1;
export const HB_PROPERTY_BOOL = 2;
export const HB_MAX_ROLES = 32;
export const HB_MAX_FRAME_PARTS = 65535;
export const HB_MAX_TABLE_ITEMS = 4194304;
export const HB_MAX_FRAME_MS = 3600000;
export const HB_MAX_TILES = 1048576;
export const HB_MAX_MAP_LAYERS = 1024;
export const HB_MAX_MAP_OBJECTS = 1048576;
export const HB_MAX_MAP_CELLS = 536870912;
export const HB_CELL_FLIP_X = 2147483648;
export const HB_CELL_FLIP_Y = 1073741824;
export const HB_CELL_TRANSPOSE = 536870912;
export const HB_CELL_TILE = 268435455;
export const HB_MAX_CARVE = 4096;
export const HB_MAX_NORMAL_RADIUS = 32;
export const HB_FILL_LAYER = 1024;
export const HB_FILL_SIDE = 32;
export const HB_MAX_RULES = 64;
export const HB_MAX_WORKERS = 64;
export const HB_MAX_AGAIN = 16777216;
export const HB_BEGIN = 1;
export const HB_STAY = 2;
export const HB_END = 3;
export const HB_NO_BULLET = 4294967295;
export const HB_MAP_ACTOR = 4311744512n;
export const HB_MAX_FILTER_ROLES = 8;
export const HB_MAX_MAP_ENTITIES = 1048576;
export const HB_MAX_MAP_POINTS = 4194304;
export const HB_LABEL_MAP = 0;
export const HB_LABEL_TILE = 1;
export const HB_LABEL_LAYER = 2;
export const HB_LABEL_ENTITY_LAYER = 3;
export const HB_LABEL_ENTITY = 4;
export const HB_MAX_RIG_PARTS = 64;
export const HB_MAX_RIG_BONES = 4096;
export const HB_MAX_RIG_EXTENT = 1000000;
export const HB_MAX_STAGE_POSITION = 1000000000;
export const HB_MAX_STAGE_BODIES = 65536;
export const HB_MAX_STAGE_TICKS = 4096;
export const HB_SOLID_SPHERE = 0;
export const HB_SOLID_CAPSULE = 1;
export const HB_SOLID_BOX = 2;
export const HB_MATRIX_COLUMNS_4X4 = 0;
export const HB_MATRIX_COLUMNS_3X4 = 1;
export const HB_MATRIX_ROWS_4X4 = 2;
export const HB_MATRIX_ROWS_3X4 = 3;

/** @typedef {"ok" | "err_argument" | "err_limit" | "err_memory" | "err_format" | "err_stale" | "err_io" | "err_usage"} Status */
/** @type {Record<number, Status>} */
export const hb_status = { 0: "ok", 1: "err_argument", 2: "err_limit", 3: "err_memory", 4: "err_format", 5: "err_stale", 6: "err_io", 7: "err_usage" };

/** @typedef {"invalid" | "point" | "box" | "circle" | "capsule" | "polygon" | "mask"} ShapeType */
/** @type {Record<number, ShapeType>} */
export const hb_shape_type = { 0: "invalid", 1: "point", 2: "box", 3: "circle", 4: "capsule", 5: "polygon", 6: "mask" };

/** @typedef {"number" | "text" | "bool"} PropertyType */
/** @type {Record<number, PropertyType>} */
export const hb_property_type = { 0: "number", 1: "text", 2: "bool" };

/** @typedef {"begin" | "stay" | "end"} EventType */
/** @type {Record<number, EventType>} */
export const hb_event_type = { 1: "begin", 2: "stay", 3: "end" };

/** @typedef {"map" | "tile" | "layer" | "entity_layer" | "entity"} MapLabelOwner */
/** @type {Record<number, MapLabelOwner>} */
export const hb_map_label_owner = { 0: "map", 1: "tile", 2: "layer", 3: "entity_layer", 4: "entity" };

/** @typedef {"sphere" | "capsule" | "box"} SolidType */
/** @type {Record<number, SolidType>} */
export const hb_solid_type = { 0: "sphere", 1: "capsule", 2: "box" };

/** @typedef {"columns_4x4" | "columns_3x4" | "rows_4x4" | "rows_3x4"} MatrixLayout */
/** @type {Record<number, MatrixLayout>} */
export const hb_matrix_layout = { 0: "columns_4x4", 1: "columns_3x4", 2: "rows_4x4", 3: "rows_3x4" };

export const hb_error = Object.freeze({ SIZE: 512, status: 0, message: 4 });

export const hb_allocator = Object.freeze({ SIZE: 12, allocate: 0, release: 4, context: 8 });

export const hb_vec2 = Object.freeze({ SIZE: 8, x: 0, y: 4 });
/**
 * Pixels: x runs right and y runs down.
 * @typedef {object} Vec2
 * @property {number} x
 * @property {number} y
 */
/** @type {(at: number, value: Vec2) => void} */
export const write_hb_vec2 = (at, value) => {
  f32[at >> 2] = number(value.x, "x");
  f32[(at + 4) >> 2] = number(value.y, "y");
};
/** @type {(at: number, out?: Vec2 | null) => Vec2} */
export const read_hb_vec2 = (at, out) => {
  if (!out) return { x: f32[at >> 2], y: f32[(at + 4) >> 2] };
  out.x = f32[at >> 2];
  out.y = f32[(at + 4) >> 2];
  return out;
};

export const hb_mask_options = Object.freeze({ SIZE: 56, alpha_threshold: 0, use_key: 1, key: 4, stride: 8, allocator: 12, reserved: 24 });
/**
 * @typedef {object} MaskOptions
 * @property {number | null} [alphaThreshold] A pixel is set when its alpha is above this.
 * @property {boolean | null} [useKey] Whether pixels of the colour `key` are clear, whatever their alpha.
 * @property {number | null} [key] `0xRRGGBB`.
 * @property {number | null} [stride] Bytes from one row to the next. Zero: rows are packed.
 */
const keys_hb_mask_options = new Set(["alphaThreshold", "useKey", "key", "stride"]);
/** @type {(at: number, value: MaskOptions) => void} */
export const write_hb_mask_options = (at, value) => {
  onlyKeys(value, keys_hb_mask_options, "MaskOptions");
  if (value.alphaThreshold !== undefined && value.alphaThreshold !== null) u8[at] = byte(value.alphaThreshold, "alphaThreshold");
  if (value.useKey !== undefined && value.useKey !== null) u8[(at + 1)] = flag(value.useKey, "useKey");
  if (value.key !== undefined && value.key !== null) u32[(at + 4) >> 2] = natural(value.key, "key");
  if (value.stride !== undefined && value.stride !== null) u32[(at + 8) >> 2] = natural(value.stride, "stride");
};

export const hb_pixel_box = Object.freeze({ SIZE: 16, x0: 0, y0: 4, x1: 8, y1: 12 });
/**
 * Whole pixels from (x0, y0) up to, but not including, (x1, y1).
 * @typedef {object} PixelBox
 * @property {number} x0
 * @property {number} y0
 * @property {number} x1
 * @property {number} y1
 */
/** @type {(at: number, out?: PixelBox | null) => PixelBox} */
export const read_hb_pixel_box = (at, out) => {
  if (!out) return { x0: i32[at >> 2], y0: i32[(at + 4) >> 2], x1: i32[(at + 8) >> 2], y1: i32[(at + 12) >> 2] };
  out.x0 = i32[at >> 2];
  out.y0 = i32[(at + 4) >> 2];
  out.x1 = i32[(at + 8) >> 2];
  out.y1 = i32[(at + 12) >> 2];
  return out;
};

export const hb_pose = Object.freeze({ SIZE: 12, angle: 0, scale: 4, flip_x: 8, flip_y: 9 });
/**
 * Flips, then scales, then rotates, all about the origin. All zero changes nothing. Flips, quarter turns and whole scales are exact.
 * @typedef {object} Pose
 * @property {number | null} [angle] Degrees, clockwise on screen. Any finite value.
 * @property {number | null} [scale] From 1/HB_MAX_EXTENT to HB_MAX_EXTENT. Zero means 1.
 * @property {boolean | null} [flipX] Maps x to -x.
 * @property {boolean | null} [flipY] Maps y to -y.
 */
const keys_hb_pose = new Set(["angle", "scale", "flipX", "flipY"]);
/** @type {(at: number, value: Pose) => void} */
export const write_hb_pose = (at, value) => {
  onlyKeys(value, keys_hb_pose, "Pose");
  if (value.angle !== undefined && value.angle !== null) f32[at >> 2] = number(value.angle, "angle");
  if (value.scale !== undefined && value.scale !== null) f32[(at + 4) >> 2] = number(value.scale, "scale");
  if (value.flipX !== undefined && value.flipX !== null) u8[(at + 8)] = flag(value.flipX, "flipX");
  if (value.flipY !== undefined && value.flipY !== null) u8[(at + 9)] = flag(value.flipY, "flipY");
};
/**
 * Flips, then scales, then rotates, all about the origin. All zero changes nothing. Flips, quarter turns and whole scales are exact.
 * @typedef {object} PoseRead
 * @property {number} angle Degrees, clockwise on screen. Any finite value.
 * @property {number} scale From 1/HB_MAX_EXTENT to HB_MAX_EXTENT. Zero means 1.
 * @property {boolean} flipX Maps x to -x.
 * @property {boolean} flipY Maps y to -y.
 */
/** @type {(at: number, out?: PoseRead | null) => PoseRead} */
export const read_hb_pose = (at, out) => {
  if (!out) return { angle: f32[at >> 2], scale: f32[(at + 4) >> 2], flipX: u8[(at + 8)] !== 0, flipY: u8[(at + 9)] !== 0 };
  out.angle = f32[at >> 2];
  out.scale = f32[(at + 4) >> 2];
  out.flipX = u8[(at + 8)] !== 0;
  out.flipY = u8[(at + 9)] !== 0;
  return out;
};

export const hb_shape = Object.freeze({ SIZE: 144, type: 0, count: 4, radius: 8, mask: 12, points: 16 });

export const hb_actor_options = Object.freeze({ SIZE: 80, kind: 0, frame: 4, at: 8, pose: 16, team: 28, user: 32, sweep: 40, disabled: 41, reserved: 48, stretch: 64, turn: 72, reserved_bytes: 73 });
/**
 * @typedef {object} ActorOptions
 * @property {string | null} [kind] The name of a kind in the world's table. Required.
 * @property {number | null} [frame]
 * @property {Vec2 | null} [at]
 * @property {Pose | null} [pose]
 * @property {number | null} [team] Actors of the same team, other than zero, ignore each other unless a rule is `friendly`.
 * @property {number | bigint | null} [user] The game's own number, which is copied into events.
 * @property {boolean | null} [sweep] Test it along its path from one step to the next, so that it cannot jump over anything. An actor that does not sweep counts as having been at its new place for the whole step.
 * @property {boolean | null} [disabled] It hits nothing, and no question finds it.
 * @property {Vec2 | null} [stretch] Scales x and y apart, after the pose's flip and before its scale. Zero on an axis is 1. A stretched circle or capsule becomes polygons, at most 1/4 px inside its curve.
 * @property {boolean | null} [turn] Sweep, and also turn on the way, from the angle that the last step left it at to the new one, the shorter way round. It never misses an overlap deeper than 1 px, nor reports a gap wider than that. The new frame, flips and scale hold for the whole step. Its origin still goes straight, so give a child that swings about its parent no offset.
 */
const keys_hb_actor_options = new Set(["kind", "frame", "at", "pose", "team", "user", "sweep", "disabled", "stretch", "turn"]);
/** @type {(at: number, value: ActorOptions) => void} */
export const write_hb_actor_options = (at, value) => {
  onlyKeys(value, keys_hb_actor_options, "ActorOptions");
  if (value.kind !== undefined && value.kind !== null) u32[at >> 2] = text(value.kind, "kind");
  if (value.frame !== undefined && value.frame !== null) i32[(at + 4) >> 2] = integer(value.frame, "frame");
  if (value.at !== undefined && value.at !== null) write_hb_vec2((at + 8), value.at);
  if (value.pose !== undefined && value.pose !== null) write_hb_pose((at + 16), value.pose);
  if (value.team !== undefined && value.team !== null) i32[(at + 28) >> 2] = integer(value.team, "team");
  if (value.user !== undefined && value.user !== null) writeWide((at + 32), value.user, "user");
  if (value.sweep !== undefined && value.sweep !== null) u8[(at + 40)] = flag(value.sweep, "sweep");
  if (value.disabled !== undefined && value.disabled !== null) u8[(at + 41)] = flag(value.disabled, "disabled");
  if (value.stretch !== undefined && value.stretch !== null) write_hb_vec2((at + 64), value.stretch);
  if (value.turn !== undefined && value.turn !== null) u8[(at + 72)] = flag(value.turn, "turn");
};
/**
 * @typedef {object} ActorOptionsRead
 * @property {string} kind The name of a kind in the world's table. Required.
 * @property {number} frame
 * @property {Vec2} at
 * @property {PoseRead} pose
 * @property {number} team Actors of the same team, other than zero, ignore each other unless a rule is `friendly`.
 * @property {number | bigint} user The game's own number, which is copied into events.
 * @property {boolean} sweep Test it along its path from one step to the next, so that it cannot jump over anything. An actor that does not sweep counts as having been at its new place for the whole step.
 * @property {boolean} disabled It hits nothing, and no question finds it.
 * @property {Vec2} stretch Scales x and y apart, after the pose's flip and before its scale. Zero on an axis is 1. A stretched circle or capsule becomes polygons, at most 1/4 px inside its curve.
 * @property {boolean} turn Sweep, and also turn on the way, from the angle that the last step left it at to the new one, the shorter way round. It never misses an overlap deeper than 1 px, nor reports a gap wider than that. The new frame, flips and scale hold for the whole step. Its origin still goes straight, so give a child that swings about its parent no offset.
 */
/** @type {(at: number, out?: ActorOptionsRead | null) => ActorOptionsRead} */
export const read_hb_actor_options = (at, out) => {
  if (!out) return { kind: textAt(u32[at >> 2]), frame: i32[(at + 4) >> 2], at: read_hb_vec2((at + 8), undefined), pose: read_hb_pose((at + 16), undefined), team: i32[(at + 28) >> 2], user: readWide((at + 32)), sweep: u8[(at + 40)] !== 0, disabled: u8[(at + 41)] !== 0, stretch: read_hb_vec2((at + 64), undefined), turn: u8[(at + 72)] !== 0 };
  out.kind = textAt(u32[at >> 2]);
  out.frame = i32[(at + 4) >> 2];
  out.at = read_hb_vec2((at + 8), out.at);
  out.pose = read_hb_pose((at + 16), out.pose);
  out.team = i32[(at + 28) >> 2];
  out.user = readWide((at + 32));
  out.sweep = u8[(at + 40)] !== 0;
  out.disabled = u8[(at + 41)] !== 0;
  out.stretch = read_hb_vec2((at + 64), out.stretch);
  out.turn = u8[(at + 72)] !== 0;
  return out;
};

export const hb_move_options = Object.freeze({ SIZE: 56, solid_roles: 0, one_way_roles: 4, drop_through: 8, top_down: 9, max_slope: 12, step_height: 16, reserved: 24, corner_correction: 48, max_push: 52 });
/**
 * The defaults suit a platformer, in which up is -y.
 * @typedef {object} MoveOptions
 * @property {number | null} [solidRoles] What blocks from every side, as a bit for each role's number. Zero: the role "solid".
 * @property {number | null} [oneWayRoles] What blocks only a shape that comes down on it from outside. Zero: the role "one_way".
 * @property {boolean | null} [dropThrough] Pass down through one-way parts. Set it until the shape has sunk into them.
 * @property {boolean | null} [topDown] There is no up: everything solid is a wall to slide along, and one-way parts do not block.
 * @property {number | null} [maxSlope] The steepest floor, as rise over run, up to 16. Anything steeper is a wall. Zero: 1.25.
 * @property {number | null} [stepHeight] The highest step that a walking shape climbs, up to 256 px. Zero: 1 px, which makes slopes of pixels walkable. For none, give less than 1/256.
 * @property {number | null} [cornerCorrection] How far, up to 256 px, a shape may be nudged aside to get round a corner: one that it jumps into, or with `top_down` walks straight at. Zero: not at all.
 * @property {number | null} [maxPush] The furthest that a shape which starts inside something is pushed out. Deeper than that it is `stuck`, as it should be under a crusher. It never goes further than its own width or height, which is what zero means.
 */
const keys_hb_move_options = new Set(["solidRoles", "oneWayRoles", "dropThrough", "topDown", "maxSlope", "stepHeight", "cornerCorrection", "maxPush"]);
/** @type {(at: number, value: MoveOptions) => void} */
export const write_hb_move_options = (at, value) => {
  onlyKeys(value, keys_hb_move_options, "MoveOptions");
  if (value.solidRoles !== undefined && value.solidRoles !== null) u32[at >> 2] = natural(value.solidRoles, "solidRoles");
  if (value.oneWayRoles !== undefined && value.oneWayRoles !== null) u32[(at + 4) >> 2] = natural(value.oneWayRoles, "oneWayRoles");
  if (value.dropThrough !== undefined && value.dropThrough !== null) u8[(at + 8)] = flag(value.dropThrough, "dropThrough");
  if (value.topDown !== undefined && value.topDown !== null) u8[(at + 9)] = flag(value.topDown, "topDown");
  if (value.maxSlope !== undefined && value.maxSlope !== null) f32[(at + 12) >> 2] = number(value.maxSlope, "maxSlope");
  if (value.stepHeight !== undefined && value.stepHeight !== null) f32[(at + 16) >> 2] = number(value.stepHeight, "stepHeight");
  if (value.cornerCorrection !== undefined && value.cornerCorrection !== null) f32[(at + 48) >> 2] = number(value.cornerCorrection, "cornerCorrection");
  if (value.maxPush !== undefined && value.maxPush !== null) f32[(at + 52) >> 2] = number(value.maxPush, "maxPush");
};

export const hb_moved = Object.freeze({ SIZE: 32, at: 0, on_floor: 8, on_wall: 9, on_ceiling: 10, pushed_out: 11, stuck: 12, floor_normal: 16, wall_normal: 24 });
/**
 * @typedef {object} Moved
 * @property {Vec2} at Where it ends. Unless `stuck`, it overlaps nothing solid there.
 * @property {boolean} onFloor It ends standing on a floor, or wedged above a gap too narrow for it.
 * @property {boolean} onWall A wall stopped or turned it on the way.
 * @property {boolean} onCeiling A ceiling did.
 * @property {boolean} pushedOut It started inside something solid, and was first pushed out the shortest way: up, down, left or right.
 * @property {boolean} stuck It started inside, with no way out within its own size and `max_push`, and has not moved.
 * @property {Vec2} floorNormal Of length 1 with `on_floor`, or `on_wall`. Else zero.
 * @property {Vec2} wallNormal Of length 1 with `on_floor`, or `on_wall`. Else zero.
 */
/** @type {(at: number, out?: Moved | null) => Moved} */
export const read_hb_moved = (at, out) => {
  if (!out) return { at: read_hb_vec2(at, undefined), onFloor: u8[(at + 8)] !== 0, onWall: u8[(at + 9)] !== 0, onCeiling: u8[(at + 10)] !== 0, pushedOut: u8[(at + 11)] !== 0, stuck: u8[(at + 12)] !== 0, floorNormal: read_hb_vec2((at + 16), undefined), wallNormal: read_hb_vec2((at + 24), undefined) };
  out.at = read_hb_vec2(at, out.at);
  out.onFloor = u8[(at + 8)] !== 0;
  out.onWall = u8[(at + 9)] !== 0;
  out.onCeiling = u8[(at + 10)] !== 0;
  out.pushedOut = u8[(at + 11)] !== 0;
  out.stuck = u8[(at + 12)] !== 0;
  out.floorNormal = read_hb_vec2((at + 16), out.floorNormal);
  out.wallNormal = read_hb_vec2((at + 24), out.wallNormal);
  return out;
};

export const hb_swarm_options = Object.freeze({ SIZE: 48, cache_bytes: 0, allocator: 4, reserved: 16 });
/**
 * @typedef {object} SwarmOptions
 * @property {number | null} [cacheBytes] Room for the pair tables that the swarm builds for busy targets. It changes the speed, never an answer. Zero: 1 MiB.
 */
const keys_hb_swarm_options = new Set(["cacheBytes"]);
/** @type {(at: number, value: SwarmOptions) => void} */
export const write_hb_swarm_options = (at, value) => {
  onlyKeys(value, keys_hb_swarm_options, "SwarmOptions");
  if (value.cacheBytes !== undefined && value.cacheBytes !== null) u32[at >> 2] = natural(value.cacheBytes, "cacheBytes");
};

export const hb_bullets = Object.freeze({ SIZE: 72, x: 0, y: 4, count: 8, stride: 12, shape: 16, shape_size: 20, shape_stride: 24, previous_x: 28, previous_y: 32, first_hit_only: 36, angle: 40, reserved: 48 });

export const hb_target = Object.freeze({ SIZE: 24, shape: 0, at: 4, previous: 12, moved: 20 });
/**
 * @typedef {object} Target
 * @property {import("./shape.js").Shape | null} [shape]
 * @property {Vec2 | null} [at]
 * @property {Vec2 | null} [previous] With `moved`, swept bullets meet this target on its way from `previous` to `at`.
 * @property {boolean | null} [moved]
 */
const keys_hb_target = new Set(["shape", "at", "previous", "moved"]);
/** @type {(at: number, value: Target) => void} */
export const write_hb_target = (at, value) => {
  onlyKeys(value, keys_hb_target, "Target");
  if (value.shape !== undefined && value.shape !== null) u32[at >> 2] = writeOne(value.shape, 144, (at, item) => { wrappers.writeShape(at, item); });
  if (value.at !== undefined && value.at !== null) write_hb_vec2((at + 4), value.at);
  if (value.previous !== undefined && value.previous !== null) write_hb_vec2((at + 12), value.previous);
  if (value.moved !== undefined && value.moved !== null) u8[(at + 20)] = flag(value.moved, "moved");
};

export const hb_hit = Object.freeze({ SIZE: 12, bullet: 0, target: 4, time: 8 });
/**
 * @typedef {object} Hit
 * @property {number} bullet Indices into the arrays that were given.
 * @property {number} target Indices into the arrays that were given.
 * @property {number} time When a swept bullet first touches, from 0 to 1. Otherwise 0.
 */
/** @type {(at: number, out?: Hit | null) => Hit} */
export const read_hb_hit = (at, out) => {
  if (!out) return { bullet: u32[at >> 2], target: u32[(at + 4) >> 2], time: f32[(at + 8) >> 2] };
  out.bullet = u32[at >> 2];
  out.target = u32[(at + 4) >> 2];
  out.time = f32[(at + 8) >> 2];
  return out;
};

export const hb_hits = Object.freeze({ SIZE: 40, items: 0, capacity: 4, count: 8, more: 12, skipped_bullets: 16, skipped_targets: 20, resume: 24 });

export const hb_pair = Object.freeze({ SIZE: 16, x0: 0, y0: 4, width: 8, height: 12 });

export const hb_impact = Object.freeze({ SIZE: 24, time: 0, point: 4, normal: 12, started_inside: 20 });
/**
 * The first touch of a moving shape, `a`, on another, `b`.
 * @typedef {object} Impact
 * @property {number} time From 0, the start of the path, to 1, its end.
 * @property {Vec2} point Where they touch at that time. Of two flat sides, the middle.
 * @property {Vec2} normal Of length 1, out of b and toward a. A mask's pixels are squares.
 * @property {boolean} startedInside They shared area at the start. The time is 0, and the rest is as hb_penetrate gives it.
 */
/** @type {(at: number, out?: Impact | null) => Impact} */
export const read_hb_impact = (at, out) => {
  if (!out) return { time: f32[at >> 2], point: read_hb_vec2((at + 4), undefined), normal: read_hb_vec2((at + 12), undefined), startedInside: u8[(at + 20)] !== 0 };
  out.time = f32[at >> 2];
  out.point = read_hb_vec2((at + 4), out.point);
  out.normal = read_hb_vec2((at + 12), out.normal);
  out.startedInside = u8[(at + 20)] !== 0;
  return out;
};

export const hb_penetration = Object.freeze({ SIZE: 24, point: 0, normal: 8, push: 16 });
/**
 * How two still shapes overlap.
 * @typedef {object} Penetration
 * @property {Vec2} point In the area that they share, to about 1/100 px.
 * @property {Vec2} normal Of length 1: the way to push a.
 * @property {Vec2} push The shortest move of a that parts them, rounded outward to the grid.
 */
/** @type {(at: number, out?: Penetration | null) => Penetration} */
export const read_hb_penetration = (at, out) => {
  if (!out) return { point: read_hb_vec2(at, undefined), normal: read_hb_vec2((at + 8), undefined), push: read_hb_vec2((at + 16), undefined) };
  out.point = read_hb_vec2(at, out.point);
  out.normal = read_hb_vec2((at + 8), out.normal);
  out.push = read_hb_vec2((at + 16), out.push);
  return out;
};

export const hb_property = Object.freeze({ SIZE: 24, key: 0, type: 4, number: 8, text: 16 });
/**
 * The field that its type does not use is ignored, and reads back as zero or NULL.
 * @typedef {object} Property
 * @property {string | null} [key] UTF-8, not empty, and compared byte for byte. One thing's keys differ.
 * @property {PropertyType | null} [type]
 * @property {number | null} [number] Finite. A bool reads back as 0 or 1.
 * @property {string | null} [text] UTF-8. May be empty.
 */
const keys_hb_property = new Set(["key", "type", "number", "text"]);
/** @type {(at: number, value: Property) => void} */
export const write_hb_property = (at, value) => {
  onlyKeys(value, keys_hb_property, "Property");
  if (value.key !== undefined && value.key !== null) u32[at >> 2] = text(value.key, "key");
  if (value.type !== undefined && value.type !== null) i32[(at + 4) >> 2] = word(value.type, hb_property_type, "type");
  if (value.number !== undefined && value.number !== null) f64[(at + 8) >> 3] = number(value.number, "number");
  if (value.text !== undefined && value.text !== null) u32[(at + 16) >> 2] = text(value.text, "text");
};
/**
 * The field that its type does not use is ignored, and reads back as zero or NULL.
 * @typedef {object} PropertyRead
 * @property {string} key UTF-8, not empty, and compared byte for byte. One thing's keys differ.
 * @property {PropertyType} type
 * @property {number} number Finite. A bool reads back as 0 or 1.
 * @property {string} text UTF-8. May be empty.
 */
/** @type {(at: number, out?: PropertyRead | null) => PropertyRead} */
export const read_hb_property = (at, out) => {
  if (!out) return { key: textAt(u32[at >> 2]), type: hb_property_type[i32[(at + 4) >> 2]], number: f64[(at + 8) >> 3], text: textAt(u32[(at + 16) >> 2]) };
  out.key = textAt(u32[at >> 2]);
  out.type = hb_property_type[i32[(at + 4) >> 2]];
  out.number = f64[(at + 8) >> 3];
  out.text = textAt(u32[(at + 16) >> 2]);
  return out;
};

export const hb_data = Object.freeze({ SIZE: 8, properties: 0, count: 4 });
/**
 * @typedef {object} Data
 * @property {ArrayLike<Property> | null} [properties]
 */
const keys_hb_data = new Set(["properties"]);
/** @type {(at: number, value: Data) => void} */
export const write_hb_data = (at, value) => {
  onlyKeys(value, keys_hb_data, "Data");
  if (value.properties !== undefined && value.properties !== null) { u32[at >> 2] = writeList(value.properties, 24, (at, item) => { write_hb_property(at, item); }, "properties"); u32[(at + 4) >> 2] = value.properties.length; }
};
/**
 * @typedef {object} DataRead
 * @property {(PropertyRead)[]} properties
 */
/** @type {(at: number, out?: DataRead | null) => DataRead} */
export const read_hb_data = (at, out) => {
  if (!out) return { properties: readList(u32[at >> 2], u32[(at + 4) >> 2], 24, (at, old) => read_hb_property(at, old), undefined) };
  out.properties = readList(u32[at >> 2], u32[(at + 4) >> 2], 24, (at, old) => read_hb_property(at, old), out.properties);
  return out;
};

export const hb_part = Object.freeze({ SIZE: 148, role: 0, shape: 4 });
/**
 * @typedef {object} Part
 * @property {string | null} [role] The game's own word: "hurt", "hit", "graze".
 * @property {import("./shape.js").Shape | null} [shape] Offsets from the frame's origin.
 */
const keys_hb_part = new Set(["role", "shape"]);
/** @type {(at: number, value: Part) => void} */
export const write_hb_part = (at, value) => {
  onlyKeys(value, keys_hb_part, "Part");
  if (value.role !== undefined && value.role !== null) u32[at >> 2] = text(value.role, "role");
  if (value.shape !== undefined && value.shape !== null) wrappers.writeShape((at + 4), value.shape);
};
/**
 * @typedef {object} PartRead
 * @property {string} role The game's own word: "hurt", "hit", "graze".
 * @property {import("./shape.js").Shape} shape Offsets from the frame's origin.
 */
/** @type {(at: number, out?: PartRead | null) => PartRead} */
export const read_hb_part = (at, out) => {
  if (!out) return { role: textAt(u32[at >> 2]), shape: wrappers.readShape((at + 4)) };
  out.role = textAt(u32[at >> 2]);
  out.shape = wrappers.readShape((at + 4));
  return out;
};

export const hb_frame = Object.freeze({ SIZE: 40, parts: 0, part_count: 4, width: 8, height: 12, origin: 16, ms: 24, reserved: 32 });
/**
 * @typedef {object} Frame
 * @property {ArrayLike<Part> | null} [parts]
 * @property {number | null} [width] The untrimmed picture's size. Zero when there is no picture.
 * @property {number | null} [height] The untrimmed picture's size. Zero when there is no picture.
 * @property {Vec2 | null} [origin] Where the origin lies in that picture.
 * @property {number | null} [ms] How long a clip shows this frame.
 */
const keys_hb_frame = new Set(["parts", "width", "height", "origin", "ms"]);
/** @type {(at: number, value: Frame) => void} */
export const write_hb_frame = (at, value) => {
  onlyKeys(value, keys_hb_frame, "Frame");
  if (value.parts !== undefined && value.parts !== null) { u32[at >> 2] = writeList(value.parts, 148, (at, item) => { write_hb_part(at, item); }, "parts"); u32[(at + 4) >> 2] = value.parts.length; }
  if (value.width !== undefined && value.width !== null) i32[(at + 8) >> 2] = integer(value.width, "width");
  if (value.height !== undefined && value.height !== null) i32[(at + 12) >> 2] = integer(value.height, "height");
  if (value.origin !== undefined && value.origin !== null) write_hb_vec2((at + 16), value.origin);
  if (value.ms !== undefined && value.ms !== null) f32[(at + 24) >> 2] = number(value.ms, "ms");
};
/**
 * @typedef {object} FrameRead
 * @property {(PartRead)[]} parts
 * @property {number} width The untrimmed picture's size. Zero when there is no picture.
 * @property {number} height The untrimmed picture's size. Zero when there is no picture.
 * @property {Vec2} origin Where the origin lies in that picture.
 * @property {number} ms How long a clip shows this frame.
 */
/** @type {(at: number, out?: FrameRead | null) => FrameRead} */
export const read_hb_frame = (at, out) => {
  if (!out) return { parts: readList(u32[at >> 2], u32[(at + 4) >> 2], 148, (at, old) => read_hb_part(at, old), undefined), width: i32[(at + 8) >> 2], height: i32[(at + 12) >> 2], origin: read_hb_vec2((at + 16), undefined), ms: f32[(at + 24) >> 2] };
  out.parts = readList(u32[at >> 2], u32[(at + 4) >> 2], 148, (at, old) => read_hb_part(at, old), out.parts);
  out.width = i32[(at + 8) >> 2];
  out.height = i32[(at + 12) >> 2];
  out.origin = read_hb_vec2((at + 16), out.origin);
  out.ms = f32[(at + 24) >> 2];
  return out;
};

export const hb_clip = Object.freeze({ SIZE: 32, name: 0, frames: 4, frame_count: 8, loops: 12, loop_start: 16, reserved: 24 });
/**
 * @typedef {object} Clip
 * @property {string | null} [name]
 * @property {ArrayLike<number> | null} [frames] Numbers of the kind's frames, in playing order.
 * @property {boolean | null} [loops] Otherwise it plays once, and holds its last frame.
 * @property {number | null} [loopStart] The index in `frames` to go back to.
 */
const keys_hb_clip = new Set(["name", "frames", "loops", "loopStart"]);
/** @type {(at: number, value: Clip) => void} */
export const write_hb_clip = (at, value) => {
  onlyKeys(value, keys_hb_clip, "Clip");
  if (value.name !== undefined && value.name !== null) u32[at >> 2] = text(value.name, "name");
  if (value.frames !== undefined && value.frames !== null) { u32[(at + 4) >> 2] = writeList(value.frames, 4, (at, item) => { i32[at >> 2] = integer(item, "frames"); }, "frames"); u32[(at + 8) >> 2] = value.frames.length; }
  if (value.loops !== undefined && value.loops !== null) u8[(at + 12)] = flag(value.loops, "loops");
  if (value.loopStart !== undefined && value.loopStart !== null) i32[(at + 16) >> 2] = integer(value.loopStart, "loopStart");
};
/**
 * @typedef {object} ClipRead
 * @property {string} name
 * @property {(number)[]} frames Numbers of the kind's frames, in playing order.
 * @property {boolean} loops Otherwise it plays once, and holds its last frame.
 * @property {number} loopStart The index in `frames` to go back to.
 */
/** @type {(at: number, out?: ClipRead | null) => ClipRead} */
export const read_hb_clip = (at, out) => {
  if (!out) return { name: textAt(u32[at >> 2]), frames: readList(u32[(at + 4) >> 2], u32[(at + 8) >> 2], 4, (at) => i32[at >> 2], undefined), loops: u8[(at + 12)] !== 0, loopStart: i32[(at + 16) >> 2] };
  out.name = textAt(u32[at >> 2]);
  out.frames = readList(u32[(at + 4) >> 2], u32[(at + 8) >> 2], 4, (at) => i32[at >> 2], out.frames);
  out.loops = u8[(at + 12)] !== 0;
  out.loopStart = i32[(at + 16) >> 2];
  return out;
};

export const hb_kind = Object.freeze({ SIZE: 32, name: 0, frames: 4, frame_count: 8, clips: 12, clip_count: 16, reserved: 24 });
/**
 * @typedef {object} Kind
 * @property {string | null} [name]
 * @property {ArrayLike<Frame> | null} [frames]
 * @property {ArrayLike<Clip> | null} [clips]
 */
const keys_hb_kind = new Set(["name", "frames", "clips"]);
/** @type {(at: number, value: Kind) => void} */
export const write_hb_kind = (at, value) => {
  onlyKeys(value, keys_hb_kind, "Kind");
  if (value.name !== undefined && value.name !== null) u32[at >> 2] = text(value.name, "name");
  if (value.frames !== undefined && value.frames !== null) { u32[(at + 4) >> 2] = writeList(value.frames, 40, (at, item) => { write_hb_frame(at, item); }, "frames"); u32[(at + 8) >> 2] = value.frames.length; }
  if (value.clips !== undefined && value.clips !== null) { u32[(at + 12) >> 2] = writeList(value.clips, 32, (at, item) => { write_hb_clip(at, item); }, "clips"); u32[(at + 16) >> 2] = value.clips.length; }
};
/**
 * @typedef {object} KindRead
 * @property {string} name
 * @property {(FrameRead)[]} frames
 * @property {(ClipRead)[]} clips
 */
/** @type {(at: number, out?: KindRead | null) => KindRead} */
export const read_hb_kind = (at, out) => {
  if (!out) return { name: textAt(u32[at >> 2]), frames: readList(u32[(at + 4) >> 2], u32[(at + 8) >> 2], 40, (at, old) => read_hb_frame(at, old), undefined), clips: readList(u32[(at + 12) >> 2], u32[(at + 16) >> 2], 32, (at, old) => read_hb_clip(at, old), undefined) };
  out.name = textAt(u32[at >> 2]);
  out.frames = readList(u32[(at + 4) >> 2], u32[(at + 8) >> 2], 40, (at, old) => read_hb_frame(at, old), out.frames);
  out.clips = readList(u32[(at + 12) >> 2], u32[(at + 16) >> 2], 32, (at, old) => read_hb_clip(at, old), out.clips);
  return out;
};

export const hb_label = Object.freeze({ SIZE: 12, name: 0, data: 4 });
/**
 * A frame's or a part's. A part with a name, such as "muzzle", and a point for its shape marks a place.
 * @typedef {object} Label
 * @property {string | null} [name] Names may repeat.
 * @property {Data | null} [data]
 */
const keys_hb_label = new Set(["name", "data"]);
/** @type {(at: number, value: Label) => void} */
export const write_hb_label = (at, value) => {
  onlyKeys(value, keys_hb_label, "Label");
  if (value.name !== undefined && value.name !== null) u32[at >> 2] = text(value.name, "name");
  if (value.data !== undefined && value.data !== null) write_hb_data((at + 4), value.data);
};
/**
 * A frame's or a part's. A part with a name, such as "muzzle", and a point for its shape marks a place.
 * @typedef {object} LabelRead
 * @property {string} name Names may repeat.
 * @property {DataRead} data
 */
/** @type {(at: number, out?: LabelRead | null) => LabelRead} */
export const read_hb_label = (at, out) => {
  if (!out) return { name: textAt(u32[at >> 2]), data: read_hb_data((at + 4), undefined) };
  out.name = textAt(u32[at >> 2]);
  out.data = read_hb_data((at + 4), out.data);
  return out;
};

export const hb_frame_labels = Object.freeze({ SIZE: 16, frame: 0, parts: 12 });
/**
 * @typedef {object} FrameLabels
 * @property {Label | null} [frame]
 * @property {ArrayLike<Label> | null} [parts]
 */
const keys_hb_frame_labels = new Set(["frame", "parts"]);
/** @type {(at: number, value: FrameLabels) => void} */
export const write_hb_frame_labels = (at, value) => {
  onlyKeys(value, keys_hb_frame_labels, "FrameLabels");
  if (value.frame !== undefined && value.frame !== null) write_hb_label(at, value.frame);
  if (value.parts !== undefined && value.parts !== null) u32[(at + 12) >> 2] = writeList(value.parts, 12, (at, item) => { write_hb_label(at, item); }, "parts");
};
/**
 * @typedef {object} FrameLabelsRead
 * @property {LabelRead} frame
 */
/** @type {(at: number, out?: FrameLabelsRead | null) => FrameLabelsRead} */
export const read_hb_frame_labels = (at, out) => {
  if (!out) return { frame: read_hb_label(at, undefined) };
  out.frame = read_hb_label(at, out.frame);
  return out;
};

export const hb_kind_labels = Object.freeze({ SIZE: 16, data: 0, frames: 8, clips: 12 });
/**
 * @typedef {object} KindLabels
 * @property {Data | null} [data]
 * @property {ArrayLike<FrameLabels> | null} [frames]
 * @property {ArrayLike<Data> | null} [clips]
 */
const keys_hb_kind_labels = new Set(["data", "frames", "clips"]);
/** @type {(at: number, value: KindLabels) => void} */
export const write_hb_kind_labels = (at, value) => {
  onlyKeys(value, keys_hb_kind_labels, "KindLabels");
  if (value.data !== undefined && value.data !== null) write_hb_data(at, value.data);
  if (value.frames !== undefined && value.frames !== null) u32[(at + 8) >> 2] = writeList(value.frames, 16, (at, item) => { write_hb_frame_labels(at, item); }, "frames");
  if (value.clips !== undefined && value.clips !== null) u32[(at + 12) >> 2] = writeList(value.clips, 8, (at, item) => { write_hb_data(at, item); }, "clips");
};
/**
 * @typedef {object} KindLabelsRead
 * @property {DataRead} data
 */
/** @type {(at: number, out?: KindLabelsRead | null) => KindLabelsRead} */
export const read_hb_kind_labels = (at, out) => {
  if (!out) return { data: read_hb_data(at, undefined) };
  out.data = read_hb_data(at, out.data);
  return out;
};

export const hb_table_options = Object.freeze({ SIZE: 48, allocator: 0, reserved: 16, labels: 40 });
/**
 * @typedef {object} TableOptions
 * @property {ArrayLike<KindLabels> | null} [labels] One for each kind. They are copied. Not for hb_table_load.
 */
const keys_hb_table_options = new Set(["labels"]);
/** @type {(at: number, value: TableOptions) => void} */
export const write_hb_table_options = (at, value) => {
  onlyKeys(value, keys_hb_table_options, "TableOptions");
  if (value.labels !== undefined && value.labels !== null) u32[(at + 40) >> 2] = writeList(value.labels, 16, (at, item) => { write_hb_kind_labels(at, item); }, "labels");
};

export const hb_part_info = Object.freeze({ SIZE: 20, name: 0, data: 4, role: 12, number_in_role: 16 });
/**
 * What a game asks about the part that an event names. Its pointers are the table's.
 * @typedef {object} PartInfo
 * @property {string} name "" for none.
 * @property {DataRead} data
 * @property {number} role As hb_table_role numbers them.
 * @property {number} numberInRole How many parts of the same role come before it in the frame. Unlike the part's own number, this does not shift on frames that have other roles too.
 */
/** @type {(at: number, out?: PartInfo | null) => PartInfo} */
export const read_hb_part_info = (at, out) => {
  if (!out) return { name: textAt(u32[at >> 2]), data: read_hb_data((at + 4), undefined), role: i32[(at + 12) >> 2], numberInRole: i32[(at + 16) >> 2] };
  out.name = textAt(u32[at >> 2]);
  out.data = read_hb_data((at + 4), out.data);
  out.role = i32[(at + 12) >> 2];
  out.numberInRole = i32[(at + 16) >> 2];
  return out;
};

export const hb_playhead = Object.freeze({ SIZE: 12, frame: 0, step: 4, finished: 8 });
/**
 * @typedef {object} Playhead
 * @property {number} frame The kind's frame to show.
 * @property {number} step Its index in the clip's `frames`.
 * @property {boolean} finished The last step's time is up. A loop never finishes, unless it takes no time.
 */
/** @type {(at: number, out?: Playhead | null) => Playhead} */
export const read_hb_playhead = (at, out) => {
  if (!out) return { frame: i32[at >> 2], step: i32[(at + 4) >> 2], finished: u8[(at + 8)] !== 0 };
  out.frame = i32[at >> 2];
  out.step = i32[(at + 4) >> 2];
  out.finished = u8[(at + 8)] !== 0;
  return out;
};

export const hb_tile = Object.freeze({ SIZE: 32, parts: 0, part_count: 4, width: 8, height: 12, offset_x: 16, offset_y: 20, reserved: 24 });
/**
 * A tile's picture is flipped within itself, and then stands with its bottom-left on that of its cell, moved by the offset. So a large tile reaches up and right.
 * @typedef {object} Tile
 * @property {ArrayLike<Part> | null} [parts] Offsets from the picture's top-left.
 * @property {number | null} [width] The picture's size. Zero: the cell's.
 * @property {number | null} [height] The picture's size. Zero: the cell's.
 * @property {number | null} [offsetX]
 * @property {number | null} [offsetY]
 */
const keys_hb_tile = new Set(["parts", "width", "height", "offsetX", "offsetY"]);
/** @type {(at: number, value: Tile) => void} */
export const write_hb_tile = (at, value) => {
  onlyKeys(value, keys_hb_tile, "Tile");
  if (value.parts !== undefined && value.parts !== null) { u32[at >> 2] = writeList(value.parts, 148, (at, item) => { write_hb_part(at, item); }, "parts"); u32[(at + 4) >> 2] = value.parts.length; }
  if (value.width !== undefined && value.width !== null) i32[(at + 8) >> 2] = integer(value.width, "width");
  if (value.height !== undefined && value.height !== null) i32[(at + 12) >> 2] = integer(value.height, "height");
  if (value.offsetX !== undefined && value.offsetX !== null) i32[(at + 16) >> 2] = integer(value.offsetX, "offsetX");
  if (value.offsetY !== undefined && value.offsetY !== null) i32[(at + 20) >> 2] = integer(value.offsetY, "offsetY");
};

export const hb_cell_block = Object.freeze({ SIZE: 20, x: 0, y: 4, width: 8, height: 12, cells: 16 });
/**
 * A rectangle of cells, row by row.
 * @typedef {object} CellBlock
 * @property {number | null} [x] Its top-left cell. Either may be negative.
 * @property {number | null} [y] Its top-left cell. Either may be negative.
 * @property {number | null} [width]
 * @property {number | null} [height]
 * @property {ArrayLike<number> | null} [cells]
 */
const keys_hb_cell_block = new Set(["x", "y", "width", "height", "cells"]);
/** @type {(at: number, value: CellBlock) => void} */
export const write_hb_cell_block = (at, value) => {
  onlyKeys(value, keys_hb_cell_block, "CellBlock");
  if (value.x !== undefined && value.x !== null) i32[at >> 2] = integer(value.x, "x");
  if (value.y !== undefined && value.y !== null) i32[(at + 4) >> 2] = integer(value.y, "y");
  if (value.width !== undefined && value.width !== null) i32[(at + 8) >> 2] = integer(value.width, "width");
  if (value.height !== undefined && value.height !== null) i32[(at + 12) >> 2] = integer(value.height, "height");
  if (value.cells !== undefined && value.cells !== null) u32[(at + 16) >> 2] = writeList(value.cells, 4, (at, item) => { u32[at >> 2] = natural(item, "cells"); }, "cells");
};

export const hb_tile_layer = Object.freeze({ SIZE: 32, name: 0, offset_x: 4, offset_y: 8, blocks: 12, block_count: 16, reserved: 24 });
/**
 * Cells outside the blocks are empty, and take no memory. Where blocks overlap, a later cell replaces an earlier one unless it is empty.
 * @typedef {object} TileLayer
 * @property {string | null} [name] UTF-8 of up to HB_MAX_NAME bytes, or NULL. It need not be unique.
 * @property {number | null} [offsetX] The top-left of cell (0, 0), in pixels.
 * @property {number | null} [offsetY] The top-left of cell (0, 0), in pixels.
 * @property {ArrayLike<CellBlock> | null} [blocks]
 */
const keys_hb_tile_layer = new Set(["name", "offsetX", "offsetY", "blocks"]);
/** @type {(at: number, value: TileLayer) => void} */
export const write_hb_tile_layer = (at, value) => {
  onlyKeys(value, keys_hb_tile_layer, "TileLayer");
  if (value.name !== undefined && value.name !== null) u32[at >> 2] = text(value.name, "name");
  if (value.offsetX !== undefined && value.offsetX !== null) i32[(at + 4) >> 2] = integer(value.offsetX, "offsetX");
  if (value.offsetY !== undefined && value.offsetY !== null) i32[(at + 8) >> 2] = integer(value.offsetY, "offsetY");
  if (value.blocks !== undefined && value.blocks !== null) { u32[(at + 12) >> 2] = writeList(value.blocks, 20, (at, item) => { write_hb_cell_block(at, item); }, "blocks"); u32[(at + 16) >> 2] = value.blocks.length; }
};

export const hb_map_object = Object.freeze({ SIZE: 156, part: 0, at: 148 });
/**
 * A shape that stands free of the grid, with its origin at `at`.
 * @typedef {object} MapObject
 * @property {Part | null} [part]
 * @property {Vec2 | null} [at]
 */
const keys_hb_map_object = new Set(["part", "at"]);
/** @type {(at: number, value: MapObject) => void} */
export const write_hb_map_object = (at, value) => {
  onlyKeys(value, keys_hb_map_object, "MapObject");
  if (value.part !== undefined && value.part !== null) write_hb_part(at, value.part);
  if (value.at !== undefined && value.at !== null) write_hb_vec2((at + 148), value.at);
};

export const hb_map_desc = Object.freeze({ SIZE: 64, cell_width: 0, cell_height: 4, tiles: 8, tile_count: 12, layers: 16, layer_count: 20, objects: 24, object_count: 28, reserved: 32 });
/**
 * @typedef {object} MapDesc
 * @property {number | null} [cellWidth] In pixels, from 1 to HB_MAX_EXTENT.
 * @property {number | null} [cellHeight] In pixels, from 1 to HB_MAX_EXTENT.
 * @property {ArrayLike<Tile> | null} [tiles] `tiles[0]` is tile 1.
 * @property {ArrayLike<TileLayer> | null} [layers]
 * @property {ArrayLike<MapObject> | null} [objects]
 */
const keys_hb_map_desc = new Set(["cellWidth", "cellHeight", "tiles", "layers", "objects"]);
/** @type {(at: number, value: MapDesc) => void} */
export const write_hb_map_desc = (at, value) => {
  onlyKeys(value, keys_hb_map_desc, "MapDesc");
  if (value.cellWidth !== undefined && value.cellWidth !== null) i32[at >> 2] = integer(value.cellWidth, "cellWidth");
  if (value.cellHeight !== undefined && value.cellHeight !== null) i32[(at + 4) >> 2] = integer(value.cellHeight, "cellHeight");
  if (value.tiles !== undefined && value.tiles !== null) { u32[(at + 8) >> 2] = writeList(value.tiles, 32, (at, item) => { write_hb_tile(at, item); }, "tiles"); u32[(at + 12) >> 2] = value.tiles.length; }
  if (value.layers !== undefined && value.layers !== null) { u32[(at + 16) >> 2] = writeList(value.layers, 32, (at, item) => { write_hb_tile_layer(at, item); }, "layers"); u32[(at + 20) >> 2] = value.layers.length; }
  if (value.objects !== undefined && value.objects !== null) { u32[(at + 24) >> 2] = writeList(value.objects, 156, (at, item) => { write_hb_map_object(at, item); }, "objects"); u32[(at + 28) >> 2] = value.objects.length; }
};

export const hb_map_options = Object.freeze({ SIZE: 48, allocator: 0, reserved: 16, metadata: 40 });
/**
 * @typedef {object} MapOptions
 * @property {MapMetadata | null} [metadata] Entities, names and properties. Not for hb_map_load.
 */
const keys_hb_map_options = new Set(["metadata"]);
/** @type {(at: number, value: MapOptions) => void} */
export const write_hb_map_options = (at, value) => {
  onlyKeys(value, keys_hb_map_options, "MapOptions");
  if (value.metadata !== undefined && value.metadata !== null) u32[(at + 40) >> 2] = writeOne(value.metadata, 80, (at, item) => { write_hb_map_metadata(at, item); });
};

export const hb_map_part = Object.freeze({ SIZE: 24, layer: 0, x: 4, y: 8, cell: 12, part: 16, role: 20 });
/**
 * Which part of a map. Map order is by layer, row, column and part, and then the objects.
 * @typedef {object} MapPart
 * @property {number | null} [layer] -1 for an object, and HB_FILL_LAYER for filled pixels (see carve.h).
 * @property {number | null} [x] The cell. Zero for an object.
 * @property {number | null} [y] The cell. Zero for an object.
 * @property {number | null} [cell] What it holds.
 * @property {number | null} [part] The index among the tile's parts, or among the objects.
 * @property {number | null} [role]
 */
const keys_hb_map_part = new Set(["layer", "x", "y", "cell", "part", "role"]);
/** @type {(at: number, value: MapPart) => void} */
export const write_hb_map_part = (at, value) => {
  onlyKeys(value, keys_hb_map_part, "MapPart");
  if (value.layer !== undefined && value.layer !== null) i32[at >> 2] = integer(value.layer, "layer");
  if (value.x !== undefined && value.x !== null) i32[(at + 4) >> 2] = integer(value.x, "x");
  if (value.y !== undefined && value.y !== null) i32[(at + 8) >> 2] = integer(value.y, "y");
  if (value.cell !== undefined && value.cell !== null) u32[(at + 12) >> 2] = natural(value.cell, "cell");
  if (value.part !== undefined && value.part !== null) i32[(at + 16) >> 2] = integer(value.part, "part");
  if (value.role !== undefined && value.role !== null) i32[(at + 20) >> 2] = integer(value.role, "role");
};
/**
 * Which part of a map. Map order is by layer, row, column and part, and then the objects.
 * @typedef {object} MapPartRead
 * @property {number} layer -1 for an object, and HB_FILL_LAYER for filled pixels (see carve.h).
 * @property {number} x The cell. Zero for an object.
 * @property {number} y The cell. Zero for an object.
 * @property {number} cell What it holds.
 * @property {number} part The index among the tile's parts, or among the objects.
 * @property {number} role
 */
/** @type {(at: number, out?: MapPartRead | null) => MapPartRead} */
export const read_hb_map_part = (at, out) => {
  if (!out) return { layer: i32[at >> 2], x: i32[(at + 4) >> 2], y: i32[(at + 8) >> 2], cell: u32[(at + 12) >> 2], part: i32[(at + 16) >> 2], role: i32[(at + 20) >> 2] };
  out.layer = i32[at >> 2];
  out.x = i32[(at + 4) >> 2];
  out.y = i32[(at + 8) >> 2];
  out.cell = u32[(at + 12) >> 2];
  out.part = i32[(at + 16) >> 2];
  out.role = i32[(at + 20) >> 2];
  return out;
};

export const hb_map_hit = Object.freeze({ SIZE: 48, part: 0, impact: 24 });
/**
 * @typedef {object} MapHit
 * @property {MapPartRead} part
 * @property {Impact} impact
 */
/** @type {(at: number, out?: MapHit | null) => MapHit} */
export const read_hb_map_hit = (at, out) => {
  if (!out) return { part: read_hb_map_part(at, undefined), impact: read_hb_impact((at + 24), undefined) };
  out.part = read_hb_map_part(at, out.part);
  out.impact = read_hb_impact((at + 24), out.impact);
  return out;
};

export const hb_surface = Object.freeze({ SIZE: 40, actor: 0, user: 8, part: 16 });
/**
 * Something that a walker stands on, or has bumped. Where it touches several alike, this is the one nearest to its middle. All zero for none.
 * @typedef {object} Surface
 * @property {import("./actor.js").Actor | null} actor In a world: an actor, or HB_MAP_ACTOR. Zero from hb_map_walk.
 * @property {number | bigint} user The actor's.
 * @property {MapPartRead} part The map's cell or object. For an actor, only `part` and the table's `role` are set.
 */
/** @type {(at: number, out?: Surface | null) => Surface} */
export const read_hb_surface = (at, out) => {
  if (!out) return { actor: wrappers.readActor(at), user: readWide((at + 8)), part: read_hb_map_part((at + 16), undefined) };
  out.actor = wrappers.readActor(at);
  out.user = readWide((at + 8));
  out.part = read_hb_map_part((at + 16), out.part);
  return out;
};

export const hb_walked = Object.freeze({ SIZE: 152, moved: 0, floor: 32, wall: 72, ceiling: 112 });
/**
 * @typedef {object} Walked
 * @property {Moved} moved
 * @property {Surface} floor Each is set when `moved` says so. Of several walls or ceilings on the way, it is the last.
 * @property {Surface} wall Each is set when `moved` says so. Of several walls or ceilings on the way, it is the last.
 * @property {Surface} ceiling Each is set when `moved` says so. Of several walls or ceilings on the way, it is the last.
 */
/** @type {(at: number, out?: Walked | null) => Walked} */
export const read_hb_walked = (at, out) => {
  if (!out) return { moved: read_hb_moved(at, undefined), floor: read_hb_surface((at + 32), undefined), wall: read_hb_surface((at + 72), undefined), ceiling: read_hb_surface((at + 112), undefined) };
  out.moved = read_hb_moved(at, out.moved);
  out.floor = read_hb_surface((at + 32), out.floor);
  out.wall = read_hb_surface((at + 72), out.wall);
  out.ceiling = read_hb_surface((at + 112), out.ceiling);
  return out;
};

export const hb_map_info = Object.freeze({ SIZE: 40, cell_width: 0, cell_height: 4, tile_count: 8, layer_count: 12, object_count: 16, role_count: 20, bounds: 24 });
/**
 * @typedef {object} MapInfo
 * @property {number} cellWidth
 * @property {number} cellHeight
 * @property {number} tileCount
 * @property {number} layerCount
 * @property {number} objectCount
 * @property {number} roleCount
 * @property {PixelBox} bounds The pixels that hold every block, object and fill, and all that their tiles reach over.
 */
/** @type {(at: number, out?: MapInfo | null) => MapInfo} */
export const read_hb_map_info = (at, out) => {
  if (!out) return { cellWidth: i32[at >> 2], cellHeight: i32[(at + 4) >> 2], tileCount: i32[(at + 8) >> 2], layerCount: i32[(at + 12) >> 2], objectCount: i32[(at + 16) >> 2], roleCount: i32[(at + 20) >> 2], bounds: read_hb_pixel_box((at + 24), undefined) };
  out.cellWidth = i32[at >> 2];
  out.cellHeight = i32[(at + 4) >> 2];
  out.tileCount = i32[(at + 8) >> 2];
  out.layerCount = i32[(at + 12) >> 2];
  out.objectCount = i32[(at + 16) >> 2];
  out.roleCount = i32[(at + 20) >> 2];
  out.bounds = read_hb_pixel_box((at + 24), out.bounds);
  return out;
};

export const hb_layer_info = Object.freeze({ SIZE: 24, offset_x: 0, offset_y: 4, x: 8, y: 12, width: 16, height: 20 });
/**
 * @typedef {object} LayerInfo
 * @property {number} offsetX
 * @property {number} offsetY
 * @property {number} x The smallest box of cells around its blocks.
 * @property {number} y The smallest box of cells around its blocks.
 * @property {number} width The smallest box of cells around its blocks.
 * @property {number} height The smallest box of cells around its blocks.
 */
/** @type {(at: number, out?: LayerInfo | null) => LayerInfo} */
export const read_hb_layer_info = (at, out) => {
  if (!out) return { offsetX: i32[at >> 2], offsetY: i32[(at + 4) >> 2], x: i32[(at + 8) >> 2], y: i32[(at + 12) >> 2], width: i32[(at + 16) >> 2], height: i32[(at + 20) >> 2] };
  out.offsetX = i32[at >> 2];
  out.offsetY = i32[(at + 4) >> 2];
  out.x = i32[(at + 8) >> 2];
  out.y = i32[(at + 12) >> 2];
  out.width = i32[(at + 16) >> 2];
  out.height = i32[(at + 20) >> 2];
  return out;
};

export const hb_carve_options = Object.freeze({ SIZE: 40, roles: 0, objects: 4, reserved: 8 });
/**
 * @typedef {object} CarveOptions
 * @property {number | null} [roles] What is carved, as a bit for each role's number: leave out bedrock or water. Zero: all.
 * @property {boolean | null} [objects] Carve the objects that are switched on too, and not only tiles and fills.
 */
const keys_hb_carve_options = new Set(["roles", "objects"]);
/** @type {(at: number, value: CarveOptions) => void} */
export const write_hb_carve_options = (at, value) => {
  onlyKeys(value, keys_hb_carve_options, "CarveOptions");
  if (value.roles !== undefined && value.roles !== null) u32[at >> 2] = natural(value.roles, "roles");
  if (value.objects !== undefined && value.objects !== null) u8[(at + 4)] = flag(value.objects, "objects");
};

export const hb_rule = Object.freeze({ SIZE: 40, a: 0, b: 4, once: 8, friendly: 9, no_stay: 10, stops: 11, wants_point: 12, wants_push: 13, optional: 14, yields_to: 16, again: 24, each: 28, horizontal_push: 29, reserved: 32 });
/**
 * Parts of role `a` meet other actors' parts of role `b`. If the two roles are the same, each pair is reported once, with the lower slot as `a`.
 * @typedef {object} Rule
 * @property {string | null} [a]
 * @property {string | null} [b]
 * @property {boolean | null} [once] A pair reports only its first contact, until its `a` is re-armed: a sword, or a graze.
 * @property {boolean | null} [friendly] Teammates meet too.
 * @property {boolean | null} [noStay] Report only HB_BEGIN and HB_END.
 * @property {boolean | null} [stops] `a` does not pierce. It stops at its earliest contact under such rules, and whatever it would touch later in the step is left out, under every rule. The roles must differ. Nothing is moved, and the map never stops.
 * @property {boolean | null} [wantsPoint] Fill in events' `point`, and `normal` for a swept hit.
 * @property {boolean | null} [wantsPush] That, and `normal` and `push` for an overlap. See hb_penetrate.
 * @property {boolean | null} [optional] Its roles need not be in the table or the map, as when the art has no `block` yet. The rule is idle until they are. Otherwise an unknown role is taken for a misspelling.
 * @property {number | bigint | null} [yieldsTo] HB_RULE bits. A pair that touches under one of those rules has no contact under this one, and has used up its `once`: a hit is no graze, and a block beats a hurt.
 * @property {number | null} [again] As `once`, but a pair that touches this many steps or more after its last HB_BEGIN begins again: an aura that hits twice a second. If it still touches, an HB_END comes first. At most HB_MAX_AGAIN. Zero: never.
 * @property {boolean | null} [each] The map's objects and cells are met one by one, each with its own events and its own `once`. Otherwise the whole map is one thing.
 * @property {boolean | null} [horizontalPush] As `wants_push`, but the push is the shortest one left or right, and left in a tie.
 */
const keys_hb_rule = new Set(["a", "b", "once", "friendly", "noStay", "stops", "wantsPoint", "wantsPush", "optional", "yieldsTo", "again", "each", "horizontalPush"]);
/** @type {(at: number, value: Rule) => void} */
export const write_hb_rule = (at, value) => {
  onlyKeys(value, keys_hb_rule, "Rule");
  if (value.a !== undefined && value.a !== null) u32[at >> 2] = text(value.a, "a");
  if (value.b !== undefined && value.b !== null) u32[(at + 4) >> 2] = text(value.b, "b");
  if (value.once !== undefined && value.once !== null) u8[(at + 8)] = flag(value.once, "once");
  if (value.friendly !== undefined && value.friendly !== null) u8[(at + 9)] = flag(value.friendly, "friendly");
  if (value.noStay !== undefined && value.noStay !== null) u8[(at + 10)] = flag(value.noStay, "noStay");
  if (value.stops !== undefined && value.stops !== null) u8[(at + 11)] = flag(value.stops, "stops");
  if (value.wantsPoint !== undefined && value.wantsPoint !== null) u8[(at + 12)] = flag(value.wantsPoint, "wantsPoint");
  if (value.wantsPush !== undefined && value.wantsPush !== null) u8[(at + 13)] = flag(value.wantsPush, "wantsPush");
  if (value.optional !== undefined && value.optional !== null) u8[(at + 14)] = flag(value.optional, "optional");
  if (value.yieldsTo !== undefined && value.yieldsTo !== null) writeWide((at + 16), value.yieldsTo, "yieldsTo");
  if (value.again !== undefined && value.again !== null) i32[(at + 24) >> 2] = integer(value.again, "again");
  if (value.each !== undefined && value.each !== null) u8[(at + 28)] = flag(value.each, "each");
  if (value.horizontalPush !== undefined && value.horizontalPush !== null) u8[(at + 29)] = flag(value.horizontalPush, "horizontalPush");
};
/**
 * Parts of role `a` meet other actors' parts of role `b`. If the two roles are the same, each pair is reported once, with the lower slot as `a`.
 * @typedef {object} RuleRead
 * @property {string} a
 * @property {string} b
 * @property {boolean} once A pair reports only its first contact, until its `a` is re-armed: a sword, or a graze.
 * @property {boolean} friendly Teammates meet too.
 * @property {boolean} noStay Report only HB_BEGIN and HB_END.
 * @property {boolean} stops `a` does not pierce. It stops at its earliest contact under such rules, and whatever it would touch later in the step is left out, under every rule. The roles must differ. Nothing is moved, and the map never stops.
 * @property {boolean} wantsPoint Fill in events' `point`, and `normal` for a swept hit.
 * @property {boolean} wantsPush That, and `normal` and `push` for an overlap. See hb_penetrate.
 * @property {boolean} optional Its roles need not be in the table or the map, as when the art has no `block` yet. The rule is idle until they are. Otherwise an unknown role is taken for a misspelling.
 * @property {number | bigint} yieldsTo HB_RULE bits. A pair that touches under one of those rules has no contact under this one, and has used up its `once`: a hit is no graze, and a block beats a hurt.
 * @property {number} again As `once`, but a pair that touches this many steps or more after its last HB_BEGIN begins again: an aura that hits twice a second. If it still touches, an HB_END comes first. At most HB_MAX_AGAIN. Zero: never.
 * @property {boolean} each The map's objects and cells are met one by one, each with its own events and its own `once`. Otherwise the whole map is one thing.
 * @property {boolean} horizontalPush As `wants_push`, but the push is the shortest one left or right, and left in a tie.
 */
/** @type {(at: number, out?: RuleRead | null) => RuleRead} */
export const read_hb_rule = (at, out) => {
  if (!out) return { a: textAt(u32[at >> 2]), b: textAt(u32[(at + 4) >> 2]), once: u8[(at + 8)] !== 0, friendly: u8[(at + 9)] !== 0, noStay: u8[(at + 10)] !== 0, stops: u8[(at + 11)] !== 0, wantsPoint: u8[(at + 12)] !== 0, wantsPush: u8[(at + 13)] !== 0, optional: u8[(at + 14)] !== 0, yieldsTo: readWide((at + 16)), again: i32[(at + 24) >> 2], each: u8[(at + 28)] !== 0, horizontalPush: u8[(at + 29)] !== 0 };
  out.a = textAt(u32[at >> 2]);
  out.b = textAt(u32[(at + 4) >> 2]);
  out.once = u8[(at + 8)] !== 0;
  out.friendly = u8[(at + 9)] !== 0;
  out.noStay = u8[(at + 10)] !== 0;
  out.stops = u8[(at + 11)] !== 0;
  out.wantsPoint = u8[(at + 12)] !== 0;
  out.wantsPush = u8[(at + 13)] !== 0;
  out.optional = u8[(at + 14)] !== 0;
  out.yieldsTo = readWide((at + 16));
  out.again = i32[(at + 24) >> 2];
  out.each = u8[(at + 28)] !== 0;
  out.horizontalPush = u8[(at + 29)] !== 0;
  return out;
};

export const hb_tasks = Object.freeze({ SIZE: 12, run: 0, context: 4, workers: 8 });

export const hb_world_options = Object.freeze({ SIZE: 64, cache_bytes: 0, map: 4, tasks: 8, allocator: 20, reserved: 32 });
/**
 * @typedef {object} WorldOptions
 * @property {number | null} [cacheBytes] Room for pair tables and for posed shapes that no actor now shows. It changes the speed, never an answer. Zero: 2 MiB.
 * @property {import("./map.js").TileMap | null} [map] As for hb_world_set_map. Rules may name its roles.
 */
const keys_hb_world_options = new Set(["cacheBytes", "map"]);
/** @type {(at: number, value: WorldOptions) => void} */
export const write_hb_world_options = (at, value) => {
  onlyKeys(value, keys_hb_world_options, "WorldOptions");
  if (value.cacheBytes !== undefined && value.cacheBytes !== null) u32[at >> 2] = natural(value.cacheBytes, "cacheBytes");
  if (value.map !== undefined && value.map !== null) u32[(at + 4) >> 2] = wrappers.pointerOf(value.map, "hb_map");
};

export const hb_side = Object.freeze({ SIZE: 24, actor: 0, user: 8, part: 16, bullet: 20 });
/**
 * One side of an event: an actor, a bullet of a swarm, or the map.
 * @typedef {object} Side
 * @property {import("./actor.js").Actor | null} [actor] Zero for a bullet. In an HB_END it may have been removed.
 * @property {number | bigint | null} [user] The actor's, or the swarm's.
 * @property {number | null} [part] Which part of the frame touched: the earliest, and of those the lowest. In an HB_END, the one that touched last.
 * @property {number | null} [bullet] An index into the arrays of this step. HB_NO_BULLET for an actor, and in the HB_END of a bullet that is gone.
 */
const keys_hb_side = new Set(["actor", "user", "part", "bullet"]);
/** @type {(at: number, value: Side) => void} */
export const write_hb_side = (at, value) => {
  onlyKeys(value, keys_hb_side, "Side");
  if (value.actor !== undefined && value.actor !== null) wrappers.writeActor(at, value.actor);
  if (value.user !== undefined && value.user !== null) writeWide((at + 8), value.user, "user");
  if (value.part !== undefined && value.part !== null) i32[(at + 16) >> 2] = integer(value.part, "part");
  if (value.bullet !== undefined && value.bullet !== null) u32[(at + 20) >> 2] = natural(value.bullet, "bullet");
};
/**
 * One side of an event: an actor, a bullet of a swarm, or the map.
 * @typedef {object} SideRead
 * @property {import("./actor.js").Actor | null} actor Zero for a bullet. In an HB_END it may have been removed.
 * @property {number | bigint} user The actor's, or the swarm's.
 * @property {number} part Which part of the frame touched: the earliest, and of those the lowest. In an HB_END, the one that touched last.
 * @property {number} bullet An index into the arrays of this step. HB_NO_BULLET for an actor, and in the HB_END of a bullet that is gone.
 */
/** @type {(at: number, out?: SideRead | null) => SideRead} */
export const read_hb_side = (at, out) => {
  if (!out) return { actor: wrappers.readActor(at), user: readWide((at + 8)), part: i32[(at + 16) >> 2], bullet: u32[(at + 20) >> 2] };
  out.actor = wrappers.readActor(at);
  out.user = readWide((at + 8));
  out.part = i32[(at + 16) >> 2];
  out.bullet = u32[(at + 20) >> 2];
  return out;
};

export const hb_event = Object.freeze({ SIZE: 104, type: 0, rule: 4, a: 8, b: 32, time: 56, point: 60, normal: 68, push: 76, swarm: 84, layer: 88, cell_x: 92, cell_y: 96, swarm_b: 100 });
/**
 * There is one for each pair and rule, however many parts overlap. It has no padding, so events can be compared as bytes. In an HB_END `time`, `point`, `normal` and `push` are zero.
 * @typedef {object} Event
 * @property {EventType | null} [type]
 * @property {number | null} [rule]
 * @property {Side | null} [a] The sides with the rule's first and second role.
 * @property {Side | null} [b] The sides with the rule's first and second role.
 * @property {number | null} [time] When a sweep first touches, from 0 to 1. Otherwise 0.
 * @property {Vec2 | null} [point] Where they touch, if the rule asks.
 * @property {Vec2 | null} [normal] Out of b and toward a, if the rule asks.
 * @property {Vec2 | null} [push] The shortest move of a that parts the two parts, if the rule asks. With the map, unless the rule has `each`, it clears all of the role's parts, so a seam between tiles is no way out.
 * @property {number | null} [swarm] The bullet's swarm, or -1. If both sides are bullets, it is a's.
 * @property {number | null} [layer] With the map, the first cell that is touched, as in hb_map_part. Otherwise zero.
 * @property {number | null} [cellX] With the map, the first cell that is touched, as in hb_map_part. Otherwise zero.
 * @property {number | null} [cellY] With the map, the first cell that is touched, as in hb_map_part. Otherwise zero.
 * @property {number | null} [swarmB] If both sides are bullets, b's swarm. Otherwise zero.
 */
const keys_hb_event = new Set(["type", "rule", "a", "b", "time", "point", "normal", "push", "swarm", "layer", "cellX", "cellY", "swarmB"]);
/** @type {(at: number, value: Event) => void} */
export const write_hb_event = (at, value) => {
  onlyKeys(value, keys_hb_event, "Event");
  if (value.type !== undefined && value.type !== null) i32[at >> 2] = word(value.type, hb_event_type, "type");
  if (value.rule !== undefined && value.rule !== null) i32[(at + 4) >> 2] = integer(value.rule, "rule");
  if (value.a !== undefined && value.a !== null) write_hb_side((at + 8), value.a);
  if (value.b !== undefined && value.b !== null) write_hb_side((at + 32), value.b);
  if (value.time !== undefined && value.time !== null) f32[(at + 56) >> 2] = number(value.time, "time");
  if (value.point !== undefined && value.point !== null) write_hb_vec2((at + 60), value.point);
  if (value.normal !== undefined && value.normal !== null) write_hb_vec2((at + 68), value.normal);
  if (value.push !== undefined && value.push !== null) write_hb_vec2((at + 76), value.push);
  if (value.swarm !== undefined && value.swarm !== null) i32[(at + 84) >> 2] = integer(value.swarm, "swarm");
  if (value.layer !== undefined && value.layer !== null) i32[(at + 88) >> 2] = integer(value.layer, "layer");
  if (value.cellX !== undefined && value.cellX !== null) i32[(at + 92) >> 2] = integer(value.cellX, "cellX");
  if (value.cellY !== undefined && value.cellY !== null) i32[(at + 96) >> 2] = integer(value.cellY, "cellY");
  if (value.swarmB !== undefined && value.swarmB !== null) i32[(at + 100) >> 2] = integer(value.swarmB, "swarmB");
};
/**
 * There is one for each pair and rule, however many parts overlap. It has no padding, so events can be compared as bytes. In an HB_END `time`, `point`, `normal` and `push` are zero.
 * @typedef {object} EventRead
 * @property {EventType} type
 * @property {number} rule
 * @property {SideRead} a The sides with the rule's first and second role.
 * @property {SideRead} b The sides with the rule's first and second role.
 * @property {number} time When a sweep first touches, from 0 to 1. Otherwise 0.
 * @property {Vec2} point Where they touch, if the rule asks.
 * @property {Vec2} normal Out of b and toward a, if the rule asks.
 * @property {Vec2} push The shortest move of a that parts the two parts, if the rule asks. With the map, unless the rule has `each`, it clears all of the role's parts, so a seam between tiles is no way out.
 * @property {number} swarm The bullet's swarm, or -1. If both sides are bullets, it is a's.
 * @property {number} layer With the map, the first cell that is touched, as in hb_map_part. Otherwise zero.
 * @property {number} cellX With the map, the first cell that is touched, as in hb_map_part. Otherwise zero.
 * @property {number} cellY With the map, the first cell that is touched, as in hb_map_part. Otherwise zero.
 * @property {number} swarmB If both sides are bullets, b's swarm. Otherwise zero.
 */
/** @type {(at: number, out?: EventRead | null) => EventRead} */
export const read_hb_event = (at, out) => {
  if (!out) return { type: hb_event_type[i32[at >> 2]], rule: i32[(at + 4) >> 2], a: read_hb_side((at + 8), undefined), b: read_hb_side((at + 32), undefined), time: f32[(at + 56) >> 2], point: read_hb_vec2((at + 60), undefined), normal: read_hb_vec2((at + 68), undefined), push: read_hb_vec2((at + 76), undefined), swarm: i32[(at + 84) >> 2], layer: i32[(at + 88) >> 2], cellX: i32[(at + 92) >> 2], cellY: i32[(at + 96) >> 2], swarmB: i32[(at + 100) >> 2] };
  out.type = hb_event_type[i32[at >> 2]];
  out.rule = i32[(at + 4) >> 2];
  out.a = read_hb_side((at + 8), out.a);
  out.b = read_hb_side((at + 32), out.b);
  out.time = f32[(at + 56) >> 2];
  out.point = read_hb_vec2((at + 60), out.point);
  out.normal = read_hb_vec2((at + 68), out.normal);
  out.push = read_hb_vec2((at + 76), out.push);
  out.swarm = i32[(at + 84) >> 2];
  out.layer = i32[(at + 88) >> 2];
  out.cellX = i32[(at + 92) >> 2];
  out.cellY = i32[(at + 96) >> 2];
  out.swarmB = i32[(at + 100) >> 2];
  return out;
};

export const hb_events = Object.freeze({ SIZE: 12, items: 0, count: 4, skipped_bullets: 8 });

export const hb_side_info = Object.freeze({ SIZE: 48, name: 0, data: 4, kind: 12, frame: 16, number_in_role: 20, entity: 24, reserved: 32 });
/**
 * What one side of an event is. Its pointers are the table's, or the map's.
 * @typedef {object} SideInfo
 * @property {string} name The part's; or for the map, its entity's or its tile's. "" for none.
 * @property {DataRead} data Likewise.
 * @property {number} kind As they were during the step. -1 for the map.
 * @property {number} frame As they were during the step. -1 for the map.
 * @property {number} numberInRole As in hb_part_info. Zero for the map.
 * @property {number} entity The map's entity that was touched, or -1.
 */
/** @type {(at: number, out?: SideInfo | null) => SideInfo} */
export const read_hb_side_info = (at, out) => {
  if (!out) return { name: textAt(u32[at >> 2]), data: read_hb_data((at + 4), undefined), kind: i32[(at + 12) >> 2], frame: i32[(at + 16) >> 2], numberInRole: i32[(at + 20) >> 2], entity: i32[(at + 24) >> 2] };
  out.name = textAt(u32[at >> 2]);
  out.data = read_hb_data((at + 4), out.data);
  out.kind = i32[(at + 12) >> 2];
  out.frame = i32[(at + 16) >> 2];
  out.numberInRole = i32[(at + 20) >> 2];
  out.entity = i32[(at + 24) >> 2];
  return out;
};

export const hb_bullet_type = Object.freeze({ SIZE: 20, kind: 0, frame: 4, pose: 8 });
/**
 * @typedef {object} BulletType
 * @property {string | null} [kind]
 * @property {number | null} [frame]
 * @property {Pose | null} [pose] A bullet's own angle, if it has one, is added to this one's.
 */
const keys_hb_bullet_type = new Set(["kind", "frame", "pose"]);
/** @type {(at: number, value: BulletType) => void} */
export const write_hb_bullet_type = (at, value) => {
  onlyKeys(value, keys_hb_bullet_type, "BulletType");
  if (value.kind !== undefined && value.kind !== null) u32[at >> 2] = text(value.kind, "kind");
  if (value.frame !== undefined && value.frame !== null) i32[(at + 4) >> 2] = integer(value.frame, "frame");
  if (value.pose !== undefined && value.pose !== null) write_hb_pose((at + 8), value.pose);
};

export const hb_world_swarm_options = Object.freeze({ SIZE: 56, types: 0, type_count: 4, team: 8, user: 16, meets_bullets: 24, reserved: 32 });
/**
 * @typedef {object} WorldSwarmOptions
 * @property {ArrayLike<BulletType> | null} [types] What hb_bullets.shape indexes. They are copied.
 * @property {number | null} [team]
 * @property {number | bigint | null} [user]
 * @property {boolean | null} [meetsBullets] Its bullets meet those of every other swarm too, under the same rules. If the two roles of a rule are the same, the lower swarm is side a. A swarm's bullets never meet each other.
 */
const keys_hb_world_swarm_options = new Set(["types", "team", "user", "meetsBullets"]);
/** @type {(at: number, value: WorldSwarmOptions) => void} */
export const write_hb_world_swarm_options = (at, value) => {
  onlyKeys(value, keys_hb_world_swarm_options, "WorldSwarmOptions");
  if (value.types !== undefined && value.types !== null) { u32[at >> 2] = writeList(value.types, 20, (at, item) => { write_hb_bullet_type(at, item); }, "types"); u32[(at + 4) >> 2] = value.types.length; }
  if (value.team !== undefined && value.team !== null) i32[(at + 8) >> 2] = integer(value.team, "team");
  if (value.user !== undefined && value.user !== null) writeWide((at + 16), value.user, "user");
  if (value.meetsBullets !== undefined && value.meetsBullets !== null) u8[(at + 24)] = flag(value.meetsBullets, "meetsBullets");
};

export const hb_filter = Object.freeze({ SIZE: 72, roles: 0, team: 32, ignore: 40, any: 48, reserved: 56, first: 64, optional: 65 });
/**
 * @typedef {object} Filter
 * @property {ArrayLike<string> | null} [roles] Only parts with these roles. None: all parts.
 * @property {number | null} [team] Passes over this team. Zero: over none.
 * @property {import("./actor.js").Actor | null} [ignore] Passes over this actor, or HB_MAP_ACTOR.
 * @property {boolean | null} [any] Stop at anything at all, which is quicker. Nothing is listed, and `*total` is 0 or 1.
 * @property {boolean | null} [first] Find only what would be listed first, so that a ray or cast costs no more than the way to its hit. `*total` is 0 or 1.
 * @property {boolean | null} [optional] Its roles need not be in the table or the map, as in a room without ice. Otherwise an unknown role is taken for a misspelling.
 */
const keys_hb_filter = new Set(["roles", "team", "ignore", "any", "first", "optional"]);
/** @type {(at: number, value: Filter) => void} */
export const write_hb_filter = (at, value) => {
  onlyKeys(value, keys_hb_filter, "Filter");
  if (value.roles !== undefined && value.roles !== null) writeFixed(at, value.roles, 8, 4, (at, item) => { u32[at >> 2] = text(item, "roles"); }, "roles");
  if (value.team !== undefined && value.team !== null) i32[(at + 32) >> 2] = integer(value.team, "team");
  if (value.ignore !== undefined && value.ignore !== null) wrappers.writeActor((at + 40), value.ignore);
  if (value.any !== undefined && value.any !== null) u8[(at + 48)] = flag(value.any, "any");
  if (value.first !== undefined && value.first !== null) u8[(at + 64)] = flag(value.first, "first");
  if (value.optional !== undefined && value.optional !== null) u8[(at + 65)] = flag(value.optional, "optional");
};

export const hb_found = Object.freeze({ SIZE: 56, actor: 0, user: 8, role: 16, part: 20, layer: 24, cell_x: 28, cell_y: 32, time: 36, point: 40, normal: 48 });
/**
 * There is one for each actor and role, however many of its parts are touched. The map counts as one actor: to list its cells, ask it directly.
 * @typedef {object} Found
 * @property {import("./actor.js").Actor | null} actor
 * @property {number | bigint} user
 * @property {string} role Belongs to the table, or the map.
 * @property {number} part The earliest that is touched, and of those the lowest.
 * @property {number} layer For HB_MAP_ACTOR, as in hb_map_part. Otherwise zero.
 * @property {number} cellX For HB_MAP_ACTOR, as in hb_map_part. Otherwise zero.
 * @property {number} cellY For HB_MAP_ACTOR, as in hb_map_part. Otherwise zero.
 * @property {number} time
 * @property {Vec2} point
 * @property {Vec2} normal Out of what was found. Zero if the cast started inside it.
 */
/** @type {(at: number, out?: Found | null) => Found} */
export const read_hb_found = (at, out) => {
  if (!out) return { actor: wrappers.readActor(at), user: readWide((at + 8)), role: textAt(u32[(at + 16) >> 2]), part: i32[(at + 20) >> 2], layer: i32[(at + 24) >> 2], cellX: i32[(at + 28) >> 2], cellY: i32[(at + 32) >> 2], time: f32[(at + 36) >> 2], point: read_hb_vec2((at + 40), undefined), normal: read_hb_vec2((at + 48), undefined) };
  out.actor = wrappers.readActor(at);
  out.user = readWide((at + 8));
  out.role = textAt(u32[(at + 16) >> 2]);
  out.part = i32[(at + 20) >> 2];
  out.layer = i32[(at + 24) >> 2];
  out.cellX = i32[(at + 28) >> 2];
  out.cellY = i32[(at + 32) >> 2];
  out.time = f32[(at + 36) >> 2];
  out.point = read_hb_vec2((at + 40), out.point);
  out.normal = read_hb_vec2((at + 48), out.normal);
  return out;
};

export const hb_drawn = Object.freeze({ SIZE: 184, actor: 0, swarm: 8, bullet: 12, role: 16, part: 20, shape: 24, at: 168, touching: 176 });

export const hb_draw_options = Object.freeze({ SIZE: 64, shape: 0, line: 4, context: 8, view_min: 12, view_max: 20, reserved: 32 });

export const hb_neighbour = Object.freeze({ SIZE: 32, actor: 0, user: 8, at: 16, distance: 24 });
/**
 * @typedef {object} Neighbour
 * @property {import("./actor.js").Actor | null} actor
 * @property {number | bigint} user
 * @property {Vec2} at Its position in the world.
 * @property {number} distance To that position.
 */
/** @type {(at: number, out?: Neighbour | null) => Neighbour} */
export const read_hb_neighbour = (at, out) => {
  if (!out) return { actor: wrappers.readActor(at), user: readWide((at + 8)), at: read_hb_vec2((at + 16), undefined), distance: f32[(at + 24) >> 2] };
  out.actor = wrappers.readActor(at);
  out.user = readWide((at + 8));
  out.at = read_hb_vec2((at + 16), out.at);
  out.distance = f32[(at + 24) >> 2];
  return out;
};

export const hb_nudge = Object.freeze({ SIZE: 24, actor: 0, user: 8, at: 16 });
/**
 * @typedef {object} Nudge
 * @property {import("./actor.js").Actor | null} actor
 * @property {number | bigint} user
 * @property {Vec2} at Where it now is.
 */
/** @type {(at: number, out?: Nudge | null) => Nudge} */
export const read_hb_nudge = (at, out) => {
  if (!out) return { actor: wrappers.readActor(at), user: readWide((at + 8)), at: read_hb_vec2((at + 16), undefined) };
  out.actor = wrappers.readActor(at);
  out.user = readWide((at + 8));
  out.at = read_hb_vec2((at + 16), out.at);
  return out;
};

export const hb_nudges = Object.freeze({ SIZE: 8, items: 0, count: 4 });
/**
 * @typedef {object} Nudges
 * @property {(Nudge)[]} items By slot. They are the world's, and last until it next separates.
 */
/** @type {(at: number, out?: Nudges | null) => Nudges} */
export const read_hb_nudges = (at, out) => {
  if (!out) return { items: readList(u32[at >> 2], u32[(at + 4) >> 2], 24, (at, old) => read_hb_nudge(at, old), undefined) };
  out.items = readList(u32[at >> 2], u32[(at + 4) >> 2], 24, (at, old) => read_hb_nudge(at, old), out.items);
  return out;
};

export const hb_map_label = Object.freeze({ SIZE: 20, id: 0, name: 4, class_name: 8, data: 12 });
/**
 * Names and classes are UTF-8 of up to HB_MAX_NAME bytes, and need not be unique. NULL is read back as "".
 * @typedef {object} MapLabel
 * @property {number | null} [id] The editor's number for it.
 * @property {string | null} [name]
 * @property {string | null} [className]
 * @property {Data | null} [data] Its custom properties.
 */
const keys_hb_map_label = new Set(["id", "name", "className", "data"]);
/** @type {(at: number, value: MapLabel) => void} */
export const write_hb_map_label = (at, value) => {
  onlyKeys(value, keys_hb_map_label, "MapLabel");
  if (value.id !== undefined && value.id !== null) i32[at >> 2] = integer(value.id, "id");
  if (value.name !== undefined && value.name !== null) u32[(at + 4) >> 2] = text(value.name, "name");
  if (value.className !== undefined && value.className !== null) u32[(at + 8) >> 2] = text(value.className, "className");
  if (value.data !== undefined && value.data !== null) write_hb_data((at + 12), value.data);
};
/**
 * Names and classes are UTF-8 of up to HB_MAX_NAME bytes, and need not be unique. NULL is read back as "".
 * @typedef {object} MapLabelRead
 * @property {number} id The editor's number for it.
 * @property {string} name
 * @property {string} className
 * @property {DataRead} data Its custom properties.
 */
/** @type {(at: number, out?: MapLabelRead | null) => MapLabelRead} */
export const read_hb_map_label = (at, out) => {
  if (!out) return { id: i32[at >> 2], name: textAt(u32[(at + 4) >> 2]), className: textAt(u32[(at + 8) >> 2]), data: read_hb_data((at + 12), undefined) };
  out.id = i32[at >> 2];
  out.name = textAt(u32[(at + 4) >> 2]);
  out.className = textAt(u32[(at + 8) >> 2]);
  out.data = read_hb_data((at + 12), out.data);
  return out;
};

export const hb_map_entity = Object.freeze({ SIZE: 80, label: 0, layer: 20, at: 24, size: 32, angle: 40, tile: 44, points: 48, point_count: 52, first_object: 56, object_count: 60, reserved: 64 });
/**
 * @typedef {object} MapEntity
 * @property {MapLabel | null} [label]
 * @property {number | null} [layer] An index into the entity layers. Zero if the map has none.
 * @property {Vec2 | null} [at] Where the editor placed it, in the map's pixels.
 * @property {Vec2 | null} [size] Before it is turned.
 * @property {number | null} [angle] In degrees, clockwise about `at`.
 * @property {number | null} [tile] The tile that shows it, or zero. It is only kept: shapes come from objects.
 * @property {ArrayLike<Vec2> | null} [points] A line or an outline, such as a lift's route, as offsets from `at`. It collides with nothing.
 * @property {number | null} [firstObject] Its run of the map's objects, which may be empty. Each entity's run starts where the last one's ends, so hb_map_create does not read `first_object`.
 * @property {number | null} [objectCount] Its run of the map's objects, which may be empty. Each entity's run starts where the last one's ends, so hb_map_create does not read `first_object`.
 */
const keys_hb_map_entity = new Set(["label", "layer", "at", "size", "angle", "tile", "points", "firstObject", "objectCount"]);
/** @type {(at: number, value: MapEntity) => void} */
export const write_hb_map_entity = (at, value) => {
  onlyKeys(value, keys_hb_map_entity, "MapEntity");
  if (value.label !== undefined && value.label !== null) write_hb_map_label(at, value.label);
  if (value.layer !== undefined && value.layer !== null) i32[(at + 20) >> 2] = integer(value.layer, "layer");
  if (value.at !== undefined && value.at !== null) write_hb_vec2((at + 24), value.at);
  if (value.size !== undefined && value.size !== null) write_hb_vec2((at + 32), value.size);
  if (value.angle !== undefined && value.angle !== null) f32[(at + 40) >> 2] = number(value.angle, "angle");
  if (value.tile !== undefined && value.tile !== null) u32[(at + 44) >> 2] = natural(value.tile, "tile");
  if (value.points !== undefined && value.points !== null) { u32[(at + 48) >> 2] = writeList(value.points, 8, (at, item) => { write_hb_vec2(at, item); }, "points"); u32[(at + 52) >> 2] = value.points.length; }
  if (value.firstObject !== undefined && value.firstObject !== null) i32[(at + 56) >> 2] = integer(value.firstObject, "firstObject");
  if (value.objectCount !== undefined && value.objectCount !== null) i32[(at + 60) >> 2] = integer(value.objectCount, "objectCount");
};
/**
 * @typedef {object} MapEntityRead
 * @property {MapLabelRead} label
 * @property {number} layer An index into the entity layers. Zero if the map has none.
 * @property {Vec2} at Where the editor placed it, in the map's pixels.
 * @property {Vec2} size Before it is turned.
 * @property {number} angle In degrees, clockwise about `at`.
 * @property {number} tile The tile that shows it, or zero. It is only kept: shapes come from objects.
 * @property {(Vec2)[]} points A line or an outline, such as a lift's route, as offsets from `at`. It collides with nothing.
 * @property {number} firstObject Its run of the map's objects, which may be empty. Each entity's run starts where the last one's ends, so hb_map_create does not read `first_object`.
 * @property {number} objectCount Its run of the map's objects, which may be empty. Each entity's run starts where the last one's ends, so hb_map_create does not read `first_object`.
 */
/** @type {(at: number, out?: MapEntityRead | null) => MapEntityRead} */
export const read_hb_map_entity = (at, out) => {
  if (!out) return { label: read_hb_map_label(at, undefined), layer: i32[(at + 20) >> 2], at: read_hb_vec2((at + 24), undefined), size: read_hb_vec2((at + 32), undefined), angle: f32[(at + 40) >> 2], tile: u32[(at + 44) >> 2], points: readList(u32[(at + 48) >> 2], u32[(at + 52) >> 2], 8, (at, old) => read_hb_vec2(at, old), undefined), firstObject: i32[(at + 56) >> 2], objectCount: i32[(at + 60) >> 2] };
  out.label = read_hb_map_label(at, out.label);
  out.layer = i32[(at + 20) >> 2];
  out.at = read_hb_vec2((at + 24), out.at);
  out.size = read_hb_vec2((at + 32), out.size);
  out.angle = f32[(at + 40) >> 2];
  out.tile = u32[(at + 44) >> 2];
  out.points = readList(u32[(at + 48) >> 2], u32[(at + 52) >> 2], 8, (at, old) => read_hb_vec2(at, old), out.points);
  out.firstObject = i32[(at + 56) >> 2];
  out.objectCount = i32[(at + 60) >> 2];
  return out;
};

export const hb_map_metadata = Object.freeze({ SIZE: 80, map: 0, tiles: 20, layers: 24, entity_layers: 28, entity_layer_count: 32, entities: 36, entity_count: 40, reserved: 48 });
/**
 * For hb_map_options.metadata. hb_map_create copies it, and all that it points to.
 * @typedef {object} MapMetadata
 * @property {MapLabel | null} [map]
 * @property {ArrayLike<MapLabel> | null} [tiles] NULL, or one for each tile. `tiles[0]` is tile 1's.
 * @property {ArrayLike<MapLabel> | null} [layers] NULL, or one for each layer, whose own name is the one kept.
 * @property {ArrayLike<MapLabel> | null} [entityLayers] Tiled's object layers, or LDtk's entity layers.
 * @property {ArrayLike<MapEntity> | null} [entities] Between them they own every object. In a map that is given none, each object is an entity, with the same number and an empty label.
 */
const keys_hb_map_metadata = new Set(["map", "tiles", "layers", "entityLayers", "entities"]);
/** @type {(at: number, value: MapMetadata) => void} */
export const write_hb_map_metadata = (at, value) => {
  onlyKeys(value, keys_hb_map_metadata, "MapMetadata");
  if (value.map !== undefined && value.map !== null) write_hb_map_label(at, value.map);
  if (value.tiles !== undefined && value.tiles !== null) u32[(at + 20) >> 2] = writeList(value.tiles, 20, (at, item) => { write_hb_map_label(at, item); }, "tiles");
  if (value.layers !== undefined && value.layers !== null) u32[(at + 24) >> 2] = writeList(value.layers, 20, (at, item) => { write_hb_map_label(at, item); }, "layers");
  if (value.entityLayers !== undefined && value.entityLayers !== null) { u32[(at + 28) >> 2] = writeList(value.entityLayers, 20, (at, item) => { write_hb_map_label(at, item); }, "entityLayers"); u32[(at + 32) >> 2] = value.entityLayers.length; }
  if (value.entities !== undefined && value.entities !== null) { u32[(at + 36) >> 2] = writeList(value.entities, 80, (at, item) => { write_hb_map_entity(at, item); }, "entities"); u32[(at + 40) >> 2] = value.entities.length; }
};

export const hb_arc = Object.freeze({ SIZE: 32, radius: 0, inner_radius: 4, angle: 8, spread: 12, reserved: 16 });
/**
 * A cone, a ring or a piece of a ring, about the origin.
 * @typedef {object} Arc
 * @property {number | null} [radius]
 * @property {number | null} [innerRadius] Zero for a cone.
 * @property {number | null} [angle] Of its middle, in degrees clockwise from the right.
 * @property {number | null} [spread] In degrees, from side to side. 360 closes a ring.
 */
const keys_hb_arc = new Set(["radius", "innerRadius", "angle", "spread"]);
/** @type {(at: number, value: Arc) => void} */
export const write_hb_arc = (at, value) => {
  onlyKeys(value, keys_hb_arc, "Arc");
  if (value.radius !== undefined && value.radius !== null) f32[at >> 2] = number(value.radius, "radius");
  if (value.innerRadius !== undefined && value.innerRadius !== null) f32[(at + 4) >> 2] = number(value.innerRadius, "innerRadius");
  if (value.angle !== undefined && value.angle !== null) f32[(at + 8) >> 2] = number(value.angle, "angle");
  if (value.spread !== undefined && value.spread !== null) f32[(at + 12) >> 2] = number(value.spread, "spread");
};

export const hb_passenger = Object.freeze({ SIZE: 32, actor: 0, user: 8, at: 16, riding: 24, crushed: 25 });
/**
 * @typedef {object} Passenger
 * @property {import("./actor.js").Actor | null} actor
 * @property {number | bigint} user
 * @property {Vec2} at Where it now is.
 * @property {boolean} riding It stood on what moved. Otherwise it was in the way.
 * @property {boolean} crushed It could not get clear, and is left as far along as it could go: inside the solid, behind it, or sunk through a one-way part. It is never put inside anything else.
 */
/** @type {(at: number, out?: Passenger | null) => Passenger} */
export const read_hb_passenger = (at, out) => {
  if (!out) return { actor: wrappers.readActor(at), user: readWide((at + 8)), at: read_hb_vec2((at + 16), undefined), riding: u8[(at + 24)] !== 0, crushed: u8[(at + 25)] !== 0 };
  out.actor = wrappers.readActor(at);
  out.user = readWide((at + 8));
  out.at = read_hb_vec2((at + 16), out.at);
  out.riding = u8[(at + 24)] !== 0;
  out.crushed = u8[(at + 25)] !== 0;
  return out;
};

export const hb_passengers = Object.freeze({ SIZE: 8, items: 0, count: 4 });
/**
 * @typedef {object} Passengers
 * @property {(Passenger)[]} items By slot. They are the world's, and last until its next carry.
 */
/** @type {(at: number, out?: Passengers | null) => Passengers} */
export const read_hb_passengers = (at, out) => {
  if (!out) return { items: readList(u32[at >> 2], u32[(at + 4) >> 2], 32, (at, old) => read_hb_passenger(at, old), undefined) };
  out.items = readList(u32[at >> 2], u32[(at + 4) >> 2], 32, (at, old) => read_hb_passenger(at, old), out.items);
  return out;
};

export const hb_vec3 = Object.freeze({ SIZE: 12, x: 0, y: 4, z: 8 });
/**
 * @typedef {object} Vec3
 * @property {number} x
 * @property {number} y
 * @property {number} z
 */
/** @type {(at: number, value: Vec3) => void} */
export const write_hb_vec3 = (at, value) => {
  f32[at >> 2] = number(value.x, "x");
  f32[(at + 4) >> 2] = number(value.y, "y");
  f32[(at + 8) >> 2] = number(value.z, "z");
};
/** @type {(at: number, out?: Vec3 | null) => Vec3} */
export const read_hb_vec3 = (at, out) => {
  if (!out) return { x: f32[at >> 2], y: f32[(at + 4) >> 2], z: f32[(at + 8) >> 2] };
  out.x = f32[at >> 2];
  out.y = f32[(at + 4) >> 2];
  out.z = f32[(at + 8) >> 2];
  return out;
};

export const hb_quat = Object.freeze({ SIZE: 16, x: 0, y: 4, z: 8, w: 12 });
/**
 * @typedef {object} Quat
 * @property {number} x
 * @property {number} y
 * @property {number} z
 * @property {number} w
 */
/** @type {(at: number, value: Quat) => void} */
export const write_hb_quat = (at, value) => {
  f32[at >> 2] = number(value.x, "x");
  f32[(at + 4) >> 2] = number(value.y, "y");
  f32[(at + 8) >> 2] = number(value.z, "z");
  f32[(at + 12) >> 2] = number(value.w, "w");
};
/** @type {(at: number, out?: Quat | null) => Quat} */
export const read_hb_quat = (at, out) => {
  if (!out) return { x: f32[at >> 2], y: f32[(at + 4) >> 2], z: f32[(at + 8) >> 2], w: f32[(at + 12) >> 2] };
  out.x = f32[at >> 2];
  out.y = f32[(at + 4) >> 2];
  out.z = f32[(at + 8) >> 2];
  out.w = f32[(at + 12) >> 2];
  return out;
};

export const hb_solid = Object.freeze({ SIZE: 60, type: 0, a: 4, b: 16, radius: 28, half_size: 32, rotation: 44 });
/**
 * Fields that a type does not use are ignored, and read back as zero.
 * @typedef {object} Solid
 * @property {SolidType | null} [type]
 * @property {Vec3 | null} [a] The centre of a sphere or box, or one end of a capsule's axis.
 * @property {Vec3 | null} [b] The other end of a capsule's axis. It may equal `a`.
 * @property {number | null} [radius] Of a sphere or capsule. Above zero.
 * @property {Vec3 | null} [halfSize] Of a box. Each is above zero.
 * @property {Quat | null} [rotation] Of a box. It need not have length 1, and all zero means none.
 */
const keys_hb_solid = new Set(["type", "a", "b", "radius", "halfSize", "rotation"]);
/** @type {(at: number, value: Solid) => void} */
export const write_hb_solid = (at, value) => {
  onlyKeys(value, keys_hb_solid, "Solid");
  if (value.type !== undefined && value.type !== null) i32[at >> 2] = word(value.type, hb_solid_type, "type");
  if (value.a !== undefined && value.a !== null) write_hb_vec3((at + 4), value.a);
  if (value.b !== undefined && value.b !== null) write_hb_vec3((at + 16), value.b);
  if (value.radius !== undefined && value.radius !== null) f32[(at + 28) >> 2] = number(value.radius, "radius");
  if (value.halfSize !== undefined && value.halfSize !== null) write_hb_vec3((at + 32), value.halfSize);
  if (value.rotation !== undefined && value.rotation !== null) write_hb_quat((at + 44), value.rotation);
};
/**
 * Fields that a type does not use are ignored, and read back as zero.
 * @typedef {object} SolidRead
 * @property {SolidType} type
 * @property {Vec3} a The centre of a sphere or box, or one end of a capsule's axis.
 * @property {Vec3} b The other end of a capsule's axis. It may equal `a`.
 * @property {number} radius Of a sphere or capsule. Above zero.
 * @property {Vec3} halfSize Of a box. Each is above zero.
 * @property {Quat} rotation Of a box. It need not have length 1, and all zero means none.
 */
/** @type {(at: number, out?: SolidRead | null) => SolidRead} */
export const read_hb_solid = (at, out) => {
  if (!out) return { type: hb_solid_type[i32[at >> 2]], a: read_hb_vec3((at + 4), undefined), b: read_hb_vec3((at + 16), undefined), radius: f32[(at + 28) >> 2], halfSize: read_hb_vec3((at + 32), undefined), rotation: read_hb_quat((at + 44), undefined) };
  out.type = hb_solid_type[i32[at >> 2]];
  out.a = read_hb_vec3((at + 4), out.a);
  out.b = read_hb_vec3((at + 16), out.b);
  out.radius = f32[(at + 28) >> 2];
  out.halfSize = read_hb_vec3((at + 32), out.halfSize);
  out.rotation = read_hb_quat((at + 44), out.rotation);
  return out;
};

export const hb_rig_part = Object.freeze({ SIZE: 80, bone: 0, zone: 4, role: 8, solid: 12, reserved: 72 });
/**
 * @typedef {object} RigPart
 * @property {number | null} [bone] Which of the pose's matrices carries it.
 * @property {string | null} [zone] Where on the body it is: "head", "leg". NULL means "body".
 * @property {string | null} [role] What it is for: "hurt", "block". NULL means "hurt".
 * @property {Solid | null} [solid] In the bone's own space.
 */
const keys_hb_rig_part = new Set(["bone", "zone", "role", "solid"]);
/** @type {(at: number, value: RigPart) => void} */
export const write_hb_rig_part = (at, value) => {
  onlyKeys(value, keys_hb_rig_part, "RigPart");
  if (value.bone !== undefined && value.bone !== null) i32[at >> 2] = integer(value.bone, "bone");
  if (value.zone !== undefined && value.zone !== null) u32[(at + 4) >> 2] = text(value.zone, "zone");
  if (value.role !== undefined && value.role !== null) u32[(at + 8) >> 2] = text(value.role, "role");
  if (value.solid !== undefined && value.solid !== null) write_hb_solid((at + 12), value.solid);
};
/**
 * @typedef {object} RigPartRead
 * @property {number} bone Which of the pose's matrices carries it.
 * @property {string} zone Where on the body it is: "head", "leg". NULL means "body".
 * @property {string} role What it is for: "hurt", "block". NULL means "hurt".
 * @property {SolidRead} solid In the bone's own space.
 */
/** @type {(at: number, out?: RigPartRead | null) => RigPartRead} */
export const read_hb_rig_part = (at, out) => {
  if (!out) return { bone: i32[at >> 2], zone: textAt(u32[(at + 4) >> 2]), role: textAt(u32[(at + 8) >> 2]), solid: read_hb_solid((at + 12), undefined) };
  out.bone = i32[at >> 2];
  out.zone = textAt(u32[(at + 4) >> 2]);
  out.role = textAt(u32[(at + 8) >> 2]);
  out.solid = read_hb_solid((at + 12), out.solid);
  return out;
};

export const hb_rig_desc = Object.freeze({ SIZE: 40, parts: 0, part_count: 4, bones: 8, bone_count: 12, zones: 16, zone_count: 20, reserved: 24 });
/**
 * @typedef {object} RigDesc
 * @property {ArrayLike<RigPart> | null} [parts]
 * @property {ArrayLike<string> | null} [bones] Names, all different. NULL names them "0", "1" and so on.
 * @property {ArrayLike<string> | null} [zones] Best first. Those left out follow, in the order of their parts.
 */
const keys_hb_rig_desc = new Set(["parts", "bones", "zones"]);
/** @type {(at: number, value: RigDesc) => void} */
export const write_hb_rig_desc = (at, value) => {
  onlyKeys(value, keys_hb_rig_desc, "RigDesc");
  if (value.parts !== undefined && value.parts !== null) { u32[at >> 2] = writeList(value.parts, 80, (at, item) => { write_hb_rig_part(at, item); }, "parts"); u32[(at + 4) >> 2] = value.parts.length; }
  if (value.bones !== undefined && value.bones !== null) { u32[(at + 8) >> 2] = writeList(value.bones, 4, (at, item) => { u32[at >> 2] = text(item, "bones"); }, "bones"); u32[(at + 12) >> 2] = value.bones.length; }
  if (value.zones !== undefined && value.zones !== null) { u32[(at + 16) >> 2] = writeList(value.zones, 4, (at, item) => { u32[at >> 2] = text(item, "zones"); }, "zones"); u32[(at + 20) >> 2] = value.zones.length; }
};
/**
 * @typedef {object} RigDescRead
 * @property {(RigPartRead)[]} parts
 * @property {(string)[]} bones Names, all different. NULL names them "0", "1" and so on.
 * @property {(string)[]} zones Best first. Those left out follow, in the order of their parts.
 */
/** @type {(at: number, out?: RigDescRead | null) => RigDescRead} */
export const read_hb_rig_desc = (at, out) => {
  if (!out) return { parts: readList(u32[at >> 2], u32[(at + 4) >> 2], 80, (at, old) => read_hb_rig_part(at, old), undefined), bones: readList(u32[(at + 8) >> 2], u32[(at + 12) >> 2], 4, (at) => textAt(u32[at >> 2]), undefined), zones: readList(u32[(at + 16) >> 2], u32[(at + 20) >> 2], 4, (at) => textAt(u32[at >> 2]), undefined) };
  out.parts = readList(u32[at >> 2], u32[(at + 4) >> 2], 80, (at, old) => read_hb_rig_part(at, old), out.parts);
  out.bones = readList(u32[(at + 8) >> 2], u32[(at + 12) >> 2], 4, (at) => textAt(u32[at >> 2]), out.bones);
  out.zones = readList(u32[(at + 16) >> 2], u32[(at + 20) >> 2], 4, (at) => textAt(u32[at >> 2]), out.zones);
  return out;
};

export const hb_rig_options = Object.freeze({ SIZE: 48, allocator: 0, reserved: 16 });
/**
 * @typedef {object} RigOptions
 */
const keys_hb_rig_options = new Set([]);
/** @type {(at: number, value: RigOptions) => void} */
export const write_hb_rig_options = (_at, value) => {
  onlyKeys(value, keys_hb_rig_options, "RigOptions");
};

export const hb_body = Object.freeze({ SIZE: 8, index: 0, generation: 4 });
/**
 * A body on one stage. All zero is no body.
 * @typedef {object} Body
 * @property {number | null} [index] Below the most bodies that the stage has held at once. It is reused.
 * @property {number | null} [generation] Tells apart the bodies of one index. It repeats after 2^32 - 1.
 */
const keys_hb_body = new Set(["index", "generation"]);
/** @type {(at: number, value: Body) => void} */
export const write_hb_body = (at, value) => {
  onlyKeys(value, keys_hb_body, "Body");
  if (value.index !== undefined && value.index !== null) u32[at >> 2] = natural(value.index, "index");
  if (value.generation !== undefined && value.generation !== null) u32[(at + 4) >> 2] = natural(value.generation, "generation");
};
/**
 * A body on one stage. All zero is no body.
 * @typedef {object} BodyRead
 * @property {number} index Below the most bodies that the stage has held at once. It is reused.
 * @property {number} generation Tells apart the bodies of one index. It repeats after 2^32 - 1.
 */
/** @type {(at: number, out?: BodyRead | null) => BodyRead} */
export const read_hb_body = (at, out) => {
  if (!out) return { index: u32[at >> 2], generation: u32[(at + 4) >> 2] };
  out.index = u32[at >> 2];
  out.generation = u32[(at + 4) >> 2];
  return out;
};

export const hb_stage_options = Object.freeze({ SIZE: 56, history_ticks: 0, teleport_distance: 4, allocator: 8, reserved: 24 });
/**
 * @typedef {object} StageOptions
 * @property {number | null} [historyTicks] How many recorded ticks to keep. Zero: none, and no rewind.
 * @property {number | null} [teleportDistance] A body that moves further than this from one recorded tick to the next has teleported. Zero: 8 times the body's own size, and at least 10. INFINITY: only when its pose says so.
 */
const keys_hb_stage_options = new Set(["historyTicks", "teleportDistance"]);
/** @type {(at: number, value: StageOptions) => void} */
export const write_hb_stage_options = (at, value) => {
  onlyKeys(value, keys_hb_stage_options, "StageOptions");
  if (value.historyTicks !== undefined && value.historyTicks !== null) i32[at >> 2] = integer(value.historyTicks, "historyTicks");
  if (value.teleportDistance !== undefined && value.teleportDistance !== null) f32[(at + 4) >> 2] = number(value.teleportDistance, "teleportDistance");
};

export const hb_bone_pose = Object.freeze({ SIZE: 40, matrices: 0, count: 4, layout: 8, stride: 12, teleport: 16, reserved: 24 });

export const hb_body_info = Object.freeze({ SIZE: 56, rig: 0, team: 4, alive: 8, posed: 9, min: 12, max: 24, reserved: 40 });
/**
 * @typedef {object} BodyInfo
 * @property {number} rig
 * @property {number} team
 * @property {boolean} alive
 * @property {boolean} posed Since it was made, or given another rig. Nothing hits it otherwise.
 * @property {Vec3} min A box around its parts, not always tight. Zero unless it is posed.
 * @property {Vec3} max A box around its parts, not always tight. Zero unless it is posed.
 */
/** @type {(at: number, out?: BodyInfo | null) => BodyInfo} */
export const read_hb_body_info = (at, out) => {
  if (!out) return { rig: u32[at >> 2], team: i32[(at + 4) >> 2], alive: u8[(at + 8)] !== 0, posed: u8[(at + 9)] !== 0, min: read_hb_vec3((at + 12), undefined), max: read_hb_vec3((at + 24), undefined) };
  out.rig = u32[at >> 2];
  out.team = i32[(at + 4) >> 2];
  out.alive = u8[(at + 8)] !== 0;
  out.posed = u8[(at + 9)] !== 0;
  out.min = read_hb_vec3((at + 12), out.min);
  out.max = read_hb_vec3((at + 24), out.max);
  return out;
};

export const hb_ray3 = Object.freeze({ SIZE: 32, origin: 0, direction: 12, length: 24, radius: 28 });
/**
 * @typedef {object} Ray3
 * @property {Vec3 | null} [origin]
 * @property {Vec3 | null} [direction] Of any length from 1e-15 to 1e15. Distances do not depend on it.
 * @property {number | null} [length] How far the ray reaches. Above zero; INFINITY is allowed.
 * @property {number | null} [radius] Above zero for a thick ray, which is a moving sphere.
 */
const keys_hb_ray3 = new Set(["origin", "direction", "length", "radius"]);
/** @type {(at: number, value: Ray3) => void} */
export const write_hb_ray3 = (at, value) => {
  onlyKeys(value, keys_hb_ray3, "Ray3");
  if (value.origin !== undefined && value.origin !== null) write_hb_vec3(at, value.origin);
  if (value.direction !== undefined && value.direction !== null) write_hb_vec3((at + 12), value.direction);
  if (value.length !== undefined && value.length !== null) f32[(at + 24) >> 2] = number(value.length, "length");
  if (value.radius !== undefined && value.radius !== null) f32[(at + 28) >> 2] = number(value.radius, "radius");
};

export const hb_capsule3 = Object.freeze({ SIZE: 28, a: 0, b: 12, radius: 24 });
/**
 * A sphere when `a` equals `b`. The radius may be zero.
 * @typedef {object} Capsule3
 * @property {Vec3 | null} [a]
 * @property {Vec3 | null} [b]
 * @property {number | null} [radius]
 */
const keys_hb_capsule3 = new Set(["a", "b", "radius"]);
/** @type {(at: number, value: Capsule3) => void} */
export const write_hb_capsule3 = (at, value) => {
  onlyKeys(value, keys_hb_capsule3, "Capsule3");
  if (value.a !== undefined && value.a !== null) write_hb_vec3(at, value.a);
  if (value.b !== undefined && value.b !== null) write_hb_vec3((at + 12), value.b);
  if (value.radius !== undefined && value.radius !== null) f32[(at + 24) >> 2] = number(value.radius, "radius");
};

export const hb_stage_query = Object.freeze({ SIZE: 72, rewind: 0, time: 8, ignore: 16, ignore_team: 24, role: 28, best_zone: 32, every_part: 33, reserved: 40 });
/**
 * @typedef {object} StageQuery
 * @property {boolean | null} [rewind] Ask about `time`, not the present. At a recorded time the answer is, bit for bit, what the present gave then. Between two ticks, bones are blended, and rigs, teams and who is alive are as in the earlier one. A body that is about to teleport, die or change rig holds its pose.
 * @property {number | null} [time]
 * @property {Body | null} [ignore] Passes through this body: the shooter.
 * @property {number | null} [ignoreTeam] Passes through this team, unless it is 0.
 * @property {string | null} [role] Hits only parts with this role. NULL: all of them.
 * @property {boolean | null} [bestZone] Of the parts that it meets in one body, report the one in the best zone, so that an arm does not shield the head. Bodies are still ordered by where they are first met.
 * @property {boolean | null} [everyPart] Lists give a hit for each part, not each body. Overrides `best_zone`.
 */
const keys_hb_stage_query = new Set(["rewind", "time", "ignore", "ignoreTeam", "role", "bestZone", "everyPart"]);
/** @type {(at: number, value: StageQuery) => void} */
export const write_hb_stage_query = (at, value) => {
  onlyKeys(value, keys_hb_stage_query, "StageQuery");
  if (value.rewind !== undefined && value.rewind !== null) u8[at] = flag(value.rewind, "rewind");
  if (value.time !== undefined && value.time !== null) f64[(at + 8) >> 3] = number(value.time, "time");
  if (value.ignore !== undefined && value.ignore !== null) write_hb_body((at + 16), value.ignore);
  if (value.ignoreTeam !== undefined && value.ignoreTeam !== null) i32[(at + 24) >> 2] = integer(value.ignoreTeam, "ignoreTeam");
  if (value.role !== undefined && value.role !== null) u32[(at + 28) >> 2] = text(value.role, "role");
  if (value.bestZone !== undefined && value.bestZone !== null) u8[(at + 32)] = flag(value.bestZone, "bestZone");
  if (value.everyPart !== undefined && value.everyPart !== null) u8[(at + 33)] = flag(value.everyPart, "everyPart");
};

export const hb_stage_hit = Object.freeze({ SIZE: 48, body: 0, rig: 8, part: 12, zone: 16, distance: 20, point: 24, normal: 36 });
/**
 * A miss is all zero, but for a `part` and `zone` of -1.
 * @typedef {object} StageHit
 * @property {BodyRead} body
 * @property {number} rig The rig that the body had at the time.
 * @property {number} part Numbers in that rig's `parts` and `zones`.
 * @property {number} zone Numbers in that rig's `parts` and `zones`.
 * @property {number} distance Each query says what this measures.
 * @property {Vec3} point On the part's surface.
 * @property {Vec3} normal Out of the part, with length 1.
 */
/** @type {(at: number, out?: StageHit | null) => StageHit} */
export const read_hb_stage_hit = (at, out) => {
  if (!out) return { body: read_hb_body(at, undefined), rig: u32[(at + 8) >> 2], part: i32[(at + 12) >> 2], zone: i32[(at + 16) >> 2], distance: f32[(at + 20) >> 2], point: read_hb_vec3((at + 24), undefined), normal: read_hb_vec3((at + 36), undefined) };
  out.body = read_hb_body(at, out.body);
  out.rig = u32[(at + 8) >> 2];
  out.part = i32[(at + 12) >> 2];
  out.zone = i32[(at + 16) >> 2];
  out.distance = f32[(at + 20) >> 2];
  out.point = read_hb_vec3((at + 24), out.point);
  out.normal = read_hb_vec3((at + 36), out.normal);
  return out;
};

/**
 * @typedef {object} Functions
 * @property {() => number} hb_version
 * @property {() => number} hb_kernel_set
 * @property {(rgba: number, width: number, height: number, options: number, out: number, error: number) => number} hb_mask_from_rgba
 * @property {(bits: number, width: number, height: number, options: number, out: number, error: number) => number} hb_mask_from_bits
 * @property {(mask: number, pose: number, out: number, error: number) => number} hb_mask_transform
 * @property {(mask: number, pixels: number, out: number, error: number) => number} hb_mask_grow
 * @property {(mask: number, pixels: number, out: number, error: number) => number} hb_mask_shrink
 * @property {(mask: number) => void} hb_mask_destroy
 * @property {(mask: number) => number} hb_mask_width
 * @property {(mask: number) => number} hb_mask_height
 * @property {(mask: number) => bigint} hb_mask_area
 * @property {(result: number, mask: number) => void} hb_mask_bounds
 * @property {(mask: number, x: number, y: number) => number} hb_mask_get
 * @property {(mask: number, x: number, y: number, start: number, end: number) => number} hb_mask_find_run
 * @property {(a: number, b: number, dx: number, dy: number) => number} hb_mask_overlap
 * @property {(a: number, b: number, dx: number, dy: number) => bigint} hb_mask_overlap_area
 * @property {(a: number, b: number, dx: number, dy: number, x: number, y: number) => number} hb_mask_overlap_first
 * @property {(result: number, x: number, y: number) => void} hb_point
 * @property {(result: number, x0: number, y0: number, x1: number, y1: number) => void} hb_box
 * @property {(result: number, x0: number, y0: number, x1: number, y1: number) => void} hb_box_inclusive
 * @property {(result: number, x: number, y: number, radius: number) => void} hb_circle
 * @property {(result: number, x0: number, y0: number, x1: number, y1: number, radius: number) => void} hb_capsule
 * @property {(result: number, vertices: number, count: number) => void} hb_polygon
 * @property {(result: number, mask: number, x: number, y: number) => void} hb_pixels
 * @property {(shape: number, pose: number, out: number, outMask: number, error: number) => number} hb_shape_pose
 * @property {(shape: number, min: number, max: number) => number} hb_shape_bounds
 * @property {(a: number, atA: number, b: number, atB: number) => number} hb_overlap
 * @property {(world: number, options: number, out: number, error: number) => number} hb_actor_create
 * @property {(world: number, actor: bigint, error: number) => number} hb_actor_remove
 * @property {(world: number, actor: bigint) => number} hb_actor_exists
 * @property {(world: number, actor: bigint, out: number, error: number) => number} hb_actor_get
 * @property {(world: number, actor: bigint, options: number, error: number) => number} hb_actor_set
 * @property {(world: number, actor: bigint, at: number, error: number) => number} hb_actor_set_position
 * @property {(world: number, actors: number, x: number, y: number, stride: number, count: number, error: number) => number} hb_actor_set_positions
 * @property {(world: number, actor: bigint, at: number, error: number) => number} hb_actor_teleport
 * @property {(world: number, actor: bigint, frame: number, error: number) => number} hb_actor_set_frame
 * @property {(world: number, actor: bigint, pose: number, error: number) => number} hb_actor_set_pose
 * @property {(world: number, actors: number, frames: number, poses: number, count: number, error: number) => number} hb_actor_set_poses
 * @property {(world: number, actor: bigint, x: number, y: number, error: number) => number} hb_actor_set_stretch
 * @property {(world: number, actor: bigint, role: number, enabled: number, error: number) => number} hb_actor_enable
 * @property {(world: number, actor: bigint, role: number) => number} hb_actor_is_enabled
 * @property {(world: number, actor: bigint, name: number, out: number, error: number) => number} hb_actor_point
 * @property {(world: number, actor: bigint, error: number) => number} hb_actor_rearm
 * @property {(world: number, child: bigint, parent: bigint, x: number, y: number, error: number) => number} hb_actor_attach
 * @property {(world: number, child: bigint, error: number) => number} hb_actor_detach
 * @property {(world: number, actor: bigint) => bigint} hb_actor_parent
 * @property {(shapes: number, shapeCount: number, options: number, out: number, error: number) => number} hb_swarm_create
 * @property {(swarm: number) => void} hb_swarm_destroy
 * @property {(swarm: number, bullets: number, targets: number, targetCount: number, hits: number, error: number) => number} hb_swarm_test
 * @property {(swarm: number, bullets: number, targets: number, targetCount: number, first: number) => number} hb_swarm_any
 * @property {(a: number, b: number, out: number, error: number) => number} hb_pair_create
 * @property {(pair: number) => void} hb_pair_destroy
 * @property {(pair: number, dx: number, dy: number) => number} hb_pair_overlap
 * @property {(a: number, fromA: number, toA: number, b: number, fromB: number, toB: number, impact: number) => number} hb_sweep
 * @property {(from: number, to: number, shape: number, at: number, impact: number) => number} hb_ray
 * @property {(pair: number, dx0: number, dy0: number, dx1: number, dy1: number, time: number) => number} hb_pair_sweep
 * @property {(a: number, atA: number, b: number, atB: number, penetration: number) => number} hb_penetrate
 * @property {(data: number, key: number, out: number, error: number) => number} hb_data_number
 * @property {(data: number, key: number, out: number, error: number) => number} hb_data_text
 * @property {(kinds: number, kindCount: number, options: number, out: number, error: number) => number} hb_table_create
 * @property {(data: number, size: number, options: number, out: number, error: number) => number} hb_table_load
 * @property {(table: number, buffer: number, capacity: number, size: number, error: number) => number} hb_table_save
 * @property {(table: number) => void} hb_table_destroy
 * @property {(table: number) => number} hb_table_kind_count
 * @property {(table: number) => number} hb_table_role_count
 * @property {(table: number, kind: number) => number} hb_table_kind
 * @property {(table: number, role: number) => number} hb_table_role
 * @property {(table: number, kind: number) => number} hb_table_labels
 * @property {(table: number, name: number) => number} hb_table_find_kind
 * @property {(table: number, name: number) => number} hb_table_find_role
 * @property {(table: number, kind: number, name: number) => number} hb_table_find_clip
 * @property {(table: number, kind: number, frame: number, part: number, out: number) => number} hb_table_get_part
 * @property {(table: number, kind: number, frame: number, name: number) => number} hb_table_find_part
 * @property {(table: number, kind: number, clip: number, tick: number, ticksPerSecond: number, out: number) => number} hb_table_play
 * @property {(table: number, kind: number, clip: number, ms: number) => number} hb_table_clip_frame
 * @property {(desc: number, options: number, out: number, error: number) => number} hb_map_create
 * @property {(data: number, size: number, options: number, out: number, error: number) => number} hb_map_load
 * @property {(map: number, buffer: number, capacity: number, size: number, error: number) => number} hb_map_save
 * @property {(map: number) => void} hb_map_destroy
 * @property {(result: number, map: number) => void} hb_map_get_info
 * @property {(map: number, role: number) => number} hb_map_role
 * @property {(map: number, layer: number) => number} hb_map_layer_name
 * @property {(map: number, name: number) => number} hb_map_find_role
 * @property {(map: number, name: number) => number} hb_map_find_layer
 * @property {(map: number, layer: number, out: number) => number} hb_map_get_layer
 * @property {(map: number, layer: number, x: number, y: number) => number} hb_map_get
 * @property {(map: number, layer: number, x: number, y: number, cell: number, error: number) => number} hb_map_set
 * @property {(map: number, part: number, shape: number, at: number) => number} hb_map_shape
 * @property {(map: number, shape: number, at: number, roles: number, parts: number, capacity: number) => number} hb_map_overlap
 * @property {(map: number, shape: number, from: number, to: number, roles: number, hits: number, capacity: number) => number} hb_map_sweep_all
 * @property {(map: number, shape: number, from: number, to: number, roles: number, hit: number) => number} hb_map_sweep
 * @property {(map: number, from: number, to: number, roles: number, hit: number) => number} hb_map_ray
 * @property {(map: number, swarm: number, bullets: number, roles: number, hits: number, parts: number, error: number) => number} hb_map_test_bullets
 * @property {(map: number, shape: number, x: number, y: number, dx: number, dy: number, options: number, walked: number, error: number) => number} hb_map_walk
 * @property {(map: number, shape: number, from: number, motion: number, options: number, moved: number, error: number) => number} hb_map_move
 * @property {(map: number, shape: number, x: number, y: number, options: number, error: number) => number} hb_map_carve
 * @property {(map: number, shape: number, x: number, y: number, role: number, error: number) => number} hb_map_fill
 * @property {(map: number, x: number, y: number, radius: number, roles: number, normal: number) => number} hb_map_normal
 * @property {(table: number, rules: number, ruleCount: number, options: number, out: number, error: number) => number} hb_world_create
 * @property {(world: number) => void} hb_world_destroy
 * @property {(world: number, table: number, error: number) => number} hb_world_set_table
 * @property {(world: number, map: number, error: number) => number} hb_world_set_map
 * @property {(world: number) => number} hb_world_table
 * @property {(world: number) => number} hb_world_map
 * @property {(world: number) => number} hb_world_rule_count
 * @property {(world: number, rule: number) => number} hb_world_rule
 * @property {(world: number, actors: number, capacity: number) => number} hb_world_actors
 * @property {(world: number, events: number, error: number) => number} hb_world_step
 * @property {(world: number, event: number, side: number, out: number) => number} hb_world_get_side
 * @property {(world: number, kind: number, routine: number, context: number, error: number) => number} hb_world_set_routine
 * @property {(world: number, options: number, out: number, error: number) => number} hb_world_add_swarm
 * @property {(world: number, swarm: number, error: number) => number} hb_world_remove_swarm
 * @property {(world: number, swarm: number, bullets: number, tags: number, error: number) => number} hb_world_set_bullets
 * @property {(world: number, buffer: number, capacity: number, size: number, error: number) => number} hb_world_snapshot
 * @property {(world: number, snapshot: number, size: number, error: number) => number} hb_world_restore
 * @property {(world: number) => bigint} hb_world_hash
 * @property {(world: number, error: number) => number} hb_world_share
 * @property {(world: number, shape: number, at: number, filter: number, found: number, capacity: number, total: number, error: number) => number} hb_world_overlap
 * @property {(world: number, shape: number, from: number, to: number, filter: number, found: number, capacity: number, total: number, error: number) => number} hb_world_sweep
 * @property {(world: number, from: number, to: number, filter: number, found: number, capacity: number, total: number, error: number) => number} hb_world_ray
 * @property {(world: number, actor: bigint, at: number, filter: number, found: number, capacity: number, total: number, error: number) => number} hb_actor_overlap
 * @property {(world: number, actor: bigint, role: number, motion: number, solid: number, options: number, moved: number, error: number) => number} hb_actor_move
 * @property {(world: number, a: number, b: number) => number} hb_world_roles_touch
 * @property {(world: number, words: number, wordCount: number) => number} hb_world_touching
 * @property {(world: number, options: number, error: number) => number} hb_world_draw
 * @property {(world: number, x: number, y: number, range: number, filter: number, found: number, capacity: number, count: number, error: number) => number} hb_world_nearest
 * @property {(world: number, role: number, maxDistance: number, solid: number, options: number, nudged: number, error: number) => number} hb_world_separate
 * @property {(map: number, owner: number, number: number) => number} hb_map_label_of
 * @property {(map: number, part: number) => number} hb_map_part_label
 * @property {(map: number) => number} hb_map_entity_count
 * @property {(map: number, entity: number, out: number) => number} hb_map_get_entity
 * @property {(map: number, name: number, className: number, first: number) => number} hb_map_find_entity
 * @property {(map: number, id: number) => number} hb_map_find_entity_by_id
 * @property {(map: number, object: number) => number} hb_map_entity_of
 * @property {(map: number, entity: number, enabled: number, error: number) => number} hb_map_enable_entity
 * @property {(map: number, entity: number) => number} hb_map_entity_is_enabled
 * @property {(world: number, actor: bigint, parts: number, count: number, error: number) => number} hb_actor_set_parts
 * @property {(arc: number, role: number, parts: number, count: number, error: number) => number} hb_arc_parts
 * @property {(world: number, actor: bigint, role: number, dx: number, dy: number, solid: number, options: number, walked: number, error: number) => number} hb_actor_walk
 * @property {(world: number, actor: bigint, riders: number, dx: number, dy: number, solid: number, options: number, passengers: number, error: number) => number} hb_actor_carry
 * @property {(a: number, aX: number, aY: number, b: number, bX: number, bY: number) => number} hb_overlap_xy
 * @property {(a: number, fromAX: number, fromAY: number, toAX: number, toAY: number, b: number, fromBX: number, fromBY: number, toBX: number, toBY: number, impact: number) => number} hb_sweep_xy
 * @property {(a: number, aX: number, aY: number, b: number, bX: number, bY: number, penetration: number) => number} hb_penetrate_xy
 * @property {(map: number, shape: number, x: number, y: number, roles: number, parts: number, capacity: number) => number} hb_map_overlap_xy
 * @property {(map: number, shape: number, fromX: number, fromY: number, toX: number, toY: number, roles: number, hit: number) => number} hb_map_sweep_xy
 * @property {(map: number, shape: number, fromX: number, fromY: number, toX: number, toY: number, roles: number, hits: number, capacity: number) => number} hb_map_sweep_all_xy
 * @property {(world: number, shape: number, x: number, y: number, filter: number, found: number, capacity: number, total: number, error: number) => number} hb_world_overlap_xy
 * @property {(world: number, shape: number, fromX: number, fromY: number, toX: number, toY: number, filter: number, found: number, capacity: number, total: number, error: number) => number} hb_world_sweep_xy
 * @property {(world: number, actor: bigint, x: number, y: number, filter: number, found: number, capacity: number, total: number, error: number) => number} hb_actor_overlap_xy
 * @property {(world: number, actor: bigint, x: number, y: number, error: number) => number} hb_actor_set_position_xy
 * @property {(world: number, actor: bigint, x: number, y: number, error: number) => number} hb_actor_teleport_xy
 * @property {(desc: number, options: number, out: number, error: number) => number} hb_rig_create
 * @property {(data: number, size: number, options: number, out: number, error: number) => number} hb_rig_load
 * @property {(rig: number, buffer: number, capacity: number, size: number, error: number) => number} hb_rig_save
 * @property {(rig: number) => void} hb_rig_destroy
 * @property {(rig: number) => number} hb_rig_describe
 * @property {(rig: number, name: number) => number} hb_rig_find_bone
 * @property {(rig: number, name: number) => number} hb_rig_find_zone
 * @property {(options: number, out: number, error: number) => number} hb_stage_create
 * @property {(stage: number) => void} hb_stage_destroy
 * @property {(stage: number, rig: number, team: number, out: number, error: number) => number} hb_body_create
 * @property {(stage: number, body: number, error: number) => number} hb_body_remove
 * @property {(stage: number, body: number, pose: number, error: number) => number} hb_body_pose
 * @property {(stage: number, body: number, rig: number, error: number) => number} hb_body_set_rig
 * @property {(stage: number, body: number, team: number, error: number) => number} hb_body_set_team
 * @property {(stage: number, body: number, alive: number, error: number) => number} hb_body_set_alive
 * @property {(stage: number, body: number, out: number, error: number) => number} hb_body_get
 * @property {(stage: number, time: number, error: number) => number} hb_stage_record
 * @property {(stage: number, oldest: number, newest: number) => number} hb_stage_history
 * @property {(stage: number, ray: number, query: number, hit: number, error: number) => number} hb_stage_ray_first
 * @property {(stage: number, ray: number, query: number, any: number, error: number) => number} hb_stage_ray_any
 * @property {(stage: number, ray: number, query: number, hits: number, capacity: number, total: number, error: number) => number} hb_stage_ray_all
 * @property {(stage: number, rays: number, count: number, query: number, hits: number, skipped: number, error: number) => number} hb_stage_ray_batch
 * @property {(stage: number, capsule: number, query: number, hits: number, capacity: number, total: number, error: number) => number} hb_stage_overlap
 * @property {(stage: number, from: number, to: number, query: number, hits: number, capacity: number, total: number, error: number) => number} hb_stage_swing
 * @property {(stage: number, body: number, query: number, solids: number, count: number, error: number) => number} hb_body_solids
 */
