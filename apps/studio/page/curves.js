// The tone curves, with points to drag.

import { live, pressed, section } from "./controls.js";
import { box, button, follow, hint, shape } from "./dom.js";
import { adjust, edit, flame, look, settle } from "./store.js";

const channels = [
  ["All", "#e8e6e3"],
  ["Red", "#ff6b6b"],
  ["Green", "#6bdc7f"],
  ["Blue", "#6ba8ff"],
];
const [width, height, gap] = [300, 170, 0.02];
let channel = 0;

const curve = () => flame().tone.curves[channel];
const pointsNow = () =>
  curve().points.length
    ? curve().points
    : [
        { x: 0, y: 0 },
        { x: 1, y: 1 },
      ];
/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
/** @param {{x: number, y: number}} point */
const placeOf = ({ x, y }) => [x * width, (1 - y) * height];

/** @param {Curve["points"]} points */
const setPoints = (points) => adjust((copy) => Object.assign(copy.tone.curves[channel], { points }));

/** Each piece is a cubic in x, as src/flame/curve.cpp has it. A Bézier shows its control polygon. */
function path() {
  const points = pointsNow();
  if (curve().kind) return `M${points.map(placeOf).join("L")}`;
  const run = (/** @type {number} */ i) => Math.max(points[i + 1].x - points[i].x, 1e-12);
  const slope = (/** @type {number} */ i) => (points[i + 1].y - points[i].y) / run(i);
  const bends = points.map((_, i) =>
    i && points[i + 1] ? (3 * (slope(i) - slope(i - 1))) / (run(i) + run(i - 1)) : 0,
  );
  const pieces = points.slice(1).map((end, i) => {
    const [start, third] = [points[i], run(i) / 3];
    const leaving = slope(i) - (run(i) * (2 * bends[i] + bends[i + 1])) / 6;
    const arriving = slope(i) + (run(i) * (bends[i] + 2 * bends[i + 1])) / 6;
    return `C${[{ x: start.x + third, y: start.y + third * leaving }, { x: end.x - third, y: end.y - third * arriving }, end].map(placeOf)}`;
  });
  return `M0,${placeOf(points[0])[1]}L${placeOf(points[0])}${pieces.join("")}H${width}`;
}

/**
 * Drags the point under the pointer, or a new one.
 * @param {PointerEvent} start @param {SVGElement} graph
 */
function grab(start, graph) {
  const area = graph.getBoundingClientRect();
  /** @param {PointerEvent} event */
  const at = (event) => ({
    x: clamp((event.clientX - area.left) / area.width, 0, 1),
    y: clamp((area.bottom - event.clientY) / area.height, 0, 1),
  });
  const points = [...pointsNow()];
  let index = points.findIndex(({ x }) => Math.abs(x - at(start).x) < 2 * gap);
  if (start.button === 2) {
    if (index >= 0 && points.length > 2 && !curve().kind) setPoints(points.filter((_, i) => i !== index));
    return settle();
  }
  if (index < 0) {
    if (curve().kind) return;
    index = points.filter(({ x }) => x < at(start).x).length;
    points.splice(index, 0, at(start));
  }
  /** @param {PointerEvent} event */
  const move = (event) => {
    const x = clamp(at(event).x, (points[index - 1]?.x ?? -gap) + gap, (points[index + 1]?.x ?? 1 + gap) - gap);
    setPoints(points.map((each, i) => (i === index ? { ...each, x, y: at(event).y } : each)));
  };
  follow(start, move, settle);
}

export function curvesSection() {
  const graph = shape("svg", { class: "curve", viewBox: `0 0 ${width} ${height}`, "aria-label": "Curve" });
  graph.onpointerdown = (event) => grab(event, graph);
  graph.oncontextmenu = (event) => event.preventDefault();
  live(graph, () => {
    graph.setAttribute("color", channels[channel][1]);
    const dots = pointsNow()
      .map(placeOf)
      .map(([cx, cy]) => shape("circle", { cx, cy, r: 5 }));
    graph.replaceChildren(
      shape("path", { class: "guide", d: `M0 ${height}L${width} 0` }),
      shape("path", { d: path() }),
      ...dots,
    );
  });
  const choices = channels.map(([name], index) => {
    const choose = () => {
      channel = index;
      look();
    };
    return pressed(button(name, "", choose), () => channel === index);
  });
  const reset = button("Reset", "Straighten this curve", () =>
    edit((copy) => copy.tone.curves.splice(channel, 1, { kind: 0, points: [] })),
  );
  return section(
    "Curves",
    box("row", ...choices, reset),
    graph,
    hint("Drag to bend the curve. A right click removes a point."),
  );
}
