// A palette that is only being tried shows in the picture, but is no part of the flame or of its history.

import { withColors } from "./palette_recipe.js";
import { look, storedFlame, view } from "./store.js";

/** @type {{ on: Flame, flame: Flame } | undefined} */
let trial;

/** @param {Flame} of @param {Color[]} colors @returns {Flame} */
export const recolored = (of, colors) => ({
  ...of,
  layers: of.layers.map((each, i) =>
    i === view.layer ? { ...each, palette: withColors(each.palette, colors) } : each,
  ),
});

/** @param {Color[]} [colors] None ends the trial. So does any edit, or leaving the panel. */
export function tryPalette(colors) {
  if (!colors && !trial) return;
  trial = colors && { on: storedFlame(), flame: recolored(storedFlame(), colors) };
  look();
}

/** The stored flame, as the preview is to draw it. */
export function triedFlame() {
  if (trial?.on !== storedFlame() || view.tab !== "Palette") trial = undefined;
  return trial?.flame ?? storedFlame();
}
