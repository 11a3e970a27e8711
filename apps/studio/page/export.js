// Rendering a picture or a video to a file. It goes on when the dialog is closed.

import { ask, studio } from "./api.js";
import { field, numberBox } from "./controls.js";
import { box, button, element, finishTyping, hint, onEnter, openDialog, toast } from "./dom.js";
import { stem, whereFilesGo, write } from "./files.js";
import { lengthBinding, rateBinding, reelJson } from "./reel.js";
import { withSound } from "./sound.js";
import {
  isAtRest,
  isSequence,
  leadingFlame,
  playhead,
  reel,
  session,
  setFlames,
  shownFlame,
  storedFlame,
  view,
} from "./store.js";
import { clocks } from "./tracks.js";

const kinds = [
  ["Picture: PNG", "png"],
  ["Picture: JPEG", "jpg"],
  ["Picture: OpenEXR", "exr"],
  ["Video: MP4", "mp4"],
  ["Video: WebM", "webm"],
  ["Video: ProRes", "mov"],
  ["Video: GIF", "gif"],
];

const bar = element("progress", { max: 1, value: 0 });
const cancel = button("Cancel export", "", () => ask("cancel"));
const download = element("a", { href: "api/exported", title: "A copy for this computer" }, "Download");
/** It belongs in the top bar. */
export const exportProgress = box("row");

/** Shows how an export is going, until it ends. */
export async function watchExport() {
  let status = await ask("status");
  if (status.state === "running") exportProgress.replaceChildren(bar, cancel);
  const began = { time: performance.now(), share: status.share };
  while (status.state === "running") {
    const seconds = (((1 - status.share) / (status.share - began.share)) * (performance.now() - began.time)) / 1000;
    Object.assign(bar, { value: status.share, title: Number.isFinite(seconds) ? `${Math.ceil(seconds)} s left` : "" });
    await new Promise((resolve) => setTimeout(resolve, 200));
    status = await ask("status");
  }
  download.download = status.path.slice(status.path.lastIndexOf("/") + 1);
  exportProgress.replaceChildren(...(status.state === "done" ? [download] : []));
  return status;
}

/** @param {number} width In frames, for all the flames that play. */
function setShutter(width) {
  const { samples: usual } = studio.blank.shutter;
  /** @param {Flame} each */
  const blurred = (each) => ({
    ...each,
    shutter: { ...each.shutter, width, samples: each.shutter.samples > 1 ? each.shutter.samples : usual },
  });
  setFlames(session.work.flames.map((each) => (isSequence() || each === storedFlame() ? blurred(each) : each)));
}

/** The length, rate and shutter are edits, so that the preview has them too. */
function timingFields() {
  const seconds = numberBox("Seconds", lengthBinding);
  const shutter = numberBox("Shutter", {
    get: () => (storedFlame().shutter.samples > 1 ? storedFlame().shutter.width : 0),
    set: (width) => setShutter(Math.max(width, 0)),
  });
  return [
    field("Seconds, fps", "The length, and the frames in a second", seconds, numberBox("Frames a second", rateBinding)),
    field("Shutter", "The frames for which it is open. 0 turns motion blur off.", shutter),
  ];
}

export function exportDialog() {
  const flame = leadingFlame();
  /** @param {number} value @param {string} ariaLabel */
  const number = (value, ariaLabel) => element("input", { type: "number", min: "1", value: String(value), ariaLabel });
  const [width, height, quality] = [
    number(flame.width, "Width"),
    number(flame.height, "Height"),
    number(flame.quality, "Quality"),
  ];
  const embeds = element("input", { type: "checkbox", checked: true });
  const [transparent, deep] = [element("input", { type: "checkbox" }), element("input", { type: "checkbox" })];
  const denoise = element("input", { type: "checkbox" });
  const kind = element("select", {}, ...kinds.map(([label, value]) => element("option", { value }, label)));
  const path = element("input", { value: `${stem()}.png`, spellcheck: false });
  const codec = element("select", { ariaLabel: "Codec" });
  const videoFields = [field("Codec", "", codec), ...timingFields()];
  const isVideo = () => kind.selectedOptions[0].text.startsWith("Video");
  const silence = hint("A GIF has no sound.");

  function showKind() {
    for (const each of videoFields) each.hidden = !isVideo();
    silence.hidden = !reel().sound || kind.value !== "gif";
    const names = studio.codecs[`.${kind.value}`] ?? [];
    const chosen = codec.value;
    codec.replaceChildren(...names.map((name) => element("option", { selected: name === chosen }, name)));
    codec.disabled = names.length < 2;
  }
  function chooseKind() {
    path.value = `${path.value.replace(/\.[a-z]\w*$/i, "")}.${kind.value}`;
    // A frame is seen only for a moment.
    quality.value = String(isVideo() ? Math.min(flame.quality, 100) : flame.quality);
    showKind();
  }
  width.oninput = () => {
    height.value = String(Math.round((width.valueAsNumber * flame.height) / flame.width));
  };
  kind.onchange = chooseKind;
  path.oninput = () => {
    const typed = kinds.find(([, extension]) => path.value.toLowerCase().endsWith(`.${extension}`));
    if (typed) kind.value = typed[1];
    showKind();
  };
  if (reel().sound || isSequence() || storedFlame().tracks.some(({ clock }) => clock === clocks.seconds))
    kind.value = "mp4";
  chooseKind();
  const start = async () => {
    finishTyping();
    const file = /\.[a-z]\w*$/i.test(path.value) ? path.value : `${path.value}.${kind.value}`;
    // Its codecs have no odd sides.
    const side = (/** @type {HTMLInputElement} */ { value }) =>
      Number(value) + (/\.mp4$/i.test(file) ? Number(value) % 2 : 0);
    const size = { width: side(width), height: side(height) };
    const finer = (/** @type {Flame} */ each) => ({ ...each, quality: Number(quality.value) });
    const whole = reelJson();
    const played = { key: crypto.randomUUID(), reel: { ...whole, ...size, flames: whole.flames.map(finer) } };
    const still = isAtRest() ? { flame: finer(shownFlame()), ...size } : { ...played, frame: playhead() };
    const job = {
      ...(isVideo() ? { ...played, codec: codec.value } : still),
      path: file,
      transparent: transparent.checked,
      denoise: denoise.checked,
      deep: deep.checked,
      embeds: embeds.checked,
    };
    const started = await withSound(() => write("export", job));
    if (!started) return;
    dialog.close();
    dialog.remove();
    const status = await watchExport();
    if (status.state === "failed") throw new Error(status.error);
    toast(status.state === "done" ? `Exported ${status.path}` : "The export was cancelled.");
  };
  const dialog = openDialog(
    "Export",
    "small",
    field("Kind", "", kind),
    field("File", "", path),
    field("Size", "In pixels", width, height),
    field("Quality", "Samples for each pixel", quality),
    ...videoFields,
    field("Remove grain", "Denoises the picture, which helps most at a low quality", denoise),
    field("Transparent", "Alpha in place of the background", transparent),
    field("Deep colour", "16 bits for PNG, and 10 for video", deep),
    field("Include flame", "Whoever has the picture can then open and edit its flame", embeds),
    ...(view.solo < 0 ? [] : [hint("Solo is on, so only that xform will show.")]),
    silence,
    whereFilesGo(),
    box("row end", button("Render", "", start, "primary")),
  );
  onEnter(dialog, start);
}
