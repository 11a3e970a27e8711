// Moving, turning, scaling and mirroring the chosen xforms. The plane's y runs down the picture.

import { chosen } from "./selection.js";
import { sharedPivot, steps } from "./steps.js";
import { allXforms, edit, view } from "./store.js";

/** @typedef {(from: Affine) => Partial<Affine>} Change */

/**
 * The one that is being edited.
 * @param {Xform} of
 */
export const affineOf = (of) => (view.post ? of.post : of.affine);

/**
 * Without the dust of rounding, so that three steps of 0.1 are saved as 0.3, and a right angle leaves a 0.
 * @param {number} one @param {number} other
 */
function sum(one, other) {
  const total = one + other;
  return Math.abs(total) < 1e-14 * Math.abs(one) ? 0 : Number(total.toPrecision(15));
}

/** @param {keyof Affine} x @param {keyof Affine} y @param {Point} by @returns {Change} */
export const shifted =
  (x, y, [right, down]) =>
  (m) => ({ ...(right && { [x]: sum(m[x], right) }), ...(down && { [y]: sum(m[y], down) }) });

/**
 * A linear map about the pivot.
 * @param {Point} across @param {Point} down Where it sends the two axes.
 * @returns {Change}
 */
const mapped = (across, down) => (m) => {
  const image = (/** @type {number} */ x, /** @type {number} */ y) =>
    [0, 1].map((i) => sum(across[i] * x, down[i] * y));
  const [[a, b], [c, d], pivot] = [image(m.a, m.b), image(m.c, m.d), sharedPivot()];
  if (!pivot) return { a, b, c, d };
  const [e, f] = image(m.e - pivot[0], m.f - pivot[1]).map((offset, i) => sum(offset, pivot[i]));
  return { a, b, c, d, e, f };
};

/** @param {number} degrees Clockwise. */
export function turned(degrees) {
  const [cos, sin] = [Math.cos, Math.sin].map((part) => Number(part(((degrees % 360) * Math.PI) / 180).toFixed(15)));
  return mapped([cos, sin], [-sin, cos]);
}

/** @param {number} factor */
export const scaled = (factor) => mapped([factor, 0], [0, factor]);

/** @param {Change} change */
export const changeChosen = (change) =>
  edit((copy) => {
    for (const index of chosen()) {
      const affine = affineOf(allXforms(copy)[index]);
      Object.assign(affine, change(affine));
    }
  });

/** @param {number} right @param {number} down In steps. */
export const nudge = (right, down) => changeChosen(shifted("e", "f", [right * steps.move, down * steps.move]));
/** @param {number} count Of steps, clockwise. */
export const turn = (count) => changeChosen(turned(count * steps.turn));
/** @param {number} count Of steps. */
export const scale = (count) => changeChosen(scaled((steps.scale / 100) ** count));
export const flipAcross = () => changeChosen(mapped([-1, 0], [0, 1]));
export const flipDown = () => changeChosen(mapped([1, 0], [0, -1]));
