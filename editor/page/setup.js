// The panels for the open frame, clip, kind and sheet.
import { h } from "../../art/inspect/page/dom.js";
import {
  button,
  check,
  dataFields,
  field,
  number,
  numbers,
  onChange,
  select,
  text,
} from "./controls.js";
import { editClip, editFrames, ticksOf, timeClip } from "./frames.js";
import { edit, editEntry } from "./history.js";
import { changed, listFrames, own, parseList, unlessEmpty, withEntry } from "./recipe.js";
import { clip, entry, frame, kind, markedFrames, project, say, ui, work } from "./state.js";
import { request } from "./sync.js";
import { moveOrigin } from "./tools.js";

/**
 * @import {Child} from "../../art/inspect/page/dom.js"
 * @import {Sheet} from "./types.js"
 */

const ORIGINS = [
  "top-left",
  "top",
  "top-right",
  "left",
  "center",
  "right",
  "bottom-left",
  "bottom",
  "bottom-right",
];

/** @type {(id: string, title: string, open: boolean, ...children: (Child | Child[])[]) => Child} */
const fold = (id, title, open, ...children) =>
  h("details", { id, open }, h("summary", {}, h("h2", {}, title)), h("div", {}, ...children));

/** @param {object} changes */
const setKeys = (changes) => editEntry(changed(entry(), changes));

function framePanel() {
  const { ms, name, data } = kind().frames[frame()];
  const marked = markedFrames();
  return fold(
    "frame-panel",
    marked.length > 1 ? `Frames ${listFrames(marked).join(", ")}` : `Frame ${frame()}`,
    true,
    h(
      "div",
      { class: "fields" },
      field(
        "Ticks",
        number(
          "frame-ticks",
          ticksOf(ms),
          (ticks) => editFrames(markedFrames(), { ticks, ms: undefined }),
          { min: 0 },
        ),
      ),
      field(
        "ms",
        number(
          "frame-ms",
          Math.round(ms * 100) / 100,
          (value) => editFrames(markedFrames(), { ms: value, ticks: undefined }),
          { min: 0 },
        ),
      ),
      field(
        "Name",
        text("frame-name", name, (value) => editFrames([frame()], { name: value })),
      ),
    ),
    dataFields("frame", data, (value) => editFrames(markedFrames(), { data: value })),
  );
}

function clipPanel() {
  const { name, frames, loop, data, fromArt } = clip();
  const times = new Set(frames.map((each) => ticksOf(kind().frames[each].ms)));
  const timing = field(
    "Ticks a frame",
    number(
      "clip-ticks",
      times.size === 1 ? [...times][0] : undefined,
      (ticks) => timeClip(ui.clip, ticks),
      { min: 0, placeholder: "various" },
    ),
  );
  if (ui.clip === null)
    return fold("clip-panel", "All frames", true, h("div", { class: "fields" }, timing));
  return fold(
    "clip-panel",
    `Clip ${name}`,
    true,
    h(
      "div",
      { class: "fields" },
      field(
        "Frames",
        text("clip-frames", listFrames(frames).join(", "), (typed) =>
          editClip(name, { frames: parseList(typed ?? ""), loop }),
        ),
      ),
      timing,
      field(
        "Loops to step",
        number(
          "clip-loop",
          loop,
          (step) =>
            editClip(name, {
              frames: own(entry().clips, name)?.frames ?? listFrames(frames),
              loop: step,
            }),
          { min: 0, placeholder: "never" },
        ),
      ),
    ),
    dataFields("clip", data, (value) => editClip(name, { data: value })),
    own(entry().clips, name) &&
      h(
        "div",
        { class: "row" },
        button(fromArt ? "Use the art's clip" : "Delete the clip", () => editClip(name, null)),
      ),
  );
}

/** @param {string} typed */
function setEntryText(typed) {
  try {
    edit(
      withEntry(work.recipe, (ui.shareEdits && kind().key) || ui.kind, JSON.parse(typed || "null")),
    );
  } catch (error) {
    say(`That is not JSON: ${error instanceof Error && error.message}`, true);
  }
}

function kindPanel() {
  const { key, source } = kind();
  const { origin, like, blank, data, note } = entry();
  const now = kind().frames[frame()].origin;
  const origins = [
    ["", "as in the art"],
    ...ORIGINS,
    ...(origin && !ORIGINS.includes(`${origin}`) ? [[`${origin}`, `at ${origin}`]] : []),
  ];
  const others = Object.keys(work.recipe.kinds ?? {}).filter((name) => name !== ui.kind);
  /** @param {string} name */
  const setLike = (name) =>
    edit(
      name
        ? {
            ...work.recipe,
            kinds: changed(work.recipe.kinds, {
              [ui.kind]: changed({ like: name }, { blank, note }),
            }),
          }
        : withEntry(work.recipe, ui.kind, changed(entry(), { like: null })),
    );
  return fold(
    "kind-panel",
    `Kind ${ui.kind}`,
    true,
    h("p", { class: "faint" }, source?.path ?? "It has no art."),
    h(
      "div",
      { class: "fields" },
      field(
        "Origin",
        select("origin", `${origin ?? ""}`, origins, (value) =>
          setKeys({ origin: value || null, origin_offset: null }),
        ),
      ),
      field("Set up like", select("like", like ?? "", [["", "no other"], ...others], setLike)),
      blank &&
        field(
          "Frames",
          number("blank", blank, (count) => setKeys({ blank: count ?? 1 }), { min: 1 }),
        ),
    ),
    numbers("origin", ["origin x", "origin y"], now, (to) =>
      moveOrigin(to.map((value, i) => Math.round(value - now[i]))),
    ),
    field(
      "Note",
      text("kind-note", note, (value) => setKeys({ note: value })),
    ),
    dataFields("kind", data, (value) => setKeys({ data: value })),
    key === ui.kind &&
      h(
        "div",
        { class: "row" },
        button(source ? "Remove its entry" : "Delete the kind", () =>
          edit(withEntry(work.recipe, ui.kind, null)),
        ),
      ),
  );
}

/** Says so when the kind's entry is a pattern's, since editing would otherwise part it from that. */
export function patternNote() {
  const { key } = kind();
  if (key === null || key === ui.kind) return null;
  const count = [...project.kinds.values()].filter((each) => each.key === key).length;
  return h(
    "section",
    {},
    h(
      "p",
      {},
      `This kind takes the entry “${key}”.`,
      !ui.shareEdits && " An edit gives it one of its own.",
    ),
    check(`Edit it for all ${count} that take it`, ui.shareEdits, (on) => (ui.shareEdits = on)),
  );
}

/** The sheet's fields, by the names of the command's options. @type {Record<string, string>} */
const SHEET_LABELS = { grid: "Cell", margin: "Margin", spacing: "Spacing", key: "Clear colour" };

/** What reading the kind's file warned of. Advice names a sheet's fields, in place of options. */
function warningNote() {
  const { path, warnings, sheet: isSheet } = kind().source ?? {};
  if (!warnings) return null;
  const note = warnings.replaceAll(`${path}: `, "").replace(/--(\w+) (\w+)/g, (option, name, value) => {
    const label = isSheet && own(SHEET_LABELS, name);
    return label ? `“${label}: ${value}”` : option;
  });
  return h("section", {}, h("p", { class: "warn detail" }, note));
}

/** The options that cut the open kind's picture into frames. */
function sheet() {
  const { art = 0, file = null } = kind().source ?? {};
  const listed = work.recipe.art?.[art];
  const whole = typeof listed === "string" ? { path: listed } : (listed ?? { path: "" });
  return {
    art,
    file,
    whole,
    options: { ...work.recipe.options, ...whole, ...own(whole.files, file) },
  };
}

/** @param {Sheet} changes */
function setSheet(changes) {
  const { art, file, whole } = sheet();
  const made = changed(
    whole,
    file === null
      ? changes
      : {
          files: unlessEmpty(
            changed(whole.files, { [file]: unlessEmpty(changed(own(whole.files, file), changes)) }),
          ),
        },
  );
  edit({
    ...work.recipe,
    art: work.recipe.art?.map((old, i) =>
      i !== art ? old : Object.keys(made).length > 1 ? made : made.path,
    ),
  });
}

export async function suggestGrid() {
  if (!kind().source?.sheet)
    return say("This kind's frames come from its file, and not from a grid.", true);
  const { grid, margin, spacing } = await request("grid", { kind: ui.kind });
  if (!grid) return say("No grid shows in this picture. Type the size of a cell.", true);
  setSheet({ grid: grid.join("x"), margin: margin || undefined, spacing: spacing || undefined });
  say(`Cut into cells of ${grid.join("×")}.`);
}

function sheetPanel() {
  if (!kind().source?.sheet) return null;
  const { grid, margin, spacing, key } = sheet().options;
  /** @param {string | undefined} typed */
  const setGrid = (typed) =>
    setSheet(
      typed
        ? { grid: typed.replace(/\s*[×,x ]\s*/i, "x") }
        : { grid: undefined, margin: undefined, spacing: undefined },
    );
  return fold(
    "sheet-panel",
    "Sheet",
    true,
    h(
      "div",
      { class: "fields" },
      field(
        SHEET_LABELS.grid,
        text("grid", Array.isArray(grid) ? grid.join("x") : grid, setGrid, { placeholder: "WxH" }),
      ),
      field(
        SHEET_LABELS.margin,
        number("margin", margin, (value) => setSheet({ margin: value || undefined }), {
          min: 0,
          disabled: !grid,
        }),
      ),
      field(
        SHEET_LABELS.spacing,
        number("spacing", spacing, (value) => setSheet({ spacing: value || undefined }), {
          min: 0,
          disabled: !grid,
        }),
      ),
    ),
    h("div", { class: "row" }, button("Suggest a grid", suggestGrid)),
    field(
      SHEET_LABELS.key,
      text("key", key, (typed) => setSheet({ key: typed?.replace(/^#/, "") }), {
        placeholder: "RRGGBB, or corner",
      }),
    ),
  );
}

function textPanel() {
  const listed = own(work.recipe.kinds, kind().key);
  // A fighter's entry can be long, so it is only written out while it shows.
  const isOpen =
    document.getElementById("text-panel")?.hasAttribute("open") || kind().error !== null;
  const value =
    isOpen && listed
      ? JSON.stringify(listed, null, 1).replace(/\n {3,}|\n {2}(?=[}\]])/g, " ")
      : "";
  return fold(
    "text-panel",
    "Entry as text",
    kind().error !== null,
    h("textarea", {
      id: "entry-text",
      "aria-label": "The entry, as JSON",
      rows: 10,
      spellcheck: "false",
      value,
      onchange: onChange(setEntryText),
    }),
  );
}

export const setupPanels = () => [
  warningNote(),
  sheetPanel(),
  framePanel(),
  clipPanel(),
  kindPanel(),
  textPanel(),
];
