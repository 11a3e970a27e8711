// The palette as the flame has it, and where each xform's colour falls on it.

import { live } from "./controls.js";
import { button, element } from "./dom.js";
import { paintColors } from "./palette_colors.js";
import { handleLane } from "./palette_handles.js";
import { palette, recipe } from "./palette_recipe.js";
import { adjust, allXforms, edit, layer, look, view, xform, xformLabel } from "./store.js";
import { xformColor } from "./triangles.js";

const thousandths = (/** @type {number} */ place) => Math.round(1000 * place) / 1000;

export function markedStrip() {
  const markers = handleLane("markers", {
    handles: () =>
      allXforms().map(({ color }, i) => {
        const text = xformLabel(i);
        return { name: `Colour of xform ${text}`, text, place: color, css: xformColor(i) };
      }),
    chosen: () => view.xform,
    choose: (index) => look({ xform: index }),
    move: (place) => adjust((copy) => Object.assign(xform(copy), { color: thousandths(place) })),
    step: 0.01,
  });
  let drawn = "";
  const canvas = live(element("canvas", { className: "palette", width: 1024, height: 1 }), (node) => {
    const { colors, mode } = palette();
    const now = `${recipe().result} ${mode}`;
    if (now !== drawn) paintColors(node, colors, mode === 1);
    drawn = now;
  });
  return [markers, canvas];
}

/** @param {(index: number, count: number) => number} placeOf */
const placeAll = (placeOf) =>
  edit((copy) => layer(copy).xforms.map((each, i, all) => Object.assign(each, { color: placeOf(i, all.length) })));

export const markerButtons = () => [
  button("Spread xforms", "Give the xforms evenly spaced colours", () => placeAll((i, count) => i / (count - 1 || 1))),
  button("Shuffle", "Give the xforms random colours", () => placeAll(() => thousandths(Math.random()))),
];
