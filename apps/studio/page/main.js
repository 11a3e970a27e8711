// Puts the parts together, and gives them their keys.

import { studio } from "./api.js";
import { cameraPanel, fit } from "./camera_panel.js";
import { enabled, live, pressed, refreshAll } from "./controls.js";
import { attempt, box, button, element, finishTyping, part } from "./dom.js";
import { explore } from "./explore.js";
import { exportDialog, exportProgress, watchExport } from "./export.js";
import { chooseAndOpen, copyXml, open, paste, resume, revert, save, saveProgress } from "./files.js";
import { newFlame } from "./new_flame.js";
import { palettePanel } from "./palette_panel.js";
import { updatePlayback } from "./playback.js";
import { updatePreview } from "./preview.js";
import { updatePlot } from "./reel.js";
import { solidPanel } from "./solid_panel.js";
import { updateSpan } from "./span.js";
import { layOut } from "./stage.js";
import { keep } from "./storage.js";
import { isSaved, isSettled, look, session, steer, step, subscribe, view } from "./store.js";
import { updateStrip } from "./strip.js";
import { buildTimeline, timelineKeys } from "./timeline.js";
import { tonePanel } from "./tone_panel.js";
import { drawTriangles, stepBack } from "./triangles.js";
import { xaosPanel } from "./xaos_panel.js";
import { canDelete, deleteXform, xformsPanel } from "./xforms_panel.js";

const panels = [xformsPanel, xaosPanel, palettePanel, tonePanel, cameraPanel, solidPanel];
/** @type {Map<string, () => unknown>} */
const keys = new Map([
  ...timelineKeys,
  ["ctrl+y", () => step("redo")],
  ["delete", () => (view.tab === 0 && canDelete() ? deleteXform() : undefined)],
]);

/** @param {string} label @param {string} title @param {string} key @param {() => unknown} action */
function command(label, title, key, action, className = "") {
  keys.set(key.toLowerCase(), action);
  return button(label, `${title} (${key})`, action, className);
}

function buildBars() {
  const name = live(box("name"), (node) => {
    node.textContent = `${session.work.name || "Untitled"}${isSaved() ? "" : " •"}`;
    document.title = `${node.textContent} – Flambeau`;
  });
  part("bar").append(
    element("img", { src: "icon.svg", alt: "Flambeau" }),
    box(
      "row",
      command("New", "Add a plain flame to start from", "N", newFlame),
      command(
        "Open",
        "Open a flame file, or a picture that carries one. You can also drop or paste it.",
        "Ctrl+O",
        chooseAndOpen,
      ),
      command("Save", "Save all the flames", "Ctrl+S", save),
      command("Save as", "Save them under another name", "Ctrl+Shift+S", () => save(true)),
      ...(studio.stamp ? [button("Revert", `Read ${studio.path} again`, revert)] : []),
      command("Copy XML", "Copy this flame", "Ctrl+C", copyXml),
    ),
    box(
      "row",
      enabled(
        command("Undo", "Undo", "Ctrl+Z", () => step("undo")),
        () => session.undo.length > 0,
      ),
      enabled(
        command("Redo", "Redo", "Ctrl+Shift+Z", () => step("redo")),
        () => session.redo.length > 0,
      ),
    ),
    name,
    saveProgress,
    exportProgress,
    box(
      "row",
      command("Explore", "Mutations and random flames", "E", explore),
      command("Export", "Render a picture or a video", "Ctrl+E", exportDialog, "primary"),
    ),
  );
  const flipTriangles = () => look(view.tab > 1 ? { triangles: true, tab: 0 } : { triangles: !view.triangles });
  const solo = button("End solo", "", () => look({ solo: -1 }), "primary");
  part("tools").append(
    pressed(
      command("Triangles", "Show the xforms' triangles", "T", flipTriangles),
      () => view.triangles && view.tab <= 1,
    ),
    pressed(
      command("Post", "Edit the affines that follow the variations, not those before them", "P", () =>
        look({ post: !view.post }),
      ),
      () => view.post,
    ),
    pressed(
      command(
        "Step back",
        "Shrink the picture to reach the triangles outside it. The flame does not change.",
        "B",
        stepBack,
      ),
      () => view.size < 1,
    ),
    command("Fit", "Move the camera so that the flame fills the picture", "F", fit),
    live(solo, () => solo.toggleAttribute("hidden", view.solo < 0)),
  );
  part("tabs").append(
    ...panels.map(({ title }, tab) =>
      pressed(
        button(title, "", () => look({ tab })),
        () => view.tab === tab,
      ),
    ),
  );
}

let built = "";

/** The reader's place and the keyboard's focus stay. */
function rebuildPanel() {
  const panel = part("panel");
  const scrollers = () => [panel, ...panel.querySelectorAll(".chips")];
  const offsets = scrollers().map((each) => each.scrollTop);
  const nameOf = (/** @type {Element | null} */ each) => each?.ariaLabel ?? each?.textContent;
  const focused = nameOf(panel.querySelector("button:focus"));
  panel.replaceChildren(...panels[view.tab].build());
  for (const [i, each] of scrollers().entries()) each.scrollTop = offsets[i] ?? 0;
  panel.querySelector(".chip[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  panel.scrollTop = offsets[0];
  [...panel.querySelectorAll("button")].find((each) => nameOf(each) === focused)?.focus({ preventScroll: true });
}

function update() {
  const structure = JSON.stringify([view.tab, view.layer, panels[view.tab].structure()]);
  if (structure !== built) {
    built = structure;
    rebuildPanel();
  }
  updateStrip();
  updatePreview();
  updatePlot();
  updatePlayback();
  updateSpan();
  layOut();
  drawTriangles();
  refreshAll();
  if (isSettled()) keep();
}

/**
 * Whether keys and the clipboard belong to a field or a dialog.
 * @param {Event} event
 */
const isTyping = ({ target }) =>
  document.querySelector("dialog") !== null ||
  (target instanceof Element && target.matches("select, input:not([type=range], [type=checkbox], [type=color])"));

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = `${event.ctrlKey || event.metaKey ? "ctrl+" : ""}${event.shiftKey ? "shift+" : ""}${event.key?.toLowerCase()}`;
  const action = keys.get(key);
  // A number's field has no history worth keeping apart.
  const isOurs = !document.querySelector("dialog") && /^ctrl\+(shift\+)?[szyoe]$/.test(key);
  if (!action || event.altKey || (isTyping(event) && !isOurs) || (key === "ctrl+c" && getSelection()?.toString()))
    return;
  if (
    key === " " &&
    event.target instanceof Element &&
    event.target.matches("button, summary, [type=checkbox], [type=color]")
  )
    return;
  event.preventDefault();
  if (event.repeat && !/^(ctrl.*[zy]|[,.])$/.test(key)) return;
  if (event.target instanceof HTMLInputElement) finishTyping();
  attempt(action);
}

const hadFlames = await resume();
buildBars();
buildTimeline();
subscribe(update);
look();
addEventListener("keydown", onKey);
for (const name of ["keydown", "pointerdown", "wheel", "drop"]) {
  /** @param {Event} event */
  const note = (event) =>
    steer(event instanceof KeyboardEvent && /^(Arrow|Page|Home|End)/.test(event.key) ? event.target : null);
  addEventListener(name, note, { capture: true });
}
for (const leaving of ["beforeunload", "pagehide"]) {
  addEventListener(leaving, () => {
    finishTyping();
    keep();
  });
}
// After a click there, the space bar is to play and not to click again.
addEventListener("click", ({ detail, target }) => {
  if (detail && target instanceof HTMLButtonElement && target.closest("#timeline, .keys")) part("ruler").focus();
});
addEventListener("paste", (event) => {
  const data = event instanceof ClipboardEvent ? event.clipboardData : null;
  if (data && !isTyping(event)) attempt(() => paste(data));
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const data = event.dataTransfer;
  event.preventDefault();
  finishTyping();
  if (data) attempt(() => (data.files.length ? open([...data.files]) : paste(data)));
});
attempt(watchExport);
if (!hadFlames && !studio.entries.length) explore(true);
