// Puts the page together.
import { byId, h, render } from "../../art/inspect/page/dom.js";
import { camera, canvas } from "./camera.js";
import { commandButton, onKey } from "./commands.js";
import { notices } from "./files.js";
import { storeDraft } from "./history.js";
import { errorCounts, partPanel, rolesPanel } from "./inspector.js";
import { patternNote, setupPanels } from "./setup.js";
import { flagsPanel, kindsPanel, rankingPanel } from "./sidebar.js";
import { paintStage } from "./stage.js";
import {
  frame,
  goTo,
  isDirty,
  kind,
  onRefresh,
  project,
  refresh,
  ui,
  view,
  work,
} from "./state.js";
import { isIdle, open, pump } from "./sync.js";
import { play, timeline } from "./timeline.js";
import { clearSketch, listenToPointer, pointerPlace } from "./tools.js";
import { askTrial, trialPanel } from "./trial.js";

/** @type {Record<string, string>[]} */
const TOOLBAR = [
  {
    select: "Select",
    box: "Box",
    circle: "Circle",
    capsule: "Capsule",
    polygon: "Polygon",
    point: "Point",
  },
  { paint: "Paint", erase: "Erase" },
  { region: "Region", origin: "Origin" },
  { try: "Try it", danger: "Danger" },
];

/** @type {Record<string, string>} */
const HINTS = {
  box: "Drag from corner to corner.",
  circle: "Drag out from the centre.",
  capsule: "Drag from end to end.",
  polygon: "Click each corner, and then the first again.",
  point: "Click to place it.",
  paint: "Drag to paint. Shift+M changes the brush.",
  erase: "Drag to erase. Shift+M changes the brush.",
  region: "Drag around the pixels to fit, such as a fist.",
  origin: "Drag the origin. Shapes stay on the picture.",
  try: "Drag the other kind about. Enter fires it at the pointer.",
};

/** @param {Record<string, string>} commands */
const group = (commands) =>
  h(
    "div",
    { class: "group" },
    Object.entries(commands).map(([id, text]) => commandButton(id, text)),
  );

function header() {
  const state = isDirty()
    ? "Unsaved changes"
    : work.saved.revision
      ? "Saved"
      : "New: saving makes the file";
  document.title = `${isDirty() ? "• " : ""}${project.path.split("/").pop()} – hitbox`;
  return [
    h("h1", {}, "hitbox"),
    h("span", { class: "grow faint" }, project.path, project.output && ` → ${project.output}`),
    h("span", { id: "state", class: isDirty() ? "warn" : "faint" }, state),
    group({ undo: "Undo", redo: "Redo" }),
    commandButton("save", "Save"),
    commandButton("help", "?"),
  ];
}

const statusLine = () => [
  h("span", { class: "row counts grow" }, errorCounts()),
  group({ marks: "Errors", grid: "Grid", onion: "Onion", "face-left": "Face left" }),
  group({ "zoom-out": "−", "show-all": `${Math.round(camera.scale * 100)}%`, "zoom-in": "+" }),
];

let scrolledTo = "";

function scrollToCurrent() {
  const place = JSON.stringify([ui.kind, ui.clip, ui.step, ui.playing]);
  if (place === scrolledTo) return;
  scrolledTo = place;
  for (const list of document.querySelectorAll("#steps, #kinds ul")) {
    const [outer, inner] = [list, list.querySelector("[aria-current=true]") ?? list].map((each) =>
      each.getBoundingClientRect(),
    );
    list.scrollBy(
      Math.min(inner.left - outer.left, 0) + Math.max(inner.right - outer.right, 0),
      Math.min(inner.top - outer.top, 0) + Math.max(inner.bottom - outer.bottom, 0),
    );
  }
  if (ui.playing) return;
  history.replaceState(null, "", `#${new URLSearchParams({ kind: ui.kind, frame: `${frame()}` })}`);
}

/** @param {boolean} whole */
function paint(whole) {
  const stepped = play();
  clearSketch();
  byId("pointer").textContent = pointerPlace()?.join(", ") ?? "";
  if (!whole && !stepped) return paintStage();
  render(byId("top"), header());
  render(byId("notices"), notices());
  render(byId("left"), kindsPanel(), flagsPanel(), rankingPanel());
  const text = ui.message?.text ?? (kind() ? HINTS[ui.tool] : "");
  render(byId("message"), text && h("span", { class: ui.message?.bad ? "bad" : "" }, text));
  byId("empty").hidden = Boolean(kind());
  for (const id of ["tools", "status", "timeline", "right", "stage"]) byId(id).hidden = !kind();
  if (kind()) {
    render(byId("tools"), TOOLBAR.map(group));
    render(byId("status"), statusLine());
    render(byId("timeline"), timeline());
    // These read the frame's view, and would flicker while it is on its way.
    if (view())
      render(byId("right"), trialPanel(), patternNote(), rolesPanel(), partPanel(), setupPanels());
    paintStage();
    scrollToCurrent();
    askTrial();
  }
  document.body.ariaBusy = `${!isIdle() && !project.stopped}`;
  pump();
}

async function start() {
  const place = new URLSearchParams(location.hash.slice(1));
  try {
    await open();
  } catch (error) {
    return render(
      byId("empty"),
      h(
        "p",
        { class: "bad" },
        `The project did not open. ${error instanceof Error && error.message}`,
      ),
    );
  }
  const wanted = project.kinds.get(place.get("kind") ?? "");
  if (wanted) goTo(wanted.name, wanted.frames[Number(place.get("frame"))]?.frame);
  render(
    byId("empty"),
    h("h2", {}, "There is no art here yet"),
    h(
      "p",
      {},
      "Put pictures, Aseprite files, atlases or a MUGEN character in the folder, and they will show. Or make a kind with no art, with New.",
    ),
  );
  onRefresh(paint);
  listenToPointer();
  addEventListener("keydown", onKey);
  addEventListener("toggle", refresh, true);
  addEventListener("pagehide", storeDraft);
  setInterval(() => ui.dragging || storeDraft(), 300);
  new ResizeObserver(refresh).observe(canvas);
  refresh();
}

start();
