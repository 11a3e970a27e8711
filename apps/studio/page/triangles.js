// Each affine as a triangle over the picture: where it sends the origin, and the ends of the two axes.

import { lens, through } from "./camera.js";
import { follow, part, shape } from "./dom.js";
import { onStage, pointOf } from "./stage.js";
import { adjust, allXforms, flame, isFinal, look, settle, view, xform, xformLabel } from "./store.js";

/** @typedef {(from: Affine, held: Point, now: Point, snaps: boolean) => Partial<Affine>} Gesture */

const hues = [200, 45, 330, 130, 270, 15, 170, 80];

/** Whether the panel is one that goes with the triangles. */
export const isShaping = () => view.tab === "Xforms" || view.tab === "Xaos";

/** @param {number} index */
export const xformColor = (index) => (isFinal(index) ? "#fff" : `hsl(${hues[index % hues.length]} 90% 68%)`);

/**
 * The one that is being edited.
 * @param {Xform} of
 */
export const affineOf = (of) => (view.post ? of.post : of.affine);

/** @param {Affine} m @param {number} angle @param {number} factor */
export function turned({ a, b, c, d }, angle, factor) {
  const [cos, sin] = [factor * Math.cos(angle), factor * Math.sin(angle)];
  return { a: cos * a - sin * b, b: sin * a + cos * b, c: cos * c - sin * d, d: sin * c + cos * d };
}

/** @param {number} value @param {number} step @param {boolean} snaps */
const snapped = (value, step, snaps) => (snaps ? Math.round(value / step) * step : value);

/** @param {keyof Affine} x @param {keyof Affine} y @returns {Gesture} */
const shifting = (x, y) => (from, held, now, snaps) => ({
  [x]: snapped(from[x] + now[0] - held[0], 0.125, snaps),
  [y]: snapped(from[y] + now[1] - held[1], 0.125, snaps),
});

/** @param {"turn" | "scale"} kind @returns {Gesture} */
const circling = (kind) => (from, held, now, snaps) => {
  const angle = (/** @type {Point} */ [x, y]) => Math.atan2(y - from.f, x - from.e);
  const length = (/** @type {Point} */ [x, y]) => Math.hypot(y - from.f, x - from.e) || 1e-9;
  return kind === "turn"
    ? turned(from, snapped(angle(now) - angle(held), Math.PI / 12, snaps), 1)
    : turned(from, 0, snapped(length(now) / length(held), 0.125, snaps));
};

/** @param {SVGElement} node @param {number} index @param {string} title @param {Gesture} gesture */
function draggable(node, index, title, gesture) {
  node.append(shape("title", {}, title));
  node.onpointerdown = (start) => {
    if (start.button !== 0) return;
    look({ xform: index });
    const [from, held] = [affineOf(xform()), pointOf(start)];
    /** @param {PointerEvent} event */
    const move = (event) =>
      adjust((copy) => Object.assign(affineOf(xform(copy)), gesture(from, held, pointOf(event), event.shiftKey)));
    follow(start, move, settle);
  };
  return node;
}

/** @param {number} index @param {DOMMatrix} toStage */
function triangle(index, toStage) {
  const { a, b, c, d, e, f } = affineOf(allXforms()[index]);
  const at = (/** @type {number} */ x, /** @type {number} */ y) =>
    through(toStage, [a * x + c * y + e, b * x + d * y + f]);
  /** @param {string} name @param {Point} place @param {string} text @param {string} title @param {Gesture} gesture */
  const handle = (name, [x, y], text, title, gesture) => {
    const attributes = { class: `handle ${name}`, transform: `translate(${x} ${y})` };
    return draggable(shape("g", attributes, shape("circle", { r: 9 }), shape("text", {}, text)), index, title, gesture);
  };
  const chosen = index === view.xform;
  const points = [at(0, 0), at(1, 0), at(0, 1)].join(" ");
  const outline = shape("g", {}, shape("polygon", { points, class: "halo" }), shape("polygon", { points }));
  const group = shape("g", { class: chosen ? "triangle chosen" : "triangle", color: xformColor(index) });
  const moves = "Drag to move; Shift snaps";
  group.append(draggable(outline, index, moves, shifting("e", "f")));
  if (chosen) {
    group.append(
      handle("turn", at(0.33, 0.67), "↻", "Drag to turn", circling("turn")),
      handle("scale", at(0.67, 0.33), "⤢", "Drag to scale", circling("scale")),
      handle("x", at(1, 0), "x", "Drag to change the x axis", shifting("a", "b")),
      handle("y", at(0, 1), "y", "Drag to change the y axis", shifting("c", "d")),
    );
  }
  group.append(handle("origin", at(0, 0), xformLabel(index), moves, shifting("e", "f")));
  return group;
}

/** Shrinks the picture until every triangle is within reach, or undoes that. The flame's camera stays. */
export function stepBack() {
  if (view.size < 1) return look({ size: 1 });
  const toStage = onStage().multiply(lens(flame()));
  const [across, down] = [part("stage").clientWidth / 2, part("stage").clientHeight / 2];
  const reaches = allXforms()
    .map(affineOf)
    .flatMap(
      ({ a, b, c, d, e, f }) =>
        /** @type {Point[]} */ ([
          [e, f],
          [a + e, b + f],
          [c + e, d + f],
        ]),
    )
    .map((point) => through(toStage, point))
    .map(([x, y]) => Math.max(Math.abs(x / across - 1), Math.abs(y / down - 1)));
  look({
    size: Math.max(Math.min(0.9 / Math.max(...reaches), 0.7), 0.01),
    triangles: true,
    tab: isShaping() ? view.tab : "Xforms",
  });
}

export function drawTriangles() {
  const toStage = onStage().multiply(lens(flame()));
  const shows = view.triangles && !view.playing && isShaping();
  const others = [...allXforms().keys()].filter((index) => index !== view.xform);
  part("triangles").classList.toggle("post", view.post);
  part("triangles").replaceChildren(...(shows ? [...others, view.xform] : []).map((index) => triangle(index, toStage)));
}
