import { studio, upload } from "./api.js";
import { enabled, field, live, menu, section, slider } from "./controls.js";
import { commit, read, under } from "./database.js";
import { box, button, chooseFiles, element, hint } from "./dom.js";
import { turnBinding } from "./key_buttons.js";
import { groupSettings } from "./settings.js";
import { adjust, edit, layer, look, member, view } from "./store.js";

const palette = (/** @type {Flame} */ of) => layer(of).palette;
let imported = await readImported();
/** The shift that the slider shows, which is from the colours as they were before it moved. */
let shifted = { share: 0, from: layer().palette.colors, result: "" };

/**
 * As CSS.
 * @param {Color[]} colors
 */
export function gradient(colors) {
  const stops = [...Array(64).keys()].map((i) => colors[Math.round((i / 63) * (colors.length - 1))]);
  return `linear-gradient(90deg, ${stops.map(({ r, g, b }) => `rgb(${255 * r} ${255 * g} ${255 * b})`)})`;
}

/** @param {Color[]} colors */
const use = (colors) => edit((copy) => Object.assign(palette(copy), { colors }));

/**
 * There is a record for each file. The newest come first.
 * @returns {Promise<NamedPalette[]>}
 */
async function readImported() {
  const records = await read(under("palettes"));
  return records.sort((a, b) => b.time - a.time).flatMap(({ json }) => JSON.parse(json));
}

async function forgetImported() {
  await commit((all) => all.delete(under("palettes")));
  imported = [];
  look();
}

/** @param {File[]} files */
export async function importPalettes(files) {
  for (const file of files) {
    /** @type {NamedPalette[]} */
    const found = await upload("palettes", file, file.name);
    const named = found.map(({ name, colors }) => ({ name: name || file.name, colors }));
    const key = ["palettes", file.name, file.size, file.lastModified];
    const isStored = await commit((all) => all.put({ time: Date.now(), json: JSON.stringify(named) }, key));
    imported = isStored ? await readImported() : [...named, ...imported];
    if (found.length === 1) use(found[0].colors);
    look({ tab: "Palette" });
  }
}

/**
 * Colours the flame from a picture, in one step of the history.
 * @param {File} file
 */
export async function paletteFromPicture(file) {
  use(await upload("picture_palette", file, file.name));
  look({ tab: "Palette" });
}

/**
 * The same gradient in enough entries to be shifted smoothly.
 * @param {Layer["palette"]} palette @returns {Color[]}
 */
function finely({ colors, mode, span }) {
  const size = 256;
  if (colors.length >= size) return colors;
  const [isSmooth, last] = [mode === 1, colors.length - 1];
  // A colour coordinate spans the entries (0) or the gaps between them (1).
  const stretch = (colors.length - span) / (size - span);
  return Array.from({ length: size }, (_, i) => {
    const place = Math.min((isSmooth ? i : i + 0.5) * stretch, last);
    const [from, to, share] = [colors[Math.floor(place)], colors[Math.ceil(place)], isSmooth ? place % 1 : 0];
    const mix = (/** @type {keyof Color} */ key) => Math.round(255 * (from[key] + share * (to[key] - from[key]))) / 255;
    return { r: mix("r"), g: mix("g"), b: mix("b"), a: mix("a") };
  });
}

/** @type {Binding<number>} */
const shift = {
  get() {
    const { colors } = layer().palette;
    if (JSON.stringify(colors) !== shifted.result) shifted = { share: 0, from: colors, result: JSON.stringify(colors) };
    return shifted.share;
  },
  set(share) {
    const { from } = shifted;
    const fine = finely({ ...layer().palette, colors: from });
    const cut = Math.round((1 - (share - Math.floor(share))) * fine.length) % fine.length;
    const colors = cut ? [...fine.slice(cut), ...fine.slice(0, cut)] : from;
    shifted = { share, from, result: JSON.stringify(colors) };
    adjust((copy) => Object.assign(palette(copy), { colors }));
  },
};

function spreadColors() {
  edit((copy) => layer(copy).xforms.map((each, i, all) => Object.assign(each, { color: i / (all.length - 1 || 1) })));
}

function shuffleColors() {
  edit((copy) =>
    layer(copy).xforms.map((each) => Object.assign(each, { color: Math.round(1000 * Math.random()) / 1000 })),
  );
}

function browser() {
  const swatches = [...imported, ...studio.palettes].map(({ name, colors }) => {
    const made = button(name, "", () => use(colors), "swatch");
    made.style.setProperty("--track", gradient(colors));
    return made;
  });
  const search = element("input", { type: "search", placeholder: "Search palettes" });
  search.oninput = () => {
    for (const each of swatches) each.hidden = !each.textContent?.toLowerCase().includes(search.value.toLowerCase());
  };
  const more = button("Import", "A .ugr, .gradient, .ggr, .map or flam3 palette file", async () =>
    importPalettes(await chooseFiles(".ugr,.gradient,.ggr,.map,.xml")),
  );
  const forget = enabled(
    button("Forget", "Take the imported palettes off this list", forgetImported),
    () => imported.length > 0,
  );
  return section("Palettes", box("row", search, more, forget), box("swatches", ...swatches));
}

/** @type {Panel} */
export const palettePanel = {
  title: "Palette",
  structure: () => imported.map(({ name }) => name),
  build: () => [
    section(
      "Palette",
      live(box("palette"), (strip) => strip.style.setProperty("--track", gradient(layer().palette.colors))),
      slider("Shift", "Slides the colours along", shift, { low: -0.5, high: 0.5, usual: 0 }),
      slider(
        "Cycle",
        "The entries by which the timeline moves the colours along. Changing this sets a key.",
        turnBinding(() => `layers.${view.layer}.palette`),
        { low: -255, high: 255, usual: 0, whole: true },
      ),
      field("Blending", "", menu("Blending", ["steps", "smooth"], member(palette, "mode"))),
      hint("Each xform pulls points towards its own place in the palette."),
      box(
        "row",
        button("Reverse", "Mirror the palette", () => use([...layer().palette.colors].reverse())),
        button("Spread xforms", "Give the xforms evenly spaced colours", spreadColors),
        button("Shuffle", "Give the xforms random colours", shuffleColors),
      ),
      groupSettings("gradient_map"),
    ),
    browser(),
  ],
};
