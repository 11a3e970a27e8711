// The size and quality of the pictures that the preview asks for.

import { studio } from "./api.js";
import { frameSize } from "./stage.js";
import { leadingFlame } from "./store.js";

const isCpu = studio.device.startsWith("cpu");
const quickPixels = 960 * 540;
/** For a picture that follows the playhead. A CPU would not keep up with more. */
const movingPixels = isCpu ? 640 * 360 : quickPixels;
const mostQuality = 2000;
const strips = Math.min(navigator.hardwareConcurrency, 8);
/** The server's time for a picture that follows the mouse. A GPU may need half of it for one orbit, at any size. */
const quickSeconds = isCpu ? 0.06 : 0.03;

/** A slow device first gets fewer pixels, down to a share of them. A GPU, which has more samples, then gets fewer too. */
const [fewestPixels, leastEffort] = [1 / 4, isCpu ? 1 / 4 : 1 / 16];

/** The share of a quick picture's work that fits in that time, and the shares that the last few pictures would have allowed. */
let [effort, allowed] = [1, [1]];

/**
 * Takes note of a quick picture's time. The size follows the median, which a compilation does not move.
 * @param {number} seconds
 */
export function pace(seconds) {
  allowed = [...allowed.slice(-2), (effort * quickSeconds) / seconds];
  const median = [...allowed].sort((a, b) => a - b)[allowed.length >> 1];
  if (median < effort || median > 1.3 * effort) effort = Math.min(Math.max(0.9 * median, leastEffort), 1);
}

const quickSamples = () => studio.quick_samples * Math.min(effort / fewestPixels, 1);

/** @param {Flame} of @param {number} mostPixels @param {number} density */
function sizeWithin(of, mostPixels, density) {
  const frame = frameSize();
  const fits = frame.width * frame.height * density ** 2 <= mostPixels;
  // The frame's sides are rounded, so a picture of another size takes its shape from the flame.
  const { width, height } = fits ? frame : of;
  const factor = fits ? density : Math.sqrt(mostPixels / width / height);
  return { width: Math.max(Math.round(width * factor), 1), height: Math.max(Math.round(height * factor), 1) };
}

/** @param {Flame} of @param {boolean} sharp */
export function order(of, sharp) {
  const size = sharp
    ? sizeWithin(of, 2560 * 1440, devicePixelRatio)
    : sizeWithin(of, Math.max(effort, fewestPixels) * quickPixels, 1);
  const pixels = size.width * size.height;
  const mostCells = 8e6 / of.layers.length;
  const supersample = sharp ? Math.max(Math.min(of.supersample, Math.floor(Math.sqrt(mostCells / pixels))), 1) : 1;
  const flame = { ...of, supersample, quality: Math.min(of.quality, mostQuality) };
  const quality = quickSamples() / (sharp ? pixels : quickPixels) / 4 ** of.camera.zoom;
  return { flame, ...size, quality, recolorable: sharp, strips };
}

/** @param {number} frame @param {boolean} sharp */
export function frameOrder(frame, sharp) {
  const of = leadingFlame();
  const { width, height, flame: fitted } = order(of, sharp);
  const size = sharp ? { width, height } : sizeWithin(of, movingPixels, 1);
  const quality = quickSamples() / (sharp ? width * height : quickPixels);
  return { frame, ...size, quality, most_quality: mostQuality, supersample: fitted.supersample, sharp, strips };
}

/**
 * Whether so few of a picture's samples fall in the frame that the flame's quality does not fill it, as in a deep zoom.
 * @param {Drawn} drawn
 */
export const isThin = ({ landed, quality }) => landed < quality / 20;

/**
 * The quality that fills it, by what has landed so far.
 * @param {Flame} of @param {Drawn} drawn
 */
export function fullQuality(of, drawn) {
  const enough = 20;
  const needed = isThin(drawn) && drawn.landed > 0 ? (Math.min(of.quality, enough) * drawn.quality) / drawn.landed : 0;
  return Math.max(Math.min(of.quality, mostQuality), Math.min(Number(needed.toPrecision(1)), 1e6));
}
