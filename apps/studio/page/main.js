// Puts the parts together, and gives them their keys.

import { studio } from "./api.js";
import { chooseAndOpen } from "./arrivals.js";
import { cameraPanel, fit } from "./camera_panel.js";
import { command, listKeys, shortcut } from "./commands.js";
import { enabled, live, pressed, refreshAll } from "./controls.js";
import { addTabs, inColumns, showPanel, turnTo } from "./docks.js";
import { attempt, box, button, element, finishTyping, part, toast } from "./dom.js";
import { explore } from "./explore.js";
import { exportDialog } from "./export.js";
import { copyXml, resume, revert, revertPath, save, saveProgress } from "./files.js";
import { watchQueue } from "./jobs.js";
import { libraryPanel } from "./library_panel.js";
import { queueSummary } from "./queue_bar.js";
import { queuePanel } from "./queue_panel.js";
import "./unknown.js";
import { findPanel } from "./find_panel.js";
import { newFlame } from "./new_flame.js";
import { palettePanel } from "./palette_panel.js";
import { updatePlayback } from "./playback.js";
import { expose, neededQuality, updatePreview } from "./preview.js";
import { updatePlot } from "./reel.js";
import { solidPanel } from "./solid_panel.js";
import { updateSpan } from "./span.js";
import { splitter } from "./splitter.js";
import { layOut } from "./stage.js";
import { keep } from "./storage.js";
import { edit, isSaved, isSettled, look, session, steer, step, subscribe, view } from "./store.js";
import { updateStrip } from "./strip.js";
import { buildTimeline } from "./timeline.js";
import { tonePanel } from "./tone_panel.js";
import { drawTriangles, isShaping, stepBack } from "./triangles.js";
import { xaosPanel } from "./xaos_panel.js";
import { xformsPanel } from "./xforms_panel.js";

const panels = [
  inColumns(xformsPanel),
  xaosPanel,
  palettePanel,
  ...[tonePanel, cameraPanel, solidPanel].map(inColumns),
  findPanel,
];
const drawers = [libraryPanel, queuePanel];
shortcut("Ctrl+Y", () => step("redo"), { repeats: true, title: "Redo" });
for (const [i, { title }] of panels.entries()) shortcut(String(i + 1), () => turnTo(title), { title: "Go to a panel" });

/** @param {Panel} panel @param {string} title @param {string} key */
const drawerButton = ({ title: name }, title, key) =>
  pressed(
    command(name, title, key, () => look({ drawer: view.drawer === name ? "" : name })),
    () => view.drawer === name,
  );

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
      live(button("Revert", "", revert), (node) =>
        Object.assign(node, { hidden: !revertPath(), title: `Read ${revertPath()} again` }),
      ),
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
    box(
      "row",
      drawerButton(libraryPanel, "The flames in your folders", "G"),
      drawerButton(queuePanel, "Pictures and videos that are being rendered", "Q"),
    ),
    name,
    saveProgress,
    queueSummary,
    box(
      "row",
      Object.assign(command("?", "List the keys", "?", listKeys), { ariaLabel: "Keys" }),
      command("Explore", "Mutations and random flames", "E", explore),
      command("Export", "Render a picture or a video", "Ctrl+E", exportDialog, "primary"),
    ),
  );
  const flipTriangles = () => look(isShaping() ? { triangles: !view.triangles } : { triangles: true, tab: "Xforms" });
  const why = "Few samples fall in this view, so the flame's own quality would not fill it";
  const fill = button("", why, () => edit((copy) => Object.assign(copy, { quality: neededQuality() })), "corner");
  fill.onpointerdown = (event) => event.stopPropagation();
  // Among the tools it could change the picture's size, and so start it again.
  part("stage").append(
    live(fill, () => Object.assign(fill, { hidden: !neededQuality(), textContent: `Use quality ${neededQuality()}` })),
  );
  part("timeline").hidden = localStorage.getItem("timeline") === "hidden";
  function flipTimeline() {
    localStorage.setItem("timeline", part("timeline").toggleAttribute("hidden") ? "hidden" : "");
    look();
  }
  const solo = button("End solo", "", () => look({ solo: -1 }), "primary");
  part("tools").append(
    pressed(
      command("Triangles", "Show the xforms' triangles", "T", flipTriangles),
      () => view.triangles && isShaping(),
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
    command("Expose", "Set the brightness so that little burns out", "X", expose),
    pressed(command("Timeline", "Show the timeline", "M", flipTimeline), () => !part("timeline").hidden),
    live(solo, () => solo.toggleAttribute("hidden", view.solo < 0)),
  );
  part("left").append(splitter("left", "Resize the left panel", () => part("left"), "right"));
  part("right").prepend(splitter("right", "Resize the right panel", () => part("right"), "left"));
  addTabs(part("tabs"), "tab", panels);
}

function update() {
  // First, so that the server works while the page does.
  updatePreview();
  const panel = panels.find(({ title }) => title === view.tab) ?? xformsPanel;
  showPanel(part("panel"), { ...panel, structure: () => [view.layer, panel.structure()] });
  part("left").hidden = !view.drawer;
  showPanel(
    part("drawer"),
    drawers.find(({ title }) => title === view.drawer),
  );
  updateStrip();
  updatePlot();
  updatePlayback();
  updateSpan();
  layOut();
  drawTriangles();
  refreshAll();
  if (isSettled()) keep();
}

const hadFlames = await resume();
buildBars();
buildTimeline();
subscribe(update);
look();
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
attempt(watchQueue);
if (studio.advice) toast(studio.advice);
part("status").title = studio.advice;
if (!hadFlames && !studio.entries.length) explore(true);
