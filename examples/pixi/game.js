// The ship follows the pointer, and a turning rock goes red while their pixels touch.
import { Application, Assets, Sprite } from "pixi.js";
import { load } from "hitbox";

const hb = await load({ wasm: "hitbox.wasm" });
const app = new Application();
await app.init({ width: 160, height: 120, background: 0x0b0a1c, resolution: 4 });
document.body.append(app.canvas);

const table = hb.Table.load(await (await fetch("game.hbx")).arrayBuffer());
const world = new hb.World(table, [{ a: "body", b: "body", noStay: true }]);

/** @param {string} kind @param {number} x */
async function add(kind, x) {
  const texture = await Assets.load({ src: `art/${kind}.png`, data: { scaleMode: "nearest" } });
  const sprite = app.stage.addChild(new Sprite({ texture, x, y: 60, anchor: 0.5 }));
  return { sprite, actor: world.add(kind) };
}
const [rock, ship] = [await add("rock", 80), await add("ship", 20)];

app.stage.eventMode = "static";
app.stage.on("globalpointermove", ({ global }) => ship.sprite.position.copyFrom(global));
app.ticker.add(({ deltaTime }) => {
  rock.sprite.angle += deltaTime;
  for (const { sprite, actor } of [rock, ship]) {
    actor.setPosition(sprite.x, sprite.y);
    actor.setPose(sprite.angle);
  }
  for (const { type } of world.step()) {
    rock.sprite.tint = type === "begin" ? 0xff3848 : 0xffffff;
    document.title = type === "begin" ? "Hit" : "Clear";
  }
});
