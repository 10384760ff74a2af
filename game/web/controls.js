// Keys, gamepads and touches, as the game's buttons.

/** As in sim/common.h. @type {Record<string, number>} */
export const BUTTON = Object.fromEntries(
  "left right up down fire focus rewind start back hitboxes mode stress mute"
    .split(" ")
    .map((name, bit) => [name, 1 << bit]),
);

// Keys that the screen names go by their letter, and the rest by their place.
/** @type {Record<string, string>} */
const LETTERS = { z: "fire", r: "rewind", p: "start", h: "hitboxes", m: "mode", t: "stress", v: "mute" };
/** @type {Record<string, string>} */
const PLACES = {
  ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down",
  KeyA: "left", KeyD: "right", KeyW: "up", KeyS: "down",
  Space: "fire", ShiftLeft: "focus", ShiftRight: "focus", Enter: "start", Escape: "back",
};
/** By their numbers in the standard layout. @type {Record<string, number>} */
const PAD = {
  fire: 0, stress: 1, hitboxes: 2, mode: 3, rewind: 4, focus: 5, back: 8, start: 9, mute: 10,
  up: 12, down: 13, left: 14, right: 15,
};
const DEAD_ZONE = 0.37;
const LONGEST_DRAG = 60;

/** @type {(x: number, y: number, least: number) => number} */
const toward = (x, y, least) =>
  (x < -least ? BUTTON.left : x > least ? BUTTON.right : 0) |
  (y < -least ? BUTTON.up : y > least ? BUTTON.down : 0);

function heldOnPads() {
  let held = 0;
  for (const pad of navigator.getGamepads?.() ?? []) {
    if (!pad) continue;
    held |= toward(pad.axes[0], pad.axes[1], DEAD_ZONE);
    for (const [name, number] of Object.entries(PAD)) {
      if (pad.buttons[number]?.pressed) held |= BUTTON[name];
    }
  }
  return held;
}

export class Controls {
  /** What each key or finger is holding. @type {Map<string | number, number>} */
  #held = new Map();
  /** Pressed since the last tick, so that a shorter tap still counts. */
  #tapped = 0;
  /** The finger that flies the ship, and how far the ship still has to follow it.
   * @type {{id: number, x: number, y: number, owedX: number, owedY: number} | null} */
  #drag = null;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    addEventListener("keydown", (event) => {
      const name = LETTERS[event.key.toLowerCase()] ?? PLACES[event.code];
      if (!name || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      this.#press(event.code, BUTTON[name]);
    });
    addEventListener("keyup", (event) => this.#release(event.code));
    addEventListener("pointerdown", (event) => this.#touch(event));
    addEventListener("pointermove", (event) => this.#slide(event, canvas.width / canvas.clientWidth));
    addEventListener("pointerup", (event) => this.#release(event.pointerId));
    addEventListener("pointercancel", (event) => this.#release(event.pointerId));
    addEventListener("contextmenu", (event) => event.preventDefault());
    addEventListener("blur", () => {
      this.#held.clear();
      this.#drag = null;
    });
  }

  /** @param {number} button */
  tap(button) {
    this.#tapped |= button;
  }

  /** This tick's buttons. @param {(held: number) => number} speedWith */
  read(speedWith) {
    let held = this.#tapped | heldOnPads();
    this.#tapped = 0;
    for (const button of this.#held.values()) held |= button;
    const drag = this.#drag;
    if (!drag) return held;

    const speed = speedWith(held);
    const way = toward(drag.owedX, drag.owedY, speed / 2);
    const across = way & (BUTTON.left | BUTTON.right);
    const down = way & (BUTTON.up | BUTTON.down);
    const step = across && down ? speed * Math.SQRT1_2 : speed;
    if (across) drag.owedX -= Math.sign(drag.owedX) * step;
    if (down) drag.owedY -= Math.sign(drag.owedY) * step;
    return held | way;
  }

  /** @param {string | number} source @param {number} button */
  #press(source, button) {
    if (!this.#held.has(source)) this.tap(button);
    this.#held.set(source, button);
  }

  /** @param {string | number} source */
  #release(source) {
    this.#held.delete(source);
    if (this.#drag?.id === source) this.#drag = null;
  }

  /** @param {PointerEvent} event */
  #touch(event) {
    if (event.target instanceof HTMLButtonElement) {
      this.#press(event.pointerId, BUTTON[event.target.value]);
      return;
    }
    this.#press(event.pointerId, BUTTON.fire);
    this.#drag ??= { id: event.pointerId, x: event.clientX, y: event.clientY, owedX: 0, owedY: 0 };
  }

  /** @param {PointerEvent} event @param {number} scale */
  #slide(event, scale) {
    const drag = this.#drag;
    if (drag?.id !== event.pointerId) return;
    const limit = (/** @type {number} */ owed) => Math.max(-LONGEST_DRAG, Math.min(LONGEST_DRAG, owed));
    drag.owedX = limit(drag.owedX + (event.clientX - drag.x) * scale);
    drag.owedY = limit(drag.owedY + (event.clientY - drag.y) * scale);
    drag.x = event.clientX;
    drag.y = event.clientY;
  }
}
