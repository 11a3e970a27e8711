import { enabled, field, menu, pressed, slider } from "./controls.js";
import { attempt, box, button, chooseFiles, element } from "./dom.js";
import { turnBinding } from "./key_buttons.js";
import { titleOf } from "./layer_list.js";
import { paletteBrowser } from "./palette_browser.js";
import { paletteFromPicture, saveDialog } from "./palette_files.js";
import { markedStrip, markerButtons } from "./palette_markers.js";
import { isAdjusted, neutral, palette, recipe, revise, use } from "./palette_recipe.js";
import { stopEditor } from "./palette_stops.js";
import { groupSettings } from "./settings.js";
import { flame, layer, member, settle, view } from "./store.js";
import { clamp } from "./tracks.js";

/** @param {Partial<PaletteAdjustments>} changes */
const readjust = (changes) => revise({ adjustments: { ...recipe().adjustments, ...changes } });

/**
 * @param {PaletteAmount} key @param {string} title @param {number} low @param {number} high
 * @param {number[]} limits Of what may be typed.
 */
function amount(key, title, low, high, [least, most] = [low, high]) {
  /** @type {Binding<number>} */
  const binding = {
    get: () => recipe().adjustments[key],
    set: (value) => attempt(() => readjust({ [key]: clamp(value, least, most) })),
  };
  const range = { low, high, usual: neutral[key], whole: key === "frequency", stepped: high > 1 };
  return slider(key[0].toUpperCase() + key.slice(1), title, binding, range);
}

function adjustments() {
  /** @param {Partial<PaletteAdjustments>} changes */
  const set = (changes) => {
    readjust(changes);
    settle();
  };
  const isReversed = () => recipe().adjustments.reverse;
  const reverse = button("Reverse", "Mirror the palette", () => set({ reverse: !isReversed() }));
  const reset = button("Reset", "Take the adjustments back", () => set(neutral));
  const apply = button("Apply", "Start afresh from the adjusted colours", () => use(palette().colors));
  return box(
    "amounts",
    amount("hue", "Turns the hues, in degrees", -180, 180, [-360, 360]),
    amount("saturation", "From grey to twice as colourful", -1, 1),
    amount("brightness", "Darkens or lightens the colours", -1, 1),
    amount("contrast", "Brings the colours together, or apart", -1, 1),
    amount("shift", "Rotates the colours along", -0.5, 0.5, [-1, 1]),
    amount("blur", "Softens the stripes", 0, 1),
    amount("frequency", "How many times the colours run through", 1, 10, [1, 64]),
    box("row", pressed(reverse, isReversed), ...[reset, apply].map((each) => enabled(each, () => isAdjusted()))),
  );
}

function editor() {
  const stops = stopEditor();
  const photo = button("Photo", "Take the palette from a photograph. You can also drop or paste one.", async () => {
    const [file] = await chooseFiles("image/*,.heic,.heif,.avif");
    if (file) await paletteFromPicture(file);
  });
  const save = button("Save", "Keep this palette, or download it as a file", saveDialog);
  return element(
    "section",
    { className: "palette-editor" },
    ...(flame().layers.length > 1 ? [element("h3", {}, titleOf(layer(), view.layer))] : []),
    box("strips", ...markedStrip(), stops.strip),
    box("row", ...stops.controls, box("gap"), photo, Object.assign(save, { ariaLabel: "Save palette" })),
    adjustments(),
  );
}

const onTheFlame = () =>
  element(
    "section",
    {},
    box("row", ...markerButtons()),
    slider(
      "Cycle",
      "The entries by which the timeline moves the colours along. Changing this sets a key.",
      turnBinding(() => `layers.${view.layer}.palette`),
      { low: -255, high: 255, usual: 0, whole: true },
    ),
    field("Blending", "", menu("Blending", ["steps", "smooth"], member(palette, "mode"))),
    groupSettings("gradient_map"),
  );

/** @type {Panel} */
export const palettePanel = {
  title: "Palette",
  structure: () => [flame().layers.length > 1, layer().name],
  build: () => [box("palette-panel", editor(), paletteBrowser(), onTheFlame())],
};
