// A curve in a unit square, with points that the mouse and the keyboard move.

import { live } from "./controls.js";
import { follow, shape } from "./dom.js";
import { settle } from "./store.js";
import { clamp } from "./tracks.js";

/**
 * @typedef {object} Graph
 * @property {() => Curve["points"]} points In order of x.
 * @property {(points: Curve["points"]) => void} set
 * @property {() => boolean} isFixed Whether points can be neither added nor removed.
 * @property {() => string} path
 * @property {() => string} color
 */

export const [width, height] = [300, 170];
const gap = 0.02;
const grid = [0, 1, 2, 3, 4].map((i) => `M${(i * width) / 4} 0V${height}M0 ${(i * height) / 4}H${width}`).join("");

/** @param {{x: number, y: number}} point */
export const placeOf = ({ x, y }) => [x * width, (1 - y) * height];

/** @param {Curve["points"]} points @param {number} index @param {{x: number, y: number}} to */
function moved(points, index, to) {
  const x = clamp(to.x, (points[index - 1]?.x ?? -gap) + gap, (points[index + 1]?.x ?? 1 + gap) - gap);
  return points.map((each, i) => (i === index ? { ...each, x, y: clamp(to.y, 0, 1) } : each));
}

/** @param {string} name @param {Graph} graph */
export function pointGraph(name, { points: pointsNow, set, isFixed, path, color }) {
  const help =
    "Drag to bend it; a right click removes a point. Keys: Page Up and Down choose, arrows move, Enter adds, Del removes.";
  const node = shape("svg", {
    class: "curve",
    viewBox: `0 0 ${width} ${height}`,
    "aria-label": name,
    tabindex: 0,
    role: "application",
  });
  let [chosen, drawn] = [0, ""];

  function remove() {
    if (pointsNow().length > 2 && !isFixed()) set(pointsNow().filter((_, i) => i !== chosen));
    settle();
  }
  node.oncontextmenu = (event) => event.preventDefault();
  node.onpointerdown = (start) => {
    const area = node.getBoundingClientRect();
    /** @param {PointerEvent} event */
    const at = (event) => ({
      x: clamp((event.clientX - area.left) / area.width, 0, 1),
      y: clamp((area.bottom - event.clientY) / area.height, 0, 1),
    });
    const points = [...pointsNow()];
    const near = points.findIndex(({ x }) => Math.abs(x - at(start).x) < 2 * gap);
    if (near < 0 && (isFixed() || start.button === 2)) return;
    chosen = near < 0 ? points.filter(({ x }) => x < at(start).x).length : near;
    if (start.button === 2) return remove();
    if (near < 0) points.splice(chosen, 0, at(start));
    follow(start, (event) => set(moved(points, chosen, at(event))), settle);
  };
  node.onkeydown = (event) => {
    const points = [...pointsNow()];
    const [own, next] = [points[chosen], points[chosen + 1] ?? points[chosen - 1]];
    const [right, up] =
      { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] }[event.key] ?? [];
    if (right !== undefined) set(moved(points, chosen, { x: own.x + right / 100, y: own.y + up / 100 }));
    else if (event.key === "Delete") remove();
    else if (event.key.startsWith("Page")) chosen += event.key === "PageUp" ? 1 : -1;
    else if (event.key === "Enter" && !isFixed() && Math.abs(next.x - own.x) >= 2 * gap) {
      chosen = Math.min(chosen + 1, points.length - 1);
      points.splice(chosen, 0, { x: (own.x + next.x) / 2, y: (own.y + next.y) / 2 });
      set(points);
    } else return;
    event.preventDefault();
    settle();
  };
  return live(node, () => {
    const points = pointsNow();
    chosen = clamp(chosen, 0, points.length - 1);
    const state = JSON.stringify([points, chosen, color(), isFixed()]);
    if (state === drawn) return;
    drawn = state;
    node.setAttribute("color", color());
    node.replaceChildren(
      shape("title", {}, help),
      shape("path", { class: "guide", d: `${grid}M0 ${height}L${width} 0` }),
      shape("path", { d: path() }),
      ...points.map(placeOf).map(([cx, cy], i) => shape("circle", { cx, cy, r: 4, class: i === chosen ? "own" : "" })),
    );
  });
}
