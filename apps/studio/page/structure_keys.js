// The keys of the Xforms and Xaos panels.

import { toggleSnap } from "./affine_section.js";
import { flipAcross, flipDown, nudge, scale, turn } from "./affines.js";
import { shortcut } from "./commands.js";
import { addBlank, addXform, canDelete, deleteChosen, duplicate, link } from "./structure.js";
import { isShaping } from "./triangles.js";
import { renameChosen } from "./xform_list.js";

/** @param {string} others The elements that have their own use for the key. */
const unlessIn = (others) => () => isShaping() && !document.activeElement?.closest(`${others}, #left`);
const applies = unlessIn("textarea");
const steers = unlessIn("textarea, input, #timeline");

const edits = {
  A: addXform,
  "Shift+A": addBlank,
  D: duplicate,
  J: () => link("after"),
  "Shift+J": () => link("before"),
  Delete: () => canDelete() && deleteChosen(),
  F2: renameChosen,
  H: flipAcross,
  V: flipDown,
  S: toggleSnap,
};
for (const [key, action] of Object.entries(edits)) shortcut(key, action, { applies });

/** @type {Record<string, (count: number) => unknown>} */
const moves = {
  ArrowLeft: (count) => nudge(-count, 0),
  ArrowRight: (count) => nudge(count, 0),
  ArrowUp: (count) => nudge(0, -count),
  ArrowDown: (count) => nudge(0, count),
  PageUp: (count) => turn(-count),
  PageDown: turn,
};
for (const [key, move] of Object.entries(moves)) {
  shortcut(key, () => move(1), { applies: steers, repeats: true });
  shortcut(`Shift+${key}`, () => move(0.1), { applies: steers, repeats: true });
}
for (const [key, count] of Object.entries({ "+": 1, "Shift++": 1, "=": 1, "-": -1 }))
  shortcut(key, () => scale(count), { applies, repeats: true });
