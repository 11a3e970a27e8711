// A palette from a photograph, and saving one.

import { request, upload } from "./api.js";
import { field } from "./controls.js";
import { box, button, element, onEnter, openDialog, toast } from "./dom.js";
import { showAllPalettes } from "./palette_browser.js";
import { keepAsMine } from "./palette_collections.js";
import { palette, use } from "./palette_recipe.js";
import { look, storedFlame } from "./store.js";

/**
 * A small PNG of it, if this browser can read it.
 * @param {File} file @returns {Promise<Blob | null>}
 */
async function reduced(file) {
  const side = 512;
  const options = { resizeWidth: side, resizeHeight: side, resizeQuality: /** @type {const} */ ("pixelated") };
  const bitmap = await createImageBitmap(file, options).catch(() => undefined);
  if (!bitmap) return null;
  const canvas = element("canvas", { width: side, height: side });
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/**
 * Colours the flame from a picture, in one step of the history. The server reads those that it can, so that they give
 * the same palette as on the command line.
 * @param {File} file
 */
export async function paletteFromPicture(file) {
  const colorsIn = async (/** @type {Blob} */ content) => upload("picture_palette", content, file.name);
  const colors = await colorsIn(file).catch(async (error) => {
    const copy = await reduced(file);
    if (!copy) throw error;
    return colorsIn(copy);
  });
  use(colors);
  look({ tab: "Palette" });
}

/** @param {string} name @param {string} type */
async function download(name, type) {
  const content = await (await request("palette_file", { palette: palette(), name, type })).blob();
  const link = element("a", { href: URL.createObjectURL(content), download: `${name}.${type}` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function saveDialog() {
  const input = element("input", { type: "text", value: storedFlame().name, maxLength: 100, spellcheck: false });
  const name = () => input.value.trim() || "palette";
  async function keep() {
    dialog.close();
    await keepAsMine(name(), palette().colors);
    showAllPalettes();
    toast(`${name()} is in My palettes.`);
  }
  const readers = {
    ugr: "Apophysis, JWildfire and Ultra Fractal",
    map: "Fractint and JWildfire",
    ggr: "GIMP and Krita",
  };
  const files = Object.entries(readers).map(([type, programs]) =>
    button(`.${type}`, `Download a file for ${programs}`, () => download(name(), type).then(() => dialog.close())),
  );
  const mine = button("Add to my palettes", "Keep it in the list, for any flame", keep, "primary");
  const dialog = openDialog("Save palette", "small", field("Name", "", input), box("row", ...files, box("gap"), mine));
  onEnter(dialog, keep);
  input.select();
}
