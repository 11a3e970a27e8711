// The flames of a file that has several.

import { pressed } from "./controls.js";
import { box, button, part } from "./dom.js";
import { isSettled, replace, select, session } from "./store.js";
import { thumbnail } from "./thumbnails.js";

/** @type {Flame[]} */
let shown = [];

/** @param {number} index */
function remove(index) {
  const flames = session.work.flames.filter((_, i) => i !== index);
  replace({ flames, index: Math.max(session.work.index - Number(index <= session.work.index), 0) });
}

/** @param {Flame} flame @param {number} index */
function item(flame, index) {
  const tile = button(flame.name || `Flame ${index + 1}`, flame.name, () => select(index), "tile");
  tile.prepend(thumbnail(() => flame, 112, 63));
  return box(
    "item",
    pressed(tile, () => index === session.work.index),
    button("×", "Remove this flame", () => remove(index), "close"),
  );
}

export function updateStrip() {
  const { flames } = session.work;
  const strip = part("strip");
  if (flames === shown || !isSettled()) return;
  const items = strip.children;
  for (const [i, flame] of flames.entries()) {
    if (!items[i]) strip.append(item(flame, i));
    else if (flame !== shown[i]) items[i].replaceWith(item(flame, i));
  }
  while (items.length > flames.length) items[flames.length].remove();
  strip.hidden = flames.length < 2;
  if (flames.length !== shown.length) items[session.work.index].scrollIntoView({ block: "nearest", inline: "nearest" });
  shown = flames;
}
