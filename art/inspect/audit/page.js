// The audit page: a card for each clip, which plays it with its boxes and marks the errors.

/**
 * @typedef {{both: number, phantom: number, missed: number}} Tally
 * @typedef {Tally & {kind: string, frame: number, role: string, reach: number | null,
 *     against?: Tally & {gap: number[]}}} Row
 * @typedef {{kind: string, frame: number, role: string | null, message: string}} Flag
 * @typedef {{role: string, point?: number[], box?: number[], circle?: number[],
 *     capsule?: number[], polygon?: number[][], mask?: {at: number[], rows: string[]}}} Part
 * @typedef {{frames: number[], loop?: number}} Clip
 * @typedef {{frames: {ms?: number, parts: Part[]}[], clips?: Record<string, Clip>}} Baked
 * @typedef {number[]} Runs  x, y and length, for each run of pixels.
 * @typedef {{extent: number[], png?: string, at?: number[], silhouette?: Runs,
 *     marks: {row: number, phantom: Runs, missed: Runs}[]}} Picture
 * @typedef {{audit: {frames: Row[], flags: Flag[], bullet?: string}, colours: [string, string][],
 *     kinds: {name: string, frames: Picture[]}[], table: {kinds: Record<string, Baked>}}} Data
 * @typedef {{name: string, baked: Baked, pictures: Picture[], rows: Row[], flags: Flag[]}} Kind
 */

const CANVAS_SIDE = 288;
const DEFAULT_MS = 100; // For frames that the art gives no time.
const HOLD_MS = 600; // Before a clip that plays once starts again.

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {Data} */
const data = JSON.parse(byId("data").textContent ?? "");
const colours = new Map(data.colours);
const theme = getComputedStyle(document.documentElement);

/**
 * Strings become text nodes, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * @template {{kind: string}} Item
 * @param {Item[]} items
 */
function byKind(items) {
  const groups = new Map(data.kinds.map(({ name }) => [name, /** @type {Item[]} */ ([])]));
  for (const item of items) groups.get(item.kind)?.push(item);
  return groups;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Runs} runs
 * @param {string} colour
 */
function fillRuns(pen, runs, colour) {
  pen.fillStyle = colour;
  for (let i = 0; i < runs.length; i += 3) pen.fillRect(runs[i], runs[i + 1], runs[i + 2], 1);
}

/**
 * @param {Path2D} path
 * @param {{at: number[], rows: string[]}} mask
 */
function traceMask(path, { at, rows }) {
  /** @type {(x: number, y: number) => boolean} */
  const set = (x, y) => rows[y]?.[x] === "#";
  for (let y = 0; y <= rows.length; y++) {
    for (let x = 0; x <= rows[0].length; x++) {
      if (set(x, y) !== set(x, y - 1)) path.rect(at[0] + x, at[1] + y, 1, 0);
      if (set(x, y) !== set(x - 1, y)) path.rect(at[0] + x, at[1] + y, 0, 1);
    }
  }
}

/** @param {Part} part */
function outline({ point, box, circle, capsule, polygon, mask }) {
  const path = new Path2D();
  if (point) path.arc(point[0], point[1], 0.4, 0, 2 * Math.PI);
  if (box) path.rect(box[0], box[1], box[2] - box[0], box[3] - box[1]);
  if (circle) path.arc(circle[0], circle[1], circle[2], 0, 2 * Math.PI);
  if (capsule) {
    const [x0, y0, x1, y1, radius] = capsule;
    const side = Math.atan2(y1 - y0, x1 - x0) + Math.PI / 2;
    path.arc(x0, y0, radius, side, side + Math.PI);
    path.arc(x1, y1, radius, side + Math.PI, side + 2 * Math.PI);
  }
  for (const [x, y] of polygon ?? []) path.lineTo(x, y);
  if (mask) traceMask(path, mask);
  path.closePath();
  return path;
}

/**
 * @param {string} heading
 * @param {string[]} columns
 * @param {Row[]} rows
 * @param {(row: Row) => (number | string)[]} values
 */
function numbers(heading, columns, rows, values) {
  const table = element("table", element("tr", ...[heading, ...columns].map((text) => element("th", text))));
  for (const row of rows) {
    const role = element("td", row.role);
    role.style.color = colours.get(row.role) ?? "";
    table.append(element("tr", role, ...values(row).map((value) => element("td", `${value}`))));
  }
  return table;
}

class Card {
  /**
   * @param {Kind} kind
   * @param {string} title
   * @param {Clip} clip
   */
  constructor(kind, title, clip) {
    this.kind = kind;
    this.clip = clip;
    this.index = 0;
    this.due = 0; // When the next frame shows. Zero until the clip starts.
    this.visible = false;
    /** @type {Map<number, HTMLImageElement>} */
    this.images = new Map();

    // One view for the whole clip, so that motion shows.
    this.extent = clip.frames
      .map((frame) => kind.pictures[frame].extent)
      .reduce((a, b) => a.map((edge, i) => (i < 2 ? Math.min : Math.max)(edge, b[i])));
    const [width, height] = [0, 1].map((i) => this.extent[i + 2] - this.extent[i] + 2);
    const fit = CANVAS_SIDE / Math.max(width, height);
    this.scale = fit < 1 ? fit : Math.min(Math.floor(fit), 24);
    this.canvas = element("canvas");
    this.canvas.width = Math.ceil(width * this.scale);
    this.canvas.height = Math.ceil(height * this.scale);
    this.canvas.role = "img";
    this.canvas.ariaLabel = `${kind.name} ${title}`;

    this.slider = element("input");
    Object.assign(this.slider, { type: "range", max: clip.frames.length - 1, ariaLabel: "Frame" });
    this.slider.disabled = clip.frames.length === 1;
    this.slider.addEventListener("input", () => this.stopAt(this.slider.valueAsNumber));
    this.counter = element("output");
    const scrub = element("div", this.slider, this.counter);
    scrub.className = "scrub";

    this.tables = element("div");
    this.flags = this.listFlags();
    const heading = element("h2", kind.name, " ", element("span", title));
    this.root = element("article", heading, this.canvas, scrub, this.tables, this.flags);
    this.show(0);
  }

  listFlags() {
    const list = element("ul");
    const frames = new Set(this.clip.frames);
    for (const { frame, role, message } of this.kind.flags.filter((flag) => frames.has(flag.frame))) {
      const button = element("button", `Frame ${frame}: ${role === null ? "" : `${role}: `}${message}`);
      button.addEventListener("click", () => this.stopAt(this.clip.frames.indexOf(frame)));
      list.append(element("li", button));
    }
    return list;
  }

  /** @param {number} index */
  stopAt(index) {
    byId("play").checked = false;
    this.show(index);
  }

  /** @param {number} index */
  show(index) {
    this.index = index;
    const frame = this.clip.frames[index];
    this.slider.valueAsNumber = index;
    this.counter.textContent = `frame ${frame}`;
    const rows = this.kind.pictures[frame].marks.map((mark) => this.kind.rows[mark.row]);
    this.tables.replaceChildren(
      numbers("pixels", ["both", "phantom", "missed", "reach"], rows, (row) => [
        row.both, row.phantom, row.missed, row.reach?.toFixed(1) ?? "-",
      ]),
    );
    if (data.audit.bullet !== undefined) {
      this.tables.append(
        numbers(`against ${data.audit.bullet}`, ["both", "phantom", "missed", "gap"], rows, ({ against }) =>
          against ? [against.both, against.phantom, against.missed, against.gap.join("×")] : [],
        ),
      );
    }
    this.draw();
  }

  /** @param {number} frame */
  image(frame) {
    let image = this.images.get(frame);
    if (!image) {
      image = new Image();
      image.addEventListener("load", () => this.draw());
      image.src = `data:image/png;base64,${this.kind.pictures[frame].png}`;
      this.images.set(frame, image);
    }
    return image;
  }

  draw() {
    const pen = this.visible ? this.canvas.getContext("2d") : null;
    if (!pen) return;
    const frame = this.clip.frames[this.index];
    const picture = this.kind.pictures[frame];
    const { scale, extent } = this;
    pen.resetTransform();
    pen.fillStyle = "#2a2e40";
    pen.fillRect(0, 0, this.canvas.width, this.canvas.height);
    pen.setTransform(scale, 0, 0, scale, (1 - extent[0]) * scale, (1 - extent[1]) * scale);
    pen.imageSmoothingEnabled = scale < 1;
    if (picture.at) {
      pen.drawImage(this.image(frame), picture.at[0], picture.at[1]);
      // Loading the next picture now keeps the first pass from flickering.
      const next = this.clip.frames[this.index + 1];
      if (this.kind.pictures[next]?.png) this.image(next);
    }
    fillRuns(pen, picture.silhouette ?? [], "#9096ab");

    const mark = this.chosenMark(picture);
    fillRuns(pen, mark?.phantom ?? [], theme.getPropertyValue("--phantom"));
    pen.globalAlpha = 0.75;
    fillRuns(pen, mark?.missed ?? [], theme.getPropertyValue("--missed"));
    pen.globalAlpha = 1;

    pen.lineWidth = 2 / scale;
    for (const part of byId("boxes").checked ? this.kind.baked.frames[frame].parts : []) {
      pen.strokeStyle = colours.get(part.role) ?? "";
      pen.stroke(outline(part));
    }
  }

  /** @param {Picture} picture */
  chosenMark({ marks }) {
    /** @param {string | undefined} role */
    const find = (role) => marks.find((mark) => this.kind.rows[mark.row].role === role);
    const choice = byId("role").value;
    if (choice === "main") return find("hurt") ?? marks.find((m) => m !== find("body")) ?? marks[0];
    return find(data.colours[Number(choice)]?.[0]);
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

/** @param {Kind} kind */
function cardsOf(kind) {
  const clips = Object.entries(kind.baked.clips ?? {});
  const inClips = new Set(clips.flatMap(([, clip]) => clip.frames));
  const others = [...kind.pictures.keys()].filter((frame) => !inClips.has(frame));
  if (others.length) clips.push([clips.length ? "(other frames)" : "", { frames: others, loop: 0 }]);
  return clips.map(([title, clip]) => new Card(kind, title, clip));
}

/** @param {Card[]} cards */
function connectControls(cards) {
  byId("role").append(
    new Option("the main role", "main"),
    ...data.colours.map(([role], i) => new Option(role, `${i}`)),
    new Option("nothing", "none"),
  );
  for (const id of ["role", "boxes"]) {
    byId(id).addEventListener("change", () => cards.forEach((card) => card.draw()));
  }
  byId("flagged").addEventListener("change", () => {
    for (const card of cards) card.root.hidden = byId("flagged").checked && !card.flags.firstChild;
  });
  byId("play").checked = !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

function start() {
  const rows = byKind(data.audit.frames);
  const flags = byKind(data.audit.flags);
  const cards = data.kinds.flatMap(({ name, frames }) =>
    cardsOf({
      name,
      baked: data.table.kinds[name],
      pictures: frames,
      rows: rows.get(name) ?? [],
      flags: flags.get(name) ?? [],
    }),
  );
  /** @type {(count: number, noun: string) => string} */
  const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
  byId("summary").textContent =
    `${counted(data.kinds.length, "kind")}, ${counted(data.audit.flags.length, "flag")}`;
  connectControls(cards);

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
