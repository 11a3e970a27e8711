// The part of the timeline that is in view, which the ruler and the curves share.

import { live } from "./controls.js";
import { follow, part, shape } from "./dom.js";
import { lastFrame, look, playhead, seek } from "./store.js";
import { clamp } from "./tracks.js";

const margin = 12;
/** As shares of the whole. */
let [start, size] = [0, 1];
let [whole, width] = [1, 1];
/** The whole stays as long as it was while a key is dragged. */
let isHeld = false;

export const span = () => ({ from: start * whole, to: (start + size) * whole, width });
/** @param {boolean} holds */
export function holdSpan(holds) {
  isHeld = holds;
}

/** @param {number} frame */
export const xOf = (frame) => margin + ((frame / whole - start) / size) * (width - 2 * margin);
/** @param {number} x */
export const frameAt = (x) => (start + ((x - margin) / (width - 2 * margin)) * size) * whole;
/** @param {MouseEvent} event */
export const frameUnder = (event) => frameAt(event.clientX - part("ruler").getBoundingClientRect().left);

/** @param {number} factor @param {number} frame It stays in its place. */
export function magnify(factor, frame = playhead()) {
  const wanted = clamp(size / factor, Math.min(8 / whole, 1), 1);
  start = clamp(frame / whole - ((frame / whole - start) * wanted) / size, 0, 1 - wanted);
  size = wanted;
  look();
}

let followed = 0;

/** Follows the timeline's length, and turns the page when the playhead leaves it. */
export function updateSpan() {
  if (!isHeld) whole = lastFrame();
  const share = playhead() / whole;
  if (playhead() !== followed && !isHeld && (share < start || share > start + size))
    start = clamp(share - size / 10, 0, 1 - size);
  followed = playhead();
}

/**
 * A drawing along the span, with the playhead. A drag on it scrubs, and the wheel magnifies or scrolls.
 * @param {Record<string, string | number>} attributes
 * @param {() => unknown} subject It is drawn again when this changes.
 * @param {() => Node[]} draw
 */
export function sheet(attributes, subject, draw) {
  const [content, line] = [shape("g", {}), shape("rect", { class: "playhead", x: -1, width: 2, height: "100%" })];
  const node = shape("svg", { ...attributes, tabindex: 0 }, content, line);
  /** @param {MouseEvent} event */
  const scrub = (event) => seek(clamp(frameUnder(event), span().from, span().to));
  node.onpointerdown = (event) => {
    follow(event, scrub, () => {});
    node.focus();
    scrub(event);
  };
  /** @param {WheelEvent} event */
  function onWheel(event) {
    event.preventDefault();
    const [across, down] = event.shiftKey ? [event.deltaX || event.deltaY, 0] : [event.deltaX, event.deltaY];
    start = clamp(start + (size * across) / width, 0, 1 - size);
    magnify(2 ** -clamp((down * (event.deltaMode ? 30 : 1)) / 300, -1, 1), frameUnder(event));
  }
  node.addEventListener("wheel", onWheel, { passive: false });
  new ResizeObserver(() => {
    width = node.clientWidth || width;
    look();
  }).observe(node);
  let drawn = "";
  return live(node, () => {
    line.setAttribute("transform", `translate(${xOf(playhead())})`);
    const wanted = JSON.stringify([span(), subject()]);
    if (wanted !== drawn) content.replaceChildren(...draw());
    drawn = wanted;
  });
}
