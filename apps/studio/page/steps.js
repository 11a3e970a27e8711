// The steps of the triangles' tools, snapping, and the pivot. They are the browser's, and no part of a flame.

import { look } from "./store.js";

export const pivots = { own: 0, world: 1, point: 2 };

/** `turn` is in degrees and `scale` in per cent. `x` and `y` are the pivot's, when that is a point. */
export const steps = { move: 0.1, turn: 15, scale: 125, snap: 0, pivot: pivots.own, x: 0.5, y: 0 };
Object.assign(steps, JSON.parse(localStorage.getItem("steps") ?? "{}"));

/** @param {Partial<typeof steps>} changes */
export function setSteps(changes) {
  Object.assign(steps, changes);
  look();
  localStorage.setItem("steps", JSON.stringify(steps));
}

/**
 * Where it is, unless each xform has its own.
 * @returns {Point | undefined}
 */
export const sharedPivot = () =>
  steps.pivot === pivots.own ? undefined : steps.pivot === pivots.world ? [0, 0] : [steps.x, steps.y];
