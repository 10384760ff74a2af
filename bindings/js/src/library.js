// All that load() gives.
import { core, decode } from "./memory.js";

export { Actor } from "./actor.js";
export { Bullets } from "./bullets.js";
export { HitboxError } from "./error.js";
export { TileMap } from "./map.js";
export { Mask, PairTable } from "./mask.js";
export {
  HB_CELL_FLIP_X as FLIP_X,
  HB_CELL_FLIP_Y as FLIP_Y,
  HB_CELL_TRANSPOSE as TRANSPOSE,
} from "./raw.js";
export {
  arc,
  box,
  boxInclusive,
  capsule,
  circle,
  overlap,
  penetrate,
  pixels,
  point,
  polygon,
  ray,
  Shape,
  sweep,
} from "./shape.js";
export { Body, Rig, Stage } from "./skeleton.js";
export { Swarm } from "./swarm.js";
export { Table } from "./table.js";
export { World } from "./world.js";

export const version = () => decode(core.hb_version());
