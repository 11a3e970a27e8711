// The keys and eases of a track, at the timeline's frames. What lies between keys is for the server to work out.

import { studio } from "./api.js";
import { isSamePath, isTurned } from "./paths.js";

export const actions = { set: 0, add: 1, multiply: 2, turn: 3, scale: 4 };
export const clocks = { frames: 0, seconds: 1, turns: 2 };
export const sources = { keys: 0, sine: 1, sound: 5 };
export const bands = ["bass", "mid", "treble", "level", "beat"];

/**
 * The frame of a track's time 0, and the frames in each unit of its time.
 * @param {Track} track @param {Moment} now
 */
function clockOf({ clock, offset }, { fps, ownFps, loop, turns }) {
  const rate = [fps / ownFps, fps, Math.max(loop[1] - loop[0], 1) / turns][clock];
  return { origin: [-rate, 0, loop[0]][clock] - offset * rate, rate };
}

/** @param {Track} track @param {Moment} now */
export function keysOf(track, now) {
  const { origin, rate } = clockOf(track, now);
  const { keys } = track.envelope;
  const length = track.source === sources.keys ? keys.length / 2 : 0;
  return Array.from({ length }, (_, i) => ({ frame: origin + rate * keys[2 * i], value: keys[2 * i + 1] }));
}

/**
 * The key that is at the playhead, or -1.
 * @param {Track} track @param {Moment} now
 */
export const keyAt = (track, now) => keysOf(track, now).findIndex(({ frame }) => Math.round(frame) === now.frame);

/**
 * The segment that the playhead is in, or the nearest.
 * @param {Track} track @param {Moment} now
 */
export function segmentAt(track, now) {
  const keys = keysOf(track, now);
  const passed = keys.filter(({ frame }) => Math.round(frame) <= now.frame).length;
  return Math.max(Math.min(passed, keys.length - 1) - 1, 0);
}

/**
 * Whether it runs between its keys by JWildfire's rules, and has no eases.
 * @param {Track} track
 */
export const isEnvelope = ({ clock, eases }) => clock === clocks.frames && !eases;

/**
 * One for each key, for the segment that it begins.
 * @param {Track} track
 */
export function easesOf({ eases, envelope }) {
  const words = eases.match(/hold|linear|eased|bezier\s*\([^)]*\)/g) ?? ["linear"];
  return Array.from({ length: envelope.keys.length / 2 }, (_, i) => words[Math.min(i, words.length - 1)]);
}

/** @param {Track} track @param {(eases: string[]) => unknown} alter @param {string[]} eases */
function changeEases(track, alter, eases = easesOf(track)) {
  alter(eases);
  // The last key begins no segment, and the last word goes for the rest.
  eases.splice(Math.max(track.envelope.keys.length / 2 - 1, 1));
  while (eases.length > 1 && eases.at(-1) === eases.at(-2)) eases.pop();
  track.eases = eases.join(" ");
}

/** @param {Track} track @param {number} segment @param {string} ease */
export const setEase = (track, segment, ease) => changeEases(track, (eases) => eases.splice(segment, 1, ease));

/**
 * x1, y1, x2 and y2, as shares of the segment.
 * @param {string} ease
 */
export function handlesOf(ease) {
  if (ease.startsWith("bezier"))
    return ease
      .replace(/.*\(|\)/gs, "")
      .split(",")
      .map(Number);
  return ease === "eased" ? [1 / 3, 0, 2 / 3, 1] : [1 / 3, 1 / 3, 2 / 3, 2 / 3];
}

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {number[]} handles */
export const bezierOf = (handles) =>
  `bezier(${handles.map((share, i) => Number((i % 2 ? clamp(share, -100, 100) : clamp(share, 0, 1)).toFixed(3)))})`;

/** @param {Track} track @param {number} frame @param {Moment} now */
function timeOf(track, frame, now) {
  const { origin, rate } = clockOf(track, now);
  const time = (frame - origin) / rate;
  return track.clock === clocks.frames ? Number(time.toFixed(6)) : time;
}

/**
 * Changes the key at the playhead, or adds one.
 * @param {Track} track @param {Moment} now @param {number} value
 */
export function setKey(track, now, value) {
  const [at, eases, { keys }] = [keyAt(track, now), easesOf(track), track.envelope];
  if (at >= 0) {
    keys[2 * at + 1] = value;
    return;
  }
  const index = keysOf(track, now).filter(({ frame }) => frame < now.frame).length;
  keys.splice(2 * index, 0, timeOf(track, now.frame, now), value);
  const ease = eases[Math.max(index - 1, 0)];
  if (track.eases && ease) changeEases(track, (all) => all.splice(index, 0, ease), eases);
}

/**
 * It stays between its neighbours. Gives the frame at which it ends up.
 * @param {Track} track @param {number} index @param {number} frame @param {Moment} now
 */
export function moveKey(track, index, frame, now) {
  const frames = keysOf(track, now).map((key) => Math.round(key.frame));
  const [first, last] = [Math.max((frames[index - 1] ?? -1) + 1, 0), (frames[index + 1] ?? Infinity) - 1];
  const to = first <= last ? clamp(Math.round(frame), first, last) : frames[index];
  if (to !== frames[index]) track.envelope.keys[2 * index] = timeOf(track, to, now);
  return to;
}

/** @param {Flame} flame @param {Track} track @param {number} index A track goes with its last key. */
export function removeKey(flame, track, index) {
  const eases = easesOf(track);
  track.envelope.keys.splice(2 * index, 2);
  if (!track.envelope.keys.length) flame.tracks.splice(flame.tracks.indexOf(track), 1);
  else if (track.eases) changeEases(track, (all) => all.splice(index, 1), eases);
}

/** @param {string} path */
const keysAction = (path) => (isTurned(path) ? actions.turn : actions.set);

/**
 * The track whose keys a path's control shows and sets. Waves and sound come on top of that.
 * @param {Flame} flame @param {string} path
 */
export function keyedTrack(flame, path) {
  const action = keysAction(path);
  return flame.tracks
    .filter((each) => each.source === sources.keys && each.action === action && isSamePath(each.path, path))
    .at(-1);
}

/** @param {Partial<Track>} members @returns {Track} */
const newTrack = (members) => ({ ...structuredClone(studio.blank_track), clock: clocks.seconds, ...members });

/**
 * Sets a key at the playhead, on a new track if need be.
 * @param {Flame} flame @param {string} path @param {Moment} now @param {number} value
 */
export function keyPath(flame, path, now, value) {
  const track = keyedTrack(flame, path) ?? newTrack({ path, action: keysAction(path), eases: "eased" });
  const first = flame.tracks.findIndex((each) => isSamePath(each.path, path));
  if (!flame.tracks.includes(track)) flame.tracks.splice(first < 0 ? flame.tracks.length : first, 0, track);
  setKey(track, now, value);
  return track;
}

/**
 * A wave or the sound, on top of a path's value.
 * @param {string} path @param {number} reach How far it moves a plain number. @param {Partial<Track>} members
 */
export function driver(path, reach, members) {
  if (path === "scale") return newTrack({ path, action: actions.multiply, amount: 0.2, ...members });
  if (isTurned(path)) return newTrack({ path, action: actions.turn, amount: 15, ...members });
  return newTrack({ path, action: actions.add, amount: reach, ...members });
}
