// What the server last said of the timeline: its length, and the values of the chosen flame's tracks.

import { keyAt, keysOf } from "./tracks.js";

export const plot = {
  frames: 120,
  fps: 30,
  /** How often a loop or a closed sequence plays, to fill a sound. */
  rounds: 1,
  /** The frames at which each flame's loop begins and ends, in the first round. */
  loops: [[0, 120]],
  /** @type {Track[]} */
  tracks: [],
  /**
   * For each of those, its value at every `step`th frame.
   * @type {Float64Array[]}
   */
  values: [],
  step: 1,
};

/**
 * The frame at which the round with this frame begins.
 * @param {number} frame
 */
export const roundStart = (frame) =>
  (Math.min(Math.floor((frame * plot.rounds) / plot.frames), plot.rounds - 1) * plot.frames) / plot.rounds;

/**
 * Just after an edit they are those from before it.
 * @param {Track} track @param {number} index Its place among its flame's.
 */
export function valuesOf({ path, action, source }, index) {
  const isIt = (/** @type {Track} */ other) =>
    other?.path === path && other.action === action && other.source === source;
  return plot.values[isIt(plot.tracks[index]) ? index : plot.tracks.findIndex(isIt)];
}

/**
 * At the playhead, if it is known yet.
 * @param {Flame} flame @param {Track} track @param {Moment} now @returns {number | undefined}
 */
export function trackValue(flame, track, now) {
  const keys = keysOf(track, now);
  const key = keys.length === 1 ? keys[0] : keys[keyAt(track, now)];
  const values = valuesOf(track, flame.tracks.indexOf(track));
  return key?.value ?? values?.[Math.min(Math.round(now.frame / plot.step), values.length - 1)];
}
