// The keys of the Xforms and Xaos panels.

import { toggleSnap } from "./affine_section.js";
import { flipAcross, flipDown, nudge, scale, turn } from "./affines.js";
import { shortcut } from "./commands.js";
import { addBlank, addXform, canDelete, deleteChosen, duplicate, link } from "./structure.js";
import { isShaping } from "./triangles.js";
import { renameChosen } from "./xform_list.js";

/** @param {string} others The elements that have their own use for the key. */
const unlessIn = (others) => () => isShaping() && !document.activeElement?.closest(others);
const applies = unlessIn("#left, .layer");
const steers = unlessIn("#left, .layer, #timeline, input");

/** @type {[string, string, () => unknown][]} */
const edits = [
  ["A", "Add an xform", addXform],
  ["Shift+A", "Add a blank xform", addBlank],
  ["J", "Link an xform after this one", () => link("after")],
  ["Shift+J", "Link an xform before this one", () => link("before")],
  ["D", "Duplicate the xforms", duplicate],
  ["Delete", "Delete the xforms", () => canDelete() && deleteChosen()],
  ["F2", "Rename the xform", renameChosen],
  ["H", "Flip the xforms horizontally", flipAcross],
  ["V", "Flip the xforms vertically", flipDown],
  ["S", "Snap to the grid", toggleSnap],
];
for (const [key, title, action] of edits) shortcut(key, action, { applies, title });

/** @type {[string, string, (count: number) => unknown][]} */
const moves = [
  ["ArrowLeft", "Move the xforms across", (count) => nudge(-count, 0)],
  ["ArrowRight", "Move the xforms across", (count) => nudge(count, 0)],
  ["ArrowUp", "Move the xforms up or down", (count) => nudge(0, -count)],
  ["ArrowDown", "Move the xforms up or down", (count) => nudge(0, count)],
  ["PageUp", "Rotate the xforms", (count) => turn(-count)],
  ["PageDown", "Rotate the xforms", turn],
];
for (const [key, title, move] of moves) {
  shortcut(key, () => move(1), { applies: steers, repeats: true, title });
  shortcut(`Shift+${key}`, () => move(0.1), { applies: steers, repeats: true });
}
for (const key of ["+", "-", "=", "Shift++"]) {
  const title = "+-".includes(key) ? "Scale the xforms" : "";
  shortcut(key, () => scale(key === "-" ? -1 : 1), { applies, repeats: true, title });
}
