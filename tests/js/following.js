// Poses a sprite in many ways, and compares what Phaser draws with what its actor covers.
import Phaser from "phaser";
import { load, point } from "hitbox";
import { Hitboxes, tableFromTextures } from "hitbox/phaser";

await load({ wasm: "hitbox.wasm" });

const SIDE = 96;
// With the share of pixels that may differ: at other angles, the canvas rounds edges in its own way.
const POSES = {
  plain: [0, () => {}],
  frame: [0, (sprite) => sprite.setFrame(1)],
  origin: [0, (sprite) => sprite.setOrigin(0, 1)],
  flipX: [0, (sprite) => sprite.setOrigin(0.25, 0).setFlipX(true)],
  flipY: [0, (sprite) => sprite.setOrigin(0, 0.25).setFlipY(true)],
  quarter: [0, (sprite) => sprite.setOrigin(0, 0).setFlipX(true).setAngle(90)],
  doubled: [0, (sprite) => sprite.setScale(2)],
  mirrored: [0, (sprite) => sprite.setOrigin(0, 0).setScale(-1, 1)],
  stretched: [0, (sprite) => sprite.setScale(3, -1).setAngle(180)],
  contained: [0, (sprite) => sprite.scene.add.container(8, SIDE, [sprite]).setAngle(-90)],
  slanted: [0.25, (sprite) => sprite.setScale(2).setAngle(33)],
};

function paintSheet(textures) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 32, height: 12 });
  const context = canvas.getContext("2d");
  for (const box of [
    [1, 0, 3, 11],
    [1, 8, 12, 3],
    [18, 1, 13, 3],
    [28, 1, 2, 9],
  ])
    context.fillRect(...box);
  textures.addSpriteSheet("hook", canvas, { frameWidth: 16, frameHeight: 12 });
}

async function create() {
  paintSheet(this.textures);
  const boxes = new Hitboxes(this, tableFromTextures(this.textures, { hook: "body" }), []);
  const results = [];
  for (const [name, [allowed, pose]] of Object.entries(POSES)) {
    const sprite = this.add.sprite(48, 40, "hook");
    boxes.add(sprite);
    pose(sprite);
    for (const stage of ["poststep", "postrender"])
      await new Promise((resolve) => this.game.events.once(stage, resolve));
    const { data } = this.game.context.getImageData(0, 0, SIDE, SIDE);
    const result = { name, allowed, drawn: 0, different: 0 };
    for (let i = 0; i < SIDE * SIDE; i++) {
      const centre = { x: (i % SIDE) + 0.5, y: Math.floor(i / SIDE) + 0.5 };
      result.drawn += data[4 * i + 3] > 127;
      result.different +=
        data[4 * i + 3] > 127 !== boxes.world.overlap(point(0, 0), centre).length > 0;
    }
    results.push(result);
    sprite.destroy();
  }
  globalThis.results = results;
}

new Phaser.Game({
  type: Phaser.CANVAS,
  width: SIDE,
  height: SIDE,
  transparent: true,
  antialias: false,
  scene: { create },
});
