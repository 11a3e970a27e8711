import { live } from "./controls.js";

/**
 * A `live` node that is too costly to refresh on every edit: `draw` runs only when what `basis` gives has changed.
 * @template {Element} T @param {T} node @param {() => unknown} basis @param {() => unknown} draw
 */
export function redrawn(node, basis, draw) {
  let drawn = "";
  return live(node, () => {
    const now = JSON.stringify(basis());
    if (now === drawn) return;
    drawn = now;
    draw();
  });
}
