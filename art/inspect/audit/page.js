// The audit page: a card for each clip, which plays it with its boxes and marks the errors.
import { byId, counted, h, render } from "../page/dom.js";
import { drawArt, drawMarks, drawShape, unite } from "../page/draw.js";
import { styleRoles, swatch } from "../page/palette.js";
import { mainOf, MEASURES, rank, rankedList } from "../page/ranking.js";

/**
 * @import {Marks, Runs, Shape} from "../page/draw.js"
 * @typedef {import("../page/ranking.js").Row
 *     & {against?: {both: number, phantom: number, missed: number, gap: number[]}}} Row
 * @typedef {{kind: string, frame: number, role: string | null, message: string}} Flag
 * @typedef {{frames: number[], loop?: number}} Clip
 * @typedef {{frames: {ms?: number, parts: (Shape & {role: string})[]}[],
 *     clips?: Record<string, Clip>}} Baked
 * @typedef {{extent: number[], png: string | null, at?: number[], silhouette?: Runs,
 *     marks: (Marks & {role: string})[]}} Picture
 * @typedef {{audit: {frames: Row[], flags: Flag[], bullet?: string},
 *     kinds: {name: string, frames: Picture[]}[], table: {kinds: Record<string, Baked>}}} Data
 * @typedef {{name: string, baked: Baked, pictures: Picture[], rows: Row[][], flags: Flag[]}} Kind
 */

const CANVAS_SIDE = 288;
const DEFAULT_MS = 100; // For frames that the art gives no time.
const HOLD_MS = 600; // Before a clip that plays once starts again.
const MOST_RANKED = 12;

/** @type {Data} */
const data = JSON.parse(byId("data").textContent ?? "");
const styles = styleRoles([
  ...Object.values(data.table.kinds).flatMap(({ frames }) =>
    frames.flatMap(({ parts }) => parts.map(({ role }) => role)),
  ),
  ...data.audit.frames.map(({ role }) => role),
]);

/** The role that was chosen: undefined for the main one, and null for none. */
const chosenRole = () =>
  byId("role").value === "main"
    ? undefined
    : ([...styles.keys()][Number(byId("role").value)] ?? null);

/**
 * Every role of the card has a row on every frame, so the table keeps its height.
 * @param {string[]} headings
 * @param {string[]} roles
 * @param {Row[]} rows
 * @param {(row: Row) => (number | string)[] | undefined} values
 */
function figures(headings, roles, rows, values) {
  /** @param {string} role */
  const line = (role) => {
    const row = rows.find((each) => each.role === role);
    const cells = (row && values(row)) ?? ["–", "–", "–", "–"];
    return h(
      "tr",
      {},
      h("td", { title: role }, swatch(styles.get(role)), " ", role),
      cells.map((cell) => h("td", {}, cell)),
    );
  };
  return h(
    "table",
    {},
    h(
      "tr",
      {},
      headings.map((text) => h("th", {}, text)),
    ),
    roles.map(line),
  );
}

class Card {
  /**
   * @param {Kind} kind
   * @param {string} title
   * @param {Clip} clip
   */
  constructor(kind, title, clip) {
    this.kind = kind;
    this.title = title;
    this.clip = clip;
    this.frames = [...new Set(clip.frames)]; // A held frame is one stop on the slider.
    this.flags = kind.flags.filter(({ frame }) => this.frames.includes(frame));
    this.roles = [
      ...new Set(this.frames.flatMap((frame) => kind.rows[frame].map(({ role }) => role))),
    ];
    this.mainRole = mainOf(this.roles.map((role) => ({ role })))?.role;
    /** @type {string | undefined} Painted in place of the main role, after a flag was followed. */
    this.followedRole = undefined;
    this.index = 0;
    this.due = 0; // When the next frame shows. Zero until the clip starts.
    this.visible = false;
    /** @type {Map<number, HTMLImageElement>} */
    this.images = new Map();

    // One view for the whole clip, so that motion shows.
    this.extent = unite(this.frames.map((frame) => kind.pictures[frame].extent));
    this.size = [0, 1].map((i) => this.extent[i + 2] - this.extent[i] + 2);
    const fit = CANVAS_SIDE / Math.max(...this.size);
    this.scale = fit < 1 ? fit : Math.min(Math.floor(fit), 24);
    this.root = document.createElement("article");
    this.show(0);
  }

  paintedRole() {
    return this.followedRole ?? (chosenRole() === undefined ? this.mainRole : chosenRole());
  }

  /**
   * @param {number} frame
   * @param {string | null} [role]
   */
  stopAt(frame, role) {
    byId("play").checked = false;
    this.followedRole = role ?? this.followedRole;
    this.show(this.clip.frames.indexOf(frame));
  }

  /** @param {{frame: number, role: string | null}} place */
  visit({ frame, role }) {
    this.stopAt(frame, role);
    const { top, bottom } = /** @type {Element} */ (
      this.root.querySelector("canvas")
    ).getBoundingClientRect();
    if (top < 60 || bottom > innerHeight) this.root.scrollIntoView();
  }

  /** @param {number} index */
  show(index) {
    this.index = index;
    const { kind, frames, roles } = this;
    const frame = this.clip.frames[index];
    const [width, height] = this.size.map((side) => Math.ceil(side * this.scale));
    const painted = this.paintedRole();
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
      this.stopAt(frames[target.valueAsNumber]);
    const { bullet } = data.audit;
    /** @param {Flag} flag */
    const flagEntry = (flag) =>
      h(
        "li",
        {},
        h(
          "button",
          { onclick: () => this.visit(flag) },
          `Frame ${flag.frame}: ${flag.role === null ? "" : `${flag.role}: `}${flag.message}`,
        ),
      );
    render(
      this.root,
      h("h2", {}, kind.name, " ", h("span", { class: "faint" }, this.title)),
      h("canvas", { width, height, role: "img", "aria-label": `${kind.name} ${this.title}` }),
      h(
        "p",
        { class: "painted faint" },
        painted && roles.includes(painted)
          ? ["Errors of ", swatch(styles.get(painted)), ` ${painted}`]
          : "No errors are painted",
      ),
      h(
        "div",
        { class: "row scrub" },
        h("input", {
          type: "range",
          max: frames.length - 1,
          value: frames.indexOf(frame),
          disabled: frames.length === 1,
          "aria-label": "Frame",
          "aria-valuetext": `frame ${frame}`,
          oninput,
        }),
        h("output", { "aria-live": "off" }, `frame ${frame}`),
      ),
      figures(["pixels", "both", "phantom", "missed", "reach"], roles, kind.rows[frame], (row) => [
        row.both,
        row.phantom,
        row.missed,
        row.reach?.toFixed(1) ?? "–",
      ]),
      bullet !== undefined &&
        figures(
          [`against ${bullet}`, "both", "phantom", "missed", "gap"],
          roles,
          kind.rows[frame],
          ({ against }) =>
            against && [against.both, against.phantom, against.missed, against.gap.join("×")],
        ),
      h("ul", { class: "list flags" }, this.flags.map(flagEntry)),
    );
    this.draw();
  }

  /** @param {number | undefined} frame */
  image(frame = 0) {
    const { png } = this.kind.pictures[frame];
    if (png && !this.images.has(frame)) {
      this.images.set(
        frame,
        Object.assign(new Image(), {
          onload: () => this.draw(),
          src: `data:image/png;base64,${png}`,
        }),
      );
    }
    return this.images.get(frame);
  }

  draw() {
    const pen = this.visible ? this.root.querySelector("canvas")?.getContext("2d") : null;
    if (!pen) return;
    const frame = this.clip.frames[this.index];
    const picture = this.kind.pictures[frame];
    const { scale, extent } = this;
    pen.resetTransform();
    pen.fillStyle = "#2a2e40";
    pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
    pen.setTransform(scale, 0, 0, scale, (1 - extent[0]) * scale, (1 - extent[1]) * scale);
    drawArt(pen, picture, this.image(frame), scale);
    this.image(this.clip.frames[this.index + 1]); // Loading it now keeps the first pass from flickering.
    drawMarks(
      pen,
      picture.marks.find(({ role }) => role === this.paintedRole()),
      scale,
    );
    for (const part of byId("boxes").checked ? this.kind.baked.frames[frame].parts : [])
      drawShape(pen, part, styles.get(part.role), scale);
  }

  /** @param {number} now */
  advance(now) {
    const { frames, loop } = this.clip;
    if (now < this.due || frames.length === 1) return;
    if (this.due) this.show(this.index + 1 < frames.length ? this.index + 1 : (loop ?? 0));
    const hold = loop === undefined && this.index === frames.length - 1 ? HOLD_MS : 0;
    const length = (this.kind.baked.frames[frames[this.index]].ms ?? DEFAULT_MS) + hold;
    // Keep time across late ticks, but do not race to catch up after a pause.
    this.due = (now - this.due < length ? this.due : now) + length;
  }
}

function gatherKinds() {
  /** @type {Map<string, Kind>} */
  const kinds = new Map(
    data.kinds.map(({ name, frames }) => [
      name,
      {
        name,
        baked: data.table.kinds[name],
        pictures: frames,
        rows: frames.map(() => []),
        flags: [],
      },
    ]),
  );
  for (const row of data.audit.frames) kinds.get(row.kind)?.rows[row.frame].push(row);
  for (const flag of data.audit.flags) kinds.get(flag.kind)?.flags.push(flag);
  return [...kinds.values()];
}

/** @param {Kind} kind */
function cardsOf(kind) {
  const clips = Object.entries(kind.baked.clips ?? {});
  const inClips = new Set(clips.flatMap(([, clip]) => clip.frames));
  const others = [...kind.pictures.keys()].filter((frame) => !inClips.has(frame));
  if (others.length)
    clips.push([clips.length ? "(other frames)" : "", { frames: others, loop: 0 }]);
  return clips.map(([title, clip]) => new Card(kind, title, clip));
}

const kinds = gatherKinds();
const cards = kinds.flatMap(cardsOf);

function showWorst(measure = "share") {
  const rows = kinds.flatMap((kind) => {
    const role = chosenRole() ?? mainOf(kind.rows.flat())?.role;
    return kind.rows.flat().filter((row) => row.role === role);
  });
  /** @param {import("../page/ranking.js").Row} row */
  const visit = (row) => {
    const card = cards.find(
      ({ kind, frames }) => kind.name === row.kind && frames.includes(row.frame),
    );
    if (card?.root.hidden) byId("flagged").click();
    card?.visit(row);
  };
  const onchange = () => showWorst(byId("measure").value);
  render(
    byId("worst"),
    h(
      "div",
      { class: "row" },
      h("h2", {}, "Least fair"),
      h(
        "label",
        { class: "faint" },
        "by ",
        h(
          "select",
          { id: "measure", value: measure, onchange },
          Object.entries(MEASURES).map(([value, { label }]) => h("option", { value }, label)),
        ),
      ),
    ),
    rankedList(rank(rows, measure, MOST_RANKED), measure, styles, visit),
  );
}

/** Also when the page shows again, since going back restores the controls and fires no event. */
function applyControls() {
  for (const card of cards) {
    card.root.hidden = byId("flagged").checked && !card.flags.length;
    card.followedRole = undefined;
    card.show(card.index);
  }
  byId("none").hidden = cards.some((card) => !card.root.hidden);
  byId("none").textContent = cards.length ? "No frame has a flag." : "There are no kinds.";
  showWorst(byId("measure")?.value);
}

function start() {
  byId("summary").textContent =
    `${counted(data.kinds.length, "kind")}, ${counted(data.audit.flags.length, "flag")}`;
  byId("role").append(
    new Option("the main role", "main"),
    ...[...styles.keys()].map((role, i) => new Option(role, `${i}`)),
    new Option("nothing", "none"),
  );
  byId("play").checked = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  for (const id of ["role", "boxes", "flagged"]) byId(id).addEventListener("change", applyControls);
  addEventListener("pageshow", () => setTimeout(applyControls));
  applyControls();

  // Only cards near the screen are drawn, so that a whole game's art stays smooth.
  const owners = new Map(cards.map((card) => [/** @type {Element} */ (card.root), card]));
  const watcher = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        const card = /** @type {Card} */ (owners.get(target));
        card.visible = isIntersecting;
        card.draw();
      }
    },
    { rootMargin: "100%" },
  );
  for (const card of cards) watcher.observe(byId("cards").appendChild(card.root));

  requestAnimationFrame(function tick(now) {
    for (const card of byId("play").checked ? cards : []) if (card.visible) card.advance(now);
    requestAnimationFrame(tick);
  });
}

start();
