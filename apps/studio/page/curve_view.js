// The chosen flame's curves, each at its own scale. The chosen curve has keys and handles to drag.

import { follow, shape } from "./dom.js";
import { unitOf } from "./paths.js";
import { plot, valuesOf } from "./plot.js";
import { pastTheEnd, roundTimes } from "./ruler.js";
import { frameAt, holdSpan, sheet, span, xOf } from "./span.js";
import { adjustTrack, chosenTrack, look, moment, reel, settle, storedFlame, view } from "./store.js";
import {
  actions,
  bezierOf,
  clamp,
  clocks,
  easesOf,
  handlesOf,
  isEnvelope,
  keyAt,
  keysOf,
  moveKey,
  setEase,
  setKey,
  sources,
} from "./tracks.js";

const hues = [28, 200, 130, 330, 55, 270, 170, 0];
const [margin, mostCurves] = [14, 24];

/** @param {number} index */
export const curveColor = (index) => `hsl(${hues[index % hues.length]} 90% 66%)`;

/**
 * The factor from a track's values to those that are shown.
 * @param {Track} track
 */
export const unitOfTrack = (track) => (track.action <= actions.add ? unitOf(storedFlame(), track.path) : 1);

/** @typedef {{ yOf(value: number): number, valueAt(y: number): number, ends: number[] }} Axis */

/**
 * Factors go from key to key geometrically, so theirs is logarithmic.
 * @param {Track} track @param {number} index @returns {Axis}
 */
function axisOf(track, index) {
  let [least, most] = [Infinity, -Infinity];
  for (const value of [...(valuesOf(track, index) ?? []), ...keysOf(track, moment()).map((key) => key.value)])
    [least, most] = [Math.min(least, value), Math.max(most, value)];
  if (least > most) [least, most] = [0, 0];
  const isFactor =
    [actions.multiply, actions.scale].includes(track.action) ||
    (track.action === actions.set && track.path === "scale");
  const isLogarithmic = isFactor && least > 0 && track.source === sources.keys && track.clock !== clocks.frames;
  const [there, back] = isLogarithmic ? [Math.log, Math.exp] : [Number, Number];
  const room = least < most ? 0 : isLogarithmic ? Math.LN10 : Math.max(Math.abs(least), 1);
  const [low, range] = [there(least) - room, there(most) - there(least) + 2 * room];
  const [bottom, tall] = [node.clientHeight - margin, node.clientHeight - 2 * margin];
  // No finer than a pixel can tell.
  const places = clamp(3 - Math.floor(Math.log10(range)), 0, 20);
  const rounded = (/** @type {number} */ value) => Number(isLogarithmic ? value.toPrecision(4) : value.toFixed(places));
  return {
    yOf: (value) => bottom - ((there(value) - low) / range) * tall,
    valueAt: (y) => rounded(back(low + ((bottom - y) / tall) * range)),
    ends: [back(low), back(low + range)].map(rounded),
  };
}

/**
 * The chosen curve's axis, which stays while something is dragged.
 * @type {Axis | undefined}
 */
let held;

/** @param {Track} track @param {number} index @param {Axis} axis */
function curve(track, index, { yOf }) {
  const values = valuesOf(track, index) ?? [];
  const sampleAt = (/** @type {number} */ x) => clamp(Math.round(frameAt(x) / plot.step), 0, values.length - 1);
  const points = [];
  for (let x = 0, next = sampleAt(0); x <= span().width && values.length; ++x) {
    // Where a pixel has many frames, its lowest and highest keep a beat from being missed.
    const own = values.slice(next, sampleAt(x) + 1);
    next += own.length;
    const ends = own.length ? [...new Set([Math.min(...own), Math.max(...own)])] : [];
    for (const value of own[0] > own[own.length - 1] ? ends.reverse() : ends)
      points.push(`${xOf((next - 1) * plot.step).toFixed(1)},${yOf(value).toFixed(1)}`);
  }
  const style = index === view.track ? "line own" : "line";
  return shape("polyline", { class: style, color: curveColor(index), points: points.join(" ") });
}

/**
 * `move` gets how far the pointer has gone, once that is more than a click's slip. Shift keeps to one direction.
 * @param {SVGElement} mark @param {Axis} axis @param {() => void} begin @param {(right: number, down: number) => void} move
 */
function draggable(mark, axis, begin, move) {
  mark.onpointerdown = (start) => {
    let isMoving = false;
    /** @param {PointerEvent} event */
    const drag = (event) => {
      const [right, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
      const isLevel = Math.abs(right) > Math.abs(down);
      isMoving ||= Math.hypot(right, down) > 3;
      if (isMoving) move(event.shiftKey && !isLevel ? 0 : right, event.shiftKey && isLevel ? 0 : down);
    };
    follow(start, drag, () => {
      held = undefined;
      holdSpan(false);
      settle();
    });
    [held, view.playing] = [axis, false];
    holdSpan(true);
    node.focus();
    begin();
  };
  return mark;
}

/** @param {Track} track @param {Axis} axis */
function keyMarks(track, axis) {
  const own = keyAt(track, moment());
  return keysOf(track, moment()).map(({ frame, value }, index) => {
    const [x, y] = [xOf(frame), axis.yOf(value)];
    const mark = shape("path", { class: index === own ? "mark own" : "mark", d: `M${x} ${y - 6}l6 6-6 6-6-6z` });
    /** @param {number} right @param {number} down */
    const move = (right, down) =>
      adjustTrack((copy) => {
        view.frame = moveKey(copy, index, Math.min(frameAt(x + right), span().to), moment());
        copy.envelope.keys[2 * index + 1] = down ? axis.valueAt(y + down) : value;
      });
    return draggable(mark, axis, () => look({ frame: Math.max(Math.round(frame), 0) }), move);
  });
}

/** @param {Track} track @param {Axis} axis */
function handleMarks(track, axis) {
  const places = keysOf(track, moment()).map(({ frame, value }) => [xOf(frame), axis.yOf(value)]);
  return easesOf(track).flatMap((ease, segment) => {
    const ends = places.slice(segment, segment + 2);
    if (ends.length < 2 || ease === "hold" || ends[1][0] - ends[0][0] < 40) return [];
    const [wide, tall, handles] = [ends[1][0] - ends[0][0], ends[1][1] - ends[0][1], handlesOf(ease)];
    return ends.flatMap((end, i) => {
      const [across, up] = handles.slice(2 * i);
      const [cx, cy] = [ends[0][0] + across * wide, clamp(ends[0][1] + up * tall, 4, node.clientHeight - 4)];
      /** @param {number} right @param {number} down */
      const move = (right, down) => {
        const moved = [...handles];
        moved.splice(2 * i, 2, across + right / wide, tall && down ? (cy + down - ends[0][1]) / tall : up);
        adjustTrack((copy) => setEase(copy, segment, bezierOf(moved)));
      };
      const grip = draggable(shape("circle", { class: "grip", cx, cy, r: 4 }), axis, look, move);
      return [shape("path", { class: "arm", d: `M${end}L${cx},${cy}` }), grip];
    });
  });
}

/** @returns {Node[]} */
function draw() {
  const track = chosenTrack();
  if (!track) return [];
  const axis = held ?? axisOf(track, view.track);
  const grid = shape("path", {
    class: "grid",
    d: roundTimes()
      .map((time) => `M${xOf(time * reel().fps)} 0v999`)
      .join(""),
  });
  const others = storedFlame()
    .tracks.slice(0, mostCurves)
    .flatMap((each, i) => (each === track ? [] : [curve(each, i, axisOf(each, i))]));
  const labels = axis.ends.map((value, i) =>
    shape(
      "text",
      { x: 22, y: i ? 10 : node.clientHeight - 3 },
      String(Number((value * unitOfTrack(track)).toPrecision(3))),
    ),
  );
  const marks = [
    ...(track.source !== sources.keys || isEnvelope(track) ? [] : handleMarks(track, axis)),
    ...keyMarks(track, axis),
  ];
  const own = shape("g", { color: curveColor(view.track) }, curve(track, view.track, axis), ...marks);
  return [grid, ...others, pastTheEnd(), ...labels, own];
}

/** @param {MouseEvent} event */
function addKey(event) {
  const track = chosenTrack();
  if (track?.source !== sources.keys || keyAt(track, moment()) >= 0) return;
  const value = axisOf(track, view.track).valueAt(event.clientY - node.getBoundingClientRect().top);
  adjustTrack((copy) => setKey(copy, moment(), value));
  settle();
}

/** @type {SVGElement} */
let node;

export function curveView() {
  let [values, plots] = [plot.values, 0];
  function subject() {
    if (values !== plot.values) [values, plots] = [plot.values, plots + 1];
    const track = chosenTrack();
    const own = track && [keyAt(track, moment()), moment().loop, unitOfTrack(track), node?.clientHeight];
    return node ? [storedFlame().tracks, view.track, own, plots, plot.frames, reel().fps, Boolean(held)] : null;
  }
  node = sheet({ id: "curves", role: "application", "aria-label": "Curves" }, subject, () => (node ? draw() : []));
  node.addEventListener("dblclick", addKey);
  return node;
}
