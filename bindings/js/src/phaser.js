// hitbox for Phaser 3.60 and later: actors that follow sprites, and hits as Phaser's events.
import { HitboxError } from "./error.js";
import { Mask } from "./mask.js";
import { pixels } from "./shape.js";
import { Table } from "./table.js";
import { World } from "./world.js";

/** @typedef {import("phaser").GameObjects.Sprite | import("phaser").GameObjects.Image} Sprite */
/** @typedef {import("./actor.js").Actor} Actor */
/** @typedef {import("./table.js").Frame} Frame */

const DEGREES = 180 / Math.PI;
const LEAST_SCALE = 1 / 4096; // Below this a sprite cannot be seen, and hits nothing.

/**
 * A table of loaded textures' pixels, for a game that bakes nothing.
 * @param {import("phaser").Textures.TextureManager} textures
 * @param {Record<string, string | string[]>} roles For each texture's key, the role or roles of its pixels.
 */
export function tableFromTextures(textures, roles) {
  /** @type {(frame: import("phaser").Textures.Frame, roles: string[]) => Frame} */
  const frameOf = (frame, roles) => {
    if (frame.rotated)
      throw new HitboxError(
        "argument",
        `the frame "${frame.name}" is turned in its atlas: bake that`,
      );
    const region = { x: frame.cutX, y: frame.cutY, width: frame.cutWidth, height: frame.cutHeight };
    const mask = new Mask(/** @type {HTMLImageElement} */ (frame.source.image), { region });
    const origin = { x: frame.realWidth >> 1, y: frame.realHeight >> 1 };
    const shape = pixels(mask, frame.x - origin.x, frame.y - origin.y);
    const parts = roles.map((role) => ({ role, shape }));
    return {
      name: String(frame.name),
      width: frame.realWidth,
      height: frame.realHeight,
      origin,
      parts,
    };
  };
  return new Table(
    Object.fromEntries(
      Object.entries(roles).map(([key, role]) => {
        if (!textures.exists(key))
          throw new HitboxError("argument", `no texture "${key}" has been loaded`);
        const texture = textures.get(key);
        const names = texture.frameTotal > 1 ? texture.getFrameNames() : [texture.firstFrame];
        return [key, { frames: names.map((name) => frameOf(texture.get(name), [role].flat())) }];
      }),
    ),
  );
}

/** @typedef {{table: Table, kind: string, number: number, frame: Frame}} Match */
/** The table's frame for each of Phaser's, so that an animation does not search. @type {WeakMap<object, Match>} */
const matches = new WeakMap();

/** Keeps one actor where its sprite is drawn. */
class Follower {
  /** @type {unknown} */
  #shown;
  /** @type {Match | undefined} */
  #match;
  #hidden = false;
  #stretch = { x: 1, y: 1 };

  /** @param {Sprite} sprite @param {Actor} actor @param {string | undefined} kind */
  constructor(sprite, actor, kind) {
    this.sprite = sprite;
    this.actor = actor;
    this.kind = kind;
  }

  #showFrame() {
    const { frame: shown, texture } = this.sprite;
    const kind = this.kind ?? texture.key;
    const { table } = this.actor.world;
    let match = matches.get(shown);
    if (match?.table !== table || match.kind !== kind) {
      const { frames } = table.kind(kind);
      // By name if the table keeps names, and otherwise by its place in the sheet or atlas.
      let number = frames.findIndex(({ name }) => name === String(shown.name));
      if (number < 0)
        number = frames.length === 1 ? 0 : texture.getFrameNames().indexOf(String(shown.name));
      matches.set(shown, (match = { table, kind, number, frame: frames[number] }));
    }
    if (kind === this.#match?.kind) this.actor.setFrame(match.number);
    else this.actor.set({ kind, frame: match.number });
    this.#shown = shown;
    this.#match = match;
  }

  /** @param {import("phaser").GameObjects.Components.TransformMatrix[]} spare @param {boolean} jump */
  follow(spare, jump) {
    const { sprite, actor } = this;
    if (sprite.frame !== this.#shown || actor.world.table !== this.#match?.table) this.#showFrame();
    const { a, b, c, d, tx, ty } = sprite.getWorldTransformMatrix(spare[0], spare[1]);
    const across = Math.hypot(a, b);
    const down = (a * d - b * c) / across;
    const hidden = !sprite.active || !(across >= LEAST_SCALE && Math.abs(down) >= LEAST_SCALE);
    if (hidden !== this.#hidden) actor.enable(!hidden);
    jump ||= this.#hidden;
    this.#hidden = hidden;
    if (hidden) return;

    // Phaser mirrors a frame about its middle, unless it has a pivot. hitbox mirrors about the origin.
    const { x, y } = this.#match?.frame.origin ?? { x: 0, y: 0 };
    const { customPivot, realWidth, realHeight } = sprite.frame;
    const left =
      (sprite.flipX ? (customPivot ? 2 * sprite.displayOriginX : realWidth) - x : x) -
      sprite.displayOriginX;
    const top =
      (sprite.flipY ? (customPivot ? 2 * sprite.displayOriginY : realHeight) - y : y) -
      sprite.displayOriginY;
    // Sines that should be zero are not quite, which must not tip a mask onto the pixel before.
    const atX = Math.round((tx + a * left + c * top) * 4096) / 4096;
    const atY = Math.round((ty + b * left + d * top) * 4096) / 4096;

    const uneven = Math.abs(Math.abs(down) / across - 1) > 1e-6;
    const stretchX = uneven ? across : 1;
    const stretchY = uneven ? Math.abs(down) : 1;
    if (stretchX !== this.#stretch.x || stretchY !== this.#stretch.y)
      actor.setStretch(stretchX, stretchY);
    this.#stretch.x = stretchX;
    this.#stretch.y = stretchY;
    const angle = Math.round(Math.atan2(b, a) * DEGREES * 4096) / 4096;
    actor.setPose(
      angle,
      sprite.flipX,
      sprite.flipY !== down < 0,
      uneven ? 1 : Math.round(across * 65536) / 65536,
    );
    if (jump) actor.teleport(atX, atY);
    else actor.setPosition(atX, atY);
  }
}

/**
 * Steps a world after each update of a scene, until that shuts down. For each event of type TYPE:
 * each sprite emits `hitbox:TYPE` with (the other sprite or null, the event), and the scene's events
 * emit `hitbox:TYPE` with (sprite a, sprite b, the event).
 */
export class Hitboxes {
  /** Whether to draw the boxes. */
  debug = false;
  /** @type {Map<Sprite, Follower>} */
  #followers = new Map();
  /** @type {import("phaser").GameObjects.Graphics | undefined} */
  #graphics;
  /** @type {import("phaser").GameObjects.Components.TransformMatrix[]} */
  #spare = [];
  #scene;

  /** @param {import("phaser").Scene} scene @param {ConstructorParameters<typeof World>} world The table, the rules and any options. */
  constructor(scene, ...world) {
    /** @readonly */
    this.world = new World(...world);
    this.#scene = scene;
    scene.events.on("postupdate", this.#update, this);
    scene.events.once("shutdown", this.destroy, this);
  }

  /** Gives a sprite an actor, whose `data` is the sprite. It hits nothing while the sprite is not active.
   * @param {Sprite} sprite
   * @param {Pick<import("./raw.js").ActorOptions, "team" | "user" | "sweep" | "turn"> & {kind?: string}} [options]
   * The kind is by default the key of the sprite's texture. */
  add(sprite, { kind, ...options } = {}) {
    this.remove(sprite);
    const actor = this.world.add(kind ?? sprite.texture.key, 0, 0, options);
    const follower = new Follower(sprite, actor, kind);
    if (!this.#spare.length)
      this.#spare = [sprite.getLocalTransformMatrix(), sprite.getLocalTransformMatrix()];
    try {
      follower.follow(this.#spare, true);
    } catch (error) {
      actor.remove();
      throw error;
    }
    actor.data = sprite;
    this.#followers.set(sprite, follower);
    sprite.once("destroy", this.remove, this);
    return actor;
  }

  /** Says that a sprite which sweeps has jumped, as across the screen's edge. @param {Sprite} sprite */
  teleport(sprite) {
    const follower = this.#followers.get(sprite);
    if (!follower) throw new HitboxError("argument", "the sprite has not been added");
    follower.follow(this.#spare, true);
  }

  /** Destroying a sprite does this too. @param {Sprite} sprite */
  remove(sprite) {
    const actor = this.#followers.get(sprite)?.actor;
    if (actor?.exists) actor.remove();
    this.#followers.delete(sprite);
    sprite.off("destroy", this.remove, this);
  }

  destroy() {
    this.#scene.events.off("postupdate", this.#update, this);
    for (const sprite of this.#followers.keys()) this.remove(sprite);
    this.#graphics?.destroy();
    this.world.dispose();
  }

  /** @param {Follower} follower */
  #follow = (follower) => follower.follow(this.#spare, false);

  #update() {
    this.#followers.forEach(this.#follow);
    const events = this.world.step();
    for (let i = 0; i < events.length; i++) {
      const event = events.at(i);
      const name = EVENT_NAMES[event.type];
      const a = event.a.actor?.data ?? null;
      const b = event.b.actor?.data ?? null;
      if (a?.scene) a.emit(name, b, event);
      if (b?.scene) b.emit(name, a, event);
      this.#scene.events.emit(name, a, b, event);
    }
    this.#graphics?.clear();
    if (this.debug && !this.world.disposed) this.#draw();
  }

  #draw() {
    const graphics = (this.#graphics ??= this.#scene.add
      .graphics()
      .setDepth(Number.MAX_SAFE_INTEGER));
    for (const line of this.world.outlines()) {
      graphics.lineStyle(1, line.colour).lineBetween(line.x0, line.y0, line.x1, line.y1);
    }
  }
}

const EVENT_NAMES = { begin: "hitbox:begin", stay: "hitbox:stay", end: "hitbox:end" };
