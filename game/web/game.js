// Near Miss in a page. The address takes the desktop's options: ?headless&stress&frames=600&seed=7
import { BUTTON, Controls } from "./controls.js";

/** What exports.c gives.
 * @typedef {object} Game
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(seed: number) => number} start
 * @property {() => number} problem
 * @property {(held: number) => number} tick
 * @property {(wantsStress: boolean) => number} pilot
 * @property {() => number} current_screen
 * @property {(held: number) => number} speed
 * @property {() => number} draw
 * @property {() => number} samples
 * @property {() => number} report
 */

const TICK_MS = 1000 / 60;
const MOST_TICKS_A_FRAME = 4;
const SAMPLE_RATE = 44100;
const SAMPLES_PER_TICK = SAMPLE_RATE / 60;
const SCREEN_PLAY = 1;
const MOST_FRAMES = 24 * 60 * 60 * 60;

const options = new URLSearchParams(location.search);
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const output = /** @type {HTMLOutputElement} */ (document.querySelector("output"));

/** @type {(name: string, otherwise: number, most: number) => number} */
function numberOption(name, otherwise, most) {
  const text = options.get(name);
  if (text === null) return otherwise;
  if (!/^\d+$/.test(text) || Number(text) > most) {
    throw new Error(`${name} needs a whole number from 0 to ${most}, not "${text}"`);
  }
  return Number(text);
}

/** @returns {Promise<Game>} */
async function load() {
  const response = await fetch("game.wasm");
  if (!response.ok) throw new Error(`game.wasm: ${response.status} ${response.statusText}`);
  // The C library links a few system calls, but the game needs none. 52 is ENOSYS.
  const unsupported = () => 52;
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), {
    page: { seconds: () => performance.now() / 1000 },
    wasi_snapshot_preview1: new Proxy({}, { get: () => unsupported }),
  });
  const game = /** @type {Game} */ (/** @type {unknown} */ (instance.exports));
  game._initialize();
  return game;
}

/** @type {(game: Game, address: number) => string} */
function textAt(game, address) {
  const bytes = new Uint8Array(game.memory.buffer, address);
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

/** @type {(game: Game, succeeded: number) => void} */
function check(game, succeeded) {
  if (!succeeded) throw new Error(textAt(game, game.problem()));
}

/** Plays each tick's samples after the last's. Browsers allow sound only after a key or a touch.
 * @param {Game} game */
function makeSpeaker(game) {
  /** @type {AudioContext | undefined} */
  let audio;
  let end = 0;
  const wake = () => {
    try {
      audio ??= new AudioContext({ sampleRate: SAMPLE_RATE });
      audio.resume().catch(() => {});
    } catch {
      // The game carries on in silence.
    }
  };
  addEventListener("keydown", wake);
  addEventListener("pointerup", wake);
  return () => {
    if (audio?.state !== "running") return;
    const samples = new Float32Array(game.memory.buffer, game.samples(), SAMPLES_PER_TICK);
    const now = audio.currentTime * SAMPLE_RATE;
    if (end > now + 10 * SAMPLES_PER_TICK) return;
    if (end < now) end = Math.ceil(now) + 3 * SAMPLES_PER_TICK;
    const buffer = audio.createBuffer(1, SAMPLES_PER_TICK, SAMPLE_RATE);
    buffer.getChannelData(0).set(samples);
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(audio.destination);
    source.start(end / SAMPLE_RATE);
    end += SAMPLES_PER_TICK;
  };
}

/** @param {Game} game */
async function play(game) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const controls = new Controls(canvas);
  const sound = makeSpeaker(game);
  const pause = () => game.current_screen() === SCREEN_PLAY && controls.tap(BUTTON.back);
  addEventListener("blur", pause);
  addEventListener("gamepaddisconnected", pause);
  if (options.has("stress")) controls.tap(BUTTON.stress);

  for (let due = 0, left = numberOption("frames", Infinity, MOST_FRAMES); left > 0; ) {
    /** @type {number} */
    const now = await new Promise(requestAnimationFrame);
    // Half a tick of slack, so that jitter on a 60 Hz display does not give two ticks and then none.
    if (now - due > MOST_TICKS_A_FRAME * TICK_MS) due = now - TICK_MS / 2;
    if (now < due) continue;
    for (; due <= now && left > 0; due += TICK_MS, left--) {
      check(game, game.tick(controls.read(game.speed)));
      sound();
    }
    const size = 4 * canvas.width * canvas.height;
    const pixels = new Uint8ClampedArray(game.memory.buffer, game.draw(), size);
    context.putImageData(new ImageData(pixels, canvas.width), 0, 0);
  }
}

/** @param {Game} game */
function playHeadless(game) {
  for (let left = numberOption("frames", 3600, MOST_FRAMES); left > 0; left--) {
    check(game, game.tick(game.pilot(options.has("stress"))));
  }
}

try {
  const headless = options.has("headless");
  const game = await load();
  check(game, game.start(numberOption("seed", headless ? 1 : Date.now() % 2 ** 32, 2 ** 32 - 1)));
  await (headless ? playHeadless : play)(game);
  output.textContent = textAt(game, game.report());
} catch (error) {
  const hint = error instanceof WebAssembly.CompileError ? " It needs WebAssembly SIMD." : "";
  output.textContent = `Near Miss cannot run: ${error instanceof Error ? error.message : error}.${hint}`;
}
canvas.remove();
document.querySelector("nav")?.remove();
