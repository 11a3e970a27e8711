// The tone curves, and the channel mixer's.

import { field, folded, menu, pressed, section, shownIf } from "./controls.js";
import { box, button } from "./dom.js";
import { placeOf, pointGraph, width } from "./point_graph.js";
import { controlsOfGroup } from "./settings.js";
import { adjust, edit, flame, look } from "./store.js";

const channels = [
  ["All", "#e8e6e3"],
  ["Red", "#ff6b6b"],
  ["Green", "#6bdc7f"],
  ["Blue", "#6ba8ff"],
];
let channel = 0;

const curve = () => flame().tone.curves[channel];
const pointsNow = () =>
  curve().points.length
    ? curve().points
    : [
        { x: 0, y: 0 },
        { x: 1, y: 1 },
      ];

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

/** Of the mixer's nine curves. */
let share = 0;

function mixerControls() {
  const names = channels.slice(1).map(([name]) => name);
  const shares = names.flatMap((to) => names.map((from) => `${to} from ${from.toLowerCase()}`));
  function points() {
    const own = flame().mixer.curves[share]?.keys ?? [];
    const keys = own.length > 2 ? own : [0, 0, 1, Number(share % 4 === 0)];
    return keys.flatMap((x, i) => (i % 2 ? [] : [{ x, y: keys[i + 1] }]));
  }
  /** @param {Curve["points"]} given */
  const set = (given) =>
    adjust(({ mixer: { curves } }) => {
      const linear = 2;
      while (curves.length <= share) curves.push({ kind: linear, keys: [] });
      curves[share] = { kind: linear, keys: given.flatMap(({ x, y }) => [x, y]) };
    });
  const choice = menu("Share", shares, {
    get: () => share,
    set(index) {
      share = index;
    },
  });
  const graph = pointGraph("Mixer curve", {
    points,
    set,
    isFixed: () => false,
    path: () => `M${points().map(placeOf).join("L")}`,
    color: () => channels[1 + Math.floor(share / 3)][1],
  });
  const editor = box(
    "stack",
    field("Share", "The mode brightness uses the first, and rgb a channel's own", choice),
    graph,
  );
  return [...controlsOfGroup("mixer"), shownIf(editor, () => flame().mixer.mode > 0)];
}

export function curvesSection() {
  const graph = pointGraph("Curve", {
    points: pointsNow,
    set: setPoints,
    isFixed: () => Boolean(curve().kind),
    path,
    color: () => channels[channel][1],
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
  return section("Curves", box("row", ...choices, reset), graph, folded("Channel mixer", mixerControls));
}
