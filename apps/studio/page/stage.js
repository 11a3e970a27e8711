// The picture's place on the screen, and panning, zooming and turning it.

import { lens, pin, through, turnTo } from "./camera.js";
import { finishTyping, follow, part } from "./dom.js";
import { adjust, flame, isSequence, isSettled, leadingFlame, look, settle, view } from "./store.js";

const stage = part("stage");
const frame = part("frame");
const canvas = /** @type {HTMLCanvasElement} */ (part("picture"));
/** That of the picture which is showing. */
let drawnLens = new DOMMatrix();

/** In the page's pixels. */
export function frameSize() {
  const { width, height } = leadingFlame();
  const margin = 24;
  const fit = view.size * Math.min((stage.clientWidth - margin) / width, (stage.clientHeight - margin) / height);
  return { width: Math.max(Math.floor(width * fit), 1), height: Math.max(Math.floor(height * fit), 1) };
}

/** From the picture to the stage's pixels. */
export const onStage = () =>
  new DOMMatrix().translate(stage.clientWidth / 2, stage.clientHeight / 2).scale(frameSize().width);

/**
 * Where the pointer is in the picture.
 * @param {MouseEvent} event
 */
export function placeOf(event) {
  const { left, top } = stage.getBoundingClientRect();
  return through(onStage().inverse(), [event.clientX - left, event.clientY - top]);
}

/**
 * And in the flame's plane.
 * @param {MouseEvent} event
 */
export const pointOf = (event) => through(lens(flame()).inverse(), placeOf(event));

/** The old picture moves with the camera until a new one comes. */
export function layOut() {
  const { width, height } = frameSize();
  Object.assign(frame.style, { width: `${width}px`, height: `${height}px` });
  const moved = new DOMMatrix()
    .scale(width)
    .multiply(lens(flame()))
    .multiply(drawnLens.inverse())
    .scale(1 / width);
  // A sequence's camera passes between those of its flames.
  const hasMoved =
    Math.abs(moved.a - 1) + Math.hypot(moved.b, moved.e, moved.f) > 1e-4 && !(isSequence() && isSettled());
  canvas.style.transform = hasMoved && moved.is2D ? `${moved}` : "";
}

/** @param {ImageBitmap[]} strips From the top. @param {Flame} of */
export function showPicture(strips, of) {
  const [{ width }, height] = [strips[0], strips.reduce((sum, strip) => sum + strip.height, 0)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  for (const [i, strip] of strips.entries())
    canvas.getContext("2d", { alpha: false })?.drawImage(strip, 0, i * strips[0].height);
  drawnLens = lens(of);
  layOut();
  canvas.dispatchEvent(new Event("drawn"));
}

/** @param {PointerEvent} start */
function dragCamera(start) {
  const held = pointOf(start);
  const angleOf = (/** @type {MouseEvent} */ event) =>
    (Math.atan2(placeOf(event)[1], placeOf(event)[0]) * 180) / Math.PI;
  const grip = flame().camera.rotate - angleOf(start);
  /** @param {PointerEvent} event */
  const turn = (event) =>
    adjust((copy) => {
      const angle = grip + angleOf(event);
      // Whole turns count, since keys make them.
      turnTo(copy, angle + 360 * Math.round((copy.camera.rotate - angle) / 360));
    });
  /** @param {PointerEvent} event */
  const pan = (event) => adjust((copy) => pin(copy, held, placeOf(event)));
  follow(start, start.button === 2 || start.shiftKey ? turn : pan, settle);
}

let resting = 0;

/** @param {WheelEvent} event */
function zoom(event) {
  event.preventDefault();
  finishTyping();
  const held = pointOf(event);
  // A pinch comes as a small turn of the wheel with Ctrl.
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
  adjust((copy) => {
    copy.camera.scale *= 2 ** -Math.max(Math.min(pixels / 500, 1), -1);
    pin(copy, held, placeOf(event));
  });
  clearTimeout(resting);
  resting = setTimeout(settle, 250);
}

stage.addEventListener("pointerdown", finishTyping, { capture: true });
stage.onpointerdown = dragCamera;
stage.addEventListener("contextmenu", (event) => event.preventDefault());
stage.addEventListener("wheel", zoom, { passive: false });
new ResizeObserver(() => look()).observe(stage);
