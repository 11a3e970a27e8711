// The chosen xforms. The panels show the settings of `view.xform`, and the others go along with its gestures and tools.

import { allXforms, layer, look, session, view } from "./store.js";

/** The others last only as long as nothing else has chosen an xform, or changed how many there are. */
let others = { context: "", indices: /** @type {number[]} */ ([]) };
const context = () => [session.work.index, view.layer, view.xform, layer().xforms.length, layer().finals.length].join();

/** `view.xform` comes first. */
export function chosen() {
  if (others.indices.length && others.context !== context()) others = { context: "", indices: [] };
  return [view.xform, ...others.indices];
}

/** @param {number} index */
export const isChosen = (index) => chosen().includes(index);

/** @param {number[]} indices The first becomes `view.xform`. */
export function choose(indices) {
  const last = allXforms().length - 1;
  const [first, ...rest] = new Set(indices.map((index) => Math.max(Math.min(index, last), 0)));
  view.xform = first;
  others = { context: context(), indices: rest };
  look();
}

/**
 * Makes it the first, and keeps the others if it is one of them.
 * @param {number} index
 */
export const lead = (index) => choose(isChosen(index) ? [index, ...chosen()] : [index]);

/** @param {number} index */
export function toggleChosen(index) {
  const rest = chosen().filter((each) => each !== index);
  choose(isChosen(index) && rest.length ? rest : [index, ...rest]);
}

/**
 * As in any list: Ctrl adds or removes one, and Shift takes all from the one that was chosen first.
 * @param {number} index @param {{ ctrlKey: boolean, metaKey: boolean, shiftKey: boolean }} keys
 */
export function pick(index, { ctrlKey, metaKey, shiftKey }) {
  if (!shiftKey) return ctrlKey || metaKey ? toggleChosen(index) : choose([index]);
  const anchor = chosen().at(-1) ?? index;
  choose(Array.from({ length: Math.abs(anchor - index) + 1 }, (_, i) => index + i * Math.sign(anchor - index)));
}
