// The chosen layer's xaos, as its two views read and change it.

import { chosen } from "./selection.js";
import { edit, isFinal, layer } from "./store.js";

/** @param {number} from @param {number} to */
export const xaosAt = (from, to) => layer().xforms[from].xaos[to] ?? 1;
export const xaosRows = () => layer().xforms.map(({ xaos }) => xaos);
export const allIndices = () => [...layer().xforms.keys()];
/** Finals have no xaos. */
export const chosenIndices = () => chosen().filter((index) => !isFinal(index));

/**
 * How often each xform follows this one.
 * @param {number} from
 */
export function chancesAfter(from) {
  const odds = layer().xforms.map(({ weight }, to) => weight * xaosAt(from, to));
  const total = odds.reduce((sum, each) => sum + each, 0) || 1;
  return odds.map((each) => each / total);
}

/** @param {number[]} rows @param {number[]} columns @param {number} value */
export const setXaos = (rows, columns, value) =>
  edit((copy) => {
    const [{ xforms }, changed] = [layer(copy), new Set(columns)];
    for (const from of rows)
      xforms[from].xaos = xforms.map((_, to) => (changed.has(to) ? Math.max(value, 0) : xaosAt(from, to)));
  });

/** @param {number} from @param {number} to */
export const toggleXaos = (from, to) => setXaos([from], [to], xaosAt(from, to) ? 0 : 1);
