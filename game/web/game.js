// Near Miss in a page. The address takes the desktop's options: ?headless&stress&frames=600&seed=7
import { BUTTON, Controls } from "./controls.js";

/** What exports.c gives.
 * @typedef {object} Game
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(seed: number, bestScore: number) => number} start
 * @property {() => number} problem
 * @property {(held: number) => number} tick
 * @property {(wantsStress: boolean) => number} pilot
 * @property {() => number} current_screen
 * @property {(held: number) => number} speed
 * @property {(move: number, down: boolean) => number} room_for
 * @property {() => number} best_score
 * @property {() => number} is_muted
 * @property {() => number} is_comparing
 * @property {() => number} caption
 * @property {(touch: boolean) => number} draw
 * @property {() => number} samples
 * @property {() => number} report
 */

const TICK_MS = 1000 / 60;
const MOST_TICKS_A_FRAME = 4;
const SAMPLE_RATE = 44100;
const SAMPLES_PER_TICK = SAMPLE_RATE / 60;
const [SCREEN_PLAY, SCREEN_PAUSE, SCREEN_END] = [1, 2, 3];
/** What the start button does on each screen, as sim/game.h numbers them. */
const START_LABELS = ["Start", "Pause", "Go on", "Play again", "Play"];
const BEST_SCORE_KEY = "near-miss-best";
/** The least module that needs SIMD: a function type that takes a vector. */
const SIMD_PROBE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0);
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

/** @param {string} name */
async function download(name) {
  try {
    const response = await fetch(name);
    if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
    return await response.arrayBuffer();
  } catch (error) {
    throw new Error(`${name} did not download: ${error instanceof Error ? error.message : error}`);
  }
}

/** Returns the stored best score, having raised it to `score`. A browser may refuse storage.
 * @param {number} score */
function keepBestScore(score) {
  try {
    const stored = Number(localStorage.getItem(BEST_SCORE_KEY)) || 0;
    if (score <= stored) return stored;
    localStorage.setItem(BEST_SCORE_KEY, String(score));
  } catch {
    // The score then lasts as long as the page.
  }
  return score;
}

/** @returns {Promise<Game>} */
async function load() {
  if (!globalThis.WebAssembly?.validate(SIMD_PROBE)) throw new Error("this browser lacks WebAssembly SIMD");
  const bytes = await download("game.wasm");
  if (!WebAssembly.validate(bytes)) throw new Error("the download of game.wasm is damaged. Reload to try again");
  // The C library links a few system calls, but the game needs none. 52 is ENOSYS.
  const unsupported = () => 52;
  const { instance } = await WebAssembly.instantiate(bytes, {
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

/** @type {(selector: string, text: string) => void} */
function setText(selector, text) {
  const element = /** @type {HTMLElement} */ (document.querySelector(selector));
  if (element.textContent !== text) element.textContent = text;
}

/** Keeps the words around the canvas true. @type {(game: Game) => void} */
function showState(game) {
  setText("[value=start]", game.is_comparing() ? "Go on" : START_LABELS[game.current_screen()]);
  setText("[value=mute]", game.is_muted() ? "Sound off" : "Sound on");
  document.querySelector("[value=stress]")?.toggleAttribute("disabled", game.current_screen() === SCREEN_PLAY);
  setText("#caption", textAt(game, game.caption()));
}

/** @param {Game} game */
async function play(game) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const controls = new Controls(canvas);
  const sound = makeSpeaker(game);
  const pause = () => game.current_screen() === SCREEN_PLAY && controls.tap(BUTTON.back);
  addEventListener("blur", pause);
  addEventListener("gamepaddisconnected", pause);
  addEventListener("pagehide", () => keepBestScore(game.best_score()));
  if (options.has("stress")) controls.tap(BUTTON.stress);

  for (let due = 0, left = numberOption("frames", Infinity, MOST_FRAMES); left > 0; ) {
    /** @type {number} */
    const now = await new Promise(requestAnimationFrame);
    // Half a tick of slack, so that jitter on a 60 Hz display does not give two ticks and then none.
    if (now - due > MOST_TICKS_A_FRAME * TICK_MS) due = now - TICK_MS / 2;
    if (now < due) continue;
    for (; due <= now && left > 0; due += TICK_MS, left--) {
      const before = game.current_screen();
      check(game, game.tick(controls.read(game)));
      if (game.current_screen() !== before) keepBestScore(game.best_score());
      sound();
    }
    const size = 4 * canvas.width * canvas.height;
    const pixels = new Uint8ClampedArray(game.memory.buffer, game.draw(controls.touch), size);
    context.putImageData(new ImageData(pixels, canvas.width), 0, 0);
    showState(game);
    controls.tapMeans = [SCREEN_PAUSE, SCREEN_END].includes(game.current_screen()) ? BUTTON.start : 0;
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
  const seed = numberOption("seed", headless ? 1 : Date.now() % 2 ** 32, 2 ** 32 - 1);
  check(game, game.start(seed, keepBestScore(0)));
  document.body.classList.remove("loading");
  await (headless ? playHeadless : play)(game);
  output.textContent = textAt(game, game.report());
} catch (error) {
  output.textContent = `Near Miss cannot run: ${error instanceof Error ? error.message : error}.`;
}
for (const part of document.querySelectorAll("canvas, nav, #loading")) part.remove();
