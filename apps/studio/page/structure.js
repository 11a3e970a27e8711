// Edits that add, remove or move xforms and layers. The library makes them, since it knows about chains and tracks.

import { ask, studio } from "./api.js";
import { tidy } from "./dialect.js";
import { button, holdActions, part } from "./dom.js";
import { choose, chosen } from "./selection.js";
import { flame, isFinal, layer, session, setFlames, settle, view } from "./store.js";
import { newVariation } from "./variation_picker.js";

/** @param {string} route @param {object | Promise<object>} details */
async function askAndApply(route, details) {
  const [index, asked] = [session.work.index, { layer: view.layer, xforms: chosen(), ...(await details) }];
  /** @type {Flame} */
  let before;
  /** @type {{ flame: Flame, layer: number, xforms: number[] }} */
  let answer;
  // A slider may have moved meanwhile.
  do {
    before = session.work.flames[index];
    answer = await ask(route, { flame: before, ...asked });
  } while (session.work.flames[index] !== before);
  const after = { ...before, ...answer.flame };
  tidy(after);
  if (JSON.stringify(after) === JSON.stringify(before)) return;
  const isShown = index === session.work.index;
  if (isShown) Object.assign(view, { layer: answer.layer, xform: answer.xforms[0], solo: -1 });
  setFlames(session.work.flames.map((each, i) => (i === index ? after : each)));
  if (isShown) choose(answer.xforms);
  settle();
}

/**
 * For the chosen xforms of the chosen layer. It is to be called through `attempt`, as buttons and keys are, which then
 * wait their turn.
 * @param {string} route @param {object | Promise<object>} details
 */
export function restructure(route, details = {}) {
  part("panel").ariaDisabled = "true";
  const done = askAndApply(route, details).finally(() => part("panel").removeAttribute("aria-disabled"));
  return holdActions(done);
}

/** @param {Partial<Xform>} members @returns {Xform} */
const newXform = (members) => ({
  ...studio.blank.layers[0].xforms[0],
  variations: [newVariation("linear")],
  ...members,
});

/**
 * Half size, and away from those before it, so that it shows at once.
 * @param {number} place @param {number} weight
 */
function smallXform(place, weight) {
  const angle = 2.4 * place;
  const affine = { a: 0.5, b: 0, c: 0, d: 0.5, e: 0.5 * Math.cos(angle), f: 0.5 * Math.sin(angle) };
  return newXform({ affine, weight, color: (0.618 * place) % 1 });
}

export function addXform() {
  const { xforms } = layer();
  const weight = xforms.reduce((sum, each) => sum + each.weight, 0) / xforms.length || 1;
  return restructure("add_xform", { added: smallXform(xforms.length, weight) });
}

export const addBlank = () => restructure("add_xform", { added: newXform({ weight: 0.5 }) });
export const addFinal = () => restructure("add_final", { added: newXform({ color_speed: 0, animate: false }) });
/** @param {"before" | "after"} side */
export const link = (side) => restructure("link_xform", { side });
export const linkButtons = () => [
  button("Link before", "Add an xform that always runs just before this one (Shift+J)", () => link("before")),
  button("Link after", "Add an xform that always runs just after this one (J)", () => link("after")),
];
export const duplicate = () => restructure("duplicate_xforms");
export const canDelete = () => chosen().filter((index) => !isFinal(index)).length < layer().xforms.length;
export const deleteChosen = () => restructure("delete_xforms");
/** @param {number} before The index of the one that they are to stand in front of. */
export const moveChosen = (before) => restructure("move_xforms", { before: Math.max(before, 0) });

export function addLayer() {
  const xforms = [0, 1, 2].map((place) => smallXform(place + flame().layers.length, 1));
  return restructure("add_layer", { added: { xforms, palette: layer().palette } });
}
