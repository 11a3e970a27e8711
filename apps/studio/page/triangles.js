// Each affine as a triangle over the picture: where it sends the origin, and the ends of the two axes.

import { affineOf, scaled, shifted, turned } from "./affines.js";
import { lens, through } from "./camera.js";
import { follow, part, shape } from "./dom.js";
import { guides, snapped } from "./guides.js";
import { choose, chosen, isChosen, lead, toggleChosen } from "./selection.js";
import { onStage, pointOf } from "./stage.js";
import { sharedPivot, steps } from "./steps.js";
import { adjust, allXforms, flame, isFinal, layer, look, settle, view, xformLabel } from "./store.js";

/**
 * From the affine that is held, and the pointer then and now, to what becomes of each chosen affine.
 * @typedef {(from: Affine, held: Point, event: PointerEvent) => import("./affines.js").Change} Gesture
 */

const hues = [200, 45, 330, 130, 270, 15, 170, 80];

/** Whether the panel is one that goes with the triangles. */
export const isShaping = () => view.tab === "Xforms" || view.tab === "Xaos";

/** @param {number} index */
export const xformColor = (index) => (isFinal(index) ? "#fff" : `hsl(${hues[index % hues.length]} 90% 68%)`);

/**
 * Finals are numbered if there are several.
 * @param {number} index
 */
export const xformMark = (index) =>
  xformLabel(index) + (isFinal(index) && layer().finals.length > 1 ? index - layer().xforms.length + 1 : "");

/** @param {keyof Affine} x @param {keyof Affine} y @returns {Gesture} */
const shifting = (x, y) => (from, held, event) => {
  const now = pointOf(event);
  const [right, down] = [from[x], from[y]].map((at, i) => snapped(at + now[i] - held[i], steps.move, event) - at);
  return shifted(x, y, [right, down]);
};

/** @param {"turn" | "scale"} kind @returns {Gesture} */
const circling = (kind) => (from, held, event) => {
  const [now, [px, py]] = [pointOf(event), sharedPivot() ?? [from.e, from.f]];
  const angle = (/** @type {Point} */ [x, y]) => (Math.atan2(y - py, x - px) * 180) / Math.PI;
  const length = (/** @type {Point} */ [x, y]) => Math.hypot(y - py, x - px) || 1e-9;
  return kind === "turn"
    ? turned(snapped(((angle(now) - angle(held) + 540) % 360) - 180, steps.turn, event))
    : scaled(snapped(length(now) / length(held), 0.05, event) || 0.05);
};

/**
 * A drag takes all the chosen xforms along. A click chooses this one, and with Ctrl or Shift adds or removes it.
 * @param {PointerEvent} start @param {number} index @param {Gesture} gesture
 */
function drag(start, index, gesture) {
  const adds = start.ctrlKey || start.metaKey || start.shiftKey;
  if (!adds) lead(index);
  const [from, held] = [allXforms().map(affineOf), pointOf(start)];
  let hasMoved = false;
  /** @param {PointerEvent} event */
  function move(event) {
    if (!hasMoved && Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < 2) return;
    if (!hasMoved && adds) lead(index);
    hasMoved = true;
    const change = gesture(from[index], held, event);
    adjust((copy) => {
      for (const each of chosen()) Object.assign(affineOf(allXforms(copy)[each]), from[each], change(from[each]));
    });
  }
  follow(start, move, () => (hasMoved ? settle() : adds ? toggleChosen(index) : choose([index])));
}

/** @param {SVGElement} node @param {number} index @param {string} title @param {Gesture} gesture */
function draggable(node, index, title, gesture) {
  node.append(shape("title", {}, title));
  node.onpointerdown = (start) => {
    if (start.button === 0) drag(start, index, gesture);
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
  const leads = index === view.xform;
  const points = [at(0, 0), at(1, 0), at(0, 1)].join(" ");
  const outline = shape("g", {}, shape("polygon", { points, class: "halo" }), shape("polygon", { points }));
  const group = shape("g", {
    class: `triangle ${leads ? "chosen" : isChosen(index) ? "along" : ""}`,
    color: xformColor(index),
  });
  const moves = "Drag to move; Shift snaps. Click with Ctrl or Shift to choose several.";
  group.append(draggable(outline, index, moves, shifting("e", "f")));
  if (leads) {
    group.append(
      handle("turn", at(0.33, 0.67), "↻", "Drag to turn", circling("turn")),
      handle("scale", at(0.67, 0.33), "⤢", "Drag to scale", circling("scale")),
      handle("x", at(1, 0), "x", "Drag to change the x axis", shifting("a", "b")),
      handle("y", at(0, 1), "y", "Drag to change the y axis", shifting("c", "d")),
    );
  }
  group.append(handle("origin", at(0, 0), xformMark(index), moves, shifting("e", "f")));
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

/** What all the triangles rest on, and each one's own affine and node. A drag redraws only those that it moves. */
let drawn = { basis: "", triangles: /** @type {{ affine: string, node: SVGElement }[]} */ ([]) };

export function drawTriangles() {
  const [toStage, holder] = [onStage().multiply(lens(flame())), part("triangles")];
  const shows = view.triangles && !view.playing && isShaping();
  const affines = shows ? allXforms().map((each) => JSON.stringify(affineOf(each))) : [];
  const basis = JSON.stringify(
    shows && [`${toStage}`, affines.length, layer().xforms.length, chosen(), view.post, steps],
  );
  const draw = (/** @type {number} */ index) => ({ affine: affines[index], node: triangle(index, toStage) });
  if (basis === drawn.basis) {
    for (const [index, { affine, node }] of drawn.triangles.entries()) {
      if (affine === affines[index]) continue;
      drawn.triangles[index] = draw(index);
      node.replaceWith(drawn.triangles[index].node);
    }
    return;
  }
  drawn = { basis, triangles: [...affines.keys()].map(draw) };
  holder.classList.toggle("post", view.post);
  if (!shows) return holder.replaceChildren();
  const order = [...[...affines.keys()].filter((index) => !isChosen(index)), ...chosen().reverse()];
  const { under, over } = guides(toStage);
  holder.replaceChildren(...under, ...order.map((index) => drawn.triangles[index].node), ...over);
}
