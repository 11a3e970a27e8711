// The dialog that adds pictures and videos to the render queue.

import { studio } from "./api.js";
import { field, numberBox } from "./controls.js";
import { box, button, element, finishTyping, hint, onEnter, openDialog } from "./dom.js";
import { framing } from "./export_framing.js";
import { addSeries } from "./export_series.js";
import { numberIn, numberInput, sizeFields } from "./export_size.js";
import { stem, whereFilesGo, write } from "./files.js";
import { awaitJob, watchQueue } from "./jobs.js";
import { neededQuality } from "./preview.js";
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
  const { length: count } = session.work.flames;
  const frame = framing();
  const size = sizeFields(flame, () =>
    frame.show(size.width.valueAsNumber / size.height.valueAsNumber || flame.width / flame.height),
  );
  const fullQuality = Math.max(flame.quality, neededQuality());
  const [quality, supersample] = [numberInput("Quality", fullQuality), numberInput("Supersample", flame.supersample)];
  const [embeds, transparent, deep, denoise, all] = [true, false, false, false, false].map((checked) =>
    element("input", { type: "checkbox", checked }),
  );
  const kind = element("select", {}, ...kinds.map(([label, value]) => element("option", { value }, label)));
  const path = element("input", { value: `${stem()}.png`, spellcheck: false });
  const codec = element("select", { ariaLabel: "Codec" });
  const videoFields = [field("Codec", "", codec), ...timingFields()];
  const allField = field(`All ${count} flames`, "A numbered picture of each flame of the file", all);
  const isVideo = () => kind.selectedOptions[0].text.startsWith("Video");
  const silence = hint("A GIF has no sound.");

  /** In a series, what the user has not changed is left to each flame. */
  function chooseAll() {
    const usual = [flame.width, flame.height, fullQuality, flame.supersample].map(String);
    const inputs = [size.width, size.height, quality, supersample];
    const isKept = inputs.map((input, i) => input.value === usual[i]);
    isKept.fill(isKept[0] && isKept[1], 0, 2);
    for (const [i, input] of inputs.entries()) {
      input.placeholder = all.checked ? "Its own" : "";
      input.value = all.checked ? (isKept[i] ? "" : input.value) : input.value || usual[i];
    }
  }
  function showKind() {
    for (const each of videoFields) each.hidden = !isVideo();
    allField.hidden = isVideo() || count < 2;
    if (allField.hidden && all.checked) all.click();
    size.allowPaper(!isVideo());
    silence.hidden = !reel().sound || kind.value !== "gif";
    const names = studio.codecs[`.${kind.value}`] ?? [];
    const chosen = codec.value;
    codec.replaceChildren(...names.map((name) => element("option", { selected: name === chosen }, name)));
    codec.disabled = names.length < 2;
  }
  function chooseKind() {
    path.value = `${path.value.replace(/\.[a-z]\w*$/i, "")}.${kind.value}`;
    // A frame is seen only for a moment.
    if (isVideo() || !all.checked) quality.value = String(isVideo() ? Math.min(flame.quality, 100) : fullQuality);
    showKind();
  }
  all.onchange = chooseAll;
  kind.onchange = chooseKind;
  path.oninput = () => {
    const typed = kinds.find(([, extension]) => path.value.toLowerCase().endsWith(`.${extension}`));
    if (typed) kind.value = typed[1];
    showKind();
  };
  if (reel().sound || isSequence() || storedFlame().tracks.some(({ clock }) => clock === clocks.seconds))
    kind.value = "mp4";
  chooseKind();

  /** Says whether the user let that happen. */
  async function addJobs() {
    const file = /\.[a-z]\w*$/i.test(path.value) ? path.value : `${path.value}.${kind.value}`;
    const options = {
      quality: numberIn(quality),
      // The flames of a sequence may differ in it.
      supersample: all.checked || numberIn(supersample) !== flame.supersample ? numberIn(supersample) : undefined,
      dpi: size.dpi(),
      transparent: transparent.checked,
      denoise: denoise.checked,
      deep: deep.checked,
      embeds: embeds.checked,
    };
    const stillOf = (/** @type {Flame} */ each) => ({ ...options, flame: each, ...size.pixels(each) });
    if (all.checked) return addSeries(file, stillOf);
    const { width, height } = size.pixels(flame);
    // Its codecs have no odd sides.
    const side = (/** @type {number} */ pixels) => pixels + (/\.mp4$/i.test(file) ? pixels % 2 : 0);
    const played = { ...options, reel: { ...reelJson(), width: side(width), height: side(height) } };
    const still = isAtRest() ? stillOf(shownFlame()) : { ...played, frame: playhead() };
    const job = { ...(isVideo() ? { ...played, codec: codec.value } : still), path: file };
    const id = await withSound(() => write("export", job));
    if (id) awaitJob(id);
    return Boolean(id);
  }
  async function start() {
    if (render.disabled) return;
    finishTyping();
    render.disabled = true;
    try {
      if (!(await addJobs())) return;
      dialog.close();
      dialog.remove();
    } finally {
      render.disabled = false;
      watchQueue();
    }
  }
  const render = button("Render", "Add it to the queue", start, "primary");
  const settings = box(
    "export-settings",
    field("Kind", "", kind),
    field("File", "", path),
    allField,
    ...size.fields,
    field("Quality", "Samples for each pixel", quality),
    field("Supersample", "Cells along a pixel's side. More gives smoother edges, and takes more memory.", supersample),
    ...videoFields,
  );
  const extras = box(
    "export-settings",
    box("framing-place", frame.node),
    field("Remove grain", "Denoises the picture, which helps most at a low quality", denoise),
    field("Transparent", "Alpha in place of the background", transparent),
    field("Deep colour", "16 bits for PNG, and 10 for video", deep),
    field("Include flame", "Whoever has the picture can then open and edit its flame", embeds),
  );
  const dialog = openDialog(
    "Export",
    "small export",
    box("export-columns", settings, extras),
    ...(view.solo < 0 ? [] : [hint("Solo is on, so only that xform will show.")]),
    silence,
    whereFilesGo(),
    box("row end", render),
  );
  onEnter(dialog, start);
}
