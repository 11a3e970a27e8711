// The grid that triangles snap to, and the pivot.

import { through } from "./camera.js";
import { follow, part, shape } from "./dom.js";
import { pointOf } from "./stage.js";
import { pivots, setSteps, sharedPivot, steps } from "./steps.js";

/**
 * To a multiple of `step`, if snapping is on or Shift is held, but not both.
 * @param {number} value @param {number} step @param {MouseEvent} event
 */
export const snapped = (value, step, { shiftKey }) =>
  shiftKey === steps.snap > 0 ? value : Number((Math.round(value / step) * step).toPrecision(15));

/** @param {DOMMatrix} toStage */
function grid(toStage) {
  const { clientWidth, clientHeight } = part("stage");
  const pixels = Math.hypot(toStage.a, toStage.b);
  const middle = through(toStage.inverse(), [clientWidth / 2, clientHeight / 2]);
  const reach = Math.hypot(clientWidth, clientHeight) / 2 / pixels;
  // Only every fifth line is drawn where they would crowd.
  const gap = steps.move * 5 ** Math.max(Math.ceil(Math.log(12 / (steps.move * pixels)) / Math.log(5)), 0);
  const count = Math.ceil(reach / gap);
  const paths = { minor: "", major: "", axis: "" };
  for (const across of [0, 1]) {
    for (let i = -count; i <= count; i++) {
      const line = Math.round(middle[across] / gap) + i;
      const ends = [-reach, reach].map((end) => middle[1 - across] + end);
      const [from, to] = ends.map((end) => through(toStage, across ? [end, line * gap] : [line * gap, end]));
      paths[line === 0 ? "axis" : line % 5 ? "minor" : "major"] += `M${from}L${to}`;
    }
  }
  return shape(
    "g",
    { class: "snap-grid" },
    ...Object.entries(paths).map(([name, d]) => shape("path", { class: name, d })),
  );
}

/** @param {Point} place On the stage. */
function pivotMark([x, y]) {
  const parts = [shape("circle", { r: 13 }), shape("path", { d: "M-19 0h11m16 0h11M0-19v11m0 16v11" })];
  const mark = shape("g", { class: "pivot", transform: `translate(${x} ${y})` }, ...parts);
  if (steps.pivot !== pivots.point) return mark;
  mark.classList.add("movable");
  mark.append(shape("title", {}, "Drag to place the pivot"));
  /** @param {PointerEvent} event */
  const move = (event) => {
    const [x, y] = pointOf(event).map((value) => snapped(value, steps.move, event));
    setSteps({ x, y });
  };
  mark.onpointerdown = (start) => follow(start, move, () => {});
  return mark;
}

/**
 * Gives what lies under the triangles, and what lies over them.
 * @param {DOMMatrix} toStage
 */
export function guides(toStage) {
  const pivot = sharedPivot();
  return { under: steps.snap ? [grid(toStage)] : [], over: pivot ? [pivotMark(through(toStage, pivot))] : [] };
}
