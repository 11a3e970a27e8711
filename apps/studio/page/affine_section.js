// The tools and the numbers of the chosen xform's triangle.

import { affineOf, changeChosen, flipAcross, flipDown, nudge, scale, scaled, turn, turned } from "./affines.js";
import { studio } from "./api.js";
import { field, keysFor, menu, numberBox, pressed, section, shownIf, slider } from "./controls.js";
import { box, button, element, iconButton } from "./dom.js";
import { turnBinding } from "./key_buttons.js";
import { xformStart } from "./settings.js";
import { pivots, setSteps, steps } from "./steps.js";
import { flame, member, view, xform } from "./store.js";

const own = (/** @type {Flame} */ of = flame()) => affineOf(xform(of));
const path = () => xformStart() + (view.post ? "post" : "affine");
const number = (/** @type {keyof Affine} */ key) => member(own, key, () => `${path()}.${key}`);
/** @param {string} text */
const unit = (text) => element("span", { className: "unit" }, text);

export const toggleSnap = () => setSteps({ snap: 1 - steps.snap });

/** @param {string} name @param {keyof typeof steps} key @param {(value: number) => boolean} isFit */
const stepBox = (name, key, isFit = () => true) =>
  numberBox(name, { get: () => steps[key], set: (value) => isFit(value) && setSteps({ [key]: value }) });

/** @param {string} sign @param {string} name @param {string} key @param {() => unknown} action */
const tool = (sign, name, key, action) => Object.assign(iconButton(sign, name, action), { title: `${name} (${key})` });

/** @param {string} label @param {string} title @param {Node[]} children */
const toolRow = (label, title, ...children) =>
  Object.assign(box("field stepper", element("span", {}, label), ...children), { title });

function toolRows() {
  const isPositive = (/** @type {number} */ value) => value > 0;
  const snap = button("Snap", "Drag in whole steps, on a grid (S). Shift does the opposite.", toggleSnap);
  const pivot = menu("Pivot", ["own origin", "world origin", "point"], {
    get: () => steps.pivot,
    set: (index) => setSteps({ pivot: index }),
  });
  const point = box("row", stepBox("Pivot x", "x"), stepBox("Pivot y", "y"));
  return [
    toolRow(
      "Move",
      "By this many units",
      stepBox("Move step", "move", isPositive),
      unit(""),
      tool("←", "Move left", "←", () => nudge(-1, 0)),
      tool("→", "Move right", "→", () => nudge(1, 0)),
      tool("↑", "Move up", "↑", () => nudge(0, -1)),
      tool("↓", "Move down", "↓", () => nudge(0, 1)),
    ),
    toolRow(
      "Rotate",
      "By this many degrees, about the pivot",
      stepBox("Rotate step", "turn", Boolean),
      unit("°"),
      tool("↺", "Rotate anticlockwise", "Page Up", () => turn(-1)),
      tool("↻", "Rotate clockwise", "Page Down", () => turn(1)),
      tool("⇆", "Flip horizontally", "H", flipAcross),
      tool("⇅", "Flip vertically", "V", flipDown),
    ),
    toolRow(
      "Scale",
      "By this many per cent, about the pivot",
      stepBox("Scale step", "scale", isPositive),
      unit("%"),
      button("−", "Shrink: divide by the step (−)", () => scale(-1)),
      button("+", "Enlarge: multiply by the step (+)", () => scale(1)),
      Object.assign(
        button("Reset", "An affine that changes nothing", () =>
          changeChosen(() => studio.blank.layers[0].xforms[0].affine),
        ),
        { className: "wide" },
      ),
    ),
    toolRow(
      "Pivot",
      "What stays in place when you rotate, scale or flip",
      pivot,
      shownIf(point, () => steps.pivot === pivots.point),
      pressed(snap, () => steps.snap > 0),
    ),
  ];
}

/** Of the x axis, anticlockwise, and of both axes in per cent. */
function polarRow() {
  const angle = () => (Math.atan2(-own().b, own().a) * 180) / Math.PI;
  const size = () => (100 * Math.hypot(own().a, own().b, own().c, own().d)) / Math.SQRT2;
  return field(
    "Angle, size",
    "The x axis's degrees anticlockwise, and the axes' length in per cent",
    numberBox("Angle", { get: angle, set: (to) => to !== angle() && changeChosen(turned(angle() - to)) }),
    numberBox("Size", { get: size, set: (to) => to !== size() && size() > 0 && changeChosen(scaled(to / size())) }),
    ...keysFor("the affine", /** @type {const} */ (["a", "b", "c", "d", "e", "f"]).map(number)),
  );
}

export function affineSection() {
  /** @param {string} label @param {(keyof Affine)[]} keys */
  const pair = (label, ...keys) =>
    field(label, "", ...keys.map((key, i) => numberBox(`${label} ${"xy"[i]}`, number(key))));
  return section(
    view.post ? "Post affine: after the variations" : "Pre affine: before the variations",
    ...toolRows(),
    polarRow(),
    pair("X axis", "a", "b"),
    pair("Y axis", "c", "d"),
    pair("Origin", "e", "f"),
    slider("Spin", "Degrees by which the timeline turns it. Changing this sets a key.", turnBinding(path), {
      low: -360,
      high: 360,
      usual: 0,
    }),
  );
}
