// Keys, gamepads and touches, as the game's buttons.

/** As in sim/common.h. @type {Record<string, number>} */
export const BUTTON = Object.fromEntries(
  "left right up down fire focus rewind start back hitboxes mode stress mute"
    .split(" ")
    .map((name, bit) => [name, 1 << bit]),
);

// Keys go by their place, so that they work in any layout. One with no job there goes by its letter.
/** @type {Record<string, string>} */
const PLACES = {
  ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down",
  KeyA: "left", KeyD: "right", KeyW: "up", KeyS: "down",
  Space: "fire", ShiftLeft: "focus", ShiftRight: "focus",
  Enter: "start", NumpadEnter: "start", Escape: "back",
  KeyZ: "fire", KeyR: "rewind", KeyP: "start", KeyH: "hitboxes", KeyM: "mode", KeyT: "stress", KeyV: "mute",
};
/** By their numbers in the standard layout. @type {Record<string, number>} */
const PAD = {
  fire: 0, stress: 1, hitboxes: 2, mode: 3, rewind: 4, focus: 5, back: 8, start: 9, mute: 10,
  up: 12, down: 13, left: 14, right: 15,
};
const DEAD_ZONE = 0.37;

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

/** What the controls ask of the game.
 * @typedef {object} Ship
 * @property {(held: number) => number} speed
 * @property {(move: number, down: boolean) => number} room_for
 */

export class Controls {
  /** Whether the player's last input was a finger. */
  touch = matchMedia("(pointer: coarse)").matches;
  /** What a tap on the screen presses, besides fire. */
  tapMeans = 0;
  /** What each key or finger is holding. @type {Map<string | number, number>} */
  #held = new Map();
  /** Pressed since the last tick, so that a shorter tap still counts. */
  #tapped = 0;
  /** What the last tick was given. */
  #given = 0;
  /** Where each finger on the screen last was. All of them steer. @type {Map<number, PointerEvent>} */
  #fingers = new Map();
  /** How far the ship still has to follow them. */
  #owed = { x: 0, y: 0 };

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.#release(event.code));
    addEventListener("pointerdown", (event) => this.#pointerDown(event));
    addEventListener("pointermove", (event) => this.#slide(event, canvas.width / canvas.clientWidth));
    addEventListener("pointerup", (event) => this.#release(event.pointerId));
    addEventListener("pointercancel", (event) => this.#release(event.pointerId));
    addEventListener("contextmenu", (event) => event.preventDefault());
    // A clicked button must not take the focus, or Space would press it in place of firing.
    addEventListener("mousedown", (event) => event.target instanceof HTMLButtonElement && event.preventDefault());
    addEventListener("click", (event) => {
      // With no count of clicks it came from a key or a screen reader, and not from a pointer.
      if (event.target instanceof HTMLButtonElement && !event.detail) this.tap(BUTTON[event.target.value]);
    });
    addEventListener("blur", () => {
      this.#held.clear();
      this.#fingers.clear();
    });
  }

  /** @param {number} button */
  tap(button) {
    this.#tapped |= button;
  }

  /** This tick's buttons. @param {Ship} ship */
  read(ship) {
    let held = this.#tapped | heldOnPads();
    for (const button of this.#held.values()) held |= button;
    // A button that went up and down again between two ticks is up for one, or its press would be lost.
    this.#tapped &= this.#given;
    held &= ~this.#tapped;
    this.#given = held;

    const owed = this.#owed;
    owed.x = ship.room_for(owed.x, false);
    owed.y = ship.room_for(owed.y, true);
    const speed = ship.speed(held);
    const way = toward(owed.x, owed.y, speed / 2);
    const across = way & (BUTTON.left | BUTTON.right);
    const down = way & (BUTTON.up | BUTTON.down);
    const step = across && down ? speed * Math.SQRT1_2 : speed;
    if (across) owed.x -= Math.sign(owed.x) * step;
    if (down) owed.y -= Math.sign(owed.y) * step;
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
    if (typeof source === "number") this.#fingers.delete(source);
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const name = PLACES[event.code] ?? PLACES[`Key${event.key.toUpperCase()}`];
    const isForButton = event.target instanceof HTMLButtonElement && ["Enter", " "].includes(event.key);
    if (!name || isForButton || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    this.touch = false;
    this.#owed = { x: 0, y: 0 };
    this.#press(event.code, BUTTON[name]);
  }

  /** @param {PointerEvent} event */
  #pointerDown(event) {
    this.touch = event.pointerType !== "mouse";
    if (event.target instanceof HTMLButtonElement) {
      this.#press(event.pointerId, BUTTON[event.target.value]);
      return;
    }
    this.tap(this.tapMeans);
    this.#press(event.pointerId, BUTTON.fire);
    this.#fingers.set(event.pointerId, event);
  }

  /** @param {PointerEvent} event @param {number} scale */
  #slide(event, scale) {
    const before = this.#fingers.get(event.pointerId);
    if (!before) return;
    this.#fingers.set(event.pointerId, event);
    this.#owed.x += (event.clientX - before.clientX) * scale;
    this.#owed.y += (event.clientY - before.clientY) * scale;
  }
}
