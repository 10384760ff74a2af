// Arrows fly, Space fires, and H shows the hitboxes. Only the ship's cockpit can be hit.
import Phaser from "phaser";
import { load, Table } from "hitbox";
import { Hitboxes } from "hitbox/phaser";

await load({ wasm: "hitbox.wasm" });

const [PLAYER, ENEMY] = [1, 2];
const SHOT = { a: "body", b: "body" };
const CRASH = { a: "body", b: "hurt" };

class Game extends Phaser.Scene {
  preload() {
    for (const name of ["ship", "shot", "rock"]) this.load.image(name, `art/${name}.png`);
    this.load.binary("boxes", "game.hbx");
  }

  create() {
    const boxes = new Hitboxes(this, Table.load(this.cache.binary.get("boxes")), [SHOT, CRASH]);
    const keyboard = /** @type {Phaser.Input.Keyboard.KeyboardPlugin} */ (this.input.keyboard);
    const label = this.add.text(4, 4, "Score 0");
    let score = 0;

    const ship = this.add.image(160, 210, "ship");
    boxes.add(ship, { team: PLAYER });
    ship.on(
      "hitbox:begin",
      (/** @type {unknown} */ _rock, /** @type {import("hitbox").Event} */ event) => {
        if (event.rule === CRASH) this.scene.restart();
      },
    );

    keyboard.on("keydown-H", () => (boxes.debug = !boxes.debug));
    keyboard.on("keydown-SPACE", () => {
      const shot = this.add.image(ship.x, ship.y - 12, "shot");
      boxes.add(shot, { team: PLAYER, sweep: true });
      this.tweens.add({ targets: shot, y: -10, duration: 400, onComplete: () => shot.destroy() });
      shot.on("hitbox:begin", (/** @type {Phaser.GameObjects.Image} */ rock) => {
        rock.destroy();
        shot.destroy();
        document.title = label.setText(`Score ${++score}`).text;
      });
    });

    const drop = (x = Phaser.Math.Between(20, 300)) => {
      const rock = this.add.image(x, -20, "rock");
      boxes.add(rock, { team: ENEMY });
      this.tweens.add({
        targets: rock,
        y: 260,
        angle: 300,
        duration: 5000,
        onComplete: () => rock.destroy(),
      });
    };
    drop(ship.x);
    this.time.addEvent({ delay: 700, loop: true, callback: drop });

    const { left, right } = keyboard.createCursorKeys();
    this.time.addEvent({
      delay: 16,
      loop: true,
      callback: () =>
        (ship.x = Phaser.Math.Clamp(ship.x + 2 * (+right.isDown - +left.isDown), 10, 310)),
    });
  }
}

new Phaser.Game({
  width: 320,
  height: 240,
  zoom: 2,
  pixelArt: true,
  backgroundColor: 0x0b0a1c,
  scene: Game,
});
