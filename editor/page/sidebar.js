// The list of kinds, and the whole project's lists of what to look at next.
import { byId, counted, h } from "../../art/inspect/page/dom.js";
import { mainOf, MEASURES, placeName, rank, rankedList } from "../../art/inspect/page/ranking.js";
import { pictureUrl } from "./api.js";
import { commandButton } from "./commands.js";
import { button, check, section, select } from "./controls.js";
import { edit } from "./history.js";
import { unplaced } from "./parts.js";
import {
  applyPatch,
  changed,
  listFrames,
  own,
  resolve,
  same,
  unlessEmpty,
  withEntry,
} from "./recipe.js";
import {
  bakedRoles,
  clipNames,
  frame,
  goTo,
  kind,
  perKind,
  project,
  refresh,
  say,
  styles,
  ui,
  work,
} from "./state.js";
import { act } from "./sync.js";
import { addPart } from "./tools.js";

/**
 * @import {Row} from "../../art/inspect/page/ranking.js"
 * @import {Flag, Kind, Orphan} from "./types.js"
 */

const MOST_SHOWN = 100;
const ranking = { role: "", measure: "share" };
let showsAccepted = false;

/** The kinds that the search finds. */
export function foundKinds() {
  const words = (byId("search")?.value ?? "").toLowerCase().split(/\s+/);
  return [...project.kinds.values()].filter(({ name }) =>
    words.every((word) => name.toLowerCase().includes(word)),
  );
}

/** @param {Kind} each */
function kindEntry({ name, frames, count, error, flags }) {
  const open = flags.filter(({ accepted }) => !accepted).length;
  const picture = frames.find((each) => each.picture)?.picture;
  return h(
    "li",
    {},
    h(
      "button",
      { "aria-current": name === ui.kind, onclick: () => act(() => goTo(name), false) },
      h(
        "span",
        { class: "thumb" },
        picture && h("img", { src: pictureUrl(picture), alt: "", loading: "lazy" }),
      ),
      h(
        "span",
        { class: "grow name" },
        name.split(/(?<=\/)/).flatMap((piece) => [piece, h("wbr", {})]),
      ),
      (error || open > 0) &&
        h(
          "b",
          { class: error ? "bad" : "warn", title: error ?? "Flags" },
          error ? "error" : `!${open}`,
        ),
      h("span", { class: "faint", title: "Frames" }, count),
    ),
  );
}

export function kindsPanel() {
  const found = foundKinds();
  const first = Math.max(found.indexOf(kind()) - MOST_SHOWN + 10, 0);
  /** @param {KeyboardEvent} event */
  const onkeydown = ({ key }) => {
    const [best] = foundKinds();
    if (key !== "Enter" || !best) return;
    act(() => goTo(best.name), false);
    byId("stage").focus();
  };
  return h(
    "section",
    { id: "kinds" },
    h(
      "div",
      { class: "row" },
      h("input", {
        id: "search",
        class: "grow",
        type: "search",
        "aria-label": "Find a kind",
        placeholder: "Find a kind  /",
        oninput: refresh,
        onkeydown,
      }),
      commandButton("new-kind", "New"),
    ),
    h(
      "ul",
      { class: "list scrolls", "aria-label": "Kinds" },
      found.slice(first, first + MOST_SHOWN).map(kindEntry),
    ),
    found.length > MOST_SHOWN &&
      h("p", { class: "faint" }, `${MOST_SHOWN} of ${found.length}. Search for the others.`),
    !found.length &&
      project.kinds.size > 0 &&
      h("p", { class: "faint" }, "No kind has that in its name."),
  );
}

/** @type {() => (of: Kind) => Row[]} Each kind's worst rows, so that an edit ranks only its own kind again. */
const newRanker = () =>
  perKind((of) => {
    const wanted = ranking.role || mainOf(bakedRoles(of).map((role) => ({ role })))?.role;
    const rows = of.frames.flatMap(({ frame: number, rows: all }) =>
      all
        .filter(({ role }) => role === wanted)
        .map((row) => ({ ...row, kind: of.name, frame: number, clip: clipNames(of).get(number) })),
    );
    return rank(rows, ranking.measure, MOST_SHOWN);
  });
let worstOf = newRanker();
let worst = { version: -1, rows: /** @type {Row[]} */ ([]) };

function worstRows() {
  if (worst.version !== project.version)
    worst = {
      version: project.version,
      rows: rank([...project.kinds.values()].flatMap(worstOf), ranking.measure, MOST_SHOWN),
    };
  return worst.rows;
}

/** @param {{kind: string, frame: number, role: string | null}} place */
const visit = (place) => goTo(place.kind, place.frame, place.role);

/**
 * Goes to the item after the one that shows, or to the first.
 * @param {{kind: string, frame: number, role: string | null}[]} places
 */
function visitNext(places) {
  const here = places
    .map(
      (place) =>
        place.kind === ui.kind && place.frame === frame() && (place.role ?? ui.role) === ui.role,
    )
    .lastIndexOf(true);
  if (places.length) visit(places[(here + 1) % places.length]);
  else say("There is none.");
}

export const nextWorst = () => visitNext(worstRows());

export function rankingPanel() {
  /** @param {object} changes */
  const set = (changes) => {
    Object.assign(ranking, changes);
    [worstOf, worst.version] = [newRanker(), -1];
  };
  return section(
    "Least fair",
    h(
      "div",
      { class: "fields" },
      select(
        "rank-role",
        ranking.role,
        [["", "main role"], ...styles().keys()],
        (role) => set({ role }),
        { "aria-label": "Role to rank" },
      ),
      select(
        "rank-measure",
        ranking.measure,
        Object.entries(MEASURES).map(([key, { label }]) => [key, label]),
        (measure) => set({ measure }),
        { "aria-label": "Rank by" },
      ),
    ),
    h(
      "div",
      { class: "scrolls" },
      rankedList(worstRows(), ranking.measure, styles(), (row) => act(() => visit(row), false)),
    ),
  );
}

/** Those about changed art come first. */
const allFlags = () =>
  [...project.kinds.values()]
    .flatMap((of) =>
      of.flags.map((flag) => ({ ...flag, kind: of.name, clip: clipNames(of).get(flag.frame) })),
    )
    .sort((a, b) => Number(b.flag === "art-changed") - Number(a.flag === "art-changed"));

export const nextFlag = () => visitNext(allFlags().filter(({ accepted }) => !accepted));

/**
 * Accepts some of one kind's flags, or takes that back. Accepting changed art pins the new picture.
 * @param {string} name
 * @param {Flag[]} flags
 */
function toggleFlags(name, flags) {
  const of = /** @type {Kind} */ (project.kinds.get(name));
  const old = resolve(work.recipe, of.key);
  let accept = old.accept ?? [];
  const toggled = new Set(
    flags.map(({ flag, role, frame: number }) => JSON.stringify([flag, role, number])),
  );
  const sorts = new Map(
    flags
      .filter(({ flag }) => flag !== "art-changed")
      .map((each) => [`${each.flag} ${each.role}`, each]),
  );
  for (const { flag, role } of sorts.values()) {
    const alike = of.flags.filter((each) => each.flag === flag && each.role === role);
    const frames = [
      ...new Set(
        alike
          .filter((each) => each.accepted !== toggled.has(JSON.stringify([flag, role, each.frame])))
          .map((each) => each.frame),
      ),
    ];
    const held = accept.find((each) => each.flag === flag && (each.role ?? null) === role);
    accept = [
      ...accept.filter((each) => each !== held),
      ...(frames.length
        ? [changed(held ?? { flag }, { role, clip: null, frames: listFrames(frames) })]
        : []),
    ];
  }
  const recipe = same(accept, old.accept ?? [])
    ? work.recipe
    : withEntry(work.recipe, name, changed(old, { accept: unlessEmpty(accept) }));
  const pins = own(recipe.pins, name);
  const seen = new Map(flags.filter(({ pin }) => pin).map((each) => [each.frame, each.pin]));
  const pictures = pins?.pictures.map((pin, number) => seen.get(number) ?? pin);
  edit(seen.size ? applyPatch(recipe, { pins: { [name]: { ...pins, pictures } } }) : recipe);
}

/** @param {number} [number] The frame. With none, all of the open kind's. */
export function acceptFlags(number) {
  const flags = kind().flags.filter(
    (flag) => flag.frame === (number ?? flag.frame) && !flag.accepted,
  );
  if (flags.length) toggleFlags(ui.kind, flags);
  say(`Accepted ${counted(flags.length, "flag")}.`);
}

/** @param {Flag & {kind: string}} flag */
function flagEntry(flag) {
  const verb = flag.accepted ? "Reopen" : flag.flag === "art-changed" ? "Still fits" : "Accept";
  return h(
    "li",
    {},
    h(
      "button",
      { onclick: () => act(() => visit(flag), false) },
      h(
        "span",
        { class: "grow" },
        placeName(flag),
        h("span", { class: flag.accepted ? "detail faint" : "detail warn" }, flag.message),
      ),
    ),
    button(verb, () => toggleFlags(flag.kind, [flag]), { class: "small" }),
  );
}

/** @param {Orphan} orphan */
function orphanEntry(orphan) {
  const forget = () => (project.orphans = project.orphans.filter((each) => each !== orphan));
  const restore = () => {
    ui.role = orphan.part.role;
    addPart(unplaced(orphan.part), "frame");
    forget();
  };
  return h(
    "li",
    {},
    h(
      "span",
      { class: "grow" },
      `${orphan.kind} ${orphan.part.name ?? orphan.part.role}`,
      h("span", { class: "detail warn" }, "its picture has left the art"),
    ),
    button("Put here", restore, { class: "small", disabled: orphan.kind !== ui.kind }),
    button("Drop", forget, { class: "small" }),
  );
}

export function flagsPanel() {
  const flags = allFlags();
  const accepted = flags.filter((flag) => flag.accepted).length;
  const shown = flags.filter((flag) => showsAccepted || !flag.accepted);
  const here = kind()?.flags.filter((flag) => !flag.accepted) ?? [];
  const open = flags.length - accepted + project.orphans.length;
  return section(
    `To review${open ? ` (${open})` : ""}`,
    h(
      "ul",
      { class: "list scrolls", id: "flags" },
      project.orphans.map(orphanEntry),
      shown.slice(0, MOST_SHOWN).map(flagEntry),
    ),
    !open && h("p", { class: "faint" }, "Nothing is flagged."),
    here.length > 1 &&
      button(`Accept all ${here.length} of ${ui.kind}`, () => acceptFlags(), { class: "small" }),
    accepted > 0 && check(`Show ${accepted} accepted`, showsAccepted, (on) => (showsAccepted = on)),
  );
}
